#include "view/overlays.hpp"

#include <algorithm>
#include <numbers>

namespace testbed {
namespace {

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

void draw_joint_detail(Canvas& canvas, const Figure& figure, const scenes::JointView& joint,
                       const scenes::Joint& definition, const std::array<Point, 2>& anchors) {
  for (size_t i = 0; i < 2; ++i) {
    const Slot body = joint.bodies[i];
    if (!figure.exists(body) || figure.bodies()[body].type == BodyType::static_body) continue;
    canvas.line(figure.carried(body, figure.bodies()[body].center), anchors[i], palette::pink);
  }
  const auto [a, b] = anchors;
  if (joint.type == JointType::prismatic || joint.type == JointType::wheel) {
    const Point axis = point(joint.axis);
    const Point zero = b - axis * joint.translation;
    canvas.dashes(b - axis * canvas.metres(36), b + axis * canvas.metres(36), palette::muted);
    if (definition.limit) {
      const std::array ends = {zero + axis * definition.limit->lower, zero + axis * definition.limit->upper};
      const Point tick = left_of(axis) * canvas.metres(5);
      canvas.line(ends[0], ends[1], palette::green, 1.75);
      for (const Point end : ends) canvas.line(end - tick, end + tick, palette::green, 1.75);
    }
  } else if (joint.type == JointType::revolute && definition.limit && figure.exists(joint.bodies[1])) {
    const Point arm = figure.carried(joint.bodies[1], figure.bodies()[joint.bodies[1]].center) - b;
    const double zero = angle_of(arm) - joint.angle;
    const double radius = std::min(canvas.metres(18), 0.5 * canvas.metre());
    canvas.arc(b, radius, zero + definition.limit->lower, zero + definition.limit->upper, palette::green, 1.75);
  }
  const double radius = std::clamp(0.12 * canvas.metre() / canvas.metres(1), 1.5, 4.0);
  canvas.ring(a, palette::joint, radius);
  canvas.ring(b, palette::joint, radius);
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
  draw_joints(canvas, simulation, figure, settings.has(Overlay::joints), look.editing);
  if (settings.has(Overlay::contacts)) draw_contacts(canvas, simulation, figure);
  if (settings.has(Overlay::centers)) draw_centers(canvas, simulation, figure);
  if (settings.has(Overlay::debug_draw)) draw_debug_shapes(canvas, simulation, figure);
  if (settings.has(Overlay::velocities)) draw_velocities(canvas, figure);
  return facts_;
}

void Painter::draw_tree(Canvas& canvas, const Simulation& simulation, const OverlaySettings& settings) {
  simulation.tree_nodes(nodes_);
  std::erase_if(nodes_, [&](const auto& node) { return !settings.trees[static_cast<size_t>(node.tree)]; });
  std::ranges::stable_sort(nodes_, std::greater(), &scenes::TreeNodeView::depth);
  facts_.deepest = nodes_.empty() ? 0 : nodes_.front().depth;
  const int last = std::min(settings.tree_depth, facts_.deepest);
  for (const scenes::TreeNodeView& node : nodes_) {
    if (node.depth > last || (settings.one_level && node.depth < last)) continue;
    const double share = static_cast<double>(node.depth) / std::max(facts_.deepest, 1);
    canvas.frame(bounds(node.box), palette::ramp(share).faded(0.9), settings.one_level ? 1.5 : 2 - share);
    ++facts_.tree_nodes;
  }
}

void Painter::draw_centers(Canvas& canvas, const Simulation& simulation, const Figure& figure) {
  const double marker = std::min(canvas.metres(3.5), 0.1 * canvas.metre());
  simulation.debug_shapes(topple::debug_centers, visible_region(canvas), marker, debug_shapes_);
  for (const scenes::DebugShapeView& axis : debug_shapes_) {
    const Point center = figure.carried(axis.body, axis.points[0]);
    const Point end = figure.carried(axis.body, axis.points[1]);
    // The x axis is four markers long, and the y axis two.
    canvas.line(center, end, glm::distance(center, end) > 3 * marker ? palette::vermilion : palette::green, 1.5);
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
  simulation.contacts(contacts_);
  for (const scenes::ContactView& contact : contacts_) {
    for (int i = 0; i < contact.count; ++i) {
      facts_.largest_impulse = std::max(facts_.largest_impulse, contact.points[i].impulse);
    }
  }
  const double size = std::clamp(0.06 * canvas.metre() / canvas.metres(1), 1.0, 2.5);
  for (const scenes::ContactView& contact : contacts_) {
    const Slot carrier = contact.bodies[figure.bodies()[contact.bodies[1]].type == BodyType::static_body ? 0 : 1];
    const Point normal = point(contact.normal) * canvas.metres(size);
    for (int i = 0; i < contact.count; ++i) {
      const scenes::ContactView::Point& touch = contact.points[i];
      const Point place = figure.carried(carrier, touch.position);
      if (touch.impulse > 0) {
        const Point reach = normal * 7.0 * touch.impulse / facts_.largest_impulse;
        canvas.line(place - reach, place + reach, palette::impulse, size * 1.2);
      }
      canvas.line(place, place + normal * 4.5, palette::normal);
      canvas.dot(place, touch.separation < -deep_overlap * canvas.metre() ? palette::deep_contact : palette::contact,
                 size);
      ++facts_.contact_points;
    }
  }
}

void Painter::draw_joints(Canvas& canvas, const Simulation& simulation, const Figure& figure, bool detailed,
                          bool editing) {
  simulation.joints(joints_);
  std::ranges::for_each(joints_, [&](const scenes::JointView& joint) {
    if (joint.slot != no_slot) facts_.largest_force = std::max(facts_.largest_force, glm::length(point(joint.force)));
  });
  for (const scenes::JointView& joint : joints_) {
    const std::array anchors = {figure.carried(joint.bodies[0], joint.anchors[0]),
                                figure.carried(joint.bodies[1], joint.anchors[1])};
    if (joint.slot == no_slot) {
      canvas.line(anchors[1], point(joint.target), palette::white, 1.5);
      canvas.dot(anchors[1], palette::white, 3);
      canvas.ring(point(joint.target), palette::white, 5);
      continue;
    }
    if (std::ranges::any_of(joint.bodies, [&](Slot body) { return body < hidden_.size() && hidden_[body]; })) continue;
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
    if (!detailed) continue;
    draw_joint_detail(canvas, figure, joint, definition, anchors);
    if (facts_.largest_force > 0) {
      const Point reach = point(joint.force) / facts_.largest_force * canvas.metres(36);
      canvas.arrow(anchors[1], anchors[1] + reach, palette::impulse);
    }
  }
}

}  // namespace testbed
