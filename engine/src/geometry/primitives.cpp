// Circles, capsules, segments, boxes and chains.
#include "geometry/piece.hpp"
#include "geometry/ranges.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

/// A box without width or height is left as a line or a point, for its radius to fill.
int box_corners(const Geometry& box, Point* corners) {
  const Point extent = half(point(box.b));
  const bool wide = box.b.x >= min_length;
  const bool tall = box.b.y >= min_length;
  const Direction rotation = rotation_of(reduced(box.angle));
  const Point across = along(rotation, wide ? extent.x : Real(0));
  const Point up = along(left_of(rotation), tall ? extent.y : Real(0));
  corners[0] = point(box.a) - (across + up);
  corners[1] = point(box.a) + (across - up);
  corners[2] = point(box.a) + (across + up);
  corners[3] = point(box.a) - (across - up);
  if (wide && tall) return 4;
  corners[1] = corners[2];
  return 2;
}

}  // namespace

bool same_point(Point a, Point b) { return abs(a.x - b.x) < half(min_length) && abs(a.y - b.y) < half(min_length); }

Piece make_piece(const Point* points, int count, Real radius) {
  Piece piece;
  piece.radius = radius;
  piece.count = count == 1 ? 0 : count;
  // The middle of two chords, which is a box's exact centre and lies inside any convex piece.
  const int quarter = (count + 1) / 4;
  const int across = count / 2;
  piece.middle =
      half(half(points[0] + points[across]) + half(points[quarter] + points[count == 3 ? 2 : quarter + across]));
  for (int i = 0; i < piece.count; ++i) {
    const Direction normal = -left_of(polar(points[i + 1 == count ? 0 : i + 1] - points[i]).direction);
    piece.vertices[i] = {points[i], normal};
  }
  return piece;
}

Error cut_primitive(const Geometry& geometry, PieceSink sink, Real /*units*/) {
  if (geometry.type > ShapeType::polygon || !geometry.points.empty()) return Error::wrong_type;
  const bool is_box = geometry.type == ShapeType::polygon;
  if (!in_range(geometry.radius, 0, max_extent) || !within(geometry.a, max_extent) ||
      !within(geometry.b, is_box ? max_extent + max_extent : max_extent) || !is_valid(geometry.angle) ||
      (is_box && (geometry.b.x < Real(0) || geometry.b.y < Real(0)))) {
    return Error::invalid_value;
  }
  Point points[4] = {point(geometry.a), point(geometry.b)};
  int count = is_box ? box_corners(geometry, points) : geometry.type == ShapeType::circle ? 1 : 2;
  for (int i = 0; i < count; ++i) {
    if (!within(vec2(points[i]), max_extent)) return Error::invalid_value;
  }
  if (count == 2 && same_point(points[0], points[1])) count = 1;
  if (geometry.radius < min_length && (count == 1 || (is_box && count == 2))) return Error::degenerate_shape;
  return sink(make_piece(points, count, geometry.radius)) ? Error::none : Error::full;
}

Error cut_chain(const Geometry& geometry, PieceSink sink, Real units) {
  if (geometry.type != ShapeType::chain) return Error::wrong_type;
  const Span<const Vec2> points = geometry.points;
  if (!in_range(geometry.radius, 0, max_extent)) return Error::invalid_value;
  if (points.data == nullptr || points.empty()) return Error::degenerate_shape;
  for (const Vec2 corner : points) {
    if (!within(point_in_metres(corner, units), max_extent)) return Error::invalid_value;
  }
  Point ends[2] = {point(point_in_metres(points[0], units)), {}};
  size_t edges = 0;
  for (size_t i = 1; i < points.size + (geometry.loop && edges > 1 ? 1 : 0); ++i) {
    ends[1] = point(point_in_metres(points[i == points.size ? 0 : i], units));
    if (same_point(ends[0], ends[1])) continue;
    Piece piece = make_piece(ends, 2, geometry.radius);
    piece.edge = i - 1;
    if (!sink(piece)) return Error::full;
    ends[0] = ends[1];
    ++edges;
  }
  return edges == 0 ? Error::degenerate_shape : Error::none;
}

TOPPLE_END
