// Times the steps of the gallery's stress scenes.
#include <algorithm>
#include <cmath>
#include <span>

#include "bench.hpp"
#include "scenes/format/geometry.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace topple::bench {
namespace {

struct Workload {
  const char* scene;
  int steps;
};

constexpr Workload pile_workloads[] = {{"large_pyramid", 300}, {"many_pyramids", 150},  {"joint_net", 240},
                                       {"drum", 420},          {"mixed_pile", 300},     {"ball_pit", 300},
                                       {"compounds", 360},     {"ragdolls", 240},       {"smash", 180},
                                       {"small_game", 4000},   {"sleeping_world", 6000}};
constexpr Workload game_workloads[] = {
    {"convoy", 600},       {"swinging_ropes", 400}, {"towers", 400},  {"castles", 400},
    {"bouncy_pit", 400},   {"lively_debris", 400},  {"rubble", 1200}, {"stirred_boulder", 1500},
    {"ball_mixer", 200},   {"handful", 10000},      {"shooter", 300}, {"walkers_on_tiles", 600},
    {"welded_walls", 300}, {"blobs", 400},          {"bridges", 400}, {"brawl", 900},
    {"pickups", 300},      {"whole_level", 400}};

/// Scenes that share one figure. An engine can be quick in one suite and slow in the other, so they are never mixed.
struct Suite {
  const char* name;
  const char* title;
  std::span<const Workload> workloads;
  bool seeded;
};

constexpr Suite suites[] = {{"piles", "Piles", pile_workloads, false}, {"games", "Games", game_workloads, true}};

bool is_wanted(const Workload& work, const Suite& suite, const Options& options) {
  return options.wants(suite.name) || options.wants(work.scene);
}

/// Calls `visit` with each wanted scene and its number of steps.
template <class Visit> void each_workload(const Suite& suite, const Options& options, Visit visit) {
  std::map<std::string, double> parameters{{"scale", options.scale}};
  if (suite.seeded) parameters["seed"] = options.seed;
  for (const Workload& work : suite.workloads) {
    if (!is_wanted(work, suite, options)) continue;
    visit(scenes::build_scene(work.scene, parameters), std::max(2, static_cast<int>(work.steps * options.duration)));
  }
}

/// Each figure is the best of the repeats.
struct Score {
  double mean_ms = HUGE_VAL;
  double worst_ms = HUGE_VAL;  ///< Of the steps after the first.
  double megabytes = 0;
  double height = 0;    ///< Of the dynamic bodies at the end, on average. A pile that is crushed or lost shows here.
  double distance = 0;  ///< That they have moved, on average. A scene that is stuck or has blown up shows here.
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
  double distances = 0;
  double count = 0;
  for (size_t body = 0; body < scene.bodies.size(); ++body) {
    if (scene.bodies[body].type != BodyType::dynamic) continue;
    const Vec end = run->motion(body).position;
    heights += end.y;
    distances += scenes::geometry::length(end - scene.bodies[body].position);
    ++count;
  }
  score = {std::min(score.mean_ms, total / steps), std::min(score.worst_ms, worst),
           static_cast<double>(run->memory_bytes()) / 1e6, heights / count, distances / count};
}

struct SceneScores {
  std::string scene;
  std::vector<Score> scores;

  /// The last contender's time over the first one's.
  double ratio() const { return scores.back().mean_ms / scores.front().mean_ms; }
};

struct SuiteScores {
  std::string title;
  std::vector<SceneScores> scenes;

