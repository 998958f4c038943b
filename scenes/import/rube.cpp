// R.U.B.E. and b2dJson exports. They leave out whatever is zero or false, and keep floats in decimal or in hex.
#include <bit>

#include "scenes/format/geometry.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/common.hpp"
#include "scenes/import/import.hpp"
#include "scenes/import/known_keys.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes {
namespace rube {

using Kind = JsonValue::Kind;

/// Decimals are rounded to float too, so that both spellings of a world give one scene.
double real(JsonValue value) {
  float result = 0;
  if (value.kind() == Kind::text) {
    const std::string_view digits = value.text();
    uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
      value.fail("expected a number or 8 hex digits, found " + in_quotes(digits));
    }
    result = std::bit_cast<float>(bits);
  } else if (value.kind() != Kind::null) {
    if (std::abs(value.number()) > 3.5e38) value.fail("the number is too large");
    result = static_cast<float>(std::clamp(value.number(), -3.4e38, 3.4e38));
  }
  if (!std::isfinite(result)) value.fail("the number is not finite");
  return result;
}

double real(JsonValue object, const char* key, double absent = 0) {
  const std::optional<JsonValue> value = object.find(key);
  return value ? real(*value) : absent;
}

double amount(JsonValue object, const char* key) {
  const double value = real(object, key);
  if (value < 0) object.at(key).fail("must be at least 0, not " + figure(value, 6));
  return std::min(value, 1e30);
}

Vec vector(JsonValue object, const char* key) {
  const std::optional<JsonValue> value = object.find(key);
  if (!value || (value->kind() == Kind::number && value->number() == 0)) return {};
  return {real(*value, "x"), real(*value, "y")};
}

bool flag(JsonValue object, const char* key, bool absent = false) {
  const std::optional<JsonValue> value = object.find(key);
  return !value ? absent : value->kind() == Kind::number ? value->number() != 0 : value->boolean();
}

int64_t whole(JsonValue object, const char* key, int64_t absent, int64_t lowest, int64_t highest) {
  const std::optional<JsonValue> value = object.find(key);
  return value ? value->whole(lowest, highest) : absent;
}

std::string_view name_in(JsonValue object) { return object.find("name") ? object.at("name").text() : ""; }

std::vector<JsonValue> list(JsonValue object, const char* key) {
  std::vector<JsonValue> items;
  if (!object.find(key)) return items;
  for (const JsonValue item : object.at(key).items()) items.push_back(item);
  return items;
}

std::vector<Vec> vertices(JsonValue shape) {
  const JsonValue both = shape.at("vertices");
  const std::vector<JsonValue> xs = list(both, "x"), ys = list(both, "y");
  if (xs.size() != ys.size())
    both.fail("'x' has " + counted(xs.size(), "item") + " but 'y' has " + std::to_string(ys.size()));
  std::vector<Vec> points;
  for (size_t i = 0; i < xs.size(); ++i) points.push_back({real(xs[i]), real(ys[i])});
  return points;
}

Shape form_of(JsonValue fixture) {
  if (const auto circle = fixture.find("circle"))
    return {.radius = amount(*circle, "radius"), .center = vector(*circle, "center")};
  if (const auto edge = fixture.find("edge")) {
    return {.type = ShapeKind::segment, .points = {vector(*edge, "vertex1"), vector(*edge, "vertex2")}};
  }
  if (const auto chain = fixture.find("chain")) return {.type = ShapeKind::chain, .points = vertices(*chain)};
  if (const auto loop = fixture.find("loop"))
    return {.type = ShapeKind::chain, .points = vertices(*loop), .loop = true};
  if (const auto polygon = fixture.find("polygon")) {
    std::vector<Vec> points = vertices(*polygon);
    return {.type = points.size() == 2 ? ShapeKind::segment : ShapeKind::polygon, .points = std::move(points)};
  }
  fixture.fail("a fixture needs one of 'circle', 'polygon', 'edge', 'chain' and 'loop'");
}

