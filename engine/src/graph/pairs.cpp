#include "graph/pairs.hpp"

#include "geometry/manifold.hpp"
#include "graph/events.hpp"
#include "model/memory.hpp"

TOPPLE_BEGIN

namespace {

/// A static body can have very many pairs and joints, so walks start from the other.
Index less_connected(const Core& core, Index a, Index b) { return core.bodies[a].type > core.bodies[b].type ? a : b; }

void set_flags(const Core& core, Pair& pair) {
  const Shape& a = core.shapes[pair.shape[0]];
  const Shape& b = core.shapes[pair.shape[1]];
  const Body& body_a = core.bodies[a.body];
  const Body& body_b = core.bodies[b.body];
  const uint32_t either = (a.flags | b.flags) & ~Shape::left_out;
  const bool fixed = !body_a.is_dynamic() || !body_b.is_dynamic();
  uint32_t flags = pair.flags & (Pair::alive | Pair::listed | Pair::touching);
  const auto add = [&](bool on, uint32_t flag) { flags |= on ? flag : 0; };
  add((either & Shape::sensor) != 0, Pair::sensor | Pair::events);
  add((either & Shape::events) != 0, Pair::events);
  add((either & Shape::hooks) != 0, Pair::hooks);
  add((either & Shape::bouncy) != 0, Pair::bouncy | Pair::continuous);
  add((either & Shape::one_way) != 0, Pair::one_way);
  add((either & Shape::rolling) != 0, Pair::rolling);
  add(fixed || body_a.has(Body::bullet) || body_b.has(Body::bullet), Pair::continuous);
  add(fixed || (either & Shape::seamed) != 0, Pair::seamed);
  add(!body_a.is_dynamic(), Pair::fixed_a);
  add(!body_b.is_dynamic(), Pair::fixed_b);
  flags |= static_cast<uint32_t>(kind_of(a, vertices_of(core, a), b, vertices_of(core, b))) << 14;
  pair.flags = static_cast<uint16_t>(flags);
}

}  // namespace

MassRatios<1> mass_ratios_of(const Body& a, const Body& b) {
  if (!a.is_dynamic()) return {0, 1};
  if (!b.is_dynamic()) return {1, 0};
  if (a.mass == b.mass) return {Unit(0.5), Unit(0.5)};
  const Scaled inverse_sum = Scaled(1.0F) / (a.mass + b.mass);
  return {nearest<Unit>(b.mass * inverse_sum), nearest<Unit>(a.mass * inverse_sum)};
}

Scaled impulse_unit(const Body& a, const Body& b) {
  if (!a.is_dynamic()) return b.mass;
  return b.is_dynamic() ? a.mass * (b.mass / (a.mass + b.mass)) : a.mass;
}

bool may_pair(const Core& core, const Shape& a, const Shape& b) {
  if (a.body == b.body || !filters_allow(material_of(core, a).filter, material_of(core, b).filter)) return false;
  const Index from = less_connected(core, a.body, b.body);
  const BodyType least = a.has(Shape::sensor) || b.has(Shape::sensor) ? BodyType::kinematic : BodyType::dynamic;
  if (core.bodies[from].type < least || (a.flags & b.flags & Shape::sensor) != 0) return false;
  bool allowed = true;
  each_joint_of(core, from, [&](Index joint, Index other) {
    if (other == (from == a.body ? b.body : a.body) && !core.joints[joint].collide) allowed = false;
  });
  return allowed;
}

bool may_pair_asking(Core& core, Index a, Index b) {
  if (!may_pair(core, core.shapes[a], core.shapes[b])) return false;
  if (!TOPPLE_EVENTS || core.hooks.filter == nullptr ||
      ((core.shapes[a].flags | core.shapes[b].flags) & Shape::hooks) == 0)
    return true;
  core.locked = true;
  const bool allowed = core.hooks.filter(core.hooks.context, shape_id(core, a), shape_id(core, b));
  core.locked = false;
  return allowed;
}

bool pair_exists(const Core& core, Index a, Index b) {
  bool found = false;
  each_pair_of(core, less_connected(core, core.shapes[a].body, core.shapes[b].body), [&](Index index) {
    const Index* shape = core.pairs[index].shape;
    found = found || (shape[0] == a && shape[1] == b) || (shape[0] == b && shape[1] == a);
  });
  return found;
}

void activate_pair(Core& core, Index index) {
  Pair& pair = core.pairs[index];
  pair.recycle_distance = -1;
  if (pair.has(Pair::listed)) return;
  pair.set(Pair::listed, true);
  core.active_pairs.push() = index;
}

