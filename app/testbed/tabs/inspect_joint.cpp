// The inspector of a joint.
#include <algorithm>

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
  if (is_one_of(view.type, {revolute, weld, wheel, motor})) fact("Angle", printed("%.3f rad", view.angle));
  if (is_one_of(view.type, {prismatic, wheel, distance}))
    fact(view.type == distance ? "Length" : "Travel", with_unit(view.translation, "m"));
  fact("Force", with_unit(glm::length(point(view.force)), "N"));
  fact("Torque", with_unit(view.torque, "N m"));
  fact("Error", with_unit(view.error, "m"));
}

/// What only an edit of the scene can change.
void placement_rows(scenes::Joint& joint) {
  using enum JointType;
  if (has_two_anchors(joint.type)) {
    vector_row("First anchor", joint.anchors[0]);
    vector_row("Second anchor", joint.anchors[1]);
  } else if (!is_one_of(joint.type, {gear, filter})) {
    const scenes::Vec before = joint.anchors[1];
    vector_row("Anchor", joint.anchors[1]);
    if (joint.anchors[1] != before) joint.anchors[0] = joint.anchors[1];
  }
  if (is_one_of(joint.type, {prismatic, wheel})) vector_row("Axis", joint.axis);
  if (is_one_of(joint.type, {pulley, gear})) number_row("Ratio", joint.ratio, 0.01);
}

void drive_rows(scenes::Joint& joint, const scenes::JointView& view) {
  using enum JointType;
  const bool turns = is_one_of(joint.type, {revolute, weld});
  const bool spins = turns || joint.type == wheel;
  const char* unit = turns ? "rad" : "m";
  if (is_one_of(joint.type, {revolute, prismatic, wheel, distance})) {
    const scenes::JointLimit first =
        joint.type == distance ? scenes::JointLimit{0, tidy(view.translation)} : scenes::JointLimit{-0.5, 0.5};
    if (part_row("Limit", joint.limit, first)) {
      number_row("Lower", joint.limit->lower, 0.01, {-no_limit, joint.limit->upper, unit});
      number_row("Upper", joint.limit->upper, 0.01, {joint.limit->lower, no_limit, unit});
    }
    if (part_row("Motor", joint.motor, {1, 100})) {
      number_row("Motor speed", joint.motor->speed, 0.02, {0, 0, spins ? "rad/s" : "m/s"});
      number_row("Motor strength", joint.motor->max_force, std::max(joint.motor->max_force / 100, 0.05),
                 {0, no_limit, spins ? "N m" : "N"});
    }
  }
  if (!is_one_of(joint.type, {pulley, gear, friction, filter}) && part_row("Spring", joint.spring, {3, 0.5})) {
    number_row("Frequency", joint.spring->hertz, 0.02, {0, 10000, "Hz"});
    number_row("Damping ratio", joint.spring->damping_ratio, 0.005, {0, 1000}, "1 is critical.");
  }
  if (joint.type == distance || (joint.spring && is_one_of(joint.type, {revolute, prismatic, wheel}))) {
    const double made = joint.type == distance ? glm::distance(point(joint.anchors[0]), point(joint.anchors[1])) : 0;
    double rest = joint.rest.value_or(made);
    row(joint.type == distance ? "Rest length" : "Rest");
    if (number("Rest", rest, 0.01, {0, 0, unit})) joint.rest = rest;
  }
  if (joint.type == motor) {
    scenes::Vec target = joint.target.value_or(scenes::Vec{});
    vector_row("Target", target, "Where the second anchor should be, from the first, in the first body's frame.");
    if (target != joint.target.value_or(scenes::Vec{})) joint.target = target;
    number_row("Target angle", joint.target_angle, 0.01, {0, 0, "rad"});
    vector_row("Target velocity", joint.target_velocity);
    number_row("Target spin", joint.target_angular_velocity, 0.02, {0, 0, "rad/s"});
  }
  if (is_one_of(joint.type, {mouse, motor, friction}))
    optional_row("Force limit", joint.max_force, 100, {0, no_limit, "N"});
  if (is_one_of(joint.type, {motor, friction}))
    optional_row("Torque limit", joint.max_torque, 100, {0, no_limit, "N m"});
}

}  // namespace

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
  fact("Joins", ends[0] + " and " + ends[1]);
  if (!session.editing()) readings(view);

  section("Options");
  drive_rows(joint, view);
  optional_row("Breaks at force", joint.break_force, 1000, {0, no_limit, "N"});
  optional_row("Breaks at torque", joint.break_torque, 1000, {0, no_limit, "N m"});
  toggle_row("Bodies collide", joint.collide);
  gap(5);
  if (button("Delete", -FLT_MIN)) perform(action("Delete"), bench);

  if (joint != before) bench.attempt([&] { session.change_joint(joint); });
  if (name == before.name) return;
  bench.attempt([&] {
    session.edit("renaming", [&](Scene& scene) { rename_joint(scene, before.name, name); });
    session.selection.joint = name;
  });
}

}  // namespace testbed::ui
