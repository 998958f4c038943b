// A world that counts in pixels behaves as one in metres.
#include "lab.hpp"

namespace topple::lab {
namespace {

/// One of each kind of call that takes a length, with all its figures in metres times `unit`.
class Yard {
public:
  explicit Yard(double unit) : world(Settings{.units_per_metre = to_real(unit)}), unit_(unit) {
    ground = *world.create_body({.type = BodyType::static_body, .position = at(0, -1)});
    const uint8_t tiles[] = {1, 1, 1, 1, 1, 1, 1, 1};
    world.create_shape(ground, tile_grid(tiles, 8, at(8, 2), at(-32, -1)));
    const Vec2 slope[] = {at(20, 1), at(24, 2), at(28, 5)};
    world.create_shape(ground, chain(slope), {.surface_speed = size(1)});
    crate = add({0, 3}, box(at(1, 1)));
    ball = add({3, 8}, circle(size(0.5)), 0.5);
    const Vec2 wedge[] = {at(0, 0), at(2, 0), at(1, 0.5), at(0, 2)};
    add({23, 4}, polygon(wedge));

    JointDef slider = joint_at(ground, add({-6, 4}, box(at(1, 1))), at(-6, 4));
    slider.options.limit = {true, size(-2), size(2)};
    slider.options.motor = {true, size(1), size(20)};
    JointDef hinge = joint_at(ground, add({-10, 4}, circle(size(1))), at(-10, 4));
    hinge.options.motor = {true, 0, size(unit)};
    rack = *world.create_prismatic(slider);
    EXPECT_TRUE(world.create_gear({.ratio = size(0.5), .joint_a = rack, .joint_b = *world.create_revolute(hinge)}));
    const BodyId bob = add({10, 6}, capsule(at(-0.5, 0), at(0.5, 0), size(0.25)));
    world.create_distance({.body_a = ground,
                           .body_b = bob,
                           .anchor_a = at(8, 6),
                           .anchor_b = at(10, 6),
                           .options = {.spring = {true, 2, 1}, .rest = size(1.5)}});
  }

  void play(int step) {
    if (step == 60) world.apply_impulse(crate, at(2, 1), at(0, 1));
    if (step == 70) world.apply_torque(crate, size(4 * unit_));
    if (step == 80) world.explode({at(2, 0), size(2), size(1), 2});
    if (step == 90) world.set_pose(ball, {at(5, 2)});
    if (step == 91) world.set_velocity(ball, at(-2, 0));
    world.apply_fluid({{at(-3, 0), at(3, 0.5)}, to_real(0.5 / (unit_ * unit_)), 1, 1, at(1, 0)});
    ASSERT_EQ(world.step(), Error::none);
  }

  Real size(double metres) const { return to_real(metres * unit_); }
  Vec2 at(double x, double y) const { return {size(x), size(y)}; }

  World world;
  BodyId ground, crate, ball;
  JointId rack;

private:
  BodyId add(Point place, const Geometry& geometry, double restitution = 0) {
    const BodyId body = *world.create_body({.position = at(place.x, place.y)});
    const ShapeOptions options{
        .density = to_real(1 / (unit_ * unit_)), .restitution = to_real(restitution), .contact_events = true};
    EXPECT_TRUE(world.create_shape(body, geometry, options));
    return body;
  }

