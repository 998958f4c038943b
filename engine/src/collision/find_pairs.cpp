// Two shapes have a pair exactly while their boxes overlap, so a pair is new if the boxes overlap now
// and did not before: no table of pairs is needed. Awake shapes meet each other in a sweep, or in a
// plain scan when few have moved, and meet resting shapes in the trees. New pairs are sorted, so the
// results do not depend on which method found them.
#include "collision/bounds.hpp"
#include "collision/kernels.hpp"
#include "graph/pairs.hpp"
#include "math/radix_sort.hpp"
#include "math/shell_sort.hpp"

TOPPLE_BEGIN

namespace {

/// A sweep costs about as much as this many scans.
constexpr uint32_t scans_per_sweep = 16;

struct Search {
  const Strips* strips;    ///< Null for a scan.
  Real widest;             ///< Of the proxies, for a scan.
  bool resting_are_fresh;  ///< Then every awake shape must look in the trees.
};

TOPPLE_NOINLINE void search_tree(const Core& core, const Tree& tree, Index index, const Box& before, Found& found) {
  each_overlap(core.nodes, tree, core.shapes[index].box, [&](Index other) {
    const Shape& shape = core.shapes[other];
    if (other != index && (shape.has(Shape::fresh) || !overlap(before, shape.box))) found.add(index, other);
    return true;
  });
}

TOPPLE_INLINE bool is_within(Real value, Real middle, Real spread) {
#if TOPPLE_FIXED
  return bits_of(value) - (bits_of(middle) - bits_of(spread)) <= 2 * bits_of(spread);
#else
  return abs(value - middle) <= spread;
#endif
}

TOPPLE_NOINLINE void scan(const Core& core, uint32_t place, Real widest, Found& found) {
  const Proxy& proxy = core.proxies[place];
  // Most boxes are rejected by their left side alone.
  const Real middle = half(proxy.box.lower.x - widest) + half(proxy.box.upper.x);
  const Real spread = proxy.box.upper.x - middle + widest * Real(0.01) + abs(middle) * Real(TOPPLE_FIXED ? 0.0 : 1e-6);
  const Box box = proxy.box;
  for (const Proxy& other : core.proxies) {
    if (!is_within(other.box.lower.x, middle, spread)) [[likely]]
      continue;
    if (other.box.lower.y > box.upper.y || !overlap(box, other.box)) continue;
    const auto other_place = static_cast<uint32_t>(&other - core.proxies.begin());
    if (other_place <= place && core.scratch.box_changed[other_place] != unchanged) continue;
    if (!overlap(old_box(core, place), old_box(core, other_place))) found.add(proxy.shape, other.shape);
  }
}

/// Does one task's part of the search, which is divided evenly among `tasks`.
void search_share(const Core& core, const Search& search, uint32_t task, uint32_t tasks, Found& found) {
  const auto start = [&](uint32_t count, uint32_t which) {
    return tasks == 1 ? count * which : count / tasks * which + min(count % tasks, which);
  };
  if (!TOPPLE_COMPACT && search.strips != nullptr) {
    collision_kernels(core).sweep(*search.strips, start(search.strips->count, task),
                                  start(search.strips->count, task + 1), found);
  }
  for (uint32_t place = start(core.proxies.size, task), end = start(core.proxies.size, task + 1); place < end;
       ++place) {
    const bool moved = core.scratch.box_changed[place] != unchanged;
    if (!moved && !search.resting_are_fresh) continue;
    if (moved && search.strips == nullptr) scan(core, place, search.widest, found);
    search_tree(core, core.static_tree, core.proxies[place].shape, old_box(core, place), found);
    if (TOPPLE_SLEEP && core.sleeping_tree.root != none)
      search_tree(core, core.sleeping_tree, core.proxies[place].shape, old_box(core, place), found);
  }
  for (uint32_t i = start(core.fresh_shapes.size, task), end = start(core.fresh_shapes.size, task + 1);
       TOPPLE_SLEEP && i < end; ++i) {
    const Index index = core.fresh_shapes[i];
    const Shape& shape = core.shapes[index];
    if (!shape.has(Shape::fresh) || shape.proxy_place == Shape::ProxyPlace::awake) continue;
    search_tree(core, core.sleeping_tree, index, no_box, found);
    if (shape.proxy_place == Shape::ProxyPlace::sleeping_tree)
      search_tree(core, core.static_tree, index, no_box, found);
  }
}

/// Fills `candidates`, each task in its own part. Returns the room that would have been enough.
uint32_t collect(Core& core, Search& search, uint32_t tasks) {
  if (TOPPLE_COMPACT) tasks = 1;
  if (TOPPLE_COMPACT || search.strips == nullptr) {
    Real widest = 0;
    for (const Proxy& proxy : core.proxies) widest = max(widest, proxy.box.upper.x - proxy.box.lower.x);
    search.widest = widest;
  }
  Pool<Candidate>& candidates = core.scratch.candidates;
  const uint32_t room = candidates.capacity / tasks;
  uint32_t counts[TOPPLE_COMPACT ? 1 : 64] = {};
  parallel_for(core, tasks, 1, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t task = begin; task < end; ++task) {
      Found found{candidates.begin() + task * room, room, 0};
      search_share(core, search, task, tasks, found);
      counts[task] = found.count;
    }
  });
  uint32_t most = counts[0];
  candidates.size = min(most, room);
  for (uint32_t task = 1; task < tasks; ++task) {
    most = max(most, counts[task]);
    for (uint32_t i = 0; i < min(counts[task], room); ++i) candidates.push() = candidates[task * room + i];
  }
  return most * tasks;
}

