topple_require(cli11 json pugixml spdlog stb)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(topple-cli ${sources})
set_target_properties(topple-cli PROPERTIES OUTPUT_NAME topple)
target_compile_definitions(topple-cli PRIVATE TOPPLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topple-cli PRIVATE topple_recording
  third_party::cli11 third_party::json third_party::pugixml third_party::spdlog third_party::stb)
topple_limit_optimization(topple-cli 1)
include(console.cmake)

if(TOPPLE_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
  if(tests)
    topple_add_test(cli-tests SOURCES ${tests} LIBRARIES topple_model third_party::json third_party::pugixml)
    add_dependencies(cli-tests topple-cli)
  endif()

  file(GLOB recordings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/regression/*.topple)
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_test(NAME regression.${name} COMMAND topple-cli check ${recording})
  endforeach()
endif()
