// From the narrow phase's verdicts to the lists that the solver works through.
#include "graph/pairs.hpp"
#include "collision/kernels.hpp"
#include "graph/events.hpp"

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
  Special special{index, 0, 0, pair.has(Pair::bouncy) ? restitution_of(core, pair) : Real(0), 0, 0, 0};
  pair.set(Pair::skipped, false);
  if (!pair.has(Pair::sensor) && pair.has(Pair::hooks) && core.hooks.pre_solve != nullptr)
    pre_solve(core, pair, special);
  list.push() = special;
  return !pair.has(Pair::skipped);
}

TOPPLE_INLINE void list_contact(Core& core, Index index, uint32_t room) {
  const Pair& pair = core.pairs[index];
  const Work work{index, pair.contact, {core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot}};
  const bool moves_a = !pair.has(Pair::fixed_a);
  const bool moves_b = !pair.has(Pair::fixed_b);
  // Beside a kinematic body at rest, the other may sleep on.
  if ((moves_a && work.slot[0] == 0) || (moves_b && work.slot[1] == 0)) return;
  if (pair.has(Pair::events | Pair::hooks | Pair::bouncy | Pair::rolling) && !list_special(core, index)) return;
  Pool<Work>& list = core.scratch.unsorted_work;
  if (list.size == room) {
    ++core.stats.dropped_contacts;
    return;
  }
  core.scratch.verdicts[list.size] = static_cast<char8_t>((moves_a ? 1 : 0) | (moves_b ? 2 : 0));
  list.push() = work;
}

}  // namespace

void list_work(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.special.size = scratch.unsorted_work.size = scratch.work.size = 0;
  reserve(core, scratch.unsorted_work, core.contacts.size);
  reserve(core, scratch.work, core.contacts.size);
  const uint32_t room = min(scratch.unsorted_work.capacity, scratch.work.capacity);
  constexpr uint32_t block = TOPPLE_COMPACT ? 16 : 128;
  Index* const active = core.active_pairs.begin();
  uint32_t kept = 0;
  for (uint32_t first = 0, end = core.active_pairs.size; first < end; first += block) {
    // Pairs that are apart are sifted out without a branch, which would be a toss-up.
    Index chosen[block];
    char8_t verdicts[block];
    uint32_t count = 0;
    for (uint32_t place = first, last = min(first + block, end); place < last; ++place) {
      const char8_t verdict = verdicts[count] = scratch.verdicts[place];
      chosen[count] = active[kept] = active[place];
      kept += static_cast<uint32_t>(verdict != asleep);
      count += static_cast<uint32_t>(verdict != apart);
    }
    for (uint32_t i = 0; i < count; ++i) {
      if (verdicts[i] == in_contact) {
        list_contact(core, chosen[i], room);
      } else if (TOPPLE_EVENTS && verdicts[i] == sensing) {
        list_special(core, chosen[i]);
      } else if (core.pairs[chosen[i]].has(Pair::alive)) {
        core.pairs[chosen[i]].set(Pair::listed, false);
      } else {
        free_pair_slot(core, chosen[i]);
      }
    }
  }
  core.active_pairs.size = kept;
  core.stats.contacts = scratch.work.size = scratch.unsorted_work.size;
  scratch.work_lasts = scratch.special.size == 0 && core.stats.dropped_contacts == 0;
}

TOPPLE_END
