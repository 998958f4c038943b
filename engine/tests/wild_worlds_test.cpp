// Worlds that are far past what a solver can hold: bodies inside each other, contradictory joints, kinematic crushers
// and restitution above 1. Their paths mean nothing, but they reach the caps and rare branches, where every width of
// lanes must still give the same bits.
#include "lab.hpp"

namespace topple::lab {
namespace {

void build_wild_world(Lab& lab, unsigned seed) {
  Dice dice(seed);
  const auto point = [&](double most) { return Point{dice.between(-most, most), dice.between(-most, most)}; };
  const auto power = [&](double least, double most) { return std::pow(10, dice.between(least, most)); };
  lab.room(8, {.restitution = to_real(dice.between(0, 2))});
  // The last stands still, and so falls asleep.
  for (const double speed : {20.0, 2.0, 0.0}) {
    lab.add({point(3), dice.between(-3, 3), point(speed), dice.between(-speed, speed), BodyType::kinematic},
            slab(3, 0.2));
  }
  const size_t first = lab.movers.size();
  for (int i = 0; i < 40; ++i) {
    const double size = power(-1, 0.2);
    const BodyId body =
        lab.add({point(3.5), dice.between(-3, 3), point(power(0, 2.5)), dice.between(-50, 50)},
                i % 2 == 0 ? disc(size / 2) : slab(size, size / 2),
                {.density = to_real(power(-1, 3)), .restitution = to_real(std::max(0.0, dice.between(-1, 2)))});
    constexpr JointType types[] = {JointType::revolute, JointType::weld, JointType::prismatic, JointType::wheel};
    for (int joints = i == 0 ? 0 : dice.below(3); joints > 0; --joints) {
      const BodyId other = lab.movers[first + static_cast<size_t>(dice.below(i))];
      lab.join(types[dice.below(4)],
               {.body_a = other, .body_b = body, .anchor_a = point(4), .anchor_b = point(4), .axis = {0, 1}});
    }
  }
}

TEST(WildWorlds, HaveTheSameBitsInEveryWidthOfLanes) {
  for (unsigned seed = 1; seed <= 13; ++seed) {
    const auto checksum_with = [&](Simd simd) {
      Lab lab({.max_substeps = 12});
      lab.world.set_simd(simd);
      build_wild_world(lab, seed);
      lab.run(50);
      return lab.world.checksum();
    };
    const auto scalar = checksum_with(Simd::off);
    EXPECT_EQ(checksum_with(Simd::four_lanes), scalar) << "seed " << seed;
    EXPECT_EQ(checksum_with(Simd::best), scalar) << "seed " << seed;
  }
}

}  // namespace
}  // namespace topple::lab
