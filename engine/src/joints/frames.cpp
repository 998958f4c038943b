// Where a joint stands between two steps.
#include "joints/kinds.hpp"

TOPPLE_BEGIN

namespace {

TOPPLE_INLINE Winding winding_between(const Body& a, const Body& b, const Joint& joint) {
  constexpr Real turn = Real(2 * 3.14159265358979323846);
  Winding winding{joint.turns, nearest<Real>(wrapped(wrapped(b.angle - a.angle) - joint.reference))};
  Real ahead = joint.phase - winding.rest;
  for (; ahead > pi; ahead -= turn) ++winding.turns;
  for (; ahead < -pi; ahead += turn) --winding.turns;
  return winding;
}

TOPPLE_INLINE Real follow_between(const Body& a, const Body& b, Joint& joint) {
  const Winding winding = winding_between(a, b, joint);
  joint.turns = winding.turns;
  joint.phase = winding.rest;
  return winding.angle();
}

TOPPLE_INLINE Point arm_of_anchor(const Body& body, Point anchor) {
  return rotate(body.has(Body::offset) ? anchor - body.local_center : anchor, body.frame.rotation);
}

}  // namespace

Winding winding_of(const Core& core, const Joint& joint) {
  if (joint.body[0] == none) return {0, 0};
  return winding_between(core.bodies[joint.body[0]], core.bodies[joint.body[1]], joint);
}

Real follow_angle(const Core& core, Joint& joint) {
  if (joint.body[0] == none) return 0;
  return follow_between(core.bodies[joint.body[0]], core.bodies[joint.body[1]], joint);
}

void find_frames(const Core& core, Index index, JointFrames<1>& frames) {
  const Joint& joint = core.joints[index];
  const Body& b = core.bodies[joint.body[1]];
  frames.arm[1] = arm_of_anchor(b, joint.anchor[1]);
  frames.slot[1] = static_cast<int32_t>(core.activity[joint.body[1]].slot);
  frames.joint = static_cast<int32_t>(index);
  frames.angle = 0;
  frames.axis = joint.axis;
  if (joint.body[0] == none) {
    frames.arm[0] = {0, 0};
    frames.offset = b.center - point(joint.options.target);
    frames.slot[0] = 0;
    return;
  }
  const Body& a = core.bodies[joint.body[0]];
  frames.arm[0] = arm_of_anchor(a, joint.anchor[0]);
  frames.offset = (b.center - a.center) + nearest<Real>(b.carry - a.carry);
  frames.slot[0] = static_cast<int32_t>(core.activity[joint.body[0]].slot);
  if (!is_pin(joint.type)) frames.axis = rotate(joint.axis, a.frame.rotation);
}

#if !TOPPLE_COMPACT
TOPPLE_FLATTEN
#endif
void ready_joints(const Step& step, const ConstraintRef* joints, int count, JointFrames<1>* all_frames) {
  for (int i = 0; i < count; ++i) {
    Joint& joint = step.core.joints[joints[i].index];
    if (joint.tuned_substeps != step.substeps || joint.tuned_hertz != step.hertz) tune_joint(step, joint);
    JointFrames<1>& frames = all_frames[i];
    find_frames(step.core, joints[i].index, frames);
    frames.angle = follow_angle(step.core, joint);
    if (TOPPLE_MECHANISMS && joint.type == JointType::motor)
      frames.arm[0] = frames.arm[0] + rotate(point(joint.options.target), frames.axis);
    if (TOPPLE_MECHANISMS && joint.type == JointType::gear)
      step.core.joint_bindings.kinds[static_cast<int>(Form::linkage)]->follow(step.core, joint);
  }
}

TOPPLE_END
