# topple_console, the library that packs scenes and runs emulators, and the cross builds of guest/.
include(ExternalProject)

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release release_build)
option(TOPPLE_CONSOLE_IMAGES "Build the programs of those consoles whose cross compiler is installed" ${release_build})

file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
endif()
add_library(topple_console STATIC ${sources})
target_link_libraries(topple_console PUBLIC topple_recording PRIVATE $<$<PLATFORM_ID:Linux>:util>)
target_compile_definitions(topple_console PRIVATE TOPPLE_FIXED=1)
topple_limit_optimization(topple_console 1)
set_source_files_properties(host/footprint.cpp PROPERTIES
  COMPILE_DEFINITIONS TOPPLE_COMPACT=1 INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/engine/src)

set(images ${PROJECT_BINARY_DIR}/share/topple/consoles)
file(COPY host/gxemul-serial.sh DESTINATION ${images})
if(TOPPLE_INSTALL)
  install(DIRECTORY ${images} DESTINATION share/topple USE_SOURCE_PERMISSIONS)
endif()

# The kit as a game's project needs it: with the toolchain files, the engine's headers and its single file.
set(kit ${PROJECT_BINARY_DIR}/share/topple/kit)
file(GLOB_RECURSE kit_files CONFIGURE_DEPENDS kit/* ${PROJECT_SOURCE_DIR}/cmake/toolchains/*)
add_custom_command(OUTPUT ${kit}/engine/topple.h
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${kit}
  COMMAND ${CMAKE_COMMAND} -E copy_directory app/console/kit ${kit}
  COMMAND ${CMAKE_COMMAND} -E copy_directory cmake/toolchains ${kit}/toolchains
  COMMAND ${CMAKE_COMMAND} -E copy_directory engine/include ${kit}/include
  COMMAND ${CMAKE_COMMAND} -E copy ${TOPPLE_SINGLE_HEADER} ${kit}/engine/topple.h
  DEPENDS ${kit_files} ${TOPPLE_SINGLE_HEADER} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(console-kit DEPENDS ${kit}/engine/topple.h)
add_dependencies(console-kit single-file)
if(TOPPLE_INSTALL)
  install(DIRECTORY ${kit} DESTINATION share/topple)
endif()

# Builds guest/ with cmake/toolchains/PLATFORM.cmake, as the target guest-NAME. Programs land in FOLDER.
# Further arguments go to its configuration.
function(topple_cross_build name platform port numbers folder)
  ExternalProject_Add(guest-${name}
    SOURCE_DIR ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/guest
    PREFIX ${PROJECT_BINARY_DIR}/cross
    BINARY_DIR ${PROJECT_BINARY_DIR}/cross/${name}
    LIST_SEPARATOR |
    CMAKE_ARGS --log-level=WARNING --toolchain ${PROJECT_SOURCE_DIR}/cmake/toolchains/${platform}.cmake
      -DTOPPLE_PLATFORM=${platform} -DTOPPLE_PORT=${port} -DTOPPLE_NUMBERS=${numbers} -DTOPPLE_IMAGES=${folder}
      -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD} -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
      -DCMAKE_COMPILE_WARNING_AS_ERROR=${TOPPLE_WERROR} -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
      -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} ${ARGN}
    BUILD_ALWAYS ON
    INSTALL_COMMAND ""
    LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON LOG_MERGED_STDOUTERR ON)
endfunction()

add_custom_target(console-images)
set(TOPPLE_CONSOLES "")
if(TOPPLE_CONSOLE_IMAGES AND NOT CMAKE_CROSSCOMPILING)
  find_program(TOPPLE_COMPILER_psx mipsel-linux-gnu-g++)
  find_program(TOPPLE_COMPILER_n64 mips-linux-gnu-g++)
  find_program(TOPPLE_COMPILER_dreamcast sh4-linux-gnu-g++)
  foreach(machine psx n64 dreamcast)
    if(TOPPLE_COMPILER_${machine})
      topple_cross_build(${machine} ${machine} ${machine} fixed ${images})
      add_dependencies(console-images guest-${machine})
      list(APPEND TOPPLE_CONSOLES ${machine})
    else()
      message(STATUS "No cross compiler for ${machine}: `topple console ${machine}` will not work")
    endif()
  endforeach()
endif()

# The demos with their menus, ready for an emulator or a loader, in <build>/demos.
set(demo_files_psx topple.exe)
set(demo_files_n64 topple.z64)
set(demo_files_dreamcast topple.elf 1ST_READ.BIN)
set(save_commands COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/demos)
foreach(machine IN LISTS TOPPLE_CONSOLES)
  foreach(file IN LISTS demo_files_${machine})
    list(APPEND save_commands COMMAND topple-cli console ${machine} --save ${PROJECT_BINARY_DIR}/demos/${file})
  endforeach()
endforeach()
add_custom_target(console-demos ${save_commands} VERBATIM)

if(TOPPLE_TESTS AND UNIX AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests/CMakeLists.txt)
  add_subdirectory(tests)
endif()
