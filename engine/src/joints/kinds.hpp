// What the kinds of joint share, and how the solver calls each.
#pragma once

#include "joints/interface.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

/// The most that a joint asks for as a speed or an impulse, and the furthest that it measures.
inline constexpr Fine max_impulse = Fine(TOPPLE_FIXED ? 1000 : 1e9);
inline constexpr Real most_distance = Real(TOPPLE_FIXED ? 10000 : 1e9);

enum class JointPass : uint8_t {
  prepare,     ///< Fills the plan from the joint.
  refresh,     ///< Brings a coloured plan of the last step up to date.
  warm_start,  ///< Brings what the velocities hold of the loads up to date with the rows' directions.
  velocity,    ///< Aims, and solves for the velocities.
  position,
  store,  ///< Writes the loads back.
};

struct JointKind {
  /// Never called with `refresh` or `store`; `load` comes after the plan is filled.
  void (*run)(Step& step, PreparedJoint<1>& prepared, JointPass pass);
  /// Runs the joints that have a colour. Only hinges and welds get one.
  void (*run_colors)(Step& step, JointPass pass) = nullptr;
};

extern const JointKind pin_kind, slider_kind, wheel_kind, rod_kind, drive_kind, linkage_kind;
extern const JointSolver joint_solver;

TOPPLE_INLINE bool is_pin(JointType type) {
  return !TOPPLE_MECHANISMS || type == JointType::revolute || type == JointType::weld;
}
TOPPLE_INLINE bool is_linkage(JointType type) {
  return TOPPLE_MECHANISMS && (type == JointType::pulley || type == JointType::gear);
}
TOPPLE_INLINE bool is_drive(JointType type) {
  return type == JointType::mouse || type == JointType::motor || type == JointType::friction;
}

TOPPLE_INLINE JointId joint_id(const Core& core, Index joint) { return {joint, core.joints[joint].generation}; }

/// The plans of one of the two groups that are solved one by one.
TOPPLE_INLINE Span<PreparedJoint<1>> lone_joints(const JointScratch& scratch, uint32_t group) {
  auto* prepared_joints = static_cast<PreparedJoint<1>*>(scratch.prepared_joints.memory);
  return {prepared_joints + (scratch.first[group] - scratch.first[JointScratch::lone_group]),
          scratch.first[group + 1] - scratch.first[group]};
}

/// A joint's angle: whole turns, and a rest from -pi to pi.
struct Winding {
  int32_t turns;
  Real rest;

  TOPPLE_INLINE Real angle() const {
    constexpr int32_t most_turns = TOPPLE_FIXED ? 3000 : INT32_MAX;
    return turns == 0 ? rest : multiple(nearest<Real>(full_turn), clamp(turns, -most_turns, most_turns)) + rest;
  }
};

Winding winding_of(const Core& core, const Joint& joint);
/// Counts the turns made since the last call, and returns the joint's angle.
Real follow_angle(const Core& core, Joint& joint);
/// Leaves `angle` zero.
void find_frames(const Core& core, Index joint, JointFrames<1>& frames);
/// Brings `tuning` up to date. One of the bodies must be dynamic.
void tune_joint(const Step& step, Joint& joint);
/// Tunes each joint if need be, scales its loads to this step, and finds its stance.
void ready_joints(const Step& step, const Index* joints, int count, JointFrames<1>* all_frames);

/// N and N m on the second body, in the last step.
TOPPLE_INLINE Vector<Scaled> force_of(const Joint& joint) {
  return scaled(joint.impulses.mean_force) * joint.force_unit;
}
TOPPLE_INLINE Scaled torque_of(const Joint& joint) {
  return scaled(joint.impulses.mean_torque) * scaled(joint.tuning.lever) * joint.force_unit;
}

TOPPLE_INLINE void note_joint_change(Core& core) {
  core.islands_changed = true;
  core.joint_scratch.fresh = false;
}

/// Null if the handle is stale or there is no world.
Joint* find_joint(const Core* core, JointId joint);
bool are_valid(const JointOptions& options, JointType type);
void take_options(Joint& joint, const JointOptions& options);
/// After the joint began or ceased to keep its bodies from colliding.
void review_joined_pairs(Core& core, const Joint& joint);
/// Also destroys the gears that use it.
void destroy_joint(Core& core, Index joint);

TOPPLE_END
