#include "preferences.hpp"

#include <SDL.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/notices.hpp"
#include "scenes/model/files.hpp"

namespace testbed {
namespace {

/// One list of keys serves both reading and writing.
void each_preference(auto& preferences, const auto& visit) {
  visit("window_width", preferences.window.x);
  visit("window_height", preferences.window.y);
  visit("maximized", preferences.maximized);
  visit("scale", preferences.scale);
  visit("library_open", preferences.library_open);
  visit("library_width", preferences.library_width);
  visit("panel_open", preferences.panel_open);
  visit("panel_width", preferences.panel_width);
  visit("grid", preferences.stage.grid);
  visit("ghost", preferences.stage.ghost);
  visit("events", preferences.stage.events);
  visit("findings", preferences.stage.findings);
  visit("skipped_layers", preferences.stage.skipped_layers);
  visit("grab_strength", preferences.tools.grab_strength);
  visit("side_by_side", preferences.stage.side_by_side);
  visit("snap", preferences.tools.snap);
  visit("snap_size", preferences.tools.grid);
  visit("folder", preferences.folder);
  visit("recent", preferences.recent);
}

}  // namespace

Path settings_folder() {
  if (const char* chosen = SDL_getenv("XDG_CONFIG_HOME"); chosen != nullptr && *chosen != '\0') {
    return path_from(chosen) / "topple";
  }
  // On Linux SDL would give the folder for data, not the one for settings.
  if (const char* home = SDL_getenv("HOME"); home != nullptr && SDL_GetPlatform() == std::string_view("Linux")) {
    return path_from(home) / ".config" / "topple";
  }
  const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", "topple"), SDL_free);
  return folder ? path_from(folder.get()) : std::filesystem::temp_directory_path() / "topple";
}

Preferences load_preferences(const Path& path) {
  Preferences preferences;
  if (std::error_code error; !std::filesystem::exists(path, error)) return preferences;
  try {
    const auto json = nlohmann::json::parse(scenes::read_file(path, size_t{1} << 16), nullptr, true, true);
    each_preference(preferences, [&](const char* key, auto& value) { value = json.value(key, value); });
    const auto tab = std::ranges::find(tab_names, json.value("tab", ""));
    if (tab != tab_names.end()) preferences.tab = static_cast<Tab>(tab - tab_names.begin());
    for (const std::string& name : json.value("overlays", std::vector<std::string>())) {
      preferences.stage.overlays.shown.set(static_cast<size_t>(overlay_named(name)));
    }
  } catch (const std::exception& error) {
    log_message(Notice::Level::warning, utf8(path) + " is not wholly usable, so defaults fill in: " + error.what());
  }
  preferences.window = glm::clamp(preferences.window, {800, 480}, {8192, 8192});
  preferences.scale = preferences.scale > 0 ? std::clamp(preferences.scale, 0.5, 4.0) : 0;
  preferences.tools.grid = std::clamp(preferences.tools.grid, 0.01, 100.0);
  preferences.tools.grab_strength = std::clamp<int>(preferences.tools.grab_strength, 0, grab_strengths.size() - 1);
  return preferences;
}

void save_preferences(const Path& path, const Preferences& preferences) {
  nlohmann::json json{{"version", 1}, {"tab", tab_names[static_cast<size_t>(preferences.tab)]}};
  each_preference(preferences, [&](const char* key, const auto& value) { json[key] = value; });
  for (size_t i = 0; i < overlay_infos.size(); ++i) {
    if (preferences.stage.overlays.shown[i]) json["overlays"].push_back(overlay_infos[i].name);
  }
  std::filesystem::create_directories(path.parent_path());
  scenes::save_file(path, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace testbed
