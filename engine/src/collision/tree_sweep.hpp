// Searches the trees of resting shapes for many boxes at once. One search waits for each node before it knows the next.
// Taking turns, they keep the processor busy.
#pragma once

#include "collision/bounds.hpp"

#if !TOPPLE_COMPACT
TOPPLE_BEGIN

class TreeSweep {
public:
  TreeSweep(const Core& core, Found& found) : core_(core), found_(found) {}

  /// Finds the proxy's new pairs, now or by the next `flush`.
  TOPPLE_INLINE void add(uint32_t place) {
    const Tree* const trees[] = {&core_.static_tree, &core_.sleeping_tree};
    for (const Tree* tree : trees) {
      if (tree->root == none) continue;
      queue_[count_] = {place, tree->root};
      count_ += overlap(core_.nodes[tree->root].box, core_.proxies[place].box) ? 1 : 0;
    }
    if (count_ >= searches_at_once) flush();
  }

  TOPPLE_NOINLINE void flush() {
    const Node* const nodes = core_.nodes.begin();
    const Proxy* const proxies = core_.proxies.begin();
    for (size_t next = 0, end = count_; next != end; ++next) {
      const Visit visit = queue_[next % room];
      const Node& node = nodes[visit.node];
      if (node.child[0] == none) {
        offer(visit.place, node.child[1]);
      } else if (end - next + 2 > room) [[unlikely]] {
        search_below(visit);
      } else {
        const OverlapTest overlaps{proxies[visit.place].box};
        TOPPLE_UNROLL
        for (const Index child : node.child) {
          queue_[end % room] = {visit.place, child};
          end += overlaps(nodes[child].box) ? 1 : 0;
        }
      }
    }
    count_ = 0;
  }

private:
  static constexpr size_t searches_at_once = 32, room = 512;

  /// A proxy, and a node that its box overlaps.
  struct Visit {
    uint32_t place;
    Index node;
  };

  TOPPLE_INLINE void offer(uint32_t place, Index resting) const {
    if (is_new_pair(old_box(core_, place), core_.shapes[resting])) found_.add(core_.proxies[place].shape, resting);
  }

  TOPPLE_NOINLINE void search_below(Visit visit) const {
    const auto each = [&](Index resting) { return offer(visit.place, resting), true; };
    each_overlap_below(core_.nodes, visit.node, core_.proxies[visit.place].box, each);
  }

  const Core& core_;
  Found& found_;
  Visit queue_[room];
  size_t count_ = 0;
};

TOPPLE_END
#endif
