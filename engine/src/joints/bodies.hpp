// Moving the bodies of W joints between the solver's arrays and lanes.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

template <int W>
TOPPLE_INLINE void gather_twists(const Step& step, const JointFrames<W>& frames, Twist<1> SolverBody::*field,
                                 Twist<W>* twists) {
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    twists[side] = gather<Twist, W>(
        [&](int i) { return &(step.solver_bodies[static_cast<uint32_t>(lane(frames.slot[side], i))].*field); });
  }
}

/// The velocities of the last sub-step, with gravity.
template <int W> TOPPLE_INLINE void gather_last(const Step& step, const JointFrames<W>& frames, Twist<W>* twists) {
  const BodyWork* work = step.core.scratch.work.begin();
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    twists[side] = gather<Twist, W>([&](int i) { return &work[lane(frames.slot[side], i)].forces.free; });
  }
}

/// How far the bodies have come in this step.
template <int W>
TOPPLE_INLINE void gather_deltas(const Step& step, const PreparedJoint<W>& prepared, Twist<W>* deltas) {
  gather_twists<W>(step, prepared.frames, &SolverBody::delta, deltas);
  for (int side = 0; side < 2; ++side) {
    each_lane(prepared.kinematic[side], [&](int i) {
      const Twist<1> delta = kinematic_delta(step, static_cast<uint32_t>(lane(prepared.frames.slot[side], i)));
      set_lane(deltas[side].linear.x, i, delta.linear.x);
      set_lane(deltas[side].linear.y, i, delta.linear.y);
      set_lane(deltas[side].angular, i, delta.angular);
    });
  }
}

/// Only for the lanes in `which`.
template <int W>
TOPPLE_INLINE void scatter_twists(const Step& step, const PreparedJoint<W>& prepared, Twist<1> SolverBody::*field,
                                  const Twist<W>* twists, uint32_t which = ~0U) {
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    const Ints<W>& slot = prepared.frames.slot[side];
    scatter<Twist, W>(
        twists[side], [&](int i) { return &(step.solver_bodies[lane(slot, i)].*field); }, prepared.moves[side] & which);
  }
}

template <int W> struct LaneSlots {
  Index at[2];
  TOPPLE_INLINE LaneSlots(const PreparedJoint<W>& prepared, int i)
      : at{static_cast<Index>(lane(prepared.frames.slot[0], i)), static_cast<Index>(lane(prepared.frames.slot[1], i))} {
  }
};

TOPPLE_END
