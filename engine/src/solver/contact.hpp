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

/// How fast each point opens, for velocities; how far it has opened, for travel.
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

/// The changes of the two impulses that bring each `excess` to zero or above, with neither impulse
/// below zero: the joint solution for the first, then each given the other.
template <int W> TOPPLE_INLINE Both<W> normal_changes(const Contact<W>& c, Both<W> excess, Both<W> impulses, bool two) {
  const Fines<W> alone = -excess.first * c.point_mass[0];
  if (!two) return {max(alone, -impulses.first), Fines<W>(0)};
  const Fines<W> other = -excess.second * c.point_mass[1];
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

template <int W> TOPPLE_REUSED void rescale(Fines<W>& impulse, Fines<W>& usual, const Step& step) {
  impulse = impulse * Reals<W>(step.impulse_scale);
  usual = usual * Reals<W>(step.impulse_scale);
}

/// Warm starting makes a contact a spring, on which a tall pile would ring for minutes. Drawing each
/// impulse towards its running mean damps that, as in a viscoelastic solid, and leaves a steady impulse as it is.
template <int W> TOPPLE_INLINE void warm_start(Contact<W>& c, Twist<W>& a, Twist<W>& b, bool two, const Step& step) {
  const auto settle = [&](Fines<W>& impulse, Fines<W>& usual) {
    const Fines<W> eighth = half(half(half(impulse - usual)));
    impulse = snapped(impulse - eighth);
    usual = snapped(usual + half(eighth));
    if (step.impulse_scale != Real(1)) rescale<W>(impulse, usual, step);
  };
  settle(c.impulses.normal[0], c.impulses.mean_normal[0]);
  if (two) settle(c.impulses.normal[1], c.impulses.mean_normal[1]);
  settle(c.impulses.friction, c.impulses.mean_friction);
  c.impulses.total = Fines<W>(0);
  apply_impulses<W>(c, {c.impulses.normal[0], two ? c.impulses.normal[1] : Fines<W>(0)}, c.impulses.friction, a, b,
                    two);
}

/// `gaps` are the points' separations now.
template <int W>
TOPPLE_INLINE void solve_velocity(Contact<W>& c, Both<W> gaps, Twist<W>& a, Twist<W>& b, bool two, const Step& step) {
  const auto allowed = [&](Fines<W> gap) {
    return multiple(clamp(gap, Fines<W>(0), Fines<W>(step.widest_gap)), step.substeps);
  };
  const Both<W> speed = opening<W>(c, a, b, two);
  const Both<W> excess{speed.first + allowed(gaps.first), two ? speed.second + allowed(gaps.second) : speed.second};
  const Both<W> change = normal_changes<W>(c, excess, {c.impulses.normal[0], c.impulses.normal[1]}, two);
  c.impulses.normal[0] += change.first;
  if (two) c.impulses.normal[1] += change.second;
  turn_by_points<W>(c, change, a, b, two);

  const Fines<W> impulse = two ? c.impulses.normal[0] + c.impulses.normal[1] : c.impulses.normal[0];
  const Fines<W> friction = friction_impulse<W>(c, c.impulses.friction, impulse * c.friction, a, b);
  const Fines<W> friction_change = friction - c.impulses.friction;
  c.impulses.friction = friction;
  apply_angular<W>(c.tangent, friction_change, a, b);
  apply_linear<W>(c.mass_ratios, rotate(Vector<Fines<W>>{change.first + change.second, friction_change}, c.normal), a,
                  b);
  if (step.last_iteration) c.impulses.total += step.substeps == 1 ? impulse : impulse * Units<W>(step.substep_share);
}

/// Moves the bodies' travel out of a part of their overlap. False if there was none.
template <int W>
TOPPLE_INLINE bool solve_position(const Contact<W>& c, Twist<W>& a, Twist<W>& b, bool two, const Step& step) {
  const Fines<W> zero(0);
  const Both<W> gaps = separations<W>(c, a, b, two);
  const Fines<W> deep(-step.tolerance);
  const Mask<W> overlaps = gaps.first < deep || (gaps.second < deep && c.gap.count == Ints<W>(2));
  if (!any(overlaps)) return false;
  const auto excess = [&](Fines<W> gap) {
    const Fines<W> error = gap + Fines<W>(step.slop);
    return max(max(error, error - half(half(error))), Fines<W>(-step.most_correction));
  };
  const Both<W> error{excess(gaps.first), excess(gaps.second)};
  const Both<W> found = normal_changes<W>(c, error, {zero, zero}, two);
  const Both<W> push{select(overlaps, found.first, zero), select(overlaps, found.second, zero)};
  turn_by_points<W>(c, push, a, b, two);
  apply_linear<W>(c.mass_ratios, along(c.normal, push.first + push.second), a, b);
  return true;
}

/// Brings the separations to the end of the step, so that the contact can serve the next one too.
template <int W>
TOPPLE_INLINE void close_step(Contact<W>& c, const Twist<W>& delta_a, const Twist<W>& delta_b, bool two) {
  const Both<W> gaps = separations<W>(c, delta_a, delta_b, two);
  c.gap.separation[0] = gaps.first;
  c.gap.separation[1] = select(c.gap.count == Ints<W>(2), gaps.second, Fines<W>(0));
}

TOPPLE_END
