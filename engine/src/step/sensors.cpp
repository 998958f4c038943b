#include "step/sensors.hpp"
#include "collision/kernels.hpp"
#include "collision/trajectory.hpp"
#include "graph/proxies.hpp"
#include "model/memory.hpp"

TOPPLE_BEGIN

namespace {

/// Gives a shape the pairs with sensors that it would have had, if its box had covered `reach`.
void pair_with_sensors(Core& core, Index index, const Box& reach) {
  const auto offer = [&](Index other) {
    if (!core.shapes[other].has(Shape::sensor) || !overlap(core.shapes[other].box, reach) ||
        pair_exists(core, index, other) || !may_pair_asking(core, index, other))
      return true;
    if (!create_pair(core, min(index, other), max(index, other))) {
      ++core.stats.dropped_pairs;
      return true;
    }
    // The next step gives it a new box, and with that destroys the pairs that it has left behind.
    Shape& shape = core.shapes[index];
    core.proxies[shape.place].box = shape.box = merged(shape.box, reach);
    core.bodies[shape.body].turn_margin = -1;
    mark_fresh(core, index);
    core.scratch.list_lasts = false;
    return true;
  };
  each_overlap(core.nodes, core.static_tree, reach, offer);
  each_overlap(core.nodes, core.sleeping_tree, reach, offer);
  for (const Index body : core.scratch.kinematic) {
    for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) offer(at);
  }
}

/// When in the step the shapes first overlap, or more than 1 if they never do.
Real time_of_entry(const Step& step, const Pair& pair) {
  const Core& core = step.core;
  Trajectory paths[2] = {trajectory_of(step, pair.body[0]), trajectory_of(step, pair.body[1])};
  const int bent = paths[1].bend < paths[0].bend ? 1 : 0;
  const Real bend = paths[bent].bend;
  paths[1 - bent] = straight_trajectory(step, pair.body[1 - bent], bend);
  Side<1> start[2] = {side_of(core, pair.shape[0]), side_of(core, pair.shape[1])};
  for (int leg = 0; leg < (bend < Real(1) ? 2 : 1); ++leg) {
    Side<1> a = start[0];
    Side<1> b = start[1];
    Manifold<1> manifold = collide(pair.kind(), a, b, 0);
    const TimeOfImpact impact = time_of_impact(a, b, paths[0].leg[leg], paths[1].leg[leg], manifold);
    const bool enters =
        manifold.gap < Real(0) ||
        (manifold.gap <= touch_gap &&
         dot(paths[0].leg[leg].shift - paths[1].leg[leg].shift, manifold.normal) * (Real(1) - impact.fraction) >
             multiple(touch_gap, 2));
    if (impact.met && enters) return leg == 0 ? bend * impact.fraction : bend + (Real(1) - bend) * impact.fraction;
    for (int side = 0; side < 2; ++side) advance(start[side].body, paths[side].leg[0], 1);
  }
  return 2;
}

}  // namespace

TOPPLE_SELDOM void flag_sensors_on_path(const Step& step, Index index) {
  Core& core = step.core;
  const Body& body = core.bodies[index];
  const Trajectory path = trajectory_of(step, index);
  const Real swing = min(abs(path.leg[0].turn + path.leg[1].turn), Real(1)) * body.reach;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    const Shape& shape = core.shapes[at];
    if (shape.has(Shape::sensor)) continue;
    const Box start = padded(bounds_of(shape, vertices_of(core, shape), body.frame.origin, body.frame.rotation), swing);
    pair_with_sensors(core, at,
                      merged(swept(start, path.leg[0].shift), swept(start, path.leg[0].shift + path.leg[1].shift)));
  }
  // A pair that is flagged twice gets the same answer twice.
  Pool<FlaggedPair>& flagged = core.scratch.flagged;
  each_pair_of(core, index, [&](Index pair) {
    if (!core.pairs[pair].has(Pair::sensor)) return;
    if (reserve(core, flagged, flagged.size + 1)) flagged.push() = {pair};
    core.scratch.list_lasts = false;
  });
}

void note_crossings(const Step& step) {
  const Core& core = step.core;
  for (FlaggedPair& flagged : core.scratch.flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    if (!(pair.has(Pair::sensor) || flagged.pierces) || pair.has(Pair::touching)) continue;
    // A shape that moves by less than its inner radius cannot enter and leave within a step, but for a graze.
    const Body& visitor = core.bodies[pair.body[core.shapes[pair.shape[0]].has(Shape::sensor) ? 1 : 0]];
    Real way = 0;
    for (const Index index : pair.body) {
      const Body& body = core.bodies[index];
      const Twist<1>& delta = step.solver_bodies[core.activity[index].slot].delta;
      way += times<Real>(max(rough_length(delta.linear), rough_length(body.velocity)), step.time) +
             min(times<Real>(abs(delta.angular), step.time), Real(1)) * body.reach;
    }
    const Real time = flagged.pierces || way > visitor.core_radius ? time_of_entry(step, pair) : Real(2);
    flagged.touches = time <= Real(1);
    flagged.moment = moment_of(time);
  }
}

void find_overlaps(const Core& core) {
  const auto note = [&](FlaggedPair& flagged, Real gap) {
    flagged.overlaps = gap < Real(0);
    // The depth of rounded corners in each other can be overstated.
    core.pairs[flagged.pair].recycle_distance = flagged.pierces ? Real(-1) : gap > Real(0) ? gap : half(-gap);
  };
  const auto note_one = [&](FlaggedPair& flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    note(flagged, collide(pair.kind(), side_of(core, pair.shape[0]), side_of(core, pair.shape[1]), 0).gap);
  };
  const CollisionKernels& kernels = collision_kernels(core);
  const uint32_t width = TOPPLE_FOUR_LANES ? kernels.width : 1;
  FlaggedPair* waiting[4][most_lanes];
  uint32_t counts[4] = {};
  for (FlaggedPair& flagged : core.scratch.flagged) {
    const Pair& pair = core.pairs[flagged.pair];
    if (!pair.has(Pair::sensor) && !flagged.pierces) continue;
    if (width == 1) {
      note_one(flagged);
      continue;
    }
    const auto kind = static_cast<int>(pair.kind());
    waiting[kind][counts[kind]++] = &flagged;
    if (counts[kind] != width) continue;
    counts[kind] = 0;
    Index pairs[most_lanes];
    Real gaps[most_lanes];
    for (uint32_t i = 0; i < width; ++i) pairs[i] = waiting[kind][i]->pair;
    kernels.measure_gaps(core, pair.kind(), pairs, gaps);
    for (uint32_t i = 0; i < width; ++i) note(*waiting[kind][i], gaps[i]);
  }
  for (int kind = 0; width != 1 && kind < 4; ++kind) {
    for (uint32_t i = 0; i < counts[kind]; ++i) note_one(*waiting[kind][i]);
  }
}

TOPPLE_END
