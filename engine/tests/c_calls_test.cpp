// Makes each call in a C world and in its C++ twin, which must then agree on their whole state and on every answer.
#include <utility>

#include "figures.hpp"
#include "topple/topple_c.h"

namespace topple::lab {
namespace {

TpVec2 in_c(Vec2 v) { return tp_vec2(TP_REAL(to_double(v.x)), TP_REAL(to_double(v.y))); }
TpBodyId c_id(BodyId id) { return {id.index, id.generation}; }
TpShapeId c_id(ShapeId id) { return {id.index, id.generation}; }
TpJointId c_id(JointId id) { return {id.index, id.generation}; }
Vec2 from_c(TpVec2 v) { return Point{TP_TO_DOUBLE(v.x), TP_TO_DOUBLE(v.y)}; }
Real from_c(TpReal value) { return to_real(TP_TO_DOUBLE(value)); }

/// A visitor of any C signature, which counts its calls in the `int` that is its context.
template <class... Arguments> void count_visit(void* count, Arguments... /*ignored*/) { ++*static_cast<int*>(count); }
template <class Argument> TpBool count_and_go_on(void* count, Argument /*ignored*/) {
  return ++*static_cast<int*>(count);
}

/// Both worlds start with a ground, a crate that stands on it and a ball that hangs from it.
class Twins : public testing::Test {
protected:
  void SetUp() override {
    ground = lab.ground();
    crate = lab.add({{0, 0.5}}, slab(1, 1));
    ball = lab.add({{3, 2}}, disc(0.5));
    hinge = lab.hinge(ground, ball, {3, 4});
    lab.run(2);
    TpWorldDef def = tp_default_world_def();
    def.allocator = tp_heap_allocator();
    ASSERT_EQ(tp_world_create(&def, &twin), TP_OK);
    const std::vector<uint8_t> bytes = saved(world);
    ASSERT_EQ(tp_world_load(twin, bytes.data(), bytes.size()), TP_OK);
  }
  void TearDown() override {
    EXPECT_STREQ(tp_world_check(twin), nullptr);
    tp_world_destroy(twin);
  }

  /// Whether both calls have succeeded, have changed the world, and have changed it alike.
  testing::AssertionResult alike(TpError in_twin, Error in_world) {
    const uint64_t before = std::exchange(last_checksum_, world.checksum());
    const TpHash found = tp_world_checksum(twin);
    if (in_twin != TP_OK || in_world != Error::none) return testing::AssertionFailure() << tp_describe(in_twin);
    if (last_checksum_ == before) return testing::AssertionFailure() << "nothing has changed";
    return testing::AssertionResult((uint64_t{found.high} << 32 | found.low) == last_checksum_);
  }
  int take_count() { return std::exchange(count, 0); }

