// Cases that iterative solvers and discrete collision commonly get wrong.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

constexpr double link_area = 0.8 * 0.2 + pi * 0.1 * 0.1;
const Shape elastic{.friction = 0, .restitution = 1};

void heavy_on_light(Builder& b) {
  b.ground(60);
  for (const double x : {-1.0, 1.0}) b.body({x, 0.5}, box(1, 1, {.density = 0.1}));
  b.body({0, 3 + b["drop"]}, box(4, 4, {.density = 0.1 * b["ratio"] / 16}), {.name = "load", .color = colors::steel});
  b.label({}, words(b["ratio"]) + " times a small box", "load");
  b.view(-7, -1, 7, 6 + b["drop"]);
}

void tower(Builder& b) {
  const int count = b.count("count");
  b.ground(4.0 * count + 40);
  for (int i = 0; i < count; ++i) b.body({0.01 * (i % 2), i + 0.5}, box(1, 1));
  b.body({0, count + 0.7}, box(1, 1), {.name = "top"});
  b.view(-0.5 * count, -1, 0.5 * count, count + 3);
}

void wrecking_ball(Builder& b) {
  const double reach = b["links"];
  const std::string hook = b.fixed({}, circle(0.3, {.group = -1}));
  const std::string last = add_links(b, hook, hanging_line({}, {reach, 0}, b.count("links")), 0.1, {.group = -1});
  b.body({reach + 2, 0}, circle(2, {.density = b["ratio"] * link_area / (4 * pi), .group = -1}), {.name = "ball"});
  b.hinge(last, "ball", {reach, 0});
  b.label({0, -3.5}, words(b["ratio"]) + " times a link", "ball");
  b.view(-reach - 5, -reach - 5, reach + 5, 3);
}

void loaded_bridge(Builder& b) {
  const double half = b["planks"] / 2;
  const Shape bank{.group = -1};
  const std::string banks = b.compound({}, {box(2, 1, bank), box(2, 1, bank)}, {.type = BodyType::static_body});
  b.scene.bodies[0].shapes[0].center = {-half - 1, 0};
  b.scene.bodies[0].shapes[1].center = {half + 1, 0};
  const std::vector<Vec> hinges = hanging_line({-half, 0}, {half, 0}, b.count("planks"), half / 4);
  b.hinge(add_links(b, banks, hinges, 0.1, {.group = -1}), banks, hinges.back());
  b.body({0, 1.3 - half / 4}, box(2, 2, {.density = b["ratio"] * link_area / 4}), {.name = "load"});
  b.label({0, 2}, words(b["ratio"]) + " times a plank", "load");
  b.view(-half - 3, -half / 2 - 2, half + 3, 4);
}

void cantilever(Builder& b) {
  const int count = b.count("pieces");
  b.ground(4.0 * count + 20);
  std::string last = b.fixed({-0.5, 2.5}, box(1, 5));
  for (int i = 0; i < count; ++i) {
    const std::string piece = b.body({i + 0.5, 4}, box(1, 0.25));
    b.joint(JointType::weld, last, piece, {static_cast<double>(i), 4});
    last = piece;
  }
  b.body({count - 0.5, 4.6}, box(0.5, 0.5, {.density = b["ratio"]}), {.name = "load"});
  b.view(-2, -1, count + 2, 7);
}

void welded_windmill(Builder& b) {
  b.scene.world.gravity = {};
  b.scene.world.sleep = false;
  b.body({}, circle(1, {.density = 8 / (pi * b["ratio"])}), {.name = "hub"});
  for (int i = 0; i < 4; ++i) {
    const Vec out = direction(i * pi / 2);
    const std::string blade = b.body(3 * out, box(4, 2), {.angle = i * pi / 2});
    b.joint(JointType::weld, "hub", blade, out);
    if (i % 2 == 0) b.at(0, Impulse{blade, rotated({0, 30}, i * pi / 2)});
  }
  b.view(-7, -7, 7, 7);
}

