// The C API's calls that need a heap or threads.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpAllocator tp_heap_allocator() { return to_c(heap_allocator()); }

TpError tp_world_create_on_heap(const TpSettings* settings, TpWorld** world) {
  TpWorldDef def = tp_default_world_def();
  if (settings != nullptr) def.settings = *settings;
  def.allocator = tp_heap_allocator();
  return tp_world_create(&def, world);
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
