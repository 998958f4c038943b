// Picking, and the tools that play with a running scene. Those that edit are in select_tools.cpp, draw_tools.cpp and
// joint_tool.cpp.
#include "view/tools.hpp"

#include <algorithm>
#include <numbers>

#include "scenes/model/units.hpp"

namespace testbed {
namespace {

constexpr double blast_points = 70;

bool edits(Tool tool) { return tool >= Tool::select; }

/// About `points` on the screen, but a size that the engine handles well in either number type.
double handy_size(const Pointer& pointer, double points, double metre) {
  return std::round(std::clamp(points * pointer.metres_per_point / metre, 0.1, 4.0) * 20) / 20 * metre;
}

scenes::Shape spawned_shape(int kind, double size, uint32_t serial) {
  using scenes::ShapeKind;
  switch (kind == 4 ? serial % 4 : kind) {
    case 0: return {.type = ShapeKind::box, .size = {size, size}};
    case 1: return {.type = ShapeKind::circle, .radius = size / 2};
    case 2: return {.type = ShapeKind::capsule, .radius = size / 4, .points = {{-size * 0.4, 0}, {size * 0.4, 0}}};
    default: break;
  }
  scenes::Shape shape{.type = ShapeKind::polygon};
  const uint32_t corners = std::array{5, 3, 6}[serial % 3];
  for (uint32_t i = 0; i < corners; ++i) {
    shape.points.push_back(tidy(0.6 * size * direction_of(2 * std::numbers::pi * i / corners)));
  }
  return shape;
}

std::string steering_hint(const Session& session) {
  std::string keys;
  for (size_t i = 0; i < scenes::key_names.size(); ++i) {
    const auto key = static_cast<scenes::Key>(i);
    if (session.answers_key(key))
      (keys += keys.empty() ? "" : ", ") += key == scenes::Key::jump ? "Space" : title_of(scenes::key_names[i]);
  }
  return "Keys: " + keys + ". Drag a body to pull it.";
}

}  // namespace

double usual_density(const Session& session) {
  return scenes::units_of(session.document().scene()).factor(topple::Dimension::density);
}

std::optional<scenes::ContactView> selected_contact(const Session& session) {
  if (!session.selection.contact) return std::nullopt;
  const auto& [names, shapes] = *session.selection.contact;
  const std::array bodies = {session.simulation().find_body(names[0]), session.simulation().find_body(names[1])};
  std::vector<scenes::ContactView> contacts;
  session.simulation().contacts(contacts);
  for (const scenes::ContactView& contact : contacts) {
    if (contact.bodies == bodies && contact.shapes == shapes) return contact;
  }
  return std::nullopt;
}

std::optional<scenes::JointView> selected_joint(const Session& session) {
  if (session.selection.joint.empty()) return std::nullopt;
  const Slot slot = session.simulation().find_joint(session.selection.joint);
  std::vector<scenes::JointView> joints;
  session.simulation().joints(joints);
  for (const scenes::JointView& joint : joints) {
    if (slot != no_slot && joint.slot == slot) return joint;
  }
  return std::nullopt;
}

std::vector<PickedShape> shapes_at(const Session& session, Point place, double margin) {
  const Figure& figure = session.run().figure();
  std::vector<const Figure::Part*> parts;
  for (const Figure::Part& part : figure.parts()) {
    if (part.convex.distance_to(figure.placement(part.body).to_local(place)) > margin) continue;
    if (!parts.empty() && parts.back()->body == part.body) parts.pop_back();
    parts.push_back(&part);
  }
  std::ranges::reverse(parts);
  std::stable_partition(parts.begin(), parts.end(),
                        [&](const auto* part) { return figure.bodies()[part->body].type != BodyType::static_body; });
  std::vector<PickedShape> found;
  for (const Figure::Part* part : parts) {
    const std::string& name = session.simulation().body_definition(part->body).name;
    if (!session.hidden.contains(name)) found.push_back({name, part->shape});
  }
  return found;
}

std::string joint_at(const Session& session, Point place, double margin) {
  std::vector<scenes::JointView> joints;
  session.simulation().joints(joints);
  std::string found;
  for (const scenes::JointView& joint : joints) {
    if (joint.slot == no_slot || joint.type == JointType::gear || joint.type == JointType::filter) continue;
    const scenes::Joint& definition = session.simulation().joint_definition(joint.slot);
    const auto hidden = [&](const std::string& body) { return session.hidden.contains(body); };
    if (session.editing() && std::ranges::any_of(definition.bodies, hidden)) continue;
    const Point a = point(joint.anchors[0]);
    const Point b = point(joint.anchors[1]);
    const double away = joint.type == JointType::distance ? distance_to_segment(place, a, b)
                                                          : std::min(glm::distance(place, a), glm::distance(place, b));
    if (away >= margin) continue;
    margin = away;
    found = definition.name;
  }
  return found;
}

void Tools::choose(Session& session, Tool tool) {
  session.set_editing(edits(tool));
  cancel();
  tool_ = tool;
}

bool Tools::cancel() {
  if (drag_ == Drag::grab || (drag_ == Drag::none && corners_.empty())) return false;
  drag_ = Drag::none;
  corners_.clear();
  return true;
}

void Tools::update(Session& session, const Pointer& pointer, const ToolOptions& options) {
  pointer_ = pointer;
  metre_ = session.metre();
  if (drag_ == Drag::grab && (!pointer.down || tool_ != Tool::grab)) {
    drag_ = Drag::none;
    if (!session.editing()) session.command(scenes::Release{});
  }
  if (session.editing() != edits(tool_)) {
    cancel();
    tool_ = session.editing() ? Tool::select : Tool::grab;
  }
  if (!pointer.down && !pointer.released) drag_ = Drag::none;
  if (pointer.pressed) start_ = pointer.world;
  handles_.clear();
  switch (tool_) {
    case Tool::grab: return grab(session, options);
    case Tool::shoot: return shoot(session);
    case Tool::spawn: return spawn(session, options);
    case Tool::blast: return blast(session);
    case Tool::select: return select(session, options);
    case Tool::turn:
    case Tool::scale: return turn_or_scale(session, options);
    case Tool::tiles: return paint_tiles(session, options);
    case Tool::water: return add_water(session, options);
    case Tool::character: return place_character(session, options);
    case Tool::label: return place_label(session);
    case Tool::box:
    case Tool::capsule:
    case Tool::circle: return draw_shape(session, options);
    case Tool::outline:
    case Tool::chain: return add_corner(session, options);
    case Tool::joint: return place_joint(session, options);
  }
}

Selection Tools::pick(const Session& session) const {
  const Simulation& simulation = session.simulation();
  const auto name_of = [&](Slot body) { return simulation.body_definition(body).name; };
  Selection found;
  double nearest = 6 * pointer_.metres_per_point;
  const auto nearer = [&](double distance) { return distance < nearest && ((nearest = distance), true); };

  found.joint = joint_at(session, pointer_.world, nearest);
  std::vector<scenes::ContactView> contacts;
  if (pointer_.contacts_shown) simulation.contacts(contacts);
  for (const scenes::ContactView& contact : contacts) {
    for (int i = 0; i < contact.count; ++i) {
      if (!nearer(glm::distance(pointer_.world, point(contact.points[i].position)))) continue;
      found = {.contact = {{{name_of(contact.bodies[0]), name_of(contact.bodies[1])}, contact.shapes}}};
    }
  }
  if (!found.empty()) return found;
  if (session.editing()) {
    const Scene& scene = session.document().scene();
    for (size_t i = 0; i < scene.labels.size(); ++i) {
      const Point away = glm::abs(pointer_.world - place_of(session, scene.labels[i])) / pointer_.metres_per_point;
      if (away.y < 9 && away.x < 6 + 3.2 * static_cast<double>(scene.labels[i].text.size())) return {.label = i};
    }
    for (const double margin : {0.0, 4 * pointer_.metres_per_point}) {
      for (const PickedShape& hit : shapes_at(session, pointer_.world, margin)) {
        if (!session.locked.contains(hit.body)) return {.bodies = {hit.body}, .shape = hit.shape};
      }
    }
    for (size_t i = 0; i < scene.fluids.size(); ++i) {
      if (bounds(scene.fluids[i].region).contains(pointer_.world)) return {.fluid = i};
    }
    return {};
  }
  const auto hit = simulation.pick(vec(pointer_.world), 4 * pointer_.metres_per_point);
  return hit ? Selection{.bodies = {name_of(hit->body)}, .shape = hit->shape} : Selection{};
}

void Tools::grab(Session& session, const ToolOptions& options) {
  const Simulation& simulation = session.simulation();
  const Figure& figure = session.run().figure();
  if (pointer_.pressed) {
    drag_ = Drag::undecided;
    held_.clear();
    const auto hit = simulation.pick(vec(pointer_.world), 5 * pointer_.metres_per_point);
    if (hit && simulation.body(hit->body).type == BodyType::dynamic) {
      held_ = simulation.body_definition(hit->body).name;
      held_at_ = figure.placement(hit->body).to_local(pointer_.world);
    }
  }
  // A mere click must not become a command, which would wake the body and cut off a rewound future.
  if (drag_ == Drag::undecided && pointer_.down && moved()) {
    const Slot slot = held_.empty() ? no_slot : simulation.find_body(held_);
    drag_ = figure.exists(slot) ? Drag::grab : Drag::pan;
    if (drag_ == Drag::grab) {
      const scenes::BodyView body = simulation.body(slot);
      last_sent_ = Placement{point(body.position), point(body.rotation)}.to_world(held_at_);
      session.command(scenes::Grab{held_, tidy(last_sent_), grab_strengths.at(options.grab_strength)});
    }
  }
  if (drag_ == Drag::grab && pointer_.world != last_sent_) session.drag_to(last_sent_ = pointer_.world);
  if (drag_ == Drag::undecided && pointer_.released) {
    session.selection = pick(session);
    if (session.selection.empty() && !held_.empty()) session.selection = {.bodies = {held_}};
    inspected_ = !session.selection.empty();
  }
}

void Tools::shoot(Session& session) {
  if (pointer_.pressed) drag_ = Drag::aim;
  if (drag_ != Drag::aim || !pointer_.released) return;
  const Point size = pointer_.visible.size();
  const Point from = moved() ? start_ : Point(pointer_.visible.low.x + 0.05 * size.x, pointer_.world.y + 0.1 * size.y);
  // It reaches the pointer in this time, whatever the gravity.
  const double flight = std::max(0.3, glm::distance(from, pointer_.world) / (150 * metre_));
  const Point velocity =
      (pointer_.world - from) / flight - point(session.simulation().settings().gravity) * flight / 2.0;
  const scenes::Shape ball{
      .radius = handy_size(pointer_, 20, metre_) / 2, .density = 12 * usual_density(session), .restitution = 0.1};
  session.command(
      scenes::CreateBody{{.position = tidy(from), .velocity = tidy(velocity), .bullet = true, .shapes = {ball}}});
}

void Tools::spawn(Session& session, const ToolOptions& options) {
  const double size = handy_size(pointer_, 28, metre_);
  const bool poured = drag_ == Drag::pour && glm::distance(pointer_.world, last_sent_) > 1.4 * size;
  if (!pointer_.pressed && !poured) return;
  drag_ = Drag::pour;
  last_sent_ = pointer_.world;
  scenes::Shape shape = spawned_shape(options.spawn_kind, size, spawned_++);
  shape.density = usual_density(session);
  session.command(scenes::CreateBody{{.position = tidy(pointer_.world), .shapes = {shape}}});
}

void Tools::blast(Session& session) const {
  if (!pointer_.pressed) return;
  const double radius = tidy(std::min(blast_points * pointer_.metres_per_point, 50 * metre_));
  const double strength = std::min(5 * radius / metre_, 40.0) * usual_density(session) * metre_ * metre_;
  session.command(scenes::Explode{tidy(pointer_.world), radius, radius, tidy(strength)});
}

void Tools::draw(Canvas& canvas, const Session& session, const ToolOptions& options) const {
  const Figure& figure = session.run().figure();
  for (const std::string& name : session.selection.bodies) {
    const Slot slot = session.simulation().find_body(name);
    if (!figure.exists(slot) || (session.editing() && session.hidden.contains(name))) continue;
    const std::span<const Figure::Part> parts = figure.parts_of(slot);
    draw_outline(canvas, parts, figure.placement(slot), palette::white, 1.25);
    for (size_t i = 0; session.selection.bodies.size() == 1 && i < parts.size(); ++i) {
      if (parts[i].shape != session.selection.shape) continue;
      draw_outline(canvas, parts.subspan(i, 1), figure.placement(slot), palette::white, 2.25);
    }
    if (parts.empty()) canvas.ring(figure.placement(slot).position, palette::white, 5);
  }
  if (const auto joint = selected_joint(session)) {
    for (const Slot body : joint->bodies) {
      if (figure.exists(body))
        draw_outline(canvas, figure.parts_of(body), figure.placement(body), palette::white.faded(0.6), 1.25);
    }
    for (size_t i = 0; i < 2; ++i) canvas.ring(figure.carried(joint->bodies[i], joint->anchors[i]), palette::white, 7);
  }
  if (const auto contact = selected_contact(session)) {
    for (int i = 0; i < contact->count; ++i) canvas.ring(point(contact->points[i].position), palette::white, 6);
  }

  if (drag_ == Drag::aim && moved()) {
    canvas.arrow(start_, pointer_.world, palette::orange, 2);
    canvas.dot(start_, palette::orange, 6);
  }
  if (tool_ == Tool::blast && pointer_.inside) {
    canvas.arc(pointer_.world, canvas.metres(blast_points), 0, 2 * std::numbers::pi, palette::vermilion);
  }
  if (edits(tool_)) draw_edit_preview(canvas, session, options);
  if (edits(tool_)) draw_handles(canvas, session, options);
}

std::string Tools::hint(const Session& session, const ToolOptions& options) const {
  if (const Handle* handle = drag_ == Drag::handle ? &held_handle_ : handle_under_pointer()) {
    if (drag_ == Drag::handle && !refusal_.empty()) return refusal_;
    if (handle->adds) return "Drag to add a vertex here.";
    return "Drag the handle: " + handle->name + (handle->remove ? ". Ctrl+click removes it." : ".");
  }
  if (tool_ == Tool::joint) {
    const std::string_view kind = joint_tool_names.at(options.joint_kind);
    if (kind == "Gear") return "Drag from one revolute or prismatic joint to another.";
    if (kind == "Wheel") return "Click a wheel that overlaps its chassis, or drag from the chassis to the wheel.";
    if (kind == "Mouse") return "Click a body to hold it there, or drag from it to where it is pulled.";
    if (kind == "Prismatic") return "Drag along the way that it slides, and let go on the body that slides.";
    if (kind == "Distance" || kind == "Spring" || kind == "Rope" || kind == "Pulley") {
      return "Drag from one body to another. An end on nothing is fixed to the ground.";
    }
  }
  const Scene& scene = session.document().scene();
  if (tool_ == Tool::grab && (!scene.controls.empty() || !scene.characters.empty())) {
    return steering_hint(session);
  }
  return tool_infos[static_cast<size_t>(tool_)].hint;
}

}  // namespace testbed
