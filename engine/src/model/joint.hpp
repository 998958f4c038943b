// The record of a joint, and what a step keeps for it.
#pragma once

#include "model/scratch.hpp"
#include "topple/definitions.hpp"

TOPPLE_BEGIN

/// A limit that leaves no room locks the axis.
enum AxisFreedom : int32_t { axis_free, axis_limited, axis_locked };

inline constexpr int joint_type_count = static_cast<int>(JointType::filter) + 1;

/// A joint's options and masses in the solver's units. Working them out takes `Scaled` arithmetic, so
/// it is done only when they or the length of a sub-step change.
template <int W> struct JointTuning {
  MassRatios<W> mass_ratios;
  Fines<W> inverse_gyradius[2];
  /// A row that only turns acts through this arm, which gives it the size of the other rows.
  Reals<W> lever;
  Reals<W> lower, upper;
  Reals<W> rest;
  Reals<W> most_stretch;  ///< Beyond it, the spring's impulse would leave the number's range.
  Fines<W> stiffness;     ///< The spring's impulse for each metre of stretch.
  Units<W> damping;       ///< The part of the speed that its damper takes in one sub-step.
  Fines<W> motor_speed;
  Fines<W> max_motor_impulse;          ///< The most that the motor gives.
  Fines<W> max_linear_impulse;         ///< The same for the force of a mouse, motor or friction joint.
  Ints<W> freedom;                     ///< The `AxisFreedom`.
  Ints<W> busy;                        ///< Whether a spring, motor or limit acts.
  Fines<W> break_force, break_torque;  ///< As the mean impulse of a step's sub-steps.
  Reals<W> tolerance;                  ///< m by which it may open before its island needs more sub-steps.
  Reals<W> angle_weight;               ///< How much more an error counts in the row that holds the angle.
};

/// Impulses per sub-step, in the units of jacobian.hpp.
template <int W> struct JointImpulses {
  Fines<W> rigid[2];
  Fines<W> spring, motor, limit;
  Vector<Fines<W>> mean_force;  ///< On the second body, over the step.
  Fines<W> mean_torque;
  /// Running means over about 16 steps. They stand for the steady part of the load.
  Fines<W> mean_rigid[2];
  Fines<W> mean_limit;
  Fines<W> spare;
};

struct GearMesh {
  Index joint[2];
  Real mark[2];           ///< Their coordinates when the gear last looked, but for whole turns.
  int16_t mark_turns[2];  ///< Only differences count, so these may wrap.
};

/// As in `JointTuning`, which holds those of the weld's angle.
struct LinearSpringTuning {
  Real most_stretch;
  Fine stiffness;
  Unit damping;
};

struct Joint {
  Index body[2];  ///< A mouse joint's first is `none`.
  Index next[2];  ///< In each body's list. The first also links free slots.
  JointType type;
  bool alive;
  bool collide;
  bool breakable;
  bool broken;             ///< Only within a step, until its event is raised.
  bool meshed;             ///< A gear uses this joint, or once did.
  uint8_t tuned_substeps;  ///< With `tuned_hertz`, what `tuning` is for. Zero if it is out of date.
  Real tuned_hertz;
  Point anchor[2];  ///< In each body's frame.
  Direction axis;   ///< In the first body's frame.
  Angle reference;  ///< The difference of the bodies' angles at which the joint's angle is zero.
  /// The joint's angle is near `turns` whole turns and `phase`; the bodies give the exact rest.
  Real phase;
  int32_t turns;
  JointTuning<1> tuning;
  JointImpulses<1> impulses;
  Scaled unit;        ///< N s in one unit of impulse.
  Scaled force_unit;  ///< N in one unit of impulse per sub-step.
  JointOptions options;
  uint32_t generation;

  // Pulleys and gears.
  Real ratio;
  Scaled excess;  ///< A pulley's length of rope, or how far a gear is out of mesh.
  union {
    GearMesh mesh;
    Point ground[2];
    LinearSpringTuning linear_spring;  ///< Of a soft weld.
  };
};

/// Where a joint stands at the start of a step, in the world's directions.
template <int W> struct JointFrames {
  Points<W> arm[2];  ///< From each centre of mass to its anchor.
  Points<W> offset;  ///< From the first centre to the second.
  Directions<W> axis;
  Reals<W> angle;
  Ints<W> slot[2];
  Ints<W> joint;
};

/// What a joint's impulses do to its bodies.
template <int W> struct Wrench {
  Vector<Fines<W>> linear;
  Fines<W> spin_a, spin_b;
};

/// Of the bodies at each end. One lane reads `JointFrames::slot` instead.
template <int W> struct LaneOffsets { SlotOffset of[2][W]; };
template <> struct LaneOffsets<1> {};

/// All that the solver reads and writes of up to W joints of one form.
template <int W> struct alignas(W == 1 ? 4 : 32) PreparedJoint {
  JointFrames<W> frames;
  JointTuning<W> tuning;
  JointImpulses<W> impulses;
  Wrench<W> applied;        ///< What the bodies' velocities hold of `impulses`.
  Fines<W> turn_factor[2];  ///< `Turning::shared` of each body.
#if TOPPLE_FIXED
  Vector<Fines<W>> shares[2];  ///< Each body's part of `applied.linear`.
#endif
  Reals<W> start_deflection;
  Reals<W> strain;  ///< The part of its strength that the joint bore in the last step.
  Reals<W> slip;    ///< How far it has yielded in this step. At 1 it breaks.
  Form form;
  uint8_t count;
  // A bit for each lane.
  uint8_t moves[2], kinematic[2], broken;
  bool busy, springy, driven, breakable;  ///< In some lane.
  LaneOffsets<W> offsets;
};

/// The room that so many joints need to be solved one by one.
constexpr uint32_t chunks_for_joints(uint32_t joints) {
  return joints * uint32_t{(sizeof(PreparedJoint<1>) + sizeof(Chunk) - 1) / sizeof(Chunk)};
}

/// The code of each form of joint that this world has met, so that other forms need not be linked.
struct JointBindings {
  const struct JointSolver* solver = nullptr;  ///< Null until the first joint.
  const struct JointKind* kinds[static_cast<int>(Form::unsolved) + 1] = {};
};

TOPPLE_INLINE Form form_of(JointType type) {
  constexpr Form forms[joint_type_count] = {Form::pin,   Form::pin,   Form::slider,  Form::wheel,
                                            Form::rod,   Form::drive, Form::linkage, Form::linkage,
                                            Form::drive, Form::drive, Form::unsolved};
  return TOPPLE_MECHANISMS ? forms[static_cast<int>(type)] : Form::pin;
}

/// As a mouse joint has.
TOPPLE_INLINE bool has_one_body(const Joint& joint) { return TOPPLE_MECHANISMS && joint.body[0] == none; }

TOPPLE_INLINE bool is_springy(const Spring& spring) { return spring.enabled && spring.hertz > Real(0); }

/// A weld whose anchors may part. It is solved like a motor joint.
TOPPLE_INLINE bool is_soft_weld(JointType type, const JointOptions& options) {
  return TOPPLE_MECHANISMS && type == JointType::weld && is_springy(options.linear_spring);
}
TOPPLE_INLINE Form form_of(const Joint& joint) {
  return is_soft_weld(joint.type, joint.options) ? Form::drive : form_of(joint.type);
}

TOPPLE_END
