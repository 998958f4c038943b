// What each packed command holds, and the call that it makes. A command is read whole before it acts.
#include "scenes/player/reader.hpp"
#include "scenes/player/tables.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {
namespace {

/// Calls the method, unless reading its arguments ran past the end.
template <class... Parameters, class... Arguments>
Error call(World& world, const Reader& in, Error (World::*method)(Parameters...), const Arguments&... arguments) {
  return in.failed() ? Error::damaged_data : (world.*method)(arguments...);
}

}  // namespace

Error Player::run(Op op, Reader& in) {
  if ((op >= Op::destroy_body && op <= Op::torque) || op == Op::drop_through) {
    // A push on a static body does nothing. It may have been dynamic when the script was written.
    const Error error = run_on_body(op, in);
    return error == Error::wrong_type ? Error::none : error;
  }
  if (op >= Op::add_shape && op <= Op::set_tile) return run_on_shape(op, in);
  if ((op >= Op::destroy_joint && op <= Op::set_motor) || op == Op::set_anchors) return run_on_joint(op, in);
  if (op >= Op::add_fluid && op <= Op::add_walker) return add_to_table(op, in);
  switch (op) {
    case Op::settings: return call(*world_, in, &World::set_settings, in.settings());
    case Op::all_settings: return call(*world_, in, &World::set_settings, in.all_settings());
    case Op::explode: return call(*world_, in, &World::explode, in.explosion());
    case Op::apply_fluid: return call(*world_, in, &World::apply_fluid, in.fluid());
    case Op::create_body: return create_body(in);
    case Op::create_joint: return create_joint(in);
    case Op::grab:
    case Op::grab_with: {
      const BodyId target = body(in.count());
      const Vec2 point = in.vector();
      const Real strength = op == Op::grab_with ? in.real() : Real(500);
      return in.failed() ? Error::damaged_data : grab(target, point, strength);
    }
    case Op::drag_to: {
      const Vec2 point = in.vector();
      return in.failed() ? Error::damaged_data : drag_to(point);
    }
    case Op::release: release(); return Error::none;
    case Op::set_keys: {
      const uint32_t held_keys = in.byte();
      if (!in.failed()) set_keys(held_keys);
      return Error::none;
    }
    default: in.fail(); return Error::damaged_data;
  }
}

Error Player::create_body(Reader& in) {
  const uint32_t slot = in.count();
  BodyDef def{in.choice(BodyType::dynamic), in.vector(), in.real()};
  bool moves = false;
  in.flags(def.awake, def.enabled, moves);
  if (moves) {
    def.velocity = in.vector();
    def.angular_velocity = in.real();
  }
  def.options = in.body_options();
  def.options.user_data = slot;
  if (in.failed() || slot >= tables_->room.bodies) return Error::damaged_data;
  const Result<BodyId> made = world_->create_body(def);
  tables_->bodies()[slot] = made.value;
  return made.error;
}

Error Player::run_on_body(Op op, Reader& in) {
  World& world = *world_;
  const uint32_t slot = in.count();
  const BodyId id = body(slot);
  switch (op) {
    case Op::destroy_body: return call<BodyId>(world, in, &World::destroy, id);
    case Op::body_options: {
      BodyOptions options = in.body_options();
      options.user_data = slot;
      return in.failed() ? Error::damaged_data : world.set_options(id, options);
    }
    case Op::set_type: return call(world, in, &World::set_type, id, in.choice(BodyType::dynamic));
    case Op::set_enabled: return call(world, in, &World::set_enabled, id, in.byte() != 0);
    case Op::set_awake: return call(world, in, &World::set_awake, id, in.byte() != 0);
    case Op::set_mass: return call(world, in, &World::set_mass, id, in.mass());
    case Op::drop_through: return in.failed() ? Error::damaged_data : world.drop_through(id).error;
    case Op::reset_mass: return call(world, in, &World::reset_mass, id);
    case Op::set_velocity: return call(world, in, &World::set_velocity, id, in.vector());
    case Op::set_angular_velocity: return call(world, in, &World::set_angular_velocity, id, in.real());
    case Op::set_position: return call(world, in, &World::set_pose, id, Pose{in.vector(), world.state(id)->angle});
    case Op::set_pose: return call(world, in, &World::set_pose, id, in.pose());
    case Op::drive_to: return call(world, in, &World::drive_to, id, in.pose());
    case Op::angular_impulse: return call(world, in, &World::apply_angular_impulse, id, in.real());
    case Op::torque: return call(world, in, &World::apply_torque, id, in.real());
    default: break;
  }
  const Vec2 push = in.vector();
  const Vec2 point = op == Op::impulse_at || op == Op::force_at ? in.vector() : Vec2{};
  if (in.failed()) return Error::damaged_data;
  switch (op) {
    case Op::impulse: return world.apply_impulse(id, push);
    case Op::impulse_at: return world.apply_impulse(id, push, point);
    case Op::force: return world.apply_force(id, push);
    default: return world.apply_force(id, push, point);
  }
}

