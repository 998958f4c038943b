/* A game that makes each of the kit's drawing calls once, in a colour of its own. try.sh looks for them, and writes
 * block.h from what `topple block-size` prints. */
#include <topple_kit.h>

#include "block.h"

static unsigned char block[BLOCK_BYTES];
static TpWorld* world;
static TpBodyId crate;

void game_start(void) {
  TpWorldDef def = tp_console_world_def();
  TpBodyDef body = tp_default_body_def();
  def.capacity = (TpCapacity){.bodies = 64, .joints = 8, .contacts = 96};
  def.block = (TpMemory){block, sizeof block};
  def.settings.continuous = 0;
  const TpError error = tp_world_create(&def, &world);
  if (error != TP_OK) kit_fail(tp_describe(error));
  body.position.y = TP_REAL(-8);
  tp_body_create(world, &body, &crate);
  tp_shape_create_primitive(world, crate, tp_box(TP_REAL(2), TP_REAL(2)), NULL, NULL);
}

void game_step(unsigned buttons) { (void)buttons; }

/* The shapes lie down the middle of the screen, where the width of a machine's pixels does not move them. */
void game_draw(void) {
  const TpVec2 triangle[] = {{TP_REAL(-1), TP_REAL(-1)}, {TP_REAL(1), TP_REAL(-1)}, {0, TP_REAL(1)}};
  kit_rectangle(0, 0, KIT_WIDTH, KIT_HEIGHT, 0x000000);
  kit_rectangle(-10, -10, 30, 30, 0xff0000);
  kit_text(40, 40, 1, 0xffffff, "-");
  kit_number(40, 80, 3, 0x00ff00, 1, 0);
  kit_look_at(tp_vec2(0, 0), TP_REAL(10));
  kit_box(TP_REAL(-1), TP_REAL(7), TP_REAL(1), TP_REAL(9), 0x0000ff);
  kit_circle(tp_vec2(0, TP_REAL(4)), TP_REAL(1), 0xffff00);
  kit_polygon(triangle, 3, 0xff00ff);
  kit_line(tp_vec2(0, TP_REAL(-3)), tp_vec2(0, TP_REAL(-5)), 0x00ffff);
  kit_body(world, crate, 0xff0000, 0xffffff);
}

TpHash game_hash(void) { return tp_world_hash(world); }