Shape shape_of(JsonValue fixture) {
  Shape shape = form_of(fixture);
  shape.density = amount(fixture, "density");
  shape.friction = amount(fixture, "friction");
  shape.restitution = amount(fixture, "restitution");
  shape.sensor = flag(fixture, "sensor");
  shape.category = static_cast<uint32_t>(whole(fixture, "filter-categoryBits", 1, INT32_MIN, UINT32_MAX));
  shape.mask = static_cast<uint32_t>(whole(fixture, "filter-maskBits", 0xffff, INT32_MIN, UINT32_MAX));
  if (shape.mask == 0xffff) shape.mask = Shape().mask;
  shape.group = static_cast<int32_t>(whole(fixture, "filter-groupIndex", 0, INT32_MIN, INT32_MAX));
  return shape;
}

Vec in_world(const Body& body, Vec local) { return body.position + geometry::rotated(local, body.angle); }

std::optional<JointSpring> spring_of(JsonValue joint, const char* hertz, const char* damping) {
  if (amount(joint, hertz) == 0) return std::nullopt;
  return JointSpring{amount(joint, hertz), amount(joint, damping)};
}

void read_limit_and_motor(JsonValue source, const char* strength, Joint& joint) {
  if (flag(source, "enableLimit")) {
    joint.limit = {real(source, "lowerLimit"), real(source, "upperLimit")};
    if (joint.limit->lower > joint.limit->upper) source.fail("'lowerLimit' is above 'upperLimit'");
  }
  if (flag(source, "enableMotor")) joint.motor = {real(source, "motorSpeed"), amount(source, strength)};
}

class Importer {
public:
  Scene run(JsonValue root, Notes& notes) {
    read_world(root);
    const std::vector<JsonValue> bodies = list(root, "body"), joints = list(root, "joint");
    for (const JsonValue body : bodies) read_body(body);
    for (const JsonValue joint : joints) {
      joint_names_.push_back(names_of_joints_.take(name_in(joint), "joint" + std::to_string(joint_names_.size())));
    }
    for (size_t i = 0; i < joints.size(); ++i) read_joint(joints, i);
    for (const JsonValue image : list(root, "image")) report_.add("Skipped images", in_quotes(name_in(image)));
    ready_vehicles(scene_, report_);
    report_fixed_point_range(scene_, report_);
    report_.write_to(notes);
    return std::move(scene_);
  }

private:
  void list_skipped(JsonValue object, const std::string& owner, std::span<const std::string_view> known) {
    for (const JsonValue member : object.members()) report_.check_key(member.key(), known);
    for (const JsonValue property : list(object, "customProperties")) {
      report_.add("Skipped custom properties", in_quotes(name_in(property)) + " of " + owner);
    }
  }

  void read_world(JsonValue root) {
    WorldSettings& world = scene_.world;
    world.gravity = vector(root, "gravity");
    if (const double hertz = amount(root, "stepsPerSecond"); hertz > 0) world.hertz = hertz;
    world.sleep = flag(root, "allowSleep");
    world.warm_start = flag(root, "warmStarting");
    world.continuous = flag(root, "continuousPhysics");
    const char* unused = "Not used, as they are settings of Box2D's solver";
    for (const char* key : {"velocityIterations", "positionIterations"}) {
      if (root.find(key)) report_.add(unused, key);
    }
    if (flag(root, "subStepping")) report_.add(unused, "subStepping");
    if (!flag(root, "autoClearForces", true)) report_.add(unused, "autoClearForces");
    list_skipped(root, "the world", world_keys);
  }

  void read_body(JsonValue source) {
    Body body{.name = names_of_bodies_.take(name_in(source), "body" + std::to_string(scene_.bodies.size())),
              .type = static_cast<BodyType>(whole(source, "type", 0, 0, 2)),
              .position = vector(source, "position"),
              .angle = real(source, "angle"),
              .velocity = vector(source, "linearVelocity"),
              .angular_velocity = real(source, "angularVelocity"),
              .linear_damping = amount(source, "linearDamping"),
              .angular_damping = amount(source, "angularDamping"),
              .gravity_scale = real(source, "gravityScale", 1),
              .fixed_rotation = flag(source, "fixedRotation"),
              .bullet = flag(source, "bullet"),
              .can_sleep = flag(source, "allowSleep", true),
              .enabled = flag(source, "active", true)};
    body.awake = body.type == BodyType::static_body || flag(source, "awake");
    const std::string owner = in_quotes(body.name);
    for (const JsonValue fixture : list(source, "fixture")) {
      Shape shape = shape_of(fixture);
      if (make_usable(shape, owner, report_)) body.shapes.push_back(std::move(shape));
      list_skipped(fixture, owner, fixture_keys);
    }
    if (const double mass = amount(source, "massData-mass"); mass > 0 && body.type == BodyType::dynamic) {
      // The file's inertia is about the origin. Where it has none, rounding leaves a crumb of either sign.
      const Vec center = vector(source, "massData-center");
      const double about_origin = real(source, "massData-I");
      const double inertia = about_origin - mass * geometry::dot(center, center);
      body.mass = {mass, center, inertia > 2e-7 * std::abs(about_origin) ? inertia : 0};
    }
    list_skipped(source, owner, body_keys);
    scene_.bodies.push_back(std::move(body));
  }

