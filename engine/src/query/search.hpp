// Finding the parts near a box or a path, in all three trees. The order is a function of the world's state.
#pragma once

#include "query/convex.hpp"

TOPPLE_BEGIN

/// A tree of the awake shapes lasts for one step. For so few it costs more to build than a game's queries would save.
TOPPLE_INLINE bool has_few_awake(const Core& core) { return core.proxies.size <= 32; }

TOPPLE_INLINE Point middle_of(const Box& box) { return half(box.lower) + half(box.upper); }

TOPPLE_INLINE bool is_awake(const Core& core, Index part) {
  return part < core.shapes.size && core.shapes[part].proxy_place == Shape::ProxyPlace::awake;
}

void build_moving_tree(Core& core);
/// Brings that tree up to date. Any number of threads may ask at once.
TOPPLE_INLINE void prepare_moving_tree(Core& core) {
  if (load_shared(core.query_scratch.built) == 0) build_moving_tree(core);
}
/// The searches need this first.
TOPPLE_INLINE void prepare_search(Core& core) {
  if (!has_few_awake(core)) prepare_moving_tree(core);
}

/// Returns false to stop, and then so does the search.
using PartVisitor = Callback<bool(Index)>;

/// Visits at least the parts whose exact boxes overlap `box`.
bool each_part_near(const Core& core, const Box& box, const PartVisitor& visit);

/// For distances across a path. In fixed point it is the high word of a product, which is quick and cannot overflow.
#if TOPPLE_FIXED
using Across = Fixed<14>;
#else
using Across = float;
#endif

/// The way of a box. A visitor may shorten it.
class Path {
public:
  Path(const Box& start, Direction direction, Real length);

  const Box& start() const { return start_; }
  Direction direction() const { return direction_; }
  Real length() const { return length_; }
  void shorten(Real length) {
    length_ = length;
    covered_ = swept(start_, along(direction_, length));
  }
  bool each_part(const Core& core, const PartVisitor& visit) const;
  /// Nearer parts tend to come first. The order is not a function of the world's state, and a part may come twice.
  void each_part_by_nearness(const Core& core, const PartVisitor& visit) const;

private:
  bool is_in_line(const Box& box) const;
  /// How far to the right of the line through the world's origin, going this way.
  Across aside(Real x, Real y) const { return times<Across>(x, direction_.y) - times<Across>(y, direction_.x); }
  /// Whether an awake part may lie on the way, by its body's centre and half its reach.
  bool passes(const Body& body, Real reach) const;
  /// In no fixed order.
  bool each_awake_part(const Core& core, const PartVisitor& visit) const;
  /// Searches one tree and then the other. Either may be `none`.
  bool descend(const Node* nodes, Index root, Index other_root, const PartVisitor& visit) const;

  Box start_, covered_;
  Direction direction_;
  Real length_;
  Across left_edge_, right_edge_;
};

TOPPLE_END
