// Foresees, from a run on this machine, that a scene will be too slow for a console.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// What the steps of a run had to do, summed.
struct Workload {
  double steps = 0, bodies = 0, contacts = 0, joints = 0;

  void add_step(const Stats& stats);
};

/// The mean step's milliseconds. It is rough, and for the machines whose emulators count no cycles it is a guess.
double estimated_milliseconds(Machine machine, const scenes::WorldSettings& settings, const Workload& workload);
/// What to change, or nothing if the mean step is likely to fit in a frame.
std::string advice_on(Machine machine, const scenes::Scene& scene, const Workload& workload);

}  // namespace topple::console
