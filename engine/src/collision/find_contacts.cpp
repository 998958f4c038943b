// The narrow phase. Tasks examine pairs and leave a verdict for each; one thread then acts on the
// verdicts in the list's order. New contacts and woken pairs are examined in a further round.
#include "broadphase/pairs.hpp"
#include "step/phases.hpp"
#include "step/services.hpp"

TOPPLE_BEGIN

namespace {

/// Bodies that were created asleep have no contacts yet, so waking spreads among them by layers.
constexpr int layers_woken_per_step = 2;

constexpr uint32_t needs_care = Pair::watched | Pair::seamed | Pair::one_way;

/// Gathers plain pairs of each kind until they fill the lanes.
class Batches {
public:
  explicit Batches(const Step& step) : step_(step), kernels_(kernels_of(step.core)) {}

  TOPPLE_INLINE void add(uint32_t place, Pair& pair) {
    if (!TOPPLE_FOUR_LANES || kernels_.width == 1 || pair.has(needs_care)) {
      step_.core.scratch.verdicts[place] = examine(step_, pair);
      return;
    }
    const int kind = 2 - (pair.has(Pair::round_a) ? 1 : 0) - (pair.has(Pair::round_b) ? 1 : 0);
    places_[kind][counts_[kind]++] = place;
    if (counts_[kind] == kernels_.width) flush(kind);
  }

  void flush(int kind) {
    if (TOPPLE_FOUR_LANES && counts_[kind] != 0)
      kernels_.examine(step_, static_cast<PairKind>(kind), places_[kind], counts_[kind]);
    counts_[kind] = 0;
  }

private:
  const Step& step_;
  const Kernels& kernels_;
  uint32_t places_[3][most_lanes];
  uint32_t counts_[3] = {};
};

/// What can be said of a pair without its shapes' geometry.
TOPPLE_INLINE Verdict triage(const Step& step, Pair& pair) {
  const Core& core = step.core;
  if (!pair.has(Pair::alive)) return asleep;
  const Activity a = core.activity[pair.body[0]];
  const Activity b = core.activity[pair.body[1]];
  if ((a.slot | b.slot) == 0) return pair.has(Pair::sensor) && pair.budget < Real(0) ? sensing : asleep;
  if (min(a.motion, b.motion) < Real(0) && !overlap(core.shapes[pair.shape[0]].box, core.shapes[pair.shape[1]].box))
    return out_of_range;
  const Real motion = abs(a.motion) + abs(b.motion);
  pair.budget -= motion;
  if (pair.budget >= motion && !step.rate_changed) {
    return pair.contact == none ? apart : in_contact;
  }
  return pair.has(Pair::sensor) ? sensing : pending;
}

/// Pairs from `first_new` on have not been through triage.
void examine_round(const Step& step, uint32_t first_new) {
  const Core& core = step.core;
  parallel_for(core, core.active_pairs.size, 256, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    Batches batches(step);
    uint8_t* const verdicts = core.scratch.verdicts.begin();
    for (uint32_t place = begin; place < end; ++place) {
      if (place < first_new && verdicts[place] != pending) continue;
      Pair& pair = core.pairs[core.active_pairs[place]];
      const Verdict verdict = place < first_new ? pending : triage(step, pair);
      verdicts[place] = verdict;
      if (verdict == pending) batches.add(place, pair);
    }
    for (int kind = 0; kind < 3; ++kind) batches.flush(kind);
  });
}

/// The sleeping dynamic body that the pair's other body would push, if any.
TOPPLE_INLINE Index disturbed_body(const Core& core, const Pair& pair) {
  for (int side = 0; side < 2; ++side) {
    if (core.activity[pair.body[side]].slot != 0 || pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b)) continue;
    const Body& other = core.bodies[pair.body[1 - side]];
    if (other.is_dynamic() || !is_zero(other.velocity) || other.spin != Fine(0)) return pair.body[side];
  }
  return none;
}

/// Returns whether any pair needs another round.
bool act_on_verdicts(Core& core, uint32_t count, bool may_wake) {
  bool again = false;
  uint8_t* const verdicts = core.scratch.verdicts.begin();
  for (uint32_t place = 0; place < count; ++place) {
    if (verdicts[place] < out_of_range) continue;
    const Index index = core.active_pairs[place];
    Pair& pair = core.pairs[index];
    const uint8_t verdict = verdicts[place];
    verdicts[place] = apart;
    if (verdict == out_of_range) {
      destroy_pair(core, index);
      verdicts[place] = asleep;
    } else if (verdict == lost_contact) {
      destroy_contact(core, pair);
    } else if (const Index sleeper = disturbed_body(core, pair); sleeper != none && !may_wake) {
      pair.budget = -1;
    } else if (!create_contact(core, pair)) {
      pair.budget = -1;
      ++core.stats.dropped_contacts;
    } else {
      if (sleeper != none) wake(core, sleeper);
      verdicts[place] = pending;
      again = true;
    }
  }
  return again;
}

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

/// Closes the gaps in the active list, and lists the contacts to solve.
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
    const uint8_t verdict = scratch.verdicts[place];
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
      scratch.verdicts[listed] = static_cast<uint8_t>((moves_a ? 1 : 0) | (moves_b ? 2 : 0));
      scratch.unsorted_work[listed++] = work;
    }
  }
  core.active_pairs.size = kept;
  core.stats.contacts = scratch.unsorted_work.size = scratch.work.size = listed;
}

}  // namespace

void find_contacts(const Step& step) {
  Core& core = step.core;
  uint32_t examined = 0;
  for (int round = 0;; ++round) {
    const uint32_t count = core.active_pairs.size;
    examine_round(step, examined);
    examined = count;
    const uint32_t awake = core.awake.size;
    if (!act_on_verdicts(core, count, round < layers_woken_per_step)) break;
    if (core.awake.size == awake) continue;
    // Pairs that were on their way out of the list are needed after all.
    for (uint32_t place = 0; place < count; ++place) {
      if (core.scratch.verdicts[place] == asleep)
        core.scratch.verdicts[place] = triage(step, core.pairs[core.active_pairs[place]]);
    }
  }
  list_work(core);
}

TOPPLE_END
