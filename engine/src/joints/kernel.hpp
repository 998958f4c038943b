// Solves the three rows of a joint as one block, by LDL^T. The axis comes last, so its spring, motor
// and limit meet the mass that is left once the rigid rows hold: a hinged arm's, not just the arm's own.
#pragma once

#include "joints/bodies.hpp"
#include "joints/rows.hpp"

TOPPLE_BEGIN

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
  // Adding to minus zero changes no bits, so a compiler leaves those additions out.
  Wrench<W> sum{{-zero, -zero}, -zero, -zero};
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
#if TOPPLE_FIXED
  // Each body's share is rounded before the difference is taken. Every later sub-step repeats a rounding error, so
  // those of the differences would add up to a thrust.
  const auto share = [&](Units<W> ratio) {
    return Vector<Fines<W>>{times<Fine>(wrench.linear.x, ratio), times<Fine>(wrench.linear.y, ratio)};
  };
  const Vector<Fines<W>> first = share(prepared.tuning.mass_ratios.a);
  const Vector<Fines<W>> second = share(prepared.tuning.mass_ratios.b);
  twist[0].linear = twist[0].linear - (first - prepared.shares[0]);
  twist[1].linear = twist[1].linear + (second - prepared.shares[1]);
  prepared.shares[0] = first;
  prepared.shares[1] = second;
#else
  apply_linear<W>(prepared.tuning.mass_ratios, wrench.linear - old.linear, twist[0], twist[1]);
#endif
  twist[0].angular -= wrench.spin_a - old.spin_a;
  twist[1].angular += wrench.spin_b - old.spin_b;
  prepared.applied = wrench;
}

