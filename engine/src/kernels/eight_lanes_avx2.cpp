#include "kernels/examine.hpp"
#include "kernels/move.hpp"
#include "kernels/solve.hpp"
#include "kernels/sweep.hpp"
#include "kernels/triage.hpp"

#if TOPPLE_EIGHT_LANES
TOPPLE_BEGIN

const Kernels eight_lanes{
    8, sizeof(Bundle<8>), "AVX2", sweep_strips<8>, triage_range<8>, examine_lanes<8>, solve_bundles<8>, move_range<8>};

TOPPLE_END
#endif
