#include "scenes/game/recorder.hpp"

#include <algorithm>

#include "scenes/game/to_model.hpp"
#include "topple/units.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
namespace {

template <class Tag> uint64_t key_of(Handle<Tag> handle) { return uint64_t{handle.generation} << 32 | handle.index; }

/// A recording is in metres. The world is called in metres too, with the very numbers that the replay will use.
struct MetricCall : MetricScope {
  using MetricScope::MetricScope;

  template <class T> void convert(T& value, Dimension dimension = Dimension::length, JointType joint = {}) const {
    if (units() != Real(1)) Conversion{units(), true, joint}.apply(value, dimension);
  }
  /// The geometry then refers to arrays that live as long as this call.
  void convert_geometry(Geometry& geometry) {
    convert(geometry);
    convert_items(geometry.points, points_);
    convert_items(geometry.surfaces, surfaces_);
  }

private:
  template <class T> void convert_items(Span<const T>& items, std::vector<T>& copies) const {
    if (items.data == nullptr) return;
    copies.assign(items.begin(), items.end());
    for (T& item : copies) convert(item);
    items = copies;
  }

  std::vector<Vec2> points_;
  std::vector<EdgeSurface> surfaces_;
};

JointDef placed_in_world(const World& world, JointDef def) {
  def.local = false;
  def.anchor_a = *world.world_point(def.body_a, def.anchor_a);
  def.anchor_b = *world.world_point(def.body_b, def.anchor_b);
  def.axis = *world.world_vector(def.body_a, def.axis);
  def.start_angle =
      angle_of(direction_of(world.state(def.body_b)->angle - world.state(def.body_a)->angle - def.reference_angle));
  return def;
}

WorldSettings metric_settings(World& world) {
  const MetricScope metric(world);
  return to_model(world.settings());
}

Stage stage_to_record(World& world, const Scene& scene, bool contact_events) {
  if (scene.world.units_per_metre != 1)
    throw InputError("a recorder cannot start from a scene whose units_per_metre is not 1");
  const MetricScope metric(world);
  return {world, scene, contact_events};
}

World& required_empty(World& world) {
  if (world.step_count() > 0 || world.stats().bodies > 0) throw InputError("a recorder must start with an empty world");
  return world;
}

}  // namespace

Recorder::Recorder(World& world) : Recorder(world, Scene{.name = "game", .world = metric_settings(world)}) {}

Recorder::Recorder(World& world, const Scene& scene, bool contact_events)
    : world_(&required_empty(world)),
      recording_{scene, TOPPLE_FIXED ? Number::fixed : Number::floating},
      stage_(stage_to_record(world, scene, contact_events)),
      has_gear_(std::ranges::count(scene.joints, JointType::gear, &Joint::type) > 0) {
  name_unnamed(recording_.scene);
}

Recording Recorder::recording() const {
  Recording result = recording_;
  std::erase_if(result.commands, [&](const TimedCommand& entry) { return entry.step >= result.steps; });
  // The scene grew while other calls were made, so its state at step 0 was never seen, and is found by building it.
  Recording start{result.scene, result.number};
  refresh(start);
  result.hashes.insert(result.hashes.begin(), start.hashes.front());
  result.samples.insert(result.samples.begin(), start.samples.front());
  if (result.samples.back().step != result.steps) result.samples.push_back(last_sample_);
  return result;
}

PoseSample Recorder::sample() const {
  const MetricScope metric(*world_);
  std::vector<PoseSample::Entry> poses;
  world_->each_body([&](BodyId body, const BodyState& state) {
    if (state.type != BodyType::static_body)
      poses.push_back({known(body).name, to_model(state.position), to_double(state.angle)});
  });
  return select_poses(recording_.steps, poses);
}

Recorder::Known Recorder::known(BodyId body) const {
  if (const auto found = bodies_.find(key_of(body)); found != bodies_.end()) return found->second;
  const uint32_t slot = world_->options(body)->user_data;
  if (!body || !(stage_.player().body(slot) == body)) return {};
  const Body& made = stage_.state().packer.bodies()[slot];
  return {made.name, static_cast<uint32_t>(made.shapes.size())};
}

