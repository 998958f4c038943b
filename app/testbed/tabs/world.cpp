// The tab that tunes the running world: every `world` key, and how the engine runs.
#include <algorithm>
#include <thread>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

/// The keys come in the table's order; these begin a section.
const char* section_before(std::string_view key) {
  if (key == "units_per_metre") return "World";
  if (key == "preset") return "Solver";
  return key == "linear_damping" ? "Motion" : nullptr;
}

void copy_key(const scenes::WorldKey& key, const scenes::WorldSettings& from, scenes::WorldSettings& to) {
  key.stated(from) ? key.set(to, key.get(from)) : key.reset(to);
}

void key_row(Workbench& bench, const scenes::WorldKey& key) {
  const scenes::WorldSettings& saved = bench.session.document().scene().world;
  scenes::WorldSettings settings = bench.session.simulation().settings();
  // While editing, a change is the scene's own, so resetting goes to the default instead.
  const scenes::WorldSettings base = bench.session.editing() ? scenes::WorldSettings{} : saved;
  scenes::WorldSettings restored = settings;
  copy_key(key, base, restored);
  scenes::WorldValue value = key.get(settings);
  const bool differs = value != key.get(restored);

  const std::string help =
      key.tooltip + (*key.unit == '\0' || key.scale(settings) != 1 ? std::string() : printed(" In %s.", key.unit));
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  // A pair of numbers has no room for its unit.
  const bool pair = std::holds_alternative<scenes::Vec>(value);
  row(title_of(key.name) + (pair ? printed(", %s", key.scale(settings) == 1 ? key.unit : "px/s²") : ""), help, px(24),
      differs ? palette::accent : palette::muted);
  const bool changed = world_value(key, value, key.scale(settings));
  tooltip(help);
  if (changed) {
    bench.attempt([&] {
      key.set(settings, value);
      // A preset would seem to do nothing if the keys that it governs stayed as they were set.
      if (std::holds_alternative<scenes::Preset>(value)) {
        settings.substeps = settings.velocity_iterations = settings.position_iterations = std::nullopt;
        settings.precise.reset();
      }
      bench.session.set_world(settings);
    });
  }
  if (!differs) return;
  ImGui::SameLine();
  ImGui::SetCursorPosX(end - px(22));
  if (icon_button(Icon::restart, ("Reset " + title_of(key.name)).c_str(), false, 24, palette::muted)) {
    bench.attempt([&] { bench.session.set_world(restored); });
  }
  tooltip("Back to " + scenes::to_text(key.get(restored)));
}

void engine_rows(Workbench& bench) {
  scenes::SimulationOptions options = bench.session.simulation().options();
  int number = static_cast<int>(options.number);
  int simd = static_cast<int>(options.simd);
  row("Numbers",
      "Fixed point gives the same bits on every machine; 'checked' is that, and names a body that overflows. "
      "A change restarts the scene.");
  bool changed = segments("Numbers", number, scenes::number_names);
  row("Threads", "How many threads share a step. The results stay the same.", px(24));
  changed |=
      slider("Threads", options.threads, 1, std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 2, 64));
  row("SIMD",
      printed("The widest instructions that a step may use; now %s. The results stay the same.",
              bench.session.simulation().profile().stats.instruction_set),
      px(24));
  changed |= segments("SIMD", simd, std::array{"off", "4 lanes", "best"});
  if (!changed) return;
  options.number = static_cast<scenes::Number>(number);
  options.simd = static_cast<topple::Simd>(simd);
  bench.attempt([&] { bench.session.set_options(options); });
}

}  // namespace

