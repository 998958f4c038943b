#include "geometry/polygons.hpp"

TOPPLE_BEGIN

namespace {

// Separate functions, so that a machine with a small instruction cache loads only what it needs.
TOPPLE_NOINLINE Manifold<1> circles(const Side<1>& a, const Side<1>& b) { return collide_circles<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> mixed(const Side<1>& a, const Side<1>& b) { return collide_polygon_and_circle<1>(a, b); }
TOPPLE_NOINLINE Facing<1> polygons(const Side<1>& a, const Side<1>& b, const PairEdge* forced) {
  return face_polygons<1>(a, b, forced);
}

/// Reads like a `Side`.
struct SideView {
  TOPPLE_INLINE explicit SideView(const SideRef& side)
      : body(*side.body), outline(*side.outline), vertices{side.vertices} {}

  const Placement<1>& body;
  const Outline<1>& outline;
  const Vertex<1>* vertices[1];
};

// These two store their results field by field. GCC would build a whole record on the stack, and copy it in a loop.
TOPPLE_NOINLINE void face_all(BoxPair* pair, const BoxPair* end) {
  for (; pair != end; ++pair) {
    const Facing<1> f = face_boxes<1>(SideView(pair->sides[0]), SideView(pair->sides[1]));
    Facing<1>& out = pair->facing;
    out.origin = f.origin, out.rotation = f.rotation, out.surface = f.surface, out.start = f.start, out.end = f.end;
    out.low = f.low, out.high = f.high, out.normal = f.normal, out.gap = f.gap, out.flip = f.flip;
  }
}

TOPPLE_NOINLINE void clip_all(BoxPair* pair, const BoxPair* end) {
  for (; pair != end; ++pair) {
    Manifold<1> m = clip_facing<1>(pair->facing, SideView(pair->sides[0]), SideView(pair->sides[1]), pair->margin);
    Manifold<1>& out = pair->manifold;
    out.normal = m.normal, out.arm_a = m.arm_a, out.arm_b = m.arm_b, out.depth_a = m.depth_a, out.depth_b = m.depth_b;
    out.span = m.span, out.separation[0] = m.separation[0], out.separation[1] = m.separation[1], out.gap = m.gap;
    out.two = m.two, out.corners = m.corners, out.lip = m.lip, out.inside[0] = m.inside[0], out.inside[1] = m.inside[1];
  }
}

/// For two parts of which neither is a circle.
TOPPLE_INLINE Manifold<1> clipped(const Side<1>& a, const Side<1>& b, Real margin, bool are_boxes,
                                  const PairEdge* forced) {
  BoxPair pair;
  pair.sides[0] = {&a.body, &a.outline, a.vertices[0]};
  pair.sides[1] = {&b.body, &b.outline, b.vertices[0]};
  pair.margin = margin;
  if (are_boxes) {
    face_all(&pair, &pair + 1);
  } else {
    pair.facing = polygons(a, b, forced);
  }
  clip_all(&pair, &pair + 1);
  return pair.manifold;
}

}  // namespace

PairKind kind_of(const Outline<1>& a, const Vertex<1>* vertices_a, const Outline<1>& b, const Vertex<1>* vertices_b) {
  if (b.count == 0) return a.count == 0 ? PairKind::circles : PairKind::mixed;
  return !TOPPLE_OUTLINES || (is_box(a, vertices_a) && is_box(b, vertices_b)) ? PairKind::boxes : PairKind::polygons;
}

Manifold<1> collide(PairKind kind, const Side<1>& a, const Side<1>& b, Real margin) {
  if (kind == PairKind::circles) return circles(a, b);
  if (kind == PairKind::mixed) return mixed(a, b);
  return clipped(a, b, margin, !TOPPLE_OUTLINES || kind == PairKind::boxes, nullptr);
}

void collide_boxes(Span<BoxPair> pairs) {
  face_all(pairs.begin(), pairs.end());
  clip_all(pairs.begin(), pairs.end());
}

Manifold<1> collide_through(PairEdge face, const Side<1>& a, const Side<1>& b, Real margin) {
  if (b.outline.count != 0) return clipped(a, b, margin, false, &face);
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

TOPPLE_NOINLINE Real extent_of(const Side<1>& part, Point origin, Direction direction) {
  const Frame<1>& frame = part.body.frame;
  const Outline<1>& outline = part.outline;
  const Vertex<1>* const vertices = part.vertices[0];
  const Direction local = unrotate(direction, frame.rotation);
  Real most = dot(outline.count == 0 ? outline.middle : vertices[0].position, local);
  for (int i = 1; i < outline.count; ++i) most = max(most, dot(vertices[i].position, local));
  return most + outline.radius + dot(frame.origin - origin, direction);
}

TOPPLE_END
