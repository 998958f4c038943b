// The cursor, which grabs and shoots.
#pragma once

#include "demo/goal.hpp"

namespace topple::guest {

class Hand {
public:
  /// Moves by the pad's cross, and drags what it holds. Call it once a frame.
  void move(uint32_t buttons, Stage& stage, const Camera& camera);
  /// For the attract mode: goes behind a prize and shoots it towards the zone. Call it once a frame.
  void play_alone(Stage& stage, const Camera& camera, const Goal& goal, uint32_t frame);
  /// Takes the dynamic body at or near the cursor, or lets go. A prize has to be knocked home, and cannot be taken.
  void toggle_grab(Stage& stage, const Camera& camera, const Goal& goal);
  /// Throws a ball from the cursor, the way that it last moved. The oldest shot makes room.
  void shoot(Stage& stage, const Camera& camera);
  void draw(const Stage& stage) const;

private:
  Point position() const { return {position_.x >> 8, position_.y >> 8}; }

  Point position_{screen_center.x * 256 / 2, screen_center.y * 256};  ///< In 256ths of a pixel, as is the speed.
  Point speed_{0, 0};
  Point aim_{1, 0};
  BodyId shots_[max_shots];
  uint32_t shots_fired_ = 0;
  bool holding_ = false;  ///< A recording has a hand of its own.
};

}  // namespace topple::guest
