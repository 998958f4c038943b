// What the phases of one step share.
#pragma once

#include "math/constants.hpp"
#include "model/core.hpp"
#include "model/tasks.hpp"

TOPPLE_BEGIN

struct Step {
  Core& core;
  Real hertz;
  Unit time;  ///< Of the step, s.
  Unit substep_time;
  Unit substep_share;  ///< 1 / substeps
  int substeps;
  /// This sub-step's time over the last step's. Stored impulses are to be scaled by it; 0 without warm starting.
  Real impulse_scale;
  int substep;                ///< The one under way.
  SolverBody* solver_bodies;  ///< By `Activity::slot`. Valid from the start of the solve.
  /// The contacts of bodies flagged `direct`. They are solved in place, in `Core::contacts`.
  Span<const ContactRef> direct_contacts;
  const JointSolver* joints;  ///< Null until the joints are prepared, and if there are none.

  // Worked out once for the contact kernels. Lengths in `Fine` are divided by the step's time.
  Vector<Fine> gravity;  ///< The speed that it adds in a sub-step.
  Real longest_gap;
  Fine widest_gap, slop, most_correction;
  Fine most_spin;       ///< A quarter turn in a sub-step.
  Fine tolerance;       ///< Position iterations leave shallower overlap alone.
  bool last_iteration;  ///< Of the sub-step's velocity iterations.
  bool has_moved;       ///< Some body's travel may not be zero.
  bool rate_changed;    ///< The step's time is not the last one's.
  bool same_contacts;   ///< The last step's lists of contacts still hold.
  bool rebounding;      ///< Some bounce must be kept up against a joint or a support.
};

/// How far a velocity, or a travel, goes in the step.
TOPPLE_INLINE Point displacement_of(Vector<Fine> velocity, const Step& step) {
  return {times<Real>(velocity.x, step.time), times<Real>(velocity.y, step.time)};
}

TOPPLE_INLINE Vector<Fine> gravity_gain(const Step& step, const Body& body) {
  if (!body.is_dynamic()) return {0, 0};
  return body.has(Body::tuned) ? step.gravity * body.gravity_scale : step.gravity;
}

/// At least the way that two bodies' outlines went against each other in the last step, or will in this one.
template <int W> TOPPLE_INLINE Reals<W> relative_motion(const Activities<W>& a, const Activities<W>& b) {
  return abs(a.shift.x - b.shift.x) + abs(a.shift.y - b.shift.y) + abs(a.swing) + abs(b.swing);
}

/// Adds the ticks since the last call to a phase of the profile.
TOPPLE_SHARED void account(Core& core, Phase phase) {
  if (core.clock == nullptr) return;
  const uint32_t now = core.clock();
  core.stats.ticks[static_cast<int>(phase)] += now - core.last_tick;
  core.last_tick = now;
}

#if TOPPLE_CHECKED
/// Blames `body` for any overflow since the last call.
void attribute_overflow(Core& core, Index body);
void forget_overflow();
#else
TOPPLE_INLINE void forget_overflow() {}
TOPPLE_INLINE void attribute_overflow(Core& /*core*/, Index /*body*/) {}
#endif

TOPPLE_END
