// The layers as a user sees them: chosen by name, counted, and outlined where they are skipped.
#include "scenes/format/geometry.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/level_scene.hpp"
#include "scenes/import/level_source.hpp"

namespace topple::scenes::level {
namespace {

std::string in_lower_case(std::string_view text) {
  std::string lower(trimmed(text));
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

/// A picture and its collision often have the same name, and a user must be able to choose one of them.
void label_layers(Map& map) {
  std::map<std::string, int> uses, so_far;
  for (const Layer& layer : map.layers) ++uses[in_lower_case(layer.names[0])];
  for (Layer& layer : map.layers) {
    const std::string name = in_lower_case(layer.names[0]);
    layer.label = layer.names[0];
    if (uses[name] > 1 || name.empty()) layer.label += "#" + std::to_string(++so_far[name]);
  }
}

/// Names that a user has given, each with whether those layers are to be solid.
class Choices {
public:
  void add(const std::string& name, bool solid) { choices_[in_lower_case(name)] = {name, solid}; }

  /// A layer's own name counts before that of its group.
  void apply_to(Layer& layer) {
    if (choices_.empty()) return;
    for (auto name = layer.names.rbegin(); name != layer.names.rend(); ++name) apply(*name, layer);
    apply(layer.label, layer);
  }

  void refuse_unused(const Level& level) const {
    for (const auto& [key, choice] : choices_) {
      if (choice.used) continue;
      std::vector<std::string_view> known;
      for (const Map& map : level.maps) {
        for (const Layer& layer : map.layers) known.insert(known.end(), layer.names.begin(), layer.names.end());
      }
      refuse_name("layer", choice.name, std::move(known));
    }
  }

private:
  struct Choice {
    std::string name;
    bool solid = false;
    bool used = false;
  };

  void apply(const std::string& name, Layer& layer) {
    const auto found = choices_.find(in_lower_case(name));
    if (found == choices_.end()) return;
    found->second.used = true;
    layer.solid = found->second.solid ? Solid::all : Solid::none;
    layer.air.clear();
  }

  std::map<std::string, Choice> choices_;
};

using Line = std::vector<Vec>;

/// The borders between full and empty cells, each straight stretch as one line. `at(x, y)` tells whether a cell is
/// full, and `point(x, y)` is its lower left corner.
template <class At, class Point> void add_borders(int columns, int rows, At at, Point point, std::vector<Line>& lines) {
  for (int y = 0; y <= rows && lines.size() < limits::outline_points; ++y) {
    for (int x = 0; x < columns; ++x) {
      const int start = x;
      while (x < columns && at(x, y) != at(x, y - 1)) ++x;
      if (x > start) lines.push_back({point(start, y), point(x, y)});
    }
  }
}

std::vector<Line> outline_of_grid(const Shape& grid) {
  const auto columns = static_cast<int>(grid.columns), rows = static_cast<int>(grid.tiles.size() / grid.columns);
  const auto at = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < columns && y < rows &&
           grid.tiles[static_cast<size_t>(y) * grid.columns + static_cast<size_t>(x)] != 0;
  };
  const auto point = [&](int x, int y) { return grid.center + Vec{x * grid.size.x, y * grid.size.y}; };
  const auto at_mirrored = [&](int y, int x) { return at(x, y); };
  const auto point_mirrored = [&](int y, int x) { return point(x, y); };
  std::vector<Line> lines;
  add_borders(columns, rows, at, point, lines);
  add_borders(rows, columns, at_mirrored, point_mirrored, lines);
  return lines;
}

/// A capsule from `a` to `b`, or a circle if they are the same.
Line outline_of_capsule(Vec a, Vec b, double radius) {
  constexpr int steps = 12;
  const double along = std::atan2(b.y - a.y, b.x - a.x);
  Line line;
  for (const int side : {0, 1}) {
    for (int i = 0; i <= steps; ++i)
      line.push_back((side == 0 ? b : a) +
                     radius * geometry::direction(along + geometry::pi * (side - 0.5 + 1.0 * i / steps)));
  }
  return line;
}

/// In the body's frame.
std::vector<Line> outline_of(const Shape& shape) {
  if (shape.type == ShapeKind::tile_grid) return outline_of_grid(shape);
  Line line = shape.points;
  if (shape.type == ShapeKind::circle) line = outline_of_capsule(shape.center, shape.center, shape.radius);
  if (shape.type == ShapeKind::capsule) line = outline_of_capsule(shape.points[0], shape.points[1], shape.radius);
  if (shape.type == ShapeKind::box) {
    const Vec rising = shape.size * 0.5, falling{rising.x, -rising.y};
    line = {shape.center - rising, shape.center + falling, shape.center + rising, shape.center - falling};
  }
  if (shape.type != ShapeKind::segment && (shape.type != ShapeKind::chain || shape.loop)) line.push_back(line.front());
  return {line};
}

}  // namespace

void choose_solid(Level& level, const OpenOptions& options, ImportReport& report) {
  Choices chosen, overrides;
  for (const std::string& name : options.solid_layers) chosen.add(name, true);
  for (const auto& [name, solid] : options.layer_overrides) overrides.add(name, solid);
  for (Map& map : level.maps) {
    label_layers(map);
    if (options.solid_layers.empty()) guess_solid(map, report);
    for (Layer& layer : map.layers) {
      if (!options.solid_layers.empty()) layer.solid = Solid::none;
      chosen.apply_to(layer);
      overrides.apply_to(layer);
    }
  }
  chosen.refuse_unused(level);
  overrides.refuse_unused(level);
}

std::vector<LevelLayer> list_layers(const Level& level) {
  std::vector<LevelLayer> layers;
  std::map<std::string, size_t> places;
  for (const Map& map : level.maps) {
    for (const Layer& layer : map.layers) {
      const auto [place, is_new] = places.try_emplace(layer.label, layers.size());
      if (is_new) layers.push_back({layer.label, layer.of_tiles});
      LevelLayer& row = layers[place->second];
      map.each_tile(layer, [&](uint32_t id, const Stamp& stamp, Cell) {
        ++(layer.is_solid(id, *stamp.tile) ? row.solid : row.skipped);
      });
      for (const Object& object : layer.objects) {
        if (object.has_form()) ++(layer.is_solid(object) ? row.solid : row.skipped);
      }
    }
  }
  std::erase_if(layers, [](const LevelLayer& layer) { return layer.solid + layer.skipped == 0; });
  std::ranges::stable_sort(layers, std::greater(),
                           [](const LevelLayer& layer) { return std::pair(layer.skipped, layer.solid); });
  return layers;
}

void add_outlines(const Level& level, double pixels_per_metre, std::vector<LevelLayer>& layers) {
  std::map<std::string, LevelLayer*> rows;
  for (LevelLayer& layer : layers) rows[layer.name] = &layer;
  size_t points = 0;
  visit_skipped(level, pixels_per_metre, [&](const Layer& layer, const std::vector<Body>& bodies) {
    for (const Body& body : bodies) {
      for (const Shape& shape : body.shapes) {
        for (Line& line : outline_of(shape)) {
          if ((points += line.size()) > limits::outline_points) return false;
          for (Vec& point : line) point = body.position + geometry::rotated(point, body.angle);
          rows.at(layer.label)->outlines.push_back(std::move(line));
        }
      }
    }
    return true;
  });
}

}  // namespace topple::scenes::level
