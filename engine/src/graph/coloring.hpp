// Greedy graph colouring. Constraints of one colour share no dynamic body, so lanes and threads can solve them in any
// order and get the same bits. A constraint is coloured as it is listed, and keeps that colour for as long as its list.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

class Coloring {
public:
  /// The colours in `reserved` are only for constraints between two dynamic bodies.
  TOPPLE_SHARED Coloring(const Core& core, ColorSet reserved)
      : used_(core.scratch.used_colors.begin()), reserved_(reserved) {
    fill_bytes(used_, 0, (core.awake.size + 1) * sizeof *used_);
    used_[0] = reserved;
  }

  /// Takes the first colour that neither slot has, and returns it as a `ConstraintRef::shade`. Pass slot 0 for a body
  /// that is not dynamic.
  TOPPLE_SHARED uint8_t take(size_t slot_a, size_t slot_b, uint32_t likeness = 0) const {
    const uint32_t first = used_[slot_a], second = used_[slot_b];
    const uint32_t bit = ((first | second) + 1) & ~(first | second);
    used_[slot_a] = static_cast<ColorSet>(first | bit);
    used_[slot_b] = static_cast<ColorSet>(second | bit);
    used_[0] = reserved_;
    // Those that fit no colour are solved one by one, and so must keep their order.
    if (likenesses != 1 && bit == 1U << no_color) [[unlikely]]
      return no_color_shade;
    return static_cast<uint8_t>(static_cast<uint32_t>(lowest_bit(bit)) * likenesses + likeness);
  }

private:
  ColorSet* used_;
  ColorSet reserved_;
};

TOPPLE_END
