// The engine's numbers, named by role. All are `float` in the float build. In fixed point each has
// its own format, because Q16.16 alone lets a resting stack creep and sway.
#pragma once

#include "math/compiler.hpp"
#include "topple/number.hpp"

/// Opens and closes the namespace of everything that is private to the engine.
#define TOPPLE_BEGIN               \
  namespace topple {               \
  inline namespace TOPPLE_NUMBER { \
  namespace detail {
#define TOPPLE_END \
  }                \
  }                \
  }

/// 16-bit indices, one lane and one thread, for machines with little memory. The bits are the same.
#ifndef TOPPLE_COMPACT
#define TOPPLE_COMPACT 0
#endif

/// For a helper that is used in many places. A console has one copy, to spare its small cache.
#if TOPPLE_COMPACT
#define TOPPLE_REUSED TOPPLE_NOINLINE inline
#else
#define TOPPLE_REUSED TOPPLE_INLINE
#endif

/// For what few steps need. A console has it compiled for size.
#if TOPPLE_COMPACT
#define TOPPLE_SELDOM TOPPLE_RARE TOPPLE_NOINLINE
#else
#define TOPPLE_SELDOM
#endif

/// Whether this is a console's engine, compiled for size.
#if TOPPLE_COMPACT && defined(__OPTIMIZE_SIZE__)
#define TOPPLE_SMALL 1
#define TOPPLE_SHARED TOPPLE_NOINLINE inline  ///< For a helper that is only worth a call to save room.
#else
#define TOPPLE_SMALL 0
#define TOPPLE_SHARED TOPPLE_INLINE
#endif

/// For a step's inner loops, which stay quick in a small engine. Linkers also put hot functions side by side, so
/// they do not push each other out of a small instruction cache.
#if TOPPLE_SMALL && TOPPLE_FIXED && !defined(__clang__)
#define TOPPLE_HOT [[gnu::hot, gnu::noinline, gnu::flatten, gnu::optimize("O2")]]
#elif TOPPLE_COMPACT && defined(__GNUC__)
#define TOPPLE_HOT [[gnu::hot]]
#else
#define TOPPLE_HOT
#endif

TOPPLE_BEGIN

using compiler::aligned_word;
using compiler::assume;
using compiler::copy_bytes;
using compiler::fill_bytes;
using compiler::lowest_bit;
using compiler::move_bytes;

#if TOPPLE_FIXED
using Unit = Fixed<30>;   ///< Directions and fractions, within +-2.
using Angle = Fixed<28>;  ///< Radians, within +-8.
using Fine = Fixed<20>;   ///< Speeds, impulses and small lengths, within +-2048.

/// `value` in another format. Lost places round down.
template <class To, int Bits> TOPPLE_INLINE constexpr To as(Fixed<Bits> value) {
  if constexpr (To::bits >= Bits) {
    return To::from_raw(narrow(int64_t{value.raw} * (int64_t{1} << (To::bits - Bits))));
  } else {
    return To::from_raw(value.raw >> (Bits - To::bits));
  }
}

/// a x b in a format of choice.
template <class To, int A, int B> TOPPLE_INLINE constexpr To times(Fixed<A> a, Fixed<B> b) {
  return To::from_raw(narrow(wide_product(a.raw, b.raw) >> (A + B - To::bits)));
}

/// A speed times a fraction keeps only the product's high word, which saves half the
/// instructions on a 32-bit processor and loses two places that its format can spare.
TOPPLE_INLINE constexpr Fine operator*(Fine a, Unit b) {
  return Fine::from_raw(narrow((int64_t{a.raw} * b.raw >> 32) * 4));
}

/// a / b in a format of choice; saturates. Slow.
template <class To, int A, int B> TOPPLE_INLINE To over(Fixed<A> a, Fixed<B> b) {
  return To::from_raw(divide(a.raw, b.raw, To::bits + B - A));
}

/// As `as`, but rounds to nearest and saturates: for values that cross the API.
template <class To, int Bits> TOPPLE_INLINE constexpr To nearest(Fixed<Bits> value) {
  if constexpr (To::bits >= Bits) {
    constexpr int32_t most = INT32_MAX >> (To::bits - Bits);
    return as<To>(Fixed<Bits>::from_raw(value.raw > most ? most : value.raw < -most ? -most : value.raw));
  } else {
    return To::from_raw(((value.raw >> (Bits - To::bits - 1)) + 1) >> 1);
  }
}

/// By the raw values: given two objects, GCC stores both on the stack and chooses between their addresses.
template <int Bits> TOPPLE_INLINE constexpr Fixed<Bits> select(bool mask, Fixed<Bits> yes, Fixed<Bits> no) {
  const int32_t first = yes.raw;
  const int32_t second = no.raw;
  return Fixed<Bits>::from_raw(mask ? first : second);
}

