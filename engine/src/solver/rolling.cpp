// Rolling resistance: friction on the two bodies' relative spin, with the larger radius as its lever.
//     |torque| <= resistance x radius x normal force
#include "solver/solver.hpp"

TOPPLE_BEGIN

void solve_rolling(const Step& step, Pass pass, Span<const ConstraintRef> contacts) {
  const Core& core = step.core;
  for (const ConstraintRef& ref : contacts) {
    if (ref.form != Form::rolling_contact) continue;
    StoredContact& c = core.contacts[ref.index];
    const Pair& pair = core.pairs[c.pair];
    const Shape& shape_a = core.shapes[pair.shape[0]];
    const Shape& shape_b = core.shapes[pair.shape[1]];
    const Real radius = max(shape_a.radius, shape_b.radius);
    const AngularJacobian<1> row =
        angular_jacobian<1>(radius, radius, turning<1>(core.bodies[pair.body[0]].inverse_gyradius, c.mass_ratios.a),
                            turning<1>(core.bodies[pair.body[1]].inverse_gyradius, c.mass_ratios.b));
    const Real response = angular_response<1>(row, row);
    if (response < Real(0.001)) continue;
    Twist<1> a = step.solver_bodies[ref.slot[0]].velocity;
    Twist<1> b = step.solver_bodies[ref.slot[1]].velocity;
    const Fine before = pass == Pass::warm_start ? Fine(0) : c.rolling;
    if (pass == Pass::warm_start) {
      c.rolling = snapped(c.rolling * step.impulse_scale);
    } else {
      const Real resistance =
          max(material_of(core, shape_a).rolling_resistance, material_of(core, shape_b).rolling_resistance);
      const Fine most = (c.impulses.normal[0] + c.impulses.normal[1]) * resistance;
      c.rolling = clamp(c.rolling - over<Fine>(angular_speed<1>(row, a, b), response), -most, most);
    }
    apply_angular<1>(row, c.rolling - before, a, b);
    if (!pair.has(Pair::fixed_a)) step.solver_bodies[ref.slot[0]].velocity = a;
    if (!pair.has(Pair::fixed_b)) step.solver_bodies[ref.slot[1]].velocity = b;
  }
}

TOPPLE_END
