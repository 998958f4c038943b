#include "joints/linkage.hpp"

#include "joints/kernel.hpp"

TOPPLE_BEGIN

namespace {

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
  gather_twists<1>(step, frames, &SolverBody::delta, delta);
  gather_last<1>(step, frames, last);
  for (int side = 0; earlier && side < 2; ++side) {
    delta[side].linear = delta[side].linear - last[side].linear * step.substep_share;
    delta[side].angular -= last[side].angular * step.substep_share;
  }
  return anchors_of<1>(step, frames, {}, delta);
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

void note_reaction(const Step& step, const Joint& joint, const Linkage& linkage, JointImpulses<1>& impulses) {
  for (int i = 0; i < linkage.count; ++i) {
    const RowTerm& term = linkage.terms[i];
    if (term.body != joint.body[1]) continue;
    const Scaled size = scaled(impulses.limit);
    const Fine torque = joint.type == JointType::gear ? nearest<Fine>(term.angular * size) : Fine(0);
    add_to_mean<1>(step, impulses, nearest<Fine>(term.linear * size), torque);
  }
}

void run_linkage(Step& step, PreparedJoint<1>& prepared, JointPass pass) {
  Core& core = step.core;
  Joint& joint = core.joints[prepared.frames.joint];
  if (pass == JointPass::prepare) {
    if (joint.type == JointType::gear) follow_gear(core, joint);
    return;
  }
  const Linkage linkage = describe_linkage(step, prepared);
  Fine& accumulated = prepared.impulses.limit;
  if (pass == JointPass::warm_start) {
    const Scaled impulse = scaled(accumulated) * joint.unit;
    if (step.substep != 0) push_linkage(step, describe_linkage(step, prepared, true), -impulse, &SolverBody::velocity);
    push_linkage(step, linkage, impulse, &SolverBody::velocity);
    return;
  }
  const bool position = pass == JointPass::position;
  Scaled lack = linkage_goal(step, joint, linkage, position);
  Scaled mobility = scaled(0);
  for (int i = 0; i < linkage.count; ++i) {
    const RowTerm& term = linkage.terms[i];
    const RowTerm response = response_to(core, term);
    mobility += dot(term.linear, response.linear) + term.angular * response.angular;
    if (!position) lack -= term_speed(term, step.solver_bodies[core.activity[term.body].slot].velocity);
  }
  if (!(mobility > scaled(0))) return;
  const Fine before = position ? Fine(0) : accumulated;
  const Fine least = joint.type == JointType::pulley ? Fine(0) : -max_impulse;
  const Fine after = clamp(nearest<Fine>(scaled(before) + lack / (mobility * joint.unit)), least, max_impulse);
  push_linkage(step, linkage, scaled(after - before) * joint.unit,
               position ? &SolverBody::delta : &SolverBody::velocity);
  if (position) return;
  accumulated = after;
  if (is_last_iteration(step)) note_reaction(step, joint, linkage, prepared.impulses);
}

}  // namespace

Linkage describe_linkage(const Step& step, const PreparedJoint<1>& prepared, bool earlier) {
  const Joint& joint = step.core.joints[prepared.frames.joint];
  return joint.type == JointType::gear ? describe_gear(step, joint, earlier)
                                       : describe_pulley(step, joint, prepared.frames, earlier);
}

Scaled linkage_goal(const Step& step, const Joint& joint, const Linkage& linkage, bool position) {
  const bool slack = joint.type == JointType::pulley && linkage.error > scaled(0);
  const Scaled closing = -linkage.error * scaled(step.hertz);
  if (!position) return slack ? linkage.drift + closing * scaled(step.substeps) : linkage.drift;
  return slack ? closing : clamp(closing, -scaled(max_correction_speed), scaled(max_correction_speed));
}

void follow_gear(Core& core, Joint& gear) {
  for (int side = 0; side < 2; ++side) {
    const Joint& joint = core.joints[gear.mesh.joint[side]];
    JointFrames<1> frames;
    find_frames(core, gear.mesh.joint[side], frames);
    const Winding now =
        joint.type == JointType::revolute ? winding_of(core, joint) : Winding{0, translation_of(frames)};
    const Scaled change =
        scaled(int{static_cast<int16_t>(now.turns - gear.mesh.mark_turns[side])}) * scaled(full_turn) +
        (scaled(now.rest) - scaled(gear.mesh.mark[side]));
    gear.excess += side == 0 ? change : change * scaled(gear.ratio);
    gear.mesh.mark[side] = now.rest;
    gear.mesh.mark_turns[side] = static_cast<int16_t>(now.turns);
  }
}

const JointKind linkage_kind{run_linkage};

TOPPLE_END
