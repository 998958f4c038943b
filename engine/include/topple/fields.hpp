// One table for each struct of the API, with a row for each field, in the struct's order. The C API, the conversion of
// units and saved worlds are made from these tables. Those of `Settings`, `BodyOptions` and `ShapeOptions` also make
// the keys of scene files, their schema, packed scenes and the testbed's inspector. A game need not include this file.
//
// A table is a macro that calls `F(name, dimension, more...)` for each row; `more` sets members of `FieldInfo`.
#pragma once

#include "topple/common.hpp"

namespace topple {

/// The layout that `World::save` writes. A new field of a saved struct raises it, and names it as its `since`.
inline constexpr uint32_t saved_version = 3;

/// How a value changes with the units of length and mass. Time has one unit, so a speed counts as a length.
enum class Dimension : uint8_t {
  none,
  length,
  mass,
  force,        ///< Also an impulse.
  torque,       ///< Also an angular impulse, an inertia or an energy.
  density,      ///< Mass over area.
  coordinate,   ///< A joint's: a length or an angle.
  motor_speed,  ///< A joint's: along a line or round a point.
  motor_force,  ///< A joint's: a force or a torque.
  nested,       ///< A struct with a table of its own.
};

/// The section in which tools list a setting.
enum class FieldGroup : uint8_t { world, solver, motion };

struct FieldInfo {
  const char* name = "";
  Dimension dimension = Dimension::none;
  const char* unit = "";
  const char* help = "";                         ///< A packed scene holds the fields that have one.
  double lowest = -1e12, highest = 1e12;         ///< What a scene may hold, in metres.
  double slider_lowest = 0, slider_highest = 1;  ///< The usual values.
  FieldGroup group = FieldGroup::motion;
  uint32_t since = 1;  ///< The first version of saved worlds that holds it, or 0 if none does.
};

}  // namespace topple

