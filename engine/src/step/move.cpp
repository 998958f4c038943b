// The end of a step for each body: its new pose and velocity, and what the next step needs to know of its motion.
#include "math/angle.hpp"
#include "step/phases.hpp"

TOPPLE_BEGIN

namespace {

/// Rounding to nearest keeps a resting body from creeping in fixed point.
TOPPLE_INLINE Fine distance_in(Fine speed, Unit time) {
#if TOPPLE_FIXED
  return Fine::from_raw((static_cast<int32_t>(int64_t{speed.raw} * time.raw >> 29) + 1) >> 1);
#else
  return speed * time;
#endif
}

/// Adds what it can of `way` to a coordinate, and keeps the rest for later. Returns what was added.
TOPPLE_INLINE Real shift_by(Real& coordinate, Fine& carry, Fine way) {
  const Fine whole = carry + way;
  const Real before = coordinate;
  coordinate += as<Real>(whole);
  const Real added = coordinate - before;
  carry = snapped(whole - as<Fine>(added));
  return added;
}

/// Locks, and the guard against tunnelling.
TOPPLE_NOINLINE void restrict_travel(const Step& step, Body& body, Twist<1>& travel) {
  limit_travel(step, travel);
  if (body.has(Body::lock_x)) travel.linear.x = 0;
  if (body.has(Body::lock_y)) travel.linear.y = 0;
  if (!step.core.settings.continuous || !body.is_dynamic()) return;
  const Real fraction = safe_fraction(step, body, travel);
  if (fraction < Real(1)) travel = {travel.linear * fraction, travel.angular * fraction, 0};
}

/// Returns how far the body turned or is about to, whichever is more.
TOPPLE_INLINE Real turn_body(Body& body, Fine travel, Fine spin, Unit time) {
  const Real most = times<Real>(max(abs(travel), abs(spin)), time);
  Angle turn;
  if (most < Real(3)) [[likely]] {
    turn = times<Angle>(travel, time);
  } else {
    turn = reduced(times<Real>(travel, time));
  }
  body.angle = snapped(wrapped(body.angle + turn));
  body.frame.rotation = inline_rotation_of(body.angle);
  return most;
}

/// Constants of the step, in a place where no store can change them.
struct Limits {
  Unit time;
  Fine speed, spin;
  Real still_way, still_gain;
};

/// Returns whether the body has been still for long enough to sleep.
TOPPLE_INLINE bool move_body(const Step& step, const Limits& limits, Index index, Body& body, Activity& activity,
                             Motion& motion) {
  Twist<1>& travel = motion.travel;
  const Twist<1> velocity = motion.velocity;
  body.velocity = {snapped(velocity.linear.x), snapped(velocity.linear.y)};
  body.spin = snapped(velocity.angular);
  if (abs(velocity.linear.x) > limits.speed || abs(velocity.linear.y) > limits.speed ||
      abs(velocity.angular) > limits.spin) [[unlikely]]
    limit_speed(step, body);

  Vector<Fine> way{distance_in(travel.linear.x, limits.time), distance_in(travel.linear.y, limits.time)};
  const Real core_radius = body.core_radius;
  if (as<Real>(abs(way.x) + abs(way.y)) > half(core_radius) || body.has(Body::lock_x | Body::lock_y)) [[unlikely]] {
    restrict_travel(step, body, travel);
    way = {distance_in(travel.linear.x, limits.time), distance_in(travel.linear.y, limits.time)};
  }
  const Point shift{shift_by(body.center.x, body.carry.x, way.x), shift_by(body.center.y, body.carry.y, way.y)};
  Real turn = 0;
  Real swing = 0;
  if (travel.angular != Fine(0) || velocity.angular != Fine(0)) {
    turn = turn_body(body, travel.angular, velocity.angular, limits.time);
    swing = turn * body.reach;
  }
  body.frame.origin =
      body.has(Body::offset) ? body.center - rotate(body.local_center, body.frame.rotation) : body.center;

  const Fine veer = abs(velocity.linear.x - travel.linear.x) + abs(velocity.linear.y - travel.linear.y);
  const Real stray = veer == Fine(0) ? Real(0) : times<Real>(veer, limits.time);

  activity.shift = shift;
  activity.swing = swing + stray;
  const Point next = body.center + shift;
  const Box& room = body.room;
  const Real clear =
      min(min(next.x - room.lower.x, next.y - room.lower.y), min(room.upper.x - next.x, room.upper.y - next.y));
  const Real slack = body.slack - swing;
  body.slack = min(clear - stray, slack - swing) < Real(0) ? Real(-1) : slack;
  blame(step.core, index);

  if (limits.still_gain == Real(0)) return false;
  const Real busy = max(rough_length(as<Real>(way)) + stray + swing, turn * core_radius);
  const bool moving = body.is_dynamic() ? busy > limits.still_way : !is_zero(body.velocity) || body.spin != Fine(0);
  body.still_time =
      moving || body.has(Body::never_sleeps) ? Real(0) : min(body.still_time + limits.still_gain, Real(1));
  return body.still_time >= time_to_sleep;
}

}  // namespace

bool move_bodies(const Step& step) {
  const Core& core = step.core;
  return 0 != parallel_union(core, core.awake.size, 256, [&](uint32_t begin, uint32_t end) {
           const Limits limits{step.time, nearest<Fine>(core.settings.max_speed * Real(0.7)), step.most_spin,
                               still_speed * step.time, core.settings.sleep ? nearest<Real>(step.time) : Real(0)};
           Body* const bodies = core.bodies.begin();
           Activity* const activity = core.activity.begin();
           Motion* motion = step.motions + begin + 1;
           uint32_t still = 0;
           for (const Index *at = core.awake.begin() + begin, *last = core.awake.begin() + end; at != last;
                ++at, ++motion) {
             if (TOPPLE_FOUR_LANES && last - at > 8) prefetch(bodies + at[8]);
             still |= move_body(step, limits, *at, bodies[*at], activity[*at], *motion) ? 1 : 0;
           }
           return still;
         });
}

TOPPLE_END
