// The checksum, the bytes of saved worlds, and snapshots of changes.
#include <cstring>

#include "figures.hpp"

namespace topple::lab {
namespace {

/// A world in which things come and go, so that its arrays have free slots.
class Churn : public Lab {
public:
  explicit Churn(const WorldDef& def = {.allocator = heap_allocator()}) : Lab(def) {
    const std::vector<uint8_t> tiles(40, 1);
    terrain = first_shape_of(world, fix({-20, -1}, tile_grid(tiles, 40, {1, 1}), {.contact_events = true}));
    build_pyramid(*this, 5);
    BodyId last = frame();
    for (int i = 0; i < 9; ++i) {
      const BodyId link = add({{i - 14.5, 6}}, slab(1, 0.2));
      hinge(last, link, {i - 15.0, 6}, {.break_force = i == 4 ? Real(12) : unlimited});
      last = link;
    }
  }

  void play(uint32_t until) {
    while (world.step_count() < until) {
      const uint32_t step = world.step_count();
      if (step % 7 == 0) {
        const BodyId shot = *world.create_body({.position = {8, 1},
                                                .velocity = {-15, 1},
                                                .options = {.linear_damping = Real(0.1), .user_data = step + 1}});
        world.create_shape(shot, step % 2 == 0 ? disc(0.3) : slab(0.5, 0.3),
                           {.restitution = Real(0.3), .rolling_resistance = Real(0.1)});
      }
      BodyId old;
      world.each_body([&](BodyId body, const BodyState& state) {
        old = state.user_data != 0 && state.user_data + 40 == step ? body : old;
      });
      world.destroy(old);
      if (step == 30) world.set_tile(terrain, 22, 0, false);
      world.step();
    }
  }

