// The padded boxes of awake shapes, and their order for a sweep.
#pragma once

#include "collision/kernels.hpp"

TOPPLE_BEGIN

/// What happened to a proxy's box in this step; kept in `StepScratch::box_changed`.
enum Change : uint8_t { unchanged, changed };

/// Overlaps nothing: the old box of a shape that has no pairs yet.
inline constexpr Box no_box{{unlimited, unlimited}, {-unlimited, -unlimited}};

/// Renews the box of each awake shape that could leave it in this step.
void renew_boxes(const Step& step);

TOPPLE_INLINE const Box& old_box(const Core& core, uint32_t place) {
  return core.scratch.box_changed[place] == unchanged ? core.proxies[place].box : core.scratch.old_boxes[place];
}

TOPPLE_END
