// A world in a static block, as on a console. When the block is full, creation says so and the world goes on.
#include <cstdio>

#include <topple/topple.hpp>

using namespace topple;

static uint8_t block[256 * 1024];

int main() {
  constexpr Capacity capacity{.bodies = 16};
  std::printf("%zu of %zu bytes are needed.\n", World::bytes_needed(capacity), sizeof block);
  World world(
      WorldDef{.settings = Settings::console(), .capacity = capacity, .block = block, .direct_solver = nullptr});
  if (world.error() != Error::none) {
    std::puts(describe(world.error()));
    return 1;
  }

  world.create_primitive(*world.create_body({.type = BodyType::static_body, .position = {0, -1}}), box({40, 2}));
  Vec2 place{-15, 2};
  while (const Result<BodyId> crate = world.create_body({.position = place})) {
    world.create_primitive(*crate, box({1, 1}));
    place.x += 2;
  }

  for (int i = 0; i < 120; ++i) world.step();
  const Stats stats = world.stats();
  std::printf("%u bodies fit, and %u are awake.\n", unsigned{stats.bodies}, unsigned{stats.awake_bodies});
}
