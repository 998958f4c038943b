// The parts of collision detection that run in lanes. Each width is compiled in its own file, for its instruction set.
#pragma once

#include "collision/collision.hpp"
#include "graph/sleep.hpp"

TOPPLE_BEGIN

/// What the narrow phase made of an active pair.
enum PairStatus : uint8_t {
  apart = 0,  ///< No contact, and nothing to do.
  in_contact = 1,
  asleep = 2,        ///< Leaves the active list.
  sensing = 4,       ///< A sensor's pair, to be tested after the solve.
  out_of_range = 8,  ///< The boxes have parted.
  wants_contact = 16,
  lost_contact = 32,
  pending = 64,  ///< To be collided in the next round.
  ahead = 128,   ///< As `in_contact`, unless something else stops a quick body before it gets there.
};

/// Calls `visit(place)` for each of the `marks` from `place` to `end` that is one of `which`.
template <class Visit>
TOPPLE_INLINE void each_marked(const char8_t* marks, uint32_t place, uint32_t end, uint32_t which, Visit visit) {
#if TOPPLE_FOUR_LANES
  // Many marks make one word of bits, so that the processor mispredicts the end of fewer loops.
  while (place + 16 <= end) {
    const uint32_t first = place;
    uint64_t bits = 0;
    for (const uint32_t last = min(end - 15, first + 64); place < last; place += 16)
      bits |= uint64_t{bytes_with(which, marks + place)} << (place - first);
    for (; bits != 0; bits &= bits - 1) visit(first + static_cast<uint32_t>(lowest_bit(bits)));
  }
#endif
  for (; place < end; ++place) {
    if ((marks[place] & which) != 0) visit(place);
  }
}

/// Awake shapes, sorted by strip and then from left to right. A shape is in each strip that it crosses.
struct Strips {
  size_t count, stride;
  const Proxy* proxies;
  int32_t* key;
  int32_t* last_key;  ///< The highest key that the entry can overlap.
  int32_t* tag;       ///< Twice its proxy's place, plus 1 in its lowest strip.
  Real* sides;        ///< Eight arrays, `stride` apart: the four sides of the boxes, and then of the old boxes.
};

/// Where a task puts the pairs that it finds. It goes on counting when it is full.
struct Found {
  Candidate* items;
  uint32_t room;
  uint32_t count;

  TOPPLE_INLINE void add(uint32_t a, uint32_t b) {
    if (count < room) items[count] = {static_cast<Index>(min(a, b)), static_cast<Index>(max(a, b))};
    ++count;
  }
};

struct CollisionKernels {
  uint32_t width;
  const char* name;
  /// Renews the boxes of `width` awake bodies where they need it. Spare lanes repeat the first body.
  void (*renew)(const Step& step, const Index* bodies, const Box& kinematic);
  /// Sorts the proxies into scratch memory. False if there is no room.
  bool (*build_strips)(Core& core, Strips& strips);
  /// Finds the boxes that overlap now and did not before, for bundles of `width` entries.
  void (*sweep)(const Strips& strips, uint32_t begin, uint32_t end, Found& found);
  /// Gives active pairs, a multiple of `width`, their first `PairStatus`. Returns the union of the statuses.
  uint32_t (*classify)(const Step& step, uint32_t begin, uint32_t end);
  /// Collides up to `width` pairs of one kind, given by their places in the active list. Spare places repeat the first.
  /// Returns the union of their statuses.
  uint32_t (*collide_pair)(const Step& step, PairKind kind, const uint32_t* places, uint32_t count, bool alone);
  /// The gaps of exactly `width` pairs.
  void (*measure_gaps)(const Core& core, PairKind kind, const Index* pairs, Real* gaps);
};

extern const CollisionKernels one_lane_collision;
extern const CollisionKernels four_lanes_collision;
extern const CollisionKernels eight_lanes_collision;
extern const CollisionKernels avx512_collision;

TOPPLE_INLINE const CollisionKernels& collision_kernels([[maybe_unused]] const Core& core) {
#if TOPPLE_MORE_REGISTERS
  if (core.lanes == 8 && has_avx512()) return avx512_collision;
#endif
#if TOPPLE_EIGHT_LANES
  if (core.lanes == 8) return eight_lanes_collision;
#endif
#if TOPPLE_FOUR_LANES
  if (core.lanes == 4) return four_lanes_collision;
#endif
  return one_lane_collision;
}

/// The narrow phase for any one pair. `alone` says that no other task runs.
PairStatus collide_pair(const Step& step, Pair& pair, bool alone);
/// The same without its shortcuts.
PairStatus collide_any(const Step& step, Pair& pair, bool alone);
/// The same for a pair whose present manifold is known. `motion` is how far it may go in this step.
PairStatus finish_pair(const Step& step, Pair& pair, Manifold<1> manifold, Real motion, bool alone);
/// With no other task at work, a new contact need not wait for another round, unless it wakes a body.
TOPPLE_INLINE bool create_at_once(Core& core, Pair& pair) {
  return sleeper_in(core, pair) == none && create_contact(core, pair);
}
TOPPLE_INLINE bool is_plain(const Pair& pair) { return !pair.has(Pair::continuous | Pair::seamed | Pair::one_way); }
/// As many as fit in a PlayStation's scratchpad.
inline constexpr uint32_t most_staged = 11;
/// Collides up to `most_staged` pairs of boxes, given by their places in the active list, while no other task
/// runs. Returns the union of their statuses.
uint32_t collide_in_stages(const Step& step, Span<const uint32_t> places);
/// Settles a pair by its tight boxes, if they stay apart throughout the step.
bool boxes_stay_apart(const Core& core, Pair& pair);
/// Whether that is worth a try.
TOPPLE_INLINE bool may_stay_apart(const Pair& pair) {
  if constexpr (TOPPLE_COMPACT)
    return pair.has(Pair::continuous) && pair.contact == none && pair.kind() != PairKind::circles;
  // Without branches, which a desktop's processor could not predict.
  return (int{pair.has(Pair::continuous)} & int{pair.contact == none} & int{pair.kind() != PairKind::circles}) != 0;
}
/// For a pair that is `ahead`: whether an earlier impact in this step keeps its bodies from meeting.
bool is_occluded(const Step& step, const Pair& pair);

TOPPLE_END
