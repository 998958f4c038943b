// The workbench's part in judging a run: expectations, and recordings that fail.
#include <algorithm>

#include "model/exports.hpp"
#include "workbench.hpp"

namespace testbed {

void Workbench::check_expectations() {
  // One more step would make the verdicts out of date.
  session.set_paused(true);
  const auto excerpt = session.run().excerpt(0, session.run().end());
  task = std::make_unique<Job>(
      "Checking the expectations",
      [this, excerpt, history = session.run().history()](const scenes::Progress& progress) -> Job::Finish {
        return [this, history, found = judge_excerpt(excerpt, progress)] {
          if (found) std::tie(verdicts_, judged_history_) = std::pair(*found, history);
        };
      });
}

std::vector<scenes::Verdict> Workbench::verdicts() const {
  if (judged_history_ == session.run().history()) return verdicts_;
  const bool as_recorded =
      review.result() != nullptr && session.replay() && session.run().end() == session.replay()->steps;
  return as_recorded ? review.result()->verdicts : std::vector<scenes::Verdict>();
}

void Workbench::show_review() {
  const scenes::CheckResult* result = review.result();
  if (result != nullptr && result->passed()) return;
  // Someone who is adjusting an expectation must not have the tab taken away.
  if (std::exchange(reviewed_run_, session.run().history()) == session.run().history()) return;
  show(Tab::compare);
  if (result == nullptr) return;
  const auto unmet = std::ranges::find(result->verdicts, false, &scenes::Verdict::met);
  session.seek(review.telling_step().value_or(result->first_difference ? *result->first_difference : unmet->step));
}

void Workbench::finish_review() {
  review.tend(session);
  if (review.job() != nullptr) review.job()->wait();
  if (review.tend(session) && session.run().now() == session.replay()->start) show_review();
}

void Workbench::accept_result() {
  scenes::Recording recording = *session.replay();
  const std::vector<scenes::Verdict> found = review.result()->verdicts;
  recording.scene.expectations.clear();
  for (const scenes::Verdict& verdict : found) {
    if (verdict.met) recording.scene.expectations.push_back(verdict.expectation);
  }
  const Deed record = [this, recording, path = session.document().file()] {
    task = std::make_unique<Job>(
        "Recording it anew", [this, anew = recording, path](const scenes::Progress& progress) mutable -> Job::Finish {
          if (!scenes::refresh(anew, progress)) return nullptr;
          scenes::save_recording(path, anew);
          return [this, path] {
            load({utf8(path)});
            notices.post(Notice::Level::news, "Saved " + utf8(path));
          };
        });
  };
  const size_t unmet = found.size() - recording.scene.expectations.size();
  if (unmet == 0) return record();
  question = {
      unmet == 1 ? "An expectation is not met" : printed("%zu expectations are not met", unmet),
      "Accepting removes what is not met from the recording. To loosen it instead, change it in the Inspect tab.",
      {{"Accept", record}, {"Cancel"}}};
}

}  // namespace testbed
