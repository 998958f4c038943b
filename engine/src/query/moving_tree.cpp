// The tree of awake shapes that queries search, and the view of all trees that tools get.
#include "model/access.hpp"
#include "model/units.hpp"
#include "query/search.hpp"

TOPPLE_BEGIN

namespace {

/// Builds top-down, halving a cell round the leaves' middles. Leaves come first in `nodes`, and parents before
/// their children.
class TreeBuilder {
public:
  TreeBuilder(Node* nodes, uint32_t leaves) : nodes_(nodes), next_(leaves) {}

  Box cell_of(uint32_t begin, uint32_t end) const {
    Box cell{middle_of(nodes_[begin].box), middle_of(nodes_[begin].box)};
    for (uint32_t i = begin + 1; i < end; ++i)
      cell = merged(cell, {middle_of(nodes_[i].box), middle_of(nodes_[i].box)});
    return cell;
  }

  /// Recurses into the smaller half only.
  void build(uint32_t begin, uint32_t end, Box cell, Index parent, Index* link) {
    while (end - begin > 1) {
      Box halves[2] = {cell, cell};
      uint32_t cut = end - begin == 2 ? begin + 1 : divide(begin, end, cell, halves);
      if (cut == begin || cut == end) cut = divide(begin, end, cell_of(begin, end), halves);
      if (cut == begin || cut == end) cut = begin + (end - begin) / 2;
      const auto fork = *link = static_cast<Index>(next_++);
      nodes_[fork].parent = parent;
      parent = fork;
      const int small = cut - begin <= end - cut ? 0 : 1;
      build(small == 0 ? begin : cut, small == 0 ? cut : end, halves[small], fork, &nodes_[fork].child[small]);
      (small == 0 ? begin : end) = cut;
      cell = halves[1 - small];
      link = &nodes_[fork].child[1 - small];
    }
    *link = static_cast<Index>(begin);
    nodes_[begin].parent = parent;
  }

private:
  uint32_t divide(uint32_t begin, uint32_t end, const Box& cell, Box* halves) const {
    const Point size = half(cell.upper) - half(cell.lower);
    const auto axis = size.x > size.y ? &Point::x : &Point::y;
    const Real limit = middle_of(cell).*axis;
    halves[0] = halves[1] = cell;
    halves[0].upper.*axis = halves[1].lower.*axis = limit;
    // Always swapping is quicker than a branch that cannot be foreseen.
    uint32_t cut = begin;
    for (uint32_t i = begin; i < end; ++i) {
      const Box& box = nodes_[i].box;
      const bool low = half(box.lower.*axis) + half(box.upper.*axis) < limit;
      swap(nodes_[i].box, nodes_[cut].box);
      swap(nodes_[i].child[1], nodes_[cut].child[1]);
      cut += low ? 1 : 0;
    }
    return cut;
  }

  Node* nodes_;
  uint32_t next_;
};

Aabb aabb_of(const Core& core, const Box& box) { return in_units(&core, Aabb{vec2(box.lower), vec2(box.upper)}); }

/// The part's last place among the latecomers, or -1.
int last_arrival(const Core& core, Index part) {
  int place = static_cast<int>(core.query_scratch.latecomer_count) - 1;
  while (place >= 0 && core.query_scratch.latecomers[place] != part) --place;
  return place;
}

void show_tree(const Core& core, const Pool<Node>& nodes, const Tree& tree, TreeKind kind,
               const Callback<void(const TreeNode&)>& visit) {
  const auto is_stale = [&](Index part) {
    return kind == TreeKind::moving_shapes && (!is_awake(core, part) || last_arrival(core, part) >= 0);
  };
  int depth = 0;
  for (Index at = tree.root; at != none;) {
    const Node& node = nodes[at];
    if (node.child[0] != none || !is_stale(node.child[1]))
      visit({kind, aabb_of(core, node.box), depth, node.child[0] == none});
    if (node.child[0] != none) {
      at = node.child[0];
      ++depth;
      continue;
    }
    Index parent = node.parent;
    for (; parent != none && nodes[parent].child[1] == at; parent = nodes[at].parent, --depth) at = parent;
    at = parent == none ? none : nodes[parent].child[1];
  }
}

void fill_moving_tree(Core& core) {
  QueryScratch& scratch = core.query_scratch;
  const uint32_t leaves = core.proxies.size;

  scratch.nodes.memory = core.scratch.work.memory;
  scratch.nodes.size = leaves == 0 ? 0 : 2 * leaves - 1;
  scratch.tree = {};
  scratch.latecomer_count = 0;
  if (leaves == 0) return;
  Node* nodes = scratch.nodes.begin();
  for (uint32_t i = 0; i < leaves; ++i) {
    const Index shape = core.proxies[i].shape;
    nodes[i] = {exact_box(core, core.shapes[shape]), {none, shape}, none};
  }
  TreeBuilder builder(nodes, leaves);
  builder.build(0, leaves, builder.cell_of(0, leaves), none, &scratch.tree.root);
  for (uint32_t i = scratch.nodes.size; i-- > leaves;) {
    nodes[i].box = merged(nodes[nodes[i].child[0]].box, nodes[nodes[i].child[1]].box);
  }
}

}  // namespace

void build_moving_tree(Core& core) {
  QueryScratch& scratch = core.query_scratch;
  // The first thread to come builds it, and the others spin until it is there.
  const bool is_first = add_shared(scratch.arrivals, 1) == 1;
  if (is_first && load_shared(scratch.built) == 0) {
    fill_moving_tree(core);
    store_shared(scratch.built, 1);
  }
  while (load_shared(scratch.built) == 0) {
  }
  add_shared(scratch.arrivals, UINT32_MAX);
}

TOPPLE_END

TOPPLE_API_BEGIN

void World::each_tree_node(Callback<void(const TreeNode&)> visit) const {
  if (core_ == nullptr) return;
  Core& core = *core_;
  const ReadLock lock(core);
  show_tree(core, core.nodes, core.static_tree, TreeKind::static_shapes, visit);
  show_tree(core, core.nodes, core.sleeping_tree, TreeKind::sleeping_shapes, visit);
  prepare_moving_tree(core);
  show_tree(core, core.query_scratch.nodes, core.query_scratch.tree, TreeKind::moving_shapes, visit);
  for (int i = 0; i < static_cast<int>(core.query_scratch.latecomer_count); ++i) {
    const Index part = core.query_scratch.latecomers[i];
    if (is_awake(core, part) && last_arrival(core, part) == i)
      visit({TreeKind::moving_shapes, aabb_of(core, exact_box(core, core.shapes[part])), 0, true});
  }
}

TOPPLE_API_END
