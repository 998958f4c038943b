file(GLOB sources CONFIGURE_DEPENDS *.cpp)
topple_add_test(format-tests SOURCES ${sources} LIBRARIES topple_fuzz_targets SHARDS 2)

if(TOPPLE_APPS)
  # The system's own Python comes first, as that is the one which has the system's jsonschema package.
  find_program(TOPPLE_PYTHON NAMES python3 python HINTS $ENV{CONDA_PREFIX}/bin /usr/bin REQUIRED)
  add_test(NAME schema COMMAND ${TOPPLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py
    $<TARGET_FILE:topple-cli> ${PROJECT_SOURCE_DIR})
endif()
