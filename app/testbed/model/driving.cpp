#include "model/driving.hpp"

namespace testbed {
namespace {

/// Of the dynamic bodies that joints tie to this one, and its own.
double assembly_mass(const Session& session, const std::string& first) {
  const Simulation& simulation = session.simulation();
  Names found{first};
  double mass = 0;
  for (std::vector<std::string> open{first}; !open.empty();) {
    const std::string name = std::move(open.back());
    open.pop_back();
    const Slot slot = simulation.find_body(name);
    if (simulation.body(slot).type != BodyType::dynamic) continue;
    mass += simulation.mass(slot).mass;
    for (const scenes::Joint& joint : session.document().scene().joints) {
      for (size_t end = 0; end < 2; ++end) {
        if (joint.bodies[end] == name && found.insert(joint.bodies[1 - end]).second)
          open.push_back(joint.bodies[1 - end]);
      }
    }
  }
  return mass;
}

/// To two digits, as someone would type it.
double rounded(double value) {
  const double power = std::pow(10, std::floor(std::log10(std::max(value, 0.01))) - 1);
  return tidy(std::max(std::round(value / power), 1.0) * power);
}

}  // namespace

scenes::JointMotor suitable_motor(const Session& session, const scenes::Joint& joint) {
  const Simulation& simulation = session.simulation();
  const double gravity = std::max(glm::length(point(simulation.settings().gravity)), session.metre());
  const double mass = std::max(assembly_mass(session, joint.bodies[0]), assembly_mass(session, joint.bodies[1]));
  if (joint.type != JointType::revolute && joint.type != JointType::wheel)
    return {2 * session.metre(), rounded(5 * mass * gravity)};

  const Slot slot = simulation.find_body(joint.bodies[1]);
  const scenes::Body& body = simulation.body_definition(slot);
  if (!body.shapes.empty() && body.shapes[0].type == scenes::ShapeKind::circle) {
    const double radius = body.shapes[0].radius;
    return {rounded(12 * session.metre() / radius / degree) * degree, rounded(0.3 * mass * gravity * radius)};
  }
  const double reach = glm::length(session.run().figure().bounds_of(slot).size());
  return {360 * degree, rounded(8 * mass * gravity * std::max(reach, 0.1 * session.metre()))};
}

std::array<scenes::Control, 2> suitable_keys(const Session& session, const scenes::Joint& joint) {
  using enum scenes::Key;
  const scenes::JointMotor forwards = suitable_motor(session, joint);
  const scenes::JointMotor backwards{-forwards.speed, forwards.max_force};
  // The first key runs the motor forwards, which turns a wheel to the left and pays a rope out.
  std::array keys{left, right};
  if (joint.type == JointType::distance) keys = {down, up};
  if (joint.type == JointType::prismatic) {
    const bool upright = std::abs(joint.axis.y) > std::abs(joint.axis.x);
    keys = upright ? std::array{up, down} : std::array{right, left};
    if ((upright ? joint.axis.y : joint.axis.x) < 0) std::swap(keys[0], keys[1]);
  }
  return {{{keys[0], joint.name, forwards}, {keys[1], joint.name, backwards}}};
}

}  // namespace testbed
