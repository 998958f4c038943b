// The card that says what each visible overlay's colours mean, and the tab that switches them.
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

constexpr double legend_points = 176;

void heading(std::string_view title, const std::string& figure) {
  const double right = ImGui::GetCursorScreenPos().x + px(legend_points);
  text(title, palette::text, Font::small);
  text_at({right, ImGui::GetItemRectMin().y}, {1, 0}, figure, palette::muted, Font::small);
}

void color_band(int count, const std::function<Color(int)>& color_of) {
  ImGui::Dummy(px(legend_points, 7));
  const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  const auto x = [&](int i) { return box.low.x + box.size().x * i / count; };
  for (int i = 0; i < count; ++i) {
    ImGui::GetWindowDrawList()->AddRectFilled(im({x(i), box.low.y}), im({x(i + 1) - 1, box.high.y}), ink(color_of(i)));
  }
}

void swatches(std::initializer_list<std::pair<Color, const char*>> entries) {
  for (const auto& entry : entries) {
    if (&entry != entries.begin()) ImGui::SameLine(0, px(8));
    swatch(entry.first, entry.second);
  }
}

void depth_slider(const char* name, OverlaySettings& settings, const OverlayFacts& facts) {
  int depth = std::min(settings.tree_depth, facts.deepest);
  if (slider(name, depth, 0, std::max(facts.deepest, 1), "deep")) {
    settings.tree_depth = depth >= facts.deepest ? OverlaySettings::any_depth : depth;
  }
}

void legend(Overlay overlay, OverlaySettings& settings, const OverlayFacts& facts) {
  using namespace palette;
  const char* title = overlay_infos[static_cast<size_t>(overlay)].title;
  switch (overlay) {
    case Overlay::tree:
      heading(title, count_text(facts.tree_nodes) + " boxes");
      color_band(facts.deepest + 1,
                 [&](int depth) { return ramp(static_cast<double>(depth) / std::max(facts.deepest, 1)); });
      text_at(at(ImGui::GetCursorScreenPos()) + Point(px(legend_points), 0), {1, 0}, "leaves", muted, Font::small);
      ui::text("root", muted, Font::small);
      ImGui::SetNextItemWidth(px(legend_points));
      return depth_slider("Tree depth", settings, facts);
    case Overlay::contacts:
      heading(title, count_text(facts.contact_points) + " in view");
      swatches({{contact, "point"}, {deep_contact, "over 2 cm deep"}});
      swatch(normal, "normal");
      return swatch(impulse, "impulse, up to " + reading(facts.largest_impulse, "N s"));
    case Overlay::islands:
      heading(title, count_text(facts.islands));
      color_band(series.size(), [](int i) { return series[i]; });
      return ui::text("one colour for each island", muted, Font::small);
    case Overlay::sleep:
      heading(title, count_text(facts.asleep) + " asleep");
      return swatches({{awake, "awake"}, {drowsy, "still"}, {asleep, "asleep"}});
    case Overlay::joints:
      heading(title, count_text(facts.joints));
      swatches({{joint, "anchor"}, {pink, "arm"}, {green, "limit"}});
      return swatch(impulse, "force, up to " + reading(facts.largest_force, "N"));
    case Overlay::centers:
      heading(title, "");
      return swatches({{white, "centre"}, {vermilion, "x axis"}, {green, "y axis"}});
    case Overlay::velocities: heading(title, "over 0.25 s"); return swatches({{white, "travel"}, {pink, "turn"}});
    case Overlay::rays:
      heading(title, "from the pointer");
      return swatches({{yellow, "ray"}, {contact, "hit"}, {normal, "normal"}});
    case Overlay::debug_draw: return heading(title, "as a game gets it");
    case Overlay::direct:
      heading(title, printed("up to %d", facts.most_substeps));
      color_band(12, [](int i) { return ramp(i / 11.0); });
      text_at(at(ImGui::GetCursorScreenPos()) + Point(px(legend_points), 0), {1, 0}, "max substeps", muted,
              Font::small);
      ui::text("a few more", muted, Font::small);
      return swatch(slate, "no more than substeps");
  }
}

}  // namespace

void legends(Workbench& bench, Point corner) {
  StageOptions& options = bench.preferences.stage;
  const bool ghost = options.ghost && bench.session.run().ghost() != nullptr;
  const bool overlaid = bench.session.run().second() != nullptr && !options.side_by_side;
  const scenes::PoseSample* recorded = bench.review.sample_near(bench.session.run().now());
  if (options.overlays.shown.none() && !ghost && !overlaid && recorded == nullptr) return;
  card("Legends", corner, {1, 0}, px(10, 8), [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 3));
    bool first = true;
    const auto next = [&] {
      if (first) ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
      ImGui::Dummy({px(legend_points), std::exchange(first, false) ? 0 : px(4)});
    };
    for (size_t i = 0; i < overlay_infos.size(); ++i) {
      if (!options.overlays.shown[i]) continue;
      next();
      legend(static_cast<Overlay>(i), options.overlays, bench.stage.facts());
    }
    if (overlaid) {
      next();
      swatches({{palette::variants[0], "variant A"}, {palette::variants[1], "variant B"}});
    }
    if (ghost) {
      next();
      swatch(palette::ghost.faded(0.6), "ghost: the old future");
    }
    if (recorded != nullptr) {
      next();
      swatch(palette::recorded, printed("as recorded at step %u", recorded->step));
    }
    ImGui::PopStyleVar();
  });
}

void view_tab(Workbench& bench) {
  StageOptions& options = bench.preferences.stage;
  const Compact compact;
  section("Overlays");
  for (size_t i = 0; i < overlay_infos.size(); ++i) {
    bool shown = options.overlays.shown[i];
    toggle_row(overlay_infos[i].title, shown, overlay_infos[i].tooltip);
    options.overlays.shown[i] = shown;
    if (i >= overlays_with_keys) continue;
    ImGui::SameLine();
    text_right(std::to_string(i + 1), palette::slate);
  }
  section("AABB tree");
  {
    const Disabled disabled(!options.overlays.has(Overlay::tree));
    row("Depth", "The deepest level that is drawn. The root is 0.");
    depth_slider("Depth", options.overlays, bench.stage.facts());
    toggle_row("Only that level", options.overlays.one_level);
    toggle_row("Static shapes", options.overlays.trees[0], "The engine keeps a tree for each kind of shape.");
    toggle_row("Sleeping shapes", options.overlays.trees[1]);
    toggle_row("Moving shapes", options.overlays.trees[2]);
  }
  section("Display");
  toggle_row("Grid", options.grid);
  toggle_row("Events", options.events,
             "A ripple where a body enters a sensor (yellow), leaves one (blue), or loses a joint (red).");
  toggle_row("Findings", options.findings, "Lists what is going wrong now, with the setting that helps.");
  toggle_row("Skipped layers", options.skipped_layers, "Faint outlines of what does not collide in an imported level.");
  toggle_row("Ghost", options.ghost, "After a rewind and a change, shows what would have happened.");
  static constexpr std::array scales{0.0, 1.0, 1.25, 1.5, 2.0, 3.0};
  auto index =
      static_cast<int>(std::lower_bound(scales.begin(), scales.end() - 1, bench.preferences.scale) - scales.begin());
  row("Interface size");
  if (choice("Interface size", index, std::array{"As the desktop", "100 %", "125 %", "150 %", "200 %", "300 %"})) {
    bench.preferences.scale = scales[index];
  }
}

}  // namespace testbed::ui
