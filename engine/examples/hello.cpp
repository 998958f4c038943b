// Drops a box on the ground.
#include <cstdio>

#include <topple/topple.hpp>

int main() {
  using namespace topple;
  World world;

  const BodyId ground = *world.create_body({.type = BodyType::static_body, .position = {0, -1}});
  world.create_shape(ground, box({40, 2}));
  const BodyId crate = *world.create_body({.position = {0, 4}});
  world.create_shape(crate, box({1, 1}));

  for (int i = 0; i < 120; ++i) world.step();
  std::printf("The crate rests at a height of %.1f m.\n", to_double(world.state(crate)->position.y));
}
