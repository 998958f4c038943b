// Searches the solver's settings for the cheapest that keep a scene's expectations.
#pragma once

#include "scenes/recording/expectations.hpp"
#include "scenes/recording/recording.hpp"

namespace topple::scenes {

inline constexpr std::array tuned_keys{"substeps",     "velocity_iterations", "position_iterations", "precise",
                                       "max_substeps", "warm_start",          "linear_damping",      "angular_damping"};

/// Removes the commands that would overrule a pick.
void drop_tuned_keys(std::vector<TimedCommand>& commands);

struct Trial {
  WorldSettings settings;
  double cost = 0;   ///< Per step: ms, or whatever `TuneOptions::cost` gives.
  double error = 0;  ///< As `Judge::error`.
  bool passed = false;
  std::string finding;    ///< The first expectation that failed.
  bool baseline = false;  ///< These are the settings that the scene came with.
};

struct TuneOptions {
  SimulationOptions simulation;
  uint32_t steps = 600;
  std::vector<TimedCommand> commands;  ///< A recording's. Those that set a key being searched are left out.
  int max_substeps = 16;
  int max_iterations = 8;
  /// Damping changes how a scene looks, so it is only tried, up to this much, if nothing passes without it.
  double max_damping = 0.5;
  /// The cost per step of a run, such as PlayStation cycles. If empty, the wall time of a step on this machine,
  /// taken for all settings at the same moments of one careful run.
  std::function<double(const Scene& scene, const std::vector<TimedCommand>& commands, uint32_t steps)> cost;
  /// Told of each trial as it ends.
  std::function<void(const Trial&)> on_trial;
  /// Called at every step, so it can cancel at once. The total is an upper bound.
  Progress progress;
};

struct TuneResult {
  std::vector<Trial> trials;   ///< Cheapest first.
  std::optional<size_t> best;  ///< The first that passed.
  bool cancelled = false;
  Notes warnings;  ///< Of the run with the present settings, such as a body that was held to the speed cap.
};

/// What to hold a scene to that states nothing, from one run with careful settings: overlap and joint error within
/// twice what that shows, or 2 cm; and, if it stands still then, that it keeps standing.
std::vector<Expectation> default_expectations(const Scene& scene, const TuneOptions& options);

/// Uses `default_expectations` if the scene has none. It shares nothing, so it can run on a thread of its own.
TuneResult tune(const Scene& scene, const TuneOptions& options);

}  // namespace topple::scenes
