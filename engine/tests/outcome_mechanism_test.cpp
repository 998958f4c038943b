// Machines made of joints, against the formulas of mechanics.
#include "lab.hpp"

namespace topple::lab {
namespace {

constexpr double link_area = 0.8 * 0.2 + half_turn * 0.01;

/// Hangs a link between each two hinges, which lie a metre apart. The last hinge is left to the caller.
std::vector<BodyId> hang_links(Lab& lab, BodyId from, const std::vector<Point>& hinges) {
  std::vector<BodyId> links;
  for (size_t i = 1; i < hinges.size(); ++i) {
    const Point a = hinges[i - 1];
    const Point b = hinges[i];
    links.push_back(lab.add({{(a.x + b.x) / 2, (a.y + b.y) / 2}, std::atan2(b.y - a.y, b.x - a.x)},
                            capsule(Point{-0.4, 0}, Point{0.4, 0}, to_real(0.1)), {.filter = {.group = -1}}));
    lab.hinge(from, links.back(), a);
    from = links.back();
  }
  return links;
}

/// The largest sum of the gaps between links, over the chain's length.
double worst_stretch(const Lab& lab, const std::vector<BodyId>& links) {
  double worst = 0;
  for (size_t step = 0; step < lab.path(links[0]).size(); ++step) {
    double gaps = 0;
    for (size_t i = 1; i < links.size(); ++i) {
      gaps += lab.path(links[i - 1])[step].at({0.5, 0}).distance_to(lab.path(links[i])[step].at({-0.5, 0}));
    }
    worst = std::max(worst, gaps / static_cast<double>(links.size()));
  }
  return worst;
}

TEST(Mechanism, APendulumKeepsTime) {
  FOR_EACH_VALUE (length, 1, 3, 6) {
    Lab lab(restless);
    const BodyId bob = lab.add({Point{0, -length}.turned(0.15)}, disc(0.4));
    lab.hinge(lab.frame(), bob, {});
    lab.run(900);
    const double period = 2 * half_turn * std::sqrt((length * length + 0.08) / (g * length)) * (1 + 0.15 * 0.15 / 16);
    EXPECT_WITHIN(0.01, mean_gap(rises(lab.path(bob), [](const Sample& s) { return s.x; })), period);
  }
}

TEST(Mechanism, APendulumStillReachesTheHorizontalAfterAMinute) {
  FOR_EACH_VALUE (length, 1.2, 2, 4) {
    Lab lab(restless);
    const BodyId bob = lab.add({{length, 0}}, disc(0.4));
    lab.hinge(lab.frame(), bob, {});
    lab.run(3600);
    EXPECT_NEAR(highest(
                    lab.path(bob), [](const Sample& s) { return s.y; }, 3300),
                0, 0.05 * length);
    EXPECT_GT(rises(lab.path(bob), [](const Sample& s) { return s.x; }).size(), 10U);
  }
}

TEST(Mechanism, ASpringSwingsAtItsFrequency) {
  FOR_EACH_VALUE (frequency, 0.7, 1.5, 3) {
    Lab lab(adrift);
    const BodyId weight = lab.add({{4, 0}}, disc(0.5));
    lab.join(JointType::distance, {.body_a = lab.frame(),
                                   .body_b = weight,
                                   .anchor_b = {4, 0},
                                   .options = {.spring = {true, to_real(frequency), 0}, .rest = 3}});
    lab.run(300);
    EXPECT_WITHIN(0.02, mean_gap(rises(lab.path(weight), [](const Sample& s) { return s.x - 3; })), 1 / frequency);
  }
}

TEST(Mechanism, AMotorDrivesASliderToItsLimit) {
  FOR_EACH_VALUE (speed, 1, 2.5)
    FOR_EACH_VALUE (stop, 1.5, 3) {
      Lab lab;
      const BodyId lift = lab.add({}, slab(1, 1));
      lab.join(JointType::prismatic, lab.frame(), lift, {},
               {.limit = {true, 0, to_real(stop)}, .motor = {true, to_real(speed), 50}});
      lab.run(240);
      EXPECT_WITHIN(0.02, lab.path(lift)[30].velocity.y, speed);
      EXPECT_LT(lab.end(lift).distance_to({0, stop}), 0.02);
    }
}

TEST(Mechanism, ACarCruisesAtItsWheelsSpeed) {
  FOR_EACH_VALUE (spin, -6, 10, 16) {
    Lab lab;
    lab.ground();
    const BodyId car = lab.add({{0, 1}}, slab(3, 0.5));
    for (const double x : {-1.1, 1.1}) {
      lab.join(JointType::wheel, car, lab.add({{x, 0.4}}, disc(0.4), {.friction = 1}), {x, 0.4},
               {.motor = {true, to_real(-spin), 2}, .spring = {true, 5, to_real(0.7)}});
    }
    lab.run(360);
    EXPECT_WITHIN(0.03, lab.end(car).velocity.x, 0.4 * spin);
  }
}

TEST(Mechanism, AnAtwoodMachineAcceleratesByTheDifferenceOfItsMasses) {
  FOR_EACH_VALUE (mass, 1.2, 1.5, 4) {
    Lab lab;
    const BodyId heavy = lab.add({{-2, 0}}, slab(1, 1), {.density = to_real(mass)});
    const BodyId light = lab.add({{2, 0}}, slab(1, 1));
    lab.join(JointType::pulley, {.body_a = heavy,
                                 .body_b = light,
                                 .anchor_a = {-2, 0},
                                 .anchor_b = {2, 0},
                                 .ground_a = {-2, 20},
                                 .ground_b = {2, 20}});
    lab.run(120);
    EXPECT_WITHIN(0.02, acceleration(lab.path(heavy)), g * (mass - 1) / (mass + 1));
  }
}

TEST(Mechanism, GearsKeepTheirRatio) {
  FOR_EACH_VALUE (ratio, -1.5, 0.5, 2.5) {
    Lab lab;
    const BodyId frame = lab.frame();
    const BodyId wheel = lab.add({{3, 0}}, disc(1));
    const JointId drive = lab.hinge(frame, lab.add({}, disc(0.5)), {}, {.motor = {true, 3, 100}});
    lab.join(JointType::gear, {.ratio = to_real(ratio), .joint_a = drive, .joint_b = lab.hinge(frame, wheel, {3, 0})});
    lab.run(120);
    EXPECT_WITHIN(0.02, lab.end(wheel).spin, -3 / ratio);
  }
}

TEST(Mechanism, ARopeIsSlackUntilItsFullLength) {
  FOR_EACH_VALUE (length, 2.5, 4, 9) {
    Lab lab;
    const BodyId weight = lab.add({{0, -1}}, disc(0.3));
    lab.join(JointType::distance, {.body_a = lab.frame(),
                                   .body_b = weight,
                                   .anchor_b = {0, -1},
                                   .options = {.limit = {true, 0, to_real(length)}}});
    lab.run(240);
    const double slack = std::floor(0.8 * hertz * std::sqrt(2 * (length - 1) / g));
    EXPECT_WITHIN(0.01, lab.path(weight)[static_cast<size_t>(slack)].velocity.y, -g * slack / hertz);
    EXPECT_WITHIN(0.01, lab.end(weight).y, -length);
  }
}

TEST(Mechanism, AHookBreaksOnlyAboveItsStrength) {
  FOR_EACH_VALUE (weight, 5, 20, 300)
    FOR_EACH_VALUE (strength, 0.75, 1.5) {
      Lab lab;
      const BodyId load = lab.add({{0, -1}}, slab(1, 1), {.density = to_real(weight / g)});
      lab.hinge(lab.frame(), load, {}, {.break_force = to_real(strength * weight)});
      lab.run(120);
      EXPECT_EQ(lab.steps_with(EventType::joint_break).size(), strength < 1 ? 1U : 0U);
      EXPECT_EQ(lab.end(load).y < -1.1, strength < 1);
    }
}

TEST(Mechanism, AChainSwingsAHeavyBallWithoutStretching) {
  FOR_EACH_VALUE (ratio, 10, 100, 1000)
    FOR_EACH_VALUE (count, 12, 20) {
      Lab lab;
      std::vector<Point> hinges;
      for (int i = 0; i <= count; ++i) hinges.push_back({1.0 * i, 0});
      const auto links = hang_links(lab, lab.frame(), hinges);
      const BodyId ball = lab.add({{count + 2, 0}}, disc(2),
                                  {.density = to_real(ratio * link_area / (4 * half_turn)), .filter = {.group = -1}});
      lab.hinge(links.back(), ball, hinges.back());
      lab.run(600);
      EXPECT_LT(worst_stretch(lab, links), 0.012);
      EXPECT_GT(highest(lab.path(ball), [](const Sample& s) { return s.x < 0 ? s.y : -HUGE_VAL; }), -0.3 * count);
    }
}

TEST(Mechanism, AHangingBridgeBearsAHeavyCrate) {
  FOR_EACH_VALUE (ratio, 10, 200, 1000)
    FOR_EACH_VALUE (count, 14, 20) {
      Lab lab;
      const double radius = 0.5 / std::sin(0.5 / count);
      std::vector<Point> hinges;
      for (int i = 0; i <= count; ++i) hinges.push_back(Point{0, -radius}.turned(i / count - 0.5));
      const BodyId banks = lab.frame();
      const auto planks = hang_links(lab, banks, hinges);
      lab.hinge(planks.back(), banks, hinges.back());
      const BodyId crate = lab.add({{0, 1.2 - radius}}, slab(2, 2), {.density = to_real(ratio * link_area / 4)});
      lab.run(360);
      EXPECT_LT(worst_stretch(lab, planks), 0.01);
      EXPECT_LT(lab.end(crate).y, 1.1 - radius);
      EXPECT_GT(lab.end(crate).y, -radius - count / 2);
    }
}

TEST(Mechanism, ALongBarStaysOnItsHingeWhileItStirsPackedBalls) {
  constexpr int side = 44;
  constexpr double half = 0.26 * side + 1;
  Lab lab;
  lab.room(2 * half);
  const BodyId bar = lab.add({}, slab(0.5, 1.6 * half), {.density = 10});
  lab.hinge(lab.frame(), bar, {}, {.motor = {true, 2, unlimited}});
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = 0.51 * (column - side / 2.0 + 0.5);
      lab.add({{x + std::copysign(0.3, x), 0.51 * row + 0.26 - half}}, disc(0.25));
    }
  }
  lab.run(110);
  EXPECT_LT(highest(lab.path(bar), [](const Sample& s) { return s.distance_to({}); }), 0.01);
}

