/* Topple's C API, in C89. This is the one header that a C game includes; define TOPPLE_FIXED as 1 first for fixed
 * point. Each call does what the C++ call of like name in world.hpp does.
 *
 * A call that can fail returns a TpError and puts its result in its last argument, which may be NULL. After an error
 * that result holds the type's defaults, such as a handle that names nothing. Options, filters and points marked
 * "or NULL" may be left out; every other pointer must be valid. */
#ifndef TOPPLE_C_H
#define TOPPLE_C_H

#include "topple/c/types.h"

TOPPLE_C_BEGIN

/* ---- Defaults and geometry */

TpSettings tp_default_settings(void);
TpWorldDef tp_default_world_def(void);
/* The cheap settings for old machines, which never add sub-steps. */
TpWorldDef tp_console_world_def(void);
TpBodyDef tp_default_body_def(void);
TpShapeOptions tp_default_shape_options(void);
TpEdgeSurface tp_default_edge_surface(void);
TpJointDef tp_default_joint_def(void);
TpJointDef tp_joint_at(TpBodyId a, TpBodyId b, TpVec2 anchor);
TpJointDef tp_joint_between(TpBodyId a, TpVec2 in_a, TpBodyId b, TpVec2 in_b);
TpQueryFilter tp_default_query_filter(void);
TpExplosion tp_default_explosion(void);
TpFluid tp_default_fluid(void);
TpDebugView tp_default_debug_view(void);

/* A geometry only refers to its points or tiles. A box's centre is `a`; `angle` turns it and `radius` rounds it. */
TpGeometry tp_circle(TpReal radius);
TpGeometry tp_box(TpReal width, TpReal height);
TpGeometry tp_capsule(TpVec2 a, TpVec2 b, TpReal radius);
TpGeometry tp_segment(TpVec2 a, TpVec2 b);
TpGeometry tp_polygon(const TpVec2* points, size_t count);
TpGeometry tp_chain(const TpVec2* points, size_t count, TpBool loop);
TpGeometry tp_tile_grid(const unsigned char* tiles, unsigned columns, unsigned rows, TpVec2 tile_size);

/* ---- Maths that gives the same bits on every machine. Sums and comparisons are C's own. */

TpVec2 tp_vec2(TpReal x, TpReal y);
TpVec2 tp_add(TpVec2 a, TpVec2 b);
TpVec2 tp_subtract(TpVec2 a, TpVec2 b);
TpVec2 tp_scale(TpVec2 vector, TpReal factor);
TpReal tp_dot(TpVec2 a, TpVec2 b);
TpReal tp_cross(TpVec2 a, TpVec2 b);
TpVec2 tp_perpendicular(TpVec2 vector);
TpVec2 tp_normalized(TpVec2 vector);
TpReal tp_multiply(TpReal a, TpReal b);
TpReal tp_divide(TpReal a, TpReal b);
TpReal tp_square_root(TpReal value);
TpReal tp_length(TpVec2 vector);
TpVec2 tp_direction_of(TpReal angle);
TpReal tp_angle_of(TpVec2 direction);
TpVec2 tp_to_world(TpPose pose, TpVec2 local_point);
TpVec2 tp_to_local(TpPose pose, TpVec2 world_point);

/* ---- The world */

