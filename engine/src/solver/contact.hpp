// The contact constraint, for W contacts at once.
//
// Contacts are rigid and speculative: a point may close its gap in a sub-step, but no more.
//     speed along the normal + gap / h >= 0,   impulse >= 0
// Both points are solved together, so that a symmetric stack stays so. They lie on one tangent and
// share one friction row. Rows are fixed for the step, and the gap follows them linearly.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

template <int W> struct Both { Fines<W> first, second; };

/// How fast each point opens, for velocities; how far it has opened, for deltas.
template <int W> TOPPLE_INLINE Both<W> opening(const Contact<W>& c, const Twist<W>& a, const Twist<W>& b, bool two) {
  const Fines<W> linear = dot(b.linear - a.linear, c.normal);
  return {is_armless<W>(c.point[0]) ? linear : linear + angular_speed<W>(c.point[0], a, b),
          two ? linear + angular_speed<W>(c.point[1], a, b) : Fines<W>(0)};
}

template <int W>
TOPPLE_INLINE Both<W> separations(const Contact<W>& c, const Twist<W>& delta_a, const Twist<W>& delta_b, bool two) {
  const Both<W> moved = opening<W>(c, delta_a, delta_b, two);
  return {c.gap.separation[0] + moved.first, c.gap.separation[1] + moved.second};
}

/// How far the contact has opened because a body is kinematic. Nothing for one that has no such body.
template <int W>
TOPPLE_REUSED Both<W> kinematic_opening(const Contact<W>& c, const Twist<W>& a, const Twist<W>& b, Unit elapsed) {
  const auto moved = [&](const Twist<W>& velocity, Units<W> mass_ratio) {
    const Units<W> part = select(mass_ratio > Units<W>(0), Units<W>(0), Units<W>(elapsed));
    return Twist<W>{velocity.linear * part, velocity.angular * part, {}};
  };
  return opening<W>(c, moved(a, c.mass_ratios.a), moved(b, c.mass_ratios.b), true);
}

/// The changes of the two impulses that bring each `excess` to zero or above, with neither impulse
/// below zero: the joint solution for the first, then each given the other.
template <int W> TOPPLE_INLINE Both<W> normal_changes(const Contact<W>& c, Both<W> excess, Both<W> impulses, bool two) {
  const Fines<W> alone = -excess.first * c.point_mass[0];
  if (!two) return {max(alone, -impulses.first), Fines<W>(0)};
  Fines<W> other = -excess.second * c.point_mass[1];
  // A point that is wide open would take the sums below out of range.
  if constexpr (TOPPLE_FIXED) other = max(other, Fines<W>(-multiple(most_contact_impulse, 2)));
  Fines<W> unbalanced = alone - other * c.coupling[0];
  if constexpr (TOPPLE_FIXED) unbalanced = clamp(unbalanced, Fines<W>(-30), Fines<W>(30));
  const Fines<W> guess = max(unbalanced * c.gain, -impulses.first);
  const Fines<W> second = max(other - guess * c.coupling[1], -impulses.second);
  return {max(alone - second * c.coupling[0], -impulses.first), second};
}

template <int W>
TOPPLE_INLINE void turn_by_points(const Contact<W>& c, Both<W> impulse, Twist<W>& a, Twist<W>& b, bool two) {
  if (!is_armless<W>(c.point[0])) apply_angular<W>(c.point[0], impulse.first, a, b);
  if (two) apply_angular<W>(c.point[1], impulse.second, a, b);
}

template <int W>
TOPPLE_INLINE void apply_impulses(const Contact<W>& c, Both<W> normal, Fines<W> friction, Twist<W>& a, Twist<W>& b,
                                  bool two) {
  turn_by_points<W>(c, normal, a, b, two);
  apply_angular<W>(c.tangent, friction, a, b);
  apply_linear<W>(c.mass_ratios, rotate(Vector<Fines<W>>{normal.first + normal.second, friction}, c.normal), a, b);
}

