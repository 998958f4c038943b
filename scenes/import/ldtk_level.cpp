// One LDtk level: its IntGrids, tiles and entities.
#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/ldtk.hpp"

namespace topple::scenes::ldtk {
namespace {

using level::Cell;
using level::Layer;

constexpr int64_t most_pixels_across = 1 << 24;

Vec pair_in(const Node& node, const char* key) {
  const JsonValue pair = node.json()->at(key);
  if (pair.items().size != 2) pair.fail("expected two numbers");
  const Vec value{pair.items()[0].number(), pair.items()[1].number()};
  if (std::max(std::abs(value.x), std::abs(value.y)) > most_pixels_across) pair.fail("the numbers are out of range");
  return value;
}

template <class Definition>
const Definition& definition_in(const std::map<int64_t, Definition>& all, const Node& instance, const char* key) {
  static const Definition unknown{};
  const auto found = all.find(instance.whole(key, -1, -1, INT32_MAX));
  return found == all.end() ? unknown : found->second;
}

void spend(const Node& place, size_t& spent, size_t amount, size_t limit, const char* what) {
  if ((spent += amount) > limit) place.fail("the levels hold more than the limit of " + std::to_string(limit) + what);
}

/// The cells of each value of an IntGrid.
std::map<int64_t, std::vector<Cell>> cells_by_value(const Node& instance) {
  const int64_t columns = instance.whole("__cWid", -1, 0, most_pixels_across);
  const int64_t count = columns * instance.whole("__cHei", -1, 0, most_pixels_across);
  if (static_cast<uint64_t>(count) > limits::tiles)
    instance.fail("the layer has more than the limit of " + std::to_string(limits::tiles) + " cells");
  std::map<int64_t, std::vector<Cell>> cells;
  const auto add = [&](int64_t index, int64_t value) {
    if (value != 0)
      cells[value].push_back({static_cast<int32_t>(index % columns), static_cast<int32_t>(index / columns)});
  };
  if (!instance.has("intGridCsv") && instance.has("intGrid")) {
    // Before version 0.8 the filled cells were listed, and their values began at 0.
    for (const Node& cell : instance.children(nullptr, "intGrid"))
      add(cell.whole("coordId", -1, 0, count - 1), cell.whole("v", 0, -1, INT32_MAX - 1) + 1);
    return cells;
  }
  const JsonValue values = instance.json()->at("intGridCsv");
  if (values.items().size != static_cast<size_t>(count)) {
    values.fail("expected " + counted(static_cast<size_t>(count), "cell") + ", found " +
                std::to_string(values.items().size));
  }
  int64_t index = 0;
  for (const JsonValue value : values.items()) add(index++, value.whole(0, INT32_MAX));
  return cells;
}

}  // namespace

LevelReader::LevelReader(const Definitions& definitions, ImportReport& report)
    : definitions_(definitions),
      report_(report),
      blocks_(std::make_shared<const level::Tileset>(level::Tileset{.plain = {.size = {1, 1}}, .fits_grid = true})) {}

level::Traits LevelReader::traits_of(const Node& owner) {
  level::Traits traits;
  for (const Node& field : owner.children(nullptr, "fieldInstances")) {
    // A field that is left empty is null.
    if (!field.has("__value")) continue;
    const bool is_plain = field.json()->at("__value").kind() < JsonValue::Kind::list;
    take_property({field.text("__identifier"), field.text("__value"),
                   is_plain ? level::Property::Kind::plain : level::Property::Kind::other},
                  traits, report_);
  }
  return traits;
}

/// `part` names the value, tag or entity, and then its group. It is empty for the rest of the layer.
Layer LevelReader::start_layer(const Node& instance, std::span<const std::string> part) {
  spend(instance, layers_, 1, limits::layers_in_all, " layers, counting each IntGrid value and kind of entity");
  const std::string name = excerpt(instance.text("__identifier"));
  const auto grid = static_cast<double>(instance.whole("__gridSize", -1, 1, 1 << 16));
  Layer layer{.parallax = definition_in(definitions_.layers, instance, "layerDefUid").parallax,
              .offset = {instance.number("__pxTotalOffsetX", instance.number("pxOffsetX")),
                         instance.number("__pxTotalOffsetY", instance.number("pxOffsetY"))},
              .cell = {grid, grid}};
  for (const std::string& word : part) layer.names.push_back(name + "/" + word);
  layer.names.push_back(name);
  return layer;
}

void LevelReader::add_cells(const Node& instance, Layer layer, Cells cells, level::Map& map, uint32_t id) {
  // Tiles can be stacked, and come in the order in which they are drawn.
  const auto place = [](Cell cell) { return std::pair(cell.y, cell.x); };
  std::ranges::sort(cells, {}, place);
  cells.erase(std::unique(cells.begin(), cells.end(), [&](Cell a, Cell b) { return place(a) == place(b); }),
              cells.end());
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i == 0 || cells[i].y != cells[i - 1].y || cells[i].x != cells[i - 1].x + 1) {
      // A row of cells takes about as much memory as eight more would.
      spend(instance, tiles_, 8, limits::tiles, " tiles, counting 8 more for each row of them");
      layer.chunks.push_back({cells[i]});
    }
    layer.chunks.back().ids.push_back(id);
    ++layer.chunks.back().width;
  }
  spend(instance, tiles_, cells.size(), limits::tiles, " tiles, counting 8 more for each row of them");
  layer.of_tiles = true;
  map.layers.push_back(std::move(layer));
}

