#include "platform/hosted_heap.hpp"

#include <new>

// A sanitizer would not guard mapped pages.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TOPPLE_MAPS_PAGES 0
#endif
#endif
#if !defined(TOPPLE_MAPS_PAGES) && defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TOPPLE_MAPS_PAGES 1
#elif !defined(TOPPLE_MAPS_PAGES)
#define TOPPLE_MAPS_PAGES 0
#endif

#if TOPPLE_MAPS_PAGES
#include <sys/mman.h>
#endif

namespace topple {

namespace {

constexpr std::align_val_t heap_alignment{32};

#if TOPPLE_MAPS_PAGES

/// From this size on, an array gets pages of its own. Those can be extended without a copy.
constexpr size_t least_mapped = size_t{64} << 10;

void* advised(void* pages, size_t bytes) {
  if (pages == MAP_FAILED) return nullptr;
  // Huge pages take a few percent off a large world's step.
  if (bytes >= size_t{2} << 20) madvise(pages, bytes, MADV_HUGEPAGE);
  return pages;
}

#endif

void* allocate_on_heap(void* /*context*/, size_t bytes) {
#if TOPPLE_MAPS_PAGES
  if (bytes >= least_mapped)
    return advised(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
#endif
  return ::operator new(bytes, heap_alignment, std::nothrow);
}

void release_to_heap(void* /*context*/, void* memory, [[maybe_unused]] size_t bytes) {
#if TOPPLE_MAPS_PAGES
  if (memory != nullptr && bytes >= least_mapped) return static_cast<void>(munmap(memory, bytes));
#endif
  ::operator delete(memory, heap_alignment);
}

}  // namespace

void* extend_on_heap([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes, [[maybe_unused]] size_t new_bytes) {
#if TOPPLE_MAPS_PAGES
  if (bytes >= least_mapped) return advised(mremap(memory, bytes, new_bytes, MREMAP_MAYMOVE), new_bytes);
#endif
  return nullptr;
}

Allocator heap_allocator() { return {allocate_on_heap, release_to_heap}; }

}  // namespace topple
