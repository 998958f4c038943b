#include "model/review.hpp"

#include <algorithm>

#include "model/differences.hpp"

namespace testbed {

bool Review::tend(const Session& session) {
  if (checked_ != session.replay()) {
    job_.reset();
    result_.reset();
    obstacle_.clear();
    checked_ = session.replay();
    if (!checked_) return false;
    differences_ = differences_between(*session.recorded(), *checked_);
    job_ = std::make_unique<Job>(
        "Checking the recording", [this, recording = checked_](const scenes::Progress& progress) -> Job::Finish {
          try {
            return [this, found = scenes::check(*recording, {.progress = progress})] { result_ = found; };
          } catch (const InputError& error) {
            return [this, cause = std::string(error.what())] { obstacle_ = cause; };
          }
        });
  }
  if (!job_ || !job_->over()) return false;
  std::exchange(job_, nullptr)->finish();
  return true;
}

std::optional<uint32_t> Review::telling_step() const {
  if (!result_ || !result_->sample) return std::nullopt;
  const auto furthest = [](const std::vector<scenes::Offset>& offsets) {
    return offsets.empty() ? 0 : offsets[0].distance;
  };
  const bool plain_at_once = furthest(result_->offsets) >=
                             std::min(0.1 * checked_->scene.world.units_per_metre, furthest(result_->last_offsets));
  return plain_at_once ? checked_->samples[*result_->sample].step : checked_->steps;
}

const scenes::PoseSample* Review::sample_near(uint32_t step) const {
  if (!result_ || result_->passed() || checked_->samples.empty()) return nullptr;
  return &*std::ranges::min_element(checked_->samples, {}, [step](const scenes::PoseSample& sample) {
    return std::max(sample.step, step) - std::min(sample.step, step);
  });
}

}  // namespace testbed
