// A quick way to tell which of up to 32 boxes may overlap another, for the broad phase's scan.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// An axis cut into cells, each with a bit for every box that reaches into it. The cells repeat along the axis.
class Cells {
public:
  static constexpr uint32_t count = 32;

  /// Cells are `size` long, or up to twice that. `bits` has a word of zeros for each.
  TOPPLE_INLINE Cells(Real size, uint32_t* bits) : scale_(scale_for(size)), bits_(bits) {}

  TOPPLE_SHARED void mark(Real low, Real high, uint32_t bit) const {
    const uint32_t first = cell_of(low);
    for (uint32_t cell = first, end = first + min(cell_of(high) - first + 1, count); cell != end; ++cell)
      bits_[cell % count] |= bit;
  }

  TOPPLE_SHARED uint32_t marks_in(Real low, Real high) const {
    const uint32_t first = cell_of(low), last = cell_of(high);
    uint32_t bits = bits_[first % count] | bits_[last % count];
    if (last - first > 1) [[unlikely]] {
      for (uint32_t i = min(last - first, count); i > 1; --i) bits |= bits_[(first + i - 1) % count];
    }
    return bits;
  }

private:
#if TOPPLE_FIXED
  TOPPLE_SHARED static int scale_for(Real size) {
    int scale = 12;
    while (bits_of(size) >> scale != 0 && scale < 27) ++scale;
    return scale;
  }
  TOPPLE_INLINE uint32_t cell_of(Real place) const { return static_cast<uint32_t>(place.raw >> scale_); }
  int scale_;
#else
  TOPPLE_INLINE static float scale_for(float size) { return 1 / max(size, 0.01F); }
  TOPPLE_INLINE uint32_t cell_of(float place) const {
    return static_cast<uint32_t>(whole_part(clamp(place * scale_, -1e9F, 1e9F)));
  }
  float scale_;
#endif
  uint32_t* bits_;
};

TOPPLE_END
