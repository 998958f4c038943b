// The last guard against tunnelling. Looking ahead covers the path that a body was going to take; a
// blow in the solver can send it on another. So the middle of each of its shapes must not cross an obstacle.
#include "collision/kernels.hpp"
#include "collision/trajectory.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

/// Trees smaller than this are quicker to search than a body's pairs. Both find the same.
constexpr uint32_t nodes_quicker_than_pairs = 64;

/// The reverse of `displacement_of`.
TOPPLE_INLINE Vector<Fine> delta_for(Point displacement, const Step& step) {
  return {times<Fine>(displacement.x, step.hertz), times<Fine>(displacement.y, step.hertz)};
}

/// The pair of the two shapes, or null.
const Pair* pair_of(const Core& core, Index shape, Index obstacle) {
  const Pair* found = nullptr;
  each_pair_of(core, core.shapes[shape].body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (min(pair.shape[0], pair.shape[1]) == min(shape, obstacle) &&
        max(pair.shape[0], pair.shape[1]) == max(shape, obstacle))
      found = &pair;
  });
  return found;
}

/// Whether the two have a pair whose contact a hook has switched off, or that the game's filter refused.
bool hooks_let_pass(const Core& core, Index shape, Index obstacle) {
  if (!TOPPLE_EVENTS || ((core.shapes[shape].flags | core.shapes[obstacle].flags) & Shape::hooks) == 0) return false;
  const Pair* pair = pair_of(core, shape, obstacle);
  return pair == nullptr || pair->has(Pair::skipped);
}

/// A one-way shape stops what it holds already, and what starts wholly on its solid side.
bool one_way_lets_pass(const Core& core, Index shape, Index obstacle, Direction outward) {
  const Shape& shelf = core.shapes[obstacle];
  if (dot(outward, rotate(one_way_of(core, shelf), core.bodies[shelf.body].frame.rotation)) < least_facing(shelf))
    return true;
  const Pair* pair = pair_of(core, shape, obstacle);
  if (pair != nullptr && pair->contact != none) return false;
  const bool turned = shelf.count == 0;
  return collide(side_of(core, turned ? shape : obstacle), side_of(core, turned ? obstacle : shape), 0).gap <
         -contact_margin;
}

TOPPLE_NOINLINE Real free_part(const Core& core, Index shape, Index obstacle, Point from, Point translation,
                               Real radius) {
  const Shape& wall = core.shapes[obstacle];
  if (wall.has(Shape::sensor) || !may_pair(core, core.shapes[shape], wall) || hooks_let_pass(core, shape, obstacle))
    return 1;
  Side<1> a = side_of(core, obstacle);
  Side<1> probe = probe_at(from);
  Manifold<1> manifold = collide(a, probe, 0);
  if (manifold.gap <= Real(0)) return 1;
  if (wall.has(Shape::one_way) && one_way_lets_pass(core, shape, obstacle, manifold.normal)) return 1;
  if (manifold.gap <= multiple(touch_gap, 2))
    return dot(translation, manifold.normal) < min(touch_gap - manifold.gap, Real(0)) ? 0 : 1;
  probe.outline.radius = min(radius, half(manifold.gap));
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

TOPPLE_NOINLINE Course course_of(const Step& step, const Body& body, const Shape& shape, const Twist<1>& delta) {
  const Point offset = turned<1>(shape.middle - body.local_center, body.frame.rotation);
  Point translation = displacement_of(delta.linear, step);
  if (!is_zero(offset))
    translation = translation + rotate(offset, rotation_of(reduced(times<Real>(delta.angular, step.time)))) - offset;
  return {body.center + offset, translation, half(half(body.core_radius))};
}

/// Keeps a `part` of the body's movement, beyond what `carried` would give it. A shape's middle that is not the centre
/// of mass moves on an arc, so the body is shifted to put it on the line that was tested.
TOPPLE_NOINLINE void shorten(const Step& step, const Body& body, const Shape& shape, Point carried, Real part,
                             Twist<1>& delta) {
  const Point wanted = carried + (course_of(step, body, shape, delta).translation - carried) * part;
  delta = {{0, 0}, delta.angular * part, 0};
  delta.linear = delta_for(wanted - course_of(step, body, shape, delta).translation, step);
  if (body.has(Body::lock_x)) delta.linear.x = 0;
  if (body.has(Body::lock_y)) delta.linear.y = 0;
}

/// In the kinematic body's frame the obstacle stands still, so it is the relative displacement that is shortened.
void keep_out_of(const Step& step, Index obstacle, const Body& body, Twist<1>& delta) {
  const Core& core = step.core;
  const Body& mover = core.bodies[obstacle];
  const Twist<1>& its = step.solver_bodies[core.activity[obstacle].slot].delta;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].has(Shape::sensor)) continue;
    Course path = course_of(step, body, core.shapes[at], delta);
    const Box covered = path.box();
    for (Index wall = mover.first_shape; wall != none; wall = core.shapes[wall].next) {
      if (!overlap(covered, core.shapes[wall].box)) continue;
      // Where the obstacle would carry a point that was fixed to it.
      const Direction turn = rotation_of(reduced(times<Real>(its.angular, step.time)));
      const Point arm = path.from - mover.center;
      const Point carried = displacement_of(its.linear, step) + rotate(arm, turn) - arm;
      const Point relative = unrotate(path.translation - carried, turn);
      const Real part = free_part(core, at, wall, path.from, relative, path.radius);
      if (!(part < Real(1))) continue;
      shorten(step, body, core.shapes[at], carried, part, delta);
      path = course_of(step, body, core.shapes[at], delta);
    }
  }
}

