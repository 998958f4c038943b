// The narrow phase for W pairs at once. A pair that turns out to need more than its present manifold is handed on to
// collide.cpp, which shares the tests here.
#pragma once

#include "collision/contact_rows.hpp"
#include "collision/kernels.hpp"
#include "collision/seams.hpp"
#include "geometry/polygons.hpp"

TOPPLE_BEGIN

/// How far a pair may move before its manifold is too far off.
template <int W> TOPPLE_INLINE Reals<W> manifold_range(const Core& core, Pair* const* pairs) {
  const auto radius = [&](int side) {
    return lanes_of<W>([&](int i) { return core.bodies[pairs[i]->body[side]].core_radius; });
  };
  return min(Reals<W>(contact_margin), min(radius(0), radius(1)) * Units<W>(Unit(0.125)));
}

/// For a pair with `Pair::continuous`: whether it may meet in this step, somewhere else than its manifold says.
template <int W>
TOPPLE_INLINE Mask<W> must_look_ahead(const Core& core, Pair* const* pairs, Reals<W> gap, Reals<W> motion) {
  const Mask<W> may_meet = gap > Reals<W>(touch_gap) && motion + Reals<W>(half(contact_margin)) > gap &&
                           motion > Reals<W>(half(half(contact_margin)));
  return any(may_meet) ? may_meet && motion > manifold_range<W>(core, pairs) : may_meet;
}

/// The margin for a manifold's second point. A quick body that is stopped at one corner swings onto the next within the
/// step.
template <int W> TOPPLE_INLINE Reals<W> second_point_margin(Reals<W> motion) {
  return Reals<W>(contact_margin) + multiple(motion, 3);
}

/// For a pair with `Pair::seamed` that has not looked ahead: whether its contact may be with a buried corner.
template <int W> TOPPLE_INLINE Mask<W> may_be_on_seam(const Core& core, Pair* const* pairs, const Manifold<W>& m) {
  const auto on = [&](int side) {
    return !m.inside[side] && mask_of<W>([&](int i) {
      const Shape& shape = core.shapes[pairs[i]->shape[side]];
      return (pairs[i]->has(side == 0 ? Pair::fixed_a : Pair::fixed_b) || shape.has(Shape::seamed)) && shape.count != 0;
    });
  };
  return !is_flush<W>(m, multiple(contact_margin, 2)) && (on(0) || on(1));
}

/// How far a pair may move before its manifold is made anew. Reusing it is Box2D's contact recycling.
/// The spread keeps a pile from renewing all its contacts in one step.
template <int W> TOPPLE_INLINE Reals<W> recycle_allowance(const Core& core, Pair* const* pairs) {
  const Reals<W> most = manifold_range<W>(core, pairs);
  const Ints<W> spread =
      lanes_of<W>([&](int i) { return static_cast<int32_t>((pairs[i]->shape[0] + pairs[i]->shape[1] * 5U) & 15); });
  return multiple(most * Units<W>(Unit(1.0 / 32)), Ints<W>(32) - spread);
}

