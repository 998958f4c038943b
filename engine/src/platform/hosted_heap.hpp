// What the heap can do beyond an `Allocator`.
#pragma once

#include "topple/common.hpp"

namespace topple {

/// Makes memory from `heap_allocator` larger without ever holding two copies. Null if it cannot, which leaves the
/// memory as it was.
void* extend_on_heap(void* memory, size_t bytes, size_t new_bytes);

}  // namespace topple
