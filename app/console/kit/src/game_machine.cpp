// The calls of topple_kit.h that ask about the machine, or speak to whoever runs it.
#include <topple_kit.h>

#include "canvas.hpp"
#include "font.hpp"
#include "text.hpp"

namespace font = topple::font;
namespace guest = topple::guest;
namespace port = topple::port;

const char* kit_button_name(unsigned button) {
  for (unsigned i = 0; i < 5; ++i) {
    if (button == port::button_a << i) return port::button_names[i];
  }
  return "?";
}

TpMemory kit_fast_memory() { return {port::fast_memory().data, port::fast_memory().size}; }

unsigned kit_clock() { return port::clock(); }

void kit_print(const char* text) { guest::say(text); }

void kit_fail(const char* reason) {
  constexpr int margin = 16, row_letters = (port::screen_width - 2 * margin) / font::advance;
  port::begin_frame();
  port::rectangle({0, 0}, port::screen_width, port::screen_height, 0x601818);
  const char* rest = reason;
  for (int i = 0; *rest != 0; ++i) {
    const char letter[] = {font::take_letter(rest), 0};
    guest::draw_text({margin + i % row_letters * font::advance, 2 * margin + i / row_letters * 10}, letter, 0xffffff);
  }
  port::end_frame();
  guest::fail(reason);
}
