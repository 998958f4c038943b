# PlayStation: an R3000A with no FPU. Never link Debian's libgcc, which holds MIPS32r2 instructions.
set(CMAKE_SYSTEM_PROCESSOR mipsel)
set(CMAKE_C_COMPILER mipsel-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER mipsel-linux-gnu-g++)
set(TOPPLE_CPU_FLAGS "-march=mips1 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -mno-llsc -mno-check-zero-division")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/include)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/include)
set(TOPPLE_NUMBERS fixed CACHE STRING "The number types to build")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
