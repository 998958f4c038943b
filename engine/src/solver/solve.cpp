// The solver's schedule: the islands by their number of sub-steps, from the fewest up.
#include "graph/islands.hpp"
#include "joints/interface.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

uint32_t count_raised(const Step& step) {
  const char8_t* const levels = step.core.scratch.substeps.begin() + 1;
  uint32_t count = 0;
  const auto plain = static_cast<char8_t>(step.substeps);
  each_byte(levels, step.core.awake.size, [&](char8_t level) { count += level > plain ? 1 : 0; });
  return count;
}

void note_batch(Stats& stats, const Batch& batch) {
  uint32_t colors = 0;
  for (uint32_t color = 0; !batch.contacts.empty() && color < color_count; ++color)
    colors += batch.contacts.size(color) != 0 ? 1 : 0;
  stats.colors = max(stats.colors, colors);
  if (batch.slot_count != 0) stats.most_substeps = static_cast<uint32_t>(batch.substeps);
}

void begin_solve(Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  const uint32_t slots = core.awake.size + 1;
  step.solver_bodies = fast_array(core, slots, scratch.solver_bodies.begin());
  step.solver_bodies[0] = {};
  scratch.work[0].forces = {};
  fill_bytes(scratch.substeps.begin(), static_cast<uint8_t>(step.substeps), slots);
  scratch.rebound_until[0] = scratch.substeps[0] = 0;
  if (TOPPLE_BOUNCES && scratch.any_bouncy) fill_bytes(scratch.last_bounce.begin(), 0xff, slots * sizeof(Index));
  list_kinematic(core);
  step.any_kinematic = scratch.kinematic.size != 0;
  for (const Index body : scratch.kinematic) {
    const Index slot = core.activity[body].slot;
    scratch.rebound_until[slot] = scratch.substeps[slot] = 0;
    load_kinematic(step, slot);
  }
  if (core.joints.size != 0 && !scratch.joints_listed) list_joints(core);
  if (step.any_kinematic && scratch.joint_list.size != 0) core.joint_bindings.solver->follow_idle(core);
}

void end_solve(const Step& step, uint32_t findings) {
  Core& core = step.core;
  for (const Index body : core.scratch.kinematic) {
    SolverBody& moved = step.solver_bodies[core.activity[body].slot];
    moved.delta = moved.velocity;
  }
  for (uint32_t i = 0; (findings & found_push) != 0 && i < core.awake.size; ++i) {
    Body& body = core.bodies[core.awake[i]];
    if (!body.has(Body::pushed)) continue;
    body.push = {0, 0};
    body.angular_push = 0;
    body.set(Body::pushed, false);
  }
}

}  // namespace

// An island whose error turns out too large moves to a higher level, and so is solved again later in this loop.
uint32_t solve(Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  Stats& stats = core.stats;
  begin_solve(step);
  bool several = is_precise(core) && scratch.any_effort;
  if (several) core.direct_solver->assign(step);
  uint32_t findings = 0;
  bool batched = scratch.all_batched && batches_fit_levels(step, several);
  uint32_t next = 0;
  for (int substeps = several ? next_level(core, 0) : step.substeps; substeps != 0;
       substeps = several ? next_level(core, substeps) : 0) {
    Step level = step;
    if (substeps != step.substeps) set_substeps(level, substeps);
    if (!batched || next == scratch.batch_count) {
      make_batches(level, several);
      scratch.all_batched = next == 0;
      next = 0;
    }
    const uint32_t first = next;
    while (next < scratch.batch_count && scratch.batches[next].substeps == substeps)
      note_batch(stats, scratch.batches[next++]);
    account(core, Phase::prepare);
    const uint32_t found = solve_batches(level, {scratch.batches + first, next - first});
    findings |= found;
    batched = !TOPPLE_PRECISE || (found & found_large_error) == 0;
    several = several || !batched;
    account(core, substeps == step.substeps ? Phase::solve : Phase::direct);
  }
  if (TOPPLE_PRECISE && several) stats.direct_bodies = count_raised(step);
  scratch.any_effort |= (findings & found_effort) != 0;
  end_solve(step, findings);
  return findings;
}

TOPPLE_END
