// Whether a step uses the workers. Where cores are far apart or busy, handing data between them can cost more
// than they save, so now and then a few steps try the other way. Results are the same either way.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

class WorkerTrial {
public:
  bool shares() const { return shares_ != (left_ < trial_steps); }

  /// After each step.
  void note(uint32_t ticks) {
    // The quicker of two steps, which leaves out a hiccup and the first of a trial, with its cold caches.
    const uint32_t recent = min(ticks, last_ticks_);
    last_ticks_ = ticks;
    if (left_ == trial_steps) usual_ticks_ = recent;
    const bool hopeless = left_ == 1 && recent > usual_ticks_ + usual_ticks_ / 4;
    if (left_-- != 0 && !hopeless) return;
    // Sharing gains more when it pays than it loses when it does not, and timings are noisy. So it gets the benefit of
    // the doubt, and is tried again sooner.
    const bool better = recent < (shares_ ? usual_ticks_ - usual_ticks_ / 8 : usual_ticks_);
    shares_ = shares_ != better;
    interval_ = better ? least_interval : min(2 * interval_, shares_ ? most_interval : most_interval / 4);
    left_ = interval_;
  }

private:
  static constexpr uint32_t trial_steps = 3;
  static constexpr uint32_t least_interval = 16, most_interval = 256;

  bool shares_ = true;
  uint32_t left_ = 2 * trial_steps;  ///< Steps until the end of the next trial.
  uint32_t interval_ = least_interval;
  uint32_t last_ticks_ = 0, usual_ticks_ = 0;
};

TOPPLE_END
