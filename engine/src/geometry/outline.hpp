// A convex part, and where its body stands: all that geometry knows of a world.
#pragma once

#include "math/boxes.hpp"

TOPPLE_BEGIN

template <int W> struct Frame {
  Points<W> origin;
  Directions<W> rotation;
};

/// All that the narrow phase reads of a body.
template <int W> struct Placement {
  Frame<W> frame;
  Points<W> center;  ///< Of mass, in the world.
  /// sqrt(mass / inertia), in 1/m; zero if contacts and joints cannot turn the body. Unlike the
  /// inverse inertia it fits fixed point at every size.
  Fines<W> inverse_gyradius;
  Reals<W> reach;  ///< How far turning by one radian can move its outline. Zero for a centred circle.
};

/// A corner in the body's frame, and the outward normal of the edge from it to the next, anticlockwise.
/// A capsule or segment has two, with opposite normals.
template <int W> struct Vertex {
  Points<W> position;
  Directions<W> normal;
};

/// All that the narrow phase reads of a shape, besides its vertices.
template <int W> struct Outline {
  Points<W> middle;  ///< A circle's centre, or else a point inside; in the body's frame.
  Reals<W> radius;
  Ints<W> count;  ///< Of vertices: 0 for a circle, else 2 to 8.
};

/// Which routine collides two parts.
enum class PairKind : uint8_t { circles, mixed, boxes, polygons };

/// The tight box of a part whose body stands at `frame`.
TOPPLE_SHARED Box bounds_of(const Outline<1>& outline, const Vertex<1>* vertices, Point origin, Direction rotation) {
#if TOPPLE_FOUR_LANES && !TOPPLE_FIXED
  // Without a branch for upright parts, which gives the same box.
  const Sides first_axis = twice(rotation), second_axis = twice(left_of(rotation));
  const auto corner = [&](const Point& local) { return Sides(local.x) * first_axis + Sides(local.y) * second_axis; };
  Sides lowest = corner(outline.count == 0 ? outline.middle : vertices[0].position), highest = lowest;
  for (int i = 1; i < outline.count; ++i) {
    const Sides next = corner(vertices[i].position);
    lowest = min(lowest, next);
    highest = max(highest, next);
  }
  return padded(shifted(box_of(lower_and_upper(lowest, highest)), origin), outline.radius);
#else
  const bool upright = rotation.y == Unit(0) && rotation.x == Unit(1);
  const Point start = outline.count == 0 ? outline.middle : vertices[0].position;
  const Point first = upright || is_zero(start) ? start : rotate(start, rotation);
  Box box{first, first};
  for (int i = 1; i < outline.count; ++i) {
    const Point corner = upright ? vertices[i].position : rotate(vertices[i].position, rotation);
    box = merged(box, {corner, corner});
  }
  return padded(shifted(box, origin), outline.radius);
#endif
}

TOPPLE_END
