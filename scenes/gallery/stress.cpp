// The benchmark's piles: thousands of like bodies, which show the cost of one contact or joint.
#include "scenes/gallery/stress.hpp"

namespace topple::scenes::built_in {
namespace {

void large_pyramid(Builder& b) {
  const int rows = scaled_side(b, 100);
  b.scene.world.sleep = false;
  b.ground(2.0 * rows);
  add_pyramid(b, rows);
}

void many_pyramids(Builder& b) {
  const int count = scaled(b, 200), columns = std::min(count, 20);
  b.scene.world.sleep = false;
  for (int i = 0; i < count; ++i) {
    const int shelf = i / columns;
    if (i % columns == 0) b.fixed({0, 12 * shelf - 0.5}, box(12 * columns + 10, 1));
    add_pyramid(b, 10, {12 * (i % columns - (columns - 1) / 2.0), 12.0 * shelf});
  }
}

void joint_net(Builder& b) {
  const int side = scaled_side(b, 70);
  b.scene.world.sleep = false;
  std::vector<std::string> above(static_cast<size_t>(side));
  for (int row = 0; row < side; ++row) {
    for (size_t column = 0; column < above.size(); ++column) {
      const Vec at{static_cast<double>(column), static_cast<double>(-row)};
      const BodyType type = row == 0 && column % 8 == 0 ? BodyType::static_body : BodyType::dynamic;
      const std::string knot = b.body(at, circle(0.4, {.category = 2, .mask = 1}), {.type = type});
      if (row > 0) b.hinge(above[column], knot, at + Vec{0, 0.5});
      if (column > 0) b.hinge(above[column - 1], knot, at - Vec{0.5, 0});
      above[column] = knot;
    }
  }
}

void drum(Builder& b) {
  const int columns = scaled_side(b, 50);
  const double half = 0.24 * columns + 0.05;
  b.compound({0, 2 * half}, hollow_square(half, 1),
             {.name = "drum", .type = BodyType::kinematic, .angular_velocity = 0.45});
  pour(b, columns * columns, columns, 0.44, {0, 2 * half - 0.22 * (columns - 1)},
       [](int) { return std::vector{box(0.28, 0.28)}; });
  b.view(-1.5 * half - 1, 0.5 * half - 1, 1.5 * half + 1, 3.5 * half + 1);
}

void mixed_pile(Builder& b) {
  const int columns = scaled(b, 150);
  deep_bin(b, 0.8 * columns + 1, 34);
  pour_debris(b, 40 * columns, columns, {0, 1});
}

void ball_pit(Builder& b) {
  const int columns = scaled(b, 200);
  deep_bin(b, 0.7 * columns + 1, 30);
  pour(b, 40 * columns, columns, 0.7, {0, 1},
       [](int i) { return std::vector{circle(scatter(i, 0, 0.22, 0.3), {.friction = 0.2})}; });
}

void compounds(Builder& b) {
  const int columns = scaled(b, 80);
  const std::vector hammer{box(1.1, 0.3, {.center = {0, 0.35}}), box(0.3, 0.8, {.center = {0, -0.2}}),
                           circle(0.2, {.center = {0, -0.55}})};
  deep_bin(b, 1.7 * columns + 1, 44);
  pour(b, 25 * columns, columns, 1.7, {0, 1}, [&](int) { return std::vector(hammer); });
}

void ragdolls(Builder& b) {
  const int columns = scaled(b, 80);
  std::vector<Vec> points;
  for (int x = -20; x <= 2 * columns + 20; ++x) points.push_back({static_cast<double>(x), 1.5 + direction(x / 3.0).y});
  b.fixed({}, chain(points));
  for (int i = 0; i < 5 * columns; ++i) {
    const int row = i / columns;
    add_ragdoll(b, {2 * (i % columns) + scatter(i, 0, -0.3, 0.3), 3 + 2.2 * row}, 1, -1 - i);
  }
  b.view(-4, -1, 32, 16);
}

void smash(Builder& b) {
  const int rows = scaled_side(b, 60);
  b.scene.world.gravity = {};
  b.body({-rows / 18.0 - 9, 0}, box(rows / 9.0, rows / 9.0, {.density = 8}), {.name = "ram", .velocity = {35, 0}});
  for (int i = 0; i < rows * rows * 3 / 2; ++i) {
    const int column = i / rows;
    b.body({0.4 * column, 0.4 * (i % rows - rows / 2.0)}, box(0.4, 0.4), {.awake = false});
  }
  b.view(-0.3 * rows - 12, -0.6 * rows, 1.4 * rows, 0.6 * rows);
}

void add_stirred_bins(Builder& b, int paddles) {
  deep_bin(b, 16.0 * paddles, 16);
  for (int i = 0; i < paddles; ++i) {
    b.body({16.0 * i - 8 * (paddles - 1), 4}, box(7, 0.5), {.type = BodyType::kinematic, .angular_velocity = 1});
  }
}

void small_game(Builder& b) {
  b.scene.world.sleep = false;
  add_stirred_bins(b, scaled(b, 1));
  pour_debris(b, scaled(b, 180), 18 * scaled(b, 1), {0, 6});
}

void sleeping_world(Builder& b) {
  add_stirred_bins(b, 1);
  pour_debris(b, 180, 18, {0, 6});
  for (int i = 0; i < scaled(b, 200); ++i) {
    const int shelf = i / 40;
    const Vec base{30.0 + 12 * (i % 40), 12.0 * shelf};
    b.fixed(base - Vec{0, 0.5}, box(12, 1));
    add_pyramid(b, 10, base);
  }
  b.view(-12, -3, 110, 60);
}

}  // namespace

std::vector<Recipe> stress_scenes() {
  const std::vector<Parameter> scale{scale_parameter()};
  return {
      {"large_pyramid", large_pyramid, "5,050 boxes in one island, kept awake. Compare thread counts in the profile.",
       scale},
      {"many_pyramids", many_pyramids, "200 small islands, kept awake. Switch on the islands overlay.", scale},
      {"joint_net", joint_net, "A net of 9,660 hinges and no contacts. Pull at a corner.", scale},
      {"drum", drum, "2,500 small boxes churn, so pairs come and go at every step. Watch the broad phase.", scale},
      {"mixed_pile", mixed_pile, "6,000 bodies of every shape settle. Watch the narrow phase.", scale},
      {"ball_pit", ball_pit, "8,000 balls. Switch SIMD off and compare the step time.", scale},
      {"compounds", compounds, "2,000 bodies of three shapes each tangle in a heap. Drag one out.", scale},
      {"ragdolls", ragdolls, "400 figures fall on hills: joints, limits and contacts together.", scale},
      {"smash", smash, "A ram wakes 5,400 boxes at once. Look for the worst step in the plot.", scale},
      {"small_game", small_game, "180 bodies and a paddle, where the fixed cost of a step shows.", scale},
      {"sleeping_world", sleeping_world, "11,000 sleepers and one busy corner. A step costs only what is awake.",
       scale},
  };
}

}  // namespace topple::scenes::built_in
