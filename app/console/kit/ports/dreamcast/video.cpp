// Dreamcast: a 640 x 480 picture at 60 Hz, on a VGA monitor or interlaced on a television.
#include "ports/framebuffer.hpp"
#include "ports/registers.hpp"

namespace topple::port {
namespace {

constexpr uint32_t border_color = 0xa05f8040, picture_format = 0xa05f8044, picture_size = 0xa05f805c;
constexpr uint32_t first_field = 0xa05f8050, second_field = 0xa05f8054;
constexpr uint32_t interrupt_lines = 0xa05f80cc, sync_mode = 0xa05f80d0, sync_totals = 0xa05f80d8;
constexpr uint32_t horizontal_blank = 0xa05f80d4, vertical_blank_lines = 0xa05f80dc;
constexpr uint32_t output_control = 0xa05f80e8, blanked = 8, doubled_pixels = 0x100;
constexpr uint32_t picture_left = 0xa05f80ec, picture_top = 0xa05f80f0;
constexpr uint32_t pin_directions = 0xff80002c, pins = 0xff800030, output_kind = 0xa0702c00;
constexpr uint32_t events = 0xa05f6900, vertical_blank = 8;
constexpr uint32_t video_memory = 0xa5000000, buffer_bytes = 0x100000;
constexpr int output_width = 2 * screen_width, output_height = 2 * screen_height;
constexpr uint32_t row_bytes = 2 * output_width, row_words = row_bytes / 4;

alignas(4) uint16_t canvas[screen_width * screen_height];
uint32_t hidden_offset = 0;

constexpr uint32_t halves(uint32_t high, uint32_t low) { return high << 16 | low; }

/// Two of the CPU's pins, once they are inputs, tell the cable: 0 is VGA, 2 RGB and 3 composite.
uint32_t read_cable() {
  io(pin_directions) = (io(pin_directions) & ~0xf0000U) | 0xa0000;
  return io<uint16_t>(pins) >> 8 & 3;
}

void show(uint32_t offset) {
  io(first_field) = offset;
  io(second_field) = offset + row_bytes;
}

}  // namespace

void start_video() {
  const uint32_t cable = read_cable();
  const bool vga = cable == 0;
  io(output_control) = (io(output_control) | blanked) & ~doubled_pixels;
  const uint32_t format = vga ? 0x00800004 : 0x00000004;  // RGB565; VGA has twice the pixel clock
  io(picture_format) = format;
  // An interlaced field has half of the rows, and skips one after each.
  io(picture_size) =
      (vga ? 1 << 20 | (output_height - 1) << 10 : (row_words + 1) << 20 | (screen_height - 1) << 10) | (row_words - 1);
  io(sync_mode) = vga ? 0x100 : 0x150;  // the console makes the sync; on a television, interlaced NTSC
  io(sync_totals) = halves(524, 857);   // 525 lines of 858 clocks
  io(horizontal_blank) = halves(126, 837);
  io(vertical_blank_lines) = halves(36, 516);
  io(interrupt_lines) = halves(21, vga ? 520 : 260);
  io(picture_left) = vga ? 172 : 164;
  io(picture_top) = vga ? halves(40, 40) : halves(18, 18);
  io(border_color) = 0;
  io(output_kind) = (io(output_kind) & ~0x300U) | cable << 8;
  show(buffer_bytes);
  io(picture_format) = format | 1;  // on
  io(output_control) = io(output_control) & ~blanked;
}

Television television() { return {}; }

uint16_t* hidden_buffer() { return canvas; }
uint16_t to_pixel(Color color) { return rgb565(color); }

// The canvas is in main memory, and is doubled to 640 x 480 on its way to the hidden half of video memory.
void end_frame() {
  auto* output = memory_at<uint32_t>(video_memory + hidden_offset);
  const uint16_t* input = canvas;
  for (int y = 0; y < screen_height; ++y, output += screen_width) {
    for (int x = 0; x < screen_width; ++x, ++output) output[0] = output[screen_width] = *input++ * 0x10001U;
  }
  // Flycast shows a picture that the CPU drew only when the half that is on show has been written to.
  volatile uint32_t& on_show = io(video_memory + (hidden_offset ^ buffer_bytes) + row_bytes);
  on_show = +on_show;
  io(events) = vertical_blank;
  while ((io(events) & vertical_blank) == 0) spin(300);
  show(hidden_offset);
  hidden_offset ^= buffer_bytes;
}

void read_row(int y, uint16_t (&pixels)[screen_width]) {
  const auto* row = memory_at<uint32_t>(video_memory + (hidden_offset ^ buffer_bytes)) + y * output_width;
  for (uint16_t& pixel : pixels) pixel = without_green_bit(*row++);
}

}  // namespace topple::port
