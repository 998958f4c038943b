// The built-in scheduler. Only in builds for a machine that has threads.
#pragma once

#include "topple/common.hpp"

namespace topple {

/// Workers spin briefly between the tasks of a step, and sleep between frames.
class ThreadPool {
public:
  /// `threads` counts the caller; 1 to 64.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// For `World::set_scheduler`. The pool must outlive its use, and serves one step at a time.
  Scheduler scheduler() const;

private:
  struct Workers;
  Workers* workers_;
};

}  // namespace topple
