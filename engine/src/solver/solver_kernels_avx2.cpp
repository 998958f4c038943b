#include "solver/contact_lanes.hpp"
#include "solver/integrate_lanes.hpp"
#include "solver/move_lanes.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
const SolverKernels eight_lanes_solver{8, bundle_bytes<8>, solve_bundles<8>, move_range<8>, integrate_slots<8>};
#endif

#if TOPPLE_MORE_REGISTERS
namespace {

TOPPLE_AVX512 uint32_t solve_avx512(const Step& step, Pass pass, void* bundles, const ConstraintRef* refs,
                                    uint32_t count) {
  return solve_bundles<8>(step, pass, bundles, refs, count);
}
TOPPLE_AVX512 bool move_avx512(const Step& step, uint32_t begin, uint32_t end) {
  return move_range<8>(step, begin, end);
}

}  // namespace

const SolverKernels avx512_solver{8, bundle_bytes<8>, solve_avx512, move_avx512, integrate_slots<8>};
#endif

TOPPLE_END
