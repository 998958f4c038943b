// What overlap queries and casts have in common.
#pragma once

#include "model/access.hpp"
#include "model/units.hpp"
#include "query/search.hpp"

TOPPLE_BEGIN

TOPPLE_INLINE bool sees(const Core& core, const QueryFilter& filter, const Shape& part) {
  const Filter& own = material_of(core, part).filter;
  return (own.category & filter.mask) != 0 && (own.mask & filter.category) != 0 &&
         (filter.sensors || !part.has(Shape::sensor)) &&
         (filter.ignore.index != part.body || !(filter.ignore == body_id(core, part.body)));
}

/// The convex geometry of a query, where it stands.
struct QueryShape {
  Piece piece;
  Frame<1> frame;

  /// Both are in the game's units.
  Error set(const Core& core, const Geometry& form, const Pose& place);
  Probe probe() const { return {piece, piece.vertices, frame}; }
};

TOPPLE_END
