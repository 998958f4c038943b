// The C API against the C++ API that it mirrors.
#include <gtest/gtest.h>

#include <vector>

#include "topple/fields.hpp"
#include "topple/topple.hpp"
#include "topple/topple_c.h"

namespace topple::c_api_test {
namespace {

struct Anything {
  template <class T> operator T() const;
};

template <class T, class... Fields> constexpr size_t field_count() {
  if constexpr (requires { T{Fields{}..., Anything{}}; }) {
    return field_count<T, Fields..., Anything>();
  } else {
    return sizeof...(Fields);
  }
}

// A field or a value that only one of the two APIs gains stops the build here.
#define SAME_FIELDS(Name, FIELDS) static_assert(field_count<Name>() == field_count<Tp##Name>());
TOPPLE_STRUCTS(SAME_FIELDS)
SAME_FIELDS(Hooks, none)
SAME_FIELDS(WorldDef, none)

// So does one that is missing from its table. An array counts as its items.
#define ROW(name, ...) count += std::max<size_t>(std::extent_v<decltype(Own::name)>, 1);
#define HAS_ALL_ROWS(Name, FIELDS)          \
  static_assert(field_count<Name>() == [] { \
    using Own = Name;                       \
    size_t count = 0;                       \
    FIELDS(ROW)                             \
    return count;                           \
  }());
TOPPLE_STRUCTS(HAS_ALL_ROWS)

static_assert(TP_DEBUG_CENTERS == static_cast<int>(debug_centers));
static_assert(TP_ROLE_Y_AXIS == static_cast<int>(DebugRole::y_axis));
static_assert(TP_DEBUG_POLYGON == static_cast<int>(DebugShapeType::polygon));
static_assert(TP_NOT_LINKED == static_cast<int>(Error::not_linked));
static_assert(TP_BODY_DYNAMIC == static_cast<int>(BodyType::dynamic));
static_assert(TP_SHAPE_TILE_GRID == static_cast<int>(ShapeType::tile_grid));
static_assert(TP_JOINT_FILTER == static_cast<int>(JointType::filter));
static_assert(TP_EVENT_JOINT_BREAK == static_cast<int>(EventType::joint_break));
static_assert(TP_PHASE_COUNT == phase_count && TP_MAX_POLYGON_POINTS == max_polygon_points);
static_assert(TP_TO_DOUBLE(TP_UNLIMITED) == to_double(unlimited) && TP_TO_DOUBLE(TP_PI) == to_double(pi));

TpVec2 at(double x, double y) { return {TP_REAL(x), TP_REAL(y)}; }
uint64_t whole(TpHash hash) { return uint64_t{hash.high} << 32 | hash.low; }

/// A ground whose top is at y = 0, and a unit crate above it.
class CApi : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_EQ(tp_world_create_on_heap(nullptr, &world), TP_OK);
    TpBodyDef def = tp_default_body_def();
    TpShapeOptions options = tp_default_shape_options();
    def.position = at(0, 2);
    options.contact_events = 0x100;  // Any value but zero is true.
    options.hooks = 1;
    ASSERT_EQ(tp_body_create(world, &def, &crate), TP_OK);
    ASSERT_EQ(tp_shape_create(world, crate, tp_box(TP_REAL(1), TP_REAL(1)), &options, &crate_shape), TP_OK);
    def.type = TP_BODY_STATIC;
    def.position = at(0, -1);
    ASSERT_EQ(tp_body_create(world, &def, &ground), TP_OK);
    ASSERT_EQ(tp_shape_create(world, ground, tp_box(TP_REAL(40), TP_REAL(2)), nullptr, &ground_shape), TP_OK);
  }
  void TearDown() override { tp_world_destroy(world); }

  double height_after(int steps) {
    for (int i = 0; i < steps; ++i) EXPECT_EQ(tp_world_step(world), TP_OK);
    TpBodyState state;
    EXPECT_EQ(tp_body_state(world, crate, &state), TP_OK);
    return TP_TO_DOUBLE(state.position.y);
  }

  TpWorld* world = nullptr;
  TpBodyId ground{}, crate{};
  TpShapeId ground_shape{}, crate_shape{};
};

