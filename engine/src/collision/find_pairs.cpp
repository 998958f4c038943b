// Two shapes have a pair exactly while their boxes overlap, so a pair is new if the boxes overlap now
// and did not before: no table of pairs is needed. Awake shapes meet each other in a sweep, or in a
// plain scan when few have moved, and meet resting shapes in the trees. New pairs are sorted, so the
// results do not depend on which method found them.
#include "collision/bounds.hpp"
#include "collision/cells.hpp"
#include "collision/kernels.hpp"
#include "collision/tree_sweep.hpp"
#include "graph/pairs.hpp"
#include "math/radix_sort.hpp"
#include "math/shell_sort.hpp"

TOPPLE_BEGIN

namespace {

/// How many boxes one scan looks for. Where more have moved, a sweep costs less.
constexpr uint32_t boxes_per_scan = 32;

struct Search {
  const Strips* strips;    ///< Null for a scan.
  bool resting_are_fresh;  ///< Then every awake shape must look in the trees.
};

TOPPLE_NOINLINE void search_tree(const Core& core, const Tree& tree, Index index, const Box& before, Found& found) {
  // Copies, which stay in registers.
  const Pool<Node> nodes = core.nodes;
  const Box box = core.shapes[index].box;
  each_overlap(nodes, tree, box, [&](Index other) {
    if (other != index && is_new_pair(before, core.shapes[other])) found.add(index, other);
    return true;
  });
}

TOPPLE_SHARED void search_trees(const Core& core, uint32_t place, Found& found) {
  search_tree(core, core.static_tree, core.proxies[place].shape, old_box(core, place), found);
  if (TOPPLE_SLEEP && core.sleeping_tree.root != none)
    search_tree(core, core.sleeping_tree, core.proxies[place].shape, old_box(core, place), found);
}

/// Tests a shape against those of the proxies at `moved` that have a bit. `before` is the shape's old box.
TOPPLE_NOINLINE void test_boxes(const Core& core, const Proxy& own, const Box& before, const Index* moved,
                                uint32_t bits, Found& found) {
  const Proxy* const proxies = core.proxies.begin();
  const Box* const old_boxes = core.scratch.old_boxes.begin();
  const Box box = own.box, old = before;
  for (; bits != 0; bits >>= 1, ++moved) {
    const int skipped = lowest_bit(bits);
    bits >>= skipped;
    const uint32_t other = *(moved += skipped);
    if (!overlap(old, old_boxes[other]) && overlap(box, proxies[other].box)) found.add(own.shape, proxies[other].shape);
  }
}

/// Finds the new pairs of the proxies at `moved`, in one pass over all proxies. Their places must rise.
TOPPLE_NOINLINE void scan(const Core& core, Span<const Index> moved, Found& found) {
  const Proxy* const proxies = core.proxies.begin();
  Real size = unlimited;
  for (const Index place : moved) size = min(size, proxies[place].box.upper.x - proxies[place].box.lower.x);
  uint32_t on_stack[2 * Cells::count];
  uint32_t* const words = TOPPLE_COMPACT ? fast_array(core, 2 * Cells::count, on_stack) : on_stack;
  fill_bytes(words, 0, sizeof on_stack);
  const Cells columns(size, words), rows(size, words + Cells::count);
  uint32_t bit = 1;
  for (const Index place : moved) {
    const Box& box = proxies[place].box;
    columns.mark(box.lower.x, box.upper.x, bit);
    rows.mark(box.lower.y, box.upper.y, bit);
    bit <<= 1;
  }
  const auto marks_in = [&](const Box& box) TOPPLE_INLINE_LAMBDA {
    const uint32_t bits = columns.marks_in(box.lower.x, box.upper.x);
    return bits == 0 ? 0 : bits & rows.marks_in(box.lower.y, box.upper.y);
  };

  // Two that have both moved are tested once: by the scan of the first, and within one scan at the first's place.
  uint32_t earlier = 0;
  for (uint32_t place = 0, end = core.proxies.size; place < end; ++place) {
    uint32_t bits = marks_in(proxies[place].box);
    if (bits == 0) continue;
    if (core.scratch.box_changed[place] != unchanged) {
      if (place < moved[0]) continue;
      earlier = earlier << 1 | 1;
      bits &= place > moved[moved.size - 1] ? ~0U : ~earlier;
    }
    if (bits != 0) test_boxes(core, proxies[place], old_box(core, place), moved.data, bits, found);
  }

  // One walk over the whole of the trees costs less than a search for each proxy, if they are small.
  if (TOPPLE_SMALL || core.nodes.size > 2 * moved.size) {
    for (const Index place : moved) search_trees(core, place, found);
    return;
  }
  const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
  for (const Tree* tree : trees) {
    each_overlap(core.nodes, *tree, {no_box.upper, no_box.lower}, [&](Index index) {
      const Shape& shape = core.shapes[index];
      if (const uint32_t bits = marks_in(shape.box); bits != 0)
        test_boxes(core, {shape.box, index}, shape.has(Shape::fresh) ? no_box : shape.box, moved.data, bits, found);
      return true;
    });
  }
}

/// Calls `visit(place)` for the proxies from `first` to `end` that have moved, or for `all` of them.
template <class Visit>
TOPPLE_INLINE void each_moved(const Core& core, uint32_t first, uint32_t end, bool all, Visit visit) {
  const char8_t* const changes = core.scratch.box_changed.begin();
  if (!TOPPLE_COMPACT && !all) return each_marked(changes, first, end, changed, visit);
  for (uint32_t place = first; place < end; ++place) {
    if (changes[place] != unchanged || all) visit(place);
  }
}

TOPPLE_INLINE void scan_moved(const Core& core, uint32_t first, uint32_t end, bool all, Found& found) {
  Index moved[boxes_per_scan];
  size_t count = 0;
  each_moved(core, first, end, all, [&](uint32_t place) TOPPLE_INLINE_LAMBDA {
    if (core.scratch.box_changed[place] == unchanged) [[unlikely]]
      return search_trees(core, place, found);
    moved[count++] = static_cast<Index>(place);
    if (count == boxes_per_scan) scan(core, {moved, count}, found), count = 0;
  });
  if (count != 0) scan(core, {moved, count}, found);
}

/// Does one task's part of the search, which is divided evenly among `tasks`.
void search_share(const Core& core, const Search& search, uint32_t task, uint32_t tasks, Found& found) {
  const auto start = [&](uint32_t count, uint32_t which) {
    return tasks == 1 ? count * which : count / tasks * which + min(count % tasks, which);
  };
  const uint32_t first = start(core.proxies.size, task), end = start(core.proxies.size, task + 1);
  if (TOPPLE_COMPACT || search.strips == nullptr) scan_moved(core, first, end, search.resting_are_fresh, found);
#if !TOPPLE_COMPACT
  if (search.strips != nullptr) {
    const CollisionKernels& kernels = collision_kernels(core);
    const auto bundles = static_cast<uint32_t>(search.strips->count + kernels.width - 1) / kernels.width;
    kernels.sweep(*search.strips, start(bundles, task), start(bundles, task + 1), found);
    TreeSweep trees(core, found);
    each_moved(core, first, end, search.resting_are_fresh, [&](uint32_t place) { trees.add(place); });
    trees.flush();
  }
#endif
  for (uint32_t i = start(core.fresh_shapes.size, task), last = start(core.fresh_shapes.size, task + 1);
       TOPPLE_SLEEP && i < last; ++i) {
    const Index index = core.fresh_shapes[i];
    const Shape& shape = core.shapes[index];
    if (!shape.has(Shape::fresh) || shape.proxy_place == Shape::ProxyPlace::awake) continue;
    search_tree(core, core.sleeping_tree, index, no_box, found);
    if (shape.proxy_place == Shape::ProxyPlace::sleeping_tree)
      search_tree(core, core.static_tree, index, no_box, found);
  }
}

/// Fills `candidates`, each task in its own part. Returns the room that would have been enough.
uint32_t collect(Core& core, const Search& search, uint32_t tasks) {
  if (TOPPLE_COMPACT) tasks = 1;
  Pool<Candidate>& candidates = core.scratch.candidates;
  const uint32_t room = candidates.capacity / tasks;
  uint32_t counts[TOPPLE_COMPACT ? 1 : 64] = {};
  parallel_for(core, tasks, 1, [&](uint32_t begin, uint32_t end) {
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

TOPPLE_INLINE void prefetch_shapes(const Core& core, Candidate c) {
  prefetch(&core.shapes[c.a]);
  prefetch(&core.shapes[c.b]);
}

TOPPLE_INLINE void prefetch_bodies(const Core& core, Candidate c) {
  prefetch(&core.bodies[core.shapes[c.a].body].first_pair);
  prefetch(&core.bodies[core.shapes[c.b].body].first_pair);
}

void create_pairs(Core& core, Span<const Candidate> candidates) {
  Candidate last{none, none};
  for (const Candidate& c : candidates) {
    if (TOPPLE_FOUR_LANES && candidates.end() - &c > 8) {
      prefetch_shapes(core, (&c)[8]);
      prefetch_bodies(core, (&c)[4]);
    }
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
  Search search{nullptr, false};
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
  // A console has neither sweep nor tasks, and only needs to know whether any has.
  for (uint32_t place = 0; TOPPLE_COMPACT && place < core.proxies.size && moved == 0; ++place)
    moved += scratch.box_changed[place];
  if (!TOPPLE_COMPACT)
    each_byte(scratch.box_changed.begin(), core.proxies.size, [&](char8_t change) { moved += change; });
  if (moved + core.fresh_shapes.size == 0) return;
#if !TOPPLE_COMPACT
  Strips strips;
  if (moved > boxes_per_scan && collision_kernels(core).build_strips(core, strips)) search.strips = &strips;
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
