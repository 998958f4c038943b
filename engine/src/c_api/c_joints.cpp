// The C API's calls on joints.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpError tp_joint_create(TpWorld* world, TpJointType type, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_joint(enum_from_c<JointType>(type), from_c(*def)), joint);
}

TpError tp_joint_create_revolute(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_revolute(from_c(*def)), joint);
}

TpError tp_joint_create_weld(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_weld(from_c(*def)), joint);
}

TpError tp_joint_create_prismatic(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_prismatic(from_c(*def)), joint);
}

TpError tp_joint_create_wheel(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_wheel(from_c(*def)), joint);
}

TpError tp_joint_create_distance(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_distance(from_c(*def)), joint);
}

TpError tp_joint_create_mouse(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_mouse(from_c(*def)), joint);
}

TpError tp_joint_create_pulley(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_pulley(from_c(*def)), joint);
}

TpError tp_joint_create_gear(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_gear(from_c(*def)), joint);
}

TpError tp_joint_create_motor(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_motor(from_c(*def)), joint);
}

TpError tp_joint_create_friction(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_friction(from_c(*def)), joint);
}

TpError tp_joint_create_filter(TpWorld* world, const TpJointDef* def, TpJointId* joint) {
  return give(world->world.create_filter(from_c(*def)), joint);
}

TpError tp_joint_destroy(TpWorld* world, TpJointId joint) { return to_c(world->world.destroy(from_c(joint))); }

TpBool tp_joint_exists(const TpWorld* world, TpJointId joint) { return to_c(world->world.exists(from_c(joint))); }

TpError tp_joint_options(const TpWorld* world, TpJointId joint, TpJointOptions* options) {
  return give(world->world.options(from_c(joint)), options);
}

TpError tp_joint_set_options(TpWorld* world, TpJointId joint, const TpJointOptions* options) {
  return to_c(world->world.set_options(from_c(joint), from_c(*options)));
}

TpError tp_joint_state(const TpWorld* world, TpJointId joint, TpJointState* state) {
  return give(world->world.state(from_c(joint)), state);
}

TpError tp_joint_set_user_pointer(TpWorld* world, TpJointId joint, void* pointer) {
  return to_c(world->world.set_user_pointer(from_c(joint), pointer));
}

void* tp_joint_user_pointer(const TpWorld* world, TpJointId joint) { return world->world.user_pointer(from_c(joint)); }

TpError tp_joint_local_anchors(const TpWorld* world, TpJointId joint, TpLocalAnchors* anchors) {
  return give(world->world.local_anchors(from_c(joint)), anchors);
}

TpError tp_joint_set_local_anchors(TpWorld* world, TpJointId joint, const TpLocalAnchors* anchors) {
  return to_c(world->world.set_local_anchors(from_c(joint), from_c(*anchors)));
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
