// The layout and choices that the testbed remembers between runs.
#pragma once

#include "view/stage.hpp"

namespace testbed {

enum class Tab : uint8_t { world, view, stats, inspect, compare, tune, console };
inline constexpr std::array tab_names{"world", "view", "stats", "inspect", "compare", "tune", "console"};

/// Sizes are in points.
struct Preferences {
  static constexpr size_t most_recent = 8;

  glm::ivec2 window{1280, 720};
  bool maximized = false;
  double scale = 0;  ///< 0 follows the display.
  bool library_open = true;
  bool panel_open = true;
  float library_width = 220;
  float panel_width = 330;
  Tab tab = Tab::world;
  StageOptions stage;
  ToolOptions tools;
  std::string folder;  ///< Where the file dialog was last.
  std::vector<std::string> recent;
};

/// Topple's folder among the user's settings. It need not exist yet.
Path settings_folder();
/// Whatever is missing or unusable keeps its default.
Preferences load_preferences(const Path& path);
/// Throws if it cannot.
void save_preferences(const Path& path, const Preferences& preferences);

}  // namespace testbed
