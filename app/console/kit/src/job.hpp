// What the host and a guest program agree on.
//
// The host appends a job to the program: the words of `JobWord`, lowest byte first, and then its contents.
// For a game that is the text of a replay. For the demo it is each scene in turn: the words of `SceneWord`, the
// description, the colours, and the packed scene, padded to whole words.
//
// The guest answers in lines of "@name" and hexadecimal numbers:
//
//   @memory WORLD_BYTES FREE_BYTES          when a scene is loaded; a game starts with two zeros
//   @step TICKS [TICKS_OF_EACH_PHASE]       after each step; a game counts its drawing too
//   @pool USED RESERVED NAME                for each pool, after the last step
//   @part CALLS HIGH LOW MOST NAME          for each thing that a game measured: its ticks in all, and in one call
//   @pixels RUN...                          the picture, as length << 16 | 15-bit colour
//   @hash HIGH LOW                          ends a scene or a replay
//   @say TEXT                               a game's own message
//   @end, @error TEXT or @crash CAUSE ADDRESS
#pragma once

#include "topple/common.hpp"

namespace topple::guest {

inline constexpr uint32_t job_magic = 0x424a5054;  // "TPJB"
inline constexpr uint32_t job_version = 2;

enum JobWord : uint8_t { word_magic, word_version, word_flags, word_scenes, word_bytes, job_header_words };

enum JobFlag : uint8_t {
  job_measure = 1,  ///< Runs each scene for its own number of steps and reports, in place of the demo.
  job_show = 2,     ///< Draws each of those steps.
  job_picture = 4,
  job_phases = 8,  ///< Counts the phases of a step. A game then draws each picture, shown or not, to count that too.
  job_title = 16,  ///< The demo starts at its title.
};

inline constexpr uint32_t no_color = 0xffffffff;
inline constexpr uint32_t max_prizes = 6;
inline constexpr uint32_t description_bytes = 96;

/// Bodies are given as one more than their slot, and 0 is none.
enum SceneWord : uint8_t {
  word_size,
  word_colors,  ///< How many bodies, from the first, have a word for their colour: 0xRRGGBB or `no_color`.
  word_goal,
  word_prizes,
  scene_words = word_prizes + max_prizes
};

inline uint32_t word_at(const uint8_t* bytes, size_t index) {
  bytes += 4 * index;
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | static_cast<uint32_t>(bytes[3]) << 24;
}

/// The demo's menu has room for this many scenes.
inline constexpr uint32_t max_menu_scenes = 13;
/// How many of the demo's shots exist at once.
inline constexpr uint32_t max_shots = 6;

}  // namespace topple::guest
