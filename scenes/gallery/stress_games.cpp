// The benchmark's games: many copies of what games are made of. The parameter `seed` draws the sizes, the masses and
// the order in which bodies are created, so each scene is a kind and not one sample that an engine could be tuned to.
#include <random>

#include "scenes/gallery/stress.hpp"

namespace topple::scenes::built_in {
namespace {

/// `scatter`, with other numbers for each seed.
double drawn(const Builder& b, int index, int stream, double low, double high) {
  return scatter(index, 1000 * b.count("seed") + stream, low, high);
}

/// Both ends can come up.
int drawn_count(const Builder& b, int index, int stream, int fewest, int most) {
  return static_cast<int>(drawn(b, index, stream, fewest, most + 1));
}

/// A game creates its bodies in no tidy order. `std::shuffle` would differ between standard libraries.
template <void (*Build)(Builder&)> void shuffled(Builder& b) {
  Build(b);
  std::mt19937 random(static_cast<uint32_t>(b.count("seed")));
  std::vector<Body>& bodies = b.scene.bodies;
  for (size_t i = 1; i < bodies.size(); ++i) {
    if (const size_t other = random() % (i + 1); other != i) std::swap(bodies[i], bodies[other]);
  }
}

/// Ground from 0 to `length`, with room for what is thrown past the ends, and a view of its start.
void long_ground(Builder& b, double length) {
  b.fixed({length / 2, -1}, box(length + 400, 2));
  b.view(-12, -3, 52, 24);
}

/// It drives to the right, with a loose crate on its bed.
void add_truck(Builder& b, int index, Vec ground) {
  const std::string chassis = b.body(ground + Vec{0, 1.1}, box(3, 0.6, {.density = drawn(b, index, 0, 2, 6)}));
  const std::string cab = b.body(ground + Vec{0.6, 1.7}, box(1.2, 0.6));
  b.joint(JointType::weld, chassis, cab, ground + Vec{0.6, 1.4});
  for (const double x : {-1.1, 1.1}) {
    const Vec hub = ground + Vec{x, 0.5};
    b.joint(JointType::wheel, chassis, b.body(hub, circle(0.45, {.friction = 1})), hub,
            {.axis = {0, 1}, .motor = JointMotor{-8, 12}, .spring = JointSpring{5, 0.7}});
  }
  b.body(ground + Vec{-0.8, 1.7}, box(0.5, 0.5));
}

/// It is let go from the horizontal, and its last link weighs as much as `load` others.
void add_loaded_rope(Builder& b, Vec hook, int links, double load) {
  add_links(b, b.pivot(hook), hanging_line(hook, hook + Vec{0.5 * links, 0}, links), 0.06, {});
  b.scene.bodies.back().shapes[0].density = load;
}

/// Floors of posts and beams with a ball in each room, and a shot on its way.
void add_castle(Builder& b, int index, double x, int floors) {
  for (int floor = 0; floor < floors; ++floor) {
    const double y = 2.3 * floor;
    for (int post = 0; post < 4; ++post) b.body({x + 2 * post, y + 1}, box(0.3, 2));
    for (int room = 0; room < 3; ++room) {
      b.body({x + 2 * room + 1, y + 2.15}, box(2, 0.3));
      b.body({x + 2 * room + 1, y + 0.3}, circle(0.3));
    }
  }
  b.body({x - 10, 3}, circle(0.8, {.density = drawn(b, index, 1, 3, 9)}),
         {.velocity = {drawn(b, index, 2, 12, 18), 4}});
}

/// As many pieces of debris as it has planks fall on it.
void add_littered_bridge(Builder& b, Vec left, int planks) {
  const Vec right = left + Vec{1.0 * planks, 0};
  const std::string bank = b.pivot(left);
  b.hinge(add_links(b, bank, hanging_line(left, right, planks, 2), 0.12, {.density = 5}), bank, right);
  const int across = planks - 8;
  for (int i = 0; i < planks; ++i) {
    const int row = i / across;
    b.body(left + Vec{4 + i % across + drawn(b, i, 3, -0.1, 0.1), 1.0 + row}, debris(i));
  }
}

void convoy(Builder& b) {
  const int count = scaled(b, 60);
  const double wave = drawn(b, 0, 10, 2.5, 4);
  std::vector<Vec> road;
  for (int x = -40; x <= 12 * count + 80; ++x) road.push_back({1.0 * x, 0.4 * direction(x / wave).y});
  b.fixed({}, chain(road, {.friction = 0.9}));
  for (int i = 0; i < count; ++i) add_truck(b, i, {12.0 * i, 0.5});
  b.view(-3, -4, 42, 10);
}

void swinging_ropes(Builder& b) {
  for (int i = 0; i < scaled(b, 60); ++i)
    add_loaded_rope(b, {30.0 * i, 0}, drawn_count(b, i, 10, 8, 26), drawn(b, i, 11, 1, 5));
  b.view(-12, -15, 12, 3);
}

void towers(Builder& b) {
  const int count = scaled(b, 80);
  long_ground(b, 9.0 * count);
  for (int i = 0; i < count; ++i) {
    const int height = drawn_count(b, i, 10, 6, 16);
    for (int k = 0; k < height; ++k) b.body({9 * i + drawn(b, 16 * i + k, 11, -0.03, 0.03), k + 0.5}, box(1, 1));
    b.body({9.0 * i - 3, drawn(b, i, 12, 2, height)}, circle(0.4, {.density = 3}), {.velocity = {8, 2}});
  }
}

void castles(Builder& b) {
  const int count = scaled(b, 30);
  long_ground(b, 40.0 * count);
  for (int i = 0; i < count; ++i) add_castle(b, i, 40.0 * i, drawn_count(b, i, 10, 3, 6));
  b.view(-11, -2, 18, 16);
}

void bouncy_pit(Builder& b) {
  const int columns = scaled(b, 60);
  const Shape rubber{.friction = 0.2, .restitution = drawn(b, 0, 10, 0.3, 0.6)};
  deep_bin(b, 0.7 * columns + 1, 24);
  pour(b, 30 * columns, columns, 0.7, {0, 1},
       [&](int i) { return std::vector{circle(drawn(b, i, 11, 0.22, 0.3), rubber)}; });
}

void lively_debris(Builder& b) {
  const int columns = scaled(b, 60);
  deep_bin(b, 0.8 * columns + 1, 26);
  pour(b, 30 * columns, columns, 0.8, {0, 1},
       [&](int i) { return std::vector{debris(i, 1, {.restitution = drawn(b, i, 10, 0.05, 0.25)})}; });
}

void rubble(Builder& b) {
  constexpr std::array sizes{0.2, 0.3, 0.4, 0.6, 1.2};
  const int columns = scaled(b, 7);
  b.scene.world.sleep = false;
  deep_bin(b, 1.8 * columns + 1.4, 14);
  pour(b, 13 * columns, columns, 1.8, {0, 1}, [&](int i) {
    const double size = sizes.at(static_cast<size_t>(drawn_count(b, i, 10, 0, 4)));
    return std::vector{box(size, size * drawn(b, i, 11, 0.5, 1))};
  });
}

void stirred_boulder(Builder& b) {
  const int paddles = scaled(b, 1);
  b.scene.world.sleep = false;
  deep_bin(b, 9.0 * paddles, 17);
  pour_debris(b, scaled(b, 80), 10 * paddles, {0, 6.5});
  for (int i = 0; i < paddles; ++i) {
    const double x = 9 * i - 4.5 * (paddles - 1);
    b.body({x, 18}, circle(drawn(b, i, 10, 0.7, 1), {.density = drawn(b, i, 11, 1, 3)}));
    b.body({x, 3.8}, box(3.6, 0.4), {.type = BodyType::kinematic, .angular_velocity = 0.6});
  }
}

/// A closed square room about the origin, and a view of it.
std::string add_arena(Builder& b, double half) {
  b.view(-half - 2, -half - 2, half + 2, half + 2);
  return b.compound({}, hollow_square(half, 2), {.name = "walls", .type = BodyType::static_body});
}

void ball_mixer(Builder& b) {
  const int side = scaled_side(b, drawn_count(b, 0, 10, 17, 40)), left_columns = side / 2;
  const double half = 0.26 * side + 1;
  const std::string walls = add_arena(b, half);
  b.hinge(walls, b.body({}, box(0.5, 1.6 * half, {.density = 10})), {}, {.motor = JointMotor{2, 1e6}});
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const double x = 0.51 * (i % side - left_columns + 0.5);
    b.body({x + std::copysign(0.3, x), 0.51 * row + 0.26 - half}, circle(0.25, {.restitution = 0.1}));
  }
}

void handful(Builder& b) {
  const int count = scaled(b, 1);
  b.scene.world.sleep = false;
  deep_bin(b, 24.0 * count, 10);
  for (int i = 0; i < count; ++i) {
    const double x = 24 * i - 12 * (count - 1);
    add_truck(b, i, {x + 4, 0});
    add_loaded_rope(b, {x - 6, 6}, 6, 2);
    for (int k = 0; k < 6; ++k) b.body({x - 9 + 0.9 * k, 0.5}, debris(k));
  }
}

void shooter(Builder& b) {
  const int side = scaled_side(b, 20);
  b.scene.world.gravity = {};
  b.scene.world.sleep = false;
  add_arena(b, 1.3 * side + 4);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec place = 2.6 * Vec{i % side - side / 2.0, row - side / 2.0};
    b.body(place, box(1, 1), {.linear_damping = 1, .angular_damping = 1});
    if (i % 4 == 0) continue;
    b.body(place + Vec{1.3, 1.3}, circle(0.08, {.density = 5, .restitution = 0.9}),
           {.velocity = drawn(b, i, 10, 40, 100) * direction(drawn(b, i, 11, 0, 2 * pi)), .bullet = true});
  }
}