const char* tp_describe(TpError error);
const char* tp_phase_name(int phase);
size_t tp_world_bytes_needed(const TpCapacity* capacity);
TpError tp_world_create(const TpWorldDef* def, TpWorld** world);
void tp_world_destroy(TpWorld* world /* or NULL */);
TpError tp_world_step(TpWorld* world);
TpError tp_world_step_by(TpWorld* world, TpReal seconds);
unsigned tp_world_step_count(const TpWorld* world);
TpSettings tp_world_settings(const TpWorld* world);
TpError tp_world_set_settings(TpWorld* world, const TpSettings* settings);
TpError tp_world_set_units_per_metre(TpWorld* world, TpReal units);
void tp_world_set_scheduler(TpWorld* world, const TpScheduler* scheduler /* or NULL */);
void tp_world_set_simd(TpWorld* world, TpSimd simd);
void tp_world_set_clock(TpWorld* world, unsigned (*read_clock)(void) /* or NULL */);
void tp_world_set_hooks(TpWorld* world, const TpHooks* hooks /* or NULL */);
size_t tp_world_event_count(const TpWorld* world);
TpError tp_world_event(const TpWorld* world, size_t index, TpEvent* event);
TpError tp_world_explode(TpWorld* world, const TpExplosion* explosion);
TpError tp_world_apply_fluid(TpWorld* world, const TpFluid* fluid);
TpStats tp_world_stats(const TpWorld* world);
TpCapacity tp_world_capacity_used(const TpWorld* world);
TpHash tp_world_hash(const TpWorld* world);
TpHash tp_world_checksum(const TpWorld* world);
TpError tp_world_debug_draw(const TpWorld* world, const TpDebugView* view /* or NULL */, TpDebugVisitor draw,
                            void* context);
const char* tp_world_check(const TpWorld* world);

void tp_world_each_body(const TpWorld* world, TpBodyVisitor visit, void* context);
void tp_world_each_moved_body(const TpWorld* world, TpBodyVisitor visit, void* context);
void tp_world_each_joint(const TpWorld* world, TpJointVisitor visit, void* context);
void tp_world_each_contact(const TpWorld* world, TpContactVisitor visit, void* context);
void tp_world_each_tree_node(const TpWorld* world, TpTreeNodeVisitor visit, void* context);
void tp_world_each_island_member(const TpWorld* world, TpIslandVisitor visit, void* context);
void tp_world_each_pool(const TpWorld* world, TpPoolVisitor visit, void* context);

size_t tp_world_snapshot_size(const TpWorld* world);
TpError tp_world_snapshot(const TpWorld* world, void* buffer, size_t size, size_t* written);
TpError tp_world_restore(TpWorld* world, const void* snapshot, size_t size);
TpError tp_world_changes_size(const TpWorld* world, const void* base, size_t base_size, size_t* size);
TpError tp_world_snapshot_changes(const TpWorld* world, const void* base, size_t base_size, void* buffer, size_t size,
                                  size_t* written);
TpError tp_world_restore_changes(TpWorld* world, const void* base, size_t base_size, const void* changes, size_t size);
size_t tp_world_saved_size(const TpWorld* world);
TpError tp_world_save(const TpWorld* world, void* buffer, size_t size, size_t* written);
TpError tp_world_load(TpWorld* world, const void* saved, size_t size);

/* ---- Only in builds for a machine with a heap and threads */

TpAllocator tp_heap_allocator(void);
TpError tp_world_create_on_heap(const TpSettings* settings /* or NULL */, TpWorld** world);
TpThreadPool* tp_thread_pool_create(int threads);
void tp_thread_pool_destroy(TpThreadPool* pool /* or NULL */);
TpScheduler tp_thread_pool_scheduler(const TpThreadPool* pool);

/* ---- Bodies */