/// The friction impulse, within `friction_limit`, that stops the sliding. The normal's linear impulse does not change
/// it.
template <int W>
TOPPLE_INLINE Fines<W> friction_impulse(const Contact<W>& c, Fines<W> impulse, Fines<W> friction_limit,
                                        const Twist<W>& a, const Twist<W>& b) {
  const Fines<W> sliding =
      dot(b.linear - a.linear, left_of(c.normal)) + angular_speed<W>(c.tangent, a, b) + c.gap.surface_speed;
  return clamp(impulse - sliding * c.tangent_mass, -friction_limit, friction_limit);
}

template <int W> TOPPLE_REUSED void scale_impulses(ContactImpulses<W>& impulses, Reals<W> factor) {
  Fines<W>* const all[] = {&impulses.normal[0],      &impulses.normal[1],      &impulses.friction,
                           &impulses.mean_normal[0], &impulses.mean_normal[1], &impulses.mean_friction};
  for (Fines<W>* impulse : all) *impulse = scaled_impulse<W>(*impulse, factor);
}

template <int W> TOPPLE_INLINE void warm_start(Contact<W>& c, Twist<W>& a, Twist<W>& b, bool two, const Step& step) {
  ContactImpulses<W>& impulses = c.impulses;
  relax_to_mean<W>(impulses.normal[0], impulses.mean_normal[0]);
  if (two) relax_to_mean<W>(impulses.normal[1], impulses.mean_normal[1]);
  relax_to_mean<W>(impulses.friction, impulses.mean_friction);
  if (step.impulse_scale != Real(1)) scale_impulses<W>(impulses, Reals<W>(step.impulse_scale));
  impulses.total = Fines<W>(0);
  if (TOPPLE_BOUNCES) impulses.first_rebound = c.second_rebound = Fines<W>(0);
  apply_impulses<W>(c, {impulses.normal[0], two ? impulses.normal[1] : Fines<W>(0)}, impulses.friction, a, b, two);
}

/// The closing speed at which a gap is used up in one sub-step.
template <int W> TOPPLE_INLINE Fines<W> allowed_closing(Fines<W> gap, const Step& step) {
  return multiple(clamp(gap, Fines<W>(0), Fines<W>(step.widest_gap)), step.substeps);
}

/// By how much each point opens faster than it must. `gaps` are the points' separations now.
template <int W> TOPPLE_INLINE Both<W> excess_speeds(Both<W> speed, Both<W> gaps, bool two, const Step& step) {
  return {speed.first + allowed_closing<W>(gaps.first, step),
          two ? speed.second + allowed_closing<W>(gaps.second, step) : speed.second};
}

/// The lesser of the two, or the first where there is no second point.
template <int W> TOPPLE_INLINE Fines<W> least_of(const Contact<W>& c, Both<W> values, bool two) {
  return two ? select(c.gap.count == Ints<W>(2), min(values.first, values.second), values.first) : values.first;
}

/// What a point bears above its steady load.
template <int W> TOPPLE_INLINE Fines<W> surplus_of(const Contact<W>& c, int point) {
  return c.impulses.normal[point] - c.impulses.mean_normal[point];
}

/// The speed at which a contact of one point is to open, once it has sunk in under a load:
///     min(a stiff spring's impulse at this depth - impulse, steady impulse, most_recovery_speed)
/// Position iterations start afresh in each step, and would leave the overlap of a deep heap for seconds. A speed
/// builds up in the accumulated impulse instead. Only a steady impulse counts, so that bodies which merely overlap, or
/// which a blow has stopped, do not drift apart. Faces have `lift_of` instead, which lets a tall stack rest sooner.
template <int W>
TOPPLE_INLINE Fines<W> recovery_speed(Fines<W> gap, Fines<W> speed, Fines<W> impulse, const Step& step) {
  Fines<W> depth = Fines<W>(-step.sunken_depth) - gap;
  if constexpr (TOPPLE_FIXED) depth = clamp(depth, Fines<W>(0), Fines<W>(40));
  const Fines<W> load = min(impulse, Fines<W>(steady_closing_speed)) - abs(speed);
  return max(min(depth * Reals<W>(step.recovery_gain) - impulse, min(load, Fines<W>(most_recovery_speed))),
             Fines<W>(0));
}

