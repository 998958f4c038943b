// Opens whatever a user may name as a scene.
#pragma once

#include <filesystem>
#include <map>

#include "scenes/model/scene.hpp"

namespace topple::scenes {

struct OpenOptions {
  std::map<std::string, double> parameters;  ///< Of a built-in scene.
  std::optional<double> pixels_per_metre;    ///< Of a Tiled map; guessed if absent.
  std::vector<std::string> solid_layers;     ///< Of a Tiled map; guessed if empty.
};

/// A built-in scene, as "pyramid" or "pyramid:rows=30", or a file: a scene, a R.U.B.E. export or a Tiled map.
/// Every body and joint of the result has a name. Adds to `notes` what was guessed or skipped. Throws `InputError`.
Scene open_scene(const std::string& name_or_path, const OpenOptions& options, Notes& notes);
/// The same for a file that is already in memory. `path` serves messages, and finds a map's tilesets and templates.
Scene scene_from_bytes(std::string_view bytes, const std::filesystem::path& path, const OpenOptions& options,
                       Notes& notes);

}  // namespace topple::scenes