void walkers_on_tiles(Builder& b) {
  constexpr int tiles = 200, walkers = 50;
  for (int floor = 0; floor < scaled(b, 8); ++floor) {
    const double y = 6.0 * floor;
    for (int x = 0; x < tiles; ++x) b.fixed({1.0 * x, y - 0.5}, box(1, 1));
    for (const int x : {-1, tiles}) b.fixed({1.0 * x, y + 2.5}, box(1, 6));
    for (int i = 0; i < walkers; ++i) {
      b.body({2.0 + 4 * i, y + 1.5}, capsule({0, -0.4}, {0, 0.4}, 0.35, {.friction = 0}),
             {.velocity = {drawn(b, walkers * floor + i, 10, -6, 6), 0}, .fixed_rotation = true});
    }
  }
  b.view(-3, -3, 70, 30);
}

void welded_walls(Builder& b) {
  const int count = scaled(b, 15);
  b.scene.world.sleep = false;
  long_ground(b, 60.0 * count);
  for (int i = 0; i < count; ++i) {
    std::array<std::string, 5> last_bricks;
    for (int row = 0; row < drawn_count(b, i, 10, 6, 9); ++row) {
      for (size_t column = 0; column < last_bricks.size(); ++column) {
        const Vec at{60.0 * i + static_cast<double>(column), row + 0.5};
        const std::string brick = b.body(at, box(1, 1));
        if (column > 0) b.joint(JointType::weld, last_bricks[column - 1], brick, at - Vec{0.5, 0});
        if (row > 0) b.joint(JointType::weld, last_bricks[column], brick, at - Vec{0, 0.5});
        last_bricks[column] = brick;
      }
    }
    b.body({60.0 * i - 8, 5}, circle(1, {.density = drawn(b, i, 11, 2, 6)}), {.velocity = {20, 2}});
  }
  b.view(-10, -2, 22, 14);
}

