// Turns a scene and its commands into packed commands, and keeps what their names mean.
#pragma once

#include <functional>

#include "scenes/packing/roster.hpp"
#include "scenes/packing/writer.hpp"

namespace topple::scenes {

/// Cheap to copy. Bad input throws an `InputError`.
class Packer {
public:
  /// Takes one packed command. If it throws, the command counts as not given.
  using Sink = std::function<void(const std::vector<uint8_t>& command, const std::string& place)>;

  /// `units` must have the length of the scene that is added.
  Packer(bool fixed_point, bool contact_events, const SceneUnits& units = {})
      : out_(fixed_point, contact_events, units) {}

  /// All but the script.
  void add_scene(const Scene& scene, const Sink& sink);
  void add(const Command& command, const Sink& sink);
  /// As `add`, and an error also names the step.
  void add(const TimedCommand& entry, const Sink& sink);

  const Roster<Body>& bodies() const { return bodies_; }
  const Roster<Joint>& joints() const { return joints_; }
  const WorldSettings& settings() const { return settings_; }
  const SceneUnits& units() const { return out_.units; }
  /// What a player needs for all commands so far, the one that the sink is being given included.
  const player::Slots& slots() const { return slots_; }
  const Notes& notes() const { return out_.notes; }

private:
  struct Encoder;

  Writer out_;
  Roster<Body> bodies_;
  Roster<Joint> joints_;
  WorldSettings settings_;
  player::Slots slots_;
};

/// By step; entries of one step keep their order.
std::vector<TimedCommand> in_order(std::vector<TimedCommand> commands);

}  // namespace topple::scenes
