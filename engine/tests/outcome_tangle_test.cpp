// Jointed bodies that are thrown about: they gain no energy, in any frame and whatever else is in the world.
#include "lab.hpp"

namespace topple::lab {
namespace {

constexpr double hall_width = 12;

/// The largest rise of the energy over any earlier value, as a share of the first.
double largest_gain(Lab& lab, const std::vector<BodyId>& bodies, double drift = 0) {
  const double start = energy_of(lab, bodies, -hall_width / 2, drift);
  double least = start;
  double gain = 0;
  for (int step = 0; step < 120; ++step) {
    lab.run(1);
    const double energy = energy_of(lab, bodies, -hall_width / 2, drift);
    gain = std::max(gain, energy - least);
    least = std::min(least, energy);
  }
  return gain / start;
}

/// A torso with five bouncy limbs, on its way into a corner of the room.
std::vector<BodyId> throw_limbs(Lab& lab, unsigned seed, double drift = 0) {
  Dice dice(seed);
  const ShapeOptions rubber{.restitution = to_real(dice.between(0.3, 0.9)), .filter = {.group = -1}};
  const Point velocity{drift + dice.between(-12, 12), dice.between(-12, -4)};
  const Point middle{hall_width / 2 - 2, 2 - hall_width / 2};
  std::vector<BodyId> parts{lab.add({middle, 0, velocity}, disc(0.2), rubber)};
  for (int limb = 0; limb < 5; ++limb) {
    const double angle = dice.between(-3, 3);
    BodyId last = parts[0];
    for (const double start : {0.15, 0.55}) {
      parts.push_back(lab.add({middle + Point{start + 0.2, 0}.turned(angle), angle, velocity},
                              capsule(Point{-0.15, 0}, Point{0.15, 0}, to_real(0.05)), rubber));
      lab.hinge(last, parts.back(), middle + Point{start, 0}.turned(angle),
                {.limit = {true, to_real(-1.5), to_real(0.1)}});
      last = parts.back();
    }
  }
  return parts;
}

// A limb that is wedged between the floor and its neighbours could only reach its rebound speed with new energy.
TEST(Tangle, BouncyLimbsGainNoEnergyInARoomThatStandsOrMoves) {
  FOR_EACH_VALUE (drift, 0, 3) {
    for (unsigned seed = 1; seed <= 200; ++seed) {
      Lab lab;
      const BodyId room =
          lab.add({.velocity = {drift, 0}, .type = drift == 0 ? BodyType::static_body : BodyType::kinematic},
                  slab(hall_width + 4, 2, {0, -hall_width / 2 - 1}));
      for (const double side : {-1, 1}) lab.attach(room, slab(2, 40, {side * (hall_width / 2 + 1), 0}));
      ASSERT_LT(largest_gain(lab, throw_limbs(lab, seed, drift), drift), 0.1) << "seed " << seed;
    }
  }
}

TEST(Tangle, BouncyLimbsMoveAlikeWhetherOrNotDistantBodiesSleep) {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    double ends[2] = {};
    for (const bool sleepy : {false, true}) {
      Lab lab;
      lab.room(hall_width);
      for (int i = 0; i < 6; ++i)
        lab.add({.position = {100.0 + i, 0}, .options = {.gravity_scale = 0, .can_sleep = sleepy}}, disc(0.2));
      const BodyId torso = throw_limbs(lab, seed)[0];
      lab.run(180);
      ends[sleepy ? 1 : 0] = lab.end(torso).x;
    }
    EXPECT_EQ(ends[0], ends[1]) << "seed " << seed;
  }
}

TEST(Tangle, SmallBodiesOnALongRailGainNoEnergy) {
  // Fixed point has too few places for an arm of twenty times the size of a body.
  constexpr double size = TOPPLE_FIXED ? 0.2 : 0.04;
  for (const JointType type : {JointType::prismatic, JointType::wheel}) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
      Lab lab;
      Dice dice(seed);
      lab.room(hall_width);
      const auto speed = [&] { return dice.between(-30, 30); };
      const BodyId block = lab.add({{}, 0, {speed(), speed()}, speed()}, slab(1.5 * size, size), {.density = 3});
      const BodyId bead = lab.add({{1, 0}, 0, {speed(), speed()}}, disc(size));
      lab.join(type, block, bead, {0.5, 0}, {.limit = {true, to_real(-0.3), to_real(0.3)}},
               Point{1, 0}.turned(dice.between(0, 3)));
      EXPECT_LT(largest_gain(lab, {block, bead}), 0.5) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace topple::lab
