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

bool is_in_wall(const World& world, Vec2 point) {
  bool found = false;
  world.overlap_point(point, {}, [&](ShapeId shape) {
    found = world.state(*world.body_of(shape))->type == BodyType::static_body;
    return !found;
  });
  return found;
}

/// Where to shoot a target from: some way behind it, but on its own side of any wall.
Point place_behind(Point target, Point aim, const World& world, const Camera& camera) {
  constexpr int farthest = 24, stride = 4;
  const auto at = [&](int distance) { return Point{target.x - distance * aim.x, target.y - distance * aim.y}; };
  int distance = stride;
  while (distance < farthest && !is_in_wall(world, camera.to_world(at(distance + stride)))) distance += stride;
  return at(distance);
}

/// A third of the way, at no more than the pad's speed. Both are in 256ths of a pixel.
int32_t approach(int32_t gap) {
  constexpr int32_t fastest = 850;
  return gap > 3 * fastest ? fastest : gap < -3 * fastest ? -fastest : gap / 3;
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
  aim_ = {zone.x < target.x ? -1 : 1, zone.y < target.y - 40 ? -1 : 0};
  const Point place = place_behind(target, aim_, stage.world, camera);
  const Point gap{place.x * 256 - position_.x, place.y * 256 - position_.y};
  position_ = {position_.x + approach(gap.x), position_.y + approach(gap.y)};
  const auto is_short = [](int32_t length) { return length > -8 * 256 && length < 8 * 256; };
  const bool has_arrived = is_short(gap.x) && is_short(gap.y);
  if (frame % 25 == 0 && has_arrived && !is_in_wall(stage.world, camera.to_world(position()))) shoot(stage, camera);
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
