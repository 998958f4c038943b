// The tree of awake shapes, which the first query after a step builds.
#pragma once

#include "model/scratch.hpp"
#include "model/tree.hpp"

TOPPLE_BEGIN

/// A game may change the world between any two queries. So the tree is not rebuilt for that: it keeps the leaves of
/// shapes that have left, which searches ignore, and the shapes that have come or moved are listed beside it.
struct QueryScratch {
  static constexpr uint32_t most_latecomers = TOPPLE_COMPACT ? 8 : 64;

  /// Borrows the memory of `StepScratch::work`, which only the solve uses. No hook runs during that. It always has room
  /// for every shape.
  Pool<Node> nodes;
  Tree tree;
  uint32_t built = 0;     ///< 1 while the tree can be used. Setting it hands the tree to other threads.
  uint32_t arrivals = 0;  ///< Threads that have found it out of date, and are waiting for it or building it.
  uint32_t latecomer_count = 0;
  Index latecomers[most_latecomers];

  TOPPLE_INLINE void discard() { built = 0; }
  /// The shape has just woken, appeared or jumped.
  TOPPLE_INLINE void note_latecomer(Index shape) {
    if (latecomer_count == most_latecomers) return discard();
    latecomers[latecomer_count++] = shape;
  }
};

/// How many records of `StepScratch::work` hold a tree of so many shapes.
constexpr uint32_t forces_for_tree(uint32_t shapes) {
  return (shapes * uint32_t{2 * sizeof(Node) / 8} + uint32_t{sizeof(BodyWork) / 8 - 1}) /
         uint32_t{sizeof(BodyWork) / 8};
}

TOPPLE_END
