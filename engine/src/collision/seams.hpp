// Ghost collisions: contacts with a corner that a neighbouring part has buried.
#pragma once

#include "geometry/manifold.hpp"
#include "model/core.hpp"

TOPPLE_BEGIN

/// Whether the manifold catches on a seam between static shapes, or between the parts of one shape.
/// The sides may have been advanced to their time of impact; `moved` is then b's displacement relative to a.
bool is_on_seam(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, const Manifold<1>& manifold,
                Point moved);

TOPPLE_END
