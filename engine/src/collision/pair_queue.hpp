// Gathers the pairs that are to be collided, so that those of one kind go through the narrow phase together. Each call
// returns the union of the statuses that it has set.
#pragma once

#include "collision/kernels.hpp"

TOPPLE_BEGIN

/// Each block of so many active pairs is collided right after it is classified, while it is still in the cache.
inline constexpr uint32_t pairs_per_block = 512;

/// Whether a fixed block could run out of contacts. Who goes without depends on the order in which pairs ask,
/// so then they all go one by one, as on every machine.
TOPPLE_INLINE bool may_run_short(const Core& core) {
  return !TOPPLE_COMPACT && !can_grow(core) && core.pairs.size - core.free_pairs.count > core.contacts.capacity;
}

#if TOPPLE_FOUR_LANES
/// Sorts a block's pairs first and collides them afterwards, so that the processor can predict the branches of both.
class PairQueue {
public:
  PairQueue(const Step& step, bool alone)
      : step_(step),
        kernels_(collision_kernels(step.core)),
        alone_(alone),
        wide_(kernels_.width != 1 && !may_run_short(step.core)) {}

  TOPPLE_INLINE uint32_t add(uint32_t place, Pair& pair) {
    if (!wide_ || pair.has(Pair::one_way))
      return step_.core.scratch.pair_status[place] = collide_pair(step_, pair, alone_);
    const int list = may_stay_apart(pair) ? undecided : static_cast<int>(pair.kind());
    places_[list][counts_[list]++] = place;
    return 0;
  }

  /// Leaves only the pairs that do not fill the lanes.
  uint32_t end_block() {
    for (const uint32_t place : Span<const uint32_t>(places_[undecided], counts_[undecided])) {
      Pair& pair = pair_at(place);
      const auto kind = static_cast<int>(pair.kind());
      step_.core.scratch.pair_status[place] = apart;
      places_[kind][counts_[kind]] = place;
      counts_[kind] += boxes_stay_apart(step_.core, pair) ? 0 : 1;
    }
    counts_[undecided] = 0;
    uint32_t seen = 0;
    const uint32_t width = kernels_.width;
    for (int kind = 0; kind < kinds; ++kind) {
      const uint32_t* next = places_[kind];
      uint32_t left = counts_[kind];
      if (left < width) continue;
      for (; left >= width; left -= width, next += width) {
        if (prefetches_) prefetch_pairs({next + width, min(left - width, width)});
        seen |= kernels_.collide_pair(step_, static_cast<PairKind>(kind), next, width, alone_);
      }
      for (uint32_t i = 0; i < left; ++i) places_[kind][i] = next[i];
      counts_[kind] = left;
    }
    return seen;
  }

  /// After the last `end_block`.
  uint32_t flush_all() {
    uint32_t seen = 0;
    for (int kind = 0; kind < kinds; ++kind) {
      if (counts_[kind] == 0) continue;
      for (uint32_t i = counts_[kind]; i < kernels_.width; ++i) places_[kind][i] = places_[kind][0];
      seen |= kernels_.collide_pair(step_, static_cast<PairKind>(kind), places_[kind], counts_[kind], alone_);
    }
    return seen;
  }

private:
  /// There is a list for each `PairKind`, and one for the pairs that their boxes may settle.
  static constexpr int kinds = 4, undecided = kinds;

  TOPPLE_INLINE Pair& pair_at(uint32_t place) const { return step_.core.pairs[step_.core.active_pairs[place]]; }

  TOPPLE_INLINE void prefetch_pairs(Span<const uint32_t> places) const {
    const Core& core = step_.core;
    for (const uint32_t place : places) {
      const Pair& pair = pair_at(place);
      for (int side = 0; side < 2; ++side) {
        prefetch(&core.bodies[pair.body[side]].frame);
        prefetch(&core.bodies[pair.body[side]].core_radius);
        prefetch(&core.shapes[pair.shape[side]].middle);
      }
    }
  }

  const Step& step_;
  const CollisionKernels& kernels_;
  bool alone_, wide_;
  bool prefetches_ = step_.core.awake.size > 1024;  ///< Fewer bodies stay in the cache.
  uint32_t places_[kinds + 1][pairs_per_block + most_lanes];
  uint32_t counts_[kinds + 1] = {};
};
#elif !TOPPLE_COMPACT || TOPPLE_SMALL
/// With one lane there is nothing to wait for.
class PairQueue {
public:
  PairQueue(const Step& step, bool alone) : step_(step), alone_(alone) {}

  TOPPLE_INLINE uint32_t add(uint32_t place, Pair& pair) {
    return step_.core.scratch.pair_status[place] = collide_pair(step_, pair, alone_);
  }
  TOPPLE_INLINE static uint32_t end_block() { return 0; }
  TOPPLE_INLINE static uint32_t flush_all() { return 0; }

private:
  const Step& step_;
  bool alone_;
};
#else
/// A console's way: gathers pairs of boxes, whose code is too large for its cache unless it runs in stages.
class PairQueue {
public:
  PairQueue(const Step& step, bool /*alone*/) : step_(step) {}

  TOPPLE_INLINE uint32_t add(uint32_t place, Pair& pair) {
    const Core& core = step_.core;
    if (pair.kind() != PairKind::boxes || (!is_plain(pair) && pair.contact == none)) {
      // Pairs must ask for new contacts in the list's order, in case there are too few.
      const uint32_t seen = pair.contact == none ? flush_all() : 0;
      return seen | (core.scratch.pair_status[place] = collide_pair(step_, pair, true));
    }
    places_[count_++] = place;
    return count_ == most_staged ? flush_all() : 0;
  }

  TOPPLE_INLINE static uint32_t end_block() { return 0; }

  TOPPLE_INLINE uint32_t flush_all() {
    const size_t count = count_;
    count_ = 0;
    return count == 0 ? 0 : collide_in_stages(step_, {places_, count});
  }

private:
  const Step& step_;
  uint32_t places_[most_staged];
  size_t count_ = 0;
};
#endif

TOPPLE_END
