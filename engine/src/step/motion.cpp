// Bodies on their way through the solver: in, through each sub-step, and out to their new poses.
#include "math/angle.hpp"
#include "solver/contact.hpp"
#include "step/phases.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t bodies_per_task = 512;

/// exp(-damping x time), from its series.
TOPPLE_NOINLINE Unit decay(Real damping, Unit time) {
  if (damping == Real(0)) return 1;
  const Real rough = min(damping * time, Real(100));
  if (rough > Real(0.25)) return inverse_of_large(Real(1) + rough + half(rough * rough));
  const Unit x = times<Unit>(damping, time);
  return Unit(1) - x * (Unit(1) - x * (Unit(0.5) - x * Unit(1.0 / 6)));
}

TOPPLE_NOINLINE Vector<Fine> slowed(Vector<Fine> velocity, Real most) {
  const auto speed = polar(as<Real>(velocity));
  return speed.length > most ? along(speed.direction, as<Fine>(most)) : velocity;
}

TOPPLE_INLINE void limit(Twist<1>& twist, Real most_speed, Fine most_spin) {
  if (rough_length(as<Real>(twist.linear)) > most_speed) twist.linear = slowed(twist.linear, most_speed);
  twist.angular = clamp(twist.angular, -most_spin, most_spin);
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

TOPPLE_INLINE Twist<1> driven(const Twist<1>& v, const Drive& drive) {
  return {{v.linear.x * drive.decay[0] + drive.kick.linear.x, v.linear.y * drive.decay[1] + drive.kick.linear.y},
          v.angular * drive.decay[2] + drive.kick.angular,
          v.spare * drive.decay[3] + drive.kick.spare};
}

TOPPLE_INLINE Twist<1> sum(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear + b.linear, a.angular + b.angular, a.spare + b.spare};
}
TOPPLE_INLINE Twist<1> difference(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear - b.linear, a.angular - b.angular, a.spare - b.spare};
}

TOPPLE_NOINLINE Drive drive_of(const Step& step, Body& body) {
  Drive drive{{}, {gravity_kick(step, body), 0, 0}, {1, 1, 1, 1}};
  if (!body.is_dynamic()) return drive;
  const Settings& settings = step.core.settings;
  drive.decay[0] = drive.decay[1] = decay(settings.linear_damping + body.linear_damping, step.substep_time);
  drive.decay[2] = decay(settings.angular_damping + body.angular_damping, step.substep_time);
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

/// Rounding to nearest keeps a resting body from creeping in fixed point.
TOPPLE_INLINE Fine distance_in(Fine speed, Unit time) {
#if TOPPLE_FIXED
  return Fine::from_raw((static_cast<int32_t>(int64_t{speed.raw} * time.raw >> 29) + 1) >> 1);
#else
  return speed * time;
#endif
}

/// Adds what it can of `way` to a coordinate, and keeps the rest for later.
TOPPLE_INLINE void shift(Real& coordinate, Fine& carry, Fine way) {
  const Fine whole = carry + way;
  const Real before = coordinate;
  coordinate += as<Real>(whole);
  carry = snapped(whole - as<Fine>(coordinate - before));
  // Fixed point ends here. A body that falls off the level stays at the edge instead of wrapping round.
  if constexpr (TOPPLE_FIXED) coordinate = clamp(coordinate, Real(-31000), Real(31000));
}

TOPPLE_INLINE void move(Body& body, const Twist<1>& travel, Unit time) {
  const Point before = body.center;
  shift(body.center.x, body.carry.x, distance_in(travel.linear.x, time));
  shift(body.center.y, body.carry.y, distance_in(travel.linear.y, time));
  if (travel.angular != Fine(0)) {
    const Real turn = times<Real>(travel.angular, time);
    body.angle =
        snapped(wrapped(body.angle + (abs(turn) < Real(3) ? times<Angle>(travel.angular, time) : reduced(turn))));
    body.frame.rotation = rotation_of(body.angle);
  }
  if (!body.has(Body::offset)) {
    body.frame.origin = body.center;
  } else if (travel.angular != Fine(0) || !is_zero(body.center - before)) {
    body.frame.origin = body.center - rotate(body.local_center, body.frame.rotation);
  }
}

/// A quarter turn in a sub-step.
Fine most_spin(const Step& step) {
  const Real per_substep = min(step.hertz, times<Real>(solver_range, step.substep_share)) * Real(1.5707);
  return as<Fine>(min(multiple(per_substep, step.substeps), as<Real>(solver_range)));
}

}  // namespace

