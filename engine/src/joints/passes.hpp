// The passes over W joints of one form: hinges and welds, sliders, wheels or rods.
#pragma once

#include "joints/kernel.hpp"
#include "joints/strength.hpp"

TOPPLE_BEGIN

template <int W> TOPPLE_INLINE auto slot_reader(const PreparedJoint<W>& prepared) {
  return [&](int side, int i) { return offset_of(prepared, side, i); };
}

/// A bit for each joint that takes part in this rebound iteration.
template <int W> TOPPLE_INLINE uint32_t rebounding_lanes(const Step& step, const PreparedJoint<W>& prepared) {
  return lane_bits(ReboundReach<W>(step, slot_reader<W>(prepared)).last() >= Ints<W>(step.iteration)) &
         ((1U << prepared.count) - 1) & ~uint32_t{prepared.broken};
}

/// The changes of a joint's three impulses.
template <int W> struct RowImpulses { Fines<W> first, second, axial; };

/// Solves the block. `first` and `second` are what the rigid rows must lose. `on_axis(speed, mass)` gives the axial
/// impulse, where `speed` is what the rigid rows' impulses will add along the axis.
template <class Form, int W, class OnAxis>
TOPPLE_INLINE RowImpulses<W> solve_rows(const JacobianRows<W>& rows, Fines<W> first, Fines<W> second, bool busy,
                                        OnAxis on_axis) {
  const JointFactors<W> f = factor_rows<Form, W>(rows, busy);
  second = second - first * f.l10;
  const Fines<W> axial = busy ? on_axis(-(first * f.l20 + second * f.l21), f.mass[2]) : Fines<W>(0);
  const Fines<W> on_second = -(second * f.mass[1]) - axial * f.l21;
  return {-(first * f.mass[0]) - on_second * f.l10 - axial * f.l20, on_second, axial};
}

/// Applies the part of a rebound iteration's impulses that the joint can bear, in the `lanes` that take part.
template <class Form, int W>
TOPPLE_REUSED void apply_rebound(const Step& step, PreparedJoint<W>& prepared, const JacobianRows<W>& rows,
                                 RowImpulses<W> change, uint32_t lanes, Twist<W>* twist) {
  const Mask<W> active = mask_from<W>(lanes);
  const Reals<W> factor = select(active, Reals<W>(step.relaxation), Reals<W>(0));
  change = {change.first * factor, change.second * factor, change.axial * factor};
  // Over-relaxation can diverge in a tangle. The limit on its energy undoes that, provided the numbers stay finite.
  if constexpr (!TOPPLE_FIXED)
    change = {capped_impulse<W>(change.first), capped_impulse<W>(change.second), capped_impulse<W>(change.axial)};
  const Wrench<W> wrench = wrench_of<Form, W>(rows, change.first, change.second, change.axial, prepared.busy);
  const Reals<W> part =
      pass_on<W>(step, prepared, wrench.linear, Form::acts[2] == Acts::around ? change.axial : change.first);
  apply_wrench<W>(prepared.tuning.mass_ratios, {wrench.linear * part, wrench.spin_a * part, wrench.spin_b * part},
                  twist);
  const ReboundReach<W> reach(step, slot_reader<W>(prepared));
  reach.spread(step, slot_reader<W>(prepared), prepared.moves, lanes, reach.last(),
               abs(change.first) + abs(change.second) + abs(change.axial));
  // The blow is over, so the next step must not start with it.
  JointImpulses<W>& impulses = prepared.impulses;
  impulses.limit = towards_mean<W>(impulses.limit, impulses.mean_limit, abs(change.axial));
  // Later iterations overshoot back and forth. Shedding all of that would take a bridge's tension with each bounce.
  if (step.iteration != 0) return;
  impulses.rigid[0] = towards_mean<W>(impulses.rigid[0], Fines<W>(0), abs(change.first));
  impulses.rigid[1] = towards_mean<W>(impulses.rigid[1], Fines<W>(0), abs(change.second));
}

