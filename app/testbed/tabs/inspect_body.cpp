// The inspector of a body and its shapes. It alters a copy, and hands the session the difference.
#include "scenes/model/options.hpp"
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

/// A chain's edges share its material, until they are given their own.
void surface_rows(scenes::Shape& chain, size_t point) {
  bool own = !chain.surfaces.empty();
  toggle_row("Edges differ", own, "Gives each edge its own surface, in place of the shape's.");
  const size_t edges = chain.points.size() - (chain.loop ? 0 : 1);
  chain.surfaces.resize(own ? edges : 0,
                        {chain.friction, chain.restitution, chain.rolling_resistance, chain.surface_speed});
  if (!own) return;
  scenes::Surface& surface = chain.surfaces[std::min(point, edges - 1)];
  const char* help = "Of the edge that starts at the point above.";
  number_row("Edge friction", surface.friction, 0.005, {0, 100}, help);
  number_row("Edge restitution", surface.restitution, 0.005, {0, 10}, help);
  number_row("Edge rolling", surface.rolling_resistance, 0.005, {0, 100}, help);
  number_row("Edge speed", surface.surface_speed, 0.02, {0, 0, "m/s"}, help);
}

void form_rows(scenes::Shape& shape, bool editing) {
  using scenes::ShapeKind;
  const bool round = shape.type == ShapeKind::circle || shape.type == ShapeKind::capsule;
  if (shape.type == ShapeKind::box) {
    row("Size", "The whole width and height.");
    number_pair("Size", shape.size.x, shape.size.y, 0.01 * metre(), {0.01, no_limit});
    angle_row("Tilt", shape.angle);
  }
  if (round) number_row("Radius", shape.radius, 0.005, {0.005, no_limit, "m"});
  if (shape.type == ShapeKind::box || shape.type == ShapeKind::polygon) {
    number_row("Rounding", shape.radius, 0.005, {0, no_limit, "m"}, "Rounds the shape outwards.");
  }
  if (shape.type == ShapeKind::box || shape.type == ShapeKind::circle)
    vector_row("Centre", shape.center, "In the body's frame.");
  if (shape.type == ShapeKind::chain) {
    toggle_row("Loop", shape.loop);
    toggle_row("One sided", shape.one_sided, "Solid only on the right of the way that its points run.");
  }
  if (shape.type == ShapeKind::tile_grid) {
    fact("Tiles", printed("%u by %zu", shape.columns, shape.tiles.size() / shape.columns));
    const Disabled fixed_for_a_run(!editing);
    row("One tile", "Its width and height.");
    number_pair("One tile", shape.size.x, shape.size.y, 0.01 * metre(), {0.01, no_limit});
    vector_row("Corner", shape.center, "The lower left, in the body's frame.");
  }
  if (shape.points.empty()) return;
  static int chosen = 1;
  const int count = static_cast<int>(shape.points.size());
  chosen = std::min(chosen, count);
  row("Point");
  slider("Point", chosen, 1, count, printed("of %d", count).c_str());
  vector_row("Its place", shape.points[chosen - 1], "In the body's frame.");
  if (shape.type == ShapeKind::chain) surface_rows(shape, chosen - 1);
}

Range range_of(const topple::FieldInfo& info) {
  const topple::FieldInfo unbounded;
  const char* unit = std::string_view(info.unit) == "1/s" ? "/s" : info.unit;
  if (info.lowest == unbounded.lowest) return {0, 0, unit};
  return {info.lowest, info.highest == unbounded.highest ? no_limit : info.highest, unit};
}

// The row of one field of a table, by its type.
void option_row(const topple::FieldInfo& info, bool& value) {
  toggle_row(title_of(info.name).c_str(), value, info.help);
}
void option_row(const topple::FieldInfo& info, scenes::Vec& value) {
  vector_row(title_of(info.name).c_str(), value, info.help);
}

void option_row(const topple::FieldInfo& info, double& value) {
  const double speed = std::max(std::abs(value) / 100, info.slider_highest / 200);
  number_row(title_of(info.name).c_str(), value, speed, range_of(info), info.help);
}

void option_row(const topple::FieldInfo& info, std::optional<double>& value) {
  const bool turns = std::string_view(info.unit) == "rad/s";
  const double unit = turns ? degree : 1;
  const std::optional<double> before = value ? std::optional(*value / unit) : std::nullopt;
  std::optional<double> shown = before;
  optional_row(title_of(info.name).c_str(), shown, info.slider_highest / unit,
               turns ? Range{0, no_limit, "°/s"} : range_of(info), info.help);
  if (shown != before) value = shown ? std::optional(*shown * unit) : std::nullopt;
}

/// The filter's bits have rows of their own.
template <std::integral Bits> void option_row(const topple::FieldInfo& /*info*/, Bits& /*value*/) {}

void material_rows(Workbench& bench, scenes::Shape& shape) {
  scenes::each_shape_option([&](const topple::FieldInfo& info, auto member) { option_row(info, shape.*member); });
  layer_rows(bench, &shape.category, shape.mask);
  double group = shape.group;
  number_row("Group", group, 0.05, {-32768, 32767, "", true},
             "One positive group always collides, one negative never.");
  shape.group = static_cast<int32_t>(group);
}

