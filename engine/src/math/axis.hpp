// Turns coordinates into keys that a radix sort can take.
#pragma once

#include "math/radix_sort.hpp"

TOPPLE_BEGIN

/// Numbers the cells along an axis, from zero up. Only the order has to be kept.
class Axis {
public:
  /// Cells of about `size`, or larger if the span would need more than `most_bits`.
  Axis(Real low, Real high, Real size, int most_bits) : low_(low) {
#if TOPPLE_FIXED
    scale_ = max(bits_for(bits_of(size) * 3 / 4), bits_for(bits_of(high) - bits_of(low)) - most_bits);
    scale_ = min(scale_, 31);
#else
    scale_ = min(1 / size, static_cast<float>(1 << (most_bits - 1)) / max(high - low, size));
#endif
    bits = bits_for(cell_of(high));
  }

  TOPPLE_INLINE uint32_t cell_of(Real coordinate) const {
#if TOPPLE_FIXED
    return (bits_of(coordinate) - bits_of(low_)) >> scale_;
#else
    return static_cast<uint32_t>(static_cast<int32_t>((coordinate - low_) * scale_));
#endif
  }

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
