#include "joints/pin_lanes.hpp"

#if TOPPLE_EIGHT_LANES

TOPPLE_BEGIN

void run_pins_in_eight_lanes(Step& step, JointPass pass) { run_pins<8>(step, pass); }

TOPPLE_END

#endif
