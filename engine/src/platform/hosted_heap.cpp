#include <new>

#include "topple/common.hpp"

topple::Allocator topple::heap_allocator() {
  return {[](void*, size_t bytes) { return ::operator new (bytes, std::align_val_t{32}, std::nothrow); },
          [](void*, void* memory, size_t) { ::operator delete (memory, std::align_val_t{32}); }};
}
