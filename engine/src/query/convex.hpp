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

inline constexpr Outline<1> bare_point{};

/// A convex piece that stands somewhere in the world.
struct Probe {
  const Outline<1>& outline;
  const Vertex<1>* vertices;
  Frame<1> frame;

  TOPPLE_INLINE Box box() const {
    return &outline == &bare_point ? Box{frame.origin, frame.origin}
                                   : bounds_of(outline, vertices, frame.origin, frame.rotation);
  }
};

inline constexpr Direction upright{1, 0};

TOPPLE_INLINE bool is_upright(Direction rotation) { return rotation.y == Unit(0) && rotation.x == Unit(1); }

TOPPLE_INLINE Probe point_probe(Point at) { return {bare_point, nullptr, {at, upright}}; }
TOPPLE_INLINE Probe probe_of(const Core& core, const Shape& part) {
  return {part, vertices_of(core, part), core.bodies[part.body].frame};
}

/// One edge of a `Difference`, in the world. The probe's origin cannot meet the part while it stays outside the edge.
struct Face {
  Direction normal;
  Real gap;       ///< From the edge to the origin; negative behind it.
  Real past;      ///< How far the origin is along the edge, anticlockwise.
  Real length;    ///< Negative if the difference is a circle, and has no edges.
  Point contact;  ///< Where the two touch while the origin is at the edge's start.
  bool slides;    ///< Whether that point moves along with the origin; or else it is a corner of the part.
};

/// All the places of a probe's origin at which it overlaps a part. It stays true while the probe moves without
/// turning, so `shift` may say how far it has moved since `set`. It must not be copied.
class Difference {
public:
  void set(const Probe& probe, const Probe& part);

  /// False if the probe misses the part within `length`, or starts inside it.
  bool cast(Point shift, Direction direction, Real length, Touch& touch) const;
  Touch nearest_touch(Point shift) const;
  /// The edge that the origin is farthest outside of.
  Face face() const;

private:
  int after(int i) const { return i + 1 >= count_ ? 0 : i + 1; }
  template <class T> Vector<T> to_part(Vector<T> world) const {
    return turned_ ? unrotate(world, frame_.rotation) : world;
  }
  template <class T> Vector<T> to_world(Vector<T> local) const {
    return turned_ ? rotate(local, frame_.rotation) : local;
  }
  /// The part's own corner in one of the difference.
  Point source(int i) const { return own_[corners_ == own_ ? i : sources_[i]].position; }
  void merge(const Probe& probe);
  void merge_line(const Probe& probe);
  bool cast_at_corners(Point origin, Direction way, Real length, const Real* aside, Touch& touch) const;
  Touch touch_at(Real distance, Direction normal, int i, Unit share) const;

  Frame<1> frame_;  ///< The part's; all that follows is in it.
  bool turned_;
  Point origin_;
  Real radius_, part_radius_;
  const Vertex<1>* corners_;  ///< Has one even if `count_` is 0.
  const Vertex<1>* own_;      ///< The part's.
  int count_;
  Vertex<1> center_;
  Vertex<1> merged_[2 * max_polygon_points];
  uint8_t sources_[2 * max_polygon_points];
};

/// part / whole, for a part from 0 to the whole, which is positive.
Unit share_of(Real part, Real whole);

Touch nearest_touch(const Probe& probe, const Probe& part);

bool cast_at_piece(const Probe& probe, Direction direction, Real length, const Probe& part, Touch& touch);
bool cast_ray_at_polygon(const Probe& ray, Direction direction, Real length, const Probe& part, Touch& touch);
/// False if the probe misses the part within `length`, or starts inside it.
TOPPLE_INLINE bool cast_probe(const Probe& probe, Direction direction, Real length, const Probe& part, Touch& touch) {
  const bool is_sharp = &probe.outline == &bare_point && part.outline.radius == Real(0) && part.outline.count != 0;
  return (is_sharp ? cast_ray_at_polygon : cast_at_piece)(probe, direction, length, part, touch);
}

TOPPLE_END
