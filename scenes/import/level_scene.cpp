// Turns a level into a scene: a static body for each tile layer, and a body for each object.
#include "scenes/import/level_scene.hpp"

#include <utility>

#include "scenes/format/geometry.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/level_shapes.hpp"

namespace topple::scenes::level {
namespace {

/// The cells that something fills whole.
struct Cover {
  int32_t left, top, right, bottom;  ///< From the cell that it is placed in; `right` and `bottom` are outside.
};

/// What one tile id puts into a layer, worked out once.
struct Imprint {
  Traits traits;
  std::vector<Shape> shapes;  ///< In metres from the cell's top left corner.
  std::vector<std::pair<Cover, std::vector<Cell>*>> covers;
};

Shape moved(Shape shape, Vec by) {
  if (shape.points.empty()) shape.center = shape.center + by;
  for (Vec& point : shape.points) point = point + by;
  return shape;
}

/// Lengthens `row` if `next` is the same box, straight after it.
bool extend(Shape& row, const Shape& next) {
  if (row.type != ShapeKind::box || std::abs(row.center.x + (row.size.x + next.size.x) / 2 - next.center.x) > 1e-9)
    return false;
  Shape same = next;
  same.center.x = row.center.x;
  same.size.x = row.size.x;
  if (same != row) return false;
  row.center.x += next.size.x / 2;
  row.size.x += next.size.x;
  return true;
}

std::string place_of(const Map& map, const Layer& layer) {
  return "layer " + in_quotes(layer.label) + (map.name.empty() ? "" : " of " + in_quotes(map.name));
}

class BodyMaker {
public:
  /// Makes what is solid, or else what is not.
  BodyMaker(const Level& level, double pixels_per_metre, bool solid, ImportReport& report)
      : metres_{{1 / pixels_per_metre, 0}, {0, -1 / pixels_per_metre}}, solid_(solid), report_(report) {
    for (const Map& map : level.maps)
      corner_ = {std::min(corner_.x, map.origin.x), std::max(corner_.y, map.origin.y + map.size.y)};
  }

  void add_layer(const Map& map, const Layer& layer) {
    map_ = &map;
    layer_ = &layer;
    if (layer.of_tiles) add_tiles(layer);
    for (const Object& object : layer.objects) {
      if (layer.is_solid(object) == solid_) add_object(layer, object);
    }
  }

  std::vector<Body> bodies;

private:
  Vec in_world(Vec pixels) const { return metres_(pixels + (map_->origin - corner_)); }

  /// Where there are several maps, a body's name begins with that of its map.
  std::string take_name(const std::string& name) {
    return names_.take(map_->name.empty() ? name : map_->name + "/" + name, "");
  }

  void spend(size_t& spent, size_t amount, size_t limit, const char* what) const {
    if ((spent += amount) > limit)
      throw InputError("", place_of(*map_, *layer_),
                       "the map yields more than the limit of " + std::to_string(limit) + what);
  }
  /// A shape takes about as much memory as eight points.
  void spend_on(const Shape& shape) {
    spend(points_, 8 + shape.points.size(), limits::map_points, " points, counting 8 for each shape");
  }

  void add_body(Body body) {
    spend(bodies_made_, 1, limits::bodies, " bodies");
    bodies.push_back(std::move(body));
  }

  void add_shape(const Object& object, const Affine& frame, const Traits& traits, const std::string& owner,
                 std::vector<Shape>& shapes) {
    std::optional<Shape> shape = shape_of(object, frame);
    spend_on(shape.value_or(Shape()));
    if (!shape) return report_.add("Skipped points and text", owner);
    apply_traits(traits, *shape);
    if (make_usable(*shape, owner, report_)) shapes.push_back(std::move(*shape));
  }

  /// `frame` leads from the rectangle that the tile is drawn in.
  std::vector<Shape> shapes_of(const Stamp& stamp, Vec size, const Affine& frame, const Traits& traits,
                               const std::string& owner) {
    const Affine from_tile = frame * frame_of(stamp, size);
    std::vector<Shape> shapes;
    if (stamp.tile->shapes.empty()) add_shape({.size = stamp.tile->size}, from_tile, traits, owner, shapes);
    for (const Object& part : stamp.tile->shapes)
      add_shape(part, from_tile * frame_of(part), part.traits.over(traits), owner, shapes);
    return shapes;
  }