  double unit_;
};

void expect_scaled(Real pixels, Real metres, double factor) {
  EXPECT_NEAR(to_double(pixels) / factor, to_double(metres), 1e-4);
}
void expect_scaled(Vec2 pixels, Vec2 metres, double factor) {
  expect_scaled(pixels.x, metres.x, factor);
  expect_scaled(pixels.y, metres.y, factor);
}

TEST(Units, APowerOfTwoGivesTheBitsOfMetres) {
  Yard metres(1), pixels(32);
  int hits = 0;
  for (int step = 0; step < 150; ++step) {
    metres.play(step);
    pixels.play(step);
    ASSERT_EQ(pixels.world.hash(), metres.world.hash()) << step;
    ASSERT_EQ(pixels.world.events().size, metres.world.events().size);
    for (size_t i = 0; i < metres.world.events().size; ++i) {
      const Event &small = metres.world.events()[i], &large = pixels.world.events()[i];
      expect_scaled(large.point, small.point, 32);
      expect_scaled(large.speed, small.speed, 32);
      expect_scaled(large.impulse, small.impulse, 32);
      hits += small.type == EventType::hit ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 2);
}

TEST(Units, ReportsAndQueriesAreInTheGamesUnit) {
  Yard metres(1), pixels(32);
  for (int step = 0; step < 50; ++step) {
    metres.play(step);
    pixels.play(step);
  }
  const World &a = pixels.world, &b = metres.world;
  expect_scaled(a.state(pixels.ball)->position, b.state(metres.ball)->position, 32);
  expect_scaled(a.state(pixels.ball)->velocity, b.state(metres.ball)->velocity, 32);
  expect_scaled(a.mass(pixels.ball)->mass, b.mass(metres.ball)->mass, 1);
  expect_scaled(a.mass(pixels.ball)->inertia, b.mass(metres.ball)->inertia, 32 * 32);
  expect_scaled(a.state(pixels.rack)->translation, b.state(metres.rack)->translation, 32);
  expect_scaled(a.state(pixels.rack)->force, b.state(metres.rack)->force, 32);
  expect_scaled(a.options(pixels.rack)->limit.upper, 2, 32);

  const CastHit hit = *a.cast_ray(pixels.at(-20, 5), pixels.at(0, -10));
  ASSERT_TRUE(hit);
  expect_scaled(hit.point, {-20, 0}, 32);
  expect_scaled(a.bounds(hit.shape)->upper, {32, 0}, 32);
  expect_scaled(a.options(hit.shape)->density, 1, 1);
  const Vec2 triangle[] = {pixels.at(0, 0), pixels.at(1, 1), pixels.at(-1, 1)};
  EXPECT_NEAR(to_double(a.cast_shape(polygon(triangle), {pixels.at(-20, 5)}, pixels.at(0, -10))->fraction), 0.5, 1e-3);
  int found = 0;
  const auto count = [&](ShapeId) { return ++found > 0; };
  a.overlap_point(pixels.at(-10, 4.9), {}, count);
  a.overlap_box({pixels.at(-10.1, 4.9), pixels.at(-10, 5.5)}, {}, count);
  a.overlap_shape(circle(pixels.size(0.5)), {pixels.at(-10, 5.4)}, {}, count);
  EXPECT_EQ(found, 3);
  a.each_part(pixels.ball, [](const Part& part) { expect_scaled(part.radius, Real(0.5), 32); });
}

TEST(Units, DefaultsFollowTheUnitAndSurviveARoundTrip) {
  World world(Settings{.hit_threshold = 250, .units_per_metre = 100});
  EXPECT_EQ(world.settings().gravity, (Vec2{0, -1000}));
  EXPECT_EQ(world.settings().restitution_threshold, Real(100));
  EXPECT_EQ(world.settings().hit_threshold, Real(250));
  ASSERT_EQ(world.set_settings(world.settings()), Error::none);
  const BodyId stone = *world.create_body({});
  for (int step = 0; step < 60; ++step) world.step();
  EXPECT_NEAR(to_double(world.state(stone)->velocity.y), -1000, 1);

  ASSERT_EQ(world.set_units_per_metre(1), Error::none);
  EXPECT_EQ(world.settings().max_speed, Settings{}.max_speed);
  EXPECT_EQ(world.settings().sleep_threshold, Settings{}.sleep_threshold);
  EXPECT_NEAR(to_double(world.state(stone)->velocity.y), -10, 0.01);
}

TEST(Units, ZeroMeansMetresAndNonsenseIsRefused) {
  EXPECT_EQ(World(Settings{.units_per_metre = 0}).settings().units_per_metre, Real(1));
  EXPECT_EQ(World(Settings{.units_per_metre = -32}).error(), Error::invalid_value);
  World world;
  EXPECT_EQ(world.set_units_per_metre(0), Error::invalid_value);
  EXPECT_EQ(world.set_settings({.units_per_metre = 20000}), Error::invalid_value);
  EXPECT_EQ(world.set_settings({.sleep_threshold = -1}), Error::invalid_value);
  EXPECT_EQ(world.create_body({.options = {.sleep_threshold = -1}}).error, Error::invalid_value);
}

TEST(Units, ACharacterWithDefaultOptionsWalksAsInMetres) {
  const auto walk = [](double unit) {
    Yard yard(unit);
    yard.world.create_shape(yard.ground, box(yard.at(4, 0.25), yard.at(-18, 1.125)));
    Character hero{.position = yard.at(-24, 1)};
    hero.body = *yard.world.create_body({.type = BodyType::kinematic, .position = hero.position});
    EXPECT_NEAR(to_double(hero.shape(yard.world).radius) / unit, 0.3, 1e-4);
    for (int step = 0; step < 100; ++step) {
      EXPECT_EQ(move_character(yard.world, hero, {.run = yard.size(4)}), Error::none);
      yard.world.step();
    }
    EXPECT_TRUE(hero.grounded);
    EXPECT_NEAR(to_double(yard.world.state(hero.body)->position.x - hero.position.x) / unit, 0, 0.01);
    return Point{to_double(hero.position.x) / unit, to_double(hero.position.y) / unit};
  };
  const Point in_metres = walk(1);
  EXPECT_NEAR(in_metres.y, 0.25, 0.02);
  EXPECT_LT(walk(20).distance_to(in_metres), 0.005);
}

TEST(Units, AHookSeesAndSetsThem) {
  Yard yard(32);
  const BodyId parcel = *yard.world.create_body({.position = yard.at(-25, 0.5)});
  yard.world.create_shape(parcel, box(yard.at(1, 1)), {.density = Real(1.0 / 1024), .hooks = true});
  double seen = 0;
  yard.world.set_hooks({.pre_solve =
                            [](void* x, const ContactState& contact, ContactChange& change) {
                              *static_cast<double*>(x) = to_double(contact.points[0].position.x);
                              change.surface_speed = 64;
                            },
                        .context = &seen});
  for (int step = 0; step < 40; ++step) yard.world.step();
  EXPECT_NEAR(std::abs(to_double(yard.world.state(parcel)->velocity.x)), 64, 1);
  EXPECT_NEAR(seen, to_double(yard.world.state(parcel)->position.x), 20);
}

TEST(Units, AreSavedWithTheWorld) {
  Yard yard(32);
  BodyOptions options = *yard.world.options(yard.crate);
  options.sleep_threshold = 16;
  ASSERT_EQ(yard.world.set_options(yard.crate, options), Error::none);
  std::vector<uint8_t> bytes(yard.world.saved_size());
  ASSERT_TRUE(yard.world.save(bytes));
  World other;
  ASSERT_EQ(other.load(bytes), Error::none);
  EXPECT_EQ(other.settings().units_per_metre, Real(32));
  EXPECT_EQ(other.state(yard.crate)->position, yard.at(0, 3));
  EXPECT_EQ(other.options(yard.crate)->sleep_threshold, Real(16));
}

}  // namespace
}  // namespace topple::lab
