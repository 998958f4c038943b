// Lays out a batch's joints in bundles, and runs each pass over them.
#include "graph/events.hpp"
#include "joints/kinds.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t joints_per_task = 192;

const JointKernels& joint_kernels([[maybe_unused]] int lanes) {
#if TOPPLE_EIGHT_LANES
  if (lanes == 8) return eight_lanes_joints;
#endif
#if TOPPLE_FOUR_LANES
  if (lanes == 4) return four_lanes_joints;
#endif
  return one_lane_joints;
}

/// Calls `visit(first, count)` for each run of joints of one form in a colour.
template <class Visit>
TOPPLE_INLINE void each_form(const Core& core, const ColorStarts& colors, uint32_t color, Visit visit) {
  const ConstraintRef* const all = core.scratch.sorted_joints.begin();
  for (uint32_t first = colors.at[color], end = colors.at[color + 1]; first < end;) {
    uint32_t last = first + 1;
    while (last < end && all[last].form == all[first].form) ++last;
    visit(all + first, last - first);
    first = last;
  }
}

uint32_t room_for_joints(const Core& core, const ColorStarts& colors, int lanes) {
  const JointKernels& kernels = joint_kernels(lanes);
  if (kernels.width == 1) return chunks_for_joints(colors.at[group_count] - colors.at[0]);
  uint32_t bundles = 0;
  for (uint32_t color = 0; color < color_count && colors.size(color) != 0; ++color) {
    each_form(core, colors, color, [&](const ConstraintRef* /*first*/, uint32_t count) {
      bundles += (count + kernels.width - 1) / kernels.width;
    });
  }
  return bundles * (kernels.bundle_bytes / uint32_t{sizeof(Chunk)}) + chunks_for_joints(colors.size(no_color));
}

TOPPLE_INLINE uint8_t* bundle_at(const PreparedJoints& joints, uint32_t bundle) {
  return joints.memory + size_t{bundle} * joints.kernels->bundle_bytes;
}

void prepare_joints(const Step& step, PreparedJoints& joints, int lanes) {
  const Core& core = step.core;
  const JointKernels& kernels = *(joints.kernels = &joint_kernels(lanes));
  const ColorStarts& colors = *joints.colors;
  uint32_t next = joints.used_colors = 0;
  for (uint32_t color = 0; color < color_count; ++color) {
    joints.first_bundle[color] = next;
    if (colors.size(color) != 0) joints.used_colors = color + 1;
    each_form(core, colors, color, [&](const ConstraintRef* first, uint32_t count) {
      const uint32_t width = TOPPLE_FOUR_LANES ? kernels.width : 1;
      const uint32_t bundles = (count + width - 1) / width;
      parallel_for(core, bundles, joints.shared ? joints_per_task / width : bundles, [&](uint32_t begin, uint32_t end) {
        kernels.prepare(step, bundle_at(joints, next + begin), first + begin * width,
                        min(end * width, count) - begin * width);
      });
      next += bundles;
    });
  }
  joints.first_bundle[color_count] = next;
  one_lane_joints.prepare(step, bundle_at(joints, next), core.scratch.sorted_joints.begin() + colors.at[no_color],
                          colors.size(no_color));
}

uint32_t run_joint_pass(const Step& step, const PreparedJoints& joints, Pass pass) {
  const JointKernels& kernels = *joints.kernels;
  const uint32_t* const first = joints.first_bundle;
  uint32_t findings = 0;
  auto* const lone = reinterpret_cast<PreparedJoint<1>*>(bundle_at(joints, first[color_count]));
  for (uint32_t i = 0, count = joints.colors->size(no_color); i < count; ++i)
    findings |= one_lane_joints.run(step, pass, lone + (step.backwards ? count - 1 - i : i), 1);
  if (!step.backwards && !joints.shared) return findings | kernels.run(step, pass, joints.memory, first[color_count]);
  for (uint32_t i = 0; i < joints.used_colors; ++i) {
    const uint32_t color = step.backwards && i != 0 ? joints.used_colors - i : i;
    const uint32_t count = first[color + 1] - first[color];
    findings |= parallel_union(step.core, count, joints.shared ? joints_per_task / kernels.width : count,
                               [&](uint32_t begin, uint32_t end) {
                                 return kernels.run(step, pass, bundle_at(joints, first[color] + begin), end - begin);
                               });
  }
  return findings;
}

void follow_idle_joints(Core& core) {
  for (const ConstraintRef& ref : core.scratch.joint_list) {
    if (substeps_of(core, ref.slot) == 0) follow_angle(core, core.joints[ref.index]);
  }
}

TOPPLE_NOINLINE TOPPLE_RARE void describe_break(const Core& core, Index index, Event& event) {
  const Joint& joint = core.joints[index];
  const Frame<1>& frame = core.bodies[joint.body[1]].frame;
  const Vector<Scaled> force = force_of(joint);
  const Scaled size = root(dot(force, force));
  event.joint = joint_id(core, index);
  event.joint_user_data = joint.options.user_data;
  event.point = vec2(frame.origin + rotate(joint.anchor[1], frame.rotation));
  if (size > Scaled(0)) event.normal = vec2(Vector<Scaled>{force.x / size, force.y / size});
  // The means are over the whole step, but the joint bore its load only until it broke.
  const Scaled torque = torque_of(joint);
  const auto share = [](Scaled load, Real strength) { return load / max(scaled(strength), Scaled(1e-6)); };
  const Scaled borne =
      max(share(size, joint.options.break_force), share(max(torque, -torque), joint.options.break_torque));
  const Scaled part = borne > Scaled(0) ? min(borne, Scaled(1)) : Scaled(1);
  event.force = nearest<Real>(size / part);
  event.torque = nearest<Real>(torque / part);
}

void break_joints(Core& core) {
  if (!TOPPLE_EVENTS) return;
  for (const ConstraintRef& ref : core.scratch.joint_list) {
    const Joint& joint = core.joints[ref.index];
    if (!joint.alive || !joint.broken) continue;
    const bool alone = joint.body[0] == none;
    Event* event = raise(core, EventType::joint_break, joint.body[alone ? 1 : 0], alone ? none : joint.body[1]);
    if (event != nullptr) describe_break(core, ref.index, *event);
    destroy_joint(core, ref.index);
  }
}

}  // namespace

const JointSolver joint_solver{room_for_joints, prepare_joints, run_joint_pass, follow_idle_joints, break_joints};

TOPPLE_END
