// The direct solver's part of a step.
#include "direct/system.hpp"
#include "graph/sets.hpp"
#include "joints/kernel.hpp"

TOPPLE_BEGIN

namespace {

/// While no island needs the direct solver, a new need is noticed within so many steps.
constexpr uint32_t steps_between_surveys = 8;
/// rad and m/s. A position solve is linear, so it goes no further than this in one step.
constexpr Wide most_correction_turn = Wide(0.2);
constexpr Wide most_correction_way = Wide(6.0);

/// Solved directly, a contact does not ring, and needs no running mean to damp it.
void make_usual(ContactImpulses<1>& impulses) {
  impulses.mean_normal[0] = impulses.normal[0];
  impulses.mean_normal[1] = impulses.normal[1];
  impulses.mean_friction = impulses.friction;
}

/// The iterations could not take back a heavy load that has just gone, and it would throw the light bodies.
void shed_loads(Core& core, Index body) {
  const auto cap = [](Fine& load) { load = clamp(load, Fine(-1), Fine(1)); };
  each_pair_of(core, body, [&](Index pair) {
    if (core.pairs[pair].contact == none) return;
    Contact<1>& contact = core.contacts[core.pairs[pair].contact];
    cap(contact.impulses.normal[0]);
    cap(contact.impulses.normal[1]);
    contact.impulses.friction = contact.rolling = 0;
    make_usual(contact.impulses);
  });
  each_joint_of(core, body, [&](Index joint, Index /*other*/) {
    JointImpulses<1>& impulses = core.joints[joint].impulses;
    Fine* const loads[] = {&impulses.rigid[0], &impulses.rigid[1], &impulses.motor, &impulses.limit};
    for (Fine* each : loads) cap(*each);
  });
}

TOPPLE_INLINE bool is_rigid_weld(const Joint& joint) {
  const JointOptions& o = joint.options;
  return joint.type == JointType::weld && !joint.breakable && !o.spring.enabled && !o.motor.enabled && !o.limit.enabled;
}

/// Parts that are welded together, directly or not, cannot move against each other. Their contact could only strain
/// against the welds, and as its rows do not turn within a step, that would brake or drive a spinning assembly.
/// So it gets no mass for this step.
void idle_welded_contacts(Core& core, Span<const ContactRef> contacts) {
  const Sets welded{core.scratch.island_parent.begin()};
  bool any = false;
  for (uint32_t slot = 0; slot <= core.awake.size; ++slot) welded.parent[slot] = slot;
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    if (!core.bodies[core.awake[slot - 1]].has(Body::direct)) continue;
    each_own_joint(core, slot, [&](const Joint& joint, const JointEnds& ends) {
      if (!is_rigid_weld(joint) || ends.slot[0] == 0 || ends.slot[1] == 0) return;
      welded.join(ends.slot[0], ends.slot[1]);
      any = true;
    });
  }
  if (!any) return;
  for (const ContactRef& work : contacts) {
    if (welded.root(work.slot[0]) != welded.root(work.slot[1])) continue;
    Contact<1>& contact = core.contacts[work.contact];
    contact.impulses = {};
    contact.point_mass[0] = contact.point_mass[1] = 0;
    core.pairs[work.pair].recycle_distance = -1;
  }
}

void choose_islands(Step& step, Span<const ContactRef> contacts) {
  Core& core = step.core;
  if (!core.islands_changed && core.step_count % steps_between_surveys != 0) return;
  core.joint_scratch.direct.size = 0;
  Arena arena(core);
  arena.take<Islands>(1);
  const uint32_t members = arena.take<Member>(core.awake.size + 1);
  const uint32_t kept = core.joint_scratch.direct.size;
  const uint32_t chosen = survey_islands(step, contacts, arena, members);
  bool any = false;
  if (chosen != 0) {
    core.joint_scratch.direct.size = kept;
    arena.at<Islands>(0)->members = members;
    any = lay_out_islands(step, contacts, arena, chosen);
  }
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
    Body& body = core.bodies[core.awake[slot - 1]];
    const bool direct = any && arena.at<Member>(members)[slot].island != outside;
    if (direct) ++core.stats.direct_bodies;
    if (direct == body.has(Body::direct)) continue;
    body.set(Body::direct, direct);
    if (!direct) shed_loads(core, core.awake[slot - 1]);
    core.joint_scratch.fresh = false;
  }
  if (any && core.joints.size != 0) idle_welded_contacts(core, contacts);
  // The layout lasts for one step.
  core.islands_changed = any;
}

