// How many sub-steps each island gets. The errors of its constraints decide, and how near it is to buckling (sway.cpp).
//
// A warm-started constraint gives like a spring of stiffness m / h^2, for the lighter body's mass m and the sub-step h.
// More sub-steps therefore cure a heavy load, a long chain and a slender tower alike. An error above its tolerance
// raises the island's level for the next step, and a large one has this step solved again. The level then falls slowly.
#include "graph/islands.hpp"
#include "solver/contact.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

/// Levels are 2^k and 3 x 2^k, so that islands which need about as much share their lanes.
int level_above(int substeps) {
  int power = 1;
  while (2 * power <= substeps) power *= 2;
  return substeps < power + power / 2 ? power + power / 2 : 2 * power;
}

int level_below(int substeps) {
  int level = 1;
  while (level_above(level) < substeps) level = level_above(level);
  return level;
}

int most_substeps(const Settings& settings) {
  return max(settings.max_substeps != 0 ? settings.max_substeps : default_max_substeps, settings.substeps);
}

TOPPLE_INLINE bool is_large_rise(const Step& step, int wanted) {
  return wanted > step.substeps && wanted >= min(2 * step.substeps, most_substeps(step.core.settings));
}

void want(Effort& effort, int substeps, EffortReason reason) {
  if (substeps <= effort.wanted) return;
  effort.wanted = static_cast<uint8_t>(substeps);
  if (substeps >= effort.level) effort.reason = reason;
}

/// Gives each island's root the highest level and wish of its bodies.
void gather_at_roots(Core& core) {
  find_islands(core);
  each_dynamic_slot(core, [&](uint32_t slot) {
    const Effort& own = body_in(core, slot).effort;
    if ((own.level | own.wanted) == 0) return;
    Effort& root = body_in(core, core.scratch.island[slot]).effort;
    if (max(own.level, own.wanted) > max(root.level, root.wanted)) root.reason = own.reason;
    root.level = max(root.level, own.level);
    root.wanted = max(root.wanted, own.wanted);
  });
}

void assign_levels(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  gather_at_roots(core);
  const int most = most_substeps(core.settings);
  scratch.any_effort = false;
  each_dynamic_slot(core, [&](uint32_t slot) {
    const Effort& root = body_in(core, scratch.island[slot]).effort;
    if ((root.level | root.wanted) == 0) return;
    const int level = clamp<int>(max(root.level, root.wanted), step.substeps, most);
    Effort& own = body_in(core, slot).effort;
    own.level = static_cast<uint8_t>(level > step.substeps ? level : 0);
    own.reason = root.reason;
    scratch.substeps[slot] = static_cast<char8_t>(level);
    scratch.any_effort = true;
  });
}

/// Sums mass x the square of the change of speed over each island, and finds its heaviest body.
void sum_agitation(const Step& step, Span<const Index> slots) {
  const Core& core = step.core;
  for (const Index slot : slots) {
    const Body& body = body_in(core, slot);
    const Vector<Scaled> change = scaled(half(step.solver_bodies[slot].velocity.linear) - half(body.velocity));
    const Scaled mass = body.mass;
    const Index root = core.scratch.island[slot];
    Agitation& sums = core.scratch.work[root].effort.agitation;
    if (root == slot) sums = {scaled(0), mass};
    sums.energy += mass * dot(change, change);
    if (sums.heaviest < mass) sums.heaviest = mass;
  }
}

/// The level that would bring an error within its tolerance, or 0 if a lower level than the present one would do.
int level_for(const Step& step, const BodyError& found, Scaled agitation) {
  const Real tolerance =
      found.tolerance + nearest<Real>(min(agitation * scaled(step.time), scaled(100))) * agitation_weight;
  if (found.error <= tolerance * holding_error) return 0;
  const int most = min(most_substeps(step.core.settings), 8 * step.substeps);
  // A steady load's error falls with the square of the sub-steps.
  const Real ratio = min(found.error / tolerance, Real(100));
  int wanted = step.substeps;
  while (wanted < most && scaled(wanted * wanted) < scaled(ratio) * scaled(step.substeps * step.substeps))
    wanted = level_above(wanted);
  return min(wanted, most);
}

