// Steers characters by the keys.
#include "scenes/player/tables.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

void Player::move_walkers() {
  const uint32_t held_keys = tables_->keys;
  const int way = ((held_keys & key_right) != 0 ? 1 : 0) - ((held_keys & key_left) != 0 ? 1 : 0);
  for (const KeyWalker& walker : tables_->walkers()) world_->set_velocity(walker.body, {walker.speed * Real(way), 0});
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
