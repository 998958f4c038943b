// Greedy graph colouring. Constraints of one colour share no dynamic body, so lanes and threads can
// solve them in any order and get the same bits. Those that fit no colour are solved one by one.
#pragma once

#include "model/scratch.hpp"

TOPPLE_BEGIN

/// Takes the first colour that neither slot has used. Pass slot 0 for a body that is not dynamic.
TOPPLE_INLINE uint32_t take_color(ColorSet* used, uint32_t slot_a, uint32_t slot_b) {
  const uint32_t taken = used[slot_a] | used[slot_b];
  const auto color = static_cast<uint32_t>(lowest_bit(~taken));
  const auto bit = static_cast<uint16_t>(1U << color);
  used[slot_a] |= slot_a != 0 ? bit : 0;
  used[slot_b] |= slot_b != 0 ? bit : 0;
  return color;
}

TOPPLE_END
