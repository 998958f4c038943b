// `topple diff`.
#include <ostream>

#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "app/cli/output.hpp"
#include "app/cli/picture.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/files.hpp"
#include "scenes/recording/speed_cap.hpp"

namespace topple::cli {
namespace {

struct Side {
  std::string name, label;
  scenes::Recording recording;
  std::unique_ptr<scenes::Simulation> simulation;
  scenes::SpeedCapWatch cap_watch;

  /// Does the work, and names this side's file in any error.
  template <class Work> void attempt(const Work& work) {
    try {
      work();
    } catch (const scenes::InputError& error) {
      throw error.in_file(name);
    }
  }
};

/// A side gets its file's input at the file's times, whatever `hertz` its variant has.
Side open_side(const DiffArguments& arguments, size_t index) {
  SceneArgument scene = arguments.scene;
  if (index == 1 && !arguments.other.empty()) scene.name = arguments.other;
  for (const std::string& output : {arguments.csv, arguments.picture}) keep_input(scene.name, output);
  Side side{scene.name, scene.name, scene.load()};
  const double own_hertz = side.recording.scene.world.hertz;
  scenes::SimulationOptions options = arguments.engine.options_for(side.recording);
  const char* option = index == 0 ? "--set-a" : "--set-b";
  for (const std::string& change : arguments.variants.at(index)) {
    side.label += " " + change;
    constexpr std::string_view key = "number=";
    if (!scenes::same_word(change.substr(0, key.size()), key)) {
      apply_settings(side.recording.scene, {change}, option);
      continue;
    }
    const auto* found = std::ranges::find_if(
        scenes::number_names, [&](const char* name) { return scenes::same_word(change.substr(key.size()), name); });
    if (found == scenes::number_names.end())
      throw scenes::InputError("", option, "number must be float, fixed or checked");
    options.number = static_cast<scenes::Number>(found - scenes::number_names.begin());
  }
  scenes::retime(side.recording.scene.script, own_hertz, side.recording.scene.world.hertz);
  scenes::retime(side.recording.commands, own_hertz, side.recording.scene.world.hertz);
  side.recording.steps = scenes::retimed(side.recording.steps, own_hertz, side.recording.scene.world.hertz);
  side.attempt([&] { side.simulation = scenes::Simulation::create(side.recording.scene, options); });
  log_notes(side.name, side.simulation->notes());
  return side;
}

/// Two files may hold what different builds made of the same input, which a replay in this one would hide.
std::optional<uint32_t> first_recorded_difference(const scenes::Recording& a, const scenes::Recording& b,
                                                  uint32_t steps) {
  if (a.hashes.empty() || b.hashes.empty()) return std::nullopt;
  for (uint32_t step = std::max(a.start, b.start); step <= std::min({a.steps, b.steps, steps}); ++step) {
    if (a.hashes[step - a.start] != b.hashes[step - b.start]) return step;
  }
  return std::nullopt;
}

struct DiffReport {
  scenes::Comparison comparison;
  std::optional<uint32_t> recorded_difference;
  std::vector<scenes::Offset> furthest;
  scenes::ComparisonSample widest;
  std::array<double, 2> mean_ms{}, deepest_overlap{};

