// The solver's phases of a step, in order, and what they share.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Copies awake bodies into the solver, with their first sub-step of gravity, forces and damping.
/// Returns whether any has limits or locks.
bool load_bodies(Step& step);
/// Resolves the step's bounces one after another, each at its time of impact.
void resolve_bounces(Step& step);
/// Sub-steps and iterations.
void solve(Step& step, bool any_limited);
/// Gives the bodies their new poses. Returns whether any has been still for long enough to sleep.
bool move_bodies(const Step& step);

enum class Pass : uint8_t { warm_start, velocity, position, store };

/// The parts of the solver that run in lanes. Each width is compiled for its own instruction set.
struct SolverKernels {
  uint32_t width;
  uint32_t bundle_bytes;
  /// One pass over `count` contacts of one colour, in their bundles.
  void (*solve)(const Step& step, Pass pass, void* bundles, const ContactRef* work, uint32_t count);
  /// Gives awake bodies, a multiple of `width`, their new poses. Returns whether any has been still for long enough to
  /// sleep.
  bool (*move)(const Step& step, uint32_t begin, uint32_t end);
};

extern const SolverKernels one_lane_solver;
extern const SolverKernels four_lanes_solver;
extern const SolverKernels eight_lanes_solver;

TOPPLE_INLINE const SolverKernels& solver_kernels([[maybe_unused]] const Core& core) {
#if TOPPLE_EIGHT_LANES
  if (core.lanes == 8) return eight_lanes_solver;
#endif
#if TOPPLE_FOUR_LANES
  if (core.lanes == 4) return four_lanes_solver;
#endif
  return one_lane_solver;
}

/// Remembers the velocities that no constraint has changed yet.
void begin_integration(const Step& step);
/// Adds a sub-step to the travel and, unless it was the last, starts the next.
void integrate_bodies(const Step& step, bool any_limited);
/// The same for the awake bodies from `begin` to `end`, on this thread.
void integrate_bodies(const Step& step, bool any_limited, uint32_t begin, uint32_t end);
/// Fills `StepScratch::work` and `bands`, once each contact's verdict is its group. False if bands would not pay.
bool deal_in_bands(Core& core);
/// After a sub-step's iterations: gives back what joints and supports have taken from a bounce.
void keep_up_bounces(const Step& step);
/// Locks, and the guard against tunnelling.
void restrict_delta(const Step& step, const Body& body, Twist<1>& delta);
/// Joints that contradict each other can diverge within one step; this keeps their bodies in the world.
void limit_delta(const Step& step, Twist<1>& delta);
/// For the warm start and the velocity passes. The contacts must be solved in place.
void solve_rolling(const Step& step, Pass pass, Span<const ContactRef> contacts);

TOPPLE_END
