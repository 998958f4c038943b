// The tree of awake shapes, which the first query after a change builds.
#pragma once

#include "model/scratch.hpp"
#include "model/tree.hpp"

TOPPLE_BEGIN

struct QueryScratch {
  /// Borrows the memory of `StepScratch::work`, which only the solve uses. No hook runs during that, and the
  /// revision rises after it, and when that memory moves. It always has room for every shape.
  Pool<Node> nodes;
  Tree tree;
  uint32_t revision = 0;  ///< The `Core::revision` that the tree shows. Writing it hands the tree to other threads.
  uint32_t arrivals = 0;  ///< Threads that have found it out of date, and are waiting for it or building it.
};

/// How many records of `StepScratch::work` hold a tree of so many shapes.
constexpr uint32_t forces_for_tree(uint32_t shapes) {
  return (shapes * uint32_t{2 * sizeof(Node) / 8} + uint32_t{sizeof(BodyWork) / 8 - 1}) /
         uint32_t{sizeof(BodyWork) / 8};
}

TOPPLE_END
