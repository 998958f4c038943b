// Shapes: mending and splitting outlines, chains, tile grids, and changing a shape in place.
#include "figures.hpp"

namespace topple::lab {
namespace {

/// The parts must be convex, fill the outline's area, and hold the same points.
void check_parts(const Figure& outline, Dice& dice) {
  World world;
  const BodyId body = *world.create_body({});
  RC_ASSERT(static_cast<int>(world.create_shape(body, Form(outline)).error) == 0);
  RC_ASSERT(world.check() == nullptr);
  const std::vector<Figure> parts = figures_of(world, body);
  double area = 0;
  for (const Figure& part : parts) {
    area += part.area();
    for (size_t i = 0; i < part.points.size(); ++i) {
      RC_ASSERT(wedge(minus(part.at(i + 1), part.at(i)), minus(part.at(i + 2), part.at(i + 1))) > 0);
    }
  }
  RC_ASSERT(std::abs(area / std::abs(outline.area()) - 1) < 1e-3);
  for (int i = 0; i < 30; ++i) {
    const Point p = outline.at(static_cast<size_t>(dice.below(9999))) + random_point(dice, 1);
    const auto holders = std::count_if(parts.begin(), parts.end(), [&](const Figure& f) { return f.surrounds(p); });
    if (std::abs(outline.distance_to(p)) > grain) RC_ASSERT(holders == (outline.surrounds(p) ? 1 : 0));
  }
}

RC_GTEST_PROP(Outlines, StarsAreSplitIntoConvexParts, ()) {
  Dice dice = rolled_dice();
  Figure star = random_star(dice, 3 + dice.below(60), dice.below(3) == 0 ? 5 : 1, 5);
  if (dice.below(2) == 0) std::reverse(star.points.begin(), star.points.end());
  check_parts(star, dice);
}

RC_GTEST_PROP(Outlines, SkylinesWithManyPointsInLineAreSplit, ()) {
  Dice dice = rolled_dice();
  Figure skyline;
  const int width = 2 + dice.below(15);
  for (const int side : {1, -1}) {
    for (int i = 0; i < width; ++i) {
      const double y = side * (1 + dice.below(3)), x = side > 0 ? i : width - i;
      skyline.points.insert(skyline.points.end(), {{x, y}, {x + side, y}});
    }
  }
  check_parts(skyline.moved({}, dice.below(2) * dice.between(0, 6)), dice);
}

TEST(Outlines, TheLongestSpiralIsSplit) {
  Figure spiral;
  for (int i = 0; i < max_outline_points; ++i) {
    const int along = std::min(i, max_outline_points - 1 - i);
    spiral.points.push_back(Point{(i == along ? 3 : 2) + along * 0.05, 0}.turned(along * 0.15));
  }
  Dice dice(1);
  check_parts(spiral, dice);
}

Error error_of_outline(const std::vector<Vec2>& points) {
  World world;
  const BodyId body = *world.create_body({});
  const std::vector<uint8_t> before = snapshot_of(world);
  const Error error = world.create_shape(body, polygon(points)).error;
  EXPECT_EQ(world.snapshot_size() == before.size(), error != Error::none);
  return error;
}

TEST(Outlines, AreMendedOrRefusedWithTheReason) {
  EXPECT_EQ(error_of_outline({{0, 0}, {0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 5}, {2, 2}, {0, 2}, {0, 0}}), Error::none);
  EXPECT_EQ(error_of_outline({{0, 0}, {1, 1}, {2, 2}}), Error::degenerate_shape);
  EXPECT_EQ(error_of_outline({{1, 1}, {1, 1}, {1, 1}, {1, 1}}), Error::degenerate_shape);
  EXPECT_EQ(error_of_outline({{0, 0}}), Error::degenerate_shape);
  EXPECT_EQ(error_of_outline({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), Error::self_intersecting);
  EXPECT_EQ(error_of_outline({{0, 0}, {no_number, 2}, {2, 0}}), Error::invalid_value);
  Dice dice(2);
  EXPECT_EQ(error_of_outline(random_star(dice, max_outline_points + 1, 5, 9).corners()), Error::too_many_points);
}

TEST(Shapes, DegeneratePrimitivesAreMendedOrRefused) {
  World world;
  const BodyId body = *world.create_body({});
  for (const Geometry& geometry : {circle(0), box({0, 1}), segment({1, 1}, {1, 1}), chain({})}) {
    EXPECT_EQ(world.create_shape(body, geometry).error, Error::degenerate_shape);
  }
  EXPECT_TRUE(world.create_shape(body, capsule({1, 1}, {1, 1}, 1)));
  EXPECT_TRUE(world.create_shape(body, box({0, 2}, {}, 0, 1)));
  const std::vector<Figure> parts = figures_of(world, body);
  EXPECT_EQ(parts.at(0).points.size(), 1U);
  EXPECT_EQ(parts.at(1).points.size(), 2U);
}

TEST(Shapes, AChainHasAPartForEachEdge) {
  const std::vector<Vec2> points{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 1}};
  Lab lab;
  EXPECT_EQ(figures_of(lab.world, lab.fix({}, chain(points))).size(), 3U);
  EXPECT_EQ(figures_of(lab.world, lab.fix({}, chain(points, true))).size(), 4U);
}

TEST(Shapes, AHandleOutlivesEveryChangeOfForm) {
  Lab lab;
  const BodyId body = lab.add({}, disc(1), {.friction = Real(0.25), .user_data = 7});
  const ShapeId shape = first_shape_of(lab.world, body);
  const std::vector<Vec2> points{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  const std::vector<uint8_t> tiles{1, 1, 0, 1};
  for (const Geometry& geometry : {polygon(points), tile_grid(tiles, 2, {1, 1}), chain(points), box({2, 2}, {1, 1})}) {
    ASSERT_EQ(lab.world.set_geometry(shape, geometry), Error::none);
    EXPECT_EQ(*lab.world.type_of(shape), geometry.type);
    EXPECT_EQ(lab.world.options(shape)->user_data, 7U);
    EXPECT_EQ(lab.world.options(shape)->friction, Real(0.25));
    EXPECT_TRUE(lab.world.bounds(shape)->upper == (Vec2{2, 2}));
    EXPECT_STREQ(lab.world.check(), nullptr);
  }
  EXPECT_EQ(lab.world.set_geometry(shape, circle(0)), Error::degenerate_shape);
  EXPECT_NEAR(to_double(lab.world.mass(body)->mass), 4, 1e-4);
}

TEST(Shapes, AlikeShapesShareVerticesAndMaterials) {
  Lab lab;
  for (int i = 0; i < 90; ++i) lab.add({}, slab(1 + i % 3, 1), {.friction = Real(i % 2)});
  EXPECT_EQ(lab.world.capacity_used().vertices, 12U);
  EXPECT_EQ(lab.world.capacity_used().materials, 2U);
}

RC_GTEST_PROP(TileGrids, AnEditedGridIsTheGridOfItsTiles, ()) {
  Dice dice = rolled_dice();
  const auto columns = static_cast<uint32_t>(1 + dice.below(36)), rows = static_cast<uint32_t>(1 + dice.below(20));
  const double fill = dice.between(-0.2, 1.2);
  std::vector<uint8_t> tiles(size_t{columns} * rows);
  for (uint8_t& tile : tiles) tile = dice.between(0, 1) < fill ? 1 : 0;
  const Geometry grid = tile_grid(tiles, columns, Point{0.3, 0.7}, Point{-3.1, 2});
  Lab lab;
  const Start start{.angle = dice.between(-3, 3),
                    .type = dice.below(2) == 0 ? BodyType::static_body : BodyType::dynamic};
  const BodyId body = lab.add(start, grid);
  const ShapeId shape = first_shape_of(lab.world, body);
  for (int edit = 0; edit < 30; ++edit) {
    const auto at = static_cast<uint32_t>(dice.below(static_cast<int>(tiles.size())));
    RC_ASSERT(*lab.world.tile(shape, at % columns, at / columns) == (tiles[at] != 0));
    tiles[at] ^= 1;
    RC_ASSERT(lab.world.set_tile(shape, at % columns, at / columns, tiles[at] != 0) == Error::none);
    bool found = false;
    const uint32_t row = at / columns;
    const Point middle{-3.1 + 0.3 * (at % columns + 0.5), 2 + 0.7 * (row + 0.5)};
    lab.world.overlap_point(middle.turned(start.angle), {}, [&](ShapeId hit) { return found = hit == shape; });
    RC_ASSERT(found == (tiles[at] != 0));
  }
  RC_ASSERT(lab.world.check() == nullptr);
  RC_ASSERT(figures_of(lab.world, body).size() == figures_of(lab.world, lab.add(start, grid)).size());
  RC_ASSERT(lab.world.tile(shape, columns, 0).error == Error::invalid_value);
}

TEST(TileGrids, ASolidMapTakesFewPartsAndDiggingDropsASleeper) {
  Lab lab;
  const std::vector<uint8_t> tiles(size_t{512} * 128, 1);
  const BodyId level = lab.fix({-256, -128}, tile_grid(tiles, 512, {1, 1}));
  EXPECT_EQ(figures_of(lab.world, level).size(), 256U);
  const BodyId ball = lab.add({.position = {4.5, 0.4}}, disc(0.4));
  lab.run(90);
  ASSERT_FALSE(lab.end(ball).awake);
  lab.world.set_tile(first_shape_of(lab.world, level), 260, 127, false);
  lab.run(90);
  EXPECT_NEAR(lab.end(ball).y, -0.6, 0.01);
}

}  // namespace
}  // namespace topple::lab
