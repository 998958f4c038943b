// Cutting a game's geometry into convex pieces. It mends what it can and touches no world.
#pragma once

#include "geometry/outline.hpp"
#include "topple/definitions.hpp"

TOPPLE_BEGIN

struct Piece : Outline<1> {
  Vertex<1> vertices[max_polygon_points];
  size_t edge;  ///< Only of a chain: the point at which it starts.
};

/// Returns false to stop the cutter, which then reports `Error::full`.
using PieceSink = Callback<bool(const Piece&)>;
/// The geometry is in metres, but for the points that it refers to, of which `units` make a metre.
using Cutter = Error (*)(const Geometry& geometry, PieceSink sink, Real units);

TOPPLE_INLINE Vec2 point_in_metres(Vec2 given, Real units) {
  return !TOPPLE_UNITS || units == Real(1) || !is_valid(given) ? given : Vec2{given.x / units, given.y / units};
}

/// One point makes a circle and two a capsule; more must be convex and anticlockwise.
Piece make_piece(const Point* points, int count, Real radius);
bool same_point(Point a, Point b);

Error cut_primitive(const Geometry& geometry, PieceSink sink, Real units = 1);
Error cut_polygon(const Geometry& geometry, PieceSink sink, Real units = 1);
Error cut_chain(const Geometry& geometry, PieceSink sink, Real units = 1);
Error cut_tile_grid(const Geometry& geometry, PieceSink sink, Real units = 1);
Error cut_anything(const Geometry& geometry, PieceSink sink, Real units = 1);

TOPPLE_END