/// After a ricochet a body has no contacts with what lies on its new way. It ends the step just inside the first
/// obstacle, which it then strikes in the next. For a bullet, dynamic bodies are obstacles too.
void stop_at_targets(const Step& step, Index index, Twist<1>& delta) {
  const Core& core = step.core;
  const Body& body = core.bodies[index];
  const Trajectory path = trajectory_of(step, index);
  if (path.bend == Real(1)) return;
  Real fraction = 1;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].has(Shape::sensor)) continue;
    Point offset = turned<1>(core.shapes[at].middle - body.local_center, body.frame.rotation);
    if (!is_zero(offset)) offset = rotate(offset, rotation_of(reduced(path.leg[0].turn)));
    const Course course{body.center + path.leg[0].shift + offset, path.leg[1].shift, half(half(body.core_radius))};
    const Box covered = course.box();
    const auto offer = [&](Index target) {
      const Index owner = core.shapes[target].body;
      const Body& other = core.bodies[owner];
      if (other.is_dynamic() ? other.has(Body::bullet) || !body.has(Body::bullet) : core.activity[owner].slot != 0)
        return true;
      if (const Pair* pair = pair_of(core, at, target); pair != nullptr && pair->contact != none) return true;
      const Trajectory its = straight_trajectory(step, owner, path.bend);
      fraction = min(fraction, free_part(core, at, target, course.from - its.leg[0].shift,
                                         course.translation - its.leg[1].shift, course.radius));
      return true;
    };
    const OverlapTest is_covered{covered};
    TOPPLE_UNROLL
    for (const Proxy& proxy : Span<const Proxy>(core.proxies.begin(), body.has(Body::bullet) ? core.proxies.size : 0)) {
      if (is_covered(proxy.box)) [[unlikely]]
        offer(proxy.shape);
    }
    const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
    for (const Tree* tree : trees) each_overlap(core.nodes, *tree, covered, offer);
  }
  if (fraction < Real(1)) delta.linear = delta.linear - delta_for(path.leg[1].shift * (Real(1) - fraction), step);
}

}  // namespace

void stop_at_walls(const Step& step, const Body& body, SolverBody& motion) {
  const Core& core = step.core;
  Twist<1>& delta = motion.delta;
  bool jammed = false;
  const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
  Real fraction = 1;
  Index stopped = none;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].has(Shape::sensor)) continue;
    const Course path = course_of(step, body, core.shapes[at], delta);
    const Box covered = path.box();
    const auto offer = [&](Index obstacle) {
      if (core.bodies[core.shapes[obstacle].body].is_dynamic()) return true;
      const Real part = free_part(core, at, obstacle, path.from, path.translation, path.radius);
      if (part < Real(1) && part <= fraction) {
        jammed = (jammed && part == fraction) ||
                 collide(side_of(core, obstacle), probe_at(path.from), 0).gap < half(body.core_radius);
        fraction = part;
        stopped = at;
      }
      return true;
    };
    // Within its box, a shape has a pair with all that it could meet, unless the box has just been widened.
    const bool paired = clearance(core.shapes[at].box, covered) >= Real(0) && !core.shapes[at].has(Shape::fresh) &&
                        !core.pairs_were_dropped;
    if (!paired || (body.first_pair != none && (TOPPLE_COMPACT || core.nodes.size < nodes_quicker_than_pairs))) {
      for (const Tree* tree : trees) each_overlap(core.nodes, *tree, covered, offer);
      continue;
    }
    each_pair_of(core, core.shapes[at].body, [&](Index index) {
      const Pair& pair = core.pairs[index];
      if (TOPPLE_COMPACT || !pair.has(Pair::fixed_a | Pair::fixed_b) || pair.has(Pair::sensor)) return;
      const int side = pair.has(Pair::fixed_a) ? 0 : 1;
      if (pair.shape[1 - side] == at && core.activity[pair.body[side]].slot == 0 &&
          overlap(core.shapes[pair.shape[side]].box, covered))
        offer(pair.shape[side]);
    });
  }
  if (stopped == none) return;
  shorten(step, body, core.shapes[stopped], {0, 0}, fraction, delta);
  // The next step's contact deals with a body that has only just arrived, bounce and all. Where that has failed, a
  // speed that is never travelled must not build up.
  if (jammed) motion.velocity = {motion.velocity.linear * fraction, motion.velocity.angular * fraction, 0};
}

void guard_swerve(const Step& step, Index index) {
  const Core& core = step.core;
  const Body& body = core.bodies[index];
  Twist<1>& delta = step.solver_bodies[core.activity[index].slot].delta;
  if (body.has(Body::bullet) || has_bounced(core, core.activity[index].slot)) stop_at_targets(step, index, delta);
  for (const Index obstacle : core.scratch.kinematic) keep_out_of(step, obstacle, body, delta);
}

TOPPLE_END
