// What a world tells its game: states, events, query results and what a debug view draws.
#pragma once

#include "topple/definitions.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

struct BodyState {
  Vec2 position;   ///< Of the origin.
  Real angle = 0;  ///< -pi to pi.
  Vec2 rotation;   ///< (cos, sin) of the angle.
  Vec2 center;     ///< Of mass, in the world.
  Vec2 velocity;   ///< Of the centre of mass.
  Real angular_velocity = 0;
  Real sleep_progress = 0;  ///< 0 while it moves, 1 once it has been still for long enough to sleep.
  BodyType type = BodyType::static_body;
  bool awake = false;
  bool enabled = false;
  bool direct = false;  ///< Its island got more than `Settings::substeps` when it was last solved.
  uint32_t user_data = 0;
  int substeps = 0;                                 ///< What its island got when it was last solved; 0 if it never was.
  EffortReason effort_reason = EffortReason::none;  ///< Why that was more than `Settings::substeps`.
};

struct JointState {
  JointType type = JointType::revolute;
  BodyId body_a, body_b;
  Vec2 anchor_a, anchor_b;  ///< In the world.
  Vec2 axis;                ///< In the world.
  Vec2 ground_a, ground_b;
  Real angle = 0;        ///< Counts whole turns.
  Real translation = 0;  ///< Along the axis, or the length of a distance joint.
  Vec2 force;            ///< On the second body, in the last step.
  Real torque = 0;
  Real error = 0;  ///< m by which its rigid part is violated.
};

/// One convex piece of a shape, in its body's frame: a circle has one point, a capsule or segment two.
struct Part {
  ShapeId shape;
  BodyId body;
  bool sensor = false;
  Real radius = 0;
  int count = 0;
  Vec2 points[max_polygon_points];  ///< Anticlockwise.
};

struct ContactPoint {
  Vec2 position;
  Real separation = 0;  ///< m; negative is overlap.
  Real impulse = 0;     ///< N s along the normal, over the last step.
};

struct ContactState {
  ShapeId shape_a, shape_b;
  BodyId body_a, body_b;
  Vec2 normal;  ///< From a to b.
  int count = 0;
  ContactPoint points[2];
  Real friction_impulse = 0;
  bool awake = false;
};

/// Handles in an end event may be stale, so the objects' user data comes along.
struct Event {
  EventType type = EventType::contact_begin;
  BodyId body_a, body_b;     ///< Sleep and wake have only `body_a`.
  ShapeId shape_a, shape_b;  ///< The sensor is `shape_a`.
  JointId joint;
  uint32_t user_data_a = 0, user_data_b = 0;  ///< Of the bodies.
  Vec2 point;                                 ///< Of a hit, or a broken joint's second anchor.
  Vec2 normal;       ///< Of a hit, from a to b; or the direction of the force that broke a joint.
  Real speed = 0;    ///< Of a hit's approach, m/s.
  Real impulse = 0;  ///< N s of a hit, after the solve.
  uint32_t shape_user_data_a = 0, shape_user_data_b = 0;
  uint32_t joint_user_data = 0;
  Real force = 0;   ///< N that a joint put on its second body as it broke.
  Real torque = 0;  ///< N m, likewise.
};

struct CastHit {
  ShapeId shape;  ///< Null if nothing was hit.
  BodyId body;
  Vec2 point;
  Vec2 normal;        ///< Out of the shape that was hit.
  Real fraction = 1;  ///< Of the translation.

  constexpr explicit operator bool() const { return static_cast<bool>(shape); }
};

struct Distance {
  Real distance = 0;  ///< 0 where the shapes overlap.
  Vec2 point_a, point_b;
};

struct TreeNode {
  TreeKind tree = TreeKind::static_shapes;
  Aabb box;
  int depth = 0;
  bool leaf = false;
};

struct DebugView {
  uint32_t layers = debug_shapes | debug_joints;
  Aabb region{{-unlimited, -unlimited}, {unlimited, unlimited}};  ///< What lies wholly outside it is left out.
  Real marker_size = 0;     ///< m; the radius of the marks on anchors and contacts. Zero means 5 cm.
  bool lines_only = false;  ///< Circles and polygons come as the lines of their outlines.
};

/// One thing to draw, in the world. A line has two points and a circle one. A polygon is convex and anticlockwise;
/// `radius` rounds it outwards, so a capsule is a polygon of two points.
struct DebugShape {
  DebugShapeType type = DebugShapeType::line;
  uint32_t layer = 0;  ///< One `DebugLayer`.
  uint32_t color = 0;  ///< A suggestion, as 0xRRGGBB.
  int count = 0;
  Vec2 points[max_polygon_points];
  Real radius = 0;
  // What it shows, where that applies.
  BodyId body;
  ShapeId shape;
  JointId joint;
  uint32_t number = 0;  ///< The island, or a tree node's depth.
  DebugRole role = DebugRole::part;
  TreeKind tree = TreeKind::static_shapes;  ///< Of a node.
  BodyId other_body;                        ///< Of a contact or a joint: the one that is not `body`.
  Real separation = 0;                      ///< m, at a point of contact; negative is overlap.
  Real impulse = 0;                         ///< N s at that point, over the last step.
  Vec2 force;                               ///< N that a joint put on `body` in the last step.
};

/// What a pre-solve hook may change, for one step.
struct ContactChange {
  bool enabled = true;
  Real friction = 0;
  Real restitution = 0;
  Real surface_speed = 0;
  /// A contact that is not `enabled` still raises its events, as for a bullet that pierces. Its hit has no impulse.
  bool report = false;
};

/// Called during a step, on the thread that called it and in a repeatable order, for shapes that ask
/// for hooks. A hook may read the world; changes return `Error::locked`.
struct Hooks {
  /// Whether two shapes that their filters let collide really may. Asked when they come near.
  bool (*filter)(void* context, ShapeId a, ShapeId b) = nullptr;
  void (*pre_solve)(void* context, const ContactState& contact, ContactChange& change) = nullptr;
  void* context = nullptr;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple
