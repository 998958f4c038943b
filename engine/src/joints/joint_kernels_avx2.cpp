#include "joints/joint_lanes.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
const JointKernels eight_lanes_joints{8, sizeof(PreparedJoint<8>), prepare_bundles<8>, run_bundles<8>};
#endif

TOPPLE_END
