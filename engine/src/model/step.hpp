// What the phases of one step share.
#pragma once

#include "math/constants.hpp"
#include "model/core.hpp"
#include "model/tasks.hpp"

TOPPLE_BEGIN

/// A step's constants. The solver works on a copy for each batch, with that batch's sub-steps.
struct Step {
  Core& core;
  Real hertz;
  Unit time;  ///< Of the step, s.
  /// This step's time over the last one's, by which accumulated impulses are scaled; 0 without warm starting.
  Real impulse_scale;
  SolverBody* solver_bodies;  ///< By `Activity::slot`. Valid from the start of the solve.
  bool rate_changed;          ///< The step's time is not the last one's.
  bool any_kinematic;

  // Lengths in `Fine` are divided by the step's time, like `SolverBody::delta`.
  Real longest_gap;
  Fine slop, most_correction;
  Fine most_spin;     ///< A quarter turn in one of the world's sub-steps.
  Fine tolerance;     ///< Position iterations leave shallower overlap alone.
  Fine least_error;   ///< A smaller overlap never calls for more sub-steps.
  Fine sunken_depth;  ///< See `recovery_speed`.
  Fine bounce_threshold;

  int substeps;
  Unit substep_time;
  Unit substep_share;    ///< 1 / substeps
  Vector<Fine> gravity;  ///< The speed that it adds in a sub-step.
  Fine widest_gap;
  Unit noted_error;    ///< The part of its tolerance above which an error can change or keep an island's level.
  Real per_weight;     ///< About 1 over twice the length of `gravity`. Only with `precise`.
  Real recovery_gain;  ///< See `recovery_speed`. Only with `precise`.
  Real per_load;       ///< For `heaviness`: 1 over the impulse of a heavy load, or 0 where `precise` is off.

  int substep;          ///< The one under way.
  Unit elapsed;         ///< The part of the step that `SolverBody::delta` covers.
  int iteration;        ///< Of the sub-step's velocity passes, or of the rebound passes.
  Real relaxation;      ///< By which a rebound pass overshoots its corrections.
  bool last_iteration;  ///< Of the sub-step's velocity iterations.
  bool backwards;       ///< This sub-step takes the colours in reverse; see `BatchSolver::run_substep`.
  bool any_rejected;    ///< Some island of the batch is to be solved again.
  bool has_moved;       ///< Some body's `delta` may not be zero.
};

void set_substeps(Step& step, int substeps);
/// 1 / value, for a value of 1 or more.
Unit inverse_of(Real value);

/// What a pass over contacts or joints does.
enum class Pass : uint8_t {
  warm_start,  ///< Applies the last step's impulses.
  velocity,
  position,
  bounce,   ///< Applies restitution alone.
  rebound,  ///< Gives back what joints and supports have taken from a bounce.
  measure,  ///< Notes the errors that are left. Contacts also store their impulses.
  store,    ///< Joints store their impulses.
};

/// What a pass came upon, as bits.
enum Finding : uint32_t {
  found_bounce = 1,
  found_rebound = 2,      ///< Some constraint needs the rebound passes, or still takes part.
  found_error = 4,        ///< Some constraint has noted an error.
  found_large_error = 8,  ///< Some island is to be solved again.
  found_effort = 128,     ///< Some island wants more than `Settings::substeps`.
  found_break = 16,
  found_limits = 32,    ///< Some body has a speed limit or an axis lock.
  found_overlap = 256,  ///< A position iteration has moved some body.
  found_push = 64,      ///< A force or torque was applied to some body.
};

/// `Settings::precise`: how many sub-steps each island gets. A world reaches the code through this table, so that a
/// program need not link it. The name is that of `WorldDef::direct_solver`.
struct DirectSolver {
  /// Fills `StepScratch::substeps` for the dynamic bodies.
  void (*assign)(const Step& step);
  /// After a batch in which errors were noted: raises levels. An island whose error is large gets its new level at
  /// once, and is to be solved again. Returns findings.
  uint32_t (*raise)(const Step& step, const Batch& batch);
  /// Every few steps: lets effort fall, and looks for sway.
  void (*review)(const Step& step);
};

