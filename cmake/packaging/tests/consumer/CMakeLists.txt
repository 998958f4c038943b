# A game's project, which finds an installed Topple or, given TOPPLE_URL, fetches it.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

if(TOPPLE_URL)
  include(FetchContent)
  FetchContent_Declare(topple GIT_REPOSITORY ${TOPPLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(topple)
else()
  find_package(topple 0.1 REQUIRED OPTIONAL_COMPONENTS scenes)
endif()

if(TARGET topple::game)
  add_executable(load-and-record load_and_record.cpp)
  target_link_libraries(load-and-record PRIVATE topple::game)
endif()

add_executable(hello-cpp hello.cpp)
add_executable(hello-c hello.c)
target_link_libraries(hello-cpp PRIVATE topple::topple)
target_link_libraries(hello-c PRIVATE topple::topple)