Error Player::run_on_shape(Op op, Reader& in) {
  const uint32_t slot = in.count();
  const uint32_t index = in.count();
  Geometry geometry;
  ShapeOptions options;
  if (op == Op::add_shape || op == Op::set_geometry) geometry = in.geometry(tables_->points());
  if (op == Op::add_shape || op == Op::set_material) options = in.material();
  options.user_data = index;
  if (in.failed()) return Error::damaged_data;
  if (op == Op::add_shape) return world_->create_shape(body(slot), geometry, options).error;

  const ShapeId id = shape(slot, index);
  if (op == Op::remove_shape) return world_->destroy(id);
  if (op == Op::set_geometry) return world_->set_geometry(id, geometry);
  options.hooks = world_->options(id)->hooks;
  if (op == Op::set_material) return world_->set_options(id, options);
  const uint32_t column = in.count();
  const uint32_t row = in.count();
  return call(*world_, in, &World::set_tile, id, column, row, in.byte() != 0);
}

Error Player::create_joint(Reader& in) {
  const uint32_t slot = in.count();
  const JointType type = in.choice(JointType::filter);
  // These are one more than a slot, so that 0 can be a mouse joint's absent body.
  const uint32_t first = in.count() - 1;
  const uint32_t second = in.count() - 1;
  JointDef def;
  if (type == JointType::gear) {
    def.joint_a = joint(first);
    def.joint_b = joint(second);
  } else {
    def.body_a = body(first);
    def.body_b = body(second);
    def.anchor_a = in.vector();
    def.anchor_b = in.vector();
    def.start_angle = in.real();
  }
  if (type == JointType::prismatic || type == JointType::wheel) def.axis = in.vector();
  if (type == JointType::pulley) {
    def.ground_a = in.vector();
    def.ground_b = in.vector();
  }
  if (type == JointType::pulley || type == JointType::gear) def.ratio = in.real();
  const JointChange change = in.joint_options();
  def.options = change.options;
  def.options.user_data = slot;
  if (in.failed() || slot >= tables_->room.joints) return Error::damaged_data;

  const Result<JointId> made = world_->create_joint(type, def);
  tables_->joints()[slot] = made.value;
  // Creation aims a mouse joint at its own anchor, and takes a length of 0 to mean the anchors' distance.
  const bool overruled = (type == JointType::mouse && change.has_target) ||
                         (type == JointType::distance && change.has_rest && def.options.rest == Real(0));
  if (made && overruled) return world_->set_options(*made, def.options);
  return made.error;
}

Error Player::run_on_joint(Op op, Reader& in) {
  const JointId id = joint(in.count());
  if (op == Op::destroy_joint) return call<JointId>(*world_, in, &World::destroy, id);
  if (op == Op::set_anchors)
    return call(*world_, in, &World::set_local_anchors, id,
                LocalAnchors{in.vector(), in.vector(), in.vector(), in.real()});
  const JointOptions old = *world_->options(id);
  JointOptions options = old;
  if (op == Op::set_motor) {
    options.motor = in.motor();
  } else {
    const JointChange change = in.joint_options();
    options = change.options;
    options.user_data = old.user_data;
    if (!change.has_rest) options.rest = old.rest;
    if (!change.has_target) options.target = old.target;
  }
  return in.failed() ? Error::damaged_data : world_->set_options(id, options);
}

Error Player::add_to_table(Op op, Reader& in) {
  Tables& tables = *tables_;
  const auto append = [&](auto table, uint32_t& count, uint32_t room, const auto& entry) {
    if (in.failed() || count == room) return Error::damaged_data;
    table.data[count++] = entry;
    return Error::none;
  };
  if (op == Op::add_fluid) return append(tables.fluids(), tables.fluid_count, tables.room.fluids, in.fluid());
  if (op == Op::add_walker) {
    KeyWalker walker;
    walker.character.body = body(in.count());
    CharacterOptions& options = walker.character.options;
    Vec2& feet = walker.character.feet_in_body;
    Real* const figures[] = {&feet.x,
                             &feet.y,
                             &options.radius,
                             &options.height,
                             &walker.speed,
                             &walker.jump_speed,
                             &options.max_slope,
                             &options.step_height,
                             &options.snap_distance,
                             &options.push_force};
    for (Real* figure : figures) *figure = in.real();
    options.filter = in.material().filter;
    walker.character.position = world_->state(walker.character.body)->position + feet;
    if (!in.failed() && world_->exists(walker.character.body)) soften(walker.character.body);
    return append(tables.walkers(), tables.walker_count, tables.room.walkers, walker);
  }
  KeyControl control{in.byte()};
  if (op == Op::add_motor_control) {
    control.joint = joint(in.count());
    control.motor = in.motor();
  } else {
    control.body = body(in.count());
    control.force = in.vector();
    control.torque = in.real();
  }
  return append(tables.controls(), tables.control_count, tables.room.controls, control);
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
