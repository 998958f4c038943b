// What the rebound passes may give back. They restore the speed at which two bodies should part, whatever that takes.
// For a limb that is wedged in, it would take more energy than the impact had. Stopping the bodies took about
// impulse x approach speed / 2, so an island may gain at most the sum of impulse x rebound speed / 2 in the passes.
// A kinematic body may also do work on it. Energies here are all doubled.
#include "graph/islands.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

bool move_alike(const Twist<1>& a, const Twist<1>& b) { return is_zero(a.linear - b.linear) && a.angular == b.angular; }

/// Finds each island's quickest `driver` among the bodies that these constraints join it to, and that cannot be pushed.
TOPPLE_NOINLINE void note_drivers(const Step& step, const ConstraintRef* sorted, const ColorStarts& colors) {
  const Core& core = step.core;
  const auto speed = [&](uint32_t slot) {
    const Twist<1>& velocity = step.solver_bodies[slot].velocity;
    return half(rough_length(velocity.linear)) + half(abs(velocity.angular));
  };
  for (uint32_t i = colors.at[0]; i < colors.at[group_count]; ++i) {
    const Index* const slots = sorted[i].slot;
    const Index other = slots[is_dynamic_slot(core, slots[0]) ? 1 : 0];
    if (is_dynamic_slot(core, other)) continue;
    ReboundBalance& island = core.scratch.work[core.scratch.island[dynamic_slot_of(core, slots)]].rebound;
    if (island.driver == none) island.driver = other;
    if (move_alike(step.solver_bodies[other].velocity, step.solver_bodies[island.driver].velocity)) continue;
    island.has_other_supports = true;
    if (speed(other) > speed(island.driver)) island.driver = other;
  }
}

/// What a kinematic body would have spent on this change of a body's velocity, if it alone had caused it.
TOPPLE_NOINLINE Scaled work_of(const Body& driver, const Body& body, Vector<Fine> linear, Fine angular) {
  const Vector<Scaled> change = scaled(linear);
  const Scaled turning =
      body.mass * cross(scaled(body.center - driver.center), change) + body.inertia * scaled(angular);
  const Scaled work = body.mass * dot(scaled(driver.velocity), change) + scaled(driver.spin) * turning;
  return work + work;
}

}  // namespace

// A later bounce of the same restitution has passed the blow on, as along a row of balls. One of none has only stopped
// the body.
Real rebound_kept(const Step& step, const ConstraintRef& ref) {
  const Core& core = step.core;
  Real later = 0;
  for (const Index slot : ref.slot) {
    if (is_dynamic_slot(core, slot) && core.scratch.last_bounce[slot] != ref.index)
      later = max(later, core.contacts[core.scratch.last_bounce[slot]].restitution);
  }
  const Real own = core.contacts[ref.index].restitution;
  return later == Real(0) ? Real(1) : later >= own ? Real(0) : Real(1) - later / own;
}

void begin_rebounds(const Step& step, Span<const Index> slots) {
  StepScratch& scratch = step.core.scratch;
  for (const Index slot : slots) {
    scratch.rebound_until[slot] = 0;
    scratch.work[slot].rebound = {step.solver_bodies[slot].velocity, none, false, 0.0F, 0.0F, 0.0F};
  }
}

void allow_rebound(const Step& step, const ConstraintRef& ref, Fine impulse, Fine goal) {
  const Core& core = step.core;
  const Pair& pair = core.pairs[core.contacts[ref.index].pair];
  core.scratch.work[dynamic_slot_of(core, ref.slot)].rebound.allowance +=
      impulse_unit(core.bodies[pair.body[0]], core.bodies[pair.body[1]]) * scaled(impulse) * scaled(goal) *
      scaled(step.substeps);
}

// Energy is convex in the velocities, so going a part of the way gains at most that part of it.
void limit_rebound_energy(const Step& step, const Batch& batch, Span<const Index> slots) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  find_islands(core);
  if (step.any_kinematic) {
    note_drivers(step, scratch.sorted_contacts.begin(), batch.contacts);
    note_drivers(step, scratch.sorted_joints.begin(), batch.joints);
  }
  for (const Index slot : slots) {
    const ReboundBalance& own = scratch.work[slot].rebound;
    ReboundBalance& island = scratch.work[scratch.island[slot]].rebound;
    if (&island != &own) island.allowance += own.allowance;
    const Twist<1>& now = step.solver_bodies[slot].velocity;
    if (move_alike(now, own.before)) continue;
    const Body& body = body_in(core, slot);
    const auto rise = [](Fine from, Fine to) { return scaled(to - from) * scaled(to + from); };
    island.gain += body.mass * (rise(own.before.linear.x, now.linear.x) + rise(own.before.linear.y, now.linear.y)) +
                   body.inertia * rise(own.before.angular, now.angular);
    if (island.driver != none && island.driver != 0)
      island.work +=
          work_of(body_in(core, island.driver), body, now.linear - own.before.linear, now.angular - own.before.angular);
  }
  for (const Index slot : slots) {
    const ReboundBalance& island = scratch.work[scratch.island[slot]].rebound;
    // Another support may have done the pushing instead of the driver.
    const Scaled gain = island.gain - (island.has_other_supports ? max(island.work, Scaled(0.0F)) : island.work);
    if (!(gain > island.allowance)) continue;
    // In coarse steps, which hide the rounding of the sums. That depends on the order of the slots, and so on other
    // islands.
    const Unit part = multiple(Unit(1.0 / 32), whole_part(multiple(nearest<Real>(island.allowance / gain), 32)));
    const Twist<1>& before = scratch.work[slot].rebound.before;
    Twist<1>& now = step.solver_bodies[slot].velocity;
    now.linear = before.linear + (now.linear - before.linear) * part;
    now.angular = before.angular + (now.angular - before.angular) * part;
  }
}

TOPPLE_END
