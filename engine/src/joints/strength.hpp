// What a joint passes on in a step, and breaking when that is more than its strength.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// The part of an added impulse that a joint can still bear in this step, or more than 1 if it can bear all.
TOPPLE_NOINLINE inline Real bearable_part(Vector<Fine> force, Fine torque, Vector<Fine> added_force, Fine added_torque,
                                          Fine break_force, Fine break_torque) {
  const auto size = [](Vector<Fine> v) { return root(dot(scaled(v), scaled(v))); };
  const auto part = [](Scaled before, Scaled after, Fine most) {
    return after > scaled(most) ? clamp(nearest<Real>((scaled(most) - before) / (after - before)), Real(0), Real(1))
                                : Real(2);
  };
  return min(part(size(force), size(force + added_force), break_force),
             part(scaled(abs(torque)), scaled(abs(torque + added_torque)), break_torque));
}

/// Counts a sub-step's impulse towards the step's. Where that would exceed the joint's strength, the joint breaks and
/// only a part is counted. Returns that part, which is 1 for a joint that holds and 0 for one that broke earlier.
template <int W>
TOPPLE_REUSED Reals<W> pass_on(const Step& step, PreparedJoint<W>& prepared, Vector<Fines<W>> force, Fines<W> torque) {
  const Units<W> share(step.substep_share);
  JointImpulses<W>& impulses = prepared.impulses;
  force = force * share;
  torque = torque * share;
  Reals<W> part(1);
  if (TOPPLE_EVENTS && prepared.breakable) {
    const JointTuning<W>& tuning = prepared.tuning;
    const Mask<W> strained = rough_length(impulses.mean_force + force) > tuning.break_force ||
                             abs(impulses.mean_torque + torque) > tuning.break_torque;
    each_lane((lane_bits(strained) | prepared.broken) & ((1U << prepared.count) - 1), [&](int i) {
      const auto of = [i](Vector<Fines<W>> v) { return Vector<Fine>{lane(v.x, i), lane(v.y, i)}; };
      const Real bearable =
          (prepared.broken >> i & 1) != 0
              ? Real(0)
              : bearable_part(of(impulses.mean_force), lane(impulses.mean_torque, i), of(force), lane(torque, i),
                              lane(tuning.break_force, i), lane(tuning.break_torque, i));
      if (bearable > Real(1)) return;
      prepared.broken = static_cast<uint8_t>(prepared.broken | 1U << i);
      set_lane(part, i, bearable);
    });
    force = force * part;
    torque = torque * part;
  }
  impulses.mean_force = impulses.mean_force + force;
  impulses.mean_torque += torque;
  return part;
}

template <int W> TOPPLE_REUSED void scale_impulses(JointImpulses<W>& impulses, Reals<W> factor) {
  Fines<W>* const all[] = {&impulses.rigid[0], &impulses.rigid[1],      &impulses.spring,        &impulses.motor,
                           &impulses.limit,    &impulses.mean_rigid[0], &impulses.mean_rigid[1], &impulses.mean_limit};
  for (Fines<W>* impulse : all) *impulse = scaled_impulse<W>(*impulse, factor);
}

TOPPLE_END
