// The keys of joints.
#include <algorithm>

#include "scenes/format/walk.hpp"

namespace topple::scenes {
namespace {

/// Either one `anchor` that both bodies share, or two `anchors`.
void walk_shared_anchor(Fields& f, Joint& joint, bool required) {
  const bool shared = joint.anchors[0] == joint.anchors[1];
  const Field one{.key = "anchor", .help = "In the world, as the scene starts.", .has_default = false};
  const Field two{.key = "anchors", .help = "In place of 'anchor': a point of each body.", .has_default = false};
  int given = 0;
  f.field(one, shared, [&] {
    ++given;
    walk_value(f, joint.anchors[0], one);
    joint.anchors[1] = joint.anchors[0];
  });
  f.field(two, !shared, [&] {
    ++given;
    walk_value(f, joint.anchors, two);
  });
  f.require(given > 0 || !required, "the key 'anchor' is missing");
  f.require(given < 2, "give 'anchor' or 'anchors', not both");
}

void walk_joint_frame(Fields& f, Joint& joint) {
  using enum JointType;
  const auto key = members_of(f, joint);
  const JointType type = joint.type;
  if (type == gear) {
    key(&Joint::joints, joint_field("joints", "The names of two revolute or prismatic joints."));
    key(&Joint::ratio, {"ratio", "first + ratio x second stays constant."});
    f.require(joint.ratio != 0, "a gear's 'ratio' cannot be 0");
    f.require(joint.joints[0] != joint.joints[1], "a gear needs two different joints");
    return;
  }
  key(&Joint::bodies, body_field("bodies", "Two names. A mouse joint's first may be empty."));
  f.require(!joint.bodies[1].empty() && (type == mouse || !joint.bodies[0].empty()), "a name in 'bodies' is empty");
  f.require(joint.bodies[0] != joint.bodies[1], "a joint needs two different bodies");
  if (type == distance || type == pulley) {
    key(&Joint::anchors, needed("anchors", "A point of each body, in the world, as the scene starts."));
  } else if (type != filter) {
    walk_shared_anchor(f, joint, type != motor);
  }
  if (type == prismatic || type == wheel) {
    key(&Joint::axis, needed("axis", "The direction of travel, in the world; it turns with the first body."));
    f.require(joint.axis != Vec{}, "'axis' cannot be [0, 0]");
  }
  if (type == revolute || type == weld || type == prismatic || type == motor) {
    key(&Joint::start_angle, {"start_angle", "What the joint's angle reads as the scene starts, rad."});
  }
  if (type == pulley) {
    key(&Joint::ground_anchors, needed("ground_anchors", "The two fixed ends, in the world."));
    key(&Joint::ratio, {"ratio", "first length + ratio x second cannot grow.", positive});
  }
}

}  // namespace

void walk(Fields& f, JointMotor& motor) {
  f.object("motor", [&] {
    const auto key = members_of(f, motor);
    key(&JointMotor::speed, {"speed", "Of the second body relative to the first; m/s or rad/s."});
    key(&JointMotor::max_force, needed("max_force", "N, or N m where the joint turns.", strength));
  });
}

void walk(Fields& f, JointSpring& spring) {
  f.object("spring", [&] {
    const auto key = members_of(f, spring);
    key(&JointSpring::hertz, needed("hertz", "Swings per second.", not_negative));
    key(&JointSpring::damping_ratio, {"damping_ratio", "1 is critical.", not_negative});
  });
}

void walk_joint_options(Fields& f, Joint& joint, std::optional<JointType> type) {
  using enum JointType;
  const auto key = members_of(f, joint);
  const auto is = [&](std::initializer_list<JointType> types) { return !type || std::ranges::count(types, *type) > 0; };
  if (is({revolute, prismatic, wheel, distance})) {
    key(&Joint::limit, {"limit", "[lower, upper], from the starting pose; a distance joint's is a length."});
    f.require(!joint.limit || joint.limit->lower <= joint.limit->upper, "the lower 'limit' is above the upper");
    key(&Joint::motor, {"motor", "Drives the joint at a speed."});
  }
  if (is({revolute, weld, prismatic, wheel, distance, mouse, motor})) {
    key(&Joint::spring, {"spring", "Pulls the joint to rest, softly."});
  }
  if (is({weld})) key(&Joint::linear_spring, {"linear_spring", "Lets the anchors part, and pulls them together."});
  if (type == distance) {
    key(&Joint::rest, {"length", "m; the anchors' distance if absent.", not_negative});
  } else if (is({revolute, weld, prismatic, wheel})) {
    key(&Joint::rest, {"rest", "Where the spring rests; m or rad."});
  }
  if (is({mouse, motor})) {
    key(&Joint::target,
        {"target", "Mouse: the point pulled to. Motor: the second anchor from the first, in the first body."});
  }
  if (is({motor})) {
    key(&Joint::target_angle, {"target_angle", "The angle to reach, rad."});
    key(&Joint::target_velocity, {"target_velocity", "In the first body's frame, m/s."});
    key(&Joint::target_angular_velocity, {"target_angular_velocity", "rad/s"});
  }
  if (is({mouse, motor, friction})) key(&Joint::max_force, {"max_force", "N", strength});
  if (is({motor, friction})) key(&Joint::max_torque, {"max_torque", "N m", strength});
  key(&Joint::break_force, {"break_force", "The joint breaks above this force, N.", strength});
  key(&Joint::break_torque, {"break_torque", "The joint breaks above this torque, N m.", strength});
  key(&Joint::collide, {"collide", "Whether the two bodies still collide."});
}

void walk(Fields& f, Joint& joint) {
  f.object("joint", [&] {
    members_of(f, joint)(&Joint::name, {"name", "Unique among joints; made up if absent."});
    f.variant(needed("type", "The kind of joint."), joint_type_names, static_cast<size_t>(joint.type),
              [&](size_t index) {
                joint.type = static_cast<JointType>(index);
                walk_joint_frame(f, joint);
                walk_joint_options(f, joint, joint.type);
              });
  });
}

}  // namespace topple::scenes
