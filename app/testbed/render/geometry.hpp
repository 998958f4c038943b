// Points, poses and boxes as the testbed handles them: in doubles, whatever the engine's number type.
#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>
#include <utility>

namespace testbed {

using Point = glm::dvec2;

inline Point direction_of(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline double angle_of(Point v) { return std::atan2(v.y, v.x); }
inline Point left_of(Point v) { return {-v.y, v.x}; }
/// `rotation` is (cos, sin).
inline Point rotate(Point v, Point rotation) { return v * rotation.x + left_of(v) * rotation.y; }

inline double distance_to_segment(Point p, Point a, Point b) {
  const Point along = b - a;
  const double squared = glm::dot(along, along);
  return glm::distance(p, a + along * (squared > 0 ? glm::clamp(glm::dot(p - a, along) / squared, 0.0, 1.0) : 0.0));
}

struct Placement {
  Point position{0, 0};
  Point rotation{1, 0};

  Point to_world(Point local) const { return position + rotate(local, rotation); }
  Point to_local(Point world) const { return rotate(world - position, {rotation.x, -rotation.y}); }
};

/// Starts empty.
struct Bounds {
  Point low{std::numeric_limits<double>::infinity()};
  Point high{-std::numeric_limits<double>::infinity()};

  static Bounds between(Point a, Point b) { return {glm::min(a, b), glm::max(a, b)}; }
  bool empty() const { return !(low.x <= high.x && low.y <= high.y); }
  Point center() const { return (low + high) / 2.0; }
  Point size() const { return high - low; }
  Bounds grown(double margin) const { return {low - margin, high + margin}; }
  bool contains(Point p) const { return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y; }
  bool overlaps(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  void add(Point p, double radius = 0) {
    low = glm::min(low, p - radius);
    high = glm::max(high, p + radius);
  }
  void add(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

}  // namespace testbed
