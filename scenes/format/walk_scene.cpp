// The keys at the top of a scene file, and those of its smaller objects.
#include "scenes/format/text.hpp"
#include "scenes/format/walk.hpp"

namespace topple::scenes {

std::string Range::complaint(double value) const {
  if (above_lowest && !(value > lowest)) return "must be more than " + figure(lowest) + ", not " + figure(value);
  if (!(value >= lowest)) return "must be at least " + figure(lowest) + ", not " + figure(value);
  if (value > highest) return "must be at most " + figure(highest) + ", not " + figure(value);
  if (whole && value != static_cast<double>(static_cast<int64_t>(value)))
    return "must be a whole number, not " + figure(value);
  return {};
}

void walk_world_value(Fields& f, const WorldKey& key, WorldValue& value, const Range& range) {
  std::visit([&](auto& held) { walk_value(f, held, {key.name, key.tooltip, range}); }, value);
}

void walk(Fields& f, WorldSettings& world) {
  f.object("world", [&] {
    for (const WorldKey& key : world_keys()) {
      f.field({key.name, key.tooltip}, key.stated(world), [&] {
        WorldValue value = key.get(world);
        walk_world_value(f, key, value, {key.lowest * key.scale(world), key.highest * key.scale(world)});
        key.store(world, value);
      });
    }
  });
}

void walk(Fields& f, Region& region) {
  f.object("region", [&] {
    const auto key = members_of(f, region);
    key(&Region::lower, needed("lower", "The lower left corner, m."));
    key(&Region::upper, needed("upper", "The upper right corner, m."));
    f.require(region.lower.x <= region.upper.x && region.lower.y <= region.upper.y,
              "'lower' must be below and to the left of 'upper'");
  });
}

void walk(Fields& f, FluidRegion& fluid) {
  f.object("fluid", [&] {
    const auto key = members_of(f, fluid);
    key(&FluidRegion::region, needed("region", "Its top is the surface."));
    key(&FluidRegion::density, {"density", "kg/m^2; less dense shapes float.", not_negative});
    key(&FluidRegion::linear_drag, {"linear_drag", "Per second, on the displaced mass.", not_negative});
    key(&FluidRegion::angular_drag, {"angular_drag", "Per second.", not_negative});
    key(&FluidRegion::flow, {"flow", "m/s"});
    key(&FluidRegion::mask, {"mask", "The categories that it acts on."});
  });
}

void walk(Fields& f, Control& control) {
  f.object("control", [&] {
    const auto key = members_of(f, control);
    key(&Control::key, needed("key", "The key that is held."));
    key(&Control::joint, joint_field("joint", "The joint whose motor the key runs.", false));
    key(&Control::motor, {"motor", "The joint's motor while the key is held."});
    key(&Control::body, body_field("body", "The body that the key pushes.", false));
    key(&Control::force, {"force", "In the body's frame, N."});
    key(&Control::torque, {"torque", "N m"});
    f.require(control.joint.empty() != control.body.empty(), "a control needs either a 'joint' or a 'body'");
  });
}

namespace {

void walk_character(Fields& f, Walker& walker, const Walker& usual) {
  f.object("character", [&] {
    const auto key = members_of(f, walker);
    const auto length = [&](double Walker::*member, const Field& field) {
      bool given = false;
      f.field(field, walker.*member != usual.*member, [&] {
        given = true;
        walk_value(f, walker.*member, field);
      });
      if (!given) walker.*member = usual.*member;
    };
    key(&Walker::body, body_field("body", "A kinematic body whose first shape is an upright capsule."));
    length(&Walker::speed, {"speed", "m/s", not_negative});
    length(&Walker::jump_speed, {"jump_speed", "m/s", not_negative});
    key(&Walker::max_slope, {"max_slope", "rad; steeper ground is a wall.", {0, 1.5}});
    length(&Walker::step_height, {"step_height", "m", not_negative});
    length(&Walker::snap_distance, {"snap_distance", "m; ground that falls away by less is followed.", not_negative});
    key(&Walker::push_force, {"push_force", "N, on dynamic bodies in the way.", strength});
  });
}

}  // namespace

void walk(Fields& f, Label& label) {
  f.object("label", [&] {
    const auto key = members_of(f, label);
    key(&Label::text, needed("text", "What it says."));
    key(&Label::position, {"position", "Of its middle, m: in the world, or from the origin of its body."});
    key(&Label::body, body_field("body", "A body that it moves with.", false));
  });
}

void walk(Fields& f, Hook& hook) {
  f.object("hook", [&] {
    const auto key = members_of(f, hook);
    key(&Hook::kind, needed("type", "What the hook does to the bodies that meet this one."));
    key(&Hook::body, body_field("body", "The body whose contacts go through the hook."));
    key(&Hook::value, needed("value", "A mass in kg, or for 'pass_faster' a speed in m/s.", not_negative));
  });
}

void walk(Fields& f, Expectation& expectation) {
  using enum Expectation::Kind;
  f.object("expectation", [&] {
    const auto key = members_of(f, expectation);
    const Field type = needed("type", "What must be true of a run.");
    f.variant(type, expectation_names, static_cast<size_t>(expectation.kind), [&](size_t index) {
      const auto kind = expectation.kind = static_cast<Expectation::Kind>(index);
      if (kind == ends_in) {
        key(&Expectation::body, body_field("body", "Its origin must end in the region."));
        key(&Expectation::region, needed("region", "Where the body must end."));
      }
      if (kind == asleep || kind == max_drift) {
        key(&Expectation::body, body_field("body", "If absent, every dynamic body.", false));
      }
      if (kind != ends_in && kind != asleep) key(&Expectation::bound, needed("bound", "m, or J for energy."));
    });
    key(&Expectation::step,
        {"step", "When 'ends_in' and 'asleep' are judged [the last step], or when the others begin [0]."});
  });
}

void walk(Fields& f, Scene& scene) {
  f.object("scene", [&] {
    const auto key = members_of(f, scene);
    std::string schema;
    f.field({.key = "$schema", .help = "Where an editor finds the schema.", .has_default = false}, false,
            [&] { f.text(schema, Refers::nothing); });
    double version = scene_format_version;
    f.field(needed("topple", "The version of the format."), true, [&] {
      f.number(version, {version, version, false, true});
    });
    key(&Scene::name, {"name", "The scene's title."});
    key(&Scene::description, {"description", "A line on what to try."});
    key(&Scene::view, {"view", "What a window shows first; all the bodies if absent."});
    key(&Scene::follow, body_field("follow", "A body that the view follows.", false));
    key(&Scene::world, {"world", "Gravity and the solver's settings."});
    const Field bodies = needed("bodies", "Everything that has a place in the world.");
    f.field(bodies, true, [&] { walk_list(f, scene.bodies, bodies, 0, limits::bodies); });
    key(&Scene::joints, {"joints", "What holds bodies together."});
    key(&Scene::fluids, {"fluids", "Regions of water."});
    key(&Scene::controls, {"controls", "What the arrow keys and the space bar do."});
    f.field({"characters", "Walkers that the keys steer."}, !scene.characters.empty(), [&] {
      f.list(scene.characters.size(), 0, limits::objects, [&](size_t i) {
        if (i == scene.characters.size()) scene.characters.emplace_back();
        walk_character(f, scene.characters[i], usual_walker(scene.world.units_per_metre));
      });
    });
    key(&Scene::script, {"script", "What happens at given steps."});
    key(&Scene::expectations, {"expectations", "What must be true of a run."});
    key(&Scene::hooks, {"hooks", "Ready-made uses of the engine's filter and pre-solve hooks."});
    key(&Scene::labels, {"labels", "Words that a window draws in the scene."});
    const Field layers{"layers", "Names for the bits of 'category' and 'mask', from the lowest."};
    f.field(layers, !scene.layers.empty(), [&] { walk_list(f, scene.layers, layers, 0, 32); });
  });
}

}  // namespace topple::scenes
