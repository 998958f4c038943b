#include "geometry/polygons.hpp"

TOPPLE_BEGIN

namespace {

// Separate functions, so that a machine with a small instruction cache loads only what it needs.
TOPPLE_NOINLINE Manifold<1> circles(const Side<1>& a, const Side<1>& b) { return collide_circles<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> mixed(const Side<1>& a, const Side<1>& b) { return collide_polygon_and_circle<1>(a, b); }
TOPPLE_NOINLINE Facing<1> boxes(const Side<1>& a, const Side<1>& b) { return face_boxes<1>(a, b); }
TOPPLE_NOINLINE Facing<1> polygons(const Side<1>& a, const Side<1>& b, const PairEdge* forced = nullptr) {
  return face_polygons<1>(a, b, forced);
}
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

Manifold<1> collide_through(PairEdge face, const Side<1>& a, const Side<1>& b, Real margin) {
  if (b.outline.count != 0) return clipped(polygons(a, b, &face), a, b, margin);
  const Vertex<1>& corner = a.vertices[0][face.edge];
  const Direction normal = rotate(corner.normal, a.body.frame.rotation);
  const Point middle = b.body.frame.origin + rotate(b.outline.middle, b.body.frame.rotation);
  const Real height =
      dot(middle - a.body.frame.origin, normal) - dot(corner.position, corner.normal) - a.outline.radius;
  return one_point<1>(normal, depth_and_arm<1>(middle - a.body.center, normal) - Point{height, 0},
                      depth_and_arm<1>(middle - b.body.center, normal) - Point{b.outline.radius, 0},
                      height - b.outline.radius);
}

int edge_towards(const Side<1>& part, Direction direction) {
  const Direction local = unrotate(direction, part.body.frame.rotation);
  int best = 0;
  for (int i = 1; i < part.outline.count; ++i) {
    if (dot(part.vertices[0][i].normal, local) > dot(part.vertices[0][best].normal, local)) best = i;
  }
  return best;
}

TOPPLE_NOINLINE Real extent_of(const Frame<1>& frame, const Outline<1>& outline, const Vertex<1>* vertices,
                               Point origin, Direction direction) {
  const Direction local = unrotate(direction, frame.rotation);
  Real most = dot(outline.count == 0 ? outline.middle : vertices[0].position, local);
  for (int i = 1; i < outline.count; ++i) most = max(most, dot(vertices[i].position, local));
  return most + outline.radius + dot(frame.origin - origin, direction);
}

TOPPLE_END