  double geometric_mean() const {
    double logarithms = 0;
    for (const SceneScores& scene : scenes) logarithms += std::log(scene.ratio());
    return std::exp(logarithms / static_cast<double>(scenes.size()));
  }
  const SceneScores& worst() const { return *std::ranges::min_element(scenes, {}, &SceneScores::ratio); }
};

std::string ratio_heading(const Contenders& contenders) {
  return contenders.back().name + " / " + contenders.front().name;
}

SuiteScores time_suite(const Suite& suite, const Contenders& contenders, const Options& options) {
  std::vector<std::string> head = headings({"Scene", "Bodies"}, contenders);
  head.push_back(ratio_heading(contenders));
  print_head(std::string(suite.title) + ": mean step (ms)", head);

  SuiteScores result{suite.title};
  each_workload(suite, options, [&](const scenes::Scene& scene, int steps) {
    // In turns, so that a busy moment of the machine falls on all alike.
    std::vector<Score> scores(contenders.size());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      for (size_t i = 0; i < contenders.size(); ++i) improve(scores[i], contenders[i], scene, steps);
    }
    result.scenes.push_back({scene.name, scores});
    std::vector<std::string> row{scene.name, std::to_string(scene.bodies.size())};
    for (const Score& score : scores) row.push_back(figure(score.mean_ms));
    row.push_back(figure(result.scenes.back().ratio()));
    print_row(row);
  });
  return result;
}

void print_summary(const Contenders& contenders, const std::vector<SuiteScores>& results) {
  std::vector<std::string> head{ratio_heading(contenders)}, means{"Geometric mean"}, worst{"Worst scene"};
  for (const SuiteScores& suite : results) {
    head.push_back(suite.title);
    means.push_back(figure(suite.geometric_mean()));
    worst.push_back(figure(suite.worst().ratio()) + " (" + suite.worst().scene + ")");
  }
  print_head("Ratio of the mean steps", head);
  print_row(means);
  print_row(worst);
}

void print_scores(const std::string& title, const Contenders& contenders, const std::vector<SuiteScores>& results,
                  double Score::*field) {
  print_head(title, headings({"Scene"}, contenders));
  for (const SuiteScores& suite : results) {
    for (const SceneScores& result : suite.scenes) {
      std::vector<std::string> row{result.scene};
      for (const Score& score : result.scores) row.push_back(figure(score.*field));
      print_row(row);
    }
  }
}

std::vector<ChartPanel> panels_of(const std::vector<SuiteScores>& results) {
  std::vector<ChartPanel> panels;
  for (const SuiteScores& suite : results) {
    panels.push_back({suite.title});
    for (const SceneScores& result : suite.scenes) {
      ChartRow row{result.scene};
      for (const Score& score : result.scores) row.milliseconds.push_back(score.mean_ms);
      panels.back().rows.push_back(row);
    }
  }
  return panels;
}

}  // namespace

std::vector<std::string> timed_scene_names() {
  std::vector<std::string> names;
  for (const Suite& suite : suites) {
    names.emplace_back(suite.name);
    for (const Workload& work : suite.workloads) names.emplace_back(work.scene);
  }
  return names;
}

void measure_speed(const Contenders& contenders, const Options& options) {
  std::vector<SuiteScores> results;
  for (const Suite& suite : suites) {
    if (std::ranges::any_of(suite.workloads, [&](const Workload& work) { return is_wanted(work, suite, options); }))
      results.push_back(time_suite(suite, contenders, options));
  }
  if (results.empty()) return;
  print_summary(contenders, results);
  print_scores("Worst step after the first (ms)", contenders, results, &Score::worst_ms);
  print_scores("Memory (MB)", contenders, results, &Score::megabytes);
  print_scores("Mean height of the bodies at the end (m)", contenders, results, &Score::height);
  print_scores("Mean distance from the start at the end (m)", contenders, results, &Score::distance);
  if (!options.chart.empty())
    scenes::save_file(options.chart, chart_svg(contenders, panels_of(results), options.threads));
}

void measure_phases(const Options& options) {
  std::vector<std::string> head{"Scene"};
  for (int phase = 0; phase < phase_count; ++phase) head.emplace_back(name_of(static_cast<Phase>(phase)));
  print_head("Topple's step by phase (ms)", head);
  const auto print_phases = [&](const scenes::Scene& scene, int steps) {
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
  };
  for (const Suite& suite : suites) each_workload(suite, options, print_phases);
}

}  // namespace topple::bench
