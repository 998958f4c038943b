// Angles and the engine's own sine and cosine.
#pragma once

#include "math/vector.hpp"

TOPPLE_BEGIN

inline constexpr Angle half_turn = Angle(3.14159265358979323846);
inline constexpr Angle full_turn = Angle(2 * 3.14159265358979323846);
inline constexpr Angle whole_quarters[3] = {0, half(half_turn), half_turn};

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

/// (cos, sin) of an angle from -pi to pi.
TOPPLE_INLINE Direction inline_rotation_of(Angle angle) {
  constexpr Angle quarter = half(half_turn);
  const Angle size = abs(angle);
  // Looked up, because branches on the quadrant are a toss-up in a pile.
  const int quarters = static_cast<int>(size >= half(quarter)) + static_cast<int>(size >= quarter + half(quarter));
  const Direction turn = small_rotation(as<Unit>(size - whole_quarters[quarters]));
  const Unit sines[4] = {turn.y, turn.x, -turn.y, -turn.x};
  return {sines[quarters + 1], sines[(quarters + 2 * static_cast<int>(angle < Angle(0))) & 3]};
}
Direction rotation_of(Angle angle);

TOPPLE_END
