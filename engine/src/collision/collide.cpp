// The narrow phase for one pair, with all that plain pairs do without: looking ahead, seams and one-way shapes.
#include "collision/collide_lanes.hpp"

#include "collision/kernels.hpp"
#include "collision/seams.hpp"
#include "geometry/time_of_impact.hpp"
#include "graph/pairs.hpp"
#include "graph/sleep.hpp"

TOPPLE_BEGIN

void set_pair_rows(const Step& step, const Pair& pair, Contact<1>& contact, const Manifold<1>& manifold) {
  set_rows<1>(contact, manifold, step.core.bodies[pair.body[0]].inverse_gyradius,
              step.core.bodies[pair.body[1]].inverse_gyradius, step);
}

namespace {

Displacement coming_displacement(const Step& step, Index index) {
  if (step.core.activity[index].slot == 0) return {{0, 0}, 0};
  const Body& body = step.core.bodies[index];
  const Vector<Fine> gain = gravity_gain(step, body);
  const Vector<Fine> mean =
      body.velocity + half(Vector<Fine>{multiple(gain.x, step.substeps + 1), multiple(gain.y, step.substeps + 1)});
  return {displacement_of(mean, step), times<Real>(body.spin, step.time)};
}

/// Replaces the manifold by that of the moment when the pair will meet in this step, with its
/// separations traced back to now. A plane through the present nearest points would stop things that pass by.
/// Returns whether the pair needs a contact.
TOPPLE_NOINLINE bool look_ahead(const Step& step, const Pair& pair, Side<1>& a, Side<1>& b, Manifold<1>& m,
                                bool close) {
  const Displacement displacement_a = coming_displacement(step, pair.body[0]);
  const Displacement displacement_b = coming_displacement(step, pair.body[1]);
  const TimeOfImpact impact = time_of_impact(a, b, displacement_a, displacement_b, m);
  if (!impact.met) return close && impact.fraction == Real(0);
  const Real opening = dot(displacement_b.shift - displacement_a.shift, m.normal) + displacement_b.turn * m.arm_b -
                       displacement_a.turn * m.arm_a;
  m.separation[0] -= opening * impact.fraction;
  if (m.two) m.separation[1] -= (opening - (displacement_b.turn - displacement_a.turn) * m.span) * impact.fraction;
  return true;
}

TOPPLE_INLINE bool is_cheap_to_bound(const Body& body, const Shape& shape) {
  return shape.count == 0 || (body.frame.rotation.y == Unit(0) && body.frame.rotation.x == Unit(1));
}

TOPPLE_SHARED PairStatus decide_status(Core& core, Pair& pair, bool alone, bool close, Real gap) {
  const auto status = static_cast<PairStatus>(update_status<1>({core, pair}, close, gap));
  return status == wants_contact && alone && create_at_once(core, pair) ? in_contact : status;
}

/// For a pair that needs no look ahead. `velocity` is that of its first body relative to its second.
TOPPLE_SHARED PairStatus plain_status(const Step& step, Pair& pair, bool alone, const Manifold<1>& m,
                                      Vector<Fine> velocity) {
  const PairStatus status = decide_status(step.core, pair, alone, is_close<1>(m, velocity, step), m.gap);
  return status == in_contact && may_be_occluded<1>(m, velocity, step) ? ahead : status;
}

/// Gives the pair's contact, if it has one, the manifold's rows. Returns `status`.
TOPPLE_SHARED PairStatus conclude(const Step& step, Pair& pair, PairStatus status, const Manifold<1>& manifold) {
  if ((status & (in_contact | ahead)) != 0) {
    set_pair_rows(step, pair, step.core.contacts[pair.contact], manifold);
    pair.note_points(manifold.two);
  }
  attribute_overflow(step.core, pair.body[pair.has(Pair::fixed_a) ? 1 : 0]);
  return status;
}

/// Whether a body of the pair goes further in a step than its own size, and so could meet two things in a row.
TOPPLE_INLINE bool is_quick(const Core& core, const Pair& pair) {
  const auto of = [&](Index body) { return relative_motion(core.activity[body], {}) > core.bodies[body].core_radius; };
  return of(pair.body[0]) || of(pair.body[1]);
}

/// Two plain circles, each on its centre of mass. Linkers put hot functions side by side, so this and `polar` fit a
/// small instruction cache together.
TOPPLE_FREQUENT TOPPLE_NOINLINE PairStatus collide_balls(const Step& step, Pair& pair, bool alone) {
  const Core& core = step.core;
  const Body& a = core.bodies[pair.body[0]];
  const Body& b = core.bodies[pair.body[1]];
  const Shape& ball_a = core.shapes[pair.shape[0]];
  const Shape& ball_b = core.shapes[pair.shape[1]];
  if ((ball_a.flags & ball_b.flags & Shape::centered) == 0 || ((a.flags | b.flags) & Body::offset) != 0) {
    return collide_any(step, pair, alone);
  }
  const auto between = polar(b.center - a.center);
  const Real gap = between.length - ball_a.radius - ball_b.radius;
  const Manifold<1> manifold = one_point<1>(between.direction, {ball_a.radius, 0}, {-ball_b.radius, 0}, gap);
  return conclude(step, pair, plain_status(step, pair, alone, manifold, a.velocity - b.velocity), manifold);
}

TOPPLE_INLINE Real continuous_motion(const Core& core, const Pair& pair) {
  return pair.has(Pair::continuous) && is_continuous(core)
             ? relative_motion(core.activity[pair.body[0]], core.activity[pair.body[1]])
             : Real(0);
}

/// From a pair's present manifold to its status, and to the manifold that the solver is to get.
TOPPLE_REUSED PairStatus judge(const Step& step, Pair& pair, Side<1>& a, Side<1>& b, Manifold<1>& manifold, Real motion,
                               bool alone) {
  Core& core = step.core;
  const PairGroup<1> one(core, pair);
  const Real gap = manifold.gap;
  pass_over_lips<1>(core, one, manifold);
  if (TOPPLE_OUTLINES && gap < -touch_gap && pair.has(Pair::fixed_a | Pair::fixed_b) && !pair.has(Pair::one_way))
    lead_out(core, pair, a, b, manifold);
  bool close = gap < contact_margin && !manifold.corners;
  bool looked_ahead = false, quick = false;
  if (!pair.has(Pair::continuous)) {
    const Vector<Fine> velocity = core.bodies[pair.body[0]].velocity - core.bodies[pair.body[1]].velocity;
    close = is_close<1>(manifold, velocity, step);
    quick = may_be_occluded<1>(manifold, velocity, step);
  } else if (must_look_ahead<1>(one, gap, motion)) {
    looked_ahead = true;
    quick = motion > occluding_approach || is_quick(core, pair);
    close = look_ahead(step, pair, a, b, manifold, close);
  }
  const bool dropped =
      close && ((pair.has(Pair::one_way) && passes_one_way(core, pair, a, b, manifold, looked_ahead)) ||
                (pair.has(Pair::seamed) && (looked_ahead || may_be_on_seam<1>(one, manifold)) &&
                 is_on_seam(core, pair, a, b, manifold, looked_ahead)));
  const PairStatus status = decide_status(core, pair, alone, close && !dropped, gap);
  if (looked_ahead || dropped) pair.recycle_distance = -1;
  return status == in_contact && quick ? ahead : status;
}

}  // namespace

