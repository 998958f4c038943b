#include "model/review.hpp"

#include <algorithm>
#include <map>

namespace testbed {
namespace {

template <class Object>
void list_differences(const std::vector<Object>& before, const std::vector<Object>& after, const std::string& kind,
                      std::vector<std::string>& found) {
  std::map<std::string_view, const Object*> old;
  for (const Object& object : before) old[object.name] = &object;
  for (const Object& object : after) {
    const auto match = old.extract(object.name);
    if (!match || *match.mapped() != object) found.push_back(kind + object.name + (match ? " is changed" : " is new"));
  }
  for (const auto& [name, object] : old) found.push_back(kind + object->name + " is gone");
}

std::vector<std::string> differences_between(const scenes::Recording& file, const scenes::Recording& replay) {
  std::vector<std::string> found;
  if (file.number != replay.number) found.emplace_back("the number type is changed");
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const scenes::WorldValue before = key.get(file.scene.world);
    const scenes::WorldValue after = key.get(replay.scene.world);
    if (before != after)
      found.push_back(key.name + (" is " + scenes::to_text(after)) + ", not " + scenes::to_text(before));
  }
  list_differences(file.scene.bodies, replay.scene.bodies, "body ", found);
  list_differences(file.scene.joints, replay.scene.joints, "joint ", found);
  return found;
}

}  // namespace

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
