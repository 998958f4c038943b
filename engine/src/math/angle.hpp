// Angles and the engine's own sine and cosine.
#pragma once

#include "math/vector.hpp"

TOPPLE_BEGIN

inline constexpr Angle half_turn = Angle(3.14159265358979323846);
inline constexpr Angle full_turn = Angle(2 * 3.14159265358979323846);

/// An angle within a turn of that range, brought to -pi .. pi.
template <class A> TOPPLE_INLINE constexpr A wrapped(A angle) {
  return angle - select(angle > A(half_turn), A(full_turn), select(angle < A(-half_turn), A(-full_turn), A(Angle(0))));
}

/// Any angle, brought to -pi .. pi.
Angle reduced(Real angle);

/// (cos, sin) of an angle of at most 0.8 rad, by Taylor's series; good to 3e-8.
template <class U> TOPPLE_INLINE constexpr Vector<U> small_rotation(U angle) {
  const U q = angle * angle;
  const U sine = U(Unit(-1.0 / 6)) + q * (U(Unit(1.0 / 120)) + q * U(Unit(-1.0 / 5083)));
  const U cosine = U(Unit(1.0 / 24)) + q * (U(Unit(-1.0 / 720)) + q * U(Unit(1.0 / 40320)));
  return {U(Unit(1)) + q * (U(Unit(-0.5)) + q * cosine), angle + angle * (q * sine)};
}

#if TOPPLE_SMALL
/// One copy for all callers.
Direction small_rotation(Unit angle);
#endif

/// (cos, sin) of an angle from -pi to pi.
template <class A> TOPPLE_INLINE auto inline_rotation_of(A angle) {
  constexpr Angle quarter = half(half_turn);
  const A size = abs(angle);
  const auto sideways = size >= A(half(quarter));
  const auto backwards = size >= A(quarter + half(quarter));
  auto turn =
      small_rotation(as<Unit>(size - select(backwards, A(half_turn), select(sideways, A(quarter), A(Angle(0))))));
  turn = pick(backwards, -turn, pick(sideways, left_of(turn), turn));
  turn.y = select(angle < A(Angle(0)), -turn.y, turn.y);
  return turn;
}
Direction rotation_of(Angle angle);

TOPPLE_END
