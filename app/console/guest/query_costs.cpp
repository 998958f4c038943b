// Times a character's moves and rays on the PlayStation, through the C API as a game in C makes them. The level is a
// tile map with a hill, ledges and 16 crates, of which 8 are awake. Each call follows a step, so its code is not
// cached.
#include "port.hpp"
#include "text.hpp"
#include "topple/topple_c.h"

namespace {

using namespace topple;

constexpr int columns = 64, rows = 12;
alignas(32) uint8_t memory[128 * 1024];
uint8_t tiles[columns * rows];
TpWorld* world = nullptr;

void require(TpError error) {
  if (error != TP_OK) guest::fail(tp_describe(error));
}

struct Timing {
  const char* name;
  uint32_t calls = 0, ticks = 0, most = 0;

  template <class Call> void add(Call call) {
    require(tp_world_step(world));
    const uint32_t start = port::clock();
    const TpError error = call();
    const uint32_t spent = port::clock() - start;
    require(error);
    ++calls;
    ticks += spent;
    most = spent > most ? spent : most;
  }
  void print() const { guest::Text("@part").hex(calls).wide_hex(ticks).hex(most).add(" ").add(name).print(); }
};

TpBodyId add_body(TpBodyType type, TpVec2 position, TpGeometry geometry, bool can_sleep = true) {
  TpBodyDef def = tp_default_body_def();
  def.type = type;
  def.position = position;
  def.options.can_sleep = can_sleep ? 1 : 0;
  TpBodyId body;
  require(tp_body_create(world, &def, &body));
  require(tp_shape_create(world, body, geometry, nullptr, nullptr));
  return body;
}

void build_level() {
  TpWorldDef def = tp_console_world_def();
  def.capacity = {.bodies = 32, .shapes = 96, .vertices = 256, .pairs = 128, .contacts = 64};
  def.block = {memory, sizeof memory};
  def.fast_memory = {port::fast_memory().data, port::fast_memory().size};
  require(tp_world_create(&def, &world));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool is_ledge = (row == 5 && column % 8 < 3) || (row == 8 && column % 12 > 7);
      tiles[row * columns + column] = row == 0 || column == 0 || column == columns - 1 || is_ledge ? 1 : 0;
    }
  }
  constexpr TpReal metre = TP_REAL(1);
  add_body(TP_BODY_STATIC, {0, 0}, tp_tile_grid(tiles, columns, rows, {metre, metre}));
  const TpVec2 hill[] = {{0, 0}, {8 * metre, 0}, {5 * metre, metre}, {3 * metre, metre}};
  add_body(TP_BODY_STATIC, {20 * metre, metre}, tp_polygon(hill, 4));
  for (int i = 0; i < 16; ++i) {
    const TpVec2 place{(8 * (i / 2) + 1 + i % 2) * metre + i % 2 * metre / 4, TP_REAL(6.5)};
    add_body(TP_BODY_DYNAMIC, place, tp_box(metre, metre), i % 2 == 0);
  }
}

}  // namespace

void guest_main() {
  port::start();
  guest::Text("@memory 0 0").print();
  build_level();
  TpCharacter hero = tp_default_character();
  hero.position = {TP_REAL(4), TP_REAL(1)};
  for (int step = 0; step < 60; ++step) {
    require(tp_character_move(world, &hero, {}));
    require(tp_world_step(world));
  }

  Timing still{"standing still"}, running{"running"}, jumping{"running and jumping"}, rays{"ray"},
      led{"running with a body"};
  const auto move = [&](Timing& timing, TpCharacterInput input) {
    timing.add([&] { return tp_character_move(world, &hero, input); });
  };
  for (int step = 0; step < 30; ++step) move(still, {});
  for (int step = 0; step < 360; ++step) move(running, {TP_REAL(6)});
  if (hero.position.x < TP_REAL(39)) guest::fail("the character did not get over the hill");
  for (int step = 0; step < 360; ++step) move(jumping, {TP_REAL(-6), step % 120 == 0 ? TP_REAL(6) : 0});
  hero.body = add_body(TP_BODY_KINEMATIC, hero.position, tp_character_shape(&hero));
  for (int step = 0; step < 360; ++step) move(led, {TP_REAL(6)});

  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const TpVec2 origin{TP_REAL(2) + i * TP_REAL(0.3), TP_REAL(3)}, way = tp_direction_of(i * TP_REAL(2.4));
    TpCastHit hit;
    rays.add([&] { return tp_cast_ray(world, origin, {8 * way.x, 8 * way.y}, nullptr, &hit); });
    hits += hit.shape.generation != 0 ? 1 : 0;
  }
  if (hits < 100) guest::fail("too few rays hit");

  const Timing* const all[] = {&still, &running, &jumping, &led, &rays};
  for (const Timing* timing : all) timing->print();
  guest::Text("@end").print();
  port::stop();
}
