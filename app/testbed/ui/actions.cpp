#include "ui/actions.hpp"

#include <algorithm>

#include "scenes/format/scene_json.hpp"
#include "scenes/packing/pack.hpp"

namespace testbed::ui {
namespace {

using Bench = Workbench;

constexpr KeyPress with_control(SDL_Keycode key, bool shift = false) { return {key, true, shift}; }

bool has_history(const Bench& b) { return b.session.run().end() > 0; }

void change_speed(Bench& b, int direction) {
  const auto index = std::ranges::lower_bound(speeds, b.session.speed) - speeds.begin() + direction;
  b.session.speed = speeds[std::clamp<ptrdiff_t>(index, 0, speeds.size() - 1)];
}

void mark_stretch(Session& session, bool start) {
  const uint32_t now = session.run().now();
  const Stretch old = session.marked.value_or(Stretch{0, UINT32_MAX});
  session.marked =
      start ? Stretch{now, old.to > now ? old.to : UINT32_MAX} : Stretch{old.from < now ? old.from : 0, now};
}

bool edits_bodies(const Bench& b) { return b.session.editing() && !b.session.selection.bodies.empty(); }

/// The clipboard holds a scene file's text, so it works between windows and with a text editor.
void copy_selection(Bench& b) {
  SDL_SetClipboardText(scenes::to_json(copy_of(b.session.document().scene(), b.session.selection.bodies)).c_str());
}

void paste_clipboard(Bench& b) {
  const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
  if (!text || std::string_view(text.get()).find("\"topple\"") == std::string_view::npos) {
    throw InputError("The clipboard holds no bodies. Select some and press Ctrl+C first.");
  }
  Scene copy = scenes::scene_from_json(text.get(), "the clipboard");
  copy.view.reset();
  const Pointer& pointer = b.tools.pointer();
  const Point target = pointer.inside ? pointer.world : b.stage.camera().center;
  const Snapping snapping{b.preferences.tools.snap, b.preferences.tools.grid * b.session.metre()};
  const Point shift = snapping.to_grid(target - bounds(scenes::view_of(copy)).center());
  Names pasted;
  b.session.edit("paste", [&](Scene& scene) { pasted = paste(scene, copy, shift); });
  b.session.selection = {.bodies = pasted};
  b.tools.choose(b.session, Tool::select);
}

void mirror(Session& session, Point stretch) {
  session.move_selection("mirroring", {.pivot = session.selection_bounds().center(), .stretch = stretch});
}

void merge(Bench& b) {
  std::string name;
  b.session.edit("merging", [&](Scene& scene) { name = merge_bodies(scene, b.session.selection.bodies); });
  b.session.selection = {.bodies = {name}};
}

/// False if the key is no arrow, or there is nothing to move.
bool nudge(Bench& b, const KeyPress& press) {
  const Point way((press.key == SDLK_RIGHT) - (press.key == SDLK_LEFT),
                  (press.key == SDLK_UP) - (press.key == SDLK_DOWN));
  if (way == Point(0) || !b.session.editing() || b.session.selection.empty()) return false;
  b.attempt([&] {
    b.session.move_selection("nudge",
                             {.shift = way * b.session.metre() * (press.shift ? 0.01 : b.preferences.tools.grid)});
  });
  return true;
}

void add_file_actions(std::vector<Action>& all) {
  const auto save_stretch = [](Bench& b) {
    const Stretch stretch = b.session.stretch();
    b.save_recording(b.session.run().excerpt(stretch.from, stretch.to));
  };
  all.insert(all.end(), {
                            {"File", "New scene", with_control('n'), [](Bench& b) { b.open({}); }},
                            {"File", "Open…", with_control('o'), &Bench::choose_file_to_open},
                            {"File", "Search", with_control('f'),
                             [](Bench& b) { b.search_wanted = b.library_first = b.preferences.library_open = true; }},
                            {"File", "Reload", {SDLK_F5}, [](Bench& b) { b.open(b.session.document().origin()); }},
                            {"File", "Save", with_control('s'), [](Bench& b) { b.save(); }, {}, {}, true},
                            {"File", "Save as…", with_control('s', true), [](Bench& b) { b.save_as(); }},
                            {"File", "Save as a recording…", {}, save_stretch, has_history},
                            {"File", "Export a picture…", {SDLK_F12}, &Bench::export_picture, {}, {}, true},
                            {"File", "Export paths…", {}, &Bench::export_paths, has_history},
                            {"File", "Quit", with_control('q'), &Bench::quit, {}, {}, true},
                        });
}

void add_edit_actions(std::vector<Action>& all) {
  const auto can_go = [](int direction) {
    return [direction](const Bench& b) { return !b.session.undo_label(direction).empty(); };
  };
  const auto select_all = [](Bench& b) {
    b.session.selection = {};
    for (const scenes::Body& body : b.session.document().scene().bodies) {
      if (b.session.hidden.contains(body.name) || b.session.locked.contains(body.name)) continue;
      b.session.selection.bodies.insert(body.name);
    }
  };
  const auto duplicate = [](Bench& b) {
    const Bounds box = b.session.selection_bounds();
    if (!box.empty())
      b.session.duplicate_selection({0, std::max(box.size().y, b.preferences.tools.grid * b.session.metre())});
  };
  all.insert(
      all.end(),
      {
          {"Edit", "Undo", with_control('z'), [](Bench& b) { b.undo(-1); }, can_go(-1)},
          {"Edit", "Redo", with_control('y'), [](Bench& b) { b.undo(1); }, can_go(1)},
          {"Edit",
           "Edit the scene",
           {'e'},
           [](Bench& b) { b.session.set_editing(!b.session.editing()); },
           {},
           [](const Bench& b) { return b.session.editing(); },
           true},
          {"Edit", "Select all", with_control('a'), select_all, [](const Bench& b) { return b.session.editing(); }},
          {"Edit", "Cut", with_control('x'),
           [](Bench& b) {
             copy_selection(b);
             b.session.remove_selection();
           },
           edits_bodies},
          {"Edit", "Copy", with_control('c'), copy_selection, edits_bodies},
          {"Edit", "Paste", with_control('v'), paste_clipboard},
          {"Edit", "Duplicate", with_control('d'), duplicate, edits_bodies},
          {"Edit",
           "Delete",
           {SDLK_DELETE},
           [](Bench& b) { b.session.remove_selection(); },
           [](const Bench& b) { return !b.session.selection.empty() && !b.session.selection.contact; }},
          {"Edit",
           "Mirror left and right",
           with_control('m'),
           [](Bench& b) {
             mirror(b.session, {-1, 1});
           },
           edits_bodies,
           {},
           true},
          {"Edit", "Mirror up and down", with_control('m', true),
           [](Bench& b) {
             mirror(b.session, {1, -1});
           },
           edits_bodies},
          {"Edit", "Merge into one body", with_control('j'), merge,
           [](const Bench& b) { return b.session.editing() && b.session.selection.bodies.size() > 1; }},
          {"Edit",
           "Keep the tuned values",
           with_control('k'),
           [](Bench& b) { b.session.keep_tuned_values(); },
           [](const Bench& b) { return b.session.has_tuned_values(); },
           {},
           true},
          {"Edit",
           "Keep the run as a script",
           {},
           [](Bench& b) { b.session.keep_as_script(); },
           [](const Bench& b) { return !b.session.recorded() && !b.session.run().timeline().commands().empty(); }},
          {"Edit",
           "Snap to the grid",
           {'n'},
           [](Bench& b) { b.preferences.tools.snap ^= true; },
           {},
           [](const Bench& b) { return b.preferences.tools.snap; },
           true},
      });
  for (size_t i = 0; i < tool_infos.size(); ++i) {
    all.push_back({"Tools", tool_infos[i].title, {tool_infos[i].key}, [i](Bench& b) {
                     b.tools.choose(b.session, static_cast<Tool>(i));
                   }});
  }
}

void add_play_actions(std::vector<Action>& all) {
  const auto record = [](Bench& b) {
    b.session.recording_from() ? b.session.stop_recording() : b.session.start_recording();
  };
  all.insert(
      all.end(),
      {
          {"Play", "Play or pause", {'p'}, [](Bench& b) { b.session.set_paused(!b.session.paused()); }},
          {"Play", "Step", {'.'}, [](Bench& b) { b.session.step_once(); }},
          {"Play",
           "Step back",
           {','},
           [](Bench& b) { b.session.seek(b.session.run().now() - 1); },
           [](const Bench& b) { return b.session.run().now() > 0; }},
          {"Play", "Restart", {'r'}, [](Bench& b) { b.session.restart(); }},
          {"Play", "Slower", {'-'}, [](Bench& b) { change_speed(b, -1); }},
          {"Play", "Faster", {'='}, [](Bench& b) { change_speed(b, 1); }},
          {"Play", "Rewind to the start", {SDLK_HOME}, [](Bench& b) { b.session.seek(0); }, has_history, {}, true},
          {"Play",
           "Go to the latest step",
           {SDLK_END},
           [](Bench& b) { b.session.seek(b.session.run().end()); },
           has_history},
          {"Play",
           "Carry on from here",
           {'k'},
           [](Bench& b) {
             b.session.command(scenes::Release{});
             b.session.set_paused(false);
           },
           [](const Bench& b) { return b.session.run().now() < b.session.run().end(); }},
          {"Play",
           "Record",
           with_control('r'),
           record,
           {},
           [](const Bench& b) { return b.session.recording_from().has_value(); },
           true},
          {"Play", "Mark a stretch's start", {'['}, [](Bench& b) { mark_stretch(b.session, true); }},
          {"Play", "Mark a stretch's end", {']'}, [](Bench& b) { mark_stretch(b.session, false); }, has_history},
          {"Play",
           "Clear the marks",
           {},
           [](Bench& b) { b.session.marked.reset(); },
           [](const Bench& b) { return b.session.marked.has_value(); }},
      });
}

void add_view_actions(std::vector<Action>& all) {
  const auto panels = [](Bench& b) {
    b.preferences.library_open = b.preferences.panel_open = !b.preferences.library_open && !b.preferences.panel_open;
  };
  all.insert(all.end(), {
                            {"View", "Fit to view", {'f'}, [](Bench& b) { b.stage.fit(b.session); }},
                            {"View", "The scene's own view", {'0'}, [](Bench& b) { b.stage.show_start(b.session); }},
                            {"View",
                             "Panels",
                             {SDLK_TAB},
                             panels,
                             {},
                             [](const Bench& b) { return b.preferences.library_open || b.preferences.panel_open; }},
                            {"Help", "Keys and mouse", {SDLK_F1}, [](Bench& b) { b.help_shown ^= true; }},
                        });
  for (size_t i = 0; i < overlay_infos.size(); ++i) {
    all.push_back({"View",
                   overlay_infos[i].title,
                   {i < overlays_with_keys ? static_cast<SDL_Keycode>('1' + i) : SDL_Keycode{SDLK_UNKNOWN}},
                   [i](Bench& b) { b.preferences.stage.overlays.shown.flip(i); },
                   {},
                   [i](const Bench& b) { return b.preferences.stage.overlays.shown[i]; },
                   i == 0});
  }
}

/// Second keys for the same actions.
KeyPress unaliased(const Bench& b, const KeyPress& press) {
  if (press.key == SDLK_SPACE && (b.session.editing() || !b.session.answers_key(scenes::Key::jump))) return {'p'};
  if (press.key == 'h' || (press.key == '/' && press.shift)) return {SDLK_F1, press.control};
  if (press.key == 'z' && press.control && press.shift) return with_control('y');
  if (press.key == SDLK_BACKSPACE) return {SDLK_DELETE};
  if (press.key == SDLK_KP_MINUS) return {'-'};
  if (press.key == SDLK_KP_PLUS || press.key == '+') return {'='};
  return press;
}

}  // namespace

const std::vector<Action>& actions() {
  static const std::vector<Action> table = [] {
    std::vector<Action> all;
    for (const auto add : {add_file_actions, add_edit_actions, add_play_actions, add_view_actions}) add(all);
    return all;
  }();
  return table;
}

const Action& action(std::string_view label) { return *std::ranges::find(actions(), label, &Action::label); }

bool is_enabled(const Action& action, const Workbench& bench) { return !action.enabled || action.enabled(bench); }

void perform(const Action& action, Workbench& bench) {
  if (is_enabled(action, bench)) bench.attempt([&] { action.run(bench); });
}

std::string shortcut_text(const KeyPress& key) {
  if (key.key == SDLK_UNKNOWN) return "";
  return std::string(key.control ? "Ctrl+" : "") + (key.shift ? "Shift+" : "") + SDL_GetKeyName(key.key);
}

void handle_key(Workbench& bench, const KeyPress& press) {
  if (bench.help_shown) {
    const bool closes = press.key == SDLK_ESCAPE || press.key == SDLK_RETURN || unaliased(bench, press).key == SDLK_F1;
    bench.help_shown = !closes || press.repeat;
    if (!press.control || press.key != 'q') return;
  }
  if (press.key == SDLK_ESCAPE) {
    if (bench.tools.cancel()) return;
    if (bench.notices.shown().empty()) bench.session.selection = {};
    return bench.notices.clear();
  }
  if (press.key == SDLK_RETURN || press.key == SDLK_KP_ENTER) {
    bench.attempt([&] { bench.tools.finish(bench.session, bench.preferences.tools); });
    return;
  }
  if ((press.key == SDLK_BACKSPACE && bench.tools.drop_corner()) || nudge(bench, press)) return;

  const KeyPress key = unaliased(bench, press);
  const bool may_repeat = key.key == '.' || key.key == ',' || key.key == 'z' || key.key == 'y';
  for (const Action& candidate : actions()) {
    const bool same = candidate.key.key == key.key && candidate.key.control == key.control &&
                      (candidate.key.shift == key.shift || !key.control);
    if (same && key.key != SDLK_UNKNOWN && (may_repeat || !press.repeat)) perform(candidate, bench);
  }
}

}  // namespace testbed::ui
