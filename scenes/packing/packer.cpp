#include "scenes/packing/packer.hpp"

#include <algorithm>
#include <cmath>

namespace topple::scenes {

using player::Op;

/// Each overload writes a command as scenes/player/commands.cpp reads it, sends it, and then notes its effect.
struct Packer::Encoder {
  Packer& packer;
  const Sink& sink;
  Writer& out = packer.out_;

  void begin(Op op, std::string place) {
    out.place = std::move(place);
    out.bytes.assign(1, static_cast<uint8_t>(op));
  }
  void send() {
    sink(out.bytes, out.place);
    out.bytes = {};
  }

  template <class Object> uint32_t slot_in(const Roster<Object>& roster, const std::string& name, const char* kind) {
    const uint32_t slot = roster.find(name);
    if (slot == roster.absent) out.refuse(std::string("there is no ") + kind + " named '" + name + "'");
    return slot;
  }
  uint32_t body_slot(const std::string& name) { return slot_in(packer.bodies_, name, "body"); }
  uint32_t joint_slot(const std::string& name) { return slot_in(packer.joints_, name, "joint"); }
  JointType joint_type(const std::string& name) { return packer.joints_[joint_slot(name)].type; }

  uint32_t on_body(Op op, const std::string& name) {
    begin(op, "");
    const uint32_t slot = body_slot(name);
    out.place = "body '" + name + "'";
    out.count(slot);
    return slot;
  }
  uint32_t on_joint(Op op, const std::string& name) {
    begin(op, "");
    const uint32_t slot = joint_slot(name);
    out.place = "joint '" + name + "'";
    out.count(slot);
    return slot;
  }
  uint32_t on_shape(Op op, const std::string& body, uint32_t index) {
    const uint32_t slot = on_body(op, body);
    if (index >= packer.bodies_[slot].shapes.size()) out.refuse("it has no shape " + std::to_string(index));
    out.place += ", shape " + std::to_string(index);
    out.count(index);
    return slot;
  }

  void geometry(const Shape& shape) {
    // A surface takes the room of two points.
    const auto room = static_cast<uint32_t>(shape.points.size() + 2 * shape.surfaces.size());
    packer.slots_.points = std::max(packer.slots_.points, room);
    out.geometry(shape);
  }
  void add_shape(uint32_t slot, const std::string& body, size_t index, const Shape& shape) {
    begin(Op::add_shape, "body '" + body + "', shape " + std::to_string(index));
    out.count(slot);
    out.count(index);
    geometry(shape);
    out.material(shape);
    send();
  }
  void push(Op op, const std::string& body, Vec value, const std::optional<Vec>& point, const char* what) {
    on_body(op, body);
    out.vector(value, what, op == Op::set_velocity ? Dimension::length : Dimension::force);
    if (point) out.position(*point, "point");
    send();
  }
  void turn(Op op, const std::string& body, double value, const char* what) {
    on_body(op, body);
    out.real(value, what, op == Op::set_angular_velocity ? Dimension::none : Dimension::torque);
    send();
  }
  void move(Op op, const std::string& body, Vec position, std::optional<double> angle) {
    on_body(op, body);
    out.position(position, "position");
    if (angle) out.real(*angle, "angle");
    send();
  }
  uint32_t choose(Op op, const std::string& body, uint32_t value) {
    const uint32_t slot = on_body(op, body);
    out.byte(value);
    send();
    return slot;
  }
  void set_world(const WorldSettings& settings) {
    begin(Op::all_settings, "world");
    if (settings.units_per_metre != out.units.length)
      throw InputError("", out.place, "units_per_metre cannot change while a scene runs");
    out.settings(settings);
    send();
    packer.settings_ = settings;
  }

  void create_body(const Body& body) {
    const uint32_t slot = packer.bodies_.size();
    const std::string name = packer.bodies_.name_for(body, "body");
    const bool moves = body.velocity != Vec{} || body.angular_velocity != 0;
    packer.slots_.bodies = slot + 1;
    begin(Op::create_body, "body '" + name + "'");
    out.count(slot);
    out.byte(static_cast<uint32_t>(body.type));
    out.position(body.position, "position");
    out.real(body.angle, "angle");
    out.flags({body.awake, body.enabled, moves});
    if (moves) {
      out.vector(body.velocity, "velocity", Dimension::length);
      out.real(body.angular_velocity, "angular_velocity");
    }
    out.body_options(body);
    send();
    for (size_t i = 0; i < body.shapes.size(); ++i) add_shape(slot, name, i, body.shapes[i]);
    if (body.mass) {
      begin(Op::set_mass, "body '" + name + "'");
      out.count(slot);
      out.mass(*body.mass);
      send();
    }
    packer.bodies_.add(body, name);
  }