TEST_F(CApi, GivesTheBitsOfTheCppApi) {
  World twin;
  const BodyId twin_crate = *twin.create_body({.position = {0, 2}});
  twin.create_shape(twin_crate, box({1, 1}), {.contact_events = true, .hooks = true});
  const BodyId twin_ground = *twin.create_body({.type = BodyType::static_body, .position = {0, -1}});
  twin.create_shape(twin_ground, box({40, 2}));
  JointDef twin_hinge = joint_at(twin_ground, twin_crate, {2, 3});
  twin_hinge.options.motor = {true, 2, 5};
  twin.create_revolute(twin_hinge);
  twin.apply_impulse(twin_crate, {3, 1}, {0, 3});
  for (int i = 0; i < 60; ++i) twin.step();

  TpThreadPool* pool = tp_thread_pool_create(2);
  const TpScheduler scheduler = tp_thread_pool_scheduler(pool);
  tp_world_set_scheduler(world, &scheduler);
  TpJointDef hinge = tp_joint_at(ground, crate, at(2, 3));
  hinge.options.motor = {1, TP_REAL(2), TP_REAL(5)};
  const TpVec2 point = at(0, 3);
  EXPECT_EQ(tp_joint_create(world, TP_JOINT_REVOLUTE, &hinge, nullptr), TP_OK);
  EXPECT_EQ(tp_body_apply_impulse(world, crate, at(3, 1), &point), TP_OK);
  height_after(60);
  tp_thread_pool_destroy(pool);
  EXPECT_EQ(whole(tp_world_hash(world)), twin.hash());
  EXPECT_EQ(tp_world_stats(world).joints, 1U);
}

TEST_F(CApi, RefusesStaleHandlesAndValuesOutsideAnEnum) {
  const TpJointDef hinge = tp_joint_at(ground, crate, at(0, 0));
  for (const int wrong : {-1, 40, 256, 258}) {
    EXPECT_NE(tp_body_set_type(world, crate, wrong), TP_OK);
    EXPECT_NE(tp_joint_create(world, wrong, &hinge, nullptr), TP_OK);
    TpGeometry geometry = tp_circle(TP_REAL(1));
    geometry.type = wrong;
    EXPECT_NE(tp_shape_create(world, crate, geometry, nullptr, nullptr), TP_OK);
    EXPECT_STRNE(tp_describe(wrong), nullptr);
  }
  EXPECT_EQ(tp_body_destroy(world, crate), TP_OK);
  TpBodyId owner = ground;
  EXPECT_EQ(tp_shape_body(world, crate_shape, &owner), TP_STALE_HANDLE);
  EXPECT_EQ(owner.generation, 0U);
  EXPECT_FALSE(tp_body_exists(world, crate));
}

TEST_F(CApi, ReportsEventsAndContacts) {
  TpEvent event;
  for (int i = 0; i < 60 && tp_world_event_count(world) == 0; ++i) tp_world_step(world);
  ASSERT_EQ(tp_world_event(world, 0, &event), TP_OK);
  EXPECT_EQ(event.type, TP_EVENT_CONTACT_BEGIN);
  EXPECT_TRUE(TP_SAME_ID(event.body_a, crate) || TP_SAME_ID(event.body_b, crate));
  EXPECT_EQ(tp_world_event(world, tp_world_event_count(world), &event), TP_INVALID_VALUE);

  height_after(15);
  double impulse = 0;
  const auto add = [](void* sum, const TpContactState* contact) {
    for (int i = 0; i < contact->count; ++i) *static_cast<double*>(sum) += TP_TO_DOUBLE(contact->points[i].impulse);
  };
  EXPECT_EQ(tp_body_each_contact(world, crate, add, &impulse), TP_OK);
  EXPECT_NEAR(impulse, 10.0 / 60, 0.01);
}

TEST_F(CApi, AHookCanDisableAContact) {
  int calls = 0;
  const auto disable = [](void* count, const TpContactState*, TpContactChange* change) {
    ++*static_cast<int*>(count);
    change->enabled = 0;
  };
  const TpHooks hooks{nullptr, disable, &calls};
  tp_world_set_hooks(world, &hooks);
  EXPECT_LT(height_after(90), -3);
  EXPECT_GT(calls, 0);
}

