// The geometry of joints. Each form describes three rows from where the bodies are now: up to two
// that are rigid, and last the axis along which the spring, the motor and the limit act.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

enum class Acts : uint8_t { nowhere, along_x, along_y, along, around };

template <int W> struct JointRow {
  Directions<W> direction;  ///< Only where it acts `along`.
  AngularJacobian<W> angular;
  /// The speed along the row that keeps its coordinate still. Anchors move on arcs, and a body that
  /// aimed along the tangent would lose energy in every sub-step; this aims along the chord, as SHAKE does.
  Fines<W> drift;
};

template <int W> struct JacobianRows {
  JointRow<W> row[3];
  Reals<W> error[2];
  Reals<W> coordinate;  ///< In radians if the axis acts `around`.
};

/// For the `lanes` whose angle is too large for a series.
template <int W> TOPPLE_NOINLINE Directions<W> large_turns(Reals<W> angle, uint32_t lanes) {
  Directions<W> turn{};
  each_lane(lanes, [&](int i) {
    const Direction exact = rotation_of(reduced(lane(angle, i)));
    set_lane(turn.x, i, exact.x);
    set_lane(turn.y, i, exact.y);
  });
  return turn;
}

/// (cos, sin) of the angle through which a body has turned in this step.
template <int W> TOPPLE_REUSED Directions<W> turn_so_far(const Step& step, Fines<W> delta) {
  const Reals<W> angle = times<Real>(delta, Units<W>(step.time));
  const Mask<W> small = abs(angle) < Reals<W>(Real(0.75));
  if constexpr (W == 1) {
    return small ? small_rotation(times<Unit>(delta, step.time)) : rotation_of(reduced(angle));
  } else {
    Directions<W> turn =
        small_rotation(times<Unit>(TOPPLE_FIXED ? select(small, delta, Fines<W>(0)) : delta, Units<W>(step.time)));
    if (!all(small)) [[unlikely]] {
      const Directions<W> large = large_turns<W>(angle, lane_bits(!small));
      turn.x = select(small, turn.x, large.x);
      turn.y = select(small, turn.y, large.y);
    }
    return turn;
  }
}

/// A joint's anchors, as far as its bodies have come in this step.
template <int W> struct Anchors {
  Points<W> arm[2];
  Points<W> gap;  ///< From the first anchor to the second.
  Directions<W> axis;
  Reals<W> angle;
  Turning<W> turning[2];
  Reals<W> lever;

  TOPPLE_INLINE AngularJacobian<W> jacobian_along(Directions<W> direction, Points<W> first_arm) const {
    return angular_jacobian<W>(cross(first_arm, direction), cross(arm[1], direction), turning[0], turning[1]);
  }
  TOPPLE_INLINE AngularJacobian<W> jacobian_around() const {
    return angular_jacobian<W>(lever, lever, turning[0], turning[1]);
  }
};

/// `delta` is only read if the bodies have `moved`.
template <int W>
TOPPLE_INLINE Anchors<W> anchors_of(const Step& step, const PreparedJoint<W>& prepared, const Twist<W>* delta,
                                    bool moved = true) {
  const JointFrames<W>& frames = prepared.frames;
  const JointTuning<W>& tuning = prepared.tuning;
  Anchors<W> at{
      {frames.arm[0], frames.arm[1]},
      frames.offset,
      frames.axis,
      frames.angle,
      {{tuning.inverse_gyradius[0], prepared.turn_factor[0]}, {tuning.inverse_gyradius[1], prepared.turn_factor[1]}},
      tuning.lever};
  if (moved) {
    TOPPLE_UNROLL
    for (int side = 0; side < 2; ++side) {
      if (W == 1 && all(delta[side].angular == Fines<W>(Fine(0)))) continue;
      const Directions<W> turn = turn_so_far<W>(step, delta[side].angular);
      at.arm[side] = rotate(at.arm[side], turn);
      if (side == 0) at.axis = rotate(at.axis, turn);
    }
    const Units<W> time(step.time);
    Vector<Fines<W>> translation = delta[1].linear - delta[0].linear;
    if constexpr (!TOPPLE_FIXED) {
      const Fines<W> most(most_diverging_speed);
      translation = {clamp(translation.x, -most, most), clamp(translation.y, -most, most)};
    }
    at.gap = at.gap + Points<W>{times<Real>(translation.x, time), times<Real>(translation.y, time)};
    at.angle += times<Real>(delta[1].angular - delta[0].angular, time);
  }
  at.gap = at.gap + (at.arm[1] - at.arm[0]);
  return at;
}

/// Half the angle that a spin covers in a sub-step. The cap keeps wild motion from feeding itself.
template <int W> TOPPLE_INLINE Fines<W> half_sweep(const Step& step, Fines<W> spin) {
  return clamp(spin * Units<W>(half(step.substep_time)), Fines<W>(Fine(-0.25)), Fines<W>(Fine(0.25)));
}

/// The drift of the second anchor from the first: h/2 x spin^2 x arm for each.
template <int W>
TOPPLE_INLINE Vector<Fines<W>> anchor_drift(const Step& step, const Anchors<W>& at, const Twist<W>* last) {
  const Fines<W> a = last[0].angular * half_sweep<W>(step, last[0].angular);
  const Fines<W> b = last[1].angular * half_sweep<W>(step, last[1].angular);
  return {b * at.arm[1].x - a * at.arm[0].x, b * at.arm[1].y - a * at.arm[0].y};
}

