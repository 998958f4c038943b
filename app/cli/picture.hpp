// A picture of two runs at one moment, drawn without a window.
#pragma once

#include "scenes/simulation/simulation.hpp"

namespace topple::cli {

struct PictureLayer {
  std::string label;
  std::vector<scenes::PartView> parts;
  std::vector<scenes::BodyView> bodies;  ///< Those that do not exist are left out.

  PictureLayer(std::string text, const scenes::Simulation& simulation) : label(std::move(text)) {
    simulation.parts(parts);
    simulation.bodies(bodies);
  }
};

/// Saves a PNG with the first run filled in blue, and the second outlined in orange. Throws `InputError`.
void save_comparison(const std::string& path, const PictureLayer& filled, const PictureLayer& outlined);

}  // namespace topple::cli
