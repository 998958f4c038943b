// What registers_gnu.hpp has, for four lanes, in standard C++ and SSE2's intrinsics. Include lanes.hpp instead.
#pragma once

#include <emmintrin.h>

#include "math/roles.hpp"

TOPPLE_BEGIN

struct FourInts {
  __m128i all;

  FourInts() = default;
  TOPPLE_INLINE FourInts(__m128i lanes) : all(lanes) {}  // NOLINT(google-explicit-constructor)
  TOPPLE_INLINE FourInts(int32_t a, int32_t b, int32_t c, int32_t d) : all(_mm_setr_epi32(a, b, c, d)) {}
  TOPPLE_INLINE int32_t operator[](int index) const {
    int32_t lanes[4];
    compiler::copy_bytes(lanes, &all, sizeof lanes);
    return lanes[index];
  }
};

struct FourFloats {
  __m128 all;

  FourFloats() = default;
  TOPPLE_INLINE FourFloats(__m128 lanes) : all(lanes) {}  // NOLINT(google-explicit-constructor)
  TOPPLE_INLINE FourFloats(float a, float b, float c, float d) : all(_mm_setr_ps(a, b, c, d)) {}
  TOPPLE_INLINE float operator[](int index) const {
    float lanes[4];
    _mm_storeu_ps(lanes, all);
    return lanes[index];
  }
};

template <class T, int W> struct Register {
  using Element = int32_t;
  using Type = FourInts;
};
template <int W> struct Register<float, W> {
  using Element = float;
  using Type = FourFloats;
};
template <int W> using IntRegister = typename Register<int32_t, W>::Type;
template <int W> using FloatRegister = typename Register<float, W>::Type;

template <class R, class Element> TOPPLE_INLINE R repeated(Element value) { return {value, value, value, value}; }
template <class R, class Element> TOPPLE_INLINE void put(R& lanes, int index, Element value) {
  compiler::copy_bytes(reinterpret_cast<char*>(&lanes) + sizeof value * index, &value, sizeof value);
}

// ---- Integers

TOPPLE_INLINE FourInts operator+(FourInts a, FourInts b) { return _mm_add_epi32(a.all, b.all); }
TOPPLE_INLINE FourInts operator-(FourInts a, FourInts b) { return _mm_sub_epi32(a.all, b.all); }
TOPPLE_INLINE FourInts operator-(FourInts a) { return _mm_sub_epi32(_mm_setzero_si128(), a.all); }
TOPPLE_INLINE FourInts operator&(FourInts a, FourInts b) { return _mm_and_si128(a.all, b.all); }
TOPPLE_INLINE FourInts operator&(FourInts a, int32_t b) { return a & repeated<FourInts>(b); }
TOPPLE_INLINE FourInts operator|(FourInts a, FourInts b) { return _mm_or_si128(a.all, b.all); }
TOPPLE_INLINE FourInts operator^(FourInts a, FourInts b) { return _mm_xor_si128(a.all, b.all); }
TOPPLE_INLINE FourInts operator~(FourInts a) { return _mm_xor_si128(a.all, _mm_set1_epi32(-1)); }
TOPPLE_INLINE FourInts operator<<(FourInts a, int places) { return _mm_slli_epi32(a.all, places); }
TOPPLE_INLINE FourInts operator>>(FourInts a, int places) { return _mm_srai_epi32(a.all, places); }
TOPPLE_INLINE FourInts operator<(FourInts a, FourInts b) { return _mm_cmplt_epi32(a.all, b.all); }
TOPPLE_INLINE FourInts operator>(FourInts a, FourInts b) { return b < a; }
TOPPLE_INLINE FourInts operator<=(FourInts a, FourInts b) { return ~(b < a); }
TOPPLE_INLINE FourInts operator>=(FourInts a, FourInts b) { return ~(a < b); }
TOPPLE_INLINE FourInts operator==(FourInts a, FourInts b) { return _mm_cmpeq_epi32(a.all, b.all); }
TOPPLE_INLINE FourInts operator!=(FourInts a, FourInts b) { return ~(a == b); }

TOPPLE_INLINE FourInts blended(FourInts mask, FourInts yes, FourInts no) {
  return (mask & yes) | _mm_andnot_si128(mask.all, no.all);
}
TOPPLE_INLINE FourInts lesser(FourInts a, FourInts b) { return blended(a < b, a, b); }
TOPPLE_INLINE FourInts greater(FourInts a, FourInts b) { return blended(a > b, a, b); }
template <int W> TOPPLE_INLINE uint32_t sign_bits(FourInts mask) {
  return static_cast<uint32_t>(_mm_movemask_ps(_mm_castsi128_ps(mask.all)));
}

/// The low word of (a x b) >> Shift in each lane.
template <int Shift, int W> TOPPLE_INLINE FourInts shifted_product(FourInts a, FourInts b) {
  static_assert(Shift <= 32);
  const __m128i even = _mm_mul_epu32(a.all, b.all);
  const __m128i odd = _mm_mul_epu32(_mm_srli_epi64(a.all, 32), _mm_srli_epi64(b.all, 32));
  const FourInts unsigned_product =
      blended(FourInts{-1, 0, -1, 0}, _mm_srli_epi64(even, Shift), FourInts(_mm_slli_epi64(odd, 32 - Shift)));
  if constexpr (Shift == 0) return unsigned_product;
  // SSE2 multiplies only unsigned numbers; a negative factor adds the other to the high word.
  return unsigned_product - ((((a >> 31) & b) + ((b >> 31) & a)) << (32 - Shift));
}
TOPPLE_INLINE FourInts operator*(FourInts a, FourInts b) { return shifted_product<0, 4>(a, b); }
TOPPLE_INLINE FourInts operator*(FourInts a, int32_t b) { return a * repeated<FourInts>(b); }

