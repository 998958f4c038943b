// What lies over the scene: the mouse's area, the tools, their options, a hint and the notices.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void pointer_input(Workbench& bench, double scale) {
  static int view = 0;
  const ImGuiIO& io = ImGui::GetIO();
  Stage& stage = bench.stage;
  ImGui::InvisibleButton(
      "Stage", im(glm::max(stage.area().size(), Point(1))),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  mark("Stage");
  const bool hovered = ImGui::IsItemHovered();
  const bool active = ImGui::IsItemActive();
  const Point mouse = at(io.MousePos);
  if (ImGui::IsItemActivated() || (!active && !ImGui::IsItemDeactivated())) view = stage.view_at(mouse);
  if (hovered && io.MouseWheel != 0) stage.zoom_at(mouse, std::pow(1.2, io.MouseWheel));
  if (active && (io.MouseDown[1] || io.MouseDown[2] || bench.tools.panning()) && at(io.MouseDelta) != Point(0)) {
    stage.pan(at(io.MouseDelta));
    stage.followed.clear();
  }

  const Camera camera = stage.camera(std::min(view, stage.views() - 1));
  const Pointer pointer{.world = camera.to_world(glm::clamp(mouse, Point(-1e5), Point(1e5))),
                        .metres_per_point = scale / camera.zoom,
                        .visible = camera.visible(),
                        .inside = hovered,
                        .pressed = hovered && ImGui::IsMouseClicked(0),
                        .down = active && io.MouseDown[0],
                        .released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0),
                        .shift = io.KeyShift,
                        .control = io.KeyCtrl,
                        .contacts_shown = bench.preferences.stage.overlays.has(Overlay::contacts)};
  bench.attempt([&] { bench.tools.update(bench.session, pointer, bench.preferences.tools); });
  if (bench.tools.take_inspected()) bench.preferences.tab = Tab::inspect;
  if (bench.tools.take_labelled()) {
    bench.show(Tab::inspect);
    bench.label_wanted = true;
  }
}

/// A bar whose length is a round number of metres.
void scale_bar(double pixels_per_metre, Point end) {
  const double most = px(90) / pixels_per_metre;
  const double power = std::pow(10, std::floor(std::log10(most)));
  const double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
  const Point start = end - Point(std::round(metres * pixels_per_metre), 0);
  const Point up(0, -px(4));
  draw_path(std::array{im(start + up), im(start), im(end), im(end + up)}, palette::muted, px(1));
  text_at((start + end) / 2.0 + up, {0.5, 1}, with_unit(metres, "m"), palette::muted, Font::small);
}

/// Small words on a dark patch, so that they can be read over any body.
void caption(Point middle, std::string_view words, Color color) {
  const Point half(width_of(words, Font::small) / 2 + px(6), px(9));
  ImGui::GetWindowDrawList()->AddRectFilled(im(middle - half), im(middle + half), ink(palette::backdrop.faded(0.6)),
                                            px(5));
  text_at(middle, {0.5, 0.5}, words, color, Font::small);
}

void scene_labels(const Workbench& bench) {
  const Session& session = bench.session;
  const std::vector<scenes::Label>& labels = session.document().scene().labels;
  const Camera camera = bench.stage.camera();
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(im(camera.area.low), im(camera.area.high), true);
  for (size_t i = 0; i < labels.size(); ++i) {
    const scenes::Label& label = labels[i];
    if (!label.body.empty() && !session.run().figure().exists(session.simulation().find_body(label.body))) continue;
    const Point middle = glm::round(camera.to_screen(place_of(session, label)));
    if (!camera.area.grown(px(400)).contains(middle)) continue;
    caption(middle, label.text, session.editing() && session.selection.label == i ? palette::accent : palette::text);
  }
  list->PopClipRect();
}

void effort_labels(const Workbench& bench) {
  constexpr size_t most_labels = 24;
  const Camera camera = bench.stage.camera();
  size_t shown = 0;
  for (const IslandEffort& island : bench.session.run().efforts(!bench.session.paused())) {
    const Point middle = glm::round(camera.to_screen(island.middle));
    if (!island.awake || island.reason == topple::EffortReason::none || !camera.area.contains(middle)) continue;
    caption(middle, effort_text(island.substeps, island.reason, bench.session.simulation().settings()),
            palette::yellow);
    if (++shown == most_labels) break;
  }
}

