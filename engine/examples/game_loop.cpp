// A game's frame: the world steps at 60 Hz under a 144 Hz screen, and a character runs through a coin.
#include <cstdio>

#include <topple/topple.hpp>

int main() {
  using namespace topple;
  World world;
  world.create_shape(*world.create_body({.type = BodyType::static_body, .position = {0, -1}}), box({60, 2}));
  const BodyId coin = *world.create_body({.type = BodyType::static_body, .position = {6, 1}});
  world.create_shape(coin, circle(Real(0.3)), {.sensor = true});

  // The hero's body lets sensors see it. Its category keeps the hero from walking into it.
  Character hero{.options = {.filter = {.mask = 1}}, .body = *world.create_body({.type = BodyType::kinematic})};
  world.create_shape(hero.body, hero.shape(), {.filter = {.category = 2}});

  int coins = 0;
  const auto step = [&] {
    move_character(world, hero, {.run = 4});
    world.step();
    bool collected = false;
    for (const Event& event : world.events())
      collected |= event.type == EventType::sensor_begin && event.body_a == coin;
    // A change to the world ends the life of its events, so it waits until they have been read.
    if (collected && world.destroy(coin) == Error::none) ++coins;
  };

  PastPose past[16];
  GameLoop loop(past);
  for (int frame = 1; frame <= 3 * 144; ++frame) {
    loop.advance(world, Real(1.0 / 144), step);
    const Pose drawn = *loop.pose(world, hero.body);
    if (frame % 144 == 0) std::printf("The hero is drawn at x = %.2f m.\n", to_double(drawn.position.x));
  }
  std::printf("Coins collected: %d\n", coins);
}
