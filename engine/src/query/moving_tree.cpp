// The tree of awake shapes that queries search, and the view of all trees that tools get.
#include "math/axis.hpp"
#include "math/shell_sort.hpp"
#include "model/access.hpp"
#include "model/units.hpp"
#include "query/search.hpp"

TOPPLE_BEGIN

namespace {

/// A leaf, and its place along a Morton curve.
struct SortedLeaf {
  uint32_t key, leaf;
};

/// Moves each of 16 bits to twice its position.
TOPPLE_SHARED uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ffU;
  bits = (bits | bits << 4) & 0x0f0f0f0fU;
  bits = (bits | bits << 2) & 0x33333333U;
  return (bits | bits << 1) & 0x55555555U;
}

/// `sorted` must have room for twice the leaves.
void sort_leaves(const Node* leaves, uint32_t count, SortedLeaf* sorted) {
  Box all = leaves[0].box;
  // Cells of half the narrowest leaf tell all leaves apart. The start only keeps the cells within range.
  Real size = 100;
  for (const Node& leaf : Span<const Node>(leaves, count)) {
    all = merged(all, leaf.box);
    size = min(size, half(leaf.box.upper.x) - half(leaf.box.lower.x) + contact_margin);
  }
  const Axis columns(all.lower.x, all.upper.x, size, 16), rows(all.lower.y, all.upper.y, size, 16);
  for (uint32_t i = 0; i < count; ++i) {
    const Point corner = leaves[i].box.lower;
    sorted[i] = {spread_bits(columns.cell_of(corner.x)) << 1 | spread_bits(rows.cell_of(corner.y)), i};
  }
  if constexpr (TOPPLE_COMPACT) {
    shell_sort(sorted, count, [](const SortedLeaf& a, const SortedLeaf& b) { return a.key < b.key; });
  } else {
    SortedLeaf *result = sorted, *spare = sorted + count;
    radix_sort(result, spare, count, 2 * max(columns.bits, rows.bits), [](const SortedLeaf& a) { return a.key; });
    if (result != sorted) copy_bytes(sorted, result, count * sizeof *sorted);
  }
}

/// Gives the `count` leaves at the start of `nodes` their forks, and returns the root. Each two neighbours on the curve
/// have one fork between them, which stands the higher the more their keys differ (Karras, 2012).
Index link_leaves(Node* nodes, uint32_t count) {
  // The leaves are sorted in the forks' memory. Forks are made from the last, and so only overwrite what has been read.
  Node* const forks = nodes + count;
  if (count > 2) sort_leaves(nodes, count, reinterpret_cast<SortedLeaf*>(forks));
  const auto sorted = [&](uint32_t i) {
    SortedLeaf found{0, i};
    if (count > 2) copy_bytes(&found, reinterpret_cast<const char*>(forks) + i * sizeof found, sizeof found);
    return found;
  };
  // The forks that still lack their first child. Each differs in a lower bit than the one before.
  Index open[64];
  uint64_t differences[64];
  int depth = 0;
  SortedLeaf right = sorted(count - 1);
  auto subtree = static_cast<Index>(right.leaf);
  for (uint32_t i = count - 1;; --i) {
    const SortedLeaf left = i == 0 ? right : sorted(i - 1);
    // Equal keys are told apart by their places.
    const uint64_t difference = i == 0 ? UINT64_MAX : uint64_t{left.key ^ right.key} << 32 | (i ^ (i - 1));
    while (depth != 0 && differences[depth - 1] < difference) {
      Node& fork = nodes[open[--depth]];
      fork.child[0] = subtree;
      fork.box = merged(nodes[subtree].box, nodes[fork.child[1]].box);
      subtree = nodes[subtree].parent = open[depth];
    }
    if (i == 0) return subtree;
    forks[i - 1].child[1] = subtree;
    forks[i - 1].parent = none;
    open[depth] = nodes[subtree].parent = static_cast<Index>(count + i - 1);
    differences[depth++] = difference;
    subtree = static_cast<Index>((right = left).leaf);
  }
}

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
  scratch.tree.root = link_leaves(nodes, leaves);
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
