// Nothing falls through a thin wall, stays buried, or catches on a seam.
#include "lab.hpp"

namespace topple::lab {
namespace {

constexpr ShapeOptions ghostly{.filter = {.group = -1}};
constexpr ShapeOptions slick{.friction = 0, .filter = {.group = -1}};

double furthest_from_middle(const Lab& lab) {
  double furthest = 0;
  for (const BodyId body : lab.movers)
    furthest = std::max({furthest, std::abs(lab.end(body).x), std::abs(lab.end(body).y)});
  return furthest;
}

TEST(Solid, ShardsThrownAtALineComeToRestOnIt) {
  Lab lab;
  Dice dice(3);
  // A shard that lands on its tip can tumble along for 60 m.
  lab.fix({}, segment(Point{-200, 0}, Point{200, 0}));
  const Vec2 corners[] = {Point{-0.5, 0}, Point{0.4, -0.08}, Point{0.4, 0.08}};
  for (int i = 0; i < 40; ++i)
    lab.add({{0, 2}, dice.between(-3, 3), {0, -dice.between(15, 45)}, dice.between(-9, 9)}, polygon(corners), ghostly);
  lab.run(400);
  for (const BodyId shard : lab.movers) {
    EXPECT_NEAR(lab.end(shard).y, 0.05, 0.05);
    EXPECT_FALSE(lab.end(shard).awake);
  }
}

TEST(Solid, WedgesThatSpinWildlyStayInALoopOfLines) {
  const Vec2 wedge[] = {Point{-0.08, -0.04}, Point{0.12, 0}, Point{-0.08, 0.04}};
  std::vector<Vec2> loop;
  for (int i = 0; i < 12; ++i) loop.push_back(Point{3, 0}.turned(i * half_turn / 6));
  for (unsigned seed = 0; seed < 30; ++seed) {
    Lab lab;
    Dice dice(seed);
    lab.fix({}, chain(loop, true));
    for (const double y : {-1.2, -0.6, 0.0, 0.6, 1.2}) {
      for (const double x : {-1.2, -0.6, 0.0, 0.6, 1.2}) {
        lab.add({{x, y}, dice.between(0, 6), Point{60, 0}.turned(dice.between(0, 6)), dice.between(-150, 150)},
                polygon(wedge), {.restitution = to_real(0.8)});
      }
    }
    lab.run(60);
    for (const BodyId body : lab.movers) EXPECT_LT(lab.end(body).distance_to({}), 3.1) << "seed " << seed;
  }
}

TEST(Solid, ChainsThrownIntoACornerOfLinesStayInside) {
  Lab lab;
  Dice dice(5);
  const Vec2 corners[] = {Point{-3, -3}, Point{3, -3}, Point{3, 3}, Point{-3, 3}};
  for (int i = 0; i < 4; ++i) lab.fix({}, segment(corners[i], corners[(i + 1) % 4]));
  for (int i = 0; i < 150; ++i) {
    const double angle = dice.between(-3, 3);
    const Point velocity = Point{45, 0}.turned(half_turn / 4 + dice.between(-0.2, 0.2));
    for (int k = 0; k < 4; ++k) {
      const BodyId link = lab.add({Point{0.35 * k, 0}.turned(angle), angle, velocity},
                                  capsule(Point{-0.14, 0}, Point{0.14, 0}, to_real(0.035)), ghostly);
      if (k > 0)
        lab.hinge(lab.movers.end()[-2], link, Point{0.35 * k - 0.175, 0}.turned(angle), {.limit = {true, -1, 1}});
    }
  }
  lab.run(90);
  EXPECT_LT(furthest_from_middle(lab), 3);
}

TEST(Solid, AShotThatAPaneStopsLeavesTheTargetBehindItAlone) {
  for (const Settings& settings : {Settings{}, Settings::console()}) {
    FOR_EACH_VALUE (start, -4, -4.3, -4.6, -4.9) {
      Lab lab(settings);
      lab.fix({}, slab(0.04, 6));
      const BodyId target =
          lab.add({.position = {0.35, 0}, .options = {.gravity_scale = 0}}, slab(0.5, 2), {.contact_events = true});
      lab.add({.position = {start, 0}, .velocity = {80, 0}, .options = {.bullet = true}}, disc(0.05), {.density = 50});
      lab.run(15);
      EXPECT_EQ(lab.end(target).speed(), 0);
      EXPECT_TRUE(lab.steps_with(EventType::contact_begin).empty());
    }
  }
}

TEST(Solid, AnOrdinaryBallDoesNotStrikeACrateThroughAWall) {
  FOR_EACH_VALUE (radius, 0.1, 0.5) {
    FOR_EACH_VALUE (speed, 10, 23, 47, 110) {
      Lab lab(weightless);
      lab.fix({}, slab(0.02, 6));
      const BodyId crate = lab.add({{0.511, 0}}, slab(1, 1));
      lab.add({.position = {-2, 0}, .velocity = {speed, 0}}, disc(radius), {.density = 30});
      lab.run(20);
      EXPECT_LT(lab.end(crate).speed(), 0.01);
    }
  }
}

TEST(Solid, ASensorSeesABallThatBouncesBackWithinTheStep) {
  FOR_EACH_VALUE (start, -5, -5.25, -5.5, -5.75, -6) {
    Lab lab(weightless);
    lab.fix({0.5, 0}, slab(1, 4));
    lab.fix({-0.25, 0}, slab(0.02, 4), {.sensor = true});
    lab.add({.position = {start, 0}, .velocity = {75, 0}}, disc(0.05), {.restitution = 1});
    lab.run(10);
    EXPECT_FALSE(lab.steps_with(EventType::sensor_begin).empty());
    EXPECT_EQ(lab.steps_with(EventType::sensor_begin).size(), lab.steps_with(EventType::sensor_end).size());
  }
}

TEST(Solid, ABodyThatLandsOnItsEndAtAGreatSpeedStaysDown) {
  FOR_EACH_VALUE (tilt, 0.003, 0.02, 0.05) {
    Lab lab(Settings{.gravity = {0, -100}});
    lab.fix({0, -50}, slab(600, 100));
    const BodyId log = lab.add({{0, 266}, half_turn / 2 + tilt}, capsule(Point{-30, 0}, Point{30, 0}, 16));
    lab.run(135);
    EXPECT_LT(highest(lab.path(log), [](const Sample& at) { return at.velocity.y; }), 20);
  }
}

TEST(Solid, StirredBallsDoNotSinkIntoEachOther) {
  Lab lab;
  Dice dice(4);
  lab.room(11);
  lab.add({.position = {0, -2.2}, .spin = 1, .type = BodyType::kinematic}, slab(5, 0.4));
  std::vector<BodyId> balls;
  for (int i = 0; i < 400; ++i) {
    const int row = i / 25;
    balls.push_back(lab.add({{0.42 * (i % 25 - 12) + dice.between(-0.01, 0.01), 0.42 * row - 1.7}}, disc(0.2)));
  }
  lab.run(300);
  double sum = 0;
  for (size_t step = 120; step < 300; step += 10) {
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < balls.size(); ++i) {
      for (size_t k = 0; k < i; ++k)
        nearest = std::min(nearest, lab.path(balls[i])[step].distance_to(lab.path(balls[k])[step]));
    }
    sum += 0.4 - nearest;
  }
  EXPECT_LT(sum / 18, 0.05);
}

TEST(Solid, TilesThatReplaceAOneSidedChainAreSolidFromAllSides) {
  Lab lab(weightless);
  const Vec2 line[] = {Point{2, 0}, Point{-2, 0}};
  const ShapeId shape =
      *lab.world.create_shape(lab.frame(), Geometry{.type = ShapeType::chain, .points = line, .one_sided = true});
  const uint8_t tiles[] = {1, 1};
  ASSERT_EQ(lab.world.set_geometry(shape, tile_grid(tiles, 2, Point{1, 1})), Error::none);
  EXPECT_STREQ(lab.world.check(), nullptr);
  const BodyId ball = lab.add({.position = {1, -1}, .velocity = {0, 3}}, disc(0.2));
  lab.run(60);
  EXPECT_NEAR(lab.end(ball).y, -0.2, 0.01);
}

TEST(Solid, APileDroppedOnAOneWayShelfStaysOnIt) {
  Lab lab;
  Dice dice(2);
  lab.fix({}, slab(40, 0.1), {.one_way = {0, 1}});
  for (int i = 0; i < 60; ++i) {
    const int row = i / 10;
    lab.add({{0.7 * (i % 10), 1.0 + row}, dice.between(-1, 1), {0, -6}}, i % 3 == 0 ? disc(0.2) : slab(0.45, 0.3));
  }
  lab.run(120);
  for (const BodyId body : lab.movers) EXPECT_GT(lab.end(body).y, 0.1);
}

TEST(Solid, ABlowDoesNotDriveAConcaveBodyThroughAOneWayShelf) {
  const Vec2 outline[] = {Point{-0.25, -0.25}, Point{0.25, -0.25}, Point{0.25, -0.08},
                          Point{-0.08, -0.08}, Point{-0.08, 0.25}, Point{-0.25, 0.25}};
  FOR_EACH_VALUE (speed, 5, 7, 9, 11) {
    Lab lab;
    lab.fix({0, -0.1}, slab(30, 0.2), {.one_way = {0, 1}});
    // It is rising when the crate strikes, so nothing has looked ahead to the shelf.
    const BodyId thing = lab.add({.position = {0, 0.275}, .velocity = {0, 0.5}}, polygon(outline));
    lab.add({.position = {-0.1, 1.04}, .velocity = {0, -speed}}, slab(1, 1), {.density = 5});
    lab.run(60);
    EXPECT_GT(lab.end(thing).y, 0);
  }
}

TEST(Solid, AKinematicBatMeetsABallInTheStepThatItsSpinIsSet) {
  FOR_EACH_VALUE (height, 0.25, 0.4, 0.55, 0.7) {
    Lab lab;
    const BodyId bat = lab.add({.type = BodyType::kinematic}, slab(1.6, 0.08, {0.8, 0}));
    lab.run(2);
    const BodyId ball = lab.add({.position = {1.2, height}, .velocity = {0, -18}}, disc(0.08));
    ASSERT_EQ(lab.world.set_angular_velocity(bat, 22), Error::none);
    lab.run(3);
    EXPECT_GT(lab.end(ball).velocity.y, 10);
  }
}

TEST(Solid, BallsStayInAQuickDrumOfLines) {
  Lab lab;
  std::vector<Vec2> corners;
  for (int i = 0; i < 5; ++i) corners.push_back(Point{2.5, 0}.turned(0.4 * half_turn * i));
  lab.add({.spin = 6, .type = BodyType::kinematic}, chain(corners, true));
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    lab.add({{0.4 * (i % 5 - 2), 0.4 * (row - 2)}}, disc(0.13));
  }
  lab.run(400);
  for (const BodyId body : lab.movers) EXPECT_LT(lab.end(body).distance_to({}), 2.5);
}

