#include "geometry/polygons.hpp"

TOPPLE_BEGIN

namespace {

// Separate functions, so that a machine with a small instruction cache loads only what it needs.
TOPPLE_NOINLINE Manifold<1> circles(const Side<1>& a, const Side<1>& b) { return collide_circles<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> mixed(const Side<1>& a, const Side<1>& b) { return collide_polygon_and_circle<1>(a, b); }
TOPPLE_NOINLINE Facing<1> boxes(const Side<1>& a, const Side<1>& b) { return face_boxes<1>(a, b); }
TOPPLE_NOINLINE Facing<1> polygons(const Side<1>& a, const Side<1>& b) { return face_polygons<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> clipped(const Facing<1>& facing, const Side<1>& a, const Side<1>& b, Real margin) {
  return clip_facing<1>(facing, a, b, margin);
}

}  // namespace

PairKind kind_of(const Outline<1>& a, const Vertex<1>* vertices_a, const Outline<1>& b, const Vertex<1>* vertices_b) {
  if (b.count == 0) return a.count == 0 ? PairKind::circles : PairKind::mixed;
  return !TOPPLE_OUTLINES || (is_box(a, vertices_a) && is_box(b, vertices_b)) ? PairKind::boxes : PairKind::polygons;
}

Manifold<1> collide(PairKind kind, const Side<1>& a, const Side<1>& b, Real margin) {
  if (kind == PairKind::circles) return circles(a, b);
  if (kind == PairKind::mixed) return mixed(a, b);
  return clipped(!TOPPLE_OUTLINES || kind == PairKind::boxes ? boxes(a, b) : polygons(a, b), a, b, margin);
}

TOPPLE_END
