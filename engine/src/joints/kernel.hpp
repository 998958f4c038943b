// Solves the three rows of a joint as one block, by LDL^T. The axis comes last, so its spring, motor
// and limit meet the mass that is left once the rigid rows hold: a hinged arm's, not just the arm's own.
#pragma once

#include "joints/rows.hpp"

TOPPLE_BEGIN

template <int W>
TOPPLE_INLINE void gather_twists(const Step& step, const JointFrames<W>& frames, Twist<1> SolverBody::*field,
                                 Twist<W>* twists) {
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    twists[side] = gather<Twist, W>([&](int i) { return &(step.solver_bodies[lane(frames.slot[side], i)].*field); });
  }
}

/// The velocities of the last sub-step, with gravity.
template <int W> TOPPLE_INLINE void gather_last(const Step& step, const JointFrames<W>& frames, Twist<W>* twists) {
  const ForceIntegration* forces = step.core.scratch.forces.begin();
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    twists[side] = gather<Twist, W>([&](int i) { return &forces[lane(frames.slot[side], i)].free; });
  }
}

template <int W>
TOPPLE_INLINE void scatter_twists(const Step& step, const PreparedJoint<W>& prepared, Twist<1> SolverBody::*field,
                                  const Twist<W>* twists) {
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    const Ints<W>& slot = prepared.frames.slot[side];
    const Units<W> share = side == 0 ? prepared.tuning.mass_ratios.a : prepared.tuning.mass_ratios.b;
    scatter<Twist, W>(
        twists[side], [&](int i) { return &(step.solver_bodies[lane(slot, i)].*field); },
        lane_bits(share > Units<W>(Unit(0)) && slot != Ints<W>(0)));
  }
}

template <Acts How, int W> TOPPLE_INLINE Fines<W> row_speed(const JointRow<W>& row, const Twist<W>* twist) {
  if constexpr (How == Acts::nowhere) return Fines<W>(Fine(0));
  const Fines<W> speed = angular_speed<W>(row.angular, twist[0], twist[1]) - row.drift;
  const Vector<Fines<W>> linear = twist[1].linear - twist[0].linear;
  if constexpr (How == Acts::along_x) return speed + linear.x;
  if constexpr (How == Acts::along_y) return speed + linear.y;
  if constexpr (How == Acts::along) return speed + dot(linear, row.direction);
  return speed;
}

template <Acts How, int W> TOPPLE_INLINE void add_row(Wrench<W>& sum, const JointRow<W>& row, Fines<W> impulse) {
  if constexpr (How == Acts::nowhere) return;
  if constexpr (How == Acts::along_x) sum.linear.x += impulse;
  if constexpr (How == Acts::along_y) sum.linear.y += impulse;
  if constexpr (How == Acts::along) sum.linear = sum.linear + along(row.direction, impulse);
  sum.spin_a += impulse * row.angular.turn_a;
  sum.spin_b += impulse * row.angular.turn_b;
}

template <class Form, int W>
TOPPLE_REUSED Wrench<W> wrench_of(const JacobianRows<W>& rows, Fines<W> first, Fines<W> second, Fines<W> axial,
                                  bool busy) {
  const Fines<W> zero(Fine(0));
  Wrench<W> sum{{zero, zero}, zero, zero};
  add_row<Form::acts[0], W>(sum, rows.row[0], first);
  add_row<Form::acts[1], W>(sum, rows.row[1], second);
  if (busy) add_row<Form::acts[2], W>(sum, rows.row[2], axial);
  return sum;
}

template <class Form, int W>
TOPPLE_INLINE Wrench<W> wrench_of(const JacobianRows<W>& rows, const JointImpulses<W>& impulses, bool busy) {
  const Fines<W> passive = impulses.spring + impulses.limit;
  if constexpr (Form::motor_row == 0) return wrench_of<Form, W>(rows, impulses.motor, impulses.rigid[1], passive, busy);
  return wrench_of<Form, W>(rows, impulses.rigid[0], impulses.rigid[1], passive + impulses.motor, busy);
}

