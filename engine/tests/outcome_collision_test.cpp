// Nothing passes through what it should hit, and nothing hits what it should pass.
#include "lab.hpp"

namespace topple::lab {
namespace {

constexpr BodyOptions bullet{.bullet = true};

TEST(Tunnelling, AThinWallStopsBullets) {
  const Geometry shots[] = {disc(0.1), slab(0.2, 0.2), capsule(Point{-0.1, 0}, Point{0.1, 0}, to_real(0.1))};
  FOR_EACH_VALUE (speed, 60, 150, 400) {
    Lab lab(weightless);
    lab.fix({20, 0}, slab(0.05, 100));
    for (int i = 0; i < 9; ++i) {
      lab.add({.position = {0.27 * i, 3.0 * i - 12}, .velocity = {speed, 0}, .options = bullet}, shots[i % 3]);
    }
    lab.run(30);
    for (const BodyId shot : lab.movers) {
      EXPECT_NEAR(highest(lab.path(shot), [](const Sample& s) { return s.x; }), 19.75, 0.25);
    }
  }
}

TEST(Tunnelling, BulletsMeetHeadOn) {
  FOR_EACH_VALUE (speed, 50, 100, 220)
    FOR_EACH_VALUE (start, 10, 10.54, 11.35) {
      Lab lab(weightless);
      const BodyId left = lab.add({.position = {-start, 0}, .velocity = {speed, 0}, .options = bullet}, disc(0.15));
      const BodyId right = lab.add({.position = {start, 0}, .velocity = {-speed, 0}, .options = bullet}, disc(0.15));
      lab.run(20);
      EXPECT_GT(lab.end(right).x - lab.end(left).x, 0.25);
      EXPECT_LT(lab.end(right).x - lab.end(left).x, 1);
    }
}

TEST(Tunnelling, AQuickPaddleCatchesABall) {
  FOR_EACH_VALUE (speed, 15, 30, 70)
    FOR_EACH_VALUE (phase, 0, 0.3, 0.6, 0.9) {
      Lab lab(weightless);
      const BodyId ball = lab.add({}, disc(0.1));
      const BodyId paddle =
          lab.add({.position = {-3 - phase * speed / hertz, 0}, .velocity = {speed, 0}, .type = BodyType::kinematic},
                  slab(0.2, 2));
      lab.run(30);
      EXPECT_GT(lab.end(paddle).x, 0);
      EXPECT_GT(lab.end(ball).x, lab.end(paddle).x);
    }
}

TEST(Tunnelling, ASpinningBatHitsABall) {
  FOR_EACH_VALUE (spin, 10, 25)
    FOR_EACH_VALUE (angle, -1, -1.13, -1.27) {
      Lab lab(weightless);
      const BodyId ball = lab.add({{2.5, 0}}, disc(0.1));
      lab.add({.angle = angle, .spin = spin, .type = BodyType::kinematic}, slab(3, 0.1, {1.5, 0}));
      lab.run(10);
      EXPECT_GT(lab.end(ball).speed(), 2 * spin);
    }
}

TEST(Sensing, ASensorReportsEntryAndExitOnTime) {
  FOR_EACH_VALUE (speed, 2, 4, 11) {
    Lab lab(weightless);
    lab.fix({5, 0}, slab(2, 2), {.sensor = true});
    const BodyId ball = lab.add({.velocity = {speed, 0}}, disc(0.5));
    lab.run(240);
    const auto begins = lab.steps_with(EventType::sensor_begin);
    const auto ends = lab.steps_with(EventType::sensor_end);
    ASSERT_EQ(begins.size(), 1U);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_NEAR(begins[0], 3.5 / speed * hertz, 1.5);
    EXPECT_NEAR(ends[0], 6.5 / speed * hertz, 1.5);
    EXPECT_WITHIN(0.001, lab.end(ball).velocity.x, speed);
  }
}

TEST(Sensing, AThinSensorSeesEveryBullet) {
  FOR_EACH_VALUE (speed, 50, 120, 300) {
    Lab lab(weightless);
    lab.fix({15, 0}, slab(0.05, 60), {.sensor = true});
    for (int i = 0; i < 6; ++i) {
      lab.add({.position = {0.31 * i, 3.0 * i}, .velocity = {speed, 0}, .options = bullet}, disc(0.1));
    }
    lab.run(30);
    EXPECT_EQ(lab.steps_with(EventType::sensor_begin).size(), 6U);
  }
}

TEST(Ghosts, ABoxGlidesAlongAChain) {
  std::vector<Vec2> points;
  for (int i = 0; i <= 80; ++i) points.push_back(Point{20 - 0.5 * i, 0});
  FOR_EACH_VALUE (speed, 3, 6, 15) {
    Lab lab;
    lab.fix({}, chain(points));
    const BodyId crate = lab.add({.position = {-18, 0.5}, .velocity = {speed, 0}}, slab(1, 1), {.friction = 0});
    lab.run(static_cast<int>(34 / speed * hertz));
    const auto jolt = [&](const Sample& s) { return s.velocity.distance_to({speed, 0}); };
    EXPECT_LT(highest(lab.path(crate), jolt, 5), 0.01 * speed);
    EXPECT_GT(lab.end(crate).x, 15);
  }
}

TEST(Ghosts, ABoxGlidesOverSeparateTilesOnAFloorOrAWall) {
  FOR_EACH_VALUE (speed, 4, 14)
    FOR_EACH_VALUE (gravity, 10, 40, 80)
      FOR_EACH_VALUE (turn, 0, half_turn / 2) {
        Lab lab(Settings{.gravity = Point{0, -gravity}.turned(turn)});
        for (int i = 0; i < 80; ++i) lab.fix(Point{0.5 * i - 20, -0.25}.turned(turn), slab(0.5, 0.5));
        const BodyId crate = lab.add({.position = Point{-18, 2}.turned(turn),
                                      .velocity = Point{speed, 0}.turned(turn),
                                      .options = {.fixed_rotation = true}},
                                     slab(1, 1), {.friction = 0});
        lab.run(static_cast<int>(34 / speed * hertz));
        const auto jolt = [&](const Sample& s) { return std::abs(s.velocity.turned(-turn).x - speed); };
        EXPECT_LT(highest(lab.path(crate), jolt), 0.01 * speed);
        EXPECT_NEAR(lab.end(crate).turned(-turn).y, 0.5, 0.02);
      }
}

TEST(Ghosts, ABallIsDeflectedOnlyByACornerThatItTouches) {
  const auto deflection = [](double gap, double speed, double phase) {
    Lab lab(weightless);
    lab.fix({-1, -1}, slab(2, 2));
    const BodyId ball =
        lab.add({.position = {0.25 + gap, 2 + phase * speed / hertz}, .velocity = {0, -speed}}, disc(0.25));
    lab.run(40);
    return std::abs(lab.end(ball).velocity.x);
  };
  FOR_EACH_VALUE (speed, 5, 10, 25)
    FOR_EACH_VALUE (phase, 0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9) {
      EXPECT_LT(deflection(0.01, speed, phase), 0.01);
      EXPECT_GT(deflection(-0.05, speed, phase), 0.1);
    }
}

}  // namespace
}  // namespace topple::lab
