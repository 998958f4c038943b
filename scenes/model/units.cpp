#include "scenes/model/units.hpp"

#include <algorithm>

namespace topple::scenes {
namespace {

constexpr std::array walker_lengths{&Walker::speed, &Walker::jump_speed, &Walker::step_height, &Walker::snap_distance};

/// The body's stated mass, or that of a square metre of its densest shape. Zero if nothing gives it a mass.
double typical_mass(const Body& body, double square_metre) {
  if (body.mass) return body.mass->mass;
  double density = 0;
  for (const Shape& shape : body.shapes) {
    if (shape.type != ShapeKind::segment && shape.type != ShapeKind::chain) density = std::max(density, shape.density);
  }
  return density * square_metre;
}

}  // namespace

double SceneUnits::factor(Dimension dimension, JointType joint) const {
  const bool drives_along_line = joint == JointType::prismatic || joint == JointType::distance;
  switch (dimension) {
    case Dimension::length: return length;
    case Dimension::mass: return mass;
    case Dimension::force: return mass * length;
    case Dimension::torque: return mass * length * length;
    case Dimension::density: return mass / (length * length);
    case Dimension::coordinate: return drives_along_line || joint == JointType::wheel ? length : 1;
    case Dimension::motor_speed: return drives_along_line ? length : 1;
    case Dimension::motor_force: return factor(drives_along_line ? Dimension::force : Dimension::torque);
    default: return 1;
  }
}

SceneUnits units_of(const Scene& scene) {
  const double length = scene.world.units_per_metre;
  if (length == 1) return {};
  const double square_metre = length * length;
  int votes = 0;
  bool any_massless = false;
  const auto vote = [&](const Body& body) {
    if (body.type != BodyType::dynamic) return;
    const double mass = typical_mass(body, square_metre);
    any_massless = any_massless || mass == 0;
    // `length` is half way between the two choices, by ratio.
    votes += (mass > length) == (length > 1) ? 1 : -1;
  };
  std::ranges::for_each(scene.bodies, vote);
  for (const TimedCommand& entry : scene.script) {
    if (const auto* made = std::get_if<CreateBody>(&entry.command)) vote(made->body);
  }
  // A body that gets no mass weighs one of the world's units, which must then be a kilogram.
  return {length, votes >= 0 && !any_massless ? square_metre : 1};
}

Walker usual_walker(double units_per_metre) {
  Walker walker;
  for (const auto member : walker_lengths) walker.*member *= units_per_metre;
  return walker;
}

void follow_units(Scene& scene, double units_before) {
  const Walker before = usual_walker(units_before);
  const Walker after = usual_walker(scene.world.units_per_metre);
  for (Walker& walker : scene.characters) {
    for (const auto member : walker_lengths) {
      if (walker.*member == before.*member) walker.*member = after.*member;
    }
  }
}

void apply_settings(Scene& scene, std::span<const std::string> assignments) {
  const double units_before = scene.world.units_per_metre;
  for (const bool units : {true, false}) {
    for (const std::string& assignment : assignments) {
      if ((&key_of_setting(assignment) == &world_key("units_per_metre")) == units)
        apply_setting(scene.world, assignment);
    }
  }
  follow_units(scene, units_before);
}

}  // namespace topple::scenes
