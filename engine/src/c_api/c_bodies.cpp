// The C API's calls on bodies.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpError tp_body_create(TpWorld* world, const TpBodyDef* def, TpBodyId* body) {
  return give(world->world.create_body(from_c(*def)), body);
}

TpError tp_body_destroy(TpWorld* world, TpBodyId body) { return to_c(world->world.destroy(from_c(body))); }

TpBool tp_body_exists(const TpWorld* world, TpBodyId body) { return to_c(world->world.exists(from_c(body))); }

TpError tp_body_options(const TpWorld* world, TpBodyId body, TpBodyOptions* options) {
  return give(world->world.options(from_c(body)), options);
}

TpError tp_body_set_options(TpWorld* world, TpBodyId body, const TpBodyOptions* options) {
  return to_c(world->world.set_options(from_c(body), from_c(*options)));
}

TpError tp_body_state(const TpWorld* world, TpBodyId body, TpBodyState* state) {
  return give(world->world.state(from_c(body)), state);
}

TpError tp_body_set_type(TpWorld* world, TpBodyId body, TpBodyType type) {
  return to_c(world->world.set_type(from_c(body), enum_from_c<BodyType>(type)));
}

TpError tp_body_set_enabled(TpWorld* world, TpBodyId body, TpBool enabled) {
  return to_c(world->world.set_enabled(from_c(body), enabled != 0));
}

TpError tp_body_set_awake(TpWorld* world, TpBodyId body, TpBool awake) {
  return to_c(world->world.set_awake(from_c(body), awake != 0));
}

TpError tp_body_set_pose(TpWorld* world, TpBodyId body, TpPose pose) {
  return to_c(world->world.set_pose(from_c(body), from_c(pose)));
}

TpError tp_body_set_velocity(TpWorld* world, TpBodyId body, TpVec2 velocity) {
  return to_c(world->world.set_velocity(from_c(body), from_c(velocity)));
}

TpError tp_body_set_angular_velocity(TpWorld* world, TpBodyId body, TpReal angular_velocity) {
  return to_c(world->world.set_angular_velocity(from_c(body), from_c(angular_velocity)));
}

TpError tp_body_drive_to(TpWorld* world, TpBodyId body, TpPose target) {
  return to_c(world->world.drive_to(from_c(body), from_c(target)));
}

TpError tp_body_set_mass(TpWorld* world, TpBodyId body, const TpMassData* mass) {
  return to_c(world->world.set_mass(from_c(body), from_c(*mass)));
}

TpError tp_body_apply_torque(TpWorld* world, TpBodyId body, TpReal torque) {
  return to_c(world->world.apply_torque(from_c(body), from_c(torque)));
}

TpError tp_body_apply_angular_impulse(TpWorld* world, TpBodyId body, TpReal impulse) {
  return to_c(world->world.apply_angular_impulse(from_c(body), from_c(impulse)));
}

TpError tp_body_mass(const TpWorld* world, TpBodyId body, TpMassData* mass) {
  return give(world->world.mass(from_c(body)), mass);
}

TpError tp_body_reset_mass(TpWorld* world, TpBodyId body) { return to_c(world->world.reset_mass(from_c(body))); }

TpError tp_body_apply_force(TpWorld* world, TpBodyId body, TpVec2 force, const TpVec2* point) {
  if (point == nullptr) return to_c(world->world.apply_force(from_c(body), from_c(force)));
  return to_c(world->world.apply_force(from_c(body), from_c(force), from_c(*point)));
}

TpError tp_body_apply_impulse(TpWorld* world, TpBodyId body, TpVec2 impulse, const TpVec2* point) {
  if (point == nullptr) return to_c(world->world.apply_impulse(from_c(body), from_c(impulse)));
  return to_c(world->world.apply_impulse(from_c(body), from_c(impulse), from_c(*point)));
}

TpError tp_body_each_shape(const TpWorld* world, TpBodyId body, TpShapeVisitor visit, void* context) {
  return to_c(world->world.each_shape(from_c(body), relay_shape(visit, context)));
}

TpError tp_body_each_part(const TpWorld* world, TpBodyId body, TpPartVisitor visit, void* context) {
  return to_c(world->world.each_part(from_c(body), relay_report(visit, context)));
}

TpError tp_body_each_joint(const TpWorld* world, TpBodyId body, TpJointVisitor visit, void* context) {
  return to_c(world->world.each_joint(from_c(body), relay_state(visit, context)));
}

TpError tp_body_each_contact(const TpWorld* world, TpBodyId body, TpContactVisitor visit, void* context) {
  return to_c(world->world.each_contact(from_c(body), relay_report(visit, context)));
}

TpError tp_body_world_point(const TpWorld* world, TpBodyId body, TpVec2 local, TpVec2* result) {
  return give(world->world.world_point(from_c(body), from_c(local)), result);
}

TpError tp_body_local_point(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result) {
  return give(world->world.local_point(from_c(body), from_c(in_world)), result);
}

TpError tp_body_world_vector(const TpWorld* world, TpBodyId body, TpVec2 local, TpVec2* result) {
  return give(world->world.world_vector(from_c(body), from_c(local)), result);
}

TpError tp_body_local_vector(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result) {
  return give(world->world.local_vector(from_c(body), from_c(in_world)), result);
}

TpError tp_body_point_velocity(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result) {
  return give(world->world.point_velocity(from_c(body), from_c(in_world)), result);
}

TpError tp_body_set_user_pointer(TpWorld* world, TpBodyId body, void* pointer) {
  return to_c(world->world.set_user_pointer(from_c(body), pointer));
}

void* tp_body_user_pointer(const TpWorld* world, TpBodyId body) { return world->world.user_pointer(from_c(body)); }

TpError tp_body_drop_through(TpWorld* world, TpBodyId body, TpBool* dropped) {
  return give(world->world.drop_through(from_c(body)), dropped);
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