/// In place of the iterations' warm start.
void carry_loads(const Step& step) {
  for (const ContactRef& work : step.direct_contacts) {
    ContactImpulses<1>& impulses = step.core.contacts[work.contact].impulses;
    impulses.total = 0;
    impulses.normal[0] = impulses.normal[0] * step.impulse_scale;
    impulses.normal[1] = impulses.normal[1] * step.impulse_scale;
    impulses.friction = impulses.friction * step.impulse_scale;
  }
}

/// Sorts the contacts and joints by island, now that the step has listed them.
void deal_constraints(const Step& step, const Arena& arena) {
  const Core& core = step.core;
  const Islands& all = *arena.at<Islands>(0);
  const Member* members = arena.at<Member>(all.members);
  Island* islands = arena.at<Island>(all.islands);
  const auto island_of = [&](uint32_t a, uint32_t b) -> Island& {
    return islands[min(members[a].island, members[b].island)];
  };
  for (uint32_t i = 0; i < all.count; ++i) islands[i].contacts.count = islands[i].joints.count = 0;
  for (const ContactRef& work : step.direct_contacts) {
    Range& range = island_of(work.slot[0], work.slot[1]).contacts;
    arena.at<ContactRef>(all.contacts)[range.first + range.count++] = work;
  }
  if (step.joints == nullptr) return;
  const Span<PreparedJoint<1>> prepared_joints = lone_joints(core.joint_scratch, JointScratch::direct_group);
  for (uint32_t i = 0; i < prepared_joints.size; ++i) {
    const JointFrames<1>& frames = prepared_joints[i].frames;
    if (!has_equations(core.joints[frames.joint])) continue;
    Range& range = island_of(frames.slot[0], frames.slot[1]).joints;
    arena.at<uint32_t>(all.joints)[range.first + range.count++] = i;
  }
}

System empty_system(const Island& island, const Placed* order, Chunk* bench) {
  const auto take = [&bench]<class T>(T*& array, uint32_t count) {
    array = reinterpret_cast<T*>(bench);
    bench += Arena::chunks_for<T>(count);
  };
  const uint32_t size = 3 * island.bodies.count;
  System system{};
  take(system.bodies.data, island.bodies.count);
  take(system.equations.data, System::equation_room(island));
  take(system.terms.data, 2 * System::equation_room(island));
  take(system.rows, size);
  take(system.change, size);
  take(system.matrix.data, island.entries);
  system.bodies.size = island.bodies.count;
  for (uint32_t row = 0; row < size; ++row) {
    // Each earlier row has an entry or more, so this stays inside the matrix.
    const uint32_t first = 3 * order[row / 3].first;
    system.rows[row] = {system.matrix.end() - first, first};
    system.matrix.size += row - first + 1;
  }
  return system;
}

Unknown unknown_for(const Body& body, const Twist<1>& velocity) {
  const Wide mobility = Wide(1.0) / wide(body.mass);
  const Wide inverse_gyradius = wide(body.inverse_gyradius);
  Unknown unknown{{wide(body.mass), wide(body.mass), wide(body.mass)},
                  {mobility, mobility, mobility * inverse_gyradius * inverse_gyradius},
                  {wide(velocity.linear.x), wide(velocity.linear.y), wide(velocity.angular)}};
  if (body.inverse_gyradius > Fine(0)) unknown.mass[2] = Wide(1.0) / unknown.mobility[2];
  if (body.has(Body::lock_x)) unknown.mobility[0] = unknown.base[0] = wide_zero;
  if (body.has(Body::lock_y)) unknown.mobility[1] = unknown.base[1] = wide_zero;
  return unknown;
}

/// The velocity that the equations start from: the free one, and what mouse, motor and friction joints add.
Twist<1> base_velocity(const Step& step, uint32_t slot) {
  const Core& core = step.core;
  Twist<1> velocity = core.scratch.forces[slot].free;
  if (step.joints == nullptr) return velocity;
  const Index body = core.awake[slot - 1];
  each_joint_of(core, body, [&](Index index, Index other) {
    const Joint& joint = core.joints[index];
    if (!is_drive(joint.type) || (other != none && !core.bodies[other].has(Body::enabled))) return;
    const PreparedJoint<1>& prepared =
        lone_joints(core.joint_scratch, JointScratch::lone_group)[core.joint_scratch.prepared_place[index]];
    Twist<1> twists[2] = {velocity, velocity};
    apply_wrench<1>(prepared.tuning.mass_ratios, prepared.applied, twists);
    velocity = twists[joint.body[0] == body ? 0 : 1];
  });
  return velocity;
}

