// A document and its run, kept in step: playing, rewinding, editing and recording. It needs no window.
// A call that throws `InputError` leaves the scene running as it was.
#pragma once

#include "model/document.hpp"
#include "model/edits.hpp"
#include "model/run.hpp"

namespace testbed {

/// By name, so that it outlives a restart.
struct Selection {
  Names bodies;
  uint32_t shape = 0;  ///< Of the one selected body.
  std::string joint;
  struct Contact {
    std::array<std::string, 2> bodies;
    std::array<uint32_t, 2> shapes;
  };
  std::optional<Contact> contact;

  bool empty() const { return bodies.empty() && joint.empty() && !contact; }
};

struct Stretch {
  uint32_t from = 0;
  uint32_t to = 0;
};

class Session {
public:
  /// Starts with a blank scene.
  explicit Session(const scenes::SimulationOptions& options);

  /// A built-in scene, a file, a recording, or with an empty name a blank scene.
  void open(Origin origin);
  /// Takes up edits that a crash left behind.
  void adopt(Scene scene, Origin origin);
  /// The scene as edited, with the settings that have been chosen since.
  void save(const Path& path);
  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Run& run() { return *run_; }
  const Run& run() const { return *run_; }
  const Simulation& simulation() const { return run_->simulation(); }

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
  void set_editing(bool editing);
  /// Begins editing, if that is not under way.
  void edit(const std::string& label, const std::function<void(Scene&)>& change);
  /// -1 undoes and +1 redoes.
  void undo(int direction);
  /// Edits between two calls of this are undone together.
  void end_gesture() { ++gesture_; }
  void set_world(const scenes::WorldSettings& settings);
  /// The run goes on, as expectations do not alter it.
  void set_expectations(const std::vector<scenes::Expectation>& expectations);
  /// The body as it is now, to be shown, altered and handed to `change_body`.
  scenes::Body present_body(Slot slot) const;
  void change_body(const scenes::Body& before, const scenes::Body& after);
  void change_joint(const scenes::Joint& joint);
  void remove_selection();
  void duplicate_selection(Point shift);

  // ---- Recording

  std::optional<uint32_t> recording_from() const { return recording_from_; }
  void start_recording();
  void stop_recording();
  /// A recording that was stopped, or cut off by a restart, for the caller to save. It has no hashes yet.
  std::optional<scenes::Recording> take_recording() { return std::exchange(finished_, std::nullopt); }
  /// The marked stretch, or else all that has been run.
  Stretch stretch() const;

  double speed = 1;
  Selection selection;
  std::optional<Stretch> marked;

private:
  void step();
  void start(Scene scene, const scenes::SimulationOptions& options, bool same_scene);
  void replace_run(std::unique_ptr<Run> run, bool same_scene);
  void show_edit(const Scene& next);

  scenes::SimulationOptions options_;
  Document document_;
  std::unique_ptr<Run> run_;
  std::optional<Stretch> opened_;  ///< Of a recording that is being played as it was made.
  bool paused_ = false;
  bool editing_ = false;
  double owed_seconds_ = 0;
  uint64_t gesture_ = 1;
  std::optional<scenes::Vec> drag_target_;
  uint32_t keys_ = 0, sent_keys_ = 0;
  std::optional<uint32_t> recording_from_;
  std::optional<scenes::Recording> finished_;
};

/// Sets each key of `settings` in which `before` and `after` differ as it is in `after`.
void carry_changes(scenes::WorldSettings& settings, const scenes::WorldSettings& before,
                   const scenes::WorldSettings& after);

}  // namespace testbed
