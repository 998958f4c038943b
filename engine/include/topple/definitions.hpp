// What a world, a body, a shape and a joint are made from. Metres, kilograms, seconds, radians; y is up.
#pragma once

#include "topple/number.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

/// All of these can change between any two steps.
struct Settings {
  Vec2 gravity{0, -10};         ///< m/s^2
  Real hertz = 60;              ///< Steps per second; 1 to 10,000. A rate is exact in fixed point, where 1/60 is not.
  int substeps = 6;             ///< Times per step that bodies are moved, at the least; 1 to 64.
  int velocity_iterations = 1;  ///< Passes over the constraints per sub-step; 1 to 256.
  int position_iterations = 2;  ///< Passes per step that remove overlap and joint error without adding speed; 0 to 256.
  Real linear_damping = 0;      ///< 1/s, added to each body's own.
  Real angular_damping = 0;     ///< 1/s, added to each body's own.
  Real restitution_threshold = 1;  ///< m/s; slower impacts do not bounce.
  Real hit_threshold = 1;          ///< m/s; slower impacts raise no hit event.
  Real max_speed = 500;            ///< m/s, for every body; at most 1,000 in fixed point.
  bool sleep = true;
  bool continuous = true;  ///< Looks ahead along each quick body's path, so that it cannot tunnel.
  bool warm_start = true;  ///< Starts each step from the last one's impulses.
  bool precise = true;     ///< Gives an island more sub-steps while its measured error calls for them.
  /// The most sub-steps that `precise` gives an island, which bounds the cost of a step; up to 255. Zero means the
  /// default.
  int max_substeps = default_max_substeps;
  /// For a game that counts in pixels: how many make a metre; 0.001 to 10,000, or 0 for 1. Wherever the API says
  /// metres it then means this unit. A field of `Settings` or `CharacterOptions` that is left at its default keeps
  /// that default in metres.
  Real units_per_metre = 1;
  /// m/s; a body may sleep once no part of it moves faster. Zero means the default.
  Real sleep_threshold = Real(0.05);

  /// The cheap settings for old machines.
  static constexpr Settings console() {
    Settings settings;
    settings.substeps = 1;
    settings.position_iterations = 1;
    settings.precise = false;
    return settings;
  }
};

/// What a body is like, apart from where it is and how it moves.
struct BodyOptions {
  Real linear_damping = 0;   ///< 1/s: speed falls as exp(-damping x time).
  Real angular_damping = 0;  ///< 1/s
  Real gravity_scale = 1;
  Real max_speed = unlimited;          ///< m/s; the world's limit holds too.
  Real max_angular_speed = unlimited;  ///< rad/s; a body never turns more than a quarter turn in a sub-step.
  bool fixed_rotation = false;
  bool lock_x = false;  ///< Keeps the centre of mass from moving along the world's x axis.
  bool lock_y = false;
  bool bullet = false;  ///< Continuous collision against dynamic bodies too.
  bool can_sleep = true;
  uint32_t user_data = 0;
  Real sleep_threshold = 0;  ///< m/s, in place of the world's. Zero takes the world's.
};

struct BodyDef {
  BodyType type = BodyType::dynamic;
  Vec2 position{};            ///< Of the origin, m.
  Real angle = 0;             ///< rad
  Vec2 velocity{};            ///< Of the centre of mass, m/s. Adding shapes leaves it as it is.
  Real angular_velocity = 0;  ///< rad/s
  bool awake = true;
  bool enabled = true;  ///< A disabled body keeps its shapes and joints but takes no part.
  BodyOptions options{};
};

struct MassData {
  Real mass = 0;     ///< kg; positive.
  Vec2 center{};     ///< In the body's frame, m.
  Real inertia = 0;  ///< About the centre, kg m^2. Zero keeps the body from being turned.
};

/// What one edge of a chain is like to touch. The fields mean what they do in `ShapeOptions`.
struct EdgeSurface {
  Real friction = Real(0.6);
  Real restitution = 0;
  Real rolling_resistance = 0;
  Real surface_speed = 0;
};

