// Shapes entering, leaving and moving within the broad phase because of a call, not a step.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

/// Adds a shape to the broad phase, as static, sleeping or awake like its body, and queues the search for its pairs.
/// It must not be in the broad phase yet. Does nothing if the body is disabled.
/// With `wakes`, a static shape wakes what it is near.
void admit_shape(Core& core, Index shape, bool wakes = true);
/// Before a part is expelled that `successors`, of the same shape, have taken the place of: gives each of its pairs to
/// the nearest of them, with its contact, so that nothing wakes and no touch ends.
void hand_over_pairs(Core& core, Index old, Span<const Index> successors);
/// Wakes the sleepers in `box` that could collide with `shape`. They may have no pair with it yet.
void wake_around(Core& core, const Shape& shape, const Box& box);
/// Has the next step look for all of a shape's pairs, and not just for those that its box has newly met.
void mark_fresh(Core& core, Index shape);
/// Takes a shape out of the broad phase, ends and destroys its pairs, and wakes what it was near.
/// Call it while the shape and its body are whole.
void expel_shape(Core& core, Index shape);
/// As `expel_shape` for all of a body's shapes, in one walk.
void expel_shapes(Core& core, Index body);
/// After a teleport: moves the boxes, wakes the old and the new surroundings, and keeps the contacts that last.
void relocate_shapes(Core& core, Index body);
/// After a change of a body's mass, options or materials, or of the filters or joints that decide what it
/// collides with: drops the pairs that may no longer be, brings the rest up to date, looks for new ones
/// and wakes all involved.
void review_pairs(Core& core, Index body);

/// Moves a shape to where its body's state says that it belongs.
void move_proxy(Core& core, Index shape);

TOPPLE_END
