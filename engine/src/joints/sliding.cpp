// Prismatic, wheel and distance joints.
#include "joints/kernel.hpp"

TOPPLE_BEGIN

namespace {

template <class Form> void run_sliding(Step& step, JointPlan<1>& plan, JointPass pass) {
  if (pass != JointPass::load) run_joints<Form, 1>(step, plan, pass);
}

}  // namespace

const JointKind slider_kind{run_sliding<Slider>};
const JointKind wheel_kind{run_sliding<Wheel>};
const JointKind rod_kind{run_sliding<Rod>};

TOPPLE_END
