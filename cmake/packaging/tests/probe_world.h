#ifndef PROBE_WORLD_H
#define PROBE_WORLD_H

#ifdef PROBE_SINGLE_FILE
#include "topple.h"
#else
#include <topple/topple_c.h>
#endif

/* Drops a heap of boxes and balls, some hinged together, and gives its hash after a second and a half. */
static TpBool probe_world(TpHash* hash) {
  static unsigned char memory[512 * 1024];
  TpWorldDef world_def = tp_default_world_def();
  TpBodyDef def = tp_default_body_def();
  TpWorld* world;
  TpBodyId body, last;
  int i, errors = 0;

  world_def.capacity.bodies = 32;
  world_def.capacity.joints = 8;
  world_def.block.data = memory;
  world_def.block.size = sizeof memory;
  if (tp_world_create(&world_def, &world) != TP_OK) return 0;

  def.type = TP_BODY_STATIC;
  errors += tp_body_create(world, &def, &body);
  errors += tp_shape_create(world, body, tp_box(TP_REAL(40), TP_REAL(1)), NULL, NULL);
  def.type = TP_BODY_DYNAMIC;
  for (i = 0; i < 20; ++i) {
    const int row = i / 4;
    const TpGeometry geometry = i % 3 == 0 ? tp_circle(TP_REAL(0.4)) : tp_box(TP_REAL(0.75), TP_REAL(0.5));
    last = body;
    def.position = tp_vec2(TP_FROM_INT(i % 4) + TP_FROM_INT(i) / 16, TP_FROM_INT(2 + row));
    def.angle = TP_FROM_INT(i) / 8;
    errors += tp_body_create(world, &def, &body);
    errors += tp_shape_create(world, body, geometry, NULL, NULL);
    if (i % 4 == 1) {
      const TpJointDef hinge = tp_joint_at(last, body, def.position);
      errors += tp_joint_create_revolute(world, &hinge, NULL);
    }
  }
  for (i = 0; i < 90; ++i) errors += tp_world_step(world);
  *hash = tp_world_hash(world);
  tp_world_destroy(world);
  return errors == 0;
}

#endif
