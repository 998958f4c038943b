// The solver's phases of a step, in order, and what they share.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Solves each island with the sub-steps that it needs. Returns findings.
uint32_t solve(Step& step);
/// Gives the bodies their new poses. Returns whether any has been still for long enough to sleep.
bool move_bodies(const Step& step);

/// The parts of the solver that run in lanes. Each width is compiled for its own instruction set.
struct SolverKernels {
  uint32_t width;
  uint32_t (*bundle_bytes)(const Core& core);
  /// One pass over `count` contacts of one colour, in their bundles. Returns findings.
  uint32_t (*solve)(const Step& step, Pass pass, void* bundles, const ConstraintRef* refs, uint32_t count);
  /// Gives awake bodies, a multiple of `width`, their new poses. Returns whether any has been still for long enough to
  /// sleep.
  bool (*move)(const Step& step, uint32_t begin, uint32_t end);
  /// The part of `integrate_bodies` that all bodies need.
  void (*integrate)(const Step& step, Span<const Index> slots);
};

extern const SolverKernels one_lane_solver;
extern const SolverKernels four_lanes_solver;
extern const SolverKernels eight_lanes_solver;
extern const SolverKernels avx512_solver;

TOPPLE_INLINE const SolverKernels& solver_kernels([[maybe_unused]] const Core& core) {
#if TOPPLE_MORE_REGISTERS
  if (core.lanes == 8 && has_avx512()) return avx512_solver;
#endif
#if TOPPLE_EIGHT_LANES
  if (core.lanes == 8) return eight_lanes_solver;
#endif
#if TOPPLE_FOUR_LANES
  if (core.lanes == 4) return four_lanes_solver;
#endif
  return one_lane_solver;
}

// ---- batches.cpp

/// The fewest sub-steps above `done` that an island is to get, or 0.
int next_level(const Core& core, int done);
/// Fills `StepScratch::batches` with the islands that get `step.substeps`. If there are `several_levels`,
/// some of the higher ones may follow.
void make_batches(const Step& step, bool several_levels);
/// Whether each body in a batch is still to get that batch's sub-steps. Unless there are `several` levels, all get
/// `step.substeps`.
bool batches_fit_levels(const Step& step, bool several);

// ---- batch_solver.cpp

/// Solves batches that all get `step.substeps`. Returns findings.
uint32_t solve_batches(const Step& step, Span<const Batch> batches);

// ---- integrate.cpp

/// Copies a kinematic body into the solver.
void load_kinematic(const Step& step, uint32_t slot);
/// Copies dynamic bodies into the solver, with their first sub-step of gravity, forces and damping. Returns findings.
uint32_t load_bodies(const Step& step, Span<const Index> slots);
/// Moves the bodies by a sub-step and, unless it was the last, starts the next.
void integrate_bodies(const Step& step, Span<const Index> slots, bool any_limits);
/// Joints that contradict each other can diverge within one step; this keeps their bodies in the world.
void limit_delta(const Step& step, Twist<1>& delta);

// ---- bounces.cpp

/// Marks a contact that has bounced but has no speed to keep up.
inline constexpr Fine least_rebound = Fine(1.0 / 65536);

struct Bounce {
  Fine impulse;
  Fine rebound[2];  ///< As `ContactImpulses::first_rebound`, which is zero if there was no bounce.
};

/// Resolves the impact that a bouncy contact has in this sub-step, if it has one.
Bounce apply_restitution(const Step& step, const ConstraintRef& ref, bool supports, bool has_rebound);

// ---- rebounds.cpp

/// The part of a contact's rebound speed that later bounces have not taken over.
Real rebound_kept(const Step& step, const ConstraintRef& ref);
void begin_rebounds(const Step& step, Span<const Index> slots);
/// Lets the rebound passes give back the energy of an impact that has had `impulse` so far, and is to part at `goal`.
void allow_rebound(const Step& step, const ConstraintRef& ref, Fine impulse, Fine goal);
/// Takes back a part of what the passes did to each island that has gained more energy than it was allowed.
void limit_rebound_energy(const Step& step, const Batch& batch, Span<const Index> slots);

// ---- sway.cpp

/// After a step: calls `visit(root slot, needs more)` for each island that needs the sub-steps that it has, or more, to
/// keep it from buckling.
void find_swaying_islands(const Step& step, Callback<void(uint32_t, bool)> visit);

// ---- move.cpp

/// Axis locks, and the guard against tunnelling.
void restrict_motion(const Step& step, Body& body, SolverBody& motion);

TOPPLE_END
