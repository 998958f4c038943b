// Builds small worlds from doubles and keeps every body's path, so that a test can compare it with what physics gives.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "topple/topple.hpp"

namespace topple::lab {

inline constexpr double g = 10;
inline constexpr double hertz = 60;
inline constexpr double half_turn = 3.14159265358979323846;

struct Point {
  double x = 0;
  double y = 0;

  operator Vec2() const { return {to_real(x), to_real(y)}; }
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point turned(double angle) const {
    return {x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)};
  }
  double distance_to(Point other) const { return std::hypot(x - other.x, y - other.y); }
};

inline Point point_of(Vec2 vector) { return {to_double(vector.x), to_double(vector.y)}; }
inline Geometry disc(double radius) { return circle(to_real(radius)); }
inline Geometry slab(double width, double height, Point center = {}, double angle = 0) {
  return box(Point{width, height}, center, to_real(angle));
}

/// The same numbers from every standard library, which the distributions do not promise.
class Dice {
public:
  explicit Dice(unsigned seed) : bits_(seed) {}
  double between(double low, double high) { return low + (high - low) * (static_cast<double>(bits_()) / 4294967296.0); }
  int below(int count) { return static_cast<int>(between(0, count)); }

private:
  std::mt19937 bits_;
};

struct Sample : Point {
  double angle = 0;
  Point velocity;
  double spin = 0;
  bool awake = false;

  double speed() const { return velocity.distance_to({}); }
  Point at(Point local) const { return *this + local.turned(angle); }
};

using Path = std::vector<Sample>;

template <class Measure> double highest(const Path& path, Measure measure, size_t from = 0) {
  double result = -HUGE_VAL;
  for (size_t i = from; i < path.size(); ++i) result = std::max<double>(result, measure(path[i]));
  return result;
}

/// The times, in seconds, at which the measure rises through zero.
template <class Measure> std::vector<double> rises(const Path& path, Measure measure) {
  std::vector<double> times;
  for (size_t i = 1; i < path.size(); ++i) {
    const double before = measure(path[i - 1]);
    const double after = measure(path[i]);
    if (before < 0 && after >= 0) times.push_back((static_cast<double>(i) - after / (after - before)) / hertz);
  }
  return times;
}

inline double mean_gap(const std::vector<double>& times) {
  return times.size() < 2 ? HUGE_VAL : (times.back() - times.front()) / static_cast<double>(times.size() - 1);
}

/// Between half a second and two seconds.
inline double acceleration(const Path& path) { return (path.at(120).speed() - path.at(30).speed()) / 1.5; }

/// How a body starts.
struct Start {
  Point position;
  double angle = 0;
  Point velocity;
  double spin = 0;
  BodyType type = BodyType::dynamic;
  BodyOptions options;
};

class Lab {
public:
  explicit Lab(const Settings& settings = {}) : world(settings) {}
  explicit Lab(const WorldDef& def) : world(def) {}

