#include "math/angle.hpp"

TOPPLE_BEGIN

TOPPLE_NOINLINE Angle reduced(Real angle) {
  if (abs(angle) <= pi) return clamp(as<Angle>(angle), -half_turn, half_turn);
#if TOPPLE_FIXED
  // In turns, the whole part falls off the top of the word.
  constexpr int64_t turns_per_radian = 683565276;  // Q0.32
  return times<Angle>(Unit::from_raw(static_cast<int32_t>(angle.raw * turns_per_radian >> 16)), half(half_turn));
#else
  if (!(abs(angle) < 1e9F)) return 0;
  const auto turns = static_cast<float>(static_cast<int32_t>(angle / full_turn));
  // 2 pi in two parts, of which the first multiplies exactly.
  return clamp(wrapped(angle - turns * 6.28125F - turns * 0.0019353071795864769F), -half_turn, half_turn);
#endif
}

#if TOPPLE_SMALL
TOPPLE_HOT Direction small_rotation(Unit angle) { return small_rotation<Unit>(angle); }
#endif

TOPPLE_HOT Direction rotation_of(Angle angle) { return inline_rotation_of(angle); }

TOPPLE_END
