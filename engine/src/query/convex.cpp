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

/// How far `origin` is past a corner, along an edge.
TOPPLE_INLINE Real past(Point origin, const Vertex<1>& corner, const Vertex<1>& edge) {
  return cross(corner.position - origin, edge.normal);
}

}  // namespace

Unit share_of(Real part, Real whole) {
#if TOPPLE_FIXED
  // Two hardware divisions of 15 bits each, which take a third of the time of the general one.
  if (part >= whole) return 1;
  const int shift = leading_zeros(bits_of(whole)) - 1;
  const uint32_t top = bits_of(part) << shift, bottom = bits_of(whole) << shift, rough = (bottom >> 15) + 1;
  const uint32_t high = top / rough;
  const auto rest = static_cast<uint32_t>(((uint64_t{top} << 15) - uint64_t{high} * bottom) >> 1);
  return Unit::from_raw(static_cast<int32_t>((high << 15) + (rest / rough << 1)));
#else
  return part / whole;
#endif
}

void Difference::set(const Probe& probe, const Probe& part) {
  frame_ = part.frame;
  turned_ = !is_upright(frame_.rotation);
  origin_ = to_part(probe.frame.origin - frame_.origin);
  part_radius_ = part.outline.radius;
  radius_ = probe.outline.radius + part_radius_;
  count_ = part.outline.count;
  corners_ = part.vertices;
  if (count_ == 0) {
    center_ = {part.outline.middle, {}};
    corners_ = &center_;
  }
  own_ = corners_;
  if (probe.outline.count == 2 && count_ != 0) {
    merge_line(probe);
  } else if (probe.outline.count != 0) {
    merge(probe);
  } else if (!is_zero(probe.outline.middle)) {
    origin_ = origin_ + rotate(probe.outline.middle, to_part(probe.frame.rotation));
  }
}

