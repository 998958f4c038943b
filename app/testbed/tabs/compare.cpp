// The tab that runs a second variant beside the first, and shows where they part.
#include "ui/panels.hpp"
#include "ui/plot.hpp"

namespace testbed::ui {
namespace {

/// Another value than `value`, so that a new difference is one.
scenes::WorldValue other_than(const scenes::WorldKey& key, const scenes::WorldValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return !*flag;
  if (const auto* count = std::get_if<int>(&value)) return *count > 1 ? *count / 2 : *count + 1;
  if (const auto* real = std::get_if<double>(&value)) return *real > 0 ? std::max(*real / 2, key.lowest) : 0.5;
  if (const auto* pair = std::get_if<scenes::Vec>(&value)) return *pair * 0.5;
  return std::get<scenes::Preset>(value) == scenes::Preset::console ? scenes::Preset::standard
                                                                    : scenes::Preset::console;
}

scenes::Number other_number(const Session& session) {
  return session.simulation().options().number == scenes::Number::floating ? scenes::Number::fixed
                                                                           : scenes::Number::floating;
}

void add_difference(const char* label, float width, const Session& session, Variant& variant) {
  if (button(label, width)) ImGui::OpenPopup("Differences");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(14, 7));
  if (ImGui::BeginPopup("Differences")) {
    if (ImGui::MenuItem("Numbers", nullptr, false, !variant.number)) variant.number = other_number(session);
    for (const scenes::WorldKey& key : scenes::world_keys()) {
      if (std::string_view(key.name) == "units_per_metre") continue;  // it says what the scene is, not how it is solved
      if (ImGui::MenuItem(title_of(key.name).c_str(), nullptr, false, !variant.settings.contains(key.name))) {
        variant.settings[key.name] = other_than(key, key.get(session.simulation().settings()));
      }
      mark("Differ in " + title_of(key.name));
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

/// The name of a difference with A's value, and then the start of a row for B's.
void both_values(const std::string& title, const std::string& of_first) {
  fact(title, "A: " + of_first, palette::variants[0]);
  row("   B", "", px(26), palette::variants[1]);
}

void variant_rows(const Session& session, Variant& variant) {
  if (variant.number) {
    int number = static_cast<int>(*variant.number);
    both_values("Numbers", scenes::number_names[static_cast<size_t>(session.simulation().options().number)]);
    segments("Numbers of B", number, std::span(scenes::number_names).first(2));
    variant.number = remove_button("Numbers") ? std::nullopt : std::optional(static_cast<scenes::Number>(number));
  }
  for (auto entry = variant.settings.begin(); entry != variant.settings.end();) {
    const scenes::WorldKey& key = scenes::world_key(entry->first);
    const scenes::WorldValue first = key.get(session.simulation().settings());
    const bool* on = std::get_if<bool>(&first);
    both_values(title_of(key.name), on == nullptr ? scenes::to_text(first) : *on ? "on" : "off");
    world_value(key, entry->second, key.scale(session.simulation().settings()));
    entry = remove_button(title_of(key.name)) ? variant.settings.erase(entry) : std::next(entry);
  }
}

/// Takes a copy, since a jump changes the comparison.
void first_difference(Workbench& bench, std::optional<scenes::Difference> first) {
  section("First difference");
  if (!first) return paragraph("None so far: every field of every body is the same.", palette::good, Font::body);
  const scenes::Difference& found = *first;
  paragraph(
      printed("Step %u: ", found.step) + (found.body.empty() ? "only the hashes" : found.field + " of " + found.body),
      palette::text, Font::body);
  if (!found.body.empty()) {
    const bool angular = found.field.starts_with("ang");
    const char* unit = !angular ? "" : found.field == "angle" ? "°" : "°/s";
    for (size_t side = 0; side < 2; ++side) {
      if (side == 1) ImGui::SameLine();
      text(printed("%.9g%s", found.values[side] / (angular ? degree : 1), unit), palette::variants[side]);
    }
  }
  if (!button("Jump there", -FLT_MIN)) return;
  bench.attempt([&] { bench.session.seek(found.step); });
  bench.go_to(found.body);
}

std::optional<uint32_t> comparison_plots(const std::vector<scenes::ComparisonSample>& samples, uint32_t now) {
  std::optional<uint32_t> clicked;
  const auto show = [&](const char* title, const char* unit, std::vector<Series> series, bool from_zero = true) {
    const Plot chart{.title = title,
                     .unit = unit,
                     .count = samples.size(),
                     .step = [&](size_t i) { return samples[i].step; },
                     .series = std::move(series),
                     .room = 120,
                     .from_zero = from_zero,
                     .cursor = now,
                     .height = 30};
    if (const auto step = plot(chart)) clicked = step;
  };
  const auto both = [&](double (*value)(const scenes::ComparisonSample&, int)) {
    std::vector<Series> series;
    for (int side = 0; side < 2; ++side) {
      series.push_back({side == 0 ? "A" : "B", palette::variants[side],
                        [&samples, value, side](size_t i) { return value(samples[i], side); }});
    }
    return series;
  };
  using Entry = scenes::ComparisonSample;
  show("Distance", "m", {{"Furthest body", palette::pink, [&](size_t i) { return samples[i].distance; }}});
  // The first step builds the world's arrays, and would dwarf the others.
  show("Cost", "s",
       both([](const Entry& entry, int side) { return entry.step <= 1 ? 0 : entry.step_ms[side] / 1000; }));
  show("Joint error", "m", both([](const Entry& entry, int side) { return entry.health[side].joint_error; }));
  show("Energy", "J", both([](const Entry& entry, int side) { return entry.health[side].energy(); }), false);
  show("Overlap", "m", both([](const Entry& entry, int side) { return entry.health[side].overlap; }));
  return clicked;
}

}  // namespace

void compare_tab(Workbench& bench) {
  // Each change runs both variants again, so a slider's value is held here until it is let go.
  static std::optional<Variant> pending;
  Session& session = bench.session;
  const bool comparing = session.run().second() != nullptr;
  const Variant current = comparing ? session.run().second()->variant : Variant{};
  Variant variant = comparing ? pending.value_or(current) : current;
  review_section(bench);
  if (comparing) {
    section("Variant B differs in");
    variant_rows(session, variant);
    add_difference("Add a difference…", ImGui::GetContentRegionAvail().x - px(100), session, variant);
    ImGui::SameLine();
    if (button("Adopt B", px(92), true)) {
      bench.attempt([&] { session.adopt_variant(); });
      return;
    }
    tooltip("Ends the comparison, gives the scene B's settings, and restarts it.");
    int layout = bench.preferences.stage.side_by_side ? 0 : 1;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(80));
    if (segments("Layout", layout, std::array{"Side by side", "Overlaid"}))
      bench.preferences.stage.side_by_side = layout == 0;
    ImGui::SameLine();
    if (button("End", px(72))) variant = {};
    first_difference(bench, session.run().second()->comparison.first_difference());
    gap(8);
    if (const Run::Second* second = session.run().second()) {
      if (const auto step = comparison_plots(second->comparison.samples(), session.run().now())) {
        bench.attempt([&] { session.seek(*step); });
      }
    }
  } else {
    section("What does a setting change?");
    paragraph("A second variant keeps time with this one, from the start and with the same input.");
    gap(6);
    if (button("Float against fixed point", -FLT_MIN)) variant.number = other_number(session);
    if (button("Default against console preset", -FLT_MIN)) {
      variant.settings["preset"] = other_than(scenes::world_key("preset"), session.simulation().settings().preset);
    }
    add_difference("Against another setting…", -FLT_MIN, session, variant);
  }

  pending = variant != current && ImGui::IsAnyItemActive() ? std::optional(variant) : std::nullopt;
  if (variant == current || pending) return;
  bench.attempt([&] { variant == Variant{} ? session.run().stop_comparing() : session.run().compare(variant); });
}

}  // namespace testbed::ui
