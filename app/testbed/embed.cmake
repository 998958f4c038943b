# Writes OUTPUT, a source file that defines testbed::asset(), from the lists NAMES and FILES.
set(code "#include \"platform/assets.hpp\"\n\nstd::span<const unsigned char> testbed::asset(std::string_view name) {\n")
foreach(name file IN ZIP_LISTS NAMES FILES)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND code "  if (name == \"${name}\") {\n"
                     "    static const unsigned char bytes[] = {${bytes}};\n    return bytes;\n  }\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}  return {};\n}\n")
