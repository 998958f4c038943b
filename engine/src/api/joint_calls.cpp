// Reading, adjusting and destroying joints.
#include "graph/sleep.hpp"
#include "joints/kinds.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

Error check_joint_change(const Core* core, JointId joint) {
  if (core != nullptr && core->locked) return Error::locked;
  return find_joint(core, joint) == nullptr ? Error::stale_handle : Error::none;
}

Real beyond(Real value, Real lower, Real upper) { return abs(value - clamp(value, lower, upper)); }

Real rigid_error(const Joint& joint, const JointState& state, Point gap, Direction axis) {
  const JointOptions& options = joint.options;
  const Real past_limit =
      options.limit.enabled ? beyond(state.translation, options.limit.lower, options.limit.upper) : 0;
  switch (joint.type) {
    case JointType::revolute:
    case JointType::weld: return is_soft_weld(joint.type, options) ? Real(0) : polar(gap).length;
    case JointType::prismatic:
    case JointType::wheel: return polar(Point{cross(gap, axis), past_limit}).length;
    case JointType::distance: {
      const bool springy = is_springy(options.spring);
      return options.limit.enabled || options.motor.enabled || springy ? past_limit
                                                                       : abs(state.translation - options.rest);
    }
    case JointType::pulley: {
      const Scaled used = scaled(length(state.anchor_a - state.ground_a)) +
                          scaled(joint.ratio) * scaled(length(state.anchor_b - state.ground_b));
      return max(nearest<Real>(used - joint.excess), Real(0));
    }
    default: return 0;
  }
}

JointState joint_state(const Core& core, const Joint& joint) {
  const auto anchor = [&](int side) {
    const Frame<1>& frame = core.bodies[joint.body[side]].frame;
    return vec2(frame.origin + rotate(joint.anchor[side], frame.rotation));
  };
  const bool alone = joint.body[0] == none;
  const Direction axis = alone ? joint.axis : rotate(joint.axis, core.bodies[joint.body[0]].frame.rotation);
  JointState state{.type = joint.type,
                   .body_a = alone ? BodyId{} : body_id(core, joint.body[0]),
                   .body_b = body_id(core, joint.body[1]),
                   .anchor_a = alone ? joint.options.target : anchor(0),
                   .anchor_b = anchor(1),
                   .axis = vec2(axis),
                   .ground_a = joint.type == JointType::pulley ? vec2(joint.ground[0]) : Vec2{},
                   .ground_b = joint.type == JointType::pulley ? vec2(joint.ground[1]) : Vec2{},
                   .angle = winding_of(core, joint).angle(),
                   .force = vec2(force_of(joint)),
                   .torque = nearest<Real>(torque_of(joint))};
  const Point gap = point(state.anchor_b - state.anchor_a);
  if (joint.type == JointType::prismatic || joint.type == JointType::wheel) state.translation = dot(gap, axis);
  if (joint.type == JointType::distance) state.translation = polar(gap).length;
  state.error = rigid_error(joint, state, gap, axis);
  to_units(&core, state);
  return state;
}

template <class T> bool are_equal(const T& a, const T& b) { return a == b; }
#define TOPPLE_FIELD(name, ...) &&are_equal(a.name, b.name)
bool are_equal(const Limit& a, const Limit& b) { return true TOPPLE_LIMIT_FIELDS(TOPPLE_FIELD); }
bool are_equal(const Motor& a, const Motor& b) { return true TOPPLE_MOTOR_FIELDS(TOPPLE_FIELD); }
bool are_equal(const Spring& a, const Spring& b) { return true TOPPLE_SPRING_FIELDS(TOPPLE_FIELD); }
bool are_equal(const JointOptions& a, const JointOptions& b) { return true TOPPLE_JOINT_OPTIONS_FIELDS(TOPPLE_FIELD); }
#undef TOPPLE_FIELD

}  // namespace

Joint* find_joint(const Core* core, JointId id) {
  if (core == nullptr || id.index >= core->joints.size) return nullptr;
  Joint& joint = core->joints[id.index];
  return joint.alive && joint.generation == id.generation ? &joint : nullptr;
}

