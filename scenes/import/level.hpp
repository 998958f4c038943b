// A level as Tiled and LDtk both describe one, with its linked files resolved. Lengths are pixels, and y is down.
//
// A reader fills a `Level`, `choose_solid` gives each layer its rule, and `make_scene` makes the bodies.
#pragma once

#include <memory>

#include "scenes/import/level_traits.hpp"
#include "scenes/import/level_words.hpp"

namespace topple::scenes::level {

struct Tile;
struct Tileset;

/// The bits of a tile's id that are not flips.
inline constexpr uint32_t id_bits = 0x0fffffff;

/// A tile as it is placed.
struct Stamp {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
  bool flip_x = false, flip_y = false, flip_diagonal = false;
};

struct Object {
  enum class Form : uint8_t { rectangle, ellipse, capsule, polygon, polyline, point, text };
  Form form = Form::rectangle;
  std::string name, type;
  Meaning name_meaning = Meaning::none, type_meaning = Meaning::none;
  int64_t id = 0;
  Vec position, size;
  double degrees = 0;                              ///< Clockwise about `position`.
  std::shared_ptr<const std::vector<Vec>> points;  ///< Shared with the object's template.
  std::optional<Stamp> stamp;
  Traits traits;

  /// False for points and text, which only mark a place.
  bool has_form() const { return form != Form::point && form != Form::text && (stamp || points || size != Vec{}); }
};

struct Tile {
  Vec size;
  std::vector<Object> shapes;
  Meaning meaning = Meaning::none;  ///< Of its class.
  Traits own;
  Traits traits;  ///< With those of its class and its tileset.
};

struct Tileset {
  std::map<uint32_t, Tile> tiles;  ///< Those that the file describes.
  Tile plain;                      ///< Any other.
  Vec offset;
  Vec alignment{0, 1};  ///< The point of a tile object that is at its position, as a share of its size.
  bool fits_grid = false;
  bool keeps_aspect = false;
};

/// Tilesets by their first global id.
using Palette = std::map<uint32_t, std::shared_ptr<const Tileset>>;
/// Nothing if the id is empty or in no tileset.
std::optional<Stamp> stamp_of(const Palette& palette, uint32_t id);

struct Cell {
  int32_t x, y;
};

struct Chunk {
  Cell corner{};
  size_t width = 0;
  std::vector<uint32_t> ids;
};

/// Which of a layer's tiles and objects collide. Unless it is `none`, a property of the thing itself has the last word.
enum class Solid : uint8_t {
  none,
  stated,  ///< No others.
  marked,  ///< Also those that have collision shapes, or whose class or name is such as "wall".
  likely,  ///< All but those whose class or name is such as "coin".
  most,    ///< All but those whose class is such as "coin".
  all,
};

struct Layer {
  std::vector<std::string> names;  ///< Its own, then those of the groups that hold it.
  std::string label;               ///< Its own name, with "#2" or the like if another layer of its map has that too.
  Meaning meaning = Meaning::none;
  bool of_tiles = false;
  bool parallax = false;
  Vec offset;
  Vec cell;  ///< The size of one.
  Traits traits;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;

  std::optional<Solid> solid;  ///< Absent until the reader or the guess has decided.
  std::set<uint32_t> air;      ///< Tiles that stand for empty space, in a layer that fills every cell.

  bool is_solid(const Object& object) const;
  bool is_solid(uint32_t id, const Tile& tile) const;
};

/// A Tiled map, or an LDtk level.
struct Map {
  std::string name;  ///< Empty for a map that is opened by itself.
  Vec origin;        ///< Its top left corner in the world.
  Vec size;
  bool infinite = false;  ///< Its tiles may lie anywhere.
  Vec tile_size;
  Traits traits;
  Palette palette;
  std::vector<Layer> layers;  ///< Out of their groups, from the back to the front.

  /// Calls `visit(id, stamp, cell)` for each tile that is placed in one of its layers.
  template <class Visit> void each_tile(const Layer& layer, Visit visit) const {
    uint32_t id = 0;
    std::optional<Stamp> stamp;
    for (const Chunk& chunk : layer.chunks) {
      for (size_t i = 0; i < chunk.ids.size(); ++i) {
        if (chunk.ids[i] == 0) continue;
        if (chunk.ids[i] != id) stamp = stamp_of(palette, id = chunk.ids[i]);
        const auto column = static_cast<int32_t>(i % chunk.width), row = static_cast<int32_t>(i / chunk.width);
        if (stamp) visit(id, *stamp, Cell{chunk.corner.x + column, chunk.corner.y + row});
      }
    }
  }
};

struct Level {
  std::vector<Map> maps;                             ///< At least one.
  std::vector<std::shared_ptr<const Tileset>> kept;  ///< Every tileset, for templates have their own.
};

/// Makes the layer one-way if its names say so, and no property says otherwise.
void guess_one_way(Layer& layer, ImportReport& report);

}  // namespace topple::scenes::level
