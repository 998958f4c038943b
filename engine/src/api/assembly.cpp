#include "api/assembly.hpp"

#include "api/mass.hpp"
#include "graph/proxies.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

bool Draft::add(const Piece& piece) {
  const Index part = take_part(core, piece, material);
  if (part != none) link_before(core, first, none, part);
  return part != none;
}

TOPPLE_RARE void Draft::discard() {
  while (first != none) {
    const Index last = core.shapes[first].previous;
    unlink_shape(core, first, last);
    free_part(core, last);
  }
}

void Draft::install(const Shape& model, Index place, bool wakes) {
  Body& body = core.bodies[model.body];
  while (first != none) {
    const Index index = first;
    unlink_shape(core, first, index);
    Shape& part = core.shapes[index];
    part.owner = model.owner;
    part.body = model.body;
    part.type = model.type;
    part.user_data = model.user_data;
    part.set(model.flags & (option_flags | Shape::seamed), true);
    if (TOPPLE_OUTLINES) note_material(core, part);
    part.generation = index == model.owner ? model.generation : next_generation(part.generation);
    link_before(core, body.first_shape, place, index);
    note_part(core, body, part);
    admit_shape(core, index, wakes);
  }
  ++core.revision;
}

void uninstall_part(Core& core, Index index) {
  expel_shape(core, index);
  unlink_shape(core, core.bodies[core.shapes[index].body].first_shape, index);
  ++core.revision;
}

void remeasure(Core& core, Index body) {
  if (core.bodies[body].type == BodyType::static_body) return;
  measure_body(core, body);
  announce_mass(core, body);
}

TOPPLE_END
