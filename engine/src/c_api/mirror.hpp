// Converts between the C API's structs and the C++ API's, field by field, so that neither layout binds the other.
#pragma once

#include "topple/topple.hpp"
#include "topple/topple_c.h"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

static_assert(sizeof(int) == 4, "The C API takes int and unsigned to have 32 bits");

/// An int that is no value of the enum must not wrap round to one.
template <class Enum> Enum enum_from_c(int value) { return static_cast<Enum>(value < 0 || value > 255 ? 255 : value); }

template <class To, class From> void copy(To& to, const From& from) {
  if constexpr (__is_enum(To)) {
    to = enum_from_c<To>(from);
  } else {
    to = static_cast<To>(from);
  }
}

/// For a clock, since some targets spell uint32_t as unsigned long.
template <class To, class From> void copy(To (*&to)(), From (*const& from)()) {
  to = reinterpret_cast<To (*)()>(reinterpret_cast<void (*)()>(from));
}

#if TOPPLE_FIXED
inline void copy(Real& to, const TpReal& from) { to = Real::from_raw(from); }
inline void copy(TpReal& to, const Real& from) { to = from.raw; }
inline Real from_c(TpReal value) { return Real::from_raw(value); }
inline TpReal to_c(Real value) { return value.raw; }
#else
inline Real from_c(TpReal value) { return value; }
inline TpReal to_c(Real value) { return value; }
#endif

inline TpError to_c(Error error) { return static_cast<TpError>(error); }
inline TpShapeType to_c(ShapeType type) { return static_cast<TpShapeType>(type); }
inline TpBool to_c(bool value) { return value ? 1 : 0; }
inline size_t to_c(size_t value) { return value; }

inline void copy(Span<const Vec2>& to, const TpPoints& from) {
  to = {reinterpret_cast<const Vec2*>(from.data), from.size};
}
inline void copy(TpPoints& to, const Span<const Vec2>& from) {
  to = {reinterpret_cast<const TpVec2*>(from.data), from.size};
}
inline void copy(Span<const uint8_t>& to, const TpTiles& from) { to = {from.data, from.size}; }
inline void copy(TpTiles& to, const Span<const uint8_t>& from) { to = {from.data, from.size}; }

