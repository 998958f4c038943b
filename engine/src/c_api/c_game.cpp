// The C API's character controller and game loop.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {
namespace {

/// What the bytes of a TpGameLoop hold.
struct HeldLoop : GameLoop {
  using GameLoop::GameLoop;
  static void* operator new(size_t /*bytes*/, TpGameLoop* place) { return place; }
};
static_assert(sizeof(HeldLoop) <= sizeof(TpGameLoop) && __is_trivially_copyable(HeldLoop));
static_assert(sizeof(PastPose) == sizeof(TpPastPose));

GameLoop& held(TpGameLoop* loop) { return *reinterpret_cast<HeldLoop*>(loop); }
const GameLoop& held(const TpGameLoop* loop) { return *reinterpret_cast<const HeldLoop*>(loop); }

/// Unlike `from_c`, it does not write the defaults first, which a PlayStation would notice.
union MovedCharacter {
  Character character;
  TOPPLE_INLINE explicit MovedCharacter(const TpCharacter& from) { copy(character, from); }
};

/// A move changes neither the options nor the body.
TOPPLE_INLINE void hand_back(TpCharacter& to, const Character& from) {
  copy(to.position, from.position);
  copy(to.velocity, from.velocity);
  copy(to.grounded, from.grounded);
  copy(to.hit_wall, from.hit_wall);
  copy(to.hit_ceiling, from.hit_ceiling);
  copy(to.ground, from.ground);
  copy(to.ground_normal, from.ground_normal);
  copy(to.ground_velocity, from.ground_velocity);
  copy(to.wall, from.wall);
  copy(to.wall_normal, from.wall_normal);
  copy(to.ceiling, from.ceiling);
  copy(to.drift, from.drift);
}

}  // namespace

extern "C" {

TpCharacter tp_default_character() { return to_c(Character{}); }

TpGeometry tp_character_shape(const TpCharacter* character) { return to_c(from_c(*character).shape()); }

TpGeometry tp_character_shape_in(const TpWorld* world, const TpCharacter* character) {
  return to_c(from_c(*character).shape(world->world));
}

TpError tp_character_move(TpWorld* world, TpCharacter* character, TpCharacterInput input) {
  MovedCharacter moved(*character);
  const Error error = move_character(world->world, moved.character, from_c(input));
  hand_back(*character, moved.character);
  return to_c(error);
}

TpError tp_character_move_by(TpWorld* world, TpCharacter* character, TpCharacterInput input, TpReal seconds) {
  MovedCharacter moved(*character);
  const Error error = move_character(world->world, moved.character, from_c(input), from_c(seconds));
  hand_back(*character, moved.character);
  return to_c(error);
}

void tp_loop_init(TpGameLoop* loop, TpPastPose* past, size_t count, int max_steps) {
  new (loop) HeldLoop({reinterpret_cast<PastPose*>(past), past != nullptr ? count : 0}, max_steps);
}

TpError tp_loop_advance(TpGameLoop* loop, TpWorld* world, TpReal seconds, void (*step)(void* context), void* context,
                        int* steps) {
  const Result<int> made = step != nullptr ? held(loop).advance(world->world, from_c(seconds), [=] { step(context); })
                                           : held(loop).advance(world->world, from_c(seconds));
  if (steps != nullptr) *steps = made.value;
  return to_c(made.error);
}

TpReal tp_loop_blend(const TpGameLoop* loop) { return to_c(held(loop).blend()); }

TpError tp_loop_pose(const TpGameLoop* loop, const TpWorld* world, TpBodyId body, TpPose* pose) {
  return give(held(loop).pose(world->world, from_c(body)), pose);
}

void tp_loop_forget(TpGameLoop* loop, TpBodyId body) { held(loop).forget(from_c(body)); }

TpPose tp_interpolate(TpPose from, TpPose to, TpReal blend) {
  return to_c(interpolate(from_c(from), from_c(to), from_c(blend)));
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
