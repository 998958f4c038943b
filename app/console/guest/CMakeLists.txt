# The programs that run on other machines. This is a project of its own, configured with a file from
# cmake/toolchains and a TOPPLE_PORT:
#
#   cmake -S app/console/guest -B build-psx --toolchain $PWD/cmake/toolchains/psx.cmake -DTOPPLE_PORT=psx
cmake_minimum_required(VERSION 3.25)
project(topple_guest LANGUAGES CXX)

set(TOPPLE_PORT "" CACHE STRING "A folder of ports/")
set(TOPPLE_PLATFORM ${TOPPLE_PORT} CACHE STRING "How the programs are named")
set(TOPPLE_IMAGES ${PROJECT_BINARY_DIR} CACHE PATH "Where the finished programs go")
set(root ${PROJECT_SOURCE_DIR}/../../..)
set(port ${PROJECT_SOURCE_DIR}/ports/${TOPPLE_PORT})
file(MAKE_DIRECTORY ${TOPPLE_IMAGES})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
set(TOPPLE_SINGLE_FILE "" CACHE FILEPATH "A generated topple.h to link in place of the library, in fixed point")
if(TOPPLE_SINGLE_FILE)
  add_library(topple STATIC ${TOPPLE_SINGLE_FILE})
  set_source_files_properties(${TOPPLE_SINGLE_FILE} PROPERTIES LANGUAGE CXX HEADER_FILE_ONLY OFF
    COMPILE_OPTIONS "-O1;-DTOPPLE_IMPLEMENTATION;-DTOPPLE_FIXED=1")
  target_include_directories(topple INTERFACE ${root}/engine/include)
else()
  add_subdirectory(${root}/engine engine)
endif()

file(GLOB player_sources CONFIGURE_DEPENDS ${root}/scenes/player/*.cpp)
set(sources text.cpp ${port}/machine.cpp)
if(EXISTS ${port}/start.S)
  enable_language(ASM)
  list(APPEND sources ${port}/start.S)
endif()
if(TOPPLE_PORT STREQUAL "psx")
  list(APPEND sources ${port}/video.cpp)
elseif(TOPPLE_PORT MATCHES "n64|dreamcast")
  list(APPEND sources ports/framebuffer.cpp)
endif()
if(NOT TOPPLE_HOSTED)
  list(APPEND sources runtime/memory.cpp)
  set_source_files_properties(runtime/memory.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-builtin;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>")
endif()
set(elf_options -static -no-pie -Wl,--build-id=none,--no-warn-rwx-segments)

# Links NAME.elf, or the port's like, and copies its loadable bytes to OUTPUT.
function(add_guest name number output)
  add_executable(${name} ${sources} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} ${root})
  target_compile_definitions(${name} PRIVATE TOPPLE_FIXED=$<STREQUAL:${number},fixed>)
  target_compile_options(${name} PRIVATE -O2 -ffp-contract=off)
  target_link_libraries(${name} PRIVATE topple)
  set(finish ${CMAKE_COMMAND} -E copy)
  if(EXISTS ${port}/link.ld)
    set_target_properties(${name} PROPERTIES SUFFIX .elf LINK_DEPENDS ${port}/link.ld)
    target_link_options(${name} PRIVATE ${elf_options} -T ${port}/link.ld -Wl,-Map=${name}.map)
    set(finish ${CMAKE_OBJCOPY} -O binary)
  endif()
  if(TOPPLE_PORT MATCHES "dreamcast|cortex-m4")
    target_link_libraries(${name} PRIVATE gcc)
  elseif(TOPPLE_PORT STREQUAL "wasm")
    target_link_options(${name} PRIVATE -Wl,--no-entry,--export=guest_main,--stack-first,-z,stack-size=262144)
  endif()
  add_custom_command(OUTPUT ${output} COMMAND ${finish} $<TARGET_FILE:${name}> ${output}
    DEPENDS ${name} VERBATIM)
  add_custom_target(${name}-image ALL DEPENDS ${output})
endfunction()

file(GLOB demo_sources CONFIGURE_DEPENDS demo/*.cpp)
foreach(number IN LISTS TOPPLE_NUMBERS)
  if(TOPPLE_SWITCHES)
    # The player needs the whole engine.
  elseif(number STREQUAL "fixed" AND TOPPLE_PORT MATCHES "psx|n64|dreamcast")
    add_guest(demo fixed ${TOPPLE_IMAGES}/${TOPPLE_PORT}.blank demo_main.cpp stage.cpp ${demo_sources} ${player_sources})
  else()
    add_guest(batch-${number} ${number} ${TOPPLE_IMAGES}/${TOPPLE_PLATFORM}-${number}${CMAKE_EXECUTABLE_SUFFIX}
      batch_main.cpp stage.cpp ${player_sources})
  endif()
endforeach()

if(TOPPLE_PORT STREQUAL "dreamcast" AND "float" IN_LIST TOPPLE_NUMBERS)
  block()
    set(port ${PROJECT_SOURCE_DIR}/ports/sh4-linux)
    set(sources text.cpp runtime/memory.cpp ${port}/machine.cpp ${port}/start.S)
    add_guest(linux-float float ${TOPPLE_IMAGES}/sh4-linux-float batch_main.cpp stage.cpp ${player_sources})
    target_link_options(linux-float PRIVATE ${elf_options})
  endblock()
endif()

if(TOPPLE_PORT STREQUAL "psx")
  add_guest(smallest-game fixed ${PROJECT_BINARY_DIR}/smallest-game.image smallest_game.cpp)
  target_compile_definitions(smallest-game PRIVATE ${TOPPLE_SWITCHES})

  add_executable(boot-rom ${port}/boot-rom.S)
  target_link_options(boot-rom PRIVATE ${elf_options} -Wl,-e,reset,-Ttext=0xbfc00000)
  add_custom_command(OUTPUT ${TOPPLE_IMAGES}/psx-boot.rom DEPENDS boot-rom VERBATIM
    COMMAND ${CMAKE_OBJCOPY} -O binary -j .text $<TARGET_FILE:boot-rom> ${TOPPLE_IMAGES}/psx-boot.rom)
  add_custom_target(boot-rom-image ALL DEPENDS ${TOPPLE_IMAGES}/psx-boot.rom)
endif()
