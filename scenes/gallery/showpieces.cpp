// The scenes that the testbed opens on: each is a small game.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

using namespace colors;

/// Shapes that are only there to be seen.
const Shape scenery{.mask = 0};

Shape slab(Vec lower, Vec upper, Shape rest = {}) {
  rest.center = (lower + upper) * 0.5;
  return box(upper.x - lower.x, upper.y - lower.y, std::move(rest));
}

std::string fixture(Builder& b, const char* name, uint32_t color, std::vector<Shape> shapes) {
  return b.compound({}, std::move(shapes), {.name = name, .type = BodyType::static_body, .color = color});
}

/// Deep enough to reach the lower edge of any window.
void lawn(Builder& b, double half_width) {
  fixture(b, "ground", earth, {slab({-half_width, -40}, {half_width, -0.4})});
  fixture(b, "lawn", grass, {slab({-half_width, -0.4}, {half_width, 0}, {.friction = 0.9})});
}

/// Two rails with a zigzag between them.
void add_truss(std::vector<Shape>& shapes, Vec from, Vec to, Vec across, int bays) {
  for (const Vec side : {Vec{}, across}) shapes.push_back(capsule(from + side, to + side, 0.09, scenery));
  for (int i = 0; i < bays; ++i) {
    const auto node = [&](int k) { return from + (to - from) * (1.0 * k / bays) + across * (k % 2); };
    shapes.push_back(capsule(node(i), node(i + 1), 0.05, scenery));
  }
}

void add_flag(Builder& b, Vec foot, uint32_t color) {
  b.paint(cream, 0, [&] { b.fixed(foot, capsule({}, {0, 2.6}, 0.05, scenery)); });
  b.paint(color, 0, [&] { b.fixed(foot, polygon({{0.05, 1.7}, {1.4, 2.15}, {0.05, 2.6}}, scenery)); });
}

/// Storeys of pillars and floors, with a low wall and a window in each bay.
void add_building(Builder& b, double left, int bays, int storeys, uint32_t color) {
  constexpr double bay = 2.6, height = 2.1, floor = 0.3;
  for (int storey = 0; storey < storeys; ++storey) {
    const double y = storey * (height + floor);
    for (int i = 0; i < bays; ++i) {
      const double x = left + (i + 0.5) * bay;
      b.paint(color, 0.2, [&] {
        for (const double side : {-1.0, 1.0}) b.body({x + side * 1.04, y + height / 2}, box(0.5, height));
        for (const double side : {-1.0, 1.0}) b.body({x + side * 0.38, y + 0.3}, box(0.74, 0.6));
      });
      b.paint(sky, 0.25, [&] { b.body({x, y + 1.25}, box(1.4, 1.3, {.density = 0.3})); });
      b.paint(cream, 0.12, [&] { b.body({x, y + height + floor / 2}, box(bay - 0.02, floor)); });
    }
  }
}

void wrecking_yard(Builder& b) {
  lawn(b, 90);
  std::vector<Shape> frame{slab({-14, 0}, {-10.6, 0.7})};
  add_truss(frame, {-13, 0.7}, {-13, 21.4}, {1.4, 0}, 16);
  add_truss(frame, {-15, 20.3}, {13, 20.3}, {0, 1.1}, 26);
  const std::string crane = fixture(b, "crane", yellow, frame);
  fixture(b, "cab", red, {slab({-11.5, 18.2}, {-9.7, 20.2}, scenery)});
  fixture(b, "cab_window", sky, {slab({-10.8, 19}, {-9.9, 19.9}, scenery)});

  const Vec hook{-0.5, 19.9};
  b.body(hook, box(1.8, 0.6, {.density = 30, .group = -1}), {.name = "trolley", .color = red});
  b.joint(JointType::prismatic, crane, "trolley", hook,
          {.name = "rail", .limit = JointLimit{-7.5, 12.5}, .motor = JointMotor{0, 8000}});
  b.drive(Key::left, "rail", -7, 4000);
  b.drive(Key::right, "rail", 7, 4000);
  const Vec way = direction(pi + 0.75);
  const Vec end = hook + 12 * way;
  std::string last;
  b.paint(steel, 0.15,
          [&] { last = add_links(b, "trolley", hanging_line(hook, end, 14), 0.13, {.density = 8, .group = -1}); });
  b.body(end + 1.3 * way, circle(1.3, {.density = b["weight"] / (pi * 1.3 * 1.3), .group = -1}),
         {.name = "ball", .color = steel});
  b.hinge(last, "ball", end);

  add_building(b, 2.6, 2, 6, brick);
  add_building(b, 10, 2, 4, orange);
  b.view(-15, -2, 20, 22);
}

