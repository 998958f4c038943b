// Worlds that were saved in versions 1 and 2 of the format still load. Never write these files anew.
#include <fstream>
#include <iterator>

#include "lab.hpp"

namespace topple::lab {
namespace {

/// The bodies of the saved world, by their user data. `crate` weighs 50 kg and lies on `light_box`, which may not
/// sleep. `arm` swings on a hinge at (10, 5), with `bob` on a rod of 1 m. `ball` fell from 5 m, and is about to bounce.
struct ReleasedWorld {
  enum Role : uint8_t { ground, sleeper, light_box, crate, arm, bob, ball, count };

  explicit ReleasedWorld(const std::string& stem = "world") {
    std::ifstream file(
        TOPPLE_SOURCE_DIR "/engine/tests/released/" + stem + (TOPPLE_FIXED ? "_fixed.bin" : "_float.bin"),
        std::ios::binary);
    const std::vector<uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
    error = world.load(bytes);
    world.each_body([&](BodyId body, const BodyState& state) { bodies.at(state.user_data) = body; });
  }
  BodyState state(Role role) const { return *world.state(bodies[role]); }
  double distance(Role role, Point from) const { return point_of(state(role).position).distance_to(from); }

  World world;
  Error error = Error::none;
  std::vector<BodyId> bodies = std::vector<BodyId>(count);
};

TEST(ReleasedWorlds, LoadWhole) {
  const ReleasedWorld old;
  ASSERT_EQ(old.error, Error::none);
  EXPECT_STREQ(old.world.check(), nullptr);
  EXPECT_EQ(old.world.hash(), TOPPLE_FIXED ? 0xfedbb17f480fa433U : 0x3a9d866b35931679U);
  EXPECT_EQ(old.world.step_count(), 58U);
  EXPECT_EQ(old.world.settings().max_substeps, default_max_substeps);
  EXPECT_EQ(old.world.stats().bodies, 7U);
  EXPECT_LT(old.distance(ReleasedWorld::crate, {0, 1.5}), 0.001);
  EXPECT_LT(old.distance(ReleasedWorld::bob, {9.1437, 2.2658}), 0.001);
  EXPECT_NEAR(to_double(old.state(ReleasedWorld::arm).angle), -1.6644, 0.001);
  EXPECT_NEAR(to_double(old.state(ReleasedWorld::ball).velocity.y), -g * 58 / hertz, 0.01);
  EXPECT_FALSE(old.state(ReleasedWorld::sleeper).awake);
  EXPECT_TRUE(old.state(ReleasedWorld::crate).awake);

  std::vector<JointState> joints;
  old.world.each_joint([&](JointId /*id*/, const JointState& joint) { joints.push_back(joint); });
  ASSERT_EQ(joints.size(), 2U);
  EXPECT_EQ(joints[0].type, JointType::revolute);
  EXPECT_LT(point_of(joints[0].anchor_b).distance_to({10, 5}), 0.005);
  EXPECT_EQ(joints[1].type, JointType::distance);
  EXPECT_TRUE(joints[1].body_a == old.bodies[ReleasedWorld::arm] && joints[1].body_b == old.bodies[ReleasedWorld::bob]);
  EXPECT_NEAR(to_double(joints[1].translation), 1, 0.005);
  int contacts = 0;
  old.world.each_contact([&](const ContactState& /*contact*/) { ++contacts; });
  EXPECT_EQ(contacts, 3);
}

TEST(ReleasedWorlds, Version2LoadsWhole) {
  const ReleasedWorld old("world_2");
  ASSERT_EQ(old.error, Error::none);
  EXPECT_STREQ(old.world.check(), nullptr);
  EXPECT_EQ(old.world.hash(), TOPPLE_FIXED ? 0x4de7679102f6ef14U : 0xb301000492089360U);
  EXPECT_EQ(old.world.settings().max_substeps, 96);
  EXPECT_EQ(old.world.settings().hit_threshold, Real(2));
  EXPECT_EQ(old.world.settings().units_per_metre, Real(1));
  EXPECT_EQ(old.world.settings().sleep_threshold, Settings{}.sleep_threshold);
  EXPECT_EQ(old.world.options(old.bodies[ReleasedWorld::arm])->angular_damping, Real(0.125));
  EXPECT_EQ(old.world.options(old.bodies[ReleasedWorld::arm])->sleep_threshold, Real(0));
  EXPECT_FALSE(old.world.options(old.bodies[ReleasedWorld::light_box])->can_sleep);
  ASSERT_EQ(old.world.events().size, 1U);
  EXPECT_EQ(old.world.events()[0].type, EventType::sensor_begin);
  EXPECT_EQ(old.world.events()[0].user_data_b, ReleasedWorld::ball);
}

void step_on_soundly(ReleasedWorld old) {
  ASSERT_EQ(old.error, Error::none);
  double bounce = 0;
  for (int step = 0; step < 120; ++step) {
    ASSERT_EQ(old.world.step(), Error::none);
    ASSERT_STREQ(old.world.check(), nullptr);
    ASSERT_LT(old.distance(ReleasedWorld::crate, {0, 1.5}), 0.02);
    ASSERT_FALSE(old.state(ReleasedWorld::sleeper).awake);
    old.world.each_joint([](JointId /*id*/, const JointState& joint) { EXPECT_LT(to_double(joint.error), 0.01); });
    bounce = std::max(bounce, to_double(old.state(ReleasedWorld::ball).position.y) - 0.5);
  }
  EXPECT_WITHIN(0.1, bounce, 5 * 0.5 * 0.5);
}

TEST(ReleasedWorlds, StepOnSoundly) {
  step_on_soundly(ReleasedWorld("world"));
  step_on_soundly(ReleasedWorld("world_2"));
}

TEST(ReleasedWorlds, KeepTheirFutureWhenSavedAgain) {
  ReleasedWorld old;
  std::vector<uint8_t> bytes(old.world.saved_size());
  ASSERT_TRUE(old.world.save(bytes));
  World again;
  ASSERT_EQ(again.load(bytes), Error::none);
  for (int step = 0; step < 60; ++step) {
    ASSERT_EQ(old.world.step(), Error::none);
    ASSERT_EQ(again.step(), Error::none);
  }
  EXPECT_EQ(again.hash(), old.world.hash());
}

}  // namespace
}  // namespace topple::lab
