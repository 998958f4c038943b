// The narrow phase for W pairs at once. A pair that turns out to need more than its present manifold is handed on to
// collide.cpp, which shares the tests here.
#pragma once

#include "collision/contact_rows.hpp"
#include "collision/kernels.hpp"
#include "collision/pair_group.hpp"
#include "collision/seams.hpp"
#include "geometry/polygons.hpp"

TOPPLE_BEGIN

/// For a pair with `Pair::continuous`: whether it may meet in this step, somewhere else than its manifold says.
template <int W> TOPPLE_INLINE Mask<W> must_look_ahead(const PairGroup<W>& group, Reals<W> gap, Reals<W> motion) {
  const Mask<W> may_meet = gap > Reals<W>(touch_gap) && motion + Reals<W>(half(contact_margin)) > gap &&
                           motion > Reals<W>(half(half(contact_margin)));
  return any(may_meet) ? may_meet && motion > group.range() : may_meet;
}

/// The margin for a manifold's second point. A quick body that is stopped at one corner swings onto the next within the
/// step.
template <int W> TOPPLE_INLINE Reals<W> second_point_margin(Reals<W> motion) {
  return Reals<W>(contact_margin) + multiple(motion, 3);
}

/// For a pair with `Pair::seamed` that has not looked ahead: whether its contact may be with a buried corner.
template <int W> TOPPLE_INLINE Mask<W> may_be_on_seam(const PairGroup<W>& group, const Manifold<W>& m) {
  const Mask<W> askew = !is_flush<W>(m, multiple(contact_margin, 2));
  if (!any(askew)) return askew;
  const auto on = [&](int side) TOPPLE_INLINE_LAMBDA {
    const auto& shapes = group.shapes(side);
    return !m.inside[side] &&
           (group.has(side == 0 ? Pair::fixed_a : Pair::fixed_b) || FlagLanes<Shape, W>(shapes).has(Shape::seamed)) &&
           field_of(shapes, &Shape::count) != Ints<W>(0);
  };
  return askew && (on(0) || on(1));
}

/// How far a pair may move before its manifold is made anew. Reusing it is Box2D's contact recycling.
/// The spread keeps a pile from renewing all its contacts in one step.
template <int W> TOPPLE_INLINE Reals<W> recycle_allowance(const PairGroup<W>& group) {
  const Ints<W> spread = (group.shape(0) + (group.shape(1) << 2) + group.shape(1)) & Ints<W>(15);
  return multiple(group.range() * Units<W>(Unit(1.0 / 32)), Ints<W>(32) - spread);
}

/// A lip gets no contact unless it already bears a load. Otherwise a body that hangs by its tip would be dropped and
/// caught by turns, and never sleep.
template <int W> TOPPLE_INLINE void pass_over_lips(const Core& core, const PairGroup<W>& group, Manifold<W>& m) {
  if (!any(m.lip)) return;
  m.corners = m.corners || (m.lip && mask_of<W>([&](int i) {
                              const Index contact = group.pairs(i)->contact;
                              return contact == none || !(core.contacts[contact].impulses.total > Fine(0));
                            }));
}

/// Whether a plain pair needs a contact, given the velocity of its first body relative to its second.
/// A contact is a plane, which would also stop a body that passes by. So one that slides quickly must
/// touch first, unless its face will still cover the other's when it arrives. One that comes head on is caught however
/// quick it is.
template <int W> TOPPLE_INLINE Mask<W> is_close(const Manifold<W>& m, Vector<Fines<W>> velocity, const Step& step) {
  const Mask<W> touches = m.gap < Reals<W>(touch_gap);
  if (all(touches)) return !m.corners;
  const Points<W> translation = unrotate(
      Points<W>{times<Real>(velocity.x, Units<W>(step.time)), times<Real>(velocity.y, Units<W>(step.time))}, m.normal);
  const Mask<W> arrives = m.gap < translation.x;
  const Reals<W> slide = abs(translation.y);
  const Mask<W> head_on = slide < max(translation.x, Reals<W>(contact_margin)) ||
                          min(slide, Reals<W>(16)) * min(m.gap, Reals<W>(16)) <
                              min(m.span, Reals<W>(16)) * min(translation.x, Reals<W>(16));
  return (touches || (arrives && head_on) || (!arrives && m.gap < Reals<W>(contact_margin))) && !m.corners;
}