TpError tp_body_create(TpWorld* world, const TpBodyDef* def, TpBodyId* body);
TpError tp_body_destroy(TpWorld* world, TpBodyId body);
TpBool tp_body_exists(const TpWorld* world, TpBodyId body);
TpError tp_body_state(const TpWorld* world, TpBodyId body, TpBodyState* state);
TpError tp_body_options(const TpWorld* world, TpBodyId body, TpBodyOptions* options);
TpError tp_body_set_options(TpWorld* world, TpBodyId body, const TpBodyOptions* options);
TpError tp_body_set_user_pointer(TpWorld* world, TpBodyId body, void* pointer);
void* tp_body_user_pointer(const TpWorld* world, TpBodyId body);
TpError tp_body_set_type(TpWorld* world, TpBodyId body, TpBodyType type);
TpError tp_body_set_enabled(TpWorld* world, TpBodyId body, TpBool enabled);
TpError tp_body_set_awake(TpWorld* world, TpBodyId body, TpBool awake);
TpError tp_body_set_pose(TpWorld* world, TpBodyId body, TpPose pose);
TpError tp_body_set_velocity(TpWorld* world, TpBodyId body, TpVec2 velocity);
TpError tp_body_set_angular_velocity(TpWorld* world, TpBodyId body, TpReal angular_velocity);
TpError tp_body_drive_to(TpWorld* world, TpBodyId body, TpPose target);
TpError tp_body_drop_through(TpWorld* world, TpBodyId body, TpBool* dropped);
TpError tp_body_world_point(const TpWorld* world, TpBodyId body, TpVec2 local, TpVec2* result);
TpError tp_body_local_point(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result);
TpError tp_body_world_vector(const TpWorld* world, TpBodyId body, TpVec2 local, TpVec2* result);
TpError tp_body_local_vector(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result);
TpError tp_body_point_velocity(const TpWorld* world, TpBodyId body, TpVec2 in_world, TpVec2* result);
TpError tp_body_mass(const TpWorld* world, TpBodyId body, TpMassData* mass);
TpError tp_body_set_mass(TpWorld* world, TpBodyId body, const TpMassData* mass);
TpError tp_body_reset_mass(TpWorld* world, TpBodyId body);
TpError tp_body_apply_force(TpWorld* world, TpBodyId body, TpVec2 force, const TpVec2* point /* or NULL */);
TpError tp_body_apply_torque(TpWorld* world, TpBodyId body, TpReal torque);
TpError tp_body_apply_impulse(TpWorld* world, TpBodyId body, TpVec2 impulse, const TpVec2* point /* or NULL */);
TpError tp_body_apply_angular_impulse(TpWorld* world, TpBodyId body, TpReal impulse);
TpError tp_body_each_shape(const TpWorld* world, TpBodyId body, TpShapeVisitor visit, void* context);
TpError tp_body_each_part(const TpWorld* world, TpBodyId body, TpPartVisitor visit, void* context);
TpError tp_body_each_joint(const TpWorld* world, TpBodyId body, TpJointVisitor visit, void* context);
TpError tp_body_each_contact(const TpWorld* world, TpBodyId body, TpContactVisitor visit, void* context);

/* ---- Shapes. Options may be NULL at creation. The three calls after the first link less code. */

TpError tp_shape_create(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                        TpShapeId* shape);
TpError tp_shape_create_primitive(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                                  TpShapeId* shape);
TpError tp_shape_create_polygon(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                                TpShapeId* shape);
TpError tp_shape_create_chain(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                              TpShapeId* shape);
TpError tp_shape_destroy(TpWorld* world, TpShapeId shape);
TpBool tp_shape_exists(const TpWorld* world, TpShapeId shape);
TpError tp_shape_body(const TpWorld* world, TpShapeId shape, TpBodyId* body);
TpError tp_shape_type(const TpWorld* world, TpShapeId shape, TpShapeType* type);
TpError tp_shape_bounds(const TpWorld* world, TpShapeId shape, TpAabb* bounds);
TpError tp_shape_options(const TpWorld* world, TpShapeId shape, TpShapeOptions* options);
TpError tp_shape_set_options(TpWorld* world, TpShapeId shape, const TpShapeOptions* options);
TpError tp_shape_set_user_pointer(TpWorld* world, TpShapeId shape, void* pointer);
void* tp_shape_user_pointer(const TpWorld* world, TpShapeId shape);
TpError tp_shape_set_geometry(TpWorld* world, TpShapeId shape, TpGeometry geometry);
TpError tp_shape_tile(const TpWorld* world, TpShapeId grid, unsigned column, unsigned row, TpBool* solid);
TpError tp_shape_set_tile(TpWorld* world, TpShapeId grid, unsigned column, unsigned row, TpBool solid);
TpError tp_shape_distance(const TpWorld* world, TpShapeId a, TpShapeId b, TpDistance* distance);
TpError tp_shape_contains(const TpWorld* world, TpShapeId shape, TpVec2 point, TpBool* inside);
TpError tp_shape_closest_point(const TpWorld* world, TpShapeId shape, TpVec2 point, TpVec2* closest);
TpError tp_shape_cast_ray(const TpWorld* world, TpShapeId shape, TpVec2 origin, TpVec2 translation, TpCastHit* hit);
TpError tp_shape_each_in_sensor(const TpWorld* world, TpShapeId sensor, TpShapeVisitor visit, void* context);