/// 1 / k for k of 1 or more. A small body on a long arm makes k large and the block nearly singular,
/// so fixed point needs more places than one division gives.
template <int W> TOPPLE_REUSED Units<W> exact_inverse(Reals<W> k) {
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

template <class Form, int W> TOPPLE_INLINE JointFactors<W> factor_rows(const JacobianRows<W>& rows, bool busy) {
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

template <int W> TOPPLE_INLINE Fines<W> capped_impulse(Fines<W> impulse) {
  return clamp(impulse, Fines<W>(-max_impulse), Fines<W>(max_impulse));
}

/// A difference of the axis's coordinate as a length, capped.
template <class Form, int W> TOPPLE_REUSED Reals<W> axial_length(Reals<W> difference, Reals<W> lever, Reals<W> most) {
  if constexpr (Form::acts[2] == Acts::around) {
    difference = clamp(difference, Reals<W>(Real(-64)), Reals<W>(Real(64))) * lever;
  }
  return clamp(difference, -most, most);
}

template <int W> struct SpeedRange { Fines<W> least, most; };

/// How far past a limit position iterations leave a joint, divided by the step's time. A joint that was put exactly on
/// its limit would let go of it whenever its load rang, and so chatter for ever.
template <class Form, int W> TOPPLE_INLINE Fines<W> limit_slop(const Step& step, const JointTuning<W>& tuning) {
  Reals<W> slop(half(contact_slop));
  if constexpr (Form::acts[2] == Acts::around) slop = min(slop, tuning.lever * Units<W>(most_angular_slop));
  return select(tuning.freedom == Ints<W>(axis_limited), times<Fine>(slop, Reals<W>(step.hertz)), Fines<W>(0));
}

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
  const Mask<W> free = tuning.freedom == Ints<W>(axis_free);
  // A free or a locked axis allows the same speeds wherever it stands.
  if (!position && !any(tuning.freedom == Ints<W>(axis_limited))) {
    const Fines<W> most = select(free, any_speed, push);
    return {-most, most};
  }
  const Fines<W> room = select(tuning.freedom == Ints<W>(axis_locked), push, any_speed);
  SpeedRange<W> range{speed_to(tuning.lower), speed_to(tuning.upper)};
  if (position) {
    const Fines<W> slop = limit_slop<Form, W>(step, tuning);
    range = {range.least - slop, range.most + slop};
  }
  return {select(free, -any_speed, clamp(range.least, -room, push)),
          select(free, any_speed, clamp(range.most, -push, room))};
}

/// The speed that the spring gives in a sub-step, before damping.
template <class Form, int W> TOPPLE_INLINE Fines<W> spring_speed(const JointTuning<W>& tuning, Reals<W> coordinate) {
  return tuning.stiffness * axial_length<Form, W>(tuning.rest - coordinate, tuning.lever, tuning.most_stretch);
}

/// The most error that one position iteration removes. A large body may have very many contacts, which together push it
/// further than `max_correction_speed` brings it back. So what a gap has grown by in this step comes on top, up to the
/// joint's tolerance. An older gap still closes gently.
template <int W>
TOPPLE_REUSED Reals<W> most_correction(const Step& step, const PreparedJoint<W>& prepared, Points<W> gap) {
  const Reals<W> most(times<Real>(max_correction_speed, step.time));
  if (!is_precise(step)) return most;
  const JointFrames<W>& start = prepared.frames;
  const Reals<W> growth = rough_length(gap) - rough_length(start.offset + (start.arm[1] - start.arm[0]));
  return most + clamp(growth, Reals<W>(0), min(prepared.tuning.tolerance, Reals<W>(half(step.longest_gap))));
}

/// The speed that removes an error in one step.
template <int W> TOPPLE_REUSED Fines<W> correction(const Step& step, Reals<W> most, Reals<W> error) {
  return times<Fine>(clamp(error, -most, most), Reals<W>(step.hertz));
}

/// The limit's impulse, given the impulse so far and the speed that it leaves.
template <int W>
TOPPLE_REUSED Fines<W> limit_impulse(const JointTuning<W>& tuning, const SpeedRange<W>& range, Fines<W> impulse,
                                     Fines<W> speed, Units<W> mass) {
  const Fines<W> zero(Fine(0));
  const Fines<W> wanted =
      max(impulse + (range.least - speed) * mass, zero) + min(impulse + (range.most - speed) * mass, zero);
  return select(tuning.freedom == Ints<W>(axis_free), zero, capped_impulse<W>(wanted));
}

/// Updates the three impulses on the axis in turn, and returns their change.
template <class Form, int W>
TOPPLE_INLINE Fines<W> solve_axis(const Step& step, PreparedJoint<W>& prepared, const SpeedRange<W>& range,
                                  Reals<W> coordinate, Fines<W> speed, Units<W> mass) {
  const JointTuning<W>& tuning = prepared.tuning;
  JointImpulses<W>& impulses = prepared.impulses;
  Fines<W> change(0);
  if (W == 1 || prepared.springy) {
    const Fines<W> spring = capped_impulse<W>(spring_speed<Form, W>(tuning, coordinate) * mass +
                                              (impulses.spring - speed * mass) * tuning.damping);
    change = spring - impulses.spring;
    impulses.spring = spring;
  }
  if (Form::motor_row == 2 && (W == 1 || prepared.driven)) {
    // A motor that aimed past the limit would wind both impulses up, and be slow to turn back.
    const Fines<W> goal = clamp(tuning.motor_speed, range.least, range.most);
    const Fines<W> motor =
        clamp(impulses.motor + (goal - speed) * mass - change, -tuning.max_motor_impulse, tuning.max_motor_impulse);
    change += motor - impulses.motor;
    impulses.motor = motor;
  }
  Fines<W> limit = limit_impulse<W>(tuning, range, impulses.limit - change, speed, mass);
  if ((step.substep | step.iteration) == 0) {
    // Here, and not before the warm start, so that the rigid rows make up for it. A limit that has let go stays so.
    Fines<W> relaxed = limit;
    relax_joint_to_mean<W>(relaxed, impulses.mean_limit);
    limit = select(tuning.freedom == Ints<W>(axis_locked), relaxed,
                   clamp(relaxed, min(limit, Fines<W>(0)), max(limit, Fines<W>(0))));
  }
  change += limit - impulses.limit;
  impulses.limit = limit;
  return change;
}

template <class Form, int W> TOPPLE_INLINE Fines<W> angular_impulse_of(const JointImpulses<W>& impulses) {
  if constexpr (Form::acts[2] == Acts::around) return impulses.spring + impulses.motor + impulses.limit;
  return Form::motor_row == 0 ? impulses.motor : impulses.rigid[0];
}

TOPPLE_END
