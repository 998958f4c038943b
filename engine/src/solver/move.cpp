// The end of a step for each body.
#include "collision/collision.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

TOPPLE_NOINLINE void restrict_motion(const Step& step, Body& body, SolverBody& motion) {
  body.set(Body::sunk, false);
  Twist<1>& delta = motion.delta;
  limit_delta(step, delta);
  if (body.has(Body::lock_x)) delta.linear.x = 0;
  if (body.has(Body::lock_y)) delta.linear.y = 0;
  if (is_continuous(step.core) && body.is_dynamic()) stop_at_walls(step, body, motion);
}

bool move_bodies(const Step& step) {
  const SolverKernels& kernels = solver_kernels(step.core);
  return 0 != parallel_union(step.core, step.core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end) {
           const uint32_t rest = end - (end - begin) % kernels.width;
           const bool still = kernels.move(step, begin, rest);
           return (rest != end && one_lane_solver.move(step, rest, end)) || still ? 1U : 0U;
         });
}

TOPPLE_END
