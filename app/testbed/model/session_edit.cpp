// The session's changes: edits to the scene, or their counterparts as commands to the run.
#include "model/session.hpp"

namespace testbed {
namespace {

/// A key that is left to the preset has no value of its own.
std::optional<scenes::WorldValue> stated_value(const scenes::WorldKey& key, const scenes::WorldSettings& settings) {
  return key.stated(settings) ? std::optional(key.get(settings)) : std::nullopt;
}

scenes::Shape with_form_of(scenes::Shape shape, const scenes::Shape& form) {
  shape.radius = form.radius;
  shape.center = form.center;
  shape.size = form.size;
  shape.angle = form.angle;
  shape.points = form.points;
  shape.loop = form.loop;
  return shape;
}

std::vector<scenes::Command> commands_between(const scenes::Body& before, const scenes::Body& after) {
  std::vector<scenes::Command> commands;
  scenes::Body rest = after;
  const auto changed = [&](auto field) { return std::exchange(rest.*field, before.*field) != before.*field; };
  using scenes::Body;
  const std::string& name = before.name;
  const bool moved = changed(&Body::position);
  if (changed(&Body::angle) || moved) commands.emplace_back(scenes::SetPosition{name, after.position, after.angle});
  if (changed(&Body::type)) commands.emplace_back(scenes::SetType{name, after.type});
  if (changed(&Body::velocity)) commands.emplace_back(scenes::SetVelocity{name, after.velocity});
  if (changed(&Body::angular_velocity)) commands.emplace_back(scenes::SetAngularVelocity{name, after.angular_velocity});
  if (changed(&Body::awake)) commands.emplace_back(scenes::SetAwake{name, after.awake});
  if (changed(&Body::enabled)) commands.emplace_back(scenes::SetEnabled{name, after.enabled});
  if (changed(&Body::mass)) commands.emplace_back(scenes::SetMass{name, after.mass});
  if (changed(&Body::shapes)) {
    for (uint32_t i = 0; i < before.shapes.size(); ++i) {
      const scenes::Shape reformed = with_form_of(before.shapes[i], after.shapes[i]);
      if (reformed != before.shapes[i]) commands.emplace_back(scenes::SetGeometry{name, i, after.shapes[i]});
      if (reformed != after.shapes[i]) commands.emplace_back(scenes::SetMaterial{name, i, after.shapes[i]});
    }
  }
  if (rest != before) {
    rest.shapes.clear();
    commands.emplace_back(scenes::SetBody{rest});
  }
  return commands;
}

}  // namespace

void carry_changes(scenes::WorldSettings& settings, const scenes::WorldSettings& before,
                   const scenes::WorldSettings& after) {
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const std::optional<scenes::WorldValue> value = stated_value(key, after);
    if (value != stated_value(key, before)) value ? key.set(settings, *value) : key.reset(settings);
  }
}

void Session::set_editing(bool editing) {
  if (editing == editing_) return;
  if (editing) show_edit(document_.scene());
  set_paused(editing);
  editing_ = editing;
}

/// Runs `next`, which is about to become the document's scene, with the settings that were chosen and it leaves alone.
void Session::show_edit(const Scene& next) {
  Scene scene = next;
  scene.world = run_->chosen_settings();
  carry_changes(scene.world, document_.scene().world, next.world);
  scenes::SimulationOptions options = options_;
  options.number = simulation().options().number;
  start(std::move(scene), options, true);
}

void Session::edit(const std::string& label, const std::function<void(Scene&)>& change) {
  Scene scene = document_.scene();
  change(scene);
  if (scene == document_.scene()) return;
  show_edit(scene);
  document_.commit(std::move(scene), label, gesture_);
  editing_ = paused_ = true;
}

void Session::undo(int direction) {
  const Scene* next = document_.neighbour(direction);
  if (next == nullptr) return;
  Scene rest = *next;
  rest.expectations = document_.scene().expectations;
  if (rest == document_.scene()) {
    run_->set_expectations(next->expectations);
  } else {
    show_edit(*next);
    editing_ = paused_ = true;
  }
  document_.go(direction);
  std::erase_if(selection.bodies, [&](const std::string& name) { return simulation().find_body(name) == no_slot; });
}

void Session::set_world(const scenes::WorldSettings& settings) {
  const scenes::WorldSettings before = simulation().settings();
  if (editing_) {
    Scene scene = document_.scene();
    scene.world = settings;
    start(scene, options_, true);
    if (settings != document_.scene().world) document_.commit(std::move(scene), "settings", gesture_);
    return;
  }
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const std::optional<scenes::WorldValue> value = stated_value(key, settings);
    if (value != stated_value(key, before)) command(scenes::SetWorld{key.name, value});
  }
}

void Session::set_expectations(const std::vector<scenes::Expectation>& expectations) {
  Scene scene = document_.scene();
  scene.expectations = expectations;
  document_.commit(std::move(scene), "expectations", gesture_);
  run_->set_expectations(expectations);
}

scenes::Body Session::present_body(Slot slot) const {
  scenes::Body body = simulation().body_definition(slot);
  if (editing_) return body;
  const scenes::BodyView view = simulation().body(slot);
  body.type = view.type;
  body.position = view.position;
  body.angle = view.angle;
  body.velocity = view.velocity;
  body.angular_velocity = view.angular_velocity;
  body.awake = view.awake;
  body.enabled = view.enabled;
  return body;
}

void Session::change_body(const scenes::Body& before, const scenes::Body& after) {
  if (!editing_) {
    for (const scenes::Command& change : commands_between(before, after)) command(change);
    return;
  }
  edit("change of body", [&](Scene& scene) {
    if (after.position != before.position || after.angle != before.angle) {
      const Point pivot = point(before.position);
      move_bodies(scene, {before.name}, {point(after.position) - pivot, pivot, after.angle - before.angle});
    }
    if (scenes::Body* body = named(scene.bodies, before.name)) *body = after;
  });
}

void Session::change_joint(const scenes::Joint& joint) {
  if (!editing_) {
    command(scenes::SetJoint{joint});
    return;
  }
  edit("change of joint", [&](Scene& scene) {
    if (scenes::Joint* old = named(scene.joints, joint.name)) *old = joint;
  });
}

void Session::remove_selection() {
  const Names joints = selection.joint.empty() ? Names{} : Names{selection.joint};
  if (editing_) {
    edit("deletion", [&](Scene& scene) { remove_objects(scene, selection.bodies, joints); });
  } else {
    for (const std::string& joint : joints) command(scenes::DestroyJoint{joint});
    for (const std::string& body : selection.bodies) command(scenes::Destroy{body});
  }
  selection = {};
}

void Session::duplicate_selection(Point shift) {
  Names copies;
  edit("duplicate", [&](Scene& scene) { copies = duplicate_bodies(scene, selection.bodies, shift); });
  selection = {.bodies = copies};
}

}  // namespace testbed
