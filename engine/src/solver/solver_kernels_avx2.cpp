#include "solver/contact_lanes.hpp"
#include "solver/move_lanes.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
const SolverKernels eight_lanes_solver{8, sizeof(Bundle<8>), solve_bundles<8>, move_range<8>};
#endif

TOPPLE_END
