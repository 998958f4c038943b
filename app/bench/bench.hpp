// The parts of the benchmark. Each prints Markdown tables to standard output, a row at a time.
#pragma once

#include <algorithm>
#include <chrono>

#include "contender.hpp"

namespace topple::bench {

struct Options {
  int threads = 1;
  int repeats = 3;
  double scale = 1;               ///< Times the number of bodies.
  double duration = 1;            ///< Times the number of steps of the timed scenes.
  int seed = 1;                   ///< Draws the sizes, masses and order of bodies in the game scenes.
  std::vector<std::string> only;  ///< Scenes, or whole suites of them; all if empty.
  std::string chart;              ///< An SVG file to write, if any.

  bool wants(const std::string& scene) const {
    return only.empty() || std::find(only.begin(), only.end(), scene) != only.end();
  }
};

/// Topple in float comes first.
using Contenders = std::vector<Contender>;

void measure_speed(const Contenders& contenders, const Options& options);
void measure_phases(const Options& options);
void measure_operations(const Contenders& contenders, const Options& options);
void measure_errors(const Contenders& contenders, const Options& options);
/// The names that `Options::only` may hold.
std::vector<std::string> timed_scene_names();
std::vector<std::string> hard_scene_names();

struct ChartRow {
  std::string scene;
  std::vector<double> milliseconds;  ///< One for each contender.
};

struct ChartPanel {
  std::string title;
  std::vector<ChartRow> rows;
};

/// Bars of each contender's time, on a scale of its own for each scene. The panels stand side by side.
std::string chart_svg(const Contenders& contenders, const std::vector<ChartPanel>& panels, int threads);

/// The first cells, and then the contenders' names.
std::vector<std::string> headings(std::vector<std::string> first, const Contenders& contenders);
void print_row(const std::vector<std::string>& cells);
/// The first columns hold text, and the rest numbers.
void print_head(const std::string& title, const std::vector<std::string>& cells, size_t text_columns = 1);
/// Three significant digits, without an exponent.
std::string figure(double value);

template <class Work> double milliseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace topple::bench
