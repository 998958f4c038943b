#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

/// Menus keep their own padding, which the bar around them has changed.
void menu(const char* title, const std::function<void()>& contents, bool enabled = true) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(14, 10));
  const bool open = ImGui::BeginMenu(title, enabled);
  ImGui::PopStyleVar();
  if (!open) return mark(std::string(title) + " menu");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(14, 8));
  contents();
  ImGui::PopStyleVar();
  ImGui::EndMenu();
}

bool menu_item(const std::string& label, const std::string& shortcut = "", bool checked = false, bool enabled = true) {
  const bool chosen = ImGui::MenuItem(label.c_str(), shortcut.c_str(), checked, enabled);
  mark(label);
  return chosen;
}

void recent_menu(Workbench& bench) {
  const std::vector<std::string> recent = bench.preferences.recent;
  menu(
      "Open recent",
      [&] {
        for (const std::string& name : recent) {
          ImGui::PushID(name.c_str());
          const std::string title = utf8(path_from(name).filename());
          const Point place = at(ImGui::GetCursorScreenPos());
          if (ImGui::Selectable("##recent", false, 0, {width_of(title), 0})) bench.attempt([&] { bench.open({name}); });
          tooltip(name);
          text_at(place, {0, 0}, title, palette::text);
          ImGui::PopID();
        }
      },
      !recent.empty());
}

void action_items(Workbench& bench, std::string_view group) {
  for (const Action& item : actions()) {
    if (item.group != group) continue;
    if (item.starts_block) ImGui::Separator();
    std::string label = item.label;
    const int direction = label == "Undo" ? -1 : label == "Redo" ? 1 : 0;
    if (direction != 0 && is_enabled(item, bench)) label += " " + bench.session.undo_label(direction);
    if (menu_item(label, shortcut_text(item.key), item.checked && item.checked(bench), is_enabled(item, bench))) {
      perform(item, bench);
    }
    if (item.label == "Open…") recent_menu(bench);
  }
}

void console_items(Workbench& bench) {
  for (const topple::console::MachineInfo& machine : topple::console::machines()) {
    const std::string obstacle = topple::console::why_unavailable(machine.machine);
    if (menu_item(machine.title, machine.emulator, false, obstacle.empty())) {
      bench.attempt([&] { bench.play_on(machine.machine); });
    }
    tooltip(obstacle);
  }
  ImGui::Separator();
  if (menu_item("Memory and step time")) bench.show(Tab::console);
}

}  // namespace

void menu_bar(Workbench& bench) {
  if (!ImGui::BeginMenuBar()) return;
  const Bounds bar{at(ImGui::GetWindowPos()), at(ImGui::GetWindowPos()) + at(ImGui::GetWindowSize())};
  draw_icon(Icon::logo, {px(23), bar.center().y - px(1)}, palette::text);
  ImGui::SetCursorPosX(px(44));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(9, 10));
  for (const char* group : {"File", "Edit", "Play", "View"}) menu(group, [&] { action_items(bench, group); });
  menu("Run on…", [&] { console_items(bench); });
  menu("Help", [&] { action_items(bench, "Help"); });
  ImGui::PopStyleVar();

  const Document& document = bench.session.document();
  const float width = width_of(document.title(), Font::strong);
  const double left = std::max(bench.stage.area().center().x - width / 2, ImGui::GetCursorScreenPos().x + 20.0);
  text_at({left, bar.center().y}, {0, 0.5}, document.title(), palette::text, Font::strong);
  if (document.edited())
    text_at({left + width + px(8), bar.center().y}, {0, 0.5}, "edited", palette::warning, Font::small);

  const auto switch_for = [&](Icon icon, const char* name, bool open, double from_right) {
    ImGui::SetCursorScreenPos(im({bar.high.x - px(from_right), px(3)}));
    const bool pressed = icon_button(icon, name, false, 28, open ? palette::muted : palette::hovered);
    tooltip(name);
    return pressed;
  };
  if (switch_for(Icon::left_panel, "Show or hide the scenes", bench.library_shown(), 70)) {
    bench.library_first = bench.preferences.library_open = !bench.library_shown();
  }
  if (switch_for(Icon::right_panel, "Show or hide the panel", bench.panel_shown(), 40)) {
    bench.preferences.panel_open = !bench.panel_shown();
    bench.library_first = false;
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRectFullScreen();
  list->AddRectFilled(im({bar.low.x, bar.high.y - px(1)}), im(bar.high), ink(palette::border));
  list->PopClipRect();
  ImGui::EndMenuBar();
}

}  // namespace testbed::ui
