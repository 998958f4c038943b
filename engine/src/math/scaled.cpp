// Division, roots and `Scaled` arithmetic from 32-bit integer operations and a widening multiply.
// A 64-bit division or variable shift would be a library call on the consoles.
#include "math/vector.hpp"

#if TOPPLE_FIXED

TOPPLE_BEGIN

namespace {

TOPPLE_INLINE uint32_t magnitude(int32_t value) {
  return value < 0 ? 0U - static_cast<uint32_t>(value) : static_cast<uint32_t>(value);
}
TOPPLE_INLINE uint32_t high_word(uint32_t a, uint32_t b) { return static_cast<uint32_t>(uint64_t{a} * b >> 32); }

/// 1 / sqrt(x) in Q1.15, at the middle of each of the 384 slices of 1/4 <= x < 1.
struct InverseRoots {
  uint16_t at[384] = {};

  consteval InverseRoots() {
    for (int i = 0; i < 384; ++i) {
      const double x = (i + 128.5) / 512;
      double y = 1;
      for (int round = 0; round < 12; ++round) y *= 1.5 - 0.5 * x * y * y;
      at[i] = static_cast<uint16_t>(y * 32768);
    }
  }
};
constexpr InverseRoots inverse_roots;

/// One of Newton's steps towards 1 / sqrt(x). x is Q0.32, and y Q2.30.
TOPPLE_INLINE uint32_t refined(uint32_t x, uint32_t y) {
  return high_word(y, (3U << 30) - (high_word(high_word(x, y), y) << 2)) << 1;
}
/// Good to 6e-6.
TOPPLE_INLINE uint32_t inverse_root(uint32_t x) {
  return refined(x, uint32_t{inverse_roots.at[(x >> 23) - 128]} << 15);
}

}  // namespace

TOPPLE_NOINLINE Packed normalized(int32_t value, int exponent) {
  if (value == 0) return 0;
  const uint32_t size = magnitude(value);
  const int zeros = leading_zeros(size);
  const auto mantissa = static_cast<int32_t>(size << zeros >> 2);
  return packed({value < 0 ? -mantissa : mantissa, exponent + 2 - zeros});
}

TOPPLE_NOINLINE int32_t round_scaled(Scaled value, int bits) {
  const int shift = value.exponent + bits;
  if (value.mantissa == 0 || shift < -30) return 0;
  if (shift > 1) return value.mantissa < 0 ? -INT32_MAX : INT32_MAX;
  const uint32_t size = magnitude(value.mantissa);
  const auto result = static_cast<int32_t>(shift >= 0 ? size << shift : ((size >> (-shift - 1)) + 1) >> 1);
  return value.mantissa < 0 ? -result : result;
}

TOPPLE_NOINLINE Packed sum_of(Packed first, Packed second) {
  Scaled a = unpacked(first);
  Scaled b = unpacked(second);
  if (a.mantissa == 0) return second;
  if (b.mantissa == 0) return first;
  if (a.exponent < b.exponent) swap(a, b);
  const int gap = a.exponent - b.exponent;
  if (gap > 30) return packed(a);
  return normalized(a.mantissa + ((b.mantissa + (1 << gap >> 1)) >> gap), a.exponent);
}

TOPPLE_NOINLINE Packed product_of(Packed first, Packed second) {
  const Scaled a = unpacked(first);
  const Scaled b = unpacked(second);
  if (a.mantissa == 0 || b.mantissa == 0) return 0;
  const uint32_t product = high_word(magnitude(a.mantissa) << 2, magnitude(b.mantissa) << 2);
  const int shift = 1 + static_cast<int>(product >> 31);
  const auto mantissa = static_cast<int32_t>(product >> shift);
  return packed({(a.mantissa ^ b.mantissa) < 0 ? -mantissa : mantissa, a.exponent + b.exponent + 28 + shift});
}

TOPPLE_NOINLINE Packed quotient_of(Packed first, Packed second) {
  const Scaled a = unpacked(first);
  const Scaled b = unpacked(second);
  if (a.mantissa == 0) return first;
  if (b.mantissa == 0) return packed({a.mantissa, 1000});
  // An estimate of 15 bits from one hardware division, two of Newton's steps, and an exact correction.
  const uint32_t top = magnitude(a.mantissa);
  const uint32_t bottom = magnitude(b.mantissa);
  uint32_t inverse = 0xffffffffU / ((bottom >> 14) + 1) << 14;  // 2^60 / bottom, from below
  for (int round = 0; round < 2; ++round)
    inverse += high_word(inverse, ((1U << 30) - 1 - high_word(bottom << 2, inverse)) << 2);
  uint32_t quotient = high_word(top << 2, inverse);  // 2^30 x top / bottom
  while (uint64_t{quotient + 1} * bottom <= uint64_t{top} << 30) ++quotient;
  const auto mantissa = static_cast<int32_t>(quotient);
  return normalized((a.mantissa ^ b.mantissa) < 0 ? -mantissa : mantissa, a.exponent - b.exponent - 30);
}

TOPPLE_NOINLINE bool operator<(Scaled a, Scaled b) {
  if (a.mantissa == 0 || b.mantissa == 0 || (a.mantissa ^ b.mantissa) < 0 || a.exponent == b.exponent)
    return a.mantissa < b.mantissa;
  return (a.exponent < b.exponent) == (a.mantissa > 0);
}

TOPPLE_NOINLINE Packed root_of(Packed square) {
  const Scaled value = unpacked(square);
  if (value.mantissa <= 0) return 0;
  const int shift = 2 - (value.exponent & 1);
  const uint32_t x = static_cast<uint32_t>(value.mantissa) << shift;
  return normalized(static_cast<int32_t>(high_word(x, refined(x, inverse_root(x)))), (value.exponent - shift) / 2 - 14);
}

TOPPLE_FREQUENT Polar<Unit, Real> polar(Point vector) {
  const uint32_t x = magnitude(vector.x.raw);
  const uint32_t y = magnitude(vector.y.raw);
  if (x == 0) return {{0, vector.y.raw < 0 ? Unit(-1) : Unit(1)}, abs(vector.y)};
  if (y == 0) return {{vector.x.raw < 0 ? Unit(-1) : Unit(1), 0}, abs(vector.x)};
  // Scaled up until the sum of squares lies between 1/4 and 1.
  int shift = leading_zeros(x | y);
  uint32_t square = (high_word(x << shift, x << shift) >> 2) + (high_word(y << shift, y << shift) >> 2);
  if (square >> 30 == 0) {
    square <<= 2;
  } else {
    --shift;
  }
  if (shift < 0) return {{0, 1}, unlimited};
  const uint32_t inverse = inverse_root(square);
  const auto across = static_cast<int32_t>(high_word(x << shift, inverse));
  const auto up = static_cast<int32_t>(high_word(y << shift, inverse));
  const uint32_t length = high_word(square, inverse) << 1;
  return {{Unit::from_raw(vector.x.raw < 0 ? -across : across), Unit::from_raw(vector.y.raw < 0 ? -up : up)},
          shift == 0 ? unlimited : Real::from_raw(static_cast<int32_t>((length + (1U << shift >> 2)) >> (shift - 1)))};
}

TOPPLE_END

int32_t topple::TOPPLE_NUMBER::divide(int32_t numerator, int32_t denominator, int shift) {
  return detail::round_scaled(detail::make_scaled(numerator, 0) / detail::make_scaled(denominator, 0), shift);
}

#endif
