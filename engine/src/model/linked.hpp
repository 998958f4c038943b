// Whether this build has what a definition asks for. The switches are in topple/config.hpp.
#pragma once

#include "math/roles.hpp"
#include "topple/definitions.hpp"
#include "topple/fields.hpp"

TOPPLE_BEGIN

inline constexpr bool all_is_linked = TOPPLE_BOUNCES && TOPPLE_CONTINUOUS && TOPPLE_SLEEP && TOPPLE_EVENTS &&
                                      TOPPLE_SURFACES && TOPPLE_OUTLINES && TOPPLE_MECHANISMS && TOPPLE_TUNING &&
                                      TOPPLE_UNITS;

TOPPLE_INLINE bool is_damped(const Settings& settings) {
  return settings.linear_damping != Real(0) || settings.angular_damping != Real(0);
}

TOPPLE_INLINE bool is_unusual(Real value, Real usual) { return value != usual; }
template <class T> TOPPLE_INLINE bool is_unusual(const T& /*value*/, const T& /*usual*/) { return false; }
/// Whether an axis is locked, or any of the numbers is not its default.
TOPPLE_INLINE bool is_tuned(const BodyOptions& o) {
  constexpr BodyOptions usual;
#define TOPPLE_FIELD(name, ...) is_unusual(o.name, usual.name) ||
  return TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD) o.lock_x || o.lock_y;
#undef TOPPLE_FIELD
}

TOPPLE_INLINE bool is_linked(const Settings& settings, const void* direct) {
  return (TOPPLE_CONTINUOUS || !settings.continuous) && (TOPPLE_SLEEP || !settings.sleep) &&
         (TOPPLE_TUNING || !is_damped(settings)) &&
         (TOPPLE_UNITS || settings.units_per_metre == Real(1) || settings.units_per_metre == Real(0)) &&
         ((TOPPLE_PRECISE && direct != nullptr) || !settings.precise);
}

TOPPLE_INLINE bool is_linked(const BodyOptions& options) { return TOPPLE_TUNING || !is_tuned(options); }

TOPPLE_INLINE bool is_linked(const Geometry& g) {
  if (TOPPLE_OUTLINES && !TOPPLE_SURFACES && g.type == ShapeType::chain && g.one_sided) return false;
  return TOPPLE_OUTLINES || g.type == ShapeType::circle ||
         (g.type == ShapeType::polygon && g.points.empty() && g.radius == Real(0) && g.angle == Real(0));
}

TOPPLE_INLINE bool is_linked(const ShapeOptions& o) {
  // A hook can set a restitution.
  return (TOPPLE_BOUNCES || (o.restitution == Real(0) && !o.hooks)) &&
         (TOPPLE_EVENTS || !(o.sensor || o.contact_events || o.hooks)) &&
         (TOPPLE_SURFACES || (o.rolling_resistance == Real(0) && o.one_way == Vec2{}));
}

TOPPLE_INLINE bool is_linked(JointType type, const JointOptions& o) {
  const bool is_free_hinge = type == JointType::revolute && !o.limit.enabled && !o.motor.enabled && !o.spring.enabled;
  return (TOPPLE_MECHANISMS || is_free_hinge) && (TOPPLE_EVENTS || min(o.break_force, o.break_torque) >= unlimited);
}

TOPPLE_END
