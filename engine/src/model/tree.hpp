// A dynamic AABB tree over shapes.
#pragma once

#include "math/vector.hpp"
#include "model/pool.hpp"

TOPPLE_BEGIN

struct Node {
  Box box;
  Index child[2];  ///< A leaf has `none` and its shape.
  Index parent;    ///< Also links free slots.
};

/// Trees share `Core::nodes`, which always has room for every shape, so that none of this can fail.
struct Tree {
  Index root = none;
};

Index insert_leaf(Core& core, Tree& tree, const Box& box, Index shape);
void remove_leaf(Core& core, Tree& tree, Index leaf);

/// Calls `visit(shape)` for each leaf that overlaps `box`, until it returns false. Walks by the parent
/// links, so that no depth can overflow a stack.
template <class Visit>
TOPPLE_INLINE bool each_overlap(const Pool<Node>& nodes, const Tree& tree, const Box& box, Visit visit) {
  for (Index at = tree.root; at != none;) {
    const Node& node = nodes[at];
    if (overlap(node.box, box)) {
      if (node.child[0] != none) {
        at = node.child[0];
        continue;
      }
      if (!visit(node.child[1])) return false;
    }
    Index parent = node.parent;
    for (; parent != none && nodes[parent].child[1] == at; parent = nodes[at].parent) at = parent;
    at = parent == none ? none : nodes[parent].child[1];
  }
  return true;
}

TOPPLE_END
