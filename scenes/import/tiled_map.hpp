// A Tiled map with its tilesets and templates resolved. Lengths are pixels, and y is down.
#pragma once

#include <memory>
#include <set>

#include "scenes/import/common.hpp"
#include "scenes/import/import.hpp"

namespace topple::scenes::tiled {

// clang-format off
/// The custom properties that mean something to physics.
enum class Trait : uint8_t {
  solid, body_type, sensor, one_way, fixed_rotation, bullet, density, friction, restitution, rolling_resistance,
  surface_speed, linear_damping, angular_damping, gravity_scale, category, mask, group, pixels_per_metre, count
};
// clang-format on

/// Booleans are 0 or 1, and a body type is its enumerator's number.
class Traits {
public:
  std::optional<double> operator[](Trait trait) const;
  void set(Trait trait, double value) { values_[trait] = value; }
  /// These, and those of `base` where these have none.
  Traits over(const Traits& base) const;
  /// Whether the properties say that the thing collides, or that it does not.
  std::optional<bool> says_solid() const;

private:
  std::map<Trait, double> values_;
};

struct Tile;
struct Tileset;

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
  int64_t id = 0;
  Vec position, size;
  double degrees = 0;                              ///< Clockwise about `position`.
  std::shared_ptr<const std::vector<Vec>> points;  ///< Shared with the object's template.
  std::optional<Stamp> stamp;
  Traits traits;
};

struct Tile {
  Vec size;
  std::vector<Object> shapes;
  Traits traits;  ///< With those of its tileset.
};

struct Tileset {
  std::map<uint32_t, Tile> tiles;  ///< Those that the file describes.
  Tile plain;                      ///< Any other.
  Vec offset;
  Vec alignment{0, 1};  ///< The point of a tile object that is at its position, as a share of its size.
  bool fits_grid = false;
  bool keeps_aspect = false;
};

struct Chunk {
  int64_t x = 0, y = 0;  ///< In tiles.
  size_t width = 0;
  std::vector<uint32_t> ids;
};

struct Layer {
  std::vector<std::string> names;  ///< Its own, then those of the groups that hold it.
  bool of_tiles = false;
  bool parallax = false;
  Vec offset;
  Traits traits;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

/// Tilesets by their first global id.
using Palette = std::map<uint32_t, std::shared_ptr<const Tileset>>;
/// Nothing if the id is empty or in no tileset.
std::optional<Stamp> stamp_of(const Palette& palette, uint32_t id);

struct Map {
  Vec tile_size;
  double height = 0;
  Traits traits;
  Palette palette;
  std::vector<Layer> layers;                         ///< Tile and object layers, out of their groups.
  std::vector<std::shared_ptr<const Tileset>> kept;  ///< Every tileset, for templates have their own.
};

Map read_map(std::string_view bytes, const std::filesystem::path& path, const LinkedFileReader& read_linked,
             ImportReport& report);

class Node;
/// Adds the names of the node's other properties to `unused`.
Traits read_traits(const Node& node, std::set<std::string>& unused);

/// Which of a layer's tiles and objects collide. A property of the thing itself has the last word.
enum class Solid : uint8_t { none, marked, all };
/// One for each layer: as `chosen` names them, or else guessed.
std::vector<Solid> choose_solid(const Map& map, const std::vector<std::string>& chosen);
bool is_solid(Solid rule, const Traits& traits, const std::optional<Stamp>& stamp);

}  // namespace topple::scenes::tiled