#define TOPPLE_FIELD_INFO(field, its_dimension, ...) \
  (::topple::FieldInfo{.name = #field, .dimension = ::topple::Dimension::its_dimension, __VA_ARGS__})

// clang-format off
#define TOPPLE_SETTINGS_FIELDS(F) \
  F(gravity, length, .unit = "m/s²", .help = "The acceleration of every body, times its gravity scale.", \
    .lowest = -10000, .highest = 10000, .slider_lowest = -30, .slider_highest = 30, .group = FieldGroup::world) \
  F(hertz, none, .unit = "1/s", .help = "Steps per second. More are more accurate, and cost in proportion.", \
    .lowest = 1, .highest = 10000, .slider_lowest = 10, .slider_highest = 240, .group = FieldGroup::world) \
  F(substeps, none, \
    .help = "Times per step that bodies are moved. The best cure for soft stacks and stretching joints.", \
    .lowest = 1, .highest = 64, .slider_lowest = 1, .slider_highest = 16, .group = FieldGroup::solver) \
  F(velocity_iterations, none, .help = "Passes over the contacts and joints in each sub-step.", \
    .lowest = 1, .highest = 256, .slider_lowest = 1, .slider_highest = 16, .group = FieldGroup::solver) \
  F(position_iterations, none, .help = "Passes per step that remove overlap and joint error without adding speed.", \
    .lowest = 0, .highest = 256, .slider_highest = 16, .group = FieldGroup::solver) \
  F(linear_damping, none, .unit = "1/s", .help = "Added to each body's own. Speed falls as exp(-d t).", \
    .lowest = 0, .highest = 10000, .slider_highest = 5) \
  F(angular_damping, none, .unit = "1/s", .help = "Added to each body's own. Spin falls as exp(-d t).", \
    .lowest = 0, .highest = 10000, .slider_highest = 5) \
  F(restitution_threshold, length, .unit = "m/s", .help = "Slower impacts do not bounce.", \
    .lowest = 0, .highest = 10000, .slider_highest = 5) \
  F(hit_threshold, length, .unit = "m/s", .help = "Slower impacts raise no hit event.", \
    .lowest = 0, .highest = 10000, .slider_highest = 10) \
  F(max_speed, length, .unit = "m/s", .help = "No body goes faster. At most 1,000 in fixed point.", \
    .lowest = 0.001, .highest = 1e6, .slider_lowest = 1, .slider_highest = 1000) \
  F(sleep, none, .help = "Islands that have come to rest are left out of the step until disturbed.") \
  F(continuous, none, .help = "Looks ahead along each quick body's path, so that it cannot tunnel.") \
  F(warm_start, none, .help = "Starts each step from the last one's impulses. Stacks need it.") \
  F(precise, none, .help = "Gives an island more sub-steps while its measured error calls for them.", \
    .group = FieldGroup::solver) \
  F(max_substeps, none, .help = "The most sub-steps that 'precise' gives an island. It bounds the cost of a step.", \
    .lowest = 1, .highest = 255, .slider_lowest = 1, .slider_highest = 255, .group = FieldGroup::solver, .since = 2) \
  F(units_per_metre, none, .help = "For a scene drawn in pixels: how many make a metre. Built-in lengths follow it.", \
    .lowest = 0.001, .highest = 10000, .slider_lowest = 1, .slider_highest = 128, .group = FieldGroup::world, \
    .since = 3) \
  F(sleep_threshold, length, .unit = "m/s", .help = "A body may sleep once no part of it moves faster.", \
    .lowest = 0.0001, .highest = 1000, .slider_lowest = 0.001, .slider_highest = 0.5, .since = 3)

#define TOPPLE_BODY_OPTIONS_FIELDS(F) \
  F(linear_damping, none, .unit = "1/s", .help = "Speed falls as exp(-damping x time).", .lowest = 0) \
  F(angular_damping, none, .unit = "1/s", .help = "Spin falls as exp(-damping x time).", .lowest = 0) \
  F(gravity_scale, none, .help = "Multiplies the world's gravity.", .lowest = -1000, .highest = 1000) \
  F(max_speed, length, .unit = "m/s", .help = "The world's limit holds too.", .lowest = 0, .slider_highest = 10) \
  F(max_angular_speed, none, .unit = "rad/s", .help = "The body spins no faster.", .lowest = 0, \
    .slider_highest = 6.283185307179586) \
  F(fixed_rotation, none, .help = "Keeps the body from being turned.") \
  F(lock_x, none, .help = "Keeps the centre of mass from moving along x.") \
  F(lock_y, none, .help = "Keeps the centre of mass from moving along y.") \
  F(bullet, none, .help = "Continuous collision against dynamic bodies too.") \
  F(can_sleep, none, .help = "Whether the body may fall asleep.") \
  F(user_data, none) \
  F(sleep_threshold, length, .unit = "m/s", .help = "In place of the world's; 0 takes the world's.", .lowest = 0, \
    .since = 3)

#define TOPPLE_SHAPE_OPTIONS_FIELDS(F) \
  F(density, density, .unit = "kg/m²", .help = "Mass for each unit of area.", .lowest = 0) \
  F(friction, none, .help = "A pair uses the geometric mean.", .lowest = 0) \
  F(restitution, none, .help = "Bounce, from 0 to 1. A pair uses the larger.", .lowest = 0) \
  F(rolling_resistance, none, .help = "Torque = this x radius x normal force. A pair uses the larger.", .lowest = 0, \
    .slider_highest = 0.4) \
  F(surface_speed, length, .unit = "m/s", .help = "Positive carries what lies on top towards +x.", \
    .slider_highest = 4) \
  F(one_way, none, .help = "If not zero: the direction, in the body's frame, in which things pass through.") \
  F(filter, nested) \
  F(sensor, none, .help = "Reports overlaps and does not collide.") \
  F(contact_events, none, .help = "Raises begin, end and hit events.") \
  F(hooks, none) F(user_data, none)

#define TOPPLE_FILTER_FIELDS(F) \
  F(category, none, .help = "32 bits. Two shapes collide if each one's category is in the other's mask.") \
  F(mask, none, .help = "32 bits: the categories that the shape collides with.") \
  F(group, none, .help = "Shapes of one positive group always collide, of one negative group never.")

#define TOPPLE_LIMIT_FIELDS(F) F(enabled, none) F(lower, coordinate) F(upper, coordinate)
#define TOPPLE_MOTOR_FIELDS(F) F(enabled, none) F(speed, motor_speed) F(max_force, motor_force)
#define TOPPLE_SPRING_FIELDS(F) F(enabled, none) F(hertz, none) F(damping_ratio, none)
#define TOPPLE_JOINT_OPTIONS_FIELDS(F) \
  F(limit, nested) F(motor, nested) F(spring, nested) F(rest, coordinate) F(target, length) F(target_angle, none) \
  F(target_velocity, length) F(target_angular_velocity, none) F(max_force, force) F(max_torque, torque) \
  F(break_force, force) F(break_torque, torque) F(collide, none) F(user_data, none) \
  F(linear_spring, nested, .since = 3)
#define TOPPLE_JOINT_DEF_FIELDS(F) \
  F(body_a, none) F(body_b, none) F(anchor_a, length) F(anchor_b, length) F(axis, none) F(start_angle, none) \
  F(ground_a, length) F(ground_b, length) F(ratio, none) F(joint_a, none) F(joint_b, none) F(options, nested) \
  F(local, none) F(reference_angle, none)
#define TOPPLE_LOCAL_ANCHORS_FIELDS(F) F(anchor_a, length) F(anchor_b, length) F(axis, none) F(reference_angle, none)
#define TOPPLE_JOINT_STATE_FIELDS(F) \
  F(type, none) F(body_a, none) F(body_b, none) F(anchor_a, length) F(anchor_b, length) F(axis, none) \
  F(ground_a, length) F(ground_b, length) F(angle, none) F(translation, length) F(force, force) F(torque, torque) \
  F(error, length)

#define TOPPLE_AABB_FIELDS(F) F(lower, length) F(upper, length)
#define TOPPLE_POSE_FIELDS(F) F(position, length) F(angle, none)
#define TOPPLE_BODY_DEF_FIELDS(F) \
  F(type, none) F(position, length) F(angle, none) F(velocity, length) F(angular_velocity, none) F(awake, none) \
  F(enabled, none) F(options, nested)
#define TOPPLE_BODY_STATE_FIELDS(F) \
  F(position, length) F(angle, none) F(rotation, none) F(center, length) F(velocity, length) \
  F(angular_velocity, none) F(sleep_progress, none) F(type, none) F(awake, none) F(enabled, none) F(direct, none) \
  F(user_data, none) F(substeps, none) F(effort_reason, none)
#define TOPPLE_MASS_DATA_FIELDS(F) F(mass, mass) F(center, length) F(inertia, torque)
#define TOPPLE_EXPLOSION_FIELDS(F) \
  F(center, length) F(radius, length) F(falloff, length) F(impulse_per_length, mass) F(mask, none)
#define TOPPLE_FLUID_FIELDS(F) \
  F(region, nested) F(density, density) F(linear_drag, none) F(angular_drag, none) F(flow, length) F(mask, none)

#define TOPPLE_EDGE_SURFACE_FIELDS(F) \
  F(friction, none) F(restitution, none) F(rolling_resistance, none) F(surface_speed, length)
// The geometry only refers to its points and surfaces, so whoever reads them converts them.
#define TOPPLE_GEOMETRY_FIELDS(F) \
  F(type, none) F(radius, length) F(a, length) F(b, length) F(angle, none) F(points, none) F(loop, none) \
  F(tiles, none) F(columns, none) F(one_sided, none) F(surfaces, none)
#define TOPPLE_PART_FIELDS(F) \
  F(shape, none) F(body, none) F(sensor, none) F(radius, length) F(count, none) F(points, length)

#define TOPPLE_CONTACT_POINT_FIELDS(F) F(position, length) F(separation, length) F(impulse, force)
#define TOPPLE_CONTACT_STATE_FIELDS(F) \
  F(shape_a, none) F(shape_b, none) F(body_a, none) F(body_b, none) F(normal, none) F(count, none) F(points, nested) \
  F(friction_impulse, force) F(awake, none)
#define TOPPLE_CONTACT_CHANGE_FIELDS(F) \
  F(enabled, none) F(friction, none) F(restitution, none) F(surface_speed, length) F(report, none)
#define TOPPLE_EVENT_FIELDS(F) \
  F(type, none) F(body_a, none) F(body_b, none) F(shape_a, none) F(shape_b, none) F(joint, none) \
  F(user_data_a, none) F(user_data_b, none) F(point, length) F(normal, none) F(speed, length) F(impulse, force) \
  F(shape_user_data_a, none, .since = 3) F(shape_user_data_b, none, .since = 3) F(joint_user_data, none, .since = 3) \
  F(force, force, .since = 3) F(torque, torque, .since = 3)

#define TOPPLE_QUERY_FILTER_FIELDS(F) F(category, none) F(mask, none) F(sensors, none) F(ignore, none)
#define TOPPLE_CAST_HIT_FIELDS(F) F(shape, none) F(body, none) F(point, length) F(normal, none) F(fraction, none)
#define TOPPLE_DISTANCE_FIELDS(F) F(distance, length) F(point_a, length) F(point_b, length)
#define TOPPLE_TREE_NODE_FIELDS(F) F(tree, none) F(box, nested) F(depth, none) F(leaf, none)
#define TOPPLE_DEBUG_VIEW_FIELDS(F) F(layers, none) F(region, nested) F(marker_size, length) F(lines_only, none)
#define TOPPLE_DEBUG_SHAPE_FIELDS(F) \
  F(type, none) F(layer, none) F(color, none) F(count, none) F(points, length) F(radius, length) F(body, none) \
  F(shape, none) F(joint, none) F(number, none) F(role, none) F(tree, none) F(other_body, none) F(separation, length) \
  F(impulse, force) F(force, force)

#define TOPPLE_CHARACTER_OPTIONS_FIELDS(F) \
  F(radius, length) F(height, length) F(max_slope, none) F(step_height, length) F(snap_distance, length) \
  F(acceleration, length) F(air_acceleration, length) F(gravity_scale, none) F(max_fall_speed, length) F(mass, mass) \
  F(push_force, force) F(filter, nested)
#define TOPPLE_CHARACTER_INPUT_FIELDS(F) F(run, length) F(jump, length) F(drop, none)
#define TOPPLE_CHARACTER_FIELDS(F) \
  F(options, nested) F(position, length) F(velocity, length) F(body, none) F(grounded, none) F(hit_wall, none) \
  F(hit_ceiling, none) F(ground, none) F(ground_normal, none) F(ground_velocity, length) F(wall, none) \
  F(wall_normal, none) F(ceiling, none) F(drift, length) F(feet_in_body, length)

#define TOPPLE_CAPACITY_FIELDS(F) \
  F(bodies, none) F(shapes, none) F(vertices, none) F(joints, none) F(pairs, none) F(contacts, none) F(events, none) \
  F(materials, none) F(user_pointers, none)
#define TOPPLE_ALLOCATOR_FIELDS(F) F(allocate, none) F(release, none) F(context, none)
#define TOPPLE_SCHEDULER_FIELDS(F) F(run, none) F(context, none) F(workers, none) F(clock, none)
#define TOPPLE_POOL_USAGE_FIELDS(F) F(name, none) F(used_bytes, none) F(reserved_bytes, none)
#define TOPPLE_STATS_FIELDS(F) \
  F(bodies, none) F(awake_bodies, none) F(shapes, none) F(joints, none) F(pairs, none) F(contacts, none) \
  F(colors, none) F(direct_bodies, none) F(dropped_pairs, none) F(dropped_contacts, none) F(dropped_events, none) \
  F(memory_bytes, none) F(peak_memory_bytes, none) F(ticks, none) F(instruction_set, none) F(overflowed, none) \
  F(overflow_body, none) F(most_substeps, none)

/// Calls `S(struct, table)` for each struct, after those that it holds.
#define TOPPLE_STRUCTS(S) \
  S(Aabb, TOPPLE_AABB_FIELDS) S(Pose, TOPPLE_POSE_FIELDS) S(Settings, TOPPLE_SETTINGS_FIELDS) \
  S(BodyOptions, TOPPLE_BODY_OPTIONS_FIELDS) S(BodyDef, TOPPLE_BODY_DEF_FIELDS) \
  S(BodyState, TOPPLE_BODY_STATE_FIELDS) S(MassData, TOPPLE_MASS_DATA_FIELDS) S(Explosion, TOPPLE_EXPLOSION_FIELDS) \
  S(Fluid, TOPPLE_FLUID_FIELDS) S(Geometry, TOPPLE_GEOMETRY_FIELDS) S(Filter, TOPPLE_FILTER_FIELDS) \
  S(ShapeOptions, TOPPLE_SHAPE_OPTIONS_FIELDS) S(Part, TOPPLE_PART_FIELDS) S(Limit, TOPPLE_LIMIT_FIELDS) \
  S(Motor, TOPPLE_MOTOR_FIELDS) S(Spring, TOPPLE_SPRING_FIELDS) S(JointOptions, TOPPLE_JOINT_OPTIONS_FIELDS) \
  S(JointDef, TOPPLE_JOINT_DEF_FIELDS) S(JointState, TOPPLE_JOINT_STATE_FIELDS) \
  S(ContactPoint, TOPPLE_CONTACT_POINT_FIELDS) S(ContactState, TOPPLE_CONTACT_STATE_FIELDS) \
  S(ContactChange, TOPPLE_CONTACT_CHANGE_FIELDS) S(Event, TOPPLE_EVENT_FIELDS) \
  S(QueryFilter, TOPPLE_QUERY_FILTER_FIELDS) S(CastHit, TOPPLE_CAST_HIT_FIELDS) S(Distance, TOPPLE_DISTANCE_FIELDS) \
  S(TreeNode, TOPPLE_TREE_NODE_FIELDS) S(CharacterOptions, TOPPLE_CHARACTER_OPTIONS_FIELDS) \
  S(CharacterInput, TOPPLE_CHARACTER_INPUT_FIELDS) S(Character, TOPPLE_CHARACTER_FIELDS) \
  S(Capacity, TOPPLE_CAPACITY_FIELDS) S(Allocator, TOPPLE_ALLOCATOR_FIELDS) S(Scheduler, TOPPLE_SCHEDULER_FIELDS) \
  S(PoolUsage, TOPPLE_POOL_USAGE_FIELDS) S(Stats, TOPPLE_STATS_FIELDS) S(LocalAnchors, TOPPLE_LOCAL_ANCHORS_FIELDS) \
  S(DebugView, TOPPLE_DEBUG_VIEW_FIELDS) S(DebugShape, TOPPLE_DEBUG_SHAPE_FIELDS) \
  S(EdgeSurface, TOPPLE_EDGE_SURFACE_FIELDS)
// clang-format on
