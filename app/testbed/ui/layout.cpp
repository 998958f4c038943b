// The window's frame: the menu bar on top, a panel on each side, the transport below and the stage between.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void tab_strip(Tab& current) {
  const float width = std::floor(ImGui::GetContentRegionAvail().x + px(16)) / tab_names.size();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() - px(8));
  double spare = width * tab_names.size();
  for (const char* name : tab_names) spare -= std::max(width_of(title_of(name), Font::small), px(30));
  for (size_t i = 0; i < tab_names.size(); ++i) {
    const std::string title = title_of(tab_names[i]);
    if (i > 0) ImGui::SameLine(0, 0);
    const double own = std::max(width_of(title, Font::small), px(30)) + spare / tab_names.size();
    if (ImGui::InvisibleButton(title.c_str(), im({std::floor(own), px(48)}))) current = static_cast<Tab>(i);
    mark(title + " tab");
    const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
    const bool active = current == static_cast<Tab>(i);
    const Color color = active ? palette::accent : ImGui::IsItemHovered() ? palette::text : palette::muted;
    draw_icon(static_cast<Icon>(static_cast<size_t>(Icon::world) + i), {box.center().x, box.low.y + px(16)}, color);
    text_at({box.center().x, box.low.y + px(28)}, {0.5, 0}, title, color, Font::small);
    ImGui::GetWindowDrawList()->AddRectFilled(im({box.low.x, box.high.y - px(active ? 2 : 1)}), im(box.high),
                                              ink(active ? palette::accent : palette::border));
  }
}

void side_panel(Workbench& bench, const FrameFacts& frame) {
  const Tab tab = bench.preferences.tab;
  tab_strip(bench.preferences.tab);
  const bool tuning = !bench.session.editing() && (tab == Tab::world || tab == Tab::inspect);
  const float strip = px(bench.session.has_tuned_values() ? 118 : 88);
  scrolling(tab_names[static_cast<size_t>(tab)], tuning ? -strip : 0, [&] {
    switch (tab) {
      case Tab::world: world_tab(bench); break;
      case Tab::view: view_tab(bench); break;
      case Tab::stats: stats_tab(bench, frame); break;
      case Tab::inspect: inspect_tab(bench); break;
      case Tab::compare: compare_tab(bench); break;
      case Tab::tune: tune_tab(bench); break;
      case Tab::console: console_tab(bench); break;
    }
    gap(10);
  });
  if (!tuning) return;
  ImGui::Separator();
  tuning_strip(bench);
}

/// The edge of a side panel, which can be dragged. `width` is in points, and grows in `direction`.
void splitter(const char* name, double x, const Bounds& body, float direction, float& width, double scale) {
  const Bounds area{{direction > 0 ? x : x - px(5), body.low.y}, {direction > 0 ? x + px(5) : x, body.high.y}};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
  panel(
      name, area, {0, 0},
      [&] {
        ImGui::InvisibleButton(name, im(area.size()));
        mark(name);
        const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        if (ImGui::IsItemActive()) width += direction * static_cast<float>((ImGui::GetMousePos().x - x) / scale);
        ImGui::GetWindowDrawList()->AddRectFilled(im({x, body.low.y}),
                                                  im({x + direction * px(lit ? 2 : 1), body.high.y}),
                                                  ink(lit ? palette::accent : palette::border));
      },
      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
}

}  // namespace

void draw_interface(Workbench& bench, const Input& input, const FrameFacts& frame, double scale) {
  marks().clear();
  set_metre(bench.session.metre());
  bench.stage.pointed_layer.clear();
  Preferences& preferences = bench.preferences;
  preferences.library_width = std::clamp(preferences.library_width, 170.F, 420.F);
  preferences.panel_width = std::clamp(preferences.panel_width, 320.F, 560.F);
  const Point size = at(ImGui::GetIO().DisplaySize);
  const Bounds body{{0, px(34)}, {size.x, size.y - px(46)}};
  // A window that has no room for both panels and a stage shows the one that was asked for last.
  constexpr double least_stage = 440;
  bench.narrow = size.x < px(preferences.library_width + preferences.panel_width + least_stage);
  const double right = size.x - (bench.panel_shown() ? std::min<double>(px(preferences.panel_width), size.x / 2) : 0);
  const double left = bench.library_shown() ? std::min<double>(px(preferences.library_width), size.x / 3) : 0;
  const bool split = bench.session.run().second() != nullptr && preferences.stage.side_by_side;
  bench.stage.place({{left, body.low.y}, {right, body.high.y}}, split, scale,
                    px(body.size().y < px(low_stage) ? 68 : 36));

  // Windows that are made earlier lie on top.
  if (left > 0) splitter("Library edge", left, body, 1, preferences.library_width, scale);
  if (right < size.x) splitter("Panel edge", right, body, -1, preferences.panel_width, scale);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 9));
  panel(
      "Menus", {{0, 0}, {size.x, body.low.y}}, px(12, 0), [&] { menu_bar(bench); },
      ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  if (left > 0) panel("Library", {body.low, {left, body.high.y}}, px(12, 10), [&] { library(bench); });
  if (right < size.x) panel("Panel", {{right, body.low.y}, body.high}, px(12, 0), [&] { side_panel(bench, frame); });
  panel("Transport", {{0, body.high.y}, size}, px(10, 8), [&] {
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->PushClipRectFullScreen();
    list->AddRectFilled(im({0, body.high.y}), im({size.x, body.high.y + px(1)}), ink(palette::border));
    list->PopClipRect();
    transport(bench);
  });
  stage_layer(bench, scale, false);
  dialogs(bench, input);
}

void draw_bare_interface(Workbench& bench, const Input& input, double scale) {
  marks().clear();
  stage_layer(bench, scale, true);
  dialogs(bench, input);
}

}  // namespace testbed::ui
