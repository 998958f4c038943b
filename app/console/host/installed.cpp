#include "app/console/host/installed.hpp"

#include "app/console/host/image.hpp"
#include "app/console/host/process.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

/// Debian's packages that build each machine's program.
constexpr const char* compiler_packages[] = {"g++-mipsel-linux-gnu", "g++-mips-linux-gnu",
                                             "g++-sh4-linux-gnu and gcc-12-plugin-dev-sh4-linux-gnu"};

std::filesystem::path blank_path(Machine machine) {
  return images_folder() / (std::string(info(machine).id) + ".blank");
}

}  // namespace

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
         "; `./run console " + info(machine).id + "` builds it, with Debian's " +
         compiler_packages[static_cast<int>(machine)];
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

}  // namespace topple::console
