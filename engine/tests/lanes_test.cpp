// Arithmetic that lanes do in another way than one number does must still give its bits.
#include "math/lanes.hpp"

#include <gtest/gtest.h>

#include <random>

#if TOPPLE_FIXED && TOPPLE_FOUR_LANES
TOPPLE_BEGIN
namespace {

template <class To, class A, class B> void expect_same_quotients() {
  std::mt19937 random(1);
  const auto of_any_size = [&] {
    const auto bits = static_cast<int32_t>(random());
    return bits >> random() % 32;
  };
  for (int round = 0; round < 50000; ++round) {
    A tops[4];
    B bottoms[4];
    for (A& top : tops) top = A::from_raw(of_any_size());
    for (B& bottom : bottoms) bottom = B::from_raw(of_any_size());
    const auto quotients = over<To>(Pack<A, 4>::load(tops), Pack<B, 4>::load(bottoms));
    for (int i = 0; i < 4; ++i)
      ASSERT_EQ(lane(quotients, i).raw, over<To>(tops[i], bottoms[i]).raw) << tops[i].raw << " / " << bottoms[i].raw;
  }
}

TEST(Lanes, DivideAsOneNumberDoes) {
  expect_same_quotients<Real, Fine, Fine>();
  expect_same_quotients<Unit, Fine, Fine>();
  expect_same_quotients<Fine, Fine, Real>();
  expect_same_quotients<Real, Real, Real>();
}

}  // namespace
TOPPLE_END
#endif
