// Hinges and welds, a colour at a time, in lanes of W.
#pragma once

#include "joints/kernel.hpp"

TOPPLE_BEGIN

inline constexpr JointPlan<1> blank_plan{};

void run_pin(Step& step, JointPlan<1>& plan, JointPass pass);
void run_pins_in_eight_lanes(Step& step, JointPass pass);

template <int W> TOPPLE_INLINE JointLoad<W> snapped_load(const JointLoad<W>& load) {
  return {{snapped(load.rigid[0]), snapped(load.rigid[1])},
          snapped(load.spring),
          snapped(load.motor),
          snapped(load.limit),
          load.mean_force,
          load.mean_torque};
}

/// Lanes past `count` get no shares, so they move nothing. With `keep`, the plan has its tuning and loads.
template <int W>
TOPPLE_INLINE void load_plan(const Step& step, const Index* joints, int count, bool keep, JointPlan<W>& plan) {
  Joint* all = step.core.joints.begin();
  Stance<1> stances[W];
  ready_joints(step, joints, count, stances);
  const auto used = [&](int i) { return W == 1 || i < count; };
  plan.stance = gather<Stance, W>([&](int i) { return used(i) ? &stances[i] : &blank_plan.stance; });
  if (!keep) {
    plan.tuning = gather<JointTuning, W>([&](int i) { return used(i) ? &all[joints[i]].tuning : &blank_plan.tuning; });
    plan.load = gather<JointLoad, W>([&](int i) { return used(i) ? &all[joints[i]].load : &blank_plan.load; });
  }
  const Fines<W> zero(Fine(0));
  plan.applied = {{zero, zero}, zero, zero};
  plan.load.mean_force = {zero, zero};
  plan.load.mean_torque = zero;
}

template <int W> TOPPLE_INLINE void store_plan(const Step& step, int count, JointPlan<W>& plan) {
  Joint* all = step.core.joints.begin();
  const Stance<W>& stance = plan.stance;
  plan.load = snapped_load<W>(plan.load);
  scatter<JointLoad, W>(
      plan.load, [&](int i) { return &all[lane(stance.joint, i)].load; }, (1U << count) - 1);
  // The bodies' angles alone cannot tell more than half a turn in a step from less.
  Twist<W> travel[2];
  gather_twists<W>(step, stance, &Motion::travel, travel);
  const Reals<W> turn = times<Real>(travel[1].angular - travel[0].angular, Units<W>(step.time));
  const uint32_t quick = lane_bits(abs(turn) > Reals<W>(Real(1)));
  for (int i = 0; quick != 0 && i < count; ++i) {
    if ((quick >> i & 1) != 0) all[lane(stance.joint, i)].phase += clamp(lane(turn, i), Real(-128), Real(128));
  }
}

template <int W, JointPass Pass> TOPPLE_INLINE void run_each(const Step& step, JointPlan<W>* plan, JointPlan<W>* end) {
  for (; plan != end; ++plan) run_joints<Pin, W>(step, *plan, Pass);
}

/// The plans `begin` to `end` of a colour of `count` joints.
template <int W>
void run_pin_plans(Step& step, JointPass pass, JointPlan<W>* plans, const Index* joints, uint32_t count, uint32_t begin,
                   uint32_t end) {
  if (pass < JointPass::aim || pass == JointPass::store) {
    for (uint32_t i = begin; i < end; ++i) {
      const int filled = static_cast<int>(min<uint32_t>(count - i * W, W));
      for (uint32_t j = (i + 2) * W; W > 1 && j < min((i + 3) * W, count); ++j) {
        const Joint& ahead = step.core.joints[joints[j]];
        if (pass == JointPass::store) {
          prefetch(&ahead.load);
        } else {
          prefetch(&ahead.body[0]);
          prefetch(&ahead.turns);
        }
      }
      if (pass != JointPass::store) {
        load_plan<W>(step, joints + size_t{i} * W, filled, !TOPPLE_SMALL && pass == JointPass::refresh, plans[i]);
      } else {
        store_plan<W>(step, filled, plans[i]);
      }
    }
  } else if constexpr (W == 1) {
    for (uint32_t i = begin; i < end; ++i) run_pin(step, plans[i], pass);
  } else if (pass == JointPass::aim) {
    run_each<W, JointPass::aim>(step, plans + begin, plans + end);
  } else if (pass == JointPass::velocity) {
    run_each<W, JointPass::velocity>(step, plans + begin, plans + end);
  } else {
    run_each<W, JointPass::position>(step, plans + begin, plans + end);
  }
}

template <int W> void run_pins(Step& step, JointPass pass) {
  const JointScratch& scratch = step.core.joint_scratch;
  auto* plans = reinterpret_cast<JointPlan<W>*>(lone_plans(scratch, JointScratch::direct_group).end());
  // Colours are taken in order, so the first empty one ends them.
  for (uint32_t color = 0; color < JointScratch::colors; ++color) {
    const uint32_t count = scratch.first[color + 1] - scratch.first[color];
    if (count == 0) break;
    const Index* joints = scratch.order.begin() + scratch.first[color];
    const uint32_t batches = (count + W - 1) / W;
    parallel_for(step.core, batches, 512 / W, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
      run_pin_plans<W>(step, pass, plans, joints, count, begin, end);
    });
    plans += batches;
  }
}

TOPPLE_END
