// Keeps steps at their own rate, whatever the television's, by making up for the pictures that were missed.
#pragma once

#include "port.hpp"
#include "topple/topple.hpp"

namespace topple::guest {

class Pacer {
public:
  /// More pictures than this in a row are not made up for, and the steps slow down instead.
  static constexpr int most_missed = 3;

  /// Call it once for each picture, and then make a step for as long as `take_step` allows.
  void start_picture(Real steps_per_second) {
    if (is_behind_) slowness_ = slowness_ < 2 * hitch ? slowness_ + hitch : 3 * hitch;
    if (!is_behind_ && slowness_ > 0) --slowness_;
    const uint32_t now = port::clock(), elapsed = now - started_;
    started_ = now;
    const auto longest = static_cast<uint32_t>((most_missed + 1) * period_);
    is_behind_ = elapsed > longest + period_ / 2;
    // A little is forgiven, or a television at 59.8 Hz would get a double step every few seconds.
    late_ += static_cast<int32_t>(elapsed < longest ? elapsed : longest) - period_ - period_ / 32;
    if (late_ < -period_ / 2) late_ = -period_ / 2;
    const int missed = (late_ + period_ * 3 / 4) / period_;
    late_ -= missed * period_;
    owed_ += (steps_per_second.raw >> 8) * (1 + missed);
  }

  bool take_step() {
    if (owed_ < step_) return false;
    // Steps that take longer than they last never catch up, so more of them would only hold back the picture.
    if (port::clock() - started_ > static_cast<uint32_t>(most_missed * period_)) {
      owed_ %= step_;
      is_behind_ = true;
      return false;
    }
    owed_ -= step_;
    return true;
  }

  /// Whether steps have been given up in several recent pictures.
  bool is_slow() const { return slowness_ > 2 * hitch; }

private:
  /// What a picture that falls behind adds to `slowness_`. Any other takes one away.
  static constexpr int hitch = 4;

  int32_t period_ = static_cast<int32_t>(port::ticks_per_frame) * 60 / port::television().hertz;
  int32_t step_ = 256 * port::television().hertz;  ///< One step, in the unit of `owed_`.
  uint32_t started_ = port::clock();
  int32_t late_ = 0, owed_ = 0;
  int slowness_ = 0;
  bool is_behind_ = false;
};

}  // namespace topple::guest
