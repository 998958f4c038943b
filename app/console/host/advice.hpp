// Foresees, from a run on this machine, that a scene will be too slow for a console.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// The means of what a step has to do, over the busiest 60 steps of a run. A scene may fall asleep, but a player's hand
/// wakes it again.
class Workload {
public:
  struct Counts {
    double bodies = 0, contacts = 0, joints = 0;
    double extra_substeps = 0;  ///< What `precise` added, as a mean over the awake bodies.
    double drawn = 0;           ///< Convex parts and joints, awake or not.
  };

  void add_step(const Stats& stats, const scenes::Scene& scene);
  Counts busiest() const { return busiest_; }

private:
  Counts means_, busiest_;
  int steps_ = 0;
};

/// A step's milliseconds. It is rough, and for the machines whose emulators count no cycles it is a guess.
double estimated_milliseconds(Machine machine, const scenes::WorldSettings& settings, const Workload::Counts& counts);
/// What to change, or nothing if the machine is likely to keep up with the scene's `hertz`.
std::string advice_on(Machine machine, const scenes::Scene& scene, const Workload& workload);

}  // namespace topple::console