TOPPLE_NOINLINE bool boxes_stay_apart(const Core& core, Pair& pair) {
  Box box[2];
  for (int side = 0; side < 2; ++side) {
    const Body& body = core.bodies[pair.body[side]];
    const Shape& shape = core.shapes[pair.shape[side]];
    if (!is_cheap_to_bound(body, shape)) return false;
    box[side] = bounds_of(shape, vertices_of(core, shape), body.frame.origin, body.frame.rotation);
  }
  const Activity& a = core.activity[pair.body[0]];
  const Activity& b = core.activity[pair.body[1]];
  const Point opening = b.shift - a.shift;
  const Point ahead = box[1].lower - box[0].upper;
  const Point behind = box[0].lower - box[1].upper;
  const auto least = [](Real gap, Real change) { return gap + min(change, Real(0)); };
  const Real gap = max(max(least(ahead.x, opening.x), least(ahead.y, opening.y)),
                       max(least(behind.x, -opening.x), least(behind.y, -opening.y)));
  if (gap < contact_margin + abs(a.swing) + abs(b.swing)) return false;
  pair.recycle_distance = max(max(ahead.x, ahead.y), max(behind.x, behind.y)) - half(contact_margin);
  return true;
}

TOPPLE_NOINLINE PairStatus collide_any(const Step& step, Pair& pair, bool alone) {
  const Core& core = step.core;
  Side<1> a = side_of(core, pair.shape[0]);
  Side<1> b = side_of(core, pair.shape[1]);
  const Real motion = continuous_motion(core, pair);
  Manifold<1> manifold = collide(pair.kind(), a, b, second_point_margin<1>(motion));
  return conclude(step, pair, judge(step, pair, a, b, manifold, motion, alone), manifold);
}