TEST_F(CApi, AnswersQueries) {
  TpCastHit hit;
  ASSERT_EQ(tp_cast_ray(world, at(0, 10), at(0, -20), nullptr, &hit), TP_OK);
  EXPECT_TRUE(TP_SAME_ID(hit.shape, crate_shape));
  EXPECT_NEAR(TP_TO_DOUBLE(hit.point.y), 2.5, 0.01);

  TpQueryFilter filter = tp_default_query_filter();
  filter.ignore = crate;
  ASSERT_EQ(tp_cast_shape(world, tp_circle(TP_REAL(1)), {at(0, 11), 0}, at(0, -20), &filter, &hit), TP_OK);
  EXPECT_TRUE(TP_SAME_ID(hit.shape, ground_shape));
  EXPECT_NEAR(TP_TO_DOUBLE(hit.fraction), 0.5, 0.01);

  int found = 0;
  const auto count_one = [](void* count, TpShapeId) { return static_cast<TpBool>(++*static_cast<int*>(count) < 1); };
  EXPECT_EQ(tp_overlap_box(world, {at(-5, -5), at(5, 5)}, nullptr, count_one, &found), TP_OK);
  EXPECT_EQ(found, 1);
}

TEST_F(CApi, RestoresAndLoads) {
  std::vector<uint8_t> snapshot(tp_world_snapshot_size(world));
  std::vector<uint8_t> saved(tp_world_saved_size(world));
  size_t written = 0;
  ASSERT_EQ(tp_world_snapshot(world, snapshot.data(), snapshot.size(), nullptr), TP_OK);
  ASSERT_EQ(tp_world_save(world, saved.data(), saved.size(), &written), TP_OK);
  const double height = height_after(20);
  ASSERT_EQ(tp_world_restore(world, snapshot.data(), snapshot.size()), TP_OK);
  EXPECT_EQ(height_after(20), height);
  ASSERT_EQ(tp_world_load(world, saved.data(), written), TP_OK);
  EXPECT_EQ(height_after(20), height);
}

