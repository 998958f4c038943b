// The world of a machine that has a heap.
#include "model/access.hpp"
#include "platform/hosted_heap.hpp"

TOPPLE_API_BEGIN

World::World(const Settings& settings) : World(WorldDef{.settings = settings, .allocator = heap_allocator()}) {
  if (core_ != nullptr) core_->extend = extend_on_heap;
}

TOPPLE_API_END
