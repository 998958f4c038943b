#include "canvas.hpp"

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

/// Rounded before the camera's own place is taken off, so that things do not tremble against each other as it moves.
int32_t in_pixels(Real length, Real scale) {
  constexpr int32_t farthest = 1 << 28;
  const auto pixels = static_cast<int32_t>((int64_t{length.raw} * scale.raw + (int64_t{1} << 31)) >> 32);
  if (pixels < -farthest) return -farthest;
  return pixels < farthest ? pixels : farthest;
}

/// 256 x the cosine of each 32nd of a turn.
constexpr int16_t cosines[max_outline] = {256,  251,  237,  213,  181,  142,  98,   50,   0,    -50,  -98,
                                          -142, -181, -213, -237, -251, -256, -251, -237, -213, -181, -142,
                                          -98,  -50,  0,    50,   98,   142,  181,  213,  237,  251};

void draw_visible(Span<const Point> points, Color inside, Color edge) {
  if (points.size == 0) return;
  if (points.size > 2) port::fill(points, inside);
  if (edge == no_edge) return;
  Point last = points[points.size - 1];
  for (const Point point : points) {
    port::line(last, point, edge);
    last = point;
  }
}

/// A letter as a rectangle for each run of dots, which can be magnified and clipped.
void draw_by_runs(Point corner, int index, int size, Color color) {
  for (int y = 0; y < font::height; ++y) {
    for (int x = 0; x < font::width; ++x) {
      const int first = x;
      while (x < font::width && font::is_set(index, x, y)) ++x;
      if (x == first) continue;
      draw_rectangle({corner.x + first * size, corner.y + y * size}, {corner.x + x * size, corner.y + (y + 1) * size},
                     color);
    }
  }
}

}  // namespace

void Camera::look_at(Vec2 center, Real pixels_per_metre) {
  if (pixels_per_metre != scale_.y) {
    scale_ = {pixels_per_metre * Real::from_raw(port::television().stretch * 64), pixels_per_metre};
    pixel_ = {Real(1) / scale_.x, Real(1) / scale_.y};
  }
  center_ = center;
  origin_ = {screen_center.x - in_pixels(center.x, scale_.x), screen_center.y + in_pixels(center.y, scale_.y)};
}

Point Camera::to_pixels(Real length) const { return {in_pixels(length, scale_.x), in_pixels(length, scale_.y)}; }

Point Camera::to_screen(Vec2 point) const {
  return {origin_.x + in_pixels(point.x, scale_.x), origin_.y - in_pixels(point.y, scale_.y)};
}

Vec2 Camera::to_world(Point point) const {
  return center_ + Vec2{pixel_.x * (point.x - screen_center.x), pixel_.y * (screen_center.y - point.y)};
}

Outline::Outline(const Camera& camera, const Placement& body, Span<const Vec2> corners, Real radius) {
  Point placed[max_polygon_points];
  const Point reach = camera.to_pixels(radius);
  Point* const target = reach.y > 0 ? placed : points_;
  for (size_t i = 0; i < corners.size; ++i) target[i] = camera.to_screen(body.to_world(corners[i]));
  count_ = corners.size;
  if (reach.y <= 0) return;
  // In each direction, the furthest corner moved outwards.
  size_t stride = reach.y > 24 ? 1 : 2;
  if (reach.y < 5) stride = 4;
  count_ = 0;
  for (size_t i = 0; i < max_outline; i += stride) {
    const int64_t x = cosines[i];
    const int64_t y = cosines[(i + max_outline / 4) % max_outline];
    Point best = placed[0];
    for (size_t k = 1; k < corners.size; ++k) {
      if (x * (placed[k].x - best.x) + y * (placed[k].y - best.y) > 0) best = placed[k];
    }
    points_[count_++] = {best.x + static_cast<int32_t>((x * reach.x + 128) >> 8),
                         best.y + static_cast<int32_t>((y * reach.y + 128) >> 8)};
  }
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

void draw_rectangle(Point corner, Point beyond, Color color) {
  if (corner.x < 0) corner.x = 0;
  if (corner.y < 0) corner.y = 0;
  if (beyond.x > port::screen_width) beyond.x = port::screen_width;
  if (beyond.y > port::screen_height) beyond.y = port::screen_height;
  if (beyond.x > corner.x && beyond.y > corner.y)
    port::rectangle(corner, beyond.x - corner.x, beyond.y - corner.y, color);
}

void draw_dot(Point center, int size, Color color) {
  const Point corner{center.x - size / 2, center.y - size / 2};
  draw_rectangle(corner, {corner.x + size, corner.y + size}, color);
}

int draw_text(Point corner, const char* text, Color color, int size) {
  for (; *text != 0; corner.x += size * font::advance) {
    const char letter = font::take_letter(text);
    if (letter == ' ') continue;
    const bool whole =
        (sides_beyond(corner, 0) | sides_beyond({corner.x + font::width, corner.y + font::height}, 0)) == 0;
    if (size == 1 && whole) {
      port::glyph(corner, font::index_of(letter), color);
    } else {
      draw_by_runs(corner, font::index_of(letter), size, color);
    }
  }
  return corner.x;
}

int text_width(const char* text, int size) {
  int letters = 0;
  for (; *text != 0; ++letters) font::take_letter(text);
  return letters * size * font::advance;
}

}  // namespace topple::guest
