// Events: touches that begin and end, hits, and sensors.
#include "step/touches.hpp"
#include "collision/collision.hpp"
#include "geometry/time_of_impact.hpp"
#include "graph/events.hpp"
#include "solver/contact.hpp"

TOPPLE_BEGIN

namespace {

Displacement displacement_back(const Step& step, Index body) {
  const Twist<1>& delta = step.solver_bodies[step.core.activity[body].slot].delta;
  return {-displacement_of(delta.linear, step), -times<Real>(delta.angular, step.time)};
}

/// Whether the shapes overlap now, or passed right through each other in this step.
TOPPLE_NOINLINE bool senses(const Step& step, Pair& pair) {
  const Core& core = step.core;
  Side<1> a = side_of(core, pair.shape[0]);
  Side<1> b = side_of(core, pair.shape[1]);
  Manifold<1> manifold = collide(a, b, 0);
  const Real gap = manifold.gap;
  // Only the gap between parts that are apart is a sure bound.
  pair.recycle_distance = gap > Real(0) ? gap : Real(0);
  if (gap < Real(0) || pair.has(Pair::touching) || !is_continuous(core)) return gap < Real(0);
  const TimeOfImpact impact =
      time_of_impact(a, b, displacement_back(step, pair.body[0]), displacement_back(step, pair.body[1]), manifold);
  if (!impact.met || impact.fraction == Real(0) || manifold.gap > touch_gap) return false;
  pair.recycle_distance = -1;
  return true;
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
    if (!pair.has(Pair::events) || pair.has(Pair::sensor | Pair::skipped)) continue;
    const auto velocity = [&](int side) {
      const Body& body = core.bodies[pair.body[side]];
      return Twist<1>{body.velocity + gravity_gain(step, body), body.spin, 0};
    };
    const Contact<1>& c = core.contacts[pair.contact];
    const Both<1> speed = opening<1>(c, velocity(0), velocity(1), c.gap.count == 2);
    flagged.approach = -min(speed.first, speed.second);
  }
}

void report_touches(const Step& step) {
  Core& core = step.core;
  // All begins come first, so that a shape which passes from one part to the next touches throughout.
  for (FlaggedPair& flagged : core.scratch.flagged) {
    Pair& pair = core.pairs[flagged.pair];
    if (!pair.has(Pair::events)) continue;
    bool touches = false;
    bool pressed = false;
    if (pair.has(Pair::sensor)) {
      touches = senses(step, pair);
    } else if (!pair.has(Pair::skipped)) {
      const Contact<1>& c = core.contacts[pair.contact];
      const Fine gap = c.gap.count == 2 ? min(c.gap.separation[0], c.gap.separation[1]) : c.gap.separation[0];
      pressed = c.impulses.total > Fine(0);
      touches = pressed || gap < step.slop || pair.has(Pair::touching);
    }
    if (touches && !pair.has(Pair::touching)) set_touching(core, pair, true);
    if (pressed && as<Real>(flagged.approach) > core.settings.hit_threshold) raise_hit(step, pair, flagged);
    flagged.touches = touches;
  }
  for (const FlaggedPair& flagged : core.scratch.flagged) {
    Pair& pair = core.pairs[flagged.pair];
    if (pair.has(Pair::touching) && !flagged.touches) set_touching(core, pair, false);
  }
}

TOPPLE_END
