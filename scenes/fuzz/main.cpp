// topple-fuzz TARGET FOLDER [libFuzzer's options]: puts the target's seeds in the folder, and fuzzes from there.
#include <cstdio>
#include <filesystem>

#include "scenes/fuzz/targets.hpp"
#include "scenes/model/files.hpp"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*feed)(const uint8_t* data, size_t size));

int main(int count, char** arguments) {
  using topple::fuzz::Target;
  using topple::fuzz::targets;
  static const Target* chosen = nullptr;
  for (const Target& target : targets) {
    if (count > 2 && std::string_view(target.name) == arguments[1]) chosen = &target;
  }
  if (chosen == nullptr) {
    std::fputs("usage: topple-fuzz scene|import|recording|packed|saved_world FOLDER_OR_FILE [-option=value]...\n",
               stderr);
    return 2;
  }
  if (const std::filesystem::path folder = arguments[2]; !std::filesystem::is_regular_file(folder)) {
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : chosen->seeds())
      topple::scenes::save_file(folder / ("seed" + std::to_string(++number)), seed);
  }
  arguments[1] = arguments[0];
  ++arguments;
  --count;
  return LLVMFuzzerRunDriver(&count, &arguments, [](const uint8_t* data, size_t size) {
    chosen->feed({reinterpret_cast<const char*>(data), size});
    return 0;
  });
}
