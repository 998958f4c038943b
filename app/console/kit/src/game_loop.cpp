// Runs a game from the pad at the television's pace, unless the host has put a replay behind it.
#include <topple_kit.h>

#include "game_replay.hpp"
#include "job.hpp"
#include "pacing.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

static_assert(KIT_UP == +port::up && KIT_A == +port::button_a && KIT_START == +port::button_start);

[[noreturn]] void play_from_pad() {
  const bool only_taps = port::pad_only_taps();
  TapStretcher stretcher;
  for (Pacer pacer;;) {
    const uint32_t pad = port::read_pad();
    for (int steps = pacer.steps_due(); steps > 0; --steps) {
      const uint32_t buttons = only_taps ? stretcher.held(pad) : pad;
      port::note_step(buttons);
      game_step(buttons);
    }
    port::begin_frame();
    game_draw();
    port::end_frame();
  }
}

}  // namespace
}  // namespace topple::guest

namespace guest = topple::guest;
namespace port = topple::port;

void guest_main() {
  port::start();
  guest::Text("@memory 0 0").print();
  game_start();
  const uint8_t* job = port::payload();
  if (guest::word_at(job, guest::word_magic) == guest::job_magic) guest::play_from_replay(job);
  guest::play_from_pad();
}