template <int W> TOPPLE_INLINE FourInts largest_word_over(FourInts divisors) {
  const auto first_two = [](__m128i lanes) {
    return _mm_cvttpd_epi32(_mm_div_pd(_mm_set1_pd(4294967295.0), _mm_cvtepi32_pd(lanes)));
  };
  return _mm_unpacklo_epi64(first_two(divisors.all), first_two(_mm_srli_si128(divisors.all, 8)));
}

// ---- Floats

TOPPLE_INLINE FourFloats operator+(FourFloats a, FourFloats b) { return _mm_add_ps(a.all, b.all); }
TOPPLE_INLINE FourFloats operator-(FourFloats a, FourFloats b) { return _mm_sub_ps(a.all, b.all); }
TOPPLE_INLINE FourFloats operator-(FourFloats a) {
  return _mm_xor_ps(a.all, _mm_castsi128_ps(_mm_set1_epi32(INT32_MIN)));
}
TOPPLE_INLINE FourFloats operator*(FourFloats a, FourFloats b) { return _mm_mul_ps(a.all, b.all); }
TOPPLE_INLINE FourFloats operator/(FourFloats a, FourFloats b) { return _mm_div_ps(a.all, b.all); }
TOPPLE_INLINE FourInts operator<(FourFloats a, FourFloats b) { return _mm_castps_si128(_mm_cmplt_ps(a.all, b.all)); }
TOPPLE_INLINE FourInts operator>(FourFloats a, FourFloats b) { return b < a; }
TOPPLE_INLINE FourInts operator<=(FourFloats a, FourFloats b) { return _mm_castps_si128(_mm_cmple_ps(a.all, b.all)); }
TOPPLE_INLINE FourInts operator>=(FourFloats a, FourFloats b) { return b <= a; }
TOPPLE_INLINE FourInts operator==(FourFloats a, FourFloats b) { return _mm_castps_si128(_mm_cmpeq_ps(a.all, b.all)); }
TOPPLE_INLINE FourInts operator!=(FourFloats a, FourFloats b) { return _mm_castps_si128(_mm_cmpneq_ps(a.all, b.all)); }

TOPPLE_INLINE FourFloats blended(FourInts mask, FourFloats yes, FourFloats no) {
  return _mm_castsi128_ps(blended(mask, FourInts(_mm_castps_si128(yes.all)), FourInts(_mm_castps_si128(no.all))).all);
}
// Both instructions give their second operand unless the comparison holds, as the scalar code does.
TOPPLE_INLINE FourFloats lesser(FourFloats a, FourFloats b) { return _mm_min_ps(a.all, b.all); }
TOPPLE_INLINE FourFloats greater(FourFloats a, FourFloats b) { return _mm_max_ps(a.all, b.all); }
template <int W> TOPPLE_INLINE FourFloats to_floats(FourInts a) { return _mm_cvtepi32_ps(a.all); }
template <int W> TOPPLE_INLINE FourInts to_ints(FourFloats a) { return _mm_cvttps_epi32(a.all); }
template <int W> TOPPLE_INLINE FourFloats square_roots(FourFloats a) { return _mm_sqrt_ps(a.all); }

// ---- Records

template <int W> TOPPLE_INLINE void transpose(FourFloats* r) {
  _MM_TRANSPOSE4_PS(r[0].all, r[1].all, r[2].all, r[3].all);
}

/// Two lanes of `a` and then two of `b`.
template <int I, int J, int K, int L> TOPPLE_INLINE FourFloats two_of_each(FourFloats a, FourFloats b) {
  return _mm_shuffle_ps(a.all, b.all, _MM_SHUFFLE(L, K, J, I));
}

TOPPLE_INLINE FourFloats load_quad(const void* record, int group) {
  return _mm_loadu_ps(static_cast<const float*>(record) + ptrdiff_t{4} * group);
}
TOPPLE_INLINE void store_quad(void* record, int group, FourFloats quad) {
  _mm_storeu_ps(static_cast<float*>(record) + ptrdiff_t{4} * group, quad.all);
}
template <int First> TOPPLE_INLINE FourFloats quad_of(FourFloats r) { return r; }
/// Only eight lanes call it.
template <int W> FloatRegister<W> joined(FourFloats low, FourFloats high);

/// A bit for each of sixteen bytes that has one of `bits`.
TOPPLE_INLINE uint32_t bytes_with(uint32_t bits, const char8_t* bytes) {
  const __m128i common =
      _mm_and_si128(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)), _mm_set1_epi8(static_cast<char>(bits)));
  return static_cast<uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(common, _mm_setzero_si128()))) ^ 0xffff;
}

TOPPLE_INLINE void fetch_line(uintptr_t address) { _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0); }

TOPPLE_END
