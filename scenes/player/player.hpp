// Feeds packed commands to a world. Freestanding, like the engine, and compiled once per number type.
//
//   Result<Program> program = open_program(bytes);
//   World world({.capacity = program->capacity, .block = world_block});
//   Player player(world, program->slots, player_block);
//   player.play(*program);
//   for (;;) { player.prepare_step(); world.step(); }
//
// Each body and joint gets its slot as user data, and each shape its index in its body. A scene with a character
// takes the world's hooks.
#pragma once

#include "scenes/player/packed.hpp"
#include "topple/topple.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

struct Tables;
class Reader;

class Player {
public:
  static size_t bytes_needed(const Slots& slots);
  /// `block` is 8-byte aligned, has `bytes_needed(slots)` bytes and outlives the player. It holds all the player's
  /// state, without pointers, so a copy of it is a snapshot. With too small a block every call fails with `full`.
  Player(World& world, const Slots& slots, Span<uint8_t> block);

  /// Runs the program's commands up to its first wait, which builds the scene. `prepare_step` runs the rest.
  Error play(const Program& program);
  /// Call before each `World::step`: runs the commands that are due, then keys, walkers and fluids.
  Error prepare_step();
  /// Runs commands that contain no wait, and stops at the first that fails.
  /// One whose body, shape or joint has been destroyed does nothing.
  Error apply(Span<const uint8_t> commands);

  /// Takes hold of a dynamic body with a mouse joint, letting go of any other. It pulls with at most the body's mass
  /// times `strength`. The default lifts a few dozen bodies like this one, yet cannot tear it through a wall.
  Error grab(BodyId body, Vec2 point, Real strength = 500);
  Error drag_to(Vec2 point);
  void release();
  /// The mouse joint of `grab`, or null.
  JointId held() const;
  /// A sum of `KeyBit`s.
  void set_keys(uint32_t keys);
  uint32_t keys() const;
  /// Whether the scene answers keys at all.
  bool has_controls() const;

  /// Null or stale if there is none.
  BodyId body(uint32_t slot) const;
  JointId joint(uint32_t slot) const;
  ShapeId shape(uint32_t body_slot, uint32_t index) const;
  Span<const Fluid> fluids() const;

  /// Continues in a block that is a copy of one used before.
  void adopt(Span<uint8_t> block);
  /// Moves to a new block whose tables are no smaller.
  Error grow(const Slots& slots, Span<uint8_t> block);

private:
  Error run(Op op, Reader& in);
  Error run_on_body(Op op, Reader& in);
  Error run_on_shape(Op op, Reader& in);
  Error run_on_joint(Op op, Reader& in);
  Error add_to_table(Op op, Reader& in);
  Error run_script(bool stop_at_wait);
  Error create_body(Reader& in);
  Error create_joint(Reader& in);
  void apply_controls();
  /// A walker pushes with a limited force, but its kinematic body would crush. A filter would hide it from sensors too,
  /// so a hook switches its contacts off.
  void soften(BodyId body);
  void move_walkers();

  World* world_;
  Tables* tables_ = nullptr;
  Span<const uint8_t> script_;
};

/// Bytes after the scene's end are ignored. Fails with `damaged_data`, `newer_version` or `wrong_number_type`.
Result<Program> open_program(Span<const uint8_t> bytes);
/// What the program wants shown.
Aabb view_of(const Program& program);

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
