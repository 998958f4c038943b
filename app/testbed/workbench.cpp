#include "workbench.hpp"

#include <algorithm>

#include "model/exports.hpp"

namespace testbed {

Workbench::Workbench(const scenes::SimulationOptions& options, Preferences remembered, const Path& settings)
    : preferences(std::move(remembered)), session(options) {
  if (!settings.empty()) recovery_.emplace(settings / "recovery");
  stage.show_start(session);
}

void Workbench::tend(bool dragging) {
  notices.expire();
  for (std::unique_ptr<Job>* job : {&task, &emulator}) {
    if (*job && (*job)->over()) attempt([&] { std::exchange(*job, nullptr)->finish(); });
  }
  attempt([&] { tuner.poll(); });
  attempt([&] {
    if (review.tend(session)) show_review();
  });
  const Scene& scene = session.document().scene();
  if (std::exchange(scene_view_, scene.view) != scene.view) stage.show_start(session);
  if (std::exchange(scene_follows_, scene.follow) != scene.follow) stage.followed = scene.follow;
  if (!blocked()) {
    if (const auto excerpt = session.take_recording()) save_recording(*excerpt);
  }
  if (dragging) return;
  session.end_gesture();
  if (!blocked() && seconds_since(watched_) > 0.3) attempt([&] { watch_file(); });
  try {
    if (recovery_) recovery_->keep(session.document());
  } catch (const std::exception& error) {
    notices.post(Notice::Level::warning, std::string("Unsaved edits would not survive a crash: ") + error.what());
  }
}

void Workbench::watch_file() {
  watched_ = Clock::now();
  Document& document = session.document();
  if (session.recording_from() || !document.notice_change_on_disk()) return;
  const bool has_work = document.edited() || session.has_tuned_objects();
  if (has_work && (document.layers().empty() || !session.import_again(document.origin()))) {
    notices.post(Notice::Level::warning,
                 document.title() + " changed on disk. Your unsaved edits are kept; File > Reload drops them.");
    return;
  }
  if (!has_work) session.reopen(document.origin());
  notices.clear();
  notices.post(Notice::Level::news, "Reloaded " + document.title());
}

void Workbench::load(Origin origin) {
  const bool again = origin.name == session.document().origin().name;
  session.open(std::move(origin));
  const std::string followed = stage.followed;
  stage.show_start(session);
  if (again && !followed.empty()) stage.followed = followed;
  tuner.reset();
  scene_follows_ = session.document().scene().follow;
  scene_view_ = session.document().scene().view;
  console_result.reset();
  notices.clear();
  remember(session.document().file());
  for (const scenes::Notes* notes : {&session.document().notes(), &session.simulation().notes()}) {
    for (const std::string& note : *notes) log_message(Notice::Level::news, note);
  }
  if (session.document().origin().name.empty()) tools.choose(session, Tool::box);
}

void Workbench::remember(const Path& file) {
  if (file.empty()) return;
  const std::string name = utf8(std::filesystem::absolute(file).lexically_normal());
  std::erase(preferences.recent, name);
  preferences.recent.insert(preferences.recent.begin(), name);
  preferences.recent.resize(std::min(preferences.recent.size(), Preferences::most_recent));
}

void Workbench::when_saved(const Deed& then, bool browsing) {
  if (session.recording_from()) {
    const Deed discard = [this, then, browsing] {
      session.stop_recording();
      session.take_recording();
      when_saved(then, browsing);
    };
    question = {"A recording is under way",
                "Save it before you go on?",
                {{"Save", [this] { session.stop_recording(); }}, {"Discard", discard}, {"Cancel"}}};
  } else if (session.document().edited()) {
    // A level or a recording is never written over, so the question must not say that it will be.
    const bool in_place = session.document().can_save_in_place();
    question = {"Unsaved edits",
                "Save the changes to " + session.document().title() + (in_place ? "?" : " in a new scene file?"),
                {{"Save", [this, then] { save(then); }}, {"Discard", then}, {"Cancel"}}};
  } else if (session.has_tuned_values() && !(browsing && session.document().is_built_in())) {
    question = {"Unsaved settings",
                "Save the values that you have tuned in " + session.document().title() + "?",
                {{"Save", [this, then] { save(then); }}, {"Discard", then}, {"Cancel"}}};
  } else {
    then();
  }
}

void Workbench::open(const Origin& origin) {
  when_saved([this, origin] { load(origin); }, is_built_in(origin.name));
}

void Workbench::change_parameters(const Origin& origin) {
  if (session.recording_from() || session.document().edited()) return open(origin);
  const Deed reopen = [this, origin] {
    session.reopen(origin);
    tuner.reset();
    console_result.reset();
  };
  // The settings go along, but the bodies and joints are made anew.
  session.has_tuned_objects() ? when_saved(reopen, false) : reopen();
}

void Workbench::import_again(const Origin& origin) {
  if (session.recording_from() || !session.import_again(origin)) open(origin);
}

void Workbench::choose_file_to_open() {
  file_request = {"Open a scene, level or recording",
                  false,
                  suggested("").parent_path() / "",
                  {".json", ".tmx", ".tmj", ".world", ".ldtk", ".ldtkl", scenes::recording_suffix},
                  [this](const Path& path) { open({utf8(path)}); }};
}

void Workbench::quit() {
  if (task) return;  // a file is being written, and the dialog has a button that cancels it
  if (file_request && file_request->saving) {
    const Deed abandon = [this] {
      file_request.reset();
      quit();
    };
    question = {
        "Quit without saving?", file_request->title + ": this is not done yet.", {{"Quit", abandon}, {"Cancel"}}};
    return;
  }
  file_request.reset();
  when_saved(
      [this] {
        if (recovery_) recovery_->clear();
        recovery_.reset();
        done = true;
      },
      true);
}

void Workbench::offer_recovery() {
  const std::optional<Recovery::Leftover> leftover = recovery_ ? recovery_->find_leftover() : std::nullopt;
  if (!leftover) return;
  const Deed restore = [this, leftover] {
    session.adopt(leftover->read(), {leftover->origin});
    stage.show_start(session);
    recovery_->keep(session.document());
    leftover->discard();
  };
  const std::string name = leftover->origin.empty() ? "a new scene" : leftover->origin;
  question = {"Restore unsaved edits?",
              "The testbed did not close properly while you were editing " + name + ".",
              {{"Restore", restore}, {"Discard", [leftover] { leftover->discard(); }}, {"Later"}}};
}

Path Workbench::suggested(const std::string& suffix) const {
  const Document& document = session.document();
  std::error_code error;
  if (!document.file().empty()) return std::filesystem::absolute(document.file(), error).replace_extension(suffix);
  Path folder = path_from(preferences.folder);
  if (!std::filesystem::is_directory(folder, error)) folder = std::filesystem::current_path(error);
  return folder / ((document.is_built_in() ? document.origin().name : "scene") + suffix);
}

void Workbench::write(const Path& path, const Deed& then) {
  session.save(path);
  remember(path);
  notices.clear();
  notices.post(Notice::Level::news, "Saved " + utf8(path));
  if (then) attempt(then);
}

void Workbench::save(const Deed& then) {
  const Document& document = session.document();
  if (!document.can_save_in_place()) return save_as(then);
  const Deed replace = [this, then, path = document.file()] { write(path, then); };
  if (!document.changed_on_disk()) return replace();
  question = {"The file has changed",
              "Another program has written " + document.title() + " since it was opened.",
              {{"Save as", [this, then] { save_as(then); }}, {"Replace", replace}, {"Cancel"}}};
}

void Workbench::save_as(const Deed& then) {
  // A R.U.B.E. export ends in .json too, and must not be offered for replacing.
  Path path = suggested(".json");
  if (std::error_code error; std::filesystem::exists(path, error) && !session.document().can_save_in_place()) {
    path.replace_extension(".scene.json");
  }
  file_request = {"Save the scene", true, path, {".json"}, [this, then](const Path& chosen) { write(chosen, then); }};
}

void Workbench::save_recording(const scenes::Recording& excerpt) {
  const auto report = [this](const Path& path, const std::vector<scenes::Verdict>& found) {
    remember(path);
    notices.post(Notice::Level::news, "Saved " + utf8(path));
    const auto failed = std::ranges::find(found, false, &scenes::Verdict::met);
    if (failed != found.end())
      notices.post(Notice::Level::warning, "The recording fails an expectation: " + failed->finding);
  };
  const auto accept = [this, excerpt, report](const Path& path) {
    task = std::make_unique<Job>("Saving the recording", [=, this](const scenes::Progress& progress) -> Job::Finish {
      try {
        const auto found = save_excerpt(path, excerpt, progress);
        return found ? Job::Finish([=] { report(path, *found); }) : nullptr;
      } catch (const InputError& error) {
        // The run may be gone by now, so this is the only copy: ask for another place.
        return [=, this] {
          save_recording(excerpt);
          log_message(Notice::Level::error, file_request->problem = error.what());
        };
      }
    });
  };
  file_request = {printed("Save steps %u to %u as a recording", excerpt.start, excerpt.steps),
                  true,
                  suggested(scenes::recording_suffix),
                  {scenes::recording_suffix},
                  accept};
}

void Workbench::export_picture() {
  file_request = {
      "Export a picture", true, suggested(".png"), {".png"}, [this](const Path& path) { picture_wanted = path; }};
}

void Workbench::export_paths() {
  std::vector<Slot> only;
  for (const std::string& name : session.selection.bodies) only.push_back(session.simulation().find_body(name));
  std::ranges::sort(only);
  const Stretch stretch = session.stretch();
  const auto accept = [this, only, excerpt = session.run().excerpt(stretch.from, stretch.to)](const Path& path) {
    task = std::make_unique<Job>("Exporting paths", [=, this](const scenes::Progress& progress) -> Job::Finish {
      if (!save_paths(path, excerpt, only, progress)) return nullptr;
      return [=, this] { notices.post(Notice::Level::news, "Saved " + utf8(path)); };
    });
  };
  const char* whose = only.empty() ? "all bodies" : "the selection";
  file_request = {printed("Export the paths of %s, steps %u to %u", whose, stretch.from, stretch.to),
                  true,
                  suggested(".csv"),
                  {".csv"},
                  accept};
}

void Workbench::undo(int direction) {
  const std::string label = session.undo_label(direction);
  const bool was_editing = session.editing();
  session.undo(direction);
  if (label.empty() || (was_editing && session.editing())) return;
  notices.post(Notice::Level::news, (direction < 0 ? "Undone: " : "Redone: ") + label);
}

void Workbench::go_to(const std::string& body) {
  const Bounds box = session.run().figure().bounds_of(session.simulation().find_body(body));
  if (box.empty()) return;
  session.selection = {.bodies = {body}};
  if (stage.camera().visible().overlaps(box)) return;
  stage.followed.clear();
  stage.look_at(box.center());
}

void Workbench::show(Tab tab) {
  preferences.tab = tab;
  preferences.panel_open = true;
  library_first = false;
}

}  // namespace testbed
