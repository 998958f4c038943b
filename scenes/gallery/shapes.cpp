// Kinds of shape, and what they are made of.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void all_shapes(Builder& b) {
  b.bin(24, 14);
  b.fixed({}, segment({-12, 6}, {-5, 4}));
  b.fixed({}, capsule({5, 4}, {11, 6}, 0.25));
  const std::vector<std::vector<Shape>> kinds{
      {circle(0.55)},
      {box(1.1, 0.8)},
      {box(0.7, 0.5, {.radius = 0.2})},
      {capsule({-0.4, 0}, {0.4, 0}, 0.3)},
      {regular_polygon(3, 0.5, {.radius = 0.15})},
      {regular_polygon(6, 0.6)},
      {box(1, 0.2), circle(0.28, {.center = {-0.5, 0}}), circle(0.28, {.center = {0.5, 0}})},
  };
  pour(b, b.count("count"), 12, 1.8, {0, 8}, [&](int i) { return kinds[static_cast<size_t>(i) % kinds.size()]; });
}

void friction(Builder& b) {
  const double slope = -b["degrees"] * pi / 180;
  b.bin(26, 22);
  for (int i = 0; i < 5; ++i) {
    const Vec middle{-4, 6 + 2.6 * i};
    const Shape material{.friction = 0.12 * i};
    b.fixed(middle, box(16, 0.3, material), slope);
    b.fixed(middle + rotated({7.85, 0.45}, slope), box(0.3, 0.6), slope);
    b.body(middle + rotated({-7, 0.55}, slope), box(1.2, 0.8, material), {.angle = slope});
    b.label(middle + rotated({10.6, 0.4}, slope), "friction " + words(material.friction));
  }
}

void restitution(Builder& b) {
  b.bin(24, 12);
  for (int i = 0; i <= 10; ++i) {
    b.body({2.0 * i - 10, 10}, circle(0.6, {.restitution = i / 10.0}));
    b.label({2.0 * i - 10, 11.5}, words(i / 10.0));
  }
}

void rolling_resistance(Builder& b) {
  b.bin(30, 14);
  for (int i = 0; i < 5; ++i) {
    if (i > 0) b.fixed({0, 2.8 * i - 0.15}, box(30, 0.3));
    b.label({11, 2.8 * i + 1.8}, "resistance " + words(0.05 * (i + 1)));
    b.body({-13.5, 2.8 * i + 0.6}, circle(0.6, {.rolling_resistance = 0.05 * (i + 1)}),
           {.velocity = {b["speed"], 0}, .angular_velocity = -b["speed"] / 0.6});
  }
}

void conveyors(Builder& b) {
  b.bin(26, 20);
  for (int i = 0; i < 3; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    b.fixed({-2.5 * side, 12.0 - 4 * i},
            capsule({-8, 0}, {8, 0}, 0.35, {.friction = 0.9, .surface_speed = side * b["speed"]}));
  }
  pour(b, 20, 10, 1.4, {-3, 13.5}, [](int i) { return std::vector{box(scatter(i, 0, 0.6, 0.95), 0.6)}; });
}

void concave(Builder& b) {
  b.bin(24, 14);
  const std::vector<Shape> kinds{
      star(5, 0.45, 1.1),
      polygon({{-0.8, -0.7}, {0.8, -0.7}, {0.8, 0.7}, {0.5, 0.7}, {0.5, -0.4}, {-0.5, -0.4}, {-0.5, 0.7}, {-0.8, 0.7}}),
      polygon({{-0.6, -0.9}, {0.6, -0.9}, {0.6, -0.4}, {-0.1, -0.4}, {-0.1, 0.9}, {-0.6, 0.9}}),
      regular_polygon(24, 0.8),
      star(9, 0.75, 1),
  };
  b.fixed({}, polygon({{-6, 0}, {6, 0}, {6, 3.5}, {4, 1.5}, {0, 0.6}, {-4, 1.5}, {-6, 3.5}}));
  pour(b, b.count("count"), 8, 2.6, {0, 6},
       [&](int i) { return std::vector{kinds[static_cast<size_t>(i) % kinds.size()]}; });
  for (size_t i = 0; i < b.scene.bodies.size(); ++i) {
    if (b.scene.bodies[i].type == BodyType::dynamic) b.scene.bodies[i].color = colors::rainbow[i % kinds.size()];
  }
}

