// PlayStation: drawing with the GPU. The two buffers lie at y = 0 and y = 256, and the font beside them.
#include "font.hpp"
#include "port.hpp"
#include "ports/registers.hpp"

extern "C" const volatile uint32_t always_pal;

namespace topple::port {
namespace {

constexpr uint32_t gpu_data = 0x1f801810, gpu_control = 0x1f801814, interrupt_status = 0x1f801070;
constexpr uint32_t ready_for_command = 1 << 26, ready_to_send = 1 << 27, pal_mode = 1 << 20;
constexpr int second_buffer = 256;
constexpr int font_x = 512, glyphs_per_row = 32, cell = 8;

int hidden_top = 0;
bool pal = false;

void await(uint32_t status) {
  while ((io(gpu_control) & status) == 0) continue;
}

void write_word(uint32_t word) { io(gpu_data) = word; }

template <class... Words> void send(Words... words) {
  await(ready_for_command);
  (write_word(words), ...);
}

constexpr uint32_t pair(int x, int y) { return static_cast<uint32_t>(y) << 16 | static_cast<uint16_t>(x); }
constexpr uint32_t pair(Point point) { return pair(point.x, point.y); }

constexpr uint32_t command(uint32_t code, Color color) {
  return code << 24 | (color & 0xff) << 16 | (color & 0xff00) | color >> 16;
}

void upload_font() {
  constexpr uint32_t white = 0x7fff;
  for (int index = 0; index < font::count; ++index) {
    send(0xa0000000, pair(font_x + index % glyphs_per_row * cell, index / glyphs_per_row * cell),
         pair(cell, font::height));
    for (int y = 0; y < font::height; ++y) {
      const auto texel = [&](int x) { return x < font::width && font::is_set(index, x, y) ? white : 0; };
      for (int x = 0; x < cell; x += 2) io(gpu_data) = texel(x) | texel(x + 1) << 16;
    }
  }
}

}  // namespace

void start_video() {
  // A European console's BIOS leaves the GPU in PAL.
  pal = always_pal != 0 || (io(gpu_control) & pal_mode) != 0;
  const uint32_t first_line = pal ? 43 : 16;
  io(gpu_control) = 0x00000000;                     // reset
  io(gpu_control) = pal ? 0x08000009 : 0x08000001;  // 320 x 240
  io(gpu_control) = 0x06c60260;                     // horizontal range
  io(gpu_control) = 0x07000000 | (first_line + screen_height) << 10 | first_line;
  io(gpu_control) = 0x03000000;  // display on
  upload_font();
}

// The GPU's 320 dots come at 6.7 MHz. Square ones would come at 6.14 MHz in NTSC, and at 7.38 MHz in PAL.
Television television() { return pal ? Television{50, 923} : Television{60, 1120}; }

void begin_frame() {
  send(0xe1000500 | font_x / 64);  // 15-bit textures from the font's page
  send(0xe3000000 | hidden_top << 10);
  send(0xe4000000 | (hidden_top + screen_height - 1) << 10 | (screen_width - 1));
  send(0xe5000000 | hidden_top << 11);
}

void fill(Span<const Point> points, Color color) {
  size_t i = 1;
  for (; i + 2 < points.size; i += 2) {
    send(command(0x28, color), pair(points[i]), pair(points[0]), pair(points[i + 1]), pair(points[i + 2]));
  }
  if (i + 1 < points.size) send(command(0x20, color), pair(points[0]), pair(points[i]), pair(points[i + 1]));
}

void line(Point from, Point to, Color color) { send(command(0x40, color), pair(from), pair(to)); }

void rectangle(Point corner, int width, int height, Color color) {
  send(command(0x60, color), pair(corner), pair(width, height));
}

void glyph(Point corner, int index, Color color) {
  const uint32_t texel = index / glyphs_per_row * cell << 8 | index % glyphs_per_row * cell;
  // A texel is multiplied by twice the command's colour, so that is halved, rounding up.
  send(command(0x64, color - (color >> 1 & 0x7f7f7f)), pair(corner), texel, pair(font::width, font::height));
}

void end_frame() {
  await(ready_for_command);
  io(interrupt_status) = ~1U;
  while ((io(interrupt_status) & 1) == 0) continue;
  io(gpu_control) = 0x05000000 | hidden_top << 10;
  hidden_top ^= second_buffer;
}

void read_row(int y, uint16_t (&pixels)[screen_width]) {
  const auto red_first = [](uint32_t pixel) { return (pixel & 31) << 10 | (pixel & 0x3e0) | (pixel >> 10 & 31); };
  send(0xc0000000, pair(0, (hidden_top ^ second_buffer) + y), pair(screen_width, 1));
  await(ready_to_send);
  for (int x = 0; x < screen_width; x += 2) {
    const uint32_t two = io(gpu_data);
    pixels[x] = red_first(two);
    pixels[x + 1] = red_first(two >> 16);
  }
}

}  // namespace topple::port
