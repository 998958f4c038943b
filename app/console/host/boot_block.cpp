#include "app/console/host/boot_block.hpp"

#include "app/console/host/image.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

using namespace std::string_view_literals;

constexpr size_t n64_header_bytes = 0x40;
/// The first three instructions of the boot stub in ports/n64/start.S.
constexpr std::string_view n64_stub_start = "\x40\x80\xe0\0\x40\x80\xe8\0\x3c\x08\x80\0"sv;

/// From a bare block, or from a ROM that is nothing but that and its header.
std::string read_boot_block(const std::filesystem::path& path) {
  const auto fault = [&](const char* reason) { return scenes::InputError(path.string(), "", reason); };
  const size_t rom_bytes = layout_of(Machine::n64).header_bytes;
  std::string block = scenes::read_file(path, 64 << 20);
  if (block.size() == rom_bytes && block.starts_with(n64_mark)) block.erase(0, n64_header_bytes);
  if (block.size() != rom_bytes - n64_header_bytes) {
    throw fault(
        "expected a boot block of 4,032 bytes, or a .z64 of 4,096 such as libdragon's ipl3_compat.z64; "
        "its ipl3_prod.z64 and ipl3_dev.z64 load only ELF files");
  }
  if (block.find_first_not_of(block[0]) == std::string::npos) throw fault("this boot block is blank");
  if (block.starts_with(n64_stub_start)) throw fault("this is Topple's own stub, which a console refuses");
  return block;
}

}  // namespace

std::string with_boot_block(std::string rom, const std::filesystem::path& path) {
  const std::string block = read_boot_block(path);
  rom.replace(n64_header_bytes, block.size(), block);
  return rom;
}

std::string doubt_about_boot_block(const std::filesystem::path& path) {
  if (read_boot_block(path).find("Libdragon IPL3") != std::string::npos) return {};
  return "this is not libdragon's boot block. One from a retail cartridge needs a checksum in the header, "
         "which Topple does not write, so the ROM may not boot";
}

bool has_real_boot_block(Machine machine, const std::string& image) {
  return machine == Machine::n64 && image.compare(n64_header_bytes, n64_stub_start.size(), n64_stub_start) != 0;
}

}  // namespace topple::console
