#include "demo/bars.hpp"

#include "font.hpp"
#include "text.hpp"

namespace topple::guest {

void clear_bars() {
  port::rectangle({0, 0}, port::screen_width, bar_height, palette::panel);
  port::rectangle({0, port::screen_height - bar_height}, port::screen_width, bar_height, palette::panel);
}

int draw_pair(Point corner, const char* label, Color color, const char* value) {
  corner.x = draw_text(corner, label, color) + 3;
  return draw_text(corner, value, palette::text) + 8;
}

void draw_centered(int y, const char* text, Color color, int size) {
  draw_text({(port::screen_width - text_width(text, size) + size) / 2, y}, text, color, size);
}

void draw_at_right(int y, const char* text, Color color) {
  draw_text({port::screen_width - text_margin + 1 - text_width(text), y}, text, color);
}

void draw_sliding(int y, const char* text, Color color, uint32_t frame) {
  constexpr int rest = 45;  // in pixels' worth of time, at each end
  const int excess = text_width(text) - (port::screen_width - 2 * text_margin);
  int slid = excess <= 0 ? 0 : static_cast<int>(frame / 2 % (excess + 2 * rest)) - rest;
  if (slid > excess) slid = excess;
  draw_text({text_margin - (slid < 0 ? 0 : slid), y}, text, color);
  port::rectangle({0, y}, text_margin, font::height, palette::panel);
  port::rectangle({port::screen_width - text_margin, y}, text_margin, font::height, palette::panel);
}

void draw_meter(int y, uint32_t ticks, bool ticks_are_true) {
  if (!ticks_are_true) return draw_at_right(y, "No step time in this emulator", palette::faint);
  constexpr int width = 64, left = port::screen_width - text_margin - width;
  const int64_t share = divide(static_cast<int32_t>(ticks), static_cast<int32_t>(port::ticks_per_frame), 16);
  const int filled = share < 65536 ? static_cast<int>(share * width >> 16) : width;
  const Color over_budget = filled < width ? palette::gold : palette::bad;
  port::rectangle({left, y}, width, font::height, palette::shadow);
  draw_rectangle({left, y}, {left + filled, y + font::height}, filled <= width / 4 ? palette::good : over_budget);
  port::rectangle({left + width / 4, y - 1}, 1, font::height + 2, palette::text);
  const auto tenths = static_cast<uint32_t>(share * 167 >> 16);
  Text time(tenths == 0 ? "Step under " : "Step ");
  time.decimal(tenths == 0 ? 1 : tenths, 1).add(" ms");
  draw_text({left - 4 - text_width(time.c_str()), y}, time.c_str(), palette::faint);
}

void draw_headline(int y, const char* text, int size, uint32_t frame) {
  static constexpr int8_t wave[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
  int x = (port::screen_width - text_width(text, size) + size) / 2;
  for (uint32_t i = 0; text[i] != 0; ++i) {
    const char letter[] = {text[i], 0};
    const int top = y + wave[(frame / 5 + 2 * i) % 16];
    draw_text({x + size / 2, top + size / 2}, letter, palette::shadow, size);
    x = draw_text({x, top}, letter, i % 3 == 1 ? palette::gold : palette::body(i - i / 3 - i % 3 / 2), size);
  }
}

}  // namespace topple::guest
