// A world's arrays. They hold indices and never pointers, so a snapshot is a copy of their used ranges.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

#if TOPPLE_COMPACT
using Index = uint16_t;
#else
using Index = uint32_t;
#endif
inline constexpr Index none = static_cast<Index>(-1);

struct RawPool {
  void* memory = nullptr;
  uint32_t size = 0;
  uint32_t capacity = 0;
};

template <class T> struct Pool : RawPool {
  TOPPLE_INLINE T* begin() const { return static_cast<T*>(memory); }
  TOPPLE_INLINE T* end() const { return begin() + size; }
  TOPPLE_INLINE T& operator[](uint32_t index) const { return begin()[index]; }
  /// There must be room.
  TOPPLE_INLINE T& push() { return begin()[size++]; }
};

/// The slots of a pool that are free, linked through a field of each.
struct FreeList {
  Index first = none;
  Index count = 0;
};

struct Core;

/// Makes room for `count` items and keeps the first `size`, moving them if it must. False for a fixed
/// block that is too small, or when the allocator refuses.
bool grow(Core& core, RawPool& pool, size_t item_bytes, uint32_t count);

template <class T> TOPPLE_INLINE bool reserve(Core& core, Pool<T>& pool, uint32_t count) {
  return count <= pool.capacity || (TOPPLE_GROWTH && grow(core, pool, sizeof(T), count));
}

/// Sizes a scratch pool, whose contents need not survive.
template <class T> TOPPLE_INLINE bool claim(Core& core, Pool<T>& pool, uint32_t count) {
  pool.size = 0;
  if (!reserve(core, pool, count)) return false;
  pool.size = count;
  return true;
}

TOPPLE_END