void keep_velocities(Step& step, const IslandView& island, const System& system) {
  Core& core = step.core;
  for (const Equation& equation : system.equations) {
    if (equation.stored == nullptr) continue;
    *equation.stored = to_fine(equation.load / equation.unit);
    if (equation.law != Equation::Law::friction_limit) continue;
    // A normal load may have been capped, and the iterations would hand the excess friction to the lighter body.
    Wide normal = wide_zero;
    for (uint32_t i = 0; i < equation.sources; ++i) normal += wide(*system.equations[equation.source + i].stored);
    const Fine friction_limit = to_fine(normal * equation.factor);
    *equation.stored = clamp(*equation.stored, -friction_limit, friction_limit);
  }
  for (const ContactRef& work : island.contacts) make_usual(core.contacts[work.contact].impulses);
  // Aiming makes each joint take note of its new loads. What it does to the velocities is overwritten.
  for (const uint32_t joint : island.joints) {
    PreparedJoint<1>& prepared = lone_joints(core.joint_scratch, JointScratch::direct_group)[joint];
    core.joint_bindings.kinds[static_cast<int>(core.joints[prepared.frames.joint].type)]->run(step, prepared,
                                                                                              JointPass::warm_start);
  }
  for (size_t i = 0; i < island.bodies.size; ++i) {
    const auto sum = [&](size_t k) { return to_fine(system.bodies[i].base[k] + system.change[3 * i + k]); };
    step.solver_bodies[island.bodies[i].slot].velocity = {{sum(0), sum(1)}, sum(2), 0};
  }
}

void keep_positions(const Step& step, const IslandView& island, const System& system) {
  Wide overreach = Wide(1.0);
  const Wide per_turn = system.time / most_correction_turn;
  const Wide per_way = Wide(1.0) / most_correction_way;
  for (size_t i = 0; i < 3 * island.bodies.size; ++i) {
    overreach = max(overreach, abs(system.change[i]) * (i % 3 == 2 ? per_turn : per_way));
  }
  const Wide scale = Wide(1.0) / overreach;
  for (size_t i = 0; i < island.bodies.size; ++i) {
    const auto part = [&](size_t k) { return to_fine(system.change[3 * i + k] * scale); };
    Twist<1>& delta = step.solver_bodies[island.bodies[i].slot].delta;
    delta = {delta.linear + Vector<Fine>{part(0), part(1)}, delta.angular + part(2), 0};
  }
}

void solve_island(Step& step, const Arena& arena, uint32_t index, Chunk* bench, bool position) {
  const Core& core = step.core;
  const Islands& all = *arena.at<Islands>(0);
  const Island& island = arena.at<Island>(all.islands)[index];
  const IslandView view{arena.at<Member>(all.members),
                        {arena.at<Placed>(all.bodies) + island.bodies.first, island.bodies.count},
                        {arena.at<ContactRef>(all.contacts) + island.contacts.first, island.contacts.count},
                        {arena.at<uint32_t>(all.joints) + island.joints.first, island.joints.count}};
  System system = empty_system(island, view.bodies.data, bench);
  system.position = position;
  // A mechanism's guesses settle if given time, and giving up would brake it. Those of a churning pile never do.
  const uint32_t most_rounds = island.joints.count > island.contacts.count ? 20 : 5;
  system.rounds = static_cast<int>(clamp<uint32_t>(2 * most_factor_work / island.work, 3U, most_rounds));
  system.time = wide(position ? step.time : step.substep_time);
  for (size_t i = 0; i < view.bodies.size; ++i) {
    const uint32_t slot = view.bodies[i].slot;
    system.bodies[i] =
        unknown_for(core.bodies[core.awake[slot - 1]], position ? Twist<1>{} : base_velocity(step, slot));
  }
  if (!state_equations(step, view, system)) return;
  const bool solved = solve_system(system);
  if (position) {
    if (solved) keep_positions(step, view, system);
    return;
  }
  if (!solved) {
    // The iterations start afresh, since they could not take back what an earlier solve left in the loads.
    for (Equation& equation : system.equations) equation.load = wide_zero;
    for (size_t i = 0; i < 3 * view.bodies.size; ++i) system.change[i] = wide_zero;
  }
  keep_velocities(step, view, system);
}

void solve_islands(Step& step, bool position) {
  const Arena arena(step.core);
  if (!position && step.substep == 0) {
    carry_loads(step);
    deal_constraints(step, arena);
  }
  const Islands& all = *arena.at<Islands>(0);
  parallel_for(step.core, all.tasks, 1, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t task = begin; task < end; ++task) {
      Chunk* bench = arena.at<Chunk>(all.benches + task * all.bench_chunks);
      for (uint32_t i = task; i < all.count; i += all.tasks) solve_island(step, arena, i, bench, position);
    }
  });
}

void solve_direct_velocities(Step& step) { solve_islands(step, false); }
void solve_direct_positions(Step& step) { solve_islands(step, true); }

}  // namespace

const DirectSolver direct_solver{choose_islands, solve_direct_velocities, solve_direct_positions};

TOPPLE_END
