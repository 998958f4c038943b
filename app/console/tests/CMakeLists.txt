option(TOPPLE_TEST_WINDOWS "Also compare the hashes of a MinGW build under wine" OFF)

# The demo runs here too, over a port that the test implements.
set(guest ${CMAKE_CURRENT_SOURCE_DIR}/../guest)
set(kit ${CMAKE_CURRENT_SOURCE_DIR}/../kit)
file(GLOB demo_sources CONFIGURE_DEPENDS ${guest}/demo/*.cpp)
topple_add_test(console-tests
  SOURCES host_test.cpp demo_test.cpp ${demo_sources} ${guest}/stage.cpp
    ${kit}/src/canvas.cpp ${kit}/src/text.cpp ${kit}/ports/framebuffer.cpp
  LIBRARIES topple_console DEFINITIONS TOPPLE_FIXED=1)
target_include_directories(console-tests PRIVATE ${guest} ${kit} ${kit}/src)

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
