// A character controller for side-on games: an upright capsule that walks, climbs, jumps and pushes.
#pragma once

#include "topple/world.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

/// A character in a scene file has other defaults for `step_height`, `snap_distance` and `push_force`.
struct CharacterOptions {
  Real radius = Real(0.3);         ///< m; 0.05 to 50.
  Real height = Real(1.6);         ///< m, from feet to crown; from twice the radius to 100.
  Real max_slope = Real(0.87);     ///< rad; 0 to 1.5. It slides down anything steeper.
  Real step_height = Real(0.35);   ///< m; it walks up ledges no higher.
  Real snap_distance = Real(0.4);  ///< m; it stays on ground that falls away by no more in one step.
  Real acceleration = 60;          ///< m/s^2 towards the speed asked for, on the ground.
  Real air_acceleration = 20;      ///< m/s^2
  Real gravity_scale = 1;          ///< Of the world's gravity along y. Up is always +y.
  Real max_fall_speed = 50;        ///< m/s
  Real mass = 1;                   ///< kg; its weight presses on the dynamic bodies that it stands on.
  Real push_force = 20;            ///< N; the most with which it pushes dynamic bodies.
  Filter filter{};                 ///< What it collides with, by the rule for shapes. Never sensors.
};

/// What the player asks for in one step.
struct CharacterInput {
  Real run = 0;       ///< m/s along the ground; positive is towards +x.
  Real jump = 0;      ///< m/s upwards. It acts only on the ground.
  bool drop = false;  ///< Falls through one-way platforms.
};

/// All of a character. The world holds nothing of it, so a copy taken with a snapshot rolls it back.
struct Character {
  CharacterOptions options{};
  Vec2 position{};  ///< Of the feet, m.
  Vec2 velocity{};  ///< m/s. While it is grounded, relative to the ground.
  /// Optional: a kinematic body, which is driven along so that sensors, queries and other bodies see the character.
  /// Give it `shape()`. When the game moves `position` by more than the radius, the body is put there at once.
  BodyId body{};

  // What the last move found.
  bool grounded = false;
  bool hit_wall = false;
  bool hit_ceiling = false;
  ShapeId ground{};
  Vec2 ground_normal{0, 1};
  Vec2 ground_velocity{};  ///< Of a platform or conveyor under the feet.
  ShapeId wall{};          ///< What `hit_wall` met, or null.
  Vec2 wall_normal{};      ///< Out of that wall.
  ShapeId ceiling{};       ///< What `hit_ceiling` met, or null.
  /// m/s along x: the speed of the ground that it left. Steering in the air is relative to that, until it meets a wall.
  Real drift = 0;

  Vec2 feet_in_body{};  ///< m; from the origin of `body` to the feet.

  /// Its capsule, measured from the feet.
  constexpr Geometry shape() const {
    return capsule({0, options.radius}, {0, options.height - options.radius}, options.radius);
  }
  /// The same in a world with its own `Settings::units_per_metre`, where a default radius or height is in metres.
  Geometry shape(const World& world) const;
};

/// Moves the character by one step's time. Call it once before each `World::step()`.
Error move_character(World& world, Character& character, const CharacterInput& input);
/// The same before `World::step(seconds)`, which takes 0 or 0.0001 to 1.
Error move_character(World& world, Character& character, const CharacterInput& input, Real seconds);

}  // namespace TOPPLE_NUMBER
}  // namespace topple
