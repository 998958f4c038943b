// What a simulation shows of itself, in doubles whatever its number type.
#pragma once

#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// Bodies, and joints, are numbered in the order of their creation, the scene's own first. None is reused.
using Slot = uint32_t;
inline constexpr Slot no_slot = 0xffffffff;

struct BodyView {
  Vec position;
  double angle = 0;
  Vec rotation{1, 0};  ///< (cos, sin)
  Vec center;          ///< Of mass, in the world.
  Vec velocity;
  double angular_velocity = 0;
  float sleep_progress = 0;
  BodyType type = BodyType::static_body;
  bool exists = false;  ///< False once destroyed.
  bool awake = false;
  bool enabled = false;
  bool direct = false;  ///< Its island got more than the world's `substeps`.
  int substeps = 0;     ///< What its island got.
  EffortReason effort_reason = EffortReason::none;
};

/// A convex piece of a shape, in its body's frame: a circle has one point, a capsule or segment two.
struct PartView {
  Slot body = no_slot;
  uint32_t shape = 0;  ///< The index in its body.
  bool sensor = false;
  double radius = 0;
  int count = 0;
  std::array<Vec, max_polygon_points> points;  ///< Anticlockwise.
};

struct ContactView {
  struct Point {
    Vec position;
    double separation = 0;
    double impulse = 0;
  };
  std::array<Slot, 2> bodies{no_slot, no_slot};
  std::array<uint32_t, 2> shapes{};
  Vec normal;  ///< From the first to the second.
  int count = 0;
  std::array<Point, 2> points;
  double friction_impulse = 0;
  bool awake = false;
};

struct JointView {
  Slot slot = no_slot;  ///< `no_slot` for the joint of a `Grab`.
  JointType type = JointType::revolute;
  std::array<Slot, 2> bodies{no_slot, no_slot};
  std::array<Vec, 2> anchors;
  Vec axis;
  std::array<Vec, 2> ground_anchors;
  Vec target;  ///< Of a mouse joint.
  double angle = 0, translation = 0;
  Vec force;
  double torque = 0;
  double error = 0;  ///< m
};

/// A `DebugShape`.
struct DebugShapeView {
  DebugShapeType type = DebugShapeType::line;
  uint32_t layer = 0, color = 0;
  int count = 0;
  std::array<Vec, max_polygon_points> points;
  double radius = 0;
  Slot body = no_slot, joint = no_slot;
  uint32_t number = 0;  ///< The island, or a tree node's depth.
  DebugRole role = DebugRole::part;
  TreeKind tree = TreeKind::static_shapes;
  Slot other_body = no_slot;
  uint32_t shape = 0;  ///< The index in `body`.
  double separation = 0, impulse = 0;
  Vec force;
};

struct EventView {
  EventType type = EventType::contact_begin;
  std::array<Slot, 2> bodies{no_slot, no_slot};  ///< Sleep and wake have one. A sensor comes first.
  Slot joint = no_slot;
  Vec point, normal;  ///< Of a hit or a break.
  double speed = 0, impulse = 0;
};

/// How sound the present state is.
struct Health {
  double kinetic_energy = 0;    ///< J
  double potential_energy = 0;  ///< J, of gravity, zero at the origin.
  double overlap = 0;           ///< m; the deepest.
  double joint_error = 0;       ///< m; the largest.
  double energy() const { return kinetic_energy + potential_energy; }
};

struct Profile {
  Stats stats;
  double step_ms = 0;                          ///< Wall time inside the last `World::step`.
  std::array<double, phase_count> phase_ms{};  ///< Zero unless `SimulationOptions::profile`.
};

struct RayHit {
  Slot body = no_slot;
  Vec point, normal;
};

struct Pick {
  Slot body = no_slot;
  uint32_t shape = 0;
};

}  // namespace topple::scenes
