#include "joints/linkage.hpp"
#include "joints/passes.hpp"

TOPPLE_BEGIN

namespace {

/// One body's part in a row: speed = linear . velocity + angular x spin.
struct RowTerm {
  Vector<Scaled> linear;
  Scaled angular;
  Index body;
};

/// Its impulse is `JointImpulses::limit`. A pulley's cannot be negative.
struct Linkage {
  RowTerm terms[4];
  int count;
  Scaled error;  ///< For a pulley, the slack.
  Scaled drift;
};

TOPPLE_INLINE Scaled term_speed(const RowTerm& term, const Twist<1>& twist) {
  return dot(term.linear, scaled(twist.linear)) + term.angular * scaled(twist.angular);
}

void add_term(Linkage& linkage, Index body, Direction direction, Real arm, Scaled weight) {
  int at = 0;
  while (at < linkage.count && linkage.terms[at].body != body) ++at;
  if (at == linkage.count) linkage.terms[linkage.count++].body = body;
  RowTerm& term = linkage.terms[at];
  term.linear = term.linear + scaled(direction) * weight;
  term.angular += scaled(arm) * weight;
}

Anchors<1> anchors_then(const Step& step, const JointFrames<1>& frames, bool earlier, Twist<1>* last) {
  Twist<1> delta[2];
  for (int side = 0; side < 2; ++side) {
    const auto slot = static_cast<uint32_t>(frames.slot[side]);
    delta[side] = delta_of(step, slot);
    // After the sub-steps, a body's work holds other things.
    last[side] =
        step.substep < step.substeps ? step.core.scratch.work[slot].forces.free : step.solver_bodies[slot].velocity;
  }
  for (int side = 0; earlier && side < 2; ++side) {
    delta[side].linear = delta[side].linear - last[side].linear * step.substep_share;
    delta[side].angular -= last[side].angular * step.substep_share;
  }
  return anchors_of<1>(step, {.frames = frames}, delta);
}

/// Each half of the rope is a rod from its fixed end.
Linkage describe_pulley(const Step& step, const Joint& pulley, const JointFrames<1>& whole, bool earlier) {
  Linkage linkage{.error = pulley.excess};
  for (int side = 0; side < 2; ++side) {
    const Point offset = step.core.bodies[pulley.body[side]].center - pulley.ground[side];
    const JointFrames<1> frames{.arm = {{}, whole.arm[side]}, .offset = offset, .slot = {0, whole.slot[side]}};
    Twist<1> last[2];
    const JacobianRows<1> rows = Rod::describe(step, anchors_then(step, frames, earlier, last), last);
    const Scaled weight = -scaled(side == 0 ? Real(1) : pulley.ratio);
    add_term(linkage, pulley.body[side], rows.row[2].direction, rows.row[2].angular.arm_b, weight);
    linkage.error += scaled(rows.coordinate) * weight;
    linkage.drift += scaled(rows.row[2].drift) * weight;
  }
  return linkage;
}

Real translation_of(const JointFrames<1>& frames) {
  return dot(frames.offset + (frames.arm[1] - frames.arm[0]), frames.axis);
}

Linkage describe_gear(const Step& step, const Joint& gear, bool earlier) {
  Linkage linkage{.error = gear.excess};
  for (int side = 0; side < 2; ++side) {
    const Joint& joint = step.core.joints[gear.mesh.joint[side]];
    JointFrames<1> frames;
    find_frames(step.core, gear.mesh.joint[side], frames);
    Twist<1> last[2];
    const Anchors<1> at = anchors_then(step, frames, earlier, last);
    const bool turns = joint.type == JointType::revolute;
    const JointRow<1> row = turns ? JointRow<1>{{}, {1, 1, 0, 0}, 0} : rail_row(step, at, at.axis, last);
    const Scaled weight = scaled(side == 0 ? Real(1) : gear.ratio);
    add_term(linkage, joint.body[0], row.direction, row.angular.arm_a, -weight);
    add_term(linkage, joint.body[1], row.direction, row.angular.arm_b, weight);
    linkage.error += scaled(turns ? at.angle : dot(at.gap, at.axis) - translation_of(frames)) * weight;
    linkage.drift += scaled(row.drift) * weight;
  }
  return linkage;
}

/// What one N s along the row does to a body.
RowTerm response_to(const Core& core, const RowTerm& term) {
  const Body& body = core.bodies[term.body];
  if (!body.is_dynamic() || core.activity[term.body].slot == 0) return {};
  const Scaled inverse_mass = scaled(1) / body.mass;
  const Scaled inverse_gyradius = scaled(body.inverse_gyradius);
  return {term.linear * inverse_mass, term.angular * inverse_gyradius * inverse_gyradius * inverse_mass, term.body};
}

void push_linkage(const Step& step, const Linkage& linkage, Scaled impulse, Twist<1> SolverBody::*field) {
  for (int i = 0; i < linkage.count; ++i) {
    const Index body = linkage.terms[i].body;
    const Index slot = step.core.activity[body].slot;
    if (slot == 0 || !step.core.bodies[body].is_dynamic()) continue;
    const RowTerm response = response_to(step.core, linkage.terms[i]);
    Twist<1>& twist = step.solver_bodies[slot].*field;
    twist.linear = twist.linear + nearest<Fine>(response.linear * impulse);
    twist.angular += nearest<Fine>(response.angular * impulse);
  }
}

/// As the bodies stand now, or as they stood one sub-step `earlier`.
Linkage describe_linkage(const Step& step, const PreparedJoint<1>& prepared, bool earlier = false) {
  const Joint& joint = step.core.joints[prepared.frames.joint];
  return joint.type == JointType::gear ? describe_gear(step, joint, earlier)
                                       : describe_pulley(step, joint, prepared.frames, earlier);
}

/// The speed along the row that the joint asks for; for a pulley, the least.
Scaled linkage_goal(const Step& step, const Joint& joint, const Linkage& linkage, bool position) {
  const bool slack = joint.type == JointType::pulley && linkage.error > scaled(0);
  const Scaled closing = -linkage.error * scaled(step.hertz);
  if (!position) return slack ? linkage.drift + closing * scaled(step.substeps) : linkage.drift;
  return slack ? closing : clamp(closing, -scaled(max_correction_speed), scaled(max_correction_speed));
}

/// Counts an impulse towards the joint's reaction on its second body. Returns the part that the joint can bear.
Real pass_on_impulse(const Step& step, PreparedJoint<1>& prepared, const Linkage& linkage, Fine impulse) {
  const Joint& joint = step.core.joints[prepared.frames.joint];
  for (int i = 0; i < linkage.count; ++i) {
    const RowTerm& term = linkage.terms[i];
    if (term.body != joint.body[1]) continue;
    const Fine torque = joint.type == JointType::gear ? nearest<Fine>(term.angular * scaled(impulse)) : Fine(0);
    return pass_on<1>(step, prepared, nearest<Fine>(term.linear * scaled(impulse)), torque);
  }
  return 1;
}

uint32_t run_linkage(const Step& step, PreparedJoint<1>& prepared, Pass pass) {
  const bool position = pass == Pass::position;
  const bool velocity = pass == Pass::velocity;
  if ((pass == Pass::rebound && rebounding_lanes<1>(step, prepared) == 0) || (position && prepared.broken != 0))
    return 0;
  const Core& core = step.core;
  const Joint& joint = core.joints[prepared.frames.joint];
  const Linkage linkage = describe_linkage(step, prepared);
  Fine& accumulated = prepared.impulses.limit;
  if (pass == Pass::warm_start) {
    push_linkage(step, linkage, scaled(accumulated) * joint.unit, &SolverBody::velocity);
    return 0;
  }
  if (velocity && step.substep != 0 && step.iteration == 0) {
    // The velocities hold the last sub-step's impulse once more, in the direction that the row had then.
    push_linkage(step, describe_linkage(step, prepared, true), -scaled(accumulated) * joint.unit,
                 &SolverBody::velocity);
    push_linkage(step, linkage, scaled(accumulated) * joint.unit, &SolverBody::velocity);
  }
  Scaled lack = linkage_goal(step, joint, linkage, position);
  Scaled mobility = scaled(0);
  for (int i = 0; i < linkage.count; ++i) {
    const RowTerm& term = linkage.terms[i];
    const RowTerm response = response_to(core, term);
    mobility += dot(term.linear, response.linear) + term.angular * response.angular;
    if (!position) lack -= term_speed(term, step.solver_bodies[core.activity[term.body].slot].velocity);
  }
  if (!(mobility > scaled(0))) return 0;
  const Fine before = velocity ? accumulated : Fine(0);
  const Fine least = joint.type == JointType::pulley ? Fine(0) : -max_impulse;
  Fine after = clamp(nearest<Fine>(scaled(before) + lack / (mobility * joint.unit)), least, max_impulse);
  if (velocity ? step.last_iteration : !position) after = after * pass_on_impulse(step, prepared, linkage, after);
  push_linkage(step, linkage, scaled(after - before) * joint.unit,
               position ? &SolverBody::delta : &SolverBody::velocity);
  if (velocity) accumulated = after;
  return pass == Pass::rebound ? uint32_t{found_rebound} : 0;
}

}  // namespace

void follow_gear(Core& core, Joint& gear) {
  for (int side = 0; side < 2; ++side) {
    const Joint& joint = core.joints[gear.mesh.joint[side]];
    JointFrames<1> frames;
    find_frames(core, gear.mesh.joint[side], frames);
    const Winding<1> now =
        joint.type == JointType::revolute ? winding_of(core, joint) : Winding<1>{0, translation_of(frames)};
    const Scaled change =
        scaled(int{static_cast<int16_t>(now.turns - gear.mesh.mark_turns[side])}) * scaled(full_turn) +
        (scaled(now.rest) - scaled(gear.mesh.mark[side]));
    gear.excess += side == 0 ? change : change * scaled(gear.ratio);
    gear.mesh.mark[side] = now.rest;
    gear.mesh.mark_turns[side] = static_cast<int16_t>(now.turns);
  }
}

const JointKind linkage_kind{run_linkage, follow_gear};

TOPPLE_END
