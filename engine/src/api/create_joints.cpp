// Making joints. Each call names only its own kind, so that a program links no other.
#include "api/anchors.hpp"
#include "graph/sleep.hpp"
#include "joints/linkage.hpp"
#include "model/access.hpp"
#include "model/memory.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

constexpr Real most_start_angle = 10000;

/// Fills in the bodies: a gear's are those that its joints move.
Error find_joint_bodies(const Core& core, const JointDef& def, Joint& joint) {
  for (int side = 0; side < 2; ++side) {
    if (joint.type == JointType::gear) {
      const JointId id = side == 0 ? def.joint_a : def.joint_b;
      const Joint* geared = find_joint(&core, id);
      if (geared == nullptr) return Error::stale_handle;
      if (geared->type != JointType::revolute && geared->type != JointType::prismatic) return Error::wrong_type;
      joint.mesh.joint[side] = static_cast<Index>(id.index);
      joint.body[side] =
          geared->body[core.bodies[geared->body[1]].type == BodyType::static_body ||
                               (!core.bodies[geared->body[1]].is_dynamic() && core.bodies[geared->body[0]].is_dynamic())
                           ? 0
                           : 1];
    } else if (side == 0 && joint.type == JointType::mouse) {
      joint.body[0] = none;
    } else {
      const BodyId id = side == 0 ? def.body_a : def.body_b;
      if (find_body(&core, id) == nullptr) return Error::stale_handle;
      joint.body[side] = static_cast<Index>(id.index);
    }
  }
  if (joint.type == JointType::gear && joint.body[0] == joint.body[1] && joint.mesh.joint[0] != joint.mesh.joint[1]) {
    // As for a screw, whose two joints move one body.
    const Joint& first = core.joints[joint.mesh.joint[0]];
    joint.body[0] = first.body[first.body[0] == joint.body[1] ? 1 : 0];
  }
  return joint.body[0] == joint.body[1] ? Error::same_body : Error::none;
}

bool is_near(Vec2 place, const Body& body) {
  const Point half_way = half(point(place)) - half(body.frame.origin);
  return within(place, max_coordinate) && within({half_way.x, half_way.y}, half(half(max_extent)));
}

/// Takes the anchors, the axis and the angle from the bodies as they stand. False if one is out of range.
TOPPLE_RARE bool place_joint(const Core& core, const JointDef& def, Joint& joint) {
  joint.axis = {1, 0};
  if (joint.type == JointType::gear) return true;
  for (int side = 0; side < 2; ++side) {
    if (joint.body[side] == none || joint.type == JointType::filter) continue;
    const Body& body = core.bodies[joint.body[side]];
    const Vec2 anchor = side == 0 ? def.anchor_a : def.anchor_b;
    if (!is_near(anchor, body)) return false;
    joint.anchor[side] = unrotate(point(anchor) - body.frame.origin, body.frame.rotation);
  }
  if (joint.body[0] == none) {
    joint.options.target = def.anchor_b;
    return true;
  }
  const Body& a = core.bodies[joint.body[0]];
  if (joint.type == JointType::prismatic || joint.type == JointType::wheel) {
    if (!within(def.axis, max_extent) || def.axis == Vec2{}) return false;
    joint.axis = unrotate(polar(point(def.axis)).direction, a.frame.rotation);
  }
  if (!in_range(def.start_angle, -most_start_angle, most_start_angle)) return false;
  joint.reference = wrapped(wrapped(core.bodies[joint.body[1]].angle - a.angle) - reduced(def.start_angle));
  joint.phase = def.start_angle;
  if (joint.type == JointType::distance && joint.options.rest == Real(0)) {
    joint.options.rest = polar(point(def.anchor_b - def.anchor_a)).length;
  }
  return true;
}

TOPPLE_NOINLINE TOPPLE_RARE Vec2 place_of(const Core& core, const Joint& joint, int side) {
  const Frame<1>& frame = core.bodies[joint.body[side]].frame;
  return vec2(frame.origin + rotate(joint.anchor[side], frame.rotation));
}

