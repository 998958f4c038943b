// Moving the bodies of W joints between the solver's arrays and lanes.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

template <int W> TOPPLE_INLINE SlotOffset offset_of(const PreparedJoint<W>& prepared, int side, int i) {
  if constexpr (W > 1) return prepared.offsets.of[side][i].reread();
  return SlotOffset(static_cast<uint32_t>(lane(prepared.frames.slot[side], i)));
}

template <int W>
TOPPLE_INLINE void gather_twists(const Step& step, const PreparedJoint<W>& prepared, Twist<1> SolverBody::*field,
                                 Twist<W>* twists) {
  SolverBody* const bodies = step.solver_bodies;
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side)
    twists[side] = gather<Twist, W>([&](int i) { return &(offset_of(prepared, side, i).in(bodies).*field); });
}

/// The velocities of the last sub-step, with gravity.
template <int W> TOPPLE_INLINE void gather_last(const Step& step, const PreparedJoint<W>& prepared, Twist<W>* twists) {
  BodyWork* const work = step.core.scratch.work.begin();
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side)
    twists[side] = gather<Twist, W>([&](int i) { return &offset_of(prepared, side, i).in(work).forces.free; });
}

/// How far the bodies have come in this step.
template <int W>
TOPPLE_INLINE void gather_deltas(const Step& step, const PreparedJoint<W>& prepared, Twist<W>* deltas) {
  gather_twists<W>(step, prepared, &SolverBody::delta, deltas);
  if constexpr (W == 1) {
    for (int side = 0; side < 2; ++side) {
      if (prepared.kinematic[side] != 0) [[unlikely]]
        deltas[side] = kinematic_delta(step, static_cast<uint32_t>(prepared.frames.slot[side]));
    }
  } else if ((prepared.kinematic[0] | prepared.kinematic[1]) != 0) [[unlikely]] {
    Twist<W> velocity[2];
    gather_twists<W>(step, prepared, &SolverBody::velocity, velocity);
    const Units<W> elapsed(step.elapsed);
#pragma GCC unroll 2
    for (int side = 0; side < 2; ++side) {
      const Mask<W> kinematic = mask_from<W>(prepared.kinematic[side]);
      deltas[side].linear = pick(kinematic, velocity[side].linear * elapsed, deltas[side].linear);
      deltas[side].angular = select(kinematic, velocity[side].angular * elapsed, deltas[side].angular);
    }
  }
}

/// Only for the lanes in `which`.
template <int W>
TOPPLE_INLINE void scatter_twists(const Step& step, const PreparedJoint<W>& prepared, Twist<1> SolverBody::*field,
                                  const Twist<W>* twists, uint32_t which = ~0U) {
  SolverBody* const bodies = step.solver_bodies;
#pragma GCC unroll 2
  for (int side = 0; side < 2; ++side) {
    scatter<Twist, W>(
        twists[side], [&](int i) { return &(offset_of(prepared, side, i).in(bodies).*field); },
        prepared.moves[side] & which);
  }
}

template <int W> struct LaneSlots {
  Index at[2];
  TOPPLE_INLINE LaneSlots(const PreparedJoint<W>& prepared, int i)
      : at{static_cast<Index>(lane(prepared.frames.slot[0], i)), static_cast<Index>(lane(prepared.frames.slot[1], i))} {
  }
};

TOPPLE_END
