#include "scenes/game/to_model.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
namespace {

std::optional<double> unless_unlimited(Real value) {
  return value >= unlimited ? std::nullopt : std::optional(to_double(value));
}

}  // namespace

WorldSettings to_model(const Settings& s) {
  return {.gravity = to_model(s.gravity),
          .hertz = to_double(s.hertz),
          .substeps = s.substeps,
          .velocity_iterations = s.velocity_iterations,
          .position_iterations = s.position_iterations,
          .precise = s.precise,
          .linear_damping = to_double(s.linear_damping),
          .angular_damping = to_double(s.angular_damping),
          .restitution_threshold = to_double(s.restitution_threshold),
          .hit_threshold = to_double(s.hit_threshold),
          .max_speed = to_double(s.max_speed),
          .sleep = s.sleep,
          .continuous = s.continuous,
          .warm_start = s.warm_start,
          .max_substeps = s.max_substeps != 0 ? s.max_substeps : default_max_substeps};
}

Body to_model(const BodyDef& def) {
  const BodyOptions& o = def.options;
  return {.type = def.type,
          .position = to_model(def.position),
          .angle = to_double(def.angle),
          .velocity = to_model(def.velocity),
          .angular_velocity = to_double(def.angular_velocity),
          .linear_damping = to_double(o.linear_damping),
          .angular_damping = to_double(o.angular_damping),
          .gravity_scale = to_double(o.gravity_scale),
          .max_speed = unless_unlimited(o.max_speed),
          .max_angular_speed = unless_unlimited(o.max_angular_speed),
          .fixed_rotation = o.fixed_rotation,
          .lock_x = o.lock_x,
          .lock_y = o.lock_y,
          .bullet = o.bullet,
          .can_sleep = o.can_sleep,
          .awake = def.awake,
          .enabled = def.enabled};
}

Mass to_model(const MassData& mass) { return {to_double(mass.mass), to_model(mass.center), to_double(mass.inertia)}; }

Shape to_model(const Geometry& g, const ShapeOptions& o) {
  constexpr std::array kinds{ShapeKind::circle,  ShapeKind::capsule, ShapeKind::segment,
                             ShapeKind::polygon, ShapeKind::chain,   ShapeKind::tile_grid};
  Shape shape{.type = kinds.at(static_cast<size_t>(g.type)),
              .radius = to_double(g.radius),
              .loop = g.loop,
              .columns = g.columns,
              .density = to_double(o.density),
              .friction = to_double(o.friction),
              .restitution = to_double(o.restitution),
              .rolling_resistance = to_double(o.rolling_resistance),
              .surface_speed = to_double(o.surface_speed),
              .one_way = to_model(o.one_way),
              .sensor = o.sensor,
              .category = o.filter.category,
              .mask = o.filter.mask,
              .group = o.filter.group};
  for (const Vec2 point : g.points) shape.points.push_back(to_model(point));
  for (const uint8_t tile : g.tiles) shape.tiles.push_back(tile != 0 ? 1 : 0);
  if (g.type == ShapeType::capsule || g.type == ShapeType::segment) {
    shape.points = {to_model(g.a), to_model(g.b)};
  } else if (g.points.empty()) {
    if (g.type == ShapeType::polygon) shape.type = ShapeKind::box;
    shape.center = to_model(g.a);
    shape.size = to_model(g.b);
    shape.angle = to_double(g.angle);
  }
  return shape;
}

Joint to_model(JointType type, const JointOptions& o) {
  Joint joint{.type = type,
              .rest = to_double(o.rest),
              .target = to_model(o.target),
              .target_angle = to_double(o.target_angle),
              .target_velocity = to_model(o.target_velocity),
              .target_angular_velocity = to_double(o.target_angular_velocity),
              .max_force = unless_unlimited(o.max_force),
              .max_torque = unless_unlimited(o.max_torque),
              .break_force = unless_unlimited(o.break_force),
              .break_torque = unless_unlimited(o.break_torque),
              .collide = o.collide};
  if (o.limit.enabled) joint.limit = JointLimit{to_double(o.limit.lower), to_double(o.limit.upper)};
  if (o.motor.enabled) joint.motor = JointMotor{to_double(o.motor.speed), to_double(o.motor.max_force)};
  if (o.spring.enabled) joint.spring = JointSpring{to_double(o.spring.hertz), to_double(o.spring.damping_ratio)};
  return joint;
}

FluidRegion to_model(const Fluid& f) {
  return {to_model(f.region),        to_double(f.density), to_double(f.linear_drag),
          to_double(f.angular_drag), to_model(f.flow),     f.mask};
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
