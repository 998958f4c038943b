#include "scenes/recording/tune.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "scenes/recording/speed_cap.hpp"

namespace topple::scenes {
namespace {

using Passes = std::array<int, 3>;  ///< Sub-steps, velocity iterations, position iterations.

/// A rough count of the solver's work. It only sets the order of the search; costs are measured.
double work_of(const Passes& passes) { return passes[0] * (1.0 + passes[1]) + passes[2]; }

/// The usual values below `most`, and `most`.
std::vector<int> ladder(std::vector<int> rungs, int most) {
  std::erase_if(rungs, [&](int rung) { return rung >= most; });
  rungs.push_back(most);
  return rungs;
}

std::vector<Passes> candidates_for(const TuneOptions& options) {
  std::vector<Passes> all;
  for (const int substeps : ladder({1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48}, options.max_substeps)) {
    for (const int velocity : ladder({1, 2, 4, 8, 16, 32, 64, 128}, options.max_iterations)) {
      for (const int position : ladder({0, 1, 2, 4, 8, 16, 32, 64, 128}, options.max_iterations)) {
        all.push_back({substeps, velocity, position});
      }
    }
  }
  std::ranges::stable_sort(all, {}, work_of);
  return all;
}

WorldSettings with_passes(WorldSettings settings, const Passes& passes) {
  settings.substeps = passes[0];
  settings.velocity_iterations = passes[1];
  settings.position_iterations = passes[2];
  return settings;
}

WorldSettings carefully(const WorldSettings& settings, const TuneOptions& options) {
  const int iterations = std::min(options.max_iterations, 4);
  WorldSettings careful = with_passes(settings, {options.max_substeps, iterations, iterations});
  careful.precise = careful.warm_start = true;
  careful.max_substeps = std::max(careful.max_substeps, WorldSettings{}.max_substeps);
  return careful;
}

/// Times all settings on the same few moments. On their own runs, cheap settings would be charged for the heap that
/// they let collapse, and good ones rewarded for the sleep that follows.
class Stopwatch {
public:
  Stopwatch(const Scene& scene, const TuneOptions& options)
      : simulation_(Simulation::create(scene, options.simulation)), interval_(options.steps / 8 + 1) {}

  /// Call after each step of a sound run.
  void observe(const Simulation& run) {
    const bool due = (run.steps() - 1) % interval_ == 0;
    if (due && (moments_.empty() || run.profile().stats.awake_bodies > 0)) moments_.push_back(run.snapshot());
  }

  double step_ms(const WorldSettings& settings) {
    // An island's effort follows its error, so it needs a few steps to suit the new settings.
    constexpr int settling_steps = 8;
    constexpr int timed_steps = 5;
    std::vector<double> best;
    for (const auto& moment : moments_) {
      simulation_->restore(*moment);
      for (const char* key : tuned_keys) simulation_->apply(SetWorld{key, world_key(key).get(settings)});
      simulation_->apply(SetWorld{"sleep", false});
      best.push_back(std::numeric_limits<double>::infinity());
      for (int step = 0; step < settling_steps + timed_steps; ++step) {
        simulation_->step();
        if (step >= settling_steps) best.back() = std::min(best.back(), simulation_->step_ms());
      }
    }
    return best.empty() ? 0 : std::accumulate(best.begin(), best.end(), 0.0) / static_cast<double>(best.size());
  }

private:
  std::unique_ptr<Simulation> simulation_;
  uint32_t interval_;
  std::vector<std::shared_ptr<const Snapshot>> moments_;
};

/// Runs one scene again and again with other settings.
struct Bench {
  Scene scene;
  TuneOptions options;
  uint64_t done = 0;
  uint64_t total = 0;
  std::optional<Stopwatch> stopwatch;

  Bench(Scene tuned, TuneOptions how) : scene(std::move(tuned)), options(std::move(how)), total(options.steps) {
    drop_tuned_keys(scene.script);
    drop_tuned_keys(options.commands);
  }

  /// Nothing if cancelled.
  std::optional<Judge> run(const WorldSettings& settings, const std::function<void(const Simulation&)>& watch = {}) {
    scene.world = settings;
    const auto simulation = Simulation::create(scene, options.simulation);
    Judge judge(scene.expectations, options.steps);
    judge.observe(*simulation);
    while (simulation->steps() < options.steps) {
      if (options.progress && !options.progress(done++, total)) return std::nullopt;
      step_with(*simulation, options.commands);
      judge.observe(*simulation);
      if (watch) watch(*simulation);
    }
    return judge;
  }

  /// Of the last run's settings.
  double cost() {
    return stopwatch ? stopwatch->step_ms(scene.world) : options.cost(scene, options.commands, options.steps);
  }

