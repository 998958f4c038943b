// One history for the scene's edits and the run's commands, so that undoing always takes back the last change.
#include <algorithm>

#include "model/session.hpp"

namespace testbed {
namespace {

/// What the menu calls the change that a command begins. Empty for one that only continues another.
std::string label_of(const scenes::Command& command) {
  using namespace scenes;
  if (const auto* setting = std::get_if<SetWorld>(&command)) return "change of " + lower_case(title_of(setting->key));
  if (std::holds_alternative<DragTo>(command) || std::holds_alternative<Release>(command)) return "";
  if (std::holds_alternative<SetKeys>(command)) return "steering";
  if (std::holds_alternative<Grab>(command)) return "grab";
  if (std::holds_alternative<Explode>(command)) return "blast";
  if (std::holds_alternative<CreateBody>(command)) return "new body";
  if (std::holds_alternative<Destroy>(command) || std::holds_alternative<DestroyJoint>(command)) return "deletion";
  return std::holds_alternative<SetJoint>(command) ? "change of joint" : "change of body";
}

/// The keys that are held at the end of a run.
uint32_t last_keys(const Run& run) {
  const auto& commands = run.timeline().commands();
  const auto steers = [](const auto& entry) { return std::holds_alternative<scenes::SetKeys>(entry.command); };
  const auto last = std::find_if(commands.rbegin(), commands.rend(), steers);
  return last == commands.rend() ? 0 : std::get<scenes::SetKeys>(last->command).keys;
}

}  // namespace

void Session::give(const scenes::Command& command, const Edit& keep) {
  if (run().catching_up()) return;
  const scenes::Timeline& timeline = run().timeline();
  const bool branching = timeline.has_future();
  const size_t index = std::ranges::upper_bound(timeline.commands(), run().now(), {}, &scenes::TimedCommand::step) -
                       timeline.commands().begin() - timeline.due().size();
  run().apply(command);
  take_.replay.reset();
  take_.undone.clear();
  if (keep || branching) ++tunings_;
  // The timeline lets go of the keys where a new future begins.
  if (branching && !std::holds_alternative<scenes::SetKeys>(command)) sent_keys_ = 0;

  std::vector<Change>& changes = take_.changes;
  std::erase_if(changes, [&](const Change& change) { return !change.of_document && change.first_command >= index; });
  const std::string label = label_of(command);
  if (label.empty()) return;
  const bool continues =
      !changes.empty() && !changes.back().of_document &&
      (label == "steering" ? changes.back().label == label
                           : changes.back().gesture == gesture_ && changes.back().label != "steering");
  if (!continues) changes.push_back({label, gesture_, index});
  if (keep) changes.back().keep.push_back(keep);
}

std::optional<uint32_t> Session::resumable_step() const {
  const bool fits = parked_ && parked_->for_editing && parked_->version == document_.version();
  return fits ? std::optional(parked_->take.run->now()) : std::nullopt;
}

/// A run that the user did nothing to is not worth a step of undoing.
bool Session::undo_resumes() const {
  return parked_ && parked_->version == document_.version() && !parked_->take.changes.empty();
}

void Session::resume() {
  stop_recording();
  take_ = std::move(parked_->take);
  editing_ = false;
  set_paused(parked_->paused);
  parked_.reset();
  marked.reset();
  ++tunings_;
  sent_keys_ = last_keys(run());
}

std::string Session::undo_label(int direction) const {
  if (direction > 0) {
    if (!take_.undone.empty()) return take_.undone.back().change.label;
    return take_.changes.empty() ? document_.label_towards(1) : "";
  }
  if (!take_.changes.empty()) return take_.changes.back().label;
  if (undo_resumes()) return parked_->for_editing ? "leaving the run" : "restart";
  return document_.label_towards(-1);
}

void Session::undo(int direction) {
  if (undo_label(direction).empty()) return;
  if (direction < 0 && take_.changes.empty() && undo_resumes()) return resume();
  if (direction < 0 ? take_.changes.empty() : take_.undone.empty()) return undo_edit(direction);

  const Change change = direction < 0 ? take_.changes.back() : take_.undone.back().change;
  std::vector<scenes::TimedCommand> commands = run().timeline().commands();
  if (direction < 0) {
    take_.undone.push_back({change, commands, run().end()});
    take_.changes.pop_back();
  }
  if (change.of_document) {
    document_.go(direction);
    show_annotations();
  } else {
    if (direction > 0) commands = take_.undone.back().commands;
    const uint32_t step = commands.at(change.first_command).step;
    if (direction < 0) commands.resize(change.first_command);
    seek(step);
    run().rewrite(step, std::move(commands), direction < 0 ? step : take_.undone.back().end);
    sent_keys_ = last_keys(run());
  }
  if (direction > 0) {
    take_.changes.push_back(change);
    take_.undone.pop_back();
  }
  ++tunings_;
}

void Session::undo_edit(int direction) {
  show_edit(*document_.neighbour(direction));
  editing_ = paused_ = true;
  document_.go(direction);
  std::erase_if(selection.bodies, [&](const std::string& name) { return simulation().find_body(name) == no_slot; });
}

scenes::WorldSettings Session::starting_settings() const {
  Scene scene{.world = run().timeline().scene().world};
  for (const Change& change : take_.changes) {
    for (const Edit& keep : change.keep) keep(scene);
  }
  return scene.world;
}

Scene Session::with_tuned_values() const {
  Scene scene = document_.scene();
  scene.world = run().timeline().scene().world;
  for (const Change& change : take_.changes) {
    for (const Edit& keep : change.keep) keep(scene);
  }
  return scene;
}

bool Session::has_tuned_values() const {
  auto& [tunings, revision, found] = tuned_;
  const bool stale = std::exchange(tunings, tunings_) != tunings_;
  if (std::exchange(revision, document_.revision()) != document_.revision() || stale) {
    found = with_tuned_values() != document_.scene();
  }
  return found;
}

void Session::keep_tuned_values() {
  annotate("keeping tuned values", [&](Scene& scene) { scene = with_tuned_values(); });
}

}  // namespace testbed
