// When two moving parts first meet, by conservative advancement (Mirtich, 1996).
#pragma once

#include "geometry/manifold.hpp"
#include "math/constants.hpp"

TOPPLE_BEGIN

/// A body's movement over a step.
struct Displacement {
  Point shift;
  Real turn;
};

struct TimeOfImpact {
  Real fraction;  ///< Of the displacements.
  bool met;       ///< Also true if the search ran out of rounds; `manifold.gap` then tells.
};

/// Moves a body by a part of a displacement.
void advance(Placement<1>& body, const Displacement& translation, Real fraction);
/// Moves both sides along their displacements until they meet. `manifold` is theirs before, and after.
TimeOfImpact time_of_impact(Side<1>& a, Side<1>& b, const Displacement& displacement_a,
                            const Displacement& displacement_b, Manifold<1>& manifold);

TOPPLE_END
