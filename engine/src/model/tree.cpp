// A leaf goes down the way that adds the least perimeter (Goldsmith and Salmon), and on the way back
// nodes trade places wherever that shortens one (Kensler's rotations), which undoes sorted input.
#include "model/tree.hpp"

#include "model/core.hpp"

TOPPLE_BEGIN

namespace {

/// Half a perimeter, in units that leave room for the sum of two across the whole world.
#if TOPPLE_FIXED
using Cost = int32_t;
Cost cost_of_both(const Box& a, const Box& b) {
  const Box box = merged(a, b);
  return (box.upper.x.raw >> 4) - (box.lower.x.raw >> 4) + (box.upper.y.raw >> 4) - (box.lower.y.raw >> 4);
}
#else
using Cost = float;
TOPPLE_INLINE Cost cost_of_both(const Box& a, const Box& b) {
  const Box box = merged(a, b);
  return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y);
}
#endif
TOPPLE_INLINE Cost cost_of(const Box& box) { return cost_of_both(box, box); }

/// Of a fork's two children.
TOPPLE_REUSED Box box_around(const Node* nodes, Index fork) {
  return merged(nodes[nodes[fork].child[0]].box, nodes[nodes[fork].child[1]].box);
}

Index take_node(Core& core) {
  const Index node = core.free_nodes.first;
  if (node == none) return static_cast<Index>(core.nodes.size++);
  core.free_nodes = {core.nodes[node].parent, static_cast<Index>(core.free_nodes.count - 1)};
  return node;
}

void free_node(Core& core, Index node) {
  core.nodes[node].parent = core.free_nodes.first;
  core.free_nodes = {node, static_cast<Index>(core.free_nodes.count + 1)};
  if (core.free_nodes.count != core.nodes.size) return;
  core.nodes.size = 0;
  core.free_nodes = {};
}

/// Puts `heir` where `old` hangs.
void replace_child(Node* nodes, Tree& tree, Index old, Index heir) {
  const Index parent = nodes[old].parent;
  nodes[heir].parent = parent;
  (parent == none ? tree.root : nodes[parent].child[nodes[parent].child[1] == old ? 1 : 0]) = heir;
}

/// `coin` breaks ties, so that a heap of equal boxes still makes a shallow tree.
Index choose_sibling(const Node* nodes, Index at, const Box& box, uint32_t coin) {
  const Cost own = cost_of(box);
  Cost size = cost_of(nodes[at].box);
  while (nodes[at].child[0] != none) {
    const Node& node = nodes[at];
    Cost sizes[2], growth[2], least[2];
    for (int side = 0; side < 2; ++side) {
      const Node& child = nodes[node.child[side]];
      sizes[side] = cost_of(child.box);
      growth[side] = cost_of_both(child.box, box) - sizes[side];
      least[side] = growth[side] + (child.child[0] == none ? sizes[side] : own);
    }
    // Pairing up here costs as much as going down would add to this node, plus its size.
    if (size < min(least[0], least[1])) break;
    coin = coin << 1 | coin >> 31;
    const uint32_t side = least[0] != least[1]   ? least[1] < least[0]
                          : sizes[0] != sizes[1] ? sizes[1] < sizes[0]
                                                 : coin & 1;
    size = sizes[side];
    at = node.child[side];
  }
  return at;
}

/// Swaps a child with one of its sibling's children, if that makes the sibling smaller.
void rotate_at(Node* nodes, Index at) {
  Node& node = nodes[at];
  Cost best = 0;
  int choice = -1;
  for (int side = 0; side < 2; ++side) {
    const Node& host = nodes[node.child[side]];
    if (host.child[0] == none) continue;
    const Box& guest = nodes[node.child[1 - side]].box;
    const Cost before = cost_of(host.box);
    for (int kept = 0; kept < 2; ++kept) {
      const Cost gain = before - cost_of_both(guest, nodes[host.child[kept]].box);
      if (gain > best) best = gain, choice = 2 * side + kept;
    }
  }
  if (choice < 0) return;
  const Index host = node.child[choice >> 1];
  Index& down = nodes[host].child[1 - (choice & 1)];
  Index& up = node.child[1 - (choice >> 1)];
  swap(down, up);
  nodes[down].parent = host;
  nodes[up].parent = at;
  nodes[host].box = box_around(nodes, host);
}

/// Fits the boxes from `at` upwards, for as long as they change.
void refit_from(Node* nodes, Index at, bool rotating) {
  for (; at != none; at = nodes[at].parent) {
    Node& node = nodes[at];
    const Box box = box_around(nodes, at);
    const bool same = box.lower.x == node.box.lower.x && box.lower.y == node.box.lower.y &&
                      box.upper.x == node.box.upper.x && box.upper.y == node.box.upper.y;
    node.box = box;
    if (rotating) rotate_at(nodes, at);
    if (same) return;
  }
}

}  // namespace

Index insert_leaf(Core& core, Tree& tree, const Box& box, Index shape) {
  Node* nodes = core.nodes.begin();
  const Index leaf = take_node(core);
  nodes[leaf] = {box, {none, shape}, none};
  if (tree.root == none) return tree.root = leaf;
  const Index sibling = choose_sibling(nodes, tree.root, box, shape * 0x9e3779b1U);
  const Index fork = take_node(core);
  nodes[fork].child[0] = sibling;
  nodes[fork].child[1] = leaf;
  nodes[fork].box = box_around(nodes, fork);
  replace_child(nodes, tree, sibling, fork);
  nodes[sibling].parent = nodes[leaf].parent = fork;
  rotate_at(nodes, fork);
  refit_from(nodes, nodes[fork].parent, true);
  return leaf;
}

void remove_leaf(Core& core, Tree& tree, Index leaf) {
  Node* nodes = core.nodes.begin();
  const Index fork = nodes[leaf].parent;
  if (fork == none) {
    tree.root = none;
  } else {
    const Index sibling = nodes[fork].child[nodes[fork].child[0] == leaf ? 1 : 0];
    replace_child(nodes, tree, fork, sibling);
    refit_from(nodes, nodes[sibling].parent, false);
    free_node(core, fork);
  }
  free_node(core, leaf);
}

TOPPLE_END
