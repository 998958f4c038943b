// Where two convex parts meet, for W pairs at once.
//
// Polygons, capsules and segments are all a convex core of 2 to 8 vertices with a radius. Two cores
// are tested on each other's edge normals, and the facing edge is clipped to the best one. Work is in
// the first body's frame, and no length is ever squared, so it holds far from the origin and in fixed point.
#pragma once

#include "world/body.hpp"
#include "world/shape.hpp"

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
  Reals<W> gap;     ///< Between the parts along the normal, so never more than their distance.
  Mask<W> two;      ///< The second point exists.
  Mask<W> corners;  ///< Two sharp corners pass each other; no edges face.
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
  return {normal, on_a.y, on_b.y, on_a.x, on_b.x, zero, {gap, zero}, gap, Mask<W>{}, Mask<W>{}};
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
    int counts[W];
    for (int i = 0; i < W; ++i) count = max(count, counts[i] = lane(side.outline.count, i));
    for (int k = 0; k == 0 || k < count; ++k) {
      at[k] = gather<Vertex, W>([&](int i) { return side.vertices[i] + (k < counts[i] ? k : 0); });
    }
    at[count].position = at[0].position;
  }
};

template <int W> struct Edge {
  Points<W> from, to;
  Directions<W> normal;
  Reals<W> score;
};

/// The first of the edges with the highest `score(vertex)`.
template <int W, class Score> TOPPLE_INLINE Edge<W> best_edge(const Hull<W>& hull, Score score) {
  Edge<W> best{hull.at[0].position, hull.at[0].position, hull.at[0].normal, Reals<W>(-unlimited)};
  for (int k = 0; k < hull.count; ++k) {
    const Reals<W> value = score(hull.at[k]);
    const Mask<W> better = value > best.score;
    best = {pick(better, hull.at[k].position, best.from), pick(better, hull.at[k + 1].position, best.to),
            pick(better, hull.at[k].normal, best.normal), select(better, value, best.score)};
  }
  return best;
}

template <int W> TOPPLE_INLINE Edge<W> pick_edge(Mask<W> mask, const Edge<W>& yes, const Edge<W>& no) {
  return {pick(mask, yes.from, no.from), pick(mask, yes.to, no.to), pick(mask, yes.normal, no.normal),
          select(mask, yes.score, no.score)};
}

template <int W> TOPPLE_INLINE Manifold<W> collide_polygon_and_circle(const Side<W>& a, const Side<W>& b) {
  const Reals<W> zero(0);
  const Directions<W> rotation = a.body.frame.rotation;
  const Points<W> middle = turned<W>(b.outline.middle, b.body.frame.rotation);
  const Points<W> center = turned<W>(b.body.frame.origin - a.body.frame.origin + middle, {rotation.x, -rotation.y});
  const Edge<W> edge = best_edge<W>(Hull<W>(a), [&](const Vertex<W>& v) { return dot(center - v.position, v.normal); });

  const Mask<W> before = cross(center - edge.from, edge.normal) > zero;
  const Mask<W> outside = edge.score > zero || a.outline.count == Ints<W>(2);
  const Mask<W> at_corner = outside && (before || cross(center - edge.to, edge.normal) < zero);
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
  return one_point<W>(normal, on_a, on_b, distance - a.outline.radius - b.outline.radius);
}

/// The edge of `hull` that `other` lies furthest outside of.
template <int W> TOPPLE_INLINE Edge<W> separating_edge(const Hull<W>& hull, const Hull<W>& other) {
  return best_edge<W>(hull, [&](const Vertex<W>& v) {
    Reals<W> least = dot(other.at[0].position, v.normal);
    for (int k = 1; k < other.count; ++k) least = min(least, dot(other.at[k].position, v.normal));
    return least - dot(v.position, v.normal);
  });
}

/// Two cores' contact, seen from the reference edge: `normal` leaves it, and `base` is on its core.
template <int W> struct Clip {
  Directions<W> normal;
  Points<W> base;
  Reals<W> span, height[2], gap;
  Mask<W> apart;
};

