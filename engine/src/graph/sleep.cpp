// Waking spreads along contacts and joints, and an island falls asleep as a whole.
#include "graph/sleep.hpp"
#include "graph/events.hpp"
#include "graph/islands.hpp"
#include "graph/pairs.hpp"
#include "graph/proxies.hpp"
#include "graph/sets.hpp"

TOPPLE_BEGIN

namespace {

void move_proxies(Core& core, Index body) {
  for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].proxy_place != Shape::ProxyPlace::nowhere) move_proxy(core, at);
  }
}

TOPPLE_NOINLINE void wake_one(Core& core, Index body) {
  if (core.activity[body].slot != 0) return;
  list_awake(core, body);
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

void note_new_slot(Core& core, Index index) {
  const Body& body = core.bodies[index];
  StepScratch& scratch = core.scratch;
  if (!body.is_dynamic()) scratch.kinematic_listed = false;
  if (body.first_joint != none) scratch.joints_listed = false;
  if ((body.effort.level | body.effort.wanted) != 0) scratch.any_effort = true;
  note_graph_change(scratch);
}

TOPPLE_INLINE bool is_moving(const Body& body) { return !is_zero(body.velocity) || body.spin != Fine(0); }

/// Whether a joint's motor is getting somewhere, however slowly. One that has stalled may sleep.
bool is_driven(const Core& core, const Joint& joint) {
  if (joint.body[0] == none) return false;
  const JointOptions& options = joint.options;
  const Body& a = core.bodies[joint.body[0]];
  const Body& b = core.bodies[joint.body[1]];
  const auto keeps_up = [](Fine speed, Real goal) {
    return goal != Real(0) && nearest<Real>(abs(speed)) > half(abs(goal));
  };
  const Fine sliding = rough_length(b.velocity - a.velocity);
  if (joint.type == JointType::motor) {
    return keeps_up(sliding, rough_length(point(options.target_velocity))) ||
           keeps_up(b.spin - a.spin, options.target_angular_velocity);
  }
  const bool slides = joint.type == JointType::prismatic || joint.type == JointType::distance;
  return options.motor.enabled && keeps_up(slides ? sliding : b.spin - a.spin, options.motor.speed);
}

}  // namespace

void list_awake(Core& core, Index body) {
  if (core.activity[body].slot != 0) return;
  core.awake.push() = body;
  note_new_slot(core, body);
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
  note_new_slot(core, body);
  note_new_slot(core, last);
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

// A steady acceleration carries a body from one end of the still speeds to the other in a time that follows from its
// size. A body that has been still for longer than that only vibrates, and so does one whose acceleration has turned
// round in that time.
void note_accelerations(const Step& step) {
  const Core& core = step.core;
  constexpr uint32_t both_ways = Body::urged_forwards | Body::urged_backwards;
  const Real since_last_look = multiple(nearest<Real>(step.time), steps_between_reviews);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    Body& body = body_in(core, slot);
    core.scratch.accelerates[slot] = 0;
    if (body.still_time <= since_last_look) body.set(both_ways, false);
    if (body.still_time == Real(0) || (body.flags & both_ways) == both_ways) continue;
    const Twist<1>& velocity = step.solver_bodies[slot].velocity;
    const Vector<Fine> linear = velocity.linear - body.velocity;
    const Fine angular = clamp(velocity.angular - body.spin, Fine(-1), Fine(1)) * min(body.core_radius, Real(100));
    // Any one direction will do, if no common motion is at right angles to it.
    body.set(linear.x + linear.y * Unit(0.62) + angular * Unit(0.23) > Fine(0) ? Body::urged_forwards
                                                                               : Body::urged_backwards,
             true);
    const Real acceleration = times<Real>(min(max(rough_length(linear), abs(angular)), Fine(1)), step.hertz);
    // With a margin for `rough_length`.
    const Real range = min(sleep_threshold_of(core, body), Real(1000)) * Real(2.25);
    const bool passing = acceleration * longest_turnaround > range && acceleration * body.still_time < range;
    core.scratch.accelerates[slot] = passing && (body.flags & both_ways) != both_ways ? 1 : 0;
  }
}

void sleep_still_islands(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  find_islands(core);
  // The islands that must stay awake are joined to slot 0.
  scratch.islands_known = false;
  const Sets sets{scratch.island.begin()};
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    if ((body_in(core, slot).still_time < time_to_sleep || scratch.accelerates[slot] != 0) &&
        (is_dynamic_slot(core, slot) || is_moving(body_in(core, slot))))
      sets.join(0, slot);
  }
  // A kinematic body that moves keeps what it carries awake, and so does a conveyor, however slow it is.
  const auto link = [&](uint32_t a, uint32_t b) {
    const auto drives = [&](uint32_t slot) {
      return slot != 0 && (is_dynamic_slot(core, slot) || sets.root(slot) == 0);
    };
    if (drives(a) && drives(b)) sets.join(a, b);
  };
  for (const ConstraintRef& contact : scratch.contact_list) {
    const bool first_moves = is_dynamic_slot(core, contact.slot[0]);
    if (!first_moves || !is_dynamic_slot(core, contact.slot[1])) link(contact.slot[0], contact.slot[1]);
    const uint32_t rider = contact.slot[first_moves ? 0 : 1];
    if (sets.root(rider) != 0 && core.contacts[contact.index].gap.surface_speed != Fine(0)) sets.join(0, rider);
  }
  for (const ConstraintRef& joint : scratch.joint_list) {
    link(joint.slot[0], joint.slot[1]);
    const uint32_t driven = dynamic_slot_of(core, joint.slot);
    if (TOPPLE_MECHANISMS && sets.root(driven) != 0 && is_driven(core, core.joints[joint.index])) sets.join(0, driven);
  }
  // Waking would follow a contact that a hook has switched off, so its bodies sleep together too.
  for (const FlaggedPair& flagged : scratch.flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    if (pair.has(Pair::skipped) && pair.contact != none)
      link(core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot);
  }
  const uint32_t quota = max(sleepers_per_step, core.awake.size / 4);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    // An island's root comes first. Those past the quota wait for the next step.
    if (sets.parent[slot] == slot && core.just_slept.size >= quota) sets.parent[slot] = 0;
    if (sets.root(slot) != 0 && body_in(core, slot).still_time >= time_to_sleep)
      core.just_slept.push() = core.awake[slot - 1];
  }
  for (const Index body : core.just_slept) sleep_one(core, body);
}

TOPPLE_END
