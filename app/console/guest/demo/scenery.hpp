// Draws a world, with one of the overlays.
#pragma once

#include "demo/goal.hpp"
#include "demo/look.hpp"

namespace topple::guest {

enum class Overlay : uint8_t { none, tree, contacts, islands, sleep };
inline constexpr int overlay_count = 5;
const char* name_of(Overlay overlay);

/// The user data of a shot.
inline constexpr uint32_t shot_mark = 0xffffffff;

struct Scenery {
  const Stage& stage;
  const Camera& camera;
  const Goal& goal;
  const Theme& theme;
  Overlay overlay;
  uint32_t frame;
};

/// Covers all that lies between the bars.
void draw_scenery(const Scenery& scenery);

}  // namespace topple::guest
