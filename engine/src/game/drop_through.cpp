// A one-way shape lets go of what is further inside it than a resting body would be. So a body that is lowered that far
// falls through, and the world need not remember that it was asked to.
#include "graph/pairs.hpp"
#include "math/constants.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// Against the body's gravity. A game that applies its own has none here, and a one-way shape in contact shows the way.
Direction up_for(const Core& core, Index body) {
  const Point gravity = point(core.settings.gravity) * core.bodies[body].gravity_scale;
  Direction up = polar(-gravity).direction;
  if (!is_zero(gravity)) return up;
  each_pair_of(core, body, [&](Index at) {
    const Pair& pair = core.pairs[at];
    const Shape& other = core.shapes[pair.shape[1 - pair.side_of(body)]];
    if (pair.contact != none && other.has(Shape::one_way) && !other.has(Shape::one_sided))
      up = rotate(one_way_of(core, other), core.bodies[other.body].frame.rotation);
  });
  return up;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Result<bool> World::drop_through(BodyId id) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  Core& core = *core_;
  const auto index = static_cast<Index>(id.index);
  const Body& body = core.bodies[index];
  if (!body.is_dynamic()) return Error::wrong_type;
  const Direction up = up_for(core, index);
  // The shape that carries the body in a pair, if the pair does carry it.
  const auto support_in = [&](const Pair& pair) -> const Shape* {
    if (pair.contact == none || pair.has(Pair::skipped)) return nullptr;
    const int other = 1 - pair.side_of(index);
    const Direction normal = core.contacts[pair.contact].normal;
    return dot(other == 0 ? normal : -normal, up) > Unit(0.5) ? &core.shapes[pair.shape[other]] : nullptr;
  };

  Real depth = 0;
  bool on_solid = false;
  each_pair_of(core, index, [&](Index at) {
    const Pair& pair = core.pairs[at];
    const Shape* support = support_in(pair);
    if (support == nullptr) return;
    const Contact<1>& contact = core.contacts[pair.contact];
    const Real gap = over<Real>(contact.gap.separation[0], core.last_hertz);
    if (gap > contact_margin && contact.impulses.total == Fine(0)) return;
    on_solid = on_solid || !support->has(Shape::one_way) || support->has(Shape::one_sided);
    const Real motion = abs(dot(core.activity[support->body].shift - core.activity[index].shift, up)) +
                        abs(core.activity[support->body].swing) + abs(core.activity[index].swing);
    const Real clearance = contact.impulses.total == Fine(0) ? max(gap, Real(0)) : Real(0);
    depth = max(depth, (clearance + motion + contact_margin + half(contact_margin)) /
                           nearest<Real>(abs(dot(contact.normal, up))));
  });
  if (on_solid || depth == Real(0)) return false;

  const Pose lowered{in_units(core_, vec2(body.frame.origin - along(up, depth))), nearest<Real>(body.angle)};
  if (const Error error = set_pose(id, lowered); error != Error::none) return error;
  each_pair_of(core, index, [&](Index at) {
    const Shape* support = support_in(core.pairs[at]);
    if (support != nullptr && support->has(Shape::one_way)) destroy_contact(core, core.pairs[at]);
  });
  return true;
}

TOPPLE_API_END