  Lab lab;
  World& world = lab.world;
  TpWorld* twin = nullptr;
  BodyId ground, crate, ball;
  JointId hinge;
  int count = 0;

private:
  uint64_t last_checksum_ = 0;
};

TEST_F(Twins, ChangeBodiesAlike) {
  const TpBodyId body = c_id(crate);
  const TpVec2 point = in_c({1, 2});
  EXPECT_TRUE(alike(tp_body_set_pose(twin, body, {point, TP_REAL(1)}), world.set_pose(crate, {{1, 2}, 1})));
  EXPECT_TRUE(alike(tp_body_set_velocity(twin, body, point), world.set_velocity(crate, {1, 2})));
  EXPECT_TRUE(alike(tp_body_set_angular_velocity(twin, body, TP_REAL(3)), world.set_angular_velocity(crate, 3)));
  EXPECT_EQ(world.state(crate)->angular_velocity, Real(3));
  EXPECT_TRUE(alike(tp_body_apply_force(twin, body, point, nullptr), world.apply_force(crate, {1, 2})));
  EXPECT_TRUE(alike(tp_body_apply_force(twin, body, in_c({4, 0}), &point), world.apply_force(crate, {4, 0}, {1, 2})));
  EXPECT_TRUE(alike(tp_body_apply_torque(twin, body, TP_REAL(2)), world.apply_torque(crate, 2)));
  EXPECT_TRUE(alike(tp_body_apply_angular_impulse(twin, body, TP_REAL(1)), world.apply_angular_impulse(crate, 1)));
  EXPECT_TRUE(alike(tp_body_drive_to(twin, body, {in_c({1, 3}), TP_REAL(1)}), world.drive_to(crate, {{1, 3}, 1})));

  TpMassData mass{TP_REAL(5), {}, TP_REAL(2)};
  EXPECT_TRUE(alike(tp_body_set_mass(twin, body, &mass), world.set_mass(crate, {5, {}, 2})));
  EXPECT_TRUE(alike(tp_body_reset_mass(twin, body), world.reset_mass(crate)));
  ASSERT_EQ(tp_body_mass(twin, body, &mass), TP_OK);
  EXPECT_EQ(from_c(mass.inertia), world.mass(crate)->inertia);

  TpBodyOptions options;
  ASSERT_EQ(tp_body_options(twin, body, &options), TP_OK);
  options.sleep_threshold = TP_REAL(2);
  EXPECT_TRUE(alike(tp_body_set_options(twin, body, &options), world.set_options(crate, {.sleep_threshold = 2})));
  EXPECT_TRUE(alike(tp_body_set_awake(twin, body, 0), world.set_awake(crate, false)));
  EXPECT_TRUE(alike(tp_body_set_enabled(twin, body, 0), world.set_enabled(crate, false)));
}

TEST_F(Twins, ChangeTheWorldAlike) {
  TpSettings settings = tp_default_settings();
  settings.substeps = 3;
  EXPECT_TRUE(alike(tp_world_set_settings(twin, &settings), world.set_settings({.substeps = 3})));
  TpExplosion explosion = tp_default_explosion();
  explosion.radius = TP_REAL(9);
  explosion.impulse_per_length = TP_REAL(2);
  EXPECT_TRUE(alike(tp_world_explode(twin, &explosion), world.explode({.radius = 9, .impulse_per_length = 2})));
  TpFluid fluid = tp_default_fluid();
  fluid.region = {in_c({-9, 0}), in_c({9, 9})};
  EXPECT_TRUE(alike(tp_world_apply_fluid(twin, &fluid), world.apply_fluid({.region = {{-9, 0}, {9, 9}}})));

  static unsigned ticks = 0;
  tp_world_set_simd(twin, TP_SIMD_OFF);
  tp_world_set_clock(twin, [] { return ++ticks; });
  EXPECT_TRUE(alike(tp_world_step_by(twin, TP_REAL(0.03125)), world.step(Real(0.03125))));
  EXPECT_GT(tp_world_stats(twin).ticks[0], 0U);
  EXPECT_STREQ(tp_phase_name(0), "broad phase");
  EXPECT_EQ(tp_world_capacity_used(twin).bodies, 3U);
}

TEST_F(Twins, ChangeShapesAlike) {
  const TpBodyId body = c_id(ground);
  const Vec2 corners[] = {{5, 0}, {7, 0}, {6, 1}};
  const TpVec2 c_corners[] = {in_c(corners[0]), in_c(corners[1]), in_c(corners[2])};
  const uint8_t tiles[] = {1, 1, 0, 1};
  TpShapeId made{};
  EXPECT_TRUE(
      alike(tp_shape_create_primitive(twin, body, tp_capsule(c_corners[0], c_corners[1], TP_REAL(1)), nullptr, nullptr),
            world.create_primitive(ground, capsule(corners[0], corners[1], 1)).error));
  EXPECT_TRUE(alike(tp_shape_create_chain(twin, body, tp_chain(c_corners, 3, 1), nullptr, nullptr),
                    world.create_chain(ground, chain(corners, true)).error));
  const ShapeId shape = *world.create_polygon(ground, polygon(corners));
  EXPECT_TRUE(alike(tp_shape_create_polygon(twin, body, tp_polygon(c_corners, 3), nullptr, &made), Error::none));

  TpAabb bounds{};
  ASSERT_EQ(tp_shape_bounds(twin, made, &bounds), TP_OK);
  EXPECT_EQ(from_c(bounds.upper), (Vec2{7, 0}));
  TpDistance distance{};
  ASSERT_EQ(tp_shape_distance(twin, made, c_id(first_shape_of(world, crate)), &distance), TP_OK);
  EXPECT_NEAR(TP_TO_DOUBLE(distance.distance), std::hypot(4.5, 1), 1e-3);
  TpShapeOptions options;
  ASSERT_EQ(tp_shape_options(twin, made, &options), TP_OK);
  options.friction = TP_REAL(2);
  EXPECT_TRUE(alike(tp_shape_set_options(twin, made, &options), world.set_options(shape, {.friction = 2})));

  EXPECT_TRUE(alike(tp_shape_set_geometry(twin, made, tp_tile_grid(tiles, 2, 2, in_c({1, 2}))),
                    world.set_geometry(shape, tile_grid(tiles, 2, {1, 2}))));
  EXPECT_TRUE(alike(tp_shape_set_tile(twin, made, 0, 1, 1), world.set_tile(shape, 0, 1, true)));
  TpBool solid = 0;
  TpShapeType type = TP_SHAPE_CIRCLE;
  EXPECT_EQ(tp_shape_tile(twin, made, 0, 1, &solid), TP_OK);
  EXPECT_EQ(tp_shape_type(twin, made, &type), TP_OK);
  EXPECT_TRUE(solid && type == TP_SHAPE_TILE_GRID && tp_shape_exists(twin, made));
  EXPECT_TRUE(alike(tp_shape_destroy(twin, made), world.destroy(shape)));
  EXPECT_FALSE(tp_shape_exists(twin, made));
}

TEST_F(Twins, MakeEachKindOfJointAlike) {
  struct Kind {
    JointType type;
    TpError (*in_twin)(TpWorld*, const TpJointDef*, TpJointId*);
    Result<JointId> (World::*in_world)(const JointDef&);
  };
  const Kind kinds[] = {{JointType::weld, tp_joint_create_weld, &World::create_weld},
                        {JointType::prismatic, tp_joint_create_prismatic, &World::create_prismatic},
                        {JointType::wheel, tp_joint_create_wheel, &World::create_wheel},
                        {JointType::distance, tp_joint_create_distance, &World::create_distance},
                        {JointType::mouse, tp_joint_create_mouse, &World::create_mouse},
                        {JointType::pulley, tp_joint_create_pulley, &World::create_pulley},
                        {JointType::gear, tp_joint_create_gear, &World::create_gear},
                        {JointType::motor, tp_joint_create_motor, &World::create_motor},
                        {JointType::friction, tp_joint_create_friction, &World::create_friction},
                        {JointType::filter, tp_joint_create_filter, &World::create_filter}};
  const TpJointDef c_axle = tp_joint_at(c_id(ground), c_id(crate), {});
  const JointId axle = *world.create_revolute(joint_at(ground, crate, {}));
  EXPECT_TRUE(alike(tp_joint_create_revolute(twin, &c_axle, nullptr), Error::none));
  const JointDef def{.body_a = crate, .body_b = ball, .anchor_b = {3, 2}, .joint_a = hinge, .joint_b = axle};
  TpJointDef c_def = tp_default_joint_def();
  c_def.body_a = c_id(crate);
  c_def.body_b = c_id(ball);
  c_def.anchor_b = in_c(def.anchor_b);
  c_def.joint_a = c_id(hinge);
  c_def.joint_b = c_id(axle);
  for (const Kind& kind : kinds) {
    SCOPED_TRACE(static_cast<int>(kind.type));
    const Result<JointId> joint = (world.*kind.in_world)(def);
    TpJointId made{};
    EXPECT_TRUE(alike(kind.in_twin(twin, &c_def, &made), joint.error));
    EXPECT_EQ(world.state(*joint)->type, kind.type);
    EXPECT_TRUE(tp_joint_exists(twin, made));
    EXPECT_TRUE(alike(tp_joint_destroy(twin, made), world.destroy(*joint)));
    EXPECT_FALSE(tp_joint_exists(twin, made));
  }
  TpJointOptions options;
  ASSERT_EQ(tp_joint_options(twin, c_id(hinge), &options), TP_OK);
  options.break_force = TP_REAL(7);
  EXPECT_TRUE(alike(tp_joint_set_options(twin, c_id(hinge), &options), world.set_options(hinge, {.break_force = 7})));
}

TEST_F(Twins, VisitWhatTheWorldHolds) {
  tp_world_each_body(twin, count_visit, &count);
  EXPECT_EQ(take_count(), 3);
  tp_world_each_joint(twin, count_visit, &count);
  EXPECT_EQ(take_count(), 1);
  tp_world_each_contact(twin, count_visit, &count);
  EXPECT_EQ(take_count(), 1);
  tp_world_each_island_member(twin, count_visit, &count);
  EXPECT_EQ(take_count(), 2);
  tp_body_each_shape(twin, c_id(ball), count_visit, &count);
  tp_body_each_part(twin, c_id(ball), count_visit, &count);
  tp_body_each_joint(twin, c_id(ball), count_visit, &count);
  EXPECT_EQ(take_count(), 3);
  tp_world_each_tree_node(twin, count_visit, &count);
  world.each_tree_node([&](const TreeNode&) { --count; });
  EXPECT_EQ(take_count(), 0);
  tp_world_each_pool(twin, count_visit, &count);
  world.each_pool([&](const PoolUsage&) { --count; });
  EXPECT_EQ(take_count(), 0);
  ASSERT_EQ(tp_world_step(twin), TP_OK);
  tp_world_each_moved_body(twin, count_visit, &count);
  EXPECT_EQ(take_count(), 2);
}

TEST_F(Twins, AnswerQueries) {
  const TpPose above{in_c({0, 5}), 0};
  const TpVec2 down = in_c({0, -9});
  const TpGeometry probe = tp_circle(TP_REAL(0.25));
  EXPECT_EQ(tp_overlap_point(twin, in_c({3, 2}), nullptr, count_and_go_on, &count), TP_OK);
  EXPECT_EQ(take_count(), 1);
  EXPECT_EQ(tp_overlap_shape(twin, probe, {}, nullptr, count_and_go_on, &count), TP_OK);
  EXPECT_EQ(take_count(), 2);
  EXPECT_EQ(tp_cast_ray_all(twin, above.position, down, nullptr, count_and_go_on, &count), TP_OK);
  EXPECT_EQ(take_count(), 2);
  EXPECT_EQ(tp_cast_shape_all(twin, probe, above, down, nullptr, count_and_go_on, &count), TP_OK);
  EXPECT_EQ(take_count(), 2);
  TpCastHit hit{};
  EXPECT_EQ(tp_cast_ray_any(twin, above.position, down, nullptr, &hit), TP_OK);
  EXPECT_EQ(from_c(hit.fraction), world.cast_ray_any({0, 5}, {0, -9})->fraction);
  EXPECT_EQ(tp_cast_shape_any(twin, probe, above, down, nullptr, &hit), TP_OK);
  EXPECT_EQ(from_c(hit.fraction), world.cast_shape_any(disc(0.25), {{0, 5}}, {0, -9})->fraction);
}

TEST_F(Twins, MoveACharacterByAnyTime) {
  Character hero{.position = {-5, 1}};
  TpCharacter c_hero = tp_default_character();
  c_hero.position = in_c(hero.position);
  ASSERT_EQ(move_character(world, hero, {.run = 2}, Real(0.125)), Error::none);
  ASSERT_EQ(tp_character_move_by(twin, &c_hero, {TP_REAL(2), 0, 0}, TP_REAL(0.125)), TP_OK);
  EXPECT_EQ(from_c(c_hero.position), hero.position);
  EXPECT_NEAR(to_double(hero.position.x), -4.75, 1e-3);
  EXPECT_EQ(from_c(tp_character_shape(&c_hero).b), hero.shape().b);
}

TEST_F(Twins, DrawATeleportedBodyWhereItIs) {
  TpPastPose past[4] = {};
  TpGameLoop loop;
  tp_loop_init(&loop, past, 4, 5);
  ASSERT_EQ(tp_loop_advance(&loop, twin, TP_REAL(0.025), nullptr, nullptr, nullptr), TP_OK);
  ASSERT_EQ(tp_body_set_pose(twin, c_id(crate), {in_c({20, 5}), 0}), TP_OK);
  tp_loop_forget(&loop, c_id(crate));
  TpPose pose{};
  ASSERT_EQ(tp_loop_pose(&loop, twin, c_id(crate), &pose), TP_OK);
  EXPECT_EQ(from_c(pose.position), (Vec2{20, 5}));
}

TEST(CMaths, GivesTheRightValues) {
  const auto expect_near = [](TpVec2 found, Point right) {
    EXPECT_LT(point_of(from_c(found)).distance_to(right), 1e-3);
  };
  EXPECT_EQ(tp_multiply(TP_REAL(1.5), TP_REAL(4)), TP_REAL(6));
  EXPECT_EQ(tp_divide(TP_REAL(6), TP_REAL(4)), TP_REAL(1.5));
  EXPECT_NEAR(TP_TO_DOUBLE(tp_square_root(TP_REAL(2))), std::sqrt(2), 1e-4);
  EXPECT_NEAR(TP_TO_DOUBLE(tp_length(in_c({3, 4}))), 5, 1e-4);
  EXPECT_NEAR(TP_TO_DOUBLE(tp_angle_of(in_c({-3, 4}))), std::atan2(4, -3), 1e-4);
  expect_near(tp_direction_of(TP_REAL(2)), {std::cos(2), std::sin(2)});
  const TpPose turned{in_c({10, 5}), TP_PI / 2};
  expect_near(tp_to_world(turned, in_c({3, 1})), {9, 8});
  expect_near(tp_to_local(turned, in_c({9, 8})), {3, 1});
  const TpPose between = tp_interpolate({}, turned, TP_REAL(0.5));
  expect_near(between.position, {5, 2.5});
  EXPECT_NEAR(TP_TO_DOUBLE(between.angle), half_turn / 4, 1e-3);
}

}  // namespace
}  // namespace topple::lab
