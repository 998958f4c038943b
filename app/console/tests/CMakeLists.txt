option(TOPPLE_TEST_WINDOWS "Also compare the hashes of a MinGW build under wine" OFF)

# The demo and a game's loop run here too, over a port that the tests implement.
set(guest ${CMAKE_CURRENT_SOURCE_DIR}/../guest)
set(kit ${CMAKE_CURRENT_SOURCE_DIR}/../kit)
file(GLOB demo_sources CONFIGURE_DEPENDS ${guest}/demo/*.cpp)
topple_add_test(console-tests
  SOURCES host_test.cpp demo_test.cpp pacing_test.cpp test_port.cpp ${demo_sources} ${guest}/stage.cpp
    ${kit}/src/canvas.cpp ${kit}/src/game_pad.cpp ${kit}/src/text.cpp ${kit}/ports/framebuffer.cpp
  LIBRARIES topple_console DEFINITIONS TOPPLE_FIXED=1)
target_include_directories(console-tests PRIVATE ${guest} ${kit} ${kit}/include ${kit}/src)

# Writes the template's walkthrough anew, for when a change in the engine has made the hero miss the flag.
set(built_kit ${PROJECT_BINARY_DIR}/share/topple/kit)
add_custom_target(template-walkthrough
  COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough -B walkthrough -G ${CMAKE_GENERATOR}
    -DCMAKE_BUILD_TYPE=Debug -DTOPPLE_KIT=${built_kit} --log-level=WARNING
  COMMAND ${CMAKE_COMMAND} --build walkthrough
  COMMAND walkthrough/bot ${kit}/template/walkthrough.txt
  USES_TERMINAL VERBATIM)
add_dependencies(template-walkthrough console-kit)

if(NOT TOPPLE_CONSOLE_IMAGES OR CMAKE_CROSSCOMPILING)
  return()
endif()

# A platform whose compiler is missing is not built, and its test fails with the missing file's name.
set(programs ${PROJECT_BINARY_DIR}/cross/programs)
function(add_test_platform name platform port numbers compiler)
  find_program(TOPPLE_COMPILER_${name} ${compiler})
  if(TOPPLE_COMPILER_${name})
    topple_cross_build(${name} ${platform} ${port} ${numbers} ${programs} ${ARGN})
  endif()
endfunction()
add_test_platform(psx-small psx psx fixed mipsel-linux-gnu-g++
  -DTOPPLE_SWITCHES=TOPPLE_EXTRAS=0 -DTOPPLE_OPTIMIZE=-Os -DCMAKE_UNITY_BUILD=ON)
add_test_platform(n64-float n64 n64 float mips-linux-gnu-g++)
add_test_platform(dreamcast-float dreamcast dreamcast float sh4-linux-gnu-g++)
add_test_platform(cortex-m4 cortex-m4 cortex-m4 fixed|float arm-none-eabi-g++)
add_test_platform(aarch64 aarch64 hosted fixed|float aarch64-linux-gnu-g++)
add_test_platform(wasm wasm wasm fixed|float wasm-ld)
if(TOPPLE_TEST_WINDOWS)
  add_test_platform(windows windows hosted fixed|float x86_64-w64-mingw32-g++-posix)
endif()

topple_add_test(cross-tests SOURCES same_hash_test.cpp playstation_test.cpp LIBRARIES topple_console LABELS cross SHARDS 2
  DEFINITIONS TOPPLE_CROSS_DIR="${PROJECT_BINARY_DIR}/cross" TOPPLE_TEST_WINDOWS=$<BOOL:${TOPPLE_TEST_WINDOWS}>)
add_dependencies(cross-tests console-images)

if(TARGET guest-psx)
  ExternalProject_Add(guest-psx-template
    SOURCE_DIR ${kit}/template
    PREFIX ${PROJECT_BINARY_DIR}/cross
    BINARY_DIR ${PROJECT_BINARY_DIR}/cross/psx-template
    DEPENDS console-kit
    CMAKE_ARGS --log-level=WARNING --toolchain ${built_kit}/toolchains/psx.cmake -DTOPPLE_KIT=${built_kit}
      -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
    BUILD_ALWAYS ON
    INSTALL_COMMAND ""
    LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON LOG_MERGED_STDOUTERR ON)

  # Prints every figure of docs/playstation.md.
  add_custom_target(console-figures COMMAND cross-tests --gtest_filter=PlayStation* USES_TERMINAL VERBATIM)
  add_dependencies(console-figures guest-psx-small guest-psx-template)

  # After a change in the engine: writes a new walkthrough, and then the figures into that page's tables.
  add_custom_target(console-renew USES_TERMINAL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env TOPPLE_RENEW_FIGURES=1 $<TARGET_FILE:cross-tests> --gtest_filter=PlayStation*)
  add_dependencies(console-renew cross-tests template-walkthrough guest-psx-small guest-psx-template)
endif()
