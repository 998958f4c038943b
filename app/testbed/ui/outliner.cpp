// The list of the scene's bodies, joints, water and labels, with which they are selected, hidden and locked.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

struct Entry {
  enum class Kind : uint8_t { heading, body, joint, water, label } kind;
  size_t index = 0;
  std::string text;
};

std::vector<Entry> entries_of(const Scene& scene, const std::string& query) {
  std::vector<Entry> entries;
  const auto add_group = [&](const char* title, Entry::Kind kind, size_t count, const auto& text_of) {
    const size_t heading = entries.size();
    entries.push_back({Entry::Kind::heading, 0, title});
    for (size_t i = 0; i < count; ++i) {
      if (lower_case(text_of(i)).find(query) != std::string::npos) entries.push_back({kind, i, text_of(i)});
    }
    if (entries.size() == heading + 1) entries.pop_back();
  };
  add_group("Bodies", Entry::Kind::body, scene.bodies.size(), [&](size_t i) { return scene.bodies[i].name; });
  add_group("Joints", Entry::Kind::joint, scene.joints.size(), [&](size_t i) { return scene.joints[i].name; });
  add_group("Water", Entry::Kind::water, scene.fluids.size(), [](size_t i) { return printed("water%zu", i + 1); });
  add_group("Labels", Entry::Kind::label, scene.labels.size(), [&](size_t i) { return scene.labels[i].text; });
  return entries;
}

Icon icon_of(const scenes::Body& body) {
  constexpr std::array by_kind{Icon::circle,  Icon::box,   Icon::capsule, Icon::chain,
                               Icon::outline, Icon::chain, Icon::tiles};
  return body.shapes.empty() ? Icon::record : by_kind.at(static_cast<size_t>(body.shapes[0].type));
}

/// Acts on the whole selection if this body is part of it.
void flag_button(Icon icon, const std::string& verb, Names& flagged, const std::string& name, const Names& selected) {
  const bool set = flagged.contains(name);
  ImGui::PushID(verb.c_str());
  ImGui::SameLine(0, 0);
  if (icon_button(icon, "Flag", false, 23, set ? palette::warning : palette::hovered)) {
    for (const std::string& each : selected.contains(name) ? selected : Names{name}) {
      if (set) flagged.erase(each);
      if (!set) flagged.insert(each);
    }
  }
  mark(verb + " " + name);
  tooltip(verb == "Hide" ? "Hide it while editing." : "Lock it, so that the mouse passes it over.");
  ImGui::PopID();
}

void body_line(Workbench& bench, const scenes::Body& body) {
  Session& session = bench.session;
  Names& selected = session.selection.bodies;
  if (list_item("body " + body.name, body.name, selected.contains(body.name), icon_of(body), px(46))) {
    const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
    session.selection = {.bodies = adds ? selected : Names{}};
    if (selected.erase(body.name) == 0) selected.insert(body.name);
    if (!adds) bench.go_to(body.name);
    bench.preferences.tab = Tab::inspect;
  }
  flag_button(Icon::eye, "Hide", session.hidden, body.name, selected);
  flag_button(Icon::lock, "Lock", session.locked, body.name, selected);
}

void other_line(Workbench& bench, const Entry& entry) {
  Selection& selection = bench.session.selection;
  Selection own;
  if (entry.kind == Entry::Kind::joint) own.joint = entry.text;
  if (entry.kind == Entry::Kind::water) own.fluid = entry.index;
  if (entry.kind == Entry::Kind::label) own.label = entry.index;
  const bool selected = own.joint == selection.joint && own.fluid == selection.fluid && own.label == selection.label;
  const Icon icon = own.fluid ? Icon::water : own.label ? Icon::label : Icon::joint;
  if (!list_item((own.joint.empty() ? "item " : "joint ") + entry.text, entry.text, selected, icon)) return;
  if (!own.joint.empty()) bench.go_to(bench.session.document().scene().joints[entry.index].bodies[1]);
  selection = own;
  bench.preferences.tab = Tab::inspect;
  bench.tools.choose(bench.session, Tool::select);
}

}  // namespace

bool outliner(Workbench& bench, const std::string& query) {
  static std::vector<Entry> entries;
  static std::pair<uint64_t, std::string> listed;
  const Document& document = bench.session.document();
  if (const std::pair wanted(document.revision(), query); std::exchange(listed, wanted) != wanted) {
    entries = entries_of(document.scene(), lower_case(query));
  }
  if (entries.empty()) return false;

  // What is picked in the scene is scrolled into view.
  static std::string revealed;
  const Selection& selection = bench.session.selection;
  const std::string& picked = selection.bodies.size() == 1 ? *selection.bodies.begin() : selection.joint;
  if (std::exchange(revealed, picked) != picked && !picked.empty()) {
    const Entry::Kind kind = selection.joint.empty() ? Entry::Kind::body : Entry::Kind::joint;
    const auto found =
        std::ranges::find_if(entries, [&](const Entry& entry) { return entry.kind == kind && entry.text == picked; });
    const float top = px(23) * static_cast<float>(found - entries.begin());
    const bool seen = top + px(23) > ImGui::GetScrollY() && top < ImGui::GetScrollY() + ImGui::GetWindowHeight();
    if (found != entries.end() && !seen) ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries.size()), px(23));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries[i];
      ImGui::PushID(i);
      if (entry.kind == Entry::Kind::heading) {
        text_at(at(ImGui::GetCursorScreenPos()) + at(px(0, 7)), {0, 0}, entry.text, palette::muted, Font::small);
        ImGui::Dummy(px(1, 23));
      } else if (entry.kind == Entry::Kind::body) {
        body_line(bench, document.scene().bodies[entry.index]);
      } else {
        other_line(bench, entry);
      }
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
  return true;
}

}  // namespace testbed::ui
