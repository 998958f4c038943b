#include "app/console/host/image.hpp"

#include "app/console/host/boot_block.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

constexpr Layout layouts[] = {
    {0x800, 0x80010000, 0x801f0000, 0x800, 0x1c},
    {0x1000, 0x80000400, 0x803a0000, 0x1000, 0x10},
    {0, 0x8c010000, 0x8cfe0000, 32, 8},
};

/// The word `always_pal` of ports/psx/start.S, and the country in a cartridge's header.
constexpr size_t psx_pal_place = 0x808, n64_country_place = 0x3e;

/// Where a byte of the header's length lies, counting from the lowest.
size_t place_of_length_byte(Machine machine, size_t byte) {
  return layout_of(machine).length_place + (machine == Machine::n64 ? 3 - byte : byte);
}

}  // namespace

const Layout& layout_of(Machine machine) { return layouts[static_cast<int>(machine)]; }

void append_word(std::string& bytes, uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
}

size_t memory_bytes(Machine machine) { return layout_of(machine).memory_end - layout_of(machine).load_address; }

size_t free_bytes(Machine machine, const std::string& blank) {
  return memory_bytes(machine) - (blank.size() - layout_of(machine).header_bytes);
}

size_t stated_file_bytes(Machine machine, const std::string& image) {
  size_t bytes = layout_of(machine).header_bytes;
  for (size_t byte = 0; byte < 4; ++byte)
    bytes += size_t{static_cast<uint8_t>(image.at(place_of_length_byte(machine, byte)))} << 8 * byte;
  return bytes;
}

std::string with_job(Machine machine, std::string blank, std::string_view job) {
  const Layout& layout = layout_of(machine);
  std::string image = std::move(blank.append(job));
  image.resize((image.size() + layout.granule - 1) / layout.granule * layout.granule);
  const size_t length = image.size() - layout.header_bytes;
  for (size_t byte = 0; byte < 4; ++byte)
    image[place_of_length_byte(machine, byte)] = static_cast<char>(length >> 8 * byte);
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
  return options.ipl3.empty() ? image : with_boot_block(std::move(image), options.ipl3);
}

bool is_pal(Machine machine, const std::string& image) {
  if (machine == Machine::psx) return image.at(psx_pal_place) != 0;
  return machine == Machine::n64 && image.at(n64_country_place) == 'P';
}

}  // namespace topple::console