// The bodies and joints still hold the start of the step. Contacts have been stored, and are set back.
void reject_islands(const Step& step, const Batch& batch, Span<const Index> slots) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  for (const Index slot : slots) {
    const Effort own = body_in(core, slot).effort;
    if (is_large_rise(step, own.wanted)) want(body_in(core, scratch.island[slot]).effort, own.wanted, own.reason);
  }
  const auto is_rejected = [&](uint32_t slot) {
    return is_large_rise(step, body_in(core, scratch.island[slot]).effort.wanted);
  };
  for (uint32_t i = batch.contacts.at[0]; i < batch.contacts.at[group_count]; ++i) {
    const ConstraintRef& ref = scratch.sorted_contacts[i];
    if (!is_rejected(dynamic_slot_of(core, ref.slot))) continue;
    StoredContact& c = core.contacts[ref.index];
    const Both<1> moved = opening<1>(c, delta_of(step, ref.slot[0]), delta_of(step, ref.slot[1]), c.gap.count == 2);
    c.gap.separation[0] -= moved.first;
    c.gap.separation[1] -= moved.second;
    c.impulses.normal[0] = c.impulses.mean_normal[0];
    c.impulses.normal[1] = c.impulses.mean_normal[1];
    c.impulses.friction = c.impulses.mean_friction;
  }
  for (const Index slot : slots) {
    if (!is_rejected(slot)) continue;
    const Effort& root = body_in(core, scratch.island[slot]).effort;
    Effort& own = body_in(core, slot).effort;
    scratch.substeps[slot] = own.level = root.wanted;
    own.reason = root.reason;
  }
}

uint32_t raise_levels(const Step& step, const Batch& batch) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  find_islands(core);
  const Span<const Index> slots(scratch.batch_slots.begin() + batch.first_slot, batch.slot_count);
  sum_agitation(step, slots);
  uint32_t findings = 0;
  for (const Index slot : slots) {
    const BodyError& found = scratch.work[slot].effort.worst;
    if (found.error == Real(0)) continue;
    const Agitation& sums = scratch.work[scratch.island[slot]].effort.agitation;
    const int wanted = level_for(step, found, scaled(2) * root(sums.energy / sums.heaviest));
    if (wanted <= core.settings.substeps) continue;
    want(body_in(core, slot).effort, wanted, found.reason);
    findings |= is_large_rise(step, wanted) ? found_effort | found_large_error : found_effort;
  }
  if ((findings & found_large_error) != 0) reject_islands(step, batch, slots);
  return findings;
}

void review_levels(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  find_swaying_islands(step, [&](uint32_t slot, bool needs_more) {
    const int present = scratch.substeps[slot];
    want(body_in(core, slot).effort, needs_more ? min(level_above(present), most_substeps(core.settings)) : present,
         EffortReason::sway);
    scratch.any_effort = true;
  });
  if (!scratch.any_effort) return;
  gather_at_roots(core);
  // Roots come last, so that the others still read what they held.
  for (uint32_t slot = core.awake.size; slot != 0; --slot) {
    if (!is_dynamic_slot(core, slot)) continue;
    const Effort root = body_in(core, scratch.island[slot]).effort;
    if ((root.level | root.wanted) == 0) continue;
    const int below = level_below(root.level);
    const int level = root.wanted != 0 ? max<int>(root.wanted, below) : level_below(below);
    Effort& own = body_in(core, slot).effort;
    own = {own.substeps, static_cast<uint8_t>(level > step.substeps ? level : 0), 0, root.reason};
  }
}

}  // namespace

const DirectSolver direct_solver{assign_levels, raise_levels, review_levels};

TOPPLE_END