TEST(CApiHelpers, ReachTheirCppCalls) {
  TpSettings settings = tp_default_settings();
  settings.units_per_metre = TP_REAL(2);
  TpWorld* world = nullptr;
  ASSERT_EQ(tp_world_create_on_heap(&settings, &world), TP_OK);
  TpBodyDef def = tp_default_body_def();
  TpBodyId arm, post;
  TpShapeId ball, sensor;
  def.position = at(4, 0);
  def.angle = TP_PI / 2;
  def.angular_velocity = TP_REAL(1);
  tp_body_create(world, &def, &arm);
  tp_shape_create(world, arm, tp_circle(TP_REAL(1)), nullptr, &ball);
  def = tp_default_body_def();
  def.type = TP_BODY_STATIC;
  tp_body_create(world, &def, &post);
  TpShapeOptions sensing = tp_default_shape_options();
  sensing.sensor = 1;
  tp_shape_create(world, post, tp_circle(TP_REAL(9)), &sensing, &sensor);

  TpVec2 found;
  const auto expect_found = [&found](TpError error, double x, double y) {
    EXPECT_EQ(error, TP_OK);
    EXPECT_NEAR(TP_TO_DOUBLE(found.x), x, 1e-3);
    EXPECT_NEAR(TP_TO_DOUBLE(found.y), y, 1e-3);
  };
  expect_found(tp_body_world_point(world, arm, at(1, 0), &found), 4, 1);
  expect_found(tp_body_local_point(world, arm, at(4, 1), &found), 1, 0);
  expect_found(tp_body_world_vector(world, arm, at(1, 0), &found), 0, 1);
  expect_found(tp_body_local_vector(world, arm, at(0, 1), &found), 1, 0);
  expect_found(tp_body_point_velocity(world, arm, at(4, 1), &found), -1, 0);
  expect_found(tp_shape_closest_point(world, ball, at(9, 0), &found), 5, 0);
  found = tp_normalized(tp_perpendicular(tp_subtract(tp_scale(tp_add(at(1, 1), at(1, 2)), TP_REAL(2)), at(1, 2))));
  expect_found(TP_OK, -0.8, 0.6);
  EXPECT_EQ(tp_dot(at(1, 2), at(3, 4)) + tp_cross(at(1, 2), at(3, 4)), TP_REAL(9));
  TpBool inside = 0;
  tp_shape_contains(world, ball, at(4.5, 0), &inside);
  EXPECT_EQ(inside, 1);
  TpCastHit hit;
  const TpError cast = tp_shape_cast_ray(world, ball, at(0, 0), at(9, 0), &hit);
  found = hit.point;
  expect_found(cast, 3, 0);

  TpJointDef hinge_def = tp_joint_between(post, at(4, 1), arm, at(1, 0));
  hinge_def.options.collide = 1;
  TpJointId hinge;
  ASSERT_EQ(tp_joint_create_revolute(world, &hinge_def, &hinge), TP_OK);
  TpLocalAnchors anchors;
  tp_joint_local_anchors(world, hinge, &anchors);
  anchors.anchor_a.x = TP_REAL(5);
  tp_joint_set_local_anchors(world, hinge, &anchors);
  TpJointState joint;
  tp_joint_state(world, hinge, &joint);
  found = joint.anchor_a;
  expect_found(TP_OK, 5, 1);

  tp_body_set_user_pointer(world, arm, &def);
  tp_shape_set_user_pointer(world, ball, &hit);
  tp_joint_set_user_pointer(world, hinge, &joint);
  EXPECT_TRUE(tp_body_user_pointer(world, arm) == &def && tp_shape_user_pointer(world, ball) == &hit &&
              tp_joint_user_pointer(world, hinge) == &joint);

  std::vector<unsigned char> base(tp_world_snapshot_size(world));
  tp_world_snapshot(world, base.data(), base.size(), nullptr);
  tp_world_step(world);
  int count = 0;
  tp_shape_each_in_sensor(
      world, sensor, [](void* sum, TpShapeId) { ++*static_cast<int*>(sum); }, &count);
  EXPECT_EQ(count, 1);
  TpDebugView view = tp_default_debug_view();
  view.layers = TP_DEBUG_ISLANDS;
  tp_world_debug_draw(
      world, &view,
      [](void* sum, const TpDebugShape* shape) { *static_cast<int*>(sum) += shape->type == TP_DEBUG_CIRCLE ? 10 : 0; },
      &count);
  EXPECT_EQ(count, 11);

  size_t size = 0;
  tp_world_changes_size(world, base.data(), base.size(), &size);
  std::vector<unsigned char> changes(size);
  ASSERT_EQ(tp_world_snapshot_changes(world, base.data(), base.size(), changes.data(), size, nullptr), TP_OK);
  const uint64_t checksum = whole(tp_world_checksum(world));
  tp_world_step(world);
  EXPECT_NE(whole(tp_world_checksum(world)), checksum);
  ASSERT_EQ(tp_world_restore_changes(world, base.data(), base.size(), changes.data(), size), TP_OK);
  EXPECT_EQ(whole(tp_world_checksum(world)), checksum);

  const TpCharacter hero = tp_default_character();
  EXPECT_NEAR(TP_TO_DOUBLE(tp_character_shape_in(world, &hero).radius), 0.6, 1e-3);
  tp_world_set_units_per_metre(world, TP_REAL(1));
  EXPECT_EQ(tp_world_settings(world).gravity.y, TP_REAL(-10));
  tp_world_destroy(world);
}

