// Raising events, and describing a contact to the game.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

/// Appends an event about one or two bodies (`none` for no second). Null, and counted, if there is no room.
Event* raise(Core& core, EventType type, Index body_a, Index body_b);
/// The pair must have a contact.
ContactState contact_state(const Core& core, const Pair& pair);

/// Raises the begin or end event, unless other parts of the same two shapes touch. Returns whether it did.
bool set_touching(Core& core, Pair& pair, bool touching);
Event* raise_for_pair(Core& core, EventType type, const Pair& pair);

TOPPLE_END
