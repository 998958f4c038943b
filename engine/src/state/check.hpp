// A world's invariants. Each check returns the first that is broken, or null, and is safe on any bytes
// provided that the checks before it passed.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

const char* check_state(const Core& core);

const char* check_bodies(const Core& core);
const char* check_shapes(const Core& core);
const char* check_proxies(const Core& core);
const char* check_pairs(const Core& core);

TOPPLE_INLINE bool is_live_body(const Core& core, Index body) {
  return body < core.bodies.size && core.bodies[body].has(Body::alive);
}
TOPPLE_INLINE bool is_live_shape(const Core& core, Index shape) {
  return shape < core.shapes.size && core.shapes[shape].has(Shape::alive);
}

/// Whether a list has `count` slots below `size`. `next(slot)` gives the one after, or `size` if it is not free.
bool is_whole_list(const FreeList& list, uint32_t size, Callback<uint32_t(Index)> next);

/// Adds an amount to a slot's account.
using Booking = Callback<void(uint32_t slot, int32_t amount)>;
/// Whether all that `book_all` books leaves each of `size` slots at zero. It needs no memory, and calls
/// `book_all` once for every few hundred slots instead.
bool balances(uint32_t size, Callback<void(const Booking&)> book_all);

/// Whether so many numbers in a row are all finite.
bool are_numbers(const void* first, size_t bytes);
/// Finite, and in fixed point in the normal form that its arithmetic relies on.
bool is_sound(Scaled value);
bool is_direction(Direction direction);

TOPPLE_END
