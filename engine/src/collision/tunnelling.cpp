// The last guard against tunnelling. Looking ahead covers the path that a body was going to take; a
// blow in the solver can send it on another. So the middle of each of its shapes must not cross an obstacle.
#include "collision/kernels.hpp"
#include "geometry/time_of_impact.hpp"
#include "graph/pairs.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

/// Whether the two have a pair whose contact a hook has switched off, or that the game's filter refused.
bool hooks_let_pass(const Core& core, Index shape, Index obstacle) {
  if (((core.shapes[shape].flags | core.shapes[obstacle].flags) & Shape::hooks) == 0) return false;
  bool solid = false;
  each_pair_of(core, core.shapes[shape].body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    const bool same =
        (pair.shape[0] == shape && pair.shape[1] == obstacle) || (pair.shape[1] == shape && pair.shape[0] == obstacle);
    solid = solid || (same && !pair.has(Pair::skipped));
  });
  return !solid;
}

TOPPLE_NOINLINE Real free_part(const Core& core, Index shape, Index obstacle, Point from, Point translation,
                               Real radius) {
  const Shape& wall = core.shapes[obstacle];
  if (wall.has(Shape::sensor) || !may_pair(core, core.shapes[shape], wall) || hooks_let_pass(core, shape, obstacle))
    return 1;
  Side<1> a = side_of(core, obstacle);
  Side<1> probe{{{from, {1, 0}}, from, 0, 0}, {{0, 0}, 0, 0}, {a.vertices[0]}};
  Manifold<1> manifold = collide(a, probe, 0);
  if (manifold.gap <= Real(0)) return 1;
  // A one-way shape stops only what starts wholly on its solid side.
  if (wall.has(Shape::one_way) &&
      (manifold.gap < multiple(radius, 4) - contact_margin ||
       dot(manifold.normal, rotate(material_of(core, wall).one_way, a.body.frame.rotation)) < Unit(0.5))) {
    return 1;
  }
  if (manifold.gap <= multiple(touch_gap, 2)) return dot(translation, manifold.normal) < -manifold.gap ? 0 : 1;
  // Once inside a one-way shape a body is let through, so there it must stop at the surface.
  probe.outline.radius = wall.has(Shape::one_way) ? min(multiple(radius, 4), manifold.gap - multiple(touch_gap, 2))
                                                  : min(radius, half(manifold.gap));
  manifold.gap -= probe.outline.radius;
  const TimeOfImpact impact = time_of_impact(a, probe, {{0, 0}, 0}, {translation, 0}, manifold);
  return impact.met ? impact.fraction : Real(1);
}

/// The middle of a shape, and the line along which it moves in this step.
struct Course {
  Point from, translation;
  Real radius;

  Box box() const { return padded(swept({from, from}, translation), radius); }
};

TOPPLE_NOINLINE Course path_of(const Step& step, const Body& body, const Shape& shape, const Twist<1>& delta) {
  const Point offset = turned<1>(shape.middle - body.local_center, body.frame.rotation);
  Point translation = displacement_of(delta.linear, step);
  if (!is_zero(offset))
    translation = translation + rotate(offset, rotation_of(reduced(times<Real>(delta.angular, step.time)))) - offset;
  return {body.center + offset, translation, half(half(body.core_radius))};
}

/// In the kinematic body's frame the obstacle stands still, so it is the relative displacement that is shortened.
void keep_out_of(const Step& step, Index obstacle, const Body& body, Twist<1>& delta) {
  const Core& core = step.core;
  const Body& mover = core.bodies[obstacle];
  const Twist<1>& its = step.solver_bodies[core.activity[obstacle].slot].delta;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].has(Shape::sensor)) continue;
    Course path = path_of(step, body, core.shapes[at], delta);
    const Box covered = path.box();
    for (Index wall = mover.first_shape; wall != none; wall = core.shapes[wall].next) {
      if (!overlap(covered, core.shapes[wall].box)) continue;
      const Vector<Fine> carried = its.linear + along(left_of(path.from - mover.center), its.angular);
      const Real part =
          free_part(core, at, wall, path.from, path.translation - displacement_of(carried, step), path.radius);
      if (!(part < Real(1))) continue;
      delta = {carried + (delta.linear - carried) * part, delta.angular * part, 0};
      path = path_of(step, body, core.shapes[at], delta);
    }
  }
}

}  // namespace

Real safe_fraction(const Step& step, const Body& body, const Twist<1>& delta) {
  const Core& core = step.core;
  const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
  Real fraction = 1;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].has(Shape::sensor)) continue;
    const Course path = path_of(step, body, core.shapes[at], delta);
    for (const Tree* tree : trees) {
      each_overlap(core.nodes, *tree, path.box(), [&](Index obstacle) {
        if (core.bodies[core.shapes[obstacle].body].is_dynamic()) return true;
        fraction = min(fraction, free_part(core, at, obstacle, path.from, path.translation, path.radius));
        return true;
      });
    }
  }
  return fraction;
}

// Before any body moves, as the obstacles' poses must be those of the step's start.
void keep_out_of_kinematic(const Step& step) {
  const Core& core = step.core;
  parallel_for(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t i = begin; i < end; ++i) {
      const Body& body = core.bodies[core.awake[i]];
      Twist<1>& delta = step.solver_bodies[i + 1].delta;
      if (times<Real>(rough_length(delta.linear - body.velocity), step.time) <= half(body.core_radius) ||
          !body.is_dynamic())
        continue;
      for (const Index obstacle : core.scratch.kinematic) keep_out_of(step, obstacle, body, delta);
    }
  });
}

TOPPLE_END
