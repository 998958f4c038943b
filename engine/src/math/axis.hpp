// Turns coordinates into keys that a radix sort can take.
#pragma once

#include "math/lanes.hpp"
#include "math/radix_sort.hpp"

TOPPLE_BEGIN

/// Numbers the cells along an axis, from zero up. Only the order has to be kept.
class Axis {
public:
  /// Cells of about `size`, or larger if the span would need more than `most_bits`.
  TOPPLE_INLINE Axis(Real low, Real high, Real size, int most_bits) : low_(low) {
#if TOPPLE_FIXED
    scale_ = max(bits_for(bits_of(size) * 3 / 4), bits_for(bits_of(half(high) - half(low))) + 1 - most_bits);
    scale_ = clamp(scale_, 1, 31);
#else
    scale_ = min(1 / size, static_cast<float>(1 << (most_bits - 1)) / max(high - low, size));
#endif
    bits = bits_for(cell_of(high));
  }

  template <int W> TOPPLE_INLINE Ints<W> cells_of(Reals<W> coordinate) const {
#if TOPPLE_FIXED
    // Halved first, since the whole span may not fit.
    return __builtin_bit_cast(Ints<W>, half(coordinate) - Reals<W>(half(low_))) >> (scale_ - 1);
#else
    return whole_part((coordinate - Reals<W>(low_)) * Reals<W>(scale_));
#endif
  }
  TOPPLE_INLINE uint32_t cell_of(Real coordinate) const { return static_cast<uint32_t>(cells_of<1>(coordinate)); }

  int bits;

private:
  Real low_;
#if TOPPLE_FIXED
  int scale_;
#else
  float scale_;
#endif
};

TOPPLE_END
