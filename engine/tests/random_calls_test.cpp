// Random sequences of calls, good and bad, with steps and restores between them. The world's invariants must hold
// after each, every begin must get its end, and a restored or loaded world must have the identical future.
#include <array>
#include <cstdlib>
#include <set>

#include "figures.hpp"

namespace topple::lab {
namespace {

/// All that the calls depend on besides the world, so that a copy replays them.
class Monkey {
public:
  explicit Monkey(unsigned seed) : dice_(seed) {}

  void act(World& world) {
    const int kind = dice_.below(100);
    if (kind < 30) {
      step(world);
    } else if (kind < 45) {
      create(world);
    } else if (kind < 65) {
      change_body(world, any_of(bodies_));
    } else if (kind < 78) {
      change_shape(world, any_of(shapes_));
    } else if (kind < 88) {
      change_joints(world);
    } else {
      use_world(world);
    }
    note(chance(20) ? world.checksum() : world.hash());
  }

  void clear(World& world) {
    for (const BodyId body : bodies_) world.destroy(body);
    step(world);
  }

  uint64_t digest = 0;  ///< Of all that the world has answered.
  std::set<std::array<uint32_t, 5>> touches;
  bool lost_events = false;
  std::string fault;

private:
  void note(uint64_t value) { digest = (digest ^ value) * 0x100000001b3; }
  void note(Error error) { note(static_cast<uint64_t>(error)); }
  bool chance(int in) { return dice_.below(in) == 0; }

  /// Mostly a recent one; sometimes a stale or a null one.
  template <class Id> Id any_of(const std::vector<Id>& ids) {
    const auto age = static_cast<size_t>(dice_.below(chance(4) ? 60 : 12));
    return age < ids.size() ? ids[ids.size() - 1 - age] : Id{};
  }
  template <class Id> void keep(std::vector<Id>& ids, Result<Id> made) {
    note(made.error);
    if (made) ids.push_back(*made);
  }

  Real number(double low, double high) {
    const Real odd[] = {no_number, unlimited, -unlimited, 0, -1, to_real(HUGE_VAL), to_real(1e-4), 900};
    return chance(60) ? odd[dice_.below(8)] : to_real(dice_.between(low, high));
  }
  Real sometimes(double high) { return chance(4) ? number(0, high) : Real(0); }
  Vec2 vector(double most) { return {number(-most, most), number(-most, most)}; }
  BodyType body_type() { return chance(4) ? static_cast<BodyType>(dice_.below(2)) : BodyType::dynamic; }

  BodyOptions body_options() {
    return {sometimes(2),
            sometimes(2),
            number(0, 2),
            chance(8) ? number(0, 9) : unlimited,
            chance(8) ? number(0, 9) : unlimited,
            chance(8),
            chance(12),
            chance(12),
            chance(6),
            !chance(10)};
  }

  ShapeOptions shape_options() {
    return {number(0.2, 5),
            number(0, 1),
            sometimes(1),
            sometimes(0.3),
            sometimes(2),
            chance(8) ? vector(1) : Vec2{},
            {1U << dice_.below(2), chance(6) ? 1U : 3U, chance(6) ? dice_.below(3) - 1 : 0},
            chance(7),
            !chance(3),
            chance(6)};
  }

  Geometry geometry() {
    points_ = random_star(dice_, 3 + dice_.below(12), 0.5, 1.5).corners();
    if (chance(10)) points_[0] = vector(2);
    tiles_.resize(36);
    for (uint8_t& tile : tiles_) tile = chance(3) ? 0 : 1;
    surfaces_.resize(points_.size() - (chance(2) ? 1 : 0));
    for (EdgeSurface& surface : surfaces_) surface = {Real(dice_.below(2)), chance(9) ? sometimes(1) : Real(0)};
    const Geometry choices[] = {
        circle(number(0.1, 1)),
        Geometry{.radius = number(0.1, 1), .a = vector(1)},
        Geometry{.type = ShapeType::capsule, .radius = sometimes(0.5), .a = vector(1), .b = vector(1)},
        box({number(0.2, 3), number(0.2, 1)}),
        polygon(points_, sometimes(0.2)),
        Geometry{.type = ShapeType::chain,
                 .points = points_,
                 .loop = surfaces_.size() == points_.size(),
                 .one_sided = chance(2),
                 .surfaces = chance(2) ? Span<const EdgeSurface>(surfaces_) : Span<const EdgeSurface>()},
        tile_grid(tiles_, 18, {number(0.2, 0.5), number(0.2, 1)})};
    return choices[dice_.below(7)];
  }

