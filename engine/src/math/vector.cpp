#include "math/vector.hpp"

#if TOPPLE_SMALL && TOPPLE_FIXED
TOPPLE_BEGIN

namespace {

TOPPLE_INLINE Point raw_point(int32_t x, int32_t y) { return {Real::from_raw(x), Real::from_raw(y)}; }
TOPPLE_INLINE uint64_t words_of(Point a) { return uint64_t{bits_of(a.y)} << 32 | bits_of(a.x); }

}  // namespace

// Naming both types chooses the general templates.
TOPPLE_NOINLINE int32_t raw_dot(int32_t x, int32_t y, Direction by) { return dot<Real, Unit>(raw_point(x, y), by).raw; }
TOPPLE_NOINLINE int32_t raw_cross(int32_t x, int32_t y, Direction by) {
  return cross<Real, Unit>(raw_point(x, y), by).raw;
}
TOPPLE_NOINLINE uint64_t raw_rotate(int32_t x, int32_t y, Direction by) {
  return words_of(rotate<Real, Unit>(raw_point(x, y), by));
}
TOPPLE_NOINLINE uint64_t raw_unrotate(int32_t x, int32_t y, Direction by) {
  return words_of(unrotate<Real, Unit>(raw_point(x, y), by));
}

TOPPLE_END
#endif