  static size_t index_in(JsonValue source, const char* key, size_t count, const char* kind) {
    const auto index = static_cast<size_t>(source.at(key).whole(0, INT32_MAX));
    if (index >= count) {
      source.at(key).fail(std::string("there is no ") + kind + " " + std::to_string(index) + "; the file has " +
                          std::to_string(count));
    }
    return index;
  }

  void read_joint(const std::vector<JsonValue>& joints, size_t index) {
    const JsonValue source = joints[index];
    Joint joint{.name = joint_names_[index], .collide = flag(source, "collideConnected")};
    const std::string_view type = source.at("type").text();
    list_skipped(source, in_quotes(joint.name), joint_keys);
    if (same_word(type, "gear")) {
      read_gear(joints, source, joint);
    } else {
      const Body& a = scene_.bodies[index_in(source, "bodyA", scene_.bodies.size(), "body")];
      const Body& b = scene_.bodies[index_in(source, "bodyB", scene_.bodies.size(), "body")];
      joint.bodies = {a.name, b.name};
      joint.anchors = {in_world(a, vector(source, "anchorA")), in_world(b, vector(source, "anchorB"))};
      read_kind(source, type, a, b, joint);
      if (joint.bodies[0] == joint.bodies[1]) source.fail("a joint needs two different bodies");
      offer_keys(source, joint);
    }
    scene_.joints.push_back(std::move(joint));
  }

  void read_gear(const std::vector<JsonValue>& joints, JsonValue source, Joint& gear) const {
    gear.type = JointType::gear;
    gear.ratio = real(source, "ratio");
    for (size_t side = 0; side < 2; ++side) {
      const char* key = side == 0 ? "joint1" : "joint2";
      const size_t index = index_in(source, key, joints.size(), "joint");
      const std::string_view type = joints[index].at("type").text();
      if (!same_word(type, "revolute") && !same_word(type, "prismatic"))
        source.at(key).fail("a gear needs revolute or prismatic joints");
      gear.joints[side] = joint_names_[index];
    }
  }