TEST(CApiHelpers, MakeChainsAndDropThroughPlatforms) {
  TpWorld* world = nullptr;
  ASSERT_EQ(tp_world_create_on_heap(nullptr, &world), TP_OK);
  TpBodyDef def = tp_default_body_def();
  TpBodyId ground, crate;
  def.position = at(0, 2.5);
  tp_body_create(world, &def, &crate);
  tp_shape_create(world, crate, tp_box(TP_REAL(1), TP_REAL(1)), nullptr, nullptr);
  def = tp_default_body_def();
  def.type = TP_BODY_STATIC;
  tp_body_create(world, &def, &ground);
  TpShapeOptions platform = tp_default_shape_options();
  platform.one_way = at(0, 1);
  tp_shape_create(world, ground, tp_segment(at(-2, 2), at(2, 2)), &platform, nullptr);
  const TpVec2 points[] = {at(20, 0), at(-20, 0)};
  TpEdgeSurface belt = tp_default_edge_surface();
  belt.surface_speed = TP_REAL(1);
  TpGeometry floor = tp_chain(points, 2, 0);
  floor.one_sided = 1;
  floor.surfaces = {&belt, 1};
  ASSERT_EQ(tp_shape_create_chain(world, ground, floor, nullptr, nullptr), TP_OK);
  int drops = 0;
  for (int step = 0; step < 120; ++step) {
    TpBool dropped = 0;
    ASSERT_EQ(tp_body_drop_through(world, crate, &dropped), TP_OK);
    drops += dropped;
    tp_world_step(world);
  }
  TpBodyState state;
  tp_body_state(world, crate, &state);
  EXPECT_EQ(drops, 1);
  EXPECT_NEAR(TP_TO_DOUBLE(state.position.y), 0.5, 0.01);
  EXPECT_NEAR(TP_TO_DOUBLE(state.velocity.x), 1, 0.01);
  tp_world_destroy(world);
}

TEST_F(CApi, WalksACharacter) {
  TpCharacter hero = tp_default_character();
  hero.position = at(5, 1);
  for (int i = 0; i < 120; ++i) {
    ASSERT_EQ(tp_character_move(world, &hero, {TP_REAL(3), 0, 0}), TP_OK);
    tp_world_step(world);
  }
  EXPECT_TRUE(hero.grounded);
  EXPECT_TRUE(TP_SAME_ID(hero.ground, ground_shape));
  EXPECT_NEAR(TP_TO_DOUBLE(hero.position.x), 11, 0.4);
}

TEST_F(CApi, TheLoopDrawsBetweenSteps) {
  TpPastPose past[2] = {};
  TpGameLoop loop;
  tp_loop_init(&loop, past, 2, 30);
  int steps = 0;
  const auto step = [](void* context) { tp_world_step(static_cast<TpWorld*>(context)); };
  ASSERT_EQ(tp_loop_advance(&loop, world, TP_REAL(10.25 / 60), nullptr, nullptr, nullptr), TP_OK);
  ASSERT_EQ(tp_loop_advance(&loop, world, TP_REAL(10.25 / 60), step, world, &steps), TP_OK);
  EXPECT_EQ(steps, 10);
  EXPECT_EQ(tp_world_step_count(world), 20U);
  EXPECT_NEAR(TP_TO_DOUBLE(tp_loop_blend(&loop)), 0.5, 0.01);
  TpPose pose;
  ASSERT_EQ(tp_loop_pose(&loop, world, crate, &pose), TP_OK);
  EXPECT_NEAR(TP_TO_DOUBLE(pose.position.y), height_after(0) + 10 * 19.5 / 3600 / 2, 0.003);
}

TEST(CApiBlock, NeedsTheBytesThatItAsksForAtAnyAlignment) {
  TpWorldDef def = tp_console_world_def();
  def.capacity.bodies = 4;
  const size_t needed = tp_world_bytes_needed(&def.capacity);
  TpWorld* world = nullptr;
  EXPECT_EQ(tp_world_create(&def, &world), TP_INVALID_VALUE);
  for (const size_t offset : {0U, 1U, 7U}) {
    std::vector<uint8_t> memory(offset + needed);
    def.block = {memory.data() + offset, needed / 2};
    EXPECT_NE(tp_world_create(&def, &world), TP_OK);
    EXPECT_EQ(world, nullptr);
    def.block.size = needed;
    ASSERT_EQ(tp_world_create(&def, &world), TP_OK);
    const TpBodyDef body = tp_default_body_def();
    for (int i = 0; i < 4; ++i) EXPECT_EQ(tp_body_create(world, &body, nullptr), TP_OK);
    EXPECT_EQ(tp_body_create(world, &body, nullptr), TP_FULL);
    tp_world_destroy(world);
  }
}

}  // namespace
}  // namespace topple::c_api_test
