// Each kind of joint at work.
#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {
namespace {

void ragdoll(Builder& b) {
  b.bin(22, 15);
  for (int i = 0; i < 8; ++i) b.fixed({-10.25 + 1.5 * i, 4 - 0.5 * i}, box(1.5, 8 - i));
  for (int i = 0; i < b.count("count"); ++i) add_ragdoll(b, {-9.5, 8.5 + 4 * i}, 2, -1 - i, {4, 0});
}

void bridge(Builder& b) {
  const int planks = b.count("planks");
  const double half = planks / 2.0;
  b.bin(planks + 8, 0.4 * planks + 6);
  const double deck = 0.2 * planks + 1;
  const std::string left = b.fixed({-half - 2, deck / 2}, box(4, deck));
  const std::string right = b.fixed({half + 2, deck / 2}, box(4, deck));
  const std::vector<Vec> hinges = hanging_line({-half, deck}, {half, deck}, planks, 0.06 * planks);
  b.hinge(add_links(b, left, hinges, 0.15, {.density = 4}), right, hinges.back());
  pour_debris(b, planks / 2, planks / 2, {0, deck + 3}, 2.2);
}

void crank(Builder& b) {
  const std::string ground = b.bin(14, 18);
  b.body({0, 3}, circle(2), {.name = "flywheel"});
  b.body({1.6, 3}, capsule({}, {-1.6, 6}, 0.2), {.name = "rod"});
  b.compound({0, 9}, {box(5, 0.6), box(0.3, 2.4, {.center = {-2.35, 1.5}}), box(0.3, 2.4, {.center = {2.35, 1.5}})},
             {.name = "piston"});
  b.hinge(ground, "flywheel", {0, 3}, {.name = "shaft", .motor = JointMotor{b["speed"], 2000}});
  b.hinge("flywheel", "rod", {1.6, 3});
  b.hinge("rod", "piston", {0, 9});
  b.joint(JointType::prismatic, ground, "piston", {0, 9}, {.axis = {0, 1}});
  b.drive(Key::up, "shaft", 6, 2000);
  b.drive(Key::down, "shaft", 0, 2000);
  pour_debris(b, 8, 4, {0, 10}, 1.2);
}

void springs(Builder& b) {
  b.room(22, 12);
  for (int i = 0; i < 8; ++i) {
    const double x = 2.5 * i - 8.75;
    b.rod("ceiling", b.body({x, 3}, box(1.2, 1.2)), {x, 12}, {x, 3.6},
          {.spring = JointSpring{b["hertz"], i * i / 49.0}, .rest = 5});
    b.label({x, 1}, words(i * i / 49.0));
  }
}

void blob(Builder& b) {
  b.bin(22, 16);
  b.fixed({-5, 8}, box(12, 0.4), -0.3);
  b.fixed({6, 3.5}, box(10, 0.4), 0.3);
  const int beads = 20;
  const Vec center{-8, 13};
  const std::string core = b.body(center, circle(0.6));
  const auto place = [&](int i) { return center + 1.8 * direction(2 * pi * i / beads); };
  std::vector<std::string> ring;
  for (int i = 0; i < beads; ++i) ring.push_back(b.body(place(i), circle(0.26)));
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec here = place(static_cast<int>(i));
    b.rod(core, ring[i], center, here, {.spring = JointSpring{b["hertz"], 0.5}, .collide = true});
    b.rod(ring[i], ring[(i + 1) % ring.size()], here, place(static_cast<int>(i) + 1));
  }
}

void pulleys(Builder& b) {
  b.room(24, 14);
  const auto hang = [&](double x, double right_density, double ratio) {
    const std::string left = b.body({x - 2.5, 6}, box(2, 2));
    const std::string right = b.body({x + 2.5, 6}, box(2, 2, {.density = right_density}));
    b.add({.type = JointType::pulley,
           .bodies = {left, right},
           .anchors = {{{x - 2.5, 7}, {x + 2.5, 7}}},
           .ground_anchors = {{{x - 2.5, 13.5}, {x + 2.5, 13.5}}},
           .ratio = ratio});
  };
  hang(-6, 1.1, 1);
  hang(6, b["ratio"], b["ratio"]);
  b.label({-6, 12.5}, "ratio 1");
  b.label({6, 12.5}, "ratio " + words(b["ratio"]));
}

