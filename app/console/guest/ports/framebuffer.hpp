// For ports that let the CPU draw: framebuffer.cpp implements the drawing calls over these two.
#pragma once

#include "port.hpp"

namespace topple::port {

/// The hidden buffer: 16 bits a pixel, row after row, aligned to a word.
uint16_t* hidden_buffer();
uint16_t to_pixel(Color color);

}  // namespace topple::port
