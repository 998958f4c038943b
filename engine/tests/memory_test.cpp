// Results do not depend on the memory that a world is given: on what it held, where it lies or how much is spare.
#include <cstring>

#include "lab.hpp"
#include "platform/hosted_heap.hpp"

namespace topple::lab {
namespace {

/// Zeros, all ones (not a number in float), a large number and a small negative one.
constexpr uint8_t junk_bytes[] = {0x00, 0xff, 0x7e, 0xa5};

struct BusyRun {
  uint64_t hash = 0;
  Capacity most_used;
};

/// Runs a scene with raised effort, joints, a breaking weld, bounces, a kinematic body and sleep.
BusyRun run_busy_scene(const WorldDef& def) {
  Lab lab(def);
  lab.ground();
  for (int i = 0; i < 8; ++i) lab.add({{0, i + 0.5}}, slab(1, 1), {.density = i == 7 ? Real(200) : 1});
  for (int i = 0; i < 5; ++i) lab.add({{5 + 0.2 * i, 1.0 + i}}, disc(0.4), {.restitution = to_real(0.6)});
  lab.add({{9, 0.6}, 0, {-1, 0}, 0, BodyType::kinematic}, slab(1, 1));
  lab.add({{20, 0.5}}, slab(1, 1));
  BodyId last = lab.frame();
  lab.join(JointType::weld, last, lab.add({{25, 2}}, slab(1, 1)), {25, 2}, {.break_force = 30});
  lab.add({{25, 4}}, slab(1, 1), {.density = 10});
  for (int i = 0; i < 8; ++i) {
    const BodyId link = lab.add({{i - 19.5, 10}}, slab(1, 0.2), {.density = i == 7 ? Real(300) : 1});
    lab.hinge(last, link, {i - 20.0, 10});
    last = link;
  }
  BusyRun result;
  for (int step = 0; step < 120; ++step) {
    lab.run(1);
    const Capacity used = lab.world.capacity_used();
    for (uint32_t Capacity::*const count :
         {&Capacity::bodies, &Capacity::shapes, &Capacity::vertices, &Capacity::joints, &Capacity::pairs,
          &Capacity::contacts, &Capacity::events, &Capacity::materials})
      result.most_used.*count = std::max(result.most_used.*count, used.*count);
  }
  EXPECT_EQ(lab.world.stats().direct_bodies != 0, def.settings.precise);
  result.hash = lab.world.hash();
  return result;
}

BusyRun run_busy_scene_on_heap(const Settings& settings = {}) {
  return run_busy_scene({.settings = settings, .allocator = heap_allocator()});
}

/// The heap, with each allocation filled with the byte at `junk`.
Allocator filling_allocator(uint8_t& junk) {
  return {[](void* context, size_t bytes) {
            const Allocator heap = heap_allocator();
            return std::memset(heap.allocate(heap.context, bytes), *static_cast<uint8_t*>(context), bytes);
          },
          [](void* /*context*/, void* memory, size_t bytes) {
            const Allocator heap = heap_allocator();
            heap.release(heap.context, memory, bytes);
          },
          &junk};
}

TEST(GivenMemory, JunkFromTheAllocatorChangesNothing) {
  for (const Settings& settings : {Settings{}, Settings{.substeps = 1}, Settings::console()}) {
    const uint64_t hash = run_busy_scene_on_heap(settings).hash;
    for (uint8_t junk : junk_bytes)
      EXPECT_EQ(run_busy_scene({.settings = settings, .allocator = filling_allocator(junk)}).hash, hash) << int{junk};
  }
}

bool heap_can_extend() {
  constexpr size_t bytes = 1 << 20;
  void* memory = heap_allocator().allocate(nullptr, bytes);
  void* extended = extend_on_heap(memory, bytes, 2 * bytes);
  heap_allocator().release(nullptr, extended != nullptr ? extended : memory, extended != nullptr ? 2 * bytes : bytes);
  return extended != nullptr;
}

TEST(HeapMemory, LargeArraysGrowWithoutASecondCopy) {
  if (!heap_can_extend()) GTEST_SKIP() << "only on Linux, and without a sanitizer";
  Lab extending;
  Lab copying(WorldDef{.allocator = heap_allocator()});
  for (Lab* lab : {&extending, &copying}) {
    BodyId last = lab->frame();
    for (int i = 0; i < 3000; ++i) {
      const BodyId link = lab->add({{i + 0.5, 0}}, slab(0.9, 0.2));
      lab->hinge(std::exchange(last, link), link, {1.0 * i, 0});
    }
    lab->run(2);
  }
  EXPECT_EQ(extending.world.hash(), copying.world.hash());
  const Stats stats = extending.world.stats();
  EXPECT_LT(stats.peak_memory_bytes, stats.memory_bytes + stats.memory_bytes / 20);
  EXPECT_LT(stats.peak_memory_bytes, copying.world.stats().peak_memory_bytes);
}

TEST(GivenMemory, ATightOrRoomyBlockFullOfJunkChangesNothing) {
  const BusyRun on_heap = run_busy_scene_on_heap();
  for (const Capacity& capacity : {on_heap.most_used, Capacity{.bodies = 500, .joints = 200}}) {
    for (const uint8_t junk : junk_bytes) {
      std::vector<uint8_t> block(World::bytes_needed(capacity), junk);
      EXPECT_EQ(run_busy_scene({.capacity = capacity, .block = block}).hash, on_heap.hash)
          << capacity.bodies << " bodies, junk " << int{junk};
    }
  }
}

TEST(GivenMemory, FastMemoryOfAnyAlignmentAndSizeChangesNothing) {
  const uint64_t hash = run_busy_scene_on_heap().hash;
  size_t offset = 0;
  for (const uint8_t junk : junk_bytes) {
    for (const size_t size : {size_t{5}, size_t{800}, size_t{4096}}) {
      std::vector<uint8_t> memory(++offset + size, junk);
      EXPECT_EQ(run_busy_scene({.allocator = heap_allocator(), .fast_memory = {memory.data() + offset, size}}).hash,
                hash)
          << size << " bytes at offset " << offset;
    }
  }
}

}  // namespace
}  // namespace topple::lab