void add_truck(Builder& b) {
  constexpr double radius = 0.85, spin = 16 / radius;
  b.compound({0, 2},
             {polygon({{-2.3, -0.35},
                       {2.3, -0.35},
                       {2.3, 0.3},
                       {1.2, 0.5},
                       {0.7, 1.25},
                       {-0.7, 1.25},
                       {-0.7, 0.45},
                       {-2.3, 0.45}}),
              slab({-1.4, -0.8}, {1.4, -0.3}, {.density = 8})},
             {.name = "truck", .angular_damping = 0.6, .color = red});
  b.body({0, 2}, polygon({{-0.45, 0.5}, {0.92, 0.5}, {0.56, 1.05}, {-0.45, 1.05}}, {.mask = 0}),
         {.name = "window", .color = sky});
  b.joint(JointType::weld, "truck", "window", {0.1, 2.7});
  for (const std::string wheel : {"rear", "front"}) {
    const Vec hub{wheel == "rear" ? -1.7 : 1.7, radius};
    const std::string axle = wheel + "_axle";
    b.body(hub, circle(radius, {.friction = 1.6}), {.name = wheel + "_wheel", .color = tyre});
    b.joint(JointType::wheel, "truck", wheel + "_wheel", hub,
            {.name = axle,
             .axis = {0, 1},
             .limit = JointLimit{-0.4, 0.4},
             .motor = JointMotor{0, 4},
             .spring = JointSpring{2.6, 0.6}});
    b.drive(Key::right, axle, -spin, 48);
    b.drive(Key::left, axle, spin, 48);
    b.drive(Key::down, axle, 0, 150);
  }
}

void monster_truck(Builder& b) {
  std::vector<Vec> road{{-14, 12}, {-13, 0}, {8, 0}, {13, 1.4}, {13.5, 0}};
  for (int x = 30; x <= 70; ++x) {
    const double rise = 1 - direction(2 * pi * (x - 30) / 40).x;
    road.push_back({1.0 * x, rise * (1.1 + 0.4 * direction(0.45 * x).y)});
  }
  road.insert(road.end(), {{78, 0}, {79, -6}, {93, -6}, {94, 0}, {122, 0}, {131, 2.6}, {132, 0}, {190, 0}, {191, 12}});
  std::vector<Vec> land = road;
  land.insert(land.end(), {{220, 12}, {220, -30}, {-44, -30}, {-44, 12}});
  fixture(b, "land", earth, {polygon(land, scenery)});
  std::vector<Shape> turf{chain(road, {.friction = 1})};
  for (size_t i = 0; i + 1 < road.size(); ++i)
    turf.push_back(capsule(road[i] - Vec{0, 0.16}, road[i + 1] - Vec{0, 0.16}, 0.16, scenery));
  const std::string ground = fixture(b, "road", grass, turf);

  for (int i = 0; i < 3; ++i) {
    const Shape wreck =
        polygon({{-1.1, 0}, {1.1, 0}, {1.1, 0.4}, {0.5, 0.85}, {-0.5, 0.85}, {-1.1, 0.4}}, {.density = 3});
    b.body({15.0 + 2.4 * i, 0}, wreck, {.color = std::array{teal, yellow, blue}[i]});
  }
  b.scene.fluids.push_back({.region = {{78.6, -6}, {93.4, -3}}, .density = 2});
  b.paint(wood, 0.2, [&] {
    const std::vector<Vec> hinges = hanging_line({78, -0.15}, {94, -0.15}, 14, 0.5);
    b.hinge(add_links(b, ground, hinges, 0.15, {.density = 6, .friction = 1}), ground, hinges.back());
    b.hinge(ground, b.body({108, 0.9}, box(12, 0.25, {.density = 2, .friction = 1}), {.angle = 0.13}), {108, 0.9},
            {.limit = JointLimit{-0.26, 0}});
    for (int row = 0; row < 6; ++row) {
      for (int i = 0; i < 6 - row; ++i) b.body({152 + i + row / 2.0, row + 0.5}, box(1, 1, {.density = 0.15}));
    }
  });
  fixture(b, "trestle", stone, {polygon({{107.2, 0}, {108.8, 0}, {108, 0.9}}, scenery)});
  add_flag(b, {175, 0}, yellow);
  b.label({4, 6}, "Right drives, down brakes");
  b.label({124, 6}, "Full speed!");
  b.label({175, 4}, "Finish");
  add_truck(b);
  b.scene.follow = "truck";
  b.view(-9, -4, 13, 10);
}

