// The way that a body has gone in a step, as at most two straight legs. Valid between the solve and the new poses.
#pragma once

#include "geometry/time_of_impact.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

struct Trajectory {
  Displacement leg[2];
  Real bend;  ///< The part of the step that the first leg takes. 1 for a straight path.
};

/// Whether a blow has taken the body well off the path that it was looking ahead along.
TOPPLE_INLINE bool has_swerved(const Step& step, const Body& body, const Twist<1>& delta) {
  return times<Real>(rough_length(delta.linear - body.velocity), step.time) > half(body.core_radius) &&
         body.is_dynamic();
}

/// The path of a body that moves evenly, cut in two at `bend`.
Trajectory straight_trajectory(const Step& step, Index body, Real bend);
/// A body that has swerved is taken to have changed its velocity at one moment: the one that explains where it ends.
/// That is noted before a guard can cut its way short.
void note_swerve(const Step& step, uint32_t slot);
/// If the body has swerved, that must have been noted.
Trajectory trajectory_of(const Step& step, Index body);

TOPPLE_END
