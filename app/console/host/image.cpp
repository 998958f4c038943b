#include "app/console/host/image.hpp"

#include <algorithm>

#include "app/console/host/process.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

/// As each port's linker script and `memory_end` have it.
struct Layout {
  size_t header_bytes;  ///< Not loaded into memory.
  uint32_t load_address, memory_end;
  size_t granule;  ///< Of the file's size.
  const char* packages;
};

constexpr Layout layouts[] = {
    {0x800, 0x80010000, 0x801f0000, 0x800, "g++-mipsel-linux-gnu"},
    {0x1000, 0x80000400, 0x803a0000, 0x1000, "g++-mips-linux-gnu"},
    {0, 0x8c010000, 0x8cfe0000, 32, "g++-sh4-linux-gnu and gcc-12-plugin-dev-sh4-linux-gnu"},
};

const Layout& layout_of(Machine machine) { return layouts[static_cast<int>(machine)]; }

std::filesystem::path blank_path(Machine machine) {
  return images_folder() / (std::string(info(machine).id) + ".blank");
}

}  // namespace

void append_word(std::string& bytes, uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
}

std::filesystem::path images_folder() {
  const char* chosen = std::getenv("TOPPLE_CONSOLE_IMAGES");
  if (chosen != nullptr && *chosen != 0) return std::filesystem::absolute(chosen);
  return own_folder().parent_path() / "share" / "topple" / "consoles";
}

std::string why_no_image(Machine machine) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(blank_path(machine), ignored)) return {};
  return "there is no " + std::string(info(machine).title) + " program at " + blank_path(machine).string() +
         "; `./run console " + info(machine).id + "` builds it, with Debian's " + layout_of(machine).packages;
}

std::string blank_image(Machine machine) {
  if (const std::string why = why_no_image(machine); !why.empty()) throw EmulatorError(why);
  const Layout& layout = layout_of(machine);
  std::string blank = scenes::read_file(blank_path(machine), layout.memory_end - layout.load_address);
  if (blank.size() <= layout.header_bytes || blank.size() % 32 != 0) {
    throw EmulatorError(blank_path(machine).string() + " is damaged; build or install it again");
  }
  return blank;
}

size_t free_bytes(Machine machine, const std::string& blank) {
  const Layout& layout = layout_of(machine);
  return layout.memory_end - layout.load_address - (blank.size() - layout.header_bytes);
}

std::string with_job(Machine machine, std::string blank, const std::string& job) {
  const Layout& layout = layout_of(machine);
  std::string image = std::move(blank.append(job));
  image.resize((image.size() + layout.granule - 1) / layout.granule * layout.granule);
  std::string size;
  append_word(size, static_cast<uint32_t>(image.size() - layout.header_bytes));
  if (machine == Machine::psx) image.replace(0x1c, 4, size);
  if (machine == Machine::n64) std::reverse_copy(size.begin(), size.end(), image.begin() + 0x10);
  return image;
}

std::string as_elf(const std::string& binary) {
  constexpr uint32_t file_header = 52, segment_header = 32, start = 96;
  const uint32_t address = layout_of(Machine::dreamcast).load_address;
  const auto size = static_cast<uint32_t>(binary.size());
  std::string elf = "\177ELF\1\1\1";  // 32 bits, lowest byte first
  elf.resize(16);
  // An executable for the SH-4, with one segment and no sections.
  for (const uint32_t word :
       {2U | 42U << 16, 1U, address, file_header, 0U, 9U, file_header | segment_header << 16, 1U | 40U << 16, 0U}) {
    append_word(elf, word);
  }
  for (const uint32_t word : {1U, start, address, address, size, size, 7U, 32U}) append_word(elf, word);
  elf.resize(start);
  return elf + binary;
}

}  // namespace topple::console