  void read_kind(JsonValue source, std::string_view type, const Body& a, const Body& b, Joint& joint) {
    const double start_angle = b.angle - a.angle - real(source, "refAngle");
    const Vec axis =
        geometry::rotated(vector(source, source.find("localAxisA") ? "localAxisA" : "localAxis1"), a.angle);
    const auto is = [&](const char* name, JointType kind) {
      joint.type = kind;
      return same_word(type, name);
    };
    if (is("revolute", JointType::revolute)) {
      joint.start_angle = start_angle;
      read_limit_and_motor(source, "maxMotorTorque", joint);
      // A wheel saved after a long drive has turned further than the engine counts, and only a limit needs the turns.
      if (!joint.limit) joint.start_angle = std::remainder(start_angle, 2 * geometry::pi);
    } else if (is("prismatic", JointType::prismatic)) {
      joint.start_angle = start_angle;
      joint.axis = axis;
      read_limit_and_motor(source, "maxMotorForce", joint);
    } else if (is("wheel", JointType::wheel)) {
      joint.axis = axis;
      joint.spring = spring_of(source, "springFrequency", "springDampingRatio");
      read_limit_and_motor(source, "maxMotorTorque", joint);
    } else if (is("weld", JointType::weld)) {
      joint.start_angle = start_angle;
      joint.spring = spring_of(source, "frequency", "dampingRatio");
      if (joint.spring) {
        report_.add(
            "Soft welds are stiffer here, as they are tuned to the inertia about the anchor and in Box2D to that about "
            "the bodies' centres",
            in_quotes(joint.name));
      }
    } else if (is("distance", JointType::distance)) {
      joint.rest = amount(source, "length");
      joint.spring = spring_of(source, "frequency", "dampingRatio");
    } else if (is("rope", JointType::distance)) {
      joint.limit = {0, amount(source, "maxLength")};
    } else if (is("friction", JointType::friction)) {
      joint.max_force = amount(source, "maxForce");
      joint.max_torque = amount(source, "maxTorque");
    } else if (is("pulley", JointType::pulley)) {
      read_pulley(source, joint);
    } else if (is("motor", JointType::motor)) {
      read_motor_joint(source, a, b, joint);
    } else if (is("mouse", JointType::mouse)) {
      // Unlike every other anchor, this one is saved in world coordinates.
      joint.bodies[0].clear();
      joint.anchors.fill(vector(source, "anchorB"));
      joint.target = vector(source, "target");
      joint.max_force = amount(source, "maxForce");
      joint.spring = spring_of(source, "frequency", "dampingRatio");
    } else {
      static constexpr std::array<std::string_view, 11> known{
          "revolute", "prismatic", "wheel", "weld", "distance", "rope", "friction", "pulley", "motor", "mouse", "gear"};
      source.at("type").fail("unknown kind of joint " + in_quotes(type) + suggestion(type, known));
    }
  }

  void read_pulley(JsonValue source, Joint& joint) {
    joint.ground_anchors = {vector(source, "groundAnchorA"), vector(source, "groundAnchorB")};
    joint.ratio = amount(source, "ratio");
    report_.add("Pulley ropes can go slack here, and are rigid in Box2D", in_quotes(joint.name));
    const auto side = [&](size_t i) { return geometry::length(joint.anchors[i] - joint.ground_anchors[i]); };
    const double saved = real(source, "lengthA") + joint.ratio * real(source, "lengthB");
    if (std::abs(saved - side(0) - joint.ratio * side(1)) > 0.01) {
      report_.add("Pulleys take their length from where the bodies stand, not from the file", in_quotes(joint.name));
    }
  }

  void read_motor_joint(JsonValue source, const Body& a, const Body& b, Joint& joint) {
    joint.anchors = {a.position, b.position};
    joint.start_angle = b.angle - a.angle;
    joint.target = vector(source, source.find("linearOffset") ? "linearOffset" : "anchorA");
    joint.target_angle = real(source, "refAngle");
    joint.max_force = amount(source, "maxForce");
    joint.max_torque = amount(source, "maxTorque");
    // Box2D removes this share of the error at each step. A critically damped spring of this rate lags as much.
    const double hertz = amount(source, "correctionFactor") * scene_.world.hertz / geometry::pi;
    if (hertz == 0) return;
    joint.spring = {hertz, 1};
    report_.add("Correction factors of motor joints became springs", in_quotes(joint.name));
  }

  /// A saved vehicle stands still, because its game runs the motors. The arrow keys stand in for that game.
  void offer_keys(JsonValue source, const Joint& joint) {
    if (joint.type != JointType::revolute && joint.type != JointType::wheel) return;
    const double torque = amount(source, "maxMotorTorque");
    const bool named = has_part(joint.name, "drive") || has_part(joint.name, "motor");
    const bool limited = joint.limit && joint.type == JointType::revolute;
    if (torque == 0 || limited || real(source, "motorSpeed") != 0 || (!joint.motor && !named)) return;
    const double speed = named || joint.type == JointType::wheel ? 15 : 4;
    scene_.controls.push_back({.key = Key::left, .joint = joint.name, .motor = {speed, torque}});
    scene_.controls.push_back({.key = Key::right, .joint = joint.name, .motor = {-speed, torque}});
    report_.add("Guessed that the left and right keys should run these idle motors", in_quotes(joint.name));
  }

  Scene scene_;
  ImportReport report_;
  UniqueNames names_of_bodies_, names_of_joints_;
  std::vector<std::string> joint_names_;
};

}  // namespace rube

Scene import_rube(JsonValue root, Notes& notes) { return rube::Importer().run(root, notes); }

}  // namespace topple::scenes
