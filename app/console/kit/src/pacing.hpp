// Turns a television's pictures and an emulator's keys into a game's steps and buttons.
#pragma once

#include "port.hpp"

namespace topple::guest {

/// Makes a game playable where each key is one tap and two cannot be held together. A tap lasts a while, and a
/// button keeps the direction held, so that a jump carries on forwards.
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

/// Tells how many steps each picture is due: 60 a second, whatever the television's rate, even if pictures are missed.
class Pacer {
public:
  int steps_due() {
    constexpr int most_missed = 3;
    const uint32_t now = port::clock();
    // A little is forgiven, or a television at 59.8 Hz would get a double step every few seconds.
    const uint32_t elapsed = now - last_;
    const auto longest = static_cast<uint32_t>((most_missed + 1) * period_);
    late_ += static_cast<int32_t>(elapsed < longest ? elapsed : longest) - period_ - period_ / 32;
    last_ = now;
    if (late_ < -period_ / 2) late_ = -period_ / 2;
    const int missed = (late_ + period_ * 3 / 4) / period_;
    late_ -= missed * period_;
    owed_ += 60 * (1 + missed);
    const int steps = owed_ / hertz_;
    owed_ %= hertz_;
    return steps;
  }

private:
  int hertz_ = port::television().hertz;
  int32_t period_ = static_cast<int32_t>(port::ticks_per_frame) * 60 / hertz_;
  uint32_t last_ = port::clock();
  int32_t late_ = 0;
  int owed_ = 0;
};

}  // namespace topple::guest