TEST(Mechanism, ATautBridgeStaysClosedUnderBouncyBalls) {
  FOR_EACH_VALUE (restitution, 0.5, 0.9) {
    Lab lab;
    lab.room(24);
    const BodyId banks = lab.frame();
    BodyId last = banks;
    for (int i = 0; i <= 20; ++i) {
      const BodyId plank = i == 20 ? banks : lab.add({{0.8 * i - 7.6, 0}}, slab(0.8, 0.2), {.density = 2});
      lab.hinge(last, plank, {0.8 * i - 8, 0});
      last = plank;
    }
    for (int i = 0; i < 40; ++i) {
      const int row = i / 10;
      lab.add({{i % 10 - 4.7 + 0.1 * row, 4.0 + row}}, disc(0.25),
              {.density = 10, .restitution = to_real(restitution)});
    }
    double widest = 0;
    for (int step = 0; step < 240; ++step) {
      lab.run(1);
      lab.world.each_joint(
          [&](JointId /*id*/, const JointState& joint) { widest = std::max(widest, to_double(joint.error)); });
    }
    EXPECT_LT(widest, 0.2);
  }
}

// Position iterations push a platform down and lift what it carries. The two must not add up to a rise.
TEST(Mechanism, CratesDoNotLiftThePlatformThatBearsThem) {
  Lab lab;
  const BodyId platform = lab.add({}, slab(5, 0.4), {.density = 20});
  lab.join(JointType::prismatic, lab.frame(), platform, {}, {.motor = {true, 0, unlimited}});
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 9; ++column) lab.add({{0.5 * column - 2, 0.4 + 0.4 * row}}, slab(0.4, 0.4));
  }
  lab.run(120);
  EXPECT_LT(highest(lab.path(platform), [](const Sample& s) { return std::abs(s.y); }), 0.02);
}