/// As `excess_speeds`, but with the remedies for the springiness of a loaded contact.
template <int W>
TOPPLE_REUSED Both<W> damped_excess(const Contact<W>& c, Both<W> speed, Both<W> gaps, bool two, const Step& step) {
  const Fines<W> zero(0);
  const auto surplus = [&](int i) TOPPLE_INLINE_LAMBDA { return surplus_of<W>(c, i); };
  // Position iterations take out the overlap of a steady load, so a contact that rings opens a gap whenever it bears
  // less. Letting go over that gap would set a heavy load hopping for good.
  const auto allowed = [&](Fines<W> gap, int i) TOPPLE_INLINE_LAMBDA {
    const Fines<W> most = allowed_closing<W>(gap, step);
    return clamp(most + surplus(i) + surplus(i), zero, most);
  };
  Both<W> excess{speed.first + allowed(gaps.first, 0), two ? speed.second + allowed(gaps.second, 1) : speed.second};
  const Mask<W> one_point = c.gap.count == Ints<W>(1);
  if (!two || any(one_point)) {
    const Fines<W> recovery = recovery_speed<W>(gaps.first, speed.first, c.impulses.normal[0], step);
    excess.first -= two ? select(one_point, recovery, zero) : recovery;
  }
  if (!any((two ? surplus(0) + surplus(1) : surplus(0)) > Fines<W>(least_blow))) return excess;
  const Fines<W> unloading = least_of<W>(c, excess, two) - Fines<W>(least_unloading);
  // A blow at least doubles the load. Less than that is the jostling of a pile.
  const auto beyond_double = [&](int i) TOPPLE_INLINE_LAMBDA { return surplus(i) - c.impulses.mean_normal[i]; };
  const Fines<W> blow = (two ? beyond_double(0) + beyond_double(1) : beyond_double(0)) - Fines<W>(least_blow);
  const Mask<W> sheds = min(unloading, blow) > zero;
  if (!any(sheds)) return excess;
  const Fines<W> shed = select(sheds, shed_impulse<W>(blow, unloading), zero);
  return {excess.first + shed, excess.second + shed};
}

/// A kinematic body that crushes something would wind the contact up without end, and shoot it out when it slips. So it
/// pushes no harder than three times its own speed takes, and `most_crushing` for loads.
template <int W>
TOPPLE_REUSED Fines<W> most_push(const Contact<W>& c, const Twist<W>& a, const Twist<W>& b, const Step& step) {
  const Fines<W> advance = -least_of<W>(c, kinematic_opening<W>(c, a, b, 1), true);
  const Fines<W> most(most_contact_impulse);
  const Fines<W> load(times<Fine>(most_crushing, min(step.substep_time, Unit(0.01))));
  // In float, a contact that only shares its bundle with a kinematic one has no cap, as it has none by itself.
  const Fines<W> otherwise(TOPPLE_FIXED ? most_contact_impulse : Fine(TOPPLE_FIXED ? 0 : 3e38));
  return select(advance > Fines<W>(0), min(multiple(min(advance, Fines<W>(400)), 3) + load, most), otherwise);
}

