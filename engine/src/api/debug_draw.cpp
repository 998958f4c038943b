// A picture of the world, as lines, circles and polygons.
#include "graph/events.hpp"
#include "joints/kinds.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/parts.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

// Colours that people with any common colour blindness can tell apart.
constexpr uint32_t static_color = 0x9aa5b1, kinematic_color = 0x56b4e9, awake_color = 0xe69f00, asleep_color = 0x7a6a4f;
constexpr uint32_t sensor_color = 0x009e73, joint_color = 0xf0f0f0, contact_color = 0xd55e00, center_color = 0xcc79a7;
constexpr uint32_t series_colors[] = {0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7};

uint32_t color_in_series(uint32_t number) {
  return series_colors[number % (sizeof series_colors / sizeof series_colors[0])];
}

/// Takes metres, and hands the game its own units.
class DebugPainter {
public:
  DebugPainter(const Core& core, const DebugView& view, const Callback<void(const DebugShape&)>& draw)
      : core_(core),
        draw_(draw),
        region_{point(view.region.lower), point(view.region.upper)},
        marker_(view.marker_size > Real(0) ? view.marker_size : Real(0.05)),
        lines_only_(view.lines_only) {}

  void shapes() {
    for (Index index = 0; index < core_.shapes.size; ++index) {
      const Shape& shape = core_.shapes[index];
      if (!shape.has(Shape::alive) || shape.proxy_place == Shape::ProxyPlace::nowhere) continue;
      const Body& body = core_.bodies[shape.body];
      const uint32_t moving_color = core_.activity[shape.body].slot != 0 ? awake_color : asleep_color;
      const uint32_t solid_color = body.is_dynamic()                  ? moving_color
                                   : body.type == BodyType::kinematic ? kinematic_color
                                                                      : static_color;
      part(index, {.layer = debug_shapes, .color = shape.has(Shape::sensor) ? sensor_color : solid_color});
    }
  }

  void island_member(BodyId body, uint32_t island) {
    for (Index at = core_.bodies[body.index].first_shape; at != none; at = core_.shapes[at].next)
      part(at, {.layer = debug_islands, .color = color_in_series(island), .number = island});
  }

  void joint(JointId id, const JointState& state) {
    if (state.type == JointType::filter) return;
    const Point a = point(state.anchor_a), b = point(state.anchor_b);
    pen_ = {.layer = debug_joints,
            .color = joint_color,
            .body = state.body_b,
            .joint = id,
            .role = DebugRole::link,
            .other_body = state.body_a,
            .force = state.force};
    if (state.type == JointType::pulley) {
      line(a, point(state.ground_a));
      line(point(state.ground_a), point(state.ground_b));
      line(point(state.ground_b), b);
    } else if (are_apart(a, b)) {
      line(a, b);
    }
    const Limit& limit = core_.joints[id.index].options.limit;
    pen_.role = limit.enabled ? DebugRole::limit : DebugRole::axis;
    if (state.type == JointType::prismatic || state.type == JointType::wheel) travel(state, limit);
    if ((state.type == JointType::revolute || state.type == JointType::weld) && limit.enabled) swing(state, limit);
    joint_end(b);
    swap(pen_.body, pen_.other_body);
    pen_.force = -state.force;
    joint_end(a);
  }

  void contact(const ContactState& state) {
    pen_ = {.layer = debug_contacts,
            .color = contact_color,
            .body = state.body_a,
            .shape = state.shape_a,
            .other_body = state.body_b};
    for (int i = 0; i < state.count; ++i) {
      const Point at = point(state.points[i].position);
      pen_.separation = state.points[i].separation;
      pen_.impulse = state.points[i].impulse;
      pen_.role = DebugRole::contact;
      mark(at);
      pen_.role = DebugRole::normal;
      line(at, at + along(point(state.normal), multiple(marker_, 4)));
    }
  }

