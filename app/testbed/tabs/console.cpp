// The tab that plays and measures the scene on an emulated console.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void step_time(const ConsoleResult& result) {
  const topple::console::MachineInfo& machine = info(result.machine);
  const topple::console::Report& report = result.report;
  section(printed("Step time on the %s", machine.title));
  const bool same = report.hash == report.desktop_hash;
  fact(printed("After %u steps", report.steps), same ? "the desktop's hash" : "another hash",
       same ? palette::good : palette::bad);
  tooltip(scenes::hash_text(report.hash) + " there, " + scenes::hash_text(report.desktop_hash) + " here.");
  if (!report.step) return paragraph("This emulator has no true count of time.");

  for (const auto& [name, count] : {std::pair("Mean", report.step->mean), {"Worst", report.step->max}}) {
    const std::string counted = count_text(static_cast<uint64_t>(count)) + " " + machine.unit;
    if (machine.ticks_per_ms == 0) {
      fact(name, counted);
      continue;
    }
    const double seconds = count / machine.ticks_per_ms / 1000;
    const double share = seconds * result.hertz;
    meter(printed("%s: %s", name, counted.c_str()), with_unit(seconds, "s") + printed(", %.0f %%", 100 * share), share,
          share > 1 ? palette::bad : palette::good);
    tooltip("The bar is the whole time between two steps.");
  }
  gap(6);
  const double largest = std::max(std::ranges::max(report.phase_means), 1.0);
  for (int phase = 0; phase < topple::phase_count; ++phase) {
    const double count = report.phase_means[phase];
    if (count < 1) continue;
    meter(title_of(name_of(static_cast<topple::Phase>(phase))), count_text(static_cast<uint64_t>(count)),
          count / largest, palette::series[phase]);
  }
}

void console_memory(const topple::console::Report& report) {
  section("Memory by pool");
  const auto share = [](size_t part, size_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<size_t>(whole, 1));
  };
  meter("The whole world", bytes_text(report.world_bytes) + " of " + bytes_text(report.available_bytes) + " free",
        share(report.world_bytes, report.available_bytes), palette::good);
  gap(6);
  for (const topple::console::Pool& pool : report.pools) {
    if (pool.reserved_bytes == 0) continue;
    meter(title_of(pool.name), bytes_text(pool.reserved_bytes), share(pool.reserved_bytes, report.world_bytes),
          palette::sky);
  }
  for (const std::string& note : report.notes) paragraph(note, palette::warning);
}

}  // namespace

void console_tab(Workbench& bench) {
  static int chosen = 0;
  static double steps = 300;
  std::vector<const char*> titles;
  for (const topple::console::MachineInfo& machine : topple::console::machines()) titles.push_back(machine.title);
  if (bench.emulator) chosen = static_cast<int>(bench.emulated);
  section("Run on a console");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  segments("Machine", chosen, titles);
  const topple::console::MachineInfo& machine = topple::console::machines()[chosen];
  const std::string obstacle = why_unavailable(machine.machine);
  number_row("Steps to measure", steps, 2, {2, 100000, "", true});

  if (bench.emulator) {
    text(bench.emulator->title());
    job_progress(*bench.emulator, "Stop");
    paragraph(machine.keys);
  } else {
    {
      const Disabled disabled(!obstacle.empty());
      if (shared_button("Measure", 0, 3, true))
        bench.attempt([&] { bench.measure_on(machine.machine, static_cast<int>(steps)); });
      if (shared_button("Play", 1, 3)) bench.attempt([&] { bench.play_on(machine.machine); });
    }
    if (shared_button("Save image…", 2, 3)) bench.attempt([&] { bench.save_image_for(machine.machine); });
    if (!obstacle.empty()) paragraph(obstacle, palette::warning);
    if (!bench.console_result) {
      paragraph(
          "The scene runs there in fixed point, from its start and with the present settings. The console preset suits "
          "these machines.");
    }
  }
  if (!bench.console_result) return;
  if (!bench.console_result->basis.fits(bench.session)) {
    paragraph("The scene has changed since this was measured.", palette::warning, Font::body);
  }
  step_time(*bench.console_result);
  console_memory(bench.console_result->report);
}

}  // namespace testbed::ui
