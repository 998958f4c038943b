#include "scenes/recording/tune.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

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
  return with_passes(settings, {options.max_substeps, iterations, iterations});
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
    constexpr int repeats = 5;
    std::vector<double> best(moments_.size(), std::numeric_limits<double>::infinity());
    for (size_t turn = 0; turn < repeats * moments_.size(); ++turn) {
      const size_t moment = turn % moments_.size();
      simulation_->restore(*moments_[moment]);
      for (const char* key : tuned_keys) simulation_->apply(SetWorld{key, world_key(key).get(settings)});
      simulation_->step();
      best[moment] = std::min(best[moment], simulation_->step_ms());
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
  std::optional<Judge> run(const WorldSettings& settings, Stopwatch* watcher = nullptr) {
    scene.world = settings;
    const auto simulation = Simulation::create(scene, options.simulation);
    Judge judge(scene.expectations, options.steps);
    judge.observe(*simulation);
    while (simulation->steps() < options.steps) {
      if (options.progress && !options.progress(done++, total)) return std::nullopt;
      step_with(*simulation, options.commands);
      judge.observe(*simulation);
      if (watcher != nullptr) watcher->observe(*simulation);
    }
    return judge;
  }

  /// Of the last run's settings.
  double cost() {
    return stopwatch ? stopwatch->step_ms(scene.world) : options.cost(scene, options.commands, options.steps);
  }

  /// Whether it passed; a cancelled trial does not.
  bool add_trial(TuneResult& result, const WorldSettings& settings, std::optional<double> known_cost) {
    const std::optional<Judge> judge = result.cancelled ? std::nullopt : run(settings);
    result.cancelled = !judge;
    if (!judge) return false;
    Trial trial{settings, known_cost ? *known_cost : cost(), judge->error(), judge->all_met()};
    const auto failed = std::ranges::find(judge->verdicts(), false, &Verdict::met);
    if (!trial.passed) trial.finding = failed->finding;
    if (options.on_trial) options.on_trial(trial);
    result.trials.push_back(trial);
    return trial.passed;
  }
};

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
  constexpr double still = 0.25;  // m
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
        {.kind = kind, .bound = std::max(kind == Kind::max_drift ? 0.1 : 0.02, 2 * verdict.measured)});
  }
  return expectations;
}

TuneResult tune(const Scene& scene, const TuneOptions& options) {
  Bench bench(scene, options);
  if (scene.expectations.empty()) bench.scene.expectations = default_expectations(scene, options);
  TuneResult result;
  result.cancelled = bench.scene.expectations.empty();

  const std::vector<Passes> candidates = candidates_for(options);
  bench.total = uint64_t{options.steps} * (1 + candidates.size() * (options.max_damping > 0 ? 3 : 1));
  if (!options.cost && !result.cancelled) {
    result.cancelled = !bench.run(carefully(scene.world, options), &bench.stopwatch.emplace(bench.scene, options));
  }
  // The count of work is rough, so the search goes on for a while past the first settings that pass.
  double most_work = work_of(candidates.back());
  for (const Passes& passes : candidates) {
    if (result.cancelled || work_of(passes) > most_work) break;
    const WorldSettings plain = with_passes(scene.world, passes);
    bool passed = bench.add_trial(result, plain, std::nullopt);
    const WorldSettings damped = with_damping(plain, options.max_damping);
    if (!passed && !result.cancelled && damped != plain) {
      // Damping is free, and sharing one figure keeps noise from ranking more damping above less.
      const double cost = result.trials.back().cost;
      passed = bench.add_trial(result, damped, cost);
      const WorldSettings lightly = with_damping(plain, options.max_damping / 5);
      if (passed && lightly != plain) bench.add_trial(result, lightly, cost);
    }
    if (passed) most_work = std::min(most_work, 1.5 * work_of(passes));
  }

  std::ranges::stable_sort(result.trials, {}, [](const Trial& trial) {
    return std::pair(trial.cost, trial.settings.linear_damping + trial.settings.angular_damping);
  });
  const auto best = std::ranges::find(result.trials, true, &Trial::passed);
  if (best != result.trials.end()) result.best = static_cast<size_t>(best - result.trials.begin());
  return result;
}

}  // namespace topple::scenes
