// One run of a scene: its timeline, a second variant that keeps time with it, and what the panels plot of both.
#pragma once

#include <deque>
#include <map>

#include "model/effort.hpp"
#include "model/findings.hpp"
#include "scenes/recording/compare.hpp"
#include "scenes/recording/timeline.hpp"

namespace testbed {

/// How the second of two compared runs differs from the first.
struct Variant {
  std::optional<scenes::Number> number;
  std::map<std::string, scenes::WorldValue> settings;

  bool operator==(const Variant&) const = default;
};

struct Sample {
  uint32_t step = 0;
  scenes::Profile profile;
  scenes::Health health;
};

/// A sensor's report or a broken joint, where it happened.
struct Happening {
  uint32_t step = 0;
  topple::EventType type = topple::EventType::sensor_begin;
  Point place{0, 0};
};

class Run {
public:
  /// Points by step number.
  using Trail = std::map<uint32_t, Point>;
  static constexpr uint32_t plotted_steps = 360;
  static constexpr uint32_t trail_steps = 3600;
  static constexpr uint32_t happening_steps = 24;

  /// Both throw `InputError`.
  Run(const Scene& scene, const scenes::SimulationOptions& options);
  Run(const scenes::Recording& recording, const scenes::SimulationOptions& options);

  const scenes::Timeline& timeline() const { return timeline_; }
  const Simulation& simulation() const { return timeline_.simulation(); }
  uint32_t now() const { return timeline_.now(); }
  uint32_t end() const { return timeline_.end(); }

  void step();
  void seek(uint32_t step);
  /// Gives the command to both variants. Before `end()` it starts a new future.
  void apply(const scenes::Command& command);
  /// Goes back to `step`, replaces the commands from there on, and runs to `end`, where its commands are applied too.
  void rewrite(uint32_t step, std::vector<scenes::TimedCommand> commands, uint32_t end);
  /// Differs between any two runs, and changes whenever this one's commands or length do.
  uint64_t history() const { return history_; }
  /// A variant reaches a step that it has never seen by running there. `step` until this is false.
  bool catching_up() const { return now() < target_; }
  void set_blend(double blend);
  void set_threads(int threads);
  void set_simd(topple::Simd simd);
  void set_expectations(const std::vector<scenes::Expectation>& expectations);

  /// The scene and commands of a stretch, without hashes or poses.
  scenes::Recording excerpt(uint32_t from, uint32_t to) const;

  const Figure& figure() const { return figure_; }
  /// The future that was abandoned, if it reaches the present step.
  const Figure* ghost() const { return has_ghost_ ? &ghost_ : nullptr; }
  void drop_ghost();
  const std::deque<Sample>& samples() const { return samples_; }
  const std::map<Slot, Trail>& trails() const { return trails_; }
  const std::deque<Happening>& happenings() const { return happenings_; }
  const std::vector<Finding>& findings() const { return watch_.findings(); }
  /// Finding islands visits every contact, so while a large scene is `running` this may be half a second old.
  const std::vector<IslandEffort>& efforts(bool running) const;
  void set_trail(Slot body, bool drawn);

  struct Second {
    Variant variant;
    scenes::Timeline timeline;
    scenes::Comparison comparison;
    Figure figure;
    /// For each step of the first variant that this one has kept up with: its own step then, and how it lagged.
    std::vector<std::pair<uint32_t, scenes::Pace>> moments;
  };

  /// Runs both variants again from the start to the present step. Throws `InputError`, with nothing changed.
  void compare(const Variant& variant);
  void stop_comparing();
  const Second* second() const { return second_.get(); }

private:
  void give_second(const scenes::Command& command);
  void follow_with_second(std::span<const scenes::TimedCommand> replayed);
  /// Runs `work` on the second variant. If that fails, the comparison ends.
  void with_second(const std::function<void()>& work);
  void settle();
  void capture(bool stepped);
  void take_sample();
  void note_happenings();

  scenes::Timeline timeline_;
  std::unique_ptr<Second> second_;
  uint32_t target_ = 0;
  uint64_t history_;
  Watch watch_;
  mutable std::vector<IslandEffort> efforts_;
  mutable uint32_t captures_since_efforts_ = 1;
  Figure figure_, ghost_;
  bool has_ghost_ = false;
  std::deque<Sample> samples_;
  std::deque<Happening> happenings_;
  std::map<Slot, Trail> trails_;
};

}  // namespace testbed
