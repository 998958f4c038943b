// The bar at the bottom: play and step buttons, the timeline and the record button.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void action_button(Workbench& bench, Icon icon, const char* label, bool active = false) {
  const Action& item = action(label);
  {
    const Disabled disabled(!is_enabled(item, bench));
    if (icon_button(icon, label, active, 30)) perform(item, bench);
  }
  tooltip(label, shortcut_text(item.key));
  ImGui::SameLine(0, px(2));
}

void speed_choice(Session& session) {
  static constexpr std::array<const char*, speeds.size()> labels{"1/50", "1/20", "1/10", "1/4",
                                                                 "1/2",  "1×",   "2×",   "4×"};
  auto index = static_cast<int>(std::ranges::lower_bound(speeds, session.speed) - speeds.begin());
  ImGui::SetNextItemWidth(px(64));
  if (choice("Speed", index, labels)) session.speed = speeds[index];
  tooltip("Slow motion, or fast forward.", "- =");
}

class Track {
public:
  Track(const Bounds& area, uint32_t end) : area_(area), steps_(std::max(end, 300U)) {}

  double x_of(uint32_t step) const { return area_.low.x + area_.size().x * step / steps_; }
  uint32_t step_at(double x) const {
    return static_cast<uint32_t>(std::round(std::clamp((x - area_.low.x) / area_.size().x, 0.0, 1.0) * steps_));
  }
  /// `top` and `bottom` are in points from the middle.
  void bar(uint32_t from, uint32_t to, double top, double bottom, Color color) const {
    const double y = area_.center().y;
    ImGui::GetWindowDrawList()->AddRectFilled(im({x_of(from), y + px(top)}),
                                              im({std::max(x_of(to), x_of(from) + px(2)), y + px(bottom)}), ink(color),
                                              to > from ? px(3) : 0);
  }
  uint32_t steps() const { return steps_; }

private:
  Bounds area_;
  uint32_t steps_;
};

void timeline(Workbench& bench, float width) {
  Session& session = bench.session;
  ImGui::InvisibleButton("Timeline", {std::max(width, px(40)), px(30)});
  mark("Timeline");
  const Bounds area = Bounds{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())}.grown(-px(7));
  const Track track(area, session.run().end());
  const uint32_t pointed = std::min(track.step_at(ImGui::GetMousePos().x), session.run().end());
  const bool scrubbing = ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
  if (scrubbing && !session.editing()) bench.attempt([&] { session.seek(pointed); });
  tooltip("Drag to rewind. Change anything there, and the run carries on with the old future as a ghost.");

  const Run& run = session.run();
  if (session.marked) track.bar(session.stretch().from, session.stretch().to, -12, 12, palette::accent.faded(0.16));
  if (const auto from = session.recording_from()) track.bar(*from, run.now(), -12, 12, palette::bad.faded(0.25));
  track.bar(0, track.steps(), -3, 3, palette::control);
  track.bar(0, run.end(), -3, 3, mix(palette::control, palette::slate, 0.6));
  track.bar(0, run.now(), -3, 3, palette::accent);
  double last_x = 0;
  for (const scenes::TimedCommand& command : run.timeline().commands()) {
    if (track.x_of(command.step) < last_x + px(2)) continue;
    last_x = track.x_of(command.step);
    track.bar(command.step, command.step, -10, -6, palette::orange);
  }
  if (run.second() != nullptr) {
    if (const auto& parted = run.second()->comparison.first_difference())
      track.bar(parted->step, parted->step, 5, 12, palette::pink);
  }
  if (const scenes::CheckResult* result = bench.review.result()) {
    if (const auto step = result->first_difference) {
      track.bar(*step, run.end(), 5, 8, palette::bad.faded(0.5));
      track.bar(*step, *step, -12, 12, palette::bad);
    }
    for (const scenes::Verdict& verdict : result->verdicts) {
      if (!verdict.met) track.bar(verdict.step, verdict.step, 5, 14, palette::yellow);
    }
  }
  ImGui::GetWindowDrawList()->AddCircleFilled(im({track.x_of(run.now()), area.center().y}), px(7), ink(palette::text),
                                              24);
}

void record_button(Workbench& bench) {
  const bool recording = bench.session.recording_from().has_value();
  const Action& item = action("Record");
  if (ImGui::InvisibleButton("Record", px(92, 30))) perform(item, bench);
  mark("Record");
  const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  const Color ground = recording                ? mix(palette::control, palette::bad, 0.5)
                       : ImGui::IsItemHovered() ? palette::hovered
                                                : palette::control;
  ImGui::GetWindowDrawList()->AddRectFilled(im(box.low), im(box.high), ink(ground), px(5));
  draw_icon(recording ? Icon::stop : Icon::record, {box.low.x + px(18), box.center().y},
            recording ? palette::text : palette::bad);
  text_at({box.low.x + px(32), box.center().y}, {0, 0.5}, recording ? "Stop" : "Record", palette::text);
  tooltip(recording ? "Stop, and save the recording." : "Record from here, for `topple check`.",
          shortcut_text(item.key));
}

}  // namespace

void transport(Workbench& bench) {
  Session& session = bench.session;
  const float top = ImGui::GetCursorPosY();
  action_button(bench, Icon::restart, "Restart");
  action_button(bench, Icon::step_back, "Step back");
  action_button(bench, session.paused() ? Icon::play : Icon::pause, "Play or pause", true);
  action_button(bench, Icon::step, "Step");
  ImGui::SetCursorPos({ImGui::GetCursorPosX() + px(6), top + px(3)});
  speed_choice(session);

  const float clock_width = px(150);
  ImGui::SameLine();
  ImGui::SetCursorPosY(top);
  timeline(bench, ImGui::GetContentRegionAvail().x - clock_width - px(92));
  const Point clock(ImGui::GetItemRectMax().x + px(8), (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2);
  const uint32_t now = session.run().now();
  text_at(clock, {0, 0.5}, "Step " + count_text(now), palette::text);
  text_at(clock + Point(clock_width - px(20), 0), {1, 0.5},
          printed("%.1f s", now / session.simulation().settings().hertz), palette::muted);
  ImGui::SameLine(0, clock_width);
  ImGui::SetCursorPosY(top);
  record_button(bench);
}

}  // namespace testbed::ui
