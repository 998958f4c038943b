#include "joints/joint_lanes.hpp"

TOPPLE_BEGIN

namespace {

template <class Form> uint32_t run_one(const Step& step, PreparedJoint<1>& prepared, Pass pass) {
  return run_joints<Form, 1>(step, prepared, pass, TOPPLE_MECHANISMS && prepared.busy);
}

}  // namespace

// A weld is a hinge whose limit leaves no room.
const JointKind pin_kind{run_one<Pin>};
const JointKind slider_kind{run_one<Slider>};
const JointKind wheel_kind{run_one<Wheel>};
const JointKind rod_kind{run_one<Rod>};

const JointKernels one_lane_joints{1, sizeof(PreparedJoint<1>), prepare_bundles<1>, run_bundles<1>};
#if TOPPLE_FOUR_LANES
const JointKernels four_lanes_joints{4, sizeof(PreparedJoint<4>), prepare_bundles<4>, run_bundles<4>};
#endif

TOPPLE_END
