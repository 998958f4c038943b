// The packed scene: a header, then commands. It is the same bytes on every machine.
//
// A word is 4 bytes, lowest first. A real is a word: Q16.16, or the bits of a float. A count or slot takes
// 7 bits a byte, lowest first. Bodies and joints are named by slot: the order in which they were created.
#pragma once

#include "topple/common.hpp"

namespace topple::player {

inline constexpr uint32_t packed_magic = 0x4b505054;  // "TPPK"
inline constexpr uint32_t packed_version = 2;
inline constexpr size_t packed_header_bytes = 33 * 4;
inline constexpr size_t title_bytes = 32;

/// The sizes of a player's own tables.
struct Slots {
  uint32_t bodies = 0;
  uint32_t joints = 0;
  uint32_t points = 0;  ///< Of the longest outline or chain, and two for each of a chain's surfaces.
  uint32_t fluids = 0;
  uint32_t controls = 0;
  uint32_t walkers = 0;
};

/// A packed scene whose header and checksum are sound. It refers to the bytes, which must outlive it.
struct Program {
  bool fixed_point = false;
  bool precise = false;  ///< Whether it ever asks for `Settings::precise`.
  Capacity capacity;     ///< What its world needs.
  Slots slots;
  uint32_t view[4] = {};         ///< Reals: left, bottom, right and top of what to show.
  uint32_t follow = 0;           ///< One more than the slot of the body to follow, or 0.
  uint32_t steps = 0;            ///< The length of a recording, or 0.
  char title[title_bytes] = {};  ///< ASCII, ending in a zero.
  Span<const uint8_t> commands;
};

/// The header's fourth word is this digest (FNV-1a) of all that follows it.
inline uint32_t checksum(Span<const uint8_t> bytes) {
  uint32_t digest = 2166136261U;
  for (const uint8_t byte : bytes) digest = (digest ^ byte) * 16777619U;
  return digest;
}

/// A command's first byte. commands.cpp shows what follows each.
// clang-format off
enum class Op : uint8_t {
  wait, settings,
  create_body, destroy_body, body_options, set_type, set_enabled, set_awake, set_mass, reset_mass,
  set_velocity, set_angular_velocity, set_position, set_pose, drive_to,
  impulse, impulse_at, angular_impulse, force, force_at, torque, explode, apply_fluid,
  add_shape, remove_shape, set_geometry, set_material, set_tile,
  create_joint, destroy_joint, joint_options, set_motor,
  add_fluid, add_motor_control, add_body_control, add_walker,
  grab, drag_to, release, set_keys, grab_with,
  all_settings,  // In place of `settings`, which holds only those of version 1.
  drop_through, set_anchors,
};
// clang-format on

inline constexpr Op last_op = Op::set_anchors;

/// Bits of `Player::set_keys`.
enum KeyBit : uint8_t { key_left = 1, key_right = 2, key_up = 4, key_down = 8, key_jump = 16 };

}  // namespace topple::player
