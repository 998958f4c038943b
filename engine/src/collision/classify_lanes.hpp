// What can be said of W pairs from their bodies' motion and their boxes, without their shapes' geometry.
#pragma once

#include "collision/kernels.hpp"
#include "collision/pair_group.hpp"

TOPPLE_BEGIN

/// For a pair that is dead or has no awake body, or has just been woken.
PairStatus classify_resting(const Core& core, const Pair& pair);

/// With more than one lane, a pair that comes back `asleep` is still to go through `classify_resting`.
template <int W>
TOPPLE_INLINE Ints<W> classify_lanes(const Core& core, Activity* activity, const Records<Pair, W>& pairs,
                                     bool look_again) {
  const FlagLanes<Pair, W> flags(pairs);
  Opened<PairHead, Pair, W> head(pairs);
  const Records<Activity, W> ends[2] = {{activity, body_on(pairs, 0)}, {activity, body_on(pairs, 1)}};
  Opened<Activities, Activity, W> first(ends[0]), second(ends[1]);
  const Activities<W>& a = *first;
  const Activities<W>& b = *second;
  const Mask<W> idle = (a.slot == Indices<W>(0) && b.slot == Indices<W>(0)) || !flags.has(Pair::alive);
  if (W == 1 && any(idle)) [[unlikely]]
    return Ints<W>(classify_resting(core, *pairs(0)));

  const Reals<W> motion = relative_motion(a, b);
  head->recycle_distance = select(idle, head->recycle_distance, head->recycle_distance - motion);
  const Ints<W> look = select(flags.has(Pair::sensor), Ints<W>(sensing), Ints<W>(pending));
  const Ints<W> keep = select(head->contact == Indices<W>(none), Ints<W>(apart), Ints<W>(in_contact));
  Ints<W> status = look_again ? look : select(head->recycle_distance < motion, look, keep);
  head.close();

  const Mask<W> reboxed = min(a.swing, b.swing) < Reals<W>(0);
  if (any(reboxed)) {
    const auto box = [&](int side) {
      return gather<Boxes, W>([&](int i) { return &core.shapes[pairs(i)->shape[side]].box; });
    };
    status = select(reboxed && !overlap(box(0), box(1)), Ints<W>(out_of_range), status);
  }
  return select(idle, Ints<W>(asleep), status);
}

/// The active pairs from `begin` to `end`, which must fill the lanes. Returns the union of their statuses.
template <int W> TOPPLE_HOT TOPPLE_WIDE uint32_t classify_range(const Step& step, uint32_t begin, uint32_t end) {
  const Core& core = step.core;
  char8_t* const statuses = core.scratch.pair_status.begin();
  const Index* const active = core.active_pairs.begin();
  const uint32_t count = core.active_pairs.size;
  Pair* const all = core.pairs.begin();
  Activity* const activity = core.activity.begin();
  const bool look_again = step.rate_changed;
  Ints<W> in_lanes(0);
  uint32_t seen = 0;
  for (uint32_t first = begin; first != end; first += W) {
    if (W > 1 && first + 4 * W <= count) {
      const Records<Pair, W> ahead(all, listed(active + first + 3 * W));
      TOPPLE_UNROLL
      for (int i = 0; i < W; ++i) prefetch(&ahead(i)->flags);
    }
    const Ints<W> status = classify_lanes<W>(core, activity, {all, listed(active + first)}, look_again);
    store_bytes<W>(statuses + first, status);
    const Mask<W> idle = W > 1 ? status == Ints<W>(asleep) : Mask<W>{};
    in_lanes = in_lanes | select(idle, Ints<W>(0), status);
    each_lane(lane_bits(idle), [&](int i) {
      const uint32_t place = first + static_cast<uint32_t>(i);
      seen |= statuses[place] = classify_resting(core, all[active[place]]);
    });
  }
  for (int i = 0; i < W; ++i) seen |= static_cast<uint32_t>(lane(in_lanes, i));
  return seen;
}

TOPPLE_END
