// A dynamic AABB tree over shapes.
#pragma once

#include "math/boxes.hpp"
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

/// Calls `visit(shape)` for each leaf below `top` that overlaps `box`, until it returns false. Walks by the parent
/// links, so that no depth can overflow a stack.
template <class Visit>
TOPPLE_INLINE bool each_overlap_below(const Pool<Node>& nodes, Index top, const Box& box, Visit& visit) {
  for (Index at = top; at != none;) {
    const Node& node = nodes[at];
    if (overlap(node.box, box)) {
      if (node.child[0] != none) {
        at = node.child[0];
        continue;
      }
      if (!visit(node.child[1])) return false;
    }
    while (at != top && nodes[nodes[at].parent].child[1] == at) at = nodes[at].parent;
    at = at == top ? none : nodes[nodes[at].parent].child[1];
  }
  return true;
}

/// The same for a whole tree. A desktop keeps a stack, as far as that goes, since it can then test the children of a
/// node without a branch.
template <class Visit>
TOPPLE_INLINE bool each_overlap(const Pool<Node>& nodes, const Tree& tree, const Box& box, Visit visit) {
  if (TOPPLE_COMPACT) return each_overlap_below(nodes, tree.root, box, visit);
  if (tree.root == none) return true;
  constexpr uint32_t room = 32;
  const OverlapTest overlaps{box};
  const Node* const all = nodes.begin();
  const Node* stack[room];
  stack[0] = all + tree.root;
  for (size_t size = overlaps(stack[0]->box) ? 1 : 0; size != 0;) {
    const Node& node = *stack[--size];
    if (node.child[0] == none) {
      if (!visit(node.child[1])) return false;
    } else if (size + 2 > room) [[unlikely]] {
      if (!each_overlap_below(nodes, static_cast<Index>(&node - all), box, visit)) return false;
    } else {
      const Node *const first = all + node.child[0], *const second = all + node.child[1];
      stack[size] = second;
      size += overlaps(second->box) ? 1 : 0;
      stack[size] = first;
      size += overlaps(first->box) ? 1 : 0;
    }
  }
  return true;
}

/// Those of `lanes` whose box may overlap a leaf. Boxes that lie far apart share few nodes, so it gives up after a few
/// and names them all.
template <int W>
TOPPLE_INLINE uint32_t overlapping_lanes(const Pool<Node>& nodes, const Tree& tree, const Boxes<W>& boxes,
                                         uint32_t lanes) {
  constexpr int most_visits = 11;
  Index stack[most_visits + 2];
  stack[0] = tree.root;
  uint32_t found = 0;
  for (int size = tree.root != none ? 1 : 0, visits = 0; size != 0; ++visits) {
    if (visits == most_visits) return lanes;
    const Node& node = nodes[stack[--size]];
    const Boxes<W> own{{Reals<W>(node.box.lower.x), Reals<W>(node.box.lower.y)},
                       {Reals<W>(node.box.upper.x), Reals<W>(node.box.upper.y)}};
    const uint32_t inside = lane_bits(overlap(own, boxes)) & lanes & ~found;
    const bool leaf = node.child[0] == none;
    found |= leaf ? inside : 0;
    stack[size] = node.child[0];
    stack[size + 1] = node.child[1];
    size += inside != 0 && !leaf ? 2 : 0;
  }
  return found;
}

TOPPLE_END
