// `topple tune`.
#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "app/cli/output.hpp"

namespace topple::cli {
namespace {

std::string setting_text(const scenes::WorldSettings& settings, const char* key) {
  return scenes::to_text(scenes::world_key(key).get(settings));
}

void print_tune_json(const scenes::Scene& scene, const scenes::TuneResult& result, const char* unit) {
  Json out{{"cost_unit", unit},
           {"expectations", Json::array()},
           {"trials", Json::array()},
           {"best", nullptr},
           {"cancelled", result.cancelled}};
  for (const scenes::Expectation& expectation : scene.expectations)
    out["expectations"].push_back(describe(expectation, scene.world));
  for (const scenes::Trial& trial : result.trials) {
    Json item{{"settings", Json::object()}, {"cost", trial.cost},         {"error", trial.error},
              {"passed", trial.passed},     {"baseline", trial.baseline}, {"finding", trial.finding}};
    for (const char* key : scenes::tuned_keys) item["settings"][key] = Json::parse(setting_text(trial.settings, key));
    out["trials"].push_back(item);
  }
  if (result.best) out["best"] = out["trials"][*result.best];
  fmt::print("{}\n", json_text(out));
}

void print_tune_text(const scenes::Scene& scene, const scenes::TuneResult& result, const char* unit) {
  for (const scenes::Expectation& expectation : scene.expectations)
    fmt::print("expecting that {}\n", describe(expectation, scene.world));
  constexpr const char* row = "{:2} {:>8} {:>8} {:>8} {:>7} {:>4} {:>5} {:>7} {:>11} {:>8}  {}\n";
  fmt::print(row, "", "substeps", "velocity", "position", "precise", "cap", "warm", "damping",
             fmt::format("{}/step", unit), "error", "result");
  for (size_t i = 0; i < result.trials.size(); ++i) {
    const scenes::Trial& trial = result.trials[i];
    const auto value = [&](const char* key) { return setting_text(trial.settings, key); };
    fmt::print(row, std::string(result.best == i ? "*" : "") + (trial.baseline ? "=" : ""), value("substeps"),
               value("velocity_iterations"), value("position_iterations"), value("precise"), value("max_substeps"),
               value("warm_start"), value("linear_damping"), scenes::rounded_text(trial.cost),
               fmt::format("{:.3g}", trial.error), trial.passed ? "passes" : trial.finding);
  }
  if (const auto baseline = std::ranges::find(result.trials, true, &scenes::Trial::baseline);
      baseline != result.trials.end()) {
    fmt::print("the present settings (=) {}, at {} {} a step\n", baseline->passed ? "pass" : "fail",
               scenes::rounded_text(baseline->cost), unit);
  }
  if (result.cancelled) fmt::print("cancelled; cheaper settings may be among those not tried\n");
  if (!result.best) return fmt::print("none of these settings keeps the expectations\n");
  fmt::print("cheapest that passes:");
  for (const char* key : scenes::tuned_keys)
    fmt::print(" --set {}={}", key, setting_text(result.trials[*result.best].settings, key));
  fmt::print("\n");
}

scenes::TuneResult search_with_meter(scenes::Scene& scene, scenes::TuneOptions options) {
  Meter meter("a first run");
  size_t tried = 0;
  size_t passed = 0;
  options.progress = [&](uint64_t done, uint64_t total) { return meter.report(done, total); };
  options.on_trial = [&](const scenes::Trial& trial) {
    passed += trial.passed ? 1 : 0;
    meter.relabel(fmt::format("{} tried, {} pass; Ctrl-C stops", ++tried, passed));
  };
  if (scene.expectations.empty()) scene.expectations = scenes::default_expectations(scene, options);
  return scenes::tune(scene, options);
}

}  // namespace

int tune_scene(const TuneArguments& arguments) {
  scenes::Recording input = arguments.scene.load();
  keep_input(arguments.scene.name, arguments.save);
  check_outputs({arguments.save});
  scenes::TuneOptions options = arguments.search;
  options.simulation = arguments.engine.options_for(input);
  options.steps = steps_for(arguments.steps, input);
  options.commands = input.commands;
  if (options.steps == 0) throw scenes::InputError("", "--steps", "tuning needs at least one step");
  if (arguments.playstation) {
    if (arguments.engine.number == scenes::Number::floating)
      throw scenes::InputError("the PlayStation runs in fixed point, not float");
    options.simulation.number = scenes::Number::fixed;
    options.cost = playstation_cycles;
  }

  scenes::Scene judged = input.scene;
  scenes::TuneResult result;
  try {
    result = search_with_meter(judged, options);
  } catch (const scenes::InputError& error) {
    throw error.in_file(arguments.scene.name);
  }
  log_notes(arguments.scene.name, result.warnings);
  (arguments.json ? print_tune_json : print_tune_text)(judged, result, arguments.playstation ? "cycles" : "ms");
  if (result.cancelled) return status_interrupted;
  if (!result.best) return status_failed;
  if (!arguments.save.empty()) {
    input.scene.world = result.trials[*result.best].settings;
    scenes::drop_tuned_keys(input.scene.script);
    scenes::drop_tuned_keys(input.commands);
    save_as_scene(arguments.save, std::move(input));
  }
  return status_done;
}

}  // namespace topple::cli
