// Opening, playing and recording. Editing is in session_edit.cpp.
#include "model/session.hpp"

#include <algorithm>

#include "model/notices.hpp"

namespace testbed {

Session::Session(const scenes::SimulationOptions& options)
    : options_(options), document_(blank_scene(), {}, {}), run_(std::make_unique<Run>(document_.scene(), options)) {}

void Session::open(Origin origin) {
  const bool again = origin.name == document_.origin().name && !origin.name.empty();
  scenes::Notes notes;
  std::optional<Stretch> opened;
  Scene scene;
  std::unique_ptr<Run> run;
  const auto override_world = [&](scenes::WorldSettings& world) {
    for (const std::string& assignment : origin.settings) scenes::apply_setting(world, assignment);
  };
  try {
    if (scenes::is_recording(path_from(origin.name))) {
      scenes::Recording recording = scenes::load_recording(path_from(origin.name));
      override_world(recording.scene.world);
      run = std::make_unique<Run>(recording, options_);
      opened = {recording.start, recording.steps};
      scene = std::move(recording.scene);
    } else {
      scene = origin.name.empty() ? blank_scene() : scenes::open_scene(origin.name, origin.options, notes);
      override_world(scene.world);
      run = std::make_unique<Run>(scene, options_);
    }
  } catch (const InputError& error) {
    throw error.in_file(origin.name);
  }
  replace_run(std::move(run), again && !opened);
  document_ = Document(std::move(scene), std::move(origin), std::move(notes));
  opened_ = opened;
  editing_ = editing_ && again && !opened;
  paused_ = paused_ && again;
  if (!again) selection = {};
}

void Session::adopt(Scene scene, Origin origin) {
  start(scene, options_, false);
  document_ = Document(std::move(scene), std::move(origin), {});
  document_.mark_edited();
  selection = {};
  editing_ = paused_ = true;
}

void Session::save(const Path& path) {
  if (const scenes::WorldSettings chosen = run_->chosen_settings(); chosen != document_.scene().world) {
    Scene scene = document_.scene();
    scene.world = chosen;
    document_.commit(std::move(scene), "settings");
  }
  document_.save(path);
}

void Session::start(Scene scene, const scenes::SimulationOptions& options, bool same_scene) {
  replace_run(std::make_unique<Run>(scene, options), same_scene);
  options_ = options;
}

void Session::replace_run(std::unique_ptr<Run> run, bool same_scene) {
  if (same_scene) {
    if (run_->second() != nullptr) run->compare(run_->second()->variant);
    for (const auto& [body, trail] : run_->trails()) {
      if (body >= simulation().body_slots()) continue;
      const Slot slot = run->simulation().find_body(simulation().body_definition(body).name);
      if (slot != no_slot) run->set_trail(slot, true);
    }
  }
  stop_recording();
  run_ = std::move(run);
  opened_.reset();
  marked.reset();
  drag_target_.reset();
  sent_keys_ = 0;
  owed_seconds_ = 0;
}

void Session::advance(double seconds) {
  constexpr double longest_frame = 0.1;
  constexpr double stepping_budget = 0.04;
  const Clock::time_point began = Clock::now();
  const auto period = [&] { return 1 / simulation().settings().hertz; };
  if (!paused_) owed_seconds_ += std::min(seconds, longest_frame) * speed;
  while (seconds_since(began) < stepping_budget) {
    if (!run_->catching_up()) {
      if (paused_ || owed_seconds_ < period()) break;
      owed_seconds_ -= period();
    }
    step();
  }
  owed_seconds_ = std::min(owed_seconds_, period());
  run_->set_blend(paused_ ? 1 : owed_seconds_ / period());
}

void Session::step() {
  const bool replaying = run_->catching_up();
  try {
    if (drag_target_ && !replaying) command(scenes::DragTo{*std::exchange(drag_target_, std::nullopt)});
    // In the past only a key that is held takes over; one that is not must leave the replay alone.
    const bool keys_differ = run_->now() < run_->end() ? keys_ != 0 : keys_ != sent_keys_;
    if (keys_differ && !replaying) command(scenes::SetKeys{sent_keys_ = keys_});
    run_->step();
  } catch (const InputError&) {
    paused_ = true;
    throw;
  }
  if (opened_ && run_->now() == opened_->to && !replaying) paused_ = true;
}

void Session::set_paused(bool paused) {
  paused_ = paused;
  editing_ = editing_ && paused;
  // Play resumes from the picture on the screen, which is the last step in full.
  owed_seconds_ = 1 / simulation().settings().hertz;
}

void Session::step_once() {
  paused_ = true;
  editing_ = false;
  step();
}

void Session::seek(uint32_t step) {
  paused_ = true;
  drag_target_.reset();
  run_->seek(step);
  if (recording_from_) recording_from_ = std::min(*recording_from_, step);
}

void Session::restart() {
  if (opened_) {
    stop_recording();
    run_->seek(opened_->from);
    return;
  }
  Scene scene = document_.scene();
  scene.world = run_->chosen_settings();
  start(std::move(scene), options_, true);
}

void Session::set_options(const scenes::SimulationOptions& options) {
  if (options.number != simulation().options().number) {
    Scene scene = document_.scene();
    scene.world = run_->chosen_settings();
    start(std::move(scene), options, true);
    return;
  }
  run_->set_threads(options_.threads = options.threads);
  run_->set_simd(options_.simd = options.simd);
}

void Session::command(const scenes::Command& command) {
  if (run_->catching_up()) return;
  const bool branching = run_->now() < run_->end();
  run_->apply(command);
  if (branching) opened_.reset();
  // The timeline lets go of the keys where a new future begins.
  if (branching && !std::holds_alternative<scenes::SetKeys>(command)) sent_keys_ = 0;
}

bool Session::answers_key(scenes::Key key) const {
  const Scene& scene = document_.scene();
  return !scene.characters.empty() ||
         std::ranges::any_of(scene.controls, [key](const scenes::Control& control) { return control.key == key; });
}

void Session::start_recording() {
  recording_from_ = run_->now();
  set_paused(false);
}

void Session::stop_recording() {
  if (!recording_from_) return;
  const uint32_t from = *std::exchange(recording_from_, std::nullopt);
  if (from >= run_->now()) return;
  marked = {from, run_->now()};
  finished_ = run_->excerpt(from, run_->now());
}

Stretch Session::stretch() const {
  const bool usable = marked && marked->from < std::min(marked->to, run_->end());
  return usable ? Stretch{marked->from, std::min(marked->to, run_->end())} : Stretch{0, run_->end()};
}

}  // namespace testbed
