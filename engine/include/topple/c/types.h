/* The types of the C API. Each mirrors the C++ type of the same name without `Tp`, whose header gives the units,
 * ranges and defaults of its fields. Start every definition from its `tp_default_` function. */
#ifndef TOPPLE_C_TYPES_H
#define TOPPLE_C_TYPES_H

#include <stddef.h>

#include "topple/c/names.h"

TOPPLE_C_BEGIN

#if TOPPLE_FIXED
typedef int TpReal; /* Q16.16 */
/* For constants, which the compiler converts; at run time it would need floating point. */
#define TP_REAL(value) ((TpReal)((value)*65536.0 + ((value) < 0 ? -0.5 : 0.5)))
#define TP_FROM_INT(whole) ((TpReal)(whole)*65536)
#define TP_TO_DOUBLE(real) ((real) / 65536.0)
#define TP_UNLIMITED 0x7fffffff
#else
typedef float TpReal;
#define TP_REAL(value) ((TpReal)(value))
#define TP_FROM_INT(whole) ((TpReal)(whole))
#define TP_TO_DOUBLE(real) ((double)(real))
#define TP_UNLIMITED 1e18F
#endif
#define TP_PI TP_REAL(3.14159265358979323846)
#define TP_MAX_POLYGON_POINTS 8
#define TP_PHASE_COUNT 8

/* C89 leaves the size of an enum open, so fields and arguments are plain ints. */
typedef int TpBool;
typedef int TpError;
enum {
  TP_OK,
  TP_STALE_HANDLE,
  TP_INVALID_VALUE,
  TP_DEGENERATE_SHAPE,
  TP_SELF_INTERSECTING,
  TP_TOO_MANY_POINTS,
  TP_SAME_BODY,
  TP_WRONG_TYPE,
  TP_LOCKED,
  TP_FULL,
  TP_BUFFER_TOO_SMALL,
  TP_DAMAGED_DATA,
  TP_NEWER_VERSION,
  TP_WRONG_NUMBER_TYPE,
  TP_NOT_LINKED
};
typedef int TpBodyType;
enum { TP_BODY_STATIC, TP_BODY_KINEMATIC, TP_BODY_DYNAMIC };
typedef int TpShapeType;
enum { TP_SHAPE_CIRCLE, TP_SHAPE_CAPSULE, TP_SHAPE_SEGMENT, TP_SHAPE_POLYGON, TP_SHAPE_CHAIN, TP_SHAPE_TILE_GRID };
typedef int TpJointType;
enum {
  TP_JOINT_REVOLUTE,
  TP_JOINT_WELD,
  TP_JOINT_PRISMATIC,
  TP_JOINT_WHEEL,
  TP_JOINT_DISTANCE,
  TP_JOINT_MOUSE,
  TP_JOINT_PULLEY,
  TP_JOINT_GEAR,
  TP_JOINT_MOTOR,
  TP_JOINT_FRICTION,
  TP_JOINT_FILTER
};
typedef int TpEventType;
enum {
  TP_EVENT_CONTACT_BEGIN,
  TP_EVENT_CONTACT_END,
  TP_EVENT_HIT,
  TP_EVENT_SENSOR_BEGIN,
  TP_EVENT_SENSOR_END,
  TP_EVENT_SLEEP,
  TP_EVENT_WAKE,
  TP_EVENT_JOINT_BREAK
};
typedef int TpEffortReason;
enum { TP_EFFORT_NONE, TP_EFFORT_OVERLAP, TP_EFFORT_JOINT_ERROR, TP_EFFORT_SWAY };
typedef int TpSimd;
enum { TP_SIMD_OFF, TP_SIMD_FOUR_LANES, TP_SIMD_BEST };
typedef int TpTreeKind;
enum { TP_TREE_STATIC, TP_TREE_SLEEPING, TP_TREE_MOVING };

typedef struct TpWorld TpWorld;
typedef struct TpThreadPool TpThreadPool;