/// The form of a shape, in its body's frame. It only refers to its arrays; creating a shape copies them.
struct Geometry {
  ShapeType type = ShapeType::circle;
  Real radius = 0;  ///< m. Rounds a polygon outwards.
  Vec2 a{};         ///< A circle's or box's centre, a capsule's or segment's first end, or a grid's lower left corner.
  Vec2 b{};         ///< The second end, or the whole size of a box or of one tile.
  Real angle = 0;   ///< Of a box.
  Span<const Vec2> points{};    ///< Of a polygon or chain. A polygon with none is a box.
  bool loop = false;            ///< Closes a chain.
  Span<const uint8_t> tiles{};  ///< Row by row from the bottom; 0 is empty, anything else solid.
  uint32_t columns = 0;
  /// A chain is solid only on the right of the way that its points run: the outside, if they run anticlockwise.
  bool one_sided = false;
  /// None, or one for each edge of a chain, in place of those four of its `ShapeOptions`. Edge i starts at point i.
  Span<const EdgeSurface> surfaces{};
};

constexpr Geometry circle(Real radius, Vec2 center = {}) {
  return {.type = ShapeType::circle, .radius = radius, .a = center};
}
constexpr Geometry capsule(Vec2 a, Vec2 b, Real radius) {
  return {.type = ShapeType::capsule, .radius = radius, .a = a, .b = b};
}
constexpr Geometry segment(Vec2 a, Vec2 b) { return {.type = ShapeType::segment, .a = a, .b = b}; }
/// `size` is the whole width and height.
constexpr Geometry box(Vec2 size, Vec2 center = {}, Real angle = 0, Real radius = 0) {
  return {.type = ShapeType::polygon, .radius = radius, .a = center, .b = size, .angle = angle};
}
/// Any simple outline, in either winding, convex or not. Repeated points are dropped.
constexpr Geometry polygon(Span<const Vec2> points, Real radius = 0) {
  return {.type = ShapeType::polygon, .radius = radius, .points = points};
}
/// Collides on both sides unless you set `one_sided`, with no bump at the joins.
constexpr Geometry chain(Span<const Vec2> points, bool loop = false) {
  return {.type = ShapeType::chain, .points = points, .loop = loop};
}
constexpr Geometry tile_grid(Span<const uint8_t> tiles, uint32_t columns, Vec2 tile_size, Vec2 corner = {}) {
  return {.type = ShapeType::tile_grid, .a = corner, .b = tile_size, .tiles = tiles, .columns = columns};
}

/// What a shape is like, apart from its form.
struct ShapeOptions {
  Real density = 1;             ///< kg/m^2; 0 or more.
  Real friction = Real(0.6);    ///< 0 or more. A pair uses the geometric mean.
  Real restitution = 0;         ///< 0 or more. A pair uses the larger.
  Real rolling_resistance = 0;  ///< Torque = this x radius x normal force. A pair uses the larger.
  Real surface_speed = 0;       ///< m/s; positive carries what lies on top towards +x.
  Vec2 one_way{};               ///< If not zero: the direction, in the body's frame, in which things pass through.
  Filter filter{};
  bool sensor = false;          ///< Reports overlaps with shapes that are no sensors, and does not collide.
  bool contact_events = false;  ///< Begin, end and hit events for its contacts. Sensors always report.
  bool hooks = false;           ///< Its pairs go through the world's `Hooks`.
  uint32_t user_data = 0;
};

/// A revolute or weld joint's coordinate is its angle. That of a prismatic, wheel or distance joint is a length.
struct Limit {
  bool enabled = false;
  Real lower = 0;
  Real upper = 0;
};

/// Drives the joint's coordinate, or a wheel joint's spin.
struct Motor {
  bool enabled = false;
  Real speed = 0;      ///< Of the second body relative to the first; m/s or rad/s.
  Real max_force = 0;  ///< N, or N m where it turns.
};

