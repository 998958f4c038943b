// The tree of awake shapes, which the first query after a change builds.
#pragma once

#include "model/tree.hpp"
#include "model/scratch.hpp"

TOPPLE_BEGIN

struct QueryScratch {
  /// Borrows the memory of `StepScratch::drives`, which only the solve uses. No hook runs during that, and the
  /// revision rises after it.
  Pool<Node> nodes;
  Tree tree;
  uint32_t revision = 0;  ///< The `Core::revision` that the tree shows.
};

/// How many drives make room for a tree of so many shapes.
constexpr uint32_t drives_for_tree(uint32_t shapes) {
  return (shapes * uint32_t{2 * sizeof(Node) / 8} + uint32_t{sizeof(Drive) / 8 - 1}) / uint32_t{sizeof(Drive) / 8};
}

TOPPLE_END
