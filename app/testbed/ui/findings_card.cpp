// The card that lists what is going wrong in the run, and offers the setting that helps.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

float card_width(const Workbench& bench) {
  return std::clamp(static_cast<float>(bench.stage.area().size().x) - px(190), px(200), px(470));
}

/// Like a `list_item`, but its words wrap.
bool warning_item(const std::string& name, const std::string& words, bool selected) {
  const Point corner = at(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::SetCursorScreenPos(im(corner + at(px(30, 4))));
  paragraph(words, selected ? palette::accent : palette::text, Font::body, width - px(36));
  const float height = ImGui::GetItemRectSize().y + px(8);
  ImGui::SetCursorScreenPos(im(corner));
  const bool pressed = ImGui::InvisibleButton("item", {width, height});
  mark(name);
  if (selected || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ink(palette::accent.faded(selected ? 0.2 : 0.08)), px(4));
  }
  draw_icon(Icon::warning, corner + at(px(15, 12)), palette::warning);
  return pressed;
}

void finding_line(Workbench& bench, const Finding& finding, size_t number) {
  const Selection& selection = bench.session.selection;
  const bool chosen =
      finding.joint.empty() ? selection.bodies == Names{finding.body} : selection.joint == finding.joint;
  ImGui::PushID(static_cast<int>(finding.kind));
  // The culprit may change from step to step, so the offer stays open for this kind of finding.
  static std::optional<Finding::Kind> opened;
  // One that is over stays for a moment, so that it can be read and clicked.
  const bool past = finding.over && finding.kind != Finding::Kind::lost_bounce;
  if (warning_item(printed("Finding %zu", number), (past ? "Just before: " : "") + finding.text, chosen)) {
    opened = opened == finding.kind && chosen ? std::nullopt : std::optional(finding.kind);
    bench.go_to(finding.body);
    if (!finding.joint.empty()) bench.session.selection = {.joint = finding.joint};
  }
  if (opened == finding.kind && finding.remedy) {
    const auto& [key, value] = *finding.remedy;
    const Disabled taken(scenes::world_key(key).get(bench.session.simulation().settings()) == value);
    const bool* on = std::get_if<bool>(&value);
    const std::string offer = on != nullptr ? "Switch " + title_of(key) + (*on ? " on" : " off")
                                            : "Set " + title_of(key) + " to " + scenes::to_text(value);
    if (button(offer.c_str(), -FLT_MIN, true)) {
      scenes::WorldSettings settings = bench.session.simulation().settings();
      scenes::world_key(key).set(settings, value);
      bench.attempt([&] { bench.session.set_world(settings); });
      bench.show(Tab::world);
      opened.reset();
    }
    mark("Remedy");
  }
  ImGui::PopID();
}

}  // namespace

double findings_card(Workbench& bench, double bottom) {
  // Under the pointer the card keeps its lines and its upper edge, so that a click lands on what it was aimed at.
  static std::vector<Finding> shown;
  static std::optional<double> held_top;
  const std::vector<Finding>& present = bench.session.run().findings();
  if (!held_top || bench.session.run().now() < std::ranges::max(shown, {}, &Finding::seen).seen) shown = present;
  for (Finding& finding : shown) {
    const auto newer = std::ranges::find(present, finding.kind, &Finding::kind);
    finding.over = true;
    if (newer != present.end()) finding = *newer;
  }
  const std::optional<double> top = std::exchange(held_top, std::nullopt);
  if (shown.empty() || !bench.preferences.stage.findings || bench.session.editing()) return bottom;
  ImGui::SetNextWindowSize({card_width(bench), 0});
  card("Findings", {bench.stage.area().center().x, top.value_or(bottom)}, {0.5, top ? 0 : 1}, px(5, 5), [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
    for (size_t i = 0; i < shown.size(); ++i) finding_line(bench, shown[i], i + 1);
    ImGui::PopStyleVar();
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) held_top = ImGui::GetWindowPos().y;
    bottom = ImGui::GetWindowPos().y - px(6);
  });
  return bottom;
}

}  // namespace testbed::ui
