# Nintendo 64: a big-endian VR4300, with the o32 ABI. Debian's libgcc is for a later CPU and does not link.
set(TOPPLE_CONSOLE n64)
set(CMAKE_SYSTEM_PROCESSOR mips)
set(CMAKE_C_COMPILER mips-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER mips-linux-gnu-g++)
set(TOPPLE_CPU_FLAGS "-march=vr4300 -mabi=32 -mfp32 -mfix4300 -mno-abicalls -fno-pic -G0 -mno-check-zero-division")
set(TOPPLE_NUMBERS fixed CACHE STRING "The number types to build")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
