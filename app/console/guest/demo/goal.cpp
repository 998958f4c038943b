#include "demo/goal.hpp"

#include "demo/look.hpp"

namespace topple::guest {

Goal::Goal(const Stage& stage) {
  if (stage.card.goal == 0) return;
  ShapeId sensor;
  stage.world.each_part(stage.player.body(stage.card.goal - 1), [&](const Part& part) {
    if (part.sensor) sensor = part.shape;
  });
  const Result<Aabb> zone = stage.world.bounds(sensor);
  if (!zone) return;
  zone_ = *zone;
  for (const uint32_t prize : stage.card.prizes) {
    if (prize != 0) prizes_[count_++] = stage.player.body(prize - 1);
  }
}

void Goal::update(const Stage& stage) {
  if (scored_ == count_) return;
  if (seconds_ < Real(999)) seconds_ += Real(1) / stage.world.settings().hertz;
  for (uint32_t i = scored_; i < count_; ++i) {
    const BodyId prize = prizes_[i];
    const Result<BodyState> state = stage.world.state(prize);
    const Vec2 at = state->center;
    if (!state || at.x < zone_.lower.x || at.x > zone_.upper.x || at.y < zone_.lower.y || at.y > zone_.upper.y)
      continue;
    prizes_[i] = prizes_[scored_];
    prizes_[scored_++] = prize;
  }
}

bool Goal::wants(BodyId body) const {
  for (uint32_t i = scored_; i < count_; ++i) {
    if (prizes_[i] == body) return true;
  }
  return false;
}

bool Goal::has_scored(BodyId body) const {
  for (uint32_t i = 0; i < scored_; ++i) {
    if (prizes_[i] == body) return true;
  }
  return false;
}

void Goal::draw(const Camera& camera, uint32_t frame) const {
  if (!exists()) return;
  const Point corner = camera.to_screen({zone_.lower.x, zone_.upper.y});
  const Point beyond = camera.to_screen({zone_.upper.x, zone_.lower.y});
  draw_rectangle(corner, beyond, 0x105840);
  draw_box(camera, zone_, frame / 20 % 2 == 0 ? palette::good : palette::lighter(palette::good));
  if (beyond.x - corner.x > text_width("Goal")) {
    draw_text({(corner.x + beyond.x - text_width("Goal")) / 2 + 1, corner.y + 4}, "Goal", palette::good);
  }
}

}  // namespace topple::guest
