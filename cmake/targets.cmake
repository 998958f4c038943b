# Helpers for the project's own targets.

# For code whose build time matters more than its speed.
function(topple_limit_optimization target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O${level}>)
  endif()
endfunction()

# topple_add_test(NAME SOURCES file... [LIBRARIES target...] [DEFINITIONS name=value...] [LABELS label...] [SHARDS n])
#
# A GoogleTest program, with GoogleMock and RapidCheck. CTest runs it as one test, or as n that can run side by side.
# TOPPLE_SOURCE_DIR and TOPPLE_BIN_DIR tell it where the sources and the programs are.
function(topple_add_test name)
  if(NOT TOPPLE_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SHARDS" "SOURCES;LIBRARIES;DEFINITIONS;LABELS")
  topple_require(gtest rapidcheck)
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} third_party::gtest third_party::rapidcheck)
  target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS}
    TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TOPPLE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  topple_limit_optimization(${name} 0)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${name} PRIVATE <gtest/gtest.h>)
  endif()

  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    set(test ${name})
    if(last GREATER 0)
      set(test ${name}.${shard})
    endif()
    add_test(NAME ${test} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${test} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 900
      ENVIRONMENT "RC_PARAMS=seed=1;GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()
