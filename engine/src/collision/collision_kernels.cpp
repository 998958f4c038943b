#include "collision/kernel_table.hpp"

TOPPLE_BEGIN

constinit const CollisionKernels one_lane_collision = collision_kernels_of<1>("scalar");
#if TOPPLE_FOUR_LANES
constinit const CollisionKernels four_lanes_collision = collision_kernels_of<4>(TOPPLE_SSE2 ? "SSE2" : "NEON");
#endif

TOPPLE_END
