// All that can change a running world. Scripts, recordings and the testbed's mouse use the same commands.
// `action` is a command's name in files. One whose body or joint has been destroyed does nothing,
// and nor does a push on a body that cannot be pushed.
#pragma once

#include "scenes/model/settings.hpp"

namespace topple::scenes {

#define TOPPLE_ACTION(Type, text)             \
  static constexpr const char* action = text; \
  bool operator==(const Type&) const = default

// clang-format off
// Pushes. A point is in the world; without one, the centre of mass. Forces last for one step.
struct Impulse { std::string body; Vec value; std::optional<Vec> point; TOPPLE_ACTION(Impulse, "impulse"); };
struct AngularImpulse { std::string body; double value = 0; TOPPLE_ACTION(AngularImpulse, "angular_impulse"); };
struct Force { std::string body; Vec value; std::optional<Vec> point; TOPPLE_ACTION(Force, "force"); };
struct Torque { std::string body; double value = 0; TOPPLE_ACTION(Torque, "torque"); };
struct Explode {
  Vec center;
  double radius = 0, falloff = 0, impulse_per_length = 0;
  uint32_t mask = 0xffffffff;
  TOPPLE_ACTION(Explode, "explode");
};
/// Water for one step.
struct ApplyFluid { FluidRegion fluid; TOPPLE_ACTION(ApplyFluid, "apply_fluid"); };

// Bodies.
struct CreateBody { Body body; TOPPLE_ACTION(CreateBody, "create_body"); };
struct Destroy { std::string body; TOPPLE_ACTION(Destroy, "destroy"); };
struct SetVelocity { std::string body; Vec value; TOPPLE_ACTION(SetVelocity, "set_velocity"); };
struct SetAngularVelocity { std::string body; double value = 0; TOPPLE_ACTION(SetAngularVelocity, "set_angular_velocity"); };
/// Teleports. Without an angle the body keeps its own.
struct SetPosition { std::string body; Vec value; std::optional<double> angle; TOPPLE_ACTION(SetPosition, "set_position"); };
/// Sets the velocities that reach this pose in one step.
struct DriveTo { std::string body; Vec value; double angle = 0; TOPPLE_ACTION(DriveTo, "drive_to"); };
struct SetType { std::string body; BodyType value = BodyType::dynamic; TOPPLE_ACTION(SetType, "set_type"); };
struct SetEnabled { std::string body; bool value = true; TOPPLE_ACTION(SetEnabled, "set_enabled"); };
struct SetAwake { std::string body; bool value = true; TOPPLE_ACTION(SetAwake, "set_awake"); };
/// Through the one-way shapes that it stands on.
struct DropThrough { std::string body; TOPPLE_ACTION(DropThrough, "drop_through"); };
/// Without a value, the mass comes from the shapes again.
struct SetMass { std::string body; std::optional<Mass> value; TOPPLE_ACTION(SetMass, "set_mass"); };
/// Gives the body of this name those fields that `BodyOptions` has. The other fields are not used.
struct SetBody { Body body; TOPPLE_ACTION(SetBody, "set_body"); };

// Shapes. `index` counts a body's shapes in the order they were added, removed ones included.
struct AddShape { std::string body; Shape shape; TOPPLE_ACTION(AddShape, "add_shape"); };
struct RemoveShape { std::string body; uint32_t index = 0; TOPPLE_ACTION(RemoveShape, "remove_shape"); };
/// Changes the form only.
struct SetGeometry { std::string body; uint32_t index = 0; Shape shape; TOPPLE_ACTION(SetGeometry, "set_geometry"); };
/// Changes all but the form: from `density` to `group`.
struct SetMaterial { std::string body; uint32_t index = 0; Shape shape; TOPPLE_ACTION(SetMaterial, "set_material"); };
struct SetTile {
  std::string body;
  uint32_t index = 0, column = 0, row = 0;
  bool value = true;
  TOPPLE_ACTION(SetTile, "set_tile");
};

// Joints.
struct CreateJoint { Joint joint; TOPPLE_ACTION(CreateJoint, "create_joint"); };
struct DestroyJoint { std::string joint; TOPPLE_ACTION(DestroyJoint, "destroy_joint"); };
/// Gives the joint of this name these options, from `limit` on. An absent `rest` or `target` stays as it is.
struct SetJoint { Joint joint; TOPPLE_ACTION(SetJoint, "set_joint"); };
/// Moves the joint's anchors. All of these are in the bodies' own frames, as in `LocalAnchors`.
struct SetAnchors {
  std::string joint; std::array<Vec, 2> anchors; Vec axis{1, 0}; double reference_angle = 0;
  TOPPLE_ACTION(SetAnchors, "set_anchors");
};
/// Without a value, switches the motor off.
struct SetMotor { std::string joint; std::optional<JointMotor> value; TOPPLE_ACTION(SetMotor, "set_motor"); };

// The user's hand.
/// Takes hold of a dynamic body at a point in the world, letting go of any other. The hand pulls with at most the
/// body's mass times `strength`, in m/s².
struct Grab { std::string body; Vec point; double strength = 500; TOPPLE_ACTION(Grab, "grab"); };
struct DragTo { Vec point; TOPPLE_ACTION(DragTo, "drag_to"); };
struct Release { TOPPLE_ACTION(Release, "release"); };
/// The keys that are held from now on, as a sum of `key_bit`s.
struct SetKeys { uint32_t keys = 0; TOPPLE_ACTION(SetKeys, "set_keys"); };
/// Changes one of `world_keys()`. Without a value, resets it.
struct SetWorld { std::string key; std::optional<WorldValue> value; TOPPLE_ACTION(SetWorld, "set_world"); };
// clang-format on

#undef TOPPLE_ACTION

using Command =
    std::variant<Impulse, AngularImpulse, Force, Torque, Explode, ApplyFluid, CreateBody, Destroy, SetVelocity,
                 SetAngularVelocity, SetPosition, DriveTo, SetType, SetEnabled, SetAwake, SetMass, SetBody, AddShape,
                 RemoveShape, SetGeometry, SetMaterial, SetTile, CreateJoint, DestroyJoint, SetJoint, SetMotor, Grab,
                 DragTo, Release, SetKeys, SetWorld, DropThrough, SetAnchors>;

struct TimedCommand {
  uint32_t step = 0;  ///< Applied once this many steps are done.
  Command command;
  bool operator==(const TimedCommand&) const = default;
};

/// The command's `action`.
const char* action_of(const Command& command);

}  // namespace topple::scenes