template <int W>
TOPPLE_INLINE void solve_velocity(Contact<W>& c, Both<W> speed, Both<W> gaps, Twist<W>& a, Twist<W>& b, bool two,
                                  bool precise, bool kinematic, const Step& step) {
  ContactImpulses<W>& impulses = c.impulses;
  const Both<W> excess =
      precise ? damped_excess<W>(c, speed, gaps, two, step) : excess_speeds<W>(speed, gaps, two, step);
  Both<W> change = normal_changes<W>(c, excess, {impulses.normal[0], impulses.normal[1]}, two);
  // In fixed point, a tonne that rams a pebble against a wall would take the impulse out of range.
  if (TOPPLE_FIXED || kinematic) {
    const Fines<W> most = kinematic ? most_push<W>(c, a, b, step) : Fines<W>(most_contact_impulse);
    change = {min(change.first, most - impulses.normal[0]), min(change.second, most - impulses.normal[1])};
  }
  impulses.normal[0] += change.first;
  if (two) impulses.normal[1] += change.second;
  turn_by_points<W>(c, change, a, b, two);

  const Fines<W> normal = two ? impulses.normal[0] + impulses.normal[1] : impulses.normal[0];
  const Fines<W> friction = friction_impulse<W>(c, impulses.friction, normal * c.friction, a, b);
  const Fines<W> friction_change = friction - impulses.friction;
  impulses.friction = friction;
  apply_angular<W>(c.tangent, friction_change, a, b);
  apply_linear<W>(c.mass_ratios, rotate(Vector<Fines<W>>{change.first + change.second, friction_change}, c.normal), a,
                  b);
  if (step.last_iteration) impulses.total += step.substeps == 1 ? normal : normal * Units<W>(step.substep_share);
}

/// One iteration at the end of the step, for the lanes in `active`. A contact that has bounced parts at its rebound
/// speed, and any other holds, or takes back what it has pushed too much. Nothing of this is warm-started. Only the
/// supports have friction here, since with it a rebound can add energy.
template <int W>
TOPPLE_INLINE Fines<W> solve_rebound(Contact<W>& c, Mask<W> active, Both<W> excess, Twist<W>& a, Twist<W>& b, bool two,
                                     const Step& step) {
  ContactImpulses<W>& impulses = c.impulses;
  const Fines<W> zero(0);
  const Mask<W> both = c.gap.count == Ints<W>(2);
  // A bounce takes back only as much as over-relaxation can have added, since another impact may have sped it up.
  const Fines<W> overshoot = half(half(half(half(max(impulses.first_rebound, c.second_rebound)))));
  const Fines<W> given = select(impulses.first_rebound > zero, overshoot, allowed_closing<W>(impulses.total, step));
  const Fines<W> each = select(both, half(given), given);
  Both<W> found = normal_changes<W>(c, excess, {each, select(both, each, zero)}, two);
  if constexpr (!TOPPLE_FIXED) {
    const Fines<W> most(most_contact_impulse);
    found = {min(found.first, most), min(found.second, most)};
  }
  const Both<W> change{select(active, found.first, zero), select(active, found.second, zero)};
  const Fines<W> normal = change.first + change.second;
  apply_impulses<W>(c, change, zero, a, b, two);
  const Fines<W> load = select(impulses.first_rebound > zero, zero, max(normal, zero));
  apply_impulses<W>(c, {zero, zero}, friction_impulse<W>(c, zero, load * c.friction, a, b), a, b, false);
  impulses.total = select(active, max(impulses.total + normal * Units<W>(step.substep_share), zero), impulses.total);
  // The blow is over, so the next step must not start with it.
  for (int i = 0; i < 2; ++i)
    impulses.normal[i] =
        min(impulses.normal[i], towards_mean<W>(impulses.normal[i], impulses.mean_normal[i], abs(normal)));
  return normal;
}

/// Overlap would leave a tall stack only by diffusion. So where a contact bears a steady load, both bodies also move
/// up, which hands the overlap on towards the top (a mild form of Guendelman's shock propagation). Only the
/// push that both points of a face share counts, `even_push`: lifting a body as it tips would rock the stack ever
/// harder. Up is against `weight`, which is the speed that gravity and forces add to the two bodies in a sub-step.
template <int W>
TOPPLE_REUSED Vector<Fines<W>> lift_of(const Contact<W>& c, Fines<W> even_push, Vector<Fines<W>> weight,
                                       const Step& step) {
  const ContactImpulses<W>& impulses = c.impulses;
  const Fines<W> steady =
      min(impulses.normal[0] + impulses.normal[1], impulses.mean_normal[0] + impulses.mean_normal[1]);
  const Reals<W> upwards =
      clamp(-times<Real>(dot(weight, c.normal), Reals<W>(step.per_weight)), Reals<W>(-1), Reals<W>(1));
  const Fines<W> lift = even_push * (heaviness<W>(steady * upwards, step.per_load) * Units<W>(Unit(0.75)));
  return along(c.normal, select(min(c.mass_ratios.a, c.mass_ratios.b) > Units<W>(0), lift, Fines<W>(0)));
}

