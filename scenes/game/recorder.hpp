// Records a game's calls to its world, as a file for the testbed and `topple check`. Link topple::game.
#pragma once

#include <unordered_set>

#include "scenes/recording/recording.hpp"
#include "scenes/simulation/typed/stage.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

/// Has each of the world's calls that change it, passes them on, and keeps those that succeed. Ask the world itself
/// everything else. A change that goes round the recorder, or that a hook makes, is missing from the replay.
/// The recording is in metres, whatever the world's `units_per_metre`.
class Recorder {
public:
  /// The world must be empty, and outlive the recorder.
  explicit Recorder(World& world);
  /// First puts a scene into the world; `step` then runs its script too. Throws `InputError`.
  Recorder(World& world, const Scene& scene, bool contact_events = false);

  /// Finds the scene's bodies and joints by name.
  const Stage& stage() const { return stage_; }
  /// Up to the last step.
  Recording recording() const;
  /// Atomic. Throws `InputError`.
  void save(const std::filesystem::path& path) const { save_recording(path, recording()); }

  Error step();
  Error set_settings(const Settings& settings);
  /// For the scene's controls and characters: a sum of `key_bit`s.
  void set_keys(uint32_t keys);

  /// The name is what the testbed shows. One that is taken, or absent, gets a number.
  Result<BodyId> create_body(const BodyDef& def, const std::string& name = "");
  Error destroy(BodyId body);
  Error set_options(BodyId body, const BodyOptions& options);
  Error set_type(BodyId body, BodyType type);
  Error set_enabled(BodyId body, bool enabled);
  Error set_awake(BodyId body, bool awake);
  Error set_pose(BodyId body, const Pose& pose);
  Error set_velocity(BodyId body, Vec2 velocity);
  Error set_angular_velocity(BodyId body, Real angular_velocity);
  Error drive_to(BodyId body, const Pose& target);
  Result<bool> drop_through(BodyId body);
  Error set_mass(BodyId body, const MassData& mass);
  Error reset_mass(BodyId body);
  Error apply_force(BodyId body, Vec2 force);
  Error apply_force(BodyId body, Vec2 force, Vec2 point);
  Error apply_torque(BodyId body, Real torque);
  Error apply_impulse(BodyId body, Vec2 impulse);
  Error apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
  Error apply_angular_impulse(BodyId body, Real impulse);
  Error explode(const Explosion& explosion);
  Error apply_fluid(const Fluid& fluid);

  Result<ShapeId> create_shape(BodyId body, const Geometry& geometry, const ShapeOptions& options = {});
  Error destroy(ShapeId shape);
  Error set_options(ShapeId shape, const ShapeOptions& options);
  Error set_geometry(ShapeId shape, const Geometry& geometry);
  Error set_tile(ShapeId grid, uint32_t column, uint32_t row, bool solid);

  Result<JointId> create_joint(JointType type, const JointDef& def, const std::string& name = "");
  Error destroy(JointId joint);
  Error set_options(JointId joint, const JointOptions& options);
  Error set_local_anchors(JointId joint, const LocalAnchors& anchors);

private:
  /// What is known of an object that was made or changed through the recorder. Others are the stage's.
  struct Known {
    std::string name;
    uint32_t number = 0;  ///< A body's count of shapes, or a shape's index in its body.
  };
  using Table = std::unordered_map<uint64_t, Known>;

  Known known(BodyId body) const;
  Known known(ShapeId shape) const;
  Known known(JointId joint) const;
  std::string free_name(const std::string& wanted, const char* stem);
  /// Keeps the command if the call succeeded.
  Error keep(Error error, Command command);
  bool extends_scene() const;
  PoseSample sample() const;

  World* world_;
  Recording recording_;
  Stage stage_;
  bool has_gear_;  ///< In the scene, which builds its gears last.
  Table bodies_, shapes_, joints_;
  std::unordered_set<std::string> names_;
  PoseSample last_sample_;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
