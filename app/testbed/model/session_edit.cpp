// The session's changes: edits to the scene, or their counterparts as commands to the run.
#include "model/session.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/model/units.hpp"

namespace testbed {
namespace {

scenes::Shape with_form_of(scenes::Shape shape, const scenes::Shape& form) {
  shape.radius = form.radius;
  shape.center = form.center;
  shape.size = form.size;
  shape.angle = form.angle;
  shape.points = form.points;
  shape.loop = form.loop;
  shape.one_sided = form.one_sided;
  shape.surfaces = form.surfaces;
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

void Session::set_editing(bool editing) {
  if (editing == editing_) return;
  if (editing) {
    keep_tuned_objects();
    show_edit(document_.scene());
    editing_ = paused_ = true;
  } else if (resumable_step()) {
    resume(parked_.size() - 1);
  } else {
    set_paused(false);
  }
}

void Session::stop_editing() {
  if (!editing_) return;
  if (recorded_) start(run().timeline().scene(), simulation().options(), true);
  for (Parked& parked : parked_) parked.for_editing = false;
  editing_ = false;
}

/// Runs `next`, which is about to become the document's scene, with the settings that were chosen and it leaves alone.
void Session::show_edit(const Scene& next) {
  Scene scene = next;
  scene.world = starting_settings();
  carry_changes(scene.world, document_.scene().world, next.world);
  const Run* leaving = take_.run.get();
  start(std::move(scene), simulation().options(), false);
  if (!parked_.empty() && parked_.back().take.run.get() == leaving) parked_.back().for_editing = true;
  // A new body may get the name of one that has gone.
  for (Names* names : {&selection.bodies, &hidden, &locked}) {
    std::erase_if(*names, [&](const std::string& name) { return simulation().find_body(name) == no_slot; });
  }
}

void Session::edit(const std::string& label, const Edit& change) {
  keep_tuned_objects();
  Scene scene = document_.scene();
  change(scene);
  if (scene == document_.scene()) return;
  // The engine takes more than a file can hold, and what cannot be opened again must not be made.
  scenes::check_values(scene);
  show_edit(scene);
  document_.commit(std::move(scene), label, gesture_);
  editing_ = paused_ = true;
}

void Session::annotate(const std::string& label, const Edit& change) {
  Scene scene = document_.scene();
  change(scene);
  if (scene == document_.scene()) return;
  const bool merged =
      !take_.changes.empty() && take_.changes.back().of_document && take_.changes.back().gesture == gesture_;
  document_.commit(std::move(scene), label, gesture_);
  show_annotations();
  if (editing_ || merged) return;
  take_.changes.push_back({label, gesture_, run().timeline().commands().size(), true});
  take_.undone.clear();
}

void Session::show_annotations() {
  const std::vector<scenes::Expectation>& expectations = document_.scene().expectations;
  run().set_expectations(expectations);
  if (!take_.replay || take_.replay->scene.expectations == expectations) return;
  scenes::Recording replay = *take_.replay;
  replay.scene.expectations = expectations;
  take_.replay = std::make_shared<scenes::Recording>(std::move(replay));
}

void Session::set_world(const scenes::WorldSettings& settings) {
  const scenes::WorldSettings before = simulation().settings();
  if (editing_ || settings.units_per_metre != before.units_per_metre) {
    keep_tuned_objects();
    Scene scene = document_.scene();
    scene.world = settings;
    scenes::follow_units(scene, before.units_per_metre);
    start(scene, simulation().options(), !editing_);
    if (settings != document_.scene().world) document_.commit(std::move(scene), "settings", gesture_);
    return;
  }
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const std::optional<scenes::WorldValue> value = stated_value(key, settings);
    if (value == stated_value(key, before)) continue;
    give(scenes::SetWorld{key.name, value},
         [&key, value](Scene& scene) { value ? key.set(scene.world, *value) : key.reset(scene.world); });
  }
}

void Session::apply_settings(const scenes::WorldSettings& settings) {
  edit("settings", [&](Scene& scene) { scene.world = settings; });
  // The scene may have had these settings already, while the run had others.
  set_editing(true);
  set_world(settings);
  set_paused(false);
}

void Session::adopt_variant() {
  const Variant variant = run().second()->variant;
  scenes::WorldSettings settings = starting_settings();
  for (const auto& [key, value] : variant.settings) scenes::world_key(key).set(settings, value);
  const double hertz = run().timeline().scene().world.hertz;
  scenes::SimulationOptions options = simulation().options();
  options.number = variant.number.value_or(options.number);
  run().stop_comparing();
  set_options(options);
  // B did all at the same times as A, not at the same steps.
  if (variant.settings.contains("hertz")) edit("settings", [&](Scene& scene) { retime(scene, hertz, settings.hertz); });
  apply_settings(settings);
}

void Session::set_expectations(const std::vector<scenes::Expectation>& expectations) {
  annotate("expectations", [&](Scene& scene) { scene.expectations = expectations; });
}

void Session::keep_as_script() {
  const scenes::Timeline& timeline = run().timeline();
  Scene scripted = timeline.scene();
  scripted.layers = document_.scene().layers;
  scripted.script.insert(scripted.script.begin(), timeline.commands().begin(), timeline.commands().end());
  edit("script", [&](Scene& scene) { scene = scripted; });
  // An edit starts with the settings that were tuned, but the script now changes each at its own step.
  set_world(scripted.world);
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
    const Edit keep = [before, after](Scene& scene) {
      scenes::Body* body = named(scene.bodies, before.name);
      if (body == nullptr) return;
      carry_changes(*body, before, after);
      for (size_t i = 0; i < std::min(body->shapes.size(), before.shapes.size()); ++i) {
        carry_changes(body->shapes[i], before.shapes[i], after.shapes[i]);
      }
    };
    for (const scenes::Command& change : commands_between(before, after)) give(change, keep);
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

void Session::change_selected_bodies(const scenes::Body& before, const scenes::Body& after) {
  const auto changed = [&](scenes::Body body) {
    carry_changes(body, before, after);
    if (before.shapes.empty()) return body;
    for (scenes::Shape& shape : body.shapes) carry_changes(shape, before.shapes[0], after.shapes[0]);
    return body;
  };
  if (editing_) {
    return edit("change of bodies", [&](Scene& scene) {
      for (scenes::Body& body : scene.bodies) {
        if (selection.bodies.contains(body.name)) body = changed(body);
      }
    });
  }
  for (const std::string& name : selection.bodies) {
    const Slot slot = simulation().find_body(name);
    if (run().figure().exists(slot)) change_body(present_body(slot), changed(present_body(slot)));
  }
}

void Session::change_joint(const scenes::Joint& joint) {
  if (!editing_) {
    const scenes::Joint before = simulation().joint_definition(simulation().find_joint(joint.name));
    give(scenes::SetJoint{joint}, [before, joint](Scene& scene) {
      if (scenes::Joint* kept = named(scene.joints, joint.name)) carry_changes(*kept, before, joint);
    });
    return;
  }
  edit("change of joint", [&](Scene& scene) {
    if (scenes::Joint* old = named(scene.joints, joint.name)) *old = joint;
  });
}

void Session::rename_body(const std::string& from, const std::string& to) {
  std::vector<Names*> holders;
  for (Names* names : {&selection.bodies, &hidden, &locked}) {
    if (names->contains(from)) holders.push_back(names);
  }
  edit("renaming", [&](Scene& scene) { testbed::rename_body(scene, from, to); });
  for (Names* names : holders) names->insert(to);
}

void Session::remove_selection() {
  const Names joints = selection.joint.empty() ? Names{} : Names{selection.joint};
  if (editing_) {
    edit("deletion", [&](Scene& scene) {
      const auto remove = [](auto& list, std::optional<size_t> index) {
        if (index && *index < list.size()) list.erase(list.begin() + static_cast<ptrdiff_t>(*index));
      };
      remove(scene.fluids, selection.fluid);
      remove(scene.labels, selection.label);
      remove_objects(scene, selection.bodies, joints);
    });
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

void Session::move_selection(const std::string& label, const Motion& motion) {
  edit(label, [&](Scene& scene) {
    move_bodies(scene, selection.bodies, motion);
    if (selection.fluid && *selection.fluid < scene.fluids.size()) {
      scenes::Region& region = scene.fluids[*selection.fluid].region;
      const Bounds moved = Bounds::between(motion(point(region.lower)), motion(point(region.upper)));
      region = {tidy(moved.low), tidy(moved.high)};
    }
    if (selection.label && *selection.label < scene.labels.size()) {
      scenes::Vec& place = scene.labels[*selection.label].position;
      place = tidy(point(place) + motion.shift);
    }
    if (scenes::Joint* joint = named(scene.joints, selection.joint);
        joint != nullptr && joint->type != JointType::gear) {
      for (scenes::Vec& anchor : joint->anchors) anchor = tidy(point(anchor) + motion.shift);
    }
  });
}

Bounds Session::selection_bounds() const {
  Bounds box;
  for (const std::string& name : selection.bodies) box.add(run().figure().bounds_of(simulation().find_body(name)));
  return box;
}

}  // namespace testbed