TEST(Solid, SmallBallsStayInTheCornerBehindAQuickDrumsPaddle) {
  FOR_EACH_VALUE (spin, 6, 7.5, 9, 10) {
    Lab lab;
    std::vector<Vec2> corners;
    for (int i = 0; i < 6; ++i) corners.push_back(Point{2.8, 0}.turned(half_turn * i / 3));
    lab.attach(lab.add({.spin = spin, .type = BodyType::kinematic}, chain(corners, true)),
               segment(Point{1.7, 0}, Point{2.8, 0}));
    for (int i = 0; i < 30; ++i) {
      const int row = i / 6;
      lab.add({{0.3 * (i % 6 - 3), 0.3 * (row - 2)}}, disc(0.06 + 0.002 * i), {.restitution = to_real(0.7 * (i % 2))});
    }
    lab.run(200);
    for (const BodyId body : lab.movers) EXPECT_LT(lab.end(body).distance_to({}), 2.8);
  }
}

TEST(Solid, AnyShapeGlidesOverFlushBoxes) {
  const Geometry shapes[] = {disc(0.5), slab(0.5, 1), capsule(Point{0, -0.25}, Point{0, 0.25}, to_real(0.25)),
                             box(Point{0.4, 0.7}, {}, 0, to_real(0.15))};
  Lab lab;
  for (int i = 0; i < 60; ++i) lab.fix({0.4 * i, -0.2}, slab(0.4, 0.4));
  for (const Geometry& shape : shapes) {
    for (int speed = 2; speed <= 14; speed += 3)
      lab.add({.position = {1, 0.5}, .velocity = {1.03 * speed, 0}, .options = {.fixed_rotation = true}}, shape, slick);
  }
  lab.run(80);
  for (const BodyId body : lab.movers) {
    EXPECT_LT(highest(lab.path(body), [](const Sample& at) { return at.velocity.y; }), 0.08);
    EXPECT_WITHIN(0.002, lab.end(body).velocity.x, lab.path(body)[0].velocity.x);
  }
}

