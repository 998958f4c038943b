// An explosion pushes each part in proportion to the width that it shows to the centre.
#include "api/forces.hpp"
#include "model/access.hpp"
#include "model/units.hpp"
#include "query/convex.hpp"

TOPPLE_BEGIN

namespace {

void blast_part(Core& core, const Shape& shape, const Explosion& explosion) {
  const Probe part = probe_of(core, shape);
  const Point center = point(explosion.center);
  const Real range = explosion.radius + explosion.falloff;
  const Box box = part.box();
  if (!overlap({half(box.lower), half(box.upper)}, padded({half(center), half(center)}, half(range)))) return;
  const Touch touch = nearest_touch(point_probe(center), part);
  if (touch.distance > range) return;
  const Direction rotation = part.frame.rotation;
  const Point middle = part.frame.origin + rotate(shape.middle, rotation);
  const Direction way = touch.distance > Real(0) ? -touch.normal : polar(middle - center).direction;
  const Direction across = unrotate(left_of(way), rotation);
  Real low = 0, high = 0;
  for (int i = 0; i < shape.count; ++i) {
    const Real offset = dot(part.vertices[i].position - shape.middle, across);
    low = min(low, offset);
    high = max(high, offset);
  }
  Scaled impulse = scaled(explosion.impulse_per_length) * scaled(high - low + shape.radius + shape.radius);
  if (touch.distance > explosion.radius) impulse *= scaled(range - touch.distance) / scaled(explosion.falloff);
  if (impulse == Scaled(0)) return;
  const Vector<Scaled> push = scaled(way) * impulse;
  add_impulse(core, shape.body, push,
              cross(arm_to(core.bodies[shape.body], middle + along(left_of(way), half(low + high))), push));
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error World::explode(const Explosion& given) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const InMetres metric(core_, given);
  const Explosion& explosion = *metric;
  if (!within(explosion.center, max_coordinate) || !in_range(explosion.radius, 0, half(max_extent)) ||
      !in_range(explosion.falloff, 0, half(max_extent)) || !is_valid(explosion.impulse_per_length)) {
    return Error::invalid_value;
  }
  // Not by the trees, which change as bodies wake.
  for (const Body& body : core.bodies) {
    if (!body.has(Body::enabled) || !body.is_dynamic()) continue;
    for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
      const Shape& part = core.shapes[at];
      if (!part.has(Shape::sensor) && (material_of(core, part).filter.category & explosion.mask) != 0) {
        blast_part(core, part, explosion);
      }
    }
  }
  return Error::none;
}

TOPPLE_API_END
