// Geometry for code that makes scenes. It uses no libm function that may round differently on another machine.
#pragma once

#include <cmath>
#include <numbers>

#include "scenes/model/objects.hpp"

namespace topple::scenes::geometry {

inline constexpr double pi = std::numbers::pi;

/// The cosine and the sine. Quarter turns are exact.
inline Vec direction(double angle) {
  const double quarters = std::round(angle / (pi / 2));
  const double rest = angle - quarters * (pi / 2);
  double c = 1, s = 1;
  for (int n = 18; n > 0; n -= 2) {
    c = 1 - c * rest * rest / (n * (n - 1));
    s = 1 - s * rest * rest / (n * (n + 1));
  }
  s *= rest;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 0) return {c, s};
  if (quadrant == 1) return {-s, c};
  return quadrant == 2 ? Vec{-c, -s} : Vec{s, -c};
}

inline Vec rotated(Vec point, double angle) {
  const Vec turn = direction(angle);
  return {turn.x * point.x - turn.y * point.y, turn.y * point.x + turn.x * point.y};
}

inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }

}  // namespace topple::scenes::geometry