  void tree_node(const TreeNode& node) {
    const auto depth = static_cast<uint32_t>(node.depth);
    const Aabb& box = node.box;
    if (!overlap({point(box.lower), point(box.upper)}, region_)) return;
    emit({.type = DebugShapeType::polygon,
          .layer = debug_trees,
          .color = color_in_series(depth),
          .count = 4,
          .points = {box.lower, {box.upper.x, box.lower.y}, box.upper, {box.lower.x, box.upper.y}},
          .number = depth,
          .role = DebugRole::node,
          .tree = node.tree});
  }

  void centers() {
    for (Index index = 0; index < core_.bodies.size; ++index) {
      const Body& body = core_.bodies[index];
      if (!body.has(Body::enabled) || body.type == BodyType::static_body) continue;
      pen_ = {.layer = debug_centers, .color = center_color, .body = body_id(core_, index), .role = DebugRole::x_axis};
      line(body.center, body.center + along(body.frame.rotation, multiple(marker_, 4)));
      pen_.role = DebugRole::y_axis;
      line(body.center, body.center + along(left_of(body.frame.rotation), multiple(marker_, 2)));
    }
  }

private:
  bool are_apart(Point a, Point b) const { return rough_length(half(a) - half(b)) > half(marker_); }

  /// The anchor on the pen's body, and the arm that holds it. A mouse joint's target has no body.
  void joint_end(Point anchor) {
    const Body* body = find_body(&core_, pen_.body);
    pen_.role = DebugRole::arm;
    if (body != nullptr && body->type != BodyType::static_body && are_apart(body->center, anchor))
      line(body->center, anchor);
    pen_.role = DebugRole::anchor;
    mark(anchor);
  }

  void travel(const JointState& state, const Limit& limit) {
    const Real reach = multiple(marker_, 6);
    const auto on_axis = [&](Real distance) {
      return point(state.anchor_a) + point(state.axis) * clamp(distance, -max_extent, max_extent);
    };
    line(on_axis(limit.enabled ? limit.lower : state.translation - reach),
         on_axis(limit.enabled ? limit.upper : state.translation + reach));
  }

  /// The arc that the second body's arm can sweep, or its x axis if it turns about its centre.
  void swing(const JointState& state, const Limit& limit) {
    const Body& body = core_.bodies[state.body_b.index];
    const Point pivot = point(state.anchor_b);
    const Direction arm =
        are_apart(body.center, pivot) ? polar(half(body.center) - half(pivot)).direction : body.frame.rotation;
    // A limit of more than a turn shows as a whole circle.
    const auto from_here = [&](Real end) {
      return clamp(end, state.angle - pi - pi, state.angle + pi + pi) - state.angle;
    };
    const Real first = from_here(limit.lower), half_sweep = min(half(from_here(limit.upper) - first), pi);
    const auto toward = [&](Real angle) { return rotate(arm, rotation_of(reduced(angle))); };
    const Direction middle = toward(first + half_sweep);
    arc(pivot, multiple(marker_, 6), toward(first), middle);
    arc(pivot, multiple(marker_, 6), middle, toward(first + half_sweep + half_sweep));
  }

  void part(Index index, const DebugShape& style) {
    const Shape& shape = core_.shapes[index];
    // The padded box is at hand, but an awake shape may have left it.
    const bool is_awake = shape.proxy_place == Shape::ProxyPlace::awake;
    if (!overlap(is_awake ? exact_box(core_, shape) : shape.box, region_)) return;
    const Frame<1>& frame = core_.bodies[shape.body].frame;
    pen_ = style;
    pen_.body = body_id(core_, shape.body);
    pen_.shape = shape_id(core_, index);
    DebugShape drawn = pen_;
    drawn.radius = shape.radius;
    drawn.count = max<int32_t>(shape.count, 1);
    const bool is_line = shape.count == 2 && shape.radius == Real(0);
    drawn.type = shape.count == 0 ? DebugShapeType::circle : is_line ? DebugShapeType::line : DebugShapeType::polygon;
    for (int i = 0; i < drawn.count; ++i) {
      const Point local = shape.count == 0 ? shape.middle : vertices_of(core_, shape)[i].position;
      drawn.points[i] = vec2(frame.origin + rotate(local, frame.rotation));
    }
    emit(drawn);
    pen_.role = DebugRole::spoke;
    if (shape.count == 0 && core_.bodies[shape.body].type != BodyType::static_body)
      line(point(drawn.points[0]), point(drawn.points[0]) + along(frame.rotation, shape.radius));
  }