/// A lip gets no contact unless it already bears a load. Otherwise a body that hangs by its tip would be dropped and
/// caught by turns, and never sleep.
template <int W> TOPPLE_INLINE void pass_over_lips(const Core& core, Pair* const* pairs, Manifold<W>& m) {
  if (!any(m.lip)) return;
  m.corners =
      m.corners || (m.lip && mask_of<W>([&](int i) {
                      return pairs[i]->contact == none || !(core.contacts[pairs[i]->contact].impulses.total > Fine(0));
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
template <int W>
TOPPLE_INLINE Ints<W> update_status(const Core& core, Pair* const* pairs, Mask<W> close, Reals<W> gap) {
  const Mask<W> within_margin = gap < Reals<W>(contact_margin);
  Reals<W> recycle_distance = select(close, Reals<W>(-1), gap - Reals<W>(half(contact_margin)));
  if (any(within_margin)) recycle_distance = select(within_margin, recycle_allowance<W>(core, pairs), recycle_distance);
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) pairs[i]->recycle_distance = lane(recycle_distance, i);
  return select(mask_of<W>([&](int i) { return pairs[i]->contact != none; }),
                select(close, Ints<W>(in_contact), Ints<W>(lost_contact)),
                select(close, Ints<W>(wants_contact), Ints<W>(apart)));
}

#if TOPPLE_FOUR_LANES
template <int W> TOPPLE_INLINE Side<W> gather_side(const Core& core, Pair* const* pairs, int which) {
  Side<W> side;
  side.body = gather<Placement, W>([&](int i) -> const Placement<1>* { return &core.bodies[pairs[i]->body[which]]; });
  side.outline = gather<Outline, W>([&](int i) -> const Outline<1>* { return &core.shapes[pairs[i]->shape[which]]; });
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) side.vertices[i] = vertices_of(core, core.shapes[pairs[i]->shape[which]]);
  return side;
}

template <int W>
TOPPLE_INLINE Manifold<W> collide_sides(PairKind kind, const Side<W>& a, const Side<W>& b, Reals<W> margin) {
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

template <int W> void measure_gaps(const Core& core, PairKind kind, Pair* const* pairs, Real* gaps) {
  const Reals<W> gap =
      collide_sides<W>(kind, gather_side<W>(core, pairs, 0), gather_side<W>(core, pairs, 1), Reals<W>(0)).gap;
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) gaps[i] = lane(gap, i);
}

template <int W>
TOPPLE_WIDE uint32_t collide_lanes(const Step& step, PairKind kind, const uint32_t* places, uint32_t count,
                                   bool alone) {
  Core& core = step.core;
  Pair* pairs[W];
  TOPPLE_UNROLL
  for (uint32_t i = 0; i < W; ++i) {
    pairs[i] = &core.pairs[core.active_pairs[places[i < count ? i : 0]]];
    prefetch(core.contacts.begin() + (pairs[i]->contact == none ? 0 : pairs[i]->contact));
  }
  const Side<W> a = gather_side<W>(core, pairs, 0);
  const Side<W> b = gather_side<W>(core, pairs, 1);
  const FlagLanes<Pair, W> flags(pairs);
  Mask<W> continuous{};
  Reals<W> motion(0);
  if (any(flags.has(Pair::continuous))) {
    const auto activity = [&](int side) {
      return gather<Activities, W>([&](int i) { return &core.activity[pairs[i]->body[side]]; });
    };
    continuous = flags.has(Pair::continuous);
    if (is_continuous(core)) motion = select(continuous, relative_motion(activity(0), activity(1)), motion);
  }
  Manifold<W> manifold = collide_sides<W>(kind, a, b, second_point_margin<W>(motion));
  pass_over_lips<W>(core, pairs, manifold);

  const auto velocity = [&](int side) {
    return gather<BodyVelocity, W>([&](int i) -> const BodyVelocity<1>* { return &core.bodies[pairs[i]->body[side]]; })
        .velocity;
  };
  Mask<W> close = continuous && manifold.gap < Reals<W>(contact_margin) && !manifold.corners;
  uint32_t unfinished = 0;
  if (!all(continuous)) {
    const Vector<Fines<W>> approach = velocity(0) - velocity(1);
    close = close || (!continuous && is_close<W>(manifold, approach, step));
    unfinished = lane_bits(close && !continuous && may_be_occluded<W>(manifold, approach, step));
  }
  if (any(flags.has(Pair::continuous))) unfinished |= lane_bits(must_look_ahead<W>(core, pairs, manifold.gap, motion));
  if (any(flags.has(Pair::seamed))) {
    unfinished |= lane_bits(close && may_be_on_seam<W>(core, pairs, manifold));
    each_lane(lane_bits(manifold.gap < Reals<W>(-touch_gap) && flags.has(Pair::fixed_a | Pair::fixed_b)), [&](int i) {
      const Body& body = core.bodies[pairs[i]->body[pairs[i]->has(Pair::fixed_a) ? 1 : 0]];
      unfinished |= static_cast<uint32_t>(is_deep(body, lane(manifold.gap, i))) << i;
    });
  }
  unfinished &= (1U << count) - 1;
  const Ints<W> judged = update_status<W>(core, pairs, close, manifold.gap);
  const uint32_t finished = ((1U << count) - 1) & ~unfinished;
  uint32_t kept = lane_bits(judged == Ints<W>(in_contact)) & finished;
  char8_t* const all_statuses = core.scratch.pair_status.begin();
  for (uint32_t i = 0; i < count; ++i)
    all_statuses[places[i]] = static_cast<char8_t>(lane(judged, static_cast<int>(i)));
  each_lane(alone ? lane_bits(judged == Ints<W>(wants_contact)) & finished : 0, [&](int i) {
    if (!create_at_once(core, *pairs[i])) return;
    all_statuses[places[i]] = in_contact;
    kept |= 1U << i;
  });
  each_lane(unfinished, [&](int i) {
    all_statuses[places[i]] = finish_pair(step, *pairs[i], lane_of<W>(manifold, i), lane(motion, i), alone);
  });
  uint32_t statuses = 0;
  for (uint32_t i = 0; i < count; ++i) statuses |= all_statuses[places[i]];
  if (kept == 0) return statuses;
  // Lanes without a contact compute one all the same, into a spare record.
  Contact<1> spare = core.contacts[pairs[lowest_bit(kept)]->contact];
  Contact<1>* contacts[W];
  TOPPLE_UNROLL
  for (uint32_t i = 0; i < W; ++i) {
    Contact<1>* const choices[2] = {&spare, core.contacts.begin() + (pairs[i]->contact & (0 - (kept >> i & 1)))};
    contacts[i] = choices[kept >> i & 1];
  }
  const uint32_t two = lane_bits(manifold.two) & kept;
  each_lane(kept, [&](int i) { pairs[i]->note_points((two >> i & 1) != 0); });
  const auto address = [&](int i) { return contacts[i]; };
  Contact<W> contact;
  gather_large(contact, address);
  set_rows<W>(contact, manifold, a.body.inverse_gyradius, b.body.inverse_gyradius, step);
  scatter_large(contact, address);
  return statuses;
}

#endif

TOPPLE_END
