// The tool that places joints of every kind, with settings that work as they are.
#include <algorithm>

#include "view/tools.hpp"

namespace testbed {
namespace {

/// `weight` is that of the second body.
scenes::Joint joint_of_kind(std::string_view kind, Point from, Point to, double weight, double metre) {
  using enum JointType;
  scenes::Joint joint{.name = lower_case(std::string(kind)), .anchors = {tidy(to), tidy(to)}};
  const auto* type = std::ranges::find(scenes::joint_type_names, joint.name);
  joint.type = type == scenes::joint_type_names.end() ? distance
                                                      : static_cast<JointType>(type - scenes::joint_type_names.begin());
  const double length = glm::distance(from, to);
  if (has_two_anchors(joint.type)) {
    if (length == 0) throw InputError("Drag from one end of the joint to the other.");
    joint.anchors[0] = tidy(from);
    joint.collide = true;
  }
  if (kind == "Rope") joint.limit = {0, tidy(length)};
  if (kind == "Spring") joint.spring = {2, 0.5};
  if (joint.type == prismatic) joint.axis = length > 0 ? tidy((to - from) / length) : scenes::Vec{1, 0};
  if (joint.type == wheel) {
    joint.axis = {0, 1};
    joint.spring = {4, 0.7};
    joint.limit = {-0.25 * metre, 0.25 * metre};
  }
  if (joint.type == pulley) {
    const double height = std::max(from.y, to.y) + 3 * metre;
    joint.ground_anchors = {tidy({from.x, height}), tidy({to.x, height})};
  }
  if (joint.type == motor) joint.spring = {3, 0.8};
  if (joint.type == motor || joint.type == friction) {
    joint.max_force = tidy(weight * (joint.type == motor ? 10 : 0.5));
    joint.max_torque = *joint.max_force * metre;
    joint.collide = true;
  }
  if (joint.type == mouse) {
    joint.anchors = {tidy(from), tidy(from)};
    joint.target = tidy(to);
  }
  if (joint.type == filter) joint.anchors = {};
  return joint;
}

/// Null unless the body's first shape is a circle.
const scenes::Shape* tyre_of(const scenes::Body* body) {
  const bool round = body != nullptr && !body->shapes.empty() && body->shapes[0].type == scenes::ShapeKind::circle;
  return round ? body->shapes.data() : nullptr;
}

Point hub_of(const scenes::Body& wheel) { return placement_of(wheel).to_world(point(wheel.shapes[0].center)); }

/// A moving body that the wheel overlaps, and that is no other wheel if there is a choice. Empty if there is none.
std::string chassis_of(const Session& session, const scenes::Body& wheel) {
  std::string found;
  for (const PickedShape& hit : shapes_at(session, hub_of(wheel), wheel.shapes[0].radius)) {
    const scenes::Body* body = named(session.document().scene().bodies, hit.body);
    if (body == &wheel || body->type == BodyType::static_body) continue;
    if (tyre_of(body) == nullptr) return hit.body;
    if (found.empty()) found = hit.body;
  }
  return found;
}

/// Whether a corner of one body lies inside the other, by more than resting on it explains.
bool is_sunk_in(const Session& session, const std::string& body, const std::string& other) {
  const Figure& figure = session.run().figure();
  const Slot slot = session.simulation().find_body(body);
  for (const Figure::Part& part : figure.parts_of(slot)) {
    for (const Point corner : std::span(part.convex.points).first(part.convex.count)) {
      const std::vector<PickedShape> hits =
          shapes_at(session, figure.placement(slot).to_world(corner), part.convex.radius - 0.02 * session.metre());
      if (std::ranges::count(hits, other, &PickedShape::body) > 0) return true;
    }
  }
  return false;
}

scenes::Joint gear_between(const Session& session, Point from, Point to, double margin) {
  scenes::Joint gear{.name = "gear",
                     .type = JointType::gear,
                     .joints = {joint_at(session, from, margin), joint_at(session, to, margin)}};
  for (const std::string& name : gear.joints) {
    const scenes::Joint* joint = named(session.document().scene().joints, name);
    const bool fits = joint != nullptr && (joint->type == JointType::revolute || joint->type == JointType::prismatic);
    if (!fits || gear.joints[0] == gear.joints[1]) {
      throw InputError("For a gear, drag from one revolute or prismatic joint to another.");
    }
  }
  return gear;
}

}  // namespace

void Tools::place_joint(Session& session, const ToolOptions& options) {
  if (work_handles(session, options)) return;
  if (pointer_.pressed) drag_ = Drag::draw;
  if (drag_ != Drag::draw || !pointer_.released) return;
  const std::string_view kind = joint_tool_names.at(options.joint_kind);
  const Scene& present = session.document().scene();
  const auto bodies_at = [&](Point place) {
    std::vector<std::string> names;
    for (const PickedShape& hit : shapes_at(session, place, 3 * pointer_.metres_per_point)) names.push_back(hit.body);
    return names;
  };

  scenes::Joint joint;
  if (kind == "Gear") {
    joint = gear_between(session, start_, pointer_.world, 12 * pointer_.metres_per_point);
  } else {
    // The second body, which the joint moves, comes first here.
    std::vector<std::string> ends = bodies_at(kind == "Mouse" ? start_ : pointer_.world);
    if (kind == "Wheel") {
      std::stable_partition(ends.begin(), ends.end(),
                            [&](const std::string& name) { return tyre_of(named(present.bodies, name)) != nullptr; });
    }
    if (kind == "Mouse") ends.resize(1);
    if (moved() && kind != "Mouse") {
      std::vector<std::string> first = bodies_at(start_);
      if (ends.size() > 1 && !first.empty()) std::erase(ends, first[0]);
      ends.resize(1);
      std::erase(first, ends[0]);
      ends.push_back(first.empty() ? "" : first[0]);
    }
    ends.resize(2);
    const scenes::Body* wheel = kind == "Wheel" ? named(present.bodies, ends[0]) : nullptr;
    if (tyre_of(wheel) != nullptr && ends[1].empty() && !moved()) ends[1] = chassis_of(session, *wheel);
    const auto moves = [&](const std::string& name) {
      return !name.empty() && named(present.bodies, name)->type != BodyType::static_body;
    };
    if (!moves(ends[0]) && !moves(ends[1])) throw InputError("A joint needs a body that moves under one of its ends.");

    // A wheel that turned about any other point would hop.
    const bool centred = tyre_of(wheel) != nullptr && options.snap;
    const Point to = centred ? hub_of(*wheel) : snapping(options).to_feature(session, pointer_.world);
    const Point from = moved() ? snapping(options).to_feature(session, start_) : to;
    const Slot carried = session.simulation().find_body(moves(ends[0]) ? ends[0] : ends[1]);
    joint = joint_of_kind(kind, from, to, 10 * metre_ * session.simulation().mass(carried).mass, metre_);
    joint.bodies = {ends[1], ends[0]};
  }
  std::string name;
  session.edit("joint", [&](Scene& scene) {
    for (size_t end = 0; end < 2; ++end) {
      if (!joint.bodies[end].empty() || joint.type == JointType::gear || joint.type == JointType::mouse) continue;
      joint.bodies[end] = ground_body(scene);
      // The ground is usually the floor too, which a body that is pinned in the air must not swing through.
      if (joint.type != JointType::filter && !is_sunk_in(session, joint.bodies[1 - end], joint.bodies[end]))
        joint.collide = true;
    }
    name = add_joint(scene, joint);
  });
  session.selection = {.joint = name};
  inspected_ = true;
}

}  // namespace testbed
