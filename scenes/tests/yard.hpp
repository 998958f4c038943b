// Small scenes, and a run that uses every command, for the tests of simulations and recordings.
#pragma once

#include <gmock/gmock.h>

#include "scenes/simulation/simulation.hpp"

namespace topple::scenes::yard {

inline Shape block(double width, double height) { return {.type = ShapeKind::box, .size = {width, height}}; }
inline Shape disc(double radius) { return {.radius = radius}; }

/// Unit boxes "box0", "box1", ... standing on "ground", whose top is at y = 0.
inline Scene stack(int boxes) {
  Scene scene{.name = "stack"};
  scene.bodies.push_back(
      {.name = "ground", .type = BodyType::static_body, .position = {0, -1}, .shapes = {block(80, 2)}});
  for (int i = 0; i < boxes; ++i) {
    scene.bodies.push_back({.name = "box" + std::to_string(i), .position = {0, i + 0.5}, .shapes = {block(1, 1)}});
  }
  return scene;
}

/// One of each command, in order, for `stack(3)`.
inline std::vector<TimedCommand> every_command() {
  const Shape grid{
      .type = ShapeKind::tile_grid, .center = {-12, 1}, .size = {1, 1}, .columns = 2, .tiles = {1, 1, 1, 0}};
  const Joint hinge{.name = "hinge", .bodies = {"ground", "ball"}, .anchors = {Vec{6, 5}, Vec{6, 5}}};
  const Shape shelf{.type = ShapeKind::box, .center = {-9, 2}, .size = {2, 1}, .one_way = {0, 1}};
  const std::vector<Command> commands{CreateBody{{.name = "ball", .position = {5, 5}, .shapes = {disc(0.5)}}},
                                      CreateJoint{hinge},
                                      CreateBody{{.name = "shelf", .type = BodyType::static_body, .shapes = {shelf}}},
                                      CreateBody{{.name = "parcel", .position = {-9, 3}, .shapes = {disc(0.5)}}},
                                      Impulse{"box2", {1, 0}, Vec{0, 3}},
                                      AngularImpulse{"box2", 0.1},
                                      Force{"box1", {20, 0}},
                                      Torque{"ball", 3},
                                      SetMotor{"hinge", JointMotor{2, 50}},
                                      SetJoint{{.name = "hinge", .limit = JointLimit{-1, 1}}},
                                      SetAnchors{"hinge", {Vec{6, 5}, Vec{1, 0.25}}},
                                      DropThrough{"parcel"},
                                      AddShape{"ground", grid},
                                      SetTile{"ground", 1, 1, 1, true},
                                      AddShape{"box0", disc(0.2)},
                                      SetGeometry{"box0", 1, disc(0.3)},
                                      SetMaterial{"box0", 0, {.friction = 0.1}},
                                      RemoveShape{"box0", 1},
                                      SetMass{"box1", Mass{3, {}, 1}},
                                      SetBody{{.name = "box1", .linear_damping = 0.25}},
                                      SetWorld{"substeps", 2},
                                      Grab{"box2", {0, 2.5}},
                                      DragTo{{1, 4}},
                                      Release{},
                                      SetKeys{key_bit(Key::left)},
                                      Explode{{-1, 0.5}, 2, 1, 2},
                                      ApplyFluid{{.region = {{-5, 0}, {5, 2}}}},
                                      DestroyJoint{"hinge"},
                                      SetType{"ball", BodyType::kinematic},
                                      DriveTo{"ball", {5, 4}, 0.5},
                                      SetVelocity{"ball", {1, 0}},
                                      SetAngularVelocity{"ball", 1},
                                      SetPosition{"box2", {-3, 2}, 0.25},
                                      SetEnabled{"box1", false},
                                      SetAwake{"box0", false},
                                      Destroy{"box2"}};
  std::vector<TimedCommand> timed;
  for (const Command& command : commands) timed.push_back({static_cast<uint32_t>(timed.size()), command});
  return timed;
}

inline void run_to(Simulation& simulation, uint32_t step, std::span<const TimedCommand> commands = {}) {
  while (simulation.steps() < step) step_with(simulation, commands);
}

inline BodyView named(const Simulation& simulation, const std::string& name) {
  return simulation.body(simulation.find_body(name));
}

/// What the call is refused with, or nothing.
template <class Call> std::string refusal(const Call& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace topple::scenes::yard
