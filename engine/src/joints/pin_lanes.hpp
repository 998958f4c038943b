// Hinges and welds, a colour at a time, in lanes of W.
#pragma once

#include "joints/kernel.hpp"

TOPPLE_BEGIN

inline constexpr PreparedJoint<1> blank_joint{};

void run_pin(Step& step, PreparedJoint<1>& prepared, JointPass pass);
void run_pins_in_eight_lanes(Step& step, JointPass pass);

template <int W> TOPPLE_INLINE JointImpulses<W> snapped_impulses(const JointImpulses<W>& impulses) {
  return {{snapped(impulses.rigid[0]), snapped(impulses.rigid[1])},
          snapped(impulses.spring),
          snapped(impulses.motor),
          snapped(impulses.limit),
          impulses.mean_force,
          impulses.mean_torque};
}

/// Lanes past `count` get no shares, so they move nothing. With `keep`, the plan has its tuning and loads.
template <int W>
TOPPLE_INLINE void prepare_lanes(const Step& step, const Index* joints, int count, bool keep,
                                 PreparedJoint<W>& prepared) {
  Joint* all = step.core.joints.begin();
  JointFrames<1> all_frames[W];
  ready_joints(step, joints, count, all_frames);
  const auto used = [&](int i) { return W == 1 || i < count; };
  prepared.frames = gather<JointFrames, W>([&](int i) { return used(i) ? &all_frames[i] : &blank_joint.frames; });
  if (!keep) {
    prepared.tuning =
        gather<JointTuning, W>([&](int i) { return used(i) ? &all[joints[i]].tuning : &blank_joint.tuning; });
    prepared.impulses =
        gather<JointImpulses, W>([&](int i) { return used(i) ? &all[joints[i]].impulses : &blank_joint.impulses; });
  }
  const Fines<W> zero(Fine(0));
  prepared.applied = {{zero, zero}, zero, zero};
  prepared.impulses.mean_force = {zero, zero};
  prepared.impulses.mean_torque = zero;
}

template <int W> TOPPLE_INLINE void store_lanes(const Step& step, int count, PreparedJoint<W>& prepared) {
  Joint* all = step.core.joints.begin();
  const JointFrames<W>& frames = prepared.frames;
  prepared.impulses = snapped_impulses<W>(prepared.impulses);
  scatter<JointImpulses, W>(
      prepared.impulses, [&](int i) { return &all[lane(frames.joint, i)].impulses; }, (1U << count) - 1);
  // The bodies' angles alone cannot tell more than half a turn in a step from less.
  Twist<W> delta[2];
  gather_twists<W>(step, frames, &SolverBody::delta, delta);
  const Reals<W> turn = times<Real>(delta[1].angular - delta[0].angular, Units<W>(step.time));
  const uint32_t quick = lane_bits(abs(turn) > Reals<W>(Real(1)));
  for (int i = 0; quick != 0 && i < count; ++i) {
    if ((quick >> i & 1) != 0) all[lane(frames.joint, i)].phase += clamp(lane(turn, i), Real(-128), Real(128));
  }
}

template <int W, JointPass Pass>
TOPPLE_INLINE void run_each(const Step& step, PreparedJoint<W>* prepared, PreparedJoint<W>* end) {
  for (; prepared != end; ++prepared) run_joints<Pin, W>(step, *prepared, Pass);
}

/// The plans `begin` to `end` of a colour of `count` joints.
template <int W>
void run_pin_lanes(Step& step, JointPass pass, PreparedJoint<W>* prepared_joints, const Index* joints, uint32_t count,
                   uint32_t begin, uint32_t end) {
  if (pass < JointPass::warm_start || pass == JointPass::store) {
    for (uint32_t i = begin; i < end; ++i) {
      const int filled = static_cast<int>(min<uint32_t>(count - i * W, W));
      for (uint32_t j = (i + 2) * W; W > 1 && j < min((i + 3) * W, count); ++j) {
        const Joint& ahead = step.core.joints[joints[j]];
        if (pass == JointPass::store) {
          prefetch(&ahead.impulses);
        } else {
          prefetch(&ahead.body[0]);
          prefetch(&ahead.turns);
        }
      }
      if (pass != JointPass::store) {
        prepare_lanes<W>(step, joints + size_t{i} * W, filled, !TOPPLE_SMALL && pass == JointPass::refresh,
                         prepared_joints[i]);
      } else {
        store_lanes<W>(step, filled, prepared_joints[i]);
      }
    }
  } else if constexpr (W == 1) {
    for (uint32_t i = begin; i < end; ++i) run_pin(step, prepared_joints[i], pass);
  } else if (pass == JointPass::warm_start) {
    run_each<W, JointPass::warm_start>(step, prepared_joints + begin, prepared_joints + end);
  } else if (pass == JointPass::velocity) {
    run_each<W, JointPass::velocity>(step, prepared_joints + begin, prepared_joints + end);
  } else {
    run_each<W, JointPass::position>(step, prepared_joints + begin, prepared_joints + end);
  }
}

template <int W> void run_pins(Step& step, JointPass pass) {
  const JointScratch& scratch = step.core.joint_scratch;
  auto* prepared_joints = reinterpret_cast<PreparedJoint<W>*>(lone_joints(scratch, JointScratch::direct_group).end());
  // Colours are taken in order, so the first empty one ends them.
  for (uint32_t color = 0; color < JointScratch::colors; ++color) {
    const uint32_t count = scratch.first[color + 1] - scratch.first[color];
    if (count == 0) break;
    const Index* joints = scratch.order.begin() + scratch.first[color];
    const uint32_t batches = (count + W - 1) / W;
    parallel_for(step.core, batches, 512 / W, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
      run_pin_lanes<W>(step, pass, prepared_joints, joints, count, begin, end);
    });
    prepared_joints += batches;
  }
}

TOPPLE_END
