// The left panel: the list of scenes, and under it what there is to know and to vary about the open one.
#include <algorithm>
#include <sstream>

#include "scenes/gallery/gallery.hpp"
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

bool matches(const scenes::GalleryEntry& entry, const std::string& query) {
  const std::string haystack =
      lower_case(entry.name + ' ' + title_of(entry.name) + ' ' + entry.group + ' ' + entry.description);
  std::istringstream words(lower_case(query));
  for (std::string word; words >> word;) {
    if (haystack.find(word) == std::string::npos) return false;
  }
  return true;
}

void scene_list(Workbench& bench, std::string& query, bool open_best) {
  static std::pair<std::string, float> scrolled_for;
  const std::string current = bench.session.document().origin().name;
  const std::pair setting(current, ImGui::GetWindowHeight());
  const bool moved = std::exchange(scrolled_for, setting) != setting;
  const scenes::GalleryEntry* best = nullptr;
  const scenes::GalleryEntry* clicked = nullptr;
  const auto rank = [&](const scenes::GalleryEntry& entry) {
    const std::string title = lower_case(title_of(entry.name));
    const std::string wanted = lower_case(title_of(query));
    return title == wanted ? 0 : title.find(wanted) != std::string::npos ? 1 : 2;
  };
  std::string group;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (!matches(entry, query)) continue;
    if (best == nullptr || rank(entry) < rank(*best)) best = &entry;
    if (std::exchange(group, entry.group) != entry.group) {
      gap(10);
      text(title_of(group), palette::muted, Font::small);
    }
    if (list_item("scene " + entry.name, title_of(entry.name), entry.name == current)) clicked = &entry;
    if (entry.name == current && moved && !ImGui::IsRectVisible(px(1, 1))) {
      ImGui::SetScrollHereY();
    }
    tooltip(entry.description);
  }
  if (best == nullptr) paragraph("Nothing matches.");
  if (open_best && best != nullptr) {
    clicked = best;
    query.clear();
  }
  if (clicked != nullptr) bench.attempt([&] { bench.open({clicked->name}); });
}

/// Returns the origin to open instead, once a slider has been let go.
std::optional<Origin> parameters(Origin origin) {
  static std::optional<std::pair<std::string, double>> dragged;
  const auto entry = std::ranges::find(scenes::gallery(), origin.name, &scenes::GalleryEntry::name);
  bool settled = false;
  for (const scenes::Parameter& parameter : entry->parameters) {
    double& value = origin.options.parameters.try_emplace(parameter.name, parameter.value).first->second;
    if (dragged && dragged->first == parameter.name) value = dragged->second;
    const bool wide = parameter.lowest > 0 && parameter.highest > 40 * parameter.lowest;
    row(title_of(parameter.name), title_of(parameter.name));
    if (slider(title_of(parameter.name).c_str(), value,
               {parameter.lowest, parameter.highest, "", parameter.whole, wide})) {
      dragged = {parameter.name, value};
    }
    settled = settled || (ImGui::IsItemDeactivated() && dragged);
  }
  if (!settled) return std::nullopt;
  dragged.reset();
  return origin;
}

std::optional<Origin> level_options(Workbench& bench) {
  Origin origin = bench.session.document().origin();
  scenes::OpenOptions& options = origin.options;
  std::string scale = options.pixels_per_metre ? printed("%g", *options.pixels_per_metre) : "";
  row("Pixels/m", "How many of the map's pixels make a metre. Empty lets Topple guess.");
  bool changed = settled_text_field("Pixels per metre", scale, "guess");
  if (changed) {
    std::ranges::replace(scale, ',', '.');
    options.pixels_per_metre = scale.empty() ? std::nullopt : std::optional(std::strtod(scale.c_str(), nullptr));
  }
  text("Solid layers", palette::muted);
  for (const scenes::LevelLayer& layer : bench.session.document().layers()) {
    const auto chosen = options.layer_overrides.find(layer.name);
    bool solid = chosen != options.layer_overrides.end() ? chosen->second : layer.solid > 0 && layer.skipped == 0;
    ImGui::BeginGroup();
    if (tick_box(("Solid " + layer.name).c_str(), solid, layer.solid > 0)) {
      options.layer_overrides[layer.name] = solid;
      changed = true;
    }
    ImGui::SameLine(0, px(2));
    ImGui::AlignTextToFramePadding();
    text(layer.name + (layer.solid > 0 && layer.skipped > 0 ? " (in part)" : ""),
         layer.solid > 0 ? palette::text : palette::muted);
    ImGui::EndGroup();
    if (ImGui::IsItemHovered()) bench.stage.pointed_layer = layer.name;
    tooltip(
        printed("%zu %s collide, and %zu do not.", layer.solid, layer.of_tiles ? "tiles" : "objects", layer.skipped));
  }
  return changed ? std::optional(origin) : std::nullopt;
}

void about_scene(Workbench& bench) {
  const Document& document = bench.session.document();
  const size_t note_count = document.notes().size() + bench.session.simulation().notes().size();
  const bool blank = document.origin().name.empty() && bench.session.editing();
  if (document.scene().description.empty() && document.layers().empty() && note_count == 0 && !blank) return;
  section(document.title());
  if (!document.scene().description.empty())
    paragraph(document.scene().description, mix(palette::muted, palette::text, 0.5));
  if (blank) paragraph("Draw with the tools beside the scene, then press Space to run it.");
  const bool level = !document.layers().empty();
  const Compact compact;
  const std::optional<Origin> next = document.is_built_in() ? parameters(document.origin())
                                     : level                ? level_options(bench)
                                                            : std::nullopt;
  constexpr size_t most_notes = 100;
  if (note_count > 0) text(printed("Guessed, skipped or clamped: %zu", note_count), palette::warning, Font::small);
  for (const scenes::Notes* notes : {&document.notes(), &bench.session.simulation().notes()}) {
    for (size_t i = 0; i < std::min(notes->size(), most_notes); ++i) paragraph((*notes)[i]);
    if (notes->size() > most_notes) paragraph(printed("%zu more notes are in the log.", notes->size() - most_notes));
  }
  if (next) bench.attempt([&] { level ? bench.import_again(*next) : bench.change_parameters(*next); });
}

}  // namespace

void library(Workbench& bench) {
  static std::string query;
  static float about_height = 0;
  static bool was_editing = false;
  static int page = 0;
  if (std::exchange(was_editing, bench.session.editing()) != bench.session.editing()) {
    page = 0;
    query.clear();
  }
  if (bench.session.editing()) {
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (segments("List", page, std::array{"This scene", "Other scenes"})) query.clear();
  }
  const bool objects = bench.session.editing() && page == 0;
  if (std::exchange(bench.search_wanted, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(28, 5));
  const bool entered = text_field("Search", query, objects ? "Search by name" : "Search scenes",
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleVar();
  draw_icon(Icon::search, at(ImGui::GetItemRectMin()) + at(px(14, 13)), palette::muted);

  const float room = ImGui::GetContentRegionAvail().y;
  scrolling(objects ? "Objects" : "Scenes", room - std::min(about_height, room * 0.55F) - px(6), [&] {
    // A search that finds nothing in this scene goes on among the others.
    if (!objects || !outliner(bench, query)) scene_list(bench, query, entered && !query.empty());
  });
  scrolling("About", 0, [&] {
    about_scene(bench);
    about_height = ImGui::GetCursorPosY();
  });
}

}  // namespace testbed::ui
