// Bodies on their way through the solver: in, and through each sub-step.

#include "model/linked.hpp"
#include "model/speed_limit.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

/// exp(-damping x time), from its series.
TOPPLE_NOINLINE Unit decay(Real damping, Unit time) {
  if (damping == Real(0)) return 1;
  const Real rough = min(damping * time, Real(100));
  if (rough > Real(0.25)) return inverse_of_large(Real(1) + rough + half(rough * rough));
  const Unit x = times<Unit>(damping, time);
  return Unit(1) - x * (Unit(1) - x * (Unit(0.5) - x * Unit(1.0 / 6)));
}

TOPPLE_NOINLINE void restrain(const Body& body, Twist<1>& twist) {
  if (body.has(Body::lock_x)) twist.linear.x = 0;
  if (body.has(Body::lock_y)) twist.linear.y = 0;
  limit(twist, body.max_speed, nearest<Fine>(body.max_angular_speed));
}

TOPPLE_INLINE bool is_limited(const Body& body) {
  return body.has(Body::tuned) &&
         (body.has(Body::lock_x | Body::lock_y) || min(body.max_speed, body.max_angular_speed) < unlimited);
}

/// Not `*`, which would drop two places of a speed even without damping.
TOPPLE_INLINE Twist<1> integrated(const Twist<1>& v, const ForceIntegration& drive) {
  return {{times<Fine>(v.linear.x, drive.decay[0]) + drive.gain.linear.x,
           times<Fine>(v.linear.y, drive.decay[1]) + drive.gain.linear.y},
          times<Fine>(v.angular, drive.decay[2]) + drive.gain.angular,
          times<Fine>(v.fourth(), drive.decay[3]) + drive.gain.fourth()};
}

TOPPLE_INLINE Twist<1> sum(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear + b.linear, a.angular + b.angular, a.fourth() + b.fourth()};
}
TOPPLE_INLINE Twist<1> difference(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear - b.linear, a.angular - b.angular, a.fourth() - b.fourth()};
}

ForceIntegration forces_on(const Step& step, Body& body) {
  ForceIntegration drive{{}, {gravity_gain(step, body), 0, 0}, {1, 1, 1, 1}};
  if (!body.is_dynamic()) return drive;
  if (TOPPLE_TUNING) {
    const Settings& settings = step.core.settings;
    drive.decay[0] = drive.decay[1] = decay(settings.linear_damping + body.linear_damping, step.substep_time);
    drive.decay[2] = decay(settings.angular_damping + body.angular_damping, step.substep_time);
  }
  if (body.has(Body::pushed)) {
    drive.gain.linear = drive.gain.linear + Vector<Fine>{times<Fine>(body.push.x, step.substep_time),
                                                         times<Fine>(body.push.y, step.substep_time)};
    drive.gain.angular = times<Fine>(body.angular_push, step.substep_time);
    body.push = {0, 0};
    body.angular_push = 0;
    body.set(Body::pushed, false);
  }
  return drive;
}

/// Returns whether the body has limits or locks.
TOPPLE_NOINLINE bool load_unusual(const Step& step, Body& body, Twist<1>& velocity, ForceIntegration& drive) {
  drive = forces_on(step, body);
  velocity = integrated({body.velocity, body.spin, 0}, drive);
  if (is_limited(body)) restrain(body, velocity);
  return is_limited(body);
}

}  // namespace

bool load_bodies(Step& step) {
  Core& core = step.core;
  const uint32_t slots = core.awake.size + 1;
  step.solver_bodies = core.scratch.solver_bodies.begin();
  if (core.fast_memory.size >= slots * sizeof(SolverBody))
    step.solver_bodies = reinterpret_cast<SolverBody*>(core.fast_memory.data);
  step.solver_bodies[0] = {};
  const bool damped = TOPPLE_TUNING && is_damped(core.settings);
  const uint32_t unusual = damped ? uint32_t{Body::alive} : Body::tuned | Body::pushed;
  return 0 != parallel_union(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end) {
           const Vector<Fine> gravity = step.gravity;
           const bool in_substeps = step.substeps > 1;
           uint32_t limited = 0;
           Body* const bodies = core.bodies.begin();
           const Index* const awake = core.awake.begin();
           SolverBody* const solver_bodies = step.solver_bodies + 1;
           for (uint32_t i = begin; i < end; ++i) {
             Body& body = bodies[awake[i]];
             SolverBody& motion = solver_bodies[i];
             motion = {{body.velocity + gravity, body.spin, 0}, {}};
             if (body.has(unusual) || !body.is_dynamic()) [[unlikely]] {
               limited |= load_unusual(step, body, motion.velocity, core.scratch.forces[i + 1]) ? 1 : 0;
             } else if (in_substeps) {
               core.scratch.forces[i + 1] = {{}, {gravity, 0, 0}, {1, 1, 1, 1}};
             }
             attribute_overflow(core, core.awake[i]);
           }
           return limited;
         });
}

void begin_integration(const Step& step) {
  if (step.substeps == 1 && step.core.joints.size == 0) return;
  step.core.scratch.forces[0].free = {};
  parallel_for(step.core, step.core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t slot = begin + 1; slot <= end; ++slot)
      step.core.scratch.forces[slot].free = step.solver_bodies[slot].velocity;
  });
}

// Rows do not change within a step, so warm-starting the next sub-step would give each body the very
// change of velocity that constraints gave it in this one. Adding that here saves a pass over the contacts.
void integrate_bodies(const Step& step, bool any_limited, uint32_t begin, uint32_t end) {
  const Core& core = step.core;
  SolverBody* const solver_bodies = step.solver_bodies + 1;
  ForceIntegration* const forces = core.scratch.forces.begin() + 1;
  for (uint32_t i = begin; TOPPLE_TUNING && i < end && any_limited; ++i) {
    const Body& body = core.bodies[core.awake[i]];
    if (!is_limited(body)) continue;
    const Twist<1> before = solver_bodies[i].velocity;
    restrain(body, solver_bodies[i].velocity);
    forces[i].free = sum(forces[i].free, difference(solver_bodies[i].velocity, before));
  }
  if (step.substeps == 1) {
    for (SolverBody& motion : Span<SolverBody>(solver_bodies + begin, end - begin)) {
      motion.delta.linear = motion.delta.linear + motion.velocity.linear;
      motion.delta.angular += motion.velocity.angular;
    }
    return;
  }
  const Unit share = step.substep_share;
  const bool last = step.substep + 1 == step.substeps;
  for (uint32_t i = begin; i < end; ++i) {
    const Twist<1> v = solver_bodies[i].velocity;
    solver_bodies[i].delta = sum(solver_bodies[i].delta, {v.linear * share, v.angular * share, v.fourth() * share});
    if (last) continue;
    const Twist<1> constrained = difference(v, forces[i].free);
    const Twist<1> free = integrated(v, forces[i]);
    forces[i].free = free;
    solver_bodies[i].velocity = sum(free, constrained);
  }
}

void integrate_bodies(const Step& step, bool any_limited) {
  parallel_for(step.core, step.core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    integrate_bodies(step, any_limited, begin, end);
  });
}

void limit_delta(const Step& step, Twist<1>& delta) {
  constexpr Real corrections = 20;
  limit(delta, step.core.settings.max_speed + corrections, step.most_spin);
}

TOPPLE_END
