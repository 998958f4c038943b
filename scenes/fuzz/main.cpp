// topple-fuzz TARGET FOLDER [libFuzzer's options]: puts the target's seeds in the folder, and fuzzes from there.
#include <cstdio>
#include <filesystem>

#include "scenes/fuzz/mutate.hpp"
#include "scenes/fuzz/targets.hpp"
#include "scenes/model/files.hpp"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*feed)(const uint8_t* data, size_t size));
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

namespace {

using topple::fuzz::Target;
using topple::fuzz::targets;

const Target* chosen = nullptr;

}  // namespace

/// One change in four is libFuzzer's own.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
  std::string input(data, data + size);
  const std::string_view name = chosen->name;
  (name == "packed" || name == "saved_world" ? topple::fuzz::mutate_word : topple::fuzz::mutate_token)(input, random);
  return input.copy(reinterpret_cast<char*>(data), room);
}

int main(int count, char** arguments) {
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
