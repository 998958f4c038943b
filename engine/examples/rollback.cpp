// Rollback for a networked game: guess the other player's input, and when it arrives late, go back and play again.
#include <cstdio>
#include <vector>

#include <topple/topple.hpp>

using namespace topple;

class Match {
public:
  Match() {
    world.create_shape(*world.create_body({.type = BodyType::static_body, .position = {0, -1}}), box({60, 2}));
    Vec2 place{4, Real(0.5)};
    for (int i = 0; i < 5; ++i, place.y += 1) world.create_shape(*world.create_body({.position = place}), box({1, 1}));
    ball_ = *world.create_body({.position = {0, Real(0.5)}});
    world.create_shape(ball_, circle(Real(0.5)));
  }

  void play_frame(bool kick) {
    if (kick) world.apply_impulse(ball_, {12, 3});
    world.step();
  }

  World world;

private:
  BodyId ball_;  // Handles stay valid across a restore.
};

int main() {
  constexpr int kick_frame = 30;
  constexpr int delay = 8;
  constexpr int frames = 180;

  Match remote;
  for (int frame = 0; frame < frames; ++frame) remote.play_frame(frame == kick_frame);

  Match local;
  std::vector<uint8_t> history[delay];
  for (int frame = 0; frame < frames; ++frame) {
    const auto save_and_play = [&](int number, bool kick) {
      std::vector<uint8_t>& slot = history[number % delay];
      slot.resize(local.world.snapshot_size());
      local.world.snapshot(slot);
      local.play_frame(kick);
    };
    if (frame == kick_frame + delay) {
      local.world.restore(history[kick_frame % delay]);
      for (int again = kick_frame; again < frame; ++again) save_and_play(again, again == kick_frame);
    }
    save_and_play(frame, false);
  }

  std::puts(local.world.hash() == remote.world.hash() ? "Both players see the same world." : "The worlds differ.");
}
