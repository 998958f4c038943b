#include "query/search.hpp"

#include "math/shell_sort.hpp"

TOPPLE_BEGIN

namespace {

/// Calls `visit(part, body, reach)` for those of `count` awake parts, `part_at(i)`, that may overlap `box`. No point of
/// the part is further than twice `reach` from its body's centre. The padded boxes will not do: a body that is struck
/// can end a step outside its own.
template <class PartAt, class Visit>
TOPPLE_INLINE bool scan(const Core& core, uint32_t count, PartAt part_at, const Box& box, Visit visit) {
  const Shape* const shapes = core.shapes.begin();
  const Body* const bodies = core.bodies.begin();
  constexpr Real rounding = Real(0.001);
  const Box halved = padded({half(box.lower), half(box.upper)}, rounding);
  for (uint32_t i = 0; i < count; ++i) {
    const Index index = part_at(i);
    if (index == none) continue;
    const Shape& part = shapes[index];
    const Body& body = bodies[part.body];
    const Real reach = half(body.reach) + half(part.radius);
    const Real x = half(body.center.x);
    if (x + reach < halved.lower.x || x - reach > halved.upper.x) continue;
    const Real y = half(body.center.y);
    if (y + reach < halved.lower.y || y - reach > halved.upper.y) continue;
    if (!visit(index, body, reach + rounding)) return false;
  }
  return true;
}

template <class Visit> TOPPLE_INLINE bool scan_awake(const Core& core, const Box& box, Visit visit) {
  const Proxy* const proxies = core.proxies.begin();
  return scan(
      core, core.proxies.size, [=](uint32_t i) { return proxies[i].shape; }, box, visit);
}

template <class Visit> TOPPLE_INLINE bool scan_latecomers(const Core& core, const Box& box, Visit visit) {
  const Index* const latecomers = core.query_scratch.latecomers;
  return scan(
      core, core.query_scratch.latecomer_count,
      [&](uint32_t i) { return is_awake(core, latecomers[i]) ? latecomers[i] : none; }, box, visit);
}

/// Collects awake parts, to visit them in the order of `Core::proxies`. The tree's own order will not do, since its
/// shape depends on when it was built.
class AwakeParts {
public:
  explicit AwakeParts(const Core& core) : core_(core) {}

  /// False if there is no room. A scan then costs little beside visiting so many.
  bool add(Index part) {
    if (!is_awake(core_, part)) return true;
    if (count_ == room) return false;
    places_[count_++] = core_.shapes[part].place;
    return true;
  }

  template <class Visit> bool each(Visit visit) {
    shell_sort(places_, count_, [](Index a, Index b) { return a < b; });
    for (uint32_t i = 0; i < count_; ++i) {
      if ((i == 0 || places_[i] != places_[i - 1]) && !visit(core_.proxies[places_[i]].shape)) return false;
    }
    return true;
  }

private:
  static constexpr uint32_t room = TOPPLE_COMPACT ? 32 : 1024;
  const Core& core_;
  uint32_t count_ = 0;
  Index places_[room];
};

constexpr int most_waiting = 32;

TOPPLE_NOINLINE bool search_tree(const Pool<Node>& nodes, const Tree& tree, const Box& box, const PartVisitor& visit) {
  // Copies, which stay in registers.
  return each_overlap(Pool<Node>(nodes), tree, Box(box), [&](Index part) { return visit(part); });
}

TOPPLE_NOINLINE bool visit_if_near(const Core& core, Index part, const Box& box, const PartVisitor& visit) {
  return !overlap(exact_box(core, core.shapes[part]), box) || visit(part);
}

}  // namespace

bool each_part_near(const Core& core, const Box& box, const PartVisitor& visit) {
  if (!search_tree(core.nodes, core.static_tree, box, visit) ||
      !search_tree(core.nodes, core.sleeping_tree, box, visit))
    return false;
  const QueryScratch& moving = core.query_scratch;
  AwakeParts found(core);
  if (!has_few_awake(core) &&
      search_tree(moving.nodes, moving.tree, box, [&](Index part) { return found.add(part); }) &&
      scan_latecomers(core, box, [&](Index part, const Body& /*body*/, Real /*reach*/) { return found.add(part); })) {
    const bool exact = moving.latecomer_count == 0;
    return found.each([&](Index part) { return exact ? visit(part) : visit_if_near(core, part, box, visit); });
  }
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

TOPPLE_INLINE bool Path::passes(const Body& body, Real reach) const {
  const Across middle = aside(body.center.x, body.center.y), width = multiple(as<Across>(reach), 2);
  return middle + width >= left_edge_ && middle - width <= right_edge_;
}

bool Path::each_awake_part(const Core& core, const PartVisitor& visit) const {
  const QueryScratch& moving = core.query_scratch;
  return descend(moving.nodes.begin(), moving.tree.root, none,
                 [&](Index part) { return !is_awake(core, part) || visit(part); }) &&
         scan_latecomers(core, covered_,
                         [&](Index part, const Body& body, Real reach) { return !passes(body, reach) || visit(part); });
}

bool Path::each_part(const Core& core, const PartVisitor& visit) const {
  if (!descend(core.nodes.begin(), core.static_tree.root, core.sleeping_tree.root, visit)) return false;
  AwakeParts found(core);
  if (!has_few_awake(core) && each_awake_part(core, [&](Index part) { return found.add(part); }))
    return found.each(visit);
  return scan_awake(core, covered_,
                    [&](Index part, const Body& body, Real reach) { return !passes(body, reach) || visit(part); });
}

void Path::each_part_by_nearness(const Core& core, const PartVisitor& visit) const {
  if (has_few_awake(core)) {
    each_part(core, visit);
  } else if (descend(core.nodes.begin(), core.static_tree.root, core.sleeping_tree.root, visit)) {
    each_awake_part(core, visit);
  }
}

TOPPLE_END
