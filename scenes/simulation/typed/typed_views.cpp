// The engine's reports, in doubles and by slot.
#include <algorithm>

#include "scenes/simulation/typed/typed_simulation.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
Vec2 TypedSimulation::to_engine(Vec vector) const {
  const Vec metres = packer().units().to_world(vector);
  return {to_real(metres.x), to_real(metres.y)};
}

BodyView TypedSimulation::view_of_state(const BodyState& s) const {
  return {.position = shown(s.position),
          .angle = to_double(s.angle),
          .rotation = to_model(s.rotation),
          .center = shown(s.center),
          .velocity = shown(s.velocity),
          .angular_velocity = to_double(s.angular_velocity),
          .sleep_progress = static_cast<float>(to_double(s.sleep_progress)),
          .type = s.type,
          .exists = true,
          .awake = s.awake,
          .enabled = s.enabled,
          .direct = s.direct,
          .substeps = s.substeps,
          .effort_reason = s.effort_reason};
}

Slot TypedSimulation::slot_of(BodyId body) const {
  const Result<BodyOptions> options = world_.options(body);
  return options ? options->user_data : no_slot;
}

void TypedSimulation::bodies(std::vector<BodyView>& out) const {
  out.assign(body_slots(), {});
  world_.each_body([&](BodyId, const BodyState& state) {
    if (state.user_data < out.size()) out[state.user_data] = view_of_state(state);
  });
}

BodyView TypedSimulation::body(Slot body) const {
  const Result<BodyState> state = world_.state(stage_.player().body(body));
  return state ? view_of_state(state.value) : BodyView{};
}

Mass TypedSimulation::mass(Slot body) const {
  const MassData data = *world_.mass(stage_.player().body(body));
  return {shown(data.mass, Dimension::mass), shown(data.center), shown(data.inertia, Dimension::torque)};
}

void TypedSimulation::parts(std::vector<PartView>& out) const {
  out.clear();
  for (Slot slot = 0; slot < body_slots(); ++slot) {
    world_.each_part(stage_.player().body(slot), [&](const Part& part) {
      out.push_back({slot, world_.options(part.shape)->user_data, part.sensor, shown(part.radius), part.count});
      std::transform(part.points, part.points + part.count, out.back().points.begin(),
                     [this](Vec2 p) { return shown(p); });
    });
  }
}

void TypedSimulation::contacts(std::vector<ContactView>& out) const {
  out.clear();
  world_.each_contact([&](const ContactState& c) {
    const auto point = [this](const ContactPoint& p) {
      return ContactView::Point{shown(p.position), shown(p.separation), shown(p.impulse, Dimension::force)};
    };
    out.push_back({.bodies = {slot_of(c.body_a), slot_of(c.body_b)},
                   .shapes = {world_.options(c.shape_a)->user_data, world_.options(c.shape_b)->user_data},
                   .normal = to_model(c.normal),
                   .count = c.count,
                   .points = {point(c.points[0]), point(c.points[1])},
                   .friction_impulse = shown(c.friction_impulse, Dimension::force),
                   .awake = c.awake});
  });
}

void TypedSimulation::joints(std::vector<JointView>& out) const {
  out.clear();
  world_.each_joint([&](JointId id, const JointState& j) {
    const JointOptions options = *world_.options(id);
    out.push_back({.slot = options.user_data,
                   .type = j.type,
                   .bodies = {slot_of(j.body_a), slot_of(j.body_b)},
                   .anchors = {shown(j.anchor_a), shown(j.anchor_b)},
                   .axis = to_model(j.axis),
                   .ground_anchors = {shown(j.ground_a), shown(j.ground_b)},
                   .target = shown(options.target),
                   .angle = to_double(j.angle),
                   .translation = shown(j.translation),
                   .force = shown(j.force, Dimension::force),
                   .torque = shown(j.torque, Dimension::torque),
                   .error = shown(j.error)});
  });
}

