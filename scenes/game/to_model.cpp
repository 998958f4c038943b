#include "scenes/game/to_model.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
namespace {

std::optional<double> unless_unlimited(Real value) {
  return value >= unlimited ? std::nullopt : std::optional(to_double(value));
}

template <class To, class From> void assign(To& to, const From& from) { to = from; }
void assign(double& to, Real from) { to = to_double(from); }
void assign(std::optional<double>& to, Real from) { to = unless_unlimited(from); }
void assign(Vec& to, Vec2 from) { to = to_model(from); }

// Each copies the fields of a table that the model has too.
#define TOPPLE_FIELD(name, ...) \
  if constexpr (requires { to.name; }) assign(to.name, from.name);
template <class Model> void take(Model& to, const Settings& from) { TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD) }
template <class Model> void take(Model& to, const BodyOptions& from) { TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD) }
template <class Model> void take(Model& to, const BodyDef& from) { TOPPLE_BODY_DEF_FIELDS(TOPPLE_FIELD) }
template <class Model> void take(Model& to, const Filter& from) { TOPPLE_FILTER_FIELDS(TOPPLE_FIELD) }
template <class Model> void take(Model& to, const ShapeOptions& from) { TOPPLE_SHAPE_OPTIONS_FIELDS(TOPPLE_FIELD) }
template <class Model> void take(Model& to, const EdgeSurface& from) { TOPPLE_EDGE_SURFACE_FIELDS(TOPPLE_FIELD) }
#undef TOPPLE_FIELD

}  // namespace

WorldSettings to_model(const Settings& settings) {
  WorldSettings model;
  take(model, settings);
  if (settings.max_substeps == 0) model.max_substeps = default_max_substeps;
  if (settings.units_per_metre == Real(0)) model.units_per_metre = 1;
  // A file need not state the default, which no `Real` holds exactly.
  if (settings.sleep_threshold == Real(0) || settings.sleep_threshold == Settings{}.sleep_threshold)
    model.sleep_threshold = WorldSettings{}.sleep_threshold;
  return model;
}

Body to_model(const BodyDef& def) {
  Body body;
  take(body, def);
  take(body, def.options);
  return body;
}

Mass to_model(const MassData& mass) { return {to_double(mass.mass), to_model(mass.center), to_double(mass.inertia)}; }

Shape to_model(const Geometry& g, const ShapeOptions& o) {
  constexpr std::array kinds{ShapeKind::circle,  ShapeKind::capsule, ShapeKind::segment,
                             ShapeKind::polygon, ShapeKind::chain,   ShapeKind::tile_grid};
  Shape shape{.type = kinds.at(static_cast<size_t>(g.type)),
              .radius = to_double(g.radius),
              .loop = g.loop,
              .columns = g.columns};
  take(shape, o);
  take(shape, o.filter);
  shape.one_sided = g.one_sided;
  for (const EdgeSurface& surface : g.surfaces) take(shape.surfaces.emplace_back(), surface);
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
  if (o.linear_spring.enabled && type == JointType::weld)
    joint.linear_spring = JointSpring{to_double(o.linear_spring.hertz), to_double(o.linear_spring.damping_ratio)};
  return joint;
}

FluidRegion to_model(const Fluid& f) {
  return {to_model(f.region),        to_double(f.density), to_double(f.linear_drag),
          to_double(f.angular_drag), to_model(f.flow),     f.mask};
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
