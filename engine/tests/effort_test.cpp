// The solver's effort: which islands get more sub-steps, and what they then withstand.
#include "lab.hpp"
#include "topple/thread_pool.hpp"

namespace topple::lab {
namespace {

const ShapeOptions loose{.filter = {.group = -1}};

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

/// Two light boxes under one that weighs a tonne, which is returned.
BodyId stack_under_a_tonne(Lab& lab, double x) { return stack_up(lab, x, 3, 1000); }

int substeps_given(const Lab& lab, BodyId body) { return lab.world.state(body)->substeps; }

double farthest_moved(const Lab& lab) {
  double farthest = 0;
  for (const BodyId body : lab.movers) {
    const Path& path = lab.path(body);
    farthest = std::max(farthest, highest(path, [&](const Sample& s) { return s.distance_to(path[0]); }));
  }
  return farthest;
}

TEST(Effort, RisesWithAReasonAndOnlyInTheIslandThatNeedsIt) {
  Lab lab(restless);
  lab.ground();
  const BodyId calm = stack_up(lab, 0, 3);
  const BodyId anvil = stack_under_a_tonne(lab, 5);
  lab.run(60);
  const BodyState loaded = *lab.world.state(anvil);
  EXPECT_GT(loaded.substeps, restless.substeps);
  EXPECT_EQ(loaded.effort_reason, EffortReason::overlap);
  EXPECT_TRUE(loaded.direct);
  const BodyState unloaded = *lab.world.state(calm);
  EXPECT_EQ(unloaded.substeps, restless.substeps);
  EXPECT_EQ(unloaded.effort_reason, EffortReason::none);
  EXPECT_FALSE(unloaded.direct);
  EXPECT_EQ(lab.world.stats().direct_bodies, 3U);
  EXPECT_EQ(lab.world.stats().most_substeps, static_cast<uint32_t>(loaded.substeps));
}

TEST(Effort, RisesForAStretchedJoint) {
  Lab lab(restless);
  std::vector<JointId> joints;
  const BodyId ball = lab.add({{6, 0}}, slab(1, 1), {.density = 200, .filter = loose.filter});
  lab.hinge(string_links(lab, lab.frame(), {}, 6, joints), ball, {6, 0});
  lab.run(75);
  EXPECT_GT(substeps_given(lab, ball), restless.substeps);
  EXPECT_EQ(lab.world.state(ball)->effort_reason, EffortReason::joint_error);
}

TEST(Effort, OfOneIslandDoesNotChangeHowAnotherMoves) {
  const auto tumble = [](bool with_neighbour) {
    Lab lab(restless);
    lab.ground();
    stack_up(lab, 0, 2);
    const BodyId thrown = lab.add({{-2, 3}, 0.4, {3, 0}}, slab(0.8, 0.8));
    if (with_neighbour) stack_under_a_tonne(lab, 30);
    lab.run(120);
    return lab.end(thrown);
  };
  EXPECT_EQ(tumble(true).distance_to(tumble(false)), 0);
}

TEST(Effort, StopsAtTheCap) {
  FOR_EACH_VALUE (cap, 1, 6, 10, 16) {
    Lab lab({.sleep = false, .max_substeps = static_cast<int>(cap)});
    lab.ground();
    const BodyId anvil = stack_under_a_tonne(lab, 0);
    int most = 0;
    for (int step = 0; step < 60; ++step) {
      lab.run(1);
      most = std::max(most, substeps_given(lab, anvil));
    }
    EXPECT_EQ(most, std::max(static_cast<int>(cap), restless.substeps));
  }
}

TEST(Effort, FallsAgainWhenTheLoadIsGone) {
  Lab lab(restless);
  lab.ground();
  const BodyId anvil = stack_under_a_tonne(lab, 0);
  const BodyId lowest = lab.movers.front();
  lab.run(60);
  ASSERT_GT(substeps_given(lab, lowest), restless.substeps);
  ASSERT_EQ(lab.world.set_pose(anvil, {{10, to_real(0.5)}}), Error::none);
  lab.run(300);
  EXPECT_EQ(substeps_given(lab, lowest), restless.substeps);
  EXPECT_EQ(lab.world.state(lowest)->effort_reason, EffortReason::none);
  EXPECT_EQ(lab.world.stats().direct_bodies, 0U);
}

TEST(Effort, IsNotAddedOncePreciseIsOff) {
  Lab lab(restless);
  lab.ground();
  const BodyId anvil = stack_under_a_tonne(lab, 0);
  lab.run(30);
  ASSERT_GT(substeps_given(lab, anvil), restless.substeps);
  ASSERT_EQ(lab.world.set_settings({.sleep = false, .precise = false}), Error::none);
  for (int step = 0; step < 30; ++step) {
    lab.run(1);
    ASSERT_EQ(substeps_given(lab, anvil), restless.substeps);
    ASSERT_EQ(lab.world.stats().direct_bodies, 0U);
  }
}

TEST(Effort, ATowerStandsAloneAndWithARowTouchingIt) {
  FOR_EACH_VALUE (row, 0, 12) {
    Lab lab(restless);
    lab.ground();
    Dice dice(3);
    for (int i = 0; i < 30; ++i) lab.add({{i == 0 ? 0 : dice.between(-0.01, 0.01), i + 0.5}}, slab(1, 1));
    for (int i = 1; i <= row; ++i) lab.add({{1.0 * i, 0.5}}, slab(1, 1));
    lab.run(900);
    EXPECT_LT(farthest_moved(lab), 0.15);
  }
}

TEST(Effort, ColumnsSideBySideStand) {
  FOR_EACH_VALUE (columns, 2, 7) {
    Lab lab(restless);
    lab.ground();
    for (int i = 0; i < columns; ++i) stack_up(lab, i, 18);
    lab.run(900);
    EXPECT_LT(farthest_moved(lab), 0.1);
  }
}

TEST(Effort, AHeavyCrateDroppedOnALightPyramidRestsOnTop) {
  FOR_EACH_VALUE (ratio, 30, 1000) {
    Lab lab;
    lab.ground();
    for (int row = 0; row < 3; ++row) {
      for (int i = row; i < 5; ++i) lab.add({{i - 2 - row / 2.0, row + 0.5}}, slab(1, 1));
    }
    const BodyId crate = lab.add({{0, 6}}, slab(2, 2), {.density = to_real(ratio / 4)});
    lab.run(180);
    EXPECT_NEAR(lab.end(crate).y, 4, 0.01);
    EXPECT_NEAR(lab.end(crate).x, 0, 0.15);
    EXPECT_FALSE(lab.end(crate).awake);
  }
}

TEST(Effort, ABranchingChainSwingsTwoHeavyBalls) {
  Lab lab(restless);
  std::vector<JointId> joints;
  const BodyId fork = string_links(lab, lab.frame(), {}, 5, joints);
  for (const int count : {3, 6}) {
    const Point end{5.0 + count, 0};
    lab.hinge(string_links(lab, fork, {5, 0}, count, joints),
              lab.add({end}, slab(1, 1), {.density = 100, .filter = loose.filter}), end);
  }
  EXPECT_LT(worst_joint_error(lab, 400), 0.025);
}

TEST(Effort, AStringOfRodsSwingsAHeavyBall) {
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
  EXPECT_LT(rise, 0.06);
}

TEST(Effort, RedundantWeldsTogetherBearTheirLoad) {
  Lab lab(restless);
  const BodyId wall = lab.frame();
  const BodyId shelf = lab.add({{1, 0}}, slab(2, 0.5));
  lab.join(JointType::weld, shelf, lab.add({{2.5, 0}}, slab(1, 1)), {2, 0});
  const JointId twins[] = {lab.join(JointType::weld, wall, shelf, {}), lab.join(JointType::weld, wall, shelf, {})};
  lab.run(600);
  EXPECT_WITHIN(0.02, to_double(lab.world.state(twins[0])->force.y + lab.world.state(twins[1])->force.y), 2 * g);
}

TEST(Effort, AMouseDragsAChainAsideAndItComesToRest) {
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

TEST(Effort, WeldedPartsThatTouchDoNotBrakeTheirAssembly) { EXPECT_NEAR(windmill_spin_kept(0.5, 2, 0.25), 1, 0.005); }

TEST(Effort, ALockedAxisBearsAnyLoad) {
  Lab lab;
  lab.ground();
  lab.add({{0, 0.5}}, slab(1, 1));
  const BodyId shelf = lab.add({.position = {0, 1.5}, .options = {.lock_y = true}}, slab(1, 1));
  const BodyId load = lab.add({{0, 3}}, slab(1, 1), {.density = 500});
  lab.run(90);
  EXPECT_NEAR(lab.end(shelf).y, 1.5, 0.0001);
  EXPECT_LT(lab.end(load).distance_to({0, 2.5}), 0.005);
}

TEST(Effort, GivesTheSameBitsWithThreadsInAFixedBlockAndAfterARestore) {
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
