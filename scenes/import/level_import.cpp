// Opens a level of any kind, and tells the user what was guessed.
#include "scenes/format/text.hpp"
#include "scenes/import/level_scene.hpp"
#include "scenes/import/level_source.hpp"

namespace topple::scenes {
namespace level {
namespace {

Level read_level(std::string_view bytes, const Path& path, Source& source) {
  if (!looks_like_xml(bytes)) {
    const JsonDocument document(bytes, path.string());
    if (is_ldtk(document.root())) return read_ldtk(document.root(), path, source);
    if (is_tiled_world(document.root())) return read_tiled_world(document.root(), path, source);
  }
  if (!source.options.levels.empty()) source.report.add("Not used, as this is a single map", "the choice of levels");
  return read_tiled_maps(std::array{MapFile{.path = path, .bytes = bytes}}, source);
}

double choose_scale(const Map& map, const OpenOptions& options, Notes& notes) {
  if (const std::optional<double> given = options.pixels_per_metre) {
    if (!(*given >= 0.001 && *given <= 1e6)) throw InputError("the pixels per metre must be from 0.001 to 1000000");
    return *given;
  }
  const std::optional<double> stated = map.traits[Trait::pixels_per_metre];
  notes.push_back(stated ? "Took " + figure(*stated) + " pixels per metre from the map's properties."
                         : "Guessed " + figure(map.tile_size.y) +
                               " pixels per metre, so that a tile is 1 m high; --pixels-per-metre sets it.");
  return stated.value_or(map.tile_size.y);
}

/// Such as "40 tiles of 'Ground', 2 objects of 'Crates'", the largest first.
std::string listed(std::vector<LevelLayer> layers, size_t LevelLayer::*count) {
  constexpr size_t most_listed = 20;
  std::erase_if(layers, [&](const LevelLayer& layer) { return layer.*count == 0; });
  std::ranges::stable_sort(layers, std::greater(), count);
  std::string text;
  for (size_t i = 0; i < std::min(layers.size(), most_listed); ++i) {
    const LevelLayer& layer = layers[i];
    text += (i == 0 ? "" : ", ") + counted(layer.*count, layer.of_tiles ? "tile" : "object") + " of " +
            in_quotes(layer.name);
  }
  return layers.size() > most_listed ? text + " and " + counted(layers.size() - most_listed, "smaller layer") : text;
}

void note_layers(const std::vector<LevelLayer>& layers, const OpenOptions& options, Notes& notes) {
  const std::string solid = listed(layers, &LevelLayer::solid), skipped = listed(layers, &LevelLayer::skipped);
  std::vector<LevelLayer> guessed = layers;
  std::erase_if(guessed, [&](const LevelLayer& layer) {
    return layer.solid == 0 || options.layer_overrides.contains(layer.name);
  });
  if (solid.empty()) {
    notes.emplace_back("Found nothing solid; --solid-layer chooses the layers.");
  } else if (options.solid_layers.empty() && !guessed.empty()) {
    notes.push_back("Guessed what is solid: " + listed(guessed, &LevelLayer::solid) +
                    "; --not-solid takes a layer away.");
  }
  if (!skipped.empty()) notes.push_back("Skipped as not solid: " + skipped + "; --also-solid adds a layer.");
}

}  // namespace
}  // namespace level

bool is_ldtk(JsonValue root) {
  return root.find("jsonVersion") || root.find("layerInstances") || (root.find("defs") && root.find("levels"));
}

bool is_tiled_world(JsonValue root) {
  const std::optional<JsonValue> type = root.find("type");
  const bool says_so = type && type->kind() == JsonValue::Kind::text && same_word(type->text(), "world");
  return !root.find("layers") && (says_so || root.find("maps") || root.find("patterns"));
}

Scene import_level(std::string_view bytes, const std::filesystem::path& path, const LevelFiles& files,
                   const OpenOptions& options, Notes& notes, std::vector<LevelLayer>* layers) {
  level::Source source(files, options, bytes.size());
  level::Level level = level::read_level(bytes, path, source);
  level::choose_solid(level, options, source.report);
  const double pixels_per_metre = level::choose_scale(level.maps.front(), options, notes);
  Scene scene = level::make_scene(level, pixels_per_metre, source.report);
  std::vector<LevelLayer> list = level::list_layers(level);
  level::note_layers(list, options, notes);
  report_fixed_point_range(scene, source.report);
  source.report.write_to(notes);
  if (layers != nullptr) {
    level::add_outlines(level, pixels_per_metre, list);
    *layers = std::move(list);
  }
  return scene;
}

}  // namespace topple::scenes
