#include "geometry/time_of_impact.hpp"

#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

constexpr int most_advances = 12;

TOPPLE_NOINLINE void move(Placement<1>& body, const Way& way, Real fraction) {
  Point origin = body.frame.origin - body.center;
  if (way.turn != Real(0)) {
    const Direction turn = rotation_of(reduced(way.turn * fraction));
    body.frame.rotation = rotate(body.frame.rotation, turn);
    origin = rotate(origin, turn);
  }
  body.center = body.center + way.shift * fraction;
  body.frame.origin = body.center + origin;
}

}  // namespace

Meeting advance(Side<1>& a, Side<1>& b, const Way& way_a, const Way& way_b, Manifold<1>& manifold) {
  const Real turning = abs(way_a.turn) * a.body.reach + abs(way_b.turn) * b.body.reach;
  Real done = 0;
  for (int round = 0; round < most_advances && manifold.gap > meeting_gap; ++round) {
    const Real closing = dot(way_a.shift - way_b.shift, manifold.normal) + turning;
    if (closing * (Real(1) - done) <= manifold.gap) return {done, false};
    const Real stride = (manifold.gap - half(meeting_gap)) / closing;
    move(a.body, way_a, stride);
    move(b.body, way_b, stride);
    done += stride;
    // A second point is kept however far off it is, since a quick body can swing onto it at once.
    manifold = collide(a, b, unlimited);
  }
  return {done, true};
}

TOPPLE_END
