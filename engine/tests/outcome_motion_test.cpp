// Flight, friction and bounces, against the formulas of mechanics.
#include "lab.hpp"

namespace topple::lab {
namespace {

BodyId place_on_slope(Lab& lab, double angle, const Geometry& geometry, double friction) {
  const ShapeOptions surface{.friction = to_real(friction)};
  lab.add({.angle = -angle, .type = BodyType::static_body}, slab(80, 1), surface);
  return lab.add({Point{-20, 1}.turned(-angle), -angle}, geometry, surface);
}

TEST(Motion, AThrownBallFollowsAParabola) {
  FOR_EACH_VALUE (speed, 3, 14, 40) {
    Lab lab;
    const BodyId ball = lab.add({.velocity = {speed / 2, speed}}, disc(0.5));
    lab.run(120);
    EXPECT_LT(lab.end(ball).distance_to({speed, 2 * speed - 2 * g}), 0.1);
  }
}

TEST(Motion, DampingIsExponential) {
  FOR_EACH_VALUE (rate, 0.2, 0.8, 1.5) {
    Lab lab(weightless);
    const BodyOptions damped{.linear_damping = to_real(rate), .angular_damping = to_real(rate)};
    const BodyId crate = lab.add({.velocity = {10, 0}, .spin = 5, .options = damped}, slab(1, 1));
    lab.run(120);
    EXPECT_WITHIN(0.02, lab.end(crate).velocity.x, 10 * std::exp(-2 * rate));
    EXPECT_WITHIN(0.02, lab.end(crate).spin, 5 * std::exp(-2 * rate));
  }
}

TEST(Motion, SlowMotionSurvivesFarFromTheOrigin) {
  FOR_EACH_VALUE (x, -8000, 20000, 30000) {
    Lab lab(restless);
    lab.fix({x, -1}, slab(100, 2));
    const BodyId puck = lab.add({.position = {x, 0.5}, .velocity = {0.05, 0}}, slab(1, 1), {.friction = 0});
    lab.run(600);
    EXPECT_WITHIN(0.03, lab.end(puck).x - x, 0.5);
    EXPECT_NEAR(lab.end(puck).y, 0.5, 0.02);
  }
}

TEST(Friction, ABoxHoldsBelowTheFrictionAngle) {
  FOR_EACH_VALUE (angle, 0.2, 0.44, 0.5) {
    Lab lab(restless);
    const BodyId crate = place_on_slope(lab, angle, slab(1, 1), 0.6);
    lab.run(1200);
    EXPECT_LT(lab.end(crate).distance_to(lab.path(crate)[0]), 0.01);
    EXPECT_TRUE(lab.end(crate).awake);
  }
}

TEST(Friction, ABoxSlidesAboveIt) {
  FOR_EACH_VALUE (angle, 0.45, 0.7)
    FOR_EACH_VALUE (friction, 0, 0.2, 0.35) {
      Lab lab;
      const BodyId crate = place_on_slope(lab, angle, slab(1, 1), friction);
      lab.run(120);
      EXPECT_WITHIN(0.02, acceleration(lab.path(crate)), g * (std::sin(angle) - friction * std::cos(angle)));
    }
}

TEST(Friction, ADiscRollsWithoutSlipping) {
  FOR_EACH_VALUE (angle, 0.1, 0.35, 0.6) {
    Lab lab;
    const BodyId wheel = place_on_slope(lab, angle, disc(0.5), 0.6);
    lab.run(120);
    EXPECT_WITHIN(0.02, acceleration(lab.path(wheel)), 2 * g * std::sin(angle) / 3);
  }
}

TEST(Friction, RollingResistanceStopsADisc) {
  FOR_EACH_VALUE (resistance, 0.07, 0.15)
    FOR_EACH_VALUE (speed, 1.5, 3) {
      Lab lab;
      lab.ground();
      const BodyId wheel = lab.add({.position = {0, 0.5}, .velocity = {speed, 0}, .spin = -2 * speed}, disc(0.5),
                                   {.rolling_resistance = to_real(resistance)});
      lab.run(480);
      EXPECT_WITHIN(0.05, lab.end(wheel).x, 3 * speed * speed / (4 * resistance * g));
    }
}

TEST(Friction, PlatformsAndBeltsCarryABox) {
  FOR_EACH_VALUE (speed, -2, 0.5, 3) {
    Lab lab;
    lab.ground({.surface_speed = to_real(speed)});
    lab.add({.position = {0, 5}, .velocity = {speed, 0}, .type = BodyType::kinematic}, slab(8, 0.5));
    const BodyId on_belt = lab.add({{0, 0.5}}, slab(1, 1));
    const BodyId on_platform = lab.add({{0, 5.75}}, slab(1, 1));
    lab.run(180);
    EXPECT_WITHIN(0.02, lab.end(on_belt).velocity.x, speed);
    EXPECT_WITHIN(0.02, lab.end(on_platform).velocity.x, speed);
  }
}

TEST(Bounce, TheReboundIsTheSquareOfTheRestitution) {
  FOR_EACH_VALUE (restitution, 0.5, 0.8, 0.95)
    FOR_EACH_VALUE (height, 2, 5) {
      Lab lab;
      lab.ground();
      const BodyId ball = lab.add({{0, height + 0.5}}, disc(0.5), {.restitution = to_real(restitution)});
      lab.run(240);
      const auto landing = static_cast<size_t>(hertz * std::sqrt(2 * height / g));
      const double peak = highest(
          lab.path(ball), [](const Sample& s) { return s.y - 0.5; }, landing);
      EXPECT_WITHIN(0.05, peak, restitution * restitution * height);
    }
}

TEST(Bounce, AnOffCentreBlowKeepsMomentum) {
  FOR_EACH_VALUE (mass, 0.3, 3, 20) {
    Lab lab(weightless);
    const BodyId a = lab.add({.position = {-3, 0.4}, .velocity = {6, 0}}, slab(1, 1));
    const BodyId b = lab.add({.angle = 0.3}, slab(1, 1), {.density = to_real(mass)});
    lab.run(120);
    EXPECT_GT(lab.end(b).velocity.x, 2 / (1 + mass));
    EXPECT_NEAR(lab.end(a).velocity.x + mass * lab.end(b).velocity.x, 6, 0.03);
    EXPECT_NEAR(lab.end(a).velocity.y + mass * lab.end(b).velocity.y, 0, 0.03);
  }
}

constexpr ShapeOptions elastic{.friction = 0, .restitution = 1};

TEST(Bounce, ABlowPassesAlongARow) {
  FOR_EACH_VALUE (count, 2, 4, 7)
    FOR_EACH_VALUE (speed, 3, 8) {
      Lab lab(weightless);
      lab.add({.position = {-3, 0}, .velocity = {speed, 0}}, disc(0.5), elastic);
      for (int i = 0; i < count; ++i) lab.add({{1.0 * i, 0}}, disc(0.5), elastic);
      lab.run(90);
      for (const BodyId ball : lab.movers) {
        EXPECT_NEAR(lab.end(ball).velocity.x, ball == lab.movers.back() ? speed : 0, 0.05 * speed);
      }
    }
}

TEST(Bounce, ElasticBodiesKeepTheirEnergyForAMinute) {
  FOR_EACH_VALUE (height, 1, 4, 7)
    FOR_EACH_VALUE (round, 0, 1) {
      Lab lab;
      lab.ground();
      const BodyId body = lab.add({{0, height + 0.5}}, round > 0 ? disc(0.5) : slab(1, 1), elastic);
      lab.run(3600);
      const Path& path = lab.path(body);
      std::vector<double> energies;
      for (auto s = path.end() - 121; s != path.end(); ++s) {
        energies.push_back(g * (s->y - 0.5) + s->speed() * s->speed() / 2 + s->spin * s->spin / (round > 0 ? 16 : 12));
      }
      std::sort(energies.begin(), energies.end());
      EXPECT_WITHIN(0.02, energies[60], g * height);
      EXPECT_GT(rises(path, [](const Sample& s) { return s.velocity.y; }).size(), 10U);
      EXPECT_LT(highest(path, [](const Sample& s) { return -s.y; }), 0);
    }
}

TEST(Bounce, AnElasticGasKeepsItsEnergy) {
  FOR_EACH_VALUE (seed, 1, 2, 3) {
    Dice dice(static_cast<unsigned>(seed));
    Lab lab(Settings{.gravity = {0, 0}, .restitution_threshold = 0, .sleep = false});
    lab.room(10);
    for (int row = 0; row < 6; ++row) {
      for (int column = 0; column < 6; ++column) {
        const Point velocity{dice.between(-6, 6), dice.between(-6, 6)};
        lab.add({.position = {1.5 * column - 3.75, 1.5 * row - 3.75}, .velocity = velocity}, disc(0.4), elastic);
      }
    }
    lab.run(1200);
    double before = 0;
    double after = 0;
    for (const BodyId atom : lab.movers) {
      before += std::pow(lab.path(atom)[0].speed(), 2);
      after += std::pow(lab.end(atom).speed(), 2);
      EXPECT_LT(std::max(std::abs(lab.end(atom).x), std::abs(lab.end(atom).y)), 5);
    }
    EXPECT_WITHIN(0.03, after, before);
  }
}

}  // namespace
}  // namespace topple::lab
