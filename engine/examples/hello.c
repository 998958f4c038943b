/* Drops a box on the ground, in C89. */
#include <stdio.h>

#include <topple/topple_c.h>

int main(void) {
  TpWorld* world;
  TpBodyDef def = tp_default_body_def();
  TpBodyId ground, crate;
  TpBodyState state;
  int i;

  if (tp_world_create_on_heap(NULL, &world) != TP_OK) return 1;

  def.position.y = TP_REAL(4);
  tp_body_create(world, &def, &crate);
  tp_shape_create(world, crate, tp_box(TP_REAL(1), TP_REAL(1)), NULL, NULL);

  def.type = TP_BODY_STATIC;
  def.position.y = TP_REAL(-1);
  tp_body_create(world, &def, &ground);
  tp_shape_create(world, ground, tp_box(TP_REAL(40), TP_REAL(2)), NULL, NULL);

  for (i = 0; i < 120; ++i) tp_world_step(world);
  tp_body_state(world, crate, &state);
  printf("The crate rests at a height of %.1f m.\n", TP_TO_DOUBLE(state.position.y));
  tp_world_destroy(world);
  return 0;
}