void tile_seams(Builder& b) {
  b.scene.world.gravity = {0, -40};
  for (const double y : {0.0, 3.0}) {
    for (int i = 0; i < 48; ++i) {
      b.paint(i % 2 == 0 ? colors::tyre : colors::steel, 0, [&] {
        b.fixed({0.5 * i - 11.75, y - 0.25}, box(0.5, 0.5));
      });
    }
  }
  for (const double x : {-12.5, 12.5}) b.fixed({x, 3}, box(1, 7, elastic));
  b.body({-10, 4.5}, box(1, 1, {.friction = 0}),
         {.name = "slider", .velocity = {b["speed"], 0}, .fixed_rotation = true});
  b.body({-10, 0.5}, circle(0.5, {.friction = 0}), {.name = "ball", .velocity = {b["speed"], 0}});
  b.label({0, 5.8}, "a box slides");
  b.label({0, -1.3}, "a ball slides");
  b.view(-14, -2, 14, 8);
}

void near_miss(Builder& b) {
  b.bin(26, 14);
  for (int i = 0; i < 8; ++i) {
    const double x = 3.0 * i - 11;
    b.fixed({x, 5}, box(1.4, 1.4));
    b.body({x + 0.7 + 0.4 + (i < 7 ? b["gap"] : -0.1), 10 + 0.37 * i}, circle(0.4));
    b.label({x, 3.6}, i < 7 ? "misses" : "grazes");
  }
}

void newtons_cradle(Builder& b) {
  const int count = b.count("balls"), lifted = std::min(b.count("lifted"), count - 1);
  const std::string beam = b.fixed({0, 6.15}, box(count + 1, 0.3));
  for (int i = 0; i < count; ++i) {
    const Vec hook{i - (count - 1) / 2.0, 6};
    const Vec at = hook + rotated({0, -5}, i < lifted ? -0.8 : 0);
    b.rod(beam, b.body(at, circle(0.5, elastic)), hook, at);
  }
  b.view(-count / 2.0 - 5, -0.5, count / 2.0 + 5, 7);
}

void perpetual_motion(Builder& b) {
  b.scene.world.sleep = false;
  b.bin(18, 8);
  b.body({-7, 5.5}, circle(0.5, elastic), {.name = "ball"});
  b.body({-4, 5.5}, box(1, 1, elastic), {.name = "box"});
  b.body({7, 5.5}, circle(0.5), {.name = "pendulum"});
  b.rod(b.fixed({3.5, 5.5}, circle(0.15)), "pendulum", {3.5, 5.5}, {7, 5.5});
  b.fixed({}, box(18, 0.04, {.center = {0, 6.05}, .sensor = true, .mask = 0}));
}

void elastic_gas(Builder& b) {
  const int side = b.count("side");
  b.scene.world = {.gravity = {}, .restitution_threshold = 0, .sleep = false};
  b.room(1.5 * side + 1, 1.5 * side + 1);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    b.body({1.5 * (i % side - (side - 1) / 2.0), 1.25 + 1.5 * row}, circle(0.4, elastic),
           {.velocity = {scatter(i, 0, -6, 6), scatter(i, 1, -6, 6)}});
  }
}

void bullets_meet(Builder& b) {
  b.scene.world.gravity = {};
  b.room(28, 12);
  for (int i = 0; i < 6; ++i) {
    for (const double side : {-1.0, 1.0}) {
      const std::string shot = b.body({side * (11 + 0.27 * i), 1 + 2.0 * i}, circle(0.15), {.bullet = true});
      b.at(30 + 15 * i, SetVelocity{shot, {-side * b["speed"], 0}});
    }
  }
}

void fast_paddle(Builder& b) {
  b.scene.world.gravity = {};
  b.room(24, 14);
  b.body({0, 7}, box(10, 0.15), {.name = "paddle", .type = BodyType::kinematic, .angular_velocity = b["speed"] / 5});
  for (int i = 0; i < 16; ++i) {
    b.body(Vec{0, 7} + (2 + 0.18 * i) * direction(0.4 + pi * i / 8), circle(0.15, {.restitution = 0.5}),
           {.linear_damping = 0.3});
  }
}

void fast_sensor(Builder& b) {
  b.scene.world.gravity = {};
  b.room(28, 12);
  b.body({0, 6}, box(0.05, 11.5, {.sensor = true}), {.name = "tripwire", .type = BodyType::static_body});
  for (int i = 0; i < 6; ++i) {
    b.at(30 + 20 * i,
         SetVelocity{b.body({-13 + 0.31 * i, 1 + 2.0 * i}, circle(0.15), {.bullet = true}), {b["speed"], 0}});
  }
}