Recorder::Known Recorder::known(ShapeId shape) const {
  if (const auto found = shapes_.find(key_of(shape)); found != shapes_.end()) return found->second;
  return {known(*world_->body_of(shape)).name, world_->options(shape)->user_data};
}

Recorder::Known Recorder::known(JointId joint) const {
  if (const auto found = joints_.find(key_of(joint)); found != joints_.end()) return found->second;
  const uint32_t slot = world_->options(joint)->user_data;
  return {joint && stage_.player().joint(slot) == joint ? stage_.state().packer.joints()[slot].name : ""};
}

std::string Recorder::free_name(const std::string& wanted, const char* stem) {
  std::string name = wanted;
  for (size_t number = names_.size();
       name.empty() || stage_.body(name) || stage_.joint(name) || !names_.insert(name).second; ++number) {
    name = (wanted.empty() ? stem : wanted) + "_" + std::to_string(number);
  }
  return name;
}

/// What a game builds before its first step goes into the scene, where the testbed can edit it, for as long as
/// the scene would build it in the same order.
bool Recorder::extends_scene() const { return recording_.steps == 0 && recording_.commands.empty(); }

Error Recorder::keep(Error error, Command command) {
  if (error != Error::none) return error;
  Scene& scene = recording_.scene;
  const bool bodies_open = extends_scene() && scene.joints.empty();
  const auto* body = std::get_if<CreateBody>(&command);
  const auto* shape = std::get_if<AddShape>(&command);
  const auto* joint = std::get_if<CreateJoint>(&command);
  if (body != nullptr && bodies_open) {
    scene.bodies.push_back(body->body);
  } else if (shape != nullptr && bodies_open && !scene.bodies.empty() && scene.bodies.back().name == shape->body &&
             !scene.bodies.back().mass) {
    scene.bodies.back().shapes.push_back(shape->shape);
  } else if (joint != nullptr && extends_scene() && !has_gear_) {
    scene.joints.push_back(joint->joint);
    has_gear_ = joint->joint.type == JointType::gear;
  } else {
    recording_.commands.push_back({recording_.steps, std::move(command)});
  }
  return error;
}

Error Recorder::step() {
  stage_.prepare_step();
  const Error error = world_->step();
  ++recording_.steps;
  recording_.hashes.push_back(world_->hash());
  last_sample_ = sample();
  if (recording_.steps % steps_per_sample == 0) recording_.samples.push_back(last_sample_);
  return error;
}

Error Recorder::set_settings(const Settings& settings) {
  const WorldSettings before = metric_settings(*world_);
  const Error error = world_->set_settings(settings);
  const WorldSettings after = metric_settings(*world_);
  for (const WorldKey& key : world_keys()) {
    if (key.get(before) != key.get(after)) keep(error, SetWorld{key.name, key.get(after)});
  }
  return error;
}

void Recorder::set_keys(uint32_t keys) {
  if (keys == stage_.player().keys()) return;
  stage_.apply(SetKeys{keys});
  keep(Error::none, SetKeys{keys});
}

Result<BodyId> Recorder::create_body(const BodyDef& given, const std::string& name) {
  const MetricCall metric(*world_);
  BodyDef def = given;
  metric.convert(def);
  const Result<BodyId> made = world_->create_body(def);
  if (!made) return made;
  Body body = to_model(def);
  body.name = free_name(name, "body");
  bodies_[key_of(*made)] = {body.name};
  keep(Error::none, CreateBody{body});
  return made;
}

Error Recorder::destroy(BodyId body) {
  const Destroy command{known(body).name};
  return keep(world_->destroy(body), command);
}

Error Recorder::set_options(BodyId body, const BodyOptions& given) {
  const MetricCall metric(*world_);
  BodyOptions options = given;
  metric.convert(options);
  Body changed = to_model(BodyDef{.options = options});
  changed.name = (bodies_[key_of(body)] = known(body)).name;
  return keep(world_->set_options(body, options), SetBody{changed});
}

Error Recorder::set_type(BodyId body, BodyType type) {
  return keep(world_->set_type(body, type), SetType{known(body).name, type});
}

Error Recorder::set_enabled(BodyId body, bool enabled) {
  return keep(world_->set_enabled(body, enabled), SetEnabled{known(body).name, enabled});
}

