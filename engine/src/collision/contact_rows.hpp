// From a manifold to the rows that the solver works with, for W contacts at once.
#pragma once

#include "geometry/manifold.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

/// A length as the speed that covers it in one step.
template <int W> TOPPLE_INLINE Fines<W> per_step(Reals<W> length, const Step& step) {
  return times<Fine>(clamp(length, Reals<W>(-step.longest_gap), Reals<W>(step.longest_gap)), Reals<W>(step.hertz));
}

/// Gives a contact the rows of a new manifold, and carries its impulses over.
template <int W>
TOPPLE_INLINE void set_rows(Contact<W>& c, const Manifold<W>& m, Fines<W> inverse_gyradius_a,
                            Fines<W> inverse_gyradius_b, const Step& step) {
  const Reals<W> zero(0);
  const Reals<W> one(1);
  const Fines<W> no_impulse(0);
  const Mask<W> kept = m.two && c.gap.count == Ints<W>(2);
  // A lone point's impulse goes to the nearer of two new ones.
  const Mask<W> to_second = m.two && m.arm_a - c.point[0].arm_a > half(m.span);
  const auto carry_over = [&](Fines<W>* impulse) {
    const Fines<W> sum = impulse[0] + impulse[1];
    impulse[0] = select(kept, impulse[0], select(to_second, no_impulse, sum));
    impulse[1] = select(kept, impulse[1], select(to_second, sum, no_impulse));
  };
  carry_over(c.impulses.normal);
  carry_over(c.impulses.mean_normal);

  const Turning<W> a = turning<W>(inverse_gyradius_a, c.mass_ratios.a);
  const Turning<W> b = turning<W>(inverse_gyradius_b, c.mass_ratios.b);
  const auto set_row = [&](AngularJacobian<W>& row, Reals<W> arm_a, Reals<W> arm_b) {
    row = {arm_a, arm_b, no_impulse, no_impulse};
    if (is_armless<W>(row)) return inverse_of_large(one);
    row = angular_jacobian<W>(arm_a, arm_b, a, b);
    return inverse_of_large(one + angular_response<W>(row, row));
  };
  c.normal = m.normal;
  c.tangent_mass = set_row(c.tangent, m.depth_a, m.depth_b);
  c.point_mass[0] = set_row(c.point[0], m.arm_a, m.arm_b);
  c.gap.separation[0] = per_step<W>(m.separation[0], step);
  c.gap.count = select(m.two, Ints<W>(2), Ints<W>(1));
  c.gap.separation[1] = no_impulse;
  c.point[1] = {zero, zero, no_impulse, no_impulse};
  c.point_mass[1] = Units<W>(0);
  c.coupling[0] = c.coupling[1] = zero;
  c.gain = one;
  if (!any(m.two)) return;

  const Units<W> mass =
      set_row(c.point[1], select(m.two, m.arm_a - m.span, zero), select(m.two, m.arm_b - m.span, zero));
  c.point_mass[1] = select(m.two, mass, Units<W>(0));
  c.gap.separation[1] = per_step<W>(m.separation[1], step);
  const Reals<W> mutual = select(m.two, one + angular_response<W>(c.point[0], c.point[1]), zero);
  c.coupling[0] = mutual * c.point_mass[0];
  c.coupling[1] = mutual * c.point_mass[1];
  const Units<W> capped_gain = inverse_of_large(multiple(one - c.coupling[0] * c.coupling[1], 32));
  c.gain = select(m.two, multiple(as<Real>(capped_gain), 32), one);
}

TOPPLE_END
