// Union and find.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// Sets of slots. A set's root is its lowest member.
struct Sets {
  uint32_t* parent;

  uint32_t root(uint32_t item) const {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
  }
  void join(uint32_t a, uint32_t b) const {
    a = root(a);
    b = root(b);
    parent[max(a, b)] = min(a, b);
  }
};

TOPPLE_END
