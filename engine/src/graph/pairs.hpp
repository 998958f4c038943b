// The life of pairs and their contacts.
#pragma once

#include "geometry/manifold.hpp"
#include "model/core.hpp"

TOPPLE_BEGIN

TOPPLE_INLINE bool filters_allow(const Filter& a, const Filter& b) {
  if (a.group == b.group && a.group != 0) return a.group > 0;
  return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

/// Whether body types, filters and joints let two shapes have a pair.
bool may_pair(const Core& core, const Shape& a, const Shape& b);
/// Also asks the game's filter. Not from a task.
bool may_pair_asking(Core& core, Index a, Index b);
bool pair_exists(const Core& core, Index a, Index b);
/// False if there is no room.
bool create_pair(Core& core, Index a, Index b);
/// Ends its touch, if any.
void destroy_pair(Core& core, Index pair);
void free_pair_slot(Core& core, Index pair);
/// Puts a pair on the active list, to be looked at in the next narrow phase.
void activate_pair(Core& core, Index pair);

/// Brings a pair up to date with its bodies and shapes, and activates it.
void refresh_pair(Core& core, Index pair);

/// Gives the pair a contact without rows. False if there is no room.
bool create_contact(Core& core, Pair& pair);
void destroy_contact(Core& core, Pair& pair);
/// Sets a contact's mass ratios and material from its bodies and shapes.
void describe_contact(const Core& core, const Pair& pair);

TOPPLE_INLINE Side<1> side_of(const Core& core, Index shape_index) {
  const Shape& shape = core.shapes[shape_index];
  return {core.bodies[shape.body], shape, {vertices_of(core, shape)}};
}

TOPPLE_END
