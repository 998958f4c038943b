// The least that a game with contacts and revolute joints links. The PlayStation build makes it to weigh the engine.
#include "port.hpp"
#include "text.hpp"
#include "topple/topple.hpp"

namespace {

alignas(32) uint8_t memory[24 * 1024];

}  // namespace

void guest_main() {
  using namespace topple;
  port::start();
  const Capacity room{.bodies = 32};
  guest::Text("@memory").hex(World::bytes_needed(room)).hex(sizeof memory).print();
  World world({.settings = Settings::console(),
               .capacity = room,
               .block = memory,
               .fast_memory = port::fast_memory(),
               .direct_solver = nullptr});
  if (world.error() != Error::none) guest::fail("the block is too small");

  const BodyId ground = *world.create_body({.type = BodyType::static_body});
  const BodyId crate = *world.create_body({.position = {0, 3}});
  const BodyId bob = *world.create_body({.position = {6, 5}});
  world.create_primitive(ground, box({20, 1}));
  world.create_primitive(crate, box({1, 1}));
  world.create_primitive(bob, circle(Real(0.5)));
  world.create_revolute(joint_at(ground, bob, {4, 5}));
  for (int step = 0; step < 120; ++step) world.step();

  const Real height = world.state(crate)->position.y;
  if (height < Real(0.95) || height > Real(1.05)) guest::fail("the crate is not on the ground");
  if (world.state(bob)->position.y < Real(2.9)) guest::fail("the pendulum fell");
  guest::Text("@end").print();
  port::stop();
}