template <int W>
TOPPLE_REUSED void apply_wrench(const MassRatios<W>& mass_ratios, const Wrench<W>& wrench, Twist<W>* twist) {
  apply_linear<W>(mass_ratios, wrench.linear, twist[0], twist[1]);
  twist[0].angular -= wrench.spin_a;
  twist[1].angular += wrench.spin_b;
}

/// Makes the velocities hold `wrench` in place of what they held.
template <int W>
TOPPLE_REUSED void replace_wrench(PreparedJoint<W>& prepared, const Wrench<W>& wrench, Twist<W>* twist) {
  const Wrench<W>& old = prepared.applied;
  apply_wrench<W>(prepared.tuning.mass_ratios,
                  {wrench.linear - old.linear, wrench.spin_a - old.spin_a, wrench.spin_b - old.spin_b}, twist);
  prepared.applied = wrench;
}

/// 1 / k for k of 1 or more. A small body on a long arm makes k large and the block nearly singular,
/// so fixed point needs more places than one division gives.
template <int W> TOPPLE_REUSED Units<W> exact_inverse(Reals<W> k) {
  k = max(k, Reals<W>(Real(1)));
  Units<W> inverse = inverse_of_large(k);
  if constexpr (TOPPLE_FIXED != 0) {
    const Mask<W> large = k > Reals<W>(Real(32));
    if (!any(large)) return inverse;
    for (int round = 0; round < 2; ++round) {
      inverse = select(large, inverse + inverse * (Units<W>(Unit(1)) - inverse * k), inverse);
    }
  }
  return inverse;
}

template <int W> struct JointFactors {
  Units<W> mass[3];
  Fines<W> l10, l20, l21;
};

template <class Form, int W> TOPPLE_INLINE JointFactors<W> factor_rig(const JacobianRows<W>& rows, bool busy) {
  const auto response = [&](int to, int from) TOPPLE_INLINE_LAMBDA {
    const Reals<W> turning = angular_response<W>(rows.row[to].angular, rows.row[from].angular);
    return to == from && Form::acts[to] != Acts::around ? turning + Reals<W>(Real(1)) : turning;
  };
  const Units<W> no_mass(Unit(0));
  const Fines<W> zero(Fine(0));
  JointFactors<W> f{{no_mass, no_mass, no_mass}, zero, zero, zero};
  Reals<W> k10(Real(0));
  if constexpr (is_rigid<Form>(0)) {
    f.mass[0] = exact_inverse<W>(response(0, 0));
    k10 = response(1, 0);
    f.l10 = times<Fine>(k10, f.mass[0]);
  }
  if constexpr (is_rigid<Form>(1)) f.mass[1] = exact_inverse<W>(response(1, 1) - k10 * f.l10);
  if (!busy) return f;
  const Reals<W> k20 = response(2, 0);
  f.l20 = times<Fine>(k20, f.mass[0]);
  const Reals<W> k21 = response(2, 1) - k20 * f.l10;
  f.l21 = times<Fine>(k21, f.mass[1]);
  f.mass[2] = exact_inverse<W>(response(2, 2) - k20 * f.l20 - k21 * f.l21);
  return f;
}

template <int W> TOPPLE_INLINE Fines<W> capped_impulse(Fines<W> impulses) {
  return clamp(impulses, Fines<W>(-max_impulse), Fines<W>(max_impulse));
}

/// A difference of the axis's coordinate as a length, capped.
template <class Form, int W> TOPPLE_REUSED Reals<W> axial_length(Reals<W> difference, Reals<W> lever, Reals<W> most) {
  if constexpr (Form::acts[2] == Acts::around) {
    difference = clamp(difference, Reals<W>(Real(-64)), Reals<W>(Real(64))) * lever;
  }
  return clamp(difference, -most, most);
}

template <int W> struct SpeedRange { Fines<W> least, most; };

