// Distances and casts between convex pieces. Two pieces are reduced to a point and their Minkowski difference,
// which in the plane is a merge of their edges. That takes no iteration and no tolerance, unlike GJK, and only
// multiplies lengths by directions, which suits fixed point.
#pragma once

#include "model/parts.hpp"

TOPPLE_BEGIN

/// Where a probe meets, or is nearest to, a part. All in the world.
struct Touch {
  Real distance;     ///< Along a cast, or between the two; negative is overlap.
  Direction normal;  ///< Out of the part.
  Point point;       ///< On the part's outline.
};

/// A convex piece that stands somewhere in the world.
struct Probe {
  const Outline<1>& outline;
  const Vertex<1>* vertices;
  Frame<1> frame;

  Box box() const { return bounds_of(outline, vertices, frame.origin, frame.rotation); }
};

inline constexpr Outline<1> bare_point{};
inline constexpr Direction upright{1, 0};

TOPPLE_INLINE Probe point_probe(Point at) { return {bare_point, nullptr, {at, upright}}; }
TOPPLE_INLINE Probe probe_of(const Core& core, const Shape& part) {
  return {part, vertices_of(core, part), core.bodies[part.body].frame};
}

Touch nearest_touch(const Probe& probe, const Probe& part);
/// False if the probe misses the part within `length`, or starts inside it.
bool cast_probe(const Probe& probe, Direction direction, Real length, const Probe& part, Touch& touch);

TOPPLE_END
