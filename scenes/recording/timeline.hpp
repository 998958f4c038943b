// A simulation that remembers its past, for rewinding and for recording after the fact.
#pragma once

#include "scenes/recording/recording.hpp"

namespace topple::scenes {

/// Keeps every command and hash, and snapshots within a budget. When that is spent the snapshots are thinned,
/// old ones most, so every step stays within reach and only takes longer to get to.
class Timeline {
public:
  static constexpr size_t default_budget = size_t{256} << 20;

  /// Throws as `Simulation::create` does.
  Timeline(Scene scene, const SimulationOptions& options, size_t budget_bytes = default_budget);
  /// Stands at the recording's start, with the rest of it as the future. Uses the recording's number type.
  Timeline(const Recording& recording, SimulationOptions options, size_t budget_bytes = default_budget);

  const Simulation& simulation() const { return *simulation_; }
  const Scene& scene() const { return scene_; }
  /// All of them, those of the future included.
  const std::vector<TimedCommand>& commands() const { return commands_; }
  uint32_t now() const { return simulation_->steps(); }
  /// The latest step that `seek` can reach.
  uint32_t end() const { return end_; }
  /// The commands of the present step that the next `step` will replay.
  std::span<const TimedCommand> due() const;
  /// Whether a command given now would start a new future.
  bool has_future() const { return now() < end_ || applied_ < commands_.size(); }
  /// Of the snapshots, which is what the budget limits. The first is kept whatever its size.
  size_t memory_bytes() const;
  size_t budget_bytes() const { return budget_; }

  /// Before `end()` this replays what happened; at it, it breaks new ground.
  void step();
  /// Applies and logs a command. Before `end()` it starts a new future, and the old one becomes the ghost.
  /// A new future lets go of a body or keys that were held at that moment in the old one.
  /// Throws as `Simulation::apply` does, with nothing changed.
  void apply(const Command& command);
  /// Goes to any step up to `end()`, as it was before that step's commands.
  void seek(uint32_t step);
  /// Applies the commands that are `due`, without stepping.
  void apply_due();
  /// Goes to `step`, and from there on has these commands and this end. Those before `step` must be the same.
  void rewrite(uint32_t step, std::vector<TimedCommand> commands, uint32_t end);
  void set_threads(int threads);
  void set_simd(Simd simd);
  void set_expectations(std::vector<Expectation> expectations) { scene_.expectations = std::move(expectations); }

  /// The abandoned future at the present step, or null outside its stretch.
  const Simulation* ghost();
  void drop_ghost() { ghost_.reset(); }

  /// The stretch between two steps. Its hashes are those that were seen; it is replayed for its poses.
  Recording record(uint32_t from, uint32_t to) const;

private:
  struct Keyframe {
    uint32_t step;
    std::shared_ptr<const Snapshot> snapshot;
  };
  struct Ghost {
    uint32_t from, end;
    std::vector<TimedCommand> commands;
    std::vector<Keyframe> keyframes;
    std::unique_ptr<Simulation> simulation;
  };

  static const Keyframe& latest(const std::vector<Keyframe>& keyframes, uint32_t step);
  std::unique_ptr<Simulation> twin() const;
  void branch();
  void remember();
  void thin();

  Scene scene_;
  size_t budget_;
  std::unique_ptr<Simulation> simulation_;
  std::vector<TimedCommand> commands_;
  size_t applied_ = 0;  ///< How many of `commands_` the simulation has had.
  std::vector<uint64_t> hashes_;
  std::vector<Keyframe> keyframes_;
  uint32_t end_ = 0;
  std::optional<Ghost> ghost_;
};

}  // namespace topple::scenes