TEST(Mechanism, AFigureThatRestsOnItsLimitsFallsAsleep) {
  FOR_EACH_VALUE (push, -0.9, -0.5, -0.1, 0.3, 0.7, 1.1) {
    Lab lab;
    lab.ground();
    const BodyId torso = lab.add({{0, 4}, 0, {push, 0}}, slab(0.4, 0.8), {.density = 2});
    const auto add_part = [&](BodyId parent, Point anchor, Point half_way, const Geometry& geometry) {
      const BodyId part = lab.add({anchor + half_way}, geometry, {.density = 2});
      lab.hinge(parent, part, anchor, {.limit = {true, -1, 1}, .motor = {true, 0, to_real(0.05)}});
      return part;
    };
    add_part(torso, {0, 4.4}, {0, 0.2}, disc(0.18));
    for (const double side : {-1.0, 1.0}) {
      const BodyId thigh = add_part(torso, {0.12 * side, 3.6}, {0, -0.25}, slab(0.15, 0.5));
      add_part(thigh, {0.12 * side, 3.1}, {0, -0.25}, slab(0.13, 0.5));
      const BodyId arm = add_part(torso, {0.2 * side, 4.3}, {0.2 * side, 0}, slab(0.4, 0.12));
      add_part(arm, {0.6 * side, 4.3}, {0.2 * side, 0}, slab(0.4, 0.1));
    }
    lab.run(600);
    EXPECT_FALSE(lab.end(torso).awake);
  }
}

