// The testbed's controls. Text is always drawn as it is: never as a format, nor with "##" cut off.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "ui/icons.hpp"
#include "ui/units.hpp"

namespace testbed::ui {

// ---- Where the controls are, for programs that drive the window

/// Notes the place of the last widget, if it can be seen.
void mark(const std::string& name);
std::map<std::string, Bounds>& marks();

// ---- Windows

/// Docked to an edge of the window.
void panel(const char* name, const Bounds& area, ImVec2 padding, const std::function<void()>& contents,
           ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
/// Floats over the scene and takes the size of its contents. `pivot` says which of its points lies at `place`.
void card(const char* name, Point place, Point pivot, ImVec2 padding, const std::function<void()>& contents,
          bool takes_mouse = true);
/// The rest of a panel, or `height` of it, with a scroll bar if need be.
void scrolling(const char* name, float height, const std::function<void()>& contents);

// ---- Text

void text(std::string_view words, Color color = palette::text, Font font = Font::body);
void paragraph(std::string_view words, Color color = palette::muted, Font font = Font::small, float width = 0);
void text_right(std::string_view words, Color color = palette::text, Font font = Font::body);
void text_at(Point place, Point pivot, std::string_view words, Color color, Font font = Font::body);
float width_of(std::string_view words, Font font = Font::body);
void section(std::string_view title);
void gap(double points);
/// For the last widget, after a short wait.
void tooltip(std::string_view words, std::string_view shortcut = {});
/// A name on the left and its value on the right.
void fact(std::string_view name, std::string_view value, Color color = palette::text);
/// A patch of colour and what it means.
void swatch(Color color, std::string_view meaning);
/// A bar that is `share` full, with a name on the left and a value on the right.
void meter(std::string_view name, std::string_view value, double share, Color color);

// ---- Buttons. A `width` of 0 fits the label, and a negative one leaves that much room.

bool button(const char* label, float width = 0, bool primary = false);
bool icon_button(Icon icon, const char* name, bool active = false, double points = 28, Color color = palette::text);
/// One of a row of equal buttons that share the width.
bool shared_button(const char* label, int index, int count, bool primary = false);
bool list_item(const std::string& name, std::string_view label, bool selected, std::optional<Icon> icon = {},
               float reserve = 0);

class Disabled {
public:
  explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
  Disabled(const Disabled&) = delete;
  Disabled& operator=(const Disabled&) = delete;
  ~Disabled() { ImGui::EndDisabled(); }
};

/// Lower rows, for a tab that has many.
class Compact {
public:
  Compact() {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(6, 3));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
  }
  Compact(const Compact&) = delete;
  Compact& operator=(const Compact&) = delete;
  ~Compact() { ImGui::PopStyleVar(2); }
};

// ---- Values. Each returns whether it changed.

/// Draws a name in the left column and readies the right one for a control. `reserve` is left free at the end.
void row(std::string_view name, std::string_view help = {}, float reserve = 0, Color color = palette::muted);

struct Range {
  double lowest = 0, highest = 0;
  const char* unit = "";
  bool whole = false;
  bool logarithmic = false;
};

/// A value beyond the range can be typed after Ctrl+click, unless it is `strict`.
bool slider(const char* name, double& value, const Range& range, bool strict = true);
bool slider(const char* name, int& value, int lowest, int highest, const char* unit = "");
/// Drag it, or click to type. An empty range has no limits.
bool number(const char* name, double& value, double speed, const Range& range = {});
bool number_pair(const char* name, double& x, double& y, double speed, const Range& range = {});
bool toggle(const char* name, bool& value);
bool tick_box(const char* name, bool& value, bool partly = false);
/// A patch that opens a picker. Without a value, the body is coloured by its shape.
bool color_field(const char* name, std::optional<uint32_t>& color);
bool segments(const char* name, int& index, std::span<const char* const> labels);
bool choice(const char* name, int& index, std::span<const char* const> labels);
bool text_field(const char* name, std::string& value, const char* hint = "", ImGuiInputTextFlags flags = 0);
/// Reports a change only once the user has finished typing.
bool settled_text_field(const char* name, std::string& value, const char* hint = "");

}  // namespace testbed::ui
