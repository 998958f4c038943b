// The end of a step for W bodies: their new poses and velocities, and what the next step needs to know of their motion.
#pragma once

#include "math/angle.hpp"
#include "model/speed_limit.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

/// Rounding to nearest keeps a resting body from creeping in fixed point.
template <int W> TOPPLE_INLINE Vector<Fines<W>> distance_in(Vector<Fines<W>> speed, Units<W> time) {
#if TOPPLE_FIXED
  using Finer = Fixed<Fine::bits + 1>;
  const typename LaneType<Finer, W>::Type half_place(Finer::from_raw(1));
  return {as<Fine>(times<Finer>(speed.x, time) + half_place), as<Fine>(times<Finer>(speed.y, time) + half_place)};
#else
  return speed * time;
#endif
}

/// Adds what it can of `translation` to a coordinate, and keeps the rest for later. Returns what was added.
template <int W> TOPPLE_INLINE Reals<W> shift_by(Reals<W>& coordinate, Fines<W>& carry, Fines<W> translation) {
  const Fines<W> whole = carry + translation;
  const Reals<W> before = coordinate;
  coordinate += as<Real>(whole);
  const Reals<W> added = coordinate - before;
  carry = snapped(whole - as<Fine>(added));
  return added;
}

/// Returns how far the bodies turned or are about to, whichever is more.
template <int W>
TOPPLE_INLINE Reals<W> turn_bodies(Mask<W> turns, Angles<W>& angle, Fines<W> delta, Fines<W> spin, Units<W> time) {
  const Fines<W> zero(Fine(0));
  const Reals<W> most = times<Real>(max(abs(delta), abs(spin)), time);
  const Mask<W> small = most < Reals<W>(3);
  Angles<W> turn = times<Angle>(select(small, delta, zero), time);
  each_lane(lane_bits(!small), [&](int i) { set_lane(turn, i, reduced(lane(times<Real>(delta, time), i))); });
  angle = select(turns, snapped(wrapped(angle + turn)), angle);
  return most;
}

/// Whether the bodies have no pairs and stay within their padded boxes, so that they cannot meet anything.
template <int W>
TOPPLE_INLINE Mask<W> in_the_clear(const Records<Body, W>& bodies, Vector<Fines<W>> translation, Fines<W> angular,
                                   Units<W> time) {
  const Placement<W> place = gather_base<Placement>(bodies);
  const AabbMargin<W> margin = gather_base<AabbMargin>(bodies);
  const Points<W> end = place.center + as<Real>(translation);
  return overlap(margin.room, {end, end}) && times<Real>(abs(angular), time) * place.reach <= margin.turn_margin &&
         field_of(bodies, &Body::first_pair) == Indices<W>(none);
}

/// Those of `lanes` whose bodies may come near a static shape, or a kinematic one that sleeps.
template <int W>
TOPPLE_INLINE uint32_t near_walls(const Core& core, const Records<Body, W>& bodies, Points<W> translation,
                                  Reals<W> core_radius, uint32_t lanes) {
  const Placement<W> place = gather_base<Placement>(bodies);
  // So large a box could wrap round.
  if (TOPPLE_FIXED && any(place.reach > Reals<W>(500))) return lanes;
  const Boxes<W> covered = padded(swept(Boxes<W>{place.center, place.center}, translation),
                                  place.reach + half(core_radius) + Reals<W>(contact_margin));
  uint32_t found = overlapping_lanes<W>(core.nodes, core.static_tree, covered, lanes);
  if (core.scratch.any_kinematic_asleep) found |= overlapping_lanes<W>(core.nodes, core.sleeping_tree, covered, lanes);
  return found;
}

/// Constants of the step, in a place where no store can change them.
struct Limits {
  Unit time;
  Fine speed, spin;
  Real still_distance, still_gain;
};

