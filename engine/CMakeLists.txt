# The engine: one static library, compiled once for each number type into its own namespace.
option(TOPPLE_HOSTED "Build for a machine with a heap, threads and SIMD" ON)
if(TOPPLE_HOSTED)
  set(TOPPLE_NUMBERS "float;fixed;checked" CACHE STRING "Number types to build")
else()
  set(TOPPLE_NUMBERS "fixed" CACHE STRING "Number types to build")
endif()
set(TOPPLE_OPTIMIZE "-O2" CACHE STRING "How the engine is optimised in every build type but Debug")

set(TOPPLE_SWITCHES "" CACHE STRING "Switches of topple/config.hpp, such as TOPPLE_EXTRAS=0;TOPPLE_SLEEP=1")

# Files in platform/ are the same for every number type. Those named *hosted* need a heap or threads.
file(GLOB_RECURSE number_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB shared_sources CONFIGURE_DEPENDS src/platform/*.cpp)
list(REMOVE_ITEM number_sources ${shared_sources})
if(NOT TOPPLE_HOSTED)
  list(FILTER number_sources EXCLUDE REGEX "hosted[^/]*$")
  list(FILTER shared_sources EXCLUDE REGEX "hosted[^/]*$")
endif()

set(avx2_sources ${number_sources})
list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.cpp$")
set(definitions TOPPLE_COMPACT=$<NOT:$<BOOL:${TOPPLE_HOSTED}>> ${TOPPLE_SWITCHES})
if(TOPPLE_HOSTED AND NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  list(APPEND definitions TOPPLE_HAS_AVX2)
  # Tuned for any processor, GCC copies records of lanes in halves, and reading one back whole stalls.
  # MinGW's GCC does not align the stack for 32-byte registers.
  set_source_files_properties(${avx2_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "-mavx2;$<$<CXX_COMPILER_ID:GNU>:-mtune=skylake-avx512>;$<$<AND:$<BOOL:${MINGW}>,$<CXX_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>")
else()
  list(FILTER number_sources EXCLUDE REGEX "_avx2\\.cpp$")
endif()

# What tests of the engine's insides need too. Fused multiply-adds would change the bits.
add_library(topple_internals INTERFACE)
target_include_directories(topple_internals INTERFACE include src)
target_compile_definitions(topple_internals INTERFACE ${definitions})
target_compile_features(topple_internals INTERFACE cxx_std_20)
if(NOT MSVC)
  target_compile_options(topple_internals INTERFACE -ffp-contract=off -fno-math-errno -Wno-missing-field-initializers)
endif()

function(topple_engine_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE topple_internals)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
      "$<$<NOT:$<CONFIG:Debug>>:${TOPPLE_OPTIMIZE}>")
  endif()
  target_sources(topple PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_library(topple STATIC)
add_library(topple::topple ALIAS topple)
set_target_properties(topple PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(topple PUBLIC cxx_std_20)
target_include_directories(topple PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
if(TOPPLE_HOSTED)
  find_package(Threads REQUIRED)
  target_link_libraries(topple PUBLIC Threads::Threads)
endif()

topple_engine_objects(topple_platform ${shared_sources})
foreach(number IN LISTS TOPPLE_NUMBERS)
  set(sources ${number_sources})
  if(number STREQUAL "checked")
    list(FILTER sources EXCLUDE REGEX "/c_api/|_avx2\\.cpp$")
  endif()
  topple_engine_objects(topple_${number} ${sources})
  target_compile_definitions(topple_${number} PRIVATE
    TOPPLE_FIXED=$<NOT:$<STREQUAL:${number},float>> TOPPLE_CHECKED=$<STREQUAL:${number},checked>)
endforeach()
