#include "collision/bounds_lanes.hpp"
#include "collision/classify_lanes.hpp"
#include "collision/collide_lanes.hpp"
#include "collision/strip_lanes.hpp"
#include "collision/sweep_lanes.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
const CollisionKernels eight_lanes_collision{8,
                                             "AVX2",
                                             renew_bodies<8>,
                                             StripBuilder<8>::build,
                                             sweep_strips<8>,
                                             classify_range<8>,
                                             collide_lanes<8>,
                                             measure_gaps<8>};
#endif

#if TOPPLE_MORE_REGISTERS
namespace {

TOPPLE_AVX512 uint32_t classify_avx512(const Step& step, uint32_t begin, uint32_t end) {
  return classify_range<8>(step, begin, end);
}
TOPPLE_AVX512 uint32_t collide_avx512(const Step& step, PairKind kind, const uint32_t* places, uint32_t count,
                                      bool alone) {
  return collide_lanes<8>(step, kind, places, count, alone);
}

}  // namespace

const CollisionKernels avx512_collision{8,
                                        "AVX-512",
                                        renew_bodies<8>,
                                        StripBuilder<8>::build,
                                        sweep_strips<8>,
                                        classify_avx512,
                                        collide_avx512,
                                        measure_gaps<8>};
#endif

TOPPLE_END
