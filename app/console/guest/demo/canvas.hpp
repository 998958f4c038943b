// The demo's camera, palette and drawing, clipped to what a port accepts.
#pragma once

#include "port.hpp"
#include "topple/topple.hpp"

namespace topple::guest {

using port::Color;
using port::Point;

namespace palette {
inline constexpr Color background = 0x101828, panel = 0x283048, ground = 0x586880;
inline constexpr Color text = 0xf0f0f0, faint = 0x90a0b8, accent = 0xf8d040, good = 0x30c890, bad = 0xf06030;
/// Hues that stay apart for colour-blind eyes.
inline constexpr Color bodies[] = {0xe8a000, 0x58b0e8, 0x00a878, 0xe8e048, 0x3880d8, 0xe06818, 0xd080b0};
constexpr Color body(uint32_t number) { return bodies[number % (sizeof bodies / sizeof(Color))]; }
constexpr Color darker(Color color) { return color >> 1 & 0x7f7f7f; }
}  // namespace palette

/// The bars above and below the scene.
inline constexpr int bar_height = 22;
inline constexpr Point screen_center{port::screen_width / 2, port::screen_height / 2};

class Camera {
public:
  /// Fits the view between the bars.
  explicit Camera(const Aabb& view);

  void look_at(Vec2 center) { center_ = center; }
  int32_t to_pixels(Real length) const;
  Real to_metres(int pixels) const { return metres_per_pixel_ * pixels; }
  Point to_screen(Vec2 point) const;
  Vec2 to_world(Point point) const;

private:
  Vec2 center_;
  Real metres_per_pixel_;
  Real pixels_per_metre_;
};

inline constexpr size_t max_outline = 32;

/// A convex outline of at most `max_outline` points, anywhere.
void draw_polygon(Span<const Point> points, Color inside, Color edge);
void draw_outline(Span<const Point> points, Color color);
void draw_line(Point from, Point to, Color color);
void draw_box(const Camera& camera, const Aabb& box, Color color);
void draw_dot(Point center, int size, Color color);
/// Returns the x at which the text ends. Underscores are spaces, and letters beyond the screen are left out.
int draw_text(Point corner, const char* text, Color color);

}  // namespace topple::guest
