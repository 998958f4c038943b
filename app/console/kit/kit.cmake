# Builds programs for the desktop and the consoles. A game's project is configured with a file from toolchains/, or
# with none for the desktop, and then needs only:
#
#   include(${TOPPLE_KIT}/kit.cmake)
#   topple_add_game(game game.c)
include_guard(GLOBAL)

set(TOPPLE_SWITCHES "" CACHE STRING "Switches of topple/config.hpp, such as TOPPLE_EXTRAS=0;TOPPLE_SLEEP=1")
set(TOPPLE_OPTIMIZE "-O2" CACHE STRING "How the engine is optimised in every build type but Debug")
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  enable_language(ASM)
endif()

# Gives a program the sources in a port's folder, and links it as that machine loads it. Link the engine first.
function(topple_use_port target port)
  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB sources CONFIGURE_DEPENDS ${port}/*.cpp ${port}/start.S)
  if(port MATCHES "/(n64|dreamcast|desktop)$")
    list(APPEND sources ${kit}/ports/framebuffer.cpp)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    list(APPEND sources ${kit}/src/memory.cpp)
    set_source_files_properties(${kit}/src/memory.cpp PROPERTIES COMPILE_OPTIONS
      "-fno-builtin;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>")
  endif()
  target_sources(${target} PRIVATE ${sources} ${kit}/src/text.cpp)
  target_include_directories(${target} PRIVATE ${kit} ${kit}/src)
  target_compile_features(${target} PRIVATE cxx_std_20)
  if(EXISTS ${port}/link.ld)
    set_target_properties(${target} PROPERTIES SUFFIX .elf LINK_DEPENDS ${port}/link.ld)
    target_link_options(${target} PRIVATE
      -static -no-pie -Wl,--build-id=none,--no-warn-rwx-segments -T ${port}/link.ld -Wl,-Map=${target}.map)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(sh4|arm)$" AND CMAKE_SYSTEM_NAME STREQUAL "Generic")
    target_link_libraries(${target} PRIVATE gcc)
  endif()
endfunction()

# The engine from its single file. The desktop's is as compact as a console's, so a fixed block has the same size.
function(topple_add_kit_engine)
  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(NOT EXISTS ${kit}/engine/topple.h)
    message(FATAL_ERROR "${kit} holds only the kit's sources. Use the folder that `topple kit` names.")
  endif()
  add_library(topple_kit_engine STATIC ${kit}/engine/topple.h)
  set_source_files_properties(${kit}/engine/topple.h PROPERTIES LANGUAGE CXX HEADER_FILE_ONLY OFF)
  target_include_directories(topple_kit_engine INTERFACE ${kit}/include)
  target_compile_features(topple_kit_engine PRIVATE cxx_std_20)
  target_compile_definitions(topple_kit_engine PUBLIC TOPPLE_FIXED=1 PRIVATE TOPPLE_IMPLEMENTATION TOPPLE_COMPACT=1 ${TOPPLE_SWITCHES})
  if(NOT MSVC)
    target_compile_options(topple_kit_engine PRIVATE -fno-exceptions -fno-rtti "$<$<NOT:$<CONFIG:Debug>>:${TOPPLE_OPTIMIZE}>")
  endif()
endfunction()

# topple_add_game(NAME SOURCE...) leaves NAME on the desktop; for the consoles NAME.exe, NAME.z64 or NAME.bin,
# each beside NAME.elf.
function(topple_add_game name)
  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(machine desktop)
  if(TOPPLE_CONSOLE)
    set(machine ${TOPPLE_CONSOLE})
  endif()
  if(NOT TARGET topple_kit_engine)
    topple_add_kit_engine()
  endif()
  add_executable(${name} ${ARGN} ${kit}/src/canvas.cpp ${kit}/src/game_drawing.cpp ${kit}/src/game_loop.cpp ${kit}/src/picture.cpp)
  target_link_libraries(${name} PRIVATE topple_kit_engine)
  topple_use_port(${name} ${kit}/ports/${machine})
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
  endif()

  if(machine STREQUAL "desktop")
    find_package(SDL2 REQUIRED)
    target_link_libraries(${name} PRIVATE SDL2::SDL2)
    target_compile_definitions(${name} PRIVATE TOPPLE_GAME_NAME="${name}" TOPPLE_DESKTOP_PORT)
    return()
  endif()
  set(suffix_psx exe)
  set(suffix_n64 z64)
  set(suffix_dreamcast bin)
  set(image ${name}.${suffix_${machine}})
  add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${image}
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${name}> ${image} VERBATIM)
endfunction()

# topple_embed(NAME FILE SYMBOL) builds a file into a game, as `const char SYMBOL[]` with a zero behind it, and
# `const unsigned SYMBOL_size`.
function(topple_embed name file symbol)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} digits HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY
    CONTENT "const char @symbol@[] = {@bytes@0};\nconst unsigned @symbol@_size = sizeof @symbol@ - 1;\n")
  target_sources(${name} PRIVATE ${source})
endfunction()
