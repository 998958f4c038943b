// A player's state: this header, followed in the same block by one array for each of `Slots`.
#pragma once

#include "scenes/player/player.hpp"
#include "topple/character.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

/// What a key does: it runs a joint's motor, or pushes a body.
struct KeyControl {
  uint32_t key = 0;
  JointId joint;
  Motor motor;
  Motor replaced;  ///< The joint's own, while the key is held.
  BodyId body;
  Vec2 force;
  Real torque = 0;
};

struct KeyWalker {
  Character character;
  Real speed = 0;
  Real jump_speed = 0;
};

struct Tables {
  Slots room;
  uint32_t fluid_count = 0, control_count = 0, walker_count = 0;
  uint32_t steps = 0;
  uint32_t script_done = 0;  ///< Bytes.
  uint32_t keys = 0;
  JointId held;

  Span<BodyId> bodies() { return {reinterpret_cast<BodyId*>(this + 1), room.bodies}; }
  Span<JointId> joints() { return {reinterpret_cast<JointId*>(bodies().end()), room.joints}; }
  Span<Vec2> points() { return {reinterpret_cast<Vec2*>(joints().end()), room.points}; }
  Span<Fluid> fluids() { return {reinterpret_cast<Fluid*>(points().end()), fluid_count}; }
  Span<KeyControl> controls() { return {reinterpret_cast<KeyControl*>(fluids().data + room.fluids), control_count}; }
  Span<KeyWalker> walkers() { return {reinterpret_cast<KeyWalker*>(controls().data + room.controls), walker_count}; }
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
