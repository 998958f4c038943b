#include "view/overlays.hpp"

#include <algorithm>
#include <numbers>

namespace testbed {
namespace {

using topple::DebugRole;

void draw_spring(Canvas& canvas, Point a, Point b, Color color) {
  const double length = glm::distance(a, b);
  if (length < canvas.metres(14)) return canvas.line(a, b, color);
  constexpr int bends = 12;
  const Point side = left_of(b - a) / length * std::min(canvas.metres(4), length / 10);
  std::array<Point, bends + 4> points{a, glm::mix(a, b, 0.15)};
  for (int i = 0; i < bends; ++i)
    points[2 + i] = glm::mix(a, b, 0.15 + 0.7 * (i + 0.5) / bends) + (i % 2 == 0 ? side : -side);
  points[bends + 2] = glm::mix(a, b, 0.85);
  points[bends + 3] = b;
  canvas.path(points, color);
}

/// What would be there in life: rods, ropes, springs and pins.
void draw_joint_hardware(Canvas& canvas, const scenes::JointView& joint, const scenes::Joint& definition, Point a,
                         Point b) {
  const Color color = palette::joint.faded(0.85);
  switch (joint.type) {
    case JointType::distance:
    case JointType::wheel:
      definition.spring&& definition.spring->hertz > 0 ? draw_spring(canvas, a, b, color) : canvas.line(a, b, color);
      break;
    case JointType::pulley:
      canvas.path(std::array{a, point(joint.ground_anchors[0]), point(joint.ground_anchors[1]), b}, color);
      for (const scenes::Vec wheel : joint.ground_anchors) canvas.ring(point(wheel), palette::joint, 5);
      break;
    case JointType::prismatic: canvas.dashes(a, b, color); break;
    case JointType::mouse: canvas.dashes(b, point(joint.target), color); break;
    case JointType::revolute:
    case JointType::weld: break;
    default: return;
  }
  const double radius = std::min(2.5, 0.07 * canvas.metre() / canvas.metres(1));
  if (radius < 0.8) return;
  canvas.dot(b, palette::joint, radius);
  if (glm::distance(a, b) > canvas.metres(2)) canvas.dot(a, palette::joint, radius);
}

/// A rod from a pin to the body that it holds, if the pin lies clear of that body, as a pendulum's does.
void draw_arm(Canvas& canvas, const Figure& figure, Slot body, Point pin) {
  if (!figure.exists(body) || figure.bodies()[body].type != BodyType::dynamic) return;
  const Point center = figure.carried(body, figure.bodies()[body].center);
  const double margin = canvas.metres(8);
  if (glm::distance(center, pin) < margin) return;
  const Point local = figure.placement(body).to_local(pin);
  const auto reaches = [&](const Figure::Part& part) { return part.convex.distance_to(local) < margin; };
  if (std::ranges::none_of(figure.parts_of(body), reaches)) canvas.line(pin, center, palette::joint.faded(0.6));
}

/// For the joints that have nothing to show in life, or not until they move.
void draw_joint_sign(Canvas& canvas, const Figure& figure, const scenes::JointView& joint, Point a, Point b) {
  const Color color = palette::joint.faded(0.6);
  using enum JointType;
  if (joint.type == prismatic) {
    const Point reach = point(joint.axis) * canvas.metres(30);
    for (const double side : {-1.0, 1.0}) canvas.arrow(b, b + side * reach, color);
  } else if (joint.type == gear) {
    canvas.dashes(a, b, color);
  } else if (joint.type == motor || joint.type == friction) {
    canvas.ring(b, color, 3);
  } else if (joint.type == filter) {
    canvas.dashes(figure.placement(joint.bodies[0]).position, figure.placement(joint.bodies[1]).position, color);
  }
}

/// The axis of a joint that slides, and its limit if that is what lies between the two points.
void draw_slide(Canvas& canvas, bool limited, Point from, Point to, Point anchor) {
  if (from == to) return canvas.dot(from, palette::green, 3);
  const Point axis = glm::normalize(to - from);
  canvas.dashes(anchor - axis * canvas.metres(36), anchor + axis * canvas.metres(36), palette::muted);
  if (!limited) return;
  const Point tick = left_of(axis) * canvas.metres(5);
  canvas.line(from, to, palette::green, 1.75);
  for (const Point end : {from, to}) canvas.line(end - tick, end + tick, palette::green, 1.75);
}

/// `shapes` are all the debug shapes of one joint.
void draw_joint_detail(Canvas& canvas, const Figure& figure, JointType type,
                       std::span<const scenes::DebugShapeView> shapes, double largest_force) {
  // The first anchor that comes is the second body's.
  const auto held = std::ranges::find(shapes, DebugRole::anchor, &scenes::DebugShapeView::role);
  if (held == shapes.end()) return;
  const Point anchor = figure.carried(held->body, held->points[0]);
  for (const scenes::DebugShapeView& shape : shapes) {
    // An axis and a limit are fixed in the first body.
    const bool is_guide = shape.role == DebugRole::axis || shape.role == DebugRole::limit;
    const Slot carrier = is_guide ? shape.other_body : shape.body;
    const Point from = figure.carried(carrier, shape.points[0]);
    const Point to = figure.carried(carrier, shape.points[1]);
    if (type == JointType::prismatic || type == JointType::wheel) {
      if (is_guide) draw_slide(canvas, shape.role == DebugRole::limit, from, to, anchor);
    } else if (is_guide) {
      const Point pivot = figure.carried(carrier, held->points[0]);
      const double radius = std::min(canvas.metres(18), 0.5 * canvas.metre());
      const auto on_arc = [&](Point place) { return anchor + radius * direction_of(angle_of(place - pivot)); };
      canvas.line(on_arc(from), on_arc(to), palette::green, 1.75);
    }
    if (shape.role == DebugRole::arm) canvas.line(from, to, palette::pink);
    if (shape.role == DebugRole::anchor)
      canvas.ring(from, palette::joint, std::clamp(0.12 * canvas.metre() / canvas.metres(1), 1.5, 4.0));
  }
  if (largest_force > 0)
    canvas.arrow(anchor, anchor + point(held->force) / largest_force * canvas.metres(36), palette::impulse);
}

scenes::Region visible_region(const Canvas& canvas) { return {vec(canvas.visible().low), vec(canvas.visible().high)}; }

void draw_velocities(Canvas& canvas, const Figure& figure) {
  constexpr double ahead = 0.25;
  for (Slot slot = 0; slot < figure.bodies().size(); ++slot) {
    const scenes::BodyView& body = figure.bodies()[slot];
    if (!body.exists || !body.awake) continue;
    const Point center = figure.carried(slot, body.center);
    canvas.arrow(center, center + point(body.velocity) * ahead, palette::white);
    const double sweep = std::clamp(body.angular_velocity * ahead, -6.0, 6.0);
    if (std::abs(sweep) > 0.1)
      canvas.arc(center, std::min(canvas.metres(8), 0.3 * canvas.metre()), 0, sweep, palette::pink, 1.5);
  }
}

}  // namespace

Overlay overlay_named(const std::string& name) {
  std::string known;
  for (size_t i = 0; i < overlay_infos.size(); ++i) {
    if (lower_case(name) == overlay_infos[i].name) return static_cast<Overlay>(i);
    known += std::string(i == 0 ? "" : ", ") + overlay_infos[i].name;
  }
  throw InputError("there is no overlay '" + name + "'; choose from " + known);
}

void draw_rays(Canvas& canvas, const Simulation& simulation, Point origin) {
  constexpr int count = 120;
  const double length = std::min(glm::length(canvas.visible().size()), 1000 * canvas.metre());
  for (int i = 0; i < count; ++i) {
    const Point reach = length * direction_of(2 * std::numbers::pi * (i + 0.5) / count);
    const std::optional<scenes::RayHit> hit = simulation.cast_ray(vec(origin), vec(reach));
    const Point end = hit ? point(hit->point) : origin + reach;
    canvas.line(origin, end, palette::yellow.faded(hit ? 0.35 : 0.1), 1);
    if (!hit) continue;
    canvas.line(end, end + point(hit->normal) * canvas.metres(10), palette::normal);
    canvas.dot(end, palette::contact, 2);
  }
}

OverlayFacts Painter::draw(Canvas& canvas, const Simulation& simulation, const Figure& figure,
                           const OverlaySettings& settings, const Look& look) {
  facts_ = {};
  draw_bodies(canvas, simulation, figure, settings, look);
  if (settings.has(Overlay::tree)) draw_tree(canvas, simulation, settings);
  draw_joints(canvas, simulation, figure, look.editing);
  if (settings.has(Overlay::joints)) draw_joint_details(canvas, simulation, figure);
  if (settings.has(Overlay::contacts)) draw_contacts(canvas, simulation, figure);
  if (settings.has(Overlay::centers)) draw_centers(canvas, simulation, figure);
  if (settings.has(Overlay::debug_draw)) draw_debug_shapes(canvas, simulation, figure);
  if (settings.has(Overlay::velocities)) draw_velocities(canvas, figure);
  return facts_;
}

void Painter::draw_tree(Canvas& canvas, const Simulation& simulation, const OverlaySettings& settings) {
  // The whole tree is asked for, so that a depth keeps its colour wherever the view goes.
  simulation.debug_shapes(topple::debug_trees, std::nullopt, 0, debug_shapes_);
  std::erase_if(debug_shapes_, [&](const auto& node) { return !settings.trees[static_cast<size_t>(node.tree)]; });
  std::ranges::stable_sort(debug_shapes_, std::greater(), &scenes::DebugShapeView::number);
  facts_.deepest = debug_shapes_.empty() ? 0 : static_cast<int>(debug_shapes_.front().number);
  const int last = std::min(settings.tree_depth, facts_.deepest);
  for (const scenes::DebugShapeView& node : debug_shapes_) {
    const int depth = static_cast<int>(node.number);
    if (depth > last || (settings.one_level && depth < last)) continue;
    const double share = static_cast<double>(depth) / std::max(facts_.deepest, 1);
    canvas.frame({point(node.points[0]), point(node.points[2])}, palette::ramp(share).faded(0.9),
                 settings.one_level ? 1.5 : 2 - share);
    ++facts_.tree_nodes;
  }
}

void Painter::draw_centers(Canvas& canvas, const Simulation& simulation, const Figure& figure) {
  const double marker = std::min(canvas.metres(3.5), 0.1 * canvas.metre());
  simulation.debug_shapes(topple::debug_centers, visible_region(canvas), marker, debug_shapes_);
  for (const scenes::DebugShapeView& axis : debug_shapes_) {
    const Point center = figure.carried(axis.body, axis.points[0]);
    const Point end = figure.carried(axis.body, axis.points[1]);
    canvas.line(center, end, axis.role == DebugRole::x_axis ? palette::vermilion : palette::green, 1.5);
    canvas.dot(center, palette::white, std::clamp(marker / canvas.metres(1.5), 1.0, 2.2));
  }
}

void Painter::draw_debug_shapes(Canvas& canvas, const Simulation& simulation, const Figure& figure) {
  simulation.debug_shapes(topple::debug_shapes | topple::debug_joints | topple::debug_contacts, visible_region(canvas),
                          std::min(canvas.metres(3), 0.1 * canvas.metre()), debug_shapes_);
  for (const scenes::DebugShapeView& shape : debug_shapes_) {
    Figure::Part part{.convex = {.count = shape.count, .radius = shape.radius}};
    for (int i = 0; i < shape.count; ++i) {
      part.convex.points.at(i) = shape.layer == topple::debug_shapes ? figure.carried(shape.body, shape.points.at(i))
                                                                     : point(shape.points.at(i));
    }
    draw_outline(canvas, {&part, 1}, {}, rgb(shape.color), 1.25);
  }
}

void Painter::draw_contacts(Canvas& canvas, const Simulation& simulation, const Figure& figure) {
  const double size = std::clamp(0.06 * canvas.metre() / canvas.metres(1), 1.0, 2.5);
  simulation.debug_shapes(topple::debug_contacts, visible_region(canvas), canvas.metres(1.125 * size), debug_shapes_);
  for (const scenes::DebugShapeView& touch : debug_shapes_)
    facts_.largest_impulse = std::max(facts_.largest_impulse, touch.impulse);
  for (const scenes::DebugShapeView& touch : debug_shapes_) {
    if (touch.role != DebugRole::normal) continue;
    const bool on_terrain = figure.bodies()[touch.other_body].type == BodyType::static_body;
    const Point place = figure.carried(on_terrain ? touch.body : touch.other_body, touch.points[0]);
    const Point normal = point(touch.points[1]) - point(touch.points[0]);
    if (touch.impulse > 0) {
      const Point reach = normal * 1.55 * touch.impulse / facts_.largest_impulse;
      canvas.line(place - reach, place + reach, palette::impulse, size * 1.2);
    }
    canvas.line(place, place + normal, palette::normal);
    canvas.dot(place, touch.separation < -deep_overlap * canvas.metre() ? palette::deep_contact : palette::contact,
               size);
    ++facts_.contact_points;
  }
}

void Painter::draw_joint_details(Canvas& canvas, const Simulation& simulation, const Figure& figure) {
  // The engine leaves out an arm that is shorter than the marker, so the marker is small whatever the zoom.
  simulation.debug_shapes(topple::debug_joints, std::nullopt, 0.01 * canvas.metre(), debug_shapes_);
  std::erase_if(debug_shapes_, [&](const auto& shape) {
    return shape.joint == no_slot || is_hidden(shape.body) || is_hidden(shape.other_body);
  });
  for (const scenes::DebugShapeView& shape : debug_shapes_)
    facts_.largest_force = std::max(facts_.largest_force, glm::length(point(shape.force)));
  for (auto first = debug_shapes_.begin(); first != debug_shapes_.end();) {
    const auto last =
        std::find_if(first, debug_shapes_.end(), [&](const auto& shape) { return shape.joint != first->joint; });
    draw_joint_detail(canvas, figure, simulation.joint_definition(first->joint).type, {first, last},
                      facts_.largest_force);
    first = last;
  }
}

void Painter::draw_joints(Canvas& canvas, const Simulation& simulation, const Figure& figure, bool editing) {
  simulation.joints(joints_);
  for (const scenes::JointView& joint : joints_) {
    const std::array anchors = {figure.carried(joint.bodies[0], joint.anchors[0]),
                                figure.carried(joint.bodies[1], joint.anchors[1])};
    if (joint.slot == no_slot) {
      canvas.line(anchors[1], point(joint.target), palette::white, 1.5);
      canvas.dot(anchors[1], palette::white, 3);
      canvas.ring(point(joint.target), palette::white, 5);
      continue;
    }
    if (is_hidden(joint.bodies[0]) || is_hidden(joint.bodies[1])) continue;
    ++facts_.joints;
    const scenes::Joint& definition = simulation.joint_definition(joint.slot);
    Point mount = anchors[0];
    if (joint.type == JointType::wheel && figure.exists(joint.bodies[0])) {
      // Both anchors are at the hub, so the strut is drawn up to the level of the chassis's middle.
      const Point middle = figure.carried(joint.bodies[0], figure.bodies()[joint.bodies[0]].center);
      const bool free = figure.bodies()[joint.bodies[0]].type == BodyType::dynamic;
      if (free) mount += point(joint.axis) * glm::dot(middle - mount, point(joint.axis));
    }
    draw_joint_hardware(canvas, joint, definition, mount, anchors[1]);
    for (size_t end = 0; end < 2; ++end) {
      // Without a peg, a rope from a body that has no shape would seem to hang from nothing.
      const bool bare = figure.exists(joint.bodies[end]) && figure.parts_of(joint.bodies[end]).empty();
      if (bare && joint.type == JointType::revolute) canvas.ring(anchors[end], palette::slate, 4);
      if (joint.type == JointType::revolute || joint.type == JointType::weld)
        draw_arm(canvas, figure, joint.bodies[end], anchors[end]);
    }
    if (editing) draw_joint_sign(canvas, figure, joint, anchors[0], anchors[1]);
  }
}

}  // namespace testbed
