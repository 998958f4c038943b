// The maths that the API offers to games.
#include "math/angle.hpp"

#if !defined(__GNUC__) && !TOPPLE_FIXED
#include <cmath>
#endif

namespace topple {
inline namespace TOPPLE_NUMBER {

using namespace detail;

Vec2 direction_of(Real angle) { return vec2(rotation_of(reduced(angle))); }

Real angle_of(Vec2 direction) {
  if (direction == Vec2{}) return 0;
  // The sine of what is left to turn is a guess whose error falls with its cube.
  const Direction goal = polar(point(direction)).direction;
  Angle angle = goal.y < Unit(0) ? -half(half_turn) : half(half_turn);
  for (int round = 0; round < 4; ++round) {
    angle = clamp(angle + as<Angle>(cross(rotation_of(angle), goal)), -half_turn, half_turn);
  }
  return nearest<Real>(angle);
}

Real length(Vec2 vector) {
  const Vector<Scaled> wide = scaled(point(vector));
  return nearest<Real>(root(dot(wide, wide)));
}

Real square_root(Real value) {
  if (!(value > Real(0))) return 0;
#if !defined(__GNUC__) && !TOPPLE_FIXED
  return std::sqrt(value);
#else
  return nearest<Real>(root(scaled(value)));
#endif
}

Vec2 to_world(const Pose& pose, Vec2 local_point) {
  return pose.position + vec2(rotate(point(local_point), rotation_of(reduced(pose.angle))));
}

Vec2 to_local(const Pose& pose, Vec2 world_point) {
  return vec2(unrotate(point(world_point - pose.position), rotation_of(reduced(pose.angle))));
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple
