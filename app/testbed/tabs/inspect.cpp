// The tab that shows whatever is selected.
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void contact_inspector(Workbench& bench, const scenes::ContactView& contact) {
  section("Contact");
  fact("Normal", printed("%.3f, %.3f", contact.normal.x, contact.normal.y));
  fact("Friction impulse", reading(contact.friction_impulse, "N s"));
  for (int i = 0; i < contact.count; ++i) {
    const scenes::ContactView::Point& touch = contact.points[i];
    gap(6);
    fact(printed("Point %d", i + 1), printed("%.3f, %.3f %s", touch.position.x, touch.position.y, own_unit("m")));
    fact(touch.separation < 0 ? "Overlap" : "Gap", reading(std::abs(touch.separation), "m"));
    fact("Impulse", reading(touch.impulse, "N s"));
  }
  for (int side = 0; side < 2; ++side) {
    const scenes::Body before = bench.session.present_body(contact.bodies[side]);
    scenes::Body body = before;
    scenes::Shape& shape = body.shapes.at(contact.shapes[side]);
    ImGui::PushID(side);
    section(body.name);
    number_row("Friction", shape.friction, 0.005, {0, 100}, "A pair uses the geometric mean.");
    number_row("Restitution", shape.restitution, 0.005, {0, 10}, "A pair uses the larger.");
    if (button("Inspect this body", -FLT_MIN))
      bench.session.selection = {.bodies = {body.name}, .shape = contact.shapes[side]};
    ImGui::PopID();
    if (body != before) bench.attempt([&] { bench.session.change_body(before, body); });
  }
}

}  // namespace

void number_row(const char* name, double& value, double speed, const Range& range, const char* help) {
  row(name, help);
  number(name, value, speed, range);
}

void angle_row(const char* name, double& radians, const Range& range, const char* help) {
  double degrees = radians / degree;
  row(name, help);
  if (number(name, degrees, std::max(std::abs(degrees) / 300, 0.5), range)) radians = degrees * degree;
}

bool remove_button(const std::string& name) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - px(22));
  return icon_button(Icon::close, ("Remove " + name).c_str(), false, 22, palette::muted);
}

void vector_row(const char* name, scenes::Vec& value, const char* help) {
  row(name, help);
  number_pair(name, value.x, value.y, 0.02 * metre());
}

void toggle_row(const char* name, bool& value, const char* help) {
  row(name, help);
  toggle(name, value);
  tooltip(help);
}

void optional_row(const char* name, std::optional<double>& value, double first, const Range& range, const char* help) {
  bool given = value.has_value();
  row(name, help);
  if (toggle(printed("Use %s", name).c_str(), given)) value = given ? std::optional(first) : std::nullopt;
  if (!value) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  number(name, *value, std::max(std::abs(*value) / 100, 0.01), range);
}

void inspect_tab(Workbench& bench) {
  const Session& session = bench.session;
  const Selection& selection = session.selection;
  const Slot slot = selection.bodies.size() == 1 ? session.simulation().find_body(*selection.bodies.begin()) : no_slot;
  const Compact compact;
  if (session.run().figure().exists(slot)) {
    // A field that is being typed in must not carry its text over to the next body.
    ImGui::PushID(static_cast<int>(slot));
    body_inspector(bench, slot);
    ImGui::PopID();
  } else if (selection.bodies.size() > 1) {
    group_inspector(bench);
  } else if (const auto joint = selected_joint(session)) {
    ImGui::PushID(static_cast<int>(joint->slot));
    joint_inspector(bench, *joint);
    ImGui::PopID();
  } else if (const auto contact = selected_contact(session)) {
    contact_inspector(bench, *contact);
  } else if (session.editing() && selection.fluid && *selection.fluid < session.document().scene().fluids.size()) {
    water_inspector(bench, *selection.fluid);
  } else if (session.editing() && selection.label && *selection.label < session.document().scene().labels.size()) {
    label_inspector(bench, *selection.label);
  } else if (session.editing()) {
    scene_inspector(bench);
  } else {
    section(selection.empty() ? "Nothing is selected" : "It is not there at this step");
    paragraph(
        "Click a body or a joint in the scene. With the Contacts overlay on, a contact point can be clicked too.");
  }
  expectations_section(bench);
}

}  // namespace testbed::ui
