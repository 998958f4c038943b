// The small calls that a game reaches for: vectors, frames, one shape, sensors, user data and local anchors.
#include "figures.hpp"

namespace topple::lab {
namespace {

void expect_at(Vec2 found, Point right, double within = 1e-3) { EXPECT_LT(point_of(found).distance_to(right), within); }

TEST(Vectors, HaveTheUsualOperators) {
  Vec2 v{3, 4};
  v += {1, 2};
  v -= {2, 2};
  v *= 3;
  v /= 2;
  EXPECT_EQ(v, (Vec2{3, 6}));
  EXPECT_EQ(v / 3, (Vec2{1, 2}));
  EXPECT_EQ(dot(v, {2, 1}), Real(12));
  EXPECT_EQ(cross(v, {2, 1}), Real(-9));
  EXPECT_EQ(perpendicular(v), (Vec2{-6, 3}));
  expect_at(normalized({3000, -4000}), {0.6, -0.8});
  EXPECT_EQ(normalized({}), Vec2{});
}

/// What a game wrote before the engine had them.
namespace own_maths {
Real dot(Vec2 /*a*/, Vec2 /*b*/) { return 7; }
void operator+=(Vec2& a, Vec2 /*b*/) { a.x = 7; }

TEST(Vectors, LeaveAGamesOwnFunctionsAlone) {
  Vec2 v;
  v += v;
  EXPECT_EQ(v.x + dot(v, v), Real(14));
}
}  // namespace own_maths

TEST(BodyFrames, GivePointsVectorsAndVelocities) {
  Lab lab(adrift);
  const BodyId body = lab.add({{10, 5}, half_turn / 2, {1, 0}, 2}, slab(2, 2, {1, 0}));
  expect_at(*lab.world.world_point(body, {3, 1}), {9, 8});
  expect_at(*lab.world.local_point(body, {9, 8}), {3, 1});
  expect_at(*lab.world.world_vector(body, {3, 1}), {-1, 3});
  expect_at(*lab.world.local_vector(body, {-1, 3}), {3, 1});
  expect_at(*lab.world.point_velocity(body, {9, 8}), {1 - 2 * 2, -2});
  EXPECT_EQ(lab.world.world_point({}, {}).error, Error::stale_handle);
  EXPECT_EQ(lab.world.point_velocity(body, {no_number, 0}).error, Error::invalid_value);
}

TEST(OneShape, AnswersForItselfAlone) {
  Lab lab;
  const Vec2 bracket[] = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
  const ShapeId shape = first_shape_of(lab.world, lab.fix({10, 0}, polygon(bracket), {.filter = {.mask = 0}}));
  lab.fix({13, 3}, disc(0.5));
  const World& world = lab.world;
  EXPECT_TRUE(*world.contains(shape, Point{10.5, 3}));
  EXPECT_FALSE(*world.contains(shape, {13, 3}));
  expect_at(*world.closest_point(shape, {13, 2}), {13, 1});
  expect_at(*world.closest_point(shape, {7, 8}), {10, 4});
  expect_at(*world.closest_point(shape, Point{10.5, 3}), {10.5, 3});
  const CastHit hit = *world.cast_ray_at(shape, {13, 9}, {0, -10});
  EXPECT_EQ(hit.shape, shape);
  expect_at(hit.point, {13, 1});
  expect_at(hit.normal, {0, 1});
  EXPECT_NEAR(to_double(hit.fraction), 0.8, 1e-3);
  EXPECT_FALSE(*world.cast_ray_at(shape, {13, 9}, {0, -7}));
  EXPECT_FALSE(*world.cast_ray_at(shape, Point{10.5, 3}, {0, -10}));
  EXPECT_EQ(world.closest_point({}, {}).error, Error::stale_handle);
}

TEST(Sensors, TellWhatIsInThemOnceEach) {
  Lab lab(weightless);
  const Vec2 bracket[] = {{-1, -1}, {1, -1}, {1, 0}, {0, 0}, {0, 1}, {-1, 1}};
  const BodyId zone = lab.fix({}, polygon(bracket), {.sensor = true});
  const ShapeId sensor = first_shape_of(lab.world, zone);
  lab.attach(zone, slab(1, 1, {20, 0}), {.sensor = true});
  const ShapeId concave =
      first_shape_of(lab.world, lab.add({{-0.2, -0.2}}, polygon(bracket), {.filter = {.group = -1}}));
  const ShapeId leaving =
      first_shape_of(lab.world, lab.add({{0.5, -0.5}, 0, {6, 0}}, disc(0.2), {.filter = {.group = -1}}));
  lab.add({{20, 0}}, disc(0.2));
  const auto inside = [&] {
    std::vector<ShapeId> found;
    EXPECT_EQ(lab.world.each_in_sensor(sensor, [&](ShapeId shape) { found.push_back(shape); }), Error::none);
    std::ranges::sort(found, {}, &ShapeId::index);
    return found;
  };
  lab.run(1);
  EXPECT_EQ(inside(), (std::vector{concave, leaving}));
  lab.run(60);
  EXPECT_FALSE(lab.world.state(*lab.world.body_of(concave))->awake);
  EXPECT_EQ(inside(), std::vector{concave});
  EXPECT_EQ(lab.world.each_in_sensor(concave, [](ShapeId) {}), Error::wrong_type);
}

TEST(EventDetails, CarryTheShapesUserDataEvenOnceTheyAreGone) {
  Lab lab(weightless);
  const BodyId coin = lab.add({}, disc(0.5), {.user_data = 5});
  lab.fix({}, slab(2, 2), {.sensor = true, .user_data = 9});
  for (const EventType type : {EventType::sensor_begin, EventType::sensor_end}) {
    lab.run(1);
    ASSERT_EQ(lab.world.events().size, 1U);
    const Event event = lab.world.events()[0];
    EXPECT_EQ(event.type, type);
    EXPECT_EQ(event.shape_user_data_a, 9U);
    EXPECT_EQ(event.shape_user_data_b, 5U);
    lab.world.destroy(coin);
  }
}

TEST(EventDetails, ABreakHasItsPlaceAndForce) {
  Lab lab;
  const BodyId lamp = lab.add({{3, 4}}, slab(1, 2));
  const JointId hook = lab.hinge(lab.frame(), lamp, {3, 5}, {.break_force = 15, .user_data = 77});
  for (int step = 0; step < 4 && lab.world.exists(hook); ++step) lab.run(1);
  ASSERT_EQ(lab.world.events().size, 1U);
  const Event event = lab.world.events()[0];
  EXPECT_EQ(event.joint, hook);
  EXPECT_EQ(event.joint_user_data, 77U);
  expect_at(event.point, {3, 5}, 0.01);
  expect_at(event.normal, {0, 1}, 0.01);
  EXPECT_GE(to_double(event.force), 14.9);
  EXPECT_LE(to_double(event.force), 20.1);
  EXPECT_NEAR(to_double(event.torque), 0, 0.01);
}

TEST(EventDetails, ABreakReportsAboutTheStrengthHoweverHardTheBlow) {
  FOR_EACH_VALUE (speed, 3, 30, 300) {
    Lab lab(adrift);
    lab.hinge(lab.frame(), lab.add({{}, 0, {speed, 0}}, slab(1, 1)), {}, {.break_force = 100});
    lab.run(1);
    ASSERT_EQ(lab.world.events().size, 1U);
    EXPECT_WITHIN(0.2, to_double(lab.world.events()[0].force), 100);
  }
}

TEST(UserPointers, BelongToOneObjectAndRollBack) {
  Lab lab;
  int things[4] = {};
  const BodyId body = lab.add({}, disc(1));
  const ShapeId shape = first_shape_of(lab.world, body);
  const JointId joint = lab.hinge(lab.frame(), body, {});
  World& world = lab.world;
  const uint64_t checksum = world.checksum();
  EXPECT_EQ(world.user_pointer(body), nullptr);
  ASSERT_EQ(world.set_user_pointer(joint, &things[2]), Error::none);
  ASSERT_EQ(world.set_user_pointer(body, &things[0]), Error::none);
  ASSERT_EQ(world.set_user_pointer(shape, &things[1]), Error::none);
  EXPECT_EQ(world.checksum(), checksum);
  const std::vector<uint8_t> snapshot = snapshot_of(world);

  world.destroy(body);
  const BodyId heir = *world.create_body({});
  EXPECT_EQ(heir.index, body.index);
  EXPECT_EQ(world.user_pointer(heir), nullptr);
  EXPECT_EQ(world.user_pointer(shape), nullptr);
  EXPECT_EQ(world.set_user_pointer(body, &things[3]), Error::stale_handle);
  world.set_user_pointer(heir, &things[3]);

  ASSERT_EQ(world.restore(snapshot), Error::none);
  EXPECT_EQ(world.user_pointer(body), &things[0]);
  EXPECT_EQ(world.user_pointer(shape), &things[1]);
  EXPECT_EQ(world.user_pointer(joint), &things[2]);
  const std::vector<uint8_t> bytes = saved(world);
  ASSERT_EQ(world.load(bytes), Error::none);
  EXPECT_EQ(world.user_pointer(body), nullptr);
}

TEST(UserPointers, InABlockTakeTheRoomOfThoseThatAreGone) {
  const Capacity room{.bodies = 4, .user_pointers = 2};
  std::vector<uint8_t> block(World::bytes_needed(room));
  World world(WorldDef{.capacity = room, .block = block});
  const BodyId bodies[] = {*world.create_body({}), *world.create_body({}), *world.create_body({})};
  EXPECT_EQ(world.set_user_pointer(bodies[2], &world), Error::none);
  EXPECT_EQ(world.set_user_pointer(bodies[1], &block), Error::none);
  EXPECT_EQ(world.set_user_pointer(bodies[0], &world), Error::full);
  world.destroy(bodies[2]);
  EXPECT_EQ(world.set_user_pointer(bodies[0], &world), Error::none);
  EXPECT_EQ(world.user_pointer(bodies[0]), &world);
  EXPECT_EQ(world.user_pointer(bodies[1]), &block);
}

TEST(LocalAnchors, AssembleAPrefabThatWasNeverPosed) {
  Lab lab(adrift);
  const BodyId base = lab.fix({5, 5}, disc(0.1));
  lab.world.set_pose(base, {{5, 5}, pi / 2});
  const BodyId arm = lab.add({{4, 4}, 0.7}, slab(2, 0.2));
  JointDef def = joint_between(base, {1, 0}, arm, {-1, 0});
  def.reference_angle = Real(0.25);
  const JointId weld = lab.join(JointType::weld, def);
  EXPECT_NEAR(to_double(lab.world.state(weld)->angle), 0.7 - half_turn / 2 - 0.25, 1e-3);
  lab.run(180);
  expect_at(*lab.world.world_point(arm, {-1, 0}), {5, 6}, 0.01);
  EXPECT_NEAR(lab.end(arm).angle, half_turn / 2 + 0.25, 0.01);
}

TEST(LocalAnchors, GiveARodItsLengthAndASliderItsAxis) {
  Lab lab;
  const BodyId wall = lab.frame();
  lab.world.set_pose(wall, {{0, 9}, -pi / 4});
  const JointId rod = lab.join(JointType::distance, joint_between(wall, {}, lab.add({{0, 5}}, disc(1)), {0, 1}));
  EXPECT_NEAR(to_double(lab.world.options(rod)->rest), 3, 1e-3);
  const BodyId bead = lab.add({{0, 9}, -half_turn / 4}, disc(0.1));
  lab.join(JointType::prismatic, joint_between(wall, {}, bead, {}));
  lab.run(60);
  EXPECT_LT(lab.end(bead).distance_to({2.5, 6.5}), 0.05);
}

TEST(LocalAnchors, CanBeReadAndMovedLater) {
  Lab lab({.linear_damping = 3, .angular_damping = 3});
  const BodyId sign = lab.add({{2, 3}}, slab(1, 1));
  const JointId hinge = lab.hinge(lab.frame(), sign, {2, 4});
  lab.run(60);
  EXPECT_FALSE(lab.end(sign).awake);
  LocalAnchors anchors = *lab.world.local_anchors(hinge);
  expect_at(anchors.anchor_a, {2, 4});
  expect_at(anchors.anchor_b, {0, 1});
  ASSERT_EQ(lab.world.set_local_anchors(hinge, anchors), Error::none);
  EXPECT_FALSE(lab.world.state(sign)->awake);
  anchors.anchor_b = {0, 2};
  ASSERT_EQ(lab.world.set_local_anchors(hinge, anchors), Error::none);
  lab.run(120);
  EXPECT_LT(lab.end(sign).distance_to({2, 2}), 0.01);
  anchors.anchor_a.x = no_number;
  EXPECT_EQ(lab.world.set_local_anchors(hinge, anchors), Error::invalid_value);
  EXPECT_EQ(lab.world.local_anchors(lab.join(JointType::filter, lab.frame(), sign, {})).error, Error::wrong_type);
  EXPECT_STREQ(lab.world.check(), nullptr);
}

TEST(SoftWelds, SagAndSwingAtTheirFrequencyAndHoldTheirAngle) {
  FOR_EACH_VALUE (arm, 0, 1) {
    Lab lab(restless);
    const BodyId weight = lab.add({{arm, 0}}, slab(1, 1), {.density = 3});
    const JointId weld = lab.join(JointType::weld, lab.frame(), weight, {}, {.linear_spring = {true, 2, Real(0.05)}});
    lab.run(900);
    const double sag = g / std::pow(2 * half_turn * 2, 2);
    const Path early(lab.path(weight).begin(), lab.path(weight).begin() + 120);
    EXPECT_WITHIN(0.02, mean_gap(rises(early, [&](const Sample& at) { return at.y + sag; })), 0.5);
    EXPECT_WITHIN(0.03, -lab.end(weight).y, sag);
    EXPECT_LT(highest(lab.path(weight), [](const Sample& at) { return std::abs(at.angle); }), 0.002);
    EXPECT_WITHIN(0.02, to_double(lab.world.state(weld)->force.y), 3 * g);
    EXPECT_EQ(lab.world.state(weld)->error, Real(0));
  }
}

TEST(SoftWelds, CanBeSwitchedSavedAndBroken) {
  Lab lab;
  const BodyId weight = lab.add({}, slab(1, 1));
  const JointId weld = *lab.world.create_weld(joint_at(lab.frame(), weight, {}));
  lab.run(60);
  JointOptions options{.linear_spring = {true, 1, 1}};
  ASSERT_EQ(lab.world.set_options(weld, options), Error::none);
  lab.run(20);
  const std::vector<uint8_t> bytes = saved(lab.world);
  World copy;
  ASSERT_EQ(copy.load(bytes), Error::none);
  for (int step = 0; step < 100; ++step) copy.step();
  lab.run(100);
  EXPECT_EQ(copy.hash(), lab.world.hash());
  EXPECT_WITHIN(0.05, -lab.end(weight).y, g / std::pow(2 * half_turn, 2));

  ASSERT_EQ(lab.world.set_options(weld, {}), Error::none);
  lab.run(60);
  EXPECT_NEAR(lab.end(weight).y, 0, 0.002);
  options.motor.enabled = true;
  EXPECT_EQ(lab.world.set_options(weld, options), Error::invalid_value);
  ASSERT_EQ(lab.world.set_options(weld, {.break_force = 5, .linear_spring = {true, 1, 1}}), Error::none);
  lab.run(60);
  EXPECT_FALSE(lab.world.exists(weld));
}

}  // namespace
}  // namespace topple::lab