Error Recorder::set_awake(BodyId body, bool awake) {
  return keep(world_->set_awake(body, awake), SetAwake{known(body).name, awake});
}

Error Recorder::set_pose(BodyId body, const Pose& given) {
  const MetricCall metric(*world_);
  Pose pose = given;
  metric.convert(pose);
  return keep(world_->set_pose(body, pose),
              SetPosition{known(body).name, to_model(pose.position), to_double(pose.angle)});
}

Error Recorder::set_velocity(BodyId body, Vec2 velocity) {
  const MetricCall metric(*world_);
  metric.convert(velocity);
  return keep(world_->set_velocity(body, velocity), SetVelocity{known(body).name, to_model(velocity)});
}

Error Recorder::set_angular_velocity(BodyId body, Real angular_velocity) {
  return keep(world_->set_angular_velocity(body, angular_velocity),
              SetAngularVelocity{known(body).name, to_double(angular_velocity)});
}

Error Recorder::drive_to(BodyId body, const Pose& given) {
  const MetricCall metric(*world_);
  Pose target = given;
  metric.convert(target);
  return keep(world_->drive_to(body, target),
              DriveTo{known(body).name, to_model(target.position), to_double(target.angle)});
}

Result<bool> Recorder::drop_through(BodyId body) {
  const MetricCall metric(*world_);
  const Result<bool> dropped = world_->drop_through(body);
  if (*dropped) keep(Error::none, DropThrough{known(body).name});
  return dropped;
}

Error Recorder::set_mass(BodyId body, const MassData& given) {
  const MetricCall metric(*world_);
  MassData mass = given;
  metric.convert(mass);
  return keep(world_->set_mass(body, mass), SetMass{known(body).name, to_model(mass)});
}

Error Recorder::reset_mass(BodyId body) { return keep(world_->reset_mass(body), SetMass{known(body).name}); }

Error Recorder::apply_force(BodyId body, Vec2 force) {
  const MetricCall metric(*world_);
  metric.convert(force, Dimension::force);
  return keep(world_->apply_force(body, force), Force{known(body).name, to_model(force)});
}

Error Recorder::apply_force(BodyId body, Vec2 force, Vec2 point) {
  const MetricCall metric(*world_);
  metric.convert(force, Dimension::force);
  metric.convert(point);
  return keep(world_->apply_force(body, force, point), Force{known(body).name, to_model(force), to_model(point)});
}

Error Recorder::apply_torque(BodyId body, Real torque) {
  const MetricCall metric(*world_);
  metric.convert(torque, Dimension::torque);
  return keep(world_->apply_torque(body, torque), Torque{known(body).name, to_double(torque)});
}

Error Recorder::apply_impulse(BodyId body, Vec2 impulse) {
  const MetricCall metric(*world_);
  metric.convert(impulse, Dimension::force);
  return keep(world_->apply_impulse(body, impulse), Impulse{known(body).name, to_model(impulse)});
}

Error Recorder::apply_impulse(BodyId body, Vec2 impulse, Vec2 point) {
  const MetricCall metric(*world_);
  metric.convert(impulse, Dimension::force);
  metric.convert(point);
  return keep(world_->apply_impulse(body, impulse, point),
              Impulse{known(body).name, to_model(impulse), to_model(point)});
}

Error Recorder::apply_angular_impulse(BodyId body, Real impulse) {
  const MetricCall metric(*world_);
  metric.convert(impulse, Dimension::torque);
  return keep(world_->apply_angular_impulse(body, impulse), AngularImpulse{known(body).name, to_double(impulse)});
}

Error Recorder::explode(const Explosion& explosion) {
  const MetricCall metric(*world_);
  Explosion e = explosion;
  metric.convert(e);
  return keep(world_->explode(e), Explode{to_model(e.center), to_double(e.radius), to_double(e.falloff),
                                          to_double(e.impulse_per_length), e.mask});
}

Error Recorder::apply_fluid(const Fluid& given) {
  const MetricCall metric(*world_);
  Fluid fluid = given;
  metric.convert(fluid);
  return keep(world_->apply_fluid(fluid), ApplyFluid{to_model(fluid)});
}

