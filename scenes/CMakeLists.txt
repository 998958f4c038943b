topple_require(fast_float json pugixml zlib zstd crypto)

# topple_scenes_library(NAME DIRECTORY...) makes topple_NAME, also called topple::NAME, from whole directories.
function(topple_scenes_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns} ${CMAKE_CURRENT_SOURCE_DIR}/model/error.hpp)
  add_library(topple_${name} STATIC ${sources})
  add_library(topple::${name} ALIAS topple_${name})
  set_target_properties(topple_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_compile_features(topple_${name} PUBLIC cxx_std_20)
  target_include_directories(topple_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
  if(NOT MSVC)
    # Scenes must come out the same on every machine.
    target_compile_options(topple_${name} PRIVATE -ffp-contract=off)
  endif()
endfunction()

# Compiles the directories' sources into topple_NAME once for each number type.
function(topple_per_number name directories)
  list(TRANSFORM directories APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${directories})
  if(NOT sources)
    return()
  endif()
  set(float_definitions "")
  set(fixed_definitions TOPPLE_FIXED=1)
  set(checked_definitions TOPPLE_FIXED=1 TOPPLE_CHECKED=1)
  foreach(number IN LISTS ARGN)
    set(objects topple_${name}_${number})
    add_library(${objects} OBJECT ${sources})
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/include)
    target_compile_definitions(${objects} PRIVATE ${${number}_definitions})
    if(NOT MSVC)
      target_compile_options(${objects} PRIVATE -ffp-contract=off)
    endif()
    target_sources(topple_${name} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

topple_scenes_library(model model)
target_link_libraries(topple_model PRIVATE $<BUILD_INTERFACE:third_party::fast_float>)

topple_scenes_library(format format import gallery)
target_link_libraries(topple_format PUBLIC topple_model PRIVATE
  $<BUILD_INTERFACE:third_party::json> third_party::pugixml third_party::zlib third_party::zstd third_party::crypto)

topple_scenes_library(simulation packing simulation)
topple_per_number(simulation "player;simulation/typed" float fixed checked)
target_link_libraries(topple_simulation PUBLIC topple_model topple)

topple_scenes_library(recording recording)
target_link_libraries(topple_recording PUBLIC topple_simulation topple_format PRIVATE
  $<BUILD_INTERFACE:third_party::json>)

topple_scenes_library(game)
topple_per_number(game game float fixed)
target_link_libraries(topple_game PUBLIC topple_recording)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/CMakeLists.txt)
  add_subdirectory(fuzz)
endif()

file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
if(tests)
  topple_add_test(scenes-tests SOURCES ${tests} SHARDS 2
    LIBRARIES topple_game third_party::json third_party::zlib third_party::zstd)
endif()

if(TOPPLE_TESTS)
  add_subdirectory(tests/format)
endif()
