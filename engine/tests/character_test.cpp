// The character controller.
#include "figures.hpp"

namespace topple::lab {
namespace {

struct Course : Lab {
  Character hero;
  int steps_in_air = 0;
  double highest_feet = -HUGE_VAL;

  void play(int steps, const CharacterInput& input = {}) {
    for (int i = 0; i < steps; ++i) {
      ASSERT_EQ(move_character(world, hero, input), Error::none);
      run(1);
      steps_in_air += hero.grounded ? 0 : 1;
      highest_feet = std::max(highest_feet, feet().y);
    }
  }
  Point feet() const { return point_of(hero.position); }
  /// Level up to x = 2, and then sloping.
  void ramp(double angle) {
    const std::vector<Vec2> points{{-20, 0}, {2, 0}, Point{2, 0} + Point{40, 0}.turned(angle)};
    fix({}, chain(points));
  }
};

TEST(Characters, LandRunAtTheSpeedAskedForAndStopAtWalls) {
  Course course;
  for (int i = -3; i < 20; ++i) course.fix({i + 0.5, -0.5}, slab(1, 1));
  course.fix({10.5, 2}, slab(1, 4));
  course.hero.position = {0, 3};
  course.play(60);
  EXPECT_TRUE(course.hero.grounded);
  EXPECT_NEAR(course.feet().y, 0, 2e-3);
  course.steps_in_air = 0;
  course.play(60, {.run = 6});
  EXPECT_NEAR(course.feet().x, 5.75, 0.02);
  course.play(60, {.run = 6});
  EXPECT_NEAR(course.feet().x, 9.7, 2e-3);
  EXPECT_TRUE(course.hero.hit_wall);
  EXPECT_EQ(course.steps_in_air, 0);
}

TEST(Characters, JumpAsHighAsTheFormulaSaysUnlessThereIsACeiling) {
  Course course;
  course.ground();
  course.play(1);
  course.play(1, {.jump = 6});
  course.play(90);
  EXPECT_NEAR(course.highest_feet, 1.8, 0.01);
  course.fix({0, 2.5}, slab(4, 1));
  course.highest_feet = 0;
  course.play(1, {.jump = 6});
  course.play(30);
  EXPECT_NEAR(course.highest_feet, 0.4, 0.01);
  EXPECT_TRUE(course.hero.grounded);
}

TEST(Characters, WalkUpAndDownGentleSlopesAndStandStillOnThem) {
  FOR_EACH_VALUE (angle, -0.8, -0.3, 0.3, 0.8) {
    Course course;
    course.ramp(angle);
    course.play(120, {.run = 6});
    EXPECT_NEAR(course.feet().distance_to({2, 0}), 9.7, 0.4);
    course.play(20);
    const Point stop = course.feet();
    course.play(60);
    EXPECT_LT(course.feet().distance_to(stop), 1e-3);
    course.play(150, {.run = -6});
    EXPECT_NEAR(course.feet().y, 0, 2e-3);
    EXPECT_EQ(course.steps_in_air, 0);
  }
}

TEST(Characters, CannotClimbSteepSlopesEvenByJumping) {
  FOR_EACH_VALUE (angle, 0.95, 1.2, 1.5) {
    Course course;
    course.ramp(angle);
    course.play(120, {.run = 6});
    EXPECT_LT(course.highest_feet, 0.02);
    EXPECT_EQ(course.steps_in_air, 0);
    course.play(300, {.run = 6, .jump = 4});
    EXPECT_LT(course.highest_feet, 0.85);
    course.hero = {.position = Point{1.6, 0} + Point{5, 0}.turned(angle)};
    course.play(120, {.run = 6});
    EXPECT_NEAR(course.feet().y, 0, 0.02);
  }
}

TEST(Characters, TakeStairsNoHigherThanAStep) {
  FOR_EACH_VALUE (rise, 0.05, 0.2, 0.34, 0.38)
    FOR_EACH_VALUE (speed, 0.5, 2, 8) {
      Course course;
      course.ground();
      for (int i = 1; i <= 4; ++i) course.fix({50 + 0.5 * i, rise * (i - 0.5)}, slab(100, rise));
      const int steps = static_cast<int>(300 / speed);
      course.play(steps, {.run = to_real(speed)});
      EXPECT_NEAR(course.feet().y, rise < 0.35 ? 4 * rise : 0, 2e-3);
      course.play(2 * steps, {.run = to_real(-speed)});
      EXPECT_NEAR(course.feet().y, 0, 2e-3);
      if (rise < 0.3) {
        EXPECT_EQ(course.steps_in_air, 0);
      }
    }
}

TEST(Characters, FallOffCliffsAndCanJumpOutOfANotch) {
  Course course;
  course.fix({-5, -1}, slab(12, 2));
  const std::vector<Vec2> notch{{1, -2}, {3, -8}, {5, -2}};
  course.fix({}, chain(notch));
  course.play(45, {.run = 2});
  course.play(180);
  EXPECT_NEAR(course.feet().x, 3, 0.02);
  EXPECT_TRUE(course.hero.grounded);
  EXPECT_GT(course.steps_in_air, 30);
}

TEST(Characters, RidePlatformsAndConveyors) {
  for (const Point velocity : {Point{3, 0}, Point{0, 4}, Point{-2, -4}}) {
    for (const Vec2 one_way : {Vec2{}, Vec2{0, 1}}) {
      Course course;
      const BodyId lift = course.add({.type = BodyType::kinematic}, slab(4, 1, {0, -0.5}), {.one_way = one_way});
      course.play(2);
      course.world.set_velocity(lift, velocity);
      course.play(120);
      EXPECT_LT(course.feet().distance_to(course.end(lift)), 0.02);
      EXPECT_EQ(course.steps_in_air, 0);
    }
  }
  Course course;
  course.ground({.surface_speed = 2});
  course.play(10);
  const double start = course.feet().x;
  course.play(60);
  EXPECT_NEAR(course.feet().x - start, 2, 0.01);
}

TEST(Characters, JumpUpAndDropDownThroughOneWayPlatforms) {
  for (const Geometry& ledge : {slab(4, 0.2, {0, -0.1}), segment({-2, 0}, {2, 0})}) {
    Course course;
    course.ground();
    course.fix({0, 1}, ledge, {.one_way = {0, 1}});
    course.play(2);
    course.play(1, {.jump = 6});
    course.play(90);
    EXPECT_NEAR(course.feet().y, 1, 2e-3);
    course.play(1, {.drop = true});
    course.play(60);
    EXPECT_NEAR(course.feet().y, 0, 2e-3);
  }
}

TEST(Characters, PushLightCratesButNotHeavyOnes) {
  FOR_EACH_VALUE (density, 1, 10) {
    Course course;
    course.ground();
    const BodyId crate = course.add({.position = {2, 0.5}}, slab(1, 1), {.density = to_real(density)});
    course.play(180, {.run = 2});
    EXPECT_NEAR(course.end(crate).x, density == 1 ? 6.6 : 2, density == 1 ? 0.4 : 0.02);
    EXPECT_NEAR(course.end(crate).x - course.feet().x, 0.8, 0.05);
  }
}

TEST(Characters, AreShovedByKinematicBodiesButNotThroughWalls) {
  Course course;
  course.ground();
  course.fix({3, 2}, segment({0, -2}, {0, 2}));
  course.add({.position = {-2, 1}, .velocity = {2, 0}, .type = BodyType::kinematic}, slab(1, 2));
  course.play(90);
  EXPECT_NEAR(course.feet().x, 1.8, 0.05);
  course.play(36);
  EXPECT_NEAR(course.feet().x, 2.7, 0.02);
}

TEST(Characters, TheirBodiesFollowAndTripSensors) {
  Course course;
  course.ground();
  course.fix({2, 1}, disc(0.5), {.sensor = true});
  course.hero.body = course.add({.type = BodyType::kinematic}, course.hero.shape());
  course.play(90, {.run = 3});
  EXPECT_LT(course.end(course.hero.body).distance_to(course.feet()), 1e-3);
  EXPECT_EQ(course.steps_with(EventType::sensor_begin).size(), 1U);
  EXPECT_EQ(course.steps_with(EventType::sensor_end).size(), 1U);
}

TEST(Characters, StayInTheirPlaceOnARockingDeck) {
  Course course;
  const BodyId deck = course.add({.position = {0, -0.2}, .type = BodyType::kinematic}, slab(10, 0.4));
  course.hero.position = {3, 0};
  for (int step = 1; step <= 1200; ++step) {
    course.world.drive_to(deck,
                          {course.world.state(deck)->position, to_real(0.35 * std::sin(step * std::acos(-1) / 60))});
    course.play(1);
  }
  EXPECT_GT(course.highest_feet, 0.9);
  EXPECT_LT(course.feet().distance_to({3, 0}), 0.01);
}

TEST(Characters, LandWhereTheyJumpedFromOnAMovingPlatform) {
  Course course;
  const BodyId raft = course.add({.velocity = {5, 0}, .type = BodyType::kinematic}, slab(4, 1, {0, -0.5}));
  course.hero.velocity = {5, 0};
  course.play(10);
  const double place = course.feet().x - course.end(raft).x;
  course.play(1, {.jump = 6});
  course.play(90);
  EXPECT_GT(course.highest_feet, 1.7);
  EXPECT_NEAR(course.feet().x - course.end(raft).x, place, 0.01);
  EXPECT_EQ(course.hero.drift, Real(0));
}

TEST(Characters, TellWhatTheyHit) {
  Course course;
  course.ground();
  const BodyId wall = course.fix({2, 2}, slab(1, 4)), roof = course.fix({0, 2.5}, slab(3, 1));
  course.play(30, {.run = 6});
  EXPECT_EQ(*course.world.body_of(course.hero.wall), wall);
  EXPECT_NEAR(to_double(course.hero.wall_normal.x), -1, 1e-4);
  EXPECT_FALSE(course.hero.ceiling);
  course.play(1, {.jump = 6});
  for (int step = 0; step < 10 && !course.hero.hit_ceiling; ++step) course.play(1);
  EXPECT_EQ(*course.world.body_of(course.hero.ceiling), roof);
  EXPECT_FALSE(course.hero.wall);
}

TEST(Characters, WithABodyDoNotOutweighACrateOnASeesaw) {
  Course course;
  const BodyId plank = course.add({}, slab(8, 0.2), {.density = 20});
  course.world.create_revolute(joint_at(course.fix({0, -9}, disc(0.1)), plank, {0, 0}));
  course.add({.position = {-3, 0.6}}, slab(1, 1), {.density = 300});
  course.hero.options.mass = 70;
  course.hero.position = Point{3, 0.1};
  course.hero.body = course.add({.position = {3, 0.1}, .type = BodyType::kinematic}, disc(1), {.sensor = true});
  course.attach(course.hero.body, course.hero.shape());
  course.attach(course.hero.body, disc(2), {.sensor = true});
  course.play(30);
  EXPECT_GT(to_double(course.world.state(plank)->angle), 0.2);
  EXPECT_GT(course.feet().y, 0.7);
}

TEST(Characters, ATeleportTouchesNothingOnTheWay) {
  Course course;
  course.ground();
  for (int x = 2; x < 12; ++x) course.fix({1.0 * x, 1}, disc(0.5), {.sensor = true});
  course.hero.body = course.add({.type = BodyType::kinematic}, course.hero.shape());
  course.play(5);
  course.hero.position.x = 14;
  course.play(5);
  EXPECT_NEAR(course.end(course.hero.body).x, 14, 1e-3);
  EXPECT_EQ(course.steps_with(EventType::sensor_begin).size(), 0U);
}

TEST(Characters, AreShovedByBouldersButNotByPebbles) {
  FOR_EACH_VALUE (radius, 0.05, 0.7)
    FOR_EACH_VALUE (speed, 3, 12) {
      Course course;
      course.ground();
      const BodyId stone = course.add({.position = {-2, 0.8}, .velocity = {speed, 0}, .options = {.gravity_scale = 0}},
                                      disc(radius), {.density = to_real(radius < 0.1 ? 1 : 50)});
      course.play(60);
      EXPECT_LT(course.end(stone).x, course.feet().x);
      if (radius < 0.1) {
        EXPECT_NEAR(course.feet().x, 0, 1e-3);
      } else {
        EXPECT_GT(course.feet().x, 1);
      }
    }
}

TEST(Characters, AreNotShovedByAPebbleThatRollsUnderTheirFeet) {
  FOR_EACH_VALUE (radius, 0.02, 0.05, 0.1)
    FOR_EACH_VALUE (speed, 1, 2, 6, 15) {
      Course course;
      course.ground();
      course.add({.position = {-1, radius}, .velocity = {speed, 0}}, disc(radius));
      course.add({.position = {1, radius}, .velocity = {-speed, 0}}, disc(radius / 2));
      course.play(120);
      EXPECT_NEAR(course.feet().x, 0, 0.01);
      EXPECT_LT(course.highest_feet, 0.01);
    }
}

TEST(Characters, TurnBackAPebbleThatRollsAtTheirFeet) {
  FOR_EACH_VALUE (radius, 0.03, 0.05, 0.1)
    FOR_EACH_VALUE (speed, 2, 5, 8) {
      Course course;
      course.ground();
      const BodyId pebble = course.add({.position = {-1, radius}, .velocity = {speed, 0}}, disc(radius));
      course.play(120);
      EXPECT_LT(to_double(course.world.state(pebble)->position.x), 0);
    }
}

TEST(Characters, FollowStepsOfAnyLength) {
  FOR_EACH_VALUE (seconds, 1.0 / 32, 1.0 / 128) {
    Course course;
    course.ground();
    course.hero.velocity = {4, 0};
    course.hero.body = course.add({.type = BodyType::kinematic}, course.hero.shape());
    for (double time = 0; time < 2; time += seconds) {
      ASSERT_EQ(move_character(course.world, course.hero, {.run = 4}, to_real(seconds)), Error::none);
      course.world.step(to_real(seconds));
      ASSERT_NEAR(to_double(course.world.state(course.hero.body)->position.x), course.feet().x, 1e-3);
    }
    EXPECT_NEAR(course.feet().x, 8, 0.01);
    EXPECT_EQ(move_character(course.world, course.hero, {}, 2), Error::invalid_value);
  }
}

// So many parts lie within reach that the controller cannot keep them all at hand.
TEST(Characters, CrossGravelAsTheyDoAFloor) {
  Course course;
  for (int i = -40; i < 240; ++i) course.fix({0.025 * i, -0.5}, slab(0.025, 1));
  course.fix({5.5, 2}, slab(1, 4));
  course.play(2);
  course.play(90, {.run = 6});
  EXPECT_NEAR(course.feet().x, 4.7, 2e-3);
  EXPECT_NEAR(course.highest_feet, 0, 2e-3);
  EXPECT_EQ(course.steps_in_air, 0);
}

TEST(Characters, BadValuesAreRefused) {
  World world;
  Character hero;
  EXPECT_EQ(move_character(world, hero, {.run = no_number}), Error::invalid_value);
  hero.options.radius = 1;
  EXPECT_EQ(move_character(world, hero, {}), Error::invalid_value);
}

}  // namespace
}  // namespace topple::lab