void captions(const Workbench& bench) {
  const Bounds& area = bench.stage.area();
  scene_labels(bench);
  if (bench.preferences.stage.overlays.has(Overlay::direct)) effort_labels(bench);
  if (const std::string size = bench.tools.measure(bench.preferences.tools); !size.empty()) {
    const Point pointer = bench.stage.camera().to_screen(bench.tools.pointer().world);
    caption(glm::round(pointer + Point(width_of(size, Font::small) / 2 + px(18), -px(18))), size, palette::accent);
  }
  const std::string hint = bench.session.run().catching_up() ? "Running up to this step…"
                                                             : bench.tools.hint(bench.session, bench.preferences.tools);
  if (area.size().x > width_of(hint, Font::small) + px(130))
    scale_bar(bench.stage.camera().zoom * bench.session.metre(), area.high - at(px(14, 11)) + 0.5);
  caption({area.low.x + px(16) + width_of(hint, Font::small) / 2, area.high.y - px(15)}, hint,
          mix(palette::muted, palette::text, 0.5));
  for (int view = 0; bench.stage.views() == 2 && view < 2; ++view) {
    const Bounds half = bench.stage.camera(view).area;
    text_at({half.center().x, half.high.y - px(34)}, {0.5, 1}, view == 0 ? "A" : "B", palette::variants[view],
            Font::title);
  }
}

void tool_palette(Workbench& bench) {
  // In a low window the tools wrap into a second column.
  const bool low = bench.stage.area().size().y < px(low_stage);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 2));
  const auto divide = [] {
    ImGui::Dummy(px(30, 5));
    const Point start = at(ImGui::GetItemRectMin()) + at(px(5, 2));
    ImGui::GetWindowDrawList()->AddRectFilled(im(start), im(start + at(px(20, 1))), ink(palette::hovered));
  };
  for (size_t i = 0; i < tool_infos.size(); ++i) {
    if (static_cast<Tool>(i) == Tool::select) divide();
    if (low && i % 2 == 1) ImGui::SameLine();
    const Action& item = action(tool_infos[i].title);
    if (icon_button(static_cast<Icon>(i), tool_infos[i].title, bench.tools.tool() == static_cast<Tool>(i), 30))
      perform(item, bench);
    tooltip(item.label, shortcut_text(item.key));
  }
  low ? ImGui::SameLine() : divide();
  if (icon_button(Icon::fit, "Fit to view", false, 30)) perform(action("Fit to view"), bench);
  tooltip("Fit the selection, or everything, to the view", "F");
  ImGui::PopStyleVar();
}

/// The tools keep their sizes in metres, so that they suit the next scene too.
void size_option(const char* name, double& metres, double least) {
  double size = metres * metre();
  if (number(name, size, 0.005, {least * metre(), 100 * metre(), "m"})) metres = size / metre();
}