void shape_rows(Workbench& bench, Slot slot, scenes::Body& body) {
  Session& session = bench.session;
  if (body.shapes.empty()) return;
  const int count = static_cast<int>(body.shapes.size());
  int number = std::min(static_cast<int>(session.selection.shape) + 1, count);
  section(printed(
      "Shape: %s",
      lower_case(title_of(scenes::shape_kind_names[static_cast<size_t>(body.shapes[number - 1].type)])).c_str()));
  if (count > 1) {
    row("Shape");
    slider("Shape", number, 1, count, printed("of %d", count).c_str());
  }
  session.selection.shape = number - 1;
  if (!session.simulation().has_shape(slot, number - 1)) return paragraph("This shape has been removed.");
  if (count > 1 && session.editing() && button("Remove this shape", -FLT_MIN)) {
    body.shapes.erase(body.shapes.begin() + number - 1);
    return;
  }
  form_rows(body.shapes[number - 1], session.editing());
  material_rows(bench, body.shapes[number - 1]);
}

void mass_rows(scenes::Body& body, const scenes::Mass& mass) {
  std::optional<double> given = body.mass ? std::optional(body.mass->mass) : std::nullopt;
  const std::optional<double> before = given;
  optional_row("Own mass", given, mass.mass > 0 ? mass.mass : 1, {0.0001, no_limit, "kg"},
               "In place of what the shapes' density gives.");
  if (given != before) {
    const double inertia = mass.mass > 0 ? mass.inertia * given.value_or(0) / mass.mass : 0;
    body.mass = given ? std::optional(scenes::Mass{*given, mass.center, inertia}) : std::nullopt;
  }
  if (!body.mass) return;
  vector_row("Its centre", body.mass->center, "In the body's frame.");
  number_row("Inertia", body.mass->inertia, std::max(body.mass->inertia / 100, 0.001), {0, no_limit, "kg m²"},
             "Zero keeps the body from being turned.");
}

void option_rows(scenes::Body& body) {
  scenes::each_body_option([&](const topple::FieldInfo& info, auto member) { option_row(info, body.*member); });
  toggle_row("Awake", body.awake);
  toggle_row("Enabled", body.enabled, "A disabled body keeps its shapes and joints but takes no part.");
}

void kind_rows(const Session& session, scenes::Body& body) {
  int type = static_cast<int>(body.type);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  segments("Type", type, std::array{"Static", "Kinematic", "Dynamic"});
  body.type = static_cast<BodyType>(type);
  if (!session.editing()) return;
  row("Colour");
  color_field("Colour", body.color);
}

void watch_buttons(Workbench& bench, Slot slot, const std::string& name) {
  const bool followed = bench.stage.followed == name;
  const bool trailed = bench.session.run().trails().contains(slot);
  if (shared_button("Follow", 0, 3, followed)) bench.stage.followed = followed ? "" : name;
  tooltip("The view keeps this body in sight.");
  if (shared_button("Trail", 1, 3, trailed)) bench.session.run().set_trail(slot, !trailed);
  tooltip("Draws the path of its centre of mass.");
  if (shared_button("Delete", 2, 3)) perform(action("Delete"), bench);
}

}  // namespace

void group_inspector(Workbench& bench) {
  Session& session = bench.session;
  section(count_text(session.selection.bodies.size()) + " bodies");
  if (session.editing()) {
    for (int i = 0; i < 3; ++i) {
      const char* label = std::array{"Duplicate", "Mirror left and right", "Merge into one body"}[i];
      if (shared_button(std::array{"Duplicate", "Mirror", "Merge"}[i], i, 4)) perform(action(label), bench);
      tooltip(label, shortcut_text(action(label).key));
    }
  }
  if (shared_button("Delete", session.editing() ? 3 : 0, session.editing() ? 4 : 1)) perform(action("Delete"), bench);
  if (session.selection.bodies.size() < 2) return;
  const Slot slot = session.simulation().find_body(*session.selection.bodies.begin());
  if (!session.run().figure().exists(slot)) return;

  const scenes::Body before = session.present_body(slot);
  scenes::Body body = before;
  paragraph("These are the values of " + body.name + ". One that you change goes to all of them.");
  kind_rows(session, body);
  if (!body.shapes.empty()) {
    section("All their shapes");
    material_rows(bench, body.shapes[0]);
  }
  section("Options");
  option_rows(body);
  if (body != before) bench.attempt([&] { session.change_selected_bodies(before, body); });
}

void body_inspector(Workbench& bench, Slot slot) {
  Session& session = bench.session;
  const scenes::Body before = session.present_body(slot);
  const scenes::Mass mass = session.simulation().mass(slot);
  scenes::Body body = before;
  std::string name = body.name;
  section(session.editing() ? "Body" : name);
  if (session.editing()) {
    row("Name");
    settled_text_field("Name", name);
  }
  kind_rows(session, body);
  vector_row("Position", body.position, "Of its origin.");
  angle_row("Angle", body.angle);
  if (body.type != BodyType::static_body) {
    vector_row("Velocity", body.velocity, "Of its centre of mass.");
    angle_row("Spin", body.angular_velocity, {0, 0, "°/s"});
  }
  if (body.type == BodyType::dynamic) {
    fact("Mass", printed("%.5g kg", mass.mass));
    fact("Inertia", printed("%.5g %s", mass.inertia, own_unit("kg m²")));
  }
  if (const scenes::BodyView view = session.simulation().body(slot);
      view.type == BodyType::dynamic && !session.editing()) {
    fact("Its island", !view.awake ? "asleep"
                       : view.substeps == 0
                           ? "not solved yet"
                           : effort_text(view.substeps, view.effort_reason, session.simulation().settings()));
  }
  gap(5);
  watch_buttons(bench, slot, before.name);
  if (session.selection.empty()) return;
  shape_rows(bench, slot, body);
  if (body.type != BodyType::static_body) {
    section("Options");
    mass_rows(body, mass);
    option_rows(body);
  }
  if (body != before) bench.attempt([&] { session.change_body(before, body); });
  if (session.editing()) role_sections(bench, body);
  if (name == before.name) return;
  bench.attempt([&] { session.rename_body(before.name, name); });
}

}  // namespace testbed::ui
