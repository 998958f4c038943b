// Reads a map, and the tilesets and templates that it refers to.
#include "scenes/import/tiled_map.hpp"

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/known_keys.hpp"
#include "scenes/import/tiled_node.hpp"

namespace topple::scenes::tiled {
namespace {

using Path = std::filesystem::path;

constexpr uint32_t id_bits = 0x0fffffff;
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

class MapReader {
public:
  MapReader(const LinkedFileReader& read_linked, ImportReport& report) : read_linked_(read_linked), report_(report) {}

  Map read(std::string_view bytes, const Path& path) {
    bytes_read_ = bytes.size();
    open_files_.push_back(path.lexically_normal());
    const File file(bytes, path.string());
    const Node root = file.root();
    if (root.json() ? !root.has("layers") : root.kind() != "map") {
      root.fail("this is not a Tiled map; to use a tileset or a template, open a map that refers to it");
    }
    if (root.has("orientation") && root.text("orientation") != "orthogonal") {
      root.fail("the map is " + in_quotes(root.text("orientation")) + ", and only orthogonal maps can be imported");
    }
    map_.tile_size = {static_cast<double>(root.whole("tilewidth", 0, 1, 1 << 16)),
                      static_cast<double>(root.whole("tileheight", 0, 1, 1 << 16))};
    map_.height = static_cast<double>(root.whole("height", 0, 0, most_cells_across)) * map_.tile_size.y;
    map_.traits = traits_of(root);
    for (const Node& tileset : root.children("tileset", "tilesets")) add_tileset(tileset, map_.palette);
    read_layers(root, {});
    for (const std::string& name : unused_)
      report_.add("Skipped properties that mean nothing to physics", with_likely_word(name, property_names));
    return std::move(map_);
  }

private:
  Traits traits_of(const Node& node) {
    for (const std::string_view key : node.keys()) report_.check_key(key, known_keys);
    return read_traits(node, unused_);
  }

  /// Reads the file that `key` names, once.
  template <class T, class Read>
  const T& follow_link(const Node& from, const char* key, const char* kind, std::map<Path, T>& cache, Read read_root) {
    std::string link = from.text(key);
    std::ranges::replace(link, '\\', '/');
    const Path path =
        (open_files_.back().parent_path() / Path(std::u8string(link.begin(), link.end()))).lexically_normal();
    if (const auto found = cache.find(path); found != cache.end()) return found->second;
    const std::string what = std::string("the ") + kind + " " + in_quotes(link);
    if (std::ranges::count(open_files_, path) > 0) from.fail(what + " includes itself");
    if (open_files_.size() == limits::nesting)
      from.fail("files are nested deeper than the limit of " + std::to_string(limits::nesting));
    if (++files_read_ > limits::linked_files)
      from.fail("more than the limit of " + std::to_string(limits::linked_files) + " linked files");
    std::string bytes;
    try {
      bytes = read_linked_(path);
    } catch (const InputError& error) {
      from.fail(what + " cannot be read: " + excerpt(error.what(), 400));
    }
    if ((bytes_read_ += bytes.size()) > limits::file_bytes) {
      from.fail("the map and its files are larger than the limit of " + std::to_string(limits::file_bytes >> 20) +
                " MB");
    }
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
    map_.kept.push_back(palette[first]);
  }

  std::shared_ptr<const Tileset> read_tileset(const Node& node) {
    Tileset tileset{.plain = {.size = {node.number("tilewidth"), node.number("tileheight")}, .traits = traits_of(node)},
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
    if (node.has("tileproperties"))
      report_.add("Skipped tile properties from before Tiled 1.2; save the map again", in_quotes(node.text("name")));
    return std::make_shared<const Tileset>(std::move(tileset));
  }

  static uint32_t old_id(JsonValue tile) {
    const std::optional<double> id = number_in(tile.key());
    if (!id || *id < 0 || *id > id_bits) tile.fail("the key must be a tile id");
    return static_cast<uint32_t>(*id);
  }

  void read_tile(const Node& node, uint32_t id, Tileset& tileset) {
    Tile tile{.size = tileset.plain.size, .traits = traits_of(node).over(tileset.plain.traits)};
    // In a collection each tile is an image, or a part of one.
    Vec size{node.number("imagewidth"), node.number("imageheight")};
    if (const auto image = node.json() ? std::nullopt : node.child("image"))
      size = {image->number("width"), image->number("height")};
    size = {node.number("width", size.x), node.number("height", size.y)};
    if (size.x >= 1 && size.y >= 1) tile.size = size;
    if (const std::optional<Node> group = node.child("objectgroup")) {
      for (const Node& object : group->children("object", "objects")) tile.shapes.push_back(read_object(object, {}));
    }
    tileset.tiles[id] = std::move(tile);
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
    for (const char* key : {"type", "class"}) {
      if (!node.text(key).empty()) object.type = excerpt(node.text(key));
    }
    object.id = node.whole("id", 0, 0, UINT32_MAX);
    object.position = {node.number("x"), node.number("y")};
    object.size = {node.number("width", object.size.x), node.number("height", object.size.y)};
    object.degrees = node.number("rotation", object.degrees);
    object.traits = traits_of(node).over(object.traits);
    if (const auto id = static_cast<uint32_t>(node.whole("gid", 0, 0, UINT32_MAX)); id != 0) {
      object.stamp = stamp_of(palette, id);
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
      chunk.x = holder.whole("x", 0, -most_cells_across, most_cells_across);
      chunk.y = holder.whole("y", 0, -most_cells_across, most_cells_across);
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
      Layer layer{.names = {excerpt(node.text("name"), 200)},
                  .of_tiles = of_tiles,
                  .parallax = group.parallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1,
                  .offset = group.offset + Vec{node.number("offsetx"), node.number("offsety")},
                  .traits = traits_of(node).over(group.traits)};
      layer.names.insert(layer.names.end(), group.names.begin(), group.names.end());
      if (kind == "group") {
        read_layers(node, layer);
        continue;
      }
      if (of_tiles) read_tiles(node, layer);
      for (const Node& item : node.children("object", "objects")) {
        Object& object = layer.objects.emplace_back(read_object(item, map_.palette));
        if (object.stamp) object.traits = object.traits.over(object.stamp->tile->traits);
      }
      map_.layers.push_back(std::move(layer));
    }
  }

  const LinkedFileReader& read_linked_;
  ImportReport& report_;
  Map map_;
  std::vector<Path> open_files_;
  std::map<Path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<Path, Object> templates_;
  std::set<std::string> unused_;
  size_t bytes_read_ = 0, files_read_ = 0, layers_read_ = 0, objects_read_ = 0, tiles_read_ = 0;
};

}  // namespace

std::optional<Stamp> stamp_of(const Palette& palette, uint32_t id) {
  auto entry = palette.upper_bound(id & id_bits);
  if (entry == palette.begin()) return std::nullopt;
  const auto& [first, tileset] = *--entry;
  const auto described = tileset->tiles.find((id & id_bits) - first);
  return Stamp{tileset.get(), described == tileset->tiles.end() ? &tileset->plain : &described->second,
               (id & 0x80000000) != 0, (id & 0x40000000) != 0, (id & 0x20000000) != 0};
}

Map read_map(std::string_view bytes, const Path& path, const LinkedFileReader& read_linked, ImportReport& report) {
  return MapReader(read_linked, report).read(bytes, path);
}

}  // namespace topple::scenes::tiled
