// `Scaled`: a number of wide range, for masses, forces and work off the hot path. Inertia goes as
// size^4, which no 32-bit fixed format spans. In the fixed build it is made of integers alone.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

#if TOPPLE_FIXED

/// mantissa x 2^exponent. The mantissa is zero, or has a magnitude from 2^29 up to 2^30.
struct Scaled {
  int32_t mantissa;
  int32_t exponent;

  Scaled() = default;
  constexpr Scaled(int32_t normal_mantissa, int32_t power) : mantissa(normal_mantissa), exponent(power) {}
  consteval Scaled(double value) : mantissa(0), exponent(0) {  // NOLINT(google-explicit-constructor)
    if (value == 0) return;
    for (; value < (1 << 29) && value > -(1 << 29); --exponent) value *= 2;
    for (; value >= (1 << 30) || value <= -(1 << 30); ++exponent) value /= 2;
    mantissa = static_cast<int32_t>(value);
  }
};

/// A `Scaled` as one integer, which 32-bit processors pass and return in registers and a struct not.
using Packed = uint64_t;
TOPPLE_INLINE Packed packed(Scaled a) {
  return uint64_t{static_cast<uint32_t>(a.exponent)} << 32 | static_cast<uint32_t>(a.mantissa);
}
TOPPLE_INLINE Scaled unpacked(Packed a) { return {static_cast<int32_t>(a), static_cast<int32_t>(a >> 32)}; }

Packed normalized(int32_t value, int exponent);
Packed sum_of(Packed first, Packed second);
Packed product_of(Packed first, Packed second);
Packed quotient_of(Packed first, Packed second);
Packed root_of(Packed value);
bool operator<(Scaled a, Scaled b);
/// value x 2^bits, rounded to nearest; saturates.
int32_t round_scaled(Scaled value, int bits);

TOPPLE_INLINE Scaled make_scaled(int32_t value, int exponent) { return unpacked(normalized(value, exponent)); }
TOPPLE_INLINE Scaled operator+(Scaled a, Scaled b) { return unpacked(sum_of(packed(a), packed(b))); }
TOPPLE_INLINE Scaled operator*(Scaled a, Scaled b) { return unpacked(product_of(packed(a), packed(b))); }
/// Division by zero gives a huge value.
TOPPLE_INLINE Scaled operator/(Scaled a, Scaled b) { return unpacked(quotient_of(packed(a), packed(b))); }
/// Zero for a negative value.
TOPPLE_INLINE Scaled root(Scaled value) { return unpacked(root_of(packed(value))); }
TOPPLE_INLINE Scaled select(bool mask, Scaled yes, Scaled no) { return unpacked(mask ? packed(yes) : packed(no)); }
TOPPLE_INLINE Scaled operator-(Scaled a) { return {-a.mantissa, a.exponent}; }
TOPPLE_INLINE Scaled operator-(Scaled a, Scaled b) { return a + -b; }
TOPPLE_INLINE bool operator>(Scaled a, Scaled b) { return b < a; }
TOPPLE_INLINE bool operator<=(Scaled a, Scaled b) { return !(b < a); }
TOPPLE_INLINE bool operator>=(Scaled a, Scaled b) { return !(a < b); }
TOPPLE_INLINE bool operator==(Scaled a, Scaled b) { return a.mantissa == b.mantissa && a.exponent == b.exponent; }
TOPPLE_INLINE Scaled& operator+=(Scaled& a, Scaled b) { return a = a + b; }
TOPPLE_INLINE Scaled& operator-=(Scaled& a, Scaled b) { return a = a - b; }
TOPPLE_INLINE Scaled& operator*=(Scaled& a, Scaled b) { return a = a * b; }
TOPPLE_INLINE Scaled half(Scaled a) { return {a.mantissa, a.mantissa == 0 ? 0 : a.exponent - 1}; }

template <int Bits> TOPPLE_INLINE Scaled scaled(Fixed<Bits> value) { return make_scaled(value.raw, -Bits); }
TOPPLE_INLINE Scaled scaled(int value) { return make_scaled(value, 0); }
template <class To> TOPPLE_INLINE To nearest(Scaled value) { return To::from_raw(round_scaled(value, To::bits)); }

/// How far `value`, which is not zero, can be shifted left.
TOPPLE_INLINE int leading_zeros(uint32_t value) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__ARM_FEATURE_CLZ))
  return __builtin_clz(value);
#else
  int count = 0;
  if ((value >> 16) == 0) count += 16, value <<= 16;
  if ((value >> 24) == 0) count += 8, value <<= 8;
  if ((value >> 28) == 0) count += 4, value <<= 4;
  if ((value >> 30) == 0) count += 2, value <<= 2;
  return count + static_cast<int>((value >> 31) ^ 1);
#endif
}

#else

using Scaled = float;
TOPPLE_INLINE constexpr float scaled(float value) { return value; }
TOPPLE_INLINE constexpr float scaled(int value) { return static_cast<float>(value); }

#endif

TOPPLE_END
