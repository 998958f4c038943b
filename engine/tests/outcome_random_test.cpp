// What holds for every world: it stays sound, and its bits depend on neither lanes, threads nor spare room.
#include <new>

#include "lab.hpp"

namespace topple::lab {
namespace {

constexpr double room_width = 24;

BodyId add_random_body(Lab& lab, Dice& dice, Point position) {
  const double size = dice.between(0.2, 0.42);
  std::vector<Vec2> corners(static_cast<size_t>(3 + dice.below(6)));
  for (size_t i = 0; i < corners.size(); ++i) {
    corners[i] = Point{size, 0}.turned(2 * half_turn * static_cast<double>(i) / static_cast<double>(corners.size()));
  }
  const Geometry kinds[] = {disc(size), slab(1.4 * size, size), polygon(corners),
                            capsule(Point{-size / 2, 0}, Point{size / 2, 0}, to_real(size / 2))};
  const Start start{position, dice.between(-3, 3), {dice.between(-8, 8), dice.between(-8, 8)}, dice.between(-5, 5)};
  const ShapeOptions material{.density = to_real(std::pow(10, dice.between(-0.5, 1))),
                              .friction = to_real(dice.between(0, 1)),
                              .restitution = to_real(std::max(0.0, dice.between(-0.9, 0.9)))};
  return lab.add(start, kinds[dice.below(4)], material);
}

/// Rows of bodies that start apart, a share of them joined to a neighbour, so that chains, trees and loops come about.
void fill_room(Lab& lab, unsigned seed, int columns, int rows, double joined) {
  constexpr JointType types[] = {JointType::revolute, JointType::revolute, JointType::weld, JointType::distance};
  Dice dice(seed);
  lab.room(room_width);
  const auto maybe_join = [&](BodyId a, BodyId b) {
    if (dice.between(0, 1) >= joined) return;
    const Vec2 from = lab.world.state(a)->position;
    const Vec2 to = lab.world.state(b)->position;
    const JointType type = types[dice.below(4)];
    lab.join(type, type == JointType::distance ? JointDef{a, b, from, to} : joint_at(a, b, (from + to) * to_real(0.5)));
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const BodyId body = add_random_body(lab, dice, {column - (columns - 1) / 2.0, row + 1 - room_width / 2});
      if (column > 0) maybe_join(lab.movers.end()[-2], body);
      if (row > 0) maybe_join(lab.movers.end()[-1 - columns], body);
    }
  }
}

void expect_sound(unsigned seed, double joined) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Lab lab;
  fill_room(lab, seed, 3 + static_cast<int>(seed % 6), 2 + static_cast<int>(seed % 5), joined);
  const double start = energy_of(lab, lab.movers, -room_width / 2);
  double least = start;
  for (int look = 0; look < 30; ++look) {
    lab.run(10);
    // Pushing overlap out lifts bodies a little, so a small share of the start may come back.
    const double energy = energy_of(lab, lab.movers, -room_width / 2);
    ASSERT_LE(energy, std::min(start, least + 0.02 * start)) << "after step " << lab.world.step_count();
    least = std::min(least, energy);
  }
  for (const BodyId body : lab.movers) {
    ASSERT_LT(highest(lab.path(body), [](const Sample& s) { return std::max(std::abs(s.x), std::abs(s.y)); }),
              room_width / 2);
  }
  EXPECT_STREQ(lab.world.check(), nullptr);
}

TEST(RandomWorlds, PilesStayInTheRoomAndGainNoEnergy) {
  for (unsigned seed = 1; seed <= 20; ++seed) expect_sound(seed, 0);
}

TEST(RandomWorlds, MechanismsStayInTheRoomAndGainNoEnergy) {
  for (unsigned seed = 1; seed <= 20; ++seed) expect_sound(seed, seed % 2 == 0 ? 0.3 : 0.7);
}

uint64_t hash_of_crowd(Lab& lab) {
  fill_room(lab, 7, 22, 22, 0.15);
  for (int step = 0; step < 30; ++step) EXPECT_EQ(lab.world.step(), Error::none);
  return lab.world.hash();
}

TEST(RandomWorlds, LanesAndThreadsDoNotChangeTheBits) {
  Lab plain;
  plain.world.set_simd(Simd::off);
  const uint64_t expected = hash_of_crowd(plain);
  for (const auto& [simd, threads] :
       {std::pair{Simd::four_lanes, 1}, {Simd::best, 1}, {Simd::off, 2}, {Simd::best, 3}}) {
    const ThreadPool pool(threads);
    Lab lab;
    lab.world.set_simd(simd);
    lab.world.set_scheduler(pool.scheduler());
    EXPECT_EQ(hash_of_crowd(lab), expected) << lab.world.stats().instruction_set << ", " << threads << " threads";
  }
}

TEST(RandomWorlds, TheOrderOfTasksDoesNotChangeTheBits) {
  Lab plain;
  Lab reversed;
  const auto backwards = [](void*, Scheduler::Task task, void* data, int count) {
    while (count > 0) task(data, --count);
  };
  reversed.world.set_scheduler({.run = backwards, .workers = 8});
  EXPECT_EQ(hash_of_crowd(reversed), hash_of_crowd(plain));
}

constexpr Capacity roomy{
    .bodies = 600, .joints = 400, .pairs = 8000, .contacts = 4000, .events = 2000, .materials = 600};

TEST(RandomWorlds, AFixedBlockGivesTheBitsOfAGrowingWorld) {
  std::vector<uint8_t> block(World::bytes_needed(roomy));
  Lab fixed(WorldDef{.capacity = roomy, .block = block});
  Lab growing;
  EXPECT_EQ(hash_of_crowd(fixed), hash_of_crowd(growing));
}

TEST(RandomWorlds, AStepThatFitsAllocatesNothing) {
  int calls = 0;
  const Allocator counting{[](void* context, size_t bytes) {
                             ++*static_cast<int*>(context);
                             return ::operator new (bytes, std::align_val_t{32});
                           },
                           [](void*, void* memory, size_t) { ::operator delete (memory, std::align_val_t{32}); },
                           &calls};
  Lab lab(WorldDef{.capacity = roomy, .allocator = counting});
  fill_room(lab, 3, 12, 12, 0.15);
  ASSERT_GT(calls, 0);
  calls = 0;
  lab.run(200);
  EXPECT_EQ(calls, 0);
}

}  // namespace
}  // namespace topple::lab
