// The tab with the profile, the plots of soundness, and counts and memory.
#include <algorithm>

#include "ui/panels.hpp"
#include "ui/plot.hpp"

namespace testbed::ui {
namespace {

using Samples = std::deque<Sample>;

void profile(const Run& run) {
  const Samples& samples = run.samples();
  Plot chart = run_plot("Step time", "s", run);
  chart.stacked = true;
  chart.height = 70;
  for (int phase = 0; phase < topple::phase_count; ++phase) {
    chart.series.push_back({topple::name_of(static_cast<topple::Phase>(phase)), palette::series[phase],
                            [&samples, phase](size_t i) { return samples[i].profile.phase_ms[phase] / 1000; }});
  }
  plot(chart);

  const size_t recent = std::min<size_t>(samples.size(), 30);
  const float start = ImGui::GetCursorPosX();
  const float column = (ImGui::GetContentRegionAvail().x + px(16)) / 2;
  for (size_t phase = 0; phase < chart.series.size(); ++phase) {
    const Series& series = chart.series[phase];
    double mean = 0;
    for (size_t i = samples.size() - recent; i < samples.size(); ++i)
      mean += series.value(i) / static_cast<double>(recent);
    if (phase % 2 == 1) {
      ImGui::SameLine();
      ImGui::SetCursorPosX(start + column);
    }
    swatch(series.color, series.name);
    const Point corner = at(ImGui::GetItemRectMin());
    text_at(corner + Point(column - px(16), 0), {1, 0}, with_unit(mean, "s"), palette::text, Font::small);
  }
}

void soundness(const Run& run) {
  const Samples& samples = run.samples();
  Plot energy = run_plot("Energy", "J", run);
  energy.from_zero = false;
  energy.series = {{"Kinetic and potential", palette::green, [&](size_t i) { return samples[i].health.energy(); }}};
  plot(energy);
  Plot overlap = run_plot("Deepest overlap", "m", run);
  overlap.series = {{"Overlap", palette::orange, [&](size_t i) { return samples[i].health.overlap; }}};
  plot(overlap);
  Plot error = run_plot("Joint error", "m", run);
  error.series = {{"Largest", palette::pink, [&](size_t i) { return samples[i].health.joint_error; }}};
  plot(error);
  Plot effort = run_plot("Most sub-steps", "", run);
  effort.series = {
      {"Of any island", palette::yellow, [&](size_t i) { return samples[i].profile.stats.most_substeps; }}};
  plot(effort);
}

void counts(const topple::Stats& stats) {
  fact("Bodies", count_text(stats.bodies) + ", " + count_text(stats.awake_bodies) + " awake");
  fact("Shapes and joints", count_text(stats.shapes) + " and " + count_text(stats.joints));
  fact("Contacts", count_text(stats.contacts) + " of " + count_text(stats.pairs) + " pairs");
  fact("Solver batches", count_text(stats.colors));
  fact("Bodies with extra work", count_text(stats.direct_bodies),
       stats.direct_bodies > 0 ? palette::warning : palette::text);
  tooltip(
      "Their islands get more than 'substeps', because of their error. Their time is the phase 'direct solve', and the "
      "overlay 'Solver effort' shows which they are.");
  const uint32_t dropped = stats.dropped_pairs + stats.dropped_contacts + stats.dropped_events;
  if (dropped > 0) fact("Dropped for want of room", count_text(dropped), palette::bad);
}

void memory(const Run& run, const topple::Stats& stats) {
  fact("World", bytes_text(stats.memory_bytes) + ", peak " + bytes_text(stats.peak_memory_bytes));
  fact("Rewind", bytes_text(run.timeline().memory_bytes()) + " of " + bytes_text(run.timeline().budget_bytes()));
  std::vector<topple::PoolUsage> pools;
  run.simulation().pools(pools);
  size_t largest = 1;
  for (const topple::PoolUsage& pool : pools) largest = std::max(largest, pool.used_bytes);
  for (const topple::PoolUsage& pool : pools) {
    if (pool.reserved_bytes == 0) continue;
    meter(title_of(pool.name), bytes_text(pool.used_bytes) + " of " + bytes_text(pool.reserved_bytes),
          static_cast<double>(pool.used_bytes) / static_cast<double>(largest), palette::sky);
  }
}

}  // namespace

void tuning_strip(Workbench& bench) {
  const Run& run = bench.session.run();
  const Samples& samples = run.samples();
  const bool jointed = run.simulation().profile().stats.joints > 0;
  Plot error = run_plot("Error", "m", run);
  // The larger of the two is what a setting has to mend.
  error.series = {{jointed ? "Overlap or joint error" : "Overlap", palette::orange,
                   [&](size_t i) { return std::max(samples[i].health.overlap, samples[i].health.joint_error); }}};
  Plot cost = run_plot("Cost", "s", run);
  cost.stacked = true;
  cost.series = {{"Step time", palette::sky.faded(0.7), [&](size_t i) { return samples[i].profile.step_ms / 1000; }}};
  const ImVec2 half(std::floor((ImGui::GetContentRegionAvail().x - px(10)) / 2), px(72));
  for (const Plot* chart : {&error, &cost}) {
    if (chart == &cost) ImGui::SameLine(0, px(10));
    ImGui::BeginChild(chart->title, half);
    plot(*chart);
    ImGui::EndChild();
  }
  if (!bench.session.has_tuned_values()) return;
  if (button("Keep the tuned values", -FLT_MIN, true)) perform(action("Keep the tuned values"), bench);
  tooltip("What you have tuned in this run becomes part of the scene.", "Ctrl+K");
}

void stats_tab(Workbench& bench, const FrameFacts& frame) {
  const Run& run = bench.session.run();
  const topple::Stats stats = run.simulation().profile().stats;
  gap(6);
  profile(run);
  gap(6);
  soundness(run);
  section("What the islands got");
  effort_rows(bench, 4);
  section("Counts");
  counts(stats);
  section("Memory");
  memory(run, stats);
  section("This run");
  fact("Instructions", stats.instruction_set);
  fact("Hash", scenes::hash_text(run.simulation().hash()));
  fact("Frame", with_unit(frame.seconds, "s") + printed(", %d draw calls", frame.draw_calls));
  tooltip("The time to step and draw, and the calls for the scene. The panels take a few more.");
}

}  // namespace testbed::ui
