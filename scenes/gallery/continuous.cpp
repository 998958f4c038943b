// Quick and thin things, which must not pass through each other.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void bullets(Builder& b) {
  b.room(36, 12);
  b.fixed({14, 6}, box(0.05, 12));
  b.label({14, 13.8}, "5 cm thick");
  for (int column = 0; column < 3; ++column) {
    for (int i = 0; i < 4; ++i) b.body({3.0 * column, 0.9 + 1.8 * i}, box(0.5, 1.8));
  }
  for (int i = 0; i < 8; ++i) {
    const Body shot{.name = "shot" + std::to_string(i),
                    .position = {-17, 10.5 - 1.3 * i},
                    .velocity = {b["speed"], 0},
                    .bullet = true,
                    .shapes = {debris(i, 0.6, {.density = 2})}};
    b.at(30 + 30 * i, CreateBody{shot});
  }
}

void needles(Builder& b) {
  b.fixed({}, chain({{-10, 0}, {10, 0}, {10, 14}, {-10, 14}}, {.loop = true}));
  for (int i = 0; i < 5; ++i) b.fixed({4.0 * i - 8, 0}, segment({}, {0, 2.5}));
  for (int i = 0; i < 14; ++i) {
    b.body({2.6 * (i % 7) - 7.8, i < 7 ? 9.0 : 12.0}, capsule({-1, 0}, {1, 0}, 0.05, {.restitution = 0.3}),
           {.velocity = {scatter(i, 0, -10, 10), -b["speed"]}, .angular_velocity = scatter(i, 1, -30, 30)});
  }
  b.view(-11, -1, 11, 15);
}

void pinball(Builder& b) {
  std::vector<Vec> outline{{-7, 6}, {-3.3, 3.5}, {-3.3, 0}, {3.3, 0}, {3.3, 3.5}, {7, 6}};
  for (int i = 0; i <= 16; ++i) outline.push_back(Vec{0, 14} + 7 * direction(pi * i / 16));
  const std::string table = b.fixed({}, chain(outline, {.loop = true, .friction = 0.1}));
  for (const Vec at : {Vec{-3, 15}, Vec{3, 15}, Vec{0, 11.5}}) {
    b.paint(colors::red, 0, [&] { b.fixed(at, circle(1, {.restitution = 1.1})); });
  }
  // The drain throws the ball back into play.
  b.fixed({0, 0.2}, box(6.4, 0.3, {.restitution = 1}));
  for (const double side : {-1.0, 1.0}) {
    const Vec root{3.1 * side, 3.2};
    const std::string flipper = b.body(root, capsule({}, {-2.2 * side, -0.9}, 0.25, {.density = 3}));
    const JointLimit swing = side < 0 ? JointLimit{0, 0.9} : JointLimit{-0.9, 0};
    const std::string hinge = b.hinge(table, flipper, root, {.limit = swing, .motor = JointMotor{10 * side, 1500}});
    b.drive(side < 0 ? Key::left : Key::right, hinge, -16 * side, 3000);
  }
  b.body({6.3, 8}, circle(0.35, {.friction = 0.1, .restitution = 0.3}),
         {.name = "ball", .velocity = {0, 19}, .bullet = true});
  b.view(-8, -1, 8, 22);
}

}  // namespace

std::vector<Recipe> continuous_scenes() {
  return {
      {"bullets",
       bullets,
       "Shots meet loose planks and a 5 cm wall. Switch continuous collision off and restart.",
       {{"speed", 120, 10, 400, false}}},
      {"needles",
       needles,
       "Thin, spinning rods are hurled at walls of no thickness. None gets out.",
       {{"speed", 60, 0, 200, false}}},
      {"pinball", pinball, "The left and right keys work the flippers."},
  };
}

}  // namespace topple::scenes::built_in