/// How far a velocity, or a `delta`, goes in the step.
TOPPLE_INLINE Point displacement_of(Vector<Fine> velocity, const Step& step) {
  return {times<Real>(velocity.x, step.time), times<Real>(velocity.y, step.time)};
}

TOPPLE_INLINE Body& body_in(const Core& core, uint32_t slot) { return core.bodies[core.awake[slot - 1]]; }
/// Only during the solve.
TOPPLE_INLINE bool is_dynamic_slot(const Core& core, uint32_t slot) { return core.scratch.substeps[slot] != 0; }
/// The first of a constraint's two slots that is dynamic.
TOPPLE_INLINE uint32_t dynamic_slot_of(const Core& core, const Index* slots) {
  return slots[is_dynamic_slot(core, slots[0]) ? 0 : 1];
}
template <class Visit> TOPPLE_INLINE void each_dynamic_slot(const Core& core, Visit visit) {
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    if (is_dynamic_slot(core, slot)) visit(slot);
  }
}

/// In this step, once it is solved.
TOPPLE_INLINE bool has_bounced(const Core& core, uint32_t slot) {
  return TOPPLE_BOUNCES && core.scratch.any_bouncy && core.scratch.last_bounce[slot] != none;
}

/// What the island of a constraint between the two slots gets; 0 if neither body is dynamic.
TOPPLE_INLINE int substeps_of(const Core& core, const Index* slots) {
  return max(core.scratch.substeps[slots[0]], core.scratch.substeps[slots[1]]);
}

TOPPLE_INLINE void note_error(const Core& core, const Index* slots, const BodyError& found) {
  BodyError& worst = core.scratch.work[dynamic_slot_of(core, slots)].effort.worst;
  if (worst.error == Real(0) || found.error - found.tolerance > worst.error - worst.tolerance) worst = found;
}

/// Batches with different sub-steps share a kinematic body, so its `delta` stays zero during the solve. This stands for
/// it.
TOPPLE_SHARED Twist<1> kinematic_delta(const Step& step, uint32_t slot) {
  const Twist<1>& velocity = step.solver_bodies[slot].velocity;
  return {velocity.linear * step.elapsed, velocity.angular * step.elapsed, 0};
}
TOPPLE_INLINE Twist<1> delta_of(const Step& step, uint32_t slot) {
  return is_dynamic_slot(step.core, slot) ? step.solver_bodies[slot].delta : kinematic_delta(step, slot);
}

TOPPLE_INLINE bool is_precise(const Step& step) { return TOPPLE_PRECISE && step.per_load != Real(0); }

/// Up to which rebound iteration the two bodies of W constraints take part.
template <int W> class ReboundReach {
public:
  /// `slot(side, lane)` gives a body's `SlotOffset`.
  template <class Slot> TOPPLE_INLINE ReboundReach(const Step& step, Slot slot) {
    Iteration* const until = step.core.scratch.rebound_until.begin();
    until_[0] = lanes_of<W>([&](int i) { return int32_t{slot(0, i).in(until)}; });
    until_[1] = lanes_of<W>([&](int i) { return int32_t{slot(1, i).in(until)}; });
  }

  /// The constraints' last iteration. It falls by one with each constraint away from a bounce that falls short.
  TOPPLE_INLINE Ints<W> last() const { return max(until_[0], until_[1]) - Ints<W>(1); }

  /// Draws the other constraints of the bodies that `moves` names into the rebound passes. A constraint that has passed
  /// on a real `push` does not count as a step away, so a blow is followed all the way down a stack.
  template <class Slot>
  TOPPLE_INLINE void spread(const Step& step, Slot slot, const uint8_t* moves, uint32_t lanes, Ints<W> last,
                            Fines<W> push) const {
    last = select(push > Fines<W>(step.bounce_threshold * rebound_push_share), last + Ints<W>(1), last);
    Iteration* const until = step.core.scratch.rebound_until.begin();
    TOPPLE_UNROLL
    for (int side = 0; side < 2; ++side) {
      each_lane(lanes & moves[side] & lane_bits(last > until_[side]),
                [&](int i) { slot(side, i).in(until) = static_cast<Iteration>(lane(last, i)); });
    }
  }

private:
  Ints<W> until_[2];
};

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
