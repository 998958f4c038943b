// What games do to a running world.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void explosions(Builder& b) {
  b.room(36, 20);
  add_pyramid(b, 8, {-9, 0});
  add_pyramid(b, 8, {9, 0});
  pour_debris(b, 24, 6, {0, 1}, 1.3);
  b.at(120, Explode{{0, 0.2}, 5, 6, b["strength"]});
  b.at(420, Explode{{0, 10}, 20, 4, -b["strength"] / 2});
}

void buoyancy(Builder& b) {
  b.bin(26, 14);
  b.scene.fluids.push_back({.region = {{-13, 0}, {13, 6}}, .linear_drag = 1.5, .flow = {b["flow"], 0}});
  for (int i = 0; i < 7; ++i) {
    const double density = 0.15 + 0.2 * i;
    b.label({0, 1.4}, words(density),
            b.body({-11.0 + 2 * i, 9}, debris(i + 2, 2.4, {.density = density}), {.angle = 0.3 * i}));
  }
  b.body({7.5, 7},
         polygon({{-3.5, 1}, {-2.5, -0.6}, {2.5, -0.6}, {3.5, 1}, {3.1, 1}, {2.3, 0.2}, {-2.3, 0.2}, {-3.1, 1}},
                 {.density = 0.3}),
         {.name = "boat", .color = colors::wood});
  for (const double x : {6.7, 8.3}) b.body({x, 8}, box(0.9, 0.9));
}

void body_changes(Builder& b) {
  b.bin(28, 12);
  const auto stand = [&](const char* name, double x, BodyType type, double y) {
    b.body({x, y}, box(2.5, 1), {.name = name, .type = type});
    b.body({x, y + 1}, box(1, 1));
    b.label({x, 8}, name);
  };
  stand("released", -11, BodyType::static_body, 5);
  stand("disabled", -6.5, BodyType::static_body, 5);
  stand("teleported", -2, BodyType::static_body, 5);
  stand("refiltered", 2.5, BodyType::static_body, 5);
  stand("reshaped", 7, BodyType::static_body, 5);
  stand("unbalanced", 11.5, BodyType::dynamic, 5);
  b.fixed({11.5, 2.25}, box(0.8, 4.5));
  b.at(90, SetType{"released", BodyType::dynamic});
  b.at(150, SetEnabled{"disabled", false});
  b.at(210, SetPosition{"teleported", {-2, 2}});
  b.at(270, SetMaterial{"refiltered", 0, {.mask = 0}});
  b.at(330, SetGeometry{"reshaped", 0, box(2.5, 0.3, {.angle = 0.7})});
  b.at(390, SetMass{"unbalanced", Mass{20, {1, 0}, 4}});
  b.at(450, SetEnabled{"disabled", true});
}

void waiter(Builder& b) {
  b.bin(22, 12);
  b.compound({0, 4}, {box(5, 0.3), box(0.3, 1, {.center = {-2.35, 0.65}}), box(0.3, 1, {.center = {2.35, 0.65}})},
             {.name = "tray", .type = BodyType::kinematic});
  pour_debris(b, 10, 5, {0, 4.7});
  const int steps = 1440;
  for (int step = 1; step <= steps; ++step) {
    const double phase = 3 * pi * (1 - direction(pi * step / steps).x);
    const double across = direction(phase).y;
    b.at(step, DriveTo{"tray", {6 * across, 4 + 1.5 * direction(2 * phase).y}, 0.35 * across});
  }
  b.at(steps + 1, DriveTo{"tray", {0, 4}, 0});
}

void locks_and_limits(Builder& b) {
  b.bin(24, 14);
  for (const double x : {-9.0, -4.5, 0.0}) b.fixed({x - 0.6, 0}, polygon({{-1.5, 0}, {1.5, 0}, {0, 3}}));
  b.body({-9, 11}, box(1.5, 1.5), {.name = "free"});
  b.body({-4.5, 11}, box(1.5, 1.5), {.name = "fixed_rotation", .angle = 0.5, .fixed_rotation = true});
  b.body({0, 11}, box(1.5, 1.5), {.name = "lock_x", .lock_x = true});
  b.body({5, 8}, box(1.5, 1.5), {.name = "lock_y", .lock_y = true});
  b.body({4.1, 12}, circle(0.5));
  b.body({10, 13}, box(1.5, 1.5),
         {.name = "max_speed", .angular_velocity = 10, .max_speed = 2, .max_angular_speed = 1});
  b.label({0, 1.6}, "free", "free");
  b.label({0, 1.6}, "fixed rotation", "fixed_rotation");
  b.label({0, 1.6}, "x locked", "lock_x");
  b.label({0, 1.6}, "y locked", "lock_y");
  b.label({0, 1.6}, "speed limits", "max_speed");
}

