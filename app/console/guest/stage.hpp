// The host's job, and one of its scenes running in the memory behind it.
#pragma once

#include "job.hpp"
#include "scenes/player/player.hpp"

namespace topple::guest {

/// What the demo knows of a scene besides its commands. Bodies are one more than their slot, and 0 is none.
struct Card {
  uint32_t goal;
  uint32_t prizes[max_prizes];
  const char* description;
  const uint8_t* colors;
  uint32_t color_count;

  uint32_t color_of(uint32_t slot) const { return slot < color_count ? word_at(colors, slot) : no_color; }
};

class Job {
public:
  /// Reads the port's payload, and fails if there is none that it understands.
  Job();

  bool has(JobFlag flag) const;
  uint32_t scene_count() const;
  player::Program scene(uint32_t index) const;
  Card card(uint32_t index) const;
  Span<uint8_t> free_memory() const;

private:
  const uint8_t* entry(uint32_t index) const;

  const uint8_t* bytes_;
};

/// Only one can exist at a time.
struct Stage {
  Stage(const Job& job, uint32_t scene);

  /// Applies the commands that are due, and steps. False if the world had no room for something.
  bool step();

  player::Program program;
  Card card;
  size_t world_bytes;
  World world;
  player::Player player;
  uint32_t step_ticks = 0;  ///< Spent in the last `World::step`.
};

/// Runs every scene of the job and reports on it. `show` is called before each step, and after the last.
[[noreturn]] void measure(const Job& job, Callback<void(Stage&, bool last)> show);

}  // namespace topple::guest
