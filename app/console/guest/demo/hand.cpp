#include "demo/hand.hpp"

#include "demo/scenery.hpp"

namespace topple::guest {
namespace {

// The cursor glides, so that a tap moves it finely, and an emulator that knows only taps still moves it smoothly.
void glide(int32_t& position, int32_t& speed, int push, int lowest, int highest) {
  speed = speed * 13 / 16 + push * 160;
  position += speed;
  if (position < lowest * 256) position = lowest * 256;
  if (position > highest * 256) position = highest * 256;
}

}  // namespace

void Hand::move(uint32_t buttons, Stage& stage, const Camera& camera) {
  const Point push{axis_of(buttons, port::left, port::right), axis_of(buttons, port::up, port::down)};
  if (push.x != 0 || push.y != 0) aim_ = push;
  glide(position_.x, speed_.x, push.x, 0, port::screen_width - 1);
  glide(position_.y, speed_.y, push.y, bar_height, port::screen_height - bar_height);
  if (holding_ && stage.world.exists(stage.player.held())) stage.player.drag_to(camera.to_world(position()));
}

void Hand::play_alone(Stage& stage, const Camera& camera, const Goal& goal, uint32_t frame) {
  const Result<BodyState> prize = stage.world.state(goal.wanted());
  if (!prize) return;
  // From the side away from the zone, and from below if the zone is well above.
  const Point target = camera.to_screen(prize->center);
  const Point zone = camera.to_screen(goal.zone().lower * Real(0.5) + goal.zone().upper * Real(0.5));
  const Point aim{zone.x < target.x ? -1 : 1, zone.y < target.y - 40 ? -1 : 0};
  const Point gap{target.x - 22 * aim.x - position().x, target.y - 22 * aim.y - position().y};
  const auto towards = [](int distance, uint32_t less, uint32_t more) {
    return distance < -8 ? less : distance > 8 ? more : 0;
  };
  const uint32_t buttons = towards(gap.x, port::left, port::right) | towards(gap.y, port::up, port::down);
  move(buttons, stage, camera);
  aim_ = aim;
  if (buttons == 0 && frame % 25 == 0) shoot(stage, camera);
}

void Hand::toggle_grab(Stage& stage, const Camera& camera, const Goal& goal) {
  if (holding_ && stage.world.exists(stage.player.held())) {
    stage.player.release();
    holding_ = false;
    return;
  }
  const Vec2 point = camera.to_world(position());
  BodyId found;
  const auto take_dynamic = [&](ShapeId shape) {
    const BodyId body = *stage.world.body_of(shape);
    if (stage.world.state(body)->type == BodyType::dynamic && !goal.wants(body)) found = body;
    return !found;
  };
  stage.world.overlap_point(point, {}, take_dynamic);
  const Vec2 reach{camera.to_metres(6), camera.to_metres(6)};
  if (!found) stage.world.overlap_box({point - reach, point + reach}, {}, take_dynamic);
  holding_ = found && stage.player.grab(found, point) == Error::none;
}

void Hand::shoot(Stage& stage, const Camera& camera) {
  BodyId& shot = shots_[shots_fired_++ % max_shots];
  stage.world.destroy(shot);
  const Real speed = camera.to_metres(aim_.x != 0 && aim_.y != 0 ? 240 : 340);
  shot = *stage.world.create_body({.position = camera.to_world(position()),
                                   .velocity = {speed * aim_.x, speed * -aim_.y},
                                   .options = {.user_data = shot_mark}});
  if (!stage.world.create_primitive(shot, circle(camera.to_metres(5)), {.density = 6, .restitution = Real(0.3)})) {
    stage.world.destroy(shot);
  }
}

void Hand::draw(const Stage& stage) const {
  const Point at = position();
  const Color color = holding_ && stage.world.exists(stage.player.held()) ? palette::gold : palette::text;
  port::rectangle({at.x - 5, at.y - 1}, 11, 3, palette::shadow);
  port::rectangle({at.x - 1, at.y - 5}, 3, 11, palette::shadow);
  port::rectangle({at.x - 4, at.y}, 9, 1, color);
  port::rectangle({at.x, at.y - 4}, 1, 9, color);
  for (int distance = 9; distance <= 17; distance += 4) {
    draw_dot({at.x + aim_.x * distance, at.y + aim_.y * distance}, 1, color);
  }
}

}  // namespace topple::guest
