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
void transport(Workbench& bench);
/// The mouse in the scene, and the tools, legends and notices that float over it.
void stage_layer(Workbench& bench, double scale, bool bare);
void legends(Workbench& bench, Point corner);
void dialogs(Workbench& bench, const Input& input);
/// The contents of the dialog. Returns what to do once it is drawn, if anything.
Deed file_dialog(Workbench& bench, bool enter, bool escape);

void world_tab(Workbench& bench);
void view_tab(Workbench& bench);
void stats_tab(const Workbench& bench, const FrameFacts& frame);
void inspect_tab(Workbench& bench);
void compare_tab(Workbench& bench);
void tune_tab(Workbench& bench);
void console_tab(Workbench& bench);

void body_inspector(Workbench& bench, Slot slot);
void joint_inspector(Workbench& bench, const scenes::JointView& view);
void expectations_section(Workbench& bench);

/// The control for one of the `world` keys, after a `row`.
bool world_value(const scenes::WorldKey& key, scenes::WorldValue& value);
/// A progress bar and its button.
void job_progress(Job& job, const char* stop_label = "Cancel");

// ---- Rows of the inspector

void number_row(const char* name, double& value, double speed, const Range& range = {}, const char* help = "");
void vector_row(const char* name, scenes::Vec& value, const char* help = "");
void toggle_row(const char* name, bool& value, const char* help = "");
/// A switch, and while it is on, the number.
void optional_row(const char* name, std::optional<double>& value, double first, const Range& range,
                  const char* help = "");

inline constexpr double no_limit = 1e9;

}  // namespace testbed::ui