/// As `place_joint`, for a definition whose anchors are the bodies' own.
TOPPLE_NOINLINE TOPPLE_RARE bool place_local_joint(const Core& core, const JointDef& def, Joint& joint) {
  joint.axis = {1, 0};
  if (!has_anchors(joint.type)) return true;
  if (!take_anchors(core, joint, {def.anchor_a, def.anchor_b, def.axis, def.reference_angle})) return false;
  if (joint.body[0] == none) joint.options.target = place_of(core, joint, 1);
  if (joint.type == JointType::distance && joint.options.rest == Real(0))
    joint.options.rest = polar(point(place_of(core, joint, 1) - place_of(core, joint, 0))).length;
  return true;
}

/// Whether the body was made asleep since the last step, and so is still being put together.
bool is_new_sleeper(const Core& core, Index index) {
  const Body& body = core.bodies[index];
  return core.activity[index].slot == 0 && body.effort.substeps == 0 &&
         (body.first_shape == none || core.shapes[body.first_shape].has(Shape::fresh));
}

/// A joint wakes its bodies, unless it only ties new sleepers to each other or to something that stands still.
bool leaves_asleep(const Core& core, const Joint& joint) {
  const auto rests = [&core](Index index) {
    if (index == none) return false;
    const Body& body = core.bodies[index];
    return body.is_dynamic() ? is_new_sleeper(core, index) : is_zero(body.velocity) && body.spin == Fine(0);
  };
  return TOPPLE_SLEEP && rests(joint.body[0]) && rests(joint.body[1]);
}

void enlist_joint(Core& core, Index index) {
  Joint& joint = core.joints[index];
  const bool wakes = !leaves_asleep(core, joint);
  for (int side = 0; side < 2; ++side) {
    if (joint.body[side] == none) continue;
    Body& body = core.bodies[joint.body[side]];
    if (wakes && body.is_dynamic()) wake(core, joint.body[side]);
    joint.next[side] = body.first_joint;
    body.first_joint = index;
  }
  note_joint_change(core, joint);
  if (!joint.collide && joint.body[0] != none) review_joined_pairs(core, joint);
}

/// `finish` adds what only some kinds have, and returns false if a value is out of range.
TOPPLE_RARE Result<JointId> make_joint(Core* core, JointType type, const JointKind* kind, const JointDef& given,
                                       bool (*finish)(Core&, const JointDef&, Joint&) = nullptr) {
  if (core == nullptr) return Error::stale_handle;
  if (core->locked) return Error::locked;
  const InMetres metric(core, given, type);
  const JointDef& def = *metric;
  if (!is_linked(type, def.options) || (!TOPPLE_MECHANISMS && def.local)) return Error::not_linked;
  Joint joint{.next = {none, none}, .type = type, .alive = true};
  if (const Error error = find_joint_bodies(*core, def, joint); error != Error::none) return error;
  take_options(joint, def.options);
  const auto place = TOPPLE_MECHANISMS && def.local ? place_local_joint : place_joint;
  if (!are_valid(def.options, type) || !place(*core, def, joint)) return Error::invalid_value;
  Index index = core->free_joints.first;
  if (index == none && (core->joints.size + 1 >= none || !reserve_joints(*core, core->joints.size + 1))) {
    return Error::full;
  }
  if (finish != nullptr && !finish(*core, def, joint)) return Error::invalid_value;
  if (index == none) {
    index = static_cast<Index>(core->joints.size++);
    joint.generation = 1;
  } else {
    core->free_joints.first = core->joints[index].next[0];
    --core->free_joints.count;
    joint.generation = next_generation(core->joints[index].generation);
  }
  core->joints[index] = joint;
  core->joint_bindings.solver = &joint_solver;
  core->joint_bindings.kinds[static_cast<int>(form_of(type))] = kind;
  enlist_joint(*core, index);
  return joint_id(*core, index);
}

bool is_ratio(Real ratio) { return in_range(abs(ratio), Real(0.0001), 10000); }

bool finish_pulley(Core& core, const JointDef& def, Joint& pulley) {
  if (!is_ratio(def.ratio) || def.ratio < Real(0) || !is_near(def.ground_a, core.bodies[pulley.body[0]]) ||
      !is_near(def.ground_b, core.bodies[pulley.body[1]])) {
    return false;
  }
  pulley.ratio = def.ratio;
  pulley.ground[0] = point(def.ground_a);
  pulley.ground[1] = point(def.ground_b);
  const Vec2 a = def.local ? place_of(core, pulley, 0) : def.anchor_a;
  const Vec2 b = def.local ? place_of(core, pulley, 1) : def.anchor_b;
  pulley.excess =
      scaled(polar(point(a - def.ground_a)).length) + scaled(def.ratio) * scaled(polar(point(b - def.ground_b)).length);
  return true;
}