template <int W> TOPPLE_INLINE Vector<Fines<W>> anchor_velocity(const Anchors<W>& at, const Twist<W>* twist) {
  const auto of = [&](int side) { return twist[side].linear + along(left_of(at.arm[side]), twist[side].angular); };
  return of(1) - of(0);
}

/// A row along a direction that turns with the first body.
template <int W>
TOPPLE_INLINE JointRow<W> rail_row(const Step& step, const Anchors<W>& at, Directions<W> direction,
                                   const Twist<W>* last) {
  JointRow<W> row{direction, at.jacobian_along(direction, at.arm[0] + at.gap), Fines<W>(0)};
  if (last == nullptr) return row;
  const Fines<W> sweep = half_sweep<W>(step, last[0].angular);
  const Fines<W> sideways = dot(anchor_velocity(at, last), left_of(direction));
  row.drift = dot(anchor_drift<W>(step, at, last), direction) + last[0].angular * sweep * dot(at.gap, direction) -
              multiple(sideways * sweep, 2);
  // On a rail that whirls, a guess from the last spin would feed the next.
  row.drift =
      row.drift * clamp(Reals<W>(2) - multiple(as<Real>(abs(sweep)), rail_drift_fade), Reals<W>(0), Reals<W>(1));
  return row;
}

// In each `describe`, `last` holds the velocities of the last sub-step, or is null if no drift is wanted.

/// Hinges and welds: the anchors meet.
struct Pin {
  static constexpr Acts acts[3] = {Acts::along_x, Acts::along_y, Acts::around};
  static constexpr int motor_row = 2;

  template <int W>
  TOPPLE_INLINE static JacobianRows<W> describe(const Step& step, const Anchors<W>& at, const Twist<W>* last) {
    const Fines<W> zero(Fine(0));
    const Vector<Fines<W>> drift = last != nullptr ? anchor_drift<W>(step, at, last) : Vector<Fines<W>>{zero, zero};
    return {{{at.axis, angular_jacobian<W>(-at.arm[0].y, -at.arm[1].y, at.turning[0], at.turning[1]), drift.x},
             {at.axis, angular_jacobian<W>(at.arm[0].x, at.arm[1].x, at.turning[0], at.turning[1]), drift.y},
             {at.axis, at.jacobian_around(), zero}},
            {at.gap.x, at.gap.y},
            at.angle};
  }
};

/// The second anchor stays on a line in the first body, and the bodies turn together.
struct Slider {
  static constexpr Acts acts[3] = {Acts::around, Acts::along, Acts::along};
  static constexpr int motor_row = 2;

  template <int W>
  TOPPLE_INLINE static JacobianRows<W> describe(const Step& step, const Anchors<W>& at, const Twist<W>* last) {
    const Directions<W> across = left_of(at.axis);
    // A correction of the angle swings the rail. Only for a few centimetres of that are the rows true.
    const Reals<W> most_turn =
        as<Real>(inverse_of_large(multiple(min(rough_length(at.arm[0] + at.gap), Reals<W>(1000)), 20)));
    return {
        {{{}, at.jacobian_around(), Fines<W>(0)}, rail_row(step, at, across, last), rail_row(step, at, at.axis, last)},
        {clamp(at.angle, -most_turn, most_turn) * at.lever, dot(at.gap, across)},
        dot(at.gap, at.axis)};
  }
};

/// A slider whose second body turns freely, or by the motor.
struct Wheel {
  static constexpr Acts acts[3] = {Acts::around, Acts::along, Acts::along};
  static constexpr int motor_row = 0;

  template <int W>
  TOPPLE_INLINE static JacobianRows<W> describe(const Step& step, const Anchors<W>& at, const Twist<W>* last) {
    return Slider::describe(step, at, last);
  }
};

/// The drift of a length whose end moves sideways: -h/2 x speed^2 / length.
template <int W> TOPPLE_INLINE Fines<W> swing_drift(const Step& step, Fines<W> sideways, Reals<W> length) {
  return -(sideways * half_sweep<W>(step, over<Fine>(sideways, max(length, Reals<W>(Real(0.001))))));
}

/// The axis is the distance between the anchors.
struct Rod {
  static constexpr Acts acts[3] = {Acts::nowhere, Acts::nowhere, Acts::along};
  static constexpr int motor_row = 2;

  template <int W>
  TOPPLE_INLINE static JacobianRows<W> describe(const Step& step, const Anchors<W>& at, const Twist<W>* last) {
    const auto line = polar(at.gap);
    JointRow<W> row{line.direction, at.jacobian_along(line.direction, at.arm[0]), Fines<W>(0)};
    if (last != nullptr) {
      row.drift = dot(anchor_drift<W>(step, at, last), line.direction) +
                  swing_drift<W>(step, dot(anchor_velocity(at, last), left_of(line.direction)), line.length);
    }
    return {{{}, {}, row}, {Reals<W>(0), Reals<W>(0)}, line.length};
  }
};

template <class Form> constexpr bool is_rigid(int row) {
  return Form::acts[row] != Acts::nowhere && row != Form::motor_row;
}

TOPPLE_END
