// Whether this build has what a definition asks for. The switches are in topple/config.hpp.
#pragma once

#include "math/roles.hpp"
#include "topple/definitions.hpp"

TOPPLE_BEGIN

inline constexpr bool all_is_linked = TOPPLE_BOUNCES && TOPPLE_CONTINUOUS && TOPPLE_SLEEP && TOPPLE_EVENTS &&
                                      TOPPLE_SURFACES && TOPPLE_OUTLINES && TOPPLE_MECHANISMS && TOPPLE_TUNING;

TOPPLE_INLINE bool is_damped(const Settings& settings) {
  return settings.linear_damping != Real(0) || settings.angular_damping != Real(0);
}

TOPPLE_INLINE bool is_tuned(const BodyOptions& o) {
  return o.linear_damping > Real(0) || o.angular_damping > Real(0) || !(o.gravity_scale == Real(1)) ||
         o.max_speed < unlimited || o.max_angular_speed < unlimited || o.lock_x || o.lock_y;
}

TOPPLE_INLINE bool is_linked(const Settings& settings, const void* direct) {
  return (TOPPLE_CONTINUOUS || !settings.continuous) && (TOPPLE_SLEEP || !settings.sleep) &&
         (TOPPLE_TUNING || !is_damped(settings)) && ((TOPPLE_PRECISE && direct != nullptr) || !settings.precise);
}

TOPPLE_INLINE bool is_linked(const BodyOptions& options) { return TOPPLE_TUNING || !is_tuned(options); }

TOPPLE_INLINE bool is_linked(const Geometry& g) {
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
