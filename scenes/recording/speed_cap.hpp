// Whether the world's `max_speed` is holding a body back, which the tools report because it looks like a fault.
#pragma once

#include <algorithm>

#include "scenes/simulation/simulation.hpp"

namespace topple::scenes {

/// The cap in effect, which fixed point keeps to 1,000 m/s.
inline double speed_cap(const Simulation& simulation) {
  const double asked = simulation.settings().max_speed;
  return simulation.options().number == Number::floating
             ? asked
             : std::min(asked, 1000 * simulation.settings().units_per_metre);
}

/// What to add to a report of it. Few things in metres fall that fast.
inline const char* speed_cap_hint(const Simulation& simulation) {
  const bool may_be_pixels =
      simulation.settings().units_per_metre == 1 && simulation.settings().max_speed == WorldSettings{}.max_speed;
  return may_be_pixels ? "; for a scene in pixels, set units_per_metre" : "";
}

inline bool is_at_speed_cap(const BodyView& body, double cap) {
  const Vec v = body.velocity;
  return body.exists && body.type == BodyType::dynamic && v.x * v.x + v.y * v.y >= 0.995 * cap * cap;
}

/// Looks for such a body as a run goes on, and keeps a sentence on the first.
class SpeedCapWatch {
public:
  /// Call after each step.
  void observe(const Simulation& simulation);
  /// That sentence, or nothing.
  const Notes& warnings() const { return warnings_; }

private:
  Notes warnings_;
};

}  // namespace topple::scenes
