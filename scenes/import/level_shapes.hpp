// A level's objects and tiles as shapes.
#pragma once

#include "scenes/import/level.hpp"

namespace topple::scenes::level {

/// A map of the plane that may move, turn, stretch and mirror.
struct Affine {
  Vec x{1, 0}, y{0, 1}, origin;

  Vec turn(Vec v) const { return x * v.x + y * v.y; }
  Vec operator()(Vec point) const { return origin + turn(point); }
  /// `inner` first, then this.
  Affine operator*(const Affine& inner) const { return {turn(inner.x), turn(inner.y), (*this)(inner.origin)}; }
};

/// From the frame in which the object's size and points are given to that of its layer or tile.
Affine frame_of(const Object& object);
/// The point of an object's rectangle that is at its position, from the rectangle's top left corner.
Vec pivot_of(const Object& object);
/// From a tile's own pixels to the rectangle that it is drawn in, which has this size and its top left at the origin.
Affine frame_of(const Stamp& stamp, Vec size);
/// The size in which a tile layer draws the tile.
Vec drawn_size(const Stamp& stamp, Vec cell);

/// The form of an object that is no tile, with `frame` leading to metres in its body. Points and text have none.
std::optional<Shape> shape_of(const Object& object, const Affine& frame);
void apply_traits(const Traits& traits, Shape& shape);
void apply_traits(const Traits& traits, Body& body);

}  // namespace topple::scenes::level
