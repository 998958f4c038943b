// The tools that add things to the scene. A drag is only previewed, and becomes one edit when it ends.
#include <algorithm>

#include "scenes/format/limits.hpp"
#include "scenes/model/units.hpp"
#include "scenes/packing/pack.hpp"
#include "view/tools.hpp"

namespace testbed {
namespace {

using scenes::ShapeKind;

/// Adds the body, or gives its shape to the one that is selected.
void add_drawn(Session& session, const ToolOptions& options, scenes::Body body) {
  body.shapes[0].density = usual_density(session);
  Selection next = {.bodies = session.selection.bodies};
  session.edit(body.name, [&](Scene& scene) {
    const bool joins = options.add_to_body && next.bodies.size() == 1;
    if (scenes::Body* host = joins ? named(scene.bodies, *next.bodies.begin()) : nullptr) {
      next.shape = static_cast<uint32_t>(host->shapes.size());
      host->shapes.push_back(reframed(body.shapes[0], placement_of(body), placement_of(*host)));
    } else {
      next.bodies = {add_body(scene, body)};
    }
  });
  session.selection = next;
}

double capsule_radius(Point from, Point to, double metre) {
  return std::clamp(std::round(glm::distance(from, to) / metre * 2) / 20, 0.05, 0.25) * metre;
}

/// The nearest place at or above this one where an upright capsule touches nothing solid. If none is near, this one.
Point free_place(const Session& session, Point place, const scenes::Shape& capsule) {
  const auto blocked = [&](Point middle) {
    return std::ranges::any_of(
        std::array{point(capsule.points[0]), Point(0), point(capsule.points[1])}, [&](Point along) {
          return std::ranges::any_of(shapes_at(session, middle + along, capsule.radius), [&](const PickedShape& hit) {
            return !named(session.document().scene().bodies, hit.body)->shapes.at(hit.shape).sensor;
          });
        });
  };
  for (int i = 0; i < 60; ++i) {
    const Point tried = place + Point(0, i * capsule.radius / 4);
    if (!blocked(tried)) return tried;
  }
  return place;
}

/// The tile grid that painting acts on: the selected one, or else the one under the pointer.
std::optional<PickedShape> grid_to_paint(const Session& session, Point place) {
  std::vector<PickedShape> candidates = shapes_at(session, place, 0);
  if (session.selection.bodies.size() == 1) {
    candidates.insert(candidates.begin(), {*session.selection.bodies.begin(), session.selection.shape});
  }
  for (const PickedShape& candidate : candidates) {
    const scenes::Body* body = named(session.document().scene().bodies, candidate.body);
    if (body == nullptr || session.locked.contains(body->name) || candidate.shape >= body->shapes.size()) continue;
    if (body->shapes[candidate.shape].type == ShapeKind::tile_grid) return candidate;
  }
  return std::nullopt;
}

/// Column and row, which may lie outside the grid.
Point cell_at(const scenes::Body& body, const scenes::Shape& grid, Point place) {
  return glm::floor((placement_of(body).to_local(place) - point(grid.center)) / point(grid.size));
}

Bounds cells_of(const scenes::Shape& grid) {
  const size_t rows = grid.tiles.size() / grid.columns;
  return {{0, 0}, Point(grid.columns, rows) - 1.0};
}

uint8_t& tile_at(auto& tiles, uint32_t columns, Point cell) {
  return tiles[static_cast<size_t>(cell.y) * columns + static_cast<size_t>(cell.x)];
}

/// The grid grows to take in a tile that is painted outside it.
void set_tile(scenes::Shape& grid, Point cell, bool solid) {
  const Bounds old = cells_of(grid);
  if (!old.contains(cell)) {
    if (!solid) return;
    Bounds next = old;
    next.add(cell);
    const Point size = next.size() + 1.0;
    if (size.x * size.y > scenes::limits::tiles) throw InputError("That is too far from the other tiles of this grid.");
    std::vector<uint8_t> tiles(static_cast<size_t>(size.x * size.y));
    for (size_t i = 0; i < grid.tiles.size(); ++i) {
      tile_at(tiles, static_cast<uint32_t>(size.x), Point(i % grid.columns, size_t{i / grid.columns}) - next.low) =
          grid.tiles[i];
    }
    grid.tiles = std::move(tiles);
    grid.columns = static_cast<uint32_t>(size.x);
    grid.center = tidy(point(grid.center) + next.low * point(grid.size));
    cell -= next.low;
  }
  tile_at(grid.tiles, grid.columns, cell) = solid ? 1 : 0;
}

}  // namespace

void Tools::draw_shape(Session& session, const ToolOptions& options) {
  if (pointer_.pressed) drag_ = Drag::draw;
  if (drag_ != Drag::draw || !pointer_.released) return;
  const Point from = snapping(options).to_grid(start_);
  const Point to = moved() ? snapping(options).to_grid(pointer_.world) : from;
  scenes::Body body{.name = tool_infos[static_cast<size_t>(tool_)].name,
                    .type = static_cast<BodyType>(options.body_type),
                    .position = tidy((from + to) / 2.0)};
  if (tool_ == Tool::circle) {
    body.position = tidy(from);
    body.shapes = {{.radius = from == to ? 0.5 * metre_ : tidy(glm::distance(from, to))}};
  } else if (tool_ == Tool::capsule) {
    const Point half = from == to ? Point(0.5 * metre_, 0) : (to - from) / 2.0;
    const double radius = from == to ? 0.25 * metre_ : capsule_radius(from, to, metre_);
    body.shapes = {{.type = ShapeKind::capsule, .radius = radius, .points = {tidy(-half), tidy(half)}}};
  } else {
    const Point size = from == to ? Point(metre_) : glm::abs(to - from);
    if (size.x == 0 || size.y == 0) throw InputError("A box needs both a width and a height.");
    body.shapes = {{.type = ShapeKind::box, .size = tidy(size)}};
  }
  add_drawn(session, options, body);
}

void Tools::add_corner(Session& session, const ToolOptions& options) {
  if (!pointer_.pressed) return;
  const Point corner = snapping(options).to_grid(pointer_.world);
  const auto on = [&](Point other) {
    return corner == other || glm::distance(pointer_.world, other) < 6 * pointer_.metres_per_point;
  };
  if (corners_.size() > 2 && on(corners_.front())) return finish(session, options, true);
  if (!corners_.empty() && on(corners_.back())) return finish(session, options);
  corners_.push_back(corner);
}

bool Tools::drop_corner() {
  if (corners_.empty()) return false;
  corners_.pop_back();
  return true;
}

void Tools::finish(Session& session, const ToolOptions& options, bool loop) {
  const bool chain = tool_ == Tool::chain;
  if (corners_.size() < (chain ? 2U : 3U)) return;
  Bounds box;
  for (const Point corner : corners_) box.add(corner);
  const ShapeKind kind = !chain ? ShapeKind::polygon : corners_.size() == 2 ? ShapeKind::segment : ShapeKind::chain;
  scenes::Shape shape{.type = kind, .loop = chain && loop};
  for (const Point corner : corners_) shape.points.push_back(tidy(corner - box.center()));
  const BodyType type = chain ? BodyType::static_body : static_cast<BodyType>(options.body_type);
  add_drawn(session, options,
            {.name = chain ? "chain" : "outline", .type = type, .position = tidy(box.center()), .shapes = {shape}});
  corners_.clear();
}

void Tools::paint_tiles(Session& session, const ToolOptions& options) {
  if (pointer_.pressed) {
    drag_ = Drag::draw;
    last_sent_ = pointer_.world;
    const std::optional<PickedShape> found = grid_to_paint(session, pointer_.world);
    if (!found) {
      erasing_ = false;
      const double tile = options.tile * metre_;
      const scenes::Shape grid{.type = ShapeKind::tile_grid, .size = {tile, tile}, .columns = 1, .tiles = {1}};
      const scenes::Vec corner = tidy(glm::floor(pointer_.world / tile) * tile);
      return add_drawn(session, {},
                       {.name = "tiles", .type = BodyType::static_body, .position = corner, .shapes = {grid}});
    }
    session.selection = {.bodies = {found->body}, .shape = found->shape};
    erasing_ = std::ranges::any_of(shapes_at(session, pointer_.world, 0),
                                   [&](const PickedShape& hit) { return hit.body == found->body; });
  }
  if (drag_ != Drag::draw || !pointer_.down || (!pointer_.pressed && pointer_.world == last_sent_)) return;
  const std::optional<PickedShape> target = grid_to_paint(session, start_);
  if (!target) return;
  const Point from = std::exchange(last_sent_, pointer_.world);
  session.edit("tiles", [&](Scene& scene) {
    scenes::Body& body = *named(scene.bodies, target->body);
    scenes::Shape& grid = body.shapes[target->shape];
    // A quick pointer jumps over tiles between two frames.
    const double stride = std::min(grid.size.x, grid.size.y) / 4;
    const int count = static_cast<int>(std::min(glm::distance(from, pointer_.world) / stride, 4000.0)) + 1;
    for (int i = 0; i <= count; ++i) {
      set_tile(grid, cell_at(body, grid, glm::mix(from, pointer_.world, static_cast<double>(i) / count)), !erasing_);
    }
  });
}

void Tools::add_water(Session& session, const ToolOptions& options) {
  if (pointer_.pressed) drag_ = Drag::draw;
  if (drag_ != Drag::draw || !pointer_.released) return;
  const Bounds box = Bounds::between(snapping(options).to_grid(start_), snapping(options).to_grid(pointer_.world));
  if (box.size().x == 0 || box.size().y == 0) throw InputError("Drag from one corner of the water to the other.");
  // Twice as dense as a new shape, so that one floats.
  const double density = 2 * usual_density(session);
  session.edit("water", [&](Scene& scene) { scene.fluids.push_back({{tidy(box.low), tidy(box.high)}, density}); });
  session.selection = {.fluid = session.document().scene().fluids.size() - 1};
  inspected_ = true;
}

void Tools::place_character(Session& session, const ToolOptions& options) {
  if (!pointer_.pressed) return;
  const double half_height = 0.75 * metre_;
  const scenes::Shape capsule{
      .type = ShapeKind::capsule, .radius = 0.35 * metre_, .points = {{0, -0.4 * metre_}, {0, 0.4 * metre_}}};
  Point place = snapping(options).to_grid(pointer_.world);
  const auto floor = session.simulation().cast_ray(vec(place), {0, -2 * half_height});
  if (floor) place.y = floor->point.y + half_height + 0.02 * metre_;
  place = free_place(session, place, capsule);
  std::string name;
  session.edit("character", [&](Scene& scene) {
    name = add_body(
        scene,
        {.name = "hero", .type = BodyType::kinematic, .position = tidy(place), .shapes = {capsule}, .color = 0xf0703a});
    scene.characters.emplace_back(scenes::usual_walker(metre_)).body = name;
    scene.follow = name;
    // In a view of a whole level it would be a speck.
    const Point half_view = Point(14, 8) * metre_;
    if (bounds(scenes::view_of(scene)).size().x > 3 * half_view.x)
      scene.view = {tidy(place - half_view), tidy(place + half_view)};
  });
  session.selection = {.bodies = {name}};
  inspected_ = true;
  tool_ = Tool::select;
}

void Tools::place_label(Session& session) {
  if (!pointer_.pressed) return;
  scenes::Label label{"Label", tidy(pointer_.world)};
  for (const PickedShape& hit : shapes_at(session, pointer_.world, 0)) {
    const scenes::Body& body = *named(session.document().scene().bodies, hit.body);
    if (body.type == BodyType::static_body || !label.body.empty()) continue;
    label = {label.text, tidy(pointer_.world - point(body.position)), body.name};
  }
  session.edit("label", [&](Scene& scene) { scene.labels.push_back(label); });
  session.selection = {.label = session.document().scene().labels.size() - 1};
  labelled_ = true;
  tool_ = Tool::select;
}

std::string Tools::measure(const ToolOptions& options) const {
  const auto figure = [&](double length) { return printed("%.6g", std::round(length / metre_ * 100) / 100 + 0.0); };
  const Point to = snapping(options).to_grid(pointer_.world);
  if (!corners_.empty()) return figure(glm::distance(corners_.back(), to)) + " m";
  if (!moved()) return "";
  if (drag_ == Drag::move) return figure(motion_.shift.x) + ", " + figure(motion_.shift.y) + " m";
  if (drag_ == Drag::turn) {
    return tool_ == Tool::turn ? printed("%.4g°", motion_.angle / degree + 0.0) : printed("× %.3g", motion_.scale());
  }
  if (drag_ != Drag::draw) return "";
  const Point size = glm::abs(to - snapping(options).to_grid(start_));
  if (tool_ == Tool::box || tool_ == Tool::water) return figure(size.x) + " × " + figure(size.y) + " m";
  if (tool_ == Tool::circle) return "radius " + figure(glm::length(size)) + " m";
  return tool_ == Tool::capsule ? figure(glm::length(size)) + " m" : "";
}

void Tools::draw_edit_preview(Canvas& canvas, const Session& session, const ToolOptions& options) const {
  const Color color = palette::accent;
  const Paint paint{color.faded(0.22), color};
  const auto snapped = [&](Point place) {
    return tool_ == Tool::joint ? snapping(options).to_feature(session, place) : snapping(options).to_grid(place);
  };
  const Point from = drag_ == Drag::draw ? snapped(start_) : start_;
  const Point to = snapped(pointer_.world);
  const Scene& scene = session.document().scene();
  if ((drag_ == Drag::move || drag_ == Drag::turn) && moved()) {
    const Figure& figure = session.run().figure();
    for (const std::string& name : session.selection.bodies) {
      const Slot slot = session.simulation().find_body(name);
      if (!figure.exists(slot)) continue;
      const Placement old = figure.placement(slot);
      const Placement next{motion_(old.position), rotate(old.rotation, direction_of(motion_.angle))};
      for (Figure::Part part : figure.parts_of(slot)) {
        for (Point& corner : part.convex.points) corner *= motion_.scale();
        part.convex.radius *= motion_.scale();
        canvas.shape(part.convex, next, paint);
      }
    }
    if (const auto index = session.selection.fluid; index && *index < scene.fluids.size()) {
      const Bounds box = bounds(scene.fluids[*index].region);
      canvas.area({motion_(box.low), motion_(box.high)}, paint);
    }
    if (session.selection.bodies.empty()) canvas.arrow(start_, motion_(start_), color);
  }
  if (drag_ == Drag::turn) canvas.dashes(motion_.pivot, pointer_.world, color);
  if (drag_ == Drag::frame) canvas.area(Bounds::between(start_, pointer_.world), {color.faded(0.08), color});
  if (drag_ == Drag::draw && from != to) {
    if (tool_ == Tool::box || tool_ == Tool::water) canvas.area(Bounds::between(from, to), paint);
    if (tool_ == Tool::circle) canvas.shape({.count = 1, .radius = glm::distance(from, to)}, {from}, paint);
    if (tool_ == Tool::capsule) canvas.shape({{from, to}, 2, capsule_radius(from, to, metre_)}, {}, paint);
    if (tool_ == Tool::joint) canvas.arrow(from, to, color, 2);
  }
  canvas.path(corners_, color, 2);
  for (const Point corner : corners_) canvas.ring(corner, color, 4);
  if (!corners_.empty() && pointer_.inside) canvas.dashes(corners_.back(), to, color, 1.5);
  if (tool_ >= Tool::box && tool_ != Tool::tiles && pointer_.inside) canvas.knob(to, color, 3);
}

}  // namespace testbed
