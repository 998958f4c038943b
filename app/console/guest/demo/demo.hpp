// One scene of the demo: what the pad does to it, and the frame that shows it.
#pragma once

#include "demo/hand.hpp"
#include "demo/menu.hpp"
#include "demo/scenery.hpp"
#include "pacer.hpp"

namespace topple::guest {

/// How long the attract mode shows each scene.
inline constexpr uint32_t attract_frames = 9 * 60;

class Demo {
public:
  Demo(Stage& stage, Menu& menu);

  /// Answers the buttons that are held, and makes the steps that are due. False once the menu's scene is to be started.
  bool update(uint32_t buttons);
  void draw();
  const Goal& goal() const { return goal_; }

  Overlay overlay = Overlay::none;

private:
  bool attract(uint32_t pressed);
  bool play(uint32_t buttons, uint32_t pressed);
  void set_keys(uint32_t keys);
  void step();
  void draw_upper_bar() const;
  void draw_lower_bar() const;

  Stage& stage_;
  Menu& menu_;
  Camera camera_;
  Goal goal_;
  Hand hand_;
  Pacer pacer_;
  uint32_t last_buttons_ = ~0U;  ///< The press that picked this scene is not a new one.
  uint32_t keys_ = 0;
  uint32_t frame_ = 0;
  uint32_t frames_won_ = 0;
  uint32_t smooth_ticks_ = 0;
  bool ticks_are_true_ = port::clock_is_true();
  bool paused_ = false;
  bool full_ = false;
};

}  // namespace topple::guest
