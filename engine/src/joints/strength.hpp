// What a joint passes on in a step, and breaking when that is more than its strength.
//
// A joint never passes on more than its strength: it yields instead. The solver's joints are stiff springs, which
// overshoot a new load for a moment, so yielding alone does not show that the load is too great. A joint breaks once it
// slips faster than such an overshoot could make it.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// The part of its strength that each joint bore in the last step.
template <int W> TOPPLE_INLINE Reals<W> strain_of(const JointTuning<W>& tuning, const JointImpulses<W>& impulses) {
  const auto part = [](Fines<W> load, Fines<W> most) {
    return over<Real>(min(load, most), max(most, Fines<W>(Fine(1.0 / 1048576))));
  };
  return max(part(rough_length(impulses.mean_force), tuning.break_force),
             part(abs(impulses.mean_torque), tuning.break_torque));
}

struct Yield {
  Real part;  ///< Of the added impulse that the joint bears.
  Real slip;  ///< Over the slip at which it breaks.
};

/// For one sub-step of a force or of a torque. `before` and `after` are the step's impulse without and with it. Static,
/// so that a linker cannot give every caller the copy that was compiled for AVX2.
TOPPLE_NOINLINE static inline Yield yield_of(const Step& step, Scaled before, Scaled after, Fine strength,
                                             Real spendable) {
  const Scaled most = scaled(strength) * scaled(spendable);
  if (!(after > max(most, before))) return {1, 0};
  // What is refused remains as a speed, which lasts for a sub-step. So `after - most` is the step's mean slip speed.
  const Scaled fastest =
      min(scaled(strength) * scaled(step.substeps) * scaled(breaking_slip_share), scaled(breaking_slip_speed));
  return {max(nearest<Real>((most - before) / (after - before)), Real(0)),
          after - most < fastest ? nearest<Real>((after - most) / fastest) : Real(1)};
}

/// Returns the part of the added impulse that lane `i` bears.
template <int W>
TOPPLE_NOINLINE Real bear(const Step& step, PreparedJoint<W>& prepared, int i, Vector<Fine> added_force,
                          Fine added_torque, Real spendable) {
  if ((prepared.broken >> i & 1) != 0) return 0;
  const JointTuning<W>& tuning = prepared.tuning;
  const JointImpulses<W>& impulses = prepared.impulses;
  const auto size = [](Vector<Fine> v) { return root(dot(scaled(v), scaled(v))); };
  const Vector<Fine> force{lane(impulses.mean_force.x, i), lane(impulses.mean_force.y, i)};
  const Fine torque = lane(impulses.mean_torque, i);
  const Yield linear = yield_of(step, size(force), size(force + added_force), lane(tuning.break_force, i), spendable);
  const Yield angular =
      yield_of(step, scaled(abs(torque)), scaled(abs(torque + added_torque)), lane(tuning.break_torque, i), spendable);
  const Real slip = lane(prepared.slip, i) + max(linear.slip, angular.slip);
  set_lane(prepared.slip, i, slip);
  if (slip >= Real(1)) prepared.broken = static_cast<uint8_t>(prepared.broken | 1U << i);
  return min(linear.part, angular.part);
}

/// Counts a sub-step's impulse towards the step's. Returns the part of it that the joint bears, which is 1 unless it
/// yields, and 0 if it broke earlier.
template <int W>
TOPPLE_REUSED Reals<W> pass_on(const Step& step, PreparedJoint<W>& prepared, Vector<Fines<W>> force, Fines<W> torque) {
  const Units<W> share(step.substep_share);
  JointImpulses<W>& impulses = prepared.impulses;
  force = force * share;
  torque = torque * share;
  Reals<W> part(1);
  if (TOPPLE_EVENTS && prepared.breakable) {
    const JointTuning<W>& tuning = prepared.tuning;
    // A blow may use a whole step's strength at once, except for what the steady load needs in the later sub-steps.
    const Unit later = max(Unit(1) - step.elapsed - step.substep_share, Unit(0));
    const Reals<W> spendable = Reals<W>(1) - prepared.strain * Units<W>(later);
    const Mask<W> strained = rough_length(impulses.mean_force + force) > tuning.break_force * spendable ||
                             abs(impulses.mean_torque + torque) > tuning.break_torque * spendable;
    // Copies, so that only joints which can break pay for lanes that go through memory.
    Reals<W> borne(1);
    each_lane((lane_bits(strained) | prepared.broken) & ((1U << prepared.count) - 1), [&, x = force.x, y = force.y,
                                                                                       torque](int i) {
      set_lane(borne, i, bear<W>(step, prepared, i, {lane(x, i), lane(y, i)}, lane(torque, i), lane(spendable, i)));
    });
    part = borne;
    force = force * part;
    torque = torque * part;
  }
  impulses.mean_force = impulses.mean_force + force;
  impulses.mean_torque += torque;
  return part;
}

/// Scales what the joint applies in a sub-step.
template <int W> TOPPLE_REUSED void scale_rows(JointImpulses<W>& impulses, Reals<W> factor) {
  Fines<W>* const all[] = {&impulses.rigid[0], &impulses.rigid[1], &impulses.spring, &impulses.motor, &impulses.limit};
  for (Fines<W>* impulse : all) *impulse = scaled_impulse<W>(*impulse, factor);
}

/// For sub-steps of another length.
template <int W> TOPPLE_REUSED void scale_impulses(JointImpulses<W>& impulses, Reals<W> factor) {
  scale_rows<W>(impulses, factor);
  Fines<W>* const means[] = {&impulses.mean_rigid[0], &impulses.mean_rigid[1], &impulses.mean_limit,
                             &impulses.mean_force.x,  &impulses.mean_force.y,  &impulses.mean_torque};
  for (Fines<W>* mean : means) *mean = scaled_impulse<W>(*mean, factor);
}

TOPPLE_END
