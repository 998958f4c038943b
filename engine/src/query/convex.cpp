#include "query/convex.hpp"

TOPPLE_BEGIN

namespace {

/// Rises with a direction's angle, from -45 degrees round to 315.
TOPPLE_INLINE Angle bearing(Direction direction) {
  const Angle x = as<Angle>(direction.x), y = as<Angle>(direction.y);
  if (abs(x) > abs(y)) return x > Angle(0) ? y : Angle(3) - y;
  return y > Angle(0) ? Angle(1.5) - x : Angle(4.5) + x;
}

/// Goes round a piece's edges in the order of their bearings.
struct EdgeWalk {
  const Vertex<1>* vertices;
  int count, left, at = 0;
  Angle bearings[max_polygon_points];

  TOPPLE_INLINE EdgeWalk(const Vertex<1>* corners, int size) : vertices(corners), count(size), left(size) {
    for (int i = 0; i < count; ++i) {
      bearings[i] = bearing(vertices[i].normal);
      if (bearings[i] < bearings[at]) at = i;
    }
  }
  TOPPLE_INLINE Direction take() {
    const Direction normal = vertices[at].normal;
    at = at + 1 == count ? 0 : at + 1;
    --left;
    return normal;
  }
};

#if TOPPLE_FIXED
TOPPLE_INLINE uint64_t squared_length(Point a) {
  return static_cast<uint64_t>(int64_t{a.x.raw} * a.x.raw) + static_cast<uint64_t>(int64_t{a.y.raw} * a.y.raw);
}
#else
TOPPLE_INLINE float squared_length(Point a) { return dot(a, a); }
#endif

/// All the places of the probe's origin at which it overlaps the part, in the part's frame.
class Difference {
public:
  TOPPLE_INLINE Difference(const Probe& probe, const Probe& part)
      : part_(part),
        origin_(unrotate(probe.frame.origin - part.frame.origin, part.frame.rotation)),
        radius_(probe.outline.radius + part.outline.radius),
        corners_(part.vertices),
        count_(part.outline.count) {
    if (count_ == 0) {
      center_ = {part.outline.middle, {}};
      corners_ = &center_;
    }
    own_ = corners_;
    if (probe.outline.count != 0) {
      merge(probe);
    } else if (!is_zero(probe.outline.middle)) {
      origin_ = origin_ + rotate(probe.outline.middle, unrotate(probe.frame.rotation, part.frame.rotation));
    }
  }

  TOPPLE_INLINE bool cast(Direction world_direction, Real length, Touch& touch) const {
    const Direction way = unrotate(world_direction, part_.frame.rotation);
    // Each corner's offset to the side is found once, so a ray cannot slip between two edges that share it.
    Real aside[2 * max_polygon_points];
    aside[0] = cross(origin_ - corners_[0].position, way);
    for (int i = 1; i < count_; ++i) aside[i] = cross(origin_ - corners_[i].position, way);
    for (int i = 0; i < count_; ++i) {
      const int j = after(i);
      const Direction normal = corners_[i].normal;
      const Real shift = radius_ * cross(way, normal);
      if (aside[i] + shift < Real(0) || aside[j] + shift > Real(0) || aside[i] <= aside[j]) continue;
      const Unit facing = dot(normal, way);
      if (facing >= Unit(0)) continue;
      const Unit share = over<Unit>(aside[i] + shift, aside[i] - aside[j]);
      const Point from = corners_[i].position;
      const Real distance = dot(from - origin_ + (corners_[j].position - from) * share, way) + radius_ * facing;
      if (distance < Real(0) || distance > length) return false;
      touch = touch_at(distance, normal, i, share);
      return true;
    }
    int first = -1;
    Real distance = 0, depth = 0;
    for (int i = 0; i < max(count_, 1); ++i) {
      if (abs(aside[i]) >= radius_) continue;
      const Real half_chord = nearest<Real>(root(scaled(radius_ - aside[i]) * scaled(radius_ + aside[i])));
      const Real entry = dot(corners_[i].position - origin_, way) - half_chord;
      if (first < 0 || entry < distance) first = i, distance = entry, depth = half_chord;
    }
    if (first < 0 || distance < Real(0) || distance > length) return false;
    touch = touch_at(distance, polar(rotate(Point{-depth, -aside[first]}, way)).direction, first, 0);
    return true;
  }

