// SIMD registers as the vector types of GCC and Clang, for SSE2, AVX2 and NEON. Include lanes.hpp instead.
#pragma once

#if defined(__SSE2__)
#if defined(__AVX2__)
#include <immintrin.h>
#else
#include <emmintrin.h>
#endif
#else
#include <arm_neon.h>
#endif

#include "math/roles.hpp"

TOPPLE_BEGIN

template <class T, int W> struct Register {
  using Element = int32_t;
  typedef int32_t Type __attribute__((vector_size(4 * W)));  // NOLINT(modernize-use-using)
};
template <int W> struct Register<float, W> {
  using Element = float;
  typedef float Type __attribute__((vector_size(4 * W)));  // NOLINT(modernize-use-using)
};
template <int W> struct Register<uint64_t, W> {
  typedef uint64_t Type __attribute__((vector_size(4 * W)));  // NOLINT(modernize-use-using)
};
template <int W> struct Register<double, W> {
  typedef double Type __attribute__((vector_size(8 * W)));  // NOLINT(modernize-use-using)
};
template <int W> using IntRegister = typename Register<int32_t, W>::Type;
template <int W> using FloatRegister = typename Register<float, W>::Type;

template <class R, class Element> TOPPLE_INLINE R repeated(Element value) { return value - R{}; }
template <class R, class Element> TOPPLE_INLINE void put(R& lanes, int index, Element value) { lanes[index] = value; }
template <class M, class R> TOPPLE_INLINE R blended(M mask, R yes, R no) { return mask < 0 ? yes : no; }
template <class R> TOPPLE_INLINE R lesser(R a, R b) { return a < b ? a : b; }
template <class R> TOPPLE_INLINE R greater(R a, R b) { return a > b ? a : b; }
// These instructions do just the same, but GCC does not find them when an operand is a constant.
#if defined(__SSE2__)
TOPPLE_INLINE FloatRegister<4> lesser(FloatRegister<4> a, FloatRegister<4> b) { return _mm_min_ps(a, b); }
TOPPLE_INLINE FloatRegister<4> greater(FloatRegister<4> a, FloatRegister<4> b) { return _mm_max_ps(a, b); }
#endif
#if defined(__AVX2__)
TOPPLE_INLINE FloatRegister<8> lesser(FloatRegister<8> a, FloatRegister<8> b) { return _mm256_min_ps(a, b); }
TOPPLE_INLINE FloatRegister<8> greater(FloatRegister<8> a, FloatRegister<8> b) { return _mm256_max_ps(a, b); }
#endif

template <int W> TOPPLE_INLINE uint32_t sign_bits(IntRegister<W> mask) {
#if defined(__AVX2__)
  if constexpr (W == 8) return static_cast<uint32_t>(_mm256_movemask_ps(__builtin_bit_cast(__m256, mask)));
#endif
  if constexpr (W == 4) {
#if defined(__SSE2__)
    return static_cast<uint32_t>(_mm_movemask_ps(__builtin_bit_cast(__m128, mask)));
#else
    return static_cast<uint32_t>(vaddvq_s32(mask & IntRegister<4>{1, 2, 4, 8}));
#endif
  }
}

/// The low word of (a x b) >> Shift in each lane.
template <int Shift, int W> TOPPLE_INLINE IntRegister<W> shifted_product(IntRegister<W> a, IntRegister<W> b) {
  using Longs = typename Register<uint64_t, W>::Type;
  const auto odd = [](IntRegister<W> x) {
    return __builtin_bit_cast(IntRegister<W>, __builtin_bit_cast(Longs, x) >> 32);
  };
  const auto even_products = [](IntRegister<W> x, IntRegister<W> y) {
#if defined(__AVX2__)
    if constexpr (W == 8) {
      return __builtin_bit_cast(Longs,
                                _mm256_mul_epi32(__builtin_bit_cast(__m256i, x), __builtin_bit_cast(__m256i, y)));
    }
#endif
    if constexpr (W == 4) {
#if defined(__SSE2__)
      // SSE2 multiplies only unsigned numbers; a negative factor adds the other to the high word.
      const auto excess = __builtin_bit_cast(Longs, (x >> 31) & y) + __builtin_bit_cast(Longs, (y >> 31) & x);
      return __builtin_bit_cast(Longs, _mm_mul_epu32(__builtin_bit_cast(__m128i, x), __builtin_bit_cast(__m128i, y))) -
             (excess << 32);
#else
      return __builtin_bit_cast(Longs,
                                vmull_s32(vmovn_s64(vreinterpretq_s64_s32(x)), vmovn_s64(vreinterpretq_s64_s32(y))));
#endif
    }
  };
  static_assert(Shift <= 32);
  const auto low = __builtin_bit_cast(IntRegister<W>, even_products(a, b) >> Shift);
  const auto high = __builtin_bit_cast(IntRegister<W>, even_products(odd(a), odd(b)) << (32 - Shift));
  if constexpr (W == 8) {
    return __builtin_shufflevector(low, high, 0, 9, 2, 11, 4, 13, 6, 15);
  } else {
    return __builtin_shufflevector(low, high, 0, 5, 2, 7);
  }
}

