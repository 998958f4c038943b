// The narrow phase for plain pairs: two dynamic bodies with nothing to look ahead for.
#pragma once

#include "collision/contact_rows.hpp"
#include "collision/kernels.hpp"
#include "geometry/polygons.hpp"

TOPPLE_BEGIN

/// How far a pair may move before its manifold is made anew. Reusing it is Box2D's contact recycling.
/// The spread keeps a pile from renewing all its contacts in one step.
template <int W> TOPPLE_INLINE Reals<W> recycle_allowance(const Core& core, Pair* const* pairs) {
  const auto radius = [&](int side) {
    return lanes_of<W>([&](int i) { return core.bodies[pairs[i]->body[side]].core_radius; });
  };
  const Reals<W> most = min(Reals<W>(contact_margin), min(radius(0), radius(1)) * Units<W>(Unit(0.125)));
  const Ints<W> spread =
      lanes_of<W>([&](int i) { return static_cast<int32_t>((pairs[i]->shape[0] + pairs[i]->shape[1] * 5U) & 15); });
  return multiple(most * Units<W>(Unit(1.0 / 32)), Ints<W>(32) - spread);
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
                          min(slide, Reals<W>(16)) * min(m.gap, Reals<W>(16)) < min(m.span, Reals<W>(16)) * min(translation.x, Reals<W>(16));
  return (touches || (arrives && head_on) || (!arrives && m.gap < Reals<W>(contact_margin))) && !m.corners;
}

/// Sets the pairs' recycling distances, and decides their statuses.
template <int W>
TOPPLE_INLINE Ints<W> update_status(const Core& core, Pair* const* pairs, Mask<W> close, Reals<W> gap) {
  const Mask<W> within_margin = gap < Reals<W>(contact_margin);
  Reals<W> recycle_distance = select(close, Reals<W>(-1), gap - Reals<W>(half(contact_margin)));
  if (any(within_margin)) recycle_distance = select(within_margin, recycle_allowance<W>(core, pairs), recycle_distance);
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
  for (int i = 0; i < W; ++i) side.vertices[i] = vertices_of(core, core.shapes[pairs[i]->shape[which]]);
  return side;
}

template <int W> uint32_t collide_lanes(const Step& step, PairKind kind, const uint32_t* places, uint32_t count) {
  const Core& core = step.core;
  Pair* pairs[W];
  for (uint32_t i = 0; i < W; ++i) {
    pairs[i] = &core.pairs[core.active_pairs[places[i < count ? i : 0]]];
    prefetch(core.contacts.begin() + (pairs[i]->contact == none ? 0 : pairs[i]->contact));
  }
  const Side<W> a = gather_side<W>(core, pairs, 0);
  const Side<W> b = gather_side<W>(core, pairs, 1);
  const Manifold<W> manifold =
      kind == PairKind::circles ? collide_circles<W>(a, b)
      : kind == PairKind::mixed ? collide_polygon_and_circle<W>(a, b)
                                : clip_facing<W>(kind == PairKind::boxes ? face_boxes<W>(a, b) : face_polygons<W>(a, b),
                                                 a, b, contact_margin);

  const auto velocity = [&](int side) {
    return gather<BodyVelocity, W>([&](int i) -> const BodyVelocity<1>* { return &core.bodies[pairs[i]->body[side]]; })
        .velocity;
  };
  const Ints<W> judged =
      update_status<W>(core, pairs, is_close<W>(manifold, velocity(0) - velocity(1), step), manifold.gap);
  uint32_t kept = 0;
  uint32_t statuses = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const auto status = static_cast<PairStatus>(lane(judged, static_cast<int>(i)));
    core.scratch.pair_status[places[i]] = status;
    statuses |= status;
    kept |= static_cast<uint32_t>(status & in_contact) << i;
  }
  if (kept == 0) return statuses;
  // Lanes without a contact compute one all the same, into a spare record.
  Contact<1> spare = core.contacts[pairs[lowest_bit(kept)]->contact];
  Contact<1>* contacts[W];
  for (uint32_t i = 0; i < W; ++i) {
    Contact<1>* const choices[2] = {&spare, core.contacts.begin() + (pairs[i]->contact & (0 - (kept >> i & 1)))};
    contacts[i] = choices[kept >> i & 1];
  }
  const auto address = [&](int i) { return contacts[i]; };
  Contact<W> contact;
  gather_large(contact, address);
  set_rows<W>(contact, manifold, a.body.inverse_gyradius, b.body.inverse_gyradius, step);
  scatter_large(contact, address);
  return statuses;
}

#endif

TOPPLE_END
