// Reads Tiled maps, and the tilesets and templates that they refer to.
#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/known_keys.hpp"
#include "scenes/import/tiled_node.hpp"
#include "scenes/import/tiled_project.hpp"

namespace topple::scenes {
namespace tiled {
namespace {

using level::Chunk, level::Layer, level::Map, level::Meaning, level::Object, level::Palette, level::Path;
using level::Tile, level::Tileset, level::Trait, level::Traits, level::id_bits;

constexpr int64_t most_cells_across = 1 << 24;

Vec alignment_of(const std::string& name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  return {name.ends_with("left")    ? 0
          : name.ends_with("right") ? 1
                                    : 0.5,
          name.starts_with("top")      ? 0
          : name.starts_with("bottom") ? 1
                                       : 0.5};
}

/// Tiled has written an object's or a tile's class under both keys.
std::string class_of(const Node& node) {
  return excerpt(node.text(node.text("class").empty() ? "type" : "class"), 200);
}

/// One reader takes all the maps of a world, since they share their tilesets, their project and their limits.
class MapReader {
public:
  MapReader(level::Source& source, const Path& first_map)
      : source_(source), report_(source.report), project_(source, first_map) {}

  Map read(const level::MapFile& map) {
    open_files_ = {map.path.lexically_normal()};
    layers_read_ = 0;
    const File file(map.bytes, map.path.string());
    const Node root = file.root();
    if (root.json() ? !root.has("layers") : root.kind() != "map") {
      root.fail("this is not a Tiled map; to use a tileset or a template, open a map that refers to it");
    }
    if (root.has("orientation") && root.text("orientation") != "orthogonal") {
      root.fail("the map is " + in_quotes(root.text("orientation")) + ", and only orthogonal maps can be imported");
    }
    map_ = {.name = map.name, .origin = map.origin};
    map_.tile_size = {static_cast<double>(root.whole("tilewidth", 0, 1, 1 << 16)),
                      static_cast<double>(root.whole("tileheight", 0, 1, 1 << 16))};
    map_.size = {static_cast<double>(root.whole("width", 0, 0, most_cells_across)) * map_.tile_size.x,
                 static_cast<double>(root.whole("height", 0, 0, most_cells_across)) * map_.tile_size.y};
    map_.traits = traits_with_class(root);
    for (const Node& tileset : root.children("tileset", "tilesets")) add_tileset(tileset, map_.palette);
    read_layers(root, {});
    return std::move(map_);
  }

  std::vector<std::shared_ptr<const Tileset>> kept;

private:
  Traits traits_of(const Node& node) {
    for (const std::string_view key : node.keys()) report_.check_key(key, known_keys);
    return project_.traits_of(node.properties());
  }

  /// Of a map, a tileset or a layer, whose "type" is not its class.
  Traits traits_with_class(const Node& node) { return traits_of(node).over(project_.defaults_of(node.text("class"))); }

  /// Before tiles had classes, games gave them a property for it.
  Meaning meaning_of_class(const Node& tile) {
    std::string name = class_of(tile);
    for (const level::Property& property : tile.properties()) {
      const std::string key = level::squeezed(property.name);
      if (name.empty() && (key == "type" || key == "tiletype" || key == "kind")) name = excerpt(property.text);
    }
    return meaning_of_name(name);
  }

  /// Many objects have the same class, or the same name but for a number.
  Meaning meaning_of_name(std::string name) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    while (!name.empty() && is_digit(name.back())) name.pop_back();
    const auto [entry, is_new] = meanings_.try_emplace(name);
    if (is_new) entry->second = level::meaning_of(name);
    return entry->second;
  }

  /// Reads the file that `key` names, once.
  template <class T, class Read>
  const T& follow_link(const Node& from, const char* key, const char* kind, std::map<Path, T>& cache, Read read_root) {
    const std::string link = from.text(key);
    const Path path = level::linked_path(open_files_.back(), link);
    if (const auto found = cache.find(path); found != cache.end()) return found->second;
    const std::string what = std::string("the ") + kind + " " + in_quotes(link);
    if (std::ranges::count(open_files_, path) > 0) from.fail(what + " includes itself");
    if (open_files_.size() == limits::nesting)
      from.fail("files are nested deeper than the limit of " + std::to_string(limits::nesting));
    const std::string bytes = source_.read(path, from, what);
    const File file(bytes, path.string());
    if (const std::string found = file.root().kind(); !found.empty() && found != kind)
      from.fail(what + " holds a " + in_quotes(found));
    open_files_.push_back(path);
    T result = read_root(file.root());
    open_files_.pop_back();
    return cache.emplace(path, std::move(result)).first->second;
  }

  void add_tileset(const Node& node, Palette& palette) {
    const auto first = static_cast<uint32_t>(node.whole("firstgid", 1, 1, id_bits));
    const auto read_root = [&](const Node& root) { return read_tileset(root); };
    palette[first] =
        node.has("source") ? follow_link(node, "source", "tileset", tilesets_, read_root) : read_tileset(node);
    kept.push_back(palette[first]);
  }

