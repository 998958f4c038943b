// What the rebound passes may give back. They restore the speed at which two bodies should part, whatever that takes.
// For a limb that is wedged in, it would take more energy than the impact had. Stopping the bodies took about
// impulse x approach speed / 2, so an island may gain at most the sum of impulse x rebound speed / 2 in the passes.
// Energies here are all doubled.
#include "graph/islands.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

/// Tells each island the speed of the quickest kinematic body that one of these constraints joins it to.
TOPPLE_NOINLINE void note_driving_speeds(const Core& core, const ConstraintRef* sorted, const ColorStarts& colors) {
  for (const ConstraintRef& ref :
       Span<const ConstraintRef>(sorted + colors.at[0], colors.at[group_count] - colors.at[0])) {
    const int own = is_dynamic_slot(core, ref.slot[0]) ? 0 : 1;
    if (ref.slot[1 - own] == 0 || is_dynamic_slot(core, ref.slot[1 - own])) continue;
    const Body& driver = body_in(core, ref.slot[1 - own]);
    const Real arm = rough_length(body_in(core, ref.slot[own]).center - driver.center);
    Fine& most = core.scratch.work[core.scratch.island[ref.slot[own]]].rebound.driving_speed;
    most = max(most, rough_length(driver.velocity) + abs(driver.spin) * arm);
  }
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
    scratch.work[slot].rebound = {step.solver_bodies[slot].velocity, 0, 0.0F, 0.0F};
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
    note_driving_speeds(core, scratch.sorted_contacts.begin(), batch.contacts);
    note_driving_speeds(core, scratch.sorted_joints.begin(), batch.joints);
  }
  for (const Index slot : slots) {
    const ReboundBalance& own = scratch.work[slot].rebound;
    ReboundBalance& island = scratch.work[scratch.island[slot]].rebound;
    if (&island != &own) island.allowance += own.allowance;
    const Twist<1>& now = step.solver_bodies[slot].velocity;
    if (is_zero(now.linear - own.before.linear) && now.angular == own.before.angular) continue;
    const Body& body = body_in(core, slot);
    const auto rise = [](Fine from, Fine to) { return scaled(to - from) * scaled(to + from); };
    island.gain += body.mass * (rise(own.before.linear.x, now.linear.x) + rise(own.before.linear.y, now.linear.y)) +
                   body.inertia * rise(own.before.angular, now.angular);
    // A kinematic body does work: at most its speed times the momentum that it hands on.
    if (step.any_kinematic)
      island.allowance +=
          body.mass * scaled(multiple(island.driving_speed, 2)) * scaled(rough_length(now.linear - own.before.linear));
  }
  for (const Index slot : slots) {
    const ReboundBalance& island = scratch.work[scratch.island[slot]].rebound;
    if (!(island.gain > island.allowance)) continue;
    const Unit part = nearest<Unit>(island.allowance / island.gain);
    const Twist<1>& before = scratch.work[slot].rebound.before;
    Twist<1>& now = step.solver_bodies[slot].velocity;
    now.linear = before.linear + (now.linear - before.linear) * part;
    now.angular = before.angular + (now.angular - before.angular) * part;
  }
}

TOPPLE_END
