// Where two convex parts meet, for W pairs at once.
//
// Polygons, capsules and segments are all a convex core of 2 to 8 vertices with a radius; polygons.hpp
// collides two of those. Positions are relative to the first body, and no length is ever squared, so this works
// far from the origin and in fixed point.
#pragma once

#include "geometry/outline.hpp"
#include "math/constants.hpp"

TOPPLE_BEGIN

/// One side of a pair.
template <int W> struct Side {
  Placement<W> body;
  Outline<W> outline;
  const Vertex<1>* vertices[W];
};

template <int W> struct Manifold {
  Directions<W> normal;  ///< From a to b, in the world.
  /// The first point, from each centre of mass: cross(offset, normal) and dot(offset, normal).
  Reals<W> arm_a, arm_b, depth_a, depth_b;
  Reals<W> span;  ///< From the first point to the second, along left_of(normal).
  Reals<W> separation[2];
  Reals<W> gap;       ///< Between the parts along the normal, so never more than their distance.
  Mask<W> two;        ///< The second point exists.
  Mask<W> corners;    ///< Two sharp corners pass each other; no edges face.
  Mask<W> lip;        ///< Parallel faces meet only with their very ends, as at a step too low to stumble over.
  Mask<W> inside[2];  ///< The contact lies on a face of that part, well away from its ends.
};

/// `offset` turned into the world. Most circles are centred and many boxes upright.
template <int W> TOPPLE_INLINE Points<W> turned(Points<W> offset, Directions<W> rotation) {
  if constexpr (W == 1) {
    if (is_zero(offset) || (rotation.y == Unit(0) && rotation.x == Unit(1))) return offset;
  }
  return rotate(offset, rotation);
}

/// (dot, cross) of an offset from a centre of mass with the normal.
template <int W> TOPPLE_INLINE Points<W> depth_and_arm(Points<W> offset, Directions<W> normal) {
  if constexpr (W == 1) {
    if (is_zero(offset)) return offset;
  }
  return {dot(offset, normal), cross(offset, normal)};
}

template <int W>
TOPPLE_INLINE Manifold<W> one_point(Directions<W> normal, Points<W> on_a, Points<W> on_b, Reals<W> gap) {
  const Reals<W> zero(0);
  return {normal, on_a.y, on_b.y, on_a.x, on_b.x, zero, {gap, zero}, gap, Mask<W>{}, Mask<W>{}, Mask<W>{}, {}};
}

template <int W> TOPPLE_INLINE Manifold<W> collide_circles(const Side<W>& a, const Side<W>& b) {
  const Points<W> middle_a = turned<W>(a.outline.middle, a.body.frame.rotation);
  const Points<W> middle_b = turned<W>(b.outline.middle, b.body.frame.rotation);
  const auto between = polar(b.body.frame.origin - a.body.frame.origin + middle_b - middle_a);
  Points<W> on_a = depth_and_arm<W>(a.body.frame.origin - a.body.center + middle_a, between.direction);
  Points<W> on_b = depth_and_arm<W>(b.body.frame.origin - b.body.center + middle_b, between.direction);
  on_a.x += a.outline.radius;
  on_b.x -= b.outline.radius;
  return one_point<W>(between.direction, on_a, on_b, between.length - a.outline.radius - b.outline.radius);
}

/// The vertices of W cores. A lane with fewer than `count` repeats its first, which never wins a strict comparison.
template <int W> struct Hull {
  Vertex<W> at[max_polygon_points + 1];
  int count = 0;

  TOPPLE_INLINE explicit Hull(const Side<W>& side) {
    do {
      // In bytes, which spares each lane a multiplication.
      const Ints<W> offset =
          select(Ints<W>(count) < side.outline.count, Ints<W>(count * int{sizeof(Vertex<1>)}), Ints<W>(0));
      uint32_t bytes[W];
      copy_bytes(bytes, &offset, sizeof bytes);
      at[count++] = gather<Vertex, W>([&](int i) {
        return reinterpret_cast<const Vertex<1>*>(reinterpret_cast<const char*>(side.vertices[i]) + bytes[i]);
      });
    } while (any(Ints<W>(count) < side.outline.count));
    at[count].position = at[0].position;
  }
};

template <int W> struct Edge {
  Points<W> from, to;
  Directions<W> normal;
  Reals<W> score;
};

/// The first of the edges with the highest `score(vertex)`.
template <class Score> TOPPLE_INLINE Edge<1> best_edge(const Vertex<1>* vertices, int count, Score score) {
  const Vertex<1>*best = vertices, *const end = vertices + count;
  Real most = -unlimited;
  for (const Vertex<1>* vertex = vertices; vertex != end; ++vertex) {
    if (const Real value = score(*vertex); value > most) best = vertex, most = value;
  }
  return {best->position, (best + 1 == end ? vertices : best + 1)->position, best->normal, most};
}