bool create_pair(Core& core, Index a, Index b) {
  Index index = core.free_pairs.first;
  if (index != none) {
    core.free_pairs.first = core.pairs[index].next[0];
    --core.free_pairs.count;
  } else {
    const uint32_t count = core.pairs.size + 1;
    if (count >= none || !reserve_pairs(core, count)) return false;
    index = static_cast<Index>(core.pairs.size++);
  }
  if (core.shapes[a].count == 0 && core.shapes[b].count != 0) swap(a, b);
  Pair& pair = core.pairs[index];
  pair.contact = none;
  pair.flags = Pair::alive;
  pair.note_points(false);
  pair.shape[0] = a;
  pair.shape[1] = b;
  for (int side = 0; side < 2; ++side) {
    const Index body = pair.body[side] = core.shapes[pair.shape[side]].body;
    const Index first = pair.next[side] = core.bodies[body].first_pair;
    pair.previous[side] = none;
    if (first != none) core.pairs[first].previous[core.pairs[first].side_of(body)] = index;
    core.bodies[body].first_pair = index;
  }
  set_flags(core, pair);
  activate_pair(core, index);
  return true;
}

void free_pair_slot(Core& core, Index index) {
  core.pairs[index].flags = 0;
  core.pairs[index].next[0] = core.free_pairs.first;
  core.free_pairs.first = index;
  ++core.free_pairs.count;
}

void destroy_pair(Core& core, Index index) {
  Pair& pair = core.pairs[index];
  destroy_contact(core, pair);
  for (int side = 0; side < 2; ++side) {
    const Index body = pair.body[side];
    const Index before = pair.previous[side];
    const Index after = pair.next[side];
    (before == none ? core.bodies[body].first_pair : core.pairs[before].next[core.pairs[before].side_of(body)]) = after;
    if (after != none) core.pairs[after].previous[core.pairs[after].side_of(body)] = before;
  }
  pair.set(Pair::alive, false);
  if (!pair.has(Pair::listed)) free_pair_slot(core, index);
}

void describe_contact(const Core& core, const Pair& pair) {
  StoredContact& contact = core.contacts[pair.contact];
  const Material& a = material_of(core, core.shapes[pair.shape[0]]);
  const Material& b = material_of(core, core.shapes[pair.shape[1]]);
  contact.mass_ratios = mass_ratios_of(core.bodies[pair.body[0]], core.bodies[pair.body[1]]);
  contact.friction =
      a.friction == b.friction ? a.friction : nearest<Real>(root(scaled(a.friction) * scaled(b.friction)));
  contact.restitution = max(a.restitution, b.restitution);
  contact.gap.surface_speed = nearest<Fine>(a.surface_speed + b.surface_speed);
}

bool create_contact(Core& core, Pair& pair) {
  Index index = core.free_contacts.first;
  if (index != none) {
    core.free_contacts.first = static_cast<Index>(core.contacts[index].gap.count);
    --core.free_contacts.count;
  } else {
    const uint32_t count = core.contacts.size + 1;
    if (!reserve_contacts(core, count)) return false;
    index = static_cast<Index>(core.contacts.size++);
  }
  pair.contact = index;
  ++core.revision;
  StoredContact& contact = core.contacts[index];
  contact.pair = static_cast<Index>(&pair - core.pairs.begin());
  contact.second_rebound = 0;
  contact.impulses = {};
  contact.rolling = 0;
  contact.gap.count = 0;
  contact.point[0].arm_a = 0;
  describe_contact(core, pair);
  return true;
}

void destroy_contact(Core& core, Pair& pair) {
  if (pair.has(Pair::touching)) set_touching(core, pair, false);
  if (pair.contact == none) return;
  ++core.revision;
  core.contacts[pair.contact].gap.count =
      core.free_contacts.first == none ? -1 : static_cast<int32_t>(core.free_contacts.first);
  core.free_contacts.first = pair.contact;
  ++core.free_contacts.count;
  pair.contact = none;
}

void refresh_pair(Core& core, Index index) {
  Pair& pair = core.pairs[index];
  const Pair before = pair;
  ++core.revision;
  set_flags(core, pair);
  if (TOPPLE_EVENTS && ((before.flags ^ pair.flags) & (Pair::sensor | Pair::events)) != 0) {
    // The touch ends as the kind of pair that it began as.
    const uint16_t flags = pair.flags;
    pair.flags = before.flags;
    destroy_contact(core, pair);
    pair.flags = static_cast<uint16_t>(flags & ~Pair::touching);
  }
  if (pair.contact != none) describe_contact(core, pair);
  activate_pair(core, index);
}

TOPPLE_END
