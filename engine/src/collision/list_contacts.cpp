// From the narrow phase's results to the list of contacts that the solver works through.
#include "collision/kernels.hpp"
#include "graph/coloring.hpp"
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

/// For a pair with a sleeping or kinematic body, events, hooks or welds. Returns whether its contact is to be solved.
TOPPLE_NOINLINE bool admit(Core& core, Index index) {
  const Pair& pair = core.pairs[index];
  StepScratch& scratch = core.scratch;
  // Beside a kinematic body at rest, the other may sleep on.
  if (sleeper_in(core, pair) != none) return false;
  if (pair.has(Pair::events | Pair::hooks) && !list_flagged(core, index)) return false;
  if (are_welded(scratch, pair.body[0], pair.body[1])) {
    core.contacts[pair.contact].impulses = {};
    return false;
  }
  scratch.any_bouncy |= TOPPLE_EVENTS && pair.has(Pair::hooks) && core.contacts[pair.contact].restitution > Real(0);
  return true;
}

TOPPLE_INLINE uint32_t likeness_of([[maybe_unused]] const Pair& pair) {
#if TOPPLE_COMPACT
  return 0;
#else
  return (pair.two_points & 1U) * 2 + static_cast<uint32_t>(pair.has(Pair::fixed_a));
#endif
}

/// Takes the pairs that are asleep or dead off the active list.
void drop_idle_pairs(Core& core) {
  Index* const active = core.active_pairs.begin();
  uint32_t kept = 0, next = 0;
  const auto keep_up_to = [&](uint32_t end) {
    if (kept != next) move_bytes(active + kept, active + next, (end - next) * sizeof *active);
    kept += end - next;
    next = end + 1;
  };
  each_marked(core.scratch.pair_status.begin(), 0, core.active_pairs.size, asleep, [&](uint32_t place) {
    Pair& pair = core.pairs[active[place]];
    if (pair.has(Pair::alive)) {
      pair.set(Pair::listed, false);
    } else {
      free_pair_slot(core, active[place]);
    }
    keep_up_to(place);
  });
  keep_up_to(core.active_pairs.size);
  core.active_pairs.size = kept;
}

}  // namespace

TOPPLE_WIDE void list_contacts(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.flagged.size = 0;
  scratch.any_bouncy = false;
  note_graph_change(scratch);
  find_assemblies(core);
  const Index* const active = core.active_pairs.begin();
  const char8_t* const statuses = scratch.pair_status.begin();
  const Pair* const pairs = core.pairs.begin();
  const Activity* const activity = core.activity.begin();
  const Index* const assembly = TOPPLE_MECHANISMS && scratch.any_assemblies ? scratch.assembly.begin() : nullptr;
  const Coloring coloring(core, (1U << first_fixed_color) - 1);
  ConstraintRef* next = scratch.contact_list.begin();
  uint32_t all_flags = 0;
  const uint32_t count = core.active_pairs.size;
  each_marked(statuses, 0, count, in_contact | sensing, [&](uint32_t place) {
    const Index index = active[place];
    if (TOPPLE_FOUR_LANES) prefetch(&pairs[active[min(place + 24, count - 1)]].flags);
    if (TOPPLE_EVENTS && statuses[place] == sensing) [[unlikely]] {
      list_flagged(core, index);
      return;
    }
    const Pair& pair = pairs[index];
    const uint32_t flags = pair.flags & ~Pair::left_out;
    size_t first = activity[pair.body[0]].slot, second = activity[pair.body[1]].slot;
    next->index = pair.contact;
    next->slot[0] = static_cast<Index>(first);
    next->slot[1] = static_cast<Index>(second);
    const uint32_t resting = (first == 0 ? Pair::fixed_a : 0) + (second == 0 ? Pair::fixed_b : 0);
    if (TOPPLE_SMALL || (flags & (Pair::events | Pair::hooks | Pair::fixed_a | Pair::fixed_b)) != resting ||
        (assembly != nullptr && assembly[pair.body[0]] == assembly[pair.body[1]])) [[unlikely]] {
      if (!admit(core, index)) return;
      if (pair.has(Pair::fixed_a)) first = 0;
      if (pair.has(Pair::fixed_b)) second = 0;
    }
    next->form = (flags & Pair::rolling) != 0 ? Form::rolling_contact : Form::contact;
    next->shade = coloring.take(first, second, likeness_of(pair));
    all_flags |= flags;
    ++next;
  });
  drop_idle_pairs(core);
  scratch.any_bouncy |= (all_flags & Pair::bouncy) != 0;
  scratch.any_rolling = (all_flags & Pair::rolling) != 0;
  core.stats.contacts = scratch.contact_list.size = static_cast<uint32_t>(next - scratch.contact_list.begin());
  scratch.list_lasts = scratch.flagged.size == 0 && core.stats.dropped_contacts == 0;
}

TOPPLE_END
