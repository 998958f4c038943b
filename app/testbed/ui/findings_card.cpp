// The card that lists what is going wrong in the run, and offers the setting that helps.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

float card_width(const Workbench& bench) {
  return std::clamp(static_cast<float>(bench.stage.area().size().x) - px(190), px(200), px(470));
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
  if (list_item(printed("Finding %zu", number), (past ? "Just before: " : "") + finding.text, chosen, Icon::warning)) {
    opened = opened == finding.kind && chosen ? std::nullopt : std::optional(finding.kind);
    bench.go_to(finding.body);
    if (!finding.joint.empty()) bench.session.selection = {.joint = finding.joint};
  }
  tooltip(finding.text);
  const bool mended =
      past && bench.session.run().now() > finding.seen + bench.session.simulation().settings().hertz / 2;
  if (opened == finding.kind && finding.remedy && !mended) {
    const auto& [key, value] = *finding.remedy;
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
  const std::vector<Finding> findings = bench.session.run().findings();
  if (findings.empty() || !bench.preferences.stage.findings || bench.session.editing()) return bottom;
  ImGui::SetNextWindowSize({card_width(bench), 0});
  card("Findings", {bench.stage.area().center().x, bottom}, {0.5, 1}, px(5, 5), [&] {
    for (size_t i = 0; i < findings.size(); ++i) finding_line(bench, findings[i], i + 1);
    bottom -= ImGui::GetWindowHeight() + px(6);
  });
  return bottom;
}

}  // namespace testbed::ui
