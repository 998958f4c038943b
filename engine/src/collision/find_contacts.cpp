// The narrow phase. Tasks collide pairs and leave a `PairStatus` for each; one thread then acts on the
// statuses in the list's order. New contacts and woken pairs are collided in a further round.
#include "collision/classify_lanes.hpp"
#include "collision/pair_queue.hpp"
#include "graph/pairs.hpp"
#include "graph/sleep.hpp"

TOPPLE_BEGIN

namespace {

/// Bodies that were created asleep have no contacts yet, so waking spreads among them by layers: as many in a step as a
/// blow can cross.
constexpr uint32_t layers_woken_per_substep = 2;

/// Calls `visit(place)` for each status from `place` to `end` that is one of `which`.
template <class Visit>
TOPPLE_INLINE void each_status(const Core& core, uint32_t place, uint32_t end, uint32_t which, Visit visit) {
  each_marked(core.scratch.pair_status.begin(), place, end, which, visit);
}

TOPPLE_INLINE uint32_t classify_pairs(const Step& step, uint32_t begin, uint32_t end) {
  const CollisionKernels& kernels = collision_kernels(step.core);
  const uint32_t rest = end - (end - begin) % kernels.width;
  return kernels.classify(step, begin, rest) | (rest == end ? 0 : one_lane_collision.classify(step, rest, end));
}

/// Pairs from `first_new` on have not been classified yet. Returns the union of the new statuses.
uint32_t collide_round(const Step& step, uint32_t first_new) {
  const Core& core = step.core;
  const uint32_t pairs_per_task = may_run_short(core) ? core.pairs.size : 512;
  const bool alone = task_count(core, core.active_pairs.size, pairs_per_task) == 1;
  return parallel_union(core, core.active_pairs.size, pairs_per_task, [&](uint32_t begin, uint32_t end) {
    PairQueue queue(step, alone);
    uint32_t seen = 0;
    for (uint32_t first = begin; first < end; first += pairs_per_block) {
      const uint32_t last = min(first + pairs_per_block, end);
      if (first_new < last) seen |= classify_pairs(step, max(first, first_new), last);
      each_status(core, first, last, pending,
                  [&](uint32_t place) { seen |= queue.add(place, core.pairs[core.active_pairs[place]]); });
      seen |= queue.end_block();
    }
    return seen | queue.flush_all();
  });
}

TOPPLE_NOINLINE PairStatus grant_contact(Core& core, Pair& pair, bool may_wake) {
  Index sleeper = sleeper_in(core, pair);
  if (sleeper != none) {
    // Beside a kinematic body at rest, it may sleep on.
    const Body& other = core.bodies[pair.body[1 - pair.side_of(sleeper)]];
    if (!other.is_dynamic() && is_zero(other.velocity) && other.spin == Fine(0)) sleeper = none;
  }
  pair.recycle_distance = -1;
  if (sleeper != none && !may_wake) return apart;
  if (!create_contact(core, pair)) {
    ++core.stats.dropped_contacts;
    return apart;
  }
  if (sleeper != none) wake(core, sleeper);
  return pending;
}

}  // namespace

TOPPLE_NOINLINE PairStatus classify_resting(const Core& core, const Pair& pair) {
  if (!pair.has(Pair::alive)) return asleep;
  const bool awake = (core.activity[pair.body[0]].slot | core.activity[pair.body[1]].slot) != 0;
  if (!awake) return pair.has(Pair::sensor) && pair.recycle_distance < Real(0) ? sensing : asleep;
  return overlap(core.shapes[pair.shape[0]].box, core.shapes[pair.shape[1]].box) ? pending : out_of_range;
}

void find_contacts(const Step& step) {
  Core& core = step.core;
  Pool<char8_t>& statuses = core.scratch.pair_status;
  uint32_t all_seen = 0;
  for (uint32_t round = 0, examined = 0, carried = 0;; ++round) {
    const uint32_t count = core.active_pairs.size;
    const uint32_t awake = core.awake.size;
    const uint32_t seen = collide_round(step, examined) | carried;
    examined = count;
    all_seen |= seen;
    // Contacts are made before any is freed, so the most that exist at once does not depend on who made them.
    if ((seen & wants_contact) != 0) {
      each_status(core, 0, count, wants_contact, [&](uint32_t place) {
        statuses[place] = grant_contact(core, core.pairs[core.active_pairs[place]],
                                        round < layers_woken_per_substep * static_cast<uint32_t>(step.substeps));
      });
    }
    if ((seen & (out_of_range | lost_contact)) != 0) {
      each_status(core, 0, count, out_of_range | lost_contact, [&](uint32_t place) {
        const bool parted = statuses[place] == out_of_range;
        statuses[place] = parted ? asleep : apart;
        if (parted) return destroy_pair(core, core.active_pairs[place]);
        destroy_contact(core, core.pairs[core.active_pairs[place]]);
      });
    }
    if ((seen & wants_contact) == 0) break;
    if (!TOPPLE_SLEEP || core.awake.size == awake) continue;
    // Bodies have woken, so pairs that were about to leave the active list may be needed after all.
    each_status(core, 0, count, asleep, [&](uint32_t place) {
      const Pair& pair = core.pairs[core.active_pairs[place]];
      const PairStatus status = classify_resting(core, pair);
      statuses[place] = status == pending && pair.has(Pair::sensor) ? sensing : status;
      carried |= status & out_of_range;
    });
  }
  if (TOPPLE_CONTINUOUS && (all_seen & ahead) != 0) {
    each_status(core, 0, core.active_pairs.size, ahead, [&](uint32_t place) {
      Pair& pair = core.pairs[core.active_pairs[place]];
      statuses[place] = is_occluded(step, pair) ? apart : in_contact;
      if (statuses[place] == apart) destroy_contact(core, pair);
    });
  }
  const StepScratch& scratch = core.scratch;
  const bool same_contacts =
      scratch.list_lasts && scratch.list_revision == core.revision && (all_seen & ~(in_contact | pending)) == 0;
  if (!same_contacts) list_contacts(core);
}

TOPPLE_END
