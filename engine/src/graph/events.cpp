#include "graph/events.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

/// Whether another pair of parts of the same two shapes touches.
bool touches_elsewhere(const Core& core, const Pair& pair) {
  if (((core.shapes[pair.shape[0]].flags | core.shapes[pair.shape[1]].flags) & Shape::seamed) == 0) return false;
  const int side = pair.has(Pair::fixed_a) ? 1 : 0;
  const auto owner = [&](const Pair& of, int which) { return core.shapes[of.shape[which]].owner; };
  bool found = false;
  each_pair_of(core, pair.body[side], [&](Index index) {
    const Pair& other = core.pairs[index];
    const int same = other.side_of(pair.body[side]);
    found = found || (&other != &pair && other.has(Pair::touching) && owner(other, same) == owner(pair, side) &&
                      owner(other, 1 - same) == owner(pair, 1 - side));
  });
  return found;
}

}  // namespace

Event* raise(Core& core, EventType type, Index body_a, Index body_b) {
  if (!reserve(core, core.events, core.events.size + 1)) {
    ++core.stats.dropped_events;
    return nullptr;
  }
  Event& event = core.events.push() = {};
  event.type = type;
  if (body_a != none) {
    event.body_a = body_id(core, body_a);
    event.user_data_a = core.bodies[body_a].user_data;
  }
  if (body_b != none) {
    event.body_b = body_id(core, body_b);
    event.user_data_b = core.bodies[body_b].user_data;
  }
  return &event;
}

Event* raise_for_pair(Core& core, EventType type, const Pair& pair) {
  const int first = core.shapes[pair.shape[1]].has(Shape::sensor) ? 1 : 0;
  Event* const event = raise(core, type, pair.body[first], pair.body[1 - first]);
  if (event != nullptr) {
    event->shape_a = shape_id(core, pair.shape[first]);
    event->shape_b = shape_id(core, pair.shape[1 - first]);
    event->shape_user_data_a = core.shapes[pair.shape[first]].user_data;
    event->shape_user_data_b = core.shapes[pair.shape[1 - first]].user_data;
  }
  return event;
}

bool set_touching(Core& core, Pair& pair, bool touching) {
  pair.set(Pair::touching, touching);
  if (touches_elsewhere(core, pair)) return false;
  const EventType begin = pair.has(Pair::sensor) ? EventType::sensor_begin : EventType::contact_begin;
  const EventType end = pair.has(Pair::sensor) ? EventType::sensor_end : EventType::contact_end;
  raise_for_pair(core, touching ? begin : end, pair);
  return true;
}

ContactState contact_state(const Core& core, const Pair& pair) {
  const Contact<1>& c = core.contacts[pair.contact];
  const Body& a = core.bodies[pair.body[0]];
  const Body& b = core.bodies[pair.body[1]];
  ContactState state{shape_id(core, pair.shape[0]),
                     shape_id(core, pair.shape[1]),
                     body_id(core, pair.body[0]),
                     body_id(core, pair.body[1]),
                     vec2(c.normal),
                     c.gap.count};
  const Scaled per_step = impulse_unit(a, b) * scaled(int{(a.is_dynamic() ? a : b).effort.substeps});
  // The offsets are those of the moment of contact. The body that moves less is nearer to where it was then.
  const bool from_b =
      relative_motion(core.activity[pair.body[1]], {}) < relative_motion(core.activity[pair.body[0]], {});
  for (int i = 0; i < state.count; ++i) {
    const Point offset = from_b ? Point{c.tangent.arm_b, -c.point[i].arm_b} : Point{c.tangent.arm_a, -c.point[i].arm_a};
    state.points[i] = {vec2((from_b ? b : a).center + rotate(offset, c.normal)),
                       over<Real>(c.gap.separation[i], core.last_hertz),
                       nearest<Real>(scaled(c.impulses.normal[i]) * per_step)};
  }
  state.friction_impulse = nearest<Real>(scaled(c.impulses.friction) * per_step);
  state.awake = (core.activity[pair.body[0]].slot | core.activity[pair.body[1]].slot) != 0;
  return state;
}

TOPPLE_END
