// Holding a velocity within a limit.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Static, so that a linker cannot give every caller the copy that was compiled for AVX2.
TOPPLE_NOINLINE static inline Vector<Fine> slowed(Vector<Fine> velocity, Real most) {
  const auto speed = polar(as<Real>(velocity));
  return speed.length > most ? along(speed.direction, as<Fine>(most)) : velocity;
}

TOPPLE_REUSED void limit(Twist<1>& twist, Real most_speed, Fine most_spin) {
  if (as<Real>(abs(twist.linear.x)) + as<Real>(abs(twist.linear.y)) > most_speed)
    twist.linear = slowed(twist.linear, most_speed);
  twist.angular = clamp(twist.angular, -most_spin, most_spin);
}

/// Slows a body that is past the world's limits.
TOPPLE_NOINLINE inline void limit_speed(const Step& step, Body& body) {
  Twist<1> velocity{body.velocity, body.spin, 0};
  limit(velocity, step.core.settings.max_speed, step.most_spin);
  body.velocity = velocity.linear;
  body.spin = velocity.angular;
}

TOPPLE_END
