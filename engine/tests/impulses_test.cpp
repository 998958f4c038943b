// What the solver passes from body to body: momentum goes through, and no energy is made.
#include "lab.hpp"

namespace topple::lab {
namespace {

double height_at(const Sample& sample) { return sample.y; }

/// A tonne that slides to the right without friction, and is about to reach x = 0.
BodyId launch_tonne(Lab& lab, double speed) {
  return lab.add({{-2, 0.5}, 0, {speed, 0}}, slab(2, 1), {.density = 500, .friction = 0});
}

TEST(Impulses, ATonneSharesItsMomentumWithLightCrates) {
  FOR_EACH_VALUE (speed, 4, 18) {
    FOR_EACH_VALUE (crates, 1, 2, 5) {
      Lab lab;
      lab.ground({.friction = 0});
      const BodyId ram = launch_tonne(lab, speed);
      for (int i = 0; i < crates; ++i) lab.add({{i + 0.5, 0.5}}, slab(1, 1), {.density = 8});
      lab.run(45);
      double momentum = 0;
      for (const BodyId body : lab.movers) momentum += (body == ram ? 1000 : 8) * lab.end(body).velocity.x;
      EXPECT_WITHIN(0.005, momentum, 1000 * speed);
      EXPECT_WITHIN(0.02, lab.end(ram).velocity.x, speed * 1000 / (1000 + 8 * crates));
    }
  }
}

TEST(Impulses, ATonneGoesThroughAPaneOnAWeakWeld) {
  FOR_EACH_VALUE (speed, 4, 18) {
    Lab lab;
    lab.ground({.friction = 0});
    const BodyId ram = launch_tonne(lab, speed);
    const BodyId pane = lab.add({{0, 0.6}}, slab(0.2, 1), {.density = 20});
    const JointId weld = lab.join(JointType::weld, lab.frame(), pane, {0, 1.1}, {.break_force = 80});
    lab.run(45);
    EXPECT_FALSE(lab.world.exists(weld));
    EXPECT_WITHIN(0.02, lab.end(ram).velocity.x, speed * 1000 / 1004);
  }
}

TEST(Impulses, ANetThatHangsByTwoCornersGainsNoEnergy) {
  FOR_EACH_VALUE (size, 6, 14) {
    Lab lab(restless);
    const BodyId beam = lab.frame();
    const auto side = static_cast<size_t>(size);
    const auto place = [&](size_t knot) {
      const size_t row = knot / side;
      return Point{0.5 * static_cast<double>(knot % side), -0.5 * static_cast<double>(row)};
    };
    for (size_t i = 0; i < side * side; ++i) {
      const BodyId knot = lab.add({place(i)}, slab(0.2, 0.2), {.density = 25, .filter = {.group = -1}});
      if (i % side != 0) lab.join(JointType::distance, {lab.movers[i - 1], knot, place(i - 1), place(i)});
      if (i >= side) lab.join(JointType::distance, {lab.movers[i - side], knot, place(i - side), place(i)});
      if (i == 0 || i == side - 1) lab.hinge(beam, knot, place(i));
    }
    lab.run(360);
    for (size_t step = 0; step <= 360; ++step) {
      double joules_per_kilogram = 0;
      for (const BodyId knot : lab.movers) {
        const Sample& now = lab.path(knot)[step];
        joules_per_kilogram += (g * (now.y - lab.path(knot)[0].y) + now.speed() * now.speed() / 2) / (size * size);
      }
      ASSERT_LT(joules_per_kilogram, 0.02) << "at step " << step;
    }
    lab.world.each_joint([](JointId /*id*/, const JointState& joint) { EXPECT_LT(to_double(joint.error), 0.04); });
  }
}

TEST(Impulses, ABallBouncesOnACrateWhateverTheCratesOwnRestitution) {
  FOR_EACH_VALUE (restitution, 0, 0.005, 0.1) {
    Lab lab;
    lab.ground();
    lab.add({{0, 0.5}}, slab(1, 1), {.restitution = to_real(restitution)});
    const BodyId ball = lab.add({{0, 4.4}}, disc(0.4), {.restitution = to_real(0.75)});
    lab.run(110);
    EXPECT_WITHIN(0.1, highest(lab.path(ball), height_at, 55) - 1.4, 3 * 0.75 * 0.75);
  }
}

// The heights put the landing in every sub-step, the last one too.
TEST(Impulses, ACartBouncesOnItsWheelsFromAnyHeight) {
  for (int i = 0; i < 30; ++i) {
    const double drop = 1.5 + 0.025 * i;
    Lab lab;
    lab.ground();
    const BodyId chassis = lab.add({{0, drop + 1}}, slab(2, 0.3));
    for (const double x : {-0.8, 0.8}) {
      const Point hub{x, drop + 0.4};
      lab.hinge(chassis, lab.add({hub}, disc(0.4), {.restitution = to_real(0.8)}), hub);
    }
    lab.run(45);
    double top = 0;
    for (int step = 0; step < 50; ++step) {
      lab.run(1);
      top = std::max(top, to_double(lab.world.state(chassis)->position.y) - 1);
    }
    EXPECT_NEAR(top / drop, 0.64, 0.12) << "from " << drop;
  }
}

TEST(Impulses, AStaggeredStackUnderAHeavyCrateComesToRest) {
  FOR_EACH_VALUE (density, 20, 100) {
    Lab lab;
    lab.ground();
    for (int i = 0; i < 4; ++i) lab.add({{i % 2 == 0 ? 0.03 : -0.03, i + 0.5}}, slab(1, 1));
    const BodyId top = lab.add({{0.03, 4.5}}, slab(1, 1), {.density = to_real(density)});
    lab.run(600);
    EXPECT_NEAR(to_double(lab.world.state(top)->position.y), 4.5, 0.02);
    EXPECT_FALSE(lab.world.state(top)->awake);
  }
}

TEST(Impulses, ADroppedStackDoesNotSpringBack) {
  FOR_EACH_VALUE (count, 3, 10) {
    Lab lab;
    lab.ground();
    for (int i = 0; i < count; ++i) lab.add({{0, i + 2.5}}, slab(1, 1));
    lab.run(150);
    // It lands in step 38. A tall stack gets back an eighth of its drop, where a plain spring would get half.
    EXPECT_LT(highest(lab.path(lab.movers.back()), height_at, 40), count - 0.5 + 0.03 * count);
    EXPECT_LT(lab.end(lab.movers.back()).distance_to({0, count - 0.5}), 0.03);
  }
}

TEST(Impulses, BreakableWeldedPartsThatOverlapDoNotFight) {
  Lab lab(adrift);
  // Each part also overlaps the next but one, to which it has no weld of its own.
  std::vector<JointId> welds;
  for (size_t i = 0; i < 5; ++i) {
    const Point center{0.4 * static_cast<double>(i), i % 2 == 0 ? 0 : 0.3};
    const BodyId part = lab.add({center}, slab(1, 1));
    if (i != 0) welds.push_back(lab.join(JointType::weld, lab.movers[i - 1], part, center, {.break_force = 20}));
  }
  lab.run(120);
  for (const JointId weld : welds) {
    ASSERT_TRUE(lab.world.exists(weld));
    EXPECT_LT(point_of(lab.world.state(weld)->force).distance_to({}), 0.01);
  }
  for (const BodyId part : lab.movers) EXPECT_LT(lab.end(part).distance_to(lab.path(part)[0]), 0.001);
}

/// The most by which a joint of a plank bridge opens under a dropped crate, which must stay on top.
double bridge_error(const Settings& settings) {
  Lab lab(settings);
  const BodyId banks = lab.frame();
  BodyId last = banks;
  for (int i = 0; i < 12; ++i) {
    const BodyId plank = lab.add({{i + 0.5, 0}}, slab(1, 0.25), {.density = 4});
    lab.hinge(last, plank, {1.0 * i, 0});
    last = plank;
  }
  lab.hinge(last, banks, {12, 0});
  const BodyId middle = lab.movers[5];
  const BodyId crate = lab.add({{6, 1.5}}, slab(1, 1), {.density = 60});
  double worst = 0;
  for (int step = 0; step < 180; ++step) {
    lab.run(1);
    lab.world.each_joint(
        [&](JointId /*id*/, const JointState& joint) { worst = std::max(worst, to_double(joint.error)); });
  }
  EXPECT_GT(lab.end(crate).y - lab.end(middle).y, 0.45);
  return worst;
}

TEST(Impulses, MoreIterationsOrSubstepsAreNoWorse) {
  const double allowed = bridge_error(restless) + 0.002;
  for (int Settings::*const count :
       {&Settings::substeps, &Settings::velocity_iterations, &Settings::position_iterations}) {
    FOR_EACH_VALUE (factor, 2, 10) {
      Settings more = restless;
      more.*count *= static_cast<int>(factor);
      EXPECT_LT(bridge_error(more), allowed) << "with a count of " << more.*count;
    }
  }
}

}  // namespace
}  // namespace topple::lab
