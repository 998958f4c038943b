#include "collision/bounds_lanes.hpp"
#include "collision/classify_lanes.hpp"
#include "collision/collide_lanes.hpp"
#include "collision/strip_lanes.hpp"
#include "collision/sweep_lanes.hpp"

TOPPLE_BEGIN

// With one lane the narrow phase collides each pair by itself, and a console has no sweep.
#if TOPPLE_COMPACT
const CollisionKernels one_lane_collision{1,       "scalar",          renew_bodies<1>, nullptr,
                                          nullptr, classify_range<1>, nullptr,         nullptr};
#else
const CollisionKernels one_lane_collision{
    1, "scalar", renew_bodies<1>, StripBuilder<1>::build, sweep_strips<1>, classify_range<1>, nullptr, nullptr};
#endif

#if TOPPLE_FOUR_LANES && TOPPLE_SSE2
const CollisionKernels four_lanes_collision{4,
                                            "SSE2",
                                            renew_bodies<4>,
                                            StripBuilder<4>::build,
                                            sweep_strips<4>,
                                            classify_range<4>,
                                            collide_lanes<4>,
                                            measure_gaps<4>};
#elif TOPPLE_FOUR_LANES
const CollisionKernels four_lanes_collision{4,
                                            "NEON",
                                            renew_bodies<4>,
                                            StripBuilder<4>::build,
                                            sweep_strips<4>,
                                            classify_range<4>,
                                            collide_lanes<4>,
                                            measure_gaps<4>};
#endif

TOPPLE_END
