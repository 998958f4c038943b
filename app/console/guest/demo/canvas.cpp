#include "demo/canvas.hpp"

#include "font.hpp"

namespace topple::guest {
namespace {

/// Which of the four sides of a box round the screen the point lies beyond.
uint32_t sides_beyond(Point point, int border) {
  return (point.x < -border ? 1 : 0) | (point.x >= port::screen_width + border ? 2 : 0) | (point.y < -border ? 4 : 0) |
         (point.y >= port::screen_height + border ? 8 : 0);
}

/// How far the point lies inside one side of the port's margin.
int32_t depth_inside(Point point, int side) {
  const int32_t along = side < 2 ? point.x : point.y;
  const int32_t size = side < 2 ? port::screen_width : port::screen_height;
  return port::margin - 2 + (side % 2 == 0 ? along : size - along);
}

Point crossing(Point inside, Point outside, int side) {
  const int32_t depth = depth_inside(inside, side);
  const int64_t share = divide(depth, depth - depth_inside(outside, side), 30);
  return {inside.x + static_cast<int32_t>((outside.x - inside.x) * share >> 30),
          inside.y + static_cast<int32_t>((outside.y - inside.y) * share >> 30)};
}

// Sutherland and Hodgman's clipping. Rounding can dent an outline, so the room that is left is checked.
size_t clip(Span<const Point> points, int side, Span<Point> clipped) {
  size_t count = 0;
  for (size_t i = 0; i < points.size && count + 2 <= clipped.size; ++i) {
    const Point last = points[i == 0 ? points.size - 1 : i - 1];
    const bool inside = depth_inside(points[i], side) >= 0;
    if (inside != (depth_inside(last, side) >= 0)) {
      clipped[count++] = inside ? crossing(points[i], last, side) : crossing(last, points[i], side);
    }
    if (inside) clipped[count++] = points[i];
  }
  return count;
}

int32_t scaled(int32_t from, int32_t to, Real scale) {
  constexpr int64_t farthest = 1 << 28;
  const int64_t pixels = ((int64_t{to} - from) * scale.raw + (int64_t{1} << 31)) >> 32;
  if (pixels < -farthest) return -farthest;
  return static_cast<int32_t>(pixels < farthest ? pixels : farthest);
}

void draw_visible(Span<const Point> points, Color inside, Color edge) {
  if (points.size < 3) return;
  port::fill(points, inside);
  Point last = points[points.size - 1];
  for (const Point point : points) {
    port::line(last, point, edge);
    last = point;
  }
}

}  // namespace

Camera::Camera(const Aabb& view) : center_(view.lower * Real(0.5) + view.upper * Real(0.5)) {
  const Vec2 half = view.upper - center_;
  const Real across = half.x / (port::screen_width / 2);
  const Real upright = half.y / (port::screen_height / 2 - bar_height);
  metres_per_pixel_ = (across > upright ? across : upright) + Real::from_raw(8);
  pixels_per_metre_ = Real(1) / metres_per_pixel_;
}

int32_t Camera::to_pixels(Real length) const { return scaled(0, length.raw, pixels_per_metre_); }

Point Camera::to_screen(Vec2 point) const {
  return {screen_center.x + scaled(center_.x.raw, point.x.raw, pixels_per_metre_),
          screen_center.y - scaled(center_.y.raw, point.y.raw, pixels_per_metre_)};
}

Vec2 Camera::to_world(Point point) const {
  return center_ + Vec2{to_metres(point.x - screen_center.x), to_metres(screen_center.y - point.y)};
}

void draw_polygon(Span<const Point> points, Color inside, Color edge) {
  uint32_t all_beyond = 15;
  uint32_t any_beyond = 0;
  for (const Point point : points) {
    all_beyond &= sides_beyond(point, 0);
    any_beyond |= sides_beyond(point, port::margin);
  }
  if (all_beyond != 0) return;
  if (any_beyond == 0) return draw_visible(points, inside, edge);
  Point buffers[2][max_outline + 8];
  for (int side = 0; side < 4; ++side) points = {buffers[side % 2], clip(points, side, buffers[side % 2])};
  draw_visible(points, inside, edge);
}

void draw_outline(Span<const Point> points, Color color) {
  for (size_t i = 0; i < points.size; ++i) draw_line(points[i == 0 ? points.size - 1 : i - 1], points[i], color);
}

void draw_line(Point from, Point to, Color color) {
  if ((sides_beyond(from, 0) & sides_beyond(to, 0)) != 0) return;
  const bool needs_clipping = (sides_beyond(from, port::margin) | sides_beyond(to, port::margin)) != 0;
  for (int side = 0; needs_clipping && side < 4; ++side) {
    const bool from_inside = depth_inside(from, side) >= 0;
    const bool to_inside = depth_inside(to, side) >= 0;
    if (!from_inside && !to_inside) return;
    if (!from_inside) from = crossing(to, from, side);
    if (!to_inside) to = crossing(from, to, side);
  }
  port::line(from, to, color);
}

void draw_box(const Camera& camera, const Aabb& box, Color color) {
  const Point lower = camera.to_screen(box.lower);
  const Point upper = camera.to_screen(box.upper);
  const Point corners[] = {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
  draw_outline(corners, color);
}

void draw_dot(Point center, int size, Color color) {
  if (sides_beyond(center, 0) == 0) port::rectangle({center.x - size / 2, center.y - size / 2}, size, size, color);
}

int draw_text(Point corner, const char* text, Color color) {
  for (; *text != 0 && corner.x + font::width <= port::screen_width; ++text, corner.x += font::advance) {
    if (*text != ' ' && *text != '_') port::glyph(corner, font::index_of(*text), color);
  }
  return corner.x;
}

}  // namespace topple::guest