/// A ring of capsules with springy welds, whose parts share `group`.
void add_soft_ring(Builder& b, Vec center, int sides, int group) {
  const auto corner = [&](int k) { return center + direction(2 * pi * k / sides); };
  std::vector<std::string> skin;
  for (int k = 0; k < sides; ++k) {
    const Vec half = (corner(k + 1) - corner(k)) * 0.5;
    skin.push_back(b.body(corner(k) + half, capsule(-half, half, 0.15, {.group = group})));
  }
  for (size_t k = 0; k < skin.size(); ++k) {
    b.joint(JointType::weld, skin[k], skin[(k + 1) % skin.size()], corner(static_cast<int>(k) + 1),
            {.spring = JointSpring{8, 0.5}});
  }
}

void blobs(Builder& b) {
  const int columns = scaled(b, 12), sides = drawn_count(b, 0, 10, 8, 12);
  deep_bin(b, 3.0 * columns + 4, 18);
  for (int i = 0; i < 5 * columns; ++i) {
    const int row = i / columns;
    add_soft_ring(b, {3 * (i % columns - (columns - 1) / 2.0) + drawn(b, i, 11, -0.2, 0.2), 2.0 + 3 * row}, sides,
                  -1 - i);
  }
}

void bridges(Builder& b) {
  const int count = scaled(b, 20);
  b.scene.world.sleep = false;
  long_ground(b, 40.0 * count);
  for (int i = 0; i < count; ++i) add_littered_bridge(b, {40.0 * i, 10}, drawn_count(b, i, 10, 16, 30));
  b.view(-2, -2, 32, 15);
}

