// The C API's defaults, geometry and maths.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpSettings tp_default_settings() { return to_c(Settings{}); }

TpWorldDef tp_default_world_def() {
  TpWorldDef def{};
  def.settings = to_c(Settings{});
  def.direct_solver = &detail::direct_solver;
  return def;
}

TpWorldDef tp_console_world_def() {
  TpWorldDef def{};
  def.settings = to_c(Settings::console());
  return def;
}

TpBodyDef tp_default_body_def() { return to_c(BodyDef{}); }

TpShapeOptions tp_default_shape_options() { return to_c(ShapeOptions{}); }

TpJointDef tp_default_joint_def() { return to_c(JointDef{}); }

TpJointDef tp_joint_at(TpBodyId a, TpBodyId b, TpVec2 anchor) {
  return to_c(joint_at(from_c(a), from_c(b), from_c(anchor)));
}

TpQueryFilter tp_default_query_filter() { return to_c(QueryFilter{}); }

TpExplosion tp_default_explosion() { return to_c(Explosion{}); }

TpFluid tp_default_fluid() { return to_c(Fluid{}); }

TpGeometry tp_circle(TpReal radius) { return to_c(circle(from_c(radius))); }

TpGeometry tp_box(TpReal width, TpReal height) { return to_c(box({from_c(width), from_c(height)})); }

TpGeometry tp_capsule(TpVec2 a, TpVec2 b, TpReal radius) { return to_c(capsule(from_c(a), from_c(b), from_c(radius))); }

TpGeometry tp_segment(TpVec2 a, TpVec2 b) { return to_c(segment(from_c(a), from_c(b))); }

TpGeometry tp_polygon(const TpVec2* points, size_t count) {
  return to_c(polygon({reinterpret_cast<const Vec2*>(points), count}));
}

TpGeometry tp_chain(const TpVec2* points, size_t count, TpBool loop) {
  return to_c(chain({reinterpret_cast<const Vec2*>(points), count}, loop != 0));
}

TpGeometry tp_tile_grid(const unsigned char* tiles, unsigned columns, unsigned rows, TpVec2 tile_size) {
  return to_c(tile_grid({tiles, size_t{columns} * rows}, columns, from_c(tile_size)));
}

TpVec2 tp_vec2(TpReal x, TpReal y) { return {x, y}; }

TpReal tp_multiply(TpReal a, TpReal b) { return to_c(from_c(a) * from_c(b)); }

TpReal tp_divide(TpReal a, TpReal b) { return to_c(from_c(a) / from_c(b)); }

TpReal tp_square_root(TpReal value) { return to_c(square_root(from_c(value))); }

TpReal tp_length(TpVec2 vector) { return to_c(length(from_c(vector))); }

TpVec2 tp_direction_of(TpReal angle) { return to_c(direction_of(from_c(angle))); }

TpReal tp_angle_of(TpVec2 direction) { return to_c(angle_of(from_c(direction))); }

TpVec2 tp_to_world(TpPose pose, TpVec2 local_point) { return to_c(to_world(from_c(pose), from_c(local_point))); }

TpVec2 tp_to_local(TpPose pose, TpVec2 world_point) { return to_c(to_local(from_c(pose), from_c(world_point))); }

const char* tp_describe(TpError error) { return describe(enum_from_c<Error>(error)); }

const char* tp_phase_name(int phase) {
  return phase >= 0 && phase < phase_count ? name_of(static_cast<Phase>(phase)) : "";
}

TpJointDef tp_joint_between(TpBodyId a, TpVec2 in_a, TpBodyId b, TpVec2 in_b) {
  return to_c(joint_between(from_c(a), from_c(in_a), from_c(b), from_c(in_b)));
}

TpDebugView tp_default_debug_view() { return to_c(DebugView{}); }

TpVec2 tp_add(TpVec2 a, TpVec2 b) { return to_c(from_c(a) + from_c(b)); }

TpVec2 tp_subtract(TpVec2 a, TpVec2 b) { return to_c(from_c(a) - from_c(b)); }

TpVec2 tp_scale(TpVec2 vector, TpReal factor) { return to_c(from_c(vector) * from_c(factor)); }

TpReal tp_dot(TpVec2 a, TpVec2 b) { return to_c(dot(from_c(a), from_c(b))); }

TpReal tp_cross(TpVec2 a, TpVec2 b) { return to_c(cross(from_c(a), from_c(b))); }

TpVec2 tp_perpendicular(TpVec2 vector) { return to_c(perpendicular(from_c(vector))); }

TpVec2 tp_normalized(TpVec2 vector) { return to_c(normalized(from_c(vector))); }

TpEdgeSurface tp_default_edge_surface() { return to_c(EdgeSurface{}); }

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
