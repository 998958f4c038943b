// Scenes for a 320 x 240 screen and a 33 MHz machine: walled in, with tens of contacts.
// Each has a goal for the consoles' demo: the bodies named prize... are to be knocked into the body named goal.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

std::string console_room(Builder& b, double width = 18) {
  b.scene.world.preset = Preset::console;
  return b.room(width, 0.75 * (width + 2) - 2);
}

/// Call it last, when the prizes are there.
void add_goal(Builder& b, Vec center, double width, double height) {
  b.body(center, box(width, height, {.sensor = true, .mask = 0}), {.name = "goal", .type = BodyType::static_body});
  b.label(center, "goal");
  // As on the consoles, nothing but the prizes is gold.
  for (Body& body : b.scene.bodies) {
    if (body.name.starts_with("prize")) {
      body.color = colors::yellow;
    } else if (body.type == BodyType::dynamic && body.shapes[0].type == ShapeKind::circle) {
      body.color = colors::blue;
    }
  }
}

/// Counted back from the latest body, which is 1. No joint or command may name them yet.
void make_prizes(Builder& b, std::initializer_list<size_t> places) {
  for (const size_t place : places)
    b.scene.bodies[b.scene.bodies.size() - place].name = "prize" + std::to_string(place);
}

void crates(Builder& b) {
  console_room(b);
  add_pyramid(b, 4, {0, 0});
  make_prizes(b, {1});
  b.body({-7.5, 0.7}, circle(0.7, {.density = 3, .restitution = 0.3}), {.name = "ball"});
  b.at(90, SetVelocity{"ball", {12, 6}});
  add_goal(b, {-7.4, 1.6}, 3.2, 3.2);
}

void demolition(Builder& b) {
  console_room(b);
  const std::vector<Vec> points = hanging_line({0, 12.5}, {-6.9, 8.5}, 4);
  const std::string last = add_links(b, "ceiling", points, 0.15, {.density = 4, .group = -1});
  b.hinge(last, b.body({-7.6, 8.1}, circle(1, {.density = 3, .group = -1}), {.name = "ball"}), points.back());
  for (int floor = 0; floor < 3; ++floor) {
    for (const double x : {2.5, 4.5}) b.body({x, 0.8 + 2 * floor}, box(0.5, 1.6), {.awake = false});
    b.body({3.5, 1.8 + 2 * floor}, box(3, 0.4), {.awake = false});
  }
  b.body({3.5, 6.5}, box(1, 1, {.density = 0.5}), {.name = "prize", .awake = false});
  add_goal(b, {-7.4, 1.6}, 3.2, 3.2);
}

void domino_run(Builder& b) {
  console_room(b);
  b.fixed({-2.65, 6}, box(12.7, 0.4));
  for (int i = 0; i < 7; ++i)
    b.body({-7.5 + 1.55 * i, 7.3}, box(0.4, 2.2, {.friction = 0.3}),
           {.name = "domino" + std::to_string(i), .awake = false});
  b.body({3.6, 6.8}, circle(0.6), {.name = "prize", .awake = false});
  b.fixed({}, polygon({{3, 0}, {9, 0}, {9, 4}}));
  for (int i = 0; i < 5; ++i) b.body({-1 - 1.55 * i, 1.1}, box(0.4, 2.2, {.friction = 0.3}), {.awake = false});
  b.at(45, Impulse{"domino0", {1, 0}, Vec{-7.5, 8.3}});
  add_goal(b, {7.4, 5.8}, 3.2, 3.2);
}

void cradle(Builder& b) {
  console_room(b);
  for (int i = 0; i < 5; ++i) {
    const Vec hook{1.44 * (i - 2), 11};
    const Vec at = hook + rotated({0, -6}, i == 0 ? -1 : 0);
    b.rod("ceiling", b.body(at, circle(0.7, {.friction = 0, .restitution = 1}), {.name = i == 4 ? "prize" : ""}), hook,
          at);
  }
  b.fixed({0, 11.2}, box(8, 0.4));
  add_goal(b, {7.4, 10.6}, 3.2, 2.4);
}

void seesaw(Builder& b) {
  const std::string ground = console_room(b);
  const double tilt = 0.25;
  b.fixed({}, polygon({{-0.8, 0}, {0.8, 0}, {0, 1.2}}, {.group = -1}));
  b.hinge(ground, b.body({0, 1.5}, box(10, 0.4, {.group = -1}), {.name = "plank", .angle = tilt}), {0, 1.5},
          {.collide = true});
  for (int i = 0; i < 3; ++i)
    b.body(Vec{0, 1.5} + rotated({-4.4 + 1.1 * i, 0.6}, tilt), box(0.8, 0.8), {.angle = tilt});
  make_prizes(b, {1, 2, 3});
  b.body({3.8, 11.5}, box(1.8, 1.8, {.density = 4}), {.name = "weight"});
  add_goal(b, {7.4, 1.6}, 3.2, 3.2);
}

