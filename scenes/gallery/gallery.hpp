// The built-in scenes.
#pragma once

#include <map>

#include "scenes/model/scene.hpp"

namespace topple::scenes {

struct Parameter {
  std::string name;
  double value = 0;  ///< The default.
  double lowest = 0, highest = 0;
  bool whole = true;
};

struct GalleryEntry {
  std::string name;
  std::string group;
  std::string description;  ///< A line on what to try.
  std::vector<Parameter> parameters;
};

/// In the order in which lists show them, group by group.
const std::vector<GalleryEntry>& gallery();
/// Letter case does not matter, and '-' serves for '_'. Null if there is none.
const GalleryEntry* find_in_gallery(std::string_view name);
/// "; did you mean 'x'?" if a scene's name is near, or else nothing.
std::string gallery_suggestion(std::string_view name);
/// Throws `InputError` for an unknown scene or parameter, or a value out of range.
Scene build_scene(const std::string& name, const std::map<std::string, double>& parameters = {});

}  // namespace topple::scenes
