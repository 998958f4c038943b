// Memory, snapshots and saved worlds.
#include "figures.hpp"

namespace topple::lab {
namespace {

/// The heap, counted, and with a limit.
struct Ledger {
  size_t held = 0, peak = 0, limit = SIZE_MAX;
  int allocations = 0;

  Allocator allocator() {
    return {[](void* context, size_t bytes) -> void* {
              Ledger& ledger = *static_cast<Ledger*>(context);
              if (ledger.held + bytes > ledger.limit) return nullptr;
              ledger.peak = std::max(ledger.peak, ledger.held += bytes);
              ++ledger.allocations;
              return heap_allocator().allocate(nullptr, bytes);
            },
            [](void* context, void* memory, size_t bytes) {
              static_cast<Ledger*>(context)->held -= bytes;
              heap_allocator().release(nullptr, memory, bytes);
            },
            this};
  }
};

uint64_t hash_after(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
  return world.hash();
}

void build_busy_scene(Lab& lab) {
  build_pyramid(lab, 4);
  const BodyId ball =
      lab.add({.position = {-6, 2}, .velocity = {14, 0}}, disc(0.5), {.density = 5, .contact_events = true});
  lab.hinge(ball, lab.add({.position = {-7, 2}}, slab(1, 0.2)), {-6.5, 2});
  lab.run(20);
}

TEST(Memory, IsCountedExactlyAndAllGivenBack) {
  Ledger ledger;
  {
    Lab lab(WorldDef{.allocator = ledger.allocator()});
    build_busy_scene(lab);
    EXPECT_EQ(lab.world.stats().memory_bytes, ledger.held);
    EXPECT_EQ(lab.world.stats().peak_memory_bytes, ledger.peak);
  }
  EXPECT_EQ(ledger.held, 0U);
}

TEST(Memory, AFixedBlockGivesTheSameBitsAtAnyAlignment) {
  Lab growing;
  build_busy_scene(growing);
  const Capacity room{.bodies = 16, .pairs = 99, .events = 32};
  std::vector<uint8_t> block(World::bytes_needed(room) + 65536);
  Lab fixed(WorldDef{.capacity = room, .block = {block.data() + 3, block.size() - 3}});
  build_busy_scene(fixed);
  EXPECT_EQ(hash_after(fixed.world, 60), hash_after(growing.world, 60));
}

TEST(Memory, AFullBlockRefusesAShapeWhole) {
  const Capacity room{.bodies = 2, .shapes = 4, .vertices = 64};
  std::vector<uint8_t> block(World::bytes_needed(room));
  World world(WorldDef{.capacity = room, .block = block});
  const BodyId body = *world.create_body({});
  EXPECT_TRUE(world.create_body({}));
  EXPECT_EQ(world.create_body({}).error, Error::full);
  Dice dice(5);
  EXPECT_EQ(world.create_shape(body, Form(random_star(dice, 30, 1, 3))).error, Error::full);
  EXPECT_EQ(world.capacity_used().shapes + world.capacity_used().vertices + world.capacity_used().materials, 0U);
  EXPECT_TRUE(world.create_shape(body, slab(1, 1)));
  EXPECT_STREQ(world.check(), nullptr);
}

TEST(Memory, AWorldThatCouldNotBeMadeFailsEveryCall) {
  uint8_t block[64];
  World world(WorldDef{.block = block});
  EXPECT_EQ(world.error(), Error::buffer_too_small);
  EXPECT_EQ(world.step(), Error::buffer_too_small);
  EXPECT_FALSE(world.create_body({}));
  EXPECT_FALSE(world.cast_ray({}, {1, 0}));
  EXPECT_EQ(World(WorldDef{}).error(), Error::invalid_value);
  EXPECT_EQ(World(WorldDef{.allocator = heap_allocator(), .direct_solver = nullptr}).error(), Error::not_linked);
}

TEST(Memory, AnAllocatorMayRefuseAtAnyPoint) {
  for (size_t limit = 500; limit < 60000; limit += limit / 16) {
    Ledger ledger{.limit = limit};
    World world(WorldDef{.allocator = ledger.allocator()});
    BodyId last;
    for (int i = 0; i < 12; ++i) {
      const BodyId body = *world.create_body({.position = Point{0.4 * i, 0}});
      world.create_shape(body, slab(1, 1), {.contact_events = true});
      if (i % 4 == 1) world.create_revolute(joint_at(last, body, {}));
      last = body;
      world.step();
      world.cast_ray({-5, 0}, {9, 0});
    }
    if (world.error() == Error::none) {
      EXPECT_STREQ(world.check(), nullptr) << limit;
    }
  }
}

TEST(Snapshots, RestoreTheFutureWithoutAllocating) {
  Ledger ledger;
  Lab lab(WorldDef{.allocator = ledger.allocator()});
  build_busy_scene(lab);
  const std::vector<uint8_t> snapshot = snapshot_of(lab.world);
  const uint64_t future = hash_after(lab.world, 100);
  const int allocations = ledger.allocations;
  ASSERT_EQ(lab.world.restore(snapshot), Error::none);
  EXPECT_EQ(hash_after(lab.world, 100), future);
  EXPECT_EQ(ledger.allocations, allocations);
  World other;
  ASSERT_EQ(other.restore(snapshot), Error::none);
  EXPECT_EQ(hash_after(other, 100), future);
}

TEST(Snapshots, OfARestingPyramidTakeAtMost850BytesABody) {
  for (const bool sleep : {false, true}) {
    Lab lab(Settings{.sleep = sleep});
    build_pyramid(lab, 10);
    lab.run(180);
    EXPECT_EQ(lab.world.stats().awake_bodies, sleep ? 0U : 55U);
    EXPECT_LE(lab.world.snapshot_size(), 850U * 55);
    RecordProperty(sleep ? "bytes_asleep" : "bytes_awake", static_cast<int>(lab.world.snapshot_size()));
  }
}

TEST(Snapshots, ShortBuffersAndOtherDataAreRefused) {
  Lab lab;
  build_busy_scene(lab);
  std::vector<uint8_t> snapshot = snapshot_of(lab.world);
  snapshot.pop_back();
  EXPECT_EQ(lab.world.snapshot(snapshot).error, Error::buffer_too_small);
  EXPECT_EQ(lab.world.restore(snapshot), Error::damaged_data);
  const std::vector<uint8_t> other = saved(lab.world);
  EXPECT_EQ(lab.world.restore(other), Error::damaged_data);
}

/// Gives altered data the checksum that it would have been saved with.
void seal(std::vector<uint8_t>& bytes) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 8; i < bytes.size(); ++i) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  for (size_t i = 0; i < 4; ++i) bytes[4 + i] = static_cast<uint8_t>(~crc >> 8 * i);
}

