// The narrow phase. Tasks examine pairs and leave a verdict for each; one thread then acts on the
// verdicts in the list's order. New contacts and woken pairs are examined in a further round.
#include "broadphase/pairs.hpp"
#include "step/phases.hpp"
#include "step/services.hpp"

TOPPLE_BEGIN

namespace {

/// Bodies that were created asleep have no contacts yet, so waking spreads among them by layers.
constexpr uint32_t layers_woken_per_step = 2;

constexpr uint32_t needs_care = Pair::watched | Pair::seamed | Pair::one_way;

/// Whether a fixed block could run out of contacts. Who goes without depends on the order in which pairs ask,
/// so then they all go one by one, as on every machine.
TOPPLE_INLINE bool may_run_short(const Core& core) {
  return !TOPPLE_COMPACT && core.allocator.allocate == nullptr &&
         core.pairs.size - core.free_pairs.count > core.contacts.capacity;
}

/// Gathers plain pairs of each kind until they fill the lanes. Calls return the union of new verdicts.
class Batches {
public:
  Batches(const Step& step, bool alone)
      : step_(step),
        kernels_(kernels_of(step.core)),
        alone_(alone),
        wide_(kernels_.width != 1 && !may_run_short(step.core)) {}

  TOPPLE_INLINE uint32_t add(uint32_t place, Pair& pair) {
    const Core& core = step_.core;
    if (!TOPPLE_FOUR_LANES || !wide_ || pair.has(needs_care))
      return core.scratch.verdicts[place] = examine(step_, pair, alone_);
    const auto kind = static_cast<int>(pair.kind());
    places_[kind][counts_[kind]++] = place;
    return counts_[kind] == kernels_.width ? flush(kind) : 0;
  }

  uint32_t flush_all() { return TOPPLE_FOUR_LANES ? flush(0) | flush(1) | flush(2) | flush(3) : 0; }

private:
  uint32_t flush(int kind) {
    const uint32_t count = counts_[kind];
    counts_[kind] = 0;
    return count == 0 ? 0 : kernels_.examine(step_, static_cast<PairKind>(kind), places_[kind], count);
  }