  void line(Point from, Point to) {
    if (!overlap(merged({from, from}, {to, to}), region_)) return;
    DebugShape drawn = pen_;
    drawn.type = DebugShapeType::line;
    drawn.radius = 0;
    drawn.count = 2;
    drawn.points[0] = vec2(from);
    drawn.points[1] = vec2(to);
    hand_over(drawn);
  }

  void mark(Point at) {
    if (!overlap(padded({at, at}, marker_), region_)) return;
    DebugShape drawn = pen_;
    drawn.type = DebugShapeType::circle;
    drawn.count = 1;
    drawn.points[0] = vec2(at);
    drawn.radius = marker_;
    emit(drawn);
  }

  void emit(const DebugShape& drawn) {
    if (!lines_only_ || drawn.type == DebugShapeType::line) return hand_over(drawn);
    pen_ = drawn;
    if (drawn.count == 1) {
      arc(point(drawn.points[0]), drawn.radius, {1, 0}, {-1, 0});
      return arc(point(drawn.points[0]), drawn.radius, {-1, 0}, {1, 0});
    }
    const auto corner = [&](int i) { return point(drawn.points[i % drawn.count]); };
    const auto normal = [&](int i) { return -left_of(polar(corner(i + 1) - corner(i)).direction); };
    for (int i = 0; i < drawn.count; ++i) {
      const Point offset = drawn.radius == Real(0) ? Point{} : along(normal(i), drawn.radius);
      line(corner(i) + offset, corner(i + 1) + offset);
      if (drawn.radius != Real(0)) arc(corner(i + 1), drawn.radius, normal(i), normal(i + 1));
    }
  }

  /// Anticlockwise, by at most half a turn, in steps of a twenty-fourth of a turn.
  void arc(Point center, Real radius, Direction from, Direction to) {
    constexpr Direction step{Unit(0.96592583), Unit(0.25881905)};
    for (bool is_last = false; !is_last;) {
      is_last = dot(from, to) > Unit(0.95);
      const Direction next = is_last ? to : rotate(from, step);
      line(center + along(from, radius), center + along(next, radius));
      from = next;
    }
  }

  void hand_over(const DebugShape& drawn) const { has_units(&core_) ? draw_(in_units(&core_, drawn)) : draw_(drawn); }

  const Core& core_;
  const Callback<void(const DebugShape&)>& draw_;
  Box region_;
  Real marker_;
  bool lines_only_;
  DebugShape pen_;  ///< All but the geometry of the lines and marks that follow.
};

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error World::debug_draw(const DebugView& view, Callback<void(const DebugShape&)> draw) const {
  if (core_ == nullptr) return error_;
  const InMetres metric(core_, view);
  if (!is_valid(metric->region) || !in_range(metric->marker_size, 0, 100)) return Error::invalid_value;
  const auto shows = [&view](DebugLayer layer) { return (view.layers & layer) != 0; };
  if (shows(debug_islands) && core_->locked) return Error::locked;
  DebugPainter painter(*core_, *metric, draw);
  if (shows(debug_trees)) each_tree_node([&](const TreeNode& node) { painter.tree_node(*InMetres(core_, node)); });
  if (shows(debug_shapes)) {
    const ReadLock lock(*core_);
    painter.shapes();
  }
  if (shows(debug_islands))
    each_island_member([&](BodyId body, uint32_t island) { painter.island_member(body, island); });
  const ReadLock lock(*core_);
  if (shows(debug_joints))
    each_joint([&](JointId id, const JointState& state) { painter.joint(id, *InMetres(core_, state)); });
  if (shows(debug_contacts)) each_contact([&](const ContactState& state) { painter.contact(*InMetres(core_, state)); });
  if (shows(debug_centers)) painter.centers();
  return Error::none;
}

TOPPLE_API_END