void TypedSimulation::debug_shapes(uint32_t layers, const std::optional<Region>& region, double marker_size,
                                   std::vector<DebugShapeView>& out) const {
  out.clear();
  DebugView view{.layers = layers, .marker_size = std::min(to_engine({marker_size, 0}).x, Real(100))};
  if (region) view.region = {to_engine(region->lower), to_engine(region->upper)};
  world_.debug_draw(view, [&](const DebugShape& s) {
    out.push_back({.type = s.type,
                   .layer = s.layer,
                   .color = s.color,
                   .count = s.count,
                   .radius = shown(s.radius),
                   .body = slot_of(s.body),
                   .joint = s.joint ? world_.options(s.joint)->user_data : no_slot,
                   .number = s.number,
                   .role = s.role,
                   .tree = s.tree,
                   .other_body = slot_of(s.other_body),
                   .shape = s.shape ? world_.options(s.shape)->user_data : 0,
                   .separation = shown(s.separation),
                   .impulse = shown(s.impulse, Dimension::force),
                   .force = shown(s.force, Dimension::force)});
    std::transform(s.points, s.points + s.count, out.back().points.begin(), [this](Vec2 p) { return shown(p); });
  });
}

void TypedSimulation::islands(std::vector<uint32_t>& out) const {
  out.assign(body_slots(), no_slot);
  world_.each_island_member([&](BodyId body, uint32_t island) {
    if (const Slot slot = slot_of(body); slot < out.size()) out[slot] = island;
  });
}

void TypedSimulation::events(std::vector<EventView>& out) const {
  out.clear();
  for (const Event& e : world_.events()) {
    out.push_back({.type = e.type,
                   .bodies = {e.body_a ? e.user_data_a : no_slot, e.body_b ? e.user_data_b : no_slot},
                   .joint = e.joint ? e.joint_user_data : no_slot,
                   .point = shown(e.point),
                   .normal = to_model(e.normal),
                   .speed = shown(e.speed),
                   .impulse = shown(e.impulse, Dimension::force)});
  }
}

void TypedSimulation::pools(std::vector<PoolUsage>& out) const {
  out.clear();
  world_.each_pool([&](const PoolUsage& pool) { out.push_back(pool); });
}

Health TypedSimulation::health() const {
  Health health;
  const Vec gravity = settings().gravity;
  world_.each_body([&](BodyId id, const BodyState& state) {
    if (state.type != BodyType::dynamic || !state.enabled) return;
    const MassData data = *world_.mass(id);
    const Vec v = shown(state.velocity);
    const Vec center = shown(state.center);
    const double spin = to_double(state.angular_velocity);
    const double mass = shown(data.mass, Dimension::mass);
    health.kinetic_energy +=
        0.5 * (mass * (v.x * v.x + v.y * v.y) + shown(data.inertia, Dimension::torque) * spin * spin);
    health.potential_energy -=
        mass * to_double(world_.options(id)->gravity_scale) * (gravity.x * center.x + gravity.y * center.y);
  });
  world_.each_contact([&](const ContactState& contact) {
    for (int i = 0; i < contact.count; ++i)
      health.overlap = std::max(health.overlap, -shown(contact.points[i].separation));
  });
  world_.each_joint(
      [&](JointId, const JointState& joint) { health.joint_error = std::max(health.joint_error, shown(joint.error)); });
  return health;
}

std::optional<Pick> TypedSimulation::pick(Vec point, double radius) const {
  std::optional<Pick> best;
  int best_rank = -1;
  const auto consider = [&](ShapeId shape) {
    const BodyState state = *world_.state(*world_.body_of(shape));
    const ShapeOptions options = *world_.options(shape);
    const int rank = 2 * static_cast<int>(state.type) + (options.sensor ? 0 : 1);
    if (rank > best_rank) {
      best = Pick{state.user_data, options.user_data};
      best_rank = rank;
    }
    return true;
  };
  const Vec2 at = to_engine(point);
  const QueryFilter everything{.sensors = true};
  world_.overlap_point(at, everything, consider);
  if (!best && radius > 0) world_.overlap_shape(circle(to_engine({radius, 0}).x), {at}, everything, consider);
  return best;
}

std::optional<RayHit> TypedSimulation::cast_ray(Vec origin, Vec translation) const {
  const CastHit hit = *world_.cast_ray(to_engine(origin), to_engine(translation));
  if (!hit) return std::nullopt;
  return RayHit{slot_of(hit.body), shown(hit.point), to_model(hit.normal)};
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
