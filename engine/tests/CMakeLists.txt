file(GLOB tests CONFIGURE_DEPENDS *.cpp threads/readers_test.cpp)
foreach(number IN ITEMS float fixed)
  if(number IN_LIST TOPPLE_NUMBERS)
    topple_add_test(engine-tests-${number} SOURCES ${tests} LIBRARIES topple topple_internals
      DEFINITIONS TOPPLE_FIXED=$<STREQUAL:${number},fixed>)
  endif()
endforeach()

# A program of its own, so that the `threads` preset has little to build.
if(TOPPLE_HOSTED AND "float" IN_LIST TOPPLE_NUMBERS)
  topple_add_test(engine-thread-tests SOURCES threads/split_test.cpp threads/readers_test.cpp LIBRARIES topple)
endif()
