// Joints on their way into bundles of W, through each pass, and out again.
#pragma once

#include "joints/frame_lanes.hpp"
#include "joints/passes.hpp"

TOPPLE_BEGIN

/// Under a large tension a light link swings back faster than a sub-step can follow, and would be thrown about. The
/// joint then takes the link's inertia to be just large enough (after Andrews, Teichmann and Kry, 2017). That is tiny
/// beside the inertia of the load which causes the tension.
template <int W>
TOPPLE_INLINE Fines<W> stable_turn_factor(const Step& step, const PreparedJoint<W>& prepared, int side) {
  const JointTuning<W>& tuning = prepared.tuning;
  const JointImpulses<W>& impulses = prepared.impulses;
  const Turning<W> plain =
      turning<W>(tuning.inverse_gyradius[side], side == 0 ? tuning.mass_ratios.a : tuning.mass_ratios.b);
  // A slider's bodies turn together, so neither can swing back.
  if (TOPPLE_MECHANISMS && prepared.form == Form::slider) return plain.shared;
  const Fines<W> tension = prepared.form == Form::rod
                               ? abs(impulses.limit + impulses.spring)
                               : rough_length(Vector<Fines<W>>{impulses.rigid[0], impulses.rigid[1]});
  const Reals<W> stretch = min(times<Real>(tension, Units<W>(step.substep_time)), Reals<W>(4));
  return plain.shared * inverse_of_large(multiple(stretch * plain.turn(rough_length(prepared.frames.arm[side])), 4));
}

/// m. A joint gives by its impulse times the sub-step. Motors and springs are meant to, and do not count.
template <int W> TOPPLE_REUSED Reals<W> deflection_of(const Step& step, const PreparedJoint<W>& prepared) {
  const auto length = [&](Fines<W> impulse) {
    return min(times<Real>(impulse, Units<W>(step.substep_time)), Reals<W>(10));
  };
  const JointImpulses<W>& impulses = prepared.impulses;
  const Fines<W> first = abs(impulses.rigid[0]), second = abs(impulses.rigid[1]), axial = abs(impulses.limit);
  const bool pin = prepared.form == Form::pin;
  if (!pin && prepared.form != Form::slider) return length(max(max(first, second), axial));
  const Fines<W> torque = pin ? axial : first;
  const Fines<W> force = max(pin ? first : axial, second);
  Reals<W> weight = prepared.tuning.angle_weight;
  const Mask<W> angle_is_locked = (pin ? prepared.tuning.freedom : Ints<W>(axis_locked)) == Ints<W>(axis_locked);
  if (any(angle_is_locked)) {
    // A small turn moves a load the more, the further away it acts: by the torque over the force, up to 64.
    const Fines<W> least = torque * Units<W>(Unit(1.0 / 64)) + Fines<W>(Fine(0.004));
    const Reals<W> leverage = over<Real>(torque, force + least);
    weight = max(weight, select(angle_is_locked, leverage + half(leverage), Reals<W>(0)));
  }
  return max(length(force), length(torque) * weight);
}

/// A pin's rows do not turn with it, so only the size of its impulse is damped, or a whirling chain would slow down.
template <int W> TOPPLE_REUSED void damp_rigid_rows(JointImpulses<W>& impulses, Form form) {
  if (form != Form::pin) {
    for (int i = 0; i < 2; ++i) relax_joint_to_mean<W>(impulses.rigid[i], impulses.mean_rigid[i]);
    return;
  }
  const Fines<W> size = rough_length(Vector<Fines<W>>{impulses.rigid[0], impulses.rigid[1]}) + Fines<W>(Fine(0.0001));
  Fines<W> damped = size;
  relax_joint_to_mean<W>(damped, impulses.mean_rigid[0]);
  const Units<W> change = over<Unit>(min(damped - size, half(half(size))), size);
  for (Fines<W>& impulse : impulses.rigid) impulse = capped_impulse<W>(impulse + times<Fine>(impulse, change));
}

