#include "joints/kinds.hpp"
#include "state/check.hpp"
#include "state/joint_fields.hpp"

TOPPLE_BEGIN

namespace {

bool is_live_joint(const Core& core, Index joint) { return joint < core.joints.size && core.joints[joint].alive; }

const char* check_joint(const Core& core, const Joint& joint) {
  if (static_cast<int>(joint.type) >= joint_type_count) return "a joint has no known type";
  for (int side = 0; side < 2; ++side) {
    const Index body = joint.body[side];
    const bool absent = side == 0 && joint.type == JointType::mouse;
    if (absent ? body != none : body >= core.bodies.size || !core.bodies[body].has(Body::alive)) {
      return "a joint's body does not exist";
    }
    if (!is_valid(joint.anchor[side].x) || !is_valid(joint.anchor[side].y)) return "a joint's anchor is no number";
    if (joint.type != JointType::gear) continue;
    if (!is_live_joint(core, joint.mesh.joint[side])) return "a gear's joint does not exist";
    const Joint& geared = core.joints[joint.mesh.joint[side]];
    if (geared.type != JointType::revolute && geared.type != JointType::prismatic) return "a gear's joint cannot mesh";
    if (!geared.meshed || (geared.body[0] != body && geared.body[1] != body)) return "a gear and its joint disagree";
  }
  if (joint.body[0] == joint.body[1]) return "a joint holds one body twice";
  if (!(joint.phase > Real(-20000) && joint.phase < Real(20000)) ||
      !(joint.reference > -full_turn && joint.reference < full_turn) || joint.turns < -(1 << 30) ||
      joint.turns > 1 << 30) {
    return "a joint's angle is out of range";
  }
  if (!is_sound(joint.unit) || !is_sound(joint.force_unit) || !is_sound(joint.excess) || !is_direction(joint.axis) ||
      !is_valid(joint.ratio) || !are_numbers(&joint.impulses, sizeof joint.impulses)) {
    return "a joint holds something that is no number";
  }
  return are_valid(joint.options, joint.type) ? nullptr : "a joint's options are out of range";
}

}  // namespace

const char* check_joints(const Core& core) {
  uint32_t ends = 0;
  uint32_t dead = 0;
  for (const Joint& joint : core.joints) {
    if (!joint.alive) {
      ++dead;
      continue;
    }
    if (const char* fault = check_joint(core, joint)) return fault;
    ends += joint.body[0] == none ? 1 : 2;
  }
  if (dead != core.free_joints.count) return "the free joints are miscounted";
  for (Index at = core.free_joints.first; at != none; at = core.joints[at].next[0]) {
    if (at >= core.joints.size || core.joints[at].alive || dead-- == 0) return "the list of free joints is broken";
  }
  for (uint32_t body = 0; body < core.bodies.size; ++body) {
    if (!core.bodies[body].has(Body::alive)) continue;
    for (Index at = core.bodies[body].first_joint; at != none;) {
      if (!is_live_joint(core, at) || ends-- == 0) return "a body's list of joints is broken";
      const Joint& joint = core.joints[at];
      if (joint.body[0] != body && joint.body[1] != body) return "a body lists another's joint";
      at = joint.next[joint.body[0] == body ? 0 : 1];
    }
  }
  return ends == 0 && dead == 0 ? nullptr : "a joint is missing from a list";
}

TOPPLE_END
