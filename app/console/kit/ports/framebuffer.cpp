// Drawing by the CPU into a 16-bit framebuffer.
#include "ports/framebuffer.hpp"

#include "font.hpp"

namespace topple::port {
namespace {

using PixelPair [[gnu::may_alias]] = uint32_t;

constexpr int lesser(int a, int b) { return a < b ? a : b; }
constexpr int greater(int a, int b) { return a > b ? a : b; }

void fill_run(uint16_t* first, int count, uint16_t pixel) {
  if (count <= 0) return;
  first[0] = first[count - 1] = pixel;  // the ends may be half of a word
  const int skip = static_cast<int>(reinterpret_cast<uintptr_t>(first) / 2 % 2);
  auto* pairs = reinterpret_cast<PixelPair*>(first + skip);
  const PixelPair* end = pairs + (count - skip) / 2;
  const PixelPair both = pixel * 0x10001U;
  for (; end - pairs >= 8; pairs += 8)
    pairs[0] = pairs[1] = pairs[2] = pairs[3] = pairs[4] = pairs[5] = pairs[6] = pairs[7] = both;
  while (pairs != end) *pairs++ = both;
}

void fill_row(uint16_t* buffer, int y, int from, int to, uint16_t pixel) {
  from = greater(from, 0);
  fill_run(buffer + y * screen_width + from, lesser(to, screen_width) - from, pixel);
}

}  // namespace

void begin_frame() {}

void fill(Span<const Point> points, Color color) {
  // Each row of a convex outline is crossed by one edge that runs down and one that runs up.
  int16_t crossings[2][screen_height];
  int top = screen_height;
  int bottom = 0;
  Point last = points[points.size - 1];
  for (const Point point : points) {
    const bool downwards = last.y < point.y;
    const Point upper = downwards ? last : point;
    const Point lower = downwards ? point : last;
    last = point;
    const int first = greater(upper.y, 0);
    const int end = lesser(lower.y, screen_height);
    if (first >= end) continue;
    const int slope = (lower.x - upper.x) * 65536 / (lower.y - upper.y);
    int x = upper.x * 65536 + slope * (first - upper.y) + 65535;
    for (int y = first; y < end; ++y, x += slope) crossings[downwards ? 1 : 0][y] = static_cast<int16_t>(x >> 16);
    top = lesser(top, first);
    bottom = greater(bottom, end);
  }
  uint16_t* buffer = hidden_buffer();
  const uint16_t pixel = to_pixel(color);
  for (int y = top; y < bottom; ++y) {
    fill_row(buffer, y, lesser(crossings[0][y], crossings[1][y]), greater(crossings[0][y], crossings[1][y]), pixel);
  }
}

void line(Point from, Point to, Color color) {
  const int steps = greater(greater(greater(to.x - from.x, from.x - to.x), greater(to.y - from.y, from.y - to.y)), 1);
  const Point stride{(to.x - from.x) * 65536 / steps, (to.y - from.y) * 65536 / steps};
  Point at{from.x * 65536 + 32768, from.y * 65536 + 32768};
  uint16_t* buffer = hidden_buffer();
  const uint16_t pixel = to_pixel(color);
  for (int i = 0; i <= steps; ++i, at.x += stride.x, at.y += stride.y) {
    const auto x = static_cast<uint32_t>(at.x >> 16);
    const auto y = static_cast<uint32_t>(at.y >> 16);
    if (x < screen_width && y < screen_height) buffer[y * screen_width + x] = pixel;
  }
}

void rectangle(Point corner, int width, int height, Color color) {
  uint16_t* buffer = hidden_buffer();
  const uint16_t pixel = to_pixel(color);
  for (int y = greater(corner.y, 0); y < lesser(corner.y + height, screen_height); ++y) {
    fill_row(buffer, y, corner.x, corner.x + width, pixel);
  }
}

void glyph(Point corner, int index, Color color) {
  uint16_t* row = hidden_buffer() + corner.y * screen_width + corner.x;
  const uint16_t pixel = to_pixel(color);
  for (int y = 0; y < font::height; ++y, row += screen_width) {
    uint16_t* at = row + font::width - 1;
    for (uint32_t bits = font::glyphs[index][y]; bits != 0; bits >>= 1, --at) {
      if ((bits & 1) != 0) *at = pixel;
    }
  }
}

}  // namespace topple::port