void gears(Builder& b) {
  const std::string frame = b.pivot({});
  const auto wheel = [&](Vec center, int teeth, const Joint& options) {
    const double radius = teeth / 8.0;
    return b.hinge(frame,
                   b.body(center, star(teeth, radius - 0.18, radius + 0.18, {.group = -1}),
                          {.color = teeth == 8    ? colors::red
                                    : teeth == 12 ? colors::teal
                                                  : colors::yellow}),
                   center, options);
  };
  const std::string small = wheel({-7, 0}, 8, {.motor = JointMotor{1.5, 400}});
  const std::string large = wheel({-3, 0}, 24, {});
  const std::string middle = wheel({1.5, 0}, 12, {});
  const std::string rack = b.joint(JointType::prismatic, frame, b.body({3.4, 0}, box(0.5, 9, {.group = -1})), {3.4, 0},
                                   {.axis = {0, 1}, .limit = JointLimit{-4, 4}});
  b.add({.type = JointType::gear, .ratio = 3, .joints = {small, large}});
  b.add({.type = JointType::gear, .ratio = 0.5, .joints = {large, middle}});
  b.add({.type = JointType::gear, .ratio = -1 / 1.5, .joints = {middle, rack}});
  for (int turn = 0; turn < 20; ++turn)
    b.at(120 + 240 * turn, SetMotor{small, JointMotor{turn % 2 == 0 ? -1.5 : 1.5, 400}});
  b.drive(Key::up, small, 3, 400);
  b.drive(Key::down, small, -3, 400);
  b.view(-9, -8, 5, 8);
}

void ropes(Builder& b) {
  b.room(24, 14);
  std::string last = "ceiling";
  Vec from{-5, 14};
  for (int i = 0; i < 4; ++i) {
    const Vec at{-3.5 + 1.5 * i, 12.5};
    const std::string weight = b.body(at, circle(0.45));
    b.rod(last, weight, from, at, {.limit = JointLimit{0, 2.6}, .collide = true});
    last = weight;
    from = at;
  }
  b.body({6, 11}, box(2, 1.5), {.name = "crate"});
  for (const double side : {-1.0, 1.0}) {
    b.rod("ceiling", "crate", {6 + 3 * side, 14}, {6 + side, 11.75},
          {.limit = JointLimit{0, 7 + side}, .collide = true});
  }
}

void motor_joint(Builder& b) {
  const std::string ground = b.bin(22, 12);
  b.body({-5, 5}, box(4, 0.6), {.name = "held"});
  Joint hold{.name = "hold", .spring = JointSpring{1.5, 0.8}, .max_force = 400, .max_torque = 400, .collide = true};
  b.joint(JointType::motor, ground, "held", {-5, 5}, hold);
  for (int i = 1; i <= 24; ++i) {
    Joint moved = hold;
    moved.target = 3 * direction(i * pi / 2);
    moved.target_angle = i % 2 * pi / 2;
    b.at(90 * i, SetJoint{moved});
  }
  b.compound({5, 3}, {box(5, 0.4), box(0.4, 5)}, {.name = "spun"});
  b.joint(JointType::motor, ground, "spun", {5, 3},
          {.target_angular_velocity = 1.5, .max_force = 1000, .max_torque = 100, .collide = true});
  pour_debris(b, 12, 6, {5, 8}, 1.4);
  b.label({-5, 11}, "towards a pose");
  b.label({5, 11}, "towards a speed");
}

void friction_joint(Builder& b) {
  b.scene.world.gravity = {};
  const std::string table = b.room(24, 12);
  const auto puck = [&](Vec at, Vec velocity, uint32_t color) {
    const std::string name =
        b.body(at, circle(0.5, {.friction = 0.1, .restitution = 0.9}), {.velocity = velocity, .color = color});
    b.joint(JointType::friction, table, name, at,
            {.max_force = b["force"], .max_torque = 0.3 * b["force"], .collide = true});
  };
  puck({-8, 6.05}, {24, 0}, colors::cream);
  for (int row = 0; row < 5; ++row) {
    for (int i = 0; i <= row; ++i)
      puck({3 + 0.9 * row, 6 + 1.04 * (i - row / 2.0)}, {}, colors::rainbow.at((2 * row + i) % 6));
  }
}

void soft_welds(Builder& b) {
  b.bin(16, 16);
  for (int beam = 0; beam < 3; ++beam) {
    const double y = 5 + 4 * beam;
    std::string last = b.fixed({-7.5, y}, box(1, 1));
    b.label({-5, y + 1}, beam < 2 ? "springs of " + words(b["hertz"] * (1 + beam)) + " Hz" : "rigid");
    for (int i = 0; i < 6; ++i) {
      const std::string piece = b.body({-6.25 + 1.5 * i, y}, box(1.5, 0.35));
      Joint weld;
      if (beam < 2) weld.spring = JointSpring{b["hertz"] * (1 + beam), 0.5};
      b.joint(JointType::weld, last, piece, {-7 + 1.5 * i, y}, weld);
      last = piece;
    }
  }
}