/// Half the instructions of the general `abs` on a processor with no conditional move.
template <int Bits> TOPPLE_INLINE constexpr Fixed<Bits> abs(Fixed<Bits> value) {
  const auto sign = static_cast<uint32_t>(value.raw >> 31);
  return Fixed<Bits>::from_raw(static_cast<int32_t>((static_cast<uint32_t>(value.raw) ^ sign) - sign));
}
template <int Bits> TOPPLE_INLINE constexpr Fixed<Bits> half(Fixed<Bits> value) {
  return Fixed<Bits>::from_raw(value.raw >> 1);
}
template <int Bits> TOPPLE_INLINE constexpr Fixed<Bits> multiple(Fixed<Bits> value, int count) {
  return Fixed<Bits>::from_raw(narrow(int64_t{value.raw} * count));
}

/// 1 / k for k of 1 or more, to 16 binary places: one hardware division.
TOPPLE_INLINE Unit inverse_of_large(Real k) {
  return Unit::from_raw(static_cast<int32_t>(0xffffffffU / static_cast<uint32_t>(k.raw > 0xffff ? k.raw : 0x10000))
                        << 14);
}

TOPPLE_INLINE constexpr int whole_part(Real value) { return value.raw >> 16; }
TOPPLE_INLINE constexpr bool is_valid(Real value) { return value.raw != INT32_MIN; }
template <int Bits> TOPPLE_INLINE constexpr uint32_t bits_of(Fixed<Bits> value) {
  return static_cast<uint32_t>(value.raw);
}
template <int Bits> TOPPLE_INLINE constexpr Fixed<Bits> snapped(Fixed<Bits> value) { return value; }

#else
using Unit = float;
using Angle = float;
using Fine = float;

template <class To> TOPPLE_INLINE constexpr float as(float value) { return value; }
template <class To> TOPPLE_INLINE constexpr float times(float a, float b) { return a * b; }
template <class To> TOPPLE_INLINE constexpr float over(float a, float b) { return a / b; }
template <class To> TOPPLE_INLINE constexpr float nearest(float value) { return value; }
TOPPLE_INLINE constexpr int whole_part(float value) { return static_cast<int>(value); }
TOPPLE_INLINE constexpr float half(float value) { return value * 0.5F; }
TOPPLE_INLINE constexpr float multiple(float value, int count) { return value * static_cast<float>(count); }
TOPPLE_INLINE constexpr float inverse_of_large(float k) { return 1 / (k > 1 ? k : 1); }

/// Finite, and small enough that a product of two is finite too.
TOPPLE_INLINE constexpr bool is_valid(float value) { return value >= -unlimited && value <= unlimited; }
/// Both zeros give 0, since lanes that skip work and lanes that add nothing may differ in its sign.
TOPPLE_INLINE constexpr uint32_t bits_of(float value) { return value == 0 ? 0 : __builtin_bit_cast(uint32_t, value); }
/// Zero for values on their way to becoming denormal, which are slow or trap on some machines.
TOPPLE_INLINE constexpr float snapped(float value) { return value > -1e-12F && value < 1e-12F ? 0 : value; }

#if defined(__GNUC__)
TOPPLE_INLINE constexpr float abs(float value) { return __builtin_fabsf(value); }
#endif

TOPPLE_INLINE float root(float value) {
#if defined(__GNUC__)
  return __builtin_sqrtf(value);
#else
  return square_root(value);
#endif
}
#endif

// A scalar is the one-lane case of lanes.hpp, and `bool` is its mask.
template <class T> TOPPLE_INLINE constexpr T select(bool mask, T yes, T no) { return mask ? yes : no; }
TOPPLE_INLINE constexpr bool any(bool mask) { return mask; }
TOPPLE_INLINE constexpr bool all(bool mask) { return mask; }

// Compare and select, which every instruction set does alike.
template <class T> TOPPLE_INLINE constexpr T min(T a, T b) { return select(a < b, a, b); }
template <class T> TOPPLE_INLINE constexpr T max(T a, T b) { return select(a > b, a, b); }
template <class T> TOPPLE_INLINE constexpr T abs(T a) { return max(a, -a); }
template <class T> TOPPLE_INLINE constexpr T clamp(T value, T lower, T upper) { return min(max(value, lower), upper); }
template <class T> TOPPLE_INLINE constexpr void swap(T& a, T& b) {
  const T kept = a;
  a = b;
  b = kept;
}

TOPPLE_END
