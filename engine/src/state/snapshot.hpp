// What restoring a snapshot and loading a saved world have in common.
#pragma once

#include "model/memory.hpp"

TOPPLE_BEGIN

/// Reserves what is about to replace the world's state. `sizes` are in the order of `each_state_pool`.
bool reserve_state(Core& core, const uint32_t* sizes);
/// After the state was replaced.
void adopt_state(Core& core);

TOPPLE_END
