// What passes through what: one-sided chains, dropping through, piercing, and bullets that start inside things.
#include "figures.hpp"

namespace topple::lab {
namespace {

/// It runs to the left, so its solid side is up.
const Vec2 shelf_points[] = {{6, 0}, {2, 0}, {-2, 0}, {-6, 0}};

Geometry one_sided(Span<const Vec2> points, bool loop = false) {
  Geometry geometry = chain(points, loop);
  geometry.one_sided = true;
  return geometry;
}

TEST(OneSidedChains, HoldFromTheirRightAndLetThroughFromTheirLeft) {
  FOR_EACH_VALUE (speed, 8, 20) {
    Lab lab;
    const ShapeId shelf = first_shape_of(lab.world, lab.fix({}, one_sided(shelf_points)));
    ASSERT_EQ(lab.world.set_options(shelf, {.friction = 1}), Error::none);
    EXPECT_EQ(lab.world.options(shelf)->one_way, Vec2{});
    const BodyId riser = lab.add({{2, -1}, 0, {0, speed}}, slab(1, 1));
    const BodyId faller = lab.add({{-3, 2}, 0, {0, -10 * speed}}, disc(0.25));
    lab.run(300);
    EXPECT_NEAR(lab.end(riser).y, 0.5, 0.01);
    EXPECT_NEAR(lab.end(faller).y, 0.25, 0.01);
    EXPECT_FALSE(*lab.world.drop_through(riser));
    EXPECT_STREQ(lab.world.check(), nullptr);

    ASSERT_EQ(lab.world.set_geometry(shelf, chain(shelf_points)), Error::none);
    const BodyId stopped = lab.add({{0, -1}, 0, {0, speed}}, disc(0.25));
    lab.run(30);
    EXPECT_LT(lab.end(stopped).y, 0);
  }
}

TEST(OneSidedChains, ALoopLetsOutWhatStartsInsideIt) {
  Lab lab(adrift);
  const Vec2 island[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
  lab.fix({}, one_sided(island, true));
  const BodyId inside = lab.add({{0, 1}, 0, {5, 0}}, disc(0.25));
  const BodyId outside = lab.add({{-5, -1}, 0, {5, 0}}, disc(0.25));
  lab.run(60);
  EXPECT_NEAR(lab.end(inside).x, 5, 0.01);
  EXPECT_NEAR(lab.end(outside).x, -2.25, 0.01);
}

TEST(OneSidedChains, HoldOnTheTipOfASpike) {
  FOR_EACH_VALUE (half_width, 0.3, 1, 3) {
    Lab lab;
    const Vec2 spike[] = {Point{half_width, -3}, {0, 0}, Point{-half_width, -3}};
    lab.fix({}, one_sided(spike));
    const BodyId plank = lab.add({.position = {0, 1}, .options = {.fixed_rotation = true}}, slab(2, 0.5));
    lab.run(90);
    EXPECT_NEAR(lab.end(plank).y, 0.25, 0.02);
  }
}

TEST(OneSidedChains, CarryBodiesOverHillsAndThroughValleys) {
  std::vector<Vec2> ground;
  for (int i = 160; i >= -10; --i) ground.push_back(Point{0.5 * i, 0.6 * std::sin(0.5 * i) - 0.15 * i});
  for (const Geometry& form : {slab(1, 0.6), disc(0.3), capsule(Point{-0.4, 0}, Point{0.4, 0}, Real(0.2))}) {
    FOR_EACH_VALUE (speed, 3, 15) {
      Lab lab;
      lab.fix({}, one_sided(ground), {.friction = 0});
      const BodyId sledge = lab.add({{0, 1.5}, 0, {speed, 0}}, form);
      lab.run(180);
      const auto depth = [](const Sample& at) { return 0.6 * std::sin(at.x) - 0.3 * at.x - at.y; };
      EXPECT_LT(highest(lab.path(sledge), depth), -0.1);
    }
  }
}

TEST(EdgeSurfaces, GiveEachEdgeItsOwnFrictionBounceAndSpeed) {
  for (const bool changes_options : {false, true}) {
    Lab lab;
    const Vec2 floor[] = {{-12, 0}, {-4, 0}, {-4, 0}, {4, 0}, {12, 0}};
    const EdgeSurface surfaces[] = {{.friction = 0}, {}, {.restitution = Real(0.8)}, {.surface_speed = 2}};
    Geometry geometry = chain(floor);
    geometry.surfaces = surfaces;
    const BodyId ground = lab.fix({}, geometry);
    const ShapeId shape = first_shape_of(lab.world, ground);
    if (changes_options) {
      ASSERT_EQ(lab.world.set_geometry(shape, geometry), Error::none);
      ASSERT_EQ(lab.world.set_options(shape, {.friction = 9, .filter = {.category = 2}}), Error::none);
    }
    const BodyId puck = lab.add({{-11, 0.25}, 0, {3, 0}}, slab(1, 0.5));
    const BodyId ball = lab.add({{0, 2.25}}, disc(0.25));
    const BodyId parcel = lab.add({{6, 0.25}}, slab(1, 0.5));
    lab.run(90);
    EXPECT_WITHIN(0.01, lab.end(puck).velocity.x, 3);
    EXPECT_WITHIN(0.05,
                  highest(
                      lab.path(ball), [](const Sample& at) { return at.y - 0.25; }, 45),
                  2 * 0.64);
    EXPECT_WITHIN(0.02, std::abs(lab.end(parcel).velocity.x), 2);
    EXPECT_STREQ(lab.world.check(), nullptr);

    geometry.loop = true;
    EXPECT_EQ(lab.world.create_shape(ground, geometry).error, Error::invalid_value);
    lab.world.destroy(shape);
    EXPECT_STREQ(lab.world.check(), nullptr);
  }
}

TEST(EdgeSurfaces, AFullBlockRefusesThemWhole) {
  const EdgeSurface surfaces[] = {{.friction = 1}, {.friction = 2}, {.friction = 3}};
  Geometry geometry = chain(shelf_points);
  geometry.surfaces = surfaces;
  for (uint32_t materials = 1; materials < 9; ++materials) {
    const Capacity room{.bodies = 1, .shapes = 8, .materials = materials};
    std::vector<uint8_t> block(World::bytes_needed(room));
    World world(WorldDef{.capacity = room, .block = block});
    const Result<ShapeId> shape = world.create_shape(*world.create_body({.type = BodyType::static_body}), geometry);
    EXPECT_EQ(shape.error, materials < 4 ? Error::full : Error::none);
    EXPECT_STREQ(world.check(), nullptr);
    if (!shape) continue;
    EXPECT_EQ(world.set_options(*shape, {.filter = {.group = 1}}), materials < 7 ? Error::full : Error::none);
    EXPECT_STREQ(world.check(), nullptr);
  }
}

TEST(DropThrough, LeavesOnePlatformAndLandsOnTheNext) {
  const std::vector<uint8_t> tiles(64, 1);
  const Vec2 ends[] = {{-30, 0}, {30, 0}};
  for (const Geometry& platform : {slab(60, 0.5, {0, -0.25}), chain(ends), tile_grid(tiles, 64, {1, 1}, {-30, -1})}) {
    for (const Geometry& form : {slab(0.6, 1), disc(0.5), capsule(Point{0, -0.2}, Point{0, 0.2}, Real(0.3))}) {
      FOR_EACH_VALUE (pace, 0, 8) {
        Lab lab;
        lab.fix({0, 4}, platform, {.friction = 0, .one_way = {0, 1}});
        lab.fix({}, platform, {.friction = 0, .one_way = {0, 1}});
        const BodyId player =
            lab.add({.position = {-23, 5}, .velocity = {pace, 0}, .options = {.fixed_rotation = true}}, form);
        EXPECT_FALSE(*lab.world.drop_through(player));
        lab.run(60);
        EXPECT_TRUE(*lab.world.drop_through(player));
        lab.run(90);
        EXPECT_NEAR(lab.end(player).y, 0.5, 0.02);
        EXPECT_NEAR(lab.end(player).velocity.x, pace, 0.05);
      }
    }
  }
}

TEST(DropThrough, TakesEveryShapeOfTheBodyAlong) {
  for (const Geometry& platform : {slab(8, 0.2, {0, -0.1}), segment({-4, 0}, {4, 0})}) {
    Lab lab;
    lab.ground();
    lab.fix({0, 4}, platform, {.one_way = {0, 1}});
    const BodyId player = lab.add({.position = {0, 4.3}, .options = {.fixed_rotation = true}}, disc(0.3));
    lab.attach(player, slab(0.7, 0.8, {0, 0.5}));
    lab.attach(player, circle(Real(0.25), Point{0, 1.1}));
    lab.run(30);
    EXPECT_TRUE(*lab.world.drop_through(player));
    lab.run(120);
    EXPECT_NEAR(lab.end(player).y, 0.3, 0.02);
  }
}

TEST(DropThrough, WorksForAGameThatAppliesItsOwnGravity) {
  Lab lab;
  lab.ground();
  lab.fix({0, 4}, slab(8, 0.2, {0, -0.1}), {.one_way = {0, 1}});
  const BodyId player = lab.add({.position = {0, 4.5}, .options = {.gravity_scale = 0}}, slab(1, 1));
  for (int step = 0; step < 120; ++step) {
    if (step == 30) {
      EXPECT_TRUE(*lab.world.drop_through(player));
    }
    lab.world.apply_force(player, {0, -20});
    lab.run(1);
  }
  EXPECT_NEAR(lab.end(player).y, 0.5, 0.02);
}

TEST(DropThrough, DoesNothingOnSolidGround) {
  Lab lab;
  const BodyId ledge = lab.fix({-2, -0.5}, slab(4, 1));
  lab.fix({2, -0.1}, slab(4, 0.2), {.one_way = {0, 1}});
  const BodyId astride = lab.add({{0, 0.5}}, slab(1, 1));
  lab.run(20);
  const uint64_t before = lab.world.checksum();
  EXPECT_FALSE(*lab.world.drop_through(astride));
  EXPECT_EQ(lab.world.checksum(), before);
  EXPECT_EQ(lab.world.drop_through(ledge).error, Error::wrong_type);
}

std::vector<Event> events_over(World& world, int steps) {
  std::vector<Event> events;
  for (int step = 0; step < steps; ++step) {
    world.step();
    events.insert(events.end(), world.events().begin(), world.events().end());
  }
  return events;
}

/// The user data of the targets in the events of a type. The bullet's is 0.
std::vector<uint32_t> targets_in(const std::vector<Event>& events, EventType type) {
  std::vector<uint32_t> targets;
  for (const Event& event : events) {
    if (event.type == type) targets.push_back(event.shape_user_data_a + event.shape_user_data_b);
  }
  return targets;
}

TEST(Piercing, ReportsEachTargetOnceAndInOrderAndPushesNone) {
  FOR_EACH_VALUE (speed, 5, 60, 400) {
    for (const bool reports : {true, false}) {
      Lab lab(adrift);
      lab.add({{4, 0}}, disc(0.3), {.hooks = true, .user_data = 2});
      const BodyId target = lab.add({{2, 0}}, slab(0.4, 2), {.hooks = true, .user_data = 1});
      lab.add({{3, 0.5}}, disc(0.3), {.hooks = true, .user_data = 8});
      lab.fix({5.5, 0}, slab(1, 4), {.user_data = 3});
      lab.add({{6.5, 0}}, disc(0.3), {.hooks = true, .user_data = 9});
      const BodyId bullet =
          lab.add({.velocity = {speed, 0}, .options = {.bullet = true}}, disc(0.05), {.contact_events = true});
      bool asked = reports;
      lab.world.set_hooks({.pre_solve =
                               [](void* report, const ContactState&, ContactChange& change) {
                                 change.enabled = false;
                                 change.report = *static_cast<bool*>(report);
                               },
                           .context = &asked});
      const std::vector<Event> events = events_over(lab.world, 90);
      using Targets = std::vector<uint32_t>;
      EXPECT_EQ(targets_in(events, EventType::contact_begin), reports ? (Targets{1, 2, 3}) : Targets{3});
      Targets pierced = targets_in(events, EventType::hit);
      EXPECT_GE(std::erase(pierced, 3U), 1U);
      EXPECT_EQ(pierced, reports ? (Targets{1, 2}) : Targets{});
      EXPECT_EQ(targets_in(events, EventType::contact_end).size(), reports ? 2U : 0U);
      EXPECT_EQ(lab.world.state(target)->velocity, Vec2{});
      EXPECT_NEAR(to_double(lab.world.state(bullet)->position.x), 4.95, 0.01);
      const auto hit = std::ranges::find(events, EventType::hit, &Event::type);
      if (!reports || hit == events.end()) continue;
      EXPECT_LT(point_of(hit->point).distance_to({1.8, 0}), 0.05);
      EXPECT_WITHIN(0.01, to_double(hit->speed), speed);
      EXPECT_EQ(hit->impulse, Real(0));
    }
  }
}

TEST(Piercing, HitsAShapeOfManyPartsOnce) {
  FOR_EACH_VALUE (speed, 5, 60, 400) {
    Lab lab(adrift);
    const std::vector<uint8_t> tiles(40, 1);
    lab.fix({}, tile_grid(tiles, 40, Point{0.125, 1}, Point{1, -0.5}), {.hooks = true, .user_data = 1});
    lab.add({.velocity = {speed, 0}, .options = {.bullet = true}}, disc(0.05), {.contact_events = true});
    lab.world.set_hooks({.pre_solve = [](void*, const ContactState&, ContactChange& change) {
      change.enabled = false;
      change.report = true;
    }});
    const std::vector<Event> events = events_over(lab.world, 90);
    for (const EventType type : {EventType::contact_begin, EventType::hit, EventType::contact_end})
      EXPECT_EQ(targets_in(events, type), std::vector{1U});
  }
}

TEST(Bullets, ThatStartInsideATargetReportIt) {
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic, BodyType::static_body}) {
    for (const bool sensor : {false, true}) {
      FOR_EACH_VALUE (speed, -300, -20, 0, 20, 300) {
        FOR_EACH_VALUE (x, 0, 0.4) {
          Lab lab(adrift);
          lab.add({.type = type}, slab(1, 2), {.sensor = sensor, .user_data = 1});
          lab.run(3);
          lab.add({.position = {x, 0}, .velocity = {speed, 0}, .options = {.bullet = true}}, disc(0.05),
                  {.contact_events = true});
          const EventType begin = sensor ? EventType::sensor_begin : EventType::contact_begin;
          EXPECT_EQ(targets_in(events_over(lab.world, 1), begin), std::vector{1U}) << sensor;
        }
      }
    }
  }
}

}  // namespace
}  // namespace topple::lab
