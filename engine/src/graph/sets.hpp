// Union and find.
#pragma once

#include "model/pool.hpp"

TOPPLE_BEGIN

/// Disjoint sets of indices. A set's root is its lowest member.
struct Sets {
  Index* parent;

  uint32_t root(uint32_t item) const {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
  }
  /// Rem's method: climbs from both at once, and hangs each item that it passes on the other's parent.
  TOPPLE_INLINE void join(uint32_t a, uint32_t b) const {
    for (Index over_a = parent[a], over_b = parent[b]; over_a != over_b; over_a = parent[a]) {
      const bool turned = over_a < over_b;
      parent[turned ? b : a] = min(over_a, over_b);
      b = turned ? a : b;
      a = max(over_a, over_b);
      over_b = min(over_a, over_b);
    }
  }
  /// Makes each of the first `count` a set of its own.
  void reset(uint32_t count) const {
    for (uint32_t i = 0; i < count; ++i) parent[i] = static_cast<Index>(i);
  }
  /// Makes each parent a root. A parent is never above its child, so one pass does it.
  void flatten(uint32_t count) const {
    for (uint32_t i = 0; i < count; ++i) parent[i] = parent[parent[i]];
  }
};

TOPPLE_END
