// The ranges of the numbers that the engine accepts.
#pragma once

#include "math/vector.hpp"

TOPPLE_BEGIN

/// m from the world's origin, on each axis.
inline constexpr Real max_coordinate = Real(TOPPLE_FIXED ? 31000 : 1e9);
/// m from a body's origin, on each axis; the difference of two such lengths still fits.
inline constexpr Real max_extent = Real(TOPPLE_FIXED ? 16000 : 1e6);
/// m. Points closer than this are one point.
inline constexpr Real min_length = Real(1.0 / 4096);
/// m/s and rad/s; calls saturate here.
inline constexpr Real max_velocity = Real(TOPPLE_FIXED ? 1000 : 1e6);

/// All of these are false for NaN.
TOPPLE_INLINE constexpr bool in_range(Real value, Real lower, Real upper) { return value >= lower && value <= upper; }
TOPPLE_INLINE constexpr bool is_amount(Real value) { return in_range(value, 0, unlimited); }
TOPPLE_NOINLINE inline bool within(Vec2 vector, Real bound) {
  return in_range(vector.x, -bound, bound) && in_range(vector.y, -bound, bound);
}

TOPPLE_END
