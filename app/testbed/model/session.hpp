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
  /// Reads the level again, as an edit that keeps the bodies that were added to it, such as a character. False, with
  /// nothing done, if other edits would be lost.
  bool import_again(Origin origin);
  /// Takes up edits that a crash left behind.
  void adopt(Scene scene, Origin origin);
  /// The scene as edited, with the values that have been tuned since.
  void save(const Path& path);
  /// The settings that the run began with, and the user's changes to them. A restart would begin with these.
  scenes::WorldSettings starting_settings() const;
  /// The commands that such a restart would need to do the same: all but the user's changes of settings.
  std::vector<scenes::TimedCommand> input() const;
  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Run& run() { return *take_.run; }
  const Run& run() const { return *take_.run; }
  const Simulation& simulation() const { return run().simulation(); }
  /// How many of the scene's units of length make a metre.
  double metre() const { return simulation().settings().units_per_metre; }

  // ---- Playing

  /// Lets `seconds` of the wall clock pass, in fixed steps. A scene that is too heavy slows down instead of piling up.
  void advance(double seconds);
  bool paused() const { return paused_; }
  void set_paused(bool paused);
  /// These pause.
  void step_once();
  void seek(uint32_t step);
  /// Keeps what was tuned. A recording goes back to its start.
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
  /// Another unit of length is always an edit, and restarts the scene.
  void set_world(const scenes::WorldSettings& settings);
  /// Makes these settings the scene's own, and restarts it.
  void apply_settings(const scenes::WorldSettings& settings);
  /// The same for the settings and the number type of the comparison's second variant.
  void adopt_variant();
  void set_expectations(const std::vector<scenes::Expectation>& expectations);
  /// Puts the run's commands into the scene's script, so that the scene does by itself what this run did.
  void keep_as_script();
  /// The body as it is now, to be shown, altered and handed to `change_body`.
  scenes::Body present_body(Slot slot) const;
  void change_body(const scenes::Body& before, const scenes::Body& after);
  /// Repeats a change on each selected body. That of the first shape goes to all their shapes.
  void change_selected_bodies(const scenes::Body& before, const scenes::Body& after);
  void change_joint(const scenes::Joint& joint);
  /// It stays selected, hidden or locked.
  void rename_body(const std::string& from, const std::string& to);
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
  /// The same for bodies and joints alone.
  bool has_tuned_objects() const;
  /// Puts them there. The run goes on.
  void keep_tuned_values();
  /// The scene as that would leave it.
  Scene with_tuned_values() const;
  /// While this stays the same, so does that scene.
  std::pair<uint64_t, uint64_t> stamp() const { return {tunings_, document_.revision()}; }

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
  struct Future;
  /// One gesture of the user's during a run.
  struct Change {
    std::string label;
    uint64_t gesture = 0;
    size_t first_command = 0;
    bool of_document = false;               ///< It is an edit in the document's own history, and has no commands.
    std::map<size_t, Edit> keep;            ///< By the command's index: what makes its value part of a scene.
    std::shared_ptr<const Future> cut_off;  ///< If it was made in the past: the run as it was until then.
    std::shared_ptr<const scenes::Recording> replay;  ///< The recording that the run had replayed until then.
  };
  /// All that it takes to have a run go as it once did.
  struct Future {
    std::vector<Change> changes;
    std::vector<scenes::TimedCommand> commands;
    uint32_t end = 0;
  };
  /// A run, and what the user did to it.
  struct Take {
    std::unique_ptr<Run> run;
    std::shared_ptr<const scenes::Recording> replay;
    std::vector<Change> changes;
    std::vector<Future> undone;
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
  /// Goes back to a run that was set aside.
  void resume(size_t index);
  void give(const scenes::Command& command, const Edit& keep);
  void undo_command(int direction);
  /// A run starts afresh from the document, so what was tuned of bodies and joints goes there first.
  void keep_tuned_objects();
  Future future() const { return {take_.changes, run().timeline().commands(), run().end()}; }
  bool undo_resumes() const;
  void undo_edit(int direction);

  scenes::SimulationOptions options_;
  Document document_;
  std::shared_ptr<const scenes::Recording> recorded_;
  Take take_;
  /// The last run that the user did something to, if any, and then the last run, if that is another.
  std::vector<Parked> parked_;
  bool paused_ = false;
  bool editing_ = false;
  double owed_seconds_ = 0;
  uint64_t gesture_ = 1;
  std::optional<scenes::Vec> drag_target_;
  uint32_t keys_ = 0, sent_keys_ = 0;
  std::optional<uint32_t> recording_from_;
  std::optional<scenes::Recording> finished_;
  /// Comparing whole scenes is too slow for every frame, so the answer stands until the run or the document changes.
  mutable struct {
    std::pair<uint64_t, uint64_t> stamp;
    bool found = false;
  } tuned_;
  uint64_t tunings_ = 1;  ///< Counts the changes to what the run has tuned.
};

}  // namespace testbed
