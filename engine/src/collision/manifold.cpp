#include "collision/manifold.hpp"

TOPPLE_BEGIN

namespace {

// Apart, so that a machine with a small instruction cache loads only the one that it needs.
TOPPLE_NOINLINE Manifold<1> circles(const Side<1>& a, const Side<1>& b) { return collide_circles<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> mixed(const Side<1>& a, const Side<1>& b) { return collide_polygon_and_circle<1>(a, b); }
TOPPLE_NOINLINE Manifold<1> polygons(const Side<1>& a, const Side<1>& b, Real margin) {
  return collide_polygons<1>(a, b, margin);
}

}  // namespace

Manifold<1> collide(const Side<1>& a, const Side<1>& b, Real margin) {
  if (a.outline.count == 0) return circles(a, b);
  return b.outline.count == 0 ? mixed(a, b) : polygons(a, b, margin);
}

TOPPLE_END
