// One scene of the demo: what the pad does to it, and the frame that shows it.
#pragma once

#include "demo/hand.hpp"
#include "demo/menu.hpp"
#include "demo/scenery.hpp"

namespace topple::guest {

class Demo {
public:
  Demo(Stage& stage, Menu& menu);

  /// Answers the buttons that are held, and makes the steps of one frame. False once another scene is picked.
  bool update(uint32_t buttons);
  void draw();

  Overlay overlay = Overlay::none;

private:
  void play(uint32_t buttons, uint32_t pressed);
  void step();
  const char* status() const;
  void draw_meter() const;
  void draw_bars() const;

  Stage& stage_;
  Menu& menu_;
  Camera camera_;
  Hand hand_;
  uint32_t last_buttons_ = ~0U;  ///< The press that picked this scene is not a new one.
  uint32_t keys_ = 0;
  Real steps_due_ = 0;  ///< In sixtieths.
  uint32_t smooth_ticks_ = 0;
  bool paused_ = false;
  bool full_ = false;
};

}  // namespace topple::guest
