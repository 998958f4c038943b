// Events: touches that begin and end, hits, and sensors.
#include "step/touches.hpp"
#include "collision/collision.hpp"
#include "graph/events.hpp"
#include "math/shell_sort.hpp"
#include "solver/contact.hpp"
#include "step/sensors.hpp"

TOPPLE_BEGIN

namespace {

bool is_hit(const Core& core, const Pair& pair, const FlaggedPair& flagged) {
  return as<Real>(flagged.approach) > core.settings.hit_threshold &&
         (flagged.pierces || core.contacts[pair.contact].impulses.total > Fine(0));
}

TOPPLE_NOINLINE void raise_hit(const Step& step, const Pair& pair, const FlaggedPair& flagged) {
  Core& core = step.core;
  Event* const event = raise_for_pair(core, EventType::hit, pair);
  if (event == nullptr) return;
  const ContactState state = contact_state(core, pair);
  const ContactPoint* points = state.points;
  event->point = state.count == 1 ? points[0].position
                                  : points[0].position + (points[1].position - points[0].position) * Real(0.5);
  event->normal = state.normal;
  event->speed = nearest<Real>(flagged.approach);
  const Body& a = core.bodies[pair.body[0]];
  const Body& b = core.bodies[pair.body[1]];
  const Scaled impulse =
      scaled(core.contacts[pair.contact].impulses.total) * scaled(int{(a.is_dynamic() ? a : b).effort.substeps});
  event->impulse = nearest<Real>(impulse * impulse_unit(a, b));
}

}  // namespace

void note_approaches(const Step& step) {
  const Core& core = step.core;
  for (FlaggedPair& flagged : core.scratch.flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    if (!pair.has(Pair::events) || (pair.has(Pair::sensor | Pair::skipped) && !flagged.pierces)) continue;
    const auto velocity = [&](int side) {
      const Body& body = core.bodies[pair.body[side]];
      return Twist<1>{body.velocity + gravity_gain(step, body), body.spin, 0};
    };
    const Contact<1>& c = core.contacts[pair.contact];
    const Both<1> speed = opening<1>(c, velocity(0), velocity(1), c.gap.count == 2);
    flagged.approach = -min(speed.first, speed.second);
    const Fine gap = least_of<1>(c, {c.gap.separation[0], c.gap.separation[1]}, true);
    // What starts inside a shape has touched it, even if it is out again by the end of the step.
    if (gap < -step.slop) flagged.touches = true;
    // What does not close yet can only meet after a blow.
    if (gap > step.slop)
      flagged.moment = moment_of(flagged.approach > gap ? over<Real>(gap, flagged.approach) : Real(1));
  }
}

void report_touches(const Step& step) {
  Core& core = step.core;
  Pool<FlaggedPair>& list = core.scratch.flagged;
  find_overlaps(core);
  // Only the pairs that have something to report need sorting.
  uint32_t reports = 0;
  for (FlaggedPair& flagged : list) {
    Pair& pair = core.pairs[flagged.pair];
    bool meets = flagged.touches;
    if (pair.has(Pair::sensor) || flagged.pierces) {
      flagged.touches = flagged.overlaps;
      if (!meets && !flagged.touches) flagged.approach = 0;
    } else if (pair.has(Pair::events) && !pair.has(Pair::skipped)) {
      const Contact<1>& c = core.contacts[pair.contact];
      flagged.touches = c.impulses.total > Fine(0) || pair.has(Pair::touching) ||
                        least_of<1>(c, {c.gap.separation[0], c.gap.separation[1]}, true) < step.slop;
    }
    meets = (meets || flagged.touches) && !pair.has(Pair::touching);
    if (meets || is_hit(core, pair, flagged)) swap(list[reports++], flagged);
  }
  shell_sort(list.begin(), reports, [](const FlaggedPair& a, const FlaggedPair& b) {
    return a.moment != b.moment ? a.moment < b.moment : a.pair < b.pair;
  });
  // All begins come first, so that a shape which passes from one part to the next touches throughout.
  for (const FlaggedPair& flagged : Span<FlaggedPair>(list.begin(), reports)) {
    Pair& pair = core.pairs[flagged.pair];
    const bool begins = !pair.has(Pair::touching) && set_touching(core, pair, true);
    // What pierces a shape hits it once, however many of its parts it crosses.
    if ((begins || !flagged.pierces) && is_hit(core, pair, flagged)) raise_hit(step, pair, flagged);
  }
  for (const FlaggedPair& flagged : list) {
    Pair& pair = core.pairs[flagged.pair];
    if (pair.has(Pair::touching) && !flagged.touches) set_touching(core, pair, false);
  }
}

TOPPLE_END
