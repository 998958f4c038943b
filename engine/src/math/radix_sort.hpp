// A stable sort by an integer key, least significant digit first.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// Sorts by the low `bits` of `key(item)`, and leaves `items` pointing at whichever buffer has the result.
template <class T, class Key> void radix_sort(T*& items, T*& spare, uint32_t count, int bits, Key key) {
  constexpr int widest = 11;
  const int most = count < 256 ? 8 : count < 1024 ? 9 : widest;
  const int passes = (bits + most - 1) / most;
  const int digit = passes == 0 ? 0 : (bits + passes - 1) / passes;
  const uint32_t mask = (1U << digit) - 1;
  for (int shift = 0; shift < bits; shift += digit) {
    uint32_t starts[1 << widest];
    const Span<const T> all(items, count);
    T* const sorted = spare;
    for (uint32_t i = 0; i <= mask; ++i) starts[i] = 0;
    for (const T& item : all) ++starts[key(item) >> shift & mask];
    for (uint32_t i = 0, sum = 0; i <= mask; ++i) {
      const uint32_t size = starts[i];
      starts[i] = sum;
      sum += size;
    }
    for (const T item : all) sorted[starts[key(item) >> shift & mask]++] = item;
    swap(items, spare);
  }
}

TOPPLE_INLINE int bits_for(uint32_t value) {
  int bits = 0;
  for (; value != 0; value >>= 1) ++bits;
  return bits;
}

TOPPLE_END
