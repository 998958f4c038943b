// The inner loop of the pair finder: each entry against those to its right in its strip.
#pragma once

#include "collision/kernels.hpp"

TOPPLE_BEGIN

template <class Lanes, class T> TOPPLE_INLINE Lanes load_lanes(const T* first) {
  if constexpr (sizeof(Lanes) == sizeof(T)) {
    return *first;
  } else {
    return Lanes::load(first);
  }
}

/// The arrays end in `most_lanes` entries whose key is beyond all others.
template <int W> void sweep_strips(const Strips& strips, uint32_t begin, uint32_t end, Found& found) {
  // A copy, which the compiler knows that `found` cannot change.
  const Strips s = strips;
  for (size_t i = begin; i < end; ++i) {
    const int32_t last = s.last_key[i];
    size_t j = i + 1;
    do {
      const auto overlaps = [&](const Real* const* box) {
        return Reals<W>(box[0][i]) <= load_lanes<Reals<W>>(box[2] + j) &&
               load_lanes<Reals<W>>(box[0] + j) <= Reals<W>(box[2][i]) &&
               Reals<W>(box[1][i]) <= load_lanes<Reals<W>>(box[3] + j) &&
               load_lanes<Reals<W>>(box[1] + j) <= Reals<W>(box[3][i]);
      };
      const Mask<W> hits = load_lanes<Ints<W>>(s.key + j) <= Ints<W>(last) && overlaps(s.box) && !overlaps(s.old_box);
      each_lane(lane_bits(hits), [&](int lane) {
        const size_t k = j + static_cast<size_t>(lane);
        // Two boxes may share several strips; the lowest of those is the lowest of one of them.
        if (((s.tag[i] | s.tag[k]) & 1) != 0)
          found.add(static_cast<uint32_t>(s.tag[i]) >> 1, static_cast<uint32_t>(s.tag[k]) >> 1);
      });
      j += W;
    } while (s.key[j - 1] <= last);
  }
}

TOPPLE_END