  /// Whether it passed; a cancelled trial does not. Settings that have been tried are not run again.
  bool add_trial(TuneResult& result, const WorldSettings& settings, std::optional<double> known_cost = {}) {
    for (const Trial& earlier : result.trials) {
      const auto same = [&](const char* key) {
        return world_key(key).get(earlier.settings) == world_key(key).get(settings);
      };
      if (std::ranges::all_of(tuned_keys, same)) return earlier.passed;
    }
    const bool baseline = result.trials.empty();
    SpeedCapWatch cap_watch;
    const auto watch = [&](const Simulation& simulation) {
      if (baseline) cap_watch.observe(simulation);
    };
    const std::optional<Judge> judge = result.cancelled ? std::nullopt : run(settings, watch);
    result.cancelled = !judge;
    if (!judge) return false;
    Trial trial{settings, known_cost ? *known_cost : cost(), judge->error(), judge->all_met()};
    trial.baseline = baseline;
    if (baseline) result.warnings = cap_watch.warnings();
    const auto failed = std::ranges::find(judge->verdicts(), false, &Verdict::met);
    if (!trial.passed) trial.finding = failed->finding;
    if (options.on_trial) options.on_trial(trial);
    result.trials.push_back(trial);
    return trial.passed;
  }

  /// Tries `base` with ever more passes, and returns the first settings that pass. The count of work is rough, so it
  /// goes on for a while past those.
  std::optional<WorldSettings> climb(TuneResult& result, const WorldSettings& base) {
    std::optional<WorldSettings> first;
    double most_work = std::numeric_limits<double>::infinity();
    for (const Passes& passes : candidates_for(options)) {
      if (result.cancelled || work_of(passes) > most_work) break;
      if (!add_trial(result, with_passes(base, passes)) || first) continue;
      first = with_passes(base, passes);
      most_work = 1.5 * work_of(passes);
    }
    return first;
  }
};

/// There must be one.
Trial cheapest_pass(const TuneResult& result) {
  return std::ranges::min(result.trials, {}, [](const Trial& trial) { return std::pair(!trial.passed, trial.cost); });
}

WorldSettings with_damping(WorldSettings settings, double damping) {
  settings.linear_damping = std::max(settings.linear_damping, damping);
  settings.angular_damping = std::max(settings.angular_damping, damping);
  return settings;
}

}  // namespace

void drop_tuned_keys(std::vector<TimedCommand>& commands) {
  std::erase_if(commands, [](const TimedCommand& entry) {
    const auto* change = std::get_if<SetWorld>(&entry.command);
    return change != nullptr && std::ranges::find(tuned_keys, change->key) != tuned_keys.end();
  });
}

std::vector<Expectation> default_expectations(const Scene& scene, const TuneOptions& options) {
  using Kind = Expectation::Kind;
  const double metre = scene.world.units_per_metre;
  const double still = 0.25 * metre;
  Bench bench(scene, options);
  bench.scene.expectations = {{Kind::max_drift}, {Kind::max_overlap}, {Kind::max_joint_error}};
  const std::optional<Judge> judge = bench.run(carefully(scene.world, options));
  std::vector<Expectation> expectations;
  if (!judge) return expectations;
  for (const Verdict& verdict : judge->verdicts()) {
    const Kind kind = verdict.expectation.kind;
    if (kind == Kind::max_drift && verdict.measured > still) continue;
    if (kind == Kind::max_joint_error && scene.joints.empty()) continue;
    expectations.push_back(
        {.kind = kind, .bound = std::max((kind == Kind::max_drift ? 0.1 : 0.02) * metre, 2 * verdict.measured)});
  }
  return expectations;
}

TuneResult tune(const Scene& scene, const TuneOptions& options) {
  Bench bench(scene, options);
  if (scene.expectations.empty()) bench.scene.expectations = default_expectations(scene, options);
  TuneResult result;
  result.cancelled = bench.scene.expectations.empty();

  bench.total = uint64_t{options.steps} * (12 + candidates_for(options).size() * (options.max_damping > 0 ? 3 : 2));
  if (!options.cost && !result.cancelled) {
    Stopwatch& stopwatch = bench.stopwatch.emplace(bench.scene, options);
    result.cancelled =
        !bench.run(carefully(scene.world, options), [&](const Simulation& run) { stopwatch.observe(run); });
  }
  bool passed = bench.add_trial(result, scene.world);
  WorldSettings base = scene.world;
  base.warm_start = true;
  base.max_substeps = std::max(base.max_substeps, WorldSettings{}.max_substeps);
  for (const bool precise : {false, true}) {
    base.precise = precise;
    std::optional<WorldSettings> found = bench.climb(result, base);
    if (!found) continue;
    passed = true;
    for (WorldSettings capped = *found; precise && (capped.max_substeps /= 2) > *capped.substeps;) {
      if (!bench.add_trial(result, capped)) break;
    }
    found->warm_start = false;
    bench.add_trial(result, *found);
  }
  const WorldSettings damped = with_damping(base, options.max_damping);
  if (!passed && damped != base && bench.climb(result, damped)) {
    const Trial cheapest = cheapest_pass(result);
    WorldSettings lightly = cheapest.settings;
    lightly.linear_damping = base.linear_damping;
    lightly.angular_damping = base.angular_damping;
    // The stopwatch would time the same work on the same moments again, and its noise could favour more damping.
    bench.add_trial(result, with_damping(lightly, options.max_damping / 5),
                    bench.stopwatch ? std::optional(cheapest.cost) : std::nullopt);
  }

  std::ranges::stable_sort(result.trials, {}, [](const Trial& trial) {
    return std::pair(trial.cost, trial.settings.linear_damping + trial.settings.angular_damping);
  });
  const auto best = std::ranges::find(result.trials, true, &Trial::passed);
  if (best != result.trials.end()) result.best = static_cast<size_t>(best - result.trials.begin());
  return result;
}

}  // namespace topple::scenes
