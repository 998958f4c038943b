#include "model/edits.hpp"

#include <functional>
#include <map>

namespace testbed {
namespace {

using NameVisitor = std::function<void(std::string&)>;

/// Hands out names that none of a list's objects has.
class Namer {
public:
  template <class Objects> explicit Namer(const Objects& objects) {
    for (const auto& object : objects) taken_.insert(object.name);
  }

  std::string like(const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    std::string fresh;
    do {
      fresh = stem + std::to_string(++last_number_[stem]);
    } while (!taken_.insert(fresh).second);
    return fresh;
  }

private:
  Names taken_;
  std::map<std::string, int> last_number_;
};

/// Visits the names of bodies and of joints that an object of any type holds.
template <class Object> void visit_names(Object& object, const NameVisitor& body, const NameVisitor& joint) {
  if constexpr (std::is_same_v<Object, scenes::TimedCommand>) {
    std::visit([&](auto& command) { visit_names(command, body, joint); }, object.command);
  } else if constexpr (std::is_same_v<Object, scenes::Joint>) {
    joint(object.name);
    for (std::string& name : object.bodies) body(name);
    for (std::string& name : object.joints) joint(name);
  } else if constexpr (std::is_same_v<Object, scenes::Body>) {
    body(object.name);
  } else {
    if constexpr (requires { body(object.body); }) {
      body(object.body);
    } else if constexpr (requires { object.body; }) {
      visit_names(object.body, body, joint);
    }
    if constexpr (requires { joint(object.joint); }) {
      joint(object.joint);
    } else if constexpr (requires { object.joint; }) {
      visit_names(object.joint, body, joint);
    }
  }
}

void each_list(Scene& scene, const auto& visit) {
  visit(scene.bodies);
  visit(scene.joints);
  visit(scene.controls);
  visit(scene.characters);
  visit(scene.script);
  visit(scene.expectations);
}

template <class Object> bool mentions(Object& object, const Names& bodies, const Names& joints) {
  bool found = false;
  visit_names(
      object, [&](const std::string& name) { found = found || bodies.contains(name); },
      [&](const std::string& name) { found = found || joints.contains(name); });
  return found;
}

void rename(Scene& scene, bool of_body, const std::string& from, const std::string& to) {
  const NameVisitor change = [&](std::string& name) { name = name == from ? to : name; };
  const NameVisitor keep = [](std::string&) {};
  if (to.empty()) throw InputError("A name cannot be empty.");
  if (of_body ? named(scene.bodies, to) != nullptr : named(scene.joints, to) != nullptr) {
    throw InputError("The name '" + to + "' is taken.");
  }
  each_list(scene, [&](auto& list) {
    for (auto& object : list) visit_names(object, of_body ? change : keep, of_body ? keep : change);
  });
  if (of_body) change(scene.follow);
}

/// Whether a point of the world lies in the box round one of the body's shapes.
bool covers(const scenes::Body& body, scenes::Vec world) {
  const Point local = Placement{point(body.position), direction_of(body.angle)}.to_local(point(world));
  for (const scenes::Shape& shape : body.shapes) {
    Bounds box;
    for (const scenes::Vec corner : shape.points) box.add(point(corner));
    if (box.empty()) box = {point(shape.center - shape.size * 0.5), point(shape.center + shape.size * 0.5)};
    if (box.grown(shape.radius + 1e-3).contains(local)) return true;
  }
  return false;
}

}  // namespace

Scene blank_scene() {
  Scene scene{.view = scenes::Region{{-10, -2}, {10, 12}}};
  scene.bodies.push_back({.name = "ground",
                          .type = BodyType::static_body,
                          .position = {0, -0.5},
                          .shapes = {{.type = scenes::ShapeKind::box, .size = {60, 1}}}});
  return scene;
}

std::string add_body(Scene& scene, scenes::Body body) {
  body.name = Namer(scene.bodies).like(body.name);
  return scene.bodies.emplace_back(std::move(body)).name;
}

std::string add_joint(Scene& scene, scenes::Joint joint) {
  joint.name = Namer(scene.joints).like(joint.name);
  return scene.joints.emplace_back(std::move(joint)).name;
}

std::string ground_body(Scene& scene) {
  for (const scenes::Body& body : scene.bodies) {
    if (body.type == BodyType::static_body) return body.name;
  }
  return add_body(scene, {.name = "ground", .type = BodyType::static_body});
}

bool has_two_anchors(JointType type) { return type == JointType::distance || type == JointType::pulley; }

void move_bodies(Scene& scene, const Names& bodies, const Motion& motion) {
  std::map<std::string, scenes::Body*> moved;
  for (scenes::Body& body : scene.bodies) {
    if (bodies.contains(body.name)) moved[body.name] = &body;
  }
  const auto carry = [&](scenes::Vec& place) { place = tidy(motion(point(place))); };
  for (scenes::Joint& joint : scene.joints) {
    const std::array held = {moved.contains(joint.bodies[0]), moved.contains(joint.bodies[1])};
    const bool whole = held[0] && held[1];
    // A shared anchor stays behind, as a pendulum's does, unless it sits on the second body, as a wheel's does.
    const bool shared_moves = whole || (held[1] && covers(*moved[joint.bodies[1]], joint.anchors[1]));
    for (size_t i = 0; i < 2; ++i) {
      if (has_two_anchors(joint.type) ? held[i] : shared_moves) carry(joint.anchors[i]);
      if (whole && joint.type == JointType::pulley) carry(joint.ground_anchors[i]);
    }
    const bool slides = joint.type == JointType::prismatic || joint.type == JointType::wheel;
    if (slides && held[0]) joint.axis = vec(rotate(point(joint.axis), direction_of(motion.angle)));
  }
  for (const auto& [name, body] : moved) {
    carry(body->position);
    body->angle += motion.angle;
  }
}

Names duplicate_bodies(Scene& scene, const Names& bodies, Point shift) {
  std::map<std::string, std::string> body_copy;
  std::map<std::string, std::string> joint_copy;
  Names copies;
  Namer body_namer(scene.bodies);
  for (size_t i = 0, count = scene.bodies.size(); i < count; ++i) {
    if (!bodies.contains(scene.bodies[i].name)) continue;
    scenes::Body body = scene.bodies[i];
    body.name = body_copy[scene.bodies[i].name] = body_namer.like(body.name);
    copies.insert(body.name);
    scene.bodies.push_back(std::move(body));
  }
  Namer joint_namer(scene.joints);
  for (const bool gears : {false, true}) {
    for (size_t i = 0, count = scene.joints.size(); i < count; ++i) {
      scenes::Joint joint = scene.joints[i];
      auto& ends = gears ? joint.joints : joint.bodies;
      const auto& copy = gears ? joint_copy : body_copy;
      if (!copy.contains(ends[0]) || !copy.contains(ends[1])) continue;
      ends = {copy.at(ends[0]), copy.at(ends[1])};
      joint.name = joint_copy[scene.joints[i].name] = joint_namer.like(joint.name);
      scene.joints.push_back(std::move(joint));
    }
  }
  move_bodies(scene, copies, {.shift = shift});
  return copies;
}

void remove_objects(Scene& scene, const Names& bodies, Names joints) {
  // Twice, since a gear goes with a joint that goes with a body.
  for (int pass = 0; pass < 2; ++pass) {
    for (scenes::Joint& joint : scene.joints) {
      if (mentions(joint, bodies, joints)) joints.insert(joint.name);
    }
    for (scenes::TimedCommand& entry : scene.script) {
      auto* creation = std::get_if<scenes::CreateJoint>(&entry.command);
      if (creation != nullptr && !creation->joint.name.empty() && mentions(entry, bodies, joints)) {
        joints.insert(creation->joint.name);
      }
    }
  }
  each_list(scene,
            [&](auto& list) { std::erase_if(list, [&](auto& object) { return mentions(object, bodies, joints); }); });
  if (bodies.contains(scene.follow)) scene.follow.clear();
}

void rename_body(Scene& scene, const std::string& from, const std::string& to) { rename(scene, true, from, to); }

void rename_joint(Scene& scene, const std::string& from, const std::string& to) { rename(scene, false, from, to); }

}  // namespace testbed
