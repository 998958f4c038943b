// Any simple outline, cut into convex pieces along diagonals. Which side a point is on is decided
// exactly, in integers, so that no rounding can leave a piece without a diagonal.
#include "geometry/piece.hpp"
#include "geometry/ranges.hpp"

TOPPLE_BEGIN

namespace {

/// m. A corner that stands out by less counts as a point on a straight edge.
constexpr Real straightness = Real(1.0 / 16384);

/// An outline as places in the game's points.
struct Ring {
  uint16_t* at;
  int count;

  int before(int i) const { return i == 0 ? count - 1 : i - 1; }
  int after(int i) const { return i + 1 == count ? 0 : i + 1; }
  void reverse(int first, int end) const {
    while (first < --end) swap(at[first++], at[end]);
  }
};

class Splitter {
public:
  Splitter(const Geometry& geometry, PieceSink sink, Real units)
      : points_(geometry.points), units_(units), radius_(geometry.radius), sink_(sink) {
#if !TOPPLE_FIXED
    float largest = min_length;
    for (const Vec2 corner : points_) largest = max(largest, max(abs(corner.x), abs(corner.y)) / units);
    while (largest * scale_ < 0x1p28F) scale_ *= 2;
#endif
  }

  Error cut(Ring ring) {
    straighten(ring);
    if (ring.count < 3) return Error::degenerate_shape;
    for (int i = 0; i < ring.count; ++i) {
      if (meets_edge(ring, i, ring.after(i), i + 2)) return Error::self_intersecting;
    }
    int lowest = 0;
    for (int i = 1; i < ring.count; ++i) {
      const Spot a = spot(ring, i), b = spot(ring, lowest);
      if (a.y < b.y || (a.y == b.y && a.x < b.x)) lowest = i;
    }
    if (is_reflex(ring, lowest)) ring.reverse(0, ring.count);
    const Error error = split(ring);
    return error == Error::none && pieces_ == 0 ? Error::degenerate_shape : error;
  }

private:
  using Spot = Vector<int32_t>;

  Point corner(const Ring& ring, int i) const { return point(point_in_metres(points_[ring.at[i]], units_)); }

  Spot spot(const Ring& ring, int i) const {
    const Point p = corner(ring, i);
#if TOPPLE_FIXED
    return {p.x.raw, p.y.raw};
#else
    return {static_cast<int32_t>(p.x * scale_), static_cast<int32_t>(p.y * scale_)};
#endif
  }

  /// 1 if c is left of the line from a to b, -1 if right and 0 if on it.
  static int side(Spot a, Spot b, Spot c) {
    const int64_t left = int64_t{b.x - a.x} * (c.y - a.y);
    const int64_t right = int64_t{b.y - a.y} * (c.x - a.x);
    return left > right ? 1 : left < right ? -1 : 0;
  }

  bool is_reflex(const Ring& ring, int i) const {
    return side(spot(ring, ring.before(i)), spot(ring, i), spot(ring, ring.after(i))) < 0;
  }

  /// Drops repeated points, points on a straight line and spikes without width.
  void straighten(Ring& ring) const {
    for (int i = 0, sound = 0; sound < ring.count && ring.count >= 3;) {
      const Point a = corner(ring, ring.before(i)), b = corner(ring, i), c = corner(ring, ring.after(i));
      if (!same_point(a, b) && !same_point(a, c) && abs(cross(b - a, polar(c - a).direction)) > straightness) {
        i = ring.after(i);
        ++sound;
        continue;
      }
      --ring.count;
      for (int k = i; k < ring.count; ++k) ring.at[k] = ring.at[k + 1];
      i = ring.before(i);
      sound = 0;
    }
  }

  /// Whether the line from corner i to corner j crosses or touches an edge from `first` on that ends at neither.
  bool meets_edge(const Ring& ring, int i, int j, int first) const {
    const Spot a = spot(ring, i), b = spot(ring, j);
    for (int k = first; k < ring.count; ++k) {
      const int next = ring.after(k);
      if (k == i || k == j || next == i || next == j) continue;
      const Spot c = spot(ring, k), d = spot(ring, next);
      if (max(a.x, b.x) < min(c.x, d.x) || max(c.x, d.x) < min(a.x, b.x) || max(a.y, b.y) < min(c.y, d.y) ||
          max(c.y, d.y) < min(a.y, b.y)) {
        continue;
      }
      if (side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0) return true;
    }
    return false;
  }

  enum class Opening { outside, inside, cures };

  /// How a diagonal towards j leaves corner i. It cures a reflex corner if both halves are convex.
  Opening opening(const Ring& ring, int i, int j) const {
    const Spot here = spot(ring, i), goal = spot(ring, j);
    const int of_last = side(spot(ring, ring.before(i)), here, goal);
    const int of_next = side(here, spot(ring, ring.after(i)), goal);
    if (!is_reflex(ring, i)) return of_last > 0 && of_next > 0 ? Opening::inside : Opening::outside;
    if (of_last <= 0 && of_next <= 0) return Opening::outside;
    return of_last >= 0 && of_next >= 0 ? Opening::cures : Opening::inside;
  }

