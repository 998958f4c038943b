#include "app/console/host/elf.hpp"

#include "app/console/host/image.hpp"

namespace topple::console {

// Flycast loads the segment, but refuses a file with no table of section names. dc-tool uploads the sections.
std::string as_elf(const std::string& binary) {
  using namespace std::string_view_literals;
  constexpr uint32_t file_header = 52, segment_header = 32, section_header = 40, start = 96;
  constexpr std::string_view names = "\0.text\0.shstrtab\0\0\0\0"sv;
  const uint32_t address = layout_of(Machine::dreamcast).load_address;
  const auto size = static_cast<uint32_t>(binary.size());
  const auto names_size = static_cast<uint32_t>(names.size());
  std::string elf = "\177ELF\1\1\1";  // 32 bits, lowest byte first
  const auto add_words = [&](std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words) append_word(elf, word);
  };
  elf.resize(16);
  // An executable for the SH-4, with one segment and three sections, of which the last holds the names.
  add_words({2U | 42U << 16, 1, address, file_header, start + size + names_size, 9, file_header | segment_header << 16,
             1U | section_header << 16, 3U | 2U << 16});
  add_words({1, start, address, address, size, size, 7, 32});
  elf.resize(start);
  elf.append(binary).append(names).append(section_header, 0);
  add_words({1, 1, 7, address, start, size, 0, 0, 32, 0});
  add_words({7, 3, 0, 0, start + size, names_size, 0, 0, 1, 0});
  return elf;
}

}  // namespace topple::console