bool finish_gear(Core& core, const JointDef& def, Joint& gear) {
  // Between a slider and a hinge the ratio is a length, or one over a length.
  Real ratio = def.ratio;
  const auto slides = [&](int side) { return core.joints[gear.mesh.joint[side]].type == JointType::prismatic; };
  if (slides(0) && !slides(1)) to_metres(&core, ratio);
  if (slides(1) && !slides(0)) to_units(&core, ratio);
  if (!is_ratio(ratio)) return false;
  gear.ratio = ratio;
  for (int side = 0; side < 2; ++side) {
    core.joints[gear.mesh.joint[side]].meshed = true;
    gear.anchor[side] = core.bodies[gear.body[side]].local_center;
  }
  follow_gear(core, gear);
  gear.excess = scaled(0);
  return true;
}

const JointKind* kind_of(JointType type) {
  switch (type) {
    case JointType::revolute:
    case JointType::weld: return &pin_kind;
    case JointType::prismatic: return &slider_kind;
    case JointType::wheel: return &wheel_kind;
    case JointType::distance: return &rod_kind;
    case JointType::pulley:
    case JointType::gear: return &linkage_kind;
    case JointType::mouse:
    case JointType::motor:
    case JointType::friction: return &drive_kind;
    case JointType::filter: break;
  }
  return nullptr;
}

}  // namespace

void bind_all_joints(Core& core) {
  core.joint_bindings.solver = &joint_solver;
  for (int type = 0; type < joint_type_count; ++type) {
    const auto each = static_cast<JointType>(type);
    core.joint_bindings.kinds[static_cast<int>(form_of(each))] = kind_of(each);
  }
}

TOPPLE_END

TOPPLE_API_BEGIN

Result<JointId> World::create_joint(JointType type, const JointDef& def) {
  if (static_cast<int>(type) >= joint_type_count) return Error::invalid_value;
  if (type == JointType::weld) return create_weld(def);
  if (type == JointType::pulley) return create_pulley(def);
  if (type == JointType::gear) return create_gear(def);
  return make_joint(core_, type, kind_of(type), def);
}

Result<JointId> World::create_revolute(const JointDef& def) {
  return make_joint(core_, JointType::revolute, &pin_kind, def);
}
Result<JointId> World::create_weld(const JointDef& def) {
  // A linear spring may be switched on at any time.
  if (TOPPLE_MECHANISMS && core_ != nullptr && !core_->locked)
    core_->joint_bindings.kinds[static_cast<int>(Form::drive)] = &drive_kind;
  return make_joint(core_, JointType::weld, &pin_kind, def);
}
Result<JointId> World::create_prismatic(const JointDef& def) {
  return make_joint(core_, JointType::prismatic, &slider_kind, def);
}
Result<JointId> World::create_wheel(const JointDef& def) {
  return make_joint(core_, JointType::wheel, &wheel_kind, def);
}
Result<JointId> World::create_distance(const JointDef& def) {
  return make_joint(core_, JointType::distance, &rod_kind, def);
}
Result<JointId> World::create_mouse(const JointDef& def) {
  return make_joint(core_, JointType::mouse, &drive_kind, def);
}
Result<JointId> World::create_pulley(const JointDef& def) {
  return make_joint(core_, JointType::pulley, &linkage_kind, def, finish_pulley);
}
Result<JointId> World::create_gear(const JointDef& def) {
  return make_joint(core_, JointType::gear, &linkage_kind, def, finish_gear);
}
Result<JointId> World::create_motor(const JointDef& def) {
  return make_joint(core_, JointType::motor, &drive_kind, def);
}
Result<JointId> World::create_friction(const JointDef& def) {
  return make_joint(core_, JointType::friction, &drive_kind, def);
}
Result<JointId> World::create_filter(const JointDef& def) { return make_joint(core_, JointType::filter, nullptr, def); }

TOPPLE_API_END
