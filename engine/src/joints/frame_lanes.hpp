// Where W joints stand between two steps, for joints that have two bodies.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// Joints, and the bodies at their ends.
template <int W> struct JointGroup {
  Records<Joint, W> joints;
  Records<Body, W> bodies[2];

  template <class Place>
  TOPPLE_INLINE JointGroup(const Core& core, Place index)
      : joints(core.joints.begin(), index),
        bodies{{core.bodies.begin(), [&](int i) { return joints(i)->body[0]; }},
               {core.bodies.begin(), [&](int i) { return joints(i)->body[1]; }}} {}
};

template <int W> TOPPLE_INLINE Points<W> arm_of_anchor(const Records<Body, W>& bodies, Points<W> anchor) {
  const Points<W> center = vector_of(
      bodies, [](const Body& body) -> auto& { return body.local_center; });
  return rotate(anchor - center, vector_of(
                                     bodies, [](const Body& body) -> auto& { return body.frame.rotation; }));
}

/// Fills in `arm`, `offset` and `axis`. A pin has no use for its axis, which `turns_axis` spares it from turning.
template <int W> TOPPLE_INLINE void place_frames(const JointGroup<W>& group, bool turns_axis, JointFrames<W>& frames) {
  const Records<Body, W>&a = group.bodies[0], &b = group.bodies[1];
  TOPPLE_UNROLL
  for (int side = 0; side < 2; ++side) {
    const Points<W> anchor = vector_of(
        group.joints, [&](const Joint& joint) -> auto& { return joint.anchor[side]; });
    frames.arm[side] = arm_of_anchor<W>(group.bodies[side], anchor);
  }
  const auto center = [](const Body& body) -> auto& { return body.center; };
  const auto carry = [](const Body& body) -> auto& { return body.carry; };
  const Vector<Fines<W>> carried = vector_of(b, carry) - vector_of(a, carry);
  frames.offset =
      (vector_of(b, center) - vector_of(a, center)) + Points<W>{nearest<Real>(carried.x), nearest<Real>(carried.y)};
  frames.axis = vector_of(
      group.joints, [](const Joint& joint) -> auto& { return joint.axis; });
  if (turns_axis)
    frames.axis = rotate(frames.axis, vector_of(
                                          a, [](const Body& body) -> auto& { return body.frame.rotation; }));
}

template <int W> TOPPLE_INLINE Winding<W> winding_between(const JointGroup<W>& group) {
  const Reals<W> turn(Real(2 * 3.14159265358979323846));
  const Angles<W> between = wrapped(field_of(group.bodies[1], &Body::angle) - field_of(group.bodies[0], &Body::angle));
  Winding<W> winding{field_of(group.joints, &Joint::turns),
                     nearest<Real>(wrapped(between - field_of(group.joints, &Joint::reference)))};
  for (Reals<W> ahead = field_of(group.joints, &Joint::phase) - winding.rest; any(abs(ahead) > Reals<W>(pi));) {
    const Mask<W> over = ahead > Reals<W>(pi), under = ahead < Reals<W>(-pi);
    winding.turns += select(over, Ints<W>(1), select(under, Ints<W>(-1), Ints<W>(0)));
    ahead = select(over, ahead - turn, select(under, ahead + turn, ahead));
  }
  return winding;
}

/// Counts the turns made since the last call, and returns the joints' angles.
template <int W> TOPPLE_INLINE Reals<W> follow_angles(const JointGroup<W>& group) {
  const Winding<W> winding = winding_between<W>(group);
  set_field(group.joints, &Joint::turns, winding.turns);
  set_field(group.joints, &Joint::phase, winding.rest);
  return winding.angle();
}

TOPPLE_END