/* clang-format off */
/* A handle whose generation is 0 names nothing. */
typedef struct TpBodyId { unsigned index, generation; } TpBodyId;
typedef struct TpShapeId { unsigned index, generation; } TpShapeId;
typedef struct TpJointId { unsigned index, generation; } TpJointId;
typedef struct TpHash { unsigned high, low; } TpHash;
typedef struct TpVec2 { TpReal x, y; } TpVec2;
typedef struct TpAabb { TpVec2 lower, upper; } TpAabb;
typedef struct TpPose { TpVec2 position; TpReal angle; } TpPose;
typedef struct TpMemory { void* data; size_t size; } TpMemory;
typedef struct TpPoints { const TpVec2* data; size_t size; } TpPoints;
typedef struct TpTiles { const unsigned char* data; size_t size; } TpTiles;
/* clang-format on */
#define TP_SAME_ID(a, b) ((a).index == (b).index && (a).generation == (b).generation)

/* ---- The world */

typedef struct TpSettings {
  TpVec2 gravity;
  TpReal hertz;
  int substeps, velocity_iterations, position_iterations;
  TpReal linear_damping, angular_damping, restitution_threshold, hit_threshold, max_speed;
  TpBool sleep, continuous, warm_start, precise;
  int max_substeps;
  TpReal units_per_metre, sleep_threshold;
} TpSettings;

typedef struct TpCapacity {
  unsigned bodies, shapes, vertices, joints, pairs, contacts, events, materials, user_pointers;
} TpCapacity;

typedef struct TpAllocator {
  void* (*allocate)(void* context, size_t bytes); /* Aligned to 32 bytes, or NULL. */
  void (*release)(void* context, void* memory, size_t bytes);
  void* context;
} TpAllocator;

typedef struct TpWorldDef {
  TpSettings settings;
  TpCapacity capacity;
  TpMemory block; /* Give either this, of tp_world_bytes_needed() bytes, or the allocator. */
  TpAllocator allocator;
  TpMemory fast_memory;
  const void* direct_solver; /* As tp_default_world_def() sets it, or NULL to leave that code out. */
} TpWorldDef;

typedef struct TpScheduler {
  void (*run)(void* context, void (*task)(void* data, int index), void* data, int count);
  void* context;
  int workers;
  unsigned (*clock)(void); /* NULL, or the world uses the workers only while they make it quicker. */
} TpScheduler;

typedef struct TpStats {
  unsigned bodies, awake_bodies, shapes, joints, pairs, contacts, colors, direct_bodies;
  unsigned dropped_pairs, dropped_contacts, dropped_events;
  size_t memory_bytes, peak_memory_bytes;
  unsigned ticks[TP_PHASE_COUNT];
  const char* instruction_set;
  TpBool overflowed;
  TpBodyId overflow_body;
  unsigned most_substeps;
} TpStats;

typedef struct TpPoolUsage {
  const char* name;
  size_t used_bytes, reserved_bytes;
} TpPoolUsage;

typedef struct TpTreeNode {
  TpTreeKind tree;
  TpAabb box;
  int depth;
  TpBool leaf;
} TpTreeNode;

/* ---- Bodies */

typedef struct TpBodyOptions {
  TpReal linear_damping, angular_damping, gravity_scale, max_speed, max_angular_speed;
  TpBool fixed_rotation, lock_x, lock_y, bullet, can_sleep;
  unsigned user_data;
  TpReal sleep_threshold;
} TpBodyOptions;

typedef struct TpBodyDef {
  TpBodyType type;
  TpVec2 position;
  TpReal angle;
  TpVec2 velocity;
  TpReal angular_velocity;
  TpBool awake, enabled;
  TpBodyOptions options;
} TpBodyDef;

typedef struct TpBodyState {
  TpVec2 position;
  TpReal angle;
  TpVec2 rotation, center, velocity;
  TpReal angular_velocity, sleep_progress;
  TpBodyType type;
  TpBool awake, enabled, direct;
  unsigned user_data;
  int substeps;
  TpEffortReason effort_reason;
} TpBodyState;

typedef struct TpMassData {
  TpReal mass;
  TpVec2 center;
  TpReal inertia;
} TpMassData;

typedef struct TpExplosion {
  TpVec2 center;
  TpReal radius, falloff, impulse_per_length;
  unsigned mask;
} TpExplosion;

typedef struct TpFluid {
  TpAabb region;
  TpReal density, linear_drag, angular_drag;
  TpVec2 flow;
  unsigned mask;
} TpFluid;