  void add_object(const Layer& layer, const Object& object) {
    const std::string fallback = (object.type.empty() ? "object" : object.type) + std::to_string(object.id);
    Body body{.name = take_name(object.name.empty() ? fallback : object.name),
              .angle = -object.degrees / 90 * (geometry::pi / 2)};
    const std::string owner = in_quotes(body.name);
    Traits traits = object.traits.over(layer.traits).over(map_->traits);
    if (object.form == Object::Form::polyline && same_word(object.type, "platform") && !traits[Trait::one_way]) {
      traits.set(Trait::one_way, 1);
      report_.add("Guessed that lines of the class 'platform' are one-way", owner);
    }
    apply_traits(traits, body);

    const Vec middle = object.points ? Vec{} : object.size * 0.5;
    body.position = in_world(layer.offset + frame_of(object)(middle - pivot_of(object)));
    const Affine frame = metres_ * Affine{.origin = -middle};
    if (object.stamp) {
      body.shapes = shapes_of(*object.stamp, object.size, frame, traits, owner);
    } else {
      add_shape(object, frame, traits, owner, body.shapes);
    }
    if (object.has_form() && !body.shapes.empty()) add_body(std::move(body));
  }

  /// The cells that the shape fills, if it is a box on their borders.
  std::optional<Cover> cover_of(const Shape& shape) const {
    constexpr double most_cells_across = 16;
    const Vec cell = metres_.turn(layer_->cell), half{shape.size.x / 2, -shape.size.y / 2};
    const Vec first = shape.center - half, last = shape.center + half;
    const std::array edges{first.x / cell.x, first.y / cell.y, last.x / cell.x, last.y / cell.y};
    // Shapes drawn by hand miss a border by a little.
    const auto on_border = [&](double edge) {
      return std::abs(edge) <= most_cells_across && std::abs(edge - std::round(edge)) < 0.01;
    };
    if (shape.type != ShapeKind::box || !std::ranges::all_of(edges, on_border)) return std::nullopt;
    const auto at = [&](size_t i) { return static_cast<int32_t>(std::round(edges[i])); };
    if (at(0) == at(2) || at(1) == at(3)) return std::nullopt;
    return Cover{at(0), at(1), at(2), at(3)};
  }

  /// For each material, a shape that has it and the cells that it fills.
  using Fillings = std::map<std::array<double, 10>, std::pair<Shape, std::vector<Cell>>>;

  static std::vector<Cell>& filling_for(const Shape& s, Fillings& fillings) {
    const std::array<double, 10> material{s.density,       s.friction,   s.restitution,        s.rolling_resistance,
                                          s.surface_speed, s.one_way.y,  s.sensor ? 1.0 : 0.0, 1.0 * s.category,
                                          1.0 * s.mask,    1.0 * s.group};
    return fillings.try_emplace(material, s, std::vector<Cell>()).first->second.second;
  }

  Imprint imprint_of(uint32_t id, const Stamp& stamp, const Layer& layer, Fillings& fillings) {
    Imprint imprint{stamp.tile->traits.over(layer.traits).over(map_->traits)};
    const Vec size = drawn_size(stamp, layer_->cell);
    const Affine frame = metres_ * Affine{.origin = {0, layer_->cell.y - size.y}};
    for (Shape& shape : shapes_of(stamp, size, frame, imprint.traits, "tile " + std::to_string(id & id_bits))) {
      const std::optional<Cover> cover = imprint.traits[Trait::body_type] > 0 ? std::nullopt : cover_of(shape);
      if (cover) {
        imprint.covers.emplace_back(*cover, &filling_for(shape, fillings));
      } else {
        imprint.shapes.push_back(std::move(shape));
      }
    }
    return imprint;
  }

  void place(const Imprint& imprint, Cell cell, Body& level) {
    const Vec size = metres_.turn(layer_->cell), corner{cell.x * size.x, cell.y * size.y};
    for (const auto& [cover, cells] : imprint.covers) {
      spend(cells_, static_cast<size_t>(cover.right - cover.left) * static_cast<size_t>(cover.bottom - cover.top),
            2 * limits::tiles, " cells");
      for (int32_t y = cover.top; y < cover.bottom; ++y) {
        for (int32_t x = cover.left; x < cover.right; ++x) cells->push_back({cell.x + x, cell.y + y});
      }
    }
    if (imprint.traits[Trait::body_type] > 0) {
      Body body{.name = names_.take("", level.name + "_tile"), .position = level.position + corner + size * 0.5};
      apply_traits(imprint.traits, body);
      for (const Shape& shape : imprint.shapes) spend_on(body.shapes.emplace_back(moved(shape, size * -0.5)));
      return add_body(std::move(body));
    }
    spend(cells_, imprint.shapes.size(), 2 * limits::tiles, " cells");
    for (const Shape& shape : imprint.shapes) {
      Shape placed = moved(shape, corner);
      if (level.shapes.empty() || !extend(level.shapes.back(), placed))
        spend_on(level.shapes.emplace_back(std::move(placed)));
    }
  }

