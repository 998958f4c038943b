// Everything that a menu item or key does, in one table from which the menus and the help are made too.
#pragma once

#include "platform/gui.hpp"
#include "workbench.hpp"

namespace testbed::ui {

struct Action {
  std::string group;  ///< Its menu.
  std::string label;
  KeyPress key;
  std::function<void(Workbench&)> run;
  std::function<bool(const Workbench&)> enabled;  ///< Empty means always.
  std::function<bool(const Workbench&)> checked;
  bool starts_block = false;  ///< A line goes above it in the menu.
};

inline constexpr std::array speeds{0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0};

const std::vector<Action>& actions();
/// The label must be one of the table's.
const Action& action(std::string_view label);
bool is_enabled(const Action& action, const Workbench& bench);
void perform(const Action& action, Workbench& bench);
/// Such as "Ctrl+S".
std::string shortcut_text(const KeyPress& key);
void handle_key(Workbench& bench, const KeyPress& press);

}  // namespace testbed::ui
