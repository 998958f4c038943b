# Dreamcast: a little-endian SH-4. Debian's GCC 12 miscompiles for it and lacks -m4-single, so every compile
# loads the plugin in sh4-plugin.cpp, which is built here with the host's compiler.
set(TOPPLE_CONSOLE dreamcast)
set(CMAKE_SYSTEM_PROCESSOR sh4)
set(CMAKE_C_COMPILER sh4-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER sh4-linux-gnu-g++)

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TOPPLE_SH4_PLUGIN)
set(TOPPLE_SH4_PLUGIN ${CMAKE_BINARY_DIR}/sh4_plugin.so CACHE FILEPATH "The GCC plugin that mends SH-4 code")
if(${CMAKE_CURRENT_LIST_DIR}/sh4-plugin.cpp IS_NEWER_THAN ${TOPPLE_SH4_PLUGIN})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=plugin
                  OUTPUT_VARIABLE _plugin_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT EXISTS ${_plugin_folder}/include/gcc-plugin.h)
    message(FATAL_ERROR "The SH-4 compiler's plugin headers are missing: install gcc-12-plugin-dev-sh4-linux-gnu")
  endif()
  execute_process(COMMAND g++ -shared -fPIC -fno-rtti -I${_plugin_folder}/include
                          ${CMAKE_CURRENT_LIST_DIR}/sh4-plugin.cpp -o ${TOPPLE_SH4_PLUGIN}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()

set(TOPPLE_CPU_FLAGS "-ml -m4 \"-fplugin=${TOPPLE_SH4_PLUGIN}\"")
set(TOPPLE_NUMBERS fixed CACHE STRING "The number types to build")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