/// The same in lanes.
template <int W, class Score> TOPPLE_INLINE Edge<W> best_edge(const Hull<W>& hull, Score score) {
  if constexpr (W == 1) return best_edge(hull.at, hull.count, score);
  Edge<W> best{hull.at[0].position, hull.at[0].position, hull.at[0].normal, Reals<W>(-unlimited)};
  for (int k = 0; k < hull.count; ++k) {
    const Reals<W> value = score(hull.at[k]);
    const Mask<W> better = value > best.score;
    best = {pick(better, hull.at[k].position, best.from), pick(better, hull.at[k + 1].position, best.to),
            pick(better, hull.at[k].normal, best.normal), select(better, value, best.score)};
  }
  return best;
}

template <int W> TOPPLE_INLINE Manifold<W> collide_polygon_and_circle(const Side<W>& a, const Side<W>& b) {
  const Reals<W> zero(0);
  const Directions<W> rotation = a.body.frame.rotation;
  const Points<W> middle = turned<W>(b.outline.middle, b.body.frame.rotation);
  const Points<W> center = turned<W>(b.body.frame.origin - a.body.frame.origin + middle, {rotation.x, -rotation.y});
  const auto height = [&](const Vertex<W>& v) TOPPLE_INLINE_LAMBDA { return dot(center - v.position, v.normal); };
  Edge<W> edge;
  if constexpr (W == 1) {
    edge = best_edge(a.vertices[0], a.outline.count, height);
  } else {
    edge = best_edge<W>(Hull<W>(a), height);
  }

  const Reals<W> short_of_start = cross(center - edge.from, edge.normal);
  const Reals<W> short_of_end = cross(center - edge.to, edge.normal);
  const Mask<W> before = short_of_start > zero;
  const Mask<W> outside = edge.score > zero || a.outline.count == Ints<W>(2);
  const Mask<W> at_corner = outside && (before || short_of_end < zero);
  Directions<W> normal = edge.normal;
  Reals<W> distance = edge.score;
  if (any(at_corner)) {
    const auto from_corner = polar(center - pick(before, edge.from, edge.to));
    normal = pick(at_corner, from_corner.direction, normal);
    distance = select(at_corner, from_corner.length, distance);
  }
  normal = rotate(normal, rotation);
  Points<W> on_a = depth_and_arm<W>(b.body.frame.origin - a.body.center + middle, normal);
  Points<W> on_b = depth_and_arm<W>(b.body.frame.origin - b.body.center + middle, normal);
  on_a.x += a.outline.radius - distance;
  on_b.x -= b.outline.radius;
  Manifold<W> manifold = one_point<W>(normal, on_a, on_b, distance - a.outline.radius - b.outline.radius);
  manifold.inside[0] = min(-short_of_start, short_of_end) > Reals<W>(contact_margin);
  return manifold;
}

/// Whether the part is a rectangle that stands upright in its body's frame.
TOPPLE_INLINE bool is_box(const Outline<1>& outline, const Vertex<1>* vertices) {
  if (outline.count != 4) return false;
  for (int i = 0; i < 4; ++i) {
    if (vertices[i].normal.x != Unit(0) && vertices[i].normal.y != Unit(0)) return false;
  }
  return true;
}

PairKind kind_of(const Outline<1>& a, const Vertex<1>* vertices_a, const Outline<1>& b, const Vertex<1>* vertices_b);

/// Any two parts. If one is a circle and the other is not, the circle is `b`.
Manifold<1> collide(PairKind kind, const Side<1>& a, const Side<1>& b, Real margin);

/// An edge of the first part of a pair or of the second.
struct PairEdge {
  int side, edge;
};

/// The manifold that takes the other part out through `face`, even if there is a shorter way.
Manifold<1> collide_through(PairEdge face, const Side<1>& a, const Side<1>& b, Real margin);
/// The edge whose outward normal is nearest to a direction of the world. The part must not be a circle.
int edge_towards(const Side<1>& part, Direction direction);
/// How far a part extends from `origin` in a direction of the world.
Real extent_of(const Side<1>& part, Point origin, Direction direction);

/// The outward normal of an edge, in the world.
TOPPLE_INLINE Direction normal_of(const Side<1>& part, int edge) {
  return rotate(part.vertices[0][edge].normal, part.body.frame.rotation);
}
/// Where an edge of the part's core starts, in the world.
TOPPLE_INLINE Point corner_of(const Side<1>& part, int edge) {
  return part.body.frame.origin + rotate(part.vertices[0][edge].position, part.body.frame.rotation);
}

/// A circle of no radius.
TOPPLE_INLINE Side<1> probe_at(Point place) { return {{{place, {1, 0}}, place, 0, 0}, {{0, 0}, 0, 0}, {nullptr}}; }

TOPPLE_INLINE Manifold<1> collide(const Side<1>& a, const Side<1>& b, Real margin) {
  return collide(kind_of(a.outline, a.vertices[0], b.outline, b.vertices[0]), a, b, margin);
}

TOPPLE_END
