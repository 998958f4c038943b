// The tree of awake shapes, which the first query after a change builds.
#pragma once

#include "broadphase/tree.hpp"

TOPPLE_BEGIN

struct QueryScratch {
  Pool<Node> nodes;
  Tree tree;
  uint32_t revision = 0;  ///< The `Core::revision` that the tree shows.

  /// Calls `visit(name, pool, count)` with the room that each pool needs in a fixed block.
  template <class Visit> void each_pool(const Capacity& room, Visit visit) {
    visit("query tree", nodes, 2 * room.shapes);
  }
};

TOPPLE_END
