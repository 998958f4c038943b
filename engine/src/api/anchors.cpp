#include "api/anchors.hpp"
#include "graph/sleep.hpp"
#include "joints/kinds.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

bool are_alike(const LocalAnchors& a, const LocalAnchors& b) {
  return a.anchor_a == b.anchor_a && a.anchor_b == b.anchor_b && a.axis == b.axis &&
         a.reference_angle == b.reference_angle;
}

}  // namespace

TOPPLE_RARE bool take_anchors(const Core& core, Joint& joint, const LocalAnchors& anchors) {
  const bool alone = joint.body[0] == none;
  const bool has_axis = joint.type == JointType::prismatic || joint.type == JointType::wheel;
  if (!within(anchors.anchor_b, half(max_extent)) || (!alone && !within(anchors.anchor_a, half(max_extent))) ||
      !in_range(anchors.reference_angle, -10000, 10000) ||
      (has_axis && (!within(anchors.axis, max_extent) || anchors.axis == Vec2{}))) {
    return false;
  }
  joint.anchor[1] = point(anchors.anchor_b);
  if (alone) return true;
  joint.anchor[0] = point(anchors.anchor_a);
  if (has_axis) joint.axis = polar(point(anchors.axis)).direction;
  // A reference that is handed back as it was read keeps its last digits, and the joint its count of turns.
  if (joint.generation != 0 && anchors.reference_angle == nearest<Real>(joint.reference)) return true;
  joint.reference = reduced(anchors.reference_angle);
  const Angle between = wrapped(core.bodies[joint.body[1]].angle - core.bodies[joint.body[0]].angle);
  joint.phase = nearest<Real>(wrapped(between - joint.reference));
  joint.turns = 0;
  return true;
}

TOPPLE_END

TOPPLE_API_BEGIN

Result<LocalAnchors> World::local_anchors(JointId id) const {
  const Joint* joint = find_joint(core_, id);
  if (joint == nullptr) return Error::stale_handle;
  if (!has_anchors(joint->type)) return Error::wrong_type;
  return in_units(core_, LocalAnchors{vec2(joint->anchor[0]), vec2(joint->anchor[1]), vec2(joint->axis),
                                      nearest<Real>(joint->reference)});
}

Error World::set_local_anchors(JointId id, const LocalAnchors& anchors) {
  Joint* joint = find_joint(core_, id);
  if (joint == nullptr) return Error::stale_handle;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  if (!has_anchors(joint->type)) return Error::wrong_type;
  // A game that sets the same anchors in every frame must not keep its bodies awake.
  const LocalAnchors before = *local_anchors(id);
  if (are_alike(before, anchors)) return Error::none;
  const Joint kept = *joint;
  if (!take_anchors(core, *joint, *InMetres(core_, anchors))) return Error::invalid_value;
  if (are_alike(before, *local_anchors(id))) {
    *joint = kept;
    return Error::none;
  }
  joint->tuned_substeps = 0;
  note_joint_change(core, *joint);
  for (const Index body : joint->body) {
    if (body != none && core.bodies[body].is_dynamic()) wake(core, body);
  }
  return Error::none;
}

TOPPLE_API_END