/// Pulls the joint's coordinate to rest. Softens a weld's angle, a distance, a mouse or a motor joint.
struct Spring {
  bool enabled = false;
  Real hertz = 0;
  Real damping_ratio = 0;  ///< 1 is critical.
};

/// The part of a joint that can change while the world runs.
struct JointOptions {
  Limit limit{};
  Motor motor{};
  Spring spring{};
  /// Where the spring rests. For a distance joint it is the length, and 0 at creation takes the anchors' distance.
  Real rest = 0;
  /// Mouse: the point that anchor b is pulled to, in the world; creation sets it to that anchor.
  /// Motor: where anchor b should be, from anchor a, in the first body's frame.
  Vec2 target{};
  Real target_angle = 0;   ///< Motor: the angle to reach.
  Vec2 target_velocity{};  ///< Motor: in the first body's frame. Without a spring it drives only towards speeds.
  Real target_angular_velocity = 0;
  Real max_force = unlimited;     ///< N; of a mouse, motor or friction joint.
  Real max_torque = unlimited;    ///< N m; of a motor or friction joint.
  Real break_force = unlimited;   ///< N. A joint that breaks is destroyed, with an event.
  Real break_torque = unlimited;  ///< N m
  bool collide = false;           ///< Whether the two bodies still collide.
  uint32_t user_data = 0;
  /// Weld: lets the anchors part, and pulls them together. `spring` is for the angle. It rules out a limit and a motor.
  Spring linear_spring{};
};

/// Where a joint is fixed to its bodies, in their own frames.
struct LocalAnchors {
  Vec2 anchor_a{};  ///< From the first body's origin.
  Vec2 anchor_b{};
  Vec2 axis{1, 0};           ///< Prismatic and wheel; in the first body's frame.
  Real reference_angle = 0;  ///< The second body's angle less the first's, where the joint's angle is zero.
};

/// Points and axes are in world coordinates, as the bodies stand when the joint is made, unless `local` is set.
struct JointDef {
  BodyId body_a{};  ///< A mouse joint needs none.
  BodyId body_b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  Vec2 axis{1, 0};       ///< Prismatic and wheel; it turns with the first body.
  Real start_angle = 0;  ///< What the joint's angle reads now.
  Vec2 ground_a{};       ///< Pulley: the fixed ends.
  Vec2 ground_b{};
  Real ratio = 1;     ///< Pulley: length a + ratio x length b cannot grow. Gear: a + ratio x b is constant.
  JointId joint_a{};  ///< Gear: two revolute or prismatic joints, in place of bodies.
  JointId joint_b{};
  JointOptions options{};
  /// The anchors and the axis are as in `LocalAnchors`, so the bodies may stand anywhere. `reference_angle` then takes
  /// the place of `start_angle`.
  bool local = false;
  Real reference_angle = 0;
};

/// Joins two bodies at points of their own, wherever they stand.
constexpr JointDef joint_between(BodyId a, Vec2 in_a, BodyId b, Vec2 in_b) {
  return {.body_a = a, .body_b = b, .anchor_a = in_a, .anchor_b = in_b, .local = true};
}

/// Joins two bodies at one point.
constexpr JointDef joint_at(BodyId a, BodyId b, Vec2 anchor) {
  return {.body_a = a, .body_b = b, .anchor_a = anchor, .anchor_b = anchor};
}

struct Explosion {
  Vec2 center{};
  Real radius = 0;              ///< m; full strength within it.
  Real falloff = 0;             ///< m; the strength fades to nothing over this further distance.
  Real impulse_per_length = 0;  ///< N s per metre of outline that faces the centre; negative pulls.
  uint32_t mask = 0xffffffff;
};

/// A region of water. Its surface is the top of the box.
struct Fluid {
  Aabb region{};
  Real density = 1;       ///< kg/m^2; less dense shapes float.
  Real linear_drag = 1;   ///< 1/s, on the displaced mass.
  Real angular_drag = 1;  ///< 1/s
  Vec2 flow{};            ///< m/s
  uint32_t mask = 0xffffffff;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple
