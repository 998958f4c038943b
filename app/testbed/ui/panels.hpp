// The parts of the window. Each draws itself from the workbench, and acts on it.
#pragma once

#include "ui/actions.hpp"
#include "ui/widgets.hpp"

namespace testbed::ui {

/// How the last frames went, for the statistics.
struct FrameFacts {
  double seconds = 0;  ///< Smoothed.
  int draw_calls = 0;
};

/// Lays out and draws the whole interface, and places the stage in what is left.
void draw_interface(Workbench& bench, const Input& input, const FrameFacts& frame, double scale);
/// Only the mouse in the scene, and the dialogs that keys can bring up.
void draw_bare_interface(Workbench& bench, const Input& input, double scale);

void menu_bar(Workbench& bench);
void library(Workbench& bench);
/// The scene's bodies and joints, which take the place of the list of scenes while editing. False if
/// none matches.
bool outliner(Workbench& bench, const std::string& query);
/// What is going wrong now, in a card whose lower edge is at `bottom`. Returns the edge above it.
double findings_card(Workbench& bench, double bottom);
/// The same for the verdict on a recording.
double review_card(Workbench& bench, double bottom);
void transport(Workbench& bench);
/// The mouse in the scene, and the tools, legends and notices that float over it.
void stage_layer(Workbench& bench, double scale, bool bare);
void legends(Workbench& bench, Point corner);
void dialogs(Workbench& bench, const Input& input);
/// The contents of the dialog. Returns what to do once it is drawn, if anything.
Deed file_dialog(Workbench& bench, bool enter, bool escape);

void world_tab(Workbench& bench);
void view_tab(Workbench& bench);
void stats_tab(Workbench& bench, const FrameFacts& frame);
void inspect_tab(Workbench& bench);
void compare_tab(Workbench& bench);
void tune_tab(Workbench& bench);
void console_tab(Workbench& bench);
/// The plots of error and cost that stay in view under the tabs with sliders.
void tuning_strip(Workbench& bench);
/// The islands, grouped by their sub-steps, in exactly so many lines: what lies below must not jump about.
void effort_rows(Workbench& bench, size_t lines);
void review_section(Workbench& bench);

void body_inspector(Workbench& bench, Slot slot);
void group_inspector(Workbench& bench);
void water_inspector(Workbench& bench, size_t index);
void label_inspector(Workbench& bench, size_t index);
void scene_inspector(Workbench& bench);
void joint_inspector(Workbench& bench, const scenes::JointView& view);
void expectations_section(Workbench& bench);

/// The keys that run a joint's motor or push a body. Give one of the names.
void keys_section(Workbench& bench, const std::string& joint, const std::string& body);
/// The body's part as a character, and its hook.
void role_sections(Workbench& bench, const scenes::Body& body);
/// Tick boxes for the collision layers that something is in, if it has a `category`, and that it meets.
void layer_rows(Workbench& bench, uint32_t* category, uint32_t& mask);
/// Edits a copy of the scene's member with `rows`, and commits it if that changed anything.
template <class Part> void edit_part(Workbench& bench, const char* label, Part Scene::*member, const auto& rows) {
  Part part = bench.session.document().scene().*member;
  rows(part);
  if (part == bench.session.document().scene().*member) return;
  bench.attempt([&] { bench.session.edit(label, [&](Scene& scene) { scene.*member = part; }); });
}

/// The control for one of the `world` keys, after a `row`.
bool world_value(const scenes::WorldKey& key, scenes::WorldValue& value, double scale = 1);
/// A progress bar and its button.
void job_progress(Job& job, const char* stop_label = "Cancel");

// ---- Rows of the inspector

void number_row(const char* name, double& value, double speed, const Range& range = {}, const char* help = "");
/// Shows radians as degrees. The range is in degrees.
void angle_row(const char* name, double& radians, const Range& range = {0, 0, "°"}, const char* help = "");
/// A cross at the right end of the line.
bool remove_button(const std::string& name);
void vector_row(const char* name, scenes::Vec& value, const char* help = "");
/// A list of the bodies that move, with "Nothing" first. For a joint it is of all the bodies.
void body_choice(const char* name, const Scene& scene, std::string& body, bool for_joint = false);
void motor_rows(const std::string& name, scenes::JointMotor& motor, JointType type);
void toggle_row(const char* name, bool& value, const char* help = "");
/// A switch, and while it is on, the number.
void optional_row(const char* name, std::optional<double>& value, double first, const Range& range,
                  const char* help = "");

inline constexpr double no_limit = 1e9;
/// In a stage that is lower than this, in points, the tools stand in two columns.
inline constexpr double low_stage = 630;

}  // namespace testbed::ui