/// The part of the last impulses that is worth warm-starting with. Where a row turns far in a sub-step they point the
/// wrong way, and would add energy until the joint flew apart. A body that spins about its anchor, as a wheel does,
/// turns no row, unless it carries a rail.
template <int W> TOPPLE_INLINE Reals<W> warm_part(const Step& step, const PreparedJoint<W>& prepared, Form form) {
  Twist<W> velocity[2];
  gather_twists<W>(step, prepared, &SolverBody::velocity, velocity);
  const Reals<W> one(1);
  Reals<W> most(0);
  TOPPLE_UNROLL
  for (int side = 0; side < 2; ++side) {
    Reals<W> turn = times<Real>(abs(velocity[side].angular), Units<W>(step.substep_time));
    if (!any(turn > Reals<W>(warm_turn))) continue;
    const bool has_rail = TOPPLE_MECHANISMS && side == 0 && (form == Form::slider || form == Form::wheel);
    const Reals<W> leverage =
        min(rough_length(prepared.frames.arm[side]) * prepared.tuning.inverse_gyradius[side], half(one));
    if (!has_rail) turn = turn * (leverage + leverage);
    most = max(most, turn);
  }
  return clamp(one - multiple(most - Reals<W>(warm_turn), warm_turn_fade), Reals<W>(0), one);
}

/// Copies the joints into `prepared`, with their frames. Lanes past `count` repeat the first joint.
template <int W>
TOPPLE_INLINE void load_joints(const Step& step, const ConstraintRef* refs, int count, PreparedJoint<W>& prepared) {
  if constexpr (W == 1) {
    ready_joint(step, refs->index, prepared.frames);
    prepared.tuning = step.core.joints[refs->index].tuning;
    prepared.impulses = step.core.joints[refs->index].impulses;
  } else {
    ConstraintRef spare[W];
    refs = filled_up<W>(refs, static_cast<uint32_t>(count), spare);
    // The forms that have lanes always have two bodies.
    const JointGroup<W> group(step.core, [&](int i) { return refs[i].index; });
    TOPPLE_UNROLL
    for (int i = 0; i < W; ++i) {
      if (!is_tuned(step, *group.joints(i))) [[unlikely]]
        tune_joint(step, *group.joints(i));
    }
    JointFrames<W>& frames = prepared.frames;
    place_frames<W>(group, refs->form != Form::pin, frames);
    frames.angle = follow_angles<W>(group);
    frames.joint = lanes_of<W>([&](int i) { return static_cast<int32_t>(refs[i].index); });
    TOPPLE_UNROLL
    for (int side = 0; side < 2; ++side) {
      frames.slot[side] = lanes_of<W>([&](int i) { return static_cast<int32_t>(refs[i].slot[side]); });
      SlotOffset::store<W>(prepared.offsets.of[side], frames.slot[side]);
    }
    gather_large(prepared.tuning, [&](int i) { return &group.joints(i)->tuning; });
    gather_large(prepared.impulses, [&](int i) { return &group.joints(i)->impulses; });
  }
}

/// Lanes past `count` move nothing.
template <int W>
TOPPLE_INLINE void prepare_bundle(const Step& step, const ConstraintRef* refs, int count, PreparedJoint<W>& prepared) {
  const Core& core = step.core;
  load_joints<W>(step, refs, count, prepared);
  JointImpulses<W>& impulses = prepared.impulses;
  const Reals<W> scale = warm_part<W>(step, prepared, refs[0].form) * Reals<W>(step.impulse_scale);
  if (any(scale != Reals<W>(1))) scale_impulses<W>(impulses, scale);
  if (is_precise(core)) damp_rigid_rows<W>(impulses, refs[0].form);
  prepared.breakable =
      TOPPLE_EVENTS && any(min(prepared.tuning.break_force, prepared.tuning.break_torque) <= Fines<W>(max_impulse));
  if (prepared.breakable) {
    prepared.strain = strain_of<W>(prepared.tuning, impulses);
    prepared.slip = Reals<W>(0);
  }
  const Fines<W> zero(0);
  impulses.mean_force = {zero, zero};
  impulses.mean_torque = zero;
  prepared.applied = {{zero, zero}, zero, zero};
#if TOPPLE_FIXED
  prepared.shares[0] = prepared.shares[1] = {zero, zero};
#endif
  prepared.form = refs[0].form;
  prepared.count = static_cast<uint8_t>(count);
  prepared.broken = 0;
  if (is_precise(core)) prepared.start_deflection = deflection_of<W>(step, prepared);
  prepared.busy = any(prepared.tuning.busy != Ints<W>(0));
  if constexpr (W > 1) {
    prepared.springy =
        any(prepared.tuning.stiffness != zero || prepared.tuning.damping != Units<W>(0) || impulses.spring != zero);
    prepared.driven = any(prepared.tuning.max_motor_impulse != zero || impulses.motor != zero);
  }
  TOPPLE_UNROLL
  for (int side = 0; side < 2; ++side) {
    const Units<W> ratio = side == 0 ? prepared.tuning.mass_ratios.a : prepared.tuning.mass_ratios.b;
    const uint32_t awake = lane_bits(prepared.frames.slot[side] != Ints<W>(0)) & ((1U << count) - 1);
    const uint32_t dynamic = lane_bits(ratio > Units<W>(Unit(0)));
    prepared.moves[side] = static_cast<uint8_t>(awake & dynamic);
    prepared.kinematic[side] = static_cast<uint8_t>(awake & ~dynamic);
    prepared.turn_factor[side] = stable_turn_factor<W>(step, prepared, side);
  }
}

