// Bodies on their way through the solver: in, and through each sub-step.

#include "solver/solver.hpp"
#include "model/linked.hpp"
#include "model/speed_limit.hpp"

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
TOPPLE_INLINE Twist<1> driven(const Twist<1>& v, const Drive& drive) {
  return {{times<Fine>(v.linear.x, drive.decay[0]) + drive.kick.linear.x,
           times<Fine>(v.linear.y, drive.decay[1]) + drive.kick.linear.y},
          times<Fine>(v.angular, drive.decay[2]) + drive.kick.angular,
          times<Fine>(v.fourth(), drive.decay[3]) + drive.kick.fourth()};
}

TOPPLE_INLINE Twist<1> sum(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear + b.linear, a.angular + b.angular, a.fourth() + b.fourth()};
}
TOPPLE_INLINE Twist<1> difference(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear - b.linear, a.angular - b.angular, a.fourth() - b.fourth()};
}

Drive drive_of(const Step& step, Body& body) {
  Drive drive{{}, {gravity_kick(step, body), 0, 0}, {1, 1, 1, 1}};
  if (!body.is_dynamic()) return drive;
  if (TOPPLE_TUNING) {
    const Settings& settings = step.core.settings;
    drive.decay[0] = drive.decay[1] = decay(settings.linear_damping + body.linear_damping, step.substep_time);
    drive.decay[2] = decay(settings.angular_damping + body.angular_damping, step.substep_time);
  }
  if (body.has(Body::pushed)) {
    drive.kick.linear = drive.kick.linear + Vector<Fine>{times<Fine>(body.push.x, step.substep_time),
                                                         times<Fine>(body.push.y, step.substep_time)};
    drive.kick.angular = times<Fine>(body.angular_push, step.substep_time);
    body.push = {0, 0};
    body.angular_push = 0;
    body.set(Body::pushed, false);
  }
  return drive;
}

/// Returns whether the body has limits or locks.
TOPPLE_NOINLINE bool load_unusual(const Step& step, Body& body, Twist<1>& velocity, Drive& drive) {
  drive = drive_of(step, body);
  velocity = driven({body.velocity, body.spin, 0}, drive);
  if (is_limited(body)) restrain(body, velocity);
  return is_limited(body);
}

}  // namespace

bool load_motions(Step& step) {
  Core& core = step.core;
  const uint32_t slots = core.awake.size + 1;
  step.motions = core.scratch.motions.begin();
  if (core.fast_memory.size >= slots * sizeof(Motion)) step.motions = reinterpret_cast<Motion*>(core.fast_memory.data);
  step.motions[0] = {};
  const bool damped = TOPPLE_TUNING && is_damped(core.settings);
  const uint32_t unusual = damped ? uint32_t{Body::alive} : Body::tuned | Body::pushed;
  return 0 != parallel_union(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end) {
           const Vector<Fine> gravity = step.gravity;
           const bool in_substeps = step.substeps > 1;
           uint32_t limited = 0;
           Body* const bodies = core.bodies.begin();
           const Index* const awake = core.awake.begin();
           Motion* const motions = step.motions + 1;
           for (uint32_t i = begin; i < end; ++i) {
             Body& body = bodies[awake[i]];
             Motion& motion = motions[i];
             motion = {{body.velocity + gravity, body.spin, 0}, {}};
             if (body.has(unusual) || !body.is_dynamic()) [[unlikely]] {
               limited |= load_unusual(step, body, motion.velocity, core.scratch.drives[i + 1]) ? 1 : 0;
             } else if (in_substeps) {
               core.scratch.drives[i + 1] = {{}, {gravity, 0, 0}, {1, 1, 1, 1}};
             }
             blame(core, core.awake[i]);
           }
           return limited;
         });
}

void begin_motions(const Step& step) {
  if (step.substeps == 1 && step.core.joints.size == 0) return;
  step.core.scratch.drives[0].free = {};
  parallel_for(step.core, step.core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t slot = begin + 1; slot <= end; ++slot)
      step.core.scratch.drives[slot].free = step.motions[slot].velocity;
  });
}

// Rows do not change within a step, so warm-starting the next sub-step would give each body the very
// change of velocity that constraints gave it in this one. Adding that here saves a pass over the contacts.
void advance_motions(const Step& step, bool any_limited, uint32_t begin, uint32_t end) {
  const Core& core = step.core;
  Motion* const motions = step.motions + 1;
  Drive* const drives = core.scratch.drives.begin() + 1;
  for (uint32_t i = begin; TOPPLE_TUNING && i < end && any_limited; ++i) {
    const Body& body = core.bodies[core.awake[i]];
    if (!is_limited(body)) continue;
    const Twist<1> before = motions[i].velocity;
    restrain(body, motions[i].velocity);
    drives[i].free = sum(drives[i].free, difference(motions[i].velocity, before));
  }
  if (step.substeps == 1) {
    for (Motion& motion : Span<Motion>(motions + begin, end - begin)) {
      motion.travel.linear = motion.travel.linear + motion.velocity.linear;
      motion.travel.angular += motion.velocity.angular;
    }
    return;
  }
  const Unit share = step.substep_share;
  const bool last = step.substep + 1 == step.substeps;
  for (uint32_t i = begin; i < end; ++i) {
    const Twist<1> v = motions[i].velocity;
    motions[i].travel = sum(motions[i].travel, {v.linear * share, v.angular * share, v.fourth() * share});
    if (last) continue;
    const Twist<1> constrained = difference(v, drives[i].free);
    const Twist<1> free = driven(v, drives[i]);
    drives[i].free = free;
    motions[i].velocity = sum(free, constrained);
  }
}

void advance_motions(const Step& step, bool any_limited) {
  parallel_for(step.core, step.core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    advance_motions(step, any_limited, begin, end);
  });
}

void limit_travel(const Step& step, Twist<1>& travel) {
  constexpr Real corrections = 20;
  limit(travel, step.core.settings.max_speed + corrections, step.most_spin);
}

TOPPLE_END