#define TOPPLE_MIRROR(Name, ...)                                    \
  inline void copy(Name& to, const Tp##Name& from) { __VA_ARGS__; } \
  inline void copy(Tp##Name& to, const Name& from) { __VA_ARGS__; } \
  inline Name from_c(const Tp##Name& from) {                        \
    Name to;                                                        \
    copy(to, from);                                                 \
    return to;                                                      \
  }                                                                 \
  inline Tp##Name to_c(const Name& from) {                          \
    Tp##Name to;                                                    \
    copy(to, from);                                                 \
    return to;                                                      \
  }
#define TP_FIELD(name) copy(to.name, from.name)
#define TP_ARRAY(name) \
  for (size_t i = 0; i < sizeof to.name / sizeof to.name[0]; ++i) copy(to.name[i], from.name[i])

TOPPLE_MIRROR(BodyId, TP_FIELD(index), TP_FIELD(generation))
TOPPLE_MIRROR(ShapeId, TP_FIELD(index), TP_FIELD(generation))
TOPPLE_MIRROR(JointId, TP_FIELD(index), TP_FIELD(generation))
TOPPLE_MIRROR(Vec2, TP_FIELD(x), TP_FIELD(y))
TOPPLE_MIRROR(Aabb, TP_FIELD(lower), TP_FIELD(upper))
TOPPLE_MIRROR(Pose, TP_FIELD(position), TP_FIELD(angle))
TOPPLE_MIRROR(Settings, TP_FIELD(gravity), TP_FIELD(hertz), TP_FIELD(substeps), TP_FIELD(velocity_iterations),
              TP_FIELD(position_iterations), TP_FIELD(linear_damping), TP_FIELD(angular_damping),
              TP_FIELD(restitution_threshold), TP_FIELD(hit_threshold), TP_FIELD(max_speed), TP_FIELD(sleep),
              TP_FIELD(continuous), TP_FIELD(warm_start), TP_FIELD(precise), TP_FIELD(max_substeps))
TOPPLE_MIRROR(Capacity, TP_FIELD(bodies), TP_FIELD(shapes), TP_FIELD(vertices), TP_FIELD(joints), TP_FIELD(pairs),
              TP_FIELD(contacts), TP_FIELD(events), TP_FIELD(materials))
TOPPLE_MIRROR(Allocator, TP_FIELD(allocate), TP_FIELD(release), TP_FIELD(context))
TOPPLE_MIRROR(Scheduler, TP_FIELD(run), TP_FIELD(context), TP_FIELD(workers), TP_FIELD(clock))
TOPPLE_MIRROR(Stats, TP_FIELD(bodies), TP_FIELD(awake_bodies), TP_FIELD(shapes), TP_FIELD(joints), TP_FIELD(pairs),
              TP_FIELD(contacts), TP_FIELD(colors), TP_FIELD(direct_bodies), TP_FIELD(dropped_pairs),
              TP_FIELD(dropped_contacts), TP_FIELD(dropped_events), TP_FIELD(memory_bytes), TP_FIELD(peak_memory_bytes),
              TP_FIELD(instruction_set), TP_FIELD(overflowed), TP_FIELD(overflow_body), TP_FIELD(most_substeps);
              TP_ARRAY(ticks))
TOPPLE_MIRROR(PoolUsage, TP_FIELD(name), TP_FIELD(used_bytes), TP_FIELD(reserved_bytes))
TOPPLE_MIRROR(TreeNode, TP_FIELD(tree), TP_FIELD(box), TP_FIELD(depth), TP_FIELD(leaf))
TOPPLE_MIRROR(BodyOptions, TP_FIELD(linear_damping), TP_FIELD(angular_damping), TP_FIELD(gravity_scale),
              TP_FIELD(max_speed), TP_FIELD(max_angular_speed), TP_FIELD(fixed_rotation), TP_FIELD(lock_x),
              TP_FIELD(lock_y), TP_FIELD(bullet), TP_FIELD(can_sleep), TP_FIELD(user_data))
TOPPLE_MIRROR(BodyDef, TP_FIELD(type), TP_FIELD(position), TP_FIELD(angle), TP_FIELD(velocity),
              TP_FIELD(angular_velocity), TP_FIELD(awake), TP_FIELD(enabled), TP_FIELD(options))
TOPPLE_MIRROR(BodyState, TP_FIELD(position), TP_FIELD(angle), TP_FIELD(rotation), TP_FIELD(center), TP_FIELD(velocity),
              TP_FIELD(angular_velocity), TP_FIELD(sleep_progress), TP_FIELD(type), TP_FIELD(awake), TP_FIELD(enabled),
              TP_FIELD(direct), TP_FIELD(user_data), TP_FIELD(substeps), TP_FIELD(effort_reason))
TOPPLE_MIRROR(MassData, TP_FIELD(mass), TP_FIELD(center), TP_FIELD(inertia))
TOPPLE_MIRROR(Explosion, TP_FIELD(center), TP_FIELD(radius), TP_FIELD(falloff), TP_FIELD(impulse_per_length),
              TP_FIELD(mask))
TOPPLE_MIRROR(Fluid, TP_FIELD(region), TP_FIELD(density), TP_FIELD(linear_drag), TP_FIELD(angular_drag), TP_FIELD(flow),
              TP_FIELD(mask))
TOPPLE_MIRROR(Geometry, TP_FIELD(type), TP_FIELD(radius), TP_FIELD(a), TP_FIELD(b), TP_FIELD(angle), TP_FIELD(points),
              TP_FIELD(loop), TP_FIELD(tiles), TP_FIELD(columns))
TOPPLE_MIRROR(Filter, TP_FIELD(category), TP_FIELD(mask), TP_FIELD(group))
TOPPLE_MIRROR(ShapeOptions, TP_FIELD(density), TP_FIELD(friction), TP_FIELD(restitution), TP_FIELD(rolling_resistance),
              TP_FIELD(surface_speed), TP_FIELD(one_way), TP_FIELD(filter), TP_FIELD(sensor), TP_FIELD(contact_events),
              TP_FIELD(hooks), TP_FIELD(user_data))
TOPPLE_MIRROR(Part, TP_FIELD(shape), TP_FIELD(body), TP_FIELD(sensor), TP_FIELD(radius), TP_FIELD(count);
              TP_ARRAY(points))
TOPPLE_MIRROR(Limit, TP_FIELD(enabled), TP_FIELD(lower), TP_FIELD(upper))
TOPPLE_MIRROR(Motor, TP_FIELD(enabled), TP_FIELD(speed), TP_FIELD(max_force))
TOPPLE_MIRROR(Spring, TP_FIELD(enabled), TP_FIELD(hertz), TP_FIELD(damping_ratio))
TOPPLE_MIRROR(JointOptions, TP_FIELD(limit), TP_FIELD(motor), TP_FIELD(spring), TP_FIELD(rest), TP_FIELD(target),
              TP_FIELD(target_angle), TP_FIELD(target_velocity), TP_FIELD(target_angular_velocity), TP_FIELD(max_force),
              TP_FIELD(max_torque), TP_FIELD(break_force), TP_FIELD(break_torque), TP_FIELD(collide),
              TP_FIELD(user_data))
TOPPLE_MIRROR(JointDef, TP_FIELD(body_a), TP_FIELD(body_b), TP_FIELD(anchor_a), TP_FIELD(anchor_b), TP_FIELD(axis),
              TP_FIELD(start_angle), TP_FIELD(ground_a), TP_FIELD(ground_b), TP_FIELD(ratio), TP_FIELD(joint_a),
              TP_FIELD(joint_b), TP_FIELD(options))
TOPPLE_MIRROR(JointState, TP_FIELD(type), TP_FIELD(body_a), TP_FIELD(body_b), TP_FIELD(anchor_a), TP_FIELD(anchor_b),
              TP_FIELD(axis), TP_FIELD(ground_a), TP_FIELD(ground_b), TP_FIELD(angle), TP_FIELD(translation),
              TP_FIELD(force), TP_FIELD(torque), TP_FIELD(error))
TOPPLE_MIRROR(ContactPoint, TP_FIELD(position), TP_FIELD(separation), TP_FIELD(impulse))
TOPPLE_MIRROR(ContactState, TP_FIELD(shape_a), TP_FIELD(shape_b), TP_FIELD(body_a), TP_FIELD(body_b), TP_FIELD(normal),
              TP_FIELD(count), TP_FIELD(friction_impulse), TP_FIELD(awake);
              TP_ARRAY(points))
TOPPLE_MIRROR(ContactChange, TP_FIELD(enabled), TP_FIELD(friction), TP_FIELD(restitution), TP_FIELD(surface_speed))
TOPPLE_MIRROR(Event, TP_FIELD(type), TP_FIELD(body_a), TP_FIELD(body_b), TP_FIELD(shape_a), TP_FIELD(shape_b),
              TP_FIELD(joint), TP_FIELD(user_data_a), TP_FIELD(user_data_b), TP_FIELD(point), TP_FIELD(normal),
              TP_FIELD(speed), TP_FIELD(impulse))
TOPPLE_MIRROR(QueryFilter, TP_FIELD(category), TP_FIELD(mask), TP_FIELD(sensors), TP_FIELD(ignore))
TOPPLE_MIRROR(CastHit, TP_FIELD(shape), TP_FIELD(body), TP_FIELD(point), TP_FIELD(normal), TP_FIELD(fraction))
TOPPLE_MIRROR(Distance, TP_FIELD(distance), TP_FIELD(point_a), TP_FIELD(point_b))
TOPPLE_MIRROR(CharacterOptions, TP_FIELD(radius), TP_FIELD(height), TP_FIELD(max_slope), TP_FIELD(step_height),
              TP_FIELD(snap_distance), TP_FIELD(acceleration), TP_FIELD(air_acceleration), TP_FIELD(gravity_scale),
              TP_FIELD(max_fall_speed), TP_FIELD(mass), TP_FIELD(push_force), TP_FIELD(filter))
TOPPLE_MIRROR(CharacterInput, TP_FIELD(run), TP_FIELD(jump), TP_FIELD(drop))
TOPPLE_MIRROR(Character, TP_FIELD(options), TP_FIELD(position), TP_FIELD(velocity), TP_FIELD(body), TP_FIELD(grounded),
              TP_FIELD(hit_wall), TP_FIELD(hit_ceiling), TP_FIELD(ground), TP_FIELD(ground_normal),
              TP_FIELD(ground_velocity), TP_FIELD(wall), TP_FIELD(wall_normal), TP_FIELD(ceiling), TP_FIELD(drift),
              TP_FIELD(feet_in_body))

#undef TP_ARRAY
#undef TP_FIELD
#undef TOPPLE_MIRROR

/// What a NULL argument stands for is the C++ default.
template <class C> auto from_c_or_default(const C* value) {
  return value != nullptr ? from_c(*value) : decltype(from_c(*value)){};
}

template <class T, class C> TpError give(const Result<T>& result, C* out) {
  if (out != nullptr) *out = to_c(result.value);
  return to_c(result.error);
}

}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