void pachinko(Builder& b) {
  console_room(b);
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 7 - row % 2; ++i)
      b.fixed({2.4 * (i - (6 - row % 2) / 2.0), 5.5 + 2 * row}, circle(0.3, {.restitution = 0.7}));
  }
  for (const double side : {-1.0, 1.0}) {
    b.body({4.5 * side, 2.2}, box(4, 0.4), {.type = BodyType::kinematic, .angular_velocity = 3 * side});
  }
  // A lively floor keeps the balls in play.
  b.scene.bodies[0].shapes[0].restitution = 1;
  for (int i = 0; i < 12; ++i) b.body({1.3 * i - 7 + scatter(i, 0, -0.2, 0.2), 12}, circle(0.4, {.friction = 0.1}));
  make_prizes(b, {2, 11});
  add_goal(b, {0, 12.2}, 2.6, 1.6);
}

void rope_bridge(Builder& b) {
  console_room(b);
  const std::string left = b.fixed({-7.5, 3}, box(3, 6)), right = b.fixed({7.5, 3}, box(3, 6));
  const std::vector<Vec> hinges = hanging_line({-6, 6}, {6, 6}, 8, 1.2);
  b.hinge(add_links(b, left, hinges, 0.2, {.density = 3}), right, hinges.back());
  for (int i = 0; i < 4; ++i) b.body({2.6 * i - 4.2, 8.0 + i}, i % 2 == 0 ? circle(0.6) : box(1.1, 1.1));
  make_prizes(b, {2, 4});
  add_goal(b, {7.5, 7.5}, 3, 3);
}

void buggy(Builder& b) {
  console_room(b, 26);
  b.fixed({}, polygon({{-4, 0}, {5, 0}, {1, 1.4}}));
  add_car(b, {-10.5, 0}, 14, 4);
  for (int i = 0; i < 4; ++i) b.body({10, 0.45 + 0.9 * i}, box(0.9, 0.9, {.density = 0.3}), {.awake = false});
  b.body({7, 0.8}, circle(0.8, {.density = 0.1, .restitution = 0.7}), {.awake = false});
  // It lands once the car has rolled past.
  b.body({-7, 18}, circle(0.7, {.density = 0.2, .restitution = 0.4}), {.name = "prize"});
  add_goal(b, {-11.4, 2}, 3.2, 4);
}

void mixer(Builder& b) {
  console_room(b);
  for (const double side : {-1.0, 1.0}) b.fixed({}, polygon({{2 * side, 0}, {9 * side, 0}, {9 * side, 5}}));
  b.body({0, 3.3}, box(6, 0.5), {.name = "paddle", .type = BodyType::kinematic, .angular_velocity = 2.5});
  pour(b, 14, 7, 1.6, {0, 9},
       [](int i) { return std::vector{i % 4 == 3 ? box(1, 1) : circle(0.55, {.restitution = 0.4})}; });
  make_prizes(b, {2, 5});
  add_goal(b, {0, 12.2}, 4, 1.6);
}

void asteroids(Builder& b) {
  console_room(b, 26);
  b.scene.world.gravity = {};
  b.scene.world.restitution_threshold = 0;
  const Shape rock{.friction = 0, .restitution = 1};
  for (int i = 0; i < 20; ++i) {
    const int row = i / 5;
    const double size = scatter(i, 2, 0.6, 1.3);
    b.body({5.0 * (i % 5) - 10, 2.5 + 4.6 * row}, i % 4 == 0 ? regular_polygon(5, size, rock) : circle(size, rock),
           {.velocity = {scatter(i, 0, -4, 4), scatter(i, 1, -4, 4)}, .angular_velocity = scatter(i, 3, -2, 2)});
  }
  make_prizes(b, {5, 13, 17});
  add_goal(b, {11, 17}, 4, 4);
}

void puppet(Builder& b) {
  console_room(b);
  add_ragdoll(b, {-4, 5}, 3.5, -1, {5, 3});
  b.fixed({3, 0}, polygon({{-3, 0}, {3, 0}, {1, 2}, {-1, 2}}));
  b.body({3, 2.7}, circle(0.7, {.density = 0.3, .restitution = 0.6}), {.name = "prize", .awake = false});
  add_goal(b, {-7.4, 1.6}, 3.2, 3.2);
}

}  // namespace

std::vector<Recipe> console_scenes() {
  return {
      {"crates", crates, "Knock the gold crate into the goal on the left."},
      {"demolition", demolition, "Swing the ball, and get the gold box to the goal."},
      {"domino_run", domino_run, "Send the gold ball back up the ramp to the goal."},
      {"cradle", cradle, "Swing one ball so hard that the gold one scores."},
      {"seesaw", seesaw, "Throw the three gold boxes over to the goal."},
      {"pachinko", pachinko, "Bounce both gold balls up to the goal in the roof."},
      {"rope_bridge", rope_bridge, "Fling both gold balls up onto the right cliff."},
      {"buggy", buggy, "Drive left and right. Back the gold ball home."},
      {"mixer", mixer, "Knock both gold balls up to the goal in the roof."},
      {"asteroids", asteroids, "No gravity. Herd three gold rocks to the corner."},
      {"puppet", puppet, "Swing the figure to kick the gold ball home."},
  };
}

}  // namespace topple::scenes::built_in
