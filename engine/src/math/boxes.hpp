// Boxes along the axes. Where there are lanes, the four sides of one box share a register.
#pragma once

#include "math/lanes.hpp"

TOPPLE_BEGIN

template <int W> using Boxes = Bounds<Reals<W>>;

template <class T> TOPPLE_INLINE constexpr Bounds<T> merged(const Bounds<T>& a, const Bounds<T>& b) {
  return {{min(a.lower.x, b.lower.x), min(a.lower.y, b.lower.y)},
          {max(a.upper.x, b.upper.x), max(a.upper.y, b.upper.y)}};
}
template <class T> TOPPLE_INLINE constexpr Bounds<T> common(const Bounds<T>& a, const Bounds<T>& b) {
  return {{max(a.lower.x, b.lower.x), max(a.lower.y, b.lower.y)},
          {min(a.upper.x, b.upper.x), min(a.upper.y, b.upper.y)}};
}
/// Of each side.
template <class T> TOPPLE_INLINE constexpr Bounds<T> difference(const Bounds<T>& a, const Bounds<T>& b) {
  return {a.lower - b.lower, a.upper - b.upper};
}
template <class T> TOPPLE_INLINE constexpr Bounds<T> shifted(const Bounds<T>& a, Vector<T> by) {
  return {a.lower + by, a.upper + by};
}
template <class T> TOPPLE_INLINE constexpr Bounds<T> padded(const Bounds<T>& a, T by) {
  return {a.lower - Vector<T>{by, by}, a.upper + Vector<T>{by, by}};
}
/// The least distance from the inner box to the outer one's sides; negative if it sticks out.
template <class T> TOPPLE_INLINE T clearance(const Bounds<T>& outer, const Bounds<T>& inner) {
  return min(min(inner.lower.x - outer.lower.x, inner.lower.y - outer.lower.y),
             min(outer.upper.x - inner.upper.x, outer.upper.y - inner.upper.y));
}
/// All that the box covers on its way.
template <class T> TOPPLE_INLINE constexpr Bounds<T> swept(const Bounds<T>& a, Vector<T> translation) {
  return merged(shifted(a, translation), a);
}

#if TOPPLE_FOUR_LANES

using Sides = Reals<4>;
TOPPLE_INLINE Sides sides_of(const Box& box) { return Sides::load(&box.lower.x); }
TOPPLE_INLINE Box box_of(Sides sides) { return __builtin_bit_cast(Box, sides); }

/// Two lanes of `a` and then two of `b`.
template <int I, int J, int K, int L> TOPPLE_INLINE Sides mixed(Sides a, Sides b) {
  using Floats = FloatRegister<4>;
  return __builtin_bit_cast(Sides,
                            two_of_each<I, J, K, L>(__builtin_bit_cast(Floats, a), __builtin_bit_cast(Floats, b)));
}
TOPPLE_INLINE Sides lower_and_upper(Sides lower, Sides upper) { return mixed<0, 1, 2, 3>(lower, upper); }
TOPPLE_INLINE Sides merged(Sides a, Sides b) { return lower_and_upper(min(a, b), max(a, b)); }
TOPPLE_INLINE Sides twice(Point point) {
  return lanes_of<4>([&](int i) { return i % 2 == 0 ? point.x : point.y; });
}

/// With one branch instead of four, which a desktop's processor could not predict.
TOPPLE_INLINE bool overlap(const Box& a, const Box& b) {
  return all(mixed<0, 1, 0, 1>(sides_of(a), sides_of(b)) <= mixed<2, 3, 2, 3>(sides_of(b), sides_of(a)));
}

/// `overlap` of one box with many. With the order of the upper sides reversed, one comparison does for all four.
class OverlapTest {
public:
  TOPPLE_INLINE explicit OverlapTest(const Box& box)
      : most_(reversed(mixed<2, 3, 0, 1>(sides_of(box), sides_of(box)))) {}
  TOPPLE_INLINE bool operator()(const Box& other) const { return all(reversed(sides_of(other)) <= most_); }

private:
  TOPPLE_INLINE static Sides reversed(Sides sides) {
    constexpr int32_t flip = TOPPLE_FIXED ? -1 : INT32_MIN;
    return __builtin_bit_cast(Sides, __builtin_bit_cast(IntRegister<4>, sides) ^ IntRegister<4>{0, 0, flip, flip});
  }

  Sides most_;
};

TOPPLE_INLINE Box merged(const Box& a, const Box& b) { return box_of(merged(sides_of(a), sides_of(b))); }
TOPPLE_INLINE Box common(const Box& a, const Box& b) {
  return box_of(lower_and_upper(max(sides_of(a), sides_of(b)), min(sides_of(a), sides_of(b))));
}
TOPPLE_INLINE Box difference(const Box& a, const Box& b) { return box_of(sides_of(a) - sides_of(b)); }
TOPPLE_INLINE Box shifted(const Box& a, Point by) { return box_of(sides_of(a) + twice(by)); }
TOPPLE_INLINE Box padded(const Box& a, Real by) { return box_of(sides_of(a) + lower_and_upper(-Sides(by), Sides(by))); }
TOPPLE_INLINE Real clearance(const Box& outer, const Box& inner) {
  const Sides gaps =
      lower_and_upper(sides_of(inner), sides_of(outer)) - lower_and_upper(sides_of(outer), sides_of(inner));
  const Sides halves = min(gaps, mixed<1, 1, 3, 3>(gaps, gaps));
  return lane(min(halves, mixed<2, 2, 2, 2>(halves, halves)), 0);
}
TOPPLE_INLINE Box swept(const Box& a, Point translation) { return merged(shifted(a, translation), a); }

#else

struct OverlapTest {
  const Box& box;
  TOPPLE_INLINE bool operator()(const Box& other) const { return overlap(other, box); }
};

// A list in braces names no type, so it needs these.
TOPPLE_INLINE constexpr Box merged(const Box& a, const Box& b) { return merged<Real>(a, b); }
TOPPLE_INLINE constexpr Box padded(const Box& a, Real by) { return padded<Real>(a, by); }
/// Half the additions of the general form.
TOPPLE_INLINE constexpr Box swept(const Box& a, Point translation) {
  Box all = a;
  if (translation.x < Real(0)) {
    all.lower.x += translation.x;
  } else {
    all.upper.x += translation.x;
  }
  if (translation.y < Real(0)) {
    all.lower.y += translation.y;
  } else {
    all.upper.y += translation.y;
  }
  return all;
}

#endif

TOPPLE_END
