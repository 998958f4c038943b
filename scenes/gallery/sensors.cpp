// Scenes that raise events.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void funnel(Builder& b) {
  b.bin(20, 20);
  for (const double side : {-1.0, 1.0}) b.fixed({}, capsule({10 * side, 14}, {1.6 * side, 8}, 0.15, {.friction = 0.1}));
  b.body({0, 6.5}, box(4, 1.5, {.sensor = true}), {.name = "counter", .type = BodyType::static_body});
  pour_debris(b, b.count("count"), 18, {0, 15}, 1.1);
}

void radar(Builder& b) {
  b.scene.world.gravity = {};
  b.room(18, 18);
  b.compound({0, 9}, {circle(0.6), polygon({{0, 0}, {8, -1.2}, {8, 1.2}}, {.sensor = true})},
             {.name = "beam", .type = BodyType::kinematic, .angular_velocity = 1});
  for (int i = 0; i < 12; ++i) {
    b.body(Vec{0, 9} + scatter(i, 0, 3, 7.5) * direction(pi * i / 6), debris(i, 1.3, {.restitution = 1}),
           {.velocity = i % 2 == 0 ? Vec{} : 1.5 * direction(i)});
  }
}

void events(Builder& b) {
  b.room(20, 12);
  b.body({-6, 3}, box(4, 2, {.sensor = true}), {.name = "zone", .type = BodyType::static_body});
  b.body({-6, 9}, circle(0.6, {.restitution = 0.7}), {.name = "bouncer"});
  b.body({0, 0.5}, box(3, 1), {.name = "shelf"});
  b.body({0, 1.5}, box(1, 1), {.name = "sleeper"});
  b.at(180, Destroy{"shelf"});
  b.body({3, 11}, circle(0.7), {.name = "weight"});
  b.rod("ceiling", "weight", {6, 12}, {3, 11}, {.name = "thread", .break_force = 30});
  b.label({-6, 4.6}, "sensor");
  b.label({0, 3}, "sleeps, then wakes");
  b.label({7.5, 11}, "breaks at 30 N");
}

}  // namespace

std::vector<Recipe> sensor_scenes() {
  return {
      {"funnel",
       funnel,
       "A sensor under the spout reports each body that enters and leaves it.",
       {{"count", 72, 1, 108}}},
      {"radar", radar, "A sensor on a turning body sweeps over moving and sleeping ones."},
      {"events", events,
       "A hit, a sensor, sleep, waking and a broken joint. List them with: topple run events --events"},
  };
}

}  // namespace topple::scenes::built_in
