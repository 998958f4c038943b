#include "scenes/simulation/typed/stage.hpp"

#include <algorithm>

#include "scenes/simulation/typed/scene_hooks.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
namespace {

bool changes_parts(player::Op op) {
  return op == player::Op::destroy_body || (op >= player::Op::add_shape && op <= player::Op::set_tile);
}

/// The packer refuses each single value that is out of range, which leaves those that depend on others.
std::string cause_of(Error error, player::Op op) {
  using enum player::Op;
  const auto beyond = [](Reach reach) {
    return " more than " + to_text(TOPPLE_FIXED ? reach.fixed : reach.floating) + " m from its body's origin";
  };
  if (error != Error::invalid_value) return describe(error);
  if (op == create_joint || op == grab || op == grab_with) return "an anchor is" + beyond(arm_reach);
  if (op == add_shape || op == set_geometry) return "the shape reaches" + beyond(shape_reach);
  return describe(error);
}

}  // namespace

Stage::Stage(World& world, const Scene& scene, bool contact_events)
    : Stage(world, scene, contact_events, {scene.world.units_per_metre}, {}) {
  world.set_units_per_metre(to_real(scene.world.units_per_metre));
}

Stage::Stage(World& world, const Scene& scene, bool contact_events, const SceneUnits& units)
    : Stage(world, scene, contact_events, units, units) {}

Stage::Stage(World& world, const Scene& scene, bool contact_events, const SceneUnits& packed, const SceneUnits& shown)
    : world_(&world),
      state_{Packer(TOPPLE_FIXED != 0, contact_events, packed),
             {},
             std::vector<uint8_t>(player::Player::bytes_needed({}))},
      player_(world, {}, state_.tables),
      script_(in_order(scene.script)) {
  state_.packer.add_scene(scene, runner());
  if (!scene.hooks.empty()) hooks_ = SceneHooks::install(world, scene, *this, shown);
  // A script that cannot be packed is refused now, rather than in the middle of a run.
  Packer rehearsal = state_.packer;
  for (const TimedCommand& entry : script_) rehearsal.add(entry, [](const auto&, const auto&) {});
}

void Stage::make_room() {
  using player::Slots;
  Slots room = state_.room;
  bool grew = false;
  for (const auto table :
       {&Slots::bodies, &Slots::joints, &Slots::points, &Slots::fluids, &Slots::controls, &Slots::walkers}) {
    const uint32_t needed = state_.packer.slots().*table;
    if (needed <= room.*table) continue;
    room.*table = needed + needed / 2;
    grew = true;
  }
  if (!grew) return;
  std::vector<uint8_t> tables(player::Player::bytes_needed(room));
  player_.grow(room, tables);
  state_.tables = std::move(tables);
  state_.room = room;
}

Packer::Sink Stage::runner() {
  return [this](const std::vector<uint8_t>& command, const std::string& place) {
    make_room();
    const auto op = static_cast<player::Op>(command[0]);
    const Error error = player_.apply(command);
    if (error != Error::none) throw InputError("", place, cause_of(error, op));
    if (changes_parts(op)) {
      state_.geometry_version = state_.geometry_version * 0x9e3779b97f4a7c15U + player::checksum(command);
    }
  };
}

void Stage::prepare_step() {
  const MetricScope metric(*world_);
  while (state_.script_done < script_.size() && script_[state_.script_done].step <= state_.steps) {
    state_.packer.add(script_[state_.script_done++], runner());
  }
  player_.prepare_step();
  ++state_.steps;
}

void Stage::apply(const Command& command) {
  const MetricScope metric(*world_);
  if (const auto* creation = std::get_if<CreateBody>(&command)) {
    const std::string& name = creation->body.name;
    if (world_->exists(body(name))) throw InputError("there is a body named '" + name + "' already");
    // A body takes several calls, and a late one may fail, so they are tried on an empty world first.
    World empty;
    const Stage trial(empty, Scene{.world = state_.packer.settings(), .bodies = {creation->body}}, false,
                      state_.packer.units());
  }
  if (const auto* creation = std::get_if<CreateJoint>(&command);
      creation && world_->exists(joint(creation->joint.name))) {
    throw InputError("there is a joint named '" + creation->joint.name + "' already");
  }
  state_.packer.add(command, runner());
}

void Stage::restore(const State& state) {
  state_ = state;
  player_.adopt(state_.tables);
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
