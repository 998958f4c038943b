// The last guard against tunnelling. Looking ahead covers the way that a body was going to take; a
// blow in the solver can send it on another. So the middle of each of its shapes must not cross a static one.
#include "broadphase/pairs.hpp"
#include "collision/advance.hpp"
#include "math/angle.hpp"
#include "step/phases.hpp"

TOPPLE_BEGIN

namespace {

/// Whether the two have a pair whose contact a hook has switched off, or that the game's filter refused.
bool hooks_let_pass(const Core& core, Index shape, Index obstacle) {
  if (((core.shapes[shape].flags | core.shapes[obstacle].flags) & Shape::hooks) == 0) return false;
  bool solid = false;
  each_pair_of(core, core.shapes[shape].body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    const bool same =
        (pair.shape[0] == shape && pair.shape[1] == obstacle) || (pair.shape[1] == shape && pair.shape[0] == obstacle);
    solid = solid || (same && !pair.has(Pair::skipped));
  });
  return !solid;
}

TOPPLE_NOINLINE Real free_part(const Core& core, Index shape, Index obstacle, Point from, Point way, Real radius) {
  const Shape& wall = core.shapes[obstacle];
  if (wall.has(Shape::sensor | Shape::one_way) || !may_pair(core, core.shapes[shape], wall) ||
      hooks_let_pass(core, shape, obstacle))
    return 1;
  Side<1> a = side_of(core, obstacle);
  Side<1> probe{{{from, {1, 0}}, from, 0, 0}, {{0, 0}, 0, 0}, {a.vertices[0]}};
  Manifold<1> manifold = collide(a, probe, 0);
  if (manifold.gap <= Real(0)) return 1;
  if (manifold.gap <= multiple(meeting_gap, 2)) return dot(way, manifold.normal) < -manifold.gap ? 0 : 1;
  probe.outline.radius = min(radius, half(manifold.gap));
  manifold.gap -= probe.outline.radius;
  const Meeting meeting = advance(a, probe, {{0, 0}, 0}, {way, 0}, manifold);
  return meeting.met ? meeting.fraction : Real(1);
}

}  // namespace

Real safe_fraction(const Step& step, const Body& body, const Twist<1>& travel) {
  const Core& core = step.core;
  const Point shift{times<Real>(travel.linear.x, step.time), times<Real>(travel.linear.y, step.time)};
  const Real radius = half(half(body.core_radius));
  Real fraction = 1;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    const Shape& shape = core.shapes[at];
    if (shape.has(Shape::sensor)) continue;
    const Point offset = rotate(shape.middle - body.local_center, body.frame.rotation);
    const Point from = body.center + offset;
    Point way = shift;
    if (!is_zero(offset))
      way = way + rotate(offset, rotation_of(reduced(times<Real>(travel.angular, step.time)))) - offset;
    each_overlap(core.nodes, core.static_tree, padded(swept({from, from}, way), radius), [&](Index obstacle) {
      fraction = min(fraction, free_part(core, at, obstacle, from, way, radius));
      return true;
    });
  }
  return fraction;
}

TOPPLE_END
