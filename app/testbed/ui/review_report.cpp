// Whether the open recording passes, and why it does not.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

/// A line of the report, with a button that goes to its step.
void report_line(Workbench& bench, const std::string& words, const char* label, uint32_t step,
                 const std::string& body) {
  ImGui::PushID(words.c_str());
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  paragraph(words, palette::text, Font::body, ImGui::GetContentRegionAvail().x - px(64));
  ImGui::SameLine();
  ImGui::SetCursorPosX(end - px(56));
  if (button("Show", px(56))) {
    bench.attempt([&] { bench.session.seek(step); });
    if (!body.empty()) bench.go_to(body);
  }
  mark(label);
  ImGui::PopID();
}

void offset_line(Workbench& bench, const char* label, uint32_t step, const scenes::Offset& offset) {
  const std::string how = std::isinf(offset.distance) ? " is in only one of the two runs"
                                                      : " is off by " + reading(offset.distance, "m") +
                                                            printed(" and %.3g°", offset.angle / degree);
  report_line(bench, printed("At step %u, ", step) + offset.body + how, label, step, offset.body);
}

void failure_lines(Workbench& bench, const scenes::Recording& replay, const scenes::CheckResult& result) {
  if (const auto step = result.first_difference) {
    report_line(bench, printed("Step %u is the first that differs", *step), "Show the first difference", *step, "");
  }
  if (result.sample)
    offset_line(bench, "Show the first offset", replay.samples[*result.sample].step, result.offsets[0]);
  if (result.sample != replay.samples.size() - 1 && !result.last_offsets.empty()) {
    offset_line(bench, "Show the last offset", replay.steps, result.last_offsets[0]);
  }
  for (const scenes::Verdict& verdict : result.verdicts) {
    if (verdict.met) continue;
    report_line(
        bench,
        "Expected that " + scenes::describe(verdict.expectation, replay.scene.world) + ", but " + verdict.finding,
        "Show the unmet expectation", verdict.step, verdict.expectation.body);
  }
}

}  // namespace

double review_card(Workbench& bench, double bottom) {
  const scenes::CheckResult* result = bench.review.result();
  if (!bench.session.replay()) return bottom;
  card("Review", {bench.stage.area().center().x, bottom}, {0.5, 1}, px(12, 6), [&] {
    ImGui::AlignTextToFramePadding();
    if (bench.review.job() != nullptr) {
      text("Checking the recording…", palette::muted);
    } else if (result != nullptr && result->passed()) {
      text("This recording passes", palette::good, Font::strong);
    } else {
      text("This recording fails", palette::bad, Font::strong);
      ImGui::SameLine();
      if (button("Why?")) bench.show(Tab::compare);
    }
    bottom -= ImGui::GetWindowHeight() + px(6);
  });
  return bottom;
}

void review_section(Workbench& bench) {
  const std::shared_ptr<const scenes::Recording> replay = bench.session.replay();
  if (!replay || replay != bench.review.checked()) return;
  section("Against the recording");
  if (bench.review.job() != nullptr) return ImGui::ProgressBar(static_cast<float>(bench.review.job()->share()));
  if (bench.review.result() == nullptr) return paragraph(bench.review.obstacle(), palette::bad, Font::body);

  const scenes::CheckResult& result = *bench.review.result();
  const bool old = replay->physics != topple::physics_revision;
  if (result.passed()) {
    paragraph(old ? "It passes." : "Every step is as it was recorded.", palette::good, Font::body);
  } else {
    failure_lines(bench, *replay, result);
  }
  if (old) {
    const bool by_poses = result.mode == scenes::CheckOptions::Mode::tolerance;
    paragraph(printed("It was made by revision %d of the physics, and this is revision %d, so it is judged by its %s.",
                      replay->physics, topple::physics_revision, by_poses ? "sampled poses" : "expectations"));
  }
  const std::vector<std::string>& differences = bench.review.differences();
  constexpr size_t most_shown = 6;
  if (!differences.empty()) text("Since it was recorded", palette::muted, Font::small);
  for (size_t i = 0; i < std::min(differences.size(), most_shown); ++i) {
    paragraph(differences[i], palette::warning, Font::body);
  }
  if (differences.size() > most_shown) paragraph(printed("and %zu more", differences.size() - most_shown));
  if (differences.empty() && result.first_difference && !old) {
    paragraph("The scene is as the file has it, so the file was edited or the program has changed.");
  }
  if (result.passed() && !old && !bench.session.document().edited()) return;
  gap(4);
  if (button("Accept the new result", -FLT_MIN, true)) bench.attempt([&] { bench.accept_result(); });
  tooltip("Records it anew, with the scene as it is now, in the same file.");
}

}  // namespace testbed::ui
