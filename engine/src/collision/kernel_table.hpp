// Gathers the collision kernels of one width.
#pragma once

#include "collision/bounds_lanes.hpp"
#include "collision/classify_lanes.hpp"
#include "collision/collide_lanes.hpp"
#include "collision/strip_lanes.hpp"
#include "collision/sweep_lanes.hpp"

TOPPLE_BEGIN

/// With one lane the narrow phase collides each pair by itself, and a console has no sweep.
template <int W> constexpr CollisionKernels collision_kernels_of(const char* name) {
  CollisionKernels kernels{.width = W, .name = name, .renew = renew_bodies<W>, .classify = classify_range<W>};
#if !TOPPLE_COMPACT
  kernels.build_strips = StripBuilder<W>::build;
  kernels.sweep = sweep_strips<W>;
#endif
#if TOPPLE_FOUR_LANES
  if constexpr (W > 1) {
    kernels.collide_pair = collide_lanes<W>;
    kernels.measure_gaps = measure_gaps<W>;
  }
#endif
  return kernels;
}

TOPPLE_END
