// The inspector of a joint.
#include <algorithm>

#include "model/driving.hpp"
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

bool is_one_of(JointType type, std::initializer_list<JointType> types) {
  return std::ranges::find(types, type) != types.end();
}

/// A switch for an optional part of the joint. Returns whether it is on.
template <class Part> bool part_row(const char* name, std::optional<Part>& part, const Part& first) {
  bool on = part.has_value();
  row(name, "", 0, palette::text);
  if (toggle(name, on)) part = on ? std::optional(first) : std::nullopt;
  return on;
}

void readings(const scenes::JointView& view) {
  using enum JointType;
  if (is_one_of(view.type, {revolute, weld, wheel, motor})) fact("Angle", printed("%.1f°", view.angle / degree));
  if (is_one_of(view.type, {prismatic, wheel, distance}))
    fact(view.type == distance ? "Length" : "Travel", reading(view.translation, "m"));
  fact("Force", reading(glm::length(point(view.force)), "N"));
  fact("Torque", reading(view.torque, "N m"));
  fact("Error", reading(view.error, "m"));
}

/// What only an edit of the scene can change.
void placement_rows(scenes::Joint& joint) {
  using enum JointType;
  if (has_two_anchors(joint.type)) {
    vector_row("First anchor", joint.anchors[0]);
    vector_row("Second anchor", joint.anchors[1]);
  } else if (!is_one_of(joint.type, {gear, filter})) {
    const std::array before{joint.anchors[1], joint.anchors[0] - joint.anchors[1]};
    auto [anchor, gap] = before;
    vector_row("Anchor", anchor);
    if (joint.type != mouse)
      vector_row("Starting gap", gap, "From there to the first body's own anchor. Usually none.");
    if (std::array{anchor, gap} != before) joint.anchors = {anchor + gap, anchor};
  }
  if (is_one_of(joint.type, {prismatic, wheel})) {
    double heading = angle_of(point(joint.axis));
    angle_row("Axis", heading, {0, 0, "°"}, "The direction of travel, anticlockwise from the right.");
    if (heading != angle_of(point(joint.axis))) joint.axis = tidy(direction_of(heading));
  }
  if (is_one_of(joint.type, {revolute, weld, prismatic, motor})) {
    angle_row("Starting angle", joint.start_angle, {0, 0, "°"}, "What the joint's angle reads as the scene starts.");
  }
  if (joint.type == pulley) {
    vector_row("First wheel", joint.ground_anchors[0]);
    vector_row("Second wheel", joint.ground_anchors[1]);
  }
  if (is_one_of(joint.type, {pulley, gear})) number_row("Ratio", joint.ratio, 0.01);
}

void drive_rows(const Session& session, scenes::Joint& joint, const scenes::JointView& view) {
  using enum JointType;
  const bool turns = is_one_of(joint.type, {revolute, weld});
  const auto coordinate_row = [turns](const char* name, double& value, double lowest, double highest) {
    if (!turns) return number_row(name, value, 0.01, {lowest, highest, "m"});
    angle_row(name, value, {lowest / degree, highest / degree, "°"});
  };
  if (is_one_of(joint.type, {revolute, prismatic, wheel, distance})) {
    const double half = turns ? 45 * degree : 0.5 * session.metre();
    const scenes::JointLimit first =
        joint.type == distance ? scenes::JointLimit{0, tidy(view.translation)} : scenes::JointLimit{-half, half};
    if (part_row("Limit", joint.limit, first)) {
      coordinate_row("Lower", joint.limit->lower, -no_limit, joint.limit->upper);
      coordinate_row("Upper", joint.limit->upper, joint.limit->lower, no_limit);
    }
    const bool had_motor = joint.motor.has_value();
    if (part_row("Motor", joint.motor, {})) {
      if (!had_motor) joint.motor = suitable_motor(session, joint);
      motor_rows("Motor", *joint.motor, joint.type);
    }
  }
  if (!is_one_of(joint.type, {pulley, gear, friction, filter}) && part_row("Spring", joint.spring, {3, 0.5})) {
    number_row("Frequency", joint.spring->hertz, 0.02, {0, 10000, "Hz"});
    number_row("Damping ratio", joint.spring->damping_ratio, 0.005, {0, 1000}, "1 is critical.");
  }
  if (joint.type == weld && part_row("Linear spring", joint.linear_spring, {3, 0.5})) {
    number_row("Linear frequency", joint.linear_spring->hertz, 0.02, {0, 10000, "Hz"});
    number_row("Linear damping ratio", joint.linear_spring->damping_ratio, 0.005, {0, 1000}, "1 is critical.");
  }
  if (joint.type == distance || (joint.spring && is_one_of(joint.type, {revolute, weld, prismatic, wheel}))) {
    const double made = joint.type == distance ? glm::distance(point(joint.anchors[0]), point(joint.anchors[1])) : 0;
    double rest = joint.rest.value_or(made);
    coordinate_row(joint.type == distance ? "Rest length" : "Rest", rest, joint.type == distance ? 0 : -no_limit,
                   no_limit);
    if (rest != joint.rest.value_or(made)) joint.rest = rest;
  }
  if (joint.type == mouse) {
    scenes::Vec target = joint.target.value_or(joint.anchors[1]);
    vector_row("Target", target, "The point that it pulls to.");
    if (target != joint.target.value_or(joint.anchors[1])) joint.target = target;
  }
  if (joint.type == motor) {
    scenes::Vec target = joint.target.value_or(scenes::Vec{});
    vector_row("Target", target, "Where the second anchor should be, from the first, in the first body's frame.");
    if (target != joint.target.value_or(scenes::Vec{})) joint.target = target;
    angle_row("Target angle", joint.target_angle);
    vector_row("Target velocity", joint.target_velocity);
    angle_row("Target spin", joint.target_angular_velocity, {0, 0, "°/s"});
  }
  if (is_one_of(joint.type, {mouse, motor, friction}))
    optional_row("Force limit", joint.max_force, 100, {0, no_limit, "N"});
  if (is_one_of(joint.type, {motor, friction}))
    optional_row("Torque limit", joint.max_torque, 100, {0, no_limit, "N m"});
}

}  // namespace