/// `Pass::warm_start`, `velocity`, `position`, or `rebound`. `busy` is `PreparedJoint::busy`. Returns findings.
template <class Form, int W>
TOPPLE_INLINE uint32_t run_joints(const Step& step, PreparedJoint<W>& prepared, Pass pass, bool busy) {
  const bool position = pass == Pass::position;
  const bool rebound = TOPPLE_BOUNCES && pass == Pass::rebound;
  const bool velocity = pass == Pass::velocity;
  const uint32_t lanes = rebound ? rebounding_lanes<W>(step, prepared) : ~uint32_t{prepared.broken};
  if (lanes == 0) return 0;
  const bool moved = position || (pass != Pass::warm_start && step.substep != 0);
  const JointTuning<W>& tuning = prepared.tuning;
  JointImpulses<W>& impulses = prepared.impulses;
  Twist<W> twist[2] = {};
  if (moved) gather_deltas<W>(step, prepared, twist);
  const Anchors<W> at = anchors_of<W>(step, prepared, twist, moved);
  if (velocity) gather_last<W>(step, prepared, twist);
  const JacobianRows<W> rows = Form::describe(step, at, velocity ? twist : nullptr);

  if (!position) gather_twists<W>(step, prepared, &SolverBody::velocity, twist);
  // The velocities hold the last sub-step's impulses once more, in the directions that the rows had then.
  if (pass == Pass::warm_start || (velocity && moved))
    replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
  if (pass == Pass::warm_start) {
    scatter_twists<W>(step, prepared, &SolverBody::velocity, twist);
    return 0;
  }

  if (Form::motor_row == 0 && velocity) {
    const Fines<W> lack = tuning.motor_speed - row_speed<Acts::around, W>(rows.row[0], twist);
    impulses.motor = clamp(impulses.motor + lack, -tuning.max_motor_impulse, tuning.max_motor_impulse);
    replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
  }
  const Reals<W> most = position ? most_correction<W>(step, prepared, at.gap) : Reals<W>(0);
  const RowImpulses<W> change = solve_rows<Form, W>(
      rows, position ? correction<W>(step, most, rows.error[0]) : row_speed<Form::acts[0], W>(rows.row[0], twist),
      position ? correction<W>(step, most, rows.error[1]) : row_speed<Form::acts[1], W>(rows.row[1], twist), busy,
      [&](Fines<W> speed, Units<W> mass) TOPPLE_INLINE_LAMBDA {
        const SpeedRange<W> range = allowed_speeds<Form, W>(step, tuning, rows.coordinate, position);
        if (!position) speed += row_speed<Form::acts[2], W>(rows.row[2], twist);
        return velocity ? solve_axis<Form, W>(step, prepared, range, rows.coordinate, speed, mass)
                        : limit_impulse<W>(tuning, range, Fines<W>(0), speed, mass);
      });
  if (position) {
    const Fines<W> load = abs(impulses.rigid[0]) + abs(impulses.rigid[1]) + abs(impulses.limit);
    apply_wrench<W>(loaded_ratios<W>(tuning.mass_ratios, load, step.per_load),
                    wrench_of<Form, W>(rows, change.first, change.second, change.axial, busy), twist);
  } else if (rebound) {
    apply_rebound<Form, W>(step, prepared, rows, change, lanes, twist);
  } else {
    impulses.rigid[0] = capped_impulse<W>(impulses.rigid[0] + change.first);
    impulses.rigid[1] = capped_impulse<W>(impulses.rigid[1] + change.second);
    replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
    if (step.last_iteration) {
      const Reals<W> part = pass_on<W>(step, prepared, prepared.applied.linear, angular_impulse_of<Form, W>(impulses));
      if (TOPPLE_EVENTS && any(part < Reals<W>(1))) {
        scale_rows<W>(impulses, part);
        replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
      }
    }
  }
  if (!position) clear_padding<W>(twist[0], twist[1]);
  scatter_twists<W>(step, prepared, position ? &SolverBody::delta : &SolverBody::velocity, twist,
                    velocity ? ~0U : lanes);
  return rebound ? uint32_t{found_rebound} : 0;
}

TOPPLE_END
