// Rolling resistance: friction on the two bodies' relative spin, with the larger radius as its lever.
//     |torque| <= resistance x radius x normal force
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// All zeros for a contact without any.
template <int W> struct Rolling {
  Reals<W> lever;
  Fines<W> turn_a, turn_b;  ///< As in `AngularJacobian`.
  Reals<W> mass, resistance;
  Fines<W> impulse;
};

Rolling<1> rolling_of(const Core& core, const StoredContact& contact);
/// For the warm start and the velocity passes of a contact that is solved in place.
void roll_in_place(const Step& step, Pass pass, const ConstraintRef& ref);

/// For the warm start and the velocity passes. `load` is the contact's normal impulse.
template <int W>
TOPPLE_INLINE void resist_rolling(const Step& step, Pass pass, Rolling<W>& r, Fines<W> load, Twist<W>& a, Twist<W>& b) {
  const AngularJacobian<W> row{r.lever, r.lever, r.turn_a, r.turn_b};
  if (pass == Pass::warm_start) {
    r.impulse = snapped(r.impulse * Reals<W>(step.impulse_scale));
    return apply_angular<W>(row, r.impulse, a, b);
  }
  const Fines<W> before = r.impulse;
  const Fines<W> most = load * r.resistance;
  const Reals<W> wanted = times<Real>(angular_speed<W>(row, a, b), r.mass);
  r.impulse = clamp(before - as<Fine>(clamp(wanted, Reals<W>(-500), Reals<W>(500))), -most, most);
  apply_angular<W>(row, r.impulse - before, a, b);
}

TOPPLE_END
