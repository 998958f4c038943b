// Many threads query one world between its steps. The `threads` preset runs this under ThreadSanitizer.
#include <thread>

#include "../lab.hpp"

namespace topple::lab {
namespace {

/// A sum over rays, overlaps and reports, each of which the tree of awake shapes or the lock is part of.
double survey(const World& world) {
  double sum = 0;
  for (int column = 0; column < 20; ++column) {
    sum += to_double(world.cast_ray({Real(column), 20}, {0, -30})->fraction);
    world.overlap_box({{Real(column), 0}, {Real(column + 1), 4}}, {}, [&](ShapeId shape) {
      sum += to_double(world.state(*world.body_of(shape))->position.y);
      return true;
    });
  }
  world.debug_draw({.layers = debug_shapes | debug_contacts | debug_trees}, [&](const DebugShape&) { ++sum; });
  return sum;
}

TEST(Readers, ShareAWorldAndAllocateNothing) {
  int allocations = 0;
  const Allocator counted{[](void* count, size_t bytes) {
                            ++*static_cast<int*>(count);
                            return heap_allocator().allocate(nullptr, bytes);
                          },
                          heap_allocator().release, &allocations};
  Lab lab(WorldDef{.allocator = counted});
  lab.ground();
  for (int i = 0; i < 20; ++i) {
    const BodyId cart = lab.add({{1.0 * i, 1 + 0.1 * i}}, slab(0.8, 0.2));
    for (int load = 1; load < 6; ++load) lab.attach(cart, slab(0.5, 0.2, {0, 0.2 * load}));
  }
  for (int step = 0; step < 20; ++step) {
    const int before = allocations;
    double sums[4] = {};
    std::vector<std::thread> threads;
    for (double& sum : sums) threads.emplace_back([&sum, &lab] { sum = survey(lab.world); });
    for (std::thread& thread : threads) thread.join();
    for (const double sum : sums) EXPECT_EQ(sum, survey(lab.world));
    EXPECT_EQ(allocations, before);
    lab.run(2);
  }
}

}  // namespace
}  // namespace topple::lab
