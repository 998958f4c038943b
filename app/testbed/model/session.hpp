// A document and its run, kept in step: playing, rewinding, editing and recording. It needs no window.
// A call that throws `InputError` leaves the scene running as it was.
#pragma once

#include "model/document.hpp"
#include "model/edits.hpp"
#include "model/run.hpp"

namespace testbed {

/// Bodies and joints go by name, so that it outlives a restart.
struct Selection {
  Names bodies;
  uint32_t shape = 0;  ///< Of the one selected body.
  std::string joint;
  struct Contact {
    std::array<std::string, 2> bodies;
    std::array<uint32_t, 2> shapes;
  };
  std::optional<Contact> contact;
  std::optional<size_t> fluid, label;

  bool empty() const { return bodies.empty() && joint.empty() && !contact && !fluid && !label; }
};

struct Stretch {
  uint32_t from = 0;
  uint32_t to = 0;
};

class Session {
public:
  using Edit = std::function<void(Scene&)>;

  /// Starts with a blank scene.
  explicit Session(const scenes::SimulationOptions& options);

  /// A built-in scene, a file, a recording, or with an empty name a blank scene.
  void open(Origin origin);
  /// Opens the same scene, changed on disk or with other parameters, and keeps the settings that were chosen.
  void reopen(Origin origin);
  /// Opens the level with other options, and keeps the bodies that were added to it, such as a character. False, with
  /// nothing done, if other edits would be lost.
  bool import_again(Origin origin);
  /// Takes up edits that a crash left behind.
  void adopt(Scene scene, Origin origin);
  /// The scene as edited, with the settings that have been chosen since.
  void save(const Path& path);
  /// Whether the world's settings differ from the document's.
  bool has_loose_settings() const { return starting_settings() != document_.scene().world; }
  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Run& run() { return *take_.run; }
  const Run& run() const { return *take_.run; }
  const Simulation& simulation() const { return run().simulation(); }

  // ---- Playing

  /// Lets `seconds` of the wall clock pass, in fixed steps. A scene that is too heavy slows down instead of piling up.
  void advance(double seconds);
  bool paused() const { return paused_; }
  void set_paused(bool paused);
  /// These pause.
  void step_once();
  void seek(uint32_t step);
  /// Keeps the chosen settings. A recording goes back to its start.
  void restart();
  void set_options(const scenes::SimulationOptions& options);
  void command(const scenes::Command& command);
  /// Both take effect before the next step.
  void drag_to(Point target) { drag_target_ = tidy(target); }
  void hold_keys(uint32_t keys) { keys_ = keys; }
  bool answers_key(scenes::Key key) const;

  // ---- Changing. While editing, the scene changes; otherwise the run gets commands.

  /// The scene stands at its start, paused, for as long as it is being edited.
  bool editing() const { return editing_; }
  /// Editing sets the run aside. If nothing was edited, its end brings that run back.
  void set_editing(bool editing);
  /// The step of a run that was set aside and still fits the scene.
  std::optional<uint32_t> resumable_step() const;
  /// Begins editing, if that is not under way.
  void edit(const std::string& label, const Edit& change);
  /// For a change that does not alter what is simulated, such as an expectation. The run goes on.
  void annotate(const std::string& label, const Edit& change);
  /// Changes between two calls of this are undone together.
  void end_gesture() { ++gesture_; }
  void set_world(const scenes::WorldSettings& settings);
  void set_expectations(const std::vector<scenes::Expectation>& expectations);
  /// The body as it is now, to be shown, altered and handed to `change_body`.
  scenes::Body present_body(Slot slot) const;
  void change_body(const scenes::Body& before, const scenes::Body& after);
  /// Repeats a change on each selected body. That of the first shape goes to all their shapes.
  void change_selected_bodies(const scenes::Body& before, const scenes::Body& after);
  void change_joint(const scenes::Joint& joint);
  void remove_selection();
  void duplicate_selection(Point shift);
  void move_selection(const std::string& label, const Motion& motion);
  Bounds selection_bounds() const;

  // ---- Undoing, and keeping what was tuned. In session_history.cpp.

  /// -1 undoes and +1 redoes the last change, whether it was to the run or to the scene.
  void undo(int direction);
  /// What that would act on. Empty if there is nothing.
  std::string undo_label(int direction) const;
  /// Whether settings, bodies or joints have been tuned in this run and are not yet in the document.
  bool has_tuned_values() const;
  /// Puts them there. The run goes on.
  void keep_tuned_values();

  // ---- Recording

  std::optional<uint32_t> recording_from() const { return recording_from_; }
  void start_recording();
  void stop_recording();
  /// A recording that was stopped, or cut off by a restart, for the caller to save. It has no hashes yet.
  std::optional<scenes::Recording> take_recording() { return std::exchange(finished_, std::nullopt); }
  /// The marked stretch, or else all that has been run.
  Stretch stretch() const;
  /// The recording that is open, as its file has it. Null for a scene.
  const std::shared_ptr<const scenes::Recording>& recorded() const { return recorded_; }
  /// That recording with the scene as it is now, while the run is a replay of it. Otherwise null.
  const std::shared_ptr<const scenes::Recording>& replay() const { return take_.replay; }

  double speed = 1;
  Selection selection;
  std::optional<Stretch> marked;
  Names hidden, locked;  ///< Bodies that editing does not show, and that its tools pass over.

private:
  /// One gesture of the user's during a run.
  struct Change {
    std::string label;
    uint64_t gesture = 0;
    size_t first_command = 0;
    bool of_document = false;  ///< It is an edit in the document's own history, and has no commands.
    std::vector<Edit> keep;    ///< What makes a tuned value part of a scene.
  };
  struct Undone {
    Change change;
    std::vector<scenes::TimedCommand> commands;
    uint32_t end = 0;
  };
  /// A run, and what the user did to it.
  struct Take {
    std::unique_ptr<Run> run;
    std::shared_ptr<const scenes::Recording> replay;
    std::vector<Change> changes;
    std::vector<Undone> undone;
  };
  struct Parked {
    Take take;
    std::shared_ptr<const Scene> version;
    bool paused = false;
    bool for_editing = false;
  };

  void step();
  /// With `replaying`, an open recording's commands go with the scene.
  void start(Scene scene, const scenes::SimulationOptions& options, bool replaying);
  void replace_take(Take take, bool same_scene);
  void show_edit(const Scene& next);
  void show_annotations();
  void stop_editing();
  void resume();
  void give(const scenes::Command& command, const Edit& keep);
  bool undo_resumes() const;
  void undo_edit(int direction);
  /// The settings that the run began with, and the user's changes to them.
  scenes::WorldSettings starting_settings() const;
  Scene with_tuned_values() const;

  scenes::SimulationOptions options_;
  Document document_;
  std::shared_ptr<const scenes::Recording> recorded_;
  Take take_;
  std::optional<Parked> parked_;
  bool paused_ = false;
  bool editing_ = false;
  double owed_seconds_ = 0;
  uint64_t gesture_ = 1;
  std::optional<scenes::Vec> drag_target_;
  uint32_t keys_ = 0, sent_keys_ = 0;
  std::optional<uint32_t> recording_from_;
  std::optional<scenes::Recording> finished_;
  /// `has_tuned_values`, which is too slow for every frame, and the run's changes and the document that it was for.
  mutable std::tuple<uint64_t, uint64_t, bool> tuned_{};
  uint64_t tunings_ = 1;
};

}  // namespace testbed
