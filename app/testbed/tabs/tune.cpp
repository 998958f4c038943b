// The tab that searches for the cheapest settings that keep the scene's expectations.
#include <algorithm>

#include "ui/panels.hpp"
#include "ui/plot.hpp"

namespace testbed::ui {
namespace {

std::string cost_text(const Tuner& tuner, double cost) {
  return tuner.in_cycles ? count_text(static_cast<uint64_t>(cost)) + " cycles" : with_unit(cost / 1000, "s");
}

const scenes::Trial* baseline_of(const Tuner& tuner) {
  const auto found = std::ranges::find(tuner.result.trials, true, &scenes::Trial::baseline);
  return found == tuner.result.trials.end() ? nullptr : &*found;
}

void trial_facts(const Tuner& tuner, const scenes::Trial& trial) {
  const auto value = [&](const char* key) { return scenes::to_text(scenes::world_key(key).get(trial.settings)); };
  fact("Substeps", value("substeps"));
  fact("Iterations", value("velocity_iterations") + " velocity, " + value("position_iterations") + " position");
  fact("Damping", value("linear_damping") + " linear, " + value("angular_damping") + " angular");
  fact("Precise", value("precise") == "true" ? "up to " + value("max_substeps") + " sub-steps" : "off");
  fact("Warm start", value("warm_start") == "true" ? "on" : "off");
  fact("Cost per step", cost_text(tuner, trial.cost));
  if (const scenes::Trial* present = baseline_of(tuner); present != nullptr && !trial.baseline && present->cost > 0) {
    fact("Of the cost at the start", printed("%.0f %%", 100 * trial.cost / present->cost));
  }
  fact("Error", printed("%.3g of the bound", trial.error), trial.passed ? palette::good : palette::bad);
}

/// Cost across, and error up on a scale of powers of ten. A click picks a trial.
void scatter_plot(Tuner& tuner) {
  const std::vector<scenes::Trial>& trials = tuner.result.trials;
  const Bounds frame = plot_frame("Cost against error", 150);
  const Bounds area{frame.low + at(px(8, 20)), frame.high - at(px(44, 22))};
  const auto height_of = [](double error) {
    return std::log10(std::isnan(error) ? 1000 : std::clamp(error, 0.01, 1000.0));
  };
  Bounds range{{0, -0.3}, {1e-9, 0.3}};
  for (const scenes::Trial& trial : trials) range.add({trial.cost, height_of(trial.error)});
  const auto place = [&](double cost, double error) {
    const Point share = (Point(cost, height_of(error)) - range.low) / range.size();
    return Point(area.low.x + share.x * area.size().x, area.high.y - share.y * area.size().y);
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  const double bound = std::round(place(0, 1).y);
  list->AddRectFilled(im({frame.low.x, bound}), im({frame.high.x, bound + px(1)}), ink(palette::slate));
  text_at({frame.high.x, bound - px(1)}, {1, 1}, "bound", palette::muted, Font::small);
  text_at(frame.low, {0, 0}, "error", palette::muted, Font::small);
  text_at(frame.high, {1, 1}, "cost, up to " + cost_text(tuner, range.high.x), palette::muted, Font::small);

  std::optional<size_t> pointed;
  double nearest = px(12);
  for (size_t i = 0; i < trials.size(); ++i) {
    const Point spot = place(trials[i].cost, trials[i].error);
    if (trials[i].passed) {
      list->AddCircleFilled(im(spot), px(4), ink(palette::good), 16);
    } else {
      for (const ImVec2 arm : {px(3, 3), px(3, -3)})
        draw_path(std::array{im(spot - at(arm)), im(spot + at(arm))}, palette::bad, px(3) / 2);
    }
    if (tuner.picked == i) list->AddCircle(im(spot), px(8), ink(palette::white), 24, px(3) / 2);
    const double away = glm::distance(spot, at(ImGui::GetMousePos()));
    if (ImGui::IsItemHovered() && away < nearest) std::tie(pointed, nearest) = std::pair(i, away);
  }
  if (const scenes::Trial* start = baseline_of(tuner)) {
    const Point spot = place(start->cost, start->error);
    list->AddRect(im(spot - at(px(6, 6))), im(spot + at(px(6, 6))), ink(palette::white));
  }
  if (!pointed) return;
  if (ImGui::IsItemClicked() && tuner.job() == nullptr) tuner.picked = pointed;
  ImGui::SetNextWindowSize({px(270), 0});
  ImGui::BeginTooltip();
  trial_facts(tuner, trials[*pointed]);
  if (!trials[*pointed].passed) paragraph(trials[*pointed].finding);
  ImGui::EndTooltip();
}

void picked_trial(Workbench& bench, const scenes::Trial& trial) {
  Session& session = bench.session;
  section(bench.tuner.picked == bench.tuner.result.best ? "The cheapest that passes"
          : trial.passed                                ? "This passes"
                                                        : "This fails");
  trial_facts(bench.tuner, trial);
  if (!trial.passed) paragraph(trial.finding);
  const bool apply = shared_button("Apply", 0, 2, true);
  tooltip("Gives the scene these settings, and restarts it.");
  const bool save = shared_button("Apply and save", 1, 2);
  tooltip("Also writes them into the scene's file.");
  if (!apply && !save) return;
  bench.attempt([&] {
    session.apply_settings(with_trial(session.starting_settings(), trial));
    if (save) bench.save();
  });
}

}  // namespace

void tune_tab(Workbench& bench) {
  Tuner& tuner = bench.tuner;
  section("Find the cheapest settings");
  {
    const Disabled disabled(tuner.job() != nullptr);
    int cost = tuner.on_playstation ? 1 : 0;
    row("Cost", "Time on this machine, or cycles in a PlayStation emulator, in fixed point.");
    segments("Cost", cost, std::array{"Desktop", "PlayStation"});
    tuner.on_playstation = cost == 1;
    double steps = tuner.steps;
    number_row("Steps", steps, 2, {2, 100000, "", true},
               "How long each trial runs. What you have done to this run is replayed in it.");
    tuner.steps = static_cast<int>(steps);
  }
  if (Job* job = tuner.job()) {
    job_progress(*job);
  } else if (button("Search for settings", -FLT_MIN, !tuner.picked)) {
    bench.attempt([&] {
      const std::string obstacle = tuner.on_playstation ? why_unavailable(topple::console::Machine::psx) : "";
      if (!obstacle.empty()) throw InputError(obstacle);
      tuner.start(bench.session);
      bench.session.set_paused(true);  // so that it does not disturb the timings
    });
  }

  const scenes::TuneResult& result = tuner.result;
  if (!result.trials.empty()) {
    const auto passed = std::ranges::count(result.trials, true, &scenes::Trial::passed);
    gap(6);
    if (!tuner.basis.fits(bench.session)) {
      paragraph("The scene has changed since this search. Search again.", palette::warning, Font::body);
    }
    for (const std::string& warning : result.warnings) paragraph(warning, palette::warning);
    fact(result.cancelled ? "Cancelled after" : "Trials",
         printed("%zu, of which %d passed", result.trials.size(), static_cast<int>(passed)));
    if (const scenes::Trial* present = baseline_of(tuner)) {
      fact("At the start (square)", cost_text(tuner, present->cost) + (present->passed ? ", passes" : ", fails"),
           present->passed ? palette::good : palette::bad);
    }
    scatter_plot(tuner);
    if (tuner.picked) picked_trial(bench, result.trials[*tuner.picked]);
    if (passed == 0 && tuner.job() == nullptr)
      paragraph("None of the settings tried keeps the expectations.", palette::warning);
  }
  const bool stated = !bench.session.document().scene().expectations.empty();
  if (!stated && !tuner.expectations.empty()) {
    section("Assumed, as the scene expects nothing");
    for (const scenes::Expectation& expectation : tuner.expectations)
      paragraph(scenes::describe(expectation, bench.session.simulation().settings()));
  }
  expectations_section(bench);
}

}  // namespace testbed::ui
