// Blows and bounces that pass through supports and joints.
#include "lab.hpp"

namespace topple::lab {
namespace {

double fastest_rise(const Lab& lab, BodyId body) {
  return highest(lab.path(body), [](const Sample& at) { return at.velocity.y; });
}

TEST(Blow, ABallReboundsFromAStackOfAnyHeight) {
  FOR_EACH_VALUE (mats, 1, 4, 5, 8) {
    Lab lab;
    lab.ground();
    for (int i = 0; i < mats; ++i) lab.add({{0, 0.1 + 0.2 * i}}, slab(2, 0.2));
    const BodyId ball = lab.add({{0, 0.2 * mats + 5.25}}, disc(0.25), {.density = 20, .restitution = to_real(0.7)});
    lab.run(70);
    EXPECT_WITHIN(0.06, fastest_rise(lab, ball), 7);
  }
}

TEST(Blow, APogoStickBouncesAsOneBodyAndStaysWhole) {
  FOR_EACH_VALUE (rider, 1, 12, 80) {
    Lab lab;
    lab.ground();
    const BodyId tip = lab.add({{0, 3.3}}, disc(0.1), {.restitution = to_real(0.75)});
    const BodyId top = lab.add({{0, 4}}, disc(0.1), {.density = to_real(rider)});
    lab.join(JointType::weld, tip, top, {0, 3.5});
    lab.run(70);
    EXPECT_WITHIN(0.12, fastest_rise(lab, top), 6);
    for (size_t step = 0; step <= 70; ++step) EXPECT_NEAR(lab.path(top)[step].y - lab.path(tip)[step].y, 0.7, 0.02);
  }
}

TEST(Blow, AsManyBallsLeaveACradleAsWereLifted) {
  for (const int lifted : {1, 2, 3}) {
    FOR_EACH_VALUE (gap, 0, 0.004, 0.02) {
      Lab lab;
      const BodyId beam = lab.frame();
      for (int i = 0; i < 6; ++i) {
        const Point hook{(0.4 + gap) * i, 0};
        const Point place = hook + Point{0, -2}.turned(i < lifted ? -0.9 : 0);
        const BodyId ball = lab.add({place}, disc(0.2), {.friction = 0, .restitution = 1});
        lab.join(JointType::distance, {beam, ball, hook, place});
      }
      lab.run(50);
      for (int i = 0; i < 6; ++i)
        EXPECT_NEAR(lab.end(lab.movers[static_cast<size_t>(i)]).speed(), i < 6 - lifted ? 0 : 3.8, 0.25)
            << lifted << " lifted";
    }
  }
}

TEST(Blow, BouncyBodiesOfVeryUnequalMassesGainNoEnergy) {
  Dice dice(7);
  for (int drop = 0; drop < 40; ++drop) {
    Lab lab;
    lab.room(6);
    std::vector<double> masses;
    for (int i = 0; i < 16; ++i) {
      const int row = i / 4;
      const double density = std::pow(10, dice.between(0, 2.3)), width = dice.between(0.3, 0.9);
      masses.push_back(density * width * 0.4);
      lab.add({{1.1 * (i % 4) - 1.7, 1.1 * row - 1}, dice.between(-3, 3)}, slab(width, 0.4),
              {.density = to_real(density), .restitution = to_real(drop % 2 == 0 ? 0.5 : 0.9)});
    }
    lab.run(100);
    const auto energy = [&](size_t step) {
      double sum = 0;
      for (size_t i = 0; i < masses.size(); ++i) {
        const Sample& at = lab.path(lab.movers[i])[step];
        sum += masses[i] * (g * (at.y + 3) + at.speed() * at.speed() / 2);
      }
      return sum;
    };
    for (size_t step = 1; step <= 100; ++step) ASSERT_LT(energy(step), 1.03 * energy(0)) << "drop " << drop;
  }
}

TEST(Blow, ACradleNeverGainsEnergy) {
  FOR_EACH_VALUE (angle, 0.5, 0.7, 0.9, 1.1) {
    Lab lab;
    const BodyId beam = lab.frame();
    for (int i = 0; i < 6; ++i) {
      const Point hook{0.5 * i, 2};
      const Point place = hook + Point{0, -2}.turned(i == 0 ? -angle : 0);
      lab.join(JointType::distance,
               {beam, lab.add({place}, disc(0.25), {.friction = 0, .restitution = 1}), hook, place});
    }
    lab.run(400);
    for (size_t step = 0; step <= 400; ++step) {
      double energy = 0;
      for (const BodyId ball : lab.movers)
        energy += g * lab.path(ball)[step].y + std::pow(lab.path(ball)[step].speed(), 2) / 2;
      ASSERT_LT(energy, 1.05 * g * 2 * (1 - std::cos(angle))) << "step " << step;
    }
  }
}

TEST(Blow, APressDoesNotShootOutWhatItCrushes) {
  FOR_EACH_VALUE (angle, 0.3, 0.9, 1.4, 2.2) {
    Lab lab;
    lab.ground();
    const BodyId press = lab.add({.position = {0, 2}, .velocity = {0, -1}, .type = BodyType::kinematic}, slab(5, 2));
    for (int i = 0; i < 4; ++i) {
      const BodyId limb = lab.add({{0.3 * i, 0.3}, angle * i}, capsule(Point{-0.2, 0}, Point{0.2, 0}, to_real(0.07)));
      if (i > 0)
        lab.hinge(lab.movers.end()[-2], limb, {0.3 * i - 0.15, 0.3}, {.limit = {true, to_real(-0.3), to_real(0.3)}});
    }
    lab.run(54);
    ASSERT_EQ(lab.world.set_velocity(press, {}), Error::none);
    lab.run(60);
    for (const BodyId body : lab.movers)
      EXPECT_LT(highest(lab.path(body), [](const Sample& at) { return at.speed(); }), 25);
  }
}

TEST(Blow, MoreIterationsDoNotMakeARamSpringBack) {
  for (const int iterations : {1, 2, 4, 8}) {
    Lab lab(Settings{.gravity = {}, .velocity_iterations = iterations});
    lab.fix({3.5, 0}, slab(1, 4));
    lab.add({{2.8, 0}}, slab(0.4, 0.4));
    const BodyId ram = lab.add({.velocity = {8, 0}}, slab(1, 1), {.density = 60});
    lab.run(50);
    EXPECT_GT(lab.end(ram).velocity.x, iterations < 4 ? -0.8 : -0.4) << iterations << " iterations";
  }
}

TEST(Blow, ABounceFarAwayChangesNothing) {
  for (const int substeps : {1, 3, 6}) {
    double speeds[2] = {};
    for (const int rattling : {0, 1}) {
      Lab lab(Settings{.gravity = {}, .substeps = substeps});
      lab.add({.position = {-2, 0}, .velocity = {9, 0}}, slab(1, 1));
      lab.add({}, slab(1, 1));
      lab.add({{0.91, 0}}, disc(0.4), {.restitution = 1});
      const BodyId last = lab.add({{1.72, 0}}, disc(0.4), {.restitution = 1});
      for (const double y : {49.4, 50.6}) lab.fix({0, y}, slab(4, 1));
      lab.add({.position = {0, 50}, .velocity = {0, 12.0 * rattling}}, disc(0.05), {.friction = 0, .restitution = 1});
      lab.run(30);
      speeds[rattling] = lab.end(last).velocity.x;
    }
    EXPECT_GT(speeds[0], 2);
    EXPECT_EQ(speeds[0], speeds[1]) << substeps << " sub-steps";
  }
}

TEST(Blow, AFlailHitsTheFloorWithoutGainingSpeed) {
  Lab lab;
  lab.ground();
  BodyId last = lab.frame();
  for (int i = 0; i < 5; ++i) {
    const Point center{0.5 * i + 0.25, 1.6};
    const BodyId next = i < 4 ? lab.add({center}, slab(0.45, 0.08)) : lab.add({center}, disc(0.25), {.density = 25});
    lab.hinge(last, next, {0.5 * i, 1.6});
    last = next;
  }
  lab.run(240);
  EXPECT_LT(highest(lab.path(last), [](const Sample& at) { return at.speed(); }), 1.05 * std::sqrt(2 * g * 1.35));
  EXPECT_FALSE(lab.world.stats().overflowed);
}

TEST(Blow, TheConsolePresetsRopeStretchesButHolds) {
  Lab lab(Settings::console());
  BodyId last = lab.frame();
  for (int i = 0; i < 4; ++i) {
    const BodyId next =
        lab.add({Point{0, -0.8 * i - 0.4}.turned(0.7), 0.7}, slab(0.2, 0.8), {.density = i == 3 ? Real(60) : Real(1)});
    lab.hinge(last, next, Point{0, -0.8 * i}.turned(0.7));
    last = next;
  }
  lab.run(500);
  EXPECT_LT(highest(lab.path(last), [](const Sample& at) { return at.distance_to({}); }), 1.6 * 2.8);
  EXPECT_GT(highest(lab.path(last), [](const Sample& at) { return -at.x; }), 1);
}

TEST(Blow, ATowerOnTheCeilingStandsLikeOneOnTheFloor) {
  Lab lab;
  lab.fix({0, 1}, slab(20, 2));
  for (int i = 0; i < 30; ++i)
    lab.add({.position = {0.01 * (i % 2), -0.5 - i}, .options = {.gravity_scale = -1}}, slab(1, 1));
  lab.run(480);
  EXPECT_LT(lab.end(lab.movers.back()).distance_to({0, -29.5}), 0.06);
}

}  // namespace
}  // namespace topple::lab
