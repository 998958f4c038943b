#include "model/step.hpp"

TOPPLE_BEGIN

Unit inverse_of(Real value) {
#if TOPPLE_FIXED
  // Whole numbers, the usual case, take one hardware division.
  if ((value.raw & 0xffff) == 0) return Unit::from_raw(((1 << 30) + (value.raw >> 17)) / (value.raw >> 16));
#endif
  return over<Unit>(Real(1), value);
}

void set_substeps(Step& step, int substeps) {
  const Vec2 gravity = step.core.settings.gravity;
  step.substeps = substeps;
  step.substep_share = inverse_of(Real(substeps));
  step.substep_time = step.time * step.substep_share;
  step.gravity = {times<Fine>(gravity.x, step.substep_time), times<Fine>(gravity.y, step.substep_time)};
  step.per_load = is_precise(step.core) ? multiple(min(step.hertz, Real(500)) * heavy_load_inverse, substeps) : Real(0);
  if (is_precise(step.core)) {
    step.per_weight =
        multiple(min(step.hertz, Real(200)) * half(inverse_of_large(abs(gravity.x) + abs(gravity.y))), substeps);
    step.sunken_depth = times<Fine>(recovery_depth, step.hertz);
    step.recovery_gain = recovery_stiffness * step.substep_share;
  }
  step.noted_error = substeps > step.core.settings.substeps ? holding_error : Unit(1);
  step.widest_gap = solver_range * step.substep_share;
}

TOPPLE_END
