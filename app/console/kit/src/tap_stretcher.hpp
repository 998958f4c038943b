// Makes a game playable in an emulator where each key is one tap, and two cannot be held together.
#pragma once

#include "port.hpp"

namespace topple::guest {

/// A tap lasts a while, and a button keeps the direction held, so that a jump carries on forwards.
class TapStretcher {
public:
  uint32_t held(uint32_t taps) {
    constexpr uint32_t directions = port::up | port::down | port::left | port::right;
    if ((taps & directions) != 0) direction_ = {taps & directions, 12};
    if ((taps & ~directions) != 0) {
      button_ = {taps & ~directions, 20};
      if (direction_.steps > 0) direction_.steps = 45;
    }
    return direction_.take() | button_.take();
  }

private:
  struct Hold {
    uint32_t buttons = 0;
    int steps = 0;

    uint32_t take() { return steps > 0 && steps-- > 0 ? buttons : 0; }
  };
  Hold direction_, button_;
};

}  // namespace topple::guest
