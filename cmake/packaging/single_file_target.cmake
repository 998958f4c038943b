# The target single-file, which leaves the whole engine in TOPPLE_SINGLE_HEADER.
set(TOPPLE_SINGLE_HEADER ${PROJECT_BINARY_DIR}/single-file/topple.h)
file(GLOB_RECURSE engine_files CONFIGURE_DEPENDS engine/include/* engine/src/*)
add_custom_command(OUTPUT ${TOPPLE_SINGLE_HEADER}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${TOPPLE_SINGLE_HEADER} -P ${CMAKE_CURRENT_LIST_DIR}/single_file.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${TOPPLE_SINGLE_HEADER}
  DEPENDS ${engine_files} ${CMAKE_CURRENT_LIST_DIR}/single_file.cmake ${CMAKE_CURRENT_LIST_DIR}/topple.h.in VERBATIM)
add_custom_target(single-file ALL DEPENDS ${TOPPLE_SINGLE_HEADER})
