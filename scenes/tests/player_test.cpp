#include "scenes/player/player.hpp"

#include "scenes/packing/pack.hpp"
#include "scenes/tests/yard.hpp"

namespace topple::scenes::yard {
namespace {

std::vector<uint8_t> packed_yard(bool fixed_point) {
  Scene scene = stack(3);
  scene.script = {{2, Impulse{"box0", {1, 0}}}};
  Notes notes;
  return pack(scene, {.fixed_point = fixed_point, .commands = every_command(), .steps = 50}, notes);
}

/// The first error, if any.
Error play_packed(World& world, const player::Program& program) {
  std::vector<uint8_t> tables(player::Player::bytes_needed(program.slots));
  player::Player player(world, program.slots, tables);
  Error first = player.play(program);
  for (int step = 0; step < 50; ++step) {
    const Error error = player.prepare_step();
    if (first == Error::none) first = error;
    world.step();
  }
  return first;
}

TEST(PackedScene, PlaysAsTheSimulationDoes) {
  const std::vector<uint8_t> bytes = packed_yard(false);
  const Result<player::Program> program = player::open_program(bytes);
  ASSERT_TRUE(program);
  EXPECT_STREQ(program->title, "stack");
  EXPECT_EQ(program->steps, 50U);
  World world;
  EXPECT_EQ(play_packed(world, *program), Error::none);

  Scene scene = stack(3);
  scene.script = {{2, Impulse{"box0", {1, 0}}}};
  const auto simulation = Simulation::create(scene);
  run_to(*simulation, 50, every_command());
  EXPECT_EQ(world.hash(), simulation->hash());
}

TEST(PackedScene, RefusesDamageANewerVersionAndTheOtherNumberType) {
  std::vector<uint8_t> bytes = packed_yard(false);
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_FALSE(player::open_program({bytes.data(), i})) << "cut at " << i;
    bytes[i] ^= 0x10;
    EXPECT_FALSE(player::open_program(bytes)) << "flipped at " << i;
    bytes[i] ^= 0x10;
  }
  ++bytes[4];
  EXPECT_EQ(player::open_program(bytes).error, Error::newer_version);
  bytes = packed_yard(true);
  EXPECT_EQ(player::open_program(bytes).error, Error::wrong_number_type);
}

TEST(PackedScene, CommandsCutShortLeaveTheWorldWhole) {
  const std::vector<uint8_t> bytes = packed_yard(false);
  player::Program program = *player::open_program(bytes);
  const Span<const uint8_t> commands = program.commands;
  int refused = 0;
  for (size_t size = 1; size < commands.size; size += 7) {
    const std::vector<uint8_t> cut(commands.data, commands.data + size);
    program.commands = cut;
    World world;
    refused += play_packed(world, program) == Error::damaged_data ? 1 : 0;
    EXPECT_STREQ(world.check(), nullptr) << size;
  }
  EXPECT_GT(refused, 50);
}

TEST(PackedScene, APlayerWithTooLittleRoomSaysSo) {
  const std::vector<uint8_t> bytes = packed_yard(false);
  const player::Program program = *player::open_program(bytes);
  std::vector<uint8_t> tables(player::Player::bytes_needed(program.slots) - 1);
  World world;
  EXPECT_EQ(player::Player(world, program.slots, tables).play(program), Error::full);
}

}  // namespace
}  // namespace topple::scenes::yard
