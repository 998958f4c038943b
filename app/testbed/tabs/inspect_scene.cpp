// The inspectors of the scene as a whole, and of its water and labels.
#include "scenes/format/scene_json.hpp"
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

/// Throws `InputError` unless the text is one entry, as a scene file has it.
scenes::TimedCommand entry_from(const std::string& text) {
  const std::vector<scenes::TimedCommand> entries = scenes::commands_from_json("[" + text + "]", "the entry");
  if (entries.size() != 1) throw InputError("Type one entry of the script here.");
  return entries[0];
}

void script_rows(Workbench& bench, std::vector<scenes::TimedCommand>& script) {
  constexpr size_t most_shown = 40;
  std::optional<size_t> removed;
  for (size_t i = 0; i < std::min(script.size(), most_shown); ++i) {
    ImGui::PushID(static_cast<int>(i));
    double step = script[i].step;
    row(title_of(scenes::action_of(script[i].command)), "", px(26), palette::text);
    number("Step", step, 0.5, {0, no_limit, "steps", true});
    script[i].step = static_cast<uint32_t>(step);
    if (remove_button("the entry")) removed = i;
    std::string entry = scenes::to_json(script[i]);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (settled_text_field(printed("Entry %zu", i + 1).c_str(), entry))
      bench.attempt([&] { script[i] = entry_from(entry); });
    tooltip(entry);
    ImGui::PopID();
  }
  if (script.size() > most_shown) paragraph(printed("and %zu more", script.size() - most_shown));
  if (removed) script.erase(script.begin() + static_cast<ptrdiff_t>(*removed));
  if (shared_button("Add an entry", 0, 2)) {
    const scenes::Vec middle = tidy(glm::round(bench.stage.camera().center));
    script.push_back(
        {60, scenes::Explode{middle, 3 * metre(), 0, 5 * usual_density(bench.session) * metre() * metre()}});
  }
  tooltip("Adds a blast after 60 steps. Type over it to make it any action that a scene file knows.");
  const Disabled empty(script.empty());
  if (shared_button("Clear the script", 1, 2)) script.clear();
}

}  // namespace

void body_choice(const char* name, const Scene& scene, std::string& body, bool for_joint) {
  std::vector<const char*> names;
  if (!for_joint || body.empty()) names.push_back("Nothing");
  const int first_body = static_cast<int>(names.size());
  int index = 0;
  for (const scenes::Body& each : scene.bodies) {
    if (each.name == body) index = static_cast<int>(names.size());
    // A scene may have far more bodies than a list can show.
    const bool wanted = (for_joint || each.type != BodyType::static_body) && names.size() < 500;
    if (each.name == body || wanted) names.push_back(each.name.c_str());
  }
  row(name);
  if (choice(name, index, names)) body = index < first_body ? "" : names[index];
}

void water_inspector(Workbench& bench, size_t index) {
  section("Water");
  edit_part(bench, "change of water", &Scene::fluids, [&](std::vector<scenes::FluidRegion>& fluids) {
    scenes::FluidRegion& fluid = fluids[index];
    vector_row("Lower left", fluid.region.lower);
    vector_row("Upper right", fluid.region.upper);
    fluid.region.upper = vec(glm::max(point(fluid.region.lower), point(fluid.region.upper)));
    number_row("Density", fluid.density, 0.01, {0, no_limit, "kg/m²"}, "Shapes that are less dense float.");
    number_row("Linear drag", fluid.linear_drag, 0.01, {0, 10000, "/s"});
    number_row("Angular drag", fluid.angular_drag, 0.01, {0, 10000, "/s"});
    vector_row("Flow", fluid.flow, "The water's own velocity.");
    layer_rows(bench, nullptr, fluid.mask);
  });
  gap(8);
  if (button("Delete", -FLT_MIN)) perform(action("Delete"), bench);
}

void label_inspector(Workbench& bench, size_t index) {
  section("Label");
  ImGui::PushID(static_cast<int>(index));
  edit_part(bench, "change of label", &Scene::labels, [&](std::vector<scenes::Label>& labels) {
    scenes::Label& label = labels[index];
    row("Text");
    if (!ImGui::IsAnyMouseDown() && std::exchange(bench.label_wanted, false)) ImGui::SetKeyboardFocusHere();
    settled_text_field("Text", label.text);
    vector_row("Position", label.position);
    const scenes::Label before = label;
    body_choice("Moves with", bench.session.document().scene(), label.body);
    if (label.body == before.body) return;
    label.position = tidy(place_of(bench.session, before) - place_of(bench.session, {.body = label.body}));
  });
  ImGui::PopID();
  gap(8);
  if (button("Delete", -FLT_MIN)) perform(action("Delete"), bench);
}

void scene_inspector(Workbench& bench) {
  section("The scene");
  paragraph("Click a body or a joint to inspect that instead.");
  for (const auto& [title, member] :
       {std::pair("Title", &Scene::name), std::pair("What to try", &Scene::description)}) {
    row(title);
    edit_part(bench, "description", member, [title = title](std::string& words) { settled_text_field(title, words); });
  }
  edit_part(bench, "view", &Scene::follow,
            [&](std::string& body) { body_choice("The view follows", bench.session.document().scene(), body); });
  edit_part(bench, "view", &Scene::view, [&](std::optional<scenes::Region>& view) {
    const Bounds seen = bench.stage.camera().visible();
    if (button("Open with this view", -FLT_MIN)) view = {tidy(seen.low), tidy(seen.high)};
  });
  section("Script");
  if (bench.session.document().scene().script.empty()) {
    paragraph("To make one by hand, run the scene, push things about, and choose Edit > Keep the run as a script.");
  }
  edit_part(bench, "change of script", &Scene::script, [&](auto& script) { script_rows(bench, script); });
}

}  // namespace testbed::ui
