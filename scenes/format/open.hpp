// Opens whatever a user may name as a scene.
#pragma once

#include <filesystem>
#include <map>

#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// A level is a Tiled map or world, or an LDtk project.
struct OpenOptions {
  std::map<std::string, double> parameters;  ///< Of a built-in scene.
  std::optional<double> pixels_per_metre;    ///< Of a level; guessed if absent.
  std::vector<std::string> solid_layers;     ///< Of a level: these and no others; guessed if empty.
  /// Layers of a level that are solid, or are not, whatever the guess or `solid_layers` says.
  std::map<std::string, bool> layer_overrides;
  std::vector<std::string> levels;      ///< The levels of an LDtk project or the maps of a Tiled world; all if empty.
  std::filesystem::path tiled_project;  ///< Defines a map's classes; if empty, it is looked for from the map upwards.
};

/// A layer of a level. The layers of one name in all of its maps count as one.
struct LevelLayer {
  std::string name;       ///< As `OpenOptions` takes it.
  bool of_tiles = false;  ///< Or else of objects.
  size_t solid = 0;       ///< How many of its tiles or objects collide.
  size_t skipped = 0;     ///< How many do not.
  /// Round what is skipped, in world coordinates. A closed line repeats its first point.
  std::vector<std::vector<Vec>> outlines;
};

/// A built-in scene, as "pyramid" or "pyramid:rows=30", or a file: a scene, a R.U.B.E. export or a level.
/// Every body and joint of the result has a name. Adds to `notes` what was guessed or skipped. Throws `InputError`.
/// `layers`, if given, gets a level's layers, those with the most skipped first; for anything else it is emptied.
Scene open_scene(const std::string& name_or_path, const OpenOptions& options, Notes& notes,
                 std::vector<LevelLayer>* layers = nullptr);
/// The same for a file that is already in memory. `path` serves messages, and finds the files that a level refers to.
Scene scene_from_bytes(std::string_view bytes, const std::filesystem::path& path, const OpenOptions& options,
                       Notes& notes, std::vector<LevelLayer>* layers = nullptr);

}  // namespace topple::scenes
