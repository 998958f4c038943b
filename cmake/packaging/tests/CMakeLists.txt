# Each way of taking the engine into another project, tried from a folder outside the checkout.
foreach(number IN ITEMS float fixed)
  add_executable(probe-${number} probe.c)
  target_link_libraries(probe-${number} PRIVATE topple)
  target_compile_definitions(probe-${number} PRIVATE TOPPLE_FIXED=$<STREQUAL:${number},fixed>)
endforeach()

set(ways installed fetched single_file_float single_file_fixed windows_compilers)
if(TARGET guest-psx AND TARGET guest-n64 AND TARGET guest-dreamcast)
  list(APPEND ways own_game documented_flags)
  if(TARGET topple-testbed)
    list(APPEND ways packages)
  endif()
endif()
foreach(way IN LISTS ways)
  add_test(NAME packaging.${way}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/try.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging.${way} PROPERTIES LABELS packaging TIMEOUT 900)
endforeach()