/// The speeds along the axis that the limit allows: over a sub-step, or over the step when positions are solved.
template <class Form, int W>
TOPPLE_INLINE SpeedRange<W> allowed_speeds(const Step& step, const JointTuning<W>& tuning, Reals<W> coordinate,
                                           bool position) {
  const Reals<W> reach(times<Real>(max_impulse, step.substep_time));
  const Fines<W> push(position ? max_correction_speed : Fine(0));
  const auto speed_to = [&](Reals<W> bound) TOPPLE_INLINE_LAMBDA {
    const Fines<W> speed =
        times<Fine>(axial_length<Form, W>(bound - coordinate, tuning.lever, reach), Reals<W>(step.hertz));
    return position ? speed : multiple(speed, step.substeps);
  };
  const Fines<W> any_speed(max_impulse);
  const Mask<W> free = tuning.limited == Ints<W>(0);
  const Fines<W> room = select(tuning.limited == Ints<W>(2), push, any_speed);
  return {select(free, -any_speed, clamp(speed_to(tuning.lower), -room, push)),
          select(free, any_speed, clamp(speed_to(tuning.upper), -push, room))};
}

/// The speed that the spring gives in a sub-step, before damping.
template <class Form, int W> TOPPLE_INLINE Fines<W> spring_speed(const JointTuning<W>& tuning, Reals<W> coordinate) {
  return tuning.stiffness * axial_length<Form, W>(tuning.rest - coordinate, tuning.lever, tuning.most_stretch);
}

/// The speed that removes an error in one step.
template <int W> TOPPLE_REUSED Fines<W> correction(const Step& step, Reals<W> error) {
  const Reals<W> most(times<Real>(max_correction_speed, step.time));
  return times<Fine>(clamp(error, -most, most), Reals<W>(step.hertz));
}

/// The limit's load, given the load so far and the speed that it leaves.
template <int W>
TOPPLE_REUSED Fines<W> limit_impulse(const JointTuning<W>& tuning, const SpeedRange<W>& range, Fines<W> impulses,
                                     Fines<W> speed, Units<W> mass) {
  const Fines<W> zero(Fine(0));
  const Fines<W> wanted =
      max(impulses + (range.least - speed) * mass, zero) + min(impulses + (range.most - speed) * mass, zero);
  return select(tuning.limited == Ints<W>(0), zero, capped_impulse<W>(wanted));
}

/// Updates the three loads on the axis in turn, and returns their change.
template <class Form, int W>
TOPPLE_INLINE Fines<W> solve_axis(PreparedJoint<W>& prepared, const SpeedRange<W>& range, Reals<W> coordinate,
                                  Fines<W> speed, Units<W> mass) {
  const JointTuning<W>& tuning = prepared.tuning;
  JointImpulses<W>& impulses = prepared.impulses;
  const Fines<W> spring = capped_impulse<W>(spring_speed<Form, W>(tuning, coordinate) * mass +
                                            (impulses.spring - speed * mass) * tuning.damping);
  Fines<W> change = spring - impulses.spring;
  impulses.spring = spring;
  if constexpr (Form::motor_row == 2) {
    // A motor that aimed past the limit would wind both loads up, and be slow to turn back.
    const Fines<W> goal = clamp(tuning.motor_speed, range.least, range.most);
    const Fines<W> motor =
        clamp(impulses.motor + (goal - speed) * mass - change, -tuning.max_motor_impulse, tuning.max_motor_impulse);
    change += motor - impulses.motor;
    impulses.motor = motor;
  }
  const Fines<W> limit = limit_impulse<W>(tuning, range, impulses.limit - change, speed, mass);
  change += limit - impulses.limit;
  impulses.limit = limit;
  return change;
}

TOPPLE_INLINE bool is_last_iteration(const Step& step) {
  return step.core.joint_scratch.iteration == step.core.settings.velocity_iterations;
}

template <int W>
TOPPLE_INLINE void add_to_mean(const Step& step, JointImpulses<W>& impulses, Vector<Fines<W>> force, Fines<W> torque) {
  const Units<W> share(step.substep_share);
  impulses.mean_force = impulses.mean_force + force * share;
  impulses.mean_torque += torque * share;
}