void filter_joint(Builder& b) {
  b.bin(14, 9);
  for (const double x : {-3.0, 3.0}) {
    const std::string below = b.body({x, 1}, box(3, 2));
    const std::string above = b.body({x, 7}, circle(0.7));
    if (x > 0) b.add({.type = JointType::filter, .bodies = {below, above}});
    b.label({x, 8.5}, x > 0 ? "with a filter joint" : "without");
  }
}

void breakable(Builder& b) {
  b.bin(26, 18);
  std::string last = b.fixed({-10.5, 3}, box(5, 6));
  const std::vector<Vec> hinges = hanging_line({-8, 6}, {8, 6}, 16, 1.2);
  const std::string far_bank = b.fixed({10.5, 3}, box(5, 6));
  b.hinge(add_links(b, last, hinges, 0.15, {.density = 3}), far_bank, hinges.back());
  for (Joint& joint : b.scene.joints) joint.break_force = b["strength"];
  for (int i = 0; i < 3; ++i) {
    const Shape crate = box(1 + 0.6 * i, 1 + 0.6 * i, {.density = 1.0 + 6 * i * i});
    b.at(30 + 120 * i,
         CreateBody{{.name = "load" + std::to_string(i), .position = {3.0 - 2.5 * i, 9}, .shapes = {crate}}});
  }
}

void crane(Builder& b) {
  b.bin(26, 16);
  const std::string mast = b.fixed({-9, 3}, box(1, 6));
  const Vec root{-9, 6}, tip{2, 11};
  b.body(root, capsule({}, tip - root, 0.25), {.name = "boom"});
  b.hinge(mast, "boom", root, {.name = "luff", .limit = JointLimit{-0.5, 0.8}, .motor = JointMotor{0, 20000}});
  b.body({2, 7}, circle(0.9, {.density = 4}), {.name = "ball", .linear_damping = 0.1});
  b.rod("boom", "ball", tip, {2, 7},
        {.name = "winch",
         .limit = JointLimit{1.5, 12},
         .motor = JointMotor{0, 3000},
         .spring = JointSpring{0, 0},
         .collide = true});
  b.at(30, SetMotor{"winch", JointMotor{2, 3000}});
  b.at(150, SetMotor{"winch", JointMotor{0, 3000}});
  b.drive(Key::left, "luff", 0.4, 20000);
  b.drive(Key::right, "luff", -0.4, 20000);
  b.drive(Key::up, "winch", -3, 3000);
  b.drive(Key::down, "winch", 3, 3000);
  add_pyramid(b, 5, {7, 0});
}

}  // namespace

std::vector<Recipe> joint_scenes() {
  return {
      {"ragdoll", ragdoll, "Hinges with limits and a little friction. Pick it up by a foot.", {{"count", 1, 1, 8}}},
      {"bridge", bridge, "Hinged planks under a load. Pull the middle down and let go.", {{"planks", 24, 4, 100}}},
      {"crank",
       crank,
       "A motor, two hinges and a slider. Up speeds the motor; down stops it.",
       {{"speed", 2, -6, 6, false}}},
      {"springs",
       springs,
       "The damping ratio rises from 0 on the left to 1 on the right.",
       {{"hertz", 0.8, 0.3, 8, false}}},
      {"blob", blob, "A soft body made of rods and springs. Throw it at a wall.", {{"hertz", 3, 1, 10, false}}},
      {"pulleys",
       pulleys,
       "On the left the heavier box wins. On the right the ratio balances unequal weights.",
       {{"ratio", 2, 0.5, 4, false}}},
      {"gears", gears, "Gear joints tie three wheels and a rack together. Up and down run the motor."},
      {"ropes", ropes, "Ropes are slack until they reach their length. Lift a weight and drop it."},
      {"motor_joint", motor_joint, "One joint drives towards a pose, the other towards a speed. Push against them."},
      {"friction_joint",
       friction_joint,
       "A billiard table from above, where joints stand in for the cloth.",
       {{"force", 0.8, 0, 10, false}}},
      {"soft_welds", soft_welds, "A rigid beam above two springy ones. Twang them.", {{"hertz", 12, 2, 30, false}}},
      {"filter_joint", filter_joint, "A joint keeps the right-hand pair from colliding, and does nothing else."},
      {"breakable",
       breakable,
       "Ever heavier crates land until a hinge breaks. Change its strength, in newtons.",
       {{"strength", 2500, 100, 20000, false}}},
      {"crane", crane, "Motors changed while running: left and right tilt the boom, up and down work the winch."},
  };
}

}  // namespace topple::scenes::built_in