/// Whether a plain pair that `is_close` closes so quickly that something between its shapes may have to stop it first.
template <int W>
TOPPLE_INLINE Mask<W> may_be_occluded(const Manifold<W>& m, Vector<Fines<W>> velocity, const Step& step) {
  if (!is_continuous(step.core)) return Mask<W>{};
  return m.gap > Reals<W>(touch_gap) &&
         times<Real>(dot(velocity, m.normal), Units<W>(step.time)) > Reals<W>(occluding_approach);
}

/// Sets the pairs' recycling distances, and decides their statuses.
template <int W> TOPPLE_INLINE Ints<W> update_status(const PairGroup<W>& group, Mask<W> close, Reals<W> gap) {
  const Mask<W> within_margin = gap < Reals<W>(contact_margin);
  Reals<W> recycle_distance = select(close, Reals<W>(-1), gap - Reals<W>(half(contact_margin)));
  if (any(within_margin)) recycle_distance = select(within_margin, recycle_allowance<W>(group), recycle_distance);
  set_field(group.pairs, &Pair::recycle_distance, recycle_distance);
  return select(group.contact() != Indices<W>(none), select(close, Ints<W>(in_contact), Ints<W>(lost_contact)),
                select(close, Ints<W>(wants_contact), Ints<W>(apart)));
}

#if TOPPLE_FOUR_LANES
template <int W>
TOPPLE_INLINE void gather_side(const Core& core, const PairGroup<W>& group, int which, bool has_vertices,
                               Side<W>& side) {
  side.body = gather_base<Placement>(group.bodies(which));
  side.outline = gather_base<Outline>(group.shapes(which));
  if (!has_vertices) return;
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) side.vertices[i] = &core.vertices[group.shapes(which)(i)->first_vertex];
}

/// Fills `a` and `b`.
template <int W>
TOPPLE_INLINE Manifold<W> collide_group(const Core& core, PairKind kind, const PairGroup<W>& group, Side<W>& a,
                                        Side<W>& b, Reals<W> margin) {
  gather_side<W>(core, group, 0, kind != PairKind::circles, a);
  gather_side<W>(core, group, 1, kind > PairKind::mixed, b);
  return kind == PairKind::circles ? collide_circles<W>(a, b)
         : kind == PairKind::mixed
             ? collide_polygon_and_circle<W>(a, b)
             : clip_facing<W>(kind == PairKind::boxes ? face_boxes<W>(a, b) : face_polygons<W>(a, b), a, b, margin);
}

template <int W> TOPPLE_INLINE Manifold<1> lane_of(const Manifold<W>& m, int i) {
  const auto bit = [&](Mask<W> mask) { return (lane_bits(mask) >> i & 1) != 0; };
  return {{lane(m.normal.x, i), lane(m.normal.y, i)},
          lane(m.arm_a, i),
          lane(m.arm_b, i),
          lane(m.depth_a, i),
          lane(m.depth_b, i),
          lane(m.span, i),
          {lane(m.separation[0], i), lane(m.separation[1], i)},
          lane(m.gap, i),
          bit(m.two),
          bit(m.corners),
          bit(m.lip),
          {bit(m.inside[0]), bit(m.inside[1])}};
}

template <int W> TOPPLE_WIDE void measure_gaps(const Core& core, PairKind kind, const Index* pairs, Real* gaps) {
  Side<W> a, b;
  const PairGroup<W> group(core, listed(pairs));
  store_lanes(gaps, collide_group<W>(core, kind, group, a, b, Reals<W>(0)).gap);
}

