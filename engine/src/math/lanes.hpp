// Lanes: the same arithmetic on 1, 4 or 8 numbers at once, with the same bits in each.
// Kernels are templates on the width W, and one lane is the plain scalar. Eight lanes may only be
// instantiated in a file named *_avx2.cpp, and whatever such a file shares with others must be
// TOPPLE_INLINE, or the linker could keep its AVX2 copy for every machine.
#pragma once

#include "math/vector.hpp"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define TOPPLE_SSE2 1
#else
#define TOPPLE_SSE2 0
#endif

/// Four lanes from SSE2's intrinsics alone, for MSVC, which has no vector types. Other compilers can try them too.
#if !defined(TOPPLE_INTRINSICS) && !defined(__GNUC__)
#define TOPPLE_INTRINSICS 1
#elif !defined(TOPPLE_INTRINSICS)
#define TOPPLE_INTRINSICS 0
#endif

#if !TOPPLE_COMPACT && !TOPPLE_CHECKED && (TOPPLE_SSE2 || (defined(__aarch64__) && !TOPPLE_INTRINSICS))
#define TOPPLE_FOUR_LANES 1
#include "math/pack.hpp"
#else
#define TOPPLE_FOUR_LANES 0
#endif

/// The build defines TOPPLE_HAS_AVX2 where it compiles the *_avx2.cpp files for that set.
#if TOPPLE_FOUR_LANES && !TOPPLE_INTRINSICS && defined(TOPPLE_HAS_AVX2)
#define TOPPLE_EIGHT_LANES 1
#else
#define TOPPLE_EIGHT_LANES 0
#endif

/// AVX-512 has twice the registers, which spares the float kernels their spills. They stay eight lanes wide, since
/// sixteen are slower. A function marked TOPPLE_AVX512 is a copy, for such a processor, of all that it calls.
#if TOPPLE_EIGHT_LANES && !TOPPLE_FIXED && defined(__OPTIMIZE__) && !defined(__clang__) && !defined(_WIN32)
#define TOPPLE_MORE_REGISTERS 1
#define TOPPLE_AVX512 [[gnu::flatten, gnu::target("avx512f,avx512vl,avx512dq,avx512bw,prefer-vector-width=256")]]
#else
#define TOPPLE_MORE_REGISTERS 0
#endif

/// For a loop over lanes, or over a constraint's two sides. Unrolled, it can keep its arrays in registers.
#if TOPPLE_FOUR_LANES
#define TOPPLE_UNROLL _Pragma("GCC unroll 8")
#define TOPPLE_WIDE TOPPLE_FLATTEN  ///< For a kernel: a call would pass its lanes through memory.
#else
#define TOPPLE_WIDE
#define TOPPLE_UNROLL
#endif

TOPPLE_BEGIN

inline constexpr int most_lanes = 8;

#if TOPPLE_MORE_REGISTERS
TOPPLE_INLINE bool has_avx512() {
  return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}
#endif

template <class T, int W> struct LaneType;
template <class T> struct LaneType<T, 1> {
  using Type = T;
  using Mask = bool;
};
#if TOPPLE_FOUR_LANES
template <class T, int W> struct LaneType {
  using Type = Pack<T, W>;
  using Mask = PackMask<W>;
};
#endif

template <int W> using Reals = typename LaneType<Real, W>::Type;
template <int W> using Units = typename LaneType<Unit, W>::Type;
template <int W> using Fines = typename LaneType<Fine, W>::Type;
template <int W> using Angles = typename LaneType<Angle, W>::Type;
template <int W> using Ints = typename LaneType<int32_t, W>::Type;
template <int W> using Mask = typename LaneType<int32_t, W>::Mask;
template <int W> using Points = Vector<Reals<W>>;
template <int W> using Directions = Vector<Units<W>>;

template <class T> TOPPLE_INLINE constexpr T lane(T value, int /*index*/) { return value; }
template <class T> TOPPLE_INLINE constexpr void set_lane(T& value, int /*index*/, T to) { value = to; }
/// Bit i is lane i.
TOPPLE_INLINE constexpr uint32_t lane_bits(bool mask) { return mask ? 1 : 0; }

/// Calls `visit(i)` for each bit i.
template <class Visit> TOPPLE_INLINE void each_lane(uint32_t bits, Visit visit) {
#if TOPPLE_FOUR_LANES
  for (; bits != 0; bits &= bits - 1) visit(lowest_bit(bits));
#else
  if (bits != 0) [[unlikely]]
    visit(0);
#endif
}

/// `value(i)` in each lane i.
template <int W, class Value> TOPPLE_INLINE auto lanes_of(Value value) {
  using T = decltype(value(0));
  if constexpr (W == 1) {
    return value(0);
  } else {
    using Lanes = typename LaneType<T, W>::Type;
    const auto at = [&](int i) { return __builtin_bit_cast(typename Lanes::Element, value(i)); };
    if constexpr (W == 4) return Lanes::of(typename Lanes::Native{at(0), at(1), at(2), at(3)});
    if constexpr (W == 8)
      return Lanes::of(typename Lanes::Native{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)});
  }
}

