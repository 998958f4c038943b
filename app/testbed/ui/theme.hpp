// The look of the interface: its scale, fonts and colours.
#pragma once

#include <imgui.h>

#include "render/geometry.hpp"
#include "render/palette.hpp"

namespace testbed::ui {

enum class Font : uint8_t { body, small, strong, title };

/// `scale` is window units per point, and `density` pixels per window unit. Call it between frames.
void apply_theme(double scale, double density);

/// Points as window units.
float px(double points);
inline ImVec2 px(double x, double y) { return {px(x), px(y)}; }
inline ImU32 packed(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
/// For drawing by hand: it fades where widgets are disabled.
inline ImU32 ink(Color color) { return packed(color.faded(ImGui::GetStyle().Alpha)); }
inline ImVec2 im(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
inline Point at(ImVec2 v) { return {v.x, v.y}; }

class UseFont {
public:
  explicit UseFont(Font font);
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
  ~UseFont() { ImGui::PopFont(); }
};

}  // namespace testbed::ui
