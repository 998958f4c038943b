// The handles of shapes and water. Those of joints are in joint_handles.cpp.
#include "view/handles.hpp"

#include <algorithm>

namespace testbed {
namespace {

using scenes::Shape;
using scenes::ShapeKind;

constexpr double least_size = 0.01;  // m

/// The corners of a box, and then the middles of its sides.
constexpr std::array<std::pair<const char*, std::array<double, 2>>, 8> box_grips{{{"upper right", {1, 1}},
                                                                                  {"upper left", {-1, 1}},
                                                                                  {"lower left", {-1, -1}},
                                                                                  {"lower right", {1, -1}},
                                                                                  {"right", {1, 0}},
                                                                                  {"top", {0, 1}},
                                                                                  {"left", {-1, 0}},
                                                                                  {"bottom", {0, -1}}}};

/// Takes the sides that `grip` names to the point, and leaves the others.
Bounds resized(Bounds box, Point grip, Point to) {
  for (int axis = 0; axis < 2; ++axis) {
    if (grip[axis] > 0) box.high[axis] = std::max(to[axis], box.low[axis] + least_size);
    if (grip[axis] < 0) box.low[axis] = std::min(to[axis], box.high[axis] - least_size);
  }
  return box;
}

class ShapeHandles {
public:
  ShapeHandles(const scenes::Body& body, uint32_t index, const Snapping& snapping, double unit)
      : body_(body),
        shape_(body.shapes[index]),
        index_(index),
        frame_(placement_of(body)),
        snap_(snapping),
        unit_(unit) {}

  std::vector<Handle> make() {
    Bounds extent;
    for (const scenes::Vec corner : shape_.points) extent.add(point(corner));
    if (extent.empty()) extent = {point(shape_.center - shape_.size * 0.5), point(shape_.center + shape_.size * 0.5)};
    // Handles would cover a shape that is small on the screen, and leave nothing to move it by.
    if (glm::length(extent.size()) + 2 * shape_.radius < 20 * unit_) return {};

    if (shape_.type == ShapeKind::box) add_box();
    if (!shape_.points.empty()) add_vertices();
    if (shape_.type == ShapeKind::circle) add_radius(point(shape_.center), {1, 0});
    if (shape_.type == ShapeKind::capsule) {
      const Point along = point(shape_.points[1] - shape_.points[0]);
      add_radius(extent.center(), along == Point(0) ? Point(0, 1) : glm::normalize(left_of(along)));
    }
    if (body_.shapes.size() > 1 && shape_.type != ShapeKind::tile_grid) {
      add("shape", extent.center(), [middle = extent.center()](Shape& shape, Point to) {
        shape = reframed(shape, {to - middle}, {});
      }).color = palette::accent;
    }
    return std::move(handles_);
  }

private:
  /// `local` and the point that `change` gets are in the body's frame.
  Handle& add(std::string name, Point local, const std::function<void(Shape&, Point)>& change, bool on_grid = true) {
    const auto drag = [change, on_grid, body = body_.name, index = index_, frame = frame_, snap = snap_](Scene& scene,
                                                                                                         Point to) {
      change(named(scene.bodies, body)->shapes.at(index), frame.to_local(on_grid ? snap.to_grid(to) : to));
    };
    return handles_.emplace_back(Handle{.name = std::move(name), .place = frame_.to_world(local), .drag = drag});
  }

  void add_radius(Point center, Point outwards) {
    const bool round = shape_.type == ShapeKind::circle;
    const auto change = [center, outwards, round, snap = snap_](Shape& shape, Point to) {
      const double radius = round ? glm::distance(to, center) : std::abs(glm::dot(to - center, outwards));
      shape.radius = std::max(snap.length(radius), least_size);
    };
    add("radius", center + outwards * shape_.radius, change, false);
  }

  void add_box() {
    const Placement box{point(shape_.center), direction_of(shape_.angle)};
    const Point half = point(shape_.size) / 2.0;
    // The origin of a body that is just this box stays in its middle.
    const bool centred = body_.shapes.size() == 1 && shape_.center == scenes::Vec{};
    for (const auto& [name, signs] : box_grips) {
      const Point grip(signs[0], signs[1]);
      const bool side = grip.x * grip.y == 0;
      if (side && std::min(half.x, half.y) < 12 * unit_) continue;
      Handle& handle = add(name, box.to_world(grip * half), [=](Shape& shape, Point to) {
        const Bounds next = resized({-half, half}, grip, box.to_local(to));
        shape.size = tidy(next.size());
        shape.center = tidy(box.to_world(next.center()));
      });
      if (!centred) continue;
      handle.drag = [resize = handle.drag, name = body_.name](Scene& scene, Point to) {
        resize(scene, to);
        scenes::Body& body = *named(scene.bodies, name);
        body.position = tidy(placement_of(body).to_world(point(std::exchange(body.shapes[0].center, {}))));
      };
    }
  }