Result<ShapeId> Recorder::create_shape(BodyId body, const Geometry& form, const ShapeOptions& given) {
  MetricCall metric(*world_);
  Geometry geometry = form;
  ShapeOptions options = given;
  metric.convert_geometry(geometry);
  metric.convert(options);
  const Result<ShapeId> made = world_->create_shape(body, geometry, options);
  if (!made) return made;
  const Known owner = known(body);
  shapes_[key_of(*made)] = owner;
  bodies_[key_of(body)] = {owner.name, owner.number + 1};
  keep(Error::none, AddShape{owner.name, to_model(geometry, options)});
  return made;
}

Error Recorder::destroy(ShapeId shape) {
  const Known it = known(shape);
  return keep(world_->destroy(shape), RemoveShape{it.name, it.number});
}

Error Recorder::set_options(ShapeId shape, const ShapeOptions& given) {
  const MetricCall metric(*world_);
  ShapeOptions options = given;
  metric.convert(options);
  const Known it = shapes_[key_of(shape)] = known(shape);
  return keep(world_->set_options(shape, options), SetMaterial{it.name, it.number, to_model(circle(1), options)});
}

Error Recorder::set_geometry(ShapeId shape, const Geometry& form) {
  MetricCall metric(*world_);
  Geometry geometry = form;
  metric.convert_geometry(geometry);
  const Known it = known(shape);
  return keep(world_->set_geometry(shape, geometry), SetGeometry{it.name, it.number, to_model(geometry, {})});
}

Error Recorder::set_tile(ShapeId grid, uint32_t column, uint32_t row, bool solid) {
  const Known it = known(grid);
  return keep(world_->set_tile(grid, column, row, solid), SetTile{it.name, it.number, column, row, solid});
}

Result<JointId> Recorder::create_joint(JointType type, const JointDef& given, const std::string& name) {
  const MetricCall metric(*world_);
  JointDef def = given;
  metric.convert(def, Dimension::nested, type);
  // Between a slider and a hinge a gear's ratio is a length, or one over a length.
  const auto slides = [&](JointId geared) {
    return type == JointType::gear && world_->state(geared)->type == JointType::prismatic;
  };
  if (slides(def.joint_a) != slides(def.joint_b))
    def.ratio = Conversion{metric.units(), slides(def.joint_a)}(def.ratio);
  // A scene gives anchors in the world, so the joint is made from those, and the replay makes the same one.
  if (def.local) def = placed_in_world(*world_, def);
  const Result<JointId> made = world_->create_joint(type, def);
  if (!made) return made;
  Joint joint = to_model(type, def.options);
  joint.name = free_name(name, "joint");
  joint.bodies = {known(def.body_a).name, known(def.body_b).name};
  joint.joints = {known(def.joint_a).name, known(def.joint_b).name};
  joint.anchors = {to_model(def.anchor_a), to_model(def.anchor_b)};
  joint.ground_anchors = {to_model(def.ground_a), to_model(def.ground_b)};
  joint.axis = to_model(def.axis);
  joint.start_angle = to_double(def.start_angle);
  joint.ratio = to_double(def.ratio);
  if (type != JointType::motor) joint.target.reset();
  if (joint.rest == 0) joint.rest.reset();
  joints_[key_of(*made)] = {joint.name};
  keep(Error::none, CreateJoint{joint});
  return made;
}

Error Recorder::set_local_anchors(JointId joint, const LocalAnchors& anchors) {
  const MetricCall metric(*world_);
  LocalAnchors a = anchors;
  metric.convert(a);
  const Vec axis = a.axis == Vec2{} ? Vec{1, 0} : to_model(a.axis);
  return keep(
      world_->set_local_anchors(joint, a),
      SetAnchors{known(joint).name, {to_model(a.anchor_a), to_model(a.anchor_b)}, axis, to_double(a.reference_angle)});
}

Error Recorder::destroy(JointId joint) {
  const DestroyJoint command{known(joint).name};
  return keep(world_->destroy(joint), command);
}

Error Recorder::set_options(JointId joint, const JointOptions& given) {
  const MetricCall metric(*world_);
  JointOptions options = given;
  metric.convert(options, Dimension::nested, world_->state(joint)->type);
  Joint changed = to_model(world_->state(joint)->type, options);
  changed.name = (joints_[key_of(joint)] = known(joint)).name;
  return keep(world_->set_options(joint, options), SetJoint{changed});
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