/// Moves the bodies out of a part of their overlap, given as `gaps`. False if there was none.
template <int W, class Weight>
TOPPLE_INLINE bool solve_position(const Contact<W>& c, Both<W> gaps, Twist<W>& a, Twist<W>& b, bool two, bool precise,
                                  Weight weight, const Step& step) {
  const Fines<W> zero(0);
  const Fines<W> deep(-step.tolerance);
  const Mask<W> overlaps = gaps.first < deep || (gaps.second < deep && c.gap.count == Ints<W>(2));
  if (!any(overlaps)) return false;
  // With one limit for all, a deep overlap in a pile would push no harder than the shallow ones around it, and stay.
  Fines<W> most(step.most_correction);
  if (precise)
    most += multiple(most * heaviness<W>(c.impulses.normal[0] + c.impulses.normal[1], multiple(step.per_load, 8)), 3);
  const auto excess = [&](Fines<W> gap) {
    const Fines<W> error = gap + Fines<W>(step.slop);
    return max(max(error, error - half(half(error))), -most);
  };
  const Both<W> error{excess(gaps.first), excess(gaps.second)};
  const Both<W> found = normal_changes<W>(c, error, {zero, zero}, two);
  const Both<W> push{select(overlaps, found.first, zero), select(overlaps, found.second, zero)};
  turn_by_points<W>(c, push, a, b, two);
  const MassRatios<W> ratios =
      precise ? loaded_ratios<W>(c.mass_ratios, c.impulses.normal[0] + c.impulses.normal[1], step.per_load)
              : c.mass_ratios;
  apply_linear<W>(ratios, along(c.normal, push.first + push.second), a, b);
  if (precise && two) {
    const Fines<W> even_push = min(push.first, push.second);
    if (!any(even_push > zero)) return true;
    const Vector<Fines<W>> lift = lift_of<W>(c, even_push, weight(), step);
    a.linear = a.linear + lift;
    b.linear = b.linear + lift;
  }
  return true;
}

/// A contact gives by its impulse times the sub-step. Divided by the step's time, like a separation. It counts for more
/// between unequal masses, where the lighter body is apt to be squeezed out. There the give of a corner under a passing
/// load counts too: position iterations take it out again and again, which would keep a heavy body rocking for ever.
template <int W> TOPPLE_REUSED Fines<W> deflection_of(const Contact<W>& c, bool two, const Step& step) {
  const Units<W> share(step.substep_share);
  const Fines<W> plain = max(c.impulses.normal[0] + c.impulses.normal[1], c.impulses.total) * share;
  const Units<W> uneven =
      select(min(c.mass_ratios.a, c.mass_ratios.b) > Units<W>(0), c.mass_ratios.a - c.mass_ratios.b, Units<W>(0));
  // The eighth power: a half at a ratio of 23 to 1.
  Units<W> weight = uneven;
  for (int i = 0; i < 3; ++i) weight = weight * weight;
  if (!any(weight > Units<W>(0))) return plain;
  Fines<W> rocking(0);
  if (two) {
    const auto surplus = [&](int i) { return surplus_of<W>(c, i) * share; };
    Twist<W> a{};
    Twist<W> b{};
    turn_by_points<W>(c, {surplus(0), surplus(1)}, a, b, true);
    // Rocking only shifts a load from corner to corner. A blow adds to it.
    const Fines<W> tilt = max(angular_speed<W>(c.point[0], a, b), angular_speed<W>(c.point[1], a, b)) -
                          multiple(abs(surplus(0) + surplus(1)), 3);
    rocking = select(c.gap.count == Ints<W>(2), multiple(clamp(tilt, rocking, Fines<W>(25)), rocking_weight), rocking);
  }
  return plain + multiple(min(plain + rocking, Fines<W>(100)) * weight, unequal_mass_weight);
}

TOPPLE_END
