// The narrow phase for plain pairs: two dynamic bodies with nothing to look ahead for.
#pragma once

#include "collision/polygons.hpp"
#include "kernels/kernels.hpp"
#include "solver/contact.hpp"

TOPPLE_BEGIN

/// How far a pair may move before its manifold is made anew. Reusing it is Box2D's contact recycling.
/// The spread keeps a pile from renewing all its contacts in one step.
TOPPLE_INLINE Real reuse_allowance(const Core& core, const Pair& pair) {
  const Real size = min(core.bodies[pair.body[0]].core_radius, core.bodies[pair.body[1]].core_radius);
  const Real most = min(contact_margin, size * Unit(0.125));
  return multiple(most * Unit(1.0 / 32), 32 - static_cast<int>((pair.shape[0] + pair.shape[1] * 5U) & 15));
}

/// Whether a plain pair needs a contact, given the velocity of its first body relative to its second.
/// A contact is a plane, which would also stop a body that passes by. So one that slides quickly must
/// touch first, while one that comes head on is caught however quick it is.
template <int W> TOPPLE_INLINE Mask<W> is_close(const Manifold<W>& m, Vector<Fines<W>> velocity, const Step& step) {
  const Mask<W> touches = m.gap < Reals<W>(meeting_gap);
  if (all(touches)) return !m.corners;
  const Points<W> way = unrotate(
      Points<W>{times<Real>(velocity.x, Units<W>(step.time)), times<Real>(velocity.y, Units<W>(step.time))}, m.normal);
  const Mask<W> arrives = m.gap < way.x;
  const Mask<W> head_on = abs(way.y) < max(way.x, Reals<W>(contact_margin));
  return (touches || (arrives && head_on) || (!arrives && m.gap < Reals<W>(contact_margin))) && !m.corners;
}

/// Sets the pair's budget, and says what is to become of it.
TOPPLE_INLINE Verdict judge(const Core& core, Pair& pair, bool close, Real gap) {
  const bool near = gap < contact_margin;
  const Real budgets[3] = {gap - half(contact_margin), Real(-1),
                           near || TOPPLE_FOUR_LANES ? reuse_allowance(core, pair) : Real(0)};
  pair.budget = budgets[max(2 * static_cast<int>(near), static_cast<int>(close))];
  constexpr Verdict verdicts[4] = {apart, wants_contact, lost_contact, in_contact};
  return verdicts[2 * static_cast<int>(pair.contact != none) + static_cast<int>(close)];
}

#if TOPPLE_FOUR_LANES
template <int W> TOPPLE_INLINE Side<W> gather_side(const Core& core, Pair* const* pairs, int which) {
  Side<W> side;
  side.body = gather<Placement, W>([&](int i) -> const Placement<1>* { return &core.bodies[pairs[i]->body[which]]; });
  side.outline = gather<Outline, W>([&](int i) -> const Outline<1>* { return &core.shapes[pairs[i]->shape[which]]; });
  for (int i = 0; i < W; ++i) side.vertices[i] = vertices_of(core, core.shapes[pairs[i]->shape[which]]);
  return side;
}

template <int W> uint32_t examine_lanes(const Step& step, PairKind kind, const uint32_t* places, uint32_t count) {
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
    return gather<Pace, W>([&](int i) -> const Pace<1>* { return &core.bodies[pairs[i]->body[side]]; }).velocity;
  };
  const uint32_t close = lane_bits(is_close<W>(manifold, velocity(0) - velocity(1), step));
  uint32_t kept = 0;
  uint32_t verdicts = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const Verdict verdict = judge(core, *pairs[i], (close >> i & 1) != 0, lane(manifold.gap, static_cast<int>(i)));
    core.scratch.verdicts[places[i]] = verdict;
    verdicts |= verdict;
    kept |= static_cast<uint32_t>(verdict & in_contact) << i;
  }
  if (kept == 0) return verdicts;
  // Lanes without a contact compute one all the same, into a spare record.
  Contact<1> spare = core.contacts[pairs[__builtin_ctz(kept)]->contact];
  Contact<1>* contacts[W];
  for (uint32_t i = 0; i < W; ++i) {
    Contact<1>* const choices[2] = {&spare, core.contacts.begin() + (pairs[i]->contact & (0 - (kept >> i & 1)))};
    contacts[i] = choices[kept >> i & 1];
  }
  const auto address = [&](int i) { return contacts[i]; };
  Contact<W> contact;
  gather_large(contact, address);
  set_rows<W>(contact, manifold, a.body.nimbleness, b.body.nimbleness, step);
  scatter_large(contact, address);
  return verdicts;
}

#endif

TOPPLE_END
