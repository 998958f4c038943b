// Plain geometry in doubles, by brute force, to hold the engine's against; and random shapes to try it on.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "lab.hpp"

namespace topple::lab {

/// What the number type can be held to, in metres, for shapes some tens of metres from the origin.
inline constexpr double grain = TOPPLE_FIXED ? 6e-4 : 1e-4;

inline Point minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point times(Point a, double scale) { return {a.x * scale, a.y * scale}; }
inline double wedge(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double inner(Point a, Point b) { return a.x * b.x + a.y * b.y; }

inline double distance_to_edge(Point p, Point a, Point b) {
  const Point edge = minus(b, a);
  const double square = inner(edge, edge);
  return p.distance_to(a + times(edge, square == 0 ? 0 : std::clamp(inner(minus(p, a), edge) / square, 0.0, 1.0)));
}

/// Any simple outline, a line or a point, grown by a radius.
struct Figure {
  std::vector<Point> points;
  double radius = 0;

  Point at(size_t i) const { return points[i % points.size()]; }
  double area() const {
    double twice = 0;
    for (size_t i = 0; i < points.size(); ++i) twice += wedge(at(i), at(i + 1));
    return twice / 2;
  }
  bool surrounds(Point p) const {
    bool inside = false;
    for (size_t i = 0; i < points.size() && points.size() > 2; ++i) {
      const Point a = at(i), b = at(i + 1);
      if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
    }
    return inside;
  }
  /// Negative inside.
  double distance_to(Point p) const {
    double least = HUGE_VAL;
    for (size_t i = 0; i < points.size(); ++i) least = std::min(least, distance_to_edge(p, at(i), at(i + 1)));
    return (surrounds(p) ? -least : least) - radius;
  }
  Figure moved(Point by, double angle = 0) const {
    Figure result = *this;
    for (Point& p : result.points) p = p.turned(angle) + by;
    return result;
  }
  std::vector<Vec2> corners() const { return {points.begin(), points.end()}; }
};

/// Between two convex figures; where they overlap, minus the least move that parts them.
inline double gap_between(const Figure& a, const Figure& b) {
  double parted = -HUGE_VAL, nearest = HUGE_VAL;
  for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for (size_t i = 0; i < one->points.size(); ++i) {
      const Point edge = minus(one->at(i + 1), one->at(i));
      double least = HUGE_VAL;
      for (const Point p : other->points) {
        nearest = std::min(nearest, distance_to_edge(p, one->at(i), one->at(i + 1)));
        least = std::min(least, wedge(minus(p, one->at(i)), edge));
      }
      if (one->points.size() > 1) parted = std::max(parted, least / edge.distance_to({}));
    }
  }
  const bool cores_cross = parted < 0 && a.points.size() + b.points.size() > 3;
  return (cores_cross ? parted : nearest) - a.radius - b.radius;
}

inline Dice rolled_dice() { return Dice(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<unsigned>()))); }
inline Point random_point(Dice& dice, double most) { return {dice.between(-most, most), dice.between(-most, most)}; }

/// Corners in order of their angle round the origin, so the outline is simple.
inline Figure random_star(Dice& dice, int corners, double least, double most) {
  Figure figure;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * half_turn * (i + dice.between(0, 0.45)) / corners;
    figure.points.push_back(point_of(Point{dice.between(least, most), 0}.turned(angle)));
  }
  return figure;
}

/// A circle, capsule, segment or convex polygon near the origin.
inline Figure random_convex(Dice& dice) {
  const double size = dice.between(0.2, 1.5);
  const int corners = 1 + dice.below(dice.below(2) == 0 ? 4 : 8);
  Figure figure = random_star(dice, corners, size, size);
  if (corners == 4 && dice.below(2) == 0) figure.points = {{-size, -0.5}, {size, -0.5}, {size, 0.5}, {-size, 0.5}};
  if (corners == 1 || dice.below(2) == 0) figure.radius = dice.between(0.05, 0.6);
  return figure;
}

/// A figure as the engine takes it.
class Form {
public:
  explicit Form(const Figure& figure) : corners_(figure.corners()), radius_(to_real(figure.radius)) {}
  operator Geometry() const {
    if (corners_.size() > 2) return polygon(corners_, radius_);
    return corners_.size() == 1 ? circle(radius_, corners_[0]) : capsule(corners_[0], corners_[1], radius_);
  }

private:
  std::vector<Vec2> corners_;
  Real radius_;
};

/// A body's parts, in the world.
inline std::vector<Figure> figures_of(const World& world, BodyId body) {
  const BodyState state = *world.state(body);
  std::vector<Figure> figures;
  world.each_part(body, [&](const Part& part) {
    Figure figure{{}, to_double(part.radius)};
    for (int i = 0; i < part.count; ++i) figure.points.push_back(point_of(part.points[i]));
    figures.push_back(figure.moved(point_of(state.position), to_double(state.angle)));
  });
  return figures;
}

inline ShapeId first_shape_of(const World& world, BodyId body) {
  ShapeId first;
  world.each_shape(body, [&](ShapeId shape) { first = first ? first : shape; });
  return first;
}

inline std::vector<uint8_t> saved(const World& world) {
  std::vector<uint8_t> bytes(world.saved_size());
  EXPECT_EQ(*world.save(bytes), bytes.size());
  return bytes;
}

inline std::vector<uint8_t> snapshot_of(const World& world) {
  std::vector<uint8_t> bytes(world.snapshot_size());
  EXPECT_EQ(*world.snapshot(bytes), bytes.size());
  return bytes;
}

inline void build_pyramid(Lab& lab, int rows) {
  lab.ground();
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) lab.add({.position = {i + row / 2.0 - rows / 2.0, row + 0.5}}, slab(1, 1));
  }
}

/// Not a number in float, and the one value that fixed point refuses.
inline const Real no_number = to_real(NAN);

}  // namespace topple::lab
