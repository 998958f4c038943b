// What the last step left behind, as the API shows it.
#include "step/services.hpp"
#include "step/step.hpp"
#include "world/access.hpp"

TOPPLE_BEGIN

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
  const Scaled per_step = impulse_unit(a, b) * scaled(static_cast<int>(core.last_substeps));
  // The offsets are those of the moment of contact. The body that moves less is nearer to where it was then.
  const bool from_b =
      relative_motion(core.activity[pair.body[1]], {}) < relative_motion(core.activity[pair.body[0]], {});
  for (int i = 0; i < state.count; ++i) {
    const Point offset = from_b ? Point{c.tangent.arm_b, -c.point[i].arm_b} : Point{c.tangent.arm_a, -c.point[i].arm_a};
    state.points[i] = {vec2((from_b ? b : a).center + rotate(offset, c.normal)),
                       over<Real>(c.gap.separation[i], core.last_hertz),
                       nearest<Real>(scaled(c.load.normal[i]) * per_step)};
  }
  state.friction_impulse = nearest<Real>(scaled(c.load.friction) * per_step);
  state.awake = (core.activity[pair.body[0]].slot | core.activity[pair.body[1]].slot) != 0;
  return state;
}

TOPPLE_END

TOPPLE_API_BEGIN

Span<const Event> World::events() const {
  if (core_ == nullptr) return {};
  return {core_->events.begin(), core_->delivered_events};
}

void World::each_moved_body(Callback<void(BodyId, const BodyState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  const auto show = [&](Index body) {
    const BodyId id = body_id(*core_, body);
    if (const Result<BodyState> found = state(id)) visit(id, found.value);
  };
  for (const Index body : core_->awake) show(body);
  for (const Index body : core_->just_slept) {
    if (core_->activity[body].slot == 0) show(body);
  }
}

void World::each_contact(Callback<void(const ContactState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  for (const Pair& pair : core_->pairs) {
    if (pair.has(Pair::alive) && pair.contact != none) visit(contact_state(*core_, pair));
  }
}

Error World::each_contact(BodyId body, Callback<void(const ContactState&)> visit) const {
  if (!exists(body)) return Error::stale_handle;
  const ReadLock lock(*core_);
  each_pair_of(*core_, static_cast<Index>(body.index), [&](Index index) {
    if (core_->pairs[index].contact != none) visit(contact_state(*core_, core_->pairs[index]));
  });
  return Error::none;
}

TOPPLE_API_END