  ShapeId terrain;
};

void expect_same_bytes(const World& a, const World& b) {
  const std::vector<uint8_t> first = saved(a), second = saved(b);
  ASSERT_EQ(first.size(), second.size());
  // Past the CRC, the first difference tells which record it is in.
  EXPECT_EQ(std::mismatch(first.begin() + 8, first.end(), second.begin() + 8).first - first.begin(), std::ssize(first))
      << "step " << a.step_count();
  EXPECT_EQ(a.checksum(), b.checksum());
}

TEST(SavedBytes, DependOnNoLanesThreadsMemoryOrRestore) {
  const Allocator junk{
      [](void*, size_t bytes) { return std::memset(heap_allocator().allocate(nullptr, bytes), 0x7e, bytes); },
      heap_allocator().release};
  const ThreadPool pool(2);
  Churn plain, wide(WorldDef{.allocator = junk}), rewound;
  plain.world.set_simd(Simd::off);
  rewound.world.set_simd(Simd::four_lanes);
  wide.world.set_scheduler(pool.scheduler());
  for (uint32_t step = 10; step <= 120 && !HasFailure(); step += 10) {
    const std::vector<uint8_t> snapshot = snapshot_of(rewound.world);
    rewound.world.explode({{0, 1}, 5, 0, 9});
    rewound.play(step + 5);
    ASSERT_EQ(rewound.world.restore(snapshot), Error::none);
    for (Churn* each : {&plain, &wide, &rewound}) each->play(step);
    expect_same_bytes(plain.world, wide.world);
    expect_same_bytes(plain.world, rewound.world);
    const std::vector<uint8_t> present = snapshot_of(wide.world), bytes = saved(rewound.world);
    ASSERT_EQ(wide.world.restore(present), Error::none);
    expect_same_bytes(plain.world, wide.world);
    ASSERT_EQ(rewound.world.load(bytes), Error::none);
    expect_same_bytes(plain.world, rewound.world);
  }
}

TEST(Checksums, SeeWhatTheHashDoesNot) {
  Churn churn;
  World& world = churn.world;
  const std::vector<uint8_t> start = snapshot_of(world);
  const uint64_t hash = world.hash(), checksum = world.checksum();
  const auto expect_seen = [&](Error error) {
    EXPECT_EQ(error, Error::none);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_NE(world.checksum(), checksum);
    world.restore(start);
    EXPECT_EQ(world.checksum(), checksum);
  };
  expect_seen(world.set_tile(churn.terrain, 39, 0, false));
  expect_seen(world.set_options(churn.terrain, {.friction = 1, .contact_events = true}));
  expect_seen(world.set_options(JointId{0, 1}, {.user_data = 0x80000000}));
  expect_seen(world.set_settings({.hertz = 30}));
}

std::vector<uint8_t> changes_of(const World& world, const std::vector<uint8_t>& base) {
  std::vector<uint8_t> bytes(*world.changes_size(base));
  EXPECT_EQ(*world.snapshot_changes(base, bytes), bytes.size());
  return bytes;
}

TEST(SnapshotsOfChanges, LeaveOutTerrainThatHasNotChanged) {
  Lab lab;
  Dice dice(3);
  std::vector<uint8_t> tiles(size_t{1024} * 64);
  for (uint8_t& tile : tiles) tile = dice.below(8) != 0 ? 1 : 0;
  const ShapeId map = first_shape_of(lab.world, lab.fix({-512, -64}, tile_grid(tiles, 1024, {1, 1})));
  lab.add({{0, 1}}, slab(3, 1));
  lab.run(1);
  const std::vector<uint8_t> base = snapshot_of(lab.world);
  lab.run(30);
  EXPECT_GT(base.size(), 600000U);
  EXPECT_LT(changes_of(lab.world, base).size(), 3000U);
  RecordProperty("whole", static_cast<int>(base.size()));
  RecordProperty("changes", static_cast<int>(changes_of(lab.world, base).size()));

  lab.world.set_tile(map, 700, 30, !*lab.world.tile(map, 700, 30));
  const std::vector<uint8_t> dug = changes_of(lab.world, base);
  EXPECT_LT(dug.size(), 10000U);
  World other;
  ASSERT_EQ(other.restore_changes(base, dug), Error::none);
  EXPECT_EQ(other.checksum(), lab.world.checksum());
}

TEST(SnapshotsOfChanges, LeaveOutStaticBodiesWhenAnEarlierBodyIsPushedOrTuned) {
  Lab lab;
  const BodyId player = lab.add({{0, 5}}, disc(0.5));
  for (int i = 0; i < 300; ++i) lab.fix({i - 150.0, -1}, slab(1, 1));
  lab.run(1);
  const std::vector<uint8_t> base = snapshot_of(lab.world);
  lab.world.apply_force(player, {1, 0});
  EXPECT_LT(changes_of(lab.world, base).size(), 1000U);
  lab.world.set_options(player, {.linear_damping = 1});
  lab.run(1);
  const std::vector<uint8_t> changes = changes_of(lab.world, base);
  EXPECT_LT(changes.size(), 1000U);
  World other;
  ASSERT_EQ(other.restore_changes(base, changes), Error::none);
  EXPECT_EQ(other.checksum(), lab.world.checksum());
}

TEST(SnapshotsOfChanges, RestoreTheFutureWhateverHasChanged) {
  Churn churn;
  churn.play(25);
  const std::vector<uint8_t> base = snapshot_of(churn.world);
  for (const uint32_t step : {25U, 40U, 90U}) {
    churn.play(step);
    const std::vector<uint8_t> changes = changes_of(churn.world, base);
    EXPECT_LE(changes.size(), churn.world.snapshot_size() + 256);
    churn.play(step + 10);
    const uint64_t future = churn.world.checksum();
    ASSERT_EQ(churn.world.restore_changes(base, changes), Error::none);
    churn.play(step + 10);
    EXPECT_EQ(churn.world.checksum(), future);
  }
}

TEST(SnapshotsOfChanges, ShortBuffersAndOtherBasesAreRefused) {
  Churn churn;
  const std::vector<uint8_t> base = snapshot_of(churn.world);
  churn.play(10);
  World& world = churn.world;
  std::vector<uint8_t> changes = changes_of(world, base);
  const uint64_t checksum = world.checksum();
  const std::vector<uint8_t> later = snapshot_of(world);
  EXPECT_EQ(world.restore_changes(later, changes), Error::damaged_data);
  EXPECT_EQ(world.restore_changes(changes, changes), Error::damaged_data);
  EXPECT_EQ(world.restore(changes), Error::damaged_data);
  for (size_t size = changes.size() - 1; size > 0; size /= 2) {
    EXPECT_EQ(world.restore_changes(base, {changes.data(), size}), Error::damaged_data);
    std::vector<uint8_t> small(size);
    EXPECT_EQ(world.snapshot_changes(base, small).error, Error::buffer_too_small);
  }
  EXPECT_EQ(world.checksum(), checksum);
}

}  // namespace
}  // namespace topple::lab
