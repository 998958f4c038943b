// Foresees, from a run on this machine, that a scene will be too slow for a console.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// The means of what a step has to do, over the busiest second of a run. A scene may fall asleep, but a player's hand
/// wakes it again.
class Workload {
public:
  struct Counts {
    double bodies = 0, contacts = 0, joints = 0;
  };

  void add_step(const Stats& stats);
  Counts busiest() const { return busiest_; }

private:
  Counts sums_, busiest_;
  int steps_ = 0;
};

/// A step's milliseconds. It is rough, and for the machines whose emulators count no cycles it is a guess.
double estimated_milliseconds(Machine machine, const scenes::WorldSettings& settings, const Workload& workload);
/// What to change, or nothing if a step is likely to fit in a frame.
std::string advice_on(Machine machine, const scenes::Scene& scene, const Workload& workload);

}  // namespace topple::console