#if TOPPLE_FOUR_LANES
TOPPLE_NOINLINE PairStatus finish_pair(const Step& step, Pair& pair, Manifold<1> manifold, Real motion, bool alone) {
  Side<1> a = side_of(step.core, pair.shape[0]);
  Side<1> b = side_of(step.core, pair.shape[1]);
  return conclude(step, pair, judge(step, pair, a, b, manifold, motion, alone), manifold);
}
#endif

uint32_t collide_in_stages(const Step& step, Span<const uint32_t> places) {
  Core& core = step.core;
  BoxPair on_stack[most_staged];
  BoxPair* const staged = fast_array(core, most_staged, on_stack);
  Pair* pairs[most_staged];
  const Body* const bodies = core.bodies.begin();
  const Shape* const shapes = core.shapes.begin();
  const Vertex<1>* const vertices = core.vertices.begin();
  char8_t* const statuses = core.scratch.pair_status.begin();
  for (size_t i = 0; i < places.size; ++i) {
    const Pair& pair = *(pairs[i] = &core.pairs[core.active_pairs[places[i]]]);
    for (int side = 0; side < 2; ++side) {
      const Shape* const shape = shapes + pair.shape[side];
      staged[i].sides[side] = {bodies + pair.body[side], shape, vertices + shape->first_vertex};
    }
    staged[i].margin = second_point_margin<1>(continuous_motion(core, pair));
  }
  collide_boxes({staged, places.size});
  uint32_t seen = 0;
  for (size_t i = 0; i < places.size; ++i) {
    Pair& pair = *pairs[i];
    Manifold<1>& manifold = staged[i].manifold;
    PairStatus status = apart;
    if (is_plain(pair)) {
      pass_over_lips<1>(core, {core, pair}, manifold);
      const Vector<Fine> velocity = bodies[pair.body[0]].velocity - bodies[pair.body[1]].velocity;
      status = plain_status(step, pair, true, manifold, velocity);
    } else {
      Side<1> sides[2];
      for (int side = 0; side < 2; ++side) sides[side] = side_of(core, pair.shape[side]);
      status = judge(step, pair, sides[0], sides[1], manifold, continuous_motion(core, pair), true);
    }
    seen |= statuses[places[i]] = status;
  }
  for (size_t i = 0; i < places.size; ++i)
    conclude(step, *pairs[i], static_cast<PairStatus>(statuses[places[i]]), staged[i].manifold);
  return seen;
}

TOPPLE_FREQUENT PairStatus collide_pair(const Step& step, Pair& pair, bool alone) {
  if (!TOPPLE_SMALL && is_plain(pair) && pair.kind() == PairKind::circles) return collide_balls(step, pair, alone);
  if (may_stay_apart(pair) && boxes_stay_apart(step.core, pair)) return apart;
  return collide_any(step, pair, alone);
}

TOPPLE_END
