// Sleep and waking.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Wakes a body with all that it touches or is joined to, and restarts its timer. Harmless on any body.
void wake(Core& core, Index body);
/// Puts a body to sleep with all that it touches or is joined to.
void put_to_sleep(Core& core, Index body);
/// Adds a body to, or takes it from, the awake list and nothing else. For a body whose shapes are not admitted.
void list_awake(Core& core, Index body);
void unlist_awake(Core& core, Index body);

/// Puts to sleep the islands whose bodies have all been still for long enough.
void sleep_still_islands(const Step& step);

/// The pair's dynamic body that is asleep, if any.
TOPPLE_INLINE Index sleeper_in(const Core& core, const Pair& pair) {
  if (!TOPPLE_SLEEP) return none;
  if (!pair.has(Pair::fixed_a) && core.activity[pair.body[0]].slot == 0) return pair.body[0];
  return !pair.has(Pair::fixed_b) && core.activity[pair.body[1]].slot == 0 ? pair.body[1] : none;
}
/// Before `sleep_still_islands`, and before the bodies have their new velocities.
void note_accelerations(const Step& step);

TOPPLE_END