  void sum_up(const std::array<Side, 2>& sides) {
    const auto& samples = comparison.samples();
    widest = *std::ranges::max_element(samples, {}, &scenes::ComparisonSample::distance);
    for (const scenes::ComparisonSample& sample : samples) {
      for (size_t i = 0; i < 2; ++i) {
        mean_ms.at(i) += sample.step_ms.at(i) / std::max(sides.at(i).simulation->steps(), 1U);
        deepest_overlap.at(i) = std::max(deepest_overlap.at(i), sample.health.at(i).overlap);
      }
    }
  }
};

void print_diff_json(const std::array<Side, 2>& sides, const DiffReport& report) {
  const scenes::ComparisonSample& last = report.comparison.samples().back();
  Json out{{"steps", last.step}, {"first_difference", nullptr}, {"first_recorded_difference", nullptr}};
  if (const auto& first = report.comparison.first_difference()) {
    out["first_difference"] = {
        {"step", first->step}, {"body", first->body}, {"field", first->field}, {"values", first->values}};
  }
  if (report.recorded_difference) out["first_recorded_difference"] = *report.recorded_difference;
  out["largest_distance"] = {{"step", report.widest.step}, {"distance", report.widest.distance}};
  out["furthest_off"] = Json::array();
  for (const scenes::Offset& offset : report.furthest) {
    out["furthest_off"].push_back({{"body", offset.body}, {"distance", offset.distance}, {"angle", offset.angle}});
  }
  for (size_t i = 0; i < 2; ++i) {
    out["runs"].push_back({{"name", sides.at(i).label},
                           {"hash", scenes::hash_text(sides.at(i).simulation->hash())},
                           {"mean_step_ms", report.mean_ms.at(i)},
                           {"energy", last.health.at(i).energy()},
                           {"deepest_overlap", report.deepest_overlap.at(i)}});
  }
  fmt::print("{}\n", json_text(out));
}

void print_diff_text(const std::array<Side, 2>& sides, const DiffReport& report) {
  const scenes::ComparisonSample& last = report.comparison.samples().back();
  for (size_t i = 0; i < 2; ++i) {
    const scenes::WorldSettings& own = sides.at(i).recording.scene.world;
    fmt::print("{}: {}\n   {:.4f} ms a step, deepest overlap {:.3g} {}, energy at the end {:.6g} {}\n", "ab"[i],
               sides.at(i).label, report.mean_ms.at(i), report.deepest_overlap.at(i), length_unit(own),
               last.health.at(i).energy(), energy_unit(own));
  }
  const scenes::WorldSettings& world = sides[0].recording.scene.world;
  const auto& first = report.comparison.first_difference();
  if (!first) {
    fmt::print("no difference in {} steps\n", last.step);
  } else if (first->body.empty()) {
    fmt::print("first differs at step {}: in the hash alone\n", first->step);
  } else {
    fmt::print("first differs at step {}: body '{}', {} is {} in a and {} in b\n", first->step, first->body,
               first->field, first->values[0], first->values[1]);
  }
  if (report.recorded_difference && (!first || first->step != *report.recorded_difference)) {
    fmt::print("the hashes in the two files first differ at step {}\n", *report.recorded_difference);
  }
  if (report.widest.distance > 0)
    fmt::print("furthest apart at step {}: {:.3g} {}\n", report.widest.step, report.widest.distance,
               length_unit(world));
  if (!report.furthest.empty())
    fmt::print("furthest off at step {}: {}\n", last.step, offsets_text(report.furthest, world));
}

void write_series(std::ostream& out, const scenes::Comparison& comparison) {
  out << "step,distance,step_ms_a,step_ms_b,energy_a,energy_b,overlap_a,overlap_b\n";
  for (const scenes::ComparisonSample& s : comparison.samples()) {
    out << fmt::format("{},{},{},{},{},{},{},{}\n", s.step, s.distance, s.step_ms[0], s.step_ms[1],
                       s.health[0].energy(), s.health[1].energy(), s.health[0].overlap, s.health[1].overlap);
  }
}

}  // namespace

int diff_runs(const DiffArguments& arguments) {
  const bool varied = !arguments.variants[0].empty() || !arguments.variants[1].empty();
  if (arguments.other.empty() && !varied) {
    throw scenes::InputError(
        "name a second scene or recording, or a variant such as '-b substeps=8' or '-b number=fixed'");
  }
  check_outputs({arguments.csv, arguments.picture});
  std::array<Side, 2> sides{open_side(arguments, 0), open_side(arguments, 1)};
  uint32_t steps = steps_for(arguments.steps, sides[0].recording);
  if (!arguments.steps && !arguments.other.empty()) {
    const double rate = sides[0].recording.scene.world.hertz / sides[1].recording.scene.world.hertz;
    steps = static_cast<uint32_t>(std::min<double>(steps, steps_for({}, sides[1].recording) * rate));
  }
  DiffReport report{scenes::Comparison(arguments.tolerance)};
  {
    Meter meter(arguments.scene.name);
    report.comparison.observe(*sides[0].simulation, *sides[1].simulation);
    const auto advance = [](Side& side) {
      side.attempt([&] { scenes::step_with(*side.simulation, side.recording.commands); });
      side.cap_watch.observe(*side.simulation);
    };
    scenes::Pace pace;
    for (uint32_t step = 0; step < steps && meter.report_or_stop(step, steps); ++step) {
      advance(sides[0]);
      pace.follow(*sides[0].simulation, *sides[1].simulation, [&] { advance(sides[1]); });
      report.comparison.observe(*sides[0].simulation, *sides[1].simulation, pace);
    }
  }
  for (const Side& side : sides) log_notes(side.label, side.cap_watch.warnings());
  report.sum_up(sides);
  report.furthest = scenes::furthest_off(*sides[0].simulation, *sides[1].simulation, 3);
  if (!varied && arguments.scene.settings.empty() && !arguments.engine.number && arguments.tolerance == 0) {
    report.recorded_difference = first_recorded_difference(sides[0].recording, sides[1].recording, steps);
  }

  if (!arguments.csv.empty())
    scenes::save_file(arguments.csv, [&](std::ostream& out) { write_series(out, report.comparison); });
  if (!arguments.picture.empty()) {
    save_comparison(arguments.picture, {fmt::format("{}, at step {}", sides[0].label, steps), *sides[0].simulation},
                    {sides[1].label, *sides[1].simulation});
  }
  (arguments.json ? print_diff_json : print_diff_text)(sides, report);
  return report.comparison.first_difference() || report.recorded_difference ? status_failed : status_done;
}

}  // namespace topple::cli
