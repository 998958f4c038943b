// What is at rest falls asleep, and what is only slow does not.
#include "lab.hpp"

namespace topple::lab {
namespace {

TEST(Sleep, ADiscAtTheTopOfItsRollComesBack) {
  FOR_EACH_VALUE (slope, 0.012, 0.03, -0.02) {
    Lab lab;
    lab.fix({}, slab(100, 1, Point{0, -0.5}.turned(slope), slope));
    const double speed = slope > 0 ? 0.4 : -0.4;
    const BodyId wheel =
        lab.add({Point{0, 0.25}.turned(slope), 0, Point{speed, 0}.turned(slope), -4 * speed}, disc(0.25));
    const double there_and_back = 2 * speed / (g * slope * 2 / 3);
    lab.run(static_cast<int>(there_and_back * hertz));
    EXPECT_WITHIN(0.05, lab.end(wheel).velocity.x, -speed);
  }
}

TEST(Sleep, ASlowMotorKeepsGoingAndAStalledOneSleeps) {
  Lab lab;
  lab.ground();
  lab.fix({1.3, 2}, slab(1, 1));
  const BodyId gate = lab.add({{0, 2}}, slab(1, 1));
  lab.join(JointType::prismatic, lab.frame(), gate, {0, 2}, {.motor = {true, to_real(0.03), 20}}, {1, 0});
  lab.run(480);
  EXPECT_WITHIN(0.02, lab.end(gate).x, 0.24);
  lab.run(300);
  EXPECT_NEAR(lab.end(gate).x, 0.3, 0.005);
  EXPECT_FALSE(lab.end(gate).awake);
}

TEST(Sleep, TheThresholdOfABodyOutranksTheWorlds) {
  Lab lab(Settings{.gravity = {}, .sleep_threshold = to_real(0.3)});
  const auto drifter = [&](double y, double threshold) {
    return lab.add({.position = {0, y}, .velocity = {0.2, 0}, .options = {.sleep_threshold = to_real(threshold)}},
                   disc(0.5));
  };
  const BodyId plain = drifter(0, 0);
  const BodyId light_sleeper = drifter(3, 0.1);
  lab.run(60);
  EXPECT_FALSE(lab.end(plain).awake);
  EXPECT_TRUE(lab.end(light_sleeper).awake);
}

TEST(Sleep, StarsOfConvexPartsSleepThoughTheyHangByTheirTips) {
  const auto corner = [](int i) { return Vec2(Point{i % 2 == 0 ? 0.5 : 0.22, 0}.turned(i * half_turn / 6)); };
  for (unsigned seed = 0; seed < 6; ++seed) {
    Lab lab;
    Dice dice(seed);
    lab.ground();
    for (const double side : {-2, 2}) lab.fix({side, 10}, slab(1, 20));
    for (int i = 0; i < 12; ++i) {
      for (int tip = 0; tip < 12; tip += 2) {
        const Vec2 kite[] = {{}, corner(tip - 1), corner(tip), corner(tip + 1)};
        if (tip == 0) {
          lab.add({{dice.between(-0.9, 0.9), 1 + 1.1 * i}, dice.between(-3, 3)}, polygon(kite));
        } else {
          lab.attach(lab.movers.back(), polygon(kite));
        }
      }
    }
    lab.run(480);
    EXPECT_EQ(lab.world.stats().awake_bodies, 0U) << "seed " << seed;
  }
}

TEST(Sleep, APileOfStarsSleeps) {
  Lab lab;
  Dice dice(8);
  lab.ground();
  for (const double side : {-2, 2}) lab.fix({side, 5}, slab(1, 10));
  std::vector<Vec2> corners;
  for (int i = 0; i < 12; ++i) corners.push_back(Point{i % 2 == 0 ? 0.5 : 0.22, 0}.turned(i * half_turn / 6));
  for (int i = 0; i < 12; ++i) lab.add({{dice.between(-0.9, 0.9), 1 + 1.1 * i}, dice.between(-3, 3)}, polygon(corners));
  lab.run(720);
  EXPECT_EQ(lab.world.stats().awake_bodies, 0U);
}

TEST(Sleep, PilesOfStarsSleepWithTheirTipsInEachOthersNotches) {
  std::vector<Vec2> corners;
  for (int i = 0; i < 10; ++i) corners.push_back(Point{i % 2 == 0 ? 0.5 : 0.22, 0}.turned(i * half_turn / 5));
  for (unsigned seed = 0; seed < 4; ++seed) {
    Lab lab;
    Dice dice(seed);
    lab.ground();
    for (const double side : {-3.5, 3.5}) lab.fix({side, 10}, slab(1, 20));
    for (int row = 0; row < 10; ++row) {
      for (const double x : {-2.0, -0.65, 0.7, 2.05})
        lab.add({{x, 1 + 1.35 * row}, dice.between(-3, 3)}, polygon(corners));
    }
    lab.run(900);
    EXPECT_EQ(lab.world.stats().awake_bodies, 0U) << "seed " << seed;
  }
}

TEST(Sleep, ATallWallOfBricksSleepsStanding) {
  Lab lab;
  lab.ground();
  for (int row = 0; row < 45; ++row) {
    for (int i = 0; i < 12 - row % 2; ++i) lab.add({{0.81 * i + 0.405 * (row % 2), 0.4 * row + 0.2}}, slab(0.8, 0.4));
  }
  lab.run(480);
  EXPECT_EQ(lab.world.stats().awake_bodies, 0U);
  EXPECT_NEAR(lab.end(lab.movers.end()[-6]).y, 17.8, 0.08);
}

TEST(Sleep, AHeavyCrateStopsRockingOnLightOnes) {
  Lab lab;
  lab.ground();
  for (int i = 0; i < 3; ++i) lab.add({{0, 0.25 + 0.5 * i}}, slab(0.8, 0.5), {.density = 5});
  const BodyId crate = lab.add({{0.05, 3}}, slab(1.5, 1), {.density = 200});
  lab.run(600);
  EXPECT_FALSE(lab.end(crate).awake);
  EXPECT_NEAR(lab.end(crate).y, 2, 0.01);
}

TEST(Sleep, CratesInPixelsFallAndSleepAsInMetres) {
  FOR_EACH_VALUE (unit, 24, 100) {
    Lab lab(Settings{.units_per_metre = to_real(unit)});
    lab.fix({0, -unit}, slab(20 * unit, 2 * unit));
    const ShapeOptions wood{.density = to_real(0.01)};
    for (int i = 0; i < 4; ++i) lab.add({{0, unit * (i + 0.5)}}, slab(unit, unit), wood);
    const BodyId faller = lab.add({{5 * unit, 40 * unit}}, slab(unit, unit), wood);
    lab.run(120);
    EXPECT_EQ(lab.world.stats().awake_bodies, 1U);
    EXPECT_WITHIN(0.002, lab.end(faller).velocity.y, -2 * g * unit);
  }
}

TEST(Sleep, ARowThatWasMadeAsleepTakesABlowAtOnce) {
  Lab lab(weightless);
  BodyId last;
  for (int i = 0; i < 7; ++i) {
    last = *lab.world.create_body({.position = Point{0.6 * i, 0}, .awake = false});
    lab.attach(last, slab(0.6, 0.6));
  }
  lab.add({.position = {-1.5, 0}, .velocity = {30, 0}}, slab(0.6, 0.6), {.density = 20});
  lab.run(5);
  const double shared_speed = 30.0 * 20 / 27;
  EXPECT_NEAR(to_double(lab.world.state(last)->position.x), 3.6 + shared_speed * (5 / hertz - 0.9 / 30), 0.1);
}

}  // namespace
}  // namespace topple::lab
