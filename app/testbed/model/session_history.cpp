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
  const auto cut_off = branching ? std::make_shared<const Future>(future()) : nullptr;
  run().apply(command);
  const std::shared_ptr<const scenes::Recording> replay = std::exchange(take_.replay, nullptr);
  take_.undone.clear();
  if (keep || branching) ++tunings_;
  // The timeline lets go of the keys where a new future begins.
  if (branching && !std::holds_alternative<scenes::SetKeys>(command)) sent_keys_ = 0;

  std::vector<Change>& changes = take_.changes;
  std::erase_if(changes, [&](const Change& change) { return !change.of_document && change.first_command >= index; });
  for (Change& change : changes) change.keep.erase(change.keep.lower_bound(index), change.keep.end());
  std::string label = label_of(command);
  if (label.empty() && !branching) return;
  if (label.empty()) label = "new future";
  const bool continues =
      !branching && !changes.empty() && !changes.back().of_document &&
      (label == "steering" ? changes.back().label == label
                           : changes.back().gesture == gesture_ && changes.back().label != "steering");
  if (!continues) changes.push_back({label, gesture_, index, false, {}, cut_off, replay});
  if (keep) changes.back().keep[index] = keep;
}

std::optional<uint32_t> Session::resumable_step() const {
  const bool fits = !parked_.empty() && parked_.back().for_editing && parked_.back().version == document_.version();
  return fits ? std::optional(parked_.back().take.run->now()) : std::nullopt;
}

/// A run that the user did nothing to is not worth a step of undoing.
bool Session::undo_resumes() const {
  return !parked_.empty() && parked_[0].version == document_.version() && !parked_[0].take.changes.empty();
}

void Session::resume(size_t index) {
  stop_recording();
  take_ = std::move(parked_[index].take);
  editing_ = false;
  set_paused(parked_[index].paused);
  parked_.resize(index);
  marked.reset();
  ++tunings_;
  sent_keys_ = last_keys(run());
}

std::string Session::undo_label(int direction) const {
  if (direction > 0) {
    if (!take_.undone.empty()) return take_.undone.back().changes.back().label;
    return take_.changes.empty() ? document_.label_towards(1) : "";
  }
  if (!take_.changes.empty()) return take_.changes.back().label;
  if (undo_resumes()) return parked_[0].for_editing ? "leaving the run" : "restart";
  return document_.label_towards(-1);
}

void Session::undo(int direction) {
  if (undo_label(direction).empty()) return;
  if (direction < 0 && take_.changes.empty() && undo_resumes()) return resume(0);
  if (direction < 0 ? take_.changes.empty() : take_.undone.empty()) return undo_edit(direction);

  if (direction < 0) take_.undone.push_back(future());
  if (take_.undone.back().changes.back().of_document) {
    document_.go(direction);
    show_annotations();
    take_.changes = take_.undone.back().changes;
    if (direction < 0) take_.changes.pop_back();
  } else {
    undo_command(direction);
  }
  if (direction > 0) take_.undone.pop_back();
  ++tunings_;
}

/// Takes the run to just before the last undone change, or to where it stood when that was undone.
void Session::undo_command(int direction) {
  Future next = take_.undone.back();
  const Change change = next.changes.back();
  const uint32_t step = next.commands.at(change.first_command).step;
  if (direction < 0 && change.cut_off) {
    next = *change.cut_off;
  } else if (direction < 0) {
    next.changes.pop_back();
    next.commands.resize(change.first_command);
    next.end = step;
  }
  seek(step);
  run().rewrite(step, std::move(next.commands), next.end);
  if (direction < 0) run().seek(step);
  take_.changes = std::move(next.changes);
  take_.replay = direction < 0 && recorded_ ? change.replay : nullptr;
  sent_keys_ = last_keys(run());
}

void Session::undo_edit(int direction) {
  show_edit(*document_.neighbour(direction));
  editing_ = paused_ = true;
  document_.go(direction);
}

scenes::WorldSettings Session::starting_settings() const {
  Scene scene{.world = run().timeline().scene().world};
  for (const Change& change : take_.changes) {
    for (const auto& [index, keep] : change.keep) keep(scene);
  }
  // A key that is switched off and on again becomes a stated one, but nothing has been tuned.
  const scenes::WorldSettings& own = document_.scene().world;
  const auto same = [&](const scenes::WorldKey& key) { return key.get(scene.world) == key.get(own); };
  return std::ranges::all_of(scenes::world_keys(), same) ? own : scene.world;
}

std::vector<scenes::TimedCommand> Session::input() const {
  std::set<size_t> tunings;
  for (const Change& change : take_.changes) {
    for (const auto& [index, keep] : change.keep) tunings.insert(index);
  }
  const std::vector<scenes::TimedCommand>& all = run().timeline().commands();
  std::vector<scenes::TimedCommand> commands;
  for (size_t i = 0; i < all.size(); ++i) {
    if (!tunings.contains(i) || !std::holds_alternative<scenes::SetWorld>(all[i].command)) commands.push_back(all[i]);
  }
  return commands;
}

Scene Session::with_tuned_values() const {
  Scene scene = document_.scene();
  for (const Change& change : take_.changes) {
    for (const auto& [index, keep] : change.keep) keep(scene);
  }
  scene.world = starting_settings();
  return scene;
}

bool Session::has_tuned_values() const {
  if (tuned_.stamp != stamp()) tuned_ = {stamp(), with_tuned_values() != document_.scene()};
  return tuned_.found;
}

bool Session::has_tuned_objects() const {
  if (take_.changes.empty() || !has_tuned_values()) return false;
  const Scene tuned = with_tuned_values();
  return tuned.bodies != document_.scene().bodies || tuned.joints != document_.scene().joints;
}

void Session::keep_tuned_objects() {
  if (!has_tuned_objects()) return;
  end_gesture();
  keep_tuned_values();
  end_gesture();
}

void Session::keep_tuned_values() {
  annotate("keeping tuned values", [&](Scene& scene) { scene = with_tuned_values(); });
}

}  // namespace testbed
