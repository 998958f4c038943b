#include "collision/bounds.hpp"
#include "graph/islands.hpp"
#include "model/speed_limit.hpp"

TOPPLE_BEGIN

namespace {

/// A box reaches this many steps ahead of a slow shape, so that it lasts.
constexpr int steps_ahead = 8;
/// Fixed point ends soon after this. A body that falls off the level is held here instead of wrapping round.
constexpr Real edge_of_range = 31000;

TOPPLE_INLINE Point capped(Point translation, Real most) {
  return {clamp(translation.x, -most, most), clamp(translation.y, -most, most)};
}

TOPPLE_NOINLINE void hold_in_range(Body& body) {
  const Point back = capped(body.center, edge_of_range) - body.center;
  body.center = body.center + back;
  body.frame.origin = body.frame.origin + back;
  body.velocity = {back.x == Real(0) ? body.velocity.x : Fine(0), back.y == Real(0) ? body.velocity.y : Fine(0)};
}

/// Whether a static or kinematic shape may lie in the box. `kinematic` holds all such that are awake.
TOPPLE_NOINLINE bool meets_obstacle(const Core& core, const Box& box, const Box& kinematic) {
  if (overlap(box, kinematic)) return true;
  const auto is_dynamic = [&](Index shape) { return core.bodies[core.shapes[shape].body].is_dynamic(); };
  const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
  for (const Tree* tree : trees) {
    if (!each_overlap(core.nodes, *tree, box, is_dynamic)) return true;
  }
  return false;
}

Box kinematic_bounds(Core& core) {
  Box all = no_box;
  if (!is_continuous(core)) return all;
  list_kinematic(core);
  for (const Index index : core.scratch.kinematic) {
    for (Index at = core.bodies[index].first_shape; at != none; at = core.shapes[at].next)
      all = merged(all, core.shapes[at].box);
  }
  return all;
}

/// How far a body's boxes must reach, and should.
struct Outlook {
  Point translation, lead;
  Real spin_room, padding;
  bool always;  ///< Its boxes are renewed even if they would still do.
};

/// Narrows `free`, which is how far the body may shift in each direction. Returns whether the box was renewed.
TOPPLE_INLINE bool renew_shape(const Core& core, const Body& body, Shape& shape, const Box& tight,
                               const Outlook& outlook, Box& free) {
  const Box needed = padded(swept(tight, outlook.translation), outlook.spin_room);
  const Box wanted = padded(merged(needed, swept(tight, outlook.lead)), outlook.padding);
  Box box = shape.box;
  const bool renews = outlook.always || shape.has(Shape::fresh) || clearance(box, needed) < Real(0) ||
                      clearance(wanted, box) < -body.core_radius;
  if (renews) {
    core.scratch.old_boxes[shape.place] = box;
    core.scratch.box_changed[shape.place] = changed;
    box = wanted;
    core.proxies[shape.place].box = box;
    shape.box = box;
  }
  free = common(free, difference(box, tight));
  return renews;
}

TOPPLE_NOINLINE void renew_body(const Step& step, Index index, const Box& kinematic) {
  Core& core = step.core;
  Body& body = core.bodies[index];
  if (rough_length(as<Real>(body.velocity)) > core.settings.max_speed || abs(body.spin) > step.most_spin)
    limit_speed(step, body);
  if (TOPPLE_FIXED && max(abs(body.center.x), abs(body.center.y)) > edge_of_range) hold_in_range(body);
  const Point translation = displacement_of(body.velocity, step);
  const Real swing = body.spin == Fine(0) ? Real(0) : min(times<Real>(abs(body.spin), step.time), Real(1)) * body.reach;
  const Real distance = rough_length(translation);
  const bool quick = distance > body.core_radius && is_continuous(core);
  // A pile of quick bodies would have far too many pairs if each looked all the way ahead. For a body with no
  // neighbours a larger box costs nothing, and lasts longer.
  const bool alone = body.first_pair == none;
  const bool looks_far = alone || !body.is_dynamic() || body.has(Body::bullet | Body::bouncy);
  const Real spin_room = looks_far || swing < body.core_radius ? swing : body.core_radius;
  Real padding = clamp(half(half(body.core_radius)), contact_margin, box_padding);
  Real most_lead = looks_far ? body.core_radius : half(body.core_radius);
  if (alone) {
    padding += min(multiple(swing, steps_ahead), body.reach);
    most_lead = max(most_lead, multiple(distance, steps_ahead / 2));
  }
  const Point lead = capped({multiple(translation.x, steps_ahead), multiple(translation.y, steps_ahead)}, most_lead);

  // How far the body may shift in each direction.
  constexpr Real ample = 100;
  Box free{{-ample, -ample}, {ample, ample}};
  bool renewed = false;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    Shape& shape = core.shapes[at];
    const Box tight = padded(bounds_of(shape, vertices_of(core, shape), body.frame.origin, body.frame.rotation),
                             half(contact_margin));
    Point way = translation;
    if (distance > body.core_radius) [[unlikely]] {
      if (!quick || !(looks_far || meets_obstacle(core, padded(swept(tight, translation), spin_room), kinematic)))
        way = capped(translation, body.core_radius);
    }
    renewed |=
        renew_shape(core, body, shape, tight, {way, lead, spin_room, padding - half(contact_margin), alone}, free);
  }
  const bool turns = body.reach > Real(0) && (body.spin != Fine(0) || body.inverse_gyradius > Fine(0));
  const Real turn_margin = turns ? half(clearance(free, {})) : Real(0);
  body.room = padded(shifted(free, body.center), -turn_margin);
  body.turn_margin = quick && !alone ? Real(-1) : turn_margin;
  Activity& activity = core.activity[index];
  const Real stray =
      max(abs(activity.swing), abs(translation.x - activity.shift.x) + abs(translation.y - activity.shift.y) + swing);
  activity.swing = renewed ? -max(stray, Real(0.0001)) : stray;
  attribute_overflow(core, index);
}

}  // namespace

void renew_boxes(const Step& step) {
  const Core& core = step.core;
  fill_bytes(core.scratch.box_changed.begin(), unchanged, core.proxies.size);
  const Box kinematic = kinematic_bounds(step.core);
  parallel_for(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    const Body* const bodies = core.bodies.begin();
    const bool all = step.rate_changed;
    for (const Index index : Span<const Index>(core.awake.begin() + begin, end - begin)) {
      if (bodies[index].turn_margin < Real(0) || all) renew_body(step, index, kinematic);
    }
  });
}

TOPPLE_END
