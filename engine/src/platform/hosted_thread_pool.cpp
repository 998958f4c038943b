// A step makes a hundred short batches, so workers spin between them and only sleep when none has
// come for a while. Each worker prefers the task with its own number, which keeps its data in its
// cache; a task that nobody has claimed is taken by whoever is free, so a stalled worker holds up nothing.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "topple/thread_pool.hpp"

namespace topple {

namespace {

constexpr int most_threads = 64;
constexpr int spins_before_sleep = 20000;
constexpr int spins_before_yield = 2000;

void relax() {
#if defined(__GNUC__) && defined(__SSE2__)
  __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
  asm volatile("yield");
#endif
}

}  // namespace

struct ThreadPool::Workers {
  enum State : int { idle, posted, running };

  /// One task's mailbox, on its own cache line.
  struct alignas(64) Slot {
    std::atomic<int> state{idle};
    Scheduler::Task task = nullptr;
    void* data = nullptr;
  };

  Slot slots[most_threads];
  std::vector<std::thread> threads;
  std::atomic<int> sleepers{0};
  std::atomic<bool> stopping{false};
  std::mutex mutex;
  std::condition_variable alarm;

  bool try_task(int index) {
    Slot& slot = slots[index];
    int expected = posted;
    if (slot.state.load(std::memory_order_relaxed) != posted || !slot.state.compare_exchange_strong(expected, running))
      return false;
    slot.task(slot.data, index);
    slot.state.store(idle, std::memory_order_release);
    return true;
  }

  void serve(int index) {
    for (int spins = 0; !stopping.load(std::memory_order_relaxed);) {
      if (try_task(index)) {
        spins = 0;
      } else if (++spins < spins_before_sleep) {
        relax();
      } else {
        std::unique_lock lock(mutex);
        ++sleepers;
        alarm.wait(lock, [&] { return stopping || slots[index].state == posted; });
        --sleepers;
        spins = 0;
      }
    }
  }

  void run(Scheduler::Task task, void* data, int count) {
    const int shared = count < most_threads ? count : most_threads;
    for (int i = 1; i < shared; ++i) {
      slots[i].task = task;
      slots[i].data = data;
      slots[i].state.store(posted);
    }
    if (sleepers > 0) rouse();
    if (count > 0) task(data, 0);
    for (int i = shared; i < count; ++i) task(data, i);
    for (int i = 1; i < shared; ++i) try_task(i);
    for (int i = 1; i < shared; ++i) {
      for (int spins = 0; slots[i].state.load(std::memory_order_acquire) != idle; ++spins) {
        if (spins < spins_before_yield) {
          relax();
        } else {
          std::this_thread::yield();
        }
      }
    }
  }

  void rouse() {
    const std::lock_guard lock(mutex);
    alarm.notify_all();
  }
};

ThreadPool::ThreadPool(int threads) : workers_(new Workers) {
  for (int i = 1; i < threads && i < most_threads; ++i) {
    workers_->threads.emplace_back([workers = workers_, i] { workers->serve(i); });
  }
}

ThreadPool::~ThreadPool() {
  workers_->stopping = true;
  workers_->rouse();
  for (std::thread& thread : workers_->threads) thread.join();
  delete workers_;
}

Scheduler ThreadPool::scheduler() const {
  const auto run = [](void* context, Scheduler::Task task, void* data, int count) {
    static_cast<Workers*>(context)->run(task, data, count);
  };
  const Clock clock = [] {
    return static_cast<uint32_t>(std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count() /
                                 16);
  };
  return {run, workers_, static_cast<int>(workers_->threads.size()) + 1, clock};
}

}  // namespace topple