TEST(Solid, PolygonsGlideOverBendsCrestsAndLedges) {
  const Point land[] = {{-3, 0}, {1, 0}, {2, 0}, {3, 0}, {6, 0.2}, {9, 0.2}};
  const Vec2 chamfered[] = {Point{-0.3, -0.3}, Point{0.3, -0.3}, Point{0.4, -0.2},
                            Point{0.4, 0.3},   Point{-0.4, 0.3}, Point{-0.4, -0.2}};
  for (const bool as_chain : {true, false}) {
    Lab lab;
    std::vector<Vec2> line(std::begin(land), std::end(land));
    line.push_back(Point{9, -30});
    if (as_chain) lab.fix({}, chain(line));
    for (size_t i = 1; !as_chain && i < std::size(land); ++i) {
      const Vec2 corners[] = {land[i - 1], land[i], Point{land[i].x, -1}, Point{land[i - 1].x, -1}};
      lab.fix({}, polygon(corners));
    }
    FOR_EACH_VALUE (speed, 5, 6.3, 7.1, 9.7) {
      for (const bool upright : {true, false}) {
        const Start start{.position = {0, 0.3}, .velocity = {speed, 0}, .options = {.fixed_rotation = upright}};
        lab.add(start, slab(1.2, 0.6), slick);
        lab.add(start, polygon(chamfered), slick);
      }
    }
    lab.run(140);
    for (const BodyId body : lab.movers) {
      const double speed = lab.path(body)[0].velocity.x;
      EXPECT_WITHIN(0.03, lab.end(body).velocity.x, std::sqrt(speed * speed - 2 * g * 0.2)) << "chain: " << as_chain;
    }
  }
}

