// Revolute and weld joints. A weld is a hinge whose limit leaves no room.
#include "joints/pin_lanes.hpp"

TOPPLE_BEGIN

TOPPLE_NOINLINE void run_pin(Step& step, PreparedJoint<1>& prepared, JointPass pass) {
  if (pass == JointPass::prepare) return;
  run_joints<Pin, 1>(step, prepared, pass);
  attribute_overflow(step.core, step.core.joints[prepared.frames.joint].body[1]);
}

namespace {

void run_colored_pins(Step& step, JointPass pass) {
#if TOPPLE_EIGHT_LANES
  if (step.core.joint_scratch.lanes == 8) return run_pins_in_eight_lanes(step, pass);
#endif
#if TOPPLE_FOUR_LANES
  if (step.core.joint_scratch.lanes == 4) return run_pins<4>(step, pass);
#endif
  run_pins<1>(step, pass);
}

}  // namespace

const JointKind pin_kind{run_pin, run_colored_pins};

TOPPLE_END
