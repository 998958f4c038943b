// Puts a scene into a world of this build's number type, and runs its script and further commands there.
#pragma once

#include "scenes/packing/packer.hpp"
#include "scenes/player/player.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

inline Vec to_model(Vec2 vector) { return {to_double(vector.x), to_double(vector.y)}; }
inline Region to_model(const Aabb& box) { return {to_model(box.lower), to_model(box.upper)}; }

/// Makes a world count in metres for as long as it lives.
class MetricScope {
public:
  explicit MetricScope(World& world) : world_(world), units_(world.settings().units_per_metre) {
    world.set_units_per_metre(1);
  }
  MetricScope(const MetricScope&) = delete;
  MetricScope& operator=(const MetricScope&) = delete;
  ~MetricScope() { world_.set_units_per_metre(units_); }

  /// What the world counted in before.
  Real units() const { return units_; }

private:
  World& world_;
  Real units_;
};

class SceneHooks;

/// Calls throw an `InputError` that names the body or joint which the engine or the number type refused.
class Stage {
public:
  /// All that a stage adds to its world's snapshot.
  struct State {
    Packer packer;
    player::Slots room;
    std::vector<uint8_t> tables;
    size_t script_done = 0;
    uint32_t steps = 0;
    uint64_t geometry_version = 0;
  };

  /// Gives the world the scene's settings and adds its objects, with their slots as user data. The world must
  /// outlive the stage. After an error it holds the objects that came before the bad one.
  Stage(World& world, const Scene& scene, bool contact_events = false);
  /// The same, but the world does not take the scene's `units_per_metre`: its caller converts by `units`.
  Stage(World& world, const Scene& scene, bool contact_events, const SceneUnits& units);
  Stage(Stage&&) = default;
  Stage& operator=(Stage&&) = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  /// Call before each `World::step`, for the script, keys, characters and fluids.
  void prepare_step();
  /// A command that is refused changes nothing.
  void apply(const Command& command);

  /// Null if nothing has the name.
  BodyId body(const std::string& name) const { return player_.body(state_.packer.bodies().find(name)); }
  JointId joint(const std::string& name) const { return player_.joint(state_.packer.joints().find(name)); }
  const player::Player& player() const { return player_; }

  const State& state() const { return state_; }
  void restore(const State& state);

private:
  /// `shown` is what lies between the scene's units and those of the world's calls.
  Stage(World& world, const Scene& scene, bool contact_events, const SceneUnits& packed, const SceneUnits& shown);
  Packer::Sink runner();
  void make_room();

  World* world_;
  State state_;
  player::Player player_;
  std::vector<TimedCommand> script_;
  std::shared_ptr<const SceneHooks> hooks_;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
