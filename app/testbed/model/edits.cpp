#include "model/edits.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "scenes/recording/compare.hpp"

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

  std::string keeping(const std::string& name) { return taken_.insert(name).second ? name : like(name); }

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
  visit(scene.hooks);
  visit(scene.labels);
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

/// Makes the keys, labels and expectations of one body act in the same way through another, which takes it in.
void hand_over(Scene& scene, const scenes::Body& from, const scenes::Body& to) {
  const auto names_it = [&](auto& object) { return mentions(object, {from.name}, {}); };
  if (std::ranges::any_of(scene.characters, names_it)) {
    throw InputError("'" + from.name + "' is a character, so it cannot become part of '" + to.name + "'.");
  }
  if (std::ranges::any_of(scene.script, names_it)) {
    throw InputError("The script acts on '" + from.name + "', so it cannot become part of '" + to.name + "'.");
  }
  const Point offset = point(from.position - to.position);
  for (scenes::Control& control : scene.controls) {
    if (names_it(control)) control.force = tidy(rotate(point(control.force), direction_of(from.angle - to.angle)));
  }
  for (scenes::Label& label : scene.labels) {
    if (names_it(label)) label.position = tidy(point(label.position) + offset);
  }
  for (scenes::Expectation& expectation : scene.expectations) {
    if (!names_it(expectation) || expectation.kind != scenes::Expectation::Kind::ends_in) continue;
    expectation.region = {tidy(point(expectation.region.lower) - offset),
                          tidy(point(expectation.region.upper) - offset)};
  }
}

}  // namespace

Scene blank_scene() {
  Scene scene{.view = scenes::Region{{-10, -2}, {10, 12}}};
  scene.bodies.push_back({.name = "ground",
                          .type = BodyType::static_body,
                          .position = {0, -0.5},
                          .shapes = {{.type = scenes::ShapeKind::box, .size = {200, 1}}}});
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

Scene copy_of(const Scene& scene, const Names& bodies) {
  Names others;
  for (const scenes::Body& body : scene.bodies) {
    if (!bodies.contains(body.name)) others.insert(body.name);
  }
  Scene copy{.bodies = scene.bodies,
             .joints = scene.joints,
             .controls = scene.controls,
             .characters = scene.characters,
             .hooks = scene.hooks,
             .labels = scene.labels};
  remove_objects(copy, others, {});
  std::erase_if(copy.labels, [&](const scenes::Label& label) { return !bodies.contains(label.body); });
  return copy;
}

Names paste(Scene& scene, Scene copy, Point shift) {
  std::map<std::string, std::string> body_names;
  std::map<std::string, std::string> joint_names;
  Names pasted;
  Namer body_namer(scene.bodies);
  Namer joint_namer(scene.joints);
  for (const scenes::Body& body : copy.bodies) pasted.insert(body_names[body.name] = body_namer.keeping(body.name));
  for (const scenes::Joint& joint : copy.joints) joint_names[joint.name] = joint_namer.keeping(joint.name);
  each_list(copy, [&](auto& list) {
    for (auto& object : list) {
      visit_names(
          object, [&](std::string& name) { name = body_names[name]; },
          [&](std::string& name) { name = joint_names[name]; });
    }
  });
  if (shift != Point(0)) move_bodies(copy, pasted, {.shift = shift});
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(scene.bodies, copy.bodies);
  append(scene.joints, copy.joints);
  append(scene.controls, copy.controls);
  append(scene.characters, copy.characters);
  append(scene.hooks, copy.hooks);
  append(scene.labels, copy.labels);
  return pasted;
}

Names duplicate_bodies(Scene& scene, const Names& bodies, Point shift) {
  return paste(scene, copy_of(scene, bodies), shift);
}

std::string merge_bodies(Scene& scene, const Names& bodies) {
  const auto first = std::ranges::find_if(scene.bodies, [&](const auto& body) { return bodies.contains(body.name); });
  if (first == scene.bodies.end()) throw InputError("Select the bodies to merge.");
  std::string kept = first->name;
  Names others = bodies;
  others.erase(kept);
  for (const scenes::Body& body : scene.bodies) {
    if (!others.contains(body.name)) continue;
    hand_over(scene, body, *first);
    for (const scenes::Shape& shape : body.shapes) {
      first->shapes.push_back(reframed(shape, placement_of(body), placement_of(*first)));
    }
  }
  std::erase_if(scene.bodies, [&](const scenes::Body& body) { return others.contains(body.name); });
  const NameVisitor repoint = [&](std::string& name) { name = others.contains(name) ? kept : name; };
  each_list(scene, [&](auto& list) {
    for (auto& object : list) visit_names(object, repoint, [](std::string&) {});
  });
  repoint(scene.follow);
  Names inner_joints;
  for (const scenes::Joint& joint : scene.joints) {
    if (joint.bodies[0] == kept && joint.bodies[1] == kept) inner_joints.insert(joint.name);
  }
  remove_objects(scene, {}, inner_joints);
  return kept;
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

void retime(Scene& scene, double from_hertz, double to_hertz) {
  scenes::retime(scene.script, from_hertz, to_hertz);
  for (scenes::Expectation& expectation : scene.expectations) {
    if (expectation.step) expectation.step = scenes::retimed(*expectation.step, from_hertz, to_hertz);
  }
}

void rename_body(Scene& scene, const std::string& from, const std::string& to) { rename(scene, true, from, to); }

void rename_joint(Scene& scene, const std::string& from, const std::string& to) { rename(scene, false, from, to); }

}  // namespace testbed
