// For ports that let the CPU draw: framebuffer.cpp implements the drawing calls over these two.
#pragma once

#include "port.hpp"

namespace topple::port {

/// The hidden buffer: 16 bits a pixel, row after row, aligned to a word.
uint16_t* hidden_buffer();
uint16_t to_pixel(Color color);

constexpr uint16_t rgb565(Color color) { return (color >> 8 & 0xf800) | (color >> 5 & 0x7e0) | (color >> 3 & 0x1f); }
/// From RGB565 to the five bits a channel of `read_row`.
constexpr uint16_t without_green_bit(uint32_t pixel) { return (pixel >> 1 & 0x7fe0) | (pixel & 0x1f); }

}  // namespace topple::port