/// Gives the contacts of the pairs in `lanes` their new rows.
template <int W>
TOPPLE_INLINE void renew_contacts(const Step& step, const PairGroup<W>& group, uint32_t lanes,
                                  const Manifold<W>& manifold, const Side<W>& a, const Side<W>& b) {
  // The other lanes compute a contact all the same, into a spare record.
  StoredContact* const all = step.core.contacts.begin();
  Contact<1> spare = all[group.pairs(lowest_bit(lanes))->contact];
  Contact<1>* contacts[W];
  const uint32_t two = lane_bits(manifold.two);
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) {
    Contact<1>* const choices[2] = {&spare, all + (group.pairs(i)->contact & (0 - (lanes >> i & 1)))};
    contacts[i] = choices[lanes >> i & 1];
  }
  each_lane(lanes, [&](int i) { group.pairs(i)->note_points((two >> i & 1) != 0); });
  const auto address = [&](int i) { return contacts[i]; };
  Contact<W> contact;
  gather_large(contact, address);
  set_rows<W>(contact, manifold, a.body.inverse_gyradius, b.body.inverse_gyradius, step);
  scatter_large(contact, address);
}

/// `places` has W entries, of which those past `count` repeat the first.
template <int W>
TOPPLE_WIDE uint32_t collide_lanes(const Step& step, PairKind kind, const uint32_t* places, uint32_t count,
                                   bool alone) {
  Core& core = step.core;
  const PairGroup<W> group(core, [&](int i) { return core.active_pairs[places[i]]; });
  Index contacts[W];
  store_lanes(contacts, select(group.contact() == Indices<W>(none), Indices<W>(0), group.contact()));
  TOPPLE_UNROLL
  for (const Index contact : contacts) prefetch(core.contacts.begin() + contact);
  const Mask<W> continuous = group.has(Pair::continuous);
  Reals<W> motion(0);
  if (any(continuous) && is_continuous(core)) {
    const auto activity = [&](int side) {
      return gather_base<Activities>(Records<Activity, W>(core.activity.begin(), body_on(group.pairs, side)));
    };
    motion = select(continuous, relative_motion(activity(0), activity(1)), motion);
  }
  Side<W> a, b;
  Manifold<W> manifold = collide_group<W>(core, kind, group, a, b, second_point_margin<W>(motion));
  pass_over_lips<W>(core, group, manifold);

  Mask<W> close = continuous && manifold.gap < Reals<W>(contact_margin) && !manifold.corners;
  uint32_t unfinished = 0;
  if (!all(continuous)) {
    const Vector<Fines<W>> approach =
        gather_base<BodyVelocity>(group.bodies(0)).velocity - gather_base<BodyVelocity>(group.bodies(1)).velocity;
    close = close || (!continuous && is_close<W>(manifold, approach, step));
    unfinished = lane_bits(close && !continuous && may_be_occluded<W>(manifold, approach, step));
  }
  if (any(continuous)) unfinished |= lane_bits(must_look_ahead<W>(group, manifold.gap, motion));
  if (any(group.has(Pair::seamed))) {
    unfinished |= lane_bits(close && may_be_on_seam<W>(group, manifold));
    each_lane(lane_bits(manifold.gap < Reals<W>(-touch_gap) && group.has(Pair::fixed_a | Pair::fixed_b)), [&](int i) {
      const Body& body = *group.bodies(group.pairs(i)->has(Pair::fixed_a) ? 1 : 0)(i);
      unfinished |= static_cast<uint32_t>(is_deep(body, lane(manifold.gap, i))) << i;
    });
  }
  unfinished &= (1U << count) - 1;
  const Ints<W> judged = update_status<W>(group, close, manifold.gap);
  const uint32_t finished = ((1U << count) - 1) & ~unfinished;
  uint32_t kept = lane_bits(judged == Ints<W>(in_contact)) & finished;
  char8_t* const all_statuses = core.scratch.pair_status.begin();
  char8_t statuses[W];
  store_bytes<W>(statuses, judged);
  each_lane(alone ? lane_bits(judged == Ints<W>(wants_contact)) & finished : 0, [&](int i) {
    if (!create_at_once(core, *group.pairs(i))) return;
    statuses[i] = in_contact;
    kept |= 1U << i;
  });
  each_lane(unfinished, [&](int i) {
    statuses[i] = finish_pair(step, *group.pairs(i), lane_of<W>(manifold, i), lane(motion, i), alone);
  });
  uint32_t seen = 0;
  for (uint32_t i = 0; i < count; ++i) seen |= all_statuses[places[i]] = statuses[i];
  if (kept != 0) renew_contacts<W>(step, group, kept, manifold, a, b);
  return seen;
}

#endif

TOPPLE_END
