#include "query/search.hpp"

#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

TOPPLE_INLINE Point middle_of(const Box& box) { return half(box.lower) + half(box.upper); }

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

void show_tree(const Pool<Node>& nodes, const Tree& tree, TreeKind kind, const Callback<void(const TreeNode&)>& visit) {
  int depth = 0;
  for (Index at = tree.root; at != none;) {
    const Node& node = nodes[at];
    visit({kind, {vec2(node.box.lower), vec2(node.box.upper)}, depth, node.child[0] == none});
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

}  // namespace

bool build_moving_tree(Core& core) {
  QueryScratch& scratch = core.query_scratch;
  const uint32_t leaves = core.proxies.size;
  if (!claim(core, core.scratch.forces, forces_for_tree(leaves))) return false;
  scratch.nodes.memory = core.scratch.forces.memory;
  scratch.nodes.size = leaves == 0 ? 0 : 2 * leaves - 1;
  scratch.revision = core.revision;
  scratch.tree = {};
  if (leaves == 0) return true;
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
  return true;
}

bool each_part_near(const Core& core, const Box& box, PartVisitor visit) {
  return each_overlap(core.nodes, core.static_tree, box, visit) &&
         each_overlap(core.nodes, core.sleeping_tree, box, visit) &&
         each_overlap(core.query_scratch.nodes, core.query_scratch.tree, box, visit);
}

Path::Path(const Box& start, Direction direction, Real length)
    : middle_(middle_of(start)), direction_(direction), breadth_{abs(direction.y), abs(direction.x)} {
  // Wide enough for the rounding of these tests and of the exact ones.
  const Real margin = Real(0.001) + length * Unit(2e-5) + (TOPPLE_FIXED ? Real(0) : rough_length(middle_) * Unit(4e-7));
  start_ = padded(start, margin);
  half_width_ = dot(half(start_.upper) - half(start_.lower), breadth_);
  shorten(length);
}

TOPPLE_INLINE bool Path::crosses(const Box& box) const {
  // Cutting the box down to the path's keeps the sums in range.
  const Point lower{max(box.lower.x, covered_.lower.x), max(box.lower.y, covered_.lower.y)};
  const Point upper{min(box.upper.x, covered_.upper.x), min(box.upper.y, covered_.upper.y)};
  const Point extent = half(upper) - half(lower);
  return (min(extent.x, extent.y) >= Real(0)) &&
         abs(cross(lower - middle_ + extent, direction_)) <= dot(extent, breadth_) + half_width_;
}

bool Path::descend(const Node* nodes, Index root, const PartVisitor& visit) const {
  constexpr int room = 32;
  Index waiting[room];
  int count = 0;
  for (Index at = root; at != none;) {
    const Node& node = nodes[at];
    at = none;
    if (node.child[0] == none) {
      if (!visit(node.child[1])) return false;
    } else {
      const Box &first = nodes[node.child[0]].box, &second = nodes[node.child[1]].box;
      const bool one = crosses(first), two = crosses(second);
      if (one && two) {
        const int nearer = dot(half(middle_of(second)) - half(middle_of(first)), direction_) < Real(0) ? 1 : 0;
        at = node.child[nearer];
        if (count < room) {
          waiting[count++] = node.child[1 - nearer];
        } else if (!descend(nodes, node.child[1 - nearer], visit)) {
          return false;
        }
      } else if (one || two) {
        at = node.child[one ? 0 : 1];
      }
    }
    while (at == none && count != 0) {
      if (overlap(nodes[waiting[--count]].box, covered_)) at = waiting[count];
    }
  }
  return true;
}

bool Path::each_part(const Core& core, PartVisitor visit) const {
  const auto search = [&](const Pool<Node>& nodes, const Tree& tree) {
    return tree.root == none || !crosses(nodes[tree.root].box) || descend(nodes.begin(), tree.root, visit);
  };
  return search(core.nodes, core.static_tree) && search(core.nodes, core.sleeping_tree) &&
         search(core.query_scratch.nodes, core.query_scratch.tree);
}

TOPPLE_END

TOPPLE_API_BEGIN

void World::each_tree_node(Callback<void(const TreeNode&)> visit) const {
  if (core_ == nullptr) return;
  Core& core = *core_;
  const ReadLock lock(core);
  show_tree(core.nodes, core.static_tree, TreeKind::static_shapes, visit);
  show_tree(core.nodes, core.sleeping_tree, TreeKind::sleeping_shapes, visit);
  if (prepare_search(core))
    show_tree(core.query_scratch.nodes, core.query_scratch.tree, TreeKind::moving_shapes, visit);
}

TOPPLE_API_END
