// The phases of a step, in the order in which step.cpp runs them.
#pragma once

#include "kernels/kernels.hpp"
#include "solver/coloring.hpp"

TOPPLE_BEGIN

template <int W> struct Manifold;

/// Renews the boxes that awake shapes are about to leave, and creates the pairs that this brings about.
void find_pairs(const Step& step);
/// Brings the contacts of active pairs up to date, wakes what they touch, and lists them for the solver.
void find_contacts(Step& step);

/// Copies awake bodies into the solver, with their first sub-step of gravity, forces and damping.
/// Returns whether any has limits or locks.
bool load_motions(Step& step);
/// Resolves the step's bounces one after another, each at its time of impact.
void resolve_bounces(Step& step);
/// Sub-steps and iterations.
void solve(Step& step, bool any_limited);
/// Shortens the travel of bodies that a blow would send through an awake kinematic one.
void keep_out_of_kinematic(const Step& step);
/// Gives the bodies their new poses. Returns whether any has been still for long enough to sleep.
bool move_bodies(const Step& step);
/// Tests sensors, and raises their events and those of contacts.
void report_touches(const Step& step);
void sleep_still_islands(const Step& step);

// ---- Shared between phases

/// Remembers the velocities that no constraint has changed yet.
void begin_motions(const Step& step);
/// Adds a sub-step to the travel and, unless it was the last, starts the next.
void advance_motions(const Step& step, bool any_limited);
/// The same for the awake bodies from `begin` to `end`, on this thread.
void advance_motions(const Step& step, bool any_limited, uint32_t begin, uint32_t end);
/// Fills `StepScratch::work` and `bands`, once each contact's verdict is its group. False if bands would not pay.
bool deal_in_bands(Core& core);
/// After a sub-step's iterations: gives back what joints and supports have taken from a bounce.
void keep_up_bounces(const Step& step);
/// `set_rows` for one pair's contact.
void set_pair_rows(const Step& step, const Pair& pair, Contact<1>& contact, const Manifold<1>& manifold);
/// Locks, and the guard against tunnelling.
void restrict_travel(const Step& step, const Body& body, Twist<1>& travel);
/// The part of a quick body's travel that keeps it from passing through static and resting kinematic shapes.
Real safe_fraction(const Step& step, const Body& body, const Twist<1>& travel);
/// The narrow phase for any one pair. `alone` says that no other task runs.
Verdict examine(const Step& step, Pair& pair, bool alone);
/// Closes the gaps in the active list, and lists the contacts to solve. Uses up the verdicts.
void list_work(Core& core);
/// Slows a body that is past the world's limits.
void limit_speed(const Step& step, Body& body);
/// Joints that contradict each other can diverge within one step; this keeps their bodies in the world.
void limit_travel(const Step& step, Twist<1>& travel);
/// For the warm start and the velocity passes. The contacts must be solved in place.
void solve_rolling(const Step& step, Pass pass, Span<const Work> contacts);

/// The pair's dynamic body that is asleep, if any.
TOPPLE_INLINE Index sleeper_in(const Core& core, const Pair& pair) {
  if (!TOPPLE_SLEEP) return none;
  if (!pair.has(Pair::fixed_a) && core.activity[pair.body[0]].slot == 0) return pair.body[0];
  return !pair.has(Pair::fixed_b) && core.activity[pair.body[1]].slot == 0 ? pair.body[1] : none;
}

TOPPLE_INLINE Vector<Fine> gravity_kick(const Step& step, const Body& body) {
  if (!body.is_dynamic()) return {0, 0};
  return body.has(Body::tuned) ? step.gravity * body.gravity_scale : step.gravity;
}

TOPPLE_END
