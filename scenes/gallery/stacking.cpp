// Things that stand until they are knocked over.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void pyramid(Builder& b) {
  const int rows = b.count("rows");
  b.ground(10.0 * rows + 60);
  add_pyramid(b, rows);
  b.view(-0.75 * rows - 1, -1, 0.75 * rows + 1, 1.15 * rows + 1);
}

void brick_wall(Builder& b) {
  const int rows = b.count("rows"), columns = b.count("columns");
  const double half = 0.6 * columns;
  b.bin(2 * half + 36, 0.6 * rows + 6);
  for (int row = 0; row < rows; ++row) {
    // Every other course begins and ends with half a brick.
    for (int i = 0; i < columns + row % 2; ++i) {
      const double left = std::max(-half, -half + 1.2 * i - 0.6 * (row % 2));
      const double right = std::min(half, -half + 1.2 * (i + 1) - 0.6 * (row % 2));
      b.paint(colors::brick, 0.3, [&] {
        b.body({(left + right) / 2, 0.6 * row + 0.3}, box(right - left - 0.02, 0.6));
      });
    }
  }
  b.body({-half - 15, 1}, circle(1, {.density = 12, .rolling_resistance = 0.05}),
         {.name = "cannonball", .bullet = true, .color = colors::steel});
  b.view(-half - 6, -1, half + 12, 0.6 * rows + 3);
  b.at(90, SetVelocity{"cannonball", {30, 8}});
}

void dominoes(Builder& b) {
  const int count = b.count("count");
  double x = 0, height = 1;
  for (int i = 0; i < count; ++i) {
    b.body({x, height / 2}, box(0.15 * height, height, {.friction = 0.3}),
           {.name = "domino" + std::to_string(i), .color = colors::rainbow[i % colors::rainbow.size()]});
    x += 0.62 * height;
    height *= 1 + b["growth"] / 100;
  }
  b.ground(2 * (x + height) + 20, {.friction = 1});
  b.at(30, Impulse{"domino0", {0.12, 0}, Vec{0, 0.95}});
  b.view(-2, -1, x + height + 1, 2 * height + 1);
}

void card_house(Builder& b) {
  const int floors = b.count("floors");
  const double radius = 0.03, flat = 0.05;
  const Vec lean = 2 * direction(pi / 2 - 0.36);
  const double pitch = 2 * (lean.x + radius) + 0.16, storey = lean.y + 2 * radius + flat;
  const Shape card{.friction = 0.9};
  b.ground(pitch * floors + 40, card);
  for (int floor = 0; floor < floors; ++floor) {
    for (int i = 0; i < floors - floor; ++i) {
      const Vec base{(i - (floors - floor - 1) / 2.0) * pitch, floor * storey};
      for (const double side : {-1.0, 1.0}) {
        const Vec half{-side * lean.x / 2, lean.y / 2};
        b.body(base + Vec{side * (lean.x / 2 + radius), lean.y / 2 + radius}, capsule(-half, half, radius, card));
      }
      if (i > 0) b.body(base + Vec{-pitch / 2, storey - flat / 2}, box(pitch - 0.004, flat, card));
    }
  }
  b.view(-0.7 * pitch * floors, -0.5, 0.7 * pitch * floors, storey * floors + 1);
}

void arch(Builder& b) {
  const int stones = b.count("stones");
  const double inner = 7, outer = inner + b["thickness"];
  b.ground(80, {.friction = 0.8});
  for (int i = 0; i < stones; ++i) {
    const Vec from = direction(pi * i / stones), to = direction(pi * (i + 1) / stones);
    const Vec middle = (from + to) * ((inner + outer) / 4);
    const Shape stone = polygon(
        {from * inner - middle, from * outer - middle, to * outer - middle, to * inner - middle}, {.friction = 0.8});
    b.paint(2 * i + 1 == stones ? colors::orange : colors::stone, 0.25, [&] { b.body(middle, stone); });
  }
  b.view(-outer - 2, -1, outer + 2, outer + 2);
}

void overhang(Builder& b) {
  const int planks = b.count("planks");
  b.bin(30, 12);
  b.fixed({-6, 2}, box(8, 4));
  // The k-th plank from the top may jut 1 / 2k of its length past the one below; 0.9 of that leaves a margin.
  double end = -2;
  for (int k = planks; k > 0; --k) {
    end += 0.9 * 6 / (2 * k);
    b.paint(colors::wood, 0.3, [&] { b.body({end - 3, 4.2 + 0.4 * (planks - k)}, box(6, 0.4)); });
  }
  b.view(-11, -1, end + 3, 7 + 0.4 * planks);
}

void tumbler(Builder& b) {
  const int count = b.count("count");
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double half = 0.4 * columns + 1.5;
  std::vector<Shape> walls = hollow_square(half, 0.6, {.density = 5});
  walls.push_back(box(1.2, 0.4, {.center = {half - 0.6, 0}}));
  walls.push_back(box(1.2, 0.4, {.center = {0.6 - half, 0}}));
  b.compound({}, walls, {.name = "drum"});
  const double torque = 100.0 * (count + 20) * half;
  b.hinge(b.pivot({}), "drum", {}, {.name = "axle", .motor = JointMotor{b["speed"], torque}});
  b.drive(Key::left, "axle", 1.5, torque);
  b.drive(Key::right, "axle", -1.5, torque);
  pour_debris(b, count, columns, {0, -0.32 * (columns - 1)}, 0.8);
  b.view(-1.6 * half, -1.6 * half, 1.6 * half, 1.6 * half);
}

}  // namespace

std::vector<Recipe> stacking_scenes() {
  return {
      {"pyramid", pyramid, "Drag a box out of the bottom row, or shoot at the top.", {{"rows", 20, 1, 200}}},
      {"brick_wall",
       brick_wall,
       "A cannonball flies after a moment. Watch the wall wake, and fall asleep again.",
       {{"rows", 16, 1, 60}, {"columns", 8, 1, 40}}},
      {"dominoes",
       dominoes,
       "Each is a little taller than the last. Raise the growth, in per cent, and restart.",
       {{"count", 24, 2, 40}, {"growth", 6, 0, 10, false}}},
      {"card_house", card_house, "Only friction holds it up. Pull out one card.", {{"floors", 5, 1, 10}}},
      {"arch",
       arch,
       "No mortar. Find the thinnest arch that stands, or lift the keystone.",
       {{"stones", 17, 3, 41}, {"thickness", 1.6, 0.3, 4, false}}},
      {"overhang",
       overhang,
       "The top plank is wholly past the table's edge. Drop something on its tip.",
       {{"planks", 8, 1, 16}}},
      {"tumbler",
       tumbler,
       "A motor turns the drum. The left and right keys spin it faster.",
       {{"count", 400, 1, 5000}, {"speed", 0.4, -2, 2, false}}},
  };
}

}  // namespace topple::scenes::built_in
