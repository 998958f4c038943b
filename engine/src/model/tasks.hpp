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

/// `parallel_union` for more than one task. Calls `work(begin, end, task)`, and never two at once with the same `task`.
uint32_t share_loop(const Core& core, uint32_t count, uint32_t least,
                    Callback<uint32_t(uint32_t, uint32_t, uint32_t)> work);

/// Calls `work(begin, end)` over parts of 0 .. count, and returns the union of the bits that it returns. The parts
/// depend on timing, so results must not depend on them.
template <class Job>
TOPPLE_INLINE uint32_t parallel_union(const Core& core, uint32_t count, uint32_t least, const Job& work) {
  if constexpr (!TOPPLE_COMPACT) {
    if (task_count(core, count, least) != 1)
      return share_loop(core, count, least,
                        [&](uint32_t begin, uint32_t end, uint32_t /*task*/) { return work(begin, end); });
  }
  return count != 0 ? work(0U, count) : 0;
}

/// The same for `work` that returns nothing.
template <class Job>
TOPPLE_INLINE void parallel_for(const Core& core, uint32_t count, uint32_t least, const Job& work) {
  parallel_union(core, count, least, [&](uint32_t begin, uint32_t end) TOPPLE_INLINE_LAMBDA {
    work(begin, end);
    return 0U;
  });
}

TOPPLE_END
