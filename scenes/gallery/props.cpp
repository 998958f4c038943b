#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {

void add_pyramid(Builder& b, int rows, Vec base) {
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) b.body(base + Vec{i - (rows - row - 1) / 2.0, row + 0.5}, box(1, 1));
  }
}

void add_ragdoll(Builder& b, Vec feet, double scale, int group, Vec velocity) {
  const double stiffness = 0.02 * scale * scale * scale;
  const auto bone = [&](const std::string& parent, Vec from, Vec to, double radius) {
    const Shape shape = capsule({}, (to - from) * scale, radius * scale, {.friction = 0.3, .group = group});
    std::string name = b.body(feet + from * scale, shape, {.velocity = velocity});
    if (!parent.empty()) {
      b.hinge(parent, name, feet + from * scale, {.limit = JointLimit{-0.9, 0.9}, .motor = JointMotor{0, stiffness}});
    }
    return name;
  };
  const std::string torso = bone("", {0, 0.9}, {0, 1.4}, 0.14);
  bone(torso, {0, 1.58}, {0, 1.68}, 0.12);
  for (const double side : {-1.0, 1.0}) {
    const Vec knee{0.12 * side, 0.48}, elbow{0.36 * side, 1.18};
    bone(bone(torso, {0.06 * side, 0.88}, knee, 0.07), knee, {0.14 * side, 0.08}, 0.06);
    bone(bone(torso, {0.14 * side, 1.4}, elbow, 0.05), elbow, {0.48 * side, 0.92}, 0.05);
  }
}

void add_car(Builder& b, Vec ground, double top_speed, double suspension_hertz) {
  const double radius = 0.45, spin = top_speed / radius;
  const JointMotor coast{0, 0.4};
  const Shape shell =
      polygon({{-1.6, -0.3}, {1.6, -0.3}, {1.6, 0.05}, {0.2, 0.6}, {-1, 0.6}, {-1.6, 0.2}}, {.density = 1.5});
  b.body(ground + Vec{0, 0.95}, shell, {.name = "car"});
  for (const std::string wheel : {"rear", "front"}) {
    const Vec hub = ground + Vec{wheel == "rear" ? -1.15 : 1.15, radius};
    const std::string axle = wheel + "_axle";
    b.body(hub, circle(radius, {.density = 1.5, .friction = 1.5}), {.name = wheel + "_wheel"});
    b.joint(JointType::wheel, "car", wheel + "_wheel", hub,
            {.name = axle,
             .axis = {0, 1},
             .limit = JointLimit{-0.25, 0.25},
             .motor = JointMotor{-spin / 2, 6},
             .spring = JointSpring{suspension_hertz, 0.7}});
    b.at(120, SetMotor{axle, coast});
    b.drive(Key::right, axle, -spin, 9);
    b.drive(Key::left, axle, spin, 9);
    b.drive(Key::down, axle, 0, 30);
  }
}

std::string add_links(Builder& b, std::string start, const std::vector<Vec>& points, double radius,
                      const Shape& material) {
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec half = (points[i + 1] - points[i]) * 0.5;
    const Vec end = half * (1 - radius / length(half));
    std::string link = b.body(points[i] + half, capsule(-end, end, radius, material));
    b.hinge(start, link, points[i]);
    start = std::move(link);
  }
  return start;
}

std::vector<Vec> hanging_line(Vec from, Vec to, int count, double sag) {
  std::vector<Vec> points;
  for (int i = 0; i <= count; ++i) {
    const double along = static_cast<double>(i) / count;
    points.push_back(from + (to - from) * along - Vec{0, 4 * sag * along * (1 - along)});
  }
  return points;
}

void add_land_below(Builder& b, std::vector<Vec> ground, double bottom) {
  // A margin keeps the outline from folding back on a wall at either end.
  const Vec left = ground.front() - Vec{1, 0}, right = ground.back() + Vec{1, 0};
  ground.insert(ground.end(), {right, {right.x, bottom}, {left.x, bottom}, left});
  b.body({}, polygon(std::move(ground), {.mask = 0}), {.name = "land", .type = BodyType::static_body});
}

std::vector<Shape> hollow_square(double half, double thickness, const Shape& material) {
  std::vector<Shape> walls;
  for (int side = 0; side < 4; ++side) {
    const double span = 2 * (half + thickness);
    walls.push_back(side % 2 == 0 ? box(thickness, span, material) : box(span, thickness, material));
    walls.back().center = (half + thickness / 2) * direction(side * pi / 2);
  }
  return walls;
}

Shape debris(int index, double scale, const Shape& material) {
  switch (index % 4) {
    case 0: return circle(0.3 * scale, material);
    case 1: return capsule({-0.17 * scale, 0}, {0.17 * scale, 0}, 0.17 * scale, material);
    case 2: return box(0.48 * scale, 0.48 * scale, material);
    default: return regular_polygon(3 + index / 4 % 5, 0.34 * scale, material);
  }
}

void pour(Builder& b, int count, int columns, double pitch, Vec base, Callback<std::vector<Shape>(int)> shapes) {
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const Vec cell{i % columns - (columns - 1) / 2.0 + scatter(i, 100, -0.08, 0.08), static_cast<double>(row)};
    b.compound(base + cell * pitch, shapes(i), {.angle = scatter(i, 101, -3, 3)});
  }
}

void pour_debris(Builder& b, int count, int columns, Vec base, double scale) {
  pour(b, count, columns, 0.8 * scale, base, [&](int i) { return std::vector{debris(i, scale)}; });
}

void shuttle(Builder& b, const std::string& body, Vec velocity, int steps_each_way) {
  const int legs = 36000 / steps_each_way;
  for (int leg = 0; leg < legs; ++leg)
    b.at(leg * steps_each_way, SetVelocity{body, leg % 2 == 0 ? velocity : -velocity});
  b.at(legs * steps_each_way, SetVelocity{body, {}});
}

}  // namespace topple::scenes::built_in
