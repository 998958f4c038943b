// Converts the API's values between a game's unit of length and metres, as a world does on their way in and out.
// Only tools that stand between a game and its world need this file.
#pragma once

#include "topple/character.hpp"
#include "topple/fields.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

/// Kilograms and seconds stay as they are, and so does `unlimited`. Fixed point saturates.
struct Conversion {
  Real units_per_metre = 1;
  bool to_metres = true;
  JointType joint = JointType::revolute;  ///< Whose options are converted.

  void apply(Real& value, Dimension dimension) const;
  void apply(Vec2& value, Dimension dimension) const;
  template <class T, size_t N> void apply(T (&values)[N], Dimension dimension) const {
    for (T& value : values) apply(value, dimension);
  }
#define TOPPLE_DECLARE(Struct, FIELDS) void apply(Struct& value, Dimension dimension) const;
  TOPPLE_STRUCTS(TOPPLE_DECLARE)
#undef TOPPLE_DECLARE
  /// Flags, counts and handles have no unit.
  template <class T> void apply(T& /*value*/, Dimension /*dimension*/) const {}

  /// The dimension is that of a bare number or vector; a struct's table gives those of its fields.
  template <class T> T operator()(T value, Dimension dimension = Dimension::length) const {
    apply(value, dimension);
    return value;
  }
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple
