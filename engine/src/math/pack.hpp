// Four or eight of the engine's numbers in a register. Include lanes.hpp instead.
#pragma once

#include "math/vector.hpp"

#if TOPPLE_INTRINSICS
#include "math/registers_intrinsic.hpp"
#else
#include "math/registers_gnu.hpp"
#endif

TOPPLE_BEGIN

template <class T, int W> struct LaneType;

template <int W> struct PackMask {
  IntRegister<W> v;

  TOPPLE_INLINE friend PackMask operator&&(PackMask a, PackMask b) { return {a.v & b.v}; }
  TOPPLE_INLINE friend PackMask operator||(PackMask a, PackMask b) { return {a.v | b.v}; }
  TOPPLE_INLINE friend PackMask operator!(PackMask a) { return {~a.v}; }
};

template <int W> TOPPLE_INLINE uint32_t lane_bits(PackMask<W> mask) { return sign_bits<W>(mask.v); }
template <int W> TOPPLE_INLINE bool any(PackMask<W> mask) { return lane_bits(mask) != 0; }
template <int W> TOPPLE_INLINE bool all(PackMask<W> mask) { return lane_bits(mask) == (1U << W) - 1; }

template <class T, int W> struct Pack {
  using Native = typename Register<T, W>::Type;
  using Element = typename Register<T, W>::Element;
  Native v;

  Pack() = default;
  TOPPLE_INLINE explicit Pack(T value) : v(repeated<Native>(__builtin_bit_cast(Element, value))) {}
  TOPPLE_INLINE static Pack of(Native native) {
    Pack pack;
    pack.v = native;
    return pack;
  }
  TOPPLE_INLINE static Pack load(const T* first) {
    Pack pack;
    compiler::copy_bytes(&pack.v, first, sizeof pack.v);
    return pack;
  }

  TOPPLE_INLINE friend Pack operator+(Pack a, Pack b) { return of(a.v + b.v); }
  TOPPLE_INLINE friend Pack operator-(Pack a, Pack b) { return of(a.v - b.v); }
  TOPPLE_INLINE friend Pack operator-(Pack a) { return of(-a.v); }
  TOPPLE_INLINE friend Pack operator&(Pack a, Pack b) { return of(a.v & b.v); }
  TOPPLE_INLINE friend Pack operator|(Pack a, Pack b) { return of(a.v | b.v); }
  TOPPLE_INLINE friend Pack operator<<(Pack a, int places) { return of(a.v << places); }
  TOPPLE_INLINE friend Pack operator>>(Pack a, int places) { return of(a.v >> places); }
  TOPPLE_INLINE Pack& operator+=(Pack other) { return *this = *this + other; }
  TOPPLE_INLINE Pack& operator-=(Pack other) { return *this = *this - other; }
  TOPPLE_INLINE friend PackMask<W> operator<(Pack a, Pack b) { return {a.v < b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator>(Pack a, Pack b) { return {a.v > b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator<=(Pack a, Pack b) { return {a.v <= b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator>=(Pack a, Pack b) { return {a.v >= b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator==(Pack a, Pack b) { return {a.v == b.v}; }
  TOPPLE_INLINE friend PackMask<W> operator!=(Pack a, Pack b) { return {a.v != b.v}; }
  TOPPLE_INLINE friend Pack select(PackMask<W> mask, Pack yes, Pack no) { return of(blended(mask.v, yes.v, no.v)); }
  TOPPLE_INLINE friend Pack min(Pack a, Pack b) { return of(lesser(a.v, b.v)); }
  TOPPLE_INLINE friend Pack max(Pack a, Pack b) { return of(greater(a.v, b.v)); }
  TOPPLE_INLINE friend T lane(const Pack& a, int index) { return __builtin_bit_cast(T, Element{a.v[index]}); }
  TOPPLE_INLINE friend void set_lane(Pack& a, int index, T to) { put(a.v, index, __builtin_bit_cast(Element, to)); }
};

#if TOPPLE_FIXED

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
/// Only to a format with fewer places.
template <class To, int Bits, int W> TOPPLE_INLINE Pack<To, W> nearest(Pack<Fixed<Bits>, W> a) {
  return Pack<To, W>::of(((a.v >> (Bits - To::bits - 1)) + repeated<IntRegister<W>>(1)) >> 1);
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

template <int W> TOPPLE_INLINE Pack<Unit, W> inverse_of_large(Pack<Real, W> k) {
  return Pack<Unit, W>::of(largest_word_over<W>(max(k, Pack<Real, W>(1)).v) << 14);
}

template <class To, int A, int B, int W> TOPPLE_INLINE Pack<To, W> over(Pack<Fixed<A>, W> a, Pack<Fixed<B>, W> b) {
  Pack<To, W> result{To(0)};
  uint32_t left = (1U << W) - 1;
#if !TOPPLE_INTRINSICS
  // Within these bounds neither a double nor the scalar division drops a bit that could change the rounding.
  constexpr int shift = To::bits + B - A;
  const auto power = [](int bits) { return repeated<IntRegister<W>>(1 << bits); };
  const auto below = [](IntRegister<W> x, IntRegister<W> size) { return (x < size) & (~x < size); };
  const IntRegister<W> safe = below(a.v, power(min(29, 51 - shift))) & (b.v < power(30)) &
                              below(a.v >> max(28 - shift, 0), b.v >> max(shift - 28, 0));
  result.v = rounded_quotient<shift, W>(a.v & safe, blended(safe, b.v, repeated<IntRegister<W>>(1)));
  left &= ~sign_bits<W>(safe);
#endif
  for (; left != 0; left &= left - 1) {
    const int i = compiler::lowest_bit(left);
    set_lane(result, i, over<To>(lane(a, i), lane(b, i)));
  }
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
template <class To, int W> TOPPLE_INLINE Floats<W> nearest(Floats<W> a) { return a; }
template <int W> TOPPLE_INLINE Floats<W> abs(Floats<W> a) {
  return Floats<W>::of(__builtin_bit_cast(FloatRegister<W>, __builtin_bit_cast(IntRegister<W>, a.v) & INT32_MAX));
}
template <int W> TOPPLE_INLINE Floats<W> half(Floats<W> a) { return a * Floats<W>(0.5F); }
template <int W> TOPPLE_INLINE Floats<W> multiple(Floats<W> a, int count) {
  return a * Floats<W>(static_cast<float>(count));
}
template <int W> TOPPLE_INLINE Floats<W> multiple(Floats<W> a, Pack<int32_t, W> counts) {
  return a * Floats<W>::of(to_floats<W>(counts.v));
}
template <int W> TOPPLE_INLINE Floats<W> inverse_of_large(Floats<W> k) { return Floats<W>(1) / max(k, Floats<W>(1)); }
template <int W> TOPPLE_INLINE Floats<W> snapped(Floats<W> a) {
  return select(abs(a) < Floats<W>(1e-12F), Floats<W>(0), a);
}
template <int W> TOPPLE_INLINE Pack<int32_t, W> whole_part(Floats<W> a) {
  return Pack<int32_t, W>::of(to_ints<W>(a.v));
}
template <int W> TOPPLE_INLINE Floats<W> root(Floats<W> a) { return Floats<W>::of(square_roots<W>(a.v)); }

#endif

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
      if constexpr (W == 8) {
        out.r[4 * group + i] = joined<W>(load_quad(address(i), group), load_quad(address(i + 4), group));
      } else {
        out.r[4 * group + i] = load_quad(address(i), group);
      }
    }
    transpose<W>(out.r + 4 * group);
  }
  Record record;
#pragma GCC unroll 16
  for (int k = 0; k < out.count; ++k)
    compiler::copy_bytes(reinterpret_cast<char*>(&record) + k * sizeof out.r[k], &out.r[k], sizeof out.r[k]);
  return record;
}

template <class Record, class Address, int W>
TOPPLE_INLINE void transpose_out(const Record& record, Address address, uint32_t which,
                                 LaneType<int32_t, W> /*width*/) {
  if (which == 0) return;
  // Register by register, since a compiler would copy the whole record through the stack.
  Registers<Record, W> in;
#pragma GCC unroll 16
  for (int k = 0; k < in.count; ++k)
    compiler::copy_bytes(&in.r[k], reinterpret_cast<const char*>(&record) + k * sizeof in.r[k], sizeof in.r[k]);
  const auto write = [&](bool every) TOPPLE_INLINE_LAMBDA {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
#pragma GCC unroll 16
      for (int group = 0; group < in.count / 4; ++group) {
        const FloatRegister<W> r = in.r[4 * group + i];
        if (every || (which >> i & 1) != 0) store_quad(address(i), group, quad_of<0>(r));
        if constexpr (W == 8) {
          if (every || (which >> (i + 4) & 1) != 0) {
            store_quad(address(i + 4), group, quad_of<4>(r));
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
