// The faces of a part that a body cannot meet: those that a neighbour has buried, and the open ones of a one-way shape.
#pragma once

#include "geometry/manifold.hpp"
#include "math/constants.hpp"
#include "model/core.hpp"

TOPPLE_BEGIN

/// Two normals are the same if their dot product is above this.
inline constexpr Unit along_face = Unit(0.99999);

/// Whether two faces lie against each other for more than a corner's width. That is never a seam's doing.
template <int W> TOPPLE_INLINE Mask<W> is_flush(const Manifold<W>& m, Real width) {
  return m.span > Reals<W>(width) && abs(m.separation[0] - m.separation[1]) < m.span * Units<W>(Unit(1.0 / 128));
}

/// Whether the manifold catches on a seam between static shapes, or between the parts of one shape, and is to be
/// dropped. Where the face beside the seam can take over, the manifold becomes that face's instead. With
/// `looked_ahead`, the sides have been advanced to their time of impact.
bool is_on_seam(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, Manifold<1>& manifold,
                bool looked_ahead);

/// How far a load can press a body into a part.
TOPPLE_INLINE Real resting_depth(const Body& body) { return min(contact_margin, half(body.core_radius)); }
TOPPLE_INLINE bool is_deep(const Body& body, Real gap) { return gap < -resting_depth(body); }

/// For a pair with a body that is not dynamic: if the other is deep inside, turns the manifold towards the real way
/// out.
void lead_out(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, Manifold<1>& manifold);

/// Whether the one-way shapes of a pair let the other part through. If not, the manifold leads to their solid side.
bool passes_one_way(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, Manifold<1>& manifold,
                    bool looked_ahead);

TOPPLE_END
