// What a scene is made of, as plain data in doubles. Metres, kilograms, seconds, radians; y is up.
// Objects refer to each other by name. Fields mean what they do in topple/definitions.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "topple/common.hpp"

namespace topple::scenes {

struct Vec {
  double x = 0;
  double y = 0;

  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
  friend constexpr Vec operator*(Vec a, double scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr Vec operator*(double scale, Vec a) { return a * scale; }
  bool operator==(const Vec&) const = default;
};

struct Region {
  Vec lower;
  Vec upper;
  bool operator==(const Region&) const = default;
};

enum class ShapeKind : uint8_t { circle, box, capsule, segment, polygon, chain, tile_grid };

/// Of one edge of a chain.
struct Surface {
  double friction = 0.6;
  double restitution = 0;
  double rolling_resistance = 0;
  double surface_speed = 0;

  bool operator==(const Surface&) const = default;
};

/// Coordinates are in the body's frame.
struct Shape {
  ShapeKind type = ShapeKind::circle;
  double radius = 0;           ///< Circle and capsule; rounds a box or polygon outwards.
  Vec center;                  ///< Circle and box; a tile grid's lower left corner.
  Vec size;                    ///< The whole box, or one tile.
  double angle = 0;            ///< Box.
  std::vector<Vec> points;     ///< Two for a capsule or segment; a polygon's or chain's outline.
  bool loop = false;           ///< Chain.
  uint32_t columns = 0;        ///< Tile grid.
  std::vector<uint8_t> tiles;  ///< Row by row from the bottom; 0 is empty.

  double density = 1;
  double friction = 0.6;
  double restitution = 0;
  double rolling_resistance = 0;
  double surface_speed = 0;
  Vec one_way;  ///< Zero, or the direction in which things pass through.
  bool sensor = false;
  uint32_t category = 1;
  uint32_t mask = 0xffffffff;
  int32_t group = 0;

  bool one_sided = false;         ///< Chain.
  std::vector<Surface> surfaces;  ///< Chain: none, or one for each edge.

  bool operator==(const Shape&) const = default;
};

struct Mass {
  double mass = 1;
  Vec center;
  double inertia = 0;  ///< About the centre. Zero keeps the body from being turned.
  bool operator==(const Mass&) const = default;
};

struct Body {
  std::string name;  ///< Unique among the bodies that exist. If empty, one is made up when it is created.
  BodyType type = BodyType::dynamic;
  Vec position;
  double angle = 0;
  Vec velocity;
  double angular_velocity = 0;
  double linear_damping = 0;
  double angular_damping = 0;
  double gravity_scale = 1;
  std::optional<double> max_speed;
  std::optional<double> max_angular_speed;
  bool fixed_rotation = false;
  bool lock_x = false;
  bool lock_y = false;
  bool bullet = false;
  bool can_sleep = true;
  bool awake = true;
  bool enabled = true;
  std::optional<Mass> mass;  ///< In place of what the shapes give.
  std::vector<Shape> shapes;
  std::optional<uint32_t> color;  ///< 0xRRGGBB. Only for drawing.
  double sleep_threshold = 0;     ///< Zero takes the world's.

  bool operator==(const Body&) const = default;
};

struct JointLimit {
  double lower = 0;
  double upper = 0;
  bool operator==(const JointLimit&) const = default;
};

struct JointMotor {
  double speed = 0;
  double max_force = 0;  ///< A torque where it turns.
  bool operator==(const JointMotor&) const = default;
};

struct JointSpring {
  double hertz = 0;
  double damping_ratio = 0;
  bool operator==(const JointSpring&) const = default;
};

/// Points and axes are in world coordinates, as the bodies stand when the joint is made.
struct Joint {
  std::string name;  ///< Unique among joints. If empty, one is made up when it is created.
  JointType type = JointType::revolute;
  std::array<std::string, 2> bodies;  ///< A mouse joint's first may be empty. A gear has none.
  std::array<Vec, 2> anchors;         ///< Where a file has one `anchor`, both hold it.
  Vec axis{1, 0};                     ///< Prismatic and wheel.
  double start_angle = 0;             ///< What the joint's angle reads when it is made.
  std::array<Vec, 2> ground_anchors;  ///< Pulley.
  double ratio = 1;                   ///< Pulley and gear.
  std::array<std::string, 2> joints;  ///< Gear: two revolute or prismatic joints, in any place in the list.

  // `SetJoint` can change the rest.
  std::optional<JointLimit> limit;
  std::optional<JointMotor> motor;
  std::optional<JointSpring> spring;
  /// Where the spring rests [0], or a distance joint's `length` [that of its anchors].
  std::optional<double> rest;
  /// Mouse: the point pulled to [the second anchor]. Motor: the second anchor from the first, in the first body [0].
  std::optional<Vec> target;
  double target_angle = 0;  ///< Motor joint, as are the next two.
  Vec target_velocity;
  double target_angular_velocity = 0;
  std::optional<double> max_force;   ///< Mouse, motor and friction joints.
  std::optional<double> max_torque;  ///< Motor and friction joints.
  std::optional<double> break_force;
  std::optional<double> break_torque;
  bool collide = false;
  std::optional<JointSpring> linear_spring;  ///< Weld.

  bool operator==(const Joint&) const = default;
};

/// Water, which acts before every step. Its surface is the top of the region.
struct FluidRegion {
  Region region;
  double density = 1;
  double linear_drag = 1;
  double angular_drag = 1;
  Vec flow;
  uint32_t mask = 0xffffffff;
  bool operator==(const FluidRegion&) const = default;
};

/// The keys that a scene can answer: the arrows and the space bar, or a pad's cross and first button.
enum class Key : uint8_t { left, right, up, down, jump };
constexpr uint32_t key_bit(Key key) { return 1U << static_cast<int>(key); }

/// What a key does while it is held. Give a `joint` or a `body`.
struct Control {
  Key key = Key::left;
  std::string joint;  ///< Runs this joint's motor at `motor`; on release the joint's own motor is back.
  JointMotor motor;
  std::string body;  ///< Pushes this body.
  Vec force;         ///< In the body's frame.
  double torque = 0;
  bool operator==(const Control&) const = default;
};

/// A walker that the keys steer: left, right, jump or up, and down to drop through a one-way platform.
struct Walker {
  std::string body;            ///< Kinematic; its first shape is an upright capsule.
  double speed = 6;            ///< m/s
  double jump_speed = 8;       ///< m/s
  double max_slope = 0.87;     ///< rad; steeper ground is a wall.
  double step_height = 0.3;    ///< m
  double snap_distance = 0.2;  ///< m; ground that falls away by less is followed.
  double push_force = 200;     ///< N, on dynamic bodies in the way.
  bool operator==(const Walker&) const = default;
};

/// Words that a window draws in the scene.
struct Label {
  std::string text;
  Vec position;      ///< Of its middle: in the world, or with a body, from that body's origin.
  std::string body;  ///< If not empty, the label moves with this body.
  bool operator==(const Label&) const = default;
};

/// One of a few ready-made uses of the engine's hooks, on all the shapes that a body starts with.
struct Hook {
  enum class Kind : uint8_t {
    pass_lighter,  ///< The filter hook lets through bodies of less than `value` kg.
    pass_faster,   ///< The pre-solve hook lets through bodies that move at more than `value` m/s.
    sort_by_mass,  ///< The pre-solve hook reverses the surface speed for bodies of less than `value` kg.
  };
  Kind kind = Kind::pass_lighter;
  std::string body;
  double value = 1;
  bool operator==(const Hook&) const = default;
};

}  // namespace topple::scenes
