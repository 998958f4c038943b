// A world's memory: one block carved into pools, or pools that grow one by one.
#pragma once

#include "model/layout.hpp"

TOPPLE_BEGIN

/// Null, with the reason in `error`, if it cannot be made.
Core* make_core(const WorldDef& def, Error& error);
void release_core(Core& core);

/// Make room for so many slots in every pool that always has room for each body, or each shape.
bool reserve_bodies(Core& core, uint32_t count);
bool reserve_shapes(Core& core, uint32_t count);

TOPPLE_END
