#include "scenes/format/open.hpp"

#include "scenes/format/json_document.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/format/text.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/import/import.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes {
namespace {

/// Reads "rows=30,gap=0.1".
void add_parameters(std::string_view list, const std::string& argument, std::map<std::string, double>& parameters) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(list.size(), item.size() + 1));
    const size_t equals = item.find('=');
    const std::optional<double> value = equals == item.npos ? std::nullopt : number_in(item.substr(equals + 1));
    if (!value) throw InputError(argument, "", "expected NAME=NUMBER, found " + in_quotes(item));
    parameters.emplace(trimmed(item.substr(0, equals)), *value);
  }
}

void note_unused_map_options(const OpenOptions& options, Notes& notes) {
  if (options.pixels_per_metre || !options.solid_layers.empty() || !options.layer_overrides.empty() ||
      !options.levels.empty() || !options.tiled_project.empty()) {
    notes.emplace_back("The options for levels are not used, as this is no file of Tiled or LDtk.");
  }
}

/// A map names these itself, so a device or a pipe, which could block for ever, is not opened.
std::string read_linked_file(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::is_other(path, error)) throw InputError(path.string(), "", "this is not a file");
  return read_file(path, limits::file_bytes);
}

/// Empty if the folder cannot be read.
std::vector<std::string> list_folder(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::u8string name = entry->path().filename().u8string();
    if (std::error_code ignored; entry->is_regular_file(ignored)) names.emplace_back(name.begin(), name.end());
  }
  return names;
}

enum class FileKind : uint8_t { scene, rube, level };

FileKind kind_of_json(JsonValue root) {
  if (root.find("topple") || root.find("bodies")) return FileKind::scene;
  if (root.find("metaworld")) {
    root.fail(
        "this is R.U.B.E.'s own file; in the editor choose File, Export Scene, and open the .json that it writes");
  }
  if (root.find("propertyTypes") || root.find("automappingRulesFile")) {
    root.fail("this is a Tiled project; open one of its maps or worlds, which will find it");
  }
  const bool is_tiled = root.find("layers") || root.find("tilewidth") || root.find("object") || is_tiled_world(root);
  if (is_tiled || is_ldtk(root)) return FileKind::level;
  return root.find("body") || root.find("gravity") ? FileKind::rube : FileKind::scene;
}

Scene checked_import(Scene scene, const std::filesystem::path& path) {
  scene.name = path.stem().string();
  check_values(scene);
  return scene;
}

}  // namespace

Scene scene_from_bytes(std::string_view bytes, const std::filesystem::path& path, const OpenOptions& options,
                       Notes& notes, std::vector<LevelLayer>* layers) try {
  if (layers != nullptr) layers->clear();
  if (!looks_like_xml(bytes)) {
    const JsonDocument document(bytes, path.string());
    const FileKind kind = kind_of_json(document.root());
    if (kind != FileKind::level) note_unused_map_options(options, notes);
    if (kind == FileKind::scene) return scene_from_json(document.root());
    if (kind == FileKind::rube) return checked_import(import_rube(document.root(), notes), path);
  }
  return checked_import(import_level(bytes, path, {read_linked_file, list_folder}, options, notes, layers), path);
} catch (const InputError& error) {
  throw error.in_file(path.string());
}

Scene open_scene(const std::string& name_or_path, const OpenOptions& options, Notes& notes,
                 std::vector<LevelLayer>* layers) {
  if (layers != nullptr) layers->clear();
  const std::string name = name_or_path.substr(0, name_or_path.find(':'));
  if (find_in_gallery(name) != nullptr) {
    std::map<std::string, double> parameters = options.parameters;
    if (name != name_or_path)
      add_parameters(std::string_view(name_or_path).substr(name.size() + 1), name_or_path, parameters);
    note_unused_map_options(options, notes);
    return build_scene(name, parameters);
  }
  std::error_code error;
  if (!std::filesystem::exists(name_or_path, error) && name.find_first_of("./\\") == name.npos && name.size() != 1) {
    throw InputError(name_or_path, "", "there is no such file or built-in scene" + gallery_suggestion(name));
  }
  if (!options.parameters.empty()) throw InputError(name_or_path, "", "only built-in scenes have parameters");
  return scene_from_bytes(read_file(name_or_path, limits::file_bytes), name_or_path, options, notes, layers);
}

}  // namespace topple::scenes