void add_catapult(Builder& b, Vec pivot) {
  const Shape timber{.density = 2, .group = -1};
  const std::string frame = fixture(
      b, "frame", earth,
      {capsule(pivot + Vec{-4.2, -0.95}, pivot + Vec{2.2, -0.95}, 0.25, timber),
       capsule(pivot + Vec{-1, -0.9}, pivot, 0.18, timber), capsule(pivot + Vec{1, -0.9}, pivot, 0.18, timber)});
  b.compound(pivot,
             {slab({-5, -0.15}, {0.6, 0.15}, timber), slab({-5.2, -0.15}, {-5, 0.8}, timber),
              slab({-3.7, 0}, {-3.5, 0.5}, timber)},
             {.name = "arm", .color = wood});
  const JointMotor wind_back{1.2, 1500};
  const JointMotor fire{-b["speed"] / 4.4, 20000};
  b.hinge(frame, "arm", pivot, {.name = "axle", .limit = JointLimit{-50 * pi / 180, 0}, .motor = wind_back});
  b.drive(Key::jump, "axle", fire.speed, fire.max_force);
  b.at(60, SetMotor{"axle", fire});
  b.at(100, SetMotor{"axle", wind_back});
  const Shape boulder = circle(0.6, {.density = 10, .rolling_resistance = 0.2});
  b.body(pivot + Vec{-4.35, 0.75}, boulder, {.name = "boulder", .bullet = true, .color = red});
  for (int i = 0; i < 4; ++i) b.body({pivot.x + 3.6 + 1.25 * i, 0.6}, boulder, {.bullet = true, .color = red});
}

void add_tower(Builder& b, double x, int courses) {
  b.paint(stone, 0.3, [&] {
    for (int row = 0; row < courses; ++row) {
      const double y = 0.8 * row + 0.4;
      if (row % 2 == 0) {
        for (const double side : {-0.6, 0.6}) b.body({x + side, y}, box(1.18, 0.8));
      } else {
        b.body({x, y}, box(1.18, 0.8));
        for (const double side : {-0.9, 0.9}) b.body({x + side, y}, box(0.58, 0.8));
      }
    }
  });
  b.body({x, 0.8 * courses + 0.15}, box(3, 0.3), {.color = wood});
  b.body({x, 0.8 * courses + 0.3}, polygon({{-1.5, 0}, {1.5, 0}, {0, 2.4}}, {.density = 0.4}), {.color = blue});
}

void siege(Builder& b) {
  lawn(b, 90);
  add_catapult(b, {-11, 1.2});
  add_tower(b, 3, 9);
  add_tower(b, 12, 13);
  b.paint(stone, 0.3, [&] {
    for (int row = 0; row < 5; ++row) {
      for (int i = 0; i < 5; i += row == 4 ? 2 : 1) b.body({5.1 + 1.2 * i, 0.8 * row + 0.4}, box(1.18, 0.8));
    }
  });
  b.body({7.5, 4.9}, capsule({0, -0.45}, {0, 0.45}, 0.45), {.name = "king", .color = yellow});
  b.label({0, 1.7}, "the king", "king");
  b.label({-8, -1.5}, "Space fires. Drag a boulder into the cup.");
  b.view(-16.5, -3, 18, 16);
}

void chain_reaction(Builder& b) {
  const std::string room = b.bin(22, 21);
  const Shape smooth{.friction = 0.1};
  fixture(b, "shelves", wood,
          {polygon({{-11, 19.7}, {-5, 17.7}, {6.3, 17.7}, {6.3, 18}, {-5, 18}, {-11, 20}}),
           polygon({{11, 16.3}, {4, 14}, {-6.5, 14}, {-6.5, 13.7}, {4, 13.7}, {11, 16}}),
           polygon({{-5.8, 12.6}, {-5.8, 9.9}, {3, 7.3}, {3, 7.6}, {-5.5, 10.1}, {-5.5, 12.6}}, smooth),
           slab({0.5, 0}, {0.8, 3.2})});
  b.body({-10.3, 20.3}, circle(0.45), {.name = "starter", .color = red});
  for (int i = 0; i < 9; ++i)
    b.body({i - 3.0, 18.75}, box(0.22, 1.5, {.friction = 0.4}), {.color = rainbow[i % rainbow.size()]});
  b.body({6.1, 18.5}, circle(0.5), {.name = "runner", .color = red});
  for (int i = 0; i < 8; ++i) {
    const double height = 1.5 + 0.1 * i;
    b.body({2.0 - i, 14 + height / 2}, box(0.15 * height, height, {.density = 1 + 0.2 * i, .friction = 0.4}),
           {.color = rainbow[i % rainbow.size()]});
  }
  b.body({-6.35, 14.55}, circle(0.55, {.density = 3}), {.name = "weight", .color = red});

  // The weight falls into the bucket, which lifts the gate.
  const Shape light{.density = 1};
  b.compound(
      {-8, 10.6},
      {slab({-1.7, 0}, {1.7, 0.2}, light), slab({-1.7, 0.2}, {-1.5, 1.6}, light), slab({1.5, 0.2}, {1.7, 1.6}, light)},
      {.name = "bucket", .color = steel});
  b.body({-1.5, 10.25}, box(0.3, 2.4, {.density = 2.2, .friction = 0}), {.name = "gate", .color = steel});
  b.joint(JointType::prismatic, room, "bucket", {-8, 10.6}, {.axis = {0, 1}});
  b.joint(JointType::prismatic, room, "gate", {-1.5, 10.25}, {.axis = {0, 1}, .limit = JointLimit{0, 1.6}});
  b.add({.type = JointType::pulley,
         .bodies = {"bucket", "gate"},
         .anchors = {{{-8, 10.8}, {-1.5, 11.45}}},
         .ground_anchors = {{{-8, 13.3}, {-1.5, 13.3}}}});
  for (int i = 0; i < 24; ++i) {
    const int row = i / 6;
    b.body({-5.05 + 0.6 * (i % 6), 10.4 + 0.6 * row - 0.175 * (i % 6)}, circle(0.27, {.density = 0.5, .friction = 0.1}),
           {.color = rainbow[(i + row) % rainbow.size()]});
  }
  b.compound({4.2, 5.2}, {box(3.6, 0.18, {.density = 0.3}), box(0.18, 3.6, {.density = 0.3})},
             {.name = "mill", .angular_damping = 0.3, .color = cream});
  b.hinge(room, "mill", {4.2, 5.2});
  b.scene.fluids.push_back({.region = {{0.8, 0}, {11, 2.6}}});
}

