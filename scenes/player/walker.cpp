// Steers characters by the keys.
#include "scenes/player/tables.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

void Player::soften(BodyId body) {
  world_->set_hooks({.pre_solve = [](void*, const ContactState&, ContactChange& change) { change.enabled = false; }});
  for (uint32_t index = 0; const ShapeId each = shape(world_->options(body)->user_data, index); ++index) {
    ShapeOptions options = *world_->options(each);
    options.hooks = true;
    world_->set_options(each, options);
  }
}

void Player::move_walkers() {
  const auto holds = [&](KeyBit key) { return (tables_->keys & key) != 0; };
  for (KeyWalker& walker : tables_->walkers()) {
    Character& character = walker.character;
    const Result<BodyState> body = world_->state(character.body);
    if (!body || !body->enabled) continue;
    // The body follows the character closely, so a gap means that it was just made or teleported.
    const Vec2 gap = body->position + character.feet_in_body - character.position;
    const Real slack = Real(0.05);
    if (gap.x > slack || gap.x < -slack || gap.y > slack || gap.y < -slack)
      character.position = character.position + gap;

    const int way = (holds(key_right) ? 1 : 0) - (holds(key_left) ? 1 : 0);
    const bool jumps = holds(key_jump) || holds(key_up);
    move_character(*world_, character,
                   {walker.speed * Real(way), jumps ? walker.jump_speed : Real(0), holds(key_down)});
  }
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
