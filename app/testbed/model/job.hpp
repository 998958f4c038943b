// Long work on a thread of its own, with progress and cancelling.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>

#include "scenes/recording/recording.hpp"

namespace testbed {

class Job {
public:
  /// Runs on the window's thread once the work is over. May be empty.
  using Finish = std::function<void()>;
  /// It must own what it reads. When `progress` returns false it should stop.
  using Work = std::function<Finish(const topple::scenes::Progress& progress)>;

  Job(std::string title, Work work)
      : title_(std::move(title)), result_(std::async(std::launch::async, [this, work = std::move(work)] {
          return work([this](uint64_t done, uint64_t total) {
            share_ = total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
            return !cancelled_;
          });
        })) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  const std::string& title() const { return title_; }
  double share() const { return share_; }
  void cancel() { cancelled_ = true; }
  bool over() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  void wait() const { result_.wait(); }
  /// Waits for the work, and throws what it threw.
  void finish() {
    if (const Finish last = result_.get()) last();
  }

private:
  std::string title_;
  std::atomic<double> share_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<Finish> result_;  ///< Last, so that its destructor waits while the rest is still there.
};

}  // namespace testbed
