// For a game of one's own on a console: `topple new` and `topple kit`.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "app/console/host/console.hpp"
#include "app/console/host/process.hpp"
#include "scenes/model/files.hpp"

namespace topple::cli {
namespace {

/// A `topple` that is not the one on PATH writes its own place into the Makefile, so that `make` works at once.
void point_at_this_program(const std::filesystem::path& makefile) {
  const std::filesystem::path own = console::own_folder() / "topple";
  std::error_code ignored;
  if (std::filesystem::equivalent(own, console::find_program("topple"), ignored)) return;
  const std::string setting = "TOPPLE ?= ";
  std::string text = scenes::read_file(makefile, 1 << 20);
  const size_t place = text.find(setting + "topple\n");
  if (place == std::string::npos) return;
  scenes::save_file(makefile, text.insert(place + setting.size(), own.parent_path().generic_string() + "/"));
}

int start_game(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::exists(folder, error) &&
      !(std::filesystem::is_directory(folder, error) && std::filesystem::is_empty(folder, error))) {
    throw scenes::InputError(folder.string(), "", "this exists already; name a new or empty folder");
  }
  const std::filesystem::path source = console::kit_folder() / "template";
  std::filesystem::create_directories(folder, error);
  if (!error) std::filesystem::copy(source, folder, std::filesystem::copy_options::recursive, error);
  if (error) throw scenes::InputError(folder.string(), "", "cannot copy the template: " + error.message());
  point_at_this_program(folder / "Makefile");
  fmt::print(
      "A platformer is in {}. There, `make run` plays it, and `make run-psx` does so on an emulated PlayStation.\n",
      folder.string());
  return 0;
}

Subcommand add_new_command(CLI::App& app) {
  const auto folder = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("new", "Start a game for the desktop and the consoles, from the template");
  command->add_option("FOLDER", *folder, "Where to put it")->required();
  return {command, [folder] { return start_game(*folder); }};
}

Subcommand add_kit_command(CLI::App& app) {
  return {app.add_subcommand("kit", "Print the folder of the kit that such a game is built with"), [] {
            fmt::print("{}\n", console::kit_folder().generic_string());
            return 0;
          }};
}

}  // namespace

std::vector<Subcommand> add_game_commands(CLI::App& app) { return {add_new_command(app), add_kit_command(app)}; }

}  // namespace topple::cli
