// The joints' part of a step: lists and colours those that are awake, and runs each pass over them.
#include "graph/coloring.hpp"
#include "graph/events.hpp"
#include "joints/pin_lanes.hpp"

TOPPLE_BEGIN

static_assert(JointScratch::lone_group == no_color);

namespace {

/// The slot of a body that joints can move, or 0.
TOPPLE_INLINE uint32_t movable_slot(const Core& core, Index body) {
  return body != none && core.bodies[body].is_dynamic() ? core.activity[body].slot : 0;
}

/// Lists each joint once, from the first of its bodies that it can move.
void list_joints_of(Core& core, Index body, uint32_t slot, uint32_t* counts) {
  JointScratch& scratch = core.joint_scratch;
  const Body& own = core.bodies[body];
  each_joint_of(core, body, [&](Index index, Index other) {
    Joint& joint = core.joints[index];
    const uint32_t other_slot = movable_slot(core, other);
    if (other_slot != 0 && (!own.is_dynamic() || joint.body[0] != body)) return;
    if (other != none && !core.bodies[other].has(Body::enabled)) return;
    if (joint.type == JointType::filter) return;
    if (!own.is_dynamic()) {
      // It moves nothing, but its turns are counted in every step.
      follow_angle(core, joint);
      scratch.fresh = false;
      return;
    }
    uint32_t group = JointScratch::lone_group;
    if (own.has(Body::direct) && solves_directly(core)) {
      group = JointScratch::direct_group;
    } else if (is_pin(joint.type)) {
      group = take_color(scratch.used_colors.begin(), slot, other_slot);
    }
    scratch.entries.push() = {index, static_cast<Index>(group)};
    scratch.any_breakable |= joint.breakable;
    ++counts[group];
  });
}

bool list_joints(Core& core) {
  JointScratch& scratch = core.joint_scratch;
  scratch.entries.size = 0;
  scratch.any_breakable = false;
  scratch.direct_bodies = core.stats.direct_bodies;
  scratch.fresh = !TOPPLE_SMALL && claim(core, scratch.listed_bodies, core.awake.size);
  for (uint32_t i = 0; scratch.fresh && i < core.awake.size; ++i) scratch.listed_bodies[i] = core.awake[i];
  if (!reserve(core, scratch.entries, core.joints.size) || !claim(core, scratch.order, core.joints.size) ||
      !claim(core, scratch.prepared_place, core.joints.size) ||
      !claim(core, scratch.used_colors, core.awake.size + 1)) {
    return false;
  }
  for (uint32_t& used : scratch.used_colors) used = 0;
  uint32_t counts[JointScratch::group_count] = {};
  for (uint32_t i = 0; i < core.awake.size; ++i) {
    if (core.bodies[core.awake[i]].first_joint != none) list_joints_of(core, core.awake[i], i + 1, counts);
  }
  scratch.lanes = TOPPLE_FOUR_LANES ? core.lanes : 1;
  const auto padding = static_cast<uint32_t>(scratch.lanes - 1) * JointScratch::colors;
  if (!claim(core, scratch.prepared_joints, chunks_per_joint * (scratch.entries.size + padding))) {
    scratch.lanes = 1;
    if (!claim(core, scratch.prepared_joints, chunks_per_joint * scratch.entries.size)) return false;
  }
  for (uint32_t group = 0; group < JointScratch::group_count; ++group) {
    scratch.first[group + 1] = scratch.first[group] + counts[group];
    counts[group] = scratch.first[group];
  }
  for (const JointEntry& entry : scratch.entries) scratch.order[counts[entry.group]++] = entry.joint;
  return true;
}

void run_colors(Step& step, JointPass pass) {
  const Core& core = step.core;
  if (core.joint_scratch.first[1] == 0) return;
  const JointKind* hinge = core.joint_bindings.kinds[static_cast<int>(JointType::revolute)];
  (hinge != nullptr ? hinge : core.joint_bindings.kinds[static_cast<int>(JointType::weld)])->run_colors(step, pass);
}

void run_lone(Step& step, JointPass pass) {
  Core& core = step.core;
  const JointScratch& scratch = core.joint_scratch;
  PreparedJoint<1>* prepared = lone_joints(scratch, JointScratch::lone_group).begin();
  const uint32_t end = scratch.first[JointScratch::group_count];
  for (uint32_t i = scratch.first[JointScratch::lone_group]; i < end; ++i, ++prepared) {
    if (pass == JointPass::prepare || pass == JointPass::store) {
      run_pin_lanes<1>(step, pass, prepared, &scratch.order[i], 1, 0, 1);
      if (pass == JointPass::store) continue;
      scratch.prepared_place[scratch.order[i]] = static_cast<Index>(i - scratch.first[JointScratch::lone_group]);
    }
    const Joint& joint = core.joints[scratch.order[i]];
    core.joint_bindings.kinds[static_cast<int>(joint.type)]->run(step, *prepared, pass);
    attribute_overflow(core, joint.body[1]);
  }
}

void run_all_joints(Step& step, JointPass pass) {
  run_lone(step, pass);
  run_colors(step, pass);
}

bool can_keep_prepared(const Step& step) {
  const Core& core = step.core;
  const JointScratch& scratch = core.joint_scratch;
  if (TOPPLE_SMALL || !scratch.fresh || step.rate_changed || step.impulse_scale != Real(1) ||
      scratch.lanes != core.lanes || scratch.direct_bodies != core.stats.direct_bodies ||
      scratch.listed_bodies.size != core.awake.size) {
    return false;
  }
  uint32_t differences = 0;
  for (uint32_t i = 0; i < core.awake.size; ++i) differences |= scratch.listed_bodies[i] ^ core.awake[i];
  return differences == 0;
}

bool prepare_joints(Step& step) {
  if (can_keep_prepared(step)) {
    run_lone(step, JointPass::prepare);
    run_colors(step, JointPass::refresh);
    return true;
  }
  JointScratch& scratch = step.core.joint_scratch;
  for (uint32_t& first : scratch.first) first = 0;
  if (!list_joints(step.core)) {
    scratch.fresh = false;
    return false;
  }
  run_all_joints(step, JointPass::prepare);
  return true;
}

/// After the first sub-step, coloured joints aim as they solve, which saves a pass.
void begin_joint_substep(Step& step) {
  step.core.joint_scratch.iteration = 0;
  run_lone(step, JointPass::warm_start);
  if (step.substep == 0) run_colors(step, JointPass::warm_start);
}

void solve_joint_velocities(Step& step) {
  ++step.core.joint_scratch.iteration;
  run_all_joints(step, JointPass::velocity);
}

void solve_joint_positions(Step& step) { run_all_joints(step, JointPass::position); }

bool is_overloaded(const Joint& joint) {
  const Vector<Scaled> force = force_of(joint);
  const JointOptions& options = joint.options;
  return (options.break_force < unlimited && root(dot(force, force)) > scaled(options.break_force)) ||
         (options.break_torque < unlimited && abs(torque_of(joint)) > scaled(options.break_torque));
}

void finish_joints(Step& step) {
  Core& core = step.core;
  run_all_joints(step, JointPass::store);
  if (!TOPPLE_EVENTS || !core.joint_scratch.any_breakable) return;
  for (const JointEntry& entry : core.joint_scratch.entries) {
    const Joint& joint = core.joints[entry.joint];
    if (!joint.alive || !joint.breakable || !is_overloaded(joint)) continue;
    const bool alone = joint.body[0] == none;
    Event* event = raise(core, EventType::joint_break, joint.body[alone ? 1 : 0], alone ? none : joint.body[1]);
    if (event != nullptr) event->joint = joint_id(core, entry.joint);
    destroy_joint(core, entry.joint);
  }
}

}  // namespace

const JointSolver joint_solver{prepare_joints, begin_joint_substep, solve_joint_velocities, solve_joint_positions,
                               finish_joints};

TOPPLE_END
