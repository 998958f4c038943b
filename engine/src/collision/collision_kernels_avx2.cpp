#include "collision/kernel_table.hpp"

TOPPLE_BEGIN

#if TOPPLE_EIGHT_LANES
constinit const CollisionKernels eight_lanes_collision = collision_kernels_of<8>("AVX2");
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

constinit const CollisionKernels avx512_collision = [] {
  CollisionKernels kernels = collision_kernels_of<8>("AVX-512");
  kernels.classify = classify_avx512;
  kernels.collide_pair = collide_avx512;
  return kernels;
}();
#endif

TOPPLE_END
