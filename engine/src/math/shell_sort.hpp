// A sort in place, in little code.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

template <class T, class Before> void shell_sort(T* items, uint32_t count, Before before) {
  for (uint32_t gap = count / 3 + 1;; gap = (gap + 1) / 3) {
    for (uint32_t i = gap; i < count; ++i) {
      const T item = items[i];
      uint32_t at = i;
      for (; at >= gap && before(item, items[at - gap]); at -= gap) items[at] = items[at - gap];
      items[at] = item;
    }
    if (gap == 1) return;
  }
}

TOPPLE_END
