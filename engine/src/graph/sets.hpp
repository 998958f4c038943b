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
  void join(uint32_t a, uint32_t b) const {
    a = root(a);
    b = root(b);
    parent[max(a, b)] = static_cast<Index>(min(a, b));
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