/// A double holds the quotient closely enough that cutting it gives the integer division's result.
template <int W> TOPPLE_INLINE IntRegister<W> largest_word_over(IntRegister<W> divisors) {
  using Doubles = typename Register<double, W>::Type;
  return __builtin_convertvector(4294967295.0 / __builtin_convertvector(divisors, Doubles), IntRegister<W>);
}

/// a x 2^Shift / b for a positive b, with halves rounded away from zero. It must fit.
template <int Shift, int W> TOPPLE_INLINE IntRegister<W> rounded_quotient(IntRegister<W> a, IntRegister<W> b) {
  using Doubles = typename Register<double, W>::Type;
  const Doubles exact =
      __builtin_convertvector(a, Doubles) * double{1LL << Shift} / __builtin_convertvector(b, Doubles);
  const Doubles rounded = exact + __builtin_convertvector(a >> 31 | 1, Doubles) * 0.5;
  return __builtin_convertvector(rounded, IntRegister<W>);
}

template <int W> TOPPLE_INLINE FloatRegister<W> to_floats(IntRegister<W> a) {
  return __builtin_convertvector(a, FloatRegister<W>);
}

template <int W> TOPPLE_INLINE IntRegister<W> to_ints(FloatRegister<W> a) {
  return __builtin_convertvector(a, IntRegister<W>);
}

template <int W> TOPPLE_INLINE FloatRegister<W> square_roots(FloatRegister<W> a) {
#if defined(__AVX2__)
  if constexpr (W == 8) return _mm256_sqrt_ps(a);
#endif
#if defined(__SSE2__)
  if constexpr (W == 4) return _mm_sqrt_ps(a);
#else
  return vsqrtq_f32(a);
#endif
}

/// Transposes each 4 x 4 block of four registers.
template <int W> TOPPLE_INLINE void transpose(FloatRegister<W>* r) {
  const auto low = [](FloatRegister<W> a, FloatRegister<W> b) {
    if constexpr (W == 8) {
      return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    } else {
      return __builtin_shufflevector(a, b, 0, 4, 1, 5);
    }
  };
  const auto high = [](FloatRegister<W> a, FloatRegister<W> b) {
    if constexpr (W == 8) {
      return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    } else {
      return __builtin_shufflevector(a, b, 2, 6, 3, 7);
    }
  };
  const FloatRegister<W> a = low(r[0], r[2]);
  const FloatRegister<W> b = low(r[1], r[3]);
  const FloatRegister<W> c = high(r[0], r[2]);
  const FloatRegister<W> d = high(r[1], r[3]);
  r[0] = low(a, b);
  r[1] = high(a, b);
  r[2] = low(c, d);
  r[3] = high(c, d);
}

/// Two lanes of `a` and then two of `b`.
template <int I, int J, int K, int L>
TOPPLE_INLINE FloatRegister<4> two_of_each(FloatRegister<4> a, FloatRegister<4> b) {
  return __builtin_shufflevector(a, b, I, J, K + 4, L + 4);
}

typedef float UnalignedQuad __attribute__((vector_size(16), aligned(4), may_alias));  // NOLINT(modernize-use-using)

/// The `group`th four numbers of a record.
TOPPLE_INLINE FloatRegister<4> load_quad(const void* record, int group) {
  return static_cast<const UnalignedQuad*>(record)[group];
}
TOPPLE_INLINE void store_quad(void* record, int group, FloatRegister<4> quad) {
  static_cast<UnalignedQuad*>(record)[group] = quad;
}

template <int First, class R> TOPPLE_INLINE FloatRegister<4> quad_of(R r) {
#if defined(__AVX2__)
  if constexpr (First == 4) return _mm256_extractf128_ps(r, 1);
#endif
  return __builtin_shufflevector(r, r, First, First + 1, First + 2, First + 3);
}

/// A bit for each of sixteen bytes that has one of `bits`.
TOPPLE_INLINE uint32_t bytes_with(uint32_t bits, const char8_t* bytes) {
#if defined(__SSE2__)
  const __m128i common =
      _mm_and_si128(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)), _mm_set1_epi8(static_cast<char>(bits)));
  return static_cast<uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(common, _mm_setzero_si128()))) ^ 0xffff;
#else
  const uint8x16_t places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t found =
      vtstq_u8(vld1q_u8(reinterpret_cast<const uint8_t*>(bytes)), vdupq_n_u8(static_cast<uint8_t>(bits))) & places;
  return vaddv_u8(vget_low_u8(found)) | uint32_t{vaddv_u8(vget_high_u8(found))} << 8;
#endif
}

TOPPLE_INLINE void fetch_line(uintptr_t address) { __builtin_prefetch(reinterpret_cast<const void*>(address)); }

#if defined(__AVX2__)
TOPPLE_INLINE void store_low_bytes(char8_t* to, IntRegister<8> values) {
  const auto all = __builtin_bit_cast(__m256i, values);
  const __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  const __m128i bytes = _mm_packus_epi16(halves, halves);
  compiler::copy_bytes(to, &bytes, 8);
}

template <int W> TOPPLE_INLINE FloatRegister<W> joined(FloatRegister<4> low, FloatRegister<4> high) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}
#else
template <int W> FloatRegister<W> joined(FloatRegister<4> low, FloatRegister<4> high);
#endif

TOPPLE_END
