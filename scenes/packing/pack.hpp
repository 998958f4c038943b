// Turns a scene into the bytes that a player runs.
#pragma once

#include "scenes/model/scene.hpp"

namespace topple::scenes {

struct PackOptions {
  bool fixed_point = true;
  /// What the header asks of the world; `measure_capacity` gives a figure. Where this has a zero, the bodies and
  /// joints are counted and the rest is left to the engine's guess.
  Capacity capacity;
  std::vector<TimedCommand> commands;  ///< A recording's. Within a step they come before the script's.
  uint32_t steps = 0;                  ///< A recording's length.
};

/// Throws an `InputError` that names the body and the figure if the number type cannot hold the scene.
/// Harmless excesses, such as a huge motor limit, are clamped and added to `notes`.
std::vector<uint8_t> pack(const Scene& scene, const PackOptions& options, Notes& notes);

/// The scene's own view, or a box round its bodies.
Region view_of(const Scene& scene);

}  // namespace topple::scenes