TOPPLE_NOINLINE void Difference::merge(const Probe& probe) {
  const Direction turn = -to_part(probe.frame.rotation);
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

// A capsule or a segment needs no sorting. Each edge of the part moves by the end of the line that would meet it,
// and the line itself goes in at the two corners where that end changes.
TOPPLE_NOINLINE void Difference::merge_line(const Probe& probe) {
  Point ends[] = {probe.vertices[0].position, probe.vertices[1].position};
  Direction side = probe.vertices[0].normal;
  if (const Direction turn = to_part(probe.frame.rotation); !is_upright(turn)) {
    for (Point& end : ends) end = rotate(end, turn);
    side = rotate(side, turn);
  }
  const auto end_for = [side](Direction normal) TOPPLE_INLINE_LAMBDA {
    const Unit lean = side.y == Unit(0) ? (side.x > Unit(0) ? normal.y : -normal.y) : cross(side, normal);
    // An edge that is parallel to the line, but for rounding, must take the other end than its opposite does.
    return (abs(lean) > Unit(1e-7) ? lean : dot(side, normal)) > Unit(0) ? 0 : 1;
  };
  const int own_count = count_;
  int count = 0, end = end_for(own_[own_count - 1].normal);
  for (int i = 0; i < own_count; ++i) {
    const Vertex<1> corner = own_[i];
    if (const int next = end_for(corner.normal); next != end) {
      sources_[count] = static_cast<uint8_t>(i);
      merged_[count++] = {corner.position - ends[end], next == 0 ? side : -side};
      end = next;
    }
    sources_[count] = static_cast<uint8_t>(i);
    merged_[count++] = {corner.position - ends[end], corner.normal};
  }
  count_ = count;
  corners_ = merged_;
}

/// At `share` of the way along the edge that starts at corner i.
TOPPLE_NOINLINE Touch Difference::touch_at(Real distance, Direction normal, int i, Unit share) const {
  const Point from = source(i);
  Point local = from + (source(after(i)) - from) * share;
  if (part_radius_ != Real(0)) local = local + along(normal, part_radius_);
  return {distance, to_world(normal), frame_.origin + to_world(local)};
}

bool Difference::cast(Point shift, Direction direction, Real length, Touch& touch) const {
  const Point origin = is_zero(shift) ? origin_ : origin_ + to_part(shift);
  const Direction way = to_part(direction);
  // Each corner's offset to the side is found once, so a ray cannot slip between two edges that share it.
  Real aside[2 * max_polygon_points];
  Real next = aside[0] = cross(origin - corners_[0].position, way);
  for (int i = 0; i < count_; ++i) {
    const int j = after(i);
    const Real own = next;
    next = aside[j] = j == 0 ? aside[0] : cross(origin - corners_[j].position, way);
    if (own <= next) continue;
    const Direction normal = corners_[i].normal;
    const Real bulge = radius_ == Real(0) ? Real(0) : radius_ * cross(way, normal);
    if (own + bulge < Real(0) || next + bulge > Real(0)) continue;
    const Unit facing = dot(normal, way);
    if (facing >= Unit(0)) continue;
    const Unit share = share_of(own + bulge, own - next);
    const Point from = corners_[i].position, met = from + (corners_[j].position - from) * share;
    const Real distance = dot(met - origin, way) + (radius_ == Real(0) ? Real(0) : radius_ * facing);
    if (distance < Real(0) || distance > length) return false;
    const bool is_bare = corners_ == own_ && radius_ == Real(0);
    touch = is_bare ? Touch{distance, to_world(normal), frame_.origin + to_world(met)}
                    : touch_at(distance, normal, i, share);
    return true;
  }
  return radius_ != Real(0) && cast_at_corners(origin, way, length, aside, touch);
}

TOPPLE_NOINLINE bool Difference::cast_at_corners(Point origin, Direction way, Real length, const Real* aside,
                                                 Touch& touch) const {
  int first = -1;
  Real distance = 0, depth = 0;
  for (int i = 0; i < max(count_, 1); ++i) {
    if (abs(aside[i]) >= radius_) continue;
    const Real ahead = dot(corners_[i].position - origin, way);
    if (ahead - radius_ > (first < 0 ? length : distance)) continue;
    const Real half_chord = nearest<Real>(root(scaled(radius_ - aside[i]) * scaled(radius_ + aside[i])));
    if (first < 0 || ahead - half_chord < distance) first = i, distance = ahead - half_chord, depth = half_chord;
  }
  if (first < 0 || distance < Real(0) || distance > length) return false;
  touch = touch_at(distance, polar(rotate(Point{-depth, -aside[first]}, way)).direction, first, 0);
  return true;
}

Touch Difference::nearest_touch(Point shift) const {
  const Point origin = is_zero(shift) ? origin_ : origin_ + to_part(shift);
  int outermost = 0, facing = -1;
  Real farthest = 0, clearance = 0;
  for (int i = 0; i < count_; ++i) {
    const Vertex<1>& edge = corners_[i];
    const Real gap = dot(origin - edge.position, edge.normal);
    if (i == 0 || gap > farthest) outermost = i, farthest = gap;
    if ((facing < 0 || gap > clearance) && past(origin, edge, edge) >= Real(0) &&
        past(origin, corners_[after(i)], edge) <= Real(0)) {
      facing = i;
      clearance = gap;
    }
  }
  // Beyond the end of a bare line no edge has the origin outside it either, but none faces it.
  const bool inside = count_ > 2 && farthest <= Real(0) && (facing >= 0 || farthest < Real(-1e-4));
  if (inside) facing = outermost, clearance = farthest;
  if (inside || (facing >= 0 && (clearance > Real(0) || count_ == 2))) {
    const Vertex<1>& edge = corners_[facing];
    const Real from = past(origin, edge, edge), span = from - past(origin, corners_[after(facing)], edge);
    const Unit share = span > Real(0) ? share_of(clamp(from, Real(0), span), span) : Unit(0);
    return touch_at(clearance - radius_, edge.normal, facing, share);
  }
  int closest = 0;
  for (int i = 1; i < count_; ++i) {
    if (squared_length(origin - corners_[i].position) < squared_length(origin - corners_[closest].position))
      closest = i;
  }
  const auto offset = polar(origin - corners_[closest].position);
  return touch_at(offset.length - radius_, offset.direction, closest, 0);
}

Face Difference::face() const {
  if (count_ == 0) {
    const auto offset = polar(origin_ - center_.position);
    return {to_world(offset.direction), offset.length - radius_, 0, -1, {}, false};
  }
  int best = 0;
  Real gap = 0;
  for (int i = 0; i < count_; ++i) {
    const Point offset = origin_ - corners_[i].position;
    const Real own = dot(offset, corners_[i].normal);
    // Of two edges in one line, the one that the origin is beside.
    if (i == 0 || own > gap ||
        (own == gap &&
         (i == best + 1) == (past(origin_, corners_[i == best + 1 ? i : best], corners_[i]) >= Real(0)))) {
      best = i, gap = own;
    }
  }
  const Vertex<1>& edge = corners_[best];
  const Real start = past(origin_, edge, edge);
  const Point from = source(best), to = source(after(best));
  return {to_world(edge.normal),
          gap - radius_,
          start,
          start - past(origin_, corners_[after(best)], edge),
          frame_.origin + to_world(part_radius_ == Real(0) ? from : from + along(edge.normal, part_radius_)),
          from.x != to.x || from.y != to.y};
}

Touch nearest_touch(const Probe& probe, const Probe& part) {
  Difference difference;
  difference.set(probe, part);
  return difference.nearest_touch({});
}

// Told that nothing is round, the compiler keeps the whole difference in registers.
TOPPLE_FLATTEN bool cast_ray_at_polygon(const Probe& ray, Direction direction, Real length, const Probe& part,
                                        Touch& touch) {
  const Outline<1> polygon{{}, 0, part.outline.count};
  if (polygon.count == 0) return false;
  Difference difference;
  difference.set(point_probe(ray.frame.origin), {polygon, part.vertices, part.frame});
  return difference.cast({}, direction, length, touch);
}

TOPPLE_FLATTEN bool cast_at_piece(const Probe& probe, Direction direction, Real length, const Probe& part,
                                  Touch& touch) {
  Difference difference;
  difference.set(probe, part);
  return difference.cast({}, direction, length, touch);
}

TOPPLE_END
