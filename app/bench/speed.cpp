// Times the steps of the gallery's stress scenes.
#include <algorithm>
#include <cmath>

#include "bench.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace topple::bench {
namespace {

struct Workload {
  const char* scene;
  int steps;
};

constexpr Workload workloads[] = {{"large_pyramid", 300}, {"many_pyramids", 150},  {"joint_net", 240},
                                  {"drum", 420},          {"mixed_pile", 300},     {"ball_pit", 300},
                                  {"compounds", 360},     {"ragdolls", 240},       {"smash", 180},
                                  {"small_game", 4000},   {"sleeping_world", 6000}};

/// Calls `visit` with each wanted scene and its number of steps.
template <class Visit> void each_workload(const Options& options, Visit visit) {
  for (const Workload& work : workloads) {
    if (!options.wants(work.scene)) continue;
    scenes::Scene scene = scenes::build_scene(work.scene, {{"scale", options.scale}});
    scene.name = work.scene;
    visit(scene, std::max(2, static_cast<int>(work.steps * options.duration)));
  }
}

/// Each figure is the best of the repeats.
struct Score {
  double mean_ms = HUGE_VAL;
  double worst_ms = HUGE_VAL;  ///< Of the steps after the first.
  double megabytes = 0;
  double height = 0;  ///< Of the dynamic bodies at the end, on average. A pile that is crushed or lost shows here.
};

void improve(Score& score, const Contender& contender, const scenes::Scene& scene, int steps) {
  const auto run = contender.run(scene);
  double total = 0;
  double worst = 0;
  for (int step = 0; step < steps; ++step) {
    const double milliseconds = milliseconds_of([&] { run->step(); });
    total += milliseconds;
    if (step > 0) worst = std::max(worst, milliseconds);
  }
  double heights = 0;
  double count = 0;
  for (size_t body = 0; body < scene.bodies.size(); ++body) {
    if (scene.bodies[body].type != BodyType::dynamic) continue;
    heights += run->motion(body).position.y;
    ++count;
  }
  score = {std::min(score.mean_ms, total / steps), std::min(score.worst_ms, worst),
           static_cast<double>(run->memory_bytes()) / 1e6, heights / count};
}

struct SceneScores {
  std::string scene;
  std::vector<Score> scores;
};

void print_scores(const std::string& title, const Contenders& contenders, const std::vector<SceneScores>& results,
                  double Score::*field) {
  print_head(title, headings({"Scene"}, contenders));
  for (const SceneScores& result : results) {
    std::vector<std::string> row{result.scene};
    for (const Score& score : result.scores) row.push_back(figure(score.*field));
    print_row(row);
  }
}

}  // namespace

std::vector<std::string> timed_scene_names() {
  std::vector<std::string> names;
  for (const Workload& work : workloads) names.emplace_back(work.scene);
  return names;
}

void measure_speed(const Contenders& contenders, const Options& options) {
  std::vector<std::string> head = headings({"Scene", "Bodies"}, contenders);
  head.push_back(contenders.back().name + " / " + contenders.front().name);
  print_head("Mean step (ms)", head);

  std::vector<SceneScores> results;
  std::vector<ChartRow> bars;
  double log_ratios = 0;
  each_workload(options, [&](const scenes::Scene& scene, int steps) {
    // In turns, so that a busy moment of the machine falls on all alike.
    std::vector<Score> scores(contenders.size());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      for (size_t i = 0; i < contenders.size(); ++i) improve(scores[i], contenders[i], scene, steps);
    }
    std::vector<std::string> row{scene.name, std::to_string(scene.bodies.size())};
    bars.push_back({scene.name});
    for (const Score& score : scores) {
      row.push_back(figure(score.mean_ms));
      bars.back().milliseconds.push_back(score.mean_ms);
    }
    const double ratio = scores.back().mean_ms / scores.front().mean_ms;
    log_ratios += std::log(ratio);
    row.push_back(figure(ratio));
    print_row(row);
    results.push_back({scene.name, scores});
  });
  if (results.empty()) return;
  std::vector<std::string> last(head.size());
  last.front() = "Geometric mean";
  last.back() = figure(std::exp(log_ratios / static_cast<double>(results.size())));
  print_row(last);

  print_scores("Worst step after the first (ms)", contenders, results, &Score::worst_ms);
  print_scores("Memory (MB)", contenders, results, &Score::megabytes);
  print_scores("Mean height of the bodies at the end (m)", contenders, results, &Score::height);
  if (!options.chart.empty()) scenes::save_file(options.chart, chart_svg(contenders, bars, options.threads));
}

void measure_phases(const Options& options) {
  std::vector<std::string> head{"Scene"};
  for (int phase = 0; phase < phase_count; ++phase) head.emplace_back(name_of(static_cast<Phase>(phase)));
  print_head("Topple's step by phase (ms)", head);
  each_workload(options, [&](const scenes::Scene& scene, int steps) {
    const auto simulation = scenes::Simulation::create(scene, {.threads = options.threads, .profile = true});
    std::array<double, phase_count> totals{};
    for (int step = 0; step < steps; ++step) {
      simulation->step();
      const scenes::Profile profile = simulation->profile();
      for (size_t phase = 0; phase < totals.size(); ++phase) totals[phase] += profile.phase_ms[phase];
    }
    std::vector<std::string> row{scene.name};
    for (const double total : totals) row.push_back(figure(total / steps));
    print_row(row);
  });
}

}  // namespace topple::bench
