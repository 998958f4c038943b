// W pairs, and what the narrow phase's tests read of them.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

/// The places of the pairs' first or second bodies, for `Records`.
template <int W> TOPPLE_INLINE auto body_on(const Records<Pair, W>& pairs, int side) {
  return [&pairs, side](int i) TOPPLE_INLINE_LAMBDA { return pairs(i)->body[side]; };
}
template <int W> TOPPLE_INLINE auto shape_on(const Records<Pair, W>& pairs, int side) {
  return [&pairs, side](int i) TOPPLE_INLINE_LAMBDA { return pairs(i)->shape[side]; };
}

/// How far a pair may move before its manifold is too far off.
template <int W> TOPPLE_INLINE Reals<W> manifold_range(const Records<Body, W>& a, const Records<Body, W>& b) {
  const Reals<W> radius = min(field_of(a, &Body::core_radius), field_of(b, &Body::core_radius));
  return min(Reals<W>(contact_margin), radius * Units<W>(Unit(0.125)));
}

/// Lanes gather everything once, since some lane is likely to need it.
template <int W> class PairGroup {
public:
  template <class Place>
  TOPPLE_INLINE PairGroup(const Core& core, Place index)
      : pairs(core.pairs.begin(), index),
        contact_(field_of(pairs, &Pair::contact)),
        tail_(gather<FourNumbers, W>([&](int i) { return reinterpret_cast<const FourNumbers<1>*>(&pairs(i)->flags); })),
        bodies_{{core.bodies.begin(), body_on(pairs, 0)}, {core.bodies.begin(), body_on(pairs, 1)}},
        shapes_{{core.shapes.begin(), shape_on(pairs, 0)}, {core.shapes.begin(), shape_on(pairs, 1)}},
        range_(manifold_range<W>(bodies_[0], bodies_[1])) {}

  TOPPLE_INLINE Mask<W> has(uint32_t flag) const { return has_any<W>(word(0), flag & ~Pair::left_out); }
  TOPPLE_INLINE Indices<W> contact() const { return contact_; }
  TOPPLE_INLINE Ints<W> shape(int side) const { return word(1 + side); }
  TOPPLE_INLINE const Records<Body, W>& bodies(int side) const { return bodies_[side]; }
  TOPPLE_INLINE const Records<Shape, W>& shapes(int side) const { return shapes_[side]; }
  TOPPLE_INLINE Reals<W> range() const { return range_; }

  const Records<Pair, W> pairs;

private:
  TOPPLE_INLINE Ints<W> word(int which) const { return __builtin_bit_cast(Ints<W>, tail_.number[which]); }

  Indices<W> contact_;
  FourNumbers<W> tail_;  ///< The words from `Pair::flags` on, which are followed by the two shapes.
  Records<Body, W> bodies_[2];
  Records<Shape, W> shapes_[2];
  Reals<W> range_;
};

/// One lane reads only what it is asked for.
template <> class PairGroup<1> {
public:
  TOPPLE_INLINE PairGroup(const Core& core, Pair& pair) : pairs(&pair), core_(core) {}

  TOPPLE_INLINE bool has(uint32_t flag) const { return pairs(0)->has(flag); }
  TOPPLE_INLINE Index contact() const { return pairs(0)->contact; }
  TOPPLE_INLINE int32_t shape(int side) const { return static_cast<int32_t>(pairs(0)->shape[side]); }
  TOPPLE_INLINE Records<Body, 1> bodies(int side) const { return {core_.bodies.begin(), body_on(pairs, side)}; }
  TOPPLE_INLINE Records<Shape, 1> shapes(int side) const { return {core_.shapes.begin(), shape_on(pairs, side)}; }
  TOPPLE_INLINE Real range() const { return manifold_range<1>(bodies(0), bodies(1)); }

  const Records<Pair, 1> pairs;

private:
  const Core& core_;
};

TOPPLE_END
