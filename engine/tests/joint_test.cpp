// Each kind of joint with its limit, motor and spring, and the calls that read and change joints.
#include "lab.hpp"

namespace topple::lab {
namespace {

JointState joint_now(const Lab& lab, JointId joint) { return *lab.world.state(joint); }

template <class Change> void adjust(Lab& lab, JointId joint, Change change) {
  JointOptions options = *lab.world.options(joint);
  change(options);
  ASSERT_EQ(lab.world.set_options(joint, options), Error::none);
}

TEST(Joints, AHingedArmStopsAtItsLimitAndReportsTheLoad) {
  FOR_EACH_VALUE (reach, 0.5, 6) {
    Lab lab(restless);
    const BodyId weight = lab.add({{reach, 0}}, slab(0.5, 0.5), {.density = 8});
    const JointId hinge = lab.hinge(lab.frame(), weight, {}, {.limit = {true, to_real(-0.3), 1}});
    lab.run(120);
    const JointState state = joint_now(lab, hinge);
    EXPECT_LT(highest(lab.path(weight), [](const Sample& s) { return -s.angle; }), 0.305);
    EXPECT_NEAR(to_double(state.angle), -0.3, 0.002);
    EXPECT_WITHIN(0.01, to_double(state.force.y), 2 * g);
    EXPECT_WITHIN(0.01, to_double(state.torque), 2 * g * reach * std::cos(0.3));
    EXPECT_LT(to_double(state.error), 0.001);
  }
}

TEST(Joints, AMotorLiftsOnlyWhatItsTorqueAllows) {
  FOR_EACH_VALUE (strength, 0.9, 1.1) {
    Lab lab;
    const BodyId weight = lab.add({{2, 0}}, slab(1, 1));
    lab.hinge(lab.frame(), weight, {}, {.motor = {true, to_real(0.1), to_real(strength * 2 * g)}});
    lab.run(30);
    EXPECT_NEAR(lab.end(weight).spin, strength > 1 ? 0.1 : -0.1 * 2 * g / (4 + 1.0 / 6) * 0.5, 0.01);
  }
}

TEST(Joints, AStrongMotorTurnsBackFromItsLimitAtOnce) {
  Lab lab(adrift);
  const BodyId flipper = lab.add({{1, 0}}, slab(2, 0.2));
  const JointId hinge = lab.hinge(lab.frame(), flipper, {}, {.limit = {true, 0, 1}, .motor = {true, 20, 30000}});
  lab.run(120);
  EXPECT_NEAR(lab.end(flipper).angle, 1, 0.002);
  adjust(lab, hinge, [](JointOptions& options) { options.motor.speed = -10; });
  lab.run(1);
  EXPECT_WITHIN(0.01, lab.end(flipper).spin, -10);
}

TEST(Joints, TheAngleCountsWholeTurns) {
  FOR_EACH_VALUE (spin, -7, 250) {
    Lab lab(adrift);
    const BodyId wheel = lab.add({.spin = spin}, disc(0.5));
    const JointId hinge = lab.join(JointType::revolute, {.body_a = lab.frame(), .body_b = wheel, .start_angle = 10});
    lab.run(120);
    EXPECT_WITHIN(0.002, to_double(joint_now(lab, hinge).angle), 10 + 2 * spin);
  }
}

TEST(Joints, AnUndampedSpringKeepsItsPeriodAndAmplitude) {
  for (const JointType type : {JointType::revolute, JointType::weld, JointType::prismatic, JointType::wheel}) {
    SCOPED_TRACE(static_cast<int>(type));
    const bool turns = type == JointType::revolute || type == JointType::weld;
    Lab lab(adrift);
    const BodyId weight = lab.add({{turns ? 2.0 : 0.0, 0}}, slab(1, 1));
    lab.join(type, lab.frame(), weight, {}, {.spring = {true, 2, 0}, .rest = to_real(0.2)});
    lab.run(600);
    const auto stretch = [&](const Sample& s) { return (turns ? s.angle : s.y) - 0.2; };
    EXPECT_WITHIN(0.01, mean_gap(rises(lab.path(weight), stretch)), 0.5);
    EXPECT_WITHIN(0.03, highest(lab.path(weight), stretch, 500), 0.2);
  }
}

TEST(Joints, ASpringOfAnyStiffnessComesToItsRest) {
  FOR_EACH_VALUE (frequency, 3, 60, 5000) {
    Lab lab(restless);
    const BodyId weight = lab.add({}, slab(1, 1));
    lab.join(JointType::prismatic, lab.frame(), weight, {}, {.spring = {true, to_real(frequency), 1}});
    lab.run(120);
    EXPECT_NEAR(lab.end(weight).y, -g / std::pow(2 * half_turn * frequency, 2), 0.0005);
    EXPECT_LT(lab.end(weight).speed(), 0.01);
  }
}

TEST(Joints, ABeadFliesOutAlongASpinningRail) {
  Lab lab(adrift);
  const BodyId rail = lab.add({.spin = 1, .type = BodyType::kinematic}, disc(0.1));
  const BodyId bead = lab.add({{1, 0}, 0, {0, 1}, 1}, slab(0.5, 0.5));
  const JointId slide = lab.join(JointType::prismatic, rail, bead, {1, 0}, {}, {1, 0});
  lab.run(120);
  EXPECT_WITHIN(0.01, 1 + to_double(joint_now(lab, slide).translation), std::cosh(2.0));
  EXPECT_LT(to_double(joint_now(lab, slide).error), 0.001);
}

TEST(Joints, TwoBodiesThatWhirlOnARailGainNoSpin) {
  FOR_EACH_VALUE (spin, 20, 40, 60) {
    Lab lab(adrift);
    const BodyId left = lab.add({{-0.5, 0}, 0, {0, -0.5 * spin}, spin}, slab(0.4, 0.4));
    const BodyId right = lab.add({{0.5, 0}, 0, {0, 0.5 * spin}, spin}, slab(0.4, 0.4));
    lab.join(JointType::prismatic, left, right, {}, {.limit = {true, -0.01, 0.01}}, {1, 0});
    lab.run(3600);
    EXPECT_LT(lab.end(left).spin, 1.01 * spin);
  }
}

TEST(Joints, ARodSwingsWithoutLosingHeight) {
  Lab lab(restless);
  const BodyId bob = lab.add({{2, 0}}, disc(0.2));
  lab.join(JointType::distance, {.body_a = lab.frame(), .body_b = bob, .anchor_b = {2, 0}});
  lab.run(1800);
  EXPECT_NEAR(highest(
                  lab.path(bob), [](const Sample& s) { return s.y; }, 1500),
              0, 0.03);
}

TEST(Joints, AWinchReelsInAtItsSpeed) {
  Lab lab;
  const BodyId load = lab.add({{0, -5}}, slab(1, 1));
  const JointId cable =
      lab.join(JointType::distance,
               {.body_a = lab.frame(), .body_b = load, .anchor_b = {0, -5}, .options = {.motor = {true, -1, 100}}});
  lab.run(120);
  EXPECT_NEAR(to_double(joint_now(lab, cable).translation), 3, 0.02);
}

TEST(Joints, ABlockAndTackleBalancesByItsRatioAndCanGoSlack) {
  Lab lab(restless);
  const BodyId light = lab.add({{-2, 0}}, slab(1, 1));
  const BodyId heavy = lab.add({{2, 0}}, slab(1, 1), {.density = 2});
  const JointId rope = lab.join(JointType::pulley, {light, heavy, {-2, 0}, {2, 0}, {1, 0}, 0, {-2, 9}, {2, 9}, 2});
  lab.run(60);
  EXPECT_NEAR(lab.end(heavy).y, 0, 0.005);
  EXPECT_WITHIN(0.01, to_double(joint_now(lab, rope).force.y), 2 * g);
  ASSERT_EQ(lab.world.set_velocity(light, {0, 9}), Error::none);
  lab.run(6);
  EXPECT_NEAR(lab.end(heavy).velocity.y, -1, 0.02);
}

TEST(Joints, APinionDrivesARackAndItsGearGoesWithEitherJoint) {
  Lab lab;
  const BodyId frame = lab.frame();
  const BodyId rack = lab.add({{3, 0}}, slab(0.5, 4));
  const JointId axle = lab.hinge(frame, lab.add({}, disc(0.5)), {}, {.motor = {true, 5, 500}});
  const JointId slide = lab.join(JointType::prismatic, frame, rack, {3, 0});
  const JointId gear = lab.join(JointType::gear, {.ratio = -2, .joint_a = axle, .joint_b = slide});
  lab.run(300);
  EXPECT_NEAR(to_double(joint_now(lab, axle).angle), 25, 0.1);
  EXPECT_NEAR(2 * lab.end(rack).y, to_double(joint_now(lab, axle).angle), 0.005);
  EXPECT_EQ(lab.world.destroy(slide), Error::none);
  EXPECT_FALSE(lab.world.exists(gear));
  EXPECT_STREQ(lab.world.check(), nullptr);
}

TEST(Joints, AMouseJointBringsAnyMassToTheCursorWithoutOvershoot) {
  FOR_EACH_VALUE (density, 0.01, 500) {
    Lab lab;
    const BodyId crate = lab.add({}, slab(1, 1), {.density = to_real(density)});
    const JointId mouse = lab.join(JointType::mouse, {.body_b = crate});
    adjust(lab, mouse, [](JointOptions& options) { options.target = {3, 1}; });
    lab.run(20);
    EXPECT_LT(lab.end(crate).distance_to({3, 1}), 0.03);
    EXPECT_LT(highest(lab.path(crate), [](const Sample& s) { return s.x; }), 3.001);
  }
}

TEST(Joints, ABodyHeldByItsCornerSettlesBelowTheCursor) {
  Lab lab;
  const BodyId crate = lab.add({}, slab(1, 1));
  lab.join(JointType::mouse, {.body_b = crate, .anchor_b = Point{0.5, 0.5}});
  lab.run(300);
  EXPECT_NEAR(lab.end(crate).x, 0.5, 0.02);
  EXPECT_LT(lab.end(crate).speed(), 0.05);
}

TEST(Joints, AMotorJointReachesAPoseOrASpeed) {
  Lab lab(adrift);
  const BodyId frame = lab.fix({0, -9}, disc(0.1));
  const BodyId posed = lab.add({}, slab(1, 1));
  const BodyId driven = lab.add({{0, 5}}, slab(1, 1));
  lab.join(JointType::motor, frame, posed, {}, {.spring = {true, 3, 1}, .target = {2, -1}, .target_angle = 1});
  lab.join(JointType::motor, frame, driven, {0, 5},
           {.target_velocity = {3, 0}, .target_angular_velocity = -2, .max_force = 2});
  lab.run(120);
  EXPECT_LT(lab.end(posed).distance_to({2, -1}), 0.002);
  EXPECT_NEAR(lab.end(posed).angle, 1, 0.002);
  EXPECT_WITHIN(0.01, lab.path(driven)[60].velocity.x, 2);
  EXPECT_WITHIN(0.01, lab.end(driven).velocity.x, 3);
  EXPECT_WITHIN(0.01, lab.end(driven).spin, -2);
}

TEST(Joints, AFrictionJointBrakesAlikeInEveryDirection) {
  FOR_EACH_VALUE (heading, 0, 0.8, 4) {
    Lab lab(adrift);
    const BodyId puck = lab.add({{}, 0, Point{4, 0}.turned(heading), 6}, slab(1, 1));
    lab.join(JointType::friction, lab.frame(), puck, {}, {.max_force = 4, .max_torque = 1});
    lab.run(90);
    EXPECT_LT(lab.end(puck).distance_to(Point{2, 0}.turned(heading)), 0.02);
    EXPECT_NEAR(lab.end(puck).angle, 3, 0.03);
  }
}

TEST(Joints, AFilterJointLetsTwoBodiesPassUntilItGoes) {
  FOR_EACH_VALUE (kept, 0, 1) {
    Lab lab;
    const BodyId floor = lab.ground();
    const BodyId crate = lab.add({{0, 1}}, slab(1, 1));
    const JointId filter = lab.join(JointType::filter, {.body_a = floor, .body_b = crate});
    lab.run(5);
    if (kept == 0) lab.world.destroy(filter);
    lab.run(90);
    EXPECT_EQ(lab.end(crate).y < -3, kept == 1);
  }
}

TEST(Joints, AWeldBreaksAtItsTorqueAndNamesItself) {
  FOR_EACH_VALUE (strength, 0.9, 1.1) {
    Lab lab;
    const JointId weld = lab.join(JointType::weld, lab.frame(), lab.add({{3, 0}}, slab(1, 1)), {},
                                  {.break_torque = to_real(strength * 3 * g)});
    // It yields first, and a tenth too much takes a moment to make it slip.
    for (int step = 0; step < 5 && lab.world.exists(weld); ++step) lab.run(1);
    const auto named = std::count_if(lab.world.events().begin(), lab.world.events().end(), [&](const Event& event) {
      return event.type == EventType::joint_break && event.joint == weld;
    });
    EXPECT_EQ(named, strength < 1 ? 1 : 0);
    lab.run(60);
    EXPECT_EQ(lab.world.exists(weld), strength > 1);
  }
}

TEST(Joints, OnlyARealChangeOfOptionsWakesTheBodies) {
  Lab lab;
  const BodyId wheel = lab.add({}, disc(1));
  const JointId axle = lab.hinge(lab.frame(), wheel, {}, {.motor = {true, 0, 100}});
  lab.run(60);
  adjust(lab, axle, [](JointOptions& /*options*/) {});
  EXPECT_FALSE(lab.world.state(wheel)->awake);
  adjust(lab, axle, [](JointOptions& options) { options.motor.speed = 2; });
  lab.run(10);
  EXPECT_WITHIN(0.01, lab.end(wheel).spin, 2);
}

TEST(Joints, AJointFollowsAChangeOfMassOrRate) {
  Lab lab(restless);
  const BodyId load = lab.add({{0, -1}}, slab(1, 1));
  const JointId hook = lab.hinge(lab.frame(), load, {});
  lab.run(10);
  ASSERT_EQ(lab.world.set_mass(load, {5, {}, 1}), Error::none);
  ASSERT_EQ(lab.world.set_settings({.hertz = 144, .substeps = 2, .sleep = false}), Error::none);
  lab.run(10);
  EXPECT_WITHIN(0.01, to_double(joint_now(lab, hook).force.y), 5 * g);
}

TEST(Joints, BadDefinitionsAreRefused) {
  Lab lab;
  World& world = lab.world;
  const BodyId a = lab.add({}, disc(1));
  const BodyId b = lab.add({{3, 0}}, disc(1));
  const JointId weld = lab.join(JointType::weld, a, b, {});
  EXPECT_EQ(world.create_revolute({a, a}).error, Error::same_body);
  EXPECT_EQ(world.create_revolute({a, BodyId{}}).error, Error::stale_handle);
  EXPECT_EQ(world.create_revolute({a, b, {to_real(NAN), 0}}).error, Error::invalid_value);
  EXPECT_EQ(world.create_prismatic({.body_a = a, .body_b = b, .axis = {}}).error, Error::invalid_value);
  EXPECT_EQ(world.create_pulley({.body_a = a, .body_b = b, .ratio = 0}).error, Error::invalid_value);
  EXPECT_EQ(world.create_gear({.joint_a = weld, .joint_b = weld}).error, Error::wrong_type);
  EXPECT_EQ(world.set_options(weld, {.limit = {true, 1, -1}}), Error::invalid_value);
  EXPECT_EQ(world.set_options(weld, {.spring = {true, -1, 0}}), Error::invalid_value);
  world.each_joint([&](JointId joint, const JointState& /*state*/) { EXPECT_EQ(world.destroy(joint), Error::locked); });
  EXPECT_EQ(world.destroy(a), Error::none);
  EXPECT_EQ(world.state(weld).error, Error::stale_handle);
  EXPECT_EQ(world.stats().joints, 0U);
  EXPECT_STREQ(world.check(), nullptr);
}

}  // namespace
}  // namespace topple::lab