/* ---- Shapes */

typedef struct TpEdgeSurface {
  TpReal friction, restitution, rolling_resistance, surface_speed;
} TpEdgeSurface;

typedef struct TpEdgeSurfaces {
  const TpEdgeSurface* data;
  size_t size;
} TpEdgeSurfaces;

typedef struct TpGeometry {
  TpShapeType type;
  TpReal radius;
  TpVec2 a, b;
  TpReal angle;
  TpPoints points;
  TpBool loop;
  TpTiles tiles;
  unsigned columns;
  TpBool one_sided;
  TpEdgeSurfaces surfaces;
} TpGeometry;

typedef struct TpFilter {
  unsigned category, mask;
  int group;
} TpFilter;

typedef struct TpShapeOptions {
  TpReal density, friction, restitution, rolling_resistance, surface_speed;
  TpVec2 one_way;
  TpFilter filter;
  TpBool sensor, contact_events, hooks;
  unsigned user_data;
} TpShapeOptions;

typedef struct TpPart {
  TpShapeId shape;
  TpBodyId body;
  TpBool sensor;
  TpReal radius;
  int count;
  TpVec2 points[TP_MAX_POLYGON_POINTS];
} TpPart;

/* ---- Joints */

typedef struct TpLimit {
  TpBool enabled;
  TpReal lower, upper;
} TpLimit;

typedef struct TpMotor {
  TpBool enabled;
  TpReal speed, max_force;
} TpMotor;

typedef struct TpSpring {
  TpBool enabled;
  TpReal hertz, damping_ratio;
} TpSpring;

typedef struct TpJointOptions {
  TpLimit limit;
  TpMotor motor;
  TpSpring spring;
  TpReal rest;
  TpVec2 target;
  TpReal target_angle;
  TpVec2 target_velocity;
  TpReal target_angular_velocity, max_force, max_torque, break_force, break_torque;
  TpBool collide;
  unsigned user_data;
  TpSpring linear_spring;
} TpJointOptions;

typedef struct TpJointDef {
  TpBodyId body_a, body_b;
  TpVec2 anchor_a, anchor_b, axis;
  TpReal start_angle;
  TpVec2 ground_a, ground_b;
  TpReal ratio;
  TpJointId joint_a, joint_b;
  TpJointOptions options;
  TpBool local;
  TpReal reference_angle;
} TpJointDef;

typedef struct TpLocalAnchors {
  TpVec2 anchor_a, anchor_b, axis;
  TpReal reference_angle;
} TpLocalAnchors;

typedef struct TpJointState {
  TpJointType type;
  TpBodyId body_a, body_b;
  TpVec2 anchor_a, anchor_b, axis, ground_a, ground_b;
  TpReal angle, translation;
  TpVec2 force;
  TpReal torque, error;
} TpJointState;

/* ---- Contacts and events */

typedef struct TpContactPoint {
  TpVec2 position;
  TpReal separation, impulse;
} TpContactPoint;

typedef struct TpContactState {
  TpShapeId shape_a, shape_b;
  TpBodyId body_a, body_b;
  TpVec2 normal;
  int count;
  TpContactPoint points[2];
  TpReal friction_impulse;
  TpBool awake;
} TpContactState;

typedef struct TpContactChange {
  TpBool enabled;
  TpReal friction, restitution, surface_speed;
  TpBool report;
} TpContactChange;

typedef struct TpHooks {
  TpBool (*filter)(void* context, TpShapeId a, TpShapeId b);
  void (*pre_solve)(void* context, const TpContactState* contact, TpContactChange* change);
  void* context;
} TpHooks;

typedef struct TpEvent {
  TpEventType type;
  TpBodyId body_a, body_b;
  TpShapeId shape_a, shape_b;
  TpJointId joint;
  unsigned user_data_a, user_data_b;
  TpVec2 point, normal;
  TpReal speed, impulse;
  unsigned shape_user_data_a, shape_user_data_b, joint_user_data;
  TpReal force, torque;
} TpEvent;

/* ---- Queries */

typedef struct TpQueryFilter {
  unsigned category, mask;
  TpBool sensors;
  TpBodyId ignore;
} TpQueryFilter;