  void create_joint(uint32_t slot, const std::string& name, const Joint& joint) {
    packer.slots_.joints = std::max(packer.slots_.joints, slot + 1);
    begin(Op::create_joint, "joint '" + name + "'");
    out.count(slot);
    out.byte(static_cast<uint32_t>(joint.type));
    if (joint.type == JointType::gear) {
      for (const std::string& other : joint.joints) out.count(joint_slot(other) + 1);
    } else {
      out.count(joint.type == JointType::mouse && joint.bodies[0].empty() ? 0 : body_slot(joint.bodies[0]) + 1);
      out.count(body_slot(joint.bodies[1]) + 1);
      for (const Vec anchor : joint.anchors) out.position(anchor, "anchor");
      out.real(out.within(joint.start_angle, -10000, 10000, "start_angle"), "start_angle");
    }
    if (joint.type == JointType::prismatic || joint.type == JointType::wheel) out.direction(joint.axis, "axis");
    if (joint.type == JointType::pulley) {
      for (const Vec anchor : joint.ground_anchors) out.position(anchor, "a ground anchor");
    }
    if (joint.type == JointType::pulley || joint.type == JointType::gear) {
      const bool reversed = joint.type == JointType::gear && joint.ratio < 0;
      // Between a slider and a hinge the ratio is a length, or one over a length.
      const auto unit = [&](size_t side) {
        return joint.type == JointType::gear
                   ? out.units.factor(Dimension::coordinate, joint_type(joint.joints.at(side)))
                   : 1;
      };
      out.real(
          out.within(joint.ratio * unit(1) / unit(0), reversed ? -10000 : 0.0001, reversed ? -0.0001 : 10000, "ratio"),
          "ratio");
    }
    out.joint_options(joint, joint.type);
    send();
  }

  void add_control(const Control& control) {
    begin(control.joint.empty() ? Op::add_body_control : Op::add_motor_control,
          "controls[" + std::to_string(packer.slots_.controls++) + "]");
    out.byte(key_bit(control.key));
    if (control.joint.empty()) {
      out.count(body_slot(control.body));
      out.vector(control.force, "force", Dimension::force);
      out.real(control.torque, "torque", Dimension::torque);
    } else {
      out.count(joint_slot(control.joint));
      out.motor(control.motor, joint_type(control.joint));
    }
    send();
  }

  void add_walker(const Walker& walker) {
    ++packer.slots_.walkers;
    const Body& body = packer.bodies_[on_body(Op::add_walker, walker.body)];
    if (body.type != BodyType::kinematic || body.shapes.empty() || body.shapes[0].type != ShapeKind::capsule) {
      out.refuse("a character's body must be kinematic, with a capsule as its first shape");
    }
    const Shape& capsule = body.shapes[0];
    const double height = std::abs(capsule.points[1].y - capsule.points[0].y) + 2 * capsule.radius;
    const double metre = out.units.length;
    out.within(capsule.radius / metre, 0.05, 50, "a character's radius");
    out.within(height / metre, 0, 100, "a character's height");
    out.vector((capsule.points[0] + capsule.points[1]) * 0.5 - Vec{0, height / 2}, "a point", Dimension::length);
    out.real(capsule.radius / metre, "radius");
    // Rounding must not make a ball lower than it is wide.
    out.real(std::max(height / metre, 2 * capsule.radius / metre + 0.0001), "the capsule's height");
    const auto up_to = [&](double value, double most, const char* what) {
      out.real(out.within(value, 0, most, what), what);
    };
    up_to(walker.speed / metre, 200, "speed");
    up_to(walker.jump_speed / metre, 200, "jump_speed");
    up_to(walker.max_slope, 1.5, "max_slope");
    up_to(walker.step_height / metre, 100, "step_height");
    up_to(walker.snap_distance / metre, 100, "snap_distance");
    // The default is in the world's units, like the character's mass, so it pushes the same crates in any unit.
    const bool usual_push = walker.push_force == Walker{}.push_force;
    out.word(out.ceiling(usual_push ? walker.push_force : out.units.to_world(walker.push_force, Dimension::force),
                         "push_force"));
    out.material(capsule);
    send();
  }

