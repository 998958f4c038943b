// What "runs soundly" means for a scene that nobody has written expectations for.
#pragma once

#include "scenes/tests/format/support.hpp"

namespace topple::scenes {

/// Each body is finite, slower than 300 m/s and within `reach` of where it began; each joint is shut to `gap`.
inline void expect_sound(const Scene& scene, const Simulation& simulation, double reach, double gap) {
  for (const Body& made : scene.bodies) {
    const BodyView body = simulation.body(simulation.find_body(made.name));
    if (!body.exists) continue;
    ASSERT_LT(std::hypot(body.velocity.x, body.velocity.y), 300) << made.name;
    ASSERT_LT(std::hypot(body.position.x - made.position.x, body.position.y - made.position.y), reach) << made.name;
  }
  EXPECT_LT(simulation.health().joint_error, gap);
}

}  // namespace topple::scenes
