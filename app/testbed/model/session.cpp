// Opening, playing and recording. Editing is in session_edit.cpp, and undoing in session_history.cpp.
#include "model/session.hpp"

#include <algorithm>

#include "model/notices.hpp"
#include "scenes/model/units.hpp"

namespace testbed {
namespace {

/// The recording with another scene. At another rate, its commands and samples keep their times.
scenes::Recording replay_with(scenes::Recording recording, Scene scene) {
  const double from = recording.scene.world.hertz;
  const double to = scene.world.hertz;
  recording.scene = std::move(scene);
  if (from == to) return recording;
  scenes::retime(recording.commands, from, to);
  for (uint32_t* step : {&recording.start, &recording.steps}) *step = scenes::retimed(*step, from, to);
  for (scenes::PoseSample& sample : recording.samples) sample.step = scenes::retimed(sample.step, from, to);
  std::vector<scenes::PoseSample>& samples = recording.samples;
  const auto same_step = [](const auto& a, const auto& b) { return a.step == b.step; };
  samples.erase(std::unique(samples.begin(), samples.end(), same_step), samples.end());
  recording.hashes.resize(recording.steps - recording.start + 1);
  return recording;
}

}  // namespace

Session::Session(const scenes::SimulationOptions& options)
    : options_(options), document_(blank_scene(), {}, {}), take_{std::make_unique<Run>(document_.scene(), options)} {}

void Session::open(Origin origin) {
  const bool again = origin.name == document_.origin().name && !origin.name.empty();
  scenes::Notes notes;
  std::vector<scenes::LevelLayer> layers;
  std::shared_ptr<const scenes::Recording> recorded;
  Scene scene;
  Take take;
  try {
    if (scenes::is_recording(path_from(origin.name))) {
      recorded = std::make_shared<scenes::Recording>(scenes::load_recording(path_from(origin.name)));
      scene = recorded->scene;
      scenes::apply_settings(scene, origin.settings);
      scenes::Recording replay = replay_with(*recorded, scene);
      take = {std::make_unique<Run>(replay, options_), std::make_shared<scenes::Recording>(std::move(replay))};
    } else {
      scene = origin.name.empty() ? blank_scene() : scenes::open_scene(origin.name, origin.options, notes, &layers);
      scenes::apply_settings(scene, origin.settings);
      take = {std::make_unique<Run>(scene, options_)};
    }
  } catch (const InputError& error) {
    throw error.in_file(origin.name);
  }
  replace_take(std::move(take), again && !recorded);
  parked_.clear();
  std::ranges::stable_sort(layers, {}, [](const scenes::LevelLayer& layer) { return layer.solid == 0; });
  document_ = Document(std::move(scene), std::move(origin), std::move(notes), std::move(layers));
  recorded_ = recorded;
  editing_ = editing_ && again && !recorded;
  paused_ = paused_ && again;
  if (again) return;
  selection = {};
  hidden.clear();
  locked.clear();
}

void Session::reopen(Origin origin) {
  const scenes::WorldSettings own = document_.scene().world;
  const scenes::WorldSettings chosen = starting_settings();
  open(std::move(origin));
  scenes::WorldSettings settings = simulation().settings();
  carry_changes(settings, own, chosen);
  if (own != chosen) set_world(settings);
}

bool Session::import_again(Origin origin) {
  keep_tuned_objects();
  const Scene edited = document_.scene();
  const Scene old_level = *document_.reading().scene;
  Names added;
  for (const scenes::Body& body : edited.bodies) added.insert(body.name);
  for (const scenes::Body& body : old_level.bodies) added.erase(body.name);
  const Edit add_again = [&](Scene& level) {
    const Names pasted = paste(level, copy_of(edited, added), {0, 0});
    if (pasted.contains(edited.follow)) level.follow = edited.follow;
    if (edited.view != old_level.view) level.view = edited.view;
    carry_changes(level.world, old_level.world, edited.world);
  };
  Scene rehearsal = old_level;
  add_again(rehearsal);
  if (rehearsal != edited) return false;

  Reading reading{.origin = std::move(origin)};
  Scene level = scenes::open_scene(reading.origin.name, reading.origin.options, reading.notes, &reading.layers);
  scenes::apply_settings(level, reading.origin.settings);
  reading.scene = std::make_shared<const Scene>(level);
  // A tick box must stay under the pointer that ticked it.
  std::ranges::stable_sort(reading.layers, {}, [&](const scenes::LevelLayer& layer) {
    return std::ranges::find(document_.layers(), layer.name, &scenes::LevelLayer::name);
  });
  add_again(level);

  const bool was_editing = editing_;
  const bool was_paused = paused_;
  edit("new import", [&](Scene& scene) { scene = level; });
  document_.set_reading(std::move(reading));
  if (!was_editing) stop_editing();
  paused_ = was_paused;
  return true;
}

void Session::adopt(Scene scene, Origin origin) {
  replace_take({std::make_unique<Run>(scene, options_)}, false);
  parked_.clear();
  recorded_.reset();
  document_ = Document(std::move(scene), std::move(origin), {});
  document_.mark_edited();
  selection = {};
  editing_ = paused_ = true;
}

void Session::save(const Path& path) {
  keep_tuned_values();
  document_.save(path);
  recorded_.reset();
  take_.replay.reset();
  for (Parked& parked : parked_) parked.take.replay.reset();
}

void Session::start(Scene scene, const scenes::SimulationOptions& options, bool replaying) {
  Take take;
  if (replaying && recorded_) {
    scenes::Recording replay = replay_with(*recorded_, std::move(scene));
    replay.number = options.number;
    take = {std::make_unique<Run>(replay, options), std::make_shared<scenes::Recording>(std::move(replay))};
  } else {
    take = {std::make_unique<Run>(scene, options)};
  }
  replace_take(std::move(take), true);
}

void Session::replace_take(Take take, bool same_scene) {
  if (same_scene) {
    if (run().second() != nullptr) take.run->compare(run().second()->variant);
    for (const auto& [body, trail] : run().trails()) {
      if (body >= simulation().body_slots()) continue;
      const Slot slot = take.run->simulation().find_body(simulation().body_definition(body).name);
      if (slot != no_slot) take.run->set_trail(slot, true);
    }
  }
  stop_recording();
  std::swap(take_, take);
  if (const bool changed = !take.changes.empty(); changed || take.run->end() > 0) {
    std::erase_if(parked_, [&](const Parked& old) { return changed || old.take.changes.empty(); });
    parked_.push_back({std::move(take), document_.version(), paused_});
  }
  marked.reset();
  drag_target_.reset();
  sent_keys_ = 0;
  owed_seconds_ = 0;
  ++tunings_;
}

void Session::advance(double seconds) {
  constexpr double longest_frame = 0.1;
  constexpr double stepping_budget = 0.04;
  const Clock::time_point began = Clock::now();
  const auto period = [&] { return 1 / simulation().settings().hertz; };
  if (!paused_) owed_seconds_ += std::min(seconds, longest_frame) * speed;
  while (seconds_since(began) < stepping_budget) {
    if (!run().catching_up()) {
      if (paused_ || owed_seconds_ < period()) break;
      owed_seconds_ -= period();
    }
    step();
  }
  owed_seconds_ = std::min(owed_seconds_, period());
  run().set_blend(paused_ ? 1 : owed_seconds_ / period());
}

void Session::step() {
  const bool replaying = run().catching_up();
  try {
    if (drag_target_ && !replaying) command(scenes::DragTo{*std::exchange(drag_target_, std::nullopt)});
    // In the past only a key that is held takes over; one that is not must leave the replay alone.
    const bool keys_differ = run().now() < run().end() ? keys_ != 0 : keys_ != sent_keys_;
    if (keys_differ && !replaying) command(scenes::SetKeys{sent_keys_ = keys_});
    run().step();
  } catch (const InputError&) {
    paused_ = true;
    throw;
  }
  if (take_.replay && run().now() == take_.replay->steps && !replaying) paused_ = true;
}

void Session::set_paused(bool paused) {
  if (!paused) stop_editing();
  paused_ = paused;
  // Play resumes from the picture on the screen, which is the last step in full.
  owed_seconds_ = 1 / simulation().settings().hertz;
}

void Session::step_once() {
  stop_editing();
  paused_ = true;
  step();
}

void Session::seek(uint32_t step) {
  paused_ = true;
  drag_target_.reset();
  run().seek(step);
  if (recording_from_) recording_from_ = std::min(*recording_from_, step);
}

void Session::restart() {
  if (take_.replay) {
    stop_recording();
    run().seek(take_.replay->start);
    return;
  }
  keep_tuned_objects();
  Scene scene = document_.scene();
  scene.world = starting_settings();
  start(std::move(scene), simulation().options(), !editing_);
}

void Session::set_options(const scenes::SimulationOptions& options) {
  if (options.number != simulation().options().number) {
    keep_tuned_objects();
    Scene scene = document_.scene();
    scene.world = starting_settings();
    start(std::move(scene), options, !editing_);
    options_ = options;
    return;
  }
  run().set_threads(options_.threads = options.threads);
  run().set_simd(options_.simd = options.simd);
}

void Session::command(const scenes::Command& command) { give(command, {}); }

bool Session::answers_key(scenes::Key key) const {
  const Scene& scene = document_.scene();
  return !scene.characters.empty() ||
         std::ranges::any_of(scene.controls, [key](const scenes::Control& control) { return control.key == key; });
}

void Session::start_recording() {
  set_paused(false);
  recording_from_ = run().now();
}

void Session::stop_recording() {
  if (!recording_from_) return;
  const uint32_t from = *std::exchange(recording_from_, std::nullopt);
  if (from >= run().now()) return;
  marked = {from, run().now()};
  finished_ = run().excerpt(from, run().now());
}

Stretch Session::stretch() const {
  const bool usable = marked && marked->from < std::min(marked->to, run().end());
  return usable ? Stretch{marked->from, std::min(marked->to, run().end())} : Stretch{0, run().end()};
}

}  // namespace testbed
