#include "game_pad.hpp"

#include <topple_kit.h>

#include "pacer.hpp"
#include "tap_stretcher.hpp"

namespace topple::guest {

static_assert(KIT_UP == +port::up && KIT_A == +port::button_a && KIT_START == +port::button_start);

void play_from_pad() {
  const bool only_taps = port::pad_only_taps();
  TapStretcher stretcher;
  for (Pacer pacer;;) {
    const uint32_t pad = port::read_pad();
    for (pacer.start_picture(60); pacer.take_step();) {
      const uint32_t buttons = only_taps ? stretcher.held(pad) : pad;
      port::note_step(buttons);
      game_step(buttons);
    }
    port::begin_frame();
    game_draw();
    port::end_frame();
  }
}

}  // namespace topple::guest
