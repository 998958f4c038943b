// Prismatic, wheel and distance joints.
#include "joints/kernel.hpp"

TOPPLE_BEGIN

namespace {

template <class Form> void run_sliding(Step& step, PreparedJoint<1>& prepared, JointPass pass) {
  if (pass != JointPass::prepare) run_joints<Form, 1>(step, prepared, pass);
}

}  // namespace

const JointKind slider_kind{run_sliding<Slider>};
const JointKind wheel_kind{run_sliding<Wheel>};
const JointKind rod_kind{run_sliding<Rod>};

TOPPLE_END
