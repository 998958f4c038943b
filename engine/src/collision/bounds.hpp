// The padded boxes of awake shapes, and their order for a sweep.
#pragma once

#include "collision/kernels.hpp"

TOPPLE_BEGIN

/// What happened to a proxy's box in this step; kept in `StepScratch::box_changed`.
enum Change : uint8_t { unchanged, changed };

/// Overlaps nothing: the old box of a shape that has no pairs yet.
inline constexpr Box no_box{{unlimited, unlimited}, {-unlimited, -unlimited}};

/// Fixed point ends soon after this. A body that falls off the level is held here instead of wrapping round.
inline constexpr Real edge_of_range = 31000;

/// Brings a body back within the world's limits of speed, and within `edge_of_range` in fixed point.
void hold_in_range(const Step& step, Body& body);
/// Whether a static or kinematic shape may lie in the box. `kinematic` holds all such that are awake.
bool meets_obstacle(const Core& core, const Box& box, const Box& kinematic);
/// Renews the box of each awake shape that could leave it in this step.
void renew_boxes(const Step& step);

TOPPLE_INLINE const Box& old_box(const Core& core, uint32_t place) {
  return core.scratch.box_changed[place] == unchanged ? core.proxies[place].box : core.scratch.old_boxes[place];
}

/// Whether a pair is new, given that the boxes overlap now. `before` is the other shape's old box.
TOPPLE_INLINE bool is_new_pair(const Box& before, const Shape& resting) {
  return resting.has(Shape::fresh) || !overlap(before, resting.box);
}

TOPPLE_END
