// How much work the solver gave each island, and why.
#pragma once

#include "model/figure.hpp"

namespace testbed {

struct IslandEffort {
  int substeps = 0;
  topple::EffortReason reason = topple::EffortReason::none;
  bool awake = false;
  size_t bodies = 0;
  Slot first_body = no_slot;
  Point middle{0, 0};  ///< The mean of its bodies' centres.
};

/// Those that are awake come first, and of them those with the most sub-steps.
std::vector<IslandEffort> island_efforts(const Simulation& simulation, const Figure& figure);
/// Such as "24 sub-steps for joint error".
std::string effort_text(int substeps, topple::EffortReason reason, const scenes::WorldSettings& settings);

}  // namespace testbed