void LevelReader::read_int_grid(const Node& instance, level::Map& map) {
  const auto& defined = definition_in(definitions_.layers, instance, "layerDefUid").values;
  // A value without a name goes by its number, and several values may share a name.
  std::map<std::vector<std::string>, Cells> parts;
  for (const auto& [value, cells] : cells_by_value(instance)) {
    const auto found = defined.find(value);
    std::vector<std::string> part = found == defined.end() ? std::vector<std::string>(1) : found->second;
    if (part[0].empty()) part[0] = std::to_string(value);
    Cells& all = parts[part];
    all.insert(all.end(), cells.begin(), cells.end());
  }
  for (auto& [part, cells] : parts)
    add_cells(instance, start_layer(instance, part), std::move(cells), map, int_grid_id);
}

void LevelReader::read_tiles(const Node& instance, const char* list, level::Map& map) {
  const auto& tags = definition_in(definitions_.tile_tags, instance, "__tilesetDefUid");
  const auto grid = static_cast<double>(instance.whole("__gridSize", -1, 1, 1 << 16));
  std::map<std::vector<std::string>, Cells> parts;
  for (const Node& tile : instance.children(nullptr, list)) {
    if (!tile.has("px"))
      return report_.add("Skipped tiles from before LDtk 0.5; save the project again",
                         in_quotes(instance.text("__identifier")));
    const Vec place = pair_in(tile, "px") * (1 / grid);
    const auto tag = tags.find(tile.whole("t", -1, -1, INT32_MAX));
    parts[tag == tags.end() ? std::vector<std::string>() : std::vector{tag->second}].push_back(
        {static_cast<int32_t>(std::round(place.x)), static_cast<int32_t>(std::round(place.y))});
  }
  for (auto& [part, cells] : parts) add_cells(instance, start_layer(instance, part), std::move(cells), map, picture_id);
}

void LevelReader::read_entities(const Node& instance, level::Map& map) {
  std::map<std::string, Layer> kinds;
  for (const Node& entity : instance.children(nullptr, "entityInstances")) {
    spend(entity, entities_, 1, limits::objects, " entities");
    const Definitions::Entity& definition = definition_in(definitions_.entities, entity, "defUid");
    const std::string kind = excerpt(entity.text("__identifier"));
    if (!kinds.contains(kind)) {
      std::vector part{kind};
      if (entity.has("__tags")) {
        for (const JsonValue tag : entity.json()->at("__tags").items()) {
          if (part.size() < limits::nesting) part.push_back(excerpt(tag.text()));
        }
      }
      kinds[kind] = start_layer(instance, part);
    }
    const Vec size{entity.number("width", definition.size.x), entity.number("height", definition.size.y)};
    const Vec pivot = entity.has("__pivot") ? pair_in(entity, "__pivot") : definition.pivot;
    std::vector<level::Object>& objects = kinds[kind].objects;
    objects.push_back({.form = definition.round ? level::Object::Form::ellipse : level::Object::Form::rectangle,
                       .type = kind,
                       .id = static_cast<int64_t>(objects.size()) + 1,
                       .position = pair_in(entity, "px") - Vec{pivot.x * size.x, pivot.y * size.y},
                       .size = size,
                       .traits = traits_of(entity)});
  }
  for (auto& [kind, layer] : kinds) map.layers.push_back(std::move(layer));
}

level::Map LevelReader::read(const Node& level) {
  if (!level.has("layerInstances")) level.fail("the level has neither 'layerInstances' nor a file of its own");
  level::Map map{.name = excerpt(level.text("identifier")),
                 .size = {static_cast<double>(level.whole("pxWid", -1, 0, most_pixels_across)),
                          static_cast<double>(level.whole("pxHei", -1, 0, most_pixels_across))},
                 .traits = traits_of(level),
                 .palette = {{int_grid_id, blocks_}}};
  // LDtk lists the front layer first.
  const std::vector<Node> instances = level.children(nullptr, "layerInstances");
  for (auto instance = instances.rbegin(); instance != instances.rend(); ++instance) {
    const std::string_view type = instance->json()->at("__type").text();
    if (same_word(type, "IntGrid")) {
      read_int_grid(*instance, map);
    } else if (same_word(type, "Tiles") || same_word(type, "AutoLayer")) {
      read_tiles(*instance, same_word(type, "Tiles") ? "gridTiles" : "autoLayerTiles", map);
    } else if (same_word(type, "Entities")) {
      read_entities(*instance, map);
    } else {
      report_.add("Skipped layers of an unknown type", in_quotes(instance->text("__identifier")));
    }
    if (map.layers.size() > limits::layers)
      instance->fail("the level has more than the limit of " + std::to_string(limits::layers) + " layers");
  }
  const auto tiles = std::ranges::find_if(map.layers, &Layer::of_tiles);
  const double grid = definitions_.grid_size > 0  ? definitions_.grid_size
                      : tiles != map.layers.end() ? tiles->cell.y
                                                  : 16;
  map.tile_size = {grid, grid};
  return map;
}

}  // namespace topple::scenes::ldtk
