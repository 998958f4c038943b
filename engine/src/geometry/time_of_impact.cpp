#include "geometry/time_of_impact.hpp"

#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

constexpr int most_advances = 12;

}  // namespace

TOPPLE_NOINLINE void advance(Placement<1>& body, const Displacement& translation, Real fraction) {
  Point origin = body.frame.origin - body.center;
  if (translation.turn != Real(0)) {
    const Direction turn = rotation_of(reduced(translation.turn * fraction));
    body.frame.rotation = rotate(body.frame.rotation, turn);
    origin = rotate(origin, turn);
  }
  body.center = body.center + translation.shift * fraction;
  body.frame.origin = body.center + origin;
}

TimeOfImpact time_of_impact(Side<1>& a, Side<1>& b, const Displacement& displacement_a,
                            const Displacement& displacement_b, Manifold<1>& manifold) {
  const Real turning = abs(displacement_a.turn) * a.body.reach + abs(displacement_b.turn) * b.body.reach;
  Real done = 0;
  for (int round = 0; round < most_advances && manifold.gap > touch_gap; ++round) {
    const Real closing = dot(displacement_a.shift - displacement_b.shift, manifold.normal) + turning;
    if (closing * (Real(1) - done) <= manifold.gap) return {done, false};
    const Real stride = (manifold.gap - half(touch_gap)) / closing;
    advance(a.body, displacement_a, stride);
    advance(b.body, displacement_b, stride);
    done += stride;
    // A second point is kept however far off it is, since a quick body can swing onto it at once.
    manifold = collide(a, b, unlimited);
  }
  return {done, true};
}

TOPPLE_END