template <int W>
TOPPLE_WIDE void prepare_bundles(const Step& step, void* bundles, const ConstraintRef* refs, uint32_t count) {
  auto* prepared = static_cast<PreparedJoint<W>*>(bundles);
  for (uint32_t first = 0; first < count; first += W, ++prepared) {
    if (W > 1 && first + 3 * W <= count) {
      TOPPLE_UNROLL
      for (const ConstraintRef& ref : Span<const ConstraintRef>(refs + first + 2 * W, W)) {
        const Joint& ahead = step.core.joints[ref.index];
        prefetch(&ahead.body[0]);
        prefetch(&ahead.tuning);
        prefetch(&ahead.impulses);
      }
    }
    prepare_bundle<W>(step, refs + first, static_cast<int>(min<uint32_t>(count - first, W)), *prepared);
  }
}

/// The small deflections of a long row of pins add up, and position iterations move the sum to the row's ends. No
/// jolts hide such a gap, so it makes the joint's deflection count for more: by its fourth power, up to 81 times.
/// The same holds for the angles by which a row of hinges gives at its limits.
template <int W> TOPPLE_REUSED Reals<W> gap_weight(const PreparedJoint<W>& prepared) {
  const JointFrames<W>& frames = prepared.frames;
  const Reals<W> visible = multiple(prepared.tuning.tolerance, tolerances_in_visible_gap);
  Reals<W> gap = rough_length(frames.offset + frames.arm[1] - frames.arm[0]);
  if (TOPPLE_MECHANISMS && prepared.busy) {
    const JointTuning<W>& tuning = prepared.tuning;
    const Reals<W> past =
        clamp(max(tuning.lower - frames.angle, frames.angle - tuning.upper), Reals<W>(0), Reals<W>(Real(0.25)));
    const Reals<W> as_gap = visible * (past * Reals<W>(per_visible_overshoot));
    gap = max(gap, select(tuning.freedom == Ints<W>(axis_limited), as_gap, Reals<W>(0)));
  }
  if (!any(gap > visible)) return Reals<W>(0);
  const Reals<W> part = over<Real>(min(gap, multiple(visible, 3)), visible);
  return (part * part) * (part * part);
}

/// A deflection that is growing counts as what it will be in a few steps. Each rise of the level leaves the deflection
/// so far behind as an error, so one early rise is better than many late ones. Returns findings.
template <int W> TOPPLE_INLINE uint32_t measure_bundle(const Step& step, const PreparedJoint<W>& prepared) {
  if (prepared.form == Form::drive) return 0;
  const Reals<W> now = deflection_of<W>(step, prepared);
  Reals<W> error = now + multiple(max(now - prepared.start_deflection, Reals<W>(0)), steps_foreseen);
  if (prepared.form == Form::pin) error = max(error, now * gap_weight<W>(prepared));
  const uint32_t lanes =
      lane_bits(error > prepared.tuning.tolerance * Units<W>(step.noted_error)) & ((1U << prepared.count) - 1);
  each_lane(lanes, [&](int i) {
    note_error(step.core, LaneSlots<W>(prepared, i).at,
               {lane(error, i), lane(prepared.tuning.tolerance, i), EffortReason::joint_error});
  });
  return lanes != 0 ? uint32_t{found_error} : 0;
}

