#include "scenes/recording/recording.hpp"

namespace topple::scenes {

PoseSample select_poses(uint32_t step, const std::vector<PoseSample::Entry>& poses) {
  constexpr size_t most_poses = 256;
  const size_t stride = (poses.size() + most_poses - 1) / most_poses;
  PoseSample sample{step};
  for (size_t i = 0; i < poses.size(); i += stride) sample.poses.push_back(poses[i]);
  return sample;
}

PoseSample sample_poses(const Simulation& simulation) {
  std::vector<PoseSample::Entry> poses;
  for (Slot slot = 0; slot < simulation.body_slots(); ++slot) {
    const BodyView body = simulation.body(slot);
    if (!body.exists || body.type == BodyType::static_body) continue;
    poses.push_back({simulation.body_definition(slot).name, body.position, body.angle});
  }
  return select_poses(simulation.steps(), poses);
}

void note_step(Recording& recording, const Simulation& simulation) {
  const uint32_t step = simulation.steps();
  recording.hashes.push_back(simulation.hash());
  if ((step - recording.start) % steps_per_sample == 0 || step == recording.steps) {
    recording.samples.push_back(sample_poses(simulation));
  }
}

bool refresh(Recording& recording, const Progress& progress) {
  Recording fresh{.start = recording.start, .steps = recording.steps};
  const auto simulation = Simulation::create(recording.scene, {.number = recording.number});
  for (;; step_with(*simulation, recording.commands)) {
    if (simulation->steps() >= fresh.start) note_step(fresh, *simulation);
    if (simulation->steps() >= fresh.steps) break;
    if (progress && !progress(simulation->steps(), fresh.steps)) return false;
  }
  recording.hashes = std::move(fresh.hashes);
  recording.samples = std::move(fresh.samples);
  recording.physics = physics_revision;
  return true;
}

}  // namespace topple::scenes
