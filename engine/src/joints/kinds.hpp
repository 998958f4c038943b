// What the kinds of joint share, and how the solver calls each.
#pragma once

#include "graph/islands.hpp"
#include "joints/interface.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

/// The most that a joint asks for as a speed or an impulse, and the furthest that it measures.
inline constexpr Fine max_impulse = Fine(TOPPLE_FIXED ? 1000 : 1e9);
inline constexpr Real most_distance = Real(TOPPLE_FIXED ? 10000 : 1e9);
/// Joints that contradict each other can diverge within a step. In float, this keeps their squares finite.
inline constexpr Fine most_diverging_speed = Fine(TOPPLE_FIXED ? 2000 : 1e5);

struct JointKind {
  /// One pass over one joint. Returns findings.
  uint32_t (*run)(const Step& step, PreparedJoint<1>& prepared, Pass pass);
  /// For a gear: brings it up to date with its two joints before a step.
  void (*follow)(Core& core, Joint& gear) = nullptr;
};

/// The joint solver at one width. Each width is compiled for its own instruction set.
struct JointKernels {
  uint32_t width;
  uint32_t bundle_bytes;
  /// Fills bundles from `count` joints of one form.
  void (*prepare)(const Step& step, void* bundles, const ConstraintRef* joints, uint32_t count);
  /// One pass over `count` bundles. Returns findings.
  uint32_t (*run)(const Step& step, Pass pass, void* bundles, uint32_t count);
};

extern const JointKernels one_lane_joints, four_lanes_joints, eight_lanes_joints;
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

/// A joint's angle: whole turns, and a rest from -pi to pi.
template <int W> struct Winding {
  Ints<W> turns;
  Reals<W> rest;

  TOPPLE_INLINE Reals<W> angle() const {
    if (all(turns == Ints<W>(0))) return rest;
    const Ints<W> most_turns(TOPPLE_FIXED ? 3000 : INT32_MAX);
    return multiple(Reals<W>(nearest<Real>(full_turn)), clamp(turns, -most_turns, most_turns)) + rest;
  }
};

Winding<1> winding_of(const Core& core, const Joint& joint);
/// Counts the turns made since the last call, and returns the joint's angle.
Real follow_angle(const Core& core, Joint& joint);
/// Leaves `angle` zero.
void find_frames(const Core& core, Index joint, JointFrames<1>& frames);
/// Brings `tuning` up to date. One of the bodies must be dynamic.
void tune_joint(const Step& step, Joint& joint);
TOPPLE_INLINE bool is_tuned(const Step& step, const Joint& joint) {
  return joint.tuned_substeps == step.substeps && joint.tuned_hertz == step.hertz;
}
/// Tunes the joint if need be, and finds its frames.
void ready_joint(const Step& step, Index joint, JointFrames<1>& frames);

/// N and N m on the second body, in the last step.
TOPPLE_INLINE Vector<Scaled> force_of(const Joint& joint) {
  return scaled(joint.impulses.mean_force) * joint.force_unit;
}
TOPPLE_INLINE Scaled torque_of(const Joint& joint) {
  return scaled(joint.impulses.mean_torque) * scaled(joint.tuning.lever) * joint.force_unit;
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
