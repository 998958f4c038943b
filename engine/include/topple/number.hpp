// `Real`, the number of the API, and the small geometric types built on it.
#pragma once

#include "topple/common.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

#if TOPPLE_FIXED

#if TOPPLE_CHECKED
/// Called by the checked build when a result does not fit in 32 bits.
void note_overflow();
#endif

/// The low 32 bits of an exact result. Overflow wraps, in the same way on every machine.
TOPPLE_INLINE constexpr int32_t narrow(int64_t exact) {
#if TOPPLE_CHECKED
  if (exact != static_cast<int32_t>(exact) && !__builtin_is_constant_evaluated()) note_overflow();
#endif
  return static_cast<int32_t>(exact);
}

/// The exact a x b.
TOPPLE_INLINE constexpr int64_t wide_product(int32_t a, int32_t b) {
#if defined(__mips) && __mips < 32 && !defined(__mips64) && !defined(__clang__) && !defined(__OPTIMIZE_SIZE__)
  // Left to itself, GCC spends dozens of shifts and additions on a constant factor, and at times three multiplications.
  const auto is_shift = [](int32_t factor) __attribute__((always_inline)) {
    return __builtin_constant_p(factor) && (factor & (factor - 1)) == 0;
  };
  if (!__builtin_is_constant_evaluated() && !is_shift(a) && !is_shift(b) && !__builtin_constant_p(int64_t{a} * b)) {
    int64_t product = 0;
    asm("mult %1, %2" : "=x"(product) : "d"(a), "d"(b));
    return product;
  }
#endif
  return int64_t{a} * b;
}

/// numerator x 2^shift / denominator, to nearest. Saturates, also for a zero denominator.
int32_t divide(int32_t numerator, int32_t denominator, int shift);

/// A 32-bit number with `Bits` binary places. Formats do not mix in sums, and a product has the
/// format of its left factor. Floating-point literals convert at compile time only.
template <int Bits> struct Fixed {
  static constexpr int bits = Bits;
  int32_t raw;

  Fixed() = default;
  TOPPLE_INLINE constexpr Fixed(int whole) : raw(narrow(int64_t{whole} * (int64_t{1} << Bits))) {}  // NOLINT
  consteval Fixed(double value)
      : raw(static_cast<int32_t>(value * (1 << Bits) + (value < 0 ? -0.5 : 0.5))) {}  // NOLINT
  TOPPLE_INLINE static constexpr Fixed from_raw(int32_t raw) {
    Fixed result{};
    result.raw = raw;
    return result;
  }

  TOPPLE_INLINE friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(narrow(int64_t{a.raw} + b.raw)); }
  TOPPLE_INLINE friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(narrow(int64_t{a.raw} - b.raw)); }
  TOPPLE_INLINE friend constexpr Fixed operator-(Fixed a) { return from_raw(narrow(-int64_t{a.raw})); }
  TOPPLE_INLINE friend constexpr Fixed operator*(Fixed a, Fixed b) {
    return from_raw(narrow(wide_product(a.raw, b.raw) >> Bits));
  }
  template <int Other>
  requires(Other != Bits) TOPPLE_INLINE friend constexpr Fixed operator*(Fixed a, Fixed<Other> b) {
    return from_raw(narrow(wide_product(a.raw, b.raw) >> Other));
  }
  friend Fixed operator/(Fixed a, Fixed b) { return from_raw(divide(a.raw, b.raw, Bits)); }
  TOPPLE_INLINE constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  TOPPLE_INLINE constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  TOPPLE_INLINE constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
  TOPPLE_INLINE friend constexpr bool operator==(Fixed a, Fixed b) { return a.raw == b.raw; }
  TOPPLE_INLINE friend constexpr bool operator<(Fixed a, Fixed b) { return a.raw < b.raw; }
  TOPPLE_INLINE friend constexpr bool operator>(Fixed a, Fixed b) { return a.raw > b.raw; }
  TOPPLE_INLINE friend constexpr bool operator<=(Fixed a, Fixed b) { return a.raw <= b.raw; }
  TOPPLE_INLINE friend constexpr bool operator>=(Fixed a, Fixed b) { return a.raw >= b.raw; }
};

using Real = Fixed<16>;

/// Conversions for tools and loaders. They use floating point, so console code avoids them.
constexpr double to_double(Real value) { return value.raw / 65536.0; }
/// Rounds to nearest and saturates; NaN gives the most negative value, which every call refuses.
constexpr Real to_real(double value) {
  const double raw = value * 65536 + (value < 0 ? -0.5 : 0.5);
  if (raw >= INT32_MAX) return Real::from_raw(INT32_MAX);
  if (raw <= -INT32_MAX) return Real::from_raw(-INT32_MAX);
  return Real::from_raw(raw < INT32_MAX ? static_cast<int32_t>(raw) : INT32_MIN);
}
/// The largest `Real`. As a force or a limit it means that there is none.
inline constexpr Real unlimited = Real::from_raw(INT32_MAX);

#else

using Real = float;

constexpr double to_double(Real value) { return static_cast<double>(value); }
constexpr Real to_real(double value) { return static_cast<Real>(value); }
/// A very large `Real`. As a force or a limit it means that there is none.
inline constexpr Real unlimited = 1e18F;

#endif

inline constexpr Real pi = Real(3.14159265358979323846);

struct Vec2 {
  Real x = 0;
  Real y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Real scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr Vec2 operator*(Real scale, Vec2 a) { return a * scale; }
  friend constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
};

// These are templates so that a game's own functions of the same names are chosen before them.
template <int = 0> constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
template <int = 0> constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
template <int = 0> constexpr Vec2& operator*=(Vec2& a, Real scale) { return a = a * scale; }
template <int = 0> constexpr Vec2 operator/(Vec2 a, Real divisor) { return {a.x / divisor, a.y / divisor}; }
template <int = 0> constexpr Vec2& operator/=(Vec2& a, Real divisor) { return a = {a.x / divisor, a.y / divisor}; }
/// In fixed point the result must be below 32,768, so let one of the two be a direction.
template <int = 0> constexpr Real dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
template <int = 0> constexpr Real cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
template <int = 0> constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

struct Aabb {
  Vec2 lower{};
  Vec2 upper{};
};

/// Where a body's origin is, and how it is turned.
struct Pose {
  Vec2 position{};  ///< m
  Real angle = 0;   ///< rad, anticlockwise
};

/// The engine's own maths, which gives the same bits on every machine.
Vec2 direction_of(Real angle);  ///< (cos, sin)
Real angle_of(Vec2 direction);  ///< -pi to pi; 0 for the zero vector
Real length(Vec2 vector);
Real square_root(Real value);
Vec2 to_world(const Pose& pose, Vec2 local_point);
Vec2 to_local(const Pose& pose, Vec2 world_point);
/// The same direction with a length of 1. The zero vector stays as it is.
template <int = 0> Vec2 normalized(Vec2 vector) {
  const Real size = length(vector);
  return size > Real(0) ? Vec2{vector.x / size, vector.y / size} : Vec2{};
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple
