// Checks the recording that is open, beside the window, as `topple check` would.
#pragma once

#include "model/job.hpp"
#include "model/session.hpp"
#include "scenes/recording/check.hpp"

namespace testbed {

class Review {
public:
  /// Once a frame. Starts again whenever the replay has changed, and returns true when a result comes in.
  bool tend(const Session& session);
  /// Null while the run is no replay, and until the check is over.
  const scenes::CheckResult* result() const { return result_ ? &*result_ : nullptr; }
  /// What the result is about. The session's replay may have changed since `tend`.
  const std::shared_ptr<const scenes::Recording>& checked() const { return checked_; }
  /// Why the recording cannot be played to its end, if so.
  const std::string& obstacle() const { return obstacle_; }
  Job* job() { return job_.get(); }
  /// How the scene differs from the one in the file, in a few words for each difference.
  const std::vector<std::string>& differences() const { return differences_; }
  /// The sample at which a difference is easiest to see.
  std::optional<uint32_t> telling_step() const;
  /// If the replay fails, the recorded poses that are nearest to this step.
  const scenes::PoseSample* sample_near(uint32_t step) const;

private:
  std::shared_ptr<const scenes::Recording> checked_;
  std::optional<scenes::CheckResult> result_;
  std::string obstacle_;
  std::vector<std::string> differences_;
  std::unique_ptr<Job> job_;
};

}  // namespace testbed