bool world_value(const scenes::WorldKey& key, scenes::WorldValue& value, double scale) {
  const std::string title = title_of(key.name);
  const char* name = title.c_str();
  if (auto* flag = std::get_if<bool>(&value)) return toggle(name, *flag);
  if (auto* pair = std::get_if<scenes::Vec>(&value))
    return number_pair(name, pair->x, pair->y, 0.1 * scale, {key.lowest * scale, key.highest * scale});
  if (auto* preset = std::get_if<scenes::Preset>(&value)) {
    int index = static_cast<int>(*preset);
    const bool changed = segments(name, index, scenes::preset_names);
    *preset = static_cast<scenes::Preset>(index);
    return changed;
  }
  const bool whole = std::holds_alternative<int>(value);
  // Its values are few and far apart, and each one restarts the scene, so it is typed rather than slid to.
  const bool is_unit = std::string_view(key.name) == "units_per_metre";
  const bool rate = std::string_view(key.name) == "hertz";
  double real = whole ? std::get<int>(value) : std::get<double>(value);
  const std::string_view unit = key.unit;
  const Range range{key.slider_lowest * scale, key.slider_highest * scale,
                    rate            ? "Hz"
                    : scale != 1    ? "px/s"
                    : unit == "1/s" ? "/s"
                                    : key.unit,
                    whole || rate, std::string_view(key.name) == "max_substeps"};
  const bool moved = is_unit ? number(name, real, 0.1, {key.lowest, key.highest}) : slider(name, real, range, false);
  if (!moved) return false;
  real = std::clamp(real, key.lowest * scale, key.highest * scale);
  value = whole ? scenes::WorldValue(static_cast<int>(real)) : real;
  return true;
}

void effort_rows(Workbench& bench, size_t lines) {
  struct Line {
    IslandEffort first;
    size_t islands = 0, bodies = 0;
    bool mixed = false;
  };
  std::vector<Line> groups;
  std::vector<Slot> sleepers;
  for (const IslandEffort& island : bench.session.run().efforts(!bench.session.paused())) {
    if (!island.awake) sleepers.push_back(island.first_body);
    if (!island.awake || island.substeps == 0) continue;
    const bool alike = !groups.empty() && groups.back().first.substeps == island.substeps &&
                       groups.back().first.reason == island.reason;
    if (!alike && groups.size() < lines) groups.push_back({island});
    // The last line takes in all the rest.
    Line& line = groups.back();
    ++line.islands;
    line.bodies += island.bodies;
    line.mixed = line.mixed || line.first.substeps != island.substeps || line.first.reason != island.reason;
  }
  ImGui::BeginChild("Effort", {0, px(20.0 * static_cast<double>(lines))});
  for (size_t i = 0; i < groups.size(); ++i) {
    const Line& line = groups[i];
    const bool extra = !line.mixed && line.first.reason != topple::EffortReason::none;
    meter(count_text(line.islands) + (line.islands == 1 ? " island" : " islands"),
          line.mixed ? printed("up to %d sub-steps", line.first.substeps)
                     : effort_text(line.first.substeps, line.first.reason, bench.session.simulation().settings()),
          1, (extra ? palette::warning : palette::sky).faded(0.45));
    mark(printed("Effort %zu", i + 1));
    tooltip(count_text(line.bodies) + " bodies. " +
            (extra ? "Precise gives them more than Substeps, so a lower Substeps changes nothing for them. " : "") +
            "Click to go there.");
    if (ImGui::IsItemClicked()) bench.go_to(bench.session.simulation().body_definition(line.first.first_body).name);
  }
  if (groups.empty() && sleepers.empty()) text("No island has been solved yet.", palette::muted, Font::small);
  if (groups.empty() && !sleepers.empty()) {
    ImGui::AlignTextToFramePadding();
    text("All is asleep, so nothing is solved.", palette::muted, Font::small);
    ImGui::SameLine();
    if (button("Wake all", -FLT_MIN)) {
      bench.attempt([&] {
        for (const Slot slot : sleepers)
          bench.session.command(scenes::SetAwake{bench.session.simulation().body_definition(slot).name});
      });
    }
  }
  ImGui::EndChild();
}

void world_tab(Workbench& bench) {
  const Compact compact;
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    if (const char* title = section_before(key.name)) section(title);
    const bool is_cap = std::string_view(key.name) == "max_substeps";
    {
      const Disabled idle(is_cap &&
                          !std::get<bool>(scenes::world_key("precise").get(bench.session.simulation().settings())));
      key_row(bench, key);
    }
    if (is_cap && !bench.session.editing()) effort_rows(bench, 2);
  }
  section("Engine");
  engine_rows(bench);
  gap(6);

  scenes::WorldSettings base =
      bench.session.editing() ? scenes::WorldSettings{} : bench.session.document().scene().world;
  // The unit says what the scene's numbers mean, so it stays.
  scenes::world_key("units_per_metre").set(base, bench.session.metre());
  const Disabled disabled(base == bench.session.simulation().settings());
  if (button("Reset all", -FLT_MIN)) bench.attempt([&] { bench.session.set_world(base); });
  tooltip(bench.session.editing() ? "Back to the defaults." : "Back to the scene's own settings.");
}

}  // namespace testbed::ui