bool load_motions(Step& step) {
  Core& core = step.core;
  const uint32_t slots = core.awake.size + 1;
  step.motions = core.scratch.motions.begin();
  if (core.fast_memory.size >= slots * sizeof(Motion)) step.motions = reinterpret_cast<Motion*>(core.fast_memory.data);
  step.motions[0] = {};
  const bool damped = core.settings.linear_damping != Real(0) || core.settings.angular_damping != Real(0);
  const Drive plain{{}, {step.gravity, 0, 0}, {1, 1, 1, 1}};
  const Fine spin_limit = most_spin(step);
  bool limited[TOPPLE_COMPACT ? 1 : 64] = {};
  parallel_for(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t task) {
    for (uint32_t i = begin; i < end; ++i) {
      Body& body = core.bodies[core.awake[i]];
      Twist<1> velocity{body.velocity, body.spin, 0};
      if (damped || body.has(Body::tuned | Body::pushed) || !body.is_dynamic()) {
        velocity = driven(velocity, core.scratch.drives[i + 1] = drive_of(step, body));
        if (is_limited(body)) {
          limited[task] = true;
          restrain(body, velocity);
        }
      } else {
        velocity.linear = velocity.linear + step.gravity;
        if (step.substeps > 1) core.scratch.drives[i + 1] = plain;
      }
      limit(velocity, core.settings.max_speed, spin_limit);
      step.motions[i + 1] = {velocity, {}};
      blame(core, core.awake[i]);
    }
  });
  bool any_limited = false;
  for (const bool one : limited) any_limited = any_limited || one;
  return any_limited;
}

void begin_motions(const Step& step) {
  if (step.substeps == 1 && step.core.joints.size == 0) return;
  step.core.scratch.drives[0].free = {};
  parallel_for(step.core, step.core.awake.size, 4 * bodies_per_task,
               [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
                 for (uint32_t slot = begin + 1; slot <= end; ++slot)
                   step.core.scratch.drives[slot].free = step.motions[slot].velocity;
               });
}

// Rows do not change within a step, so warm-starting the next sub-step would give each body the very
// change of velocity that constraints gave it in this one. Adding that here saves a pass over the contacts.
void advance_motions(const Step& step, bool any_limited) {
  const Core& core = step.core;
  const bool last = step.substep + 1 == step.substeps;
  parallel_for(core, core.awake.size, 2 * bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    const Unit share = step.substep_share;
    for (uint32_t slot = begin + 1; slot <= end; ++slot) {
      Motion& motion = step.motions[slot];
      Twist<1> v = motion.velocity;
      if (any_limited && is_limited(core.bodies[core.awake[slot - 1]])) restrain(core.bodies[core.awake[slot - 1]], v);
      motion.travel =
          sum(motion.travel, step.substeps == 1 ? v : Twist<1>{v.linear * share, v.angular * share, v.spare * share});
      if (last) {
        motion.velocity = v;
        continue;
      }
      Drive& drive = core.scratch.drives[slot];
      const Twist<1> constrained = difference(motion.velocity, drive.free);
      drive.free = driven(v, drive);
      motion.velocity = sum(drive.free, constrained);
    }
  });
}

bool move_bodies(const Step& step) {
  Core& core = step.core;
  const Settings& settings = core.settings;
  const Fine spin_limit = most_spin(step);
  const Real time = nearest<Real>(step.time);
  const Real still_way = still_speed * step.time;
  bool still[TOPPLE_COMPACT ? 1 : 64] = {};
  parallel_for(core, core.awake.size, bodies_per_task / 2, [&](uint32_t begin, uint32_t end, uint32_t task) {
    bool any_still = false;
    for (uint32_t i = begin; i < end; ++i) {
      const Index index = core.awake[i];
      Body& body = core.bodies[index];
      Twist<1> velocity = step.motions[i + 1].velocity;
      Twist<1>& travel = step.motions[i + 1].travel;
      limit(velocity, settings.max_speed, spin_limit);
      body.velocity = {snapped(velocity.linear.x), snapped(velocity.linear.y)};
      body.spin = snapped(velocity.angular);
      if (body.has(Body::lock_x)) travel.linear.x = 0;
      if (body.has(Body::lock_y)) travel.linear.y = 0;

      // The further of the way that it went and the way that it is about to go.
      const Real turn = times<Real>(max(abs(travel.angular), abs(velocity.angular)), step.time);
      const Real way = times<Real>(max(rough_length(travel.linear), rough_length(velocity.linear)), step.time);
      const Real motion = way + turn * body.reach + Real(TOPPLE_FIXED ? 0.00002 : 0.0);
      if (way > half(body.core_radius) && settings.continuous && body.is_dynamic()) {
        const Real fraction = safe_fraction(step, body, travel);
        if (fraction < Real(1)) {
          travel = {travel.linear * fraction, travel.angular * fraction, 0};
          body.slack = -1;
        }
      }
      move(body, travel, step.time);
      core.activity[index].motion = motion;
      body.slack -= motion;
      if (body.slack < motion) body.slack = -1;

      const bool moving = body.is_dynamic() ? motion > still_way || turn * body.core_radius > still_way
                                            : !is_zero(body.velocity) || body.spin != Fine(0);
      body.still_time =
          moving || !settings.sleep || body.has(Body::never_sleeps) ? Real(0) : min(body.still_time + time, Real(1));
      any_still = any_still || body.still_time >= time_to_sleep;
      blame(core, index);
    }
    still[task] = any_still;
  });
  bool any_still = false;
  for (const bool one : still) any_still = any_still || one;
  return any_still;
}

TOPPLE_END
