// What the phases of one step share.
#pragma once

#include "world/core.hpp"

TOPPLE_BEGIN

/// Shapes this close have a contact, which only acts if they would meet within the sub-step.
inline constexpr Real contact_margin = Real(0.02);
/// The overlap that position iterations leave, so that a resting contact stays closed.
inline constexpr Real contact_slop = Real(0.0005);
/// Parts this near have met.
inline constexpr Real meeting_gap = Real(0.001);
/// The padding of a shape's box on each side.
inline constexpr Real box_padding = Real(0.05);
/// m/s. Overlap and joint error are removed no faster than this.
inline constexpr Fine max_correction_speed = Fine(3);
/// A body is still while no part of it moves faster than this, in m/s.
inline constexpr Real still_speed = Real(0.05);
/// s. An island sleeps once all its bodies have been still for so long.
inline constexpr Real time_to_sleep = Real(0.5);

/// Each sleeper is a tree insertion, so a whole level at once would stall the step. A quarter of the awake bodies
/// may fall asleep in one, or at least so many.
inline constexpr uint32_t sleepers_per_step = 2048;

struct Step {
  Core& core;
  Real hertz;
  Unit time;  ///< Of the step, s.
  Unit substep_time;
  Unit substep_share;  ///< 1 / substeps
  int substeps;
  /// This sub-step's time over the last step's. Stored impulses are to be scaled by it; 0 without warm starting.
  Real impulse_scale;
  int substep;      ///< The one under way.
  Motion* motions;  ///< By `Activity::slot`. Valid from the start of the solve.
  /// The contacts of bodies flagged `direct`. They are solved in place, in `Core::contacts`.
  Span<const Work> direct_contacts;
  const JointSolver* joints;  ///< Null until the joints are prepared, and if there are none.

  // Worked out once for the contact kernels. Lengths in `Fine` are divided by the step's time.
  Vector<Fine> gravity;  ///< The speed that it adds in a sub-step.
  Real longest_gap;
  Fine widest_gap, slop, most_correction;
  Fine most_spin;       ///< A quarter turn in a sub-step.
  Fine tolerance;       ///< Position iterations leave shallower overlap alone.
  bool last_iteration;  ///< Of the sub-step's velocity iterations.
  bool has_travel;      ///< Some body's travel may not be zero.
  bool rate_changed;    ///< The step's time is not the last one's.
  bool same_work;       ///< The last step's lists of contacts still hold.
  bool rebounding;      ///< Some bounce must be kept up against a joint or a support.
};

/// How far a velocity, or a travel, goes in the step.
TOPPLE_INLINE Point way_of(Vector<Fine> velocity, const Step& step) {
  return {times<Real>(velocity.x, step.time), times<Real>(velocity.y, step.time)};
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

/// Every pass over the awake bodies is split alike, so that each body stays in one core's cache.
inline constexpr uint32_t bodies_per_task = 256;

/// How many tasks `count` items deserve, if each task should have at least `least` of them.
TOPPLE_INLINE uint32_t task_count([[maybe_unused]] const Core& core, [[maybe_unused]] uint32_t count,
                                  [[maybe_unused]] uint32_t least) {
#if TOPPLE_COMPACT || TOPPLE_CHECKED
  return 1;
#else
  return count < 2 * least ? 1 : min(core.workers, count / least);
#endif
}

/// Calls `work(begin, end, task)` over even parts of 0 .. count. Results must not depend on the split.
template <class Job>
TOPPLE_INLINE void parallel_for(const Core& core, uint32_t count, uint32_t least, const Job& work) {
  const uint32_t tasks = task_count(core, count, least);
  if (tasks == 1) {
    if (count != 0) work(0U, count, 0U);
    return;
  }
  struct Batch {
    const Job& work;
    uint64_t count, tasks;
  } batch{work, count, tasks};
  const Scheduler::Task run = [](void* data, int index) {
    const auto& b = *static_cast<const Batch*>(data);
    const auto task = static_cast<uint32_t>(index);
    b.work(static_cast<uint32_t>(b.count * task / b.tasks), static_cast<uint32_t>(b.count * (task + 1) / b.tasks),
           task);
  };
  core.scheduler.run(core.scheduler.context, run, &batch, static_cast<int>(tasks));
}

/// As `parallel_for`, for `work(begin, end)` that returns bits. Returns their union.
template <class Job>
TOPPLE_INLINE uint32_t parallel_union(const Core& core, uint32_t count, uint32_t least, const Job& work) {
  const uint32_t tasks = task_count(core, count, least);
  uint32_t parts[TOPPLE_COMPACT ? 1 : 64];
  parts[0] = 0;
  parallel_for(core, count, least,
               [&](uint32_t begin, uint32_t end, uint32_t task) { parts[task] = work(begin, end); });
  for (uint32_t task = 1; task < tasks; ++task) parts[0] |= parts[task];
  return parts[0];
}

#if TOPPLE_CHECKED
/// Blames `body` for any overflow since the last call.
void blame(Core& core, Index body);
void forget_overflow();
#else
TOPPLE_INLINE void forget_overflow() {}
TOPPLE_INLINE void blame(Core& /*core*/, Index /*body*/) {}
#endif

TOPPLE_END
