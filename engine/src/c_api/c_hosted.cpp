// The C API's calls that need a heap or threads.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpAllocator tp_heap_allocator() { return to_c(heap_allocator()); }

TpError tp_world_create_on_heap(const TpSettings* settings, TpWorld** world) {
  if (world == nullptr) return TP_INVALID_VALUE;
  const Settings chosen = from_c(settings != nullptr ? *settings : tp_default_world_def().settings);
  const TpAllocator heap = tp_heap_allocator();
  void* const place = heap.allocate(heap.context, sizeof(TpWorld));
  *world = nullptr;
  return place == nullptr ? TP_FULL : hand_over(new (place) TpWorld{World(chosen), heap, {}}, world);
}

TpThreadPool* tp_thread_pool_create(int threads) { return reinterpret_cast<TpThreadPool*>(new ThreadPool(threads)); }

void tp_thread_pool_destroy(TpThreadPool* pool) { delete reinterpret_cast<ThreadPool*>(pool); }

TpScheduler tp_thread_pool_scheduler(const TpThreadPool* pool) {
  return to_c(reinterpret_cast<const ThreadPool*>(pool)->scheduler());
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