void brawl(Builder& b) {
  const int columns = scaled(b, 3);
  b.scene.world.sleep = false;
  deep_bin(b, 2.0 * columns + 2, 11);
  for (int i = 0; i < 3 * columns; ++i) {
    const int row = i / columns;
    add_ragdoll(b, {2 * (i % columns) - columns + 1 + drawn(b, i, 10, -0.3, 0.3), 1 + 2.2 * row}, 1, -1 - i);
  }
  b.body({0, 10}, box(1, 1, {.density = drawn(b, 0, 11, 0.3, 1)}));
}

void pickups(Builder& b) {
  const int columns = scaled(b, 60), across = scaled(b, 40);
  deep_bin(b, 0.8 * columns + 1, 32);
  for (int i = 0; i < 25 * across; ++i) {
    const int row = i / across;
    b.fixed({1.2 * (i % across - (across - 1) / 2.0), 1.2 * row + 0.6}, circle(0.5, {.sensor = true}));
  }
  pour_debris(b, 20 * columns, columns, {0, 10});
}

void whole_level(Builder& b) {
  const int parts = scaled(b, 4);
  long_ground(b, 250.0 * parts);
  for (int part = 0; part < parts; ++part) {
    const double x = 250.0 * part;
    add_truck(b, part, {x, 0});
    add_loaded_rope(b, {x + 50, 14}, 20, 40);
    add_castle(b, part, x + 90, 4);
    add_littered_bridge(b, {x + 130, 8}, 20);
    add_ragdoll(b, {x + 140, 12}, 1, -1 - part);
    pour(b, scaled(b, 1800) / parts, 30, 0.8, {x + 192, 1},
         [](int i) { return std::vector{debris(i, 1, {.restitution = i % 10 == 0 ? 0.3 : 0})}; });
  }
  b.view(78, -3, 152, 24);
}

}  // namespace

std::vector<Recipe> stress_game_scenes() {
  const std::vector<Parameter> both{scale_parameter(), {"seed", 1, 1, 1000}};
  return {
      {"convoy", shuffled<convoy>, "60 trucks carry loose crates over hills, on sprung and driven wheels.", both},
      {"swinging_ropes", shuffled<swinging_ropes>, "60 ropes of 8 to 26 links swing, each with a load.", both},
      {"towers", shuffled<towers>, "A ball strikes each of 80 towers of boxes.", both},
      {"castles", shuffled<castles>, "30 castles of posts and beams are shot down.", both},
      {"bouncy_pit", shuffled<bouncy_pit>, "1,800 rubber balls bounce in a pit.", both},
      {"lively_debris", shuffled<lively_debris>, "1,800 bodies of every shape, each with a little restitution.", both},
      {"rubble", shuffled<rubble>, "91 boxes whose masses are up to 70 times apart, kept awake.", both},
      {"stirred_boulder", shuffled<stirred_boulder>, "A paddle stirs a boulder into small debris.", both},
      {"ball_mixer", shuffled<ball_mixer>, "A motor drives a heavy bar through tightly packed balls.", both},
      {"handful", shuffled<handful>, "Under twenty bodies, where only the fixed cost of a step shows.", both},
      {"shooter", shuffled<shooter>, "300 bullets ricochet among 400 crates, seen from above.", both},
      {"walkers_on_tiles", shuffled<walkers_on_tiles>, "400 capsules slide over floors with a body for each tile.",
       both},
      {"welded_walls", shuffled<welded_walls>, "Cannon balls strike 15 walls of welded bricks.", both},
      {"blobs", shuffled<blobs>, "60 rings with springy welds squash each other.", both},
      {"bridges", shuffled<bridges>, "Debris falls on 20 rope bridges.", both},
      {"brawl", shuffled<brawl>, "Nine ragdolls in a heap, under a crate.", both},
      {"pickups", shuffled<pickups>, "1,200 bodies fall through 1,000 sensors.", both},
      {"whole_level", shuffled<whole_level>, "Some of each. What one island needs should not slow the others.", both},
  };
}

}  // namespace topple::scenes::built_in
