// Where one joint of any kind stands between two steps.
#include "joints/frame_lanes.hpp"

TOPPLE_BEGIN

namespace {

TOPPLE_INLINE JointGroup<1> group_of(const Core& core, const Joint& joint) {
  return {core, [&](int /*lane*/) { return &joint - core.joints.begin(); }};
}

}  // namespace

Winding<1> winding_of(const Core& core, const Joint& joint) {
  if (has_one_body(joint)) return {0, 0};
  return winding_between<1>(group_of(core, joint));
}

Real follow_angle(const Core& core, Joint& joint) {
  if (has_one_body(joint)) return 0;
  return follow_angles<1>(group_of(core, joint));
}

void find_frames(const Core& core, Index index, JointFrames<1>& frames) {
  const Joint& joint = core.joints[index];
  frames.slot[1] = static_cast<int32_t>(core.activity[joint.body[1]].slot);
  frames.joint = static_cast<int32_t>(index);
  frames.angle = 0;
  if (has_one_body(joint)) {
    Body& b = core.bodies[joint.body[1]];
    frames.arm[0] = {0, 0};
    frames.arm[1] = arm_of_anchor<1>(Records<Body, 1>(&b), joint.anchor[1]);
    frames.offset = b.center - point(joint.options.target);
    frames.axis = joint.axis;
    frames.slot[0] = 0;
    return;
  }
  frames.slot[0] = static_cast<int32_t>(core.activity[joint.body[0]].slot);
  place_frames<1>(group_of(core, joint), !is_pin(joint.type), frames);
}

void ready_joint(const Step& step, Index index, JointFrames<1>& frames) {
  Joint& joint = step.core.joints[index];
  if (!is_tuned(step, joint)) tune_joint(step, joint);
  find_frames(step.core, index, frames);
  frames.angle = follow_angle(step.core, joint);
  if (TOPPLE_MECHANISMS && joint.type == JointType::motor)
    frames.arm[0] = frames.arm[0] + rotate(point(joint.options.target), frames.axis);
  if (TOPPLE_MECHANISMS && joint.type == JointType::gear)
    step.core.joint_bindings.kinds[static_cast<int>(Form::linkage)]->follow(step.core, joint);
}

TOPPLE_END