void mended_shapes(Builder& b) {
  b.bin(16, 8);
  const auto drop = [&](Vec place, Shape shape, const char* fault) {
    b.label({0, 1.6}, fault, b.body(place, std::move(shape)));
  };
  drop({-5.5, 3}, polygon({{-1, -1}, {1, -1}, {1, -1}, {0, 1}, {-1, -1}}), "repeated points");
  drop({-2, 4}, polygon({{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}), "clockwise");
  drop({1.5, 5}, polygon({{-1, -1}, {0, -1}, {0.5, -1}, {1, -1}, {1, 0}, {1, 1}, {-1, 1}}), "points in a line");
  drop({5, 6}, capsule({}, {}, 1), "capsule of no length");
}

void hills(Builder& b) {
  std::vector<Vec> points;
  for (int i = -80; i <= 80; ++i) {
    const double x = i / 4.0;
    points.push_back({x, x * x / 32 + 0.35 * direction(0.9 * x).x});
  }
  b.fixed({}, chain(points));
  pour(b, 24, 24, 1.3, {0, 10},
       [](int i) { return std::vector{debris(i, 1.5, {.friction = i % 4 == 0 ? 0.6 : 0.0})}; });
  add_land_below(b, points, -2);
  b.view(-21, -2, 21, 15);
}

void tile_map(Builder& b) {
  const Shape level = tile_grid(
      {"#......................#", "#......................#", "#...#..............#...#", "#...##............##...#",
       "#....##############....#", "#......................#", "#......................#", "#......................#",
       "###....##########....###", "#......................#", "#......................#", "#......................#",
       "#..........##..........#", "########################"},
      1);
  b.body({-12, -1}, level, {.name = "level", .type = BodyType::static_body});
  pour(b, 60, 15, 0.75, {0, 10}, [](int) { return std::vector{circle(0.3)}; });
  for (const uint32_t column : {11U, 12U, 7U, 16U})
    b.at(column == 11 || column == 12 ? 150 : 270, SetTile{"level", 0, column, 9, false});
  b.at(390, SetTile{"level", 0, 12, 5, false});
  b.view(-13, -2, 13, 14);
}

void one_way(Builder& b) {
  b.room(18, 14);
  for (int i = 1; i <= 3; ++i) b.fixed({0, 3.0 * i}, box(16, 0.3, {.one_way = {0, 1}}));
  for (int i = 0; i < 6; ++i) {
    const std::string jumper = b.body({2.6 * i - 6.5, 0.5}, i % 2 == 0 ? box(1, 1) : circle(0.5));
    b.at(30 + 20 * i, SetVelocity{jumper, {0, 7 + 1.6 * i}});
  }
}

void filters(Builder& b) {
  b.bin(18, 16);
  b.scene.layers = {"walls", "circles", "capsules", "boxes"};
  // Shelf k stops only kind k, and the kinds pass through each other.
  for (int kind = 0; kind < 3; ++kind) {
    const Shape filter{.category = 2U << kind, .mask = 1 | 2U << kind};
    b.paint(std::array{colors::orange, colors::teal, colors::sky}[kind], 0.15, [&] {
      b.fixed({0, 9.0 - 3 * kind}, box(18, 0.3, filter));
      for (int i = 0; i < 12; ++i) b.body({1.3 * i - 7.5 + 0.3 * kind, 11.5 + 1.3 * kind}, debris(kind, 1.6, filter));
    });
    b.label({0, 8.3 - 3 * kind}, "meets only " + b.scene.layers[kind + 1]);
  }
}

}  // namespace

std::vector<Recipe> shape_scenes() {
  return {
      {"shapes",
       all_shapes,
       "Circles, boxes, capsules, rounded polygons and compounds. Switch on the contacts overlay.",
       {{"count", 48, 1, 96}}},
      {"friction",
       friction,
       "Friction rises from 0 on the lowest ramp to 0.48. Change the slope to see which boxes hold.",
       {{"degrees", 20, 0, 35, false}}},
      {"restitution", restitution,
       "Bounce rises from 0 on the left to 1 on the right. Raise the restitution threshold."},
      {"rolling_resistance",
       rolling_resistance,
       "The same push on each shelf; the higher the ball, the sooner it stops.",
       {{"speed", 4, 0, 10, false}}},
      {"conveyors",
       conveyors,
       "Static belts with a surface speed. Put a parcel back on top.",
       {{"speed", 3, -6, 6, false}}},
      {"concave",
       concave,
       "Each body is one outline, which the engine splits. Hook two cups together.",
       {{"count", 24, 1, 48}}},
      {"mended_shapes", mended_shapes,
       "Repeated points, clockwise winding, points in a line and a capsule of no length all work."},
      {"hills", hills, "One chain of 160 edges. The frictionless shapes slide over every join without a bump."},
      {"tile_map", tile_map, "One tile grid shape. Tiles are knocked out as it runs, which wakes what rests on them."},
      {"one_way", one_way, "Things jump up through the shelves and land on them. Try to drag one back down."},
      {"filters", filters, "Categories and masks sort the shapes: each shelf stops only one kind."},
  };
}

}  // namespace topple::scenes::built_in
