// The command line.
#pragma once

#include "preferences.hpp"

namespace testbed {

struct Options {
  Origin origin;  ///< An empty name opens the first built-in scene.
  scenes::SimulationOptions simulation{.profile = true};

  std::optional<std::vector<Overlay>> overlays;
  uint32_t steps = 0;
  bool paused = false;
  bool no_ui = false;
  std::optional<Tab> tab;
  std::optional<glm::ivec2> size;
  double scale = 0;
  Path screenshot;
  Path status;
};

/// The options, or the status to exit with once help or an error has been printed. Throws `InputError`.
std::variant<Options, int> parse_options(int argc, char** argv);

}  // namespace testbed
