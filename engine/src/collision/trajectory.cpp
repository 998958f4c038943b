#include "collision/trajectory.hpp"

TOPPLE_BEGIN

Trajectory straight_trajectory(const Step& step, Index body, Real bend) {
  const Twist<1>& delta = step.solver_bodies[step.core.activity[body].slot].delta;
  const Displacement whole{displacement_of(delta.linear, step), times<Real>(delta.angular, step.time)};
  const Displacement first{whole.shift * bend, whole.turn * bend};
  return {{first, {whole.shift - first.shift, whole.turn - first.turn}}, bend};
}

void note_swerve(const Step& step, uint32_t slot) {
  const Body& body = body_in(step.core, slot);
  const SolverBody& solved = step.solver_bodies[slot];
  const Vector<Scaled> change = scaled(body.velocity) - scaled(solved.velocity.linear);
  const Scaled square = dot(change, change);
  const Scaled part = dot(scaled(solved.delta.linear) - scaled(solved.velocity.linear), change);
  step.core.scratch.bends[slot] = part > scaled(0) && part < square ? nearest<Real>(part / square) : Real(1);
}

Trajectory trajectory_of(const Step& step, Index index) {
  const uint32_t slot = step.core.activity[index].slot;
  if (!has_swerved(step, step.core.bodies[index], step.solver_bodies[slot].delta))
    return straight_trajectory(step, index, 1);
  Trajectory path = straight_trajectory(step, index, step.core.scratch.bends[slot]);
  if (path.bend == Real(1)) return path;
  const Point first = displacement_of(step.core.bodies[index].velocity, step) * path.bend;
  path.leg[1].shift = path.leg[0].shift + path.leg[1].shift - first;
  path.leg[0].shift = first;
  return path;
}

TOPPLE_END