/* ---- Joints. The calls after the first link only their own kind. */

TpError tp_joint_create(TpWorld* world, TpJointType type, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_revolute(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_weld(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_prismatic(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_wheel(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_distance(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_mouse(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_pulley(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_gear(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_motor(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_friction(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_create_filter(TpWorld* world, const TpJointDef* def, TpJointId* joint);
TpError tp_joint_destroy(TpWorld* world, TpJointId joint);
TpBool tp_joint_exists(const TpWorld* world, TpJointId joint);
TpError tp_joint_state(const TpWorld* world, TpJointId joint, TpJointState* state);
TpError tp_joint_options(const TpWorld* world, TpJointId joint, TpJointOptions* options);
TpError tp_joint_set_options(TpWorld* world, TpJointId joint, const TpJointOptions* options);
TpError tp_joint_local_anchors(const TpWorld* world, TpJointId joint, TpLocalAnchors* anchors);
TpError tp_joint_set_local_anchors(TpWorld* world, TpJointId joint, const TpLocalAnchors* anchors);
TpError tp_joint_set_user_pointer(TpWorld* world, TpJointId joint, void* pointer);
void* tp_joint_user_pointer(const TpWorld* world, TpJointId joint);

/* ---- Queries. The filter may be NULL. */

TpError tp_overlap_point(const TpWorld* world, TpVec2 point, const TpQueryFilter* filter, TpOverlapVisitor visit,
                         void* context);
TpError tp_overlap_box(const TpWorld* world, TpAabb box, const TpQueryFilter* filter, TpOverlapVisitor visit,
                       void* context);
TpError tp_overlap_shape(const TpWorld* world, TpGeometry geometry, TpPose pose, const TpQueryFilter* filter,
                         TpOverlapVisitor visit, void* context);
TpError tp_cast_ray(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                    TpCastHit* hit);
TpError tp_cast_ray_any(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                        TpCastHit* hit);
TpError tp_cast_ray_all(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                        TpHitVisitor visit, void* context);
TpError tp_cast_shape(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                      const TpQueryFilter* filter, TpCastHit* hit);
TpError tp_cast_shape_any(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                          const TpQueryFilter* filter, TpCastHit* hit);
TpError tp_cast_shape_all(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                          const TpQueryFilter* filter, TpHitVisitor visit, void* context);

/* ---- Characters; see character.hpp */

TpCharacter tp_default_character(void);
TpGeometry tp_character_shape(const TpCharacter* character);
TpGeometry tp_character_shape_in(const TpWorld* world, const TpCharacter* character);
TpError tp_character_move(TpWorld* world, TpCharacter* character, TpCharacterInput input);
TpError tp_character_move_by(TpWorld* world, TpCharacter* character, TpCharacterInput input, TpReal seconds);

/* ---- The game loop; see game_loop.hpp. `past` is an array of zeros that outlives the loop, or NULL. */

void tp_loop_init(TpGameLoop* loop, TpPastPose* past, size_t count, int max_steps);
/* Without `step`, each step that is due is a plain tp_world_step. */
TpError tp_loop_advance(TpGameLoop* loop, TpWorld* world, TpReal seconds, void (*step)(void* context) /* or NULL */,
                        void* context, int* steps);
TpReal tp_loop_blend(const TpGameLoop* loop);
TpError tp_loop_pose(const TpGameLoop* loop, const TpWorld* world, TpBodyId body, TpPose* pose);
void tp_loop_forget(TpGameLoop* loop, TpBodyId body);
TpPose tp_interpolate(TpPose from, TpPose to, TpReal blend);

TOPPLE_C_END

#endif