  void create(World& world) {
    if (!chance(4)) {
      keep(bodies_, world.create_body({body_type(), vector(4), number(-4, 4), vector(chance(8) ? 90 : 3), number(-3, 3),
                                       !chance(5), !chance(12), body_options()}));
    }
    const Geometry form = geometry();
    keep(shapes_, world.create_shape(bodies_.empty() ? BodyId{} : bodies_.back(), form, shape_options()));
    if (bodies_.size() > 25) world.destroy(bodies_[bodies_.size() - 25]);
  }

  void change_body(World& world, BodyId body) {
    const Vec2 first = vector(5), second = vector(5);
    switch (dice_.below(15)) {
      case 0: return note(world.destroy(body));
      case 1: return note(world.set_type(body, body_type()));
      case 2: return note(world.set_enabled(body, !chance(3)));
      case 3: return note(world.set_awake(body, chance(3)));
      case 4: return note(world.set_pose(body, {first, second.x}));
      case 5: return note(world.set_velocity(body, first));
      case 6: return note(world.set_angular_velocity(body, first.x));
      case 7: return note(world.drive_to(body, {first, second.x}));
      case 8: return note(world.set_mass(body, {number(0.1, 50), vector(1), sometimes(9)}));
      case 9: return note(world.reset_mass(body));
      case 10: return note(world.apply_force(body, first, second));
      case 11: return note(world.apply_impulse(body, first, second));
      case 12: return note(world.drop_through(body).error);
      case 13: return note(world.point_velocity(body, *world.world_point(body, first)).error);
      default: return note(world.set_options(body, body_options()));
    }
  }

  void change_shape(World& world, ShapeId shape) {
    const auto column = static_cast<uint32_t>(dice_.below(19)), row = static_cast<uint32_t>(dice_.below(2));
    const Vec2 place = vector(5);
    note(world.cast_ray_at(shape, place, -*world.closest_point(shape, place))->shape.index);
    note(world.each_in_sensor(shape, [&](ShapeId visitor) { note(visitor.index); }));
    switch (dice_.below(5)) {
      case 0: return note(world.destroy(shape));
      case 1: return note(world.set_geometry(shape, geometry()));
      case 2: return note(world.set_options(shape, shape_options()));
      default: return note(world.set_tile(shape, column, row, chance(2)));
    }
  }

  void change_joints(World& world) {
    const JointOptions options{.limit = {chance(3), number(-1, 0.5), number(0.5, 2)},
                               .motor = {chance(3), number(-3, 3), number(0, 50)},
                               .spring = {chance(3), number(0.5, 9), number(0, 1)},
                               .max_force = number(1, 200),
                               .break_force = chance(4) ? number(1, 200) : unlimited,
                               .collide = chance(3),
                               .linear_spring = {chance(2), number(0.5, 9), number(0, 1)}};
    const JointId joint = any_of(joints_);
    if (chance(5)) return note(world.destroy(joint));
    if (chance(5)) return note(world.set_options(joint, options));
    if (chance(6)) return note(world.set_local_anchors(joint, {vector(1), vector(1), vector(1), number(-4, 4)}));
    const JointDef def{any_of(bodies_), any_of(bodies_), vector(3),      vector(3), vector(1),       0,
                       vector(5),       vector(5),       number(0.5, 2), joint,     any_of(joints_), options,
                       chance(3),       number(-4, 4)};
    keep(joints_, world.create_joint(chance(3) ? JointType::revolute : static_cast<JointType>(dice_.below(12)), def));
  }

  void use_world(World& world) {
    const Vec2 first = vector(5), second = vector(9);
    const Geometry form = geometry();
    const auto see = [&](ShapeId shape) { return note(shape.index), true; };
    switch (dice_.below(9)) {
      case 0: return note(world.explode({first, number(0, 3), number(0, 3), number(-2, 5)}));
      case 1: return note(world.apply_fluid({{{-9, -9}, second}, number(0, 3), number(0, 3), number(0, 3), first}));
      case 2: return note(world.overlap_box({first, second}, {}, see));
      case 3: return note(world.overlap_shape(form, {first}, {.sensors = true}, see));
      case 4:
        return note(world.cast_ray_any(first, second)->shape.index +
                    world.cast_shape(form, {first}, second)->shape.index);
      case 5: return note(world.distance(shapes_.empty() ? ShapeId{} : shapes_.back(), any_of(shapes_)).error);
      case 6: return note(move_character(world, hero_, {second.x, sometimes(5), chance(5)}));
      case 7:
        // The tree of awake shapes is a cache, whose form depends on when a query built it.
        return note(world.debug_draw({.layers = 63, .lines_only = chance(9)}, [&](const DebugShape& drawn) {
          if (drawn.layer != debug_trees) note(drawn.layer);
        }));
      default:
        return note(world.set_settings({.gravity = {0, Real(chance(2) ? 0 : -10)},
                                        .hertz = number(30, 120),
                                        .substeps = dice_.below(5),
                                        .position_iterations = dice_.below(3),
                                        .linear_damping = Real(chance(2) ? 9 : 0),
                                        .angular_damping = 9,
                                        .sleep = !chance(6),
                                        .continuous = !chance(6),
                                        .warm_start = !chance(6),
                                        .precise = !chance(3),
                                        .units_per_metre = chance(5) ? number(0.5, 3) : Real(1)}));
    }
  }

