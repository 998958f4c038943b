#include <new>

#include "topple/common.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace topple {

namespace {

constexpr size_t huge_page = size_t{2} << 20;

std::align_val_t alignment_for(size_t bytes) { return std::align_val_t{bytes >= huge_page ? huge_page : 32}; }

void* allocate_on_heap(void* /*context*/, size_t bytes) {
  void* memory = ::operator new(bytes, alignment_for(bytes), std::nothrow);
#ifdef MADV_HUGEPAGE
  // Huge pages take a few percent off a large world's step, and more off the steps in which its pools grow.
  if (memory != nullptr && bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void release_to_heap(void* /*context*/, void* memory, size_t bytes) { ::operator delete(memory, alignment_for(bytes)); }

}  // namespace

Allocator heap_allocator() { return {allocate_on_heap, release_to_heap}; }

}  // namespace topple
