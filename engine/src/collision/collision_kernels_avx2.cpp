#include "collision/classify_lanes.hpp"
#include "collision/collide_lanes.hpp"
#include "collision/sweep_lanes.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
const CollisionKernels eight_lanes_collision{8, "AVX2", sweep_strips<8>, classify_range<8>, collide_lanes<8>};
#endif

TOPPLE_END
