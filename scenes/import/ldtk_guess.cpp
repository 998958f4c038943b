// Guesses what is solid in an LDtk project. Its IntGrids are there to tell a game such things, so they come first.
#include <algorithm>

#include "scenes/format/text.hpp"
#include "scenes/import/ldtk.hpp"

namespace topple::scenes::ldtk {
namespace {

using level::Layer;
using level::Meaning;
using level::Solid;

bool is_int_grid(const Layer& layer) { return layer.of_tiles && layer.chunks.front().ids.front() == int_grid_id; }

/// What the name of the value, tag or entity says, or else that of its group.
Meaning meaning_of_part(const Layer& layer) {
  Meaning meaning = Meaning::none;
  for (size_t i = 0; i + 1 < layer.names.size(); ++i) {
    const Meaning next = level::meaning_of(std::string_view(layer.names[i]).substr(layer.names.back().size() + 1));
    if (meaning <= Meaning::main || (next == Meaning::collision && !layer.of_tiles)) meaning = next;
  }
  return meaning;
}

/// One IntGrid layer, over all levels.
struct IntGrid {
  struct Value {
    Meaning meaning = Meaning::none;
    double area = 0;
    bool solid = false;
  };
  Meaning meaning = Meaning::none;
  std::map<std::string, Value> values;
  double room = 0;  ///< The area of the levels that use it.

  bool may_collide(const Value& value) const {
    if (value.meaning == Meaning::collision) return true;
    return !is_open(value.meaning) && !is_open(meaning) && (meaning != Meaning::prop || is_structure(value.meaning));
  }
  double solid_area() const {
    double area = 0;
    for (const auto& [name, value] : values) area += may_collide(value) ? value.area : 0;
    return area;
  }
  bool has_named_structure() const {
    return std::ranges::any_of(values, [&](const auto& entry) {
      return may_collide(entry.second) && (is_structure(entry.second.meaning) || is_structure(meaning));
    });
  }
  /// Its values would leave no room to move, so some stand for a floor that is seen from above.
  bool is_full() const { return area_named("") >= 0.98 * room && solid_area() >= 0.85 * room; }
  /// Of the values whose own names have this part.
  double area_named(std::string_view part) const {
    double area = 0;
    for (const auto& [name, value] : values)
      area += part.empty() || has_part(name.substr(name.rfind('/')), part) ? value.area : 0;
    return area;
  }

  void take() {
    const bool full = is_full();
    const auto is_wall = [](const auto& entry) {
      return is_structure(entry.second.meaning) && entry.second.meaning != Meaning::floor;
    };
    const bool has_walls = std::ranges::any_of(values, is_wall);
    for (auto& entry : values)
      entry.second.solid = may_collide(entry.second) && (!full || !has_walls || is_wall(entry));
    // A dungeon leaves the cells outside its walls empty. Seen from the side, a floor would be the smaller of the two.
    if (const double walls = area_named("wall"); walls > 0 && area_named("floor") > walls) {
      for (auto& [name, value] : values) value.solid = value.solid && !has_part(name.substr(name.rfind('/')), "floor");
    }
    if (full && !has_walls && values.size() > 1)
      std::ranges::max_element(values, {}, [](const auto& entry) { return entry.second.area; })->second.solid = false;
  }
};

using IntGrids = std::map<std::string, IntGrid>;

IntGrids gather_int_grids(const level::Level& level) {
  IntGrids grids;
  for (const level::Map& map : level.maps) {
    std::set<IntGrid*> used;
    for (const Layer& layer : map.layers) {
      if (!is_int_grid(layer) || layer.parallax) continue;
      IntGrid& grid = grids[layer.names.back()];
      grid.meaning = level::meaning_of(layer.names.back());
      if (used.insert(&grid).second) grid.room += map.size.x * map.size.y;
      IntGrid::Value& value = grid.values[layer.names[0]];
      value.meaning = meaning_of_part(layer);
      for (const level::Chunk& chunk : layer.chunks)
        value.area += static_cast<double>(chunk.width) * layer.cell.x * layer.cell.y;
    }
  }
  return grids;
}

/// Returns whether any is solid.
bool choose_int_grids(IntGrids& grids) {
  const bool declared = std::ranges::any_of(grids, [](const auto& entry) {
    return entry.second.meaning == Meaning::collision && entry.second.solid_area() > 0;
  });
  bool found = false;
  for (auto& [name, grid] : grids) {
    // Beside a collision layer, the others mostly choose pictures. Platforms and walls may still have their own.
    const bool has_own = grid.meaning == Meaning::collision || grid.meaning == Meaning::terrain;
    const bool is_floor =
        grids.size() > 1 && !has_own && grid.is_full() && std::ranges::none_of(grid.values, [](const auto& entry) {
          return entry.second.meaning == Meaning::terrain || entry.second.meaning == Meaning::collision;
        });
    if (!grid.has_named_structure() || (declared && !has_own) || is_floor) continue;
    grid.take();
    found = true;
  }
  if (found || grids.empty()) return found;
  // No name says anything, so the largest counts, and one that leaves room before one that does not.
  const auto promise = [](const auto& entry) {
    const IntGrid& grid = entry.second;
    return std::tuple(grid.solid_area() > 0, !grid.is_full(), grid.solid_area());
  };
  IntGrid& largest = std::ranges::max_element(grids, {}, promise)->second;
  largest.take();
  return largest.solid_area() > 0;
}

/// For an entity or a tagged tile, whose own name must say that it is solid, unless it is in a collision layer.
bool is_named_solid(const Layer& layer) {
  const Meaning own = meaning_of_part(layer), of_layer = level::meaning_of(layer.names.back());
  if (own == Meaning::collision) return of_layer != Meaning::scenery;
  return !is_open(own) && !is_open(of_layer) &&
         (is_structure(own) || of_layer == Meaning::collision || (!layer.of_tiles && is_structure(of_layer)));
}

}  // namespace

void guess_solid(level::Level& level, ImportReport& report) {
  IntGrids grids = gather_int_grids(level);
  const bool has_solid_grid = choose_int_grids(grids);
  for (level::Map& map : level.maps) {
    for (Layer& layer : map.layers) {
      const bool is_picture = layer.of_tiles && !is_int_grid(layer);
      const bool is_untagged = layer.names.size() == 1;
      layer.meaning = is_untagged ? level::meaning_of(layer.names[0]) : meaning_of_part(layer);
      if (layer.parallax) {
        layer.solid = Solid::none;
      } else if (is_int_grid(layer)) {
        layer.solid = grids[layer.names.back()].values[layer.names[0]].solid ? Solid::all : Solid::none;
      } else if (is_picture && has_solid_grid) {
        // Pictures mostly follow the IntGrid, whatever they are called.
        layer.solid = layer.meaning == Meaning::collision && is_named_solid(layer) ? Solid::all : Solid::none;
      } else if (!is_untagged) {
        layer.solid = is_named_solid(layer) ? Solid::most : Solid::stated;
      }
      if (layer.solid != Solid::none && layer.solid != Solid::stated) guess_one_way(layer, report);
    }
  }
}

}  // namespace topple::scenes::ldtk
