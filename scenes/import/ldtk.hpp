// The parts of the reader of LDtk projects.
#pragma once

#include "scenes/import/level_source.hpp"
#include "scenes/import/tiled_node.hpp"

namespace topple::scenes::ldtk {

/// LDtk's JSON needs the same checked accessors as Tiled's.
using tiled::Node;

/// What a project's "defs" say, by each definition's uid.
struct Definitions {
  Definitions() = default;
  explicit Definitions(const Node& project);

  struct Layer {
    bool parallax = false;
    std::map<int64_t, std::vector<std::string>> values;  ///< Of an IntGrid: each one's name, and that of its group.
  };
  struct Entity {
    Vec size, pivot;
    bool round = false;
  };

  double grid_size = 0;  ///< That which becomes 1 m; 0 if the project is not known.
  std::map<int64_t, Layer> layers;
  std::map<int64_t, Entity> entities;
  /// For each tileset, the tiles that have an enum tag which says something about collision.
  std::map<int64_t, std::map<int64_t, std::string>> tile_tags;
};

/// Turns levels into maps. Each value of an IntGrid, each tag of tiles and each kind of entity becomes a layer of its
/// own, named as "Collisions/water", so that each can be solid or not.
class LevelReader {
public:
  LevelReader(const Definitions& definitions, ImportReport& report);

  level::Map read(const Node& level);

private:
  using Cells = std::vector<level::Cell>;

  level::Layer start_layer(const Node& instance, std::span<const std::string> part);
  void add_cells(const Node& instance, level::Layer layer, Cells cells, level::Map& map, uint32_t id);
  void read_int_grid(const Node& instance, level::Map& map);
  void read_tiles(const Node& instance, const char* list, level::Map& map);
  void read_entities(const Node& instance, level::Map& map);
  level::Traits traits_of(const Node& owner);

  const Definitions& definitions_;
  ImportReport& report_;
  std::shared_ptr<const level::Tileset> blocks_;
  size_t tiles_ = 0, layers_ = 0, entities_ = 0;
};

/// The id of a cell of an IntGrid, and that of a tile with a picture. Both fill their cell.
inline constexpr uint32_t int_grid_id = 1, picture_id = 2;

/// Decides the layers of all levels together, since they share their definitions. Where no IntGrid, tag or entity
/// seems solid, the tile layers are left to `guess_solid`.
void guess_solid(level::Level& level, ImportReport& report);

}  // namespace topple::scenes::ldtk
