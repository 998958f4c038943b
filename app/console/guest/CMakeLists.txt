# The programs that run on other machines. This is a project of its own, configured with a file from
# cmake/toolchains and a TOPPLE_PORT:
#
#   cmake -S app/console/guest -B build-psx --toolchain $PWD/cmake/toolchains/psx.cmake -DTOPPLE_PORT=psx
cmake_minimum_required(VERSION 3.25)
project(topple_guest LANGUAGES CXX)

set(TOPPLE_PORT "" CACHE STRING "A folder of ports/ or of ../kit/ports/")
set(TOPPLE_PLATFORM ${TOPPLE_PORT} CACHE STRING "How the programs are named")
set(TOPPLE_IMAGES ${PROJECT_BINARY_DIR} CACHE PATH "Where the finished programs go")
set(root ${PROJECT_SOURCE_DIR}/../../..)
set(kit ${PROJECT_SOURCE_DIR}/../kit)
find_file(port ${TOPPLE_PORT} PATHS ${kit}/ports ${PROJECT_SOURCE_DIR}/ports NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
file(MAKE_DIRECTORY ${TOPPLE_IMAGES})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${port}/port.cmake OPTIONAL)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers ${engine_options})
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
include(${kit}/kit.cmake)
set(elf_options -static -no-pie -Wl,--build-id=none,--no-warn-rwx-segments)

# Links NAME.elf, or the port's like, and copies its loadable bytes to OUTPUT.
function(add_guest name number output)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} ${root})
  target_compile_definitions(${name} PRIVATE TOPPLE_FIXED=$<STREQUAL:${number},fixed>)
  target_compile_options(${name} PRIVATE -O2 -ffp-contract=off)
  target_link_libraries(${name} PRIVATE topple)
  topple_use_port(${name} ${port})
  set(finish ${CMAKE_COMMAND} -E copy)
  if(EXISTS ${port}/link.ld)
    set(finish ${CMAKE_OBJCOPY} -O binary)
  endif()
  if(TOPPLE_PORT STREQUAL "wasm")
    target_link_options(${name} PRIVATE -Wl,--no-entry,--export=guest_main,--stack-first,-z,stack-size=262144)
  endif()
  add_custom_command(OUTPUT ${output} COMMAND ${finish} $<TARGET_FILE:${name}> ${output}
    DEPENDS ${name} VERBATIM)
  add_custom_target(${name}-image ALL DEPENDS ${output})
endfunction()

file(GLOB demo_sources CONFIGURE_DEPENDS demo/*.cpp ${kit}/src/canvas.cpp ${kit}/src/picture.cpp)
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
    add_guest(linux-float float ${TOPPLE_IMAGES}/sh4-linux-float batch_main.cpp stage.cpp ${player_sources})
    target_link_options(linux-float PRIVATE ${elf_options})
  endblock()
endif()

if(TOPPLE_PORT STREQUAL "psx")
  add_guest(smallest-game fixed ${PROJECT_BINARY_DIR}/smallest-game.image smallest_game.cpp)
  target_compile_definitions(smallest-game PRIVATE ${TOPPLE_SWITCHES})

  if(NOT TOPPLE_SWITCHES AND NOT TOPPLE_SINGLE_FILE)
    add_guest(query-costs fixed ${PROJECT_BINARY_DIR}/query-costs.image query_costs.cpp)
  endif()

  add_executable(boot-rom ${port}/boot-rom.S)
  target_link_options(boot-rom PRIVATE ${elf_options} -Wl,-e,reset,-Ttext=0xbfc00000)
  add_custom_command(OUTPUT ${TOPPLE_IMAGES}/psx-boot.rom DEPENDS boot-rom VERBATIM
    COMMAND ${CMAKE_OBJCOPY} -O binary -j .text $<TARGET_FILE:boot-rom> ${TOPPLE_IMAGES}/psx-boot.rom)
  add_custom_target(boot-rom-image ALL DEPENDS ${TOPPLE_IMAGES}/psx-boot.rom)
endif()
