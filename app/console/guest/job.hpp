// What the host and a guest program agree on.
//
// The host appends a job to the program: the words of `JobWord`, lowest byte first, then for each packed scene a word
// with its size, a word with the room that its direct solver needs, and its bytes, padded to whole words.
// The guest answers in lines of "@name" and hexadecimal numbers:
//
//   @memory WORLD_BYTES FREE_BYTES      when a scene is loaded
//   @step TICKS [TICKS_OF_EACH_PHASE]   after each step
//   @pool USED RESERVED NAME            for each pool, after the last step
//   @pixels RUN...                      the picture, as length << 16 | 15-bit colour
//   @hash HIGH LOW                      ends a scene
//   @end, @error TEXT or @crash CAUSE ADDRESS
#pragma once

#include "topple/common.hpp"

namespace topple::guest {

inline constexpr uint32_t job_magic = 0x424a5054;  // "TPJB"
inline constexpr uint32_t job_version = 1;

enum JobWord : uint8_t { word_magic, word_version, word_flags, word_scenes, word_bytes, job_header_words };

enum JobFlag : uint8_t {
  job_measure = 1,  ///< Runs each scene for its own number of steps and reports, in place of the demo.
  job_show = 2,     ///< Draws each of those steps.
  job_picture = 4,
  job_phases = 8,
  job_menu = 16,  ///< The demo starts with its menu open.
};

/// The demo's menu has room for this many scenes.
inline constexpr uint32_t max_menu_scenes = 13;
/// How many of the demo's shots exist at once.
inline constexpr uint32_t max_shots = 6;

}  // namespace topple::guest
