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
  const size_t stride = s.stride;
  for (size_t i = begin; i < end; ++i) {
    const int32_t last = s.last_key[i];
    size_t j = i + 1;
    do {
      const auto overlaps = [&](const Real* sides) {
        const Real *own = sides + i, *others = sides + j;
        return Reals<W>(own[0]) <= load_lanes<Reals<W>>(others + 2 * stride) &&
               load_lanes<Reals<W>>(others) <= Reals<W>(own[2 * stride]) &&
               Reals<W>(own[stride]) <= load_lanes<Reals<W>>(others + 3 * stride) &&
               load_lanes<Reals<W>>(others + stride) <= Reals<W>(own[3 * stride]);
      };
      const Mask<W> hits =
          !(load_lanes<Ints<W>>(s.key + j) > Ints<W>(last)) && overlaps(s.sides) && !overlaps(s.sides + 4 * stride);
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
