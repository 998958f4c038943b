# The single file, cmake --install, and the packages.
include(CMakePackageConfigHelpers)
set(packaging ${CMAKE_CURRENT_LIST_DIR})
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/topple)

set(single_file ${PROJECT_BINARY_DIR}/single-file/topple.h)
file(GLOB_RECURSE engine_files CONFIGURE_DEPENDS engine/include/* engine/src/*)
add_custom_command(OUTPUT ${single_file}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single_file} -P ${packaging}/single_file.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${single_file}
  DEPENDS ${engine_files} ${packaging}/single_file.cmake ${packaging}/topple.h.in VERBATIM)
add_custom_target(single-file ALL DEPENDS ${single_file})

install(TARGETS topple EXPORT topple-targets)
install(EXPORT topple-targets NAMESPACE topple:: DESTINATION ${config_dir})
install(DIRECTORY engine/include/topple TYPE INCLUDE)
install(FILES ${single_file} DESTINATION ${CMAKE_INSTALL_DATADIR}/topple)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY engine/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/engine PATTERN CMakeLists.txt EXCLUDE)

configure_package_config_file(${packaging}/topple-config.cmake.in topple-config.cmake INSTALL_DESTINATION ${config_dir})
write_basic_package_version_file(topple-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/topple-config.cmake ${PROJECT_BINARY_DIR}/topple-config-version.cmake
  DESTINATION ${config_dir})

# A C compiler's linker is not told of the C++ runtime otherwise.
if(TOPPLE_HOSTED)
  set(pc_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER pc_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(TRANSFORM pc_runtime PREPEND -l)
  string(JOIN " " pc_runtime ${pc_runtime} -pthread)
endif()
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(${packaging}/topple.pc.in topple.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/topple.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TOPPLE_SCENES OR TOPPLE_APPS)
  install(TARGETS topple_model topple_format topple_simulation topple_recording topple_game
    topple_uses_crypto topple_uses_pugixml topple_uses_zlib topple_uses_zstd
    EXPORT topple-scenes-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topple ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT topple-scenes-targets NAMESPACE topple:: DESTINATION ${config_dir})
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topple FILES_MATCHING PATTERN *.hpp
    REGEX "/scenes/(examples|fuzz|regression|tests)" EXCLUDE)
  install(DIRECTORY scenes/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/scenes)
endif()
if(TOPPLE_APPS)
  install(TARGETS topple-cli)
endif()
if(TARGET topple-testbed)
  install(TARGETS topple-testbed)
  install(FILES ${packaging}/topple-testbed.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/topple.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(TOPPLE_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(TOPPLE_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Topple authors")
  set(CPACK_PACKAGE_DESCRIPTION "The engine as a static library and a single file, the testbed, the command-line\ntool and the console demos.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, mednafen")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gxemul, mupen64plus-ui-console, mupen64plus-video-glide64mk2, mupen64plus-input-sdl")
  include(CPack)
endif()

if(TOPPLE_TESTS AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(${packaging}/tests)
endif()