void moved_support(Builder& b) {
  b.bin(18, 10);
  b.body({-3, 3.75}, box(5, 0.5), {.name = "shelf", .type = BodyType::static_body});
  add_pyramid(b, 3, {-3, 4});
  b.at(150, SetPosition{"shelf", {4, 3.75}});
}

void overlap(Builder& b) {
  const double depth = b["depth"];
  b.bin(16, 8);
  b.body({-5, 0.5 - depth}, box(1, 1), {.name = "sunken"});
  for (int row = 0; row < 4; ++row) {
    for (int i = 0; i < 4 - row; ++i) b.body(Vec{2, 0.5} + (1 - depth) * Vec{i + row / 2.0, 1.0 * row}, box(1, 1));
  }
}

void far_from_origin(Builder& b) {
  const double x = 1000 * b["kilometres"];
  b.scene.world.sleep = false;
  b.fixed({x, -1}, box(100, 2));
  b.fixed({x + 8, 1}, box(1, 2));
  b.body({x + 1, 0.5}, box(1, 1, {.friction = 0}), {.name = "puck", .velocity = {0.05, 0}});
  add_pyramid(b, 5, {x - 4, 0});
  b.label({0, 1.1}, "creeps", "puck");
  b.label({x, 6}, words(b["kilometres"]) + " km from the origin");
  b.view(x - 9, -1, x + 9, 7);
}

}  // namespace

std::vector<Recipe> hard_scenes() {
  const auto ratio = [](double usual) { return Parameter{"ratio", usual, 1, 1000, false}; };
  const auto speed = [](double usual, double highest) { return Parameter{"speed", usual, 1, highest, false}; };
  return {
      {"heavy_on_light",
       heavy_on_light,
       "The block weighs ratio times each small box. Switch precise off and restart, and it sinks in.",
       {ratio(1000), {"drop", 0.5, 0, 5, false}}},
      {"tower", tower, "A slightly uneven tower takes one more box and stands.", {{"count", 40, 2, 100}}},
      {"wrecking_ball",
       wrecking_ball,
       "The ball weighs ratio times a link. Watch the joint error, with and without precise.",
       {ratio(1000), {"links", 20, 2, 60}}},
      {"loaded_bridge",
       loaded_bridge,
       "The crate weighs ratio times a plank, and the hinges stay shut.",
       {ratio(200), {"planks", 20, 6, 60}}},
      {"cantilever",
       cantilever,
       "A welded beam stays straight under a load of ratio times one piece.",
       {ratio(10), {"pieces", 12, 1, 40}}},
      {"welded_windmill",
       welded_windmill,
       "Each blade weighs ratio times the hub. After one nudge it keeps its spin.",
       {ratio(10)}},
      {"tile_seams", tile_seams, "The floors are separate boxes, and nothing catches on their seams.", {speed(6, 30)}},
      {"near_miss",
       near_miss,
       "Seven balls clear their corners by the gap and fall straight. The last one grazes.",
       {{"gap", 0.01, 0.005, 0.2, false}}},
      {"newtons_cradle",
       newtons_cradle,
       "As many balls leave as arrive. Lift two or three.",
       {{"balls", 5, 2, 12}, {"lifted", 1, 1, 6}}},
      {"perpetual_motion", perpetual_motion,
       "Two bouncers and a pendulum keep coming back to the line. Watch the energy plot."},
      {"elastic_gas", elastic_gas, "Perfectly elastic discs: the energy plot stays level.", {{"side", 8, 2, 30}}},
      {"bullets_meet", bullets_meet, "Pairs of bullets meet head on and stop in the middle.", {speed(100, 400)}},
      {"fast_paddle",
       fast_paddle,
       "A thin kinematic paddle, with this speed at its tip, strikes every ball in its way.",
       {speed(30, 60)}},
      {"fast_sensor",
       fast_sensor,
       "Each shot jumps the 5 cm sensor within a step, and still raises its events.",
       {speed(120, 400)}},
      {"moved_support", moved_support, "The sleeping boxes wake when their static shelf is put elsewhere."},
      {"overlap", overlap, "Boxes that start inside each other part gently.", {{"depth", 0.4, 0, 0.8, false}}},
      {"far_from_origin",
       far_from_origin,
       "Far out, the puck still creeps at 5 cm a second and the stack stands.",
       {{"kilometres", 20, 0, 30, false}}},
  };
}

}  // namespace topple::scenes::built_in
