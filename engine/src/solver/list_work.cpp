// From the narrow phase's verdicts to the lists that the solver works through.
#include "broadphase/pairs.hpp"
#include "step/phases.hpp"
#include "step/services.hpp"

TOPPLE_BEGIN

namespace {

TOPPLE_NOINLINE void pre_solve(Core& core, Pair& pair, Special& special) {
  describe_contact(core, pair);
  Contact<1>& contact = core.contacts[pair.contact];
  ContactChange change{true, contact.friction, special.restitution, nearest<Real>(contact.gap.surface_speed)};
  core.locked = true;
  core.hooks.pre_solve(core.hooks.context, contact_state(core, pair), change);
  core.locked = false;
  if (change.friction >= Real(0) && is_valid(change.friction)) contact.friction = change.friction;
  if (change.restitution >= Real(0) && is_valid(change.restitution)) special.restitution = change.restitution;
  if (is_valid(change.surface_speed)) contact.gap.surface_speed = nearest<Fine>(change.surface_speed);
  pair.set(Pair::skipped, !change.enabled);
  if (!change.enabled) {
    contact.load = {};
    pair.budget = -1;
    special.restitution = 0;
  }
}

/// Returns whether its contact is to be solved.
TOPPLE_NOINLINE bool list_special(Core& core, Index index) {
  Pair& pair = core.pairs[index];
  Pool<Special>& list = core.scratch.special;
  if (!reserve(core, list, list.size + 1)) {
    ++core.stats.dropped_contacts;
    pair.budget = -1;
    return false;
  }
  Special special{index, pair.has(Pair::bouncy) ? restitution_of(core, pair) : Real(0), 0, 0};
  pair.set(Pair::skipped, false);
  if (!pair.has(Pair::sensor) && pair.has(Pair::hooks) && core.hooks.pre_solve != nullptr)
    pre_solve(core, pair, special);
  list.push() = special;
  return !pair.has(Pair::skipped);
}

}  // namespace

void list_work(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.special.size = scratch.unsorted_work.size = scratch.work.size = 0;
  reserve(core, scratch.unsorted_work, core.contacts.size);
  reserve(core, scratch.work, core.contacts.size);
  const uint32_t room = min(scratch.unsorted_work.capacity, scratch.work.capacity);
  uint32_t kept = 0;
  uint32_t listed = 0;
  for (uint32_t place = 0, count = core.active_pairs.size; place < count; ++place) {
    const Index index = core.active_pairs[place];
    const uint32_t verdict = scratch.verdicts[place];
    core.active_pairs[kept++] = index;
    if (verdict == apart) continue;
    Pair& pair = core.pairs[index];
    if (verdict == sensing) {
      list_special(core, index);
    } else if (verdict == asleep) {
      if (!pair.has(Pair::alive)) {
        free_pair_slot(core, index);
      } else {
        pair.set(Pair::listed, false);
      }
      --kept;
    } else {
      const Work work{index, pair.contact, {core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot}};
      const bool moves_a = !pair.has(Pair::fixed_a);
      const bool moves_b = !pair.has(Pair::fixed_b);
      // Beside a kinematic body at rest, the other may sleep on.
      if ((moves_a && work.slot[0] == 0) || (moves_b && work.slot[1] == 0)) continue;
      if (pair.has(Pair::events | Pair::hooks | Pair::bouncy | Pair::rolling) && !list_special(core, index)) continue;
      if (listed == room) {
        ++core.stats.dropped_contacts;
        continue;
      }
      scratch.verdicts[listed] = static_cast<char8_t>((moves_a ? 1 : 0) | (moves_b ? 2 : 0));
      scratch.unsorted_work[listed++] = work;
    }
  }
  core.active_pairs.size = kept;
  core.stats.contacts = scratch.unsorted_work.size = scratch.work.size = listed;
  scratch.work_lasts = scratch.special.size == 0 && core.stats.dropped_contacts == 0;
}

TOPPLE_END
