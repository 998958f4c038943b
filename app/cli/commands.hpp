// The sub-commands of `topple`, and what they share. Bad input is thrown as `InputError`, which gives status 2.
#pragma once

#include <functional>

#include "scenes/format/open.hpp"
#include "scenes/recording/recording.hpp"

namespace CLI {
class App;
}

namespace topple::cli {

/// A sub-command's options, and what to do once they are parsed. `run` gives the exit status.
struct Subcommand {
  CLI::App* options;
  std::function<int()> run;
};

std::vector<Subcommand> add_desktop_commands(CLI::App& app);
Subcommand add_console_command(CLI::App& app);
std::vector<Subcommand> add_game_commands(CLI::App& app);
Subcommand add_block_size_command(CLI::App& app);

/// The mean cycles of a step on the emulated PlayStation.
double playstation_cycles(const scenes::Scene& scene, const std::vector<scenes::TimedCommand>& commands,
                          uint32_t steps);

/// SCENE, with `--set`, `--param` and the options for imports.
struct SceneArgument {
  std::string name;
  std::vector<std::string> settings;
  std::vector<std::string> parameters;
  scenes::OpenOptions open;

  void add_to(CLI::App& command);
  /// Opens a recording, or a scene as a recording of no steps. Applies `--set`, and logs the notes.
  scenes::Recording load() const;
};

/// Logs each as a warning on standard error.
void log_notes(const std::string& source, const scenes::Notes& notes);

}  // namespace topple::cli
