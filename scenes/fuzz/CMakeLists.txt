option(TOPPLE_FUZZ "Build topple-fuzz; needs clang, and -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS" OFF)
if(NOT TOPPLE_FUZZ AND NOT TOPPLE_TESTS)
  return()
endif()

# The tests link the targets too, to replay the seeds and what the fuzzers have found.
add_library(topple_fuzz_targets STATIC targets.cpp)
target_compile_definitions(topple_fuzz_targets PRIVATE TOPPLE_FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(topple_fuzz_targets PUBLIC topple_recording PRIVATE third_party::zlib)
topple_limit_optimization(topple_fuzz_targets 0)
foreach(fixed 0 1)
  add_library(topple_fuzz_worlds${fixed} OBJECT worlds.cpp)
  target_compile_definitions(topple_fuzz_worlds${fixed} PRIVATE TOPPLE_FIXED=${fixed})
  target_link_libraries(topple_fuzz_worlds${fixed} PRIVATE topple_model third_party::zlib)
  target_sources(topple_fuzz_targets PRIVATE $<TARGET_OBJECTS:topple_fuzz_worlds${fixed}>)
endforeach()

if(TOPPLE_FUZZ)
  # libFuzzer without its own main.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(TOPPLE_LIBFUZZER NAMES clang_rt.fuzzer_no_main clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}
    HINTS ${runtime} REQUIRED)
  add_executable(topple-fuzz main.cpp mutate.cpp)
  target_link_libraries(topple-fuzz PRIVATE topple_fuzz_targets ${TOPPLE_LIBFUZZER})
endif()
