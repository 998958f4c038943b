// Stacks, sleep and where things come to rest.
#include "lab.hpp"

namespace topple::lab {
namespace {

TEST(Resting, APyramidSettlesAndSleeps) {
  FOR_EACH_VALUE (rows, 5, 12, 16) {
    Lab lab;
    lab.ground();
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < rows - row; ++i) lab.add({{i - (rows - row - 1) / 2, row + 0.53}}, slab(1, 1));
    }
    lab.run(300);
    EXPECT_LT(lab.end(lab.movers.back()).distance_to({0, rows - 0.5}), 0.1);
    for (const BodyId crate : lab.movers) {
      ASSERT_FALSE(lab.end(crate).awake);
      ASSERT_LT(lab.end(crate).y, lab.path(crate)[0].y - 0.01);
    }
  }
}

TEST(Resting, AnUnevenTowerTakesOneMoreBox) {
  FOR_EACH_VALUE (count, 15, 30, 40) {
    Lab lab;
    lab.ground();
    for (int i = 0; i < count; ++i) lab.add({{0.01 * (i % 2), i + 0.5}}, slab(1, 1));
    const BodyId top = lab.add({{0, count + 0.7}}, slab(1, 1));
    lab.run(1200);
    EXPECT_LT(lab.end(top).distance_to({0, count + 0.5}), 0.1);
  }
}

TEST(Resting, LightBoxesBearAHeavyOne) {
  FOR_EACH_VALUE (ratio, 10, 100, 1000)
    FOR_EACH_VALUE (drop, 0.05, 0.5) {
      Lab lab;
      lab.ground();
      for (const double x : {-1, 1}) lab.add({{x, 0.5}}, slab(1, 1), {.density = to_real(0.1)});
      const BodyId load = lab.add({{0, 3 + drop}}, slab(4, 4), {.density = to_real(0.1 * ratio / 16)});
      lab.run(300);
      EXPECT_LT(highest(
                    lab.path(load),
                    [](const Sample& s) {
                      return s.distance_to({0, 3});
                    },
                    240),
                0.02);
    }
}

TEST(Resting, ASleeperFallsWhenItsShelfIsDestroyedOrMoved) {
  FOR_EACH_VALUE (height, 1.5, 4)
    FOR_EACH_VALUE (moved, 0, 1) {
      Lab lab;
      lab.ground();
      const BodyId shelf = lab.fix({0, height - 0.25}, slab(4, 0.5));
      const BodyId crate = lab.add({{0, height + 0.5}}, slab(1, 1));
      lab.run(120);
      EXPECT_FALSE(lab.end(crate).awake);
      EXPECT_EQ(moved > 0 ? lab.world.set_pose(shelf, {Point{10, height}}) : lab.world.destroy(shelf), Error::none);
      lab.run(180);
      EXPECT_NEAR(lab.end(crate).y, 0.5, 0.02);
    }
}

TEST(Resting, ABuriedBoxRisesWithoutJumping) {
  FOR_EACH_VALUE (depth, 0.2, 0.6, 0.9) {
    Lab lab;
    lab.ground();
    const BodyId crate = lab.add({{0, 0.5 - depth}}, slab(1, 1));
    lab.run(180);
    EXPECT_LT(highest(lab.path(crate), [](const Sample& s) { return s.y; }), 0.55);
    EXPECT_NEAR(lab.end(crate).y, 0.5, 0.05);
  }
}

TEST(Resting, ASceneDrawnInPixelsWorks) {
  FOR_EACH_VALUE (radius, 6, 10, 24) {
    Lab lab;
    lab.fix({}, slab(640, 32));
    const BodyId ball = lab.add({{0, 100}}, disc(radius),
                                {.density = to_real(1 / (half_turn * radius * radius)), .restitution = to_real(0.5)});
    lab.run(1200);
    EXPECT_NEAR(lab.end(ball).y, 16 + radius, 0.05);
  }
}

TEST(Resting, ATriangleWithARepeatedCornerLiesOnTheFloor) {
  FOR_EACH_VALUE (size, 0.3, 0.8, 2) {
    Lab lab;
    lab.ground();
    const Vec2 corners[] = {Point{0, 0}, Point{size, 0}, Point{size, size}, Point{size, size}};
    const BodyId triangle = lab.add({{0, 1}}, polygon(corners));
    lab.run(180);
    double lowest = HUGE_VAL;
    for (const Vec2 corner : corners) lowest = std::min(lowest, lab.end(triangle).at(point_of(corner)).y);
    EXPECT_NEAR(lowest, 0, 0.01);
  }
}

TEST(Resting, ABallReachesTheBottomOfAConcaveCup) {
  const Vec2 outline[] = {Point{-1, 0},    Point{-1, 2},  Point{-0.7, 2}, Point{-0.7, 0.3},
                          Point{0.7, 0.3}, Point{0.7, 2}, Point{1, 2},    Point{1, 0}};
  FOR_EACH_VALUE (radius, 0.15, 0.3, 0.6) {
    Lab lab;
    lab.ground();
    lab.add({}, polygon(outline));
    const BodyId ball = lab.add({{0, 3}}, disc(radius));
    lab.run(180);
    EXPECT_NEAR(lab.end(ball).y, 0.3 + radius, 0.03);
  }
}

TEST(Resting, ABoxJumpsThroughAOneWayPlatformAndLandsOnIt) {
  FOR_EACH_VALUE (speed, 8, 12) {
    Lab lab;
    lab.fix({0, 2}, slab(4, 0.4), {.one_way = {0, 1}});
    const BodyId hero = lab.add({.velocity = {0, speed}, .options = {.fixed_rotation = true}}, slab(1, 1));
    lab.run(240);
    EXPECT_NEAR(lab.end(hero).y, 2.7, 0.02);
  }
}

TEST(Resting, FiltersDecideWhatAFloorHolds) {
  const auto holds = [](Filter floor, Filter crate) {
    Lab lab;
    lab.ground({.filter = floor});
    const BodyId body = lab.add({{0, 1}}, slab(1, 1), {.filter = crate});
    lab.run(90);
    return lab.end(body).y > 0;
  };
  EXPECT_TRUE(holds({2, 1, -3}, {}));
  EXPECT_FALSE(holds({2, 1, -3}, {.category = 4}));
  EXPECT_FALSE(holds({2, 1, -3}, {.mask = 1}));
  EXPECT_FALSE(holds({2, 1, -3}, {.group = -3}));
  EXPECT_TRUE(holds({2, 1, 5}, {.category = 4, .group = 5}));
}

}  // namespace
}  // namespace topple::lab
