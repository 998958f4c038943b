topple_require(stb)
target_link_libraries(topple-cli PRIVATE topple_console third_party::stb)
add_dependencies(topple-cli console-images console-kit)
