// What the rest of the engine may ask of the step's bookkeeping: homes, pairs, sleep and events.
#pragma once

#include "world/core.hpp"

TOPPLE_BEGIN

/// The widest lanes that this build and this processor have, up to `simd`.
int lanes_for(Simd simd);

// ---- Broad phase

/// Gives a shape its box and the home that its body's state calls for, and has its pairs looked for.
/// It must have no home yet. Does nothing if the body is disabled.
void admit_shape(Core& core, Index shape);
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

// ---- Sleep

/// Wakes a body with all that it touches or is joined to, and restarts its timer. Harmless on any body.
void wake(Core& core, Index body);
/// Puts a body to sleep with all that it touches or is joined to.
void put_to_sleep(Core& core, Index body);
/// Adds a body to, or takes it from, the awake list and nothing else. For a body whose shapes are not admitted.
void list_awake(Core& core, Index body);
void unlist_awake(Core& core, Index body);

// ---- Events and contacts

/// Appends an event about one or two bodies (`none` for no second). Null, and counted, if there is no room.
Event* raise(Core& core, EventType type, Index body_a, Index body_b);
/// The pair must have a contact.
ContactState contact_state(const Core& core, const Pair& pair);

TOPPLE_END
