// Pulleys and gears: one row that reaches up to four bodies. They are rare, so they work in `Scaled`.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// One body's part in a row: speed = linear . velocity + angular x spin.
struct RowTerm {
  Vector<Scaled> linear;
  Scaled angular;
  Index body;
};

/// Its load is `JointImpulses::limit`. A pulley's cannot be negative.
struct Linkage {
  RowTerm terms[4];
  int count;
  Scaled error;  ///< For a pulley, the slack.
  Scaled drift;
};

/// As the bodies stand now, or as they stood one sub-step `earlier`.
Linkage describe_linkage(const Step& step, const PreparedJoint<1>& prepared, bool earlier = false);
/// The speed along the row that the joint asks for; for a pulley, the least.
Scaled linkage_goal(const Step& step, const Joint& joint, const Linkage& linkage, bool position);
/// Brings a gear's `excess` up to date with its two joints.
void follow_gear(Core& core, Joint& gear);

TOPPLE_INLINE Scaled term_speed(const RowTerm& term, const Twist<1>& twist) {
  return dot(term.linear, scaled(twist.linear)) + term.angular * scaled(twist.angular);
}

TOPPLE_END