template <class Lanes, class T> TOPPLE_INLINE Lanes load_lanes(const T* first) {
  if constexpr (sizeof(Lanes) == sizeof(T)) {
    return *first;
  } else {
    return Lanes::load(first);
  }
}
template <class Lanes, class T> TOPPLE_INLINE void store_lanes(T* first, Lanes values) {
  if constexpr (sizeof(Lanes) == sizeof(T)) {
    *first = values;
  } else {
    copy_bytes(first, &values.v, sizeof values);
  }
}

template <int W, class Test> TOPPLE_INLINE Mask<W> mask_of(Test test) {
  return lanes_of<W>([&](int i) { return static_cast<int32_t>(test(i)); }) != Ints<W>(0);
}

/// The lanes in which `words` has a bit of `flags`.
template <int W> TOPPLE_INLINE Mask<W> has_any(Ints<W> words, uint32_t flags) {
  return (words & Ints<W>(static_cast<int32_t>(flags))) != Ints<W>(0);
}

/// The reverse of `lane_bits`.
template <int W> TOPPLE_INLINE Mask<W> mask_from(uint32_t bits) {
  return has_any<W>(lanes_of<W>([](int i) { return int32_t{1} << i; }), bits);
}

/// Each lane, which must be from 0 to 255, as one byte.
template <int W> TOPPLE_INLINE void store_bytes(char8_t* to, Ints<W> values) {
#if TOPPLE_FOUR_LANES && defined(__AVX2__)
  if constexpr (W == 8) return store_low_bytes(to, values.v);
#endif
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) to[i] = static_cast<char8_t>(lane(values, i));
}

/// Calls `visit` with each byte. A compiler turns the first loop into lanes, since it knows that none are left over.
template <class Visit> TOPPLE_INLINE void each_byte(const char8_t* bytes, size_t count, Visit visit) {
  const size_t most = TOPPLE_COMPACT ? 0 : count / 16 * 16;
  for (size_t i = 0; i < most; ++i) visit(bytes[i]);
  for (size_t i = most; i < count; ++i) visit(bytes[i]);
}

/// Starts to bring a record into the cache.
template <class T> TOPPLE_INLINE void prefetch([[maybe_unused]] const T* record) {
#if TOPPLE_FOUR_LANES
  // By number, since the record may be the first of an array that is still null.
  const auto first = reinterpret_cast<uintptr_t>(record);
#pragma GCC unroll 32
  for (size_t at = 0; at < sizeof(T); at += 64) fetch_line(first + at);
  if (sizeof(T) % 64 == 0 || sizeof(T) % 64 > 16) fetch_line(first + sizeof(T) - 1);
#endif
}

/// Turns W records into one record of lanes. A record is made of 32-bit numbers, in groups of four.
/// `address(i)` points to the i-th `Record<1>`.
template <template <int> class Record, int W, class Address> TOPPLE_INLINE Record<W> gather(Address address) {
  if constexpr (W == 1) {
    return *address(0);
  } else {
    return transpose_in<Record<W>>(address, LaneType<int32_t, W>{});
  }
}

/// The reverse of `gather`, for the lanes whose bit is set in `which`.
template <template <int> class Record, int W, class Address>
TOPPLE_INLINE void scatter(const Record<W>& record, Address address, uint32_t which = (1U << W) - 1) {
  if constexpr (W == 1) {
    if (which != 0) *address(0) = record;
  } else {
    transpose_out(record, address, which, LaneType<int32_t, W>{});
  }
}

template <template <int> class Record, class Address>
TOPPLE_INLINE void gather_large(Record<1>& record, Address address) {
  record = *address(0);
}

template <int W> struct FourNumbers { Reals<W> number[4]; };

#if TOPPLE_FOUR_LANES
// As `gather` for a large record, group by group, since the compiler would copy it whole, twice.
template <template <int> class Record, int W, class Address>
TOPPLE_INLINE void gather_large(Record<W>& record, Address address) {
  auto* to = reinterpret_cast<char*>(&record);
#pragma GCC unroll 16
  for (size_t g = 0; g < sizeof record / sizeof(FourNumbers<W>); ++g) {
    const auto group =
        gather<FourNumbers, W>([&](int i) { return reinterpret_cast<const FourNumbers<1>*>(address(i)) + g; });
#pragma GCC unroll 16
    for (size_t k = 0; k < 4; ++k) copy_bytes(to + (4 * g + k) * sizeof(Reals<W>), &group.number[k], sizeof(Reals<W>));
  }
}

template <template <int> class Record, int W, class Address>
TOPPLE_INLINE void scatter_large(const Record<W>& record, Address address) {
  const auto* from = reinterpret_cast<const char*>(&record);
#pragma GCC unroll 16
  for (size_t g = 0; g < sizeof record / sizeof(FourNumbers<W>); ++g) {
    FourNumbers<W> group;
#pragma GCC unroll 16
    for (size_t k = 0; k < 4; ++k)
      copy_bytes(static_cast<void*>(&group.number[k]), from + (4 * g + k) * sizeof(Reals<W>), sizeof(Reals<W>));
    scatter<FourNumbers, W>(group, [&](int i) { return reinterpret_cast<FourNumbers<1>*>(address(i)) + g; });
  }
}
#endif

TOPPLE_END