  std::shared_ptr<const Tileset> read_tileset(const Node& node) {
    Tileset tileset{
        .plain = {.size = {node.number("tilewidth"), node.number("tileheight")}, .traits = traits_with_class(node)},
        .alignment = alignment_of(node.text("objectalignment")),
        .fits_grid = node.text("tilerendersize") == "grid",
        .keeps_aspect = node.text("fillmode") == "preserve-aspect-fit"};
    if (tileset.plain.size.x < 1 || tileset.plain.size.y < 1) tileset.plain.size = map_.tile_size;
    if (const std::optional<Node> offset = node.child("tileoffset"))
      tileset.offset = {offset->number("x"), offset->number("y")};
    if (node.json() && node.has("tiles") && node.json()->at("tiles").kind() == JsonValue::Kind::object) {
      // Before 1.2, Tiled kept tiles under their ids.
      for (const JsonValue tile : node.json()->at("tiles").members()) read_tile(Node(tile), old_id(tile), tileset);
    } else {
      for (const Node& tile : node.children("tile", "tiles"))
        read_tile(tile, static_cast<uint32_t>(tile.whole("id", -1, 0, id_bits)), tileset);
    }
    if (node.json() && node.has("tileproperties")) {
      for (const JsonValue properties : node.json()->at("tileproperties").members()) {
        Tile& tile = tileset.tiles.try_emplace(old_id(properties), tileset.plain).first->second;
        tile.own = project_.traits_of(Node(properties).members_as_properties());
        tile.traits = tile.own.over(tile.traits);
      }
    }
    return std::make_shared<const Tileset>(std::move(tileset));
  }

  static uint32_t old_id(JsonValue tile) {
    const std::optional<double> id = number_in(tile.key());
    if (!id || *id < 0 || *id > id_bits) tile.fail("the key must be a tile id");
    return static_cast<uint32_t>(*id);
  }

  void read_tile(const Node& node, uint32_t id, Tileset& tileset) {
    Tile tile{.size = tileset.plain.size, .meaning = meaning_of_class(node), .own = traits_of(node)};
    tile.traits = tile.own.over(project_.defaults_of(class_of(node))).over(tileset.plain.traits);
    // In a collection each tile is an image, or a part of one.
    Vec size{node.number("imagewidth"), node.number("imageheight")};
    if (const auto image = node.json() ? std::nullopt : node.child("image"))
      size = {image->number("width"), image->number("height")};
    size = {node.number("width", size.x), node.number("height", size.y)};
    if (size.x >= 1 && size.y >= 1) tile.size = size;
    if (const std::optional<Node> group = node.child("objectgroup")) read_tile_shapes(*group, tile);
    tileset.tiles[id] = std::move(tile);
  }

  /// Games also keep markers there, such as where a torch burns. A tile that has only those is still a whole block.
  void read_tile_shapes(const Node& group, Tile& tile) {
    bool has_open_part = false;
    for (const Node& node : group.children("object", "objects")) {
      Object part = with_defaults(read_object(node, {}));
      if (!part.has_form()) continue;
      if (part.traits.says_solid() == false) {
        has_open_part = true;
      } else {
        tile.shapes.push_back(std::move(part));
      }
    }
    if (has_open_part && tile.shapes.empty() && !tile.traits.says_solid()) tile.traits.set(Trait::solid, 0);
  }

  /// Completes an object that is placed with what its tile and its class give.
  Object with_defaults(Object object) {
    const Tile* tile = object.stamp ? object.stamp->tile : nullptr;
    if (tile != nullptr) object.traits = object.traits.over(tile->own);
    object.traits = object.traits.over(project_.defaults_of(object.type));
    object.name_meaning = meaning_of_name(object.name);
    object.type_meaning = meaning_of_name(object.type);
    if (tile == nullptr) return object;
    object.traits = object.traits.over(tile->traits);
    if (object.type.empty()) object.type_meaning = tile->meaning;
    if (object.size.x == 0) object.size.x = tile->size.x;
    if (object.size.y == 0) object.size.y = tile->size.y;
    return object;
  }

  Object read_template(const Node& root) {
    Palette palette;
    if (const std::optional<Node> tileset = root.child("tileset")) add_tileset(*tileset, palette);
    const std::optional<Node> object = root.child("object");
    if (!object) root.fail("the template has no object");
    return read_object(*object, palette);
  }