void platformer(Builder& b) {
  const Shape level =
      tile_grid({"#..........................................#", "#..........................................#",
                 "#..........................................#", "#..........................................#",
                 "#..........................................#", "#......#######.............................#",
                 "#............................######........#", "#..........................................#",
                 "#..........................................#", "#..........................................#",
                 "#..........................................#", "#..........................................#",
                 "#......................#####...............#", "#......................#####...............#",
                 "############################################"},
                1);
  b.paint(grass, 0, [&] {
    b.body({-22, -1}, level, {.name = "level", .type = BodyType::static_body});
    b.fixed({}, polygon({{-4, 0}, {1, 0}, {1, 2}}));
    for (int i = 0; i < 7; ++i) b.fixed({6.3 + 0.6 * i, (1.75 - 0.25 * i) / 2}, box(0.6, 1.75 - 0.25 * i));
  });
  b.paint(wood, 0.15, [&] {
    for (int i = 1; i <= 4; ++i) b.fixed({-18.5, 2.25 * i - 0.1}, box(4, 0.2, {.one_way = {0, 1}}));
  });
  shuttle(b, b.body({-6, 8.3}, box(3, 0.4), {.name = "ferry", .type = BodyType::kinematic, .color = sky}), {2.75, 0},
          240);
  shuttle(b, b.body({15, 0.2}, box(3, 0.4), {.name = "lift", .type = BodyType::kinematic, .color = sky}), {0, 1.9},
          240);
  for (const Vec at : {Vec{-9, 0.5}, Vec{-7.5, 0.5}, Vec{-7.5, 1.5}, Vec{10, 8.5}})
    b.body(at, box(1, 1), {.color = wood});
  b.body({-11, 9.5}, circle(0.5, {.rolling_resistance = 0.05}), {.color = yellow});
  b.body({-13, 0.82}, capsule({0, -0.4}, {0, 0.4}, 0.4), {.name = "player", .type = BodyType::kinematic, .color = red});
  b.scene.characters.push_back({.body = "player"});
  fixture(b, "earth", earth, {slab({-40, -20}, {40, -1}, scenery)});
  add_flag(b, {8, 8}, red);
  b.label({-12.5, 4.5}, "Arrows walk, Space jumps");
  b.label({-18.5, 10.5}, "Down drops through");
  b.label({8.5, 11.5}, "Goal");
  b.scene.follow = "player";
  b.view(-22, -3, -3, 12);
}

}  // namespace

std::vector<Recipe> showpieces() {
  return {
      {"wrecking_yard",
       wrecking_yard,
       "Left and right run the trolley. Swing the ball, or drag it, until nothing stands.",
       {{"weight", 90, 10, 400, false}}},
      {"monster_truck", monster_truck,
       "Right and left drive, and down brakes: over wrecks, hills, a bridge, a seesaw and a jump."},
      {"siege",
       siege,
       "Hold Space to fire, then drag the next boulder into the cup. Unseat the king.",
       {{"speed", 15, 8, 24, false}}},
      {"chain_reaction", chain_reaction,
       "One ball sets off all the rest. Rewind, take a domino away, and see how far it gets."},
      {"platformer", platformer,
       "Left and right walk, Space jumps, and down drops through. Reach the flag by the ferry or the lift."},
  };
}

}  // namespace topple::scenes::built_in