template <int W> TOPPLE_INLINE Clip<W> clip_edges(const Edge<W>& reference, const Edge<W>& facing, Mask<W> rounded) {
  const Reals<W> zero(0);
  const Directions<W> normal = reference.normal;
  const Directions<W> tangent = left_of(normal);
  // Along the reference edge and above it. The facing edge runs the other way.
  const Reals<W> length = dot(reference.to - reference.from, tangent);
  const Points<W> low{dot(facing.to - reference.from, tangent), dot(facing.to - reference.from, normal)};
  const Points<W> high{dot(facing.from - reference.from, tangent), dot(facing.from - reference.from, normal)};
  const Reals<W> secant = multiple(as<Real>(inverse_of_large(multiple(facing.score, 64))), 64);
  const auto height_over = [&](Points<W> end) {
    return clamp(dot(end - facing.from, facing.normal) * secant, min(low.y, high.y), max(low.y, high.y));
  };
  const Reals<W> start = clamp(low.x, zero, length);
  Clip<W> clip{normal,
               reference.from + along(tangent, start),
               clamp(high.x, zero, length) - start,
               {select(low.x < zero, height_over(reference.from), low.y),
                select(high.x > length, height_over(reference.to), high.y)},
               reference.score,
               high.x < zero || low.x > length};
  if (!any(rounded)) return clip;

  // Rounded cores may be nearest at two vertices, which no edge normal shows.
  const Mask<W> low_is_deeper = low.y < high.y;
  const Reals<W> deep = select(low_is_deeper, low.x, high.x);
  const Points<W> to_deep =
      pick(low_is_deeper, facing.to, facing.from) - pick(deep < zero, reference.from, reference.to);
  const Mask<W> at_deep = (deep < zero || deep > length) && reference.score >= zero &&
                          select(low_is_deeper, -cross(to_deep, facing.normal), cross(to_deep, facing.normal)) <= zero;
  const Mask<W> at_corner = rounded && (at_deep || clip.apart);
  if (!any(at_corner)) return clip;
  const Mask<W> use_low = (at_deep && low_is_deeper) || (!at_deep && low.x > length);
  const Points<W> corner = pick(select(use_low, low.x, high.x) < zero, reference.from, reference.to);
  const auto between = polar(pick(use_low, facing.to, facing.from) - corner);
  const auto either = [&](Reals<W> other) { return select(at_corner, between.length, other); };
  return {pick(at_corner, between.direction, normal),
          pick(at_corner, corner, clip.base),
          select(at_corner, zero, clip.span),
          {either(clip.height[0]), either(clip.height[1])},
          either(clip.gap),
          clip.apart && !at_corner};
}

/// A second point is kept if it is within `margin` of touching, or of the gap.
template <int W> TOPPLE_INLINE Manifold<W> collide_polygons(const Side<W>& a, const Side<W>& b, Real margin) {
  const Reals<W> zero(0);
  const Directions<W> rotation = a.body.frame.rotation;
  const Directions<W> turn = unrotate(b.body.frame.rotation, rotation);
  const Points<W> shift = unrotate(b.body.frame.origin - a.body.frame.origin, rotation);
  const Hull<W> hull_a(a);
  Hull<W> hull_b(b);
  for (int k = 0; k < hull_b.count; ++k) {
    hull_b.at[k] = {rotate(hull_b.at[k].position, turn) + shift, rotate(hull_b.at[k].normal, turn)};
  }
  hull_b.at[hull_b.count].position = hull_b.at[0].position;

  const Edge<W> of_a = separating_edge<W>(hull_a, hull_b);
  const Edge<W> of_b = separating_edge<W>(hull_b, hull_a);
  // The bias keeps parallel faces from taking turns as the reference.
  const Mask<W> flip = of_b.score > of_a.score + Reals<W>(Real(0.0001));
  const Edge<W> reference = pick_edge<W>(flip, of_b, of_a);
  const auto opposition = [&](const Vertex<W>& v) { return as<Real>(-dot(v.normal, reference.normal)); };
  Edge<W> facing = reference;
  if (any(flip)) facing = best_edge<W>(hull_a, opposition);
  if (!all(flip)) facing = pick_edge<W>(flip, facing, best_edge<W>(hull_b, opposition));

  const Reals<W> radii = a.outline.radius + b.outline.radius;
  const Clip<W> clip = clip_edges<W>(reference, facing, radii > zero);
  const Reals<W> low = clip.height[0] - radii;
  const Reals<W> high = clip.height[1] - radii;
  const Mask<W> two =
      max(low, high) - max(clip.gap - radii, zero) < Reals<W>(margin) && clip.span > Reals<W>(Real(0.001));
  const Mask<W> from_high = (two && flip) || (!two && high < low);
  const Reals<W> first = select(from_high, high, low);
  const Reals<W> lift = select(flip, b.outline.radius, a.outline.radius) + half(min(low, high));
  const Points<W> local = clip.base + rotate(Points<W>{lift, select(from_high, clip.span, zero)}, clip.normal);

  const Points<W> offset = rotate(local, rotation);
  const Directions<W> normal = rotate(pick(flip, -clip.normal, clip.normal), rotation);
  const Points<W> on_a = depth_and_arm<W>(a.body.frame.origin - a.body.center + offset, normal);
  const Points<W> on_b = depth_and_arm<W>(a.body.frame.origin - b.body.center + offset, normal);
  return {normal,
          on_a.y,
          on_b.y,
          on_a.x,
          on_b.x,
          select(two, clip.span, zero),
          {first, select(two, select(flip, low, high), zero)},
          clip.gap - radii,
          two,
          clip.apart};
}

/// Any two parts. If one is a circle and the other is not, the circle is `b`.
Manifold<1> collide(const Side<1>& a, const Side<1>& b, Real margin);

TOPPLE_END
