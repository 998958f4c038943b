// Vectors over any number or lane type. As with numbers, a product has the format of its left factor.
#pragma once

#include "math/scaled.hpp"

TOPPLE_BEGIN

template <class T> struct Vector { T x, y; };

using Point = Vector<Real>;
using Direction = Vector<Unit>;  ///< Of length 1. As a rotation it is (cos, sin).

template <class T> TOPPLE_INLINE constexpr Vector<T> operator+(Vector<T> a, Vector<T> b) {
  return {a.x + b.x, a.y + b.y};
}
template <class T> TOPPLE_INLINE constexpr Vector<T> operator-(Vector<T> a, Vector<T> b) {
  return {a.x - b.x, a.y - b.y};
}
template <class T> TOPPLE_INLINE constexpr Vector<T> operator-(Vector<T> a) { return {-a.x, -a.y}; }
template <class T, class S> TOPPLE_INLINE constexpr Vector<T> operator*(Vector<T> a, S scale) {
  return {a.x * scale, a.y * scale};
}
/// `amount` in the given direction.
template <class T, class U> TOPPLE_INLINE constexpr Vector<T> along(Vector<U> direction, T amount) {
  return {amount * direction.x, amount * direction.y};
}
/// In fixed point a product of two lengths overflows at 181 m: let one factor be a direction, or use `Scaled`.
template <class T, class U> TOPPLE_INLINE constexpr T dot(Vector<T> a, Vector<U> b) { return a.x * b.x + a.y * b.y; }
template <class T, class U> TOPPLE_INLINE constexpr T cross(Vector<T> a, Vector<U> b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
template <class T> TOPPLE_INLINE constexpr Vector<T> left_of(Vector<T> a) { return {-a.y, a.x}; }
template <class T, class U> TOPPLE_INLINE constexpr Vector<T> rotate(Vector<T> a, Vector<U> by) {
  return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}
template <class T, class U> TOPPLE_INLINE constexpr Vector<T> unrotate(Vector<T> a, Vector<U> by) {
  return {a.x * by.x + a.y * by.y, a.y * by.x - a.x * by.y};
}
#if TOPPLE_SMALL && TOPPLE_FIXED
// A small engine has one copy of each product of a length or a direction with a direction. The two round alike.
template <class T>
concept Geometric = T::bits == Real::bits || T::bits == Unit::bits;
int32_t raw_dot(int32_t x, int32_t y, Direction by);
int32_t raw_cross(int32_t x, int32_t y, Direction by);
uint64_t raw_rotate(int32_t x, int32_t y, Direction by);
uint64_t raw_unrotate(int32_t x, int32_t y, Direction by);

template <Geometric T> TOPPLE_INLINE Vector<T> from_words(uint64_t both) {
  return {T::from_raw(static_cast<int32_t>(both)), T::from_raw(static_cast<int32_t>(both >> 32))};
}
template <Geometric T> TOPPLE_INLINE T dot(Vector<T> a, Direction b) {
  return T::from_raw(raw_dot(a.x.raw, a.y.raw, b));
}
template <Geometric T> TOPPLE_INLINE T cross(Vector<T> a, Direction b) {
  return T::from_raw(raw_cross(a.x.raw, a.y.raw, b));
}
template <Geometric T> TOPPLE_INLINE Vector<T> rotate(Vector<T> a, Direction by) {
  return from_words<T>(raw_rotate(a.x.raw, a.y.raw, by));
}
template <Geometric T> TOPPLE_INLINE Vector<T> unrotate(Vector<T> a, Direction by) {
  return from_words<T>(raw_unrotate(a.x.raw, a.y.raw, by));
}
#endif

template <class M, class T> TOPPLE_INLINE constexpr Vector<T> pick(M mask, Vector<T> yes, Vector<T> no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
template <class T> TOPPLE_INLINE constexpr Vector<T> half(Vector<T> a) { return {half(a.x), half(a.y)}; }
template <class To, class T> TOPPLE_INLINE constexpr auto as(Vector<T> a) {
  return Vector<decltype(as<To>(a.x))>{as<To>(a.x), as<To>(a.y)};
}
template <class To, class T> TOPPLE_INLINE constexpr Vector<To> nearest(Vector<T> a) {
  return {nearest<To>(a.x), nearest<To>(a.y)};
}
template <class T> TOPPLE_INLINE Vector<Scaled> scaled(Vector<T> a) { return {scaled(a.x), scaled(a.y)}; }
template <class T> TOPPLE_INLINE constexpr bool is_zero(Vector<T> a) { return a.x == T(0) && a.y == T(0); }
/// At least the length, and at most 12 % more.
template <class T> TOPPLE_INLINE constexpr T rough_length(Vector<T> a) {
  const T x = abs(a.x);
  const T y = abs(a.y);
  return max(x, y) + half(min(x, y));
}

TOPPLE_INLINE constexpr Point point(Vec2 a) { return {a.x, a.y}; }
template <class T> TOPPLE_INLINE constexpr Vec2 vec2(Vector<T> a) { return {nearest<Real>(a.x), nearest<Real>(a.y)}; }
TOPPLE_INLINE constexpr bool is_valid(Vec2 a) { return is_valid(a.x) && is_valid(a.y); }

/// A vector as a direction and a length. The zero vector points up.
template <class U, class R> struct Polar {
  Vector<U> direction;
  R length;
};

#if TOPPLE_FIXED
Polar<Unit, Real> polar(Point vector);
#else
template <class T> TOPPLE_INLINE Polar<T, T> polar(Vector<T> vector) {
  const T length = root(dot(vector, vector));
  const auto usable = length > T(1e-12F);
  const T inverse = T(1) / select(usable, length, T(1));
  return {pick(usable, vector * inverse, Vector<T>{T(0), T(1)}), length};
}
#endif

template <class T> struct Bounds { Vector<T> lower, upper; };
using Box = Bounds<Real>;

template <class T> TOPPLE_INLINE constexpr auto overlap(const Bounds<T>& a, const Bounds<T>& b) {
  return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y;
}

TOPPLE_END
