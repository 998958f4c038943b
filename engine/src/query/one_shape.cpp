// Questions about one shape. They go through its parts, and need no tree.
#include "query/query.hpp"

TOPPLE_BEGIN

namespace {

/// Its distance is `unlimited` if no part is within fixed point's reach.
Touch nearest_to_point(const Core& core, ShapeId shape, Point at) {
  Touch best{unlimited};
  each_part_of(core, static_cast<Index>(shape.index), [&](Index index) {
    const Probe part = probe_of(core, core.shapes[index]);
    const Real gap = half_gap({at, at}, part.box());
    if (best.distance <= Real(0) || gap > half(best.distance) || (TOPPLE_FIXED && gap > half(max_extent))) return;
    const Touch touch = nearest_touch(point_probe(at), part);
    if (touch.distance < best.distance) best = touch;
  });
  return best;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Result<bool> World::contains(ShapeId shape, Vec2 at) const {
  if (!exists(shape)) return Error::stale_handle;
  to_metres(core_, at);
  if (!within(at, max_coordinate)) return Error::invalid_value;
  return nearest_to_point(*core_, shape, point(at)).distance <= Real(0);
}

Result<Vec2> World::closest_point(ShapeId shape, Vec2 at) const {
  if (!exists(shape)) return Error::stale_handle;
  const InMetres metric(core_, at);
  if (!within(*metric, max_coordinate)) return Error::invalid_value;
  const Touch touch = nearest_to_point(*core_, shape, point(*metric));
  if (touch.distance == unlimited) return Error::invalid_value;
  return touch.distance <= Real(0) ? at : in_units(core_, vec2(touch.point));
}

Result<CastHit> World::cast_ray_at(ShapeId shape, Vec2 origin, Vec2 translation) const {
  if (!exists(shape)) return Error::stale_handle;
  const Core& core = *core_;
  to_metres(core_, origin);
  to_metres(core_, translation);
  if (!is_in_reach(point(origin), translation)) return Error::invalid_value;
  const auto way = polar(point(translation));
  if (way.length <= Real(TOPPLE_FIXED ? 0 : 1e-12) || nearest_to_point(core, shape, point(origin)).distance < Real(0))
    return CastHit{};
  const Probe ray = point_probe(point(origin));
  const Box covered = padded(swept(ray.box(), point(translation)), touch_gap);
  CastHit hit;
  Real reach = way.length;
  each_part_of(core, static_cast<Index>(shape.index), [&](Index index) {
    const Probe part = probe_of(core, core.shapes[index]);
    Touch touch;
    if (!overlap(part.box(), covered) || !cast_probe(ray, way.direction, reach, part, touch)) return;
    reach = touch.distance;
    hit = {shape, body_id(core, core.shapes[index].body), vec2(touch.point), vec2(touch.normal),
           nearest<Real>(share_of(reach, way.length))};
  });
  return in_units(core_, hit);
}

TOPPLE_API_END
