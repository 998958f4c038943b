// Bodies: handles, mass, loads, changes at run time, explosions, fluids and the game loop.
#include "figures.hpp"

namespace topple::lab {
namespace {

TEST(Bodies, AStaleHandleIsNeverAnotherBody) {
  Lab lab;
  const BodyId first = lab.add({}, disc(1));
  const ShapeId shape = first_shape_of(lab.world, first);
  ASSERT_EQ(lab.world.destroy(first), Error::none);
  const BodyId second = lab.add({}, disc(1));
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(lab.world.state(first).error, Error::stale_handle);
  EXPECT_EQ(lab.world.destroy(first), Error::stale_handle);
  EXPECT_EQ(lab.world.destroy(shape), Error::stale_handle);
  EXPECT_EQ(lab.world.set_velocity({}, {1, 0}), Error::stale_handle);
  EXPECT_EQ(lab.world.apply_torque({77, 1}, 1), Error::stale_handle);
  EXPECT_TRUE(lab.world.exists(second));
}

void expect_mass(const Geometry& geometry, double mass, Point center, double inertia) {
  Lab lab;
  const MassData found = *lab.world.mass(lab.add({}, geometry, {.density = 2}));
  EXPECT_WITHIN(2e-4, to_double(found.mass), 2 * mass);
  EXPECT_LT(point_of(found.center).distance_to(center), 1e-4);
  EXPECT_WITHIN(3e-4, to_double(found.inertia), 2 * inertia);
}

TEST(Bodies, MassFollowsTheFormulas) {
  expect_mass(circle(2, {3, 1}), 4 * half_turn, {3, 1}, 8 * half_turn);
  expect_mass(slab(2, 3, {100, -5}, 0.7), 6, {100, -5}, 6 * 13 / 12.0);
  const std::vector<Vec2> triangle{{0, 0}, {3, 0}, {0, 3}};
  expect_mass(polygon(triangle), 4.5, {1, 1}, 4.5);
  const std::vector<Vec2> ell{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  expect_mass(polygon(ell), 3, {5 / 6.0, 5 / 6.0}, 11 / 6.0);
  // A 2 x 2 box and two half discs, whose centroids lie 4 / (3 pi) beyond its ends.
  expect_mass(capsule({-1, 0}, {1, 0}, 1), 4 + half_turn, {}, 8 / 3.0 + half_turn * 1.5 + 8 / 3.0);
  expect_mass(box({2, 2}, {}, 0, 1), 12 + half_turn, {}, 8 / 3.0 + 8 * (5 / 12.0 + 2.25) + half_turn * 2.5 + 16 / 3.0);
}

TEST(Bodies, WithoutMassFromShapesABodyWeighsAKilogram) {
  Lab lab;
  EXPECT_EQ(lab.world.mass(*lab.world.create_body({}))->mass, Real(1));
  EXPECT_EQ(lab.world.mass(lab.add({}, disc(3), {.density = 0}))->mass, Real(1));
}

TEST(Bodies, AGivenMassLastsUntilItIsReset) {
  Lab lab(weightless);
  const BodyId body = lab.add({}, slab(1, 1));
  ASSERT_EQ(lab.world.set_mass(body, {4, {1, 0}, 2}), Error::none);
  lab.attach(body, slab(1, 1, {2, 0}));
  lab.world.apply_impulse(body, {0, 8}, {2, 0});
  EXPECT_NEAR(to_double(lab.world.state(body)->velocity.y), 2, 1e-4);
  EXPECT_NEAR(to_double(lab.world.state(body)->angular_velocity), 4, 1e-4);
  lab.world.reset_mass(body);
  EXPECT_NEAR(to_double(lab.world.mass(body)->mass), 2, 1e-4);
}

TEST(Bodies, AForceLastsForOneStep) {
  Lab lab(adrift);
  const BodyId body = lab.add({}, slab(2, 1));
  lab.world.apply_force(body, {120, 0});
  lab.world.apply_torque(body, 50);
  lab.run(5);
  EXPECT_NEAR(lab.end(body).velocity.x, 1, 1e-3);
  EXPECT_NEAR(lab.end(body).spin, 1, 1e-3);
}

TEST(Bodies, BadValuesAreRefusedAndChangeNothing) {
  Lab lab;
  const BodyId ground = lab.ground();
  const BodyId body = lab.add({}, disc(1));
  World& world = lab.world;
  const std::vector<uint8_t> before = saved(world);
  for (const Error error : {world.create_body({.position = {no_number, 0}}).error,
                            world.create_body({.angle = no_number}).error,
                            world.create_body({.type = BodyType{9}}).error,
                            world.create_body({.options = {.linear_damping = -1}}).error,
                            world.set_pose(body, {{unlimited, 0}}),
                            world.set_velocity(body, {0, no_number}),
                            world.apply_force(body, {1, 0}, {no_number, 0}),
                            world.apply_angular_impulse(body, no_number),
                            world.set_mass(body, {-1}),
                            world.set_mass(body, {0}),
                            world.set_mass(body, {1, {}, -1}),
                            world.create_shape(body, circle(-1)).error,
                            world.create_shape(body, circle(1), {.density = -1}).error,
                            world.create_shape(body, box({no_number, 1})).error,
                            world.set_settings({.hertz = 0}),
                            world.set_settings({.substeps = 0}),
                            world.step(-1),
                            world.step(no_number),
                            world.explode({.radius = -1}),
                            world.apply_fluid({.region = {{1, 1}, {0, 0}}}),
                            world.cast_ray({no_number, 0}, {1, 0}).error}) {
    EXPECT_EQ(error, Error::invalid_value);
  }
  EXPECT_EQ(world.step(0), Error::none);
  EXPECT_EQ(world.set_velocity(ground, {1, 0}), Error::wrong_type);
  EXPECT_EQ(world.apply_impulse(ground, {1, 0}), Error::wrong_type);
  EXPECT_EQ(saved(world), before);
}

TEST(Bodies, CallbacksAndHooksMayReadButNotChange) {
  Lab lab;
  lab.ground({.hooks = true});
  const BodyId body = lab.add({.position = {0, 1}}, disc(1));
  struct Attempt {
    World& world;
    BodyId body;
    int count = 0;
    void operator()() {
      for (const Error error : {world.destroy(body), world.step(), world.create_body({}).error, world.explode({}),
                                world.create_shape(body, disc(1)).error, world.set_pose(body, {}), world.restore({})}) {
        EXPECT_EQ(error, Error::locked);
      }
      EXPECT_EQ(world.cast_ray({0, 5}, {0, -9})->body, body);
      ++count;
    }
  } attempt{lab.world, body};
  lab.world.overlap_point({0, 1}, {}, [&](ShapeId) { return attempt(), true; });
  lab.world.each_body([&](BodyId, const BodyState&) { attempt(); });
  lab.world.set_hooks(
      {.pre_solve = [](void* context, const ContactState&, ContactChange&) { (*static_cast<Attempt*>(context))(); },
       .context = &attempt});
  lab.run(1);
  EXPECT_EQ(attempt.count, 4);
  EXPECT_EQ(lab.world.destroy(body), Error::none);
}

TEST(Bodies, ASleeperCanBeBuilt) {
  World world;
  const BodyId body = *world.create_body({.awake = false});
  world.create_shape(body, disc(1));
  world.create_shape(body, slab(1, 1, {2, 0}));
  world.step();
  EXPECT_FALSE(world.state(body)->awake);
}

TEST(Bodies, WhateverChangesASleepersSupportWakesIt) {
  using Change = void (*)(World&, BodyId, ShapeId);
  const Change changes[] = {
      [](World& w, BodyId body, ShapeId) { w.destroy(body); },
      [](World& w, BodyId body, ShapeId) { w.set_enabled(body, false); },
      [](World& w, BodyId body, ShapeId) { w.set_type(body, BodyType::dynamic); },
      [](World& w, BodyId body, ShapeId) {
        w.set_pose(body, {{0, -9}});
      },
      [](World& w, BodyId, ShapeId shape) { w.destroy(shape); },
      [](World& w, BodyId, ShapeId shape) {
        w.set_geometry(shape, circle(1, {50, 0}));
      },
      [](World& w, BodyId, ShapeId shape) { w.set_options(shape, {.filter = {.mask = 0}}); },
      [](World& w, BodyId, ShapeId shape) { w.set_options(shape, {.sensor = true}); },
  };
  for (const Change& change : changes) {
    SCOPED_TRACE(&change - changes);
    Lab lab;
    const BodyId ground = lab.ground();
    lab.add({.position = {0, 0.5}}, slab(1, 1), {.contact_events = true});
    const BodyId top = lab.add({.position = {0, 1.5}}, slab(1, 1));
    lab.run(90);
    ASSERT_FALSE(lab.end(top).awake);
    change(lab.world, ground, first_shape_of(lab.world, ground));
    lab.run(30);
    EXPECT_LT(lab.end(top).y, 0.5);
    EXPECT_FALSE(lab.steps_with(EventType::contact_end).empty());
    EXPECT_STREQ(lab.world.check(), nullptr);
  }
}

TEST(Bodies, LocksAndSpeedLimitsHold) {
  Lab lab;
  const BodyId rail = lab.add({.velocity = {2, 3}, .options = {.lock_y = true}}, disc(1));
  const BodyId slow =
      lab.add({.position = {-9, 0}, .spin = 9, .options = {.max_speed = 3, .max_angular_speed = 2}}, disc(1));
  lab.run(60);
  EXPECT_EQ(lab.end(rail).y, 0);
  EXPECT_NEAR(lab.end(rail).x, 2, 1e-2);
  EXPECT_NEAR(lab.end(slow).speed(), 3, 1e-2);
  EXPECT_NEAR(lab.end(slow).spin, 2, 1e-2);
}

TEST(Bodies, AKinematicBodyReachesItsTargetInOneStep) {
  Lab lab;
  const BodyId body = lab.add({.angle = 3, .type = BodyType::kinematic}, slab(1, 1, {2, 0}));
  lab.world.drive_to(body, {{1, 2}, -3});
  lab.run(1);
  EXPECT_LT(lab.end(body).distance_to({1, 2}), 1e-3);
  EXPECT_NEAR(lab.end(body).angle, -3, 1e-3);
}

TEST(Explosions, PushByWidthAndFadeWithDistance) {
  Lab lab(weightless);
  const BodyId close = lab.add({.position = {2, 0}}, slab(1, 2));
  const BodyId fading = lab.add({.position = {0, -5.5}}, slab(1, 1));
  const BodyId distant = lab.add({.position = {-9, 0}}, disc(1));
  const BodyId masked = lab.add({.position = {0, 2}}, disc(0.5), {.filter = {.category = 2}});
  lab.world.set_awake(close, false);
  lab.world.explode({.radius = 4, .falloff = 2, .impulse_per_length = 6, .mask = 1});
  lab.run(1);
  EXPECT_LT(lab.end(close).velocity.distance_to({6, 0}) + std::abs(lab.end(close).spin), 1e-2);
  EXPECT_LT(lab.end(fading).velocity.distance_to({0, -3}), 1e-2);
  EXPECT_EQ(lab.end(distant).speed() + lab.end(masked).speed(), 0);
}

TEST(Fluids, BodiesFloatAsDeepAsTheirDensitySaysAndDrift) {
  FOR_EACH_VALUE (density, 0.02, 0.25, 0.5, 0.8) {
    Lab lab;
    const BodyId raft = lab.add({.position = {0, 1}, .angle = 0.2}, slab(4, 1), {.density = to_real(density)});
    const BodyId ball = lab.add({.position = {-20, -2}}, disc(1), {.density = Real(0.5)});
    for (int i = 0; i < 900; ++i) {
      lab.world.apply_fluid({.region = {{-99, -9}, {99, 0}}, .linear_drag = 3, .flow = {1, 0}});
      lab.run(1);
    }
    EXPECT_NEAR(lab.end(raft).y, 0.5 - density, 0.01);
    EXPECT_NEAR(lab.end(raft).angle, 0, 0.01);
    EXPECT_NEAR(lab.end(raft).velocity.x, 1, 0.02);
    EXPECT_NEAR(lab.end(ball).y, 0, 0.01);
  }
}

TEST(Fluids, WhatHasSunkSleeps) {
  Lab lab;
  lab.ground();
  const BodyId stone = lab.add({.position = {0, 3}}, slab(1, 1), {.density = 3});
  for (int i = 0; i < 240; ++i) {
    lab.world.apply_fluid({.region = {{-9, -9}, {9, 9}}});
    lab.run(1);
  }
  EXPECT_FALSE(lab.end(stone).awake);
}

TEST(GameLoops, DrawnMotionIsEvenAtAnyFrameRate) {
  FOR_EACH_VALUE (rate, 16, 32, 128) {
    Lab lab(adrift);
    const BodyId body = lab.add({.velocity = {3, 0}, .spin = 5}, disc(1));
    PastPose past[4];
    GameLoop loop(past);
    for (int frame = 1; frame <= 2 * rate; ++frame) {
      ASSERT_TRUE(loop.advance(lab.world, to_real(1 / rate)));
      const double time = std::max(frame / rate - 1 / hertz, 0.0);
      const Pose pose = *loop.pose(lab.world, body);
      ASSERT_NEAR(to_double(pose.position.x), 3 * time, 2e-3);
      ASSERT_NEAR(std::remainder(to_double(pose.angle) - 5 * time, 2 * half_turn), 0, 2e-3);
    }
    EXPECT_EQ(lab.world.step_count(), 120U);
  }
}

TEST(GameLoops, ALongFrameDropsWhatIsTooMuch) {
  World world;
  GameLoop loop({}, 4);
  EXPECT_EQ(*loop.advance(world, 1000), 4);
  EXPECT_EQ(*loop.advance(world, 0), 0);
  EXPECT_EQ(loop.advance(world, -1).error, Error::invalid_value);
}

TEST(Bodies, MadeAsleepSleepOnWhenJoined) {
  World world;
  const BodyId wall = *world.create_body({.type = BodyType::static_body});
  const auto link = [&](int x, bool awake) {
    const BodyId body = *world.create_body({.position = {Real(x), 0}, .awake = awake});
    world.create_shape(body, slab(1, 0.2));
    return body;
  };
  const BodyId first = link(1, false), second = link(2, false), later = link(9, false);
  world.create_revolute(joint_at(wall, first, {}));
  world.create_revolute(joint_at(first, second, Point{1.5, 0}));
  for (int step = 0; step < 30; ++step) world.step();
  EXPECT_FALSE(world.state(first)->awake || world.state(second)->awake);
  EXPECT_EQ(world.state(second)->position, (Vec2{2, 0}));

  // A joint that comes later is a change like any other, and so is one to a body that is awake.
  world.create_revolute(joint_at(wall, later, {8, 0}));
  EXPECT_TRUE(world.state(later)->awake);
  const BodyId fresh = link(20, false);
  world.create_revolute(joint_at(link(21, true), fresh, {20, 0}));
  EXPECT_TRUE(world.state(fresh)->awake);
  world.set_awake(second, true);
  EXPECT_TRUE(world.state(first)->awake);
}

}  // namespace
}  // namespace topple::lab