  /// The far end of the best diagonal from a reflex corner: short, and curing as much as it can.
  int partner_of(const Ring& ring, int i) const {
    int best = -1;
    int32_t best_price = INT32_MAX;
    // Nearest in the ring first, as those tend to be cheap and spare the rest the test against every edge.
    for (int step = 4; step < ring.count + 1; ++step) {
      const int j = (i + ((step & 1) != 0 ? ring.count - step / 2 : step / 2)) % ring.count;
      const Opening here = opening(ring, i, j), there = opening(ring, j, i);
      if (here == Opening::outside || there == Opening::outside) continue;
      const Spot way = spot(ring, j) - spot(ring, i);
      const int32_t x = abs(way.x) >> 1, y = abs(way.y) >> 1;
      const int32_t price =
          (max(x, y) + min(x, y) / 2) >> ((here == Opening::cures ? 3 : 0) + (there == Opening::cures ? 1 : 0));
      if (price < best_price && !meets_edge(ring, i, j, 0)) best = j, best_price = price;
    }
    return best;
  }

  /// Uses two places past the ring's end for each level of recursion. That goes into the smaller half.
  Error split(Ring ring) {
    for (;;) {
      int i = 0;
      while (i < ring.count && !is_reflex(ring, i)) ++i;
      if (i == ring.count) return emit(ring) ? Error::none : Error::full;
      int j = partner_of(ring, i);
      if (j < 0) return Error::self_intersecting;
      if ((j - i + ring.count) % ring.count < ring.count / 2) swap(i, j);
      // Turned so that the larger half runs from place 0 to place `last`.
      const int last = (j - i + ring.count) % ring.count;
      ring.reverse(0, i);
      ring.reverse(i, ring.count);
      ring.reverse(0, ring.count);
      for (int k = ring.count; k > last; --k) ring.at[k] = ring.at[k - 1];
      ring.at[ring.count + 1] = ring.at[0];
      if (const Error error = split({ring.at + last + 1, ring.count - last + 1}); error != Error::none) return error;
      ring.count = last + 1;
    }
  }

  /// A convex ring with too many corners goes as wedges round its middle, since slices of its rim would be slivers.
  bool emit(Ring ring) {
    straighten(ring);
    if (ring.count < 3) return true;
    ++pieces_;
    Point corners[max_polygon_points];
    if (ring.count <= max_polygon_points) {
      for (int i = 0; i < ring.count; ++i) corners[i] = corner(ring, i);
      return sink_(make_piece(corners, ring.count, radius_));
    }
    Vector<Scaled> sum{Scaled(0), Scaled(0)};
    for (int i = 0; i < ring.count; ++i) sum = sum + scaled(corner(ring, i) - corner(ring, 0));
    const Point hub = corners[0] = corner(ring, 0) + nearest<Real>(sum * (Scaled(1) / scaled(ring.count)));
    const int wedges = max(3, (ring.count + max_polygon_points - 3) / (max_polygon_points - 2));
    const int most = 2 + (ring.count + wedges - 1) / wedges;
    for (int i = 0; i < ring.count;) {
      int count = 2;
      corners[1] = corner(ring, i);
      const Direction spoke = polar(corners[1] - hub).direction;
      do {
        corners[count++] = corner(ring, ring.after(i++));
      } while (count < most && i < ring.count && cross(corner(ring, ring.after(i)) - hub, spoke) < -min_length);
      if (!sink_(make_piece(corners, count, radius_))) return false;
    }
    return true;
  }

  Span<const Vec2> points_;
  Real units_;
  Real radius_;
  PieceSink sink_;
  int pieces_ = 0;
#if !TOPPLE_FIXED
  float scale_ = 1;
#endif
};

}  // namespace

Error cut_polygon(const Geometry& geometry, PieceSink sink, Real units) {
  if (geometry.type != ShapeType::polygon) return Error::wrong_type;
  const Span<const Vec2> points = geometry.points;
  if (points.empty()) return cut_primitive(geometry, sink);
  if (points.data == nullptr || !in_range(geometry.radius, 0, max_extent)) return Error::invalid_value;
  if (points.size > UINT16_MAX) return Error::too_many_points;
  uint16_t places[max_outline_points + 32];
  Ring ring{places, 0};
  for (size_t i = 0; i < points.size; ++i) {
    if (!within(point_in_metres(points[i], units), max_extent)) return Error::invalid_value;
    if (i != 0 && points[i] == points[i + 1 == points.size ? 0 : i - 1]) continue;
    if (ring.count == max_outline_points) return Error::too_many_points;
    places[ring.count++] = static_cast<uint16_t>(i);
  }
  return Splitter(geometry, sink, units).cut(ring);
}

TOPPLE_END
