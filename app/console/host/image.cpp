#include "app/console/host/image.hpp"

#include <algorithm>

#include "app/console/host/process.hpp"
#include "app/console/kit/src/job.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

using namespace std::string_view_literals;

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

/// The word `always_pal` of ports/psx/start.S, and the country in a cartridge's header.
constexpr size_t psx_pal_place = 0x808, n64_country_place = 0x3e;
constexpr size_t n64_header_bytes = 0x40;
constexpr std::string_view n64_mark = "\x80\x37\x12\x40";
/// The first three instructions of the boot stub in ports/n64/start.S.
constexpr std::string_view n64_stub_start = "\x40\x80\xe0\0\x40\x80\xe8\0\x3c\x08\x80\0"sv;

/// Whether it starts as the machine's port does. A Dreamcast's binary has no header, so its first instructions are
/// compared.
bool is_from_kit(Machine machine, std::string_view image) {
  if (image.size() < layout_of(machine).header_bytes + 32) return false;
  if (machine == Machine::psx) return image.starts_with("PS-X EXE") && image.substr(0x800, 4) == "\2\0\0\x10"sv;
  if (machine == Machine::n64) return image.starts_with(n64_mark) && image.substr(0x20, 6) == "TOPPLE";
  return image.substr(1, 3) == "\xd0\x2b\x40";
}

/// What is put behind a program starts at a multiple of this, as each linker script has it.
constexpr size_t payload_alignment = 32;

/// Whether a job starts somewhere in the image and fills the rest of it.
bool holds_job(Machine machine, const std::string& image) {
  for (size_t place = 0; place + payload_alignment <= image.size(); place += payload_alignment) {
    const auto* words = reinterpret_cast<const uint8_t*>(&image[place]);
    const size_t rest = image.size() - place, bytes = guest::word_at(words, guest::word_bytes);
    if (guest::word_at(words, guest::word_magic) == guest::job_magic && bytes <= rest &&
        rest - bytes < layout_of(machine).granule) {
      return true;
    }
  }
  return false;
}

/// A saved game as it was built.
std::string without_empty_job(Machine machine, std::string image) {
  const size_t end = image.find_last_not_of('\0') + 1, place = end - no_job.size();
  if (place % payload_alignment == 0 && image.size() - end < layout_of(machine).granule &&
      image.compare(place, no_job.size(), no_job) == 0) {
    image.resize(place);
  }
  return image;
}

/// The boot block, of a ROM that is nothing but that and its header.
std::string boot_block(const std::filesystem::path& path) {
  const size_t rom_bytes = layout_of(Machine::n64).header_bytes;
  const std::string file = scenes::read_file(path, 64 << 20);
  if (file.size() == rom_bytes - n64_header_bytes) return file;
  if (file.size() == rom_bytes && file.starts_with(n64_mark)) return file.substr(n64_header_bytes);
  throw scenes::InputError(
      path.string(), "",
      "expected a boot block of 4,032 bytes, or a .z64 of 4,096 such as libdragon's ipl3_compat.z64; "
      "its ipl3_prod.z64 and ipl3_dev.z64 load only ELF files");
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

std::filesystem::path kit_folder() {
  const std::filesystem::path folder = own_folder().parent_path() / "share" / "topple" / "kit";
  std::error_code ignored;
  if (std::filesystem::is_regular_file(folder / "kit.cmake", ignored)) return folder;
  throw EmulatorError("there is no kit at " + folder.string() + "; build or install Topple again");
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
  std::string blank = scenes::read_file(blank_path(machine), memory_bytes(machine));
  if (blank.size() <= layout.header_bytes || blank.size() % 32 != 0) {
    throw EmulatorError(blank_path(machine).string() + " is damaged; build or install it again");
  }
  return blank;
}

std::string game_image(Machine machine, const std::filesystem::path& path) {
  std::string image = scenes::read_file(path, memory_bytes(machine));
  if (holds_job(machine, image)) throw scenes::InputError(path.string(), "", "this is a saved demo, and not a game");
  if (is_from_kit(machine, image)) return without_empty_job(machine, std::move(image));
  throw scenes::InputError(path.string(), "",
                           std::string("this is not a game that the kit built for the ") + info(machine).title +
                               "; its name would end in " + info(machine).suffix);
}

size_t memory_bytes(Machine machine) { return layout_of(machine).memory_end - layout_of(machine).load_address; }

size_t free_bytes(Machine machine, const std::string& blank) {
  return memory_bytes(machine) - (blank.size() - layout_of(machine).header_bytes);
}

std::string with_job(Machine machine, std::string blank, std::string_view job) {
  const Layout& layout = layout_of(machine);
  std::string image = std::move(blank.append(job));
  image.resize((image.size() + layout.granule - 1) / layout.granule * layout.granule);
  std::string size;
  append_word(size, static_cast<uint32_t>(image.size() - layout.header_bytes));
  if (machine == Machine::psx) image.replace(0x1c, 4, size);
  if (machine == Machine::n64) std::reverse_copy(size.begin(), size.end(), image.begin() + 0x10);
  return image;
}

void check_options(Machine machine, const ImageOptions& options) {
  if (options.pal && machine == Machine::dreamcast) throw scenes::InputError("the Dreamcast's picture is always 60 Hz");
  if (!options.ipl3.empty() && machine != Machine::n64)
    throw scenes::InputError("only the Nintendo 64 has a boot block");
}

std::string finished(Machine machine, std::string image, const ImageOptions& options) {
  check_options(machine, options);
  if (options.pal && machine == Machine::psx) image[psx_pal_place] = 1;
  if (options.pal && machine == Machine::n64) image[n64_country_place] = 'P';
  if (options.ipl3.empty()) return image;
  const std::string block = boot_block(options.ipl3);
  return image.replace(n64_header_bytes, block.size(), block);
}

bool is_pal(Machine machine, const std::string& image) {
  if (machine == Machine::psx) return image.at(psx_pal_place) != 0;
  return machine == Machine::n64 && image.at(n64_country_place) == 'P';
}

bool has_real_boot_block(Machine machine, const std::string& image) {
  return machine == Machine::n64 && image.compare(n64_header_bytes, n64_stub_start.size(), n64_stub_start) != 0;
}

// Flycast loads the segment, but refuses a file with no table of section names. dc-tool uploads the sections.
std::string as_elf(const std::string& binary) {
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