  void add_vertices() {
    const size_t count = shape_.points.size();
    const bool closed = shape_.type == ShapeKind::polygon || shape_.loop;
    const bool any_count = shape_.type == ShapeKind::polygon || shape_.type == ShapeKind::chain;
    for (size_t i = 0; i < count; ++i) {
      const Point here = point(shape_.points[i]);
      Handle& vertex =
          add(printed("vertex %zu", i + 1), here, [i](Shape& shape, Point to) { shape.points[i] = tidy(to); });
      if (any_count && count > (closed ? 3U : 2U)) {
        vertex.remove = [i, body = body_.name, index = index_](Scene& scene) {
          Shape& shape = named(scene.bodies, body)->shapes.at(index);
          shape.points.erase(shape.points.begin() + static_cast<ptrdiff_t>(i));
          if (!shape.surfaces.empty())
            shape.surfaces.erase(shape.surfaces.begin() +
                                 static_cast<ptrdiff_t>(std::min(i, shape.surfaces.size() - 1)));
        };
      }
      const Point next = point(shape_.points[(i + 1) % count]);
      if (shape_.type == ShapeKind::capsule || (!closed && i + 1 == count) || glm::distance(here, next) < 32 * unit_)
        continue;
      add(printed("new vertex %zu", i + 2), (here + next) / 2.0, [i](Shape& shape, Point to) {
        if (shape.type == ShapeKind::segment) shape.type = ShapeKind::chain;
        shape.points.insert(shape.points.begin() + static_cast<ptrdiff_t>(i) + 1, tidy(to));
        if (!shape.surfaces.empty())
          shape.surfaces.insert(shape.surfaces.begin() + static_cast<ptrdiff_t>(i), shape.surfaces.at(i));
      }).adds = true;
    }
  }

  const scenes::Body& body_;
  const Shape& shape_;
  uint32_t index_;
  Placement frame_;
  Snapping snap_;
  double unit_;
  std::vector<Handle> handles_;
};

std::vector<Handle> water_handles(const Scene& scene, size_t index, const Snapping& snapping) {
  const Bounds box = bounds(scene.fluids[index].region);
  std::vector<Handle> handles;
  for (const auto& [name, signs] : box_grips) {
    const Point grip(signs[0], signs[1]);
    handles.push_back({name, box.center() + grip * box.size() / 2.0, palette::white, [=](Scene& next, Point to) {
                         const Bounds moved = resized(box, grip, snapping.to_grid(to));
                         next.fluids[index].region = {tidy(moved.low), tidy(moved.high)};
                       }});
  }
  return handles;
}

}  // namespace

Point Snapping::to_feature(const Session& session, Point place) const {
  if (!on) return place;
  const Figure& figure = session.run().figure();
  Point best = to_grid(place);
  double nearest = reach;
  for (const Figure::Part& part : figure.parts()) {
    const auto offer = [&](Point feature) {
      const double distance = glm::distance(feature, place);
      if (distance >= nearest || session.hidden.contains(session.simulation().body_definition(part.body).name)) return;
      nearest = distance;
      best = feature;
    };
    const Placement placement = figure.placement(part.body);
    offer(point(figure.bodies()[part.body].center));
    for (int i = 0; i < part.convex.count; ++i) offer(placement.to_world(part.convex.points[i]));
  }
  return best;
}

Point place_of(const Session& session, const scenes::Label& label) {
  const Slot slot = label.body.empty() ? no_slot : session.simulation().find_body(label.body);
  const Figure& figure = session.run().figure();
  return point(label.position) + (figure.exists(slot) ? figure.placement(slot).position : Point(0));
}

std::vector<Handle> handles_of(const Session& session, const Snapping& snapping, double unit) {
  const Selection& selection = session.selection;
  const Scene& scene = session.document().scene();
  if (selection.fluid && *selection.fluid < scene.fluids.size())
    return water_handles(scene, *selection.fluid, snapping);
  if (selection.bodies.size() != 1) return joint_handles(session, snapping, unit);
  const scenes::Body* body = named(scene.bodies, *selection.bodies.begin());
  if (body == nullptr || selection.shape >= body->shapes.size()) return {};
  if (session.locked.contains(body->name) || session.hidden.contains(body->name)) return {};
  return ShapeHandles(*body, selection.shape, snapping, unit).make();
}

}  // namespace testbed
