// Worlds large enough to be solved in bands, shared among threads and put to sleep in parts.
#include "lab.hpp"
#include "topple/thread_pool.hpp"

namespace topple::lab {
namespace {

/// Heaps of three things, which topple and roll. With a `pitch` of 2 they lean on each other.
void fill_with_heaps(Lab& lab, int heaps, double pitch) {
  lab.fix({0, -1}, slab(pitch * heaps + 20, 2));
  for (int i = 0; i < heaps; ++i) {
    const double x = pitch * (i - heaps / 2.0);
    lab.add({.position = {x, 0.5}, .options = {.lock_x = i % 7 == 0}}, slab(1, 1));
    lab.add({.position = {x + 1, 0.5}, .options = {.linear_damping = to_real(i % 3)}}, slab(1, 1));
    lab.add({{x + 0.45, 1.6}, 0.1 * (i % 5)}, i % 2 == 0 ? disc(0.5) : slab(1, 0.6, {0.1, 0}));
  }
}

/// Always shares the work, whether that pays or not.
Scheduler unconditional(const ThreadPool& pool) {
  Scheduler scheduler = pool.scheduler();
  scheduler.clock = nullptr;
  return scheduler;
}

TEST(LargeWorld, BandsLanesAndThreadsDoNotChangeTheBits) {
  for (const double pitch : {2.0, 4.0}) {
    // A joint anywhere makes the world be solved as a whole.
    Lab whole;
    whole.world.set_simd(Simd::off);
    fill_with_heaps(whole, 400, pitch);
    whole.hinge(whole.frame(), whole.add({{1, 100}}, disc(0.5)), {0, 100});
    whole.run(20);
    for (const int threads : {1, 3}) {
      const ThreadPool pool(threads);
      Lab banded;
      banded.world.set_scheduler(unconditional(pool));
      fill_with_heaps(banded, 400, pitch);
      banded.run(20);
      for (const BodyId body : banded.movers) {
        ASSERT_EQ(banded.end(body).distance_to(whole.end(body)), 0) << pitch << " m, " << threads << " threads";
        ASSERT_EQ(banded.end(body).spin, whole.end(body).spin);
      }
    }
  }
}

TEST(LargeWorld, ADeepNetOfHingesStaysTight) {
  constexpr int rows = 70, columns = 17;
  Lab lab(restless);
  std::vector<BodyId> knots;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point at{1.0 * column, -1.0 * row};
      const BodyType type = row == 0 && column % 8 == 0 ? BodyType::static_body : BodyType::dynamic;
      const BodyId knot = lab.add({.position = at, .type = type}, disc(0.4), {.filter = {.group = -1}});
      if (row > 0) lab.hinge(knots[knots.size() - columns], knot, at + Point{0, 0.5});
      if (column > 0) lab.hinge(knots.back(), knot, at + Point{-0.5, 0});
      knots.push_back(knot);
    }
  }
  for (int look = 0; look < 8; ++look) {
    lab.run(40);
    double sum = 0;
    lab.world.each_joint([&](JointId /*id*/, const JointState& joint) { sum += to_double(joint.error); });
    EXPECT_LT(sum / lab.world.stats().joints, 0.004) << "after step " << lab.world.step_count();
  }
}

/// Of 60 steps, those that use the workers if a step that does takes `shared_ticks`, and one that does not 100.
int shared_steps(uint32_t shared_ticks) {
  static uint32_t now = 0;
  static uint32_t ticks = 0;
  Lab lab(restless);
  fill_with_heaps(lab, 180, 4);
  const auto run = [](void* cost, Scheduler::Task task, void* data, int count) {
    ticks = *static_cast<uint32_t*>(cost);
    for (int i = 0; i < count; ++i) task(data, i);
  };
  lab.world.set_scheduler({.run = run, .context = &shared_ticks, .workers = 2, .clock = [] { return now += ticks; }});
  int shared = 0;
  for (int step = 0; step < 60; ++step) {
    ticks = 100;
    EXPECT_EQ(lab.world.step(), Error::none);
    shared += ticks == shared_ticks ? 1 : 0;
  }
  return shared;
}

TEST(LargeWorld, UsesTheWorkersOnlyWhileTheyPay) {
  EXPECT_GE(shared_steps(60), 54);
  EXPECT_LE(shared_steps(200), 10);
  EXPECT_GT(shared_steps(200), 4) << "it must try them again now and then";
}

TEST(LargeWorld, FallsAsleepWithinAFewSteps) {
  Lab lab;
  lab.fix({0, -1}, slab(12000, 2));
  for (int i = 0; i < 5000; ++i) lab.add({{2.0 * i - 5000, 0.5}}, disc(0.5));
  while (lab.world.stats().awake_bodies == 5000 && lab.world.step_count() < 60) lab.world.step();
  EXPECT_GT(lab.world.stats().awake_bodies, 0U) << "all at once would stall the step";
  for (int step = 0; step < 2; ++step) lab.world.step();
  EXPECT_EQ(lab.world.stats().awake_bodies, 0U);
}

}  // namespace
}  // namespace topple::lab
