// A world's memory: one block carved into pools, or pools that grow one by one.
#pragma once

#include "model/layout.hpp"

TOPPLE_BEGIN

/// Null, with the reason in `error`, if it cannot be made.
Core* make_core(const WorldDef& def, Error& error);
void release_core(Core& core);

// Each makes room for so many of its kind, and for the scratch that a step needs for them. A step therefore never lacks
// the room to solve what exists.
bool reserve_bodies(Core& core, uint32_t count);
bool reserve_shapes(Core& core, uint32_t count);
bool reserve_pairs(Core& core, uint32_t count);
bool reserve_contacts(Core& core, uint32_t count);
bool reserve_joints(Core& core, uint32_t count);

TOPPLE_END
