topple_require(cli11 glad glm imgui json sdl2 spdlog stb)
find_package(Threads REQUIRED)

# The shaders and the font are built into the program.
file(GLOB asset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/shaders/*)
list(TRANSFORM asset_files REPLACE ".*/" "" OUTPUT_VARIABLE asset_names)
foreach(weight Regular Medium)
  find_file(TOPPLE_FONT_${weight} Roboto-${weight}.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS ${CMAKE_PREFIX_PATH} ENV CONDA_PREFIX /usr/share
    PATH_SUFFIXES fonts fonts/truetype/roboto/unhinted/RobotoTTF fonts/truetype/roboto/unhinted fonts/TTF
    DOC "Roboto ${weight}: Debian's fonts-roboto-unhinted, or conda-forge's font-ttf-roboto")
  list(APPEND asset_files ${TOPPLE_FONT_${weight}})
  list(APPEND asset_names ${weight})
endforeach()
add_custom_command(OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=assets.cpp "-DNAMES=${asset_names}" "-DFILES=${asset_files}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${asset_files} embed.cmake COMMENT "Embedding the testbed's shaders and font" VERBATIM)

# All that needs no window, which is also what runs for every body in every frame.
file(GLOB core_sources CONFIGURE_DEPENDS model/*.cpp view/*.cpp render/*.cpp)
add_library(topple_testbed_core STATIC ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(topple_testbed_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(topple_testbed_core
  PUBLIC topple_recording topple_console third_party::glm Threads::Threads
  PRIVATE third_party::glad third_party::json third_party::spdlog third_party::stb)
topple_limit_optimization(topple_testbed_core 1)

file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
topple_add_test(testbed-tests SOURCES ${tests} LIBRARIES topple_testbed_core)
if(TOPPLE_TOOLS_ONLY)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp platform/*.cpp ui/*.cpp tabs/*.cpp)
add_executable(topple-testbed ${sources})
target_compile_definitions(topple-testbed PRIVATE TOPPLE_VERSION_TEXT="${PROJECT_VERSION}")
target_link_libraries(topple-testbed PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> topple_testbed_core
  third_party::cli11 third_party::glad third_party::imgui third_party::json third_party::sdl2)
topple_limit_optimization(topple-testbed 0)

if(TOPPLE_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  file(GLOB tests CONFIGURE_DEPENDS tests/window/*.cpp)
  topple_add_test(testbed-window-tests SOURCES ${tests} LABELS window SHARDS 2
    LIBRARIES topple_console third_party::json third_party::stb)
  add_dependencies(testbed-window-tests topple-testbed topple-cli)
endif()
