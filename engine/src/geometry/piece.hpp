// Cutting a game's geometry into convex pieces. It mends what it can and touches no world.
#pragma once

#include "geometry/outline.hpp"
#include "topple/definitions.hpp"

TOPPLE_BEGIN

struct Piece : Outline<1> {
  Vertex<1> vertices[max_polygon_points];
};

/// Returns false to stop the cutter, which then reports `Error::full`.
using PieceSink = Callback<bool(const Piece&)>;
using Cutter = Error (*)(const Geometry& geometry, PieceSink sink);

/// One point makes a circle and two a capsule; more must be convex and anticlockwise.
Piece make_piece(const Point* points, int count, Real radius);
bool same_point(Point a, Point b);

Error cut_primitive(const Geometry& geometry, PieceSink sink);
Error cut_polygon(const Geometry& geometry, PieceSink sink);
Error cut_chain(const Geometry& geometry, PieceSink sink);
Error cut_tile_grid(const Geometry& geometry, PieceSink sink);
Error cut_anything(const Geometry& geometry, PieceSink sink);

TOPPLE_END
