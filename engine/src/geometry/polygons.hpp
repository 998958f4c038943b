// Two convex cores: each is tested on the other's edge normals, and the facing edge is clipped to the best one.
#pragma once

#include "geometry/manifold.hpp"
#include "math/constants.hpp"

TOPPLE_BEGIN

/// Keeps parallel faces from taking turns as the reference.
inline constexpr Real reference_bias = Real(0.0001);

/// A reference edge and the edge that faces it, in a frame whose x axis is the reference's normal.
template <int W> struct Facing {
  Points<W> origin;        ///< Of that frame, from the first body's origin.
  Directions<W> rotation;  ///< Of that frame, in the world.
  Reals<W> surface;        ///< The reference edge's x.
  Reals<W> start, end;     ///< Its ends' y.
  Points<W> low, high;     ///< The facing edge's ends, with x counted from `surface`.
  Directions<W> normal;    ///< Of the facing edge.
  Reals<W> gap;            ///< Between the cores.
  Mask<W> flip;            ///< The reference is on the second part.
};

template <int W> TOPPLE_INLINE Edge<W> pick_edge(Mask<W> mask, const Edge<W>& yes, const Edge<W>& no) {
  return {pick(mask, yes.from, no.from), pick(mask, yes.to, no.to), pick(mask, yes.normal, no.normal),
          select(mask, yes.score, no.score)};
}

/// The edge of `hull` that `other` lies furthest outside of.
template <int W>
TOPPLE_INLINE Edge<W> separating_edge(const Hull<W>& hull, const Hull<W>& other, const PairEdge* forced, int side) {
  return best_edge<W>(hull, [&](const Vertex<W>& v) {
    if (forced != nullptr && (forced->side != side || &v != hull.at + forced->edge)) return Reals<W>(-unlimited);
    Reals<W> least = dot(other.at[0].position, v.normal);
    for (int k = 1; k < other.count; ++k) least = min(least, dot(other.at[k].position, v.normal));
    return least - dot(v.position, v.normal);
  });
}

/// `forced` is the reference face to take, or null for the one that the parts overlap least on.
template <int W>
TOPPLE_INLINE Facing<W> face_polygons(const Side<W>& a, const Side<W>& b, const PairEdge* forced = nullptr) {
  const Directions<W> rotation = a.body.frame.rotation;
  const Directions<W> turn = unrotate(b.body.frame.rotation, rotation);
  const Points<W> shift = unrotate(b.body.frame.origin - a.body.frame.origin, rotation);
  const Hull<W> hull_a(a);
  Hull<W> hull_b(b);
  for (int k = 0; k < hull_b.count; ++k) {
    hull_b.at[k] = {rotate(hull_b.at[k].position, turn) + shift, rotate(hull_b.at[k].normal, turn)};
  }
  hull_b.at[hull_b.count].position = hull_b.at[0].position;

  const Edge<W> of_a = separating_edge<W>(hull_a, hull_b, forced, 0);
  const Edge<W> of_b = separating_edge<W>(hull_b, hull_a, forced, 1);
  const Mask<W> flip = of_b.score > of_a.score + Reals<W>(reference_bias);
  const Edge<W> reference = pick_edge<W>(flip, of_b, of_a);
  const auto opposition = [&](const Vertex<W>& v) { return as<Real>(-dot(v.normal, reference.normal)); };
  Edge<W> facing = reference;
  if (any(flip)) facing = best_edge<W>(hull_a, opposition);
  if (!all(flip)) facing = pick_edge<W>(flip, facing, best_edge<W>(hull_b, opposition));
  return {rotate(reference.from, rotation),
          rotate(reference.normal, rotation),
          Reals<W>(0),
          Reals<W>(0),
          dot(reference.to - reference.from, left_of(reference.normal)),
          unrotate(facing.to - reference.from, reference.normal),
          unrotate(facing.from - reference.from, reference.normal),
          unrotate(facing.normal, reference.normal),
          reference.score,
          flip};
}

template <int W> struct Rectangle {
  Points<W> center;  ///< From its body's origin, along the world's axes.
  Points<W> half_size;

  template <class Part> TOPPLE_INLINE explicit Rectangle(const Part& side) {
    const Points<W> first = gather<Vertex, W>([&](int i) { return side.vertices[i]; }).position;
    const Points<W> third = gather<Vertex, W>([&](int i) { return side.vertices[i] + 2; }).position;
    center = turned<W>(half(first + third), side.body.frame.rotation);
    half_size = half(Points<W>{abs(first.x - third.x), abs(first.y - third.y)});
  }
};

