#include "app/console/host/game_image.hpp"

#include "app/console/host/image.hpp"
#include "app/console/kit/src/job.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

using namespace std::string_view_literals;

/// Whether it starts as the machine's start.S does.
bool is_from_kit(Machine machine, std::string_view image) {
  if (image.size() < layout_of(machine).header_bytes + 32) return false;
  if (machine == Machine::psx) return image.starts_with("PS-X EXE") && image.substr(0x800, 4) == "\2\0\0\x10"sv;
  if (machine == Machine::n64) return image.starts_with(n64_mark) && image.substr(0x20, 6) == "TOPPLE";
  return image.substr(1, 7) == "\xd0\x2b\x40\x09\0TP"sv;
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

}  // namespace

std::string game_image(Machine machine, const std::filesystem::path& path) {
  const auto fault = [&](const std::string& reason) { return scenes::InputError(path.string(), "", reason); };
  std::string image = scenes::read_file(path, layout_of(machine).header_bytes + memory_bytes(machine));
  if (holds_job(machine, image)) throw fault("this is a saved demo, and not a game");
  if (!is_from_kit(machine, image)) {
    throw fault(std::string("this is not a game that the kit built for the ") + info(machine).title +
                "; its name would end in " + info(machine).suffix);
  }
  // A longer file is no use either, since the game looks for its replay where the program ends.
  if (const size_t stated = stated_file_bytes(machine, image); stated != image.size()) {
    throw fault("this has " + std::to_string(image.size()) + " bytes where its header says " + std::to_string(stated) +
                "; build or copy it again");
  }
  return without_empty_job(machine, std::move(image));
}

}  // namespace topple::console