typedef struct TpCastHit {
  TpShapeId shape; /* Its generation is 0 if nothing was hit. */
  TpBodyId body;
  TpVec2 point, normal;
  TpReal fraction;
} TpCastHit;

typedef struct TpDistance {
  TpReal distance;
  TpVec2 point_a, point_b;
} TpDistance;

/* ---- Debug drawing */

enum {
  TP_DEBUG_SHAPES = 1,
  TP_DEBUG_JOINTS = 2,
  TP_DEBUG_CONTACTS = 4,
  TP_DEBUG_TREES = 8,
  TP_DEBUG_ISLANDS = 16,
  TP_DEBUG_CENTERS = 32
};
typedef int TpDebugShapeType;
enum { TP_DEBUG_LINE, TP_DEBUG_CIRCLE, TP_DEBUG_POLYGON };
typedef int TpDebugRole;
enum {
  TP_ROLE_PART,
  TP_ROLE_SPOKE,
  TP_ROLE_ANCHOR,
  TP_ROLE_LINK,
  TP_ROLE_ARM,
  TP_ROLE_AXIS,
  TP_ROLE_LIMIT,
  TP_ROLE_CONTACT,
  TP_ROLE_NORMAL,
  TP_ROLE_NODE,
  TP_ROLE_X_AXIS,
  TP_ROLE_Y_AXIS
};

typedef struct TpDebugView {
  unsigned layers;
  TpAabb region;
  TpReal marker_size;
  TpBool lines_only;
} TpDebugView;

typedef struct TpDebugShape {
  TpDebugShapeType type;
  unsigned layer, color;
  int count;
  TpVec2 points[TP_MAX_POLYGON_POINTS];
  TpReal radius;
  TpBodyId body;
  TpShapeId shape;
  TpJointId joint;
  unsigned number;
  TpDebugRole role;
  TpTreeKind tree;
  TpBodyId other_body;
  TpReal separation, impulse;
  TpVec2 force;
} TpDebugShape;

/* ---- Characters and the game loop */

typedef struct TpCharacterOptions {
  TpReal radius, height, max_slope, step_height, snap_distance, acceleration, air_acceleration;
  TpReal gravity_scale, max_fall_speed, mass, push_force;
  TpFilter filter;
} TpCharacterOptions;

typedef struct TpCharacterInput {
  TpReal run, jump;
  TpBool drop;
} TpCharacterInput;

typedef struct TpCharacter {
  TpCharacterOptions options;
  TpVec2 position, velocity;
  TpBodyId body;
  TpBool grounded, hit_wall, hit_ceiling;
  TpShapeId ground;
  TpVec2 ground_normal, ground_velocity;
  TpShapeId wall;
  TpVec2 wall_normal;
  TpShapeId ceiling;
  TpReal drift;
  TpVec2 feet_in_body;
} TpCharacter;

typedef struct TpPastPose {
  unsigned generation;
  TpPose pose;
} TpPastPose;

/* Only for the tp_loop_ calls. It may be copied. */
typedef struct TpGameLoop {
  size_t opaque[6];
} TpGameLoop;

/* ---- Visitors. Those of queries return 0 to stop. */

typedef TpBool (*TpOverlapVisitor)(void* context, TpShapeId shape);
typedef TpBool (*TpHitVisitor)(void* context, const TpCastHit* hit);
typedef void (*TpBodyVisitor)(void* context, TpBodyId body, const TpBodyState* state);
typedef void (*TpJointVisitor)(void* context, TpJointId joint, const TpJointState* state);
typedef void (*TpShapeVisitor)(void* context, TpShapeId shape);
typedef void (*TpPartVisitor)(void* context, const TpPart* part);
typedef void (*TpContactVisitor)(void* context, const TpContactState* contact);
typedef void (*TpTreeNodeVisitor)(void* context, const TpTreeNode* node);
typedef void (*TpIslandVisitor)(void* context, TpBodyId body, unsigned island);
typedef void (*TpPoolVisitor)(void* context, const TpPoolUsage* pool);
typedef void (*TpDebugVisitor)(void* context, const TpDebugShape* shape);

TOPPLE_C_END

#endif