TEST(SavedWorlds, LoadWithTheSameFuture) {
  Lab lab;
  build_busy_scene(lab);
  const std::vector<uint8_t> bytes = saved(lab.world);
  World other;
  ASSERT_EQ(other.load(bytes), Error::none);
  EXPECT_EQ(saved(other), bytes);
  EXPECT_EQ(hash_after(other, 100), hash_after(lab.world, 100));
}

TEST(SavedWorlds, DamageIsRefusedAndLeavesTheWorldAsItWas) {
  Lab lab;
  build_busy_scene(lab);
  const std::vector<uint8_t> whole = saved(lab.world);
  for (size_t at = 0; at < whole.size(); at += 1 + at / 8) {
    std::vector<uint8_t> bytes = whole;
    EXPECT_EQ(lab.world.load({bytes.data(), at}), Error::damaged_data);
    bytes[at] ^= 0x10;
    EXPECT_EQ(lab.world.load(bytes), Error::damaged_data);
  }
  for (const auto& [at, error] : {std::pair{13U, Error::newer_version}, std::pair{16U, Error::wrong_number_type}}) {
    std::vector<uint8_t> bytes = whole;
    bytes[at] ^= 1;
    seal(bytes);
    EXPECT_EQ(lab.world.load(bytes), error);
  }
  EXPECT_EQ(saved(lab.world), whole);
}

TEST(SavedWorlds, DamageUnderARightChecksumIsRefusedOrHarmless) {
  Lab lab;
  build_busy_scene(lab);
  const std::vector<uint8_t> whole = saved(lab.world);
  Dice dice(6);
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    std::vector<uint8_t> bytes = whole;
    bytes[4 * static_cast<size_t>(5 + dice.below(static_cast<int>(bytes.size() / 4 - 5)))] ^=
        static_cast<uint8_t>(1 << dice.below(8));
    seal(bytes);
    refused += lab.world.load(bytes) == Error::none ? 0 : 1;
    ASSERT_STREQ(lab.world.check(), nullptr);
    hash_after(lab.world, 2);
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace topple::lab
