#include "query/search.hpp"

#include "model/access.hpp"
#include "model/units.hpp"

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

/// Calls `visit(part, body, reach)` for the awake parts that may overlap `box`. No point of the part is further than
/// twice `reach` from its body's centre. The padded boxes will not do: a body that is struck can end a step outside its
/// own.
template <class Visit> TOPPLE_INLINE bool scan_awake(const Core& core, const Box& box, Visit visit) {
  const Shape* const shapes = core.shapes.begin();
  const Body* const bodies = core.bodies.begin();
  constexpr Real rounding = Real(0.001);
  const Box halved = padded({half(box.lower), half(box.upper)}, rounding);
  for (const Proxy& proxy : core.proxies) {
    const Shape& part = shapes[proxy.shape];
    const Body& body = bodies[part.body];
    const Real reach = half(body.reach) + half(part.radius);
    const Real x = half(body.center.x);
    if (x + reach < halved.lower.x || x - reach > halved.upper.x) continue;
    const Real y = half(body.center.y);
    if (y + reach < halved.lower.y || y - reach > halved.upper.y) continue;
    if (!visit(proxy.shape, body, reach + rounding)) return false;
  }
  return true;
}

constexpr int most_waiting = 32;

/// Searches one tree and then the other. Either may be `none`.
TOPPLE_NOINLINE bool search_trees(const Node* nodes, Index first, Index second, const Box& wanted,
                                  const PartVisitor& visit) {
  const Box box = wanted;
  Index waiting[most_waiting];
  int count = 0;
  if (second != none) waiting[count++] = second;
  if (first != none) waiting[count++] = first;
  if (count == 0) return true;
  for (Index at = waiting[--count];;) {
    const Node& node = nodes[at];
    if (overlap(node.box, box)) {
      at = node.child[0];
      if (at != none && count < most_waiting) {
        waiting[count++] = node.child[1];
        continue;
      }
      if (!(at == none ? visit(node.child[1]) : search_trees(nodes, at, node.child[1], wanted, visit))) return false;
    }
    if (count == 0) return true;
    at = waiting[--count];
  }
}

TOPPLE_NOINLINE bool visit_if_near(const Core& core, Index part, const Box& box, const PartVisitor& visit) {
  return !overlap(exact_box(core, core.shapes[part]), box) || visit(part);
}

void show_tree(const Core& core, const Pool<Node>& nodes, const Tree& tree, TreeKind kind,
               const Callback<void(const TreeNode&)>& visit) {
  int depth = 0;
  for (Index at = tree.root; at != none;) {
    const Node& node = nodes[at];
    visit({kind, in_units(&core, Aabb{vec2(node.box.lower), vec2(node.box.upper)}), depth, node.child[0] == none});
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
  if (is_first && load_shared(scratch.revision) != core.revision) {
    fill_moving_tree(core);
    store_shared(scratch.revision, core.revision);
  }
  while (load_shared(scratch.revision) != core.revision) {
  }
  add_shared(scratch.arrivals, UINT32_MAX);
}

bool each_part_near(const Core& core, const Box& box, const PartVisitor& visit) {
  if (!search_trees(core.nodes.begin(), core.static_tree.root, core.sleeping_tree.root, box, visit)) return false;
  const QueryScratch& moving = core.query_scratch;
  if (!has_few_awake(core)) return search_trees(moving.nodes.begin(), moving.tree.root, none, box, visit);
  return scan_awake(core, box, [&](Index part, const Body& /*body*/, Real /*reach*/) {
    return visit_if_near(core, part, box, visit);
  });
}

Path::Path(const Box& start, Direction direction, Real length) : direction_(direction) {
  // Wide enough for the rounding of these tests and of the exact ones.
  const Real margin =
      Real(0.001) + length * Unit(2e-5) + (TOPPLE_FIXED ? Real(0) : rough_length(middle_of(start)) * Unit(1e-6));
  start_ = padded(start, margin);
  const bool rises = direction.y > Unit(0), rightwards = direction.x > Unit(0);
  left_edge_ = aside(rises ? start_.lower.x : start_.upper.x, rightwards ? start_.upper.y : start_.lower.y);
  right_edge_ = aside(rises ? start_.upper.x : start_.lower.x, rightwards ? start_.lower.y : start_.upper.y);
  shorten(length);
}

TOPPLE_REUSED bool Path::is_in_line(const Box& box) const {
  const bool rises = direction_.y > Unit(0), rightwards = direction_.x > Unit(0);
  return aside(select(rises, box.lower.x, box.upper.x), select(rightwards, box.upper.y, box.lower.y)) <= right_edge_ &&
         aside(select(rises, box.upper.x, box.lower.x), select(rightwards, box.lower.y, box.upper.y)) >= left_edge_;
}

TOPPLE_NOINLINE bool Path::descend(const Node* nodes, Index root, Index other_root, const PartVisitor& visit) const {
  const bool mostly_level = abs(direction_.x) > abs(direction_.y);
  const bool backwards = (mostly_level ? direction_.x : direction_.y) < Unit(0);
  Box covered = covered_;
  const auto entry = [&](const Box& box) TOPPLE_INLINE_LAMBDA {
    return backwards ? -select(mostly_level, box.upper.x, box.upper.y) : select(mostly_level, box.lower.x, box.lower.y);
  };
  const auto crosses = [&](const Box& box) TOPPLE_INLINE_LAMBDA {
    if (!overlap(box, covered)) return false;
    return (box.lower.x <= covered.lower.x && box.upper.x >= covered.upper.x) || is_in_line(box);
  };
  Index waiting[most_waiting];
  int count = 0;
  if (other_root != none) waiting[count++] = other_root;
  if (root != none) waiting[count++] = root;
  for (Index at = none;;) {
    while (at == none) {
      if (count == 0) return true;
      if (overlap(nodes[waiting[--count]].box, covered)) at = waiting[count];
    }
    const Node& node = nodes[at];
    at = none;
    if (node.child[0] == none) {
      if (!visit(node.child[1])) return false;
      covered = covered_;
    } else {
      const Box &first = nodes[node.child[0]].box, &second = nodes[node.child[1]].box;
      const bool one = crosses(first), two = crosses(second);
      if (one && two) {
        const int nearer = entry(second) < entry(first) ? 1 : 0;
        at = node.child[nearer];
        if (count < most_waiting) {
          waiting[count++] = node.child[1 - nearer];
        } else if (!descend(nodes, node.child[1 - nearer], none, visit)) {
          return false;
        }
      } else if (one || two) {
        at = node.child[one ? 0 : 1];
      }
    }
  }
}

bool Path::each_part(const Core& core, const PartVisitor& visit) const {
  if (!descend(core.nodes.begin(), core.static_tree.root, core.sleeping_tree.root, visit)) return false;
  const QueryScratch& moving = core.query_scratch;
  if (!has_few_awake(core)) return descend(moving.nodes.begin(), moving.tree.root, none, visit);
  return scan_awake(core, covered_, [&](Index part, const Body& body, Real reach) {
    const Across middle = aside(body.center.x, body.center.y), width = multiple(as<Across>(reach), 2);
    return middle + width < left_edge_ || middle - width > right_edge_ || visit(part);
  });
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
}

TOPPLE_API_END
