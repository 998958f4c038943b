#include "scenes/recording/check.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "scenes/recording/speed_cap.hpp"

namespace topple::scenes {
namespace {

constexpr size_t offsets_reported = 3;

struct Tolerance {
  double distance = 0;
  double angle = 0;
};

std::vector<Offset> offsets_from(const PoseSample& sample, const Simulation& simulation, Tolerance tolerance) {
  std::vector<Offset> offsets;
  for (const PoseSample::Entry& pose : sample.poses) {
    const BodyView body = simulation.body(simulation.find_body(pose.body));
    const double distance =
        body.exists ? distance_between(body.position, pose.position) : std::numeric_limits<double>::infinity();
    const double angle = body.exists ? angle_between(body.angle, pose.angle) : 0;
    if (!(distance <= tolerance.distance && angle <= tolerance.angle)) offsets.push_back({pose.body, distance, angle});
  }
  // A sample that leaves bodies out would otherwise agree with any run.
  std::set<std::string_view> sampled;
  for (const PoseSample::Entry& pose : sample.poses) sampled.insert(pose.body);
  const PoseSample present = sample_poses(simulation);
  if (sampled.size() < present.poses.size()) {
    for (const PoseSample::Entry& pose : present.poses) {
      if (!sampled.contains(pose.body)) offsets.push_back({pose.body, std::numeric_limits<double>::infinity()});
    }
  }
  keep_furthest(offsets, offsets_reported);
  return offsets;
}

}  // namespace

bool CheckResult::expectations_met() const { return std::ranges::all_of(verdicts, &Verdict::met); }

CheckResult check(const Recording& recording, const CheckOptions& asked) {
  using Mode = CheckOptions::Mode;
  CheckOptions options = asked;
  Tolerance tolerance;
  if (options.mode == Mode::tolerance) tolerance = {options.tolerance, options.tolerance};
  if (options.mode == Mode::exact && recording.physics != physics_revision) {
    options.mode = recording.scene.expectations.empty() ? Mode::tolerance : Mode::expectations;
    tolerance = {revision_tolerance * recording.scene.world.units_per_metre, revision_tolerance};
  }
  const auto simulation = Simulation::create(recording.scene, {recording.number, options.threads, options.simd});
  Judge judge(recording.scene.expectations, recording.steps, recording.start);
  SpeedCapWatch cap_watch;
  CheckResult result{options.mode};
  size_t next_sample = 0;
  for (;; step_with(*simulation, recording.commands)) {
    const uint32_t step = simulation->steps();
    judge.observe(*simulation);
    cap_watch.observe(*simulation);
    if (options.mode == Mode::exact && !result.first_difference && step >= recording.start &&
        simulation->hash() != recording.hashes.at(step - recording.start)) {
      result.first_difference = step;
    }
    if (options.mode != Mode::expectations && next_sample < recording.samples.size() &&
        recording.samples[next_sample].step == step) {
      result.last_offsets = offsets_from(recording.samples[next_sample], *simulation, tolerance);
      if (!result.sample && !result.last_offsets.empty()) {
        result.first_difference = result.first_difference.value_or(step);
        result.sample = next_sample;
        result.offsets = result.last_offsets;
      }
      ++next_sample;
    }
    if (step >= recording.steps) break;
    if (options.progress && !options.progress(step, recording.steps)) throw InputError("the check was cancelled");
  }
  result.verdicts = judge.verdicts();
  result.warnings = cap_watch.warnings();
  return result;
}

}  // namespace topple::scenes