  const Step& step_;
  const Kernels& kernels_;
  bool alone_, wide_;
  uint32_t places_[4][TOPPLE_FOUR_LANES ? most_lanes : 1];
  uint32_t counts_[4] = {};
};

/// The rarer outcomes of triage.
TOPPLE_NOINLINE Verdict triage_rest(const Core& core, const Pair& pair) {
  if (!pair.has(Pair::alive)) return asleep;
  const bool awake = (core.activity[pair.body[0]].slot | core.activity[pair.body[1]].slot) != 0;
  if (!awake) return pair.has(Pair::sensor) && pair.budget < Real(0) ? sensing : asleep;
  return overlap(core.shapes[pair.shape[0]].box, core.shapes[pair.shape[1]].box) ? pending : out_of_range;
}

TOPPLE_INLINE uint32_t have_parted(const Box& a, const Box& b) {
  return static_cast<uint32_t>(max(max(a.lower.x - b.upper.x, b.lower.x - a.upper.x),
                                   max(a.lower.y - b.upper.y, b.lower.y - a.upper.y)) > Real(0));
}

/// What can be said of a pair without its shapes' geometry. In a busy pile the outcome is a toss-up, so it is computed,
/// not branched to.
TOPPLE_INLINE uint32_t triage(const Core& core, const Activity* activity, Pair& pair, bool look_again) {
  const Activity& a = activity[pair.body[0]];
  const Activity& b = activity[pair.body[1]];
  const Real swings[2] = {a.swing, b.swing};
  if ((a.slot == 0 && b.slot == 0) || !pair.has(Pair::alive)) [[unlikely]]
    return triage_rest(core, pair);
  const Real motion = relative_motion(a, b);
  pair.budget -= motion;
  const uint32_t looks = static_cast<uint32_t>(pair.budget < motion) | static_cast<uint32_t>(look_again);
  const uint32_t look = pair.has(Pair::sensor) ? sensing : pending;
  uint32_t verdict = (look & (0 - looks)) | (static_cast<uint32_t>(pair.contact != none) & (looks - 1));
  if (min(swings[0], swings[1]) < Real(0)) {
    const uint32_t parted = have_parted(core.shapes[pair.shape[0]].box, core.shapes[pair.shape[1]].box);
    verdict = (verdict & (parted - 1)) | parted * out_of_range;
  }
  return verdict;
}

/// Pairs from `first_new` on have not been through triage. Returns the union of the new verdicts.
uint32_t examine_round(const Step& step, uint32_t first_new) {
  const Core& core = step.core;
  const uint32_t pairs_per_task = may_run_short(core) ? core.pairs.size : 256;
  constexpr uint32_t block = TOPPLE_COMPACT ? 32 : 128;
  const bool alone = task_count(core, core.active_pairs.size, pairs_per_task) == 1;
  return parallel_union(core, core.active_pairs.size, pairs_per_task, [&](uint32_t begin, uint32_t end) {
    Batches batches(step, alone);
    char8_t* const verdicts = core.scratch.verdicts.begin();
    const Index* const active = core.active_pairs.begin();
    Pair* const pairs = core.pairs.begin();
    const Activity* const activity = core.activity.begin();
    const bool look_again = step.rate_changed;
    uint32_t seen = 0;
    for (uint32_t first = begin; first < end; first += block) {
      Index chosen[block];
      uint32_t count = 0;
      for (uint32_t place = first, last = min(first + block, end); place < last; ++place) {
        if (TOPPLE_FOUR_LANES) prefetch(pairs + active[min(place + 16, end - 1)]);
        const uint32_t verdict =
            place < first_new ? verdicts[place] : triage(core, activity, pairs[active[place]], look_again);
        verdicts[place] = static_cast<char8_t>(verdict);
        seen |= verdict;
        chosen[count] = static_cast<Index>(place);
        count += verdict / pending;
      }
      for (uint32_t i = 0; i < count; ++i) seen |= batches.add(chosen[i], pairs[active[chosen[i]]]);
    }
    return seen | batches.flush_all();
  });
}

/// Calls `visit(place)` for each of the first `count` verdicts that is one of `which`.
template <class Visit> TOPPLE_INLINE void each_verdict(const Core& core, uint32_t count, uint32_t which, Visit visit) {
  const char8_t* const verdicts = core.scratch.verdicts.begin();
  for (uint32_t place = 0; place < count; ++place) {
    if ((verdicts[place] & which) != 0) visit(place);
  }
}

TOPPLE_NOINLINE Verdict grant_contact(Core& core, Pair& pair, bool may_wake) {
  Index sleeper = sleeper_in(core, pair);
  if (sleeper != none) {
    // Beside a kinematic body at rest, it may sleep on.
    const Body& other = core.bodies[pair.body[1 - pair.side_of(sleeper)]];
    if (!other.is_dynamic() && is_zero(other.velocity) && other.spin == Fine(0)) sleeper = none;
  }
  pair.budget = -1;
  if (sleeper != none && !may_wake) return apart;
  if (!create_contact(core, pair)) {
    ++core.stats.dropped_contacts;
    return apart;
  }
  if (sleeper != none) wake(core, sleeper);
  return pending;
}

}  // namespace

void find_contacts(Step& step) {
  Core& core = step.core;
  Pool<char8_t>& verdicts = core.scratch.verdicts;
  uint32_t all_seen = 0;
  for (uint32_t round = 0, examined = 0;; ++round) {
    const uint32_t count = core.active_pairs.size;
    const uint32_t awake = core.awake.size;
    const uint32_t seen = examine_round(step, examined);
    examined = count;
    all_seen |= seen;
    // Contacts are made before any is freed, so the most that exist at once does not depend on who made them.
    if ((seen & wants_contact) != 0) {
      each_verdict(core, count, wants_contact, [&](uint32_t place) {
        verdicts[place] = grant_contact(core, core.pairs[core.active_pairs[place]], round < layers_woken_per_step);
      });
    }
    if ((seen & (out_of_range | lost_contact)) != 0) {
      each_verdict(core, count, out_of_range | lost_contact, [&](uint32_t place) {
        const bool parted = verdicts[place] == out_of_range;
        verdicts[place] = parted ? asleep : apart;
        if (parted) return destroy_pair(core, core.active_pairs[place]);
        destroy_contact(core, core.pairs[core.active_pairs[place]]);
      });
    }
    if ((seen & wants_contact) == 0) break;
    if (core.awake.size == awake) continue;
    // Pairs that were on their way out of the list may be needed after all.
    each_verdict(core, count, asleep, [&](uint32_t place) {
      const Pair& pair = core.pairs[core.active_pairs[place]];
      const Verdict verdict = triage_rest(core, pair);
      verdicts[place] = verdict == pending && pair.has(Pair::sensor) ? sensing : verdict;
    });
  }
  const StepScratch& scratch = core.scratch;
  step.same_work =
      scratch.work_lasts && scratch.work_revision == core.revision && (all_seen & ~(in_contact | pending)) == 0;
  if (!step.same_work) list_work(core);
}

TOPPLE_END