void motor_rows(const std::string& name, scenes::JointMotor& motor, JointType type) {
  const bool spins = type == JointType::revolute || type == JointType::wheel;
  const std::string speed = name + " speed";
  if (spins) angle_row(speed.c_str(), motor.speed, {0, 0, "°/s"}, "Of the second body, anticlockwise.");
  if (!spins) number_row(speed.c_str(), motor.speed, 0.02, {0, 0, "m/s"});
  number_row((name + " strength").c_str(), motor.max_force, std::max(motor.max_force / 100, 0.05),
             {0, no_limit, spins ? "N m" : "N"});
}

void joint_inspector(Workbench& bench, const scenes::JointView& view) {
  Session& session = bench.session;
  const scenes::Joint before = session.simulation().joint_definition(view.slot);
  scenes::Joint joint = before;
  std::string name = joint.name;
  section(title_of(scenes::joint_type_names[static_cast<size_t>(joint.type)]) + " joint");
  if (session.editing()) {
    row("Name");
    settled_text_field("Name", name);
    placement_rows(joint);
  } else {
    fact("Name", name);
  }
  const auto& ends = joint.type == JointType::gear ? joint.joints : joint.bodies;
  if (session.editing() && joint.type != JointType::gear) {
    body_choice("First body", session.document().scene(), joint.bodies[0], true);
    body_choice("Second body", session.document().scene(), joint.bodies[1], true);
    // To choose the body that is at the other end is to turn the joint round.
    for (size_t end = 0; end < 2; ++end) {
      if (joint.bodies[end] == before.bodies[1 - end]) joint.bodies[1 - end] = before.bodies[end];
    }
  } else {
    fact("Joins", ends[0] + " and " + ends[1]);
  }
  if (!session.editing()) readings(view);

  section("Options");
  drive_rows(session, joint, view);
  optional_row("Breaks at force", joint.break_force, 1000, {0, no_limit, "N"});
  optional_row("Breaks at torque", joint.break_torque, 1000, {0, no_limit, "N m"});
  toggle_row("Bodies collide", joint.collide);
  if (joint != before) bench.attempt([&] { session.change_joint(joint); });
  using enum JointType;
  if (session.editing() && is_one_of(joint.type, {revolute, prismatic, wheel, distance}))
    keys_section(bench, joint.name, "");
  const auto& controls = session.document().scene().controls;
  if (!session.editing() && std::ranges::count(controls, joint.name, &scenes::Control::joint) > 0) {
    paragraph("Keys run this motor too. To change what they do, edit the scene (E).");
  }
  gap(8);
  if (button("Delete", -FLT_MIN)) perform(action("Delete"), bench);
  if (name == before.name) return;
  bench.attempt([&] {
    session.edit("renaming", [&](Scene& scene) { rename_joint(scene, before.name, name); });
    session.selection.joint = name;
  });
}

}  // namespace testbed::ui
