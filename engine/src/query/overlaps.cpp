// Overlap queries and the distance between shapes.
#include "math/angle.hpp"
#include "query/query.hpp"

TOPPLE_BEGIN

namespace {

using PartTest = Callback<bool(const Shape&)>;

/// Whether a part that comes before this one in the same shape passes.
bool earlier_part_passes(const Core& core, Index index, const Box& box, const PartTest& test) {
  const Index owner = core.shapes[index].owner;
  const Index first = core.shapes[owner].has(Shape::grid_owner) ? core.shapes[owner].place : owner;
  while (index != first) {
    index = core.shapes[index].previous;
    if (overlap(exact_box(core, core.shapes[index]), box) && test(core.shapes[index])) return true;
  }
  return false;
}

/// Visits each shape once, however many of its parts pass the test.
Error report_overlaps(Core& core, const Box& box, const QueryFilter& filter, PartTest test,
                      const Callback<bool(ShapeId)>& visit) {
  prepare_search(core);
  const ReadLock lock(core);
  constexpr int room = 16;
  Index reported[room];
  int count = 0;
  each_part_near(core, box, [&](Index index) {
    const Shape& part = core.shapes[index];
    if (!sees(core, filter, part)) return true;
    const bool seamed = part.has(Shape::seamed);
    for (int i = 0; seamed && i < count; ++i) {
      if (reported[i] == part.owner) return true;
    }
    if (!test(part)) return true;
    if (seamed && count < room) {
      reported[count++] = part.owner;
    } else if (seamed && (!overlap(exact_box(core, part), box) || earlier_part_passes(core, index, box, test))) {
      return true;
    }
    return visit(shape_id(core, index));
  });
  return Error::none;
}

Error report_touching(Core& core, const Probe& probe, const QueryFilter& filter, const Callback<bool(ShapeId)>& visit) {
  const auto touches = [&](const Shape& part) {
    return nearest_touch(probe, probe_of(core, part)).distance <= Real(0);
  };
  return report_overlaps(core, probe.box(), filter, touches, visit);
}

bool touches_box(const Core& core, const Shape& part, const Box& box) {
  const Box own = exact_box(core, part);
  if (!overlap(own, box)) return false;
  // A convex part meets any box that holds one whole side of its own.
  const bool left = box.lower.x <= own.lower.x, right = box.upper.x >= own.upper.x;
  const bool bottom = box.lower.y <= own.lower.y, top = box.upper.y >= own.upper.y;
  if ((left && right && (bottom || top)) || (bottom && top && (left || right))) return true;
  const Point lower{max(box.lower.x, own.lower.x), max(box.lower.y, own.lower.y)};
  const Point size = Point{min(box.upper.x, own.upper.x), min(box.upper.y, own.upper.y)} - lower;
  const Vertex<1> corners[] = {{{0, 0}, {0, -1}}, {{size.x, 0}, {1, 0}}, {size, {0, 1}}, {{0, size.y}, {-1, 0}}};
  const Outline<1> outline{half(size), 0, 4};
  return nearest_touch({outline, corners, {lower, upright}}, probe_of(core, part)).distance <= Real(0);
}

}  // namespace

Error QueryShape::set(const Core& core, const Geometry& form, const Pose& place) {
  const InMetres metric_form(&core, form);
  const InMetres metric_place(&core, place);
  const Geometry& geometry = *metric_form;
  const Pose& pose = *metric_place;
  if (!is_valid(pose)) return Error::invalid_value;
  if (geometry.points.size > max_polygon_points + 1 && geometry.type == ShapeType::polygon) {
    return Error::too_many_points;
  }
  frame = {point(pose.position), pose.angle == Real(0) ? upright : rotation_of(reduced(pose.angle))};
  int pieces = 0;
  const auto keep = [&](const Piece& found) {
    piece = found;
    return ++pieces == 1;
  };
  const Error error =
      (geometry.type == ShapeType::polygon ? cut_polygon : cut_primitive)(geometry, keep, units_of(core));
  return pieces > 1 ? Error::wrong_type : error;
}

TOPPLE_END

TOPPLE_API_BEGIN

Error World::overlap_point(Vec2 at, const QueryFilter& filter, Callback<bool(ShapeId)> visit) const {
  if (core_ == nullptr) return error_;
  to_metres(core_, at);
  if (!within(at, max_coordinate)) return Error::invalid_value;
  return report_touching(*core_, point_probe(point(at)), filter, visit);
}

Error World::overlap_box(const Aabb& region, const QueryFilter& filter, Callback<bool(ShapeId)> visit) const {
  if (core_ == nullptr) return error_;
  const InMetres metric(core_, region);
  if (!is_valid(*metric)) return Error::invalid_value;
  const Box box{point(metric->lower), point(metric->upper)};
  return report_overlaps(
      *core_, box, filter, [&](const Shape& part) { return touches_box(*core_, part, box); }, visit);
}

Error World::overlap_shape(const Geometry& geometry, const Pose& pose, const QueryFilter& filter,
                           Callback<bool(ShapeId)> visit) const {
  if (core_ == nullptr) return error_;
  QueryShape shape;
  if (const Error error = shape.set(*core_, geometry, pose); error != Error::none) return error;
  return report_touching(*core_, shape.probe(), filter, visit);
}

Result<Distance> World::distance(ShapeId a, ShapeId b) const {
  if (!exists(a) || !exists(b)) return Error::stale_handle;
  const Core& core = *core_;
  Touch best{unlimited};
  each_part_of(core, static_cast<Index>(a.index), [&](Index first) {
    const Probe probe = probe_of(core, core.shapes[first]);
    const Box box = probe.box();
    each_part_of(core, static_cast<Index>(b.index), [&](Index second) {
      if (best.distance <= Real(0)) return;
      const Probe part = probe_of(core, core.shapes[second]);
      const Real gap = half_gap(box, part.box());
      if (gap > half(best.distance) || (TOPPLE_FIXED && gap > half(max_extent))) return;
      const Touch touch = nearest_touch(probe, part);
      if (touch.distance < best.distance) best = touch;
    });
  });
  const Real gap = max(best.distance, Real(0));
  const Vec2 on_a = gap == unlimited ? Vec2{} : vec2(best.point + along(best.normal, gap));
  return in_units(core_, Distance{gap, on_a, vec2(best.point)});
}

TOPPLE_API_END