  void step(World& world) {
    for (int steps = chance(20) ? 40 : 1; steps > 0; --steps) {
      // What calls drop is counted until the next step begins.
      lost_events = lost_events || world.stats().dropped_events != 0;
      note(world.step());
      lost_events = lost_events || world.stats().dropped_events != 0;
      for (const Event& event : world.events()) follow(event);
    }
  }

  void follow(const Event& event) {
    note(static_cast<uint64_t>(event.type) << 40 | uint64_t{event.body_a.index} << 20 | event.shape_b.index);
    const bool senses = event.type == EventType::sensor_begin || event.type == EventType::sensor_end;
    const bool begins = event.type == EventType::sensor_begin || event.type == EventType::contact_begin;
    if (lost_events || (!senses && !begins && event.type != EventType::contact_end)) return;
    ShapeId a = event.shape_a, b = event.shape_b;
    if (!senses && a.index > b.index) std::swap(a, b);
    const std::array<uint32_t, 5> touch{a.index, a.generation, b.index, b.generation, senses ? 1U : 0U};
    if (begins && !touches.insert(touch).second) fault = "a touch began twice";
    if (!begins && touches.erase(touch) == 0) fault = "a touch ended without a begin";
  }

  Dice dice_;
  std::vector<EdgeSurface> surfaces_;
  std::vector<BodyId> bodies_;
  std::vector<ShapeId> shapes_;
  std::vector<JointId> joints_;
  std::vector<Vec2> points_;
  std::vector<uint8_t> tiles_;
  Character hero_;
};

/// A growing world, or for every third seed a block that is soon full.
struct Playpen {
  std::vector<uint8_t> block;
  World world;

  explicit Playpen(unsigned seed) {
    const Capacity room{.bodies = 20, .shapes = 70, .joints = 6, .pairs = 90, .contacts = 25, .events = 40};
    if (seed % 3 == 0) {
      block.resize(World::bytes_needed(room) + 20000);
      world = World(WorldDef{.capacity = room, .block = block});
    }
    world.set_hooks({[](void*, ShapeId a, ShapeId b) { return (a.index + b.index) % 5 != 0; },
                     [](void* context, const ContactState& contact, ContactChange& change) {
                       change.enabled = (static_cast<World*>(context)->step_count() + contact.body_a.index) % 7 != 0;
                     },
                     &world});
  }
};

void play(World& world, Monkey& monkey, int calls) {
  for (int call = 0; call < calls; ++call) {
    monkey.act(world);
    ASSERT_STREQ(world.check(), nullptr) << "call " << call;
    ASSERT_EQ(monkey.fault, "") << "call " << call;
  }
}

void play_seed(unsigned seed) {
  Playpen pen(seed), other(seed);
  other.world.set_simd(Simd::off);
  Monkey monkey(seed);
  for (int round = 0; round < 5; ++round) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
    const std::vector<uint8_t> snapshot = snapshot_of(pen.world), bytes = saved(pen.world);
    Monkey rewound = monkey, loaded = monkey;
    ASSERT_NO_FATAL_FAILURE(play(pen.world, monkey, 80));
    ASSERT_EQ(pen.world.restore(snapshot), Error::none);
    ASSERT_EQ(other.world.load(bytes), Error::none);
    for (int call = 0; call < 80; ++call) {
      rewound.act(pen.world);
      loaded.act(other.world);
    }
    ASSERT_EQ(rewound.digest, monkey.digest);
    ASSERT_EQ(loaded.digest, monkey.digest);
  }
  monkey.clear(pen.world);
  EXPECT_TRUE(monkey.lost_events || monkey.touches.empty()) << "seed " << seed << ": a touch never ended";
  const Stats left = pen.world.stats();
  EXPECT_EQ(left.bodies + left.shapes + left.joints + left.pairs, 0U) << "seed " << seed;
}

/// TOPPLE_SEEDS asks for a longer run.
TEST(RandomCalls, KeepTheWorldWholeAndItsFutureRepeatable) {
  const char* wanted = std::getenv("TOPPLE_SEEDS");
  const auto seeds = static_cast<unsigned>(wanted != nullptr ? std::atoi(wanted) : 100);
  for (unsigned seed = 0; seed < seeds; ++seed) play_seed(seed);
}

}  // namespace
}  // namespace topple::lab
