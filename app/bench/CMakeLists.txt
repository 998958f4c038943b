topple_require(cli11 pugixml spdlog)

add_executable(topple-bench main.cpp errors.cpp operations.cpp output.cpp speed.cpp topple_contender.cpp)
target_link_libraries(topple-bench PRIVATE topple_simulation topple_format
  third_party::cli11 third_party::pugixml third_party::spdlog)
if(NOT MSVC)
  set_source_files_properties(main.cpp output.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  target_sources(topple-bench PRIVATE box2d_contender.cpp)
  target_link_libraries(topple-bench PRIVATE box2d::box2d)
  target_compile_definitions(topple-bench PRIVATE TOPPLE_WITH_BOX2D)
endif()

if(TOPPLE_TESTS)
  add_test(NAME bench COMMAND topple-bench --scale 0.02 --duration 0.05 --repeats 1 --chart chart.svg
    --only drum,ragdolls,games,wrecking_ball,moved_support)
  set_tests_properties(bench PROPERTIES FAIL_REGULAR_EXPRESSION "[ -](nan|inf) |Sanitizer" PASS_REGULAR_EXPRESSION
    "Piles . Games.*Geometric mean.*Worst scene.*ragdolls.*whole_level.*solve.*found\\).*wrecking_ball [^|]*\\|[^|]*\\| 0[. ].*moved_support")
endif()