/// Of four axes at right angles, the one that `sideways` and `backwards` name.
template <class M, class T> TOPPLE_INLINE Vector<T> quarter_turned(Vector<T> v, M sideways, M backwards) {
  const Vector<T> axis = pick(sideways, left_of(v), v);
  return pick(backwards, -axis, axis);
}

/// What `face_polygons` finds, in a third of the multiplications.
template <int W, class Part> TOPPLE_INLINE Facing<W> face_boxes(const Part& a, const Part& b) {
  const Reals<W> zero(0);
  const Rectangle<W> box_a(a);
  const Rectangle<W> box_b(b);
  const Directions<W> rotation_a = a.body.frame.rotation;
  const Directions<W> rotation_b = b.body.frame.rotation;
  const Directions<W> turn = unrotate(rotation_b, rotation_a);
  const Directions<W> slant{abs(turn.x), abs(turn.y)};
  const Points<W> between = b.body.frame.origin - a.body.frame.origin + box_b.center - box_a.center;
  const Points<W> seen_by_a = turned<W>(between, {rotation_a.x, -rotation_a.y});
  const Points<W> seen_by_b = turned<W>(-between, {rotation_b.x, -rotation_b.y});
  const auto gaps = [&](Points<W> seen, Points<W> own, Points<W> other) {
    return Points<W>{abs(seen.x) - dot(other, slant), abs(seen.y) - dot(Points<W>{other.y, other.x}, slant)} - own;
  };
  const Points<W> of_a = gaps(seen_by_a, box_a.half_size, box_b.half_size);
  const Points<W> of_b = gaps(seen_by_b, box_b.half_size, box_a.half_size);
  const Mask<W> flip = max(of_b.x, of_b.y) > max(of_a.x, of_a.y) + Reals<W>(reference_bias);

  const Points<W> gap = pick(flip, of_b, of_a);
  const Points<W> seen = pick(flip, seen_by_b, seen_by_a);
  const Points<W> own = pick(flip, box_b.half_size, box_a.half_size);
  const Points<W> other = pick(flip, box_a.half_size, box_b.half_size);
  const Mask<W> up = gap.y > gap.x;
  const Mask<W> back = select(up, seen.y, seen.x) < zero;
  const auto in_edge_frame = [&](auto v) { return pick(up, -left_of(pick(back, -v, v)), pick(back, -v, v)); };
  const Directions<W> axis = in_edge_frame(Directions<W>{turn.x, select(flip, -turn.y, turn.y)});
  const Mask<W> across = abs(axis.y) > abs(axis.x);
  const Directions<W> normal = quarter_turned(axis, across, select(across, -axis.y, axis.x) > Units<W>(0));
  const Reals<W> surface = select(up, own.y, own.x);
  const Reals<W> reach = select(up, own.x, own.y);
  const Points<W> middle =
      in_edge_frame(seen) + along(normal, select(across, other.y, other.x)) - Points<W>{surface, zero};
  const Points<W> to_low = along(left_of(normal), select(across, other.x, other.y));
  return {pick(flip, box_a.center + between, box_a.center),
          quarter_turned(pick(flip, rotation_b, rotation_a), up, back),
          surface,
          -reach,
          reach,
          middle + to_low,
          middle - to_low,
          normal,
          max(gap.x, gap.y),
          flip};
}

/// Two cores' contact in the reference edge's frame. `base` is on the reference core.
template <int W> struct Clip {
  Points<W> base;
  Reals<W> span, height[2], gap;
  Mask<W> apart;
  Mask<W> at_corner;     ///< Then the normal is not the frame's x axis, but
  Directions<W> normal;  ///< this.
};

/// Rounded cores may be nearest at two vertices, which no edge normal shows.
template <int W> TOPPLE_INLINE void round_corners(const Facing<W>& f, Mask<W> rounded, Clip<W>& clip) {
  const Reals<W> zero(0);
  const Mask<W> low_is_deeper = f.low.x < f.high.x;
  const Points<W> deep = pick(low_is_deeper, f.low, f.high);
  const Reals<W> past = cross(Points<W>{deep.x, deep.y - select(deep.y < f.start, f.start, f.end)}, f.normal);
  const Mask<W> at_deep =
      (deep.y < f.start || deep.y > f.end) && f.gap >= zero && select(low_is_deeper, -past, past) <= zero;
  const Mask<W> at_corner = rounded && (at_deep || clip.apart);
  if (!any(at_corner)) return;
  const Points<W> nearest_end = pick(at_deep, deep, pick(f.low.y > f.end, f.low, f.high));
  const Points<W> corner{zero, select(nearest_end.y < f.start, f.start, f.end)};
  const auto between = polar(nearest_end - corner);
  const auto either = [&](Reals<W> other) { return select(at_corner, between.length, other); };
  clip = {pick(at_corner, corner, clip.base),
          select(at_corner, zero, clip.span),
          {either(clip.height[0]), either(clip.height[1])},
          either(clip.gap),
          clip.apart && !at_corner,
          at_corner,
          between.direction};
}

