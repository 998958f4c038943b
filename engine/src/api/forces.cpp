#include "api/forces.hpp"

#include "graph/sleep.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

constexpr Scaled top_speed = Scaled(to_double(max_velocity));
constexpr Scaled top_acceleration = Scaled(TOPPLE_FIXED ? 16000 : 1e9);

/// Shortened, in the same direction, until neither component is above `most`.
TOPPLE_NOINLINE Vector<Scaled> saturated(Vector<Scaled> vector, Scaled most) {
  const Scaled size = max(abs(vector.x), abs(vector.y));
  return size > most ? vector * (most / size) : vector;
}

/// `linear` and `angular`, plus what an impulse or force adds to them.
struct Response {
  Vector<Scaled> linear;
  Scaled angular;

  TOPPLE_NOINLINE void add(const Body& body, Vector<Scaled> push, Scaled twist) {
    linear = linear + push * (Scaled(1) / body.mass);
    if (!(body.inverse_gyradius == Fine(0))) angular += twist / body.inertia;
  }
};

using Load = void (*)(Core&, Index, Vector<Scaled>, Scaled);

/// `at` is null for the centre of mass.
Error apply_load(Core* core, BodyId id, Load load, Vec2 linear, const Vec2* at, Real angular) {
  if (const Error error = check_change(core, id); error != Error::none) return error;
  Vec2 place = at != nullptr ? *at : Vec2{};
  to_metres(core, place);
  if (!is_valid(linear) || !is_valid(angular) || !within(place, max_coordinate)) return Error::invalid_value;
  const Body& body = core->bodies[id.index];
  if (!body.is_dynamic()) return Error::wrong_type;
  if (linear == Vec2{} && angular == Real(0)) return Error::none;
  Vector<Scaled> push = scaled(point(linear));
  Scaled twist = scaled(angular);
  if (has_units(core)) {
    // As `Scaled`, so that fixed point loses nothing of a small load.
    const Scaled units = scaled(units_of(*core));
    push = {push.x / units, push.y / units};
    twist = twist / units / units;
  }
  load(*core, static_cast<Index>(id.index), push, at != nullptr ? cross(arm_to(body, point(place)), push) : twist);
  return Error::none;
}

/// A null part stays as it is.
Error change_velocity(Core* core, BodyId id, const Vec2* linear, const Real* angular) {
  if (const Error error = check_change(core, id); error != Error::none) return error;
  if (linear != nullptr ? !is_valid(*linear) : !is_valid(*angular)) return Error::invalid_value;
  Body& body = core->bodies[id.index];
  if (body.type == BodyType::static_body) return Error::wrong_type;
  if (linear != nullptr ? !(*linear == Vec2{}) : !(*angular == Real(0))) wake(*core, static_cast<Index>(id.index));
  store_velocity(body, linear != nullptr ? scaled(point(*linear)) : scaled(body.velocity),
                 angular != nullptr ? scaled(*angular) : scaled(body.spin));
  return Error::none;
}

}  // namespace

void store_velocity(Body& body, Vector<Scaled> velocity, Scaled spin) {
  const Vector<Fine> linear = nearest<Fine>(saturated(velocity, top_speed));
  body.velocity = {body.has(Body::lock_x) ? Fine(0) : snapped(linear.x),
                   body.has(Body::lock_y) ? Fine(0) : snapped(linear.y)};
  body.spin = body.has(Body::fixed_rotation) ? Fine(0) : snapped(nearest<Fine>(clamp(spin, -top_speed, top_speed)));
  // Its boxes and its pairs were judged by the old velocity.
  body.turn_margin = -1;
}

Vector<Scaled> arm_to(const Body& body, Point at) { return scaled(at) - scaled(body.center); }

Vector<Scaled> velocity_at(const Body& body, Point at) {
  return scaled(body.velocity) + left_of(arm_to(body, at)) * scaled(body.spin);
}

void add_impulse(Core& core, Index index, Vector<Scaled> linear, Scaled angular) {
  wake(core, index);
  Body& body = core.bodies[index];
  Response velocity{scaled(body.velocity), scaled(body.spin)};
  velocity.add(body, linear, angular);
  store_velocity(body, velocity.linear, velocity.angular);
}

void add_force(Core& core, Index index, Vector<Scaled> force, Scaled torque) {
  Body& body = core.bodies[index];
  if (!body.has(Body::enabled)) return;
  wake(core, index);
  Response push{scaled(body.push), scaled(body.angular_push)};
  push.add(body, force, torque);
  body.push = nearest<Real>(saturated(push.linear, top_acceleration));
  body.angular_push = nearest<Real>(clamp(push.angular, -top_acceleration, top_acceleration));
  body.set(Body::pushed, true);
}

TOPPLE_END

TOPPLE_API_BEGIN

Error World::set_velocity(BodyId body, Vec2 velocity) {
  to_metres(core_, velocity);
  return change_velocity(core_, body, &velocity, nullptr);
}

Error World::set_angular_velocity(BodyId body, Real angular_velocity) {
  return change_velocity(core_, body, nullptr, &angular_velocity);
}

Error World::drive_to(BodyId id, const Pose& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const InMetres metric(core_, given);
  const Pose& target = *metric;
  if (!is_valid(target)) return Error::invalid_value;
  Body& body = core_->bodies[id.index];
  if (body.type == BodyType::static_body) return Error::wrong_type;
  const Angle angle = reduced(target.angle);
  const Vector<Scaled> translation =
      arm_to(body, point(target.position) + rotate(body.local_center, rotation_of(angle)));
  const Scaled turn = scaled(wrapped(angle - body.angle));
  if (!is_zero(translation) || !(turn == Scaled(0))) wake(*core_, static_cast<Index>(id.index));
  const Scaled hertz = scaled(core_->settings.hertz);
  store_velocity(body, translation * hertz, turn * hertz);
  return Error::none;
}

Error World::apply_force(BodyId body, Vec2 force) { return apply_load(core_, body, add_force, force, nullptr, 0); }

Error World::apply_force(BodyId body, Vec2 force, Vec2 point) {
  return apply_load(core_, body, add_force, force, &point, 0);
}

Error World::apply_torque(BodyId body, Real torque) { return apply_load(core_, body, add_force, {}, nullptr, torque); }

Error World::apply_impulse(BodyId body, Vec2 impulse) {
  return apply_load(core_, body, add_impulse, impulse, nullptr, 0);
}

Error World::apply_impulse(BodyId body, Vec2 impulse, Vec2 point) {
  return apply_load(core_, body, add_impulse, impulse, &point, 0);
}

Error World::apply_angular_impulse(BodyId body, Real impulse) {
  return apply_load(core_, body, add_impulse, {}, nullptr, impulse);
}

TOPPLE_API_END
