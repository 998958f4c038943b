// Draws a world, with one of the overlays.
#pragma once

#include "demo/canvas.hpp"
#include "stage.hpp"

namespace topple::guest {

enum class Overlay : uint8_t { none, tree, contacts, islands, sleep };
inline constexpr int overlay_count = 5;
const char* name_of(Overlay overlay);

/// The user data of a shot.
inline constexpr uint32_t shot_mark = 0xffffffff;

void draw_scenery(const Stage& stage, const Camera& camera, Overlay overlay);

}  // namespace topple::guest
