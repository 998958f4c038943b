// All that the panels show and act on, and the jobs that take several steps or a question: opening, saving, quitting.
#pragma once

#include "app/console/host/console.hpp"
#include "model/notices.hpp"
#include "model/recovery.hpp"
#include "model/review.hpp"
#include "model/tuner.hpp"
#include "preferences.hpp"

namespace testbed {

using Deed = std::function<void()>;

struct Question {
  struct Answer {
    std::string label;
    Deed deed;
  };
  std::string title, text;
  std::vector<Answer> answers;  ///< Enter gives the first, and Escape the last.
};

struct FileRequest {
  std::string title;
  bool saving = false;
  Path suggestion;
  std::vector<std::string> suffixes;  ///< Of the files to list. When saving, a name without one gets the first.
  /// If it throws, the dialog stays open and shows the reason.
  std::function<void(const Path&)> accept;
  std::string problem;  ///< Why an earlier attempt failed.
  bool fresh = true;    ///< The dialog has not shown it yet.
};

struct ConsoleResult {
  topple::console::Machine machine;
  topple::console::Report report;
  double hertz = 60;
  Basis basis;
};

class Workbench {
public:
  /// With an empty `settings` folder, no copy of unsaved edits is kept.
  Workbench(const scenes::SimulationOptions& options, Preferences remembered, const Path& settings);

  /// Once a frame: finishes jobs, reloads the file, and keeps the copy for a crash when no drag is under way.
  void tend(bool dragging);
  /// Runs a deed, and turns whatever it throws into a notice.
  bool attempt(const Deed& deed) { return notices.attempt(deed); }
  /// Whether a dialog has the user's attention. The scene waits meanwhile.
  bool blocked() const { return question || file_request || task; }

  /// Throws `InputError`, and asks nothing.
  void load(Origin origin);
  /// These ask before they give up unsaved work.
  void open(const Origin& origin);
  void change_parameters(const Origin& origin);
  void import_again(const Origin& origin);
  void choose_file_to_open();
  void quit();
  void offer_recovery();

  void save(const Deed& then = {});
  void save_as(const Deed& then = {});
  void save_recording(const scenes::Recording& excerpt);
  void export_picture();
  void export_paths();
  void check_expectations();
  /// What came of the expectations, as far as that still holds for the run as it is.
  std::vector<scenes::Verdict> verdicts() const;
  /// Records the open recording anew.
  void accept_result();
  /// Waits for the check of an open recording, for a picture that has only one frame.
  void finish_review();

  /// Says what it undid, unless that is plain to see.
  void undo(int direction);
  /// Selects the body, and brings it into view.
  void go_to(const std::string& body);
  void show(Tab tab);
  bool library_shown() const {
    return preferences.library_open && (!narrow || library_first || !preferences.panel_open);
  }
  bool panel_shown() const { return preferences.panel_open && (!narrow || !library_shown()); }

  void play_on(topple::console::Machine machine);
  void measure_on(topple::console::Machine machine, int steps);
  void save_image_for(topple::console::Machine machine);

  Preferences preferences;
  Notices notices;
  Session session;
  Stage stage;
  Tools tools;
  Tuner tuner;
  Review review;

  std::optional<Question> question;
  std::optional<FileRequest> file_request;
  std::unique_ptr<Job> task;  ///< Shown in a dialog of its own.
  bool help_shown = false;
  bool search_wanted = false;
  bool label_wanted = false;   ///< What is typed next goes into the selected label.
  bool narrow = false;         ///< The window has room for only one side panel.
  bool library_first = false;  ///< Which of them that is.
  Path picture_wanted;
  bool done = false;

  std::unique_ptr<Job> emulator;
  topple::console::Machine emulated = topple::console::Machine::psx;
  std::optional<ConsoleResult> console_result;

private:
  /// With `browsing`, settings that were only tried on a built-in scene are let go without a question.
  void when_saved(const Deed& then, bool browsing);
  void show_review();
  void write(const Path& path, const Deed& then);
  void remember(const Path& file);
  void watch_file();
  Path suggested(const std::string& suffix) const;
  topple::console::Piece piece(int steps) const;
  void start_emulator(topple::console::Machine machine, const std::string& title, const Job::Work& work);

  std::optional<Recovery> recovery_;
  Clock::time_point watched_;
  std::string scene_follows_;  ///< With the next, what the scene asked of the view when that was last obeyed.
  std::optional<scenes::Region> scene_view_;
  std::vector<scenes::Verdict> verdicts_;
  uint64_t judged_history_ = 0;  ///< Of the run that they are about.
  uint64_t reviewed_run_ = 0;    ///< The history of the run whose failure was last brought up.
};

}  // namespace testbed
