// A camera, and drawing that is clipped to what a port accepts.
#pragma once

#include "port.hpp"
#include "topple/topple.hpp"

namespace topple::guest {

using port::Color;
using port::Point;

inline constexpr Point screen_center{port::screen_width / 2, port::screen_height / 2};

/// Keeps shapes in proportion on a screen whose pixels are not square.
class Camera {
public:
  /// The scale is that of heights.
  void look_at(Vec2 center, Real pixels_per_metre);
  void look_at(Vec2 center) { look_at(center, scale_.y); }

  /// Across and down.
  Point to_pixels(Real length) const;
  Real to_metres(int pixels_down) const { return pixel_.y * pixels_down; }
  Point to_screen(Vec2 point) const;
  Vec2 to_world(Point point) const;

private:
  Vec2 center_;
  Vec2 scale_;  ///< Pixels in a metre.
  Vec2 pixel_;  ///< Its inverse.
  Point origin_{};
};

/// Where a body stands.
struct Placement {
  Vec2 position;
  Vec2 rotation{1, 0};

  Vec2 to_world(Vec2 local) const {
    return position + Vec2{rotation.x * local.x - rotation.y * local.y, rotation.y * local.x + rotation.x * local.y};
  }
};

inline constexpr size_t max_outline = 32;

/// A convex part on the screen: up to `max_polygon_points` corners in its body's frame, grown by a radius.
class Outline {
public:
  Outline(const Camera& camera, const Placement& body, Span<const Vec2> corners, Real radius);

  Span<const Point> points() const { return {points_, count_}; }

private:
  Point points_[max_outline];
  size_t count_;
};

inline constexpr Color no_edge = 0xffffffff;

/// A convex outline of at most `max_outline` points, anywhere.
void draw_polygon(Span<const Point> points, Color inside, Color edge = no_edge);
void draw_outline(Span<const Point> points, Color color);
void draw_line(Point from, Point to, Color color);
void draw_box(const Camera& camera, const Aabb& box, Color color);
/// Filled, from its top left pixel up to but without `beyond`.
void draw_rectangle(Point corner, Point beyond, Color color);
void draw_dot(Point center, int size, Color color);
/// Returns the x at which the text ends.
int draw_text(Point corner, const char* text, Color color, int size = 1);
int text_width(const char* text, int size = 1);

}  // namespace topple::guest
