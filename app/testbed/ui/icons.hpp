// The icons, drawn as lines so that they are sharp at any scale.
#pragma once

#include <span>

#include "ui/theme.hpp"

namespace testbed::ui {

// The first are in the order of `Tool`, and then come those of `Tab`.
// clang-format off
enum class Icon : uint8_t {
  grab, shoot, spawn, blast, select, turn, scale, box, circle, capsule, outline, chain, tiles, water, character, label,
  joint,
  world, view, stats, inspect, compare, tune, console,
  play, pause, step, step_back, restart, record, stop, fit, close, search, folder, file, up, down, tick,
  left_panel, right_panel, logo, eye, lock, warning
};
// clang-format on

/// Sixteen points across.
void draw_icon(Icon icon, Point center, Color color);
void draw_path(std::span<const ImVec2> points, Color color, float width, bool closed = false);

}  // namespace testbed::ui