void tool_options(Workbench& bench) {
  ToolOptions& options = bench.preferences.tools;
  const Tool tool = bench.tools.tool();
  if (tool == Tool::spawn) {
    ImGui::SetNextItemWidth(px(290));
    segments("Spawn", options.spawn_kind, spawn_names);
    return;
  }
  if (tool == Tool::grab) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(6));
    ImGui::AlignTextToFramePadding();
    text("Pull", palette::muted);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(170));
    segments("Strength", options.grab_strength, grab_strength_names);
    return tooltip("How hard the hand may pull: 5, 50 or 500 times the body's weight.");
  }
  // The options wrap where the stage ends. `points` is the width of the next.
  const auto next = [&](double points) {
    if (ImGui::GetItemRectMax().x + px(points + 32) < bench.stage.area().high.x) ImGui::SameLine(0, px(12));
    ImGui::AlignTextToFramePadding();
  };
  ImGui::AlignTextToFramePadding();
  text("Editing", palette::warning, Font::strong);
  if (const auto step = bench.session.resumable_step()) {
    next(110);
    if (button("Back to the run")) bench.attempt([&] { bench.session.set_editing(false); });
    tooltip(printed("It waits at step %u until you change the scene, and an undo brings it back then.", *step), "E");
  }
  if (tool >= Tool::box && tool <= Tool::chain) {
    next(100);
    text("Add to body", palette::muted);
    ImGui::SameLine();
    tick_box("Add to body", options.add_to_body);
    tooltip("The next shapes become part of the selected body.");
  }
  if (tool >= Tool::box && tool <= Tool::outline) {
    next(190);
    ImGui::SetNextItemWidth(px(190));
    segments("Body type", options.body_type, std::array{"Static", "Kinematic", "Dynamic"});
  } else if (tool == Tool::joint) {
    next(110);
    ImGui::SetNextItemWidth(px(110));
    choice("Joint type", options.joint_kind, joint_tool_names);
  } else if (tool == Tool::tiles) {
    next(150);
    text("New tiles", palette::muted);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(68));
    size_option("Tile size", options.tile, 0.05);
    return tooltip(
        "Painting adds to the selected grid. With none selected (Escape), it starts one with tiles this large.");
  }
  next(150);
  text("Snap", palette::muted);
  ImGui::SameLine();
  toggle("Snap", options.snap);
  tooltip("Points snap to the grid, joints to centres and corners too, and angles to round numbers.", "N");
  ImGui::SameLine();
  const Disabled disabled(!options.snap);
  ImGui::SetNextItemWidth(px(68));
  size_option("Grid size", options.grid, 0.01);
}

void notice_cards(Workbench& bench) {
  const Bounds& area = bench.stage.area();
  const float width = std::clamp(static_cast<float>(area.size().x) - px(170), px(120), px(520));
  double bottom = findings_card(bench, review_card(bench, area.high.y - px(32)));
  for (size_t i = bench.notices.shown().size(); i-- > 0;) {
    const Notice notice = bench.notices.shown()[i];
    const Color color = std::array{palette::good, palette::warning, palette::bad}[static_cast<size_t>(notice.level)];
    card(printed("Notice %zu", i).c_str(), {area.center().x, bottom}, {0.5, 1}, px(14, 8), [&] {
      const Point corner = at(ImGui::GetWindowPos());
      ImDrawList* list = ImGui::GetWindowDrawList();
      list->PushClipRect(im(corner), im(corner + Point(px(4), ImGui::GetWindowHeight())));
      list->AddRectFilled(im(corner), im(corner + at(ImGui::GetWindowSize())), ink(color), px(7));
      list->PopClipRect();
      ImGui::AlignTextToFramePadding();
      paragraph(notice.text, palette::text, Font::body, width);
      ImGui::SameLine();
      if (icon_button(Icon::close, "Dismiss", false, 24, palette::muted)) bench.notices.dismiss(i);
      bottom -= ImGui::GetWindowHeight() + px(6);
    });
  }
}

}  // namespace

void stage_layer(Workbench& bench, double scale, bool bare) {
  const Bounds area = bench.stage.area();
  panel(
      "Stage", area, {0, 0},
      [&] {
        pointer_input(bench, scale);
        if (!bare) captions(bench);
      },
      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (bare) return;

  double tools_width = 0;
  card("Tools", area.low + at(px(10, 10)), {0, 0}, px(4, 4), [&] {
    tool_palette(bench);
    tools_width = ImGui::GetWindowWidth();
  });
  const bool has_options = bench.tools.tool() != Tool::shoot && bench.tools.tool() != Tool::blast;
  Point options_end = area.low;
  if (has_options)
    card("Tool options", area.low + Point(tools_width + px(18), px(10)), {0, 0},
         bench.session.editing() ? px(10, 7) : px(4, 4), [&] {
           tool_options(bench);
           options_end = at(ImGui::GetWindowPos()) + at(ImGui::GetWindowSize());
         });
  legends(bench, {area.high.x - px(10), (options_end.x + px(215) > area.high.x ? options_end.y : area.low.y) + px(10)});
  notice_cards(bench);
}

}  // namespace testbed::ui