  /// One grid for the cells, or several where they lie far apart.
  void add_grids(const Shape& material, std::span<Cell> cells, Body& level) {
    constexpr size_t most_across = 32768;  // The engine's limit.
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
    const auto columns = static_cast<size_t>(right.x - left.x) + 1, rows = static_cast<size_t>(bottom.y - top.y) + 1;
    if (std::max(columns, rows) > most_across || columns * rows > std::min(limits::tiles, 4096 + 32 * cells.size())) {
      const auto along = columns > rows ? &Cell::x : &Cell::y;
      const int32_t middle = columns > rows ? left.x + (right.x - left.x) / 2 : top.y + (bottom.y - top.y) / 2;
      const auto beyond = std::partition(cells.begin(), cells.end(), [&](Cell cell) { return cell.*along <= middle; });
      add_grids(material, {cells.begin(), beyond}, level);
      return add_grids(material, {beyond, cells.end()}, level);
    }
    spend(cells_, columns * rows - std::min(columns * rows, cells.size()), 2 * limits::tiles, " cells");
    const Vec size = metres_.turn(layer_->cell);
    Shape grid = material;
    grid.type = ShapeKind::tile_grid;
    grid.size = {size.x, -size.y};
    grid.center = {left.x * size.x, (bottom.y + 1) * size.y};
    grid.columns = static_cast<uint32_t>(columns);
    grid.tiles.resize(columns * rows);
    for (const Cell cell : cells)
      grid.tiles[static_cast<size_t>(bottom.y - cell.y) * columns + static_cast<size_t>(cell.x - left.x)] = 1;
    spend_on(level.shapes.emplace_back(std::move(grid)));
  }

  void add_tiles(const Layer& layer) {
    Body level{.name = take_name(layer.names[0].empty() ? "tiles" : layer.names[0]),
               .type = BodyType::static_body,
               .position = in_world(layer.offset)};
    Fillings fillings;
    std::unordered_map<uint32_t, Imprint> imprints;
    map_->each_tile(layer, [&](uint32_t id, const Stamp& stamp, Cell cell) {
      if (layer.is_solid(id, *stamp.tile) != solid_) return;
      auto [entry, is_new] = imprints.try_emplace(id);
      if (is_new) entry->second = imprint_of(id, stamp, layer, fillings);
      place(entry->second, cell, level);
    });
    for (auto& [key, filling] : fillings) add_grids(filling.first, filling.second, level);
    if (!level.shapes.empty()) add_body(std::move(level));
  }

  Affine metres_;
  Vec corner_{HUGE_VAL, -HUGE_VAL};  ///< The lower left one of all the maps.
  bool solid_;
  ImportReport& report_;
  UniqueNames names_;
  const Map* map_ = nullptr;
  const Layer* layer_ = nullptr;
  size_t bodies_made_ = 0, points_ = 0, cells_ = 0;
};

/// Too many bodies are refused before the time and memory are spent on any.
void count_bodies(const Map& map, const Layer& layer, size_t& count) {
  const auto add = [&](bool is_body) {
    if (!is_body || ++count <= limits::bodies) return;
    throw InputError("", place_of(map, layer),
                     "the map yields more than the limit of " + std::to_string(limits::bodies) + " bodies");
  };
  for (const Object& object : layer.objects) add(object.has_form() && layer.is_solid(object));
  const double usual_type = layer.traits.over(map.traits)[Trait::body_type].value_or(0);
  map.each_tile(layer, [&](uint32_t id, const Stamp& stamp, Cell) {
    add(stamp.tile->traits[Trait::body_type].value_or(usual_type) > 0 && layer.is_solid(id, *stamp.tile));
  });
}

}  // namespace

Scene make_scene(const Level& level, double pixels_per_metre, ImportReport& report) {
  size_t count = 0;
  for (const Map& map : level.maps) {
    for (const Layer& layer : map.layers) count_bodies(map, layer, count);
  }
  BodyMaker maker(level, pixels_per_metre, true, report);
  for (const Map& map : level.maps) {
    for (const Layer& layer : map.layers) maker.add_layer(map, layer);
  }
  return {.bodies = std::move(maker.bodies)};
}

void visit_skipped(const Level& level, double pixels_per_metre,
                   const std::function<bool(const Layer&, const std::vector<Body>&)>& visit) try {
  ImportReport unread;
  BodyMaker maker(level, pixels_per_metre, false, unread);
  for (const Map& map : level.maps) {
    for (const Layer& layer : map.layers) {
      maker.add_layer(map, layer);
      if (!visit(layer, std::exchange(maker.bodies, {}))) return;
    }
  }
} catch (const InputError&) {
  // What is skipped has passed a limit. That is no reason to refuse the level, so the rest of it goes unvisited.
}

}  // namespace topple::scenes::level
