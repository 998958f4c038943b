// The inner loop of the pair finder: each entry against those to its right in its strip.
#pragma once

#include "collision/kernels.hpp"

TOPPLE_BEGIN

/// Tests W entries at once against their next neighbours, then against the next but one, and so on. `begin` and `end`
/// count bundles of W.
template <int W> void sweep_strips(const Strips& strips, uint32_t begin, uint32_t end, Found& found) {
  // A copy, which the compiler knows that `found` cannot change.
  const Strips s = strips;
  const auto boxes = [&](const Real* sides) TOPPLE_INLINE_LAMBDA {
    const auto side = [&](size_t k) TOPPLE_INLINE_LAMBDA { return load_lanes<Reals<W>>(sides + k * s.stride); };
    return Boxes<W>{{side(0), side(1)}, {side(2), side(3)}};
  };
  const Real* const old_sides = s.sides + 4 * s.stride;
  for (size_t first = size_t{begin} * W; first != size_t{end} * W; first += W) {
    const Ints<W> last = load_lanes<Ints<W>>(s.last_key + first);
    const Boxes<W> now = boxes(s.sides + first), before = boxes(old_sides + first);
    for (size_t other = first + 1;; ++other) {
      const Mask<W> beyond = load_lanes<Ints<W>>(s.key + other) > last;
      if (all(beyond)) break;
      const Mask<W> hits =
          !(beyond || overlap(before, boxes(old_sides + other))) && overlap(now, boxes(s.sides + other));
      if (!any(hits)) [[likely]]
        continue;
      each_lane(lane_bits(hits), [&](int i) {
        const int32_t a = s.tag[first + static_cast<size_t>(i)], b = s.tag[other + static_cast<size_t>(i)];
        // Two boxes may share several strips; the lowest of those is the lowest of one of them.
        if (((a | b) & 1) != 0) found.add(s.proxies[a >> 1].shape, s.proxies[b >> 1].shape);
      });
    }
  }
}

TOPPLE_END
