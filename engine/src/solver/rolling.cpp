#include "solver/rolling.hpp"

TOPPLE_BEGIN

Rolling<1> rolling_of(const Core& core, const StoredContact& c) {
  const Pair& pair = core.pairs[c.pair];
  const Shape& a = core.shapes[pair.shape[0]];
  const Shape& b = core.shapes[pair.shape[1]];
  const Real radius = max(a.radius, b.radius);
  const AngularJacobian<1> row =
      angular_jacobian<1>(radius, radius, turning<1>(core.bodies[pair.body[0]].inverse_gyradius, c.mass_ratios.a),
                          turning<1>(core.bodies[pair.body[1]].inverse_gyradius, c.mass_ratios.b));
  // Too small a mass only takes more passes to stop the spin, and keeps fixed point in range.
  const Real mass = Real(1) / max(angular_response<1>(row, row), Real(1.0 / 16));
  return {radius,
          row.turn_a,
          row.turn_b,
          mass,
          max(material_of(core, a).rolling_resistance, material_of(core, b).rolling_resistance),
          c.rolling};
}

void roll_in_place(const Step& step, Pass pass, const ConstraintRef& ref) {
  StoredContact& c = step.core.contacts[ref.index];
  Rolling<1> rolling = rolling_of(step.core, c);
  Twist<1> a = step.solver_bodies[ref.slot[0]].velocity;
  Twist<1> b = step.solver_bodies[ref.slot[1]].velocity;
  resist_rolling<1>(step, pass, rolling, c.impulses.normal[0] + c.impulses.normal[1], a, b);
  c.rolling = rolling.impulse;
  if (c.mass_ratios.a > Unit(0)) step.solver_bodies[ref.slot[0]].velocity = a;
  if (c.mass_ratios.b > Unit(0)) step.solver_bodies[ref.slot[1]].velocity = b;
}

TOPPLE_END
