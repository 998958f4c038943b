// What a saved world needs of joints.
#pragma once

#include "joints/interface.hpp"

TOPPLE_BEGIN

/// Calls `visit(field)` for each field of a joint: an `Index`, `bool`, `JointType`, `int32_t`, `uint32_t`,
/// `Real`, `Unit`, `Angle`, `Fine` or `Scaled`. Indices go to `visit_index` instead.
template <class J, class Visit, class VisitIndex> void each_joint_field(J& joint, Visit visit, VisitIndex visit_index) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  each(joint.alive, joint.generation, joint.type, joint.collide, joint.breakable, joint.meshed);
  for (int side = 0; side < 2; ++side) {
    visit_index(joint.body[side]);
    visit_index(joint.next[side]);
    each(joint.anchor[side].x, joint.anchor[side].y, joint.impulses.rigid[side]);
    if (joint.type == JointType::pulley) each(joint.ground[side].x, joint.ground[side].y);
    if (joint.type != JointType::gear) continue;
    visit_index(joint.mesh.joint[side]);
    int32_t turns = joint.mesh.mark_turns[side];
    each(joint.mesh.mark[side], turns);
    if (turns != joint.mesh.mark_turns[side]) joint.mesh.mark_turns[side] = static_cast<int16_t>(turns);
  }
  each(joint.axis.x, joint.axis.y, joint.reference, joint.phase, joint.turns, joint.ratio, joint.excess);
  auto& impulses = joint.impulses;
  each(impulses.spring, impulses.motor, impulses.limit, impulses.mean_force.x, impulses.mean_force.y,
       impulses.mean_torque);
  // The rest of the tuning is worked out again, since a loaded joint has no `tuned_substeps`.
  each(joint.unit, joint.force_unit, joint.tuning.lever);
  auto& o = joint.options;
  each(o.limit.enabled, o.limit.lower, o.limit.upper, o.motor.enabled, o.motor.speed, o.motor.max_force);
  each(o.spring.enabled, o.spring.hertz, o.spring.damping_ratio, o.rest, o.target.x, o.target.y, o.target_angle);
  each(o.target_velocity.x, o.target_velocity.y, o.target_angular_velocity, o.max_force, o.max_torque);
  each(o.break_force, o.break_torque, o.collide, o.user_data);
}

/// The first broken invariant of the joints, their free list and the bodies' lists of them, or null.
/// Safe on any bytes.
const char* check_joints(const Core& core);

TOPPLE_END
