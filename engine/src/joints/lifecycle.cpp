// Destroying joints, and keeping them up to date with their bodies.
#include "graph/proxies.hpp"
#include "graph/sleep.hpp"
#include "joints/kinds.hpp"

TOPPLE_BEGIN

namespace {

void unlink_joint(Core& core, Index body, Index index) {
  const auto after = [&](Index at) -> Index& { return core.joints[at].next[core.joints[at].body[0] == body ? 0 : 1]; };
  Index* link = &core.bodies[body].first_joint;
  while (*link != index) link = &after(*link);
  *link = after(index);
}

Index gear_on(const Core& core, Index body, Index joint) {
  Index found = none;
  each_joint_of(core, body, [&](Index index, Index /*other*/) {
    const Joint& gear = core.joints[index];
    if (gear.type == JointType::gear && (gear.mesh.joint[0] == joint || gear.mesh.joint[1] == joint)) found = index;
  });
  return found;
}

}  // namespace

TOPPLE_RARE void destroy_joint(Core& core, Index index) {
  Joint& joint = core.joints[index];
  for (const Index body : joint.body) {
    if (body == none) continue;
    if (core.bodies[body].is_dynamic()) wake(core, body);
    unlink_joint(core, body, index);
    // Only a joint that has had a gear is worth the search.
    while (joint.meshed) {
      const Index gear = gear_on(core, body, index);
      if (gear == none) break;
      destroy_joint(core, gear);
    }
  }
  joint.alive = false;
  joint.next[0] = core.free_joints.first;
  core.free_joints.first = index;
  ++core.free_joints.count;
  note_joint_change(core, joint);
  if (!joint.collide && joint.body[0] != none) review_joined_pairs(core, joint);
}

void review_joined_pairs(Core& core, const Joint& joint) {
  // Either body will do, and a static one may carry a whole level.
  review_pairs(core, joint.body[core.bodies[joint.body[1]].is_dynamic() ? 1 : 0]);
}

void destroy_joints_of(Core& core, Index body) {
  while (core.bodies[body].first_joint != none) destroy_joint(core, core.bodies[body].first_joint);
}

void review_joints(Core& core, Index body) {
  each_joint_of(core, body, [&](Index index, Index other) {
    core.joints[index].tuned_substeps = 0;
    note_joint_change(core, core.joints[index]);
    if (other != none && core.bodies[other].is_dynamic()) wake(core, other);
  });
}

TOPPLE_END
