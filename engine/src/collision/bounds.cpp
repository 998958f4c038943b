#include "collision/bounds_lanes.hpp"
#include "graph/islands.hpp"

TOPPLE_BEGIN

TOPPLE_RARE void hold_in_range(const Step& step, Body& body) {
  limit_speed(step, body);
  if (!TOPPLE_FIXED) return;
  const Point back = capped<1>(body.center, edge_of_range) - body.center;
  body.center = body.center + back;
  body.frame.origin = body.frame.origin + back;
  body.velocity = {back.x == Real(0) ? body.velocity.x : Fine(0), back.y == Real(0) ? body.velocity.y : Fine(0)};
}

TOPPLE_NOINLINE bool meets_obstacle(const Core& core, const Box& box, const Box& kinematic) {
  if (overlap(box, kinematic)) return true;
  const auto is_dynamic = [&](Index shape) { return core.bodies[core.shapes[shape].body].is_dynamic(); };
  const Tree* const trees[] = {&core.static_tree, &core.sleeping_tree};
  const size_t with_obstacles = TOPPLE_COMPACT || core.scratch.any_kinematic_asleep ? 2 : 1;
  for (const Tree* tree : Span<const Tree* const>(trees, with_obstacles)) {
    if (!each_overlap(core.nodes, *tree, box, is_dynamic)) return true;
  }
  return false;
}

namespace {

Box kinematic_bounds(Core& core) {
  Box all = no_box;
  if (!is_continuous(core)) return all;
  list_kinematic(core);
  for (const Index index : core.scratch.kinematic) {
    for (Index at = core.bodies[index].first_shape; at != none; at = core.shapes[at].next)
      all = merged(all, core.shapes[at].box);
  }
  return all;
}

void renew_range(const Step& step, Span<const Index> awake, const Box& kinematic) {
  const CollisionKernels& kernels = collision_kernels(step.core);
  const Body* const bodies = step.core.bodies.begin();
  const Real least_margin = step.rate_changed ? unlimited : Real(0);
  const size_t width = TOPPLE_FOUR_LANES ? kernels.width : 1;
  Index due[most_lanes];
  size_t count = 0;
  for (const Index index : awake) {
    // Without a branch, which the processor could not predict.
    due[count] = index;
    count += bodies[index].turn_margin < least_margin ? 1 : 0;
    if (count == width) kernels.renew(step, due, kinematic), count = 0;
  }
  if (!TOPPLE_FOUR_LANES || count == 0) return;
  for (size_t i = count; i < width; ++i) due[i] = due[0];
  (count == 1 ? one_lane_collision : kernels).renew(step, due, kinematic);
}

}  // namespace

void renew_boxes(const Step& step) {
  const Core& core = step.core;
  fill_bytes(core.scratch.box_changed.begin(), unchanged, core.proxies.size);
  const Box kinematic = kinematic_bounds(step.core);
  parallel_for(core, core.awake.size, bodies_per_task, [&](uint32_t begin, uint32_t end) {
    renew_range(step, {core.awake.begin() + begin, end - begin}, kinematic);
  });
}

TOPPLE_END
