# WebAssembly with plain Clang and LLD: no Emscripten and no C library.
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET wasm32)
set(CMAKE_CXX_COMPILER_TARGET wasm32)
set(TOPPLE_CPU_FLAGS "")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
