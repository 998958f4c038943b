// Bounces, seams and tunnelling where the other body is propped, jointed, kinematic or one-way.
#include "lab.hpp"

namespace topple::lab {
namespace {

TEST(Support, ABallReboundsFromACrateOnTheGround) {
  FOR_EACH_VALUE (restitution, 0.5, 0.8, 1) {
    Lab lab;
    lab.ground();
    lab.add({{0, 0.5}}, slab(1, 1));
    const BodyId ball = lab.add({{0, 4.5}}, disc(0.5), {.restitution = to_real(restitution)});
    lab.run(110);
    const auto height = [](const Sample& s) { return s.y - 1.5; };
    EXPECT_WITHIN(0.15, highest(lab.path(ball), height, 50), 3 * restitution * restitution);
  }
}

TEST(Support, AVolleyOfHeavyBallsReboundsFromAWallOfCrates) {
  FOR_EACH_VALUE (columns, 3, 12, 50) {
    Lab lab;
    lab.ground();
    std::vector<BodyId> balls;
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < 3; ++row) lab.add({{1.0 * column, 0.5 + row}}, slab(1, 1));
      balls.push_back(lab.add({{1.0 * column, 6.3}}, disc(0.3), {.density = 35, .restitution = 0.8}));
    }
    lab.run(70);
    for (const BodyId ball : balls) {
      const double rise = highest(lab.path(ball), [](const Sample& s) { return s.velocity.y; });
      EXPECT_WITHIN(0.05, rise, 0.8 * std::sqrt(2 * g * 3));
    }
  }
}

TEST(Support, ADeckLiftsItsCargoWhileItsJointClosesAGap) {
  FOR_EACH_VALUE (length, 6, 20) {
    Lab lab;
    const BodyId deck = lab.add({}, slab(length, 1));
    const BodyId crate = lab.add({{1, 0.75}}, slab(0.5, 0.5));
    lab.join(JointType::weld, {.body_a = lab.frame(), .body_b = deck, .anchor_a = {0, 2}, .anchor_b = {0, 0}});
    lab.run(240);
    EXPECT_NEAR(lab.end(deck).y, 2, 0.01);
    EXPECT_NEAR(lab.end(crate).y, 2.75, 0.02);
  }
}

TEST(Support, ABallReboundsFromAWeldedBox) {
  Lab lab(Settings{.gravity = {}});
  lab.join(JointType::weld, lab.frame(), lab.add({}, slab(1, 1)), {});
  const BodyId ball = lab.add({.position = {-2, 0}, .velocity = {5, 0}}, disc(0.5), {.restitution = 1});
  lab.run(60);
  EXPECT_WITHIN(0.02, lab.end(ball).velocity.x, -5);
}

TEST(Support, AFlatBoxBouncesFlatAcrossASeam) {
  FOR_EACH_VALUE (x, 0.03, 0.2, -0.4) {
    Lab lab;
    for (const double side : {-5, 5}) lab.fix({side, -1}, slab(10, 2));
    const BodyId crate = lab.add({{x, 3.5}}, slab(1, 1), {.restitution = to_real(0.5)});
    lab.run(70);
    EXPECT_GT(lab.end(crate).y, 1);
    EXPECT_NEAR(lab.end(crate).spin, 0, 0.02);
    EXPECT_NEAR(lab.end(crate).x, x, 0.01);
  }
}

TEST(Support, AKinematicWallStopsQuickBodiesAwakeOrAsleep) {
  FOR_EACH_VALUE (distance, 5, 5.13, 25, 25.31) {
    Lab lab(Settings{.gravity = {}});
    lab.add({.position = {distance, 0}, .type = BodyType::kinematic}, slab(0.2, 4));
    const BodyId ball = lab.add({.velocity = {30, 0}}, disc(0.1));
    lab.run(70);
    EXPECT_NEAR(lab.end(ball).x, distance - 0.2, 0.02);
  }
}

TEST(Support, AStruckBodyStaysOnItsSideOfAKinematicOrOneWayWall) {
  FOR_EACH_VALUE (one_way, 0, 1) {
    Lab lab(Settings{.gravity = {}});
    lab.add({.position = {0.5, 0}, .type = one_way != 0 ? BodyType::static_body : BodyType::kinematic}, slab(0.1, 10),
            {.one_way = Point{-one_way, 0}});
    const BodyId ball = lab.add({}, disc(0.1));
    lab.add({.position = {-0.3, 0}, .velocity = {100, 0}}, disc(0.1), {.restitution = 1});
    lab.run(10);
    EXPECT_NEAR(lab.end(ball).x, 0.35, 0.03);
  }
}

TEST(Support, ABoxGlidesOverKinematicTiles) {
  Lab lab;
  for (int i = 0; i < 60; ++i) lab.add({.position = {0.5 * i, -0.25}, .type = BodyType::kinematic}, slab(0.5, 0.5));
  const BodyId crate = lab.add({.position = {1, 0.5}, .velocity = {25, 0}}, slab(1, 1), {.friction = 0});
  lab.run(60);
  EXPECT_WITHIN(0.01, lab.end(crate).velocity.x, 25);
}

TEST(Support, ASlowBeltKeepsItsLoadAwake) {
  Lab lab;
  lab.ground({.surface_speed = to_real(0.03)});
  const BodyId crate = lab.add({{0, 0.5}}, slab(1, 1));
  lab.run(180);
  EXPECT_WITHIN(0.03, lab.end(crate).x, 0.09);
}

}  // namespace
}  // namespace topple::lab