template <class Form, int W> TOPPLE_INLINE Fines<W> angular_impulse_of(const JointImpulses<W>& impulses) {
  if constexpr (Form::acts[2] == Acts::around) return impulses.spring + impulses.motor + impulses.limit;
  return Form::motor_row == 0 ? impulses.motor : impulses.rigid[0];
}

/// One pass over W joints of one form: `warm_start`, `velocity` or `position`.
template <class Form, int W>
TOPPLE_INLINE void run_joints(const Step& step, PreparedJoint<W>& prepared, JointPass pass) {
  const bool position = pass == JointPass::position;
  const bool busy = TOPPLE_MECHANISMS && any(prepared.tuning.busy != Ints<W>(0));
  const bool moved = position || step.substep != 0;
  const Fines<W> zero(Fine(0));
  JointImpulses<W>& impulses = prepared.impulses;
  Twist<W> twist[2] = {};
  if (moved) gather_twists<W>(step, prepared.frames, &SolverBody::delta, twist);
  const Anchors<W> at = anchors_of<W>(step, prepared.frames, prepared.tuning, moved ? twist : nullptr);
  if (pass == JointPass::velocity) gather_last<W>(step, prepared.frames, twist);
  const JacobianRows<W> rows = Form::describe(step, at, pass == JointPass::velocity ? twist : nullptr);

  if (!position) {
    gather_twists<W>(step, prepared.frames, &SolverBody::velocity, twist);
    if (moved || pass == JointPass::warm_start)
      replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
  }

  if (pass != JointPass::warm_start) {
    if constexpr (Form::motor_row == 0) {
      if (!position) {
        const Fines<W> lack = prepared.tuning.motor_speed - row_speed<Acts::around, W>(rows.row[0], twist);
        impulses.motor =
            clamp(impulses.motor + lack, -prepared.tuning.max_motor_impulse, prepared.tuning.max_motor_impulse);
        replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
      }
    }
    const JointFactors<W> f = factor_rig<Form, W>(rows, busy);
    const Fines<W> first =
        position ? correction<W>(step, rows.error[0]) : row_speed<Form::acts[0], W>(rows.row[0], twist);
    const Fines<W> second =
        (position ? correction<W>(step, rows.error[1]) : row_speed<Form::acts[1], W>(rows.row[1], twist)) -
        first * f.l10;
    Fines<W> axial = zero;
    if (busy) {
      const SpeedRange<W> range = allowed_speeds<Form, W>(step, prepared.tuning, rows.coordinate, position);
      const Fines<W> induced = first * f.l20 + second * f.l21;
      axial = position ? limit_impulse<W>(prepared.tuning, range, zero, -induced, f.mass[2])
                       : solve_axis<Form, W>(prepared, range, rows.coordinate,
                                             row_speed<Form::acts[2], W>(rows.row[2], twist) - induced, f.mass[2]);
    }
    Fines<W> on_second = -(second * f.mass[1]) - axial * f.l21;
    Fines<W> on_first = -(first * f.mass[0]) - on_second * f.l10 - axial * f.l20;
    if (position) {
      apply_wrench<W>(prepared.tuning.mass_ratios, wrench_of<Form, W>(rows, on_first, on_second, axial, busy), twist);
    } else {
      if constexpr (Form::acts[0] == Acts::along_x) {
        on_first += on_first * prepared.frames.eagerness;
        on_second += on_second * prepared.frames.eagerness;
      }
      impulses.rigid[0] = capped_impulse<W>(impulses.rigid[0] + on_first);
      impulses.rigid[1] = capped_impulse<W>(impulses.rigid[1] + on_second);
      replace_wrench<W>(prepared, wrench_of<Form, W>(rows, impulses, busy), twist);
      if (is_last_iteration(step))
        add_to_mean<W>(step, impulses, prepared.applied.linear, angular_impulse_of<Form, W>(impulses));
    }
  }
  scatter_twists<W>(step, prepared, position ? &SolverBody::delta : &SolverBody::velocity, twist);
}

TOPPLE_END