/// Returns whether a body has been still for long enough to sleep.
template <int W>
TOPPLE_INLINE bool move_lanes(const Step& step, const Limits& limits, Body* all, Activity* activities,
                              const Index* index, SolverBody* motion) {
  const Reals<W> zero(0);
  const Units<W> time(limits.time);
  const Records<Body, W> bodies(all, listed(index));
  const FlagLanes<Body, W> flags(bodies);
  const auto core_radius = [&]() TOPPLE_INLINE_LAMBDA { return field_of(bodies, &Body::core_radius); };
  const auto delta_of = [&](int i) { return &motion[i].delta; };
  Twist<W> delta = gather<Twist, W>(delta_of);
  Vector<Fines<W>> translation = distance_in<W>(delta.linear, time);
  uint32_t restricted = lane_bits(as<Real>(abs(translation.x) + abs(translation.y)) > half(core_radius()));
  // Lanes can cheaply rule out most of the bodies that `restrict_motion` would leave as they are.
  if (W > 1 && restricted != 0) {
    uint32_t exposed = restricted;
    // In a large tree `near_walls` gives up, but this still rules out the bodies that fly alone.
    if (!step.core.pairs_were_dropped) exposed &= ~lane_bits(in_the_clear<W>(bodies, translation, delta.angular, time));
    if (exposed != 0) exposed = near_walls<W>(step.core, bodies, as<Real>(translation), core_radius(), exposed);
    restricted &= exposed | lane_bits(max(abs(delta.linear.x), abs(delta.linear.y)) > Fines<W>(limits.speed) ||
                                      abs(delta.angular) > Fines<W>(limits.spin));
  }
  restricted |= lane_bits(flags.has(Body::lock_x | Body::lock_y | Body::sunk));
  if (restricted != 0) [[unlikely]] {
    each_lane(restricted, [&](int i) { restrict_motion(step, *bodies(i), motion[i]); });
    delta = gather<Twist, W>(delta_of);
    translation = distance_in<W>(delta.linear, time);
  }

  // Each value is used up before the next is read, which keeps a processor with few registers off its stack.
  const Twist<W> velocity = gather<Twist, W>([&](int i) { return &motion[i].velocity; });
  Opened<Placement, Body, W> place(bodies);
  Opened<BodyVelocity, Body, W> moving_state(bodies);
  Opened<AabbMargin, Body, W> margin(bodies);
  moving_state->velocity = {snapped(velocity.linear.x), snapped(velocity.linear.y)};
  moving_state->spin = snapped(velocity.angular);
  const Fines<W> most_speed(limits.speed);
  Mask<W> too_fast = abs(velocity.linear.x) > most_speed || abs(velocity.linear.y) > most_speed;
  const Fines<W> veer = abs(velocity.linear.x - delta.linear.x) + abs(velocity.linear.y - delta.linear.y);
  const Reals<W> stray = any(veer != Fines<W>(0)) ? times<Real>(veer, time) : zero;

  Points<W> center{place->center.x, place->center.y};
  const Points<W> shift{shift_by<W>(center.x, margin->carry.x, translation.x),
                        shift_by<W>(center.y, margin->carry.y, translation.y)};
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) activities[index[i]].shift = {lane(shift.x, i), lane(shift.y, i)};
  place->center = center;
  place->frame.origin = center;
  const Points<W> next = center + shift;
  const Bounds<Reals<W>>& room = margin->room;
  const Mask<W> leaves_room = next.x - room.lower.x < stray || next.y - room.lower.y < stray ||
                              room.upper.x - next.x < stray || room.upper.y - next.y < stray;

  Reals<W> turn = zero, swing = zero;
  const Mask<W> turns = delta.angular != Fines<W>(0) || velocity.angular != Fines<W>(0);
  if (any(turns)) {
    too_fast = too_fast || abs(velocity.angular) > Fines<W>(limits.spin);
    turn = turn_bodies<W>(turns, moving_state->angle, delta.angular, velocity.angular, time);
    swing = turn * place->reach;
  }
  const Reals<W> strayed = swing + stray;
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) activities[index[i]].swing = lane(strayed, i);
  const Reals<W> turn_margin = margin->turn_margin - swing;
  margin->turn_margin = select(leaves_room || turn_margin < swing, Reals<W>(-1), turn_margin);

  bool still = false;
  if (TOPPLE_SLEEP && limits.still_gain != Real(0)) {
    // Position iterations jostle a resting pile a little for ever, so what they add counts for half.
    const Reals<W> way =
        max(times<Real>(rough_length(velocity.linear), time), half(rough_length(as<Real>(translation))));
    const Reals<W> busy = max(way + swing, turn * core_radius());
    const Mask<W> dynamic = are_dynamic<W>(flags);
    Reals<W> still_distance(limits.still_distance);
    each_lane(lane_bits(flags.has(Body::tuned)),
              [&](int i) { set_lane(still_distance, i, sleep_threshold_of(step.core, *bodies(i)) * limits.time); });
    const Fines<W> rest(0);
    const Mask<W> moving = (dynamic && busy > still_distance) ||
                           (!dynamic && (moving_state->velocity.x != rest || moving_state->velocity.y != rest ||
                                         moving_state->spin != rest));
    margin->still_time = select(moving || flags.has(Body::never_sleeps), zero,
                                min(margin->still_time + Reals<W>(limits.still_gain), Reals<W>(longest_turnaround)));
    still = any(margin->still_time >= Reals<W>(time_to_sleep));
  }
  if constexpr (TOPPLE_SMALL) {
    if (turns) place->frame.rotation = rotation_of(moving_state->angle);
  } else if (any(turns)) {
    place->frame.rotation = pick(turns, inline_rotation_of(moving_state->angle), place->frame.rotation);
  }
  if (any(flags.has(Body::offset))) {
    const Points<W> offset = vector_of(bodies, [](const Body& body) -> const Point& { return body.local_center; });
    place->frame.origin = place->center - rotate(offset, place->frame.rotation);
  }
  place.close();
  moving_state.close();
  margin.close();
  each_lane(lane_bits(too_fast), [&](int i) { limit_speed(step, *bodies(i)); });
  attribute_overflow(step.core, index[0]);
  return still;
}

/// The awake bodies from `begin` to `end`, which must fill the lanes.
template <int W> TOPPLE_HOT TOPPLE_WIDE bool move_range(const Step& step, uint32_t begin, uint32_t end) {
  const Core& core = step.core;
  const Limits limits{step.time, nearest<Fine>(core.settings.max_speed * Real(0.7)), step.most_spin,
                      core.settings.sleep_threshold * step.time,
                      allows_sleep(core) ? nearest<Real>(step.time) : Real(0)};
  Body* const bodies = core.bodies.begin();
  Activity* const activity = core.activity.begin();
  SolverBody* motion = step.solver_bodies + begin + 1;
  bool still = false;
  for (const Index *at = core.awake.begin() + begin, *last = core.awake.begin() + end; at != last;
       at += W, motion += W) {
    if (W > 1 && last - at >= 3 * W) {
      TOPPLE_UNROLL
      for (int i = 2 * W; i < 3 * W; ++i) prefetch(bodies + at[i]);
    }
    still |= move_lanes<W>(step, limits, bodies, activity, at, motion);
  }
  return still;
}

TOPPLE_END
