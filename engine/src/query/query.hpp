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

/// No more than half the distance between anything in the one and anything in the other.
inline Real half_gap(const Box& a, const Box& b) {
  const Point before = half(a.lower) - half(b.upper), after = half(b.lower) - half(a.upper);
  return max(max(before.x, before.y), max(after.x, after.y));
}

TOPPLE_INLINE bool is_in_reach(Point origin, Vec2 translation) {
  const auto fits = [](Point vector, Real most) TOPPLE_INLINE_LAMBDA {
    return in_range(vector.x, -most, most) && in_range(vector.y, -most, most);
  };
  return fits(origin, max_coordinate) && fits(point(translation), TOPPLE_FIXED ? max_extent : max_coordinate) &&
         (!TOPPLE_FIXED || fits(half(origin) + half(point(translation)), half(max_coordinate)));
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
