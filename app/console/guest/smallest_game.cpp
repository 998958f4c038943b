// The least that a game with contacts and revolute joints links: a ball on a chain knocks a pyramid over.
// The PlayStation builds make it to weigh the engine.
#include "port.hpp"
#include "text.hpp"
#include "topple/topple.hpp"

namespace {

using namespace topple;

alignas(32) uint8_t memory[24 * 1024];

BodyId add(World& world, const BodyDef& def, const Geometry& geometry) {
  const BodyId body = *world.create_body(def);
  if (!world.create_primitive(body, geometry)) guest::fail("a body was refused");
  return body;
}

void check_refusals(World& world, BodyId body) {
  if (TOPPLE_EXTRAS) return;
  const Error errors[] = {world.create_body({.options = {.gravity_scale = 2}}).error,
                          world.create_primitive(body, capsule({0, 0}, {1, 0}, 1)).error,
                          world.create_primitive(body, circle(1), {.restitution = 1}).error,
                          world.create_primitive(body, circle(1), {.sensor = true}).error};
  for (const Error error : errors) {
    if (error != Error::not_linked) guest::fail("a feature that is left out was accepted");
  }
}

}  // namespace

void guest_main() {
  port::start();
  const Capacity room{.bodies = 32};
  guest::Text("@memory").hex(World::bytes_needed(room)).hex(sizeof memory).print();
  Settings settings = Settings::console();
  settings.sleep = settings.continuous = false;
  World world({.settings = settings,
               .capacity = room,
               .block = memory,
               .fast_memory = port::fast_memory(),
               .direct_solver = nullptr});
  if (world.error() != Error::none) guest::fail("the block is too small");

  const BodyId ground = add(world, {.type = BodyType::static_body, .position = {0, -1}}, box({60, 2}));
  BodyId crates[10];
  for (int row = 0, count = 0; row < 4; ++row) {
    for (int column = row; column < 4; ++column) {
      crates[count++] =
          add(world, {.position = {Real(column) - Real(row) * Real(0.5), Real(row) + Real(0.5)}}, box({1, 1}));
    }
  }
  const BodyId link = add(world, {.position = {-2, 8}}, box({4, Real(0.25)}));
  const BodyId ball = add(world, {.position = {-5, 8}}, circle(1));
  if (!world.create_revolute(joint_at(ground, link, {0, 8})) || !world.create_revolute(joint_at(link, ball, {-4, 8})))
    guest::fail("a joint was refused");
  check_refusals(world, ball);

  uint32_t digest = 0;
  for (int step = 0; step < 300; ++step) {
    const uint32_t start = port::clock();
    if (world.step() != Error::none) guest::fail("a step ran out of room");
    const uint32_t ticks = port::clock() - start;
    guest::Text("@step").hex(ticks).print();
    for (const BodyId crate : crates) {
      const BodyState state = *world.state(crate);
      digest = 31 * digest + static_cast<uint32_t>(state.position.x.raw ^ state.position.y.raw ^ state.angle.raw);
    }
  }

  if (world.state(crates[9])->position.y > Real(2)) guest::fail("the top crate was not knocked off");
  if (world.state(crates[0])->position.y < Real(0.45)) guest::fail("a crate fell through the ground");
  if (world.state(ball)->position.y < Real(2.9)) guest::fail("the ball fell");
  guest::Text("@hash").hex(0).hex(digest).print();
  guest::Text("@end").print();
  port::stop();
}
