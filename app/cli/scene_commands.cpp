// Opening SCENE, and the commands that run nothing: `list`, `schema` and `convert`.
#include <spdlog/spdlog.h>

#include <algorithm>

#include "app/cli/arguments.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"
#include "scenes/model/units.hpp"

namespace topple::cli {
namespace {

std::pair<std::string, double> parse_parameter(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals != std::string::npos) {
    if (const auto value = scenes::typed_number(text.substr(equals + 1))) return {text.substr(0, equals), *value};
  }
  throw scenes::InputError("", "--param", "expected NAME=NUMBER, not '" + text + "'");
}

}  // namespace

void log_notes(const std::string& source, const scenes::Notes& notes) {
  for (const std::string& note : notes) spdlog::warn("{}: {}", source, note);
}

void apply_settings(scenes::Scene& scene, const std::vector<std::string>& assignments, const char* option) {
  try {
    scenes::apply_settings(scene, assignments);
  } catch (const scenes::InputError& error) {
    throw scenes::InputError("", option, error.what());
  }
}

scenes::Recording SceneArgument::load() const {
  scenes::Recording recording;
  const bool built_in = std::ranges::any_of(scenes::gallery(), [&](const auto& entry) { return entry.name == name; });
  if (!built_in && scenes::is_recording(name)) {
    if (!parameters.empty()) throw scenes::InputError(name, "--param", "only a built-in scene has parameters");
    recording = scenes::load_recording(name);
  } else {
    scenes::OpenOptions options = open;
    for (const std::string& text : parameters) {
      const auto [key, value] = parse_parameter(text);
      options.parameters[key] = value;
    }
    scenes::Notes notes;
    recording.scene = scenes::open_scene(name, options, notes);
    log_notes(name, notes);
  }
  apply_settings(recording.scene, settings, "--set");
  return recording;
}

void keep_input(const std::string& input, const std::string& output) {
  std::error_code error;
  if (std::filesystem::equivalent(input, output, error)) {
    throw scenes::InputError(output, "", "this is the input, which would be lost; save under another name");
  }
}

void check_outputs(const std::vector<std::string>& outputs) {
  namespace fs = std::filesystem;
  std::vector<fs::path> taken;
  for (const std::string& output : outputs) {
    std::error_code error;
    if (output.empty() || fs::is_other(output, error)) continue;
    scenes::ensure_can_save(output);
    const fs::path file = fs::weakly_canonical(fs::absolute(output, error), error);
    if (std::ranges::count(taken, file) > 0) {
      throw scenes::InputError(output, "", "two outputs name this file; give each a name of its own");
    }
    taken.push_back(file);
  }
}

void save_as_scene(const std::string& path, scenes::Recording recording) {
  std::vector<scenes::TimedCommand>& script = recording.scene.script;
  script.insert(script.begin(), recording.commands.begin(), recording.commands.end());
  scenes::save_file(path, scenes::to_json(recording.scene));
}

int list_scenes() {
  size_t name_width = 0;
  size_t group_width = 0;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    name_width = std::max(name_width, entry.name.size());
    group_width = std::max(group_width, entry.group.size());
  }
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    std::string parameters;
    for (const scenes::Parameter& each : entry.parameters) {
      parameters += fmt::format("{}{}={}", parameters.empty() ? " [" : " ", each.name, each.value);
    }
    fmt::print("{:{}}  {:{}}  {}{}{}\n", entry.name, name_width, entry.group, group_width, entry.description,
               parameters, parameters.empty() ? "" : "]");
  }
  return status_done;
}

int print_schema() {
  fmt::print("{}", scenes::scene_schema());
  return status_done;
}

int convert_scene(const SceneArgument& scene, const std::string& output) {
  keep_input(scene.name, output);
  save_as_scene(output, scene.load());
  return status_done;
}

}  // namespace topple::cli