TEST(Mechanism, ALevelChainThatRestsOnItsLimitsStaysNearThem) {
  FOR_EACH_VALUE (length, 0.1, 0.5) {
    Lab lab;
    BodyId last = lab.frame();
    for (int i = 0; i < 10; ++i) {
      const BodyId link = lab.add({{(i + 0.5) * length, 0}}, slab(length, length / 5));
      lab.hinge(last, link, {i * length, 0}, {.limit = {true, 0, 1}});
      last = link;
    }
    lab.run(900);
    double before = 0;
    for (const BodyId link : lab.movers) {
      EXPECT_GT(lab.end(link).angle - before, -0.25);
      before = lab.end(link).angle;
    }
  }
}

TEST(Mechanism, AWeldedBeamDoesNotSag) {
  FOR_EACH_VALUE (count, 6, 12, 18) {
    Lab lab;
    BodyId tip = lab.frame();
    for (int i = 0; i < count; ++i) {
      const BodyId next = lab.add({{i + 0.5, 0}}, slab(1, 0.25));
      lab.join(JointType::weld, tip, next, {1.0 * i, 0});
      tip = next;
    }
    const BodyId load = lab.add({{count / 2, 0.6}}, slab(0.5, 0.5));
    lab.run(300);
    EXPECT_LT(highest(lab.path(tip), [](const Sample& s) { return std::abs(s.y); }), 0.02 * count);
    EXPECT_LT(lab.end(load).y, 0.4);
  }
}

TEST(Mechanism, AWeldedWindmillKeepsItsAngularMomentum) {
  FOR_EACH_VALUE (push, 40, 80, 400) {
    Lab lab(adrift);
    const BodyId hub = lab.add({}, disc(5));
    for (int i = 0; i < 4; ++i) {
      const double turn = i * half_turn / 2;
      lab.join(JointType::weld, hub, lab.add({Point{10, 0}.turned(turn), turn}, slab(10, 8)), Point{5, 0}.turned(turn));
    }
    EXPECT_EQ(lab.world.apply_impulse(lab.movers[2], Point{push, 0}), Error::none);
    lab.run(600);
    const double spin = -10 * push / (half_turn * 625 / 2 + 4 * 80 * (164.0 / 12 + 100));
    EXPECT_LT(highest(
                  lab.path(hub), [&](const Sample& s) { return std::abs(s.spin / spin - 1); }, 300),
              0.05);
  }
}

}  // namespace
}  // namespace topple::lab
