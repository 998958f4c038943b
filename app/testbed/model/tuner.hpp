// A search for the cheapest settings, running beside the window.
#pragma once

#include <mutex>

#include "model/basis.hpp"
#include "model/job.hpp"
#include "scenes/recording/tune.hpp"

namespace testbed {

class Tuner {
public:
  /// Searches the session's scene, with what the user has done to it so far.
  void start(const Session& session);
  /// Takes in the trials that have ended. Throws what the search threw.
  void poll();
  void reset();
  Job* job() { return job_.get(); }

  int steps = 600;
  bool on_playstation = false;  ///< Cost is that machine's cycles, and the number type fixed.

  // The findings.
  scenes::TuneResult result;
  std::optional<size_t> picked;
  std::vector<scenes::Expectation> expectations;
  bool in_cycles = false;
  Basis basis;

private:
  struct Mailbox {
    std::mutex mutex;
    std::vector<scenes::Trial> trials;
    std::vector<scenes::Expectation> expectations;
  };

  Mailbox mailbox_;
  std::unique_ptr<Job> job_;
};

/// `settings` with the keys that the search varies taken from `trial`.
scenes::WorldSettings with_trial(scenes::WorldSettings settings, const scenes::Trial& trial);

}  // namespace testbed
