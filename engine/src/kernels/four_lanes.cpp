#include "kernels/examine.hpp"
#include "kernels/move.hpp"
#include "kernels/solve.hpp"
#include "kernels/sweep.hpp"
#include "kernels/triage.hpp"

#if TOPPLE_FOUR_LANES
TOPPLE_BEGIN

#if defined(__SSE2__)
const Kernels four_lanes{
    4, sizeof(Bundle<4>), "SSE2", sweep_strips<4>, triage_range<4>, examine_lanes<4>, solve_bundles<4>, move_range<4>};
#else
const Kernels four_lanes{
    4, sizeof(Bundle<4>), "NEON", sweep_strips<4>, triage_range<4>, examine_lanes<4>, solve_bundles<4>, move_range<4>};
#endif

TOPPLE_END
#endif
