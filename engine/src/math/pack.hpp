// Four or eight numbers in a register, over the compiler's vector types. Include lanes.hpp instead.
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

#include "math/vector.hpp"

TOPPLE_BEGIN

template <class T, int W> struct LaneType;

template <class T, int W> struct Register {
  typedef int32_t Type __attribute__((vector_size(4 * W)));  // NOLINT(modernize-use-using)
};
template <int W> struct Register<float, W> {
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

template <int W> struct PackMask {
  IntRegister<W> v;

  TOPPLE_INLINE friend PackMask operator&&(PackMask a, PackMask b) { return {a.v & b.v}; }
  TOPPLE_INLINE friend PackMask operator||(PackMask a, PackMask b) { return {a.v | b.v}; }
  TOPPLE_INLINE friend PackMask operator!(PackMask a) { return {~a.v}; }
};

template <int W> TOPPLE_INLINE uint32_t lane_bits(PackMask<W> mask) {
#if defined(__AVX2__)
  if constexpr (W == 8) return static_cast<uint32_t>(_mm256_movemask_ps(__builtin_bit_cast(__m256, mask.v)));
#endif
  if constexpr (W == 4) {
#if defined(__SSE2__)
    return static_cast<uint32_t>(_mm_movemask_ps(__builtin_bit_cast(__m128, mask.v)));
#else
    return static_cast<uint32_t>(vaddvq_s32(mask.v & IntRegister<4>{1, 2, 4, 8}));
#endif
  }
}
template <int W> TOPPLE_INLINE bool any(PackMask<W> mask) { return lane_bits(mask) != 0; }
template <int W> TOPPLE_INLINE bool all(PackMask<W> mask) { return lane_bits(mask) == (1U << W) - 1; }

template <class T, int W> struct Pack {
  using Native = typename Register<T, W>::Type;
  using Element = __typeof__(Native{}[0] + 0);
  Native v;

  Pack() = default;
  TOPPLE_INLINE explicit Pack(T value) : v(__builtin_bit_cast(Element, value) - Native{}) {}
  TOPPLE_INLINE static Pack of(Native native) {
    Pack pack;
    pack.v = native;
    return pack;
  }
  TOPPLE_INLINE static Pack load(const T* first) {
    Pack pack;
    __builtin_memcpy(&pack.v, first, sizeof pack.v);
    return pack;
  }

  TOPPLE_INLINE friend Pack operator+(Pack a, Pack b) { return of(a.v + b.v); }
  TOPPLE_INLINE friend Pack operator-(Pack a, Pack b) { return of(a.v - b.v); }
  TOPPLE_INLINE friend Pack operator-(Pack a) { return of(-a.v); }
  TOPPLE_INLINE Pack& operator+=(Pack other) { return *this = *this + other; }
  TOPPLE_INLINE Pack& operator-=(Pack other) { return *this = *this - other; }
  TOPPLE_INLINE friend PackMask<W> operator<(Pack a, Pack b) { return {a.v < b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator>(Pack a, Pack b) { return {a.v > b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator<=(Pack a, Pack b) { return {a.v <= b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator>=(Pack a, Pack b) { return {a.v >= b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator==(Pack a, Pack b) { return {a.v == b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator!=(Pack a, Pack b) { return {a.v != b.v}; }
  TOPPLE_INLINE friend Pack select(PackMask<W> mask, Pack yes, Pack no) { return of(mask.v < 0 ? yes.v : no.v); }
  TOPPLE_INLINE friend Pack min(Pack a, Pack b) { return of(a.v < b.v ? a.v : b.v); }
  TOPPLE_INLINE friend Pack max(Pack a, Pack b) { return of(a.v > b.v ? a.v : b.v); }
  TOPPLE_INLINE friend T lane(const Pack& a, int index) { return __builtin_bit_cast(T, Element{a.v[index]}); }
  TOPPLE_INLINE friend void set_lane(Pack& a, int index, T to) { a.v[index] = __builtin_bit_cast(Element, to); }
};

#if TOPPLE_FIXED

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

template <class To, int A, int B, int W> TOPPLE_INLINE Pack<To, W> times(Pack<Fixed<A>, W> a, Pack<Fixed<B>, W> b) {
  constexpr int shift = A + B - To::bits;
  constexpr int first = shift < 32 ? shift : 32;
  return Pack<To, W>::of(shifted_product<first, W>(a.v, b.v) >> (shift - first));
}
template <int A, int B, int W> TOPPLE_INLINE Pack<Fixed<A>, W> operator*(Pack<Fixed<A>, W> a, Pack<Fixed<B>, W> b) {
  if constexpr (A == Fine::bits && B == Unit::bits) return Pack<Fine, W>::of(shifted_product<32, W>(a.v, b.v) << 2);
  return times<Fixed<A>>(a, b);
}
template <class To, int Bits, int W> TOPPLE_INLINE Pack<To, W> as(Pack<Fixed<Bits>, W> a) {
  if constexpr (To::bits >= Bits) {
    return Pack<To, W>::of(a.v << (To::bits - Bits));
  } else {
    return Pack<To, W>::of(a.v >> (Bits - To::bits));
  }
}
template <int Bits, int W> TOPPLE_INLINE Pack<Fixed<Bits>, W> half(Pack<Fixed<Bits>, W> a) {
  return Pack<Fixed<Bits>, W>::of(a.v >> 1);
}
template <int Bits, int W> TOPPLE_INLINE Pack<Fixed<Bits>, W> multiple(Pack<Fixed<Bits>, W> a, int count) {
  return Pack<Fixed<Bits>, W>::of(a.v * count);
}
template <int Bits, int W>
TOPPLE_INLINE Pack<Fixed<Bits>, W> multiple(Pack<Fixed<Bits>, W> a, Pack<int32_t, W> counts) {
  return Pack<Fixed<Bits>, W>::of(a.v * counts.v);
}
template <int Bits, int W> TOPPLE_INLINE Pack<Fixed<Bits>, W> snapped(Pack<Fixed<Bits>, W> a) { return a; }

/// A double holds the quotient closely enough that cutting it gives the integer division's result.
template <int W> TOPPLE_INLINE Pack<Unit, W> inverse_of_large(Pack<Real, W> k) {
  using Doubles = typename Register<double, W>::Type;
  const Doubles quotient = 4294967295.0 / __builtin_convertvector(max(k, Pack<Real, W>(1)).v, Doubles);
  return Pack<Unit, W>::of(__builtin_convertvector(quotient, IntRegister<W>) << 14);
}

template <class To, int A, int B, int W> TOPPLE_INLINE Pack<To, W> over(Pack<Fixed<A>, W> a, Pack<Fixed<B>, W> b) {
  Pack<To, W> result{To(0)};
  for (int i = 0; i < W; ++i) set_lane(result, i, over<To>(lane(a, i), lane(b, i)));
  return result;
}

template <int W> TOPPLE_INLINE Polar<Pack<Unit, W>, Pack<Real, W>> polar(Vector<Pack<Real, W>> vector) {
  Unit x[W];
  Unit y[W];
  Real length[W];
  for (int i = 0; i < W; ++i) {
    const Polar<Unit, Real> one = polar(Point{lane(vector.x, i), lane(vector.y, i)});
    x[i] = one.direction.x;
    y[i] = one.direction.y;
    length[i] = one.length;
  }
  return {{Pack<Unit, W>::load(x), Pack<Unit, W>::load(y)}, Pack<Real, W>::load(length)};
}

#else

template <int W> using Floats = Pack<float, W>;
template <int W> TOPPLE_INLINE Floats<W> operator*(Floats<W> a, Floats<W> b) { return Floats<W>::of(a.v * b.v); }
template <int W> TOPPLE_INLINE Floats<W> operator/(Floats<W> a, Floats<W> b) { return Floats<W>::of(a.v / b.v); }
template <class To, int W> TOPPLE_INLINE Floats<W> times(Floats<W> a, Floats<W> b) { return a * b; }
template <class To, int W> TOPPLE_INLINE Floats<W> over(Floats<W> a, Floats<W> b) { return a / b; }
template <class To, int W> TOPPLE_INLINE Floats<W> as(Floats<W> a) { return a; }
template <int W> TOPPLE_INLINE Floats<W> abs(Floats<W> a) {
  return Floats<W>::of(__builtin_bit_cast(FloatRegister<W>, __builtin_bit_cast(IntRegister<W>, a.v) & INT32_MAX));
}
template <int W> TOPPLE_INLINE Floats<W> half(Floats<W> a) { return a * Floats<W>(0.5F); }
template <int W> TOPPLE_INLINE Floats<W> multiple(Floats<W> a, int count) {
  return a * Floats<W>(static_cast<float>(count));
}
template <int W> TOPPLE_INLINE Floats<W> multiple(Floats<W> a, Pack<int32_t, W> counts) {
  return a * Floats<W>::of(__builtin_convertvector(counts.v, FloatRegister<W>));
}
template <int W> TOPPLE_INLINE Floats<W> inverse_of_large(Floats<W> k) { return Floats<W>(1) / max(k, Floats<W>(1)); }
template <int W> TOPPLE_INLINE Floats<W> snapped(Floats<W> a) {
  return select(abs(a) < Floats<W>(1e-12F), Floats<W>(0), a);
}
template <int W> TOPPLE_INLINE Floats<W> root(Floats<W> a) {
#if defined(__AVX2__)
  if constexpr (W == 8) return Floats<W>::of(_mm256_sqrt_ps(a.v));
#endif
#if defined(__SSE2__)
  if constexpr (W == 4) return Floats<W>::of(_mm_sqrt_ps(a.v));
#else
  return Floats<W>::of(vsqrtq_f32(a.v));
#endif
}

#endif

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

typedef float UnalignedQuad __attribute__((vector_size(16), aligned(4), may_alias));  // NOLINT(modernize-use-using)

template <class Record, int W> struct Registers {
  static constexpr int count = sizeof(Record) / (size_t{4} * W);
  static_assert(count % 4 == 0, "a record comes in groups of four numbers");
  FloatRegister<W> r[count];
};

template <class Record, class Address, int W>
TOPPLE_INLINE Record transpose_in(Address address, LaneType<int32_t, W> /*width*/) {
  Registers<Record, W> out;
#pragma GCC unroll 16
  for (int group = 0; group < out.count / 4; ++group) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const FloatRegister<4> first = reinterpret_cast<const UnalignedQuad*>(address(i))[group];
      if constexpr (W == 8) {
#if defined(__AVX2__)
        const FloatRegister<4> second = reinterpret_cast<const UnalignedQuad*>(address(i + 4))[group];
        out.r[4 * group + i] = _mm256_insertf128_ps(_mm256_castps128_ps256(first), second, 1);
#endif
      } else {
        out.r[4 * group + i] = first;
      }
    }
    transpose<W>(out.r + 4 * group);
  }
  return __builtin_bit_cast(Record, out);
}

template <class Record, class Address, int W>
TOPPLE_INLINE void transpose_out(const Record& record, Address address, uint32_t which,
                                 LaneType<int32_t, W> /*width*/) {
  auto in = __builtin_bit_cast(Registers<Record, W>, record);
  const auto write = [&](bool every) __attribute__((always_inline)) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
#pragma GCC unroll 16
      for (int group = 0; group < in.count / 4; ++group) {
        const FloatRegister<W> r = in.r[4 * group + i];
        if (every || (which >> i & 1) != 0)
          reinterpret_cast<UnalignedQuad*>(address(i))[group] = __builtin_shufflevector(r, r, 0, 1, 2, 3);
        if constexpr (W == 8) {
          if (every || (which >> (i + 4) & 1) != 0) {
            reinterpret_cast<UnalignedQuad*>(address(i + 4))[group] = __builtin_shufflevector(r, r, 4, 5, 6, 7);
          }
        }
      }
    }
  };
#pragma GCC unroll 16
  for (int group = 0; group < in.count / 4; ++group) transpose<W>(in.r + 4 * group);
  if (which == (1U << W) - 1) {
    write(true);
  } else {
    write(false);
  }
}

TOPPLE_END