/// Leaves out the joints whose island is going to be solved again. Returns findings.
template <int W> TOPPLE_INLINE uint32_t store_bundle(const Step& step, PreparedJoint<W>& prepared) {
  const Core& core = step.core;
  const auto joint = [&](int i) -> Joint& {
    return core.joints[static_cast<uint32_t>(lane(prepared.frames.joint, i))];
  };
  uint32_t lanes = (1U << prepared.count) - 1;
  each_lane(step.any_rejected ? lanes : 0, [&](int i) {
    if (substeps_of(core, LaneSlots<W>(prepared, i).at) != step.substeps) lanes &= ~(1U << i);
  });
  JointImpulses<W>& impulses = prepared.impulses;
  Fines<W>* const all[] = {&impulses.rigid[0], &impulses.rigid[1], &impulses.spring, &impulses.motor, &impulses.limit};
  TOPPLE_UNROLL
  for (Fines<W>* impulse : all) *impulse = snapped(*impulse);
  scatter<JointImpulses, W>(
      impulses, [&](int i) { return &joint(i).impulses; }, lanes);
  // The bodies' angles alone cannot tell more than half a turn in a step from less.
  Twist<W> delta[2];
  gather_deltas<W>(step, prepared, delta);
  const Reals<W> turn = times<Real>(delta[1].angular - delta[0].angular, Units<W>(step.time));
  each_lane(lane_bits(abs(turn) > Reals<W>(1)) & lanes,
            [&](int i) { joint(i).phase += clamp(lane(turn, i), Real(-128), Real(128)); });
  each_lane(prepared.broken & lanes, [&](int i) { joint(i).broken = true; });
  return (prepared.broken & lanes) != 0 ? uint32_t{found_break} : 0;
}

/// One pass over the bundles from `prepared` on that have its form. Returns the next. Each pass is compiled apart, so
/// that it leaves out what only the others need, and so are hinges without a spring, motor or limit.
template <class Form, int W, Pass P>
TOPPLE_NOINLINE TOPPLE_FLATTEN PreparedJoint<W>* run_pass(const Step& step, PreparedJoint<W>* prepared,
                                                          const PreparedJoint<W>* end, uint32_t& findings) {
  constexpr bool pins = Form::acts[2] == Acts::around;
  constexpr bool splits = pins && P != Pass::rebound;
  for (const auto form = prepared->form; prepared != end && prepared->form == form; ++prepared) {
    if (splits && !prepared->busy) {
      findings |= run_joints<Form, W>(step, *prepared, P, false);
    } else {
      findings |= run_joints<Form, W>(step, *prepared, P, TOPPLE_MECHANISMS && (splits || prepared->busy));
    }
  }
  return prepared;
}

template <int W, Pass P> uint32_t run_forms(const Step& step, Span<PreparedJoint<W>> all) {
  uint32_t findings = 0;
  for (PreparedJoint<W>* next = all.begin(); next != all.end();) {
    const auto run = next->form == Form::pin     ? run_pass<Pin, W, P>
                     : next->form == Form::wheel ? run_pass<Wheel, W, P>
                     : next->form == Form::rod   ? run_pass<Rod, W, P>
                                                 : run_pass<Slider, W, P>;
    next = run(step, next, all.end(), findings);
  }
  return findings;
}

template <int W> uint32_t run_bundles(const Step& step, Pass pass, void* bundles, uint32_t count) {
  uint32_t findings = 0;
  const Span<PreparedJoint<W>> all(static_cast<PreparedJoint<W>*>(bundles), count);
  if constexpr (W > 1) {
    if (pass == Pass::velocity) return run_forms<W, Pass::velocity>(step, all);
    if (pass == Pass::position) return run_forms<W, Pass::position>(step, all);
    if (pass == Pass::warm_start) return run_forms<W, Pass::warm_start>(step, all);
    if (pass == Pass::rebound) return run_forms<W, Pass::rebound>(step, all);
  }
  for (PreparedJoint<W>& prepared : all) {
    if (pass == Pass::store) {
      if (W > 1 && all.end() - &prepared > 2) {
        TOPPLE_UNROLL
        for (int i = 0; i < W; ++i)
          prefetch(&step.core.joints[static_cast<uint32_t>(lane((&prepared)[2].frames.joint, i))].impulses);
      }
      findings |= store_bundle<W>(step, prepared);
    } else if (TOPPLE_PRECISE && pass == Pass::measure) {
      findings |= measure_bundle<W>(step, prepared);
    } else if constexpr (W == 1) {
      findings |= step.core.joint_bindings.kinds[static_cast<int>(prepared.form)]->run(step, prepared, pass);
      attribute_overflow(step.core, step.core.joints[static_cast<uint32_t>(prepared.frames.joint)].body[1]);
    }
  }
  return findings;
}

TOPPLE_END
