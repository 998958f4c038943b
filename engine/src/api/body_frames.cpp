// Points and vectors of a body, in its own frame and in the world.
#include "api/forces.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// Checks the body and the vector, and gives `convert(body, vector)`, which works in metres.
template <class Convert> Result<Vec2> on_body(const Core* core, BodyId id, Vec2 vector, Real bound, Convert convert) {
  const Body* body = find_body(core, id);
  if (body == nullptr) return Error::stale_handle;
  to_metres(core, vector);
  if (!within(vector, bound)) return Error::invalid_value;
  return in_units(core, vec2(convert(*body, point(vector))));
}

// As `Scaled`, so that fixed point saturates far from the body instead of wrapping round.
Vector<Scaled> turned_with(const Body& body, Point vector) {
  return rotate(scaled(vector), scaled(body.frame.rotation));
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Result<Vec2> World::world_point(BodyId body, Vec2 local) const {
  return on_body(core_, body, local, max_coordinate,
                 [](const Body& own, Point at) { return scaled(own.frame.origin) + turned_with(own, at); });
}

Result<Vec2> World::local_point(BodyId body, Vec2 in_world) const {
  return on_body(core_, body, in_world, max_coordinate, [](const Body& own, Point at) {
    return unrotate(scaled(at) - scaled(own.frame.origin), scaled(own.frame.rotation));
  });
}

Result<Vec2> World::world_vector(BodyId body, Vec2 local) const {
  return on_body(core_, body, local, unlimited, turned_with);
}

Result<Vec2> World::local_vector(BodyId body, Vec2 in_world) const {
  return on_body(core_, body, in_world, unlimited,
                 [](const Body& own, Point vector) { return unrotate(scaled(vector), scaled(own.frame.rotation)); });
}

Result<Vec2> World::point_velocity(BodyId body, Vec2 in_world) const {
  return on_body(core_, body, in_world, max_coordinate, velocity_at);
}

TOPPLE_API_END