  BodyId add(const Start& start, const Geometry& geometry, const ShapeOptions& options = {}) {
    const BodyId body = made(world.create_body({.type = start.type,
                                                .position = start.position,
                                                .angle = to_real(start.angle),
                                                .velocity = start.velocity,
                                                .angular_velocity = to_real(start.spin),
                                                .options = start.options}));
    attach(body, geometry, options);
    if (start.type != BodyType::static_body) movers.push_back(body);
    return body;
  }
  void attach(BodyId body, const Geometry& geometry, const ShapeOptions& options = {}) {
    made(world.create_shape(body, geometry, options));
  }
  BodyId fix(Point position, const Geometry& geometry, const ShapeOptions& options = {}) {
    return add({.position = position, .type = BodyType::static_body}, geometry, options);
  }
  /// Its top is at y = 0.
  BodyId ground(const ShapeOptions& options = {}) { return fix({0, -1}, slab(200, 2), options); }
  /// Four walls around the origin.
  void room(double width, const ShapeOptions& options = {}) {
    for (int side = 0; side < 4; ++side) {
      const Point center = Point{0, width / 2 + 1}.turned(side * half_turn / 2);
      fix(center, side % 2 == 0 ? slab(width + 4, 2) : slab(2, width + 4), options);
    }
  }
  /// A static body without shapes, to join things to.
  BodyId frame() { return made(world.create_body({.type = BodyType::static_body})); }
  JointId join(JointType type, const JointDef& def) { return made(world.create_joint(type, def)); }
  JointId join(JointType type, BodyId a, BodyId b, Point anchor, const JointOptions& options = {},
               Point axis = {0, 1}) {
    return join(type,
                {.body_a = a, .body_b = b, .anchor_a = anchor, .anchor_b = anchor, .axis = axis, .options = options});
  }
  JointId hinge(BodyId a, BodyId b, Point anchor, const JointOptions& options = {}) {
    return join(JointType::revolute, a, b, anchor, options);
  }

  void run(int steps) {
    if (world.step_count() == 0) observe();
    for (int i = 0; i < steps; ++i) {
      ASSERT_EQ(world.step(), Error::none);
      for (const Event& event : world.events())
        events_.push_back({event.type, static_cast<double>(world.step_count())});
      observe();
    }
  }
  /// The body's state after 0, 1, 2, ... steps.
  const Path& path(BodyId body) const { return paths_.at(body.index); }
  const Sample& end(BodyId body) const { return path(body).back(); }
  std::vector<double> steps_with(EventType type) const {
    std::vector<double> steps;
    for (const Happening& event : events_) {
      if (event.type == type) steps.push_back(event.step);
    }
    return steps;
  }

  World world;
  std::vector<BodyId> movers;

private:
  struct Happening {
    EventType type;
    double step;
  };

  template <class Id> static Id made(Result<Id> result) {
    EXPECT_TRUE(result) << describe(result.error);
    return *result;
  }
  void observe() {
    for (const BodyId body : movers) {
      const BodyState state = *world.state(body);
      const Sample sample{point_of(state.position), to_double(state.angle), point_of(state.velocity),
                          to_double(state.angular_velocity), state.awake};
      ASSERT_TRUE(std::isfinite(sample.x + sample.y + sample.angle + sample.speed() + sample.spin));
      if (paths_.size() <= body.index) paths_.resize(body.index + 1);
      paths_[body.index].push_back(sample);
    }
  }

  std::vector<Path> paths_;
  std::vector<Happening> events_;
};

/// Joules, with heights counted from `floor`, for an observer who moves along x at `drift`.
inline double energy_of(const Lab& lab, const std::vector<BodyId>& bodies, double floor, double drift = 0) {
  double energy = 0;
  for (const BodyId body : bodies) {
    const MassData mass = *lab.world.mass(body);
    const BodyState state = *lab.world.state(body);
    const double speed = point_of(state.velocity).distance_to({drift, 0});
    const double spin = to_double(state.angular_velocity);
    energy += to_double(mass.mass) * (g * (to_double(state.center.y) - floor) + speed * speed / 2) +
              to_double(mass.inertia) * spin * spin / 2;
  }
  return energy;
}

inline constexpr Settings weightless{.gravity = {0, 0}};
inline constexpr Settings restless{.sleep = false};
inline constexpr Settings adrift{.gravity = {0, 0}, .sleep = false};

}  // namespace topple::lab

/// Runs the block once for each value, and names the value in a failure.
#define FOR_EACH_VALUE(name, ...)                                      \
  for (const double name : std::initializer_list<double>{__VA_ARGS__}) \
    if (const testing::ScopedTrace trace_##name(__FILE__, __LINE__, testing::Message() << #name " = " << (name)); true)

#define EXPECT_WITHIN(share, value, right) EXPECT_NEAR(value, right, (share)*std::abs(right))
