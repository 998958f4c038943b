// The slots of shapes, their lists, and the vertices and materials that they share.
#pragma once

#include "geometry/piece.hpp"
#include "model/core.hpp"

TOPPLE_BEGIN

/// A list of shapes is named by its first. `place` is `none` to append.
void link_before(Core& core, Index& first, Index place, Index shape);
void unlink_shape(Core& core, Index& first, Index shape);

/// A material like this one, with one more user; `none` if there is no room.
Index share_material(Core& core, const Material& material);
void release_material(Core& core, Index material);

/// A slot that holds the piece and is one more user of `material`, in no list; `none` if there is no room.
Index take_part(Core& core, const Piece& piece, Index material);
/// Gives up a part's vertices and material.
void empty_part(Core& core, Shape& part);
/// The part must be in no list and have no home.
void free_part(Core& core, Index part);
/// Frees all the parts and grids of a body that is out of the broad phase.
void free_shapes_of(Core& core, Index body);

/// Calls `visit(index)` for each part of a game's shape. `visit` may destroy that part.
template <class Visit> TOPPLE_INLINE void each_part_of(const Core& core, Index owner, Visit visit) {
  Index at = core.shapes[owner].has(Shape::grid_owner) ? core.shapes[owner].place : owner;
  while (at != none && core.shapes[at].owner == owner) {
    const Index part = at;
    at = core.shapes[part].next;
    visit(part);
  }
}

/// The exact box of a part, in the world.
TOPPLE_INLINE Box exact_box(const Core& core, const Shape& part) {
  const Frame<1>& frame = core.bodies[part.body].frame;
  return bounds_of(part, vertices_of(core, part), frame.origin, frame.rotation);
}

TOPPLE_END