  void operator()(const Impulse& c) {
    push(c.point ? Op::impulse_at : Op::impulse, c.body, c.value, c.point, c.action);
  }
  void operator()(const Force& c) { push(c.point ? Op::force_at : Op::force, c.body, c.value, c.point, c.action); }
  void operator()(const AngularImpulse& c) { turn(Op::angular_impulse, c.body, c.value, c.action); }
  void operator()(const Torque& c) { turn(Op::torque, c.body, c.value, c.action); }
  void operator()(const SetVelocity& c) { push(Op::set_velocity, c.body, c.value, {}, "velocity"); }
  void operator()(const SetAngularVelocity& c) { turn(Op::set_angular_velocity, c.body, c.value, "angular_velocity"); }
  void operator()(const SetPosition& c) { move(c.angle ? Op::set_pose : Op::set_position, c.body, c.value, c.angle); }
  void operator()(const DriveTo& c) { move(Op::drive_to, c.body, c.value, c.angle); }
  void operator()(const CreateBody& c) { create_body(c.body); }
  void operator()(const SetAwake& c) { choose(Op::set_awake, c.body, c.value); }

  void operator()(const Grab& c) {
    const bool usual = c.strength == Grab{}.strength;
    on_body(usual ? Op::grab : Op::grab_with, c.body);
    out.position(c.point, "point");
    if (!usual) out.real(out.within(c.strength, 1, 30000, "strength"), "strength");
    send();
  }
  void operator()(const SetEnabled& c) {
    const uint32_t slot = choose(Op::set_enabled, c.body, c.value);
    packer.bodies_.edit(slot).enabled = c.value;
  }
  void operator()(const SetType& c) {
    const uint32_t slot = choose(Op::set_type, c.body, static_cast<uint32_t>(c.value));
    packer.bodies_.edit(slot).type = c.value;
  }
  void operator()(const Destroy& c) {
    on_body(Op::destroy_body, c.body);
    send();
  }
  void operator()(const DropThrough& c) {
    on_body(Op::drop_through, c.body);
    send();
  }

  void operator()(const SetAnchors& c) {
    const JointType type = packer.joints_[on_joint(Op::set_anchors, c.joint)].type;
    if (type == JointType::gear || type == JointType::filter) out.refuse("a gear or a filter has no anchors");
    for (const Vec anchor : c.anchors) out.position(anchor, "anchor");
    out.direction(c.axis, "axis");
    out.real(c.reference_angle, "reference_angle");
    send();
  }

  void operator()(const SetMass& c) {
    const uint32_t slot = on_body(c.value ? Op::set_mass : Op::reset_mass, c.body);
    if (c.value) out.mass(*c.value);
    send();
    packer.bodies_.edit(slot).mass = c.value;
  }
  void operator()(const SetBody& c) {
    const uint32_t slot = on_body(Op::body_options, c.body.name);
    out.body_options(c.body);
    send();
    Body& body = packer.bodies_.edit(slot);
    each_body_option([&](const FieldInfo& /*info*/, auto member) { body.*member = c.body.*member; });
  }

  void operator()(const Explode& c) {
    begin(Op::explode, "explosion");
    out.position(c.center, "center");
    out.word(out.amount(out.within(c.radius / out.units.length, arm_reach, "radius"), "radius"));
    out.word(out.amount(out.within(c.falloff / out.units.length, arm_reach, "falloff"), "falloff"));
    out.real(c.impulse_per_length, "impulse_per_length", Dimension::mass);
    out.word(c.mask);
    send();
  }
  void operator()(const ApplyFluid& c) {
    begin(Op::apply_fluid, "fluid");
    out.fluid(c.fluid);
    send();
  }

  void operator()(const AddShape& c) {
    const uint32_t slot = on_body(Op::add_shape, c.body);
    add_shape(slot, c.body, packer.bodies_[slot].shapes.size(), c.shape);
    packer.bodies_.edit(slot).shapes.push_back(c.shape);
  }
  void operator()(const RemoveShape& c) {
    on_shape(Op::remove_shape, c.body, c.index);
    send();
  }
  void operator()(const SetGeometry& c) {
    const uint32_t slot = on_shape(Op::set_geometry, c.body, c.index);
    geometry(c.shape);
    send();
    const auto form = [](auto& s) {
      return std::tie(s.type, s.radius, s.center, s.size, s.angle, s.points, s.loop, s.columns, s.tiles, s.one_sided,
                      s.surfaces);
    };
    form(packer.bodies_.edit(slot).shapes[c.index]) = form(c.shape);
  }
  void operator()(const SetMaterial& c) {
    const uint32_t slot = on_shape(Op::set_material, c.body, c.index);
    out.material(c.shape);
    send();
    Shape& shape = packer.bodies_.edit(slot).shapes[c.index];
    each_shape_option([&](const FieldInfo& /*info*/, auto member) { shape.*member = c.shape.*member; });
  }
  void operator()(const SetTile& c) {
    const uint32_t slot = on_shape(Op::set_tile, c.body, c.index);
    const Shape& grid = packer.bodies_[slot].shapes[c.index];
    const size_t tile = size_t{c.row} * grid.columns + c.column;
    if (grid.type != ShapeKind::tile_grid || c.column >= grid.columns || tile >= grid.tiles.size()) {
      out.refuse("it has no tile in column " + std::to_string(c.column) + ", row " + std::to_string(c.row));
    }
    out.count(c.column);
    out.count(c.row);
    out.byte(c.value);
    send();
    packer.bodies_.edit(slot).shapes[c.index].tiles[tile] = c.value;
  }

