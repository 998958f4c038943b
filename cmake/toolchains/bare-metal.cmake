# What the toolchains without an operating system share. TOPPLE_CPU_FLAGS is set before this is included.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_ASM_COMPILER ${CMAKE_CXX_COMPILER})
set(TOPPLE_HOSTED OFF CACHE BOOL "Build for a machine with a heap, threads and SIMD")

set(_bare "-ffreestanding -fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables -fno-unwind-tables")
string(APPEND _bare " -ffunction-sections -fdata-sections -ffp-contract=off -fno-math-errno")
set(CMAKE_ASM_FLAGS_INIT "${TOPPLE_CPU_FLAGS}")
set(CMAKE_C_FLAGS_INIT "${TOPPLE_CPU_FLAGS} ${_bare}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti -fno-threadsafe-statics")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostdlib -Wl,--gc-sections")
