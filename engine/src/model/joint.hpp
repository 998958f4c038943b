// The record of a joint, and what a step keeps for it.
#pragma once

#include "model/scratch.hpp"
#include "topple/definitions.hpp"

TOPPLE_BEGIN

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
  Fines<W> max_motor_impulse;   ///< The most that the motor gives.
  Fines<W> max_linear_impulse;  ///< The same for the force of a mouse, motor or friction joint.
  Ints<W> limited;              ///< 1 with a limit, and 2 if the limit leaves no room.
  Ints<W> busy;                 ///< Whether a spring, motor or limit acts.
};

/// Impulses per sub-step, in the units of solver/row.hpp.
template <int W> struct JointImpulses {
  Fines<W> rigid[2];
  Fines<W> spring, motor, limit;
  Vector<Fines<W>> mean_force;  ///< On the second body, over the step.
  Fines<W> mean_torque;
};

struct GearMesh {
  Index joint[2];
  Real mark[2];           ///< Their coordinates when the gear last looked, but for whole turns.
  int16_t mark_turns[2];  ///< Only differences count, so these may wrap.
};

struct Joint {
  Index body[2];  ///< A mouse joint's first is `none`.
  Index next[2];  ///< In each body's list. The first also links free slots.
  JointType type;
  bool alive;
  bool collide;
  bool breakable;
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
  Scaled force_unit;  ///< N in one unit of load.
  JointOptions options;
  uint32_t generation;

  // Pulleys and gears.
  Real ratio;
  Scaled excess;  ///< A pulley's length of rope, or how far a gear is out of mesh.
  union {
    GearMesh mesh;
    Point ground[2];
  };
};

/// Where a joint stands at the start of a step, in the world's directions.
template <int W> struct JointFrames {
  Points<W> arm[2];  ///< From each centre of mass to its anchor.
  Points<W> offset;  ///< From the first centre to the second.
  union {
    Directions<W> axis;
    Units<W> eagerness;  ///< A hinge or weld has no axis, and takes so much more than its velocity's error.
  };
  Reals<W> angle;
  Ints<W> slot[2];
  Ints<W> joint;
};

/// What a joint's impulses do to its bodies.
template <int W> struct Wrench {
  Vector<Fines<W>> linear;
  Fines<W> spin_a, spin_b;
};

/// All that the solver reads and writes of W joints.
template <int W> struct PreparedJoint {
  JointFrames<W> frames;
  JointTuning<W> tuning;
  JointImpulses<W> impulses;
  Wrench<W> applied;  ///< What the bodies' velocities hold of `load`.
};

inline constexpr uint32_t chunks_per_joint = sizeof(PreparedJoint<1>) / sizeof(Chunk);
static_assert(sizeof(PreparedJoint<1>) % sizeof(Chunk) == 0);

/// An awake joint, and its colour or one of the two groups below.
struct JointEntry {
  Index joint;
  Index group;
};

/// The chunks that the direct solver can need for a world of this capacity.
uint32_t direct_room(const Capacity& room);

struct JointScratch {
  static constexpr uint32_t colors = 16;
  static constexpr uint32_t lone_group = colors;        ///< Solved one by one.
  static constexpr uint32_t direct_group = colors + 1;  ///< The same, and by the direct solver too.
  static constexpr uint32_t group_count = colors + 2;

  Pool<JointEntry> entries;
  Pool<Index> order;           ///< By group.
  Pool<Index> prepared_place;  ///< By joint, for those that are solved one by one.
  Pool<Index> listed_bodies;   ///< Those that were awake when the lists were made.
  Pool<uint32_t> used_colors;
  Pool<Chunk> prepared_joints;           ///< Those solved one by one, and then each colour's in lanes.
  Pool<Chunk> direct;                    ///< The direct solver's workspace.
  uint32_t first[group_count + 1] = {};  ///< Of each group, in `order`.
  int lanes = 1;
  uint32_t direct_bodies = 0;  ///< When the lists were made.
  int iteration = 0;           ///< Velocity passes so far in this sub-step.
  bool any_breakable = false;
  /// The lists and plans are the last step's, and no joint has changed since. They are a cache: a step
  /// that makes them anew gets the same bits.
  bool fresh = false;

  /// Calls `visit(name, pool, count)` with the room that each pool needs in a fixed block.
  template <class Visit> void each_pool(const Capacity& room, Visit visit) {
    const uint32_t padding = TOPPLE_COMPACT || room.joints == 0 ? 0 : 7 * colors;
    visit("joint list", entries, room.joints);
    visit("joint order", order, room.joints);
    visit("joint places", prepared_place, room.joints);
    visit("joint colours", used_colors, room.joints == 0 ? 0 : room.bodies + 1);
    visit("jointed bodies", listed_bodies, room.joints == 0 ? 0 : room.bodies);
    visit("joint plans", prepared_joints, chunks_per_joint * (room.joints + padding));
    visit("direct solver", direct, TOPPLE_COMPACT ? 0 : direct_room(room));
  }
};

/// The code of each kind of joint that this world has met, so that other kinds need not be linked.
struct JointBindings {
  const struct JointSolver* solver = nullptr;  ///< Null until the first joint.
  const struct JointKind* kinds[joint_type_count] = {};
};

TOPPLE_END