  void operator()(const CreateJoint& c) {
    const std::string name = packer.joints_.name_for(c.joint, "joint");
    create_joint(packer.joints_.size(), name, c.joint);
    packer.joints_.add(c.joint, name);
  }
  void operator()(const DestroyJoint& c) {
    on_joint(Op::destroy_joint, c.joint);
    send();
  }
  void operator()(const SetJoint& c) {
    const uint32_t slot = on_joint(Op::joint_options, c.joint.name);
    out.joint_options(c.joint, packer.joints_[slot].type);
    send();
    const auto options = [](auto& j) {
      return std::tie(j.limit, j.motor, j.spring, j.target_angle, j.target_velocity, j.target_angular_velocity,
                      j.max_force, j.max_torque, j.break_force, j.break_torque, j.collide, j.linear_spring);
    };
    Joint& joint = packer.joints_.edit(slot);
    options(joint) = options(c.joint);
    if (c.joint.rest) joint.rest = c.joint.rest;
    if (c.joint.target) joint.target = c.joint.target;
  }
  void operator()(const SetMotor& c) {
    const uint32_t slot = on_joint(Op::set_motor, c.joint);
    out.motor(c.value, packer.joints_[slot].type);
    send();
    packer.joints_.edit(slot).motor = c.value;
  }

  void operator()(const DragTo& c) {
    begin(Op::drag_to, "drag");
    out.position(c.point, "point");
    send();
  }
  void operator()(const Release& /*command*/) {
    begin(Op::release, "release");
    send();
  }
  void operator()(const SetKeys& c) {
    begin(Op::set_keys, "keys");
    out.byte(c.keys);
    send();
  }
  void operator()(const SetWorld& c) {
    WorldSettings settings = packer.settings_;
    const WorldKey& key = world_key(c.key);
    c.value ? key.set(settings, *c.value) : key.reset(settings);
    set_world(settings);
  }
};

void Packer::add_scene(const Scene& scene, const Sink& sink) {
  Encoder encoder{*this, sink};
  encoder.set_world(scene.world);
  for (const Body& body : scene.bodies) {
    if (bodies_.find(body.name) != bodies_.absent) throw InputError("two bodies are named '" + body.name + "'");
    encoder.create_body(body);
  }
  for (const Joint& joint : scene.joints) {
    if (joints_.find(joint.name) != joints_.absent) throw InputError("two joints are named '" + joint.name + "'");
    joints_.add(joint, joints_.name_for(joint, "joint"));
  }
  // A gear may be listed before its joints.
  for (const bool gears : {false, true}) {
    for (uint32_t slot = 0; slot < joints_.size(); ++slot) {
      const Joint& joint = joints_[slot];
      if ((joint.type == JointType::gear) == gears) encoder.create_joint(slot, joint.name, joint);
    }
  }
  for (const FluidRegion& fluid : scene.fluids) {
    encoder.begin(Op::add_fluid, "fluids[" + std::to_string(slots_.fluids++) + "]");
    out_.fluid(fluid);
    encoder.send();
  }
  for (const Control& control : scene.controls) encoder.add_control(control);
  for (const Walker& walker : scene.characters) encoder.add_walker(walker);
}

void Packer::add(const Command& command, const Sink& sink) { std::visit(Encoder{*this, sink}, command); }

void Packer::add(const TimedCommand& entry, const Sink& sink) {
  try {
    add(entry.command, sink);
  } catch (const InputError& error) {
    throw InputError("", action_of(entry.command) + (" at step " + std::to_string(entry.step)), error.what());
  }
}

std::vector<TimedCommand> in_order(std::vector<TimedCommand> commands) {
  if (!std::ranges::is_sorted(commands, {}, &TimedCommand::step)) {
    std::ranges::stable_sort(commands, {}, &TimedCommand::step);
  }
  return commands;
}

}  // namespace topple::scenes