  TOPPLE_INLINE Touch nearest_to_origin() const {
    int outermost = 0, facing = -1;
    Real farthest = 0, clearance = 0;
    for (int i = 0; i < count_; ++i) {
      const Real gap = dot(origin_ - corners_[i].position, corners_[i].normal);
      if (i == 0 || gap > farthest) outermost = i, farthest = gap;
      if ((facing < 0 || gap > clearance) && past(i, i) >= Real(0) && past(after(i), i) <= Real(0)) {
        facing = i;
        clearance = gap;
      }
    }
    // Beyond the end of a bare line no edge has the origin outside it either, but none faces it.
    const bool inside = count_ > 2 && farthest <= Real(0) && (facing >= 0 || farthest < Real(-1e-4));
    if (inside) facing = outermost, clearance = farthest;
    if (inside || (facing >= 0 && (clearance > Real(0) || count_ == 2))) {
      const Real from = past(facing, facing), span = from - past(after(facing), facing);
      const Unit share = span > Real(0) ? over<Unit>(clamp(from, Real(0), span), span) : Unit(0);
      return touch_at(clearance - radius_, corners_[facing].normal, facing, share);
    }
    int closest = 0;
    for (int i = 1; i < count_; ++i) {
      if (squared_length(origin_ - corners_[i].position) < squared_length(origin_ - corners_[closest].position)) {
        closest = i;
      }
    }
    const auto offset = polar(origin_ - corners_[closest].position);
    return touch_at(offset.length - radius_, offset.direction, closest, 0);
  }

private:
  TOPPLE_INLINE int after(int i) const { return i + 1 >= count_ ? 0 : i + 1; }
  /// How far the origin is past a corner, along an edge.
  TOPPLE_INLINE Real past(int corner, int edge) const {
    return cross(corners_[corner].position - origin_, corners_[edge].normal);
  }

  void merge(const Probe& probe) {
    const Direction turn = -unrotate(probe.frame.rotation, part_.frame.rotation);
    Vertex<1> mirrored[max_polygon_points];
    for (int i = 0; i < probe.outline.count; ++i) {
      mirrored[i] = {rotate(probe.vertices[i].position, turn), rotate(probe.vertices[i].normal, turn)};
    }
    EdgeWalk own(corners_, count_), other(mirrored, probe.outline.count);
    count_ += other.count;
    for (int i = 0; i < count_; ++i) {
      sources_[i] = static_cast<uint8_t>(own.at);
      merged_[i].position = own_[own.at].position + mirrored[other.at].position;
      const bool mine = other.left == 0 || (own.left != 0 && own.bearings[own.at] <= other.bearings[other.at]);
      merged_[i].normal = mine ? own.take() : other.take();
    }
    corners_ = merged_;
  }

  /// At `share` of the way along the edge that starts at corner i.
  TOPPLE_INLINE Touch touch_at(Real distance, Direction normal, int i, Unit share) const {
    const Point from = own_[corners_ == own_ ? i : sources_[i]].position;
    const Point to = own_[corners_ == own_ ? after(i) : sources_[after(i)]].position;
    const Point local = from + (to - from) * share + along(normal, part_.outline.radius);
    return {distance, rotate(normal, part_.frame.rotation), part_.frame.origin + rotate(local, part_.frame.rotation)};
  }

  const Probe& part_;
  Point origin_;
  Real radius_;
  const Vertex<1>* corners_;  ///< Has one even if `count_` is 0.
  const Vertex<1>* own_;      ///< The part's.
  int count_;
  Vertex<1> center_;
  Vertex<1> merged_[2 * max_polygon_points];
  uint8_t sources_[2 * max_polygon_points];  ///< The part's corner in each merged one.
};

}  // namespace

Touch nearest_touch(const Probe& probe, const Probe& part) { return Difference(probe, part).nearest_to_origin(); }

bool cast_probe(const Probe& probe, Direction direction, Real length, const Probe& part, Touch& touch) {
  return Difference(probe, part).cast(direction, length, touch);
}

TOPPLE_END