/// A second point is kept if it is within `margin` of touching, or of the gap.
template <int W, class Part>
TOPPLE_INLINE Manifold<W> clip_facing(const Facing<W>& f, const Part& a, const Part& b, Reals<W> margin) {
  const Reals<W> zero(0);
  const Reals<W> secant = multiple(as<Real>(inverse_of_large(multiple(as<Real>(-f.normal.x), 64))), 64);
  const auto height = [&](Mask<W> cut, Reals<W> y, Reals<W> uncut) {
    if (!any(cut)) return uncut;
    const Reals<W> over_end = dot(Points<W>{zero, y} - f.high, f.normal) * secant;
    return select(cut, clamp(over_end, min(f.low.x, f.high.x), max(f.low.x, f.high.x)), uncut);
  };
  const Reals<W> start = clamp(f.low.y, f.start, f.end);
  Clip<W> clip{{zero, start},
               clamp(f.high.y, f.start, f.end) - start,
               {height(f.low.y < f.start, f.start, f.low.x), height(f.high.y > f.end, f.end, f.high.x)},
               f.gap,
               f.high.y < f.start || f.low.y > f.end,
               Mask<W>{},
               f.normal};
  const Reals<W> radii = TOPPLE_OUTLINES ? a.outline.radius + b.outline.radius : zero;
  if (any(radii > zero)) round_corners<W>(f, radii > zero, clip);
  const Mask<W> lip = clip.span < Reals<W>(seam_width) && f.normal.x < Units<W>(Unit(-0.99)) && radii == zero &&
                      multiple(min(clip.span, Reals<W>(1)), 16) < min(f.end - f.start, f.high.y - f.low.y);

  const Reals<W> low = clip.height[0] - radii;
  const Reals<W> high = clip.height[1] - radii;
  const Mask<W> two = max(low, high) - max(clip.gap - radii, zero) < margin && clip.span > Reals<W>(Real(0.001));
  const Mask<W> from_high = (two && f.flip) || (!two && high < low);
  const Reals<W> lift = select(f.flip, b.outline.radius, a.outline.radius) + half(min(low, high));
  Points<W> step_out{lift, select(from_high, clip.span, zero)};
  Directions<W> outward = f.rotation;
  if (any(clip.at_corner)) {
    step_out = pick(clip.at_corner, along(clip.normal, lift), step_out);
    outward = pick(clip.at_corner, rotate(clip.normal, f.rotation), outward);
  }
  const Points<W> offset = f.origin + rotate(clip.base + step_out + Points<W>{f.surface, zero}, f.rotation);
  const Directions<W> normal = pick(f.flip, -outward, outward);
  const Points<W> on_a = depth_and_arm<W>(a.body.frame.origin - a.body.center + offset, normal);
  const Points<W> on_b = depth_and_arm<W>(a.body.frame.origin - b.body.center + offset, normal);
  const Reals<W> place = start + select(from_high, clip.span, zero);
  const Mask<W> inside = min(place - f.start, f.end - place) > Reals<W>(contact_margin) && !clip.at_corner;
  return {normal,
          on_a.y,
          on_b.y,
          on_a.x,
          on_b.x,
          select(two, clip.span, zero),
          {select(from_high, high, low), select(two, select(f.flip, low, high), zero)},
          clip.gap - radii,
          two,
          clip.apart,
          lip,
          {inside && !f.flip, inside && f.flip}};
}

/// Where the three parts of a `Side` are kept, which spares copying them.
struct SideRef {
  const Placement<1>* body;
  const Outline<1>* outline;
  const Vertex<1>* vertices;
};

/// Two boxes on their way through `collide_boxes`.
struct BoxPair {
  SideRef sides[2];
  Real margin;
  union {
    Facing<1> facing;      ///< Between the stages.
    Manifold<1> manifold;  ///< The result.
  };
};

/// `collide` for several pairs. Each stage takes all of them before the next begins, so that its code stays in a
/// console's instruction cache.
void collide_boxes(Span<BoxPair> pairs);

TOPPLE_END
