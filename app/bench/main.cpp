// topple-bench: how quick and how right the engine is, beside Box2D if the build found it.
#include <CLI/CLI.hpp>
#include <iostream>

#include "bench.hpp"

namespace topple::bench {
namespace {

int run_benchmark(int argc, char** argv) {
  Options options;
  std::vector<std::string> parts{"speed", "phases", "operations", "errors"};
  std::vector<std::string> names = timed_scene_names();
  for (const std::string& name : hard_scene_names()) names.push_back(name);

  CLI::App app{"Measures Topple, and prints the results as Markdown tables", "topple-bench"};
  app.add_option("parts", parts, "What to measure; all of it by default")->check(CLI::IsMember(std::vector(parts)));
  app.add_option("--only", options.only, "Only these scenes; 'piles' and 'games' name a whole suite")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(names));
  app.add_option("--threads", options.threads, "Threads for every engine")
      ->check(CLI::Range(1, 32))
      ->capture_default_str();
  app.add_option("--repeats", options.repeats, "The best of this many runs counts")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  app.add_option("--scale", options.scale, "Times the number of bodies")
      ->check(CLI::Range(0.01, 10.0))
      ->capture_default_str();
  app.add_option("--duration", options.duration, "Times the number of steps")
      ->check(CLI::Range(0.01, 100.0))
      ->capture_default_str();
  app.add_option("--seed", options.seed, "Draws the sizes, masses and order of bodies in the game scenes")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--chart", options.chart, "With the part 'speed', also write its chart to this SVG file");
  try {
    app.parse(argc, argv);
    if (std::isnan(options.scale + options.duration)) throw CLI::ValidationError("--scale and --duration take numbers");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  Contenders contenders{topple_contender(scenes::Number::floating, options.threads),
                        topple_contender(scenes::Number::fixed, options.threads)};
#ifdef TOPPLE_WITH_BOX2D
  contenders.push_back(box2d_contender(options.threads));
#else
  std::cerr << "This build found no Box2D 3.2, so Topple runs alone.\n";
#endif
  for (const std::string& part : parts) {
    if (part == "speed") measure_speed(contenders, options);
    if (part == "phases") measure_phases(options);
    if (part == "operations") measure_operations(contenders, options);
    if (part == "errors") measure_errors(contenders, options);
  }
  return 0;
}

}  // namespace
}  // namespace topple::bench

int main(int argc, char** argv) {
  try {
    return topple::bench::run_benchmark(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "topple-bench: " << error.what() << '\n';
    return 2;
  }
}
