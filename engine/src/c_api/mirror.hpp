// Converts between the C API's structs and the C++ API's, field by field, so that neither layout binds the other.
#pragma once

#include "topple/fields.hpp"
#include "topple/topple.hpp"
#include "topple/topple_c.h"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

static_assert(sizeof(int) == 4, "The C API takes int and unsigned to have 32 bits");

/// An int that is no value of the enum must not wrap round to one.
template <class Enum> Enum enum_from_c(int value) { return static_cast<Enum>(value < 0 || value > 255 ? 255 : value); }

template <class To, class From> void copy(To& to, const From& from) {
  if constexpr (__is_enum(To)) {
    to = enum_from_c<To>(from);
  } else {
    to = static_cast<To>(from);
  }
}

/// For a clock, since some targets spell uint32_t as unsigned long.
template <class To, class From> void copy(To (*&to)(), From (*const& from)()) {
  to = reinterpret_cast<To (*)()>(reinterpret_cast<void (*)()>(from));
}

#if TOPPLE_FIXED
inline void copy(Real& to, const TpReal& from) { to = Real::from_raw(from); }
inline void copy(TpReal& to, const Real& from) { to = from.raw; }
inline Real from_c(TpReal value) { return Real::from_raw(value); }
inline TpReal to_c(Real value) { return value.raw; }
#else
inline Real from_c(TpReal value) { return value; }
inline TpReal to_c(Real value) { return value; }
#endif

inline TpError to_c(Error error) { return static_cast<TpError>(error); }
inline TpShapeType to_c(ShapeType type) { return static_cast<TpShapeType>(type); }
inline TpBool to_c(bool value) { return value ? 1 : 0; }
inline size_t to_c(size_t value) { return value; }

inline void copy(Span<const Vec2>& to, const TpPoints& from) {
  to = {reinterpret_cast<const Vec2*>(from.data), from.size};
}
inline void copy(TpPoints& to, const Span<const Vec2>& from) {
  to = {reinterpret_cast<const TpVec2*>(from.data), from.size};
}
inline void copy(Span<const EdgeSurface>& to, const TpEdgeSurfaces& from) {
  to = {reinterpret_cast<const EdgeSurface*>(from.data), from.size};
}
inline void copy(TpEdgeSurfaces& to, const Span<const EdgeSurface>& from) {
  to = {reinterpret_cast<const TpEdgeSurface*>(from.data), from.size};
}
inline void copy(Span<const uint8_t>& to, const TpTiles& from) { to = {from.data, from.size}; }
inline void copy(TpTiles& to, const Span<const uint8_t>& from) { to = {from.data, from.size}; }

#define TOPPLE_FIELD(name, ...) copy(to.name, from.name);
#define TOPPLE_MIRROR(Name, FIELDS)                                         \
  inline void copy(Name& to, const Tp##Name& from) { FIELDS(TOPPLE_FIELD) } \
  inline void copy(Tp##Name& to, const Name& from) { FIELDS(TOPPLE_FIELD) } \
  inline Name from_c(const Tp##Name& from) {                                \
    Name to;                                                                \
    copy(to, from);                                                         \
    return to;                                                              \
  }                                                                         \
  inline Tp##Name to_c(const Name& from) {                                  \
    Tp##Name to;                                                            \
    copy(to, from);                                                         \
    return to;                                                              \
  }
#define TOPPLE_HANDLE_FIELDS(F) F(index, none) F(generation, none)
#define TOPPLE_VEC2_FIELDS(F) F(x, none) F(y, none)

TOPPLE_MIRROR(BodyId, TOPPLE_HANDLE_FIELDS)
TOPPLE_MIRROR(ShapeId, TOPPLE_HANDLE_FIELDS)
TOPPLE_MIRROR(JointId, TOPPLE_HANDLE_FIELDS)
TOPPLE_MIRROR(Vec2, TOPPLE_VEC2_FIELDS)

// Declared ahead of the template for arrays, which must see them.
inline void copy(ContactPoint& to, const TpContactPoint& from);
inline void copy(TpContactPoint& to, const ContactPoint& from);
template <class To, class From, size_t N> void copy(To (&to)[N], const From (&from)[N]) {
  for (size_t i = 0; i < N; ++i) copy(to[i], from[i]);
}

TOPPLE_STRUCTS(TOPPLE_MIRROR)

#undef TOPPLE_VEC2_FIELDS
#undef TOPPLE_HANDLE_FIELDS
#undef TOPPLE_MIRROR
#undef TOPPLE_FIELD

/// What a NULL argument stands for is the C++ default.
template <class C> auto from_c_or_default(const C* value) {
  return value != nullptr ? from_c(*value) : decltype(from_c(*value)){};
}

template <class T, class C> TpError give(const Result<T>& result, C* out) {
  if (out != nullptr) *out = to_c(result.value);
  return to_c(result.error);
}

}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
