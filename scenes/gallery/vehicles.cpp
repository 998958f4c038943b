// Things to drive.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void car(Builder& b) {
  std::vector<Vec> points{{-20, 8}, {-20, 0}};
  for (int x = 10; x <= 90; ++x) {
    const double fade = 1 - direction(2 * pi * (x - 10) / 80).x;
    points.push_back({static_cast<double>(x), b["hills"] * fade * (0.5 + 0.35 * direction(0.35 * x).y)});
  }
  points.insert(points.end(),
                {{100, 0}, {100, -6}, {116, -6}, {116, 0}, {150, 0}, {158, 2}, {158, 0}, {220, 0}, {220, 8}});
  const std::string road =
      b.body({}, chain(points, {.friction = 0.9}), {.type = BodyType::static_body, .color = colors::grass});
  const std::vector<Vec> hinges = hanging_line({100, -0.15}, {116, -0.15}, 16, 0.4);
  b.hinge(add_links(b, road, hinges, 0.15, {.density = 3, .friction = 0.9}), road, hinges.back());
  b.hinge(road, b.body({133, 0.8}, box(10, 0.2), {.angle = 0.14}), {133, 0.8}, {.limit = JointLimit{-0.28, 0}});
  for (int i = 0; i < 10; ++i)
    b.body({175.0 + 0.8 * (i % 2), 0.35 + 0.35 * (i - i % 2)}, box(0.7, 0.7, {.density = 0.2}));
  const size_t chassis = b.scene.bodies.size();
  b.paint(colors::tyre, 0, [&] { add_car(b, {}, 18, b["suspension"]); });
  b.scene.bodies[chassis].color = colors::yellow;
  b.paint(colors::earth, 0, [&] { add_land_below(b, points, -30); });
  b.scene.follow = "car";
  b.view(-11, -4, 11, 8);
}

void lander(Builder& b) {
  b.scene.world.gravity = {0, -1.6};
  const std::vector<Vec> ground{{-24, 6}, {-19, 2}, {-15, 2}, {-9, 2}, {-5, 7}, {-2, 5},
                                {1, 11},  {5, 3},   {9, 0},   {16, 0}, {19, 5}, {24, 8}};
  std::vector<Vec> cave{{-24, 26}};
  cave.insert(cave.end(), ground.begin(), ground.end());
  cave.push_back({24, 26});
  b.fixed({}, chain(cave, {.loop = true}));
  b.body({-13, 8}, regular_polygon(6, 1), {.name = "lander", .angular_damping = 1.5});
  for (const double side : {-1.0, 1.0}) {
    const Vec hip{-13 + 0.7 * side, 7.5};
    b.hinge("lander", b.body(hip, capsule({}, {0.8 * side, -1.1}, 0.1)), hip,
            {.limit = JointLimit{-0.3, 0.3}, .spring = JointSpring{5, 0.7}});
  }
  b.scene.controls = {{.key = Key::up, .body = "lander", .force = {0, 13}},
                      {.key = Key::left, .body = "lander", .torque = 4},
                      {.key = Key::right, .body = "lander", .torque = -4}};
  add_land_below(b, ground, -3);
  b.label({12.5, 1.5}, "land here");
  b.view(-25, -3, 25, 27);
}

}  // namespace

std::vector<Recipe> vehicle_scenes() {
  return {
      {"car",
       car,
       "Drive with left and right, and brake with down: hills, a bridge, a seesaw and a jump.",
       {{"suspension", 4, 1, 10, false}, {"hills", 2, 0, 4, false}}},
      {"lander", lander, "Up fires the engine; left and right turn. Land beyond the peak."},
  };
}

}  // namespace topple::scenes::built_in
