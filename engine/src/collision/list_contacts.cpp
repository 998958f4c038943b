// From the narrow phase's results to the list of contacts that the solver works through.
#include "collision/kernels.hpp"
#include "graph/events.hpp"
#include "graph/islands.hpp"
#include "graph/pairs.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// Returns whether the contact is off, but is to report all the same.
TOPPLE_NOINLINE bool pre_solve(Core& core, Pair& pair) {
  describe_contact(core, pair);
  StoredContact& contact = core.contacts[pair.contact];
  ContactChange change{true, contact.friction, contact.restitution, nearest<Real>(contact.gap.surface_speed)};
  core.locked = true;
  call_pre_solve(core, contact_state(core, pair), change);
  core.locked = false;
  if (change.friction >= Real(0) && is_valid(change.friction)) contact.friction = change.friction;
  if (change.restitution >= Real(0) && is_valid(change.restitution)) contact.restitution = change.restitution;
  if (is_valid(change.surface_speed)) contact.gap.surface_speed = nearest<Fine>(change.surface_speed);
  core.scratch.any_bouncy |= contact.restitution > Real(0);
  pair.set(Pair::skipped, !change.enabled);
  if (!change.enabled) {
    contact.impulses = {};
    pair.recycle_distance = -1;
  }
  return !change.enabled && change.report && pair.has(Pair::events);
}

/// Returns whether its contact is to be solved.
TOPPLE_NOINLINE bool list_flagged(Core& core, Index index) {
  Pair& pair = core.pairs[index];
  Pool<FlaggedPair>& list = core.scratch.flagged;
  if (!reserve(core, list, list.size + 1)) {
    ++core.stats.dropped_contacts;
    pair.recycle_distance = -1;
    return false;
  }
  pair.set(Pair::skipped, false);
  const bool asks = !pair.has(Pair::sensor) && pair.has(Pair::hooks) && core.hooks.pre_solve != nullptr;
  const bool pierces = asks && pre_solve(core, pair);
  list.push() = {index, false, pierces};
  return !pair.has(Pair::skipped);
}

TOPPLE_INLINE ConstraintRef reference_to(const Pair& pair, const Activity* activity) {
  return {pair.contact,
          {activity[pair.body[0]].slot, activity[pair.body[1]].slot},
          pair.has(Pair::rolling) ? Form::rolling_contact : Form::contact,
          TOPPLE_FOUR_LANES && pair.kind() <= PairKind::mixed};
}

TOPPLE_NOINLINE void list_contact(Core& core, Index index) {
  const Pair& pair = core.pairs[index];
  StepScratch& scratch = core.scratch;
  const ConstraintRef ref = reference_to(pair, core.activity.begin());
  // Beside a kinematic body at rest, the other may sleep on.
  if ((!pair.has(Pair::fixed_a) && ref.slot[0] == 0) || (!pair.has(Pair::fixed_b) && ref.slot[1] == 0)) return;
  if (pair.has(Pair::events | Pair::hooks) && !list_flagged(core, index)) return;
  if (are_welded(scratch, pair.body[0], pair.body[1])) {
    core.contacts[pair.contact].impulses = {};
    return;
  }
  scratch.any_bouncy |= pair.has(Pair::bouncy) ||
                        (TOPPLE_EVENTS && pair.has(Pair::hooks) && core.contacts[pair.contact].restitution > Real(0));
  scratch.any_rolling |= pair.has(Pair::rolling);
  scratch.contact_list.push() = ref;
}

}  // namespace

void list_contacts(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.flagged.size = scratch.contact_list.size = 0;
  scratch.any_bouncy = scratch.any_rolling = false;
  note_graph_change(scratch);
  find_assemblies(core);
  constexpr uint32_t block = TOPPLE_COMPACT ? 16 : 128;
  Index* const active = core.active_pairs.begin();
  const Pair* const pairs = core.pairs.begin();
  const Activity* const activity = core.activity.begin();
  const uint32_t unusual = scratch.any_assemblies ? uint32_t{Pair::alive} : Pair::events | Pair::hooks;
  size_t kept = 0;
  uint32_t all_flags = 0;
  for (uint32_t first = 0, end = core.active_pairs.size; first < end; first += block) {
    // Pairs that are apart are sifted out without a branch, which the processor could not predict.
    Index chosen[block];
    char8_t statuses[block];
    size_t count = 0;
    for (size_t place = first, last = min(first + block, end); place < last; ++place) {
      const char8_t status = statuses[count] = scratch.pair_status.begin()[place];
      chosen[count] = active[kept] = active[place];
      kept += static_cast<uint32_t>(status != asleep);
      count += static_cast<uint32_t>(status != apart);
    }
    for (size_t i = 0; i < count; ++i) {
      if (statuses[i] == in_contact) [[likely]] {
        const Pair& pair = pairs[chosen[i]];
        const ConstraintRef ref = reference_to(pair, activity);
        const uint32_t resting = (ref.slot[0] == 0 ? Pair::fixed_a : 0) + (ref.slot[1] == 0 ? Pair::fixed_b : 0);
        const bool usual = !TOPPLE_SMALL && (pair.flags & (unusual | Pair::fixed_a | Pair::fixed_b)) == resting;
        if (usual) [[likely]] {
          ConstraintRef& listed = scratch.contact_list.push();
          listed.index = ref.index;
          listed.slot[0] = ref.slot[0];
          listed.slot[1] = ref.slot[1];
          listed.form = ref.form;
          listed.round = ref.round;
          all_flags |= pair.flags;
        } else {
          list_contact(core, chosen[i]);
        }
      } else if (TOPPLE_EVENTS && statuses[i] == sensing) {
        list_flagged(core, chosen[i]);
      } else if (core.pairs[chosen[i]].has(Pair::alive)) {
        core.pairs[chosen[i]].set(Pair::listed, false);
      } else {
        free_pair_slot(core, chosen[i]);
      }
    }
  }
  core.active_pairs.size = static_cast<uint32_t>(kept);
  scratch.any_bouncy |= (all_flags & Pair::bouncy & ~Pair::left_out) != 0;
  scratch.any_rolling |= (all_flags & Pair::rolling & ~Pair::left_out) != 0;
  core.stats.contacts = scratch.contact_list.size;
  scratch.list_lasts = scratch.flagged.size == 0 && core.stats.dropped_contacts == 0;
}

TOPPLE_END
