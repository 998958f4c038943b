// The constraint graph: dynamic bodies are its nodes, and contacts and joints its edges. Its connected parts, the
// islands, decide what is solved together and what sleeps together.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Calls `visit(other)` for each dynamic body that touches `body` or is joined to it.
template <class Visit> TOPPLE_INLINE void each_neighbour(const Core& core, Index body, Visit visit) {
  const auto offer = [&](Index other) {
    if (other != none && core.bodies[other].is_dynamic() && core.bodies[other].has(Body::enabled)) visit(other);
  };
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (pair.contact != none) offer(pair.body[1 - pair.side_of(body)]);
  });
  each_joint_of(core, body, [&](Index /*joint*/, Index other) { offer(other); });
}

/// Brings `StepScratch::kinematic` up to date.
void list_kinematic(Core& core);
/// Makes `StepScratch::joint_list` anew: the joints that have an awake body, by form and then by index.
void list_joints(Core& core);
/// Brings `StepScratch::island` up to date with the lists of contacts and joints.
void find_islands(Core& core);
/// Brings `StepScratch::assembly` up to date.
void find_assemblies(Core& core);
/// After a joint was made, changed or destroyed, or one of its bodies changed.
void note_joint_change(Core& core, const Joint& joint);

TOPPLE_INLINE void note_graph_change(StepScratch& scratch) {
  scratch.islands_known = false;
  scratch.all_batched = false;
}

/// Parts that rigid welds hold together, directly or not, cannot move against each other. A contact between them could
/// only strain against the welds, so it is not solved.
TOPPLE_INLINE bool are_welded(const StepScratch& scratch, Index body_a, Index body_b) {
  return TOPPLE_MECHANISMS && scratch.any_assemblies && scratch.assembly[body_a] == scratch.assembly[body_b];
}

TOPPLE_END
