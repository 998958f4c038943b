// The tools that edit the scene. A drag is only previewed, and becomes one edit when it ends.
#include <algorithm>
#include <numbers>

#include "view/tools.hpp"

namespace testbed {
namespace {

Point snapped(Point place, const ToolOptions& options) {
  return options.snap ? glm::round(place / options.grid) * options.grid : place;
}

Bounds selection_bounds(const Session& session) {
  Bounds box;
  for (const std::string& name : session.selection.bodies) {
    box.add(session.run().figure().bounds_of(session.simulation().find_body(name)));
  }
  return box;
}

void add_and_select(Session& session, const char* label, const scenes::Body& body) {
  std::string name;
  session.edit(label, [&](Scene& scene) { name = add_body(scene, body); });
  session.selection = {.bodies = {name}};
}

/// The names of the bodies at a point: those that move first, and of them the one drawn on top.
std::vector<std::string> bodies_at(const Session& session, Point place, double margin) {
  const Figure& figure = session.run().figure();
  std::vector<Slot> slots;
  for (const Figure::Part& part : figure.parts()) {
    if (!slots.empty() && slots.back() == part.body) continue;
    if (part.convex.distance_to(figure.placement(part.body).to_local(place)) <= margin) slots.push_back(part.body);
  }
  std::ranges::reverse(slots);
  std::stable_partition(slots.begin(), slots.end(),
                        [&](Slot slot) { return figure.bodies()[slot].type != BodyType::static_body; });
  std::vector<std::string> names;
  for (const Slot slot : slots) names.push_back(session.simulation().body_definition(slot).name);
  return names;
}

scenes::Joint joint_of_kind(std::string_view kind, Point from, Point to) {
  scenes::Joint joint{.name = lower_case(std::string(kind)), .anchors = {tidy(to), tidy(to)}};
  const double length = glm::distance(from, to);
  if (kind == "Weld") joint.type = JointType::weld;
  if (kind == "Prismatic" || kind == "Wheel") {
    joint.type = kind == "Wheel" ? JointType::wheel : JointType::prismatic;
    joint.axis = kind == "Wheel" ? scenes::Vec{0, 1} : length > 0 ? tidy((to - from) / length) : scenes::Vec{1, 0};
  }
  if (kind == "Distance" || kind == "Spring" || kind == "Rope") {
    if (length == 0) throw InputError("Drag from one end of the joint to the other.");
    joint.type = JointType::distance;
    joint.anchors[0] = tidy(from);
    joint.collide = true;
  }
  if (kind == "Rope") joint.limit = {0, tidy(length)};
  if (kind == "Spring" || kind == "Wheel") joint.spring = {kind == "Wheel" ? 4.0 : 2.0, 0.5};
  return joint;
}

}  // namespace

void Tools::select(Session& session, const ToolOptions& options) {
  Selection& selection = session.selection;
  if (pointer_.pressed) {
    const Selection hit = pick(session);
    drag_ = !hit.bodies.empty() ? Drag::move : !hit.joint.empty() ? Drag::anchor : Drag::frame;
    if (pointer_.shift && drag_ != Drag::anchor) {
      selection = {.bodies = selection.bodies};
      for (const std::string& name : hit.bodies) {
        if (selection.bodies.erase(name) == 0) selection.bodies.insert(name);
      }
    } else if (selection.bodies.size() < 2 || hit.bodies.empty() || !selection.bodies.contains(*hit.bodies.begin())) {
      selection = hit;
    }
    inspected_ = !hit.empty();
  }
  motion_ = {.shift = moved() ? snapped(pointer_.world - start_, options) : Point(0)};
  if (!pointer_.released || !moved()) return;

  if (drag_ == Drag::move) {
    session.edit("move", [&](Scene& scene) { move_bodies(scene, selection.bodies, motion_); });
  } else if (drag_ == Drag::anchor) {
    session.edit("move of anchor", [&](Scene& scene) {
      scenes::Joint* joint = named(scene.joints, selection.joint);
      if (joint == nullptr) return;
      const auto away = [&](size_t i) { return glm::distance(start_, point(joint->anchors[i])); };
      const size_t nearer = away(0) <= away(1) ? 0 : 1;
      joint->anchors[nearer] = tidy(snapped(pointer_.world, options));
      if (!has_two_anchors(joint->type)) joint->anchors[1 - nearer] = joint->anchors[nearer];
    });
  } else if (drag_ == Drag::frame) {
    const Bounds frame = Bounds::between(start_, pointer_.world);
    for (const scenes::Body& body : session.document().scene().bodies) {
      const Bounds box = session.run().figure().bounds_of(session.simulation().find_body(body.name));
      if (frame.contains(box.low) && frame.contains(box.high)) selection.bodies.insert(body.name);
    }
  }
}

void Tools::turn(Session& session, const ToolOptions& options) {
  Selection& selection = session.selection;
  if (pointer_.pressed) {
    const Selection hit = pick(session);
    if (!hit.bodies.empty() && !selection.bodies.contains(*hit.bodies.begin())) selection = hit;
    drag_ = selection.bodies.empty() ? Drag::none : Drag::turn;
    motion_ = {.pivot = selection_bounds(session).center()};
  }
  if (drag_ != Drag::turn) return;
  const double angle =
      std::remainder(angle_of(pointer_.world - motion_.pivot) - angle_of(start_ - motion_.pivot), 2 * std::numbers::pi);
  constexpr double notch = std::numbers::pi / 12;
  motion_.angle = !moved() ? 0 : options.snap ? std::round(angle / notch) * notch : tidy(angle);
  if (pointer_.released && motion_.angle != 0) {
    session.edit("rotation", [&](Scene& scene) { move_bodies(scene, selection.bodies, motion_); });
  }
}

void Tools::draw_shape(Session& session, const ToolOptions& options) {
  if (pointer_.pressed) drag_ = Drag::draw;
  if (drag_ != Drag::draw || !pointer_.released) return;
  const Point from = snapped(start_, options);
  const Point to = moved() ? snapped(pointer_.world, options) : from;
  scenes::Body body{.type = static_cast<BodyType>(options.body_type), .position = tidy(from)};
  if (tool_ == Tool::circle) {
    body.name = "circle";
    body.shapes = {{.radius = from == to ? 0.5 : tidy(glm::distance(from, to))}};
  } else {
    const Point size = from == to ? Point(1) : glm::abs(to - from);
    if (size.x == 0 || size.y == 0) throw InputError("A box needs both a width and a height.");
    body.name = "box";
    body.position = tidy((from + to) / 2.0);
    body.shapes = {{.type = scenes::ShapeKind::box, .size = tidy(size)}};
  }
  add_and_select(session, body.name.c_str(), body);
}

void Tools::add_corner(Session& session, const ToolOptions& options) {
  if (!pointer_.pressed) return;
  const Point corner = snapped(pointer_.world, options);
  const auto on = [&](Point other) {
    return corner == other || glm::distance(pointer_.world, other) < 6 * pointer_.metres_per_point;
  };
  if (corners_.size() > 2 && on(corners_.front())) return finish(session, options, true);
  if (!corners_.empty() && on(corners_.back())) return finish(session, options);
  corners_.push_back(corner);
}

bool Tools::drop_corner() {
  if (corners_.empty()) return false;
  corners_.pop_back();
  return true;
}

void Tools::finish(Session& session, const ToolOptions& options, bool loop) {
  const bool chain = tool_ == Tool::chain;
  if (corners_.size() < (chain ? 2U : 3U)) return;
  Bounds box;
  for (const Point corner : corners_) box.add(corner);
  scenes::Shape shape{.type = chain ? scenes::ShapeKind::chain : scenes::ShapeKind::polygon, .loop = chain && loop};
  for (const Point corner : corners_) shape.points.push_back(tidy(corner - box.center()));
  const char* name = chain ? "chain" : "outline";
  const BodyType type = chain ? BodyType::static_body : static_cast<BodyType>(options.body_type);
  add_and_select(session, name, {.name = name, .type = type, .position = tidy(box.center()), .shapes = {shape}});
  corners_.clear();
}

void Tools::place_joint(Session& session, const ToolOptions& options) {
  if (pointer_.pressed) drag_ = Drag::draw;
  if (drag_ != Drag::draw || !pointer_.released) return;
  const double margin = 3 * pointer_.metres_per_point;
  std::vector<std::string> ends = bodies_at(session, pointer_.world, margin);
  if (moved()) {
    const std::vector<std::string> first = bodies_at(session, start_, margin);
    if (!first.empty()) std::erase(ends, first[0]);
    ends.resize(1);
    ends.push_back(first.empty() ? "" : first[0]);
  }
  ends.resize(2);
  if (ends[0].empty() && ends[1].empty()) throw InputError("A joint needs a body under at least one of its ends.");

  const Point to = snapped(pointer_.world, options);
  scenes::Joint joint =
      joint_of_kind(joint_tool_names[options.joint_kind], moved() ? snapped(start_, options) : to, to);
  std::string name;
  session.edit("joint", [&](Scene& scene) {
    for (size_t i = 0; i < 2; ++i) joint.bodies[1 - i] = ends[i].empty() ? ground_body(scene) : ends[i];
    name = add_joint(scene, joint);
  });
  session.selection = {.joint = name};
}

void Tools::draw_edit_preview(Canvas& canvas, const Session& session, const ToolOptions& options) const {
  const Color color = palette::accent;
  const Paint paint{color.faded(0.22), color};
  const Point from = snapped(start_, options);
  const Point to = snapped(pointer_.world, options);
  if (drag_ == Drag::move || drag_ == Drag::turn) {
    const Figure& figure = session.run().figure();
    for (const std::string& name : session.selection.bodies) {
      const Slot slot = session.simulation().find_body(name);
      if (!figure.exists(slot)) continue;
      const Placement old = figure.placement(slot);
      const Placement next{motion_(old.position), rotate(old.rotation, direction_of(motion_.angle))};
      for (const Figure::Part& part : figure.parts_of(slot)) canvas.shape(part.convex, next, paint);
    }
  }
  if (drag_ == Drag::turn) canvas.dashes(motion_.pivot, pointer_.world, color);
  if (drag_ == Drag::frame) canvas.area(Bounds::between(start_, pointer_.world), {color.faded(0.08), color});
  if (drag_ == Drag::anchor) canvas.ring(to, color, 6);
  if (drag_ == Drag::draw && from != to) {
    if (tool_ == Tool::box) canvas.area(Bounds::between(from, to), paint);
    if (tool_ == Tool::circle) canvas.shape({.count = 1, .radius = glm::distance(from, to)}, {from}, paint);
    if (tool_ == Tool::joint) canvas.arrow(from, to, color, 2);
  }
  canvas.path(corners_, color, 2);
  for (const Point corner : corners_) canvas.ring(corner, color, 4);
  if (!corners_.empty() && pointer_.inside) canvas.dashes(corners_.back(), to, color, 1.5);
  if (tool_ >= Tool::box && pointer_.inside) canvas.dot(to, color, 3);
}

}  // namespace testbed
