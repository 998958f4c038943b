// The direct solver: which islands it takes, and what they then withstand.
#include "lab.hpp"
#include "topple/thread_pool.hpp"

namespace topple::lab {
namespace {

const ShapeOptions loose{.filter = {.group = -1}};

uint32_t direct_count(Lab& lab) {
  lab.run(9);
  return lab.world.stats().direct_bodies;
}

BodyId stack_up(Lab& lab, double x, int count, double top_density = 1) {
  for (int i = 1; i < count; ++i) lab.add({{x, i - 0.5}}, slab(1, 1));
  return lab.add({{x, count - 0.5}}, slab(1, 1), {.density = to_real(top_density)});
}

/// Links a metre long, in a row to the right of `start`.
BodyId string_links(Lab& lab, BodyId from, Point start, int count, std::vector<JointId>& joints) {
  for (int i = 0; i < count; ++i) {
    const BodyId link = lab.add({start + Point{i + 0.5, 0}}, slab(1, 0.2), loose);
    joints.push_back(lab.hinge(from, link, start + Point{1.0 * i, 0}));
    from = link;
  }
  return from;
}

double worst_joint_error(Lab& lab, int steps) {
  double worst = 0;
  for (int step = 0; step < steps; ++step) {
    lab.run(1);
    lab.world.each_joint(
        [&](JointId /*id*/, const JointState& joint) { worst = std::max(worst, to_double(joint.error)); });
  }
  return worst;
}

TEST(Direct, TakesOnlyTheIslandsThatNeedIt) {
  Lab lab(restless);
  lab.ground();
  stack_up(lab, 0, 4);
  for (int row = 0; row < 10; ++row) {
    for (int i = row; i < 10; ++i) lab.add({{10 + i - row / 2.0, row + 0.5}}, slab(1, 1));
  }
  stack_up(lab, -5, 2, 0.01);
  EXPECT_EQ(direct_count(lab), 0U);
  const BodyId anvil = stack_up(lab, -10, 3, 50);
  EXPECT_EQ(direct_count(lab), 3U);
  EXPECT_TRUE(lab.world.state(anvil)->direct);
  stack_up(lab, -15, 20);
  EXPECT_EQ(direct_count(lab), 23U);
  ASSERT_EQ(lab.world.set_settings({.precise = false}), Error::none);
  EXPECT_EQ(direct_count(lab), 0U);
}

TEST(Direct, LeavesAnIslandPastItsBoundToTheIterations) {
  Lab lab(restless);
  std::vector<JointId> joints;
  string_links(lab, lab.frame(), {}, 1025, joints);
  EXPECT_EQ(direct_count(lab), 0U);
}

TEST(Direct, AHeavyCrateDroppedOnALightPyramidRestsOnTop) {
  FOR_EACH_VALUE (ratio, 30, 1000) {
    Lab lab;
    lab.ground();
    for (int row = 0; row < 3; ++row) {
      for (int i = row; i < 5; ++i) lab.add({{i - 2 - row / 2.0, row + 0.5}}, slab(1, 1));
    }
    const BodyId crate = lab.add({{0, 6}}, slab(2, 2), {.density = to_real(ratio / 4)});
    lab.run(180);
    EXPECT_LT(lab.end(crate).distance_to({0, 4}), 0.02);
    EXPECT_FALSE(lab.end(crate).awake);
  }
}

TEST(Direct, AHeavyLoadRollsOnLightRollers) {
  Lab lab;
  lab.ground();
  for (const double x : {-1.0, 0.5, 2.0}) lab.add({{x, 0.25}, 0, {0.5, 0}, -2}, disc(0.25));
  const BodyId slab_of_stone = lab.add({{0, 1}, 0, {1, 0}}, slab(8, 1), {.density = 24});
  lab.run(120);
  EXPECT_LT(lab.end(slab_of_stone).distance_to({2, 1}), 0.02);
}

TEST(Direct, ALightSledgeUnderAHeavyLoadSlidesByItsFriction) {
  Lab lab;
  lab.ground({.friction = to_real(0.1)});
  lab.add({{0, 0.1}, 0, {4, 0}}, slab(3, 0.2), {.friction = to_real(0.4)});
  const BodyId load = lab.add({{0, 0.7}, 0, {4, 0}}, slab(2, 1), {.density = 300, .friction = 1});
  lab.run(180);
  EXPECT_LT(lab.end(load).distance_to({16 / (2 * 0.2 * g), 0.7}), 0.04);
}

TEST(Direct, ATautBridgeHoldsStill) {
  FOR_EACH_VALUE (density, 1, 100) {
    Lab lab(restless);
    std::vector<JointId> joints;
    const BodyId banks = lab.frame();
    lab.hinge(string_links(lab, banks, {}, 20, joints), banks, {20, 0});
    const BodyId crate = lab.add({{10, 1}}, slab(1, 1), {.density = to_real(density)});
    EXPECT_LT(worst_joint_error(lab, 240), 0.01);
    EXPECT_LT(highest(
                  lab.path(crate), [](const Sample& s) { return s.speed(); }, 200),
              0.1);
  }
}

TEST(Direct, ABranchingChainSwingsTwoHeavyBalls) {
  Lab lab(restless);
  std::vector<JointId> joints;
  const BodyId fork = string_links(lab, lab.frame(), {}, 5, joints);
  for (const int count : {3, 6}) {
    const Point end{5.0 + count, 0};
    lab.hinge(string_links(lab, fork, {5, 0}, count, joints),
              lab.add({end}, slab(1, 1), {.density = 100, .filter = loose.filter}), end);
  }
  EXPECT_LT(worst_joint_error(lab, 400), 0.01);
}

TEST(Direct, AStringOfRodsSwingsAHeavyBall) {
  Lab lab(restless);
  BodyId last = lab.frame();
  for (int i = 1; i <= 10; ++i) {
    const BodyId bead = lab.add({{1.0 * i, 0}}, slab(0.2, 0.2), {.density = to_real(i == 10 ? 1000 : 1)});
    lab.join(JointType::distance, {last, bead, Point{i - 1.0, 0}, Point{1.0 * i, 0}});
    last = bead;
  }
  EXPECT_LT(worst_joint_error(lab, 300), 0.01);
  const double rise = highest(
      lab.path(last), [](const Sample& s) { return s.y; }, 100);
  EXPECT_GT(rise, -2);
  EXPECT_LT(rise, 0.01);
}

TEST(Direct, RedundantWeldsShareTheirLoad) {
  Lab lab(restless);
  const BodyId wall = lab.frame();
  const BodyId shelf = lab.add({{1, 0}}, slab(2, 0.5));
  lab.join(JointType::weld, shelf, lab.add({{2.5, 0}}, slab(1, 1)), {2, 0});
  const JointId twins[] = {lab.join(JointType::weld, wall, shelf, {}), lab.join(JointType::weld, wall, shelf, {})};
  lab.run(600);
  for (const JointId twin : twins) EXPECT_WITHIN(0.02, to_double(lab.world.state(twin)->force.y), g);
}

TEST(Direct, AMouseDragsAChainAsideAndItComesToRest) {
  Lab lab;
  std::vector<JointId> joints;
  const BodyId tip = string_links(lab, lab.frame(), {}, 5, joints);
  lab.join(JointType::mouse, {.body_b = tip, .anchor_b = {5, 0}});
  lab.world.each_joint(tip, [&](JointId id, const JointState& joint) {
    if (joint.type == JointType::mouse) joints.push_back(id);
  });
  ASSERT_EQ(lab.world.set_options(joints.back(), {.target = {9, 0}}), Error::none);
  EXPECT_LT(worst_joint_error(lab, 240), 0.005);
  EXPECT_LT(lab.end(tip).at({0.5, 0}).distance_to({5, 0}), 0.1);
  EXPECT_LT(lab.end(tip).speed(), 0.1);
}

/// The part of its spin that a windmill keeps for ten seconds. Blades that are 2 m wide touch at their corners.
double windmill_spin_kept(double spin, double blade_width, double hub_density) {
  Lab lab({.gravity = {0, 0}, .sleep = false});
  const BodyId hub = lab.add({.spin = spin}, disc(1), {.density = to_real(hub_density)});
  for (int i = 0; i < 4; ++i) {
    const double angle = i * half_turn / 2;
    const BodyId blade =
        lab.add({Point{3, 0}.turned(angle), angle, Point{0, 3 * spin}.turned(angle), spin}, slab(4, blade_width));
    lab.join(JointType::weld, hub, blade, Point{1, 0}.turned(angle));
  }
  lab.run(600);
  return lab.end(hub).spin / spin;
}

TEST(Direct, WeldedPartsThatTouchDoNotBrakeTheirAssembly) {
  EXPECT_NEAR(windmill_spin_kept(0.5, 2, 0.25), 1, 0.005);
  EXPECT_NEAR(windmill_spin_kept(4, 2.1, 0.25), 1, 0.005);
}

TEST(Direct, TensionDoesNotBrakeWhatTurnsAsOne) {
  EXPECT_NEAR(windmill_spin_kept(10, 1, 0.0125), 1, 0.005);

  Lab lab({.gravity = {0, 0}, .sleep = false});
  BodyId last = lab.frame();
  for (int i = 0; i < 9; ++i) {
    const double x = 0.5 * i + 0.25;
    const BodyId link =
        lab.add({{x, 0}, 0, {0, 6 * x}, 6}, slab(0.5, i < 8 ? 0.1 : 0.5), {.density = i < 8 ? 1 : Real(20)});
    lab.hinge(last, link, {0.5 * i, 0});
    last = link;
  }
  lab.run(600);
  EXPECT_NEAR(lab.end(last).speed() / (6 * 4.25), 1, 0.005);
}

TEST(Direct, ALockedAxisBearsAnyLoad) {
  Lab lab;
  lab.ground();
  lab.add({{0, 0.5}}, slab(1, 1));
  const BodyId shelf = lab.add({.position = {0, 1.5}, .options = {.lock_y = true}}, slab(1, 1));
  const BodyId load = lab.add({{0, 3}}, slab(1, 1), {.density = 500});
  lab.run(90);
  EXPECT_NEAR(lab.end(shelf).y, 1.5, 0.0001);
  EXPECT_LT(lab.end(load).distance_to({0, 2.5}), 0.005);
}

TEST(Direct, ACrushedIslandIsNotShotOut) {
  Lab lab;
  lab.ground();
  const BodyId crates[] = {lab.add({{-1, 0.5}}, slab(1, 1)), lab.add({{1, 0.5}}, slab(1, 1)),
                           lab.add({{0, 1.5}}, slab(4, 1), {.density = 50})};
  lab.add({{0, 3}, 0.1, {0, -1}, 0, BodyType::kinematic}, slab(8, 1));
  lab.run(90);
  for (const BodyId crate : crates) EXPECT_LT(highest(lab.path(crate), [](const Sample& s) { return s.speed(); }), 40);
}

TEST(Direct, GivesTheSameBitsWithThreadsInAFixedBlockAndAfterARestore) {
  const auto build = [](Lab& lab) {
    lab.ground();
    std::vector<JointId> joints;
    for (int i = 0; i < 4; ++i) {
      stack_up(lab, 3 * i, 12, 40);
      string_links(lab, lab.frame(), {-20.0 - 15 * i, 6}, i == 0 ? 4 : 12, joints);
    }
  };
  Lab plain;
  build(plain);
  plain.run(30);
  std::vector<uint8_t> saved(plain.world.saved_size());
  ASSERT_TRUE(plain.world.save(saved));
  plain.run(60);

  const Capacity room{.bodies = 128, .joints = 64};
  std::vector<uint8_t> block(World::bytes_needed(room));
  Lab other(WorldDef{.capacity = room, .block = block});
  ThreadPool pool(3);
  other.world.set_scheduler(pool.scheduler());
  other.world.set_simd(Simd::off);
  build(other);
  other.run(90);
  EXPECT_EQ(other.world.hash(), plain.world.hash());
  ASSERT_EQ(other.world.load(saved), Error::none);
  other.run(60);
  EXPECT_EQ(other.world.hash(), plain.world.hash());
}

}  // namespace
}  // namespace topple::lab
