// Sharing a loop among the scheduler's workers.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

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

TOPPLE_END
