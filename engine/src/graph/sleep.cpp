// Islands, sleep and waking. Islands are not kept: waking follows contacts and joints, and the few
// steps that may put something to sleep find them by union and find.
#include "graph/sleep.hpp"
#include "graph/events.hpp"
#include "graph/pairs.hpp"
#include "graph/proxies.hpp"
#include "graph/sets.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

/// Calls `visit(other)` for each dynamic body that touches `body` or is joined to it.
template <class Visit> TOPPLE_INLINE void each_neighbour(const Core& core, Index body, Visit visit) {
  const auto offer = [&](Index other) {
    if (other != none && core.bodies[other].is_dynamic() && core.bodies[other].has(Body::enabled)) visit(other);
  };
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (pair.contact != none) offer(pair.body[1 - pair.side_of(body)]);
  });
  each_joint_of(core, body, [&](Index /*joint*/, Index other) { offer(other); });
}

void move_proxies(Core& core, Index body) {
  for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].proxy_place != Shape::ProxyPlace::nowhere) move_proxy(core, at);
  }
}

TOPPLE_NOINLINE void wake_one(Core& core, Index body) {
  if (core.activity[body].slot != 0) return;
  list_awake(core, body);
  if (core.bodies[body].has(Body::direct)) core.islands_changed = true;
  move_proxies(core, body);
  each_pair_of(core, body, [&](Index pair) { activate_pair(core, pair); });
  if (TOPPLE_EVENTS) raise(core, EventType::wake, body, none);
}

void sleep_one(Core& core, Index index) {
  Body& body = core.bodies[index];
  body.velocity = {0, 0};
  body.spin = 0;
  unlist_awake(core, index);
  move_proxies(core, index);
  if (TOPPLE_EVENTS) raise(core, EventType::sleep, index, none);
}

}  // namespace

void list_awake(Core& core, Index body) {
  if (core.activity[body].slot != 0) return;
  core.awake.push() = body;
  if (!core.bodies[body].is_dynamic()) core.scratch.kinematic_listed = false;
  core.activity[body] = {{0, 0}, 0, static_cast<Index>(core.awake.size)};
  core.bodies[body].still_time = 0;
  core.bodies[body].turn_margin = -1;
  ++core.revision;
}

void unlist_awake(Core& core, Index body) {
  const Index slot = core.activity[body].slot;
  if (slot == 0) return;
  const Index last = core.awake[slot - 1U] = core.awake[--core.awake.size];
  core.activity[last].slot = slot;
  core.activity[body] = {};
  if (!core.bodies[body].is_dynamic() || !core.bodies[last].is_dynamic()) core.scratch.kinematic_listed = false;
  ++core.revision;
}

void wake(Core& core, Index index) {
  Body& body = core.bodies[index];
  if (!TOPPLE_SLEEP || body.type == BodyType::static_body || !body.has(Body::enabled)) return;
  body.still_time = 0;
  uint32_t next = core.awake.size;
  const auto spread = [&](Index from) { each_neighbour(core, from, [&](Index other) { wake_one(core, other); }); };
  // What rests on an awake kinematic body may be asleep.
  if (core.activity[index].slot != 0 && !body.is_dynamic()) spread(index);
  wake_one(core, index);
  for (; next < core.awake.size; ++next) spread(core.awake[next]);
}

void put_to_sleep(Core& core, Index body) {
  if (core.activity[body].slot == 0) return;
  // Those that have gone to sleep queue up behind the end of the awake list, in the places that they free.
  uint32_t next = core.awake.size;
  const auto take = [&](Index other) {
    if (core.activity[other].slot == 0) return;
    sleep_one(core, other);
    core.awake[core.awake.size] = other;
  };
  take(body);
  if (!core.bodies[body].is_dynamic()) return;
  while (next > core.awake.size) each_neighbour(core, core.awake[--next], take);
}

void sleep_still_islands(const Step& step) {
  Core& core = step.core;
  // Slot 0 stands for all that must stay awake. A kinematic body joins it while it moves, and is else left out.
  const Sets sets{core.scratch.island_parent.begin()};
  constexpr uint32_t bystander = 0xffffffff;
  sets.parent[0] = 0;
  bool any_kinematic = false;
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    const Body& body = core.bodies[core.awake[slot - 1]];
    const bool resting = !body.is_dynamic() && is_zero(body.velocity) && body.spin == Fine(0);
    sets.parent[slot] = resting ? bystander : body.still_time >= time_to_sleep ? slot : 0;
    any_kinematic = any_kinematic || resting;
  }
  const auto link = [&](uint32_t a, uint32_t b) {
    if (a == 0 || b == 0 || (sets.parent[a] | sets.parent[b]) == 0) return;
    if (!any_kinematic || (sets.parent[a] != bystander && sets.parent[b] != bystander)) sets.join(a, b);
  };
  for (const ContactRef& work : core.scratch.contact_list) {
    link(work.slot[0], work.slot[1]);
    // However slow a belt is, it must not lose its load to sleep.
    const uint32_t rider = work.slot[core.pairs[work.pair].has(Pair::fixed_a) ? 1 : 0];
    if (sets.parent[rider] != 0 && core.contacts[work.contact].gap.surface_speed != Fine(0)) sets.join(0, rider);
  }
  for (const FlaggedPair& flagged : core.scratch.flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    if (pair.has(Pair::skipped) && pair.contact != none)
      link(core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot);
  }
  for (uint32_t slot = 1; slot <= core.awake.size && core.joints.size != 0; ++slot) {
    each_joint_of(core, core.awake[slot - 1], [&](Index /*joint*/, Index other) {
      if (other != none) link(slot, core.activity[other].slot);
    });
  }
  const uint32_t quota = max(sleepers_per_step, core.awake.size / 4);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    const Index body = core.awake[slot - 1];
    // An island's root comes first. Those past the quota wait for the next step.
    if (sets.parent[slot] == slot && core.just_slept.size >= quota) sets.parent[slot] = 0;
    if (sets.parent[slot] == bystander ? core.bodies[body].still_time >= time_to_sleep : sets.root(slot) != 0)
      core.just_slept.push() = body;
  }
  for (const Index body : core.just_slept) sleep_one(core, body);
}

TOPPLE_END

TOPPLE_API_BEGIN

void World::each_island_member(Callback<void(BodyId, uint32_t)> visit) const {
  // A hook may not ask: the step is using the same scratch.
  if (core_ == nullptr || core_->locked || !claim(*core_, core_->scratch.island_parent, core_->bodies.size)) return;
  Core& core = *core_;
  const Sets sets{core.scratch.island_parent.begin()};
  const auto is_member = [&](uint32_t i) {
    return core.bodies[i].has(Body::alive) && core.bodies[i].has(Body::enabled) && core.bodies[i].is_dynamic();
  };
  for (uint32_t i = 0; i < core.bodies.size; ++i) sets.parent[i] = i;
  for (uint32_t i = 0; i < core.bodies.size; ++i) {
    if (is_member(i)) each_neighbour(core, static_cast<Index>(i), [&](Index other) { sets.join(i, other); });
  }
  const ReadLock lock(core);
  for (uint32_t i = 0; i < core.bodies.size; ++i) {
    if (is_member(i)) visit(body_id(core, static_cast<Index>(i)), sets.root(i));
  }
}

TOPPLE_API_END
