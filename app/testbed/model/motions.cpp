// Moving, turning, scaling and mirroring bodies, with their joints.
#include <algorithm>
#include <map>

#include "model/edits.hpp"

namespace testbed {
namespace {

/// Whether a point of the world lies in the box round one of the body's shapes.
bool covers(const scenes::Body& body, scenes::Vec world) {
  const Point local = Placement{point(body.position), direction_of(body.angle)}.to_local(point(world));
  for (const scenes::Shape& shape : body.shapes) {
    Bounds box;
    for (const scenes::Vec corner : shape.points) box.add(point(corner));
    if (box.empty()) box = {point(shape.center - shape.size * 0.5), point(shape.center + shape.size * 0.5)};
    if (box.grown(shape.radius + 1e-3).contains(local)) return true;
  }
  return false;
}

void mirror_tiles(scenes::Shape& grid, Point stretch) {
  const size_t rows = grid.tiles.size() / grid.columns;
  if (stretch.y < 0) {
    std::ranges::reverse(grid.tiles);
    grid.center.y = tidy(grid.center.y - grid.size.y * static_cast<double>(rows));
  }
  if (stretch.x < 0) grid.center.x = tidy(grid.center.x - grid.size.x * grid.columns);
  // Reversing all the tiles has reversed each row too.
  if ((stretch.x < 0) == (stretch.y < 0)) return;
  for (auto row = grid.tiles.begin(); row != grid.tiles.end(); row += grid.columns)
    std::reverse(row, row + grid.columns);
}

void stretch_body(scenes::Body& body, const Motion& motion) {
  const Point sign = motion.stretch / motion.scale();
  for (scenes::Shape& shape : body.shapes) {
    for (scenes::Vec& corner : shape.points) corner = tidy(point(corner) * motion.stretch);
    shape.center = tidy(point(shape.center) * motion.stretch);
    shape.size = tidy(point(shape.size) * motion.scale());
    shape.radius = tidy(shape.radius * motion.scale());
    shape.angle *= motion.handedness();
    shape.one_way = vec(point(shape.one_way) * sign);
    // A mirror swaps left and right, so a chain keeps its solid side by running the other way.
    if (shape.one_sided && sign.x * sign.y < 0) {
      std::ranges::reverse(shape.points);
      if (!shape.surfaces.empty()) std::reverse(shape.surfaces.begin(), shape.surfaces.end() - (shape.loop ? 1 : 0));
    }
    shape.surface_speed *= motion.handedness();
    for (scenes::Surface& surface : shape.surfaces) surface.surface_speed *= motion.handedness();
    if (shape.type == scenes::ShapeKind::tile_grid) mirror_tiles(shape, motion.stretch);
  }
  if (body.mass) {
    const double area = motion.scale() * motion.scale();
    body.mass = {body.mass->mass * area, tidy(point(body.mass->center) * motion.stretch),
                 body.mass->inertia * area * area};
  }
  body.angle *= motion.handedness();
  body.velocity = vec(point(body.velocity) * sign);
  body.angular_velocity *= motion.handedness();
}

bool motor_turns(JointType type) { return type == JointType::revolute || type == JointType::wheel; }

void stretch_joint(scenes::Joint& joint, const Motion& motion) {
  const bool angular = joint.type == JointType::revolute || joint.type == JointType::weld;
  const double factor = angular ? motion.handedness() : motion.scale();
  if (joint.limit) {
    const double lower = joint.limit->lower * factor;
    const double upper = joint.limit->upper * factor;
    joint.limit = {std::min(lower, upper), std::max(lower, upper)};
  }
  if (joint.rest) *joint.rest *= factor;
  if (joint.motor && motor_turns(joint.type)) joint.motor->speed *= motion.handedness();
  for (double* angle : {&joint.start_angle, &joint.target_angle, &joint.target_angular_velocity}) {
    *angle *= motion.handedness();
  }
  joint.target_velocity = vec(point(joint.target_velocity) * motion.stretch);
  if (joint.target && joint.type == JointType::motor) joint.target = tidy(point(*joint.target) * motion.stretch);
}

/// Gears and keys refer to a joint's sense of turning, so they are mirrored with it.
void mirror_drives(Scene& scene, const Names& bodies, const Names& joints, const Motion& motion) {
  const auto reversed = [&](const std::string& name) {
    return joints.contains(name) && motor_turns(named(scene.joints, name)->type);
  };
  for (scenes::Joint& gear : scene.joints) {
    if (gear.type == JointType::gear && reversed(gear.joints[0]) != reversed(gear.joints[1])) gear.ratio *= -1;
  }
  for (scenes::Control& control : scene.controls) {
    if (!joints.contains(control.joint) && !bodies.contains(control.body)) continue;
    if (reversed(control.joint)) control.motor.speed *= -1;
    control.force = vec(point(control.force) * motion.stretch / motion.scale());
    control.torque *= -1;
    using enum scenes::Key;
    if (motion.stretch.x < 0) control.key = control.key == left ? right : control.key == right ? left : control.key;
  }
}

}  // namespace

bool has_two_anchors(JointType type) { return type == JointType::distance || type == JointType::pulley; }

void move_bodies(Scene& scene, const Names& bodies, const Motion& motion) {
  std::map<std::string, scenes::Body*> moved;
  for (scenes::Body& body : scene.bodies) {
    if (bodies.contains(body.name)) moved[body.name] = &body;
  }
  const bool stretches = motion.stretch != Point(1);
  const auto carry = [&](scenes::Vec& place) { place = tidy(motion(point(place))); };
  Names carried;
  for (scenes::Joint& joint : scene.joints) {
    const std::array held = {moved.contains(joint.bodies[0]), moved.contains(joint.bodies[1])};
    const bool whole = held[0] && held[1];
    // A shared anchor stays behind, as a pendulum's does, unless it sits on the second body, as a wheel's does.
    const bool shared_moves = whole || (held[1] && covers(*moved[joint.bodies[1]], joint.anchors[1]));
    for (size_t i = 0; i < 2; ++i) {
      if (has_two_anchors(joint.type) ? held[i] : shared_moves) carry(joint.anchors[i]);
      if (whole && joint.type == JointType::pulley) carry(joint.ground_anchors[i]);
    }
    if (joint.type == JointType::mouse && joint.target && shared_moves) carry(*joint.target);
    const bool goes_along = has_two_anchors(joint.type) ? whole : shared_moves;
    const bool slides = joint.type == JointType::prismatic || joint.type == JointType::wheel;
    if (slides && (held[0] || (stretches && goes_along))) {
      joint.axis = vec(rotate(point(joint.axis) * motion.stretch / motion.scale(), direction_of(motion.angle)));
    }
    if (!stretches || !goes_along) continue;
    stretch_joint(joint, motion);
    carried.insert(joint.name);
  }
  if (motion.handedness() < 0) mirror_drives(scene, bodies, carried, motion);
  for (scenes::Label& label : scene.labels) {
    if (stretches && moved.contains(label.body)) label.position = tidy(point(label.position) * motion.stretch);
  }
  for (const auto& [name, body] : moved) {
    carry(body->position);
    if (stretches) stretch_body(*body, motion);
    body->angle += motion.angle;
  }
}

scenes::Shape reframed(scenes::Shape shape, const Placement& from, const Placement& to) {
  using enum scenes::ShapeKind;
  const Point rotation = rotate(from.rotation, {to.rotation.x, -to.rotation.y});
  const auto move = [&](scenes::Vec& place) { place = tidy(to.to_local(from.to_world(point(place)))); };
  if (shape.type == tile_grid && std::abs(angle_of(rotation)) > 1e-9) {
    throw InputError("A tile grid cannot be turned within its body.");
  }
  for (scenes::Vec& corner : shape.points) move(corner);
  if (shape.points.empty()) move(shape.center);
  if (shape.type == box) shape.angle += angle_of(rotation);
  shape.one_way = tidy(rotate(point(shape.one_way), rotation));
  return shape;
}

}  // namespace testbed
