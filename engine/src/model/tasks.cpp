// Work stealing. Cores differ in speed and parts of a world in cost, so an even split leaves workers waiting. Each task
// works through its own range from the front, in pieces, and then takes pieces from the back of its neighbours' ranges.
// Most pieces go to the same task in every pass, and so stay in its cache.
#include "model/tasks.hpp"

#if !TOPPLE_COMPACT
TOPPLE_BEGIN

namespace {

class SharedLoop {
public:
  using Work = Callback<uint32_t(uint32_t, uint32_t, uint32_t)>;

  SharedLoop(uint32_t count, uint32_t least, uint32_t tasks, Work work)
      : work_(work),
        count_(count),
        grain_(max<uint32_t>(least / 2, 1U)),
        grains_(count / grain_),
        tasks_(tasks),
        pieces_(min(grains_ / tasks, most_pieces)) {
    for (uint32_t task = 0; task < tasks; ++task) ranges_[task] = {};
  }

  void run(uint32_t task) {
    uint32_t found = take_from(task, task);
    if (task + 1 < tasks_) found |= take_from(task + 1, task);
    if (task > 0) found |= take_from(task - 1, task);
    ranges_[task].found = found;
  }

  uint32_t found() const {
    uint32_t all = 0;
    for (uint32_t task = 0; task < tasks_; ++task) all |= ranges_[task].found;
    return all;
  }

private:
  static constexpr uint32_t most_pieces = 8;
  static constexpr uint32_t one_stolen = 1 << 16;

  /// On a cache line of its own.
  struct alignas(64) Range {
    uint32_t taken;  ///< The pieces that its own task has asked for, plus `one_stolen` for each that another has.
    uint32_t found;
  };

  uint32_t start_of(uint32_t piece) const {
    const uint32_t all = tasks_ * pieces_;
    return piece == all ? count_ : static_cast<uint32_t>(uint64_t{grains_} * piece / all) * grain_;
  }

  uint32_t take_from(uint32_t owner, uint32_t task) {
    uint32_t found = 0;
    for (uint32_t asked = 0; asked < pieces_;) {
      const uint32_t taken = add_shared(ranges_[owner].taken, owner == task ? 1 : one_stolen);
      const uint32_t front = taken % one_stolen, back = taken / one_stolen;
      asked = front + back;
      if (asked > pieces_) break;
      const uint32_t piece = owner * pieces_ + (owner == task ? front - 1 : pieces_ - back);
      found |= work_(start_of(piece), start_of(piece + 1), task);
    }
    return found;
  }

  Work work_;
  uint32_t count_;
  uint32_t grain_, grains_;  ///< Pieces start at multiples of the grain, so that only the last has lanes to spare.
  uint32_t tasks_, pieces_;
  Range ranges_[64];
};

}  // namespace

uint32_t share_loop(const Core& core, uint32_t count, uint32_t least, SharedLoop::Work work) {
  const uint32_t tasks = task_count(core, count, least);
  SharedLoop loop(count, least, tasks, work);
  const Scheduler::Task run = [](void* data, int task) {
    static_cast<SharedLoop*>(data)->run(static_cast<uint32_t>(task));
  };
  core.scheduler.run(core.scheduler.context, run, &loop, static_cast<int>(tasks));
  return loop.found();
}

TOPPLE_END
#endif
