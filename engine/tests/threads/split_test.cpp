// Worlds so large that their bodies, contacts and joints are split among threads. The `threads` preset runs these
// tests under ThreadSanitizer.
#include <thread>

#include "../lab.hpp"
#include "topple/thread_pool.hpp"

namespace topple::lab {
namespace {

constexpr int workers = 3;
constexpr int steps = 8;

/// Gives each task a thread of its own. In a pool, one thread may take every task and so hide a race.
Scheduler thread_per_task(int& splits) {
  const auto run = [](void* context, Scheduler::Task task, void* data, int count) {
    ++*static_cast<int*>(context);
    std::vector<std::thread> threads;
    for (int i = 1; i < count; ++i) threads.emplace_back(task, data, i);
    task(data, 0);
    for (std::thread& thread : threads) thread.join();
  };
  return {run, &splits, workers};
}

/// Expects the same bits as from one thread, and at least so many loops to be split in each step.
void expect_same_when_split(void (*build)(Lab&), int least_splits) {
  const auto hash_with = [&](const Scheduler& scheduler) {
    Lab lab({.sleep = false, .max_substeps = 12});
    lab.world.set_scheduler(scheduler);
    build(lab);
    lab.run(steps);
    EXPECT_GT(lab.world.stats().direct_bodies, 0U);
    return lab.world.hash();
  };
  const uint64_t alone = hash_with({});
  int splits = 0;
  EXPECT_EQ(hash_with(thread_per_task(splits)), alone);
  EXPECT_GE(splits, least_splits * steps);

  const ThreadPool pool(workers);
  Scheduler untimed = pool.scheduler();
  untimed.clock = nullptr;
  EXPECT_EQ(hash_with(untimed), alone);
}

/// A long, low wall of bricks, under a few heavy or bouncy balls.
void build_wall(Lab& lab) {
  lab.ground();
  for (int row = 0; row < 6; ++row) {
    for (int i = 0; i < 380; ++i) lab.add({{(i + row % 2 / 2.0) / 2 - 95, row / 2.0 + 0.25}}, slab(0.5, 0.5));
  }
  for (int i = 0; i < 20; ++i) {
    lab.add({{9.0 * i - 90, 3.6}, 0, {0, -5}}, disc(0.5),
            {.density = i % 2 == 0 ? Real(200) : 1, .restitution = to_real(0.5)});
  }
}

/// A beam from which hang 100 ropes, some with a heavy end. A ball bounces on it.
void build_curtain(Lab& lab) {
  const BodyId beam = lab.add({}, slab(100, 0.5));
  for (const double x : {-50.0, 50.0}) lab.hinge(lab.frame(), beam, {x, 0});
  for (int rope = 0; rope < 100; ++rope) {
    BodyId last = beam;
    for (int i = 0; i < 24; ++i) {
      const Point top{rope - 49.5, -0.5 * i};
      const BodyId link = lab.add({top + Point{0, -0.25}, 0, {0.1 * i, 0}}, slab(0.1, 0.5),
                                  {.density = i == 23 && rope % 10 == 0 ? Real(2000) : 1});
      lab.hinge(last, link, top);
      last = link;
    }
  }
  lab.add({{0, 0.9}, 0, {0, -5}}, disc(0.5), {.restitution = to_real(0.5)});
}

/// Small islands: stacks of which every other one is overloaded, bouncing balls, and pendulums of which some break.
void build_islands(Lab& lab) {
  const BodyId ground = lab.ground();
  for (int i = 0; i < 640; ++i) {
    const double x = 0.3 * i - 96;
    for (int row = 0; row < 4; ++row)
      lab.add({{x, 0.2 * row + 0.1}}, slab(0.2, 0.2), {.density = row == 3 && i % 2 == 0 ? Real(1000) : 1});
    const BodyId bob = lab.add({{x, 5}, 0, {1, 0}}, disc(0.1), {.density = 30});
    lab.hinge(ground, bob, {x, 6}, {.break_force = i % 8 == 0 ? Real(5) : unlimited});
    if (i % 4 == 1) lab.add({{x, 1}, 0, {0, -3}}, disc(0.1), {.restitution = to_real(0.5)});
  }
}

// Within one island, each colour is split in each sub-step, which makes for many more splits than there are phases.
TEST(Split, TheContactsOfOneIsland) { expect_same_when_split(build_wall, 50); }
TEST(Split, TheJointsOfOneIsland) { expect_same_when_split(build_curtain, 40); }
TEST(Split, ManyIslandsSideBySide) { expect_same_when_split(build_islands, 4); }

}  // namespace
}  // namespace topple::lab
