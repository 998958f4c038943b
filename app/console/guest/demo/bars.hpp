// Lettering for the bars above and below the scene, the meter, and the title.
#pragma once

#include "demo/look.hpp"

namespace topple::guest {

/// The tops of the lines of text.
inline constexpr int upper_rows[] = {text_margin + 1, text_margin + 11};
inline constexpr int lower_rows[] = {port::screen_height - bar_height + 2, port::screen_height - bar_height + 12};

void clear_bars();
/// A label and its value. Returns where the next one starts.
int draw_pair(Point corner, const char* label, Color color, const char* value);
void draw_centered(int y, const char* text, Color color, int size = 1);
void draw_at_right(int y, const char* text, Color color);
/// A line that is too long for the screen slides to and fro.
void draw_sliding(int y, const char* text, Color color, uint32_t frame);
/// The time of a step, at the right. The whole meter is a frame, and the notch a quarter of it.
void draw_meter(int y, uint32_t ticks, bool ticks_are_true);
/// Large letters that bob, each in its own colour.
void draw_headline(int y, const char* text, int size, uint32_t frame);

}  // namespace topple::guest