TEST(Solid, ACapsuleWalksThroughTheEndOfALowOneWayShelf) {
  FOR_EACH_VALUE (height, 0.1, 0.2, 0.45, 0.9) {
    Lab lab;
    lab.ground();
    lab.fix({3, height - 0.05}, slab(2, 0.1), {.one_way = {0, 1}});
    const BodyId player = lab.add({.position = {0, 0.8}, .velocity = {4, 0}, .options = {.fixed_rotation = true}},
                                  capsule(Point{0, -0.5}, Point{0, 0.5}, to_real(0.3)), slick);
    lab.run(80);
    EXPECT_LT(highest(lab.path(player), [](const Sample& at) { return at.y; }), 0.81);
    EXPECT_WITHIN(0.001, lab.end(player).velocity.x, 4);
  }
}

TEST(Solid, APlayerGlidesOverLooseCrates) {
  Lab lab;
  lab.ground();
  for (int i = 0; i < 20; ++i) lab.add({{0.8 * i, 0.4}}, slab(0.8, 0.8));
  const BodyId player =
      lab.add({.position = {0.5, 1.5}, .velocity = {5, 0}, .options = {.fixed_rotation = true}}, slab(0.5, 1.2), slick);
  lab.run(150);
  EXPECT_WITHIN(0.03, lab.end(player).velocity.x, 5);
}

/// 40 tiles of half a metre across and 4 down, so that it spans several chunks. Its top is at y = 0.
ShapeId add_tiled_floor(Lab& lab) {
  const std::vector<uint8_t> tiles(160, 1);
  return *lab.world.create_shape(lab.frame(), tile_grid(tiles, 40, Point{0.5, 0.5}, Point{0, -2}));
}

TEST(Solid, ABoxThatStartsInsideTilesComesOutOnTop) {
  FOR_EACH_VALUE (x, 3.1, 8, 16.2) {
    Lab lab;
    add_tiled_floor(lab);
    const BodyId crate = lab.add({{x, -0.2}}, slab(0.9, 0.9));
    lab.run(120);
    EXPECT_NEAR(lab.end(crate).y, 0.45, 0.01);
  }
}

TEST(Solid, ACrateInAHoleThatIsFilledEndsOnTop) {
  for (const uint32_t column : {5U, 15U, 16U, 31U, 32U}) {
    Lab lab;
    const ShapeId floor = add_tiled_floor(lab);
    ASSERT_EQ(lab.world.set_tile(floor, column, 3, false), Error::none);
    const BodyId crate = lab.add({{0.5 * column + 0.25, -0.3}}, slab(0.4, 0.4));
    lab.run(60);
    ASSERT_EQ(lab.world.set_tile(floor, column, 3, true), Error::none);
    lab.run(120);
    EXPECT_NEAR(lab.end(crate).y, 0.2, 0.01) << "column " << column;
  }
}

TEST(Solid, DiggingFarFromASleeperNeitherWakesItNorRaisesEvents) {
  Lab lab;
  const ShapeId floor = add_tiled_floor(lab);
  const BodyId crate = lab.add({{1, 0.3}}, slab(0.6, 0.6), {.contact_events = true});
  lab.run(80);
  ASSERT_FALSE(lab.end(crate).awake);
  ASSERT_EQ(lab.world.set_tile(floor, 9, 3, false), Error::none);
  lab.run(5);
  EXPECT_TRUE(lab.steps_with(EventType::wake).empty());
  EXPECT_TRUE(lab.steps_with(EventType::contact_end).empty());
  EXPECT_EQ(lab.steps_with(EventType::contact_begin).size(), 1U);
}

TEST(Solid, APouredHeapOfBallsSoonLosesItsOverlap) {
  Lab lab;
  Dice dice(4);
  lab.ground();
  for (const double side : {-2.6, 2.6}) lab.fix({side, 20}, slab(1, 40));
  for (int i = 0; i < 400; ++i) {
    const int row = i / 8;
    lab.add({{0.5 * (i % 8) - 1.75 + dice.between(-0.04, 0.04), 0.5 + 0.5 * row}}, disc(0.2));
  }
  lab.run(300);
  double deepest = 0;
  lab.world.each_contact(
      [&](const ContactState& contact) { deepest = std::max(deepest, -to_double(contact.points[0].separation)); });
  EXPECT_LT(deepest, 0.01);
}

}  // namespace
}  // namespace topple::lab
