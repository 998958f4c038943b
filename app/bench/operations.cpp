// Times what a game does between steps.
#include <algorithm>
#include <cmath>
#include <random>

#include "bench.hpp"

namespace topple::bench {
namespace {

struct Timing {
  double milliseconds = HUGE_VAL;
  long found = 0;  ///< By a query; shows that the contenders did the same work.
};

/// A square of bodies, two metres apart and a little out of line.
double fill_field(Sandbox& world, size_t count, bool fixed) {
  const auto side = static_cast<size_t>(std::ceil(std::sqrt(count)));
  for (size_t i = 0; i < count; ++i) {
    const size_t row = i / side;
    const Vec place{2.0 * static_cast<double>(i % side), 2.0 * static_cast<double>(row)};
    world.add(i, place + Vec{0.1 * static_cast<double>(i % 7), 0.1 * static_cast<double>(i % 5)}, {1, 1}, i % 2 == 0,
              fixed);
  }
  return 2.0 * static_cast<double>(side);
}

/// The first step counts, since an engine may leave its tree to be built there.
template <bool Fixed> Timing create(Sandbox& world, size_t count) {
  return {milliseconds_of([&] {
    fill_field(world, count, Fixed);
    world.step();
  })};
}

Vec drop_place(size_t slot, size_t columns, double height) {
  return {1.2 * static_cast<double>(slot % columns) + 0.05 * static_cast<double>(slot % 7), height};
}

/// The floor takes the slot after the bodies.
void pile_up(Sandbox& world, size_t count, size_t columns) {
  const double width = 1.2 * static_cast<double>(columns);
  world.add(count, {width / 2, -1}, {width + 200, 2}, false, true);
  for (size_t i = 0; i < count; ++i) {
    const size_t row = i / columns;
    world.add(i, drop_place(i, columns, 0.6 + 1.1 * static_cast<double>(row)), {0.8, 0.8}, i % 3 == 0, false);
  }
  for (int i = 0; i < 60; ++i) world.step();
}

Timing churn(Sandbox& world, size_t count) {
  const size_t columns = count / 10 + 1;
  pile_up(world, count, columns);
  size_t oldest = 0;
  return {milliseconds_of([&] {
    for (int step = 0; step < 200; ++step) {
      for (size_t i = 0; i <= count / 200; ++i, oldest = (oldest + 1) % count) {
        world.destroy(oldest);
        world.add(oldest, drop_place(oldest, columns, 14), {0.8, 0.8}, oldest % 3 == 0, false);
      }
      world.step();
    }
  })};
}

template <class Query> Timing query_field(Sandbox& world, size_t count, Query query) {
  const double width = fill_field(world, count, true);
  world.step();
  std::minstd_rand random(1);
  const auto share = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
  std::vector<std::pair<Vec, Vec>> questions(count);
  for (auto& [place, way] : questions) {
    place = {width * share(), width * share()};
    way = {40 * share() - 20, 40 * share() - 20};
  }
  long found = 0;
  const double milliseconds = milliseconds_of([&] {
    for (const auto& [place, way] : questions) found += query(place, way);
  });
  return {milliseconds, found};
}

Timing cast_rays(Sandbox& world, size_t count) {
  return query_field(world, count, [&](Vec place, Vec way) { return world.ray_hits(place, way) ? 1 : 0; });
}

Timing overlap_discs(Sandbox& world, size_t count) {
  return query_field(world, count, [&](Vec place, Vec) { return world.count_overlaps(place, 3); });
}

template <void (Sandbox::*call)()> Timing on_saved_pile(Sandbox& world, size_t count) {
  constexpr int times = 20;
  pile_up(world, count, count / 10 + 1);
  world.save();
  return {milliseconds_of([&] {
            for (int i = 0; i < times; ++i) (world.*call)();
          }) /
          times};
}

struct Operation {
  const char* name;
  size_t bodies;
  Timing (*measure)(Sandbox&, size_t bodies);
};

constexpr Operation operations[] = {
    {"Create the bodies and make one step", 100000, create<false>},
    {"The same with static bodies", 100000, create<true>},
    {"200 steps that each replace 1 in 200", 4000, churn},
    {"As many ray casts as bodies", 100000, cast_rays},
    {"As many overlap queries as bodies", 100000, overlap_discs},
    {"Take a snapshot of a pile", 4000, on_saved_pile<&Sandbox::save>},
    {"Restore it", 4000, on_saved_pile<&Sandbox::restore>},
};

}  // namespace

void measure_operations(const Contenders& all, const Options& options) {
  Contenders contenders;
  std::copy_if(all.begin(), all.end(), std::back_inserter(contenders),
               [](const Contender& one) { return one.sandbox != nullptr; });
  print_head("Between steps (ms)", headings({"Operation", "Bodies"}, contenders));

  for (const Operation& operation : operations) {
    const size_t count =
        std::max<size_t>(10, static_cast<size_t>(static_cast<double>(operation.bodies) * options.scale));
    std::vector<Timing> best(contenders.size());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      for (size_t i = 0; i < contenders.size(); ++i) {
        const Timing timing = operation.measure(*contenders[i].sandbox(count + 1), count);
        if (timing.milliseconds < best[i].milliseconds) best[i] = timing;
      }
    }
    std::vector<std::string> row{operation.name, std::to_string(count)};
    for (const Timing& timing : best) {
      row.push_back(figure(timing.milliseconds) +
                    (timing.found > 0 ? " (" + std::to_string(timing.found) + " found)" : ""));
    }
    print_row(row);
  }
}

}  // namespace topple::bench