  Object read_object(const Node& node, const Palette& palette) {
    if (++objects_read_ > limits::objects)
      node.fail("more than the limit of " + std::to_string(limits::objects) + " objects");
    Object object;
    if (node.has("template")) {
      object =
          follow_link(node, "template", "template", templates_, [&](const Node& root) { return read_template(root); });
    }
    if (!node.text("name").empty()) object.name = excerpt(node.text("name"), 200);
    if (const std::string type = class_of(node); !type.empty()) object.type = type;
    object.id = node.whole("id", 0, 0, UINT32_MAX);
    object.position = {node.number("x"), node.number("y")};
    object.size = {node.number("width", object.size.x), node.number("height", object.size.y)};
    object.degrees = node.number("rotation", object.degrees);
    object.traits = traits_of(node).over(object.traits);
    if (const auto id = static_cast<uint32_t>(node.whole("gid", 0, 0, UINT32_MAX)); id != 0) {
      object.stamp = level::stamp_of(palette, id);
      if (!object.stamp) node.fail("tile " + std::to_string(id & id_bits) + " is in no tileset");
    }
    using enum Object::Form;
    static constexpr std::array<std::pair<const char*, Object::Form>, 6> forms{{{"ellipse", ellipse},
                                                                                {"capsule", capsule},
                                                                                {"polygon", polygon},
                                                                                {"polyline", polyline},
                                                                                {"point", point},
                                                                                {"text", text}}};
    for (const auto& [name, form] : forms) {
      if (!node.marked(name)) continue;
      object.form = form;
      if (form == polygon || form == polyline)
        object.points = std::make_shared<const std::vector<Vec>>(node.points(name));
    }
    return object;
  }

  void read_chunk(const Node& holder, const Node& format, const Node& extent, bool placed, Layer& layer) {
    const int64_t width = extent.whole("width", -1, 0, most_cells_across),
                  height = extent.whole("height", -1, 0, most_cells_across);
    const auto count = static_cast<uint64_t>(width * height);
    if (count > limits::tiles - tiles_read_)
      holder.fail("the layers hold more than the limit of " + std::to_string(limits::tiles) + " tiles");
    if (count == 0) return;
    tiles_read_ += count;
    Chunk chunk{.width = static_cast<size_t>(width), .ids = decode_tiles(holder, format, count)};
    if (placed) {
      chunk.corner = {static_cast<int32_t>(holder.whole("x", 0, -most_cells_across, most_cells_across)),
                      static_cast<int32_t>(holder.whole("y", 0, -most_cells_across, most_cells_across))};
      map_.infinite = true;
    }
    const uint32_t first = map_.palette.empty() ? id_bits + 1 : map_.palette.begin()->first;
    for (const uint32_t id : chunk.ids) {
      if ((id & id_bits) != 0 && (id & id_bits) < first)
        holder.fail("tile " + std::to_string(id & id_bits) + " is in no tileset");
    }
    layer.chunks.push_back(std::move(chunk));
  }

  void read_tiles(const Node& node, Layer& layer) {
    const std::optional<Node> data = node.json() ? node : node.child("data");
    if (!data) node.fail("the layer has no <data>");
    const std::vector<Node> chunks = data->children("chunk", "chunks");
    for (const Node& chunk : chunks) read_chunk(chunk, *data, chunk, true, layer);
    const bool has_tiles = node.json() ? node.has("data") : !data->element().first_child().empty();
    if (chunks.empty() && has_tiles) read_chunk(*data, *data, node, false, layer);
  }

  void read_layers(const Node& parent, const Layer& group) {
    for (const Node& node : parent.children(nullptr, "layers")) {
      const std::string kind = node.kind();
      if (kind == "imagelayer") report_.add("Skipped image layers", in_quotes(node.text("name")));
      const bool of_tiles = kind == "layer" || kind == "tilelayer";
      if (!of_tiles && kind != "objectgroup" && kind != "group") {
        if (node.json() && kind != "imagelayer")
          report_.add("Skipped layers of an unknown type", in_quotes(node.text("name")));
        continue;
      }
      if (++layers_read_ > limits::layers)
        node.fail("more than the limit of " + std::to_string(limits::layers) + " layers");
      if (++layers_in_all_ > limits::layers_in_all)
        node.fail("the maps have more than the limit of " + std::to_string(limits::layers_in_all) + " layers");
      Layer layer{.names = {excerpt(node.text("name"), 200)},
                  .meaning = meaning_in_group(node.text("name") + " " + node.text("class"), group.meaning),
                  .of_tiles = of_tiles,
                  .parallax = group.parallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1,
                  .offset = group.offset + Vec{node.number("offsetx"), node.number("offsety")},
                  .cell = map_.tile_size,
                  .traits = traits_with_class(node).over(group.traits)};
      layer.names.insert(layer.names.end(), group.names.begin(), group.names.end());
      if (kind == "group") {
        read_layers(node, layer);
        continue;
      }
      if (of_tiles) read_tiles(node, layer);
      for (const Node& item : node.children("object", "objects"))
        layer.objects.push_back(with_defaults(read_object(item, map_.palette)));
      guess_one_way(layer, report_);
      map_.layers.push_back(std::move(layer));
    }
  }

  level::Source& source_;
  ImportReport& report_;
  Project project_;
  Map map_;
  std::vector<Path> open_files_;
  std::map<Path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<Path, Object> templates_;
  std::unordered_map<std::string, Meaning> meanings_;
  size_t layers_read_ = 0, layers_in_all_ = 0, objects_read_ = 0, tiles_read_ = 0;
};

}  // namespace
}  // namespace tiled

level::Level level::read_tiled_maps(std::span<const MapFile> files, Source& source) {
  tiled::MapReader reader(source, files.front().path);
  Level level;
  for (const MapFile& file : files) level.maps.push_back(reader.read(file));
  level.kept = std::move(reader.kept);
  return level;
}

}  // namespace topple::scenes