Span<const Candidate> sorted_candidates(Core& core) {
  Candidate* items = core.scratch.candidates.begin();
  const uint32_t count = core.scratch.candidates.size;
#if !TOPPLE_COMPACT
  if (count > 64 && claim(core, core.scratch.lane_memory, count / 4 + 1)) {
    auto* spare = reinterpret_cast<Candidate*>(core.scratch.lane_memory.begin());
    radix_sort(items, spare, count, bits_for(core.shapes.size), [](const Candidate& c) { return c.b; });
    radix_sort(items, spare, count, bits_for(core.shapes.size), [](const Candidate& c) { return c.a; });
    // Both sorts take as many passes, so the result is back in `candidates`, and the lanes may be given up.
    return {items, count};
  }
#endif
  shell_sort(items, count, [](const Candidate& x, const Candidate& y) { return x.a != y.a ? x.a < y.a : x.b < y.b; });
  return {items, count};
}

void create_pairs(Core& core, Span<const Candidate> candidates) {
  Candidate last{none, none};
  for (const Candidate& c : candidates) {
    if (c.a == last.a && c.b == last.b) continue;
    last = c;
    const bool fresh = ((core.shapes[c.a].flags | core.shapes[c.b].flags) & Shape::fresh) != 0;
    if ((fresh && pair_exists(core, c.a, c.b)) || !may_pair_asking(core, c.a, c.b)) continue;
    if (!create_pair(core, c.a, c.b)) ++core.stats.dropped_pairs;
  }
}

/// After pairs were dropped, old boxes no longer tell which pairs exist.
TOPPLE_NOINLINE void make_all_fresh(Core& core) {
  core.fresh_shapes.size = 0;
  for (uint32_t i = 0; i < core.shapes.size; ++i) {
    if (!core.shapes[i].has(Shape::alive) || core.shapes[i].proxy_place == Shape::ProxyPlace::nowhere) continue;
    core.shapes[i].set(Shape::fresh, true);
    core.fresh_shapes.push() = static_cast<Index>(i);
  }
}

}  // namespace

void find_pairs(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  renew_boxes(step);
  if (core.pairs_were_dropped) make_all_fresh(core);
  Search search{nullptr, 0, false};
  for (const Index index : core.fresh_shapes) {
    const Shape& shape = core.shapes[index];
    if (!shape.has(Shape::fresh)) continue;
    if (shape.proxy_place == Shape::ProxyPlace::awake) {
      scratch.box_changed[shape.place] = changed;
      scratch.old_boxes[shape.place] = no_box;
    } else {
      search.resting_are_fresh = true;
    }
  }

  uint32_t moved = 0;
  for (uint32_t place = 0; place < core.proxies.size; ++place) moved += scratch.box_changed[place];
  if (moved + core.fresh_shapes.size == 0) return;
#if !TOPPLE_COMPACT
  Strips strips;
  if (moved > scans_per_sweep && build_strips(core, strips)) search.strips = &strips;
#endif
  uint32_t tasks = task_count(core, moved + core.fresh_shapes.size, 64);
  uint32_t needed = collect(core, search, tasks);
  if (needed > scratch.candidates.capacity) {
    // Without room, one thread's scan decides which pairs are kept, as on every machine.
    if (TOPPLE_GROWTH || !TOPPLE_COMPACT) {
      scratch.candidates.size = 0;
      if (!reserve(core, scratch.candidates, needed)) search.strips = nullptr, tasks = 1;
      needed = collect(core, search, tasks);
    }
    if (needed > scratch.candidates.capacity) core.stats.dropped_pairs += needed - scratch.candidates.capacity;
  }
  if (scratch.candidates.size != 0) create_pairs(core, sorted_candidates(core));

  core.pairs_were_dropped = core.stats.dropped_pairs != 0;
  for (const Index index : core.fresh_shapes) core.shapes[index].set(Shape::fresh, false);
  core.fresh_shapes.size = 0;
}

TOPPLE_END