bool are_valid(const JointOptions& o, JointType type) {
  const Real amounts[] = {o.motor.max_force, o.spring.hertz, o.spring.damping_ratio, o.max_force,
                          o.max_torque,      o.break_force,  o.break_torque};
  for (const Real amount : amounts) {
    if (!is_amount(amount)) return false;
  }
  const Real values[] = {o.limit.lower, o.limit.upper,  o.motor.speed,
                         o.rest,        o.target_angle, o.target_angular_velocity};
  for (const Real value : values) {
    if (!is_valid(value)) return false;
  }
  if (TOPPLE_MECHANISMS && (!is_amount(o.linear_spring.hertz) || !is_amount(o.linear_spring.damping_ratio)))
    return false;
  if (is_soft_weld(type, o) && (o.limit.enabled || o.motor.enabled)) return false;
  if (o.limit.enabled && o.limit.lower > o.limit.upper) return false;
  if (type == JointType::distance && (o.rest < Real(0) || (o.limit.enabled && o.limit.upper < Real(0)))) return false;
  return within(o.target, type == JointType::mouse ? max_coordinate : max_extent) &&
         within(o.target_velocity, max_velocity);
}

void take_options(Joint& joint, const JointOptions& options) {
  joint.options = options;
  joint.collide = options.collide;
  joint.breakable = options.break_force < unlimited || options.break_torque < unlimited;
  joint.tuned_substeps = 0;
}

TOPPLE_END

TOPPLE_API_BEGIN

bool World::exists(JointId joint) const { return find_joint(core_, joint) != nullptr; }

Error World::destroy(JointId joint) {
  if (const Error error = check_joint_change(core_, joint); error != Error::none) return error;
  destroy_joint(*core_, static_cast<Index>(joint.index));
  return Error::none;
}

Result<JointState> World::state(JointId id) const {
  const Joint* joint = find_joint(core_, id);
  if (joint == nullptr) return Error::stale_handle;
  return joint_state(*core_, *joint);
}

Result<JointOptions> World::options(JointId id) const {
  const Joint* joint = find_joint(core_, id);
  if (joint == nullptr) return Error::stale_handle;
  return in_units(core_, joint->options, joint->type);
}

Error World::set_options(JointId id, const JointOptions& given) {
  if (const Error error = check_joint_change(core_, id); error != Error::none) return error;
  Joint& joint = core_->joints[id.index];
  const InMetres metric(core_, given, joint.type);
  const JointOptions& options = *metric;
  if (!are_valid(options, joint.type)) return Error::invalid_value;
  if (!is_linked(joint.type, options)) return Error::not_linked;
  // A game that sets the same options in every frame must not keep its bodies awake.
  joint.options.user_data = options.user_data;
  if (are_equal(joint.options, options)) return Error::none;
  if (is_soft_weld(joint.type, options) != is_soft_weld(joint.type, joint.options)) joint.impulses = {};
  const bool collided = joint.collide;
  take_options(joint, options);
  if (joint.type == JointType::weld) note_joint_change(*core_, joint);
  for (const Index body : joint.body) {
    if (body != none && core_->bodies[body].is_dynamic()) wake(*core_, body);
  }
  if (collided != joint.collide && joint.body[0] != none) review_joined_pairs(*core_, joint);
  return Error::none;
}

void World::each_joint(Callback<void(JointId, const JointState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  for (uint32_t index = 0; index < core_->joints.size; ++index) {
    const Joint& joint = core_->joints[index];
    if (joint.alive) visit({index, joint.generation}, joint_state(*core_, joint));
  }
}

Error World::each_joint(BodyId body, Callback<void(JointId, const JointState&)> visit) const {
  if (find_body(core_, body) == nullptr) return Error::stale_handle;
  const ReadLock lock(*core_);
  each_joint_of(*core_, static_cast<Index>(body.index), [&](Index index, Index /*other*/) {
    visit(joint_id(*core_, index), joint_state(*core_, core_->joints[index]));
  });
  return Error::none;
}

TOPPLE_API_END
