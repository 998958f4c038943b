// The world of a machine that has a heap.
#include "model/access.hpp"

TOPPLE_API_BEGIN

World::World(const Settings& settings) : World(WorldDef{.settings = settings, .allocator = heap_allocator()}) {}

TOPPLE_API_END
