// Finding the parts near a box or a path, in all three trees. The order is a function of the world's state.
#pragma once

#include "query/convex.hpp"

TOPPLE_BEGIN

/// Brings the tree of awake shapes up to date; the searches need it. False if there is no room.
bool build_moving_tree(Core& core);
TOPPLE_INLINE bool prepare_search(Core& core) {
  const QueryScratch& scratch = core.query_scratch;
  return (scratch.revision == core.revision && scratch.nodes.memory == core.scratch.forces.memory) ||
         build_moving_tree(core);
}

/// Returns false to stop, and then so does the search.
using PartVisitor = Callback<bool(Index)>;

bool each_part_near(const Core& core, const Box& box, PartVisitor visit);

/// The way of a box. A visitor may shorten it.
class Path {
public:
  Path(const Box& start, Direction direction, Real length);

  Direction direction() const { return direction_; }
  Real length() const { return length_; }
  void shorten(Real length) {
    length_ = length;
    covered_ = swept(start_, along(direction_, length));
  }
  /// Nearer parts tend to come first.
  bool each_part(const Core& core, PartVisitor visit) const;

private:
  bool crosses(const Box& box) const;
  bool descend(const Node* nodes, Index root, const PartVisitor& visit) const;

  Box start_, covered_;
  Point middle_;
  Direction direction_, breadth_;
  Real length_, half_width_;
};

TOPPLE_END