void queries(Builder& b) {
  b.scene.world.gravity = {};
  b.room(26, 16);
  b.fixed({-8, 3}, chain({{-3, 2}, {-1, 0}, {1, 1}, {3, -1}}));
  b.fixed({6, 11}, tile_grid({"###.#", "#...#", "#.###"}, 1));
  for (int i = 0; i < 10; ++i) {
    const Vec out = direction(pi * i / 5);
    b.body(Vec{0, 8} + scatter(i, 0, 3.5, 6) * out, i == 0 ? star(5, 0.5, 1.2) : debris(i, 2.6),
           {.angular_velocity = scatter(i, 1, 0.3, 1)});
  }
}

void hooks(Builder& b) {
  b.bin(27, 17);
  for (const double x : {-4.5, 4.5}) b.fixed({x, 6}, box(0.3, 12));
  b.fixed({9, 2}, box(0.3, 4));
  const auto station = [&](double x, const Shape& shape, Hook hook, const char* title, const char* rule) {
    hook.body = b.body({x, 7}, shape, {.name = hook.body, .type = BodyType::static_body, .color = colors::teal});
    b.scene.hooks.push_back(hook);
    b.label({x, 5.8}, title);
    b.label({x, 4.8}, rule);
  };
  station(-9, box(8.7, 0.3), {Hook::Kind::pass_lighter, "sieve", 1}, "filter", "under 1 kg passes");
  station(0, box(8.7, 0.3), {Hook::Kind::pass_faster, "net", 8}, "pre-solve", "over 8 m/s passes");
  station(9, box(4.5, 0.3, {.friction = 1, .surface_speed = 2}), {Hook::Kind::sort_by_mass, "belt", 1}, "pre-solve",
          "under 1 kg goes left");
  for (int i = 0; i < 6; ++i) {
    const bool heavy = i % 2 == 0;
    const Body look{.color = heavy ? colors::red : colors::cream};
    b.body({-12.3 + 1.3 * i, 11 + 0.8 * i}, circle(0.5, {.density = heavy ? 3 : 0.5}), look);
    b.body({-3.3 + 1.3 * i, 8.2 + 1.6 * i}, circle(0.5), {.color = i < 2 ? colors::sky : colors::yellow});
    Body parcel = look;
    parcel.position = {9, 11};
    parcel.shapes = {box(0.9, 0.9, {.density = heavy ? 3 : 0.5})};
    b.at(90 * i, CreateBody{parcel});
  }
}

void galton_board(Builder& b) {
  b.bin(17, 26);
  for (int row = 0; row < 9; ++row) {
    for (int i = 0; i < 15 - row % 2; ++i) b.fixed({1.1 * (i - (14 - row % 2) / 2.0), 8 + 0.95 * row}, circle(0.15));
  }
  for (int i = -7; i <= 7; ++i) b.fixed({1.1 * i, 0}, capsule({}, {0, 6.5}, 0.06));
  for (const double side : {-1.0, 1.0}) b.fixed({}, capsule({8.5 * side, 22}, {0.9 * side, 17}, 0.1, {.friction = 0}));
  pour(b, b.count("balls"), 24, 0.55, {0, 22.3},
       [](int) { return std::vector{circle(0.2, {.friction = 0.05, .restitution = 0.2})}; });
}

void slow_steps(Builder& b) {
  b.scene.world.hertz = b["hertz"];
  b.room(18, 12);
  b.body({0, 3.5}, box(6, 0.5), {.type = BodyType::kinematic, .angular_velocity = 1});
  pour_debris(b, 8, 8, {0, 9}, 2);
}

}  // namespace

std::vector<Recipe> game_scenes() {
  return {
      {"explosions",
       explosions,
       "A blast after two seconds, and an implosion after seven.",
       {{"strength", 14, 1, 40, false}}},
      {"buoyancy",
       buoyancy,
       "The numbers are densities, and the water's is 1. Load the boat until it sinks.",
       {{"flow", 0, -3, 3, false}}},
      {"body_changes", body_changes,
       "Shelf by shelf: a new type, disabled, teleported, refiltered, reshaped, a new mass."},
      {"waiter", waiter, "A kinematic tray is driven to a new pose at each step, and carries its load along."},
      {"locks_and_limits", locks_and_limits,
       "From the left: free, no rotation, locked x, locked y, and limited speeds."},
      {"queries", queries, "Switch on the rays overlay and move the cursor: each ray stops at the nearest shape."},
      {"hooks", hooks, "Callbacks decide each contact: by mass, by speed, and which way a belt runs. Red is heavy."},
      {"galton_board",
       galton_board,
       "Chaos that repeats exactly. Rewind and play on: each ball ends in the same slot.",
       {{"balls", 144, 1, 240}}},
      {"slow_steps",
       slow_steps,
       "Only ten steps a second, yet drawn smoothly, because poses are interpolated.",
       {{"hertz", 10, 5, 60}}},
  };
}

}  // namespace topple::scenes::built_in
