// All of a world: its state, its scratch and its host bindings.
#pragma once

#include "model/joint.hpp"
#include "model/lock.hpp"
#include "model/query_scratch.hpp"
#include "model/scratch.hpp"
#include "model/shape.hpp"
#include "model/tree.hpp"
#include "model/worker_trial.hpp"
#include "topple/world.hpp"

TOPPLE_BEGIN

/// Few games use these, and a console has no bytes to spare in its records, so they are kept in a list of their own.
struct UserPointer {
  uint32_t key;  ///< The object's slot and kind. The list is sorted by it.
  uint32_t generation;
  void* pointer;
};

/// The state that is not in a pool.
struct Header {
  Settings settings;
  uint32_t step_count = 0;
  Real last_hertz = 0;  ///< Of the last step; 0 before the first.
  FreeList free_bodies, free_shapes, free_joints, free_pairs, free_contacts, free_nodes;
  FreeList free_materials, free_runs[run_sizes];
  Index first_grid = none;
  Index recent_shapes[recent_count] = {};  ///< A ring. The slots may since have been freed or reused.
  uint32_t recent_end = 0;
  Tree static_tree, sleeping_tree;
  uint32_t delivered_events = 0;    ///< The first so many of `events` are the last step's; the rest wait for the next.
  bool pairs_were_dropped = false;  ///< The next step must look for all pairs again.
};

struct Core : Header {
  // ---- State
  Pool<Body> bodies;
  Pool<Activity> activity;  ///< Beside `bodies`.
  Pool<Index> awake;        ///< Awake dynamic and kinematic bodies. Always has room for every body.
  Pool<Index> just_slept;  ///< Bodies that moved in the last step and then fell asleep. Always has room for every body.
  Pool<Shape> shapes;
  Pool<Vertex<1>> vertices;
  Pool<Index> run_users;  ///< How many parts use each two vertices. At the start of a free run, the next such run.
  Pool<Material> materials;
  Pool<Proxy> proxies;       ///< Awake shapes. Always has room for every shape.
  Pool<Index> fresh_shapes;  ///< May name slots that have since lost the flag. Always has room for every shape.
  Pool<Node> nodes;
  Pool<Pair> pairs;
  Pool<Index> active_pairs;  ///< Every pair with an awake body, and some that had one. Always has room for every pair.
  Pool<StoredContact> contacts;
  Pool<Joint> joints;
  Pool<Event> events;
#if TOPPLE_USER_POINTERS
  Pool<UserPointer> user_pointers;
#endif

  // ---- Scratch
  StepScratch scratch;
  QueryScratch query_scratch;
  Stats stats;
  uint32_t last_tick = 0;
  /// Rises whenever a body wakes, sleeps, moves, or changes its slot, and on restoring; for caches outside the state.
  uint32_t revision = 0;
  Lock locked;
  bool stepping = false;

  // ---- Host bindings
  Allocator allocator;
  Scheduler scheduler;
  uint32_t workers = 1;  ///< In this step.
#if !TOPPLE_COMPACT
  WorkerTrial worker_trial;
  /// Makes memory from `allocator` larger without a copy, or returns null. Only the engine's own heap has it.
  void* (*extend)(void* memory, size_t bytes, size_t new_bytes) = nullptr;
#endif
  Hooks hooks;
  Clock clock = nullptr;
  Span<uint8_t> fast_memory;
  int lanes = 1;  ///< 1, 4 or 8.
  const DirectSolver* direct_solver = nullptr;
  JointBindings joint_bindings;
};

TOPPLE_INLINE bool is_continuous(const Core& core) { return TOPPLE_CONTINUOUS && core.settings.continuous; }
TOPPLE_INLINE bool allows_sleep(const Core& core) { return TOPPLE_SLEEP && core.settings.sleep; }
TOPPLE_INLINE bool is_precise(const Core& core) { return TOPPLE_PRECISE && core.settings.precise; }
TOPPLE_INLINE bool can_grow(const Core& core) { return TOPPLE_GROWTH && core.allocator.allocate != nullptr; }

/// Room for `count` items in `WorldDef::fast_memory`, or else `otherwise`. One phase at a time may use it.
template <class T> TOPPLE_INLINE T* fast_array(const Core& core, size_t count, T* otherwise) {
  const size_t misfit = -reinterpret_cast<uintptr_t>(core.fast_memory.data) % alignof(T);
  return core.fast_memory.size >= misfit + count * sizeof(T) ? reinterpret_cast<T*>(core.fast_memory.data + misfit)
                                                             : otherwise;
}

/// m/s. The body is still while no part of it moves faster.
TOPPLE_INLINE Real sleep_threshold_of(const Core& core, const Body& body) {
  return body.has(Body::tuned) && body.sleep_threshold > Real(0) ? body.sleep_threshold : core.settings.sleep_threshold;
}

TOPPLE_INLINE BodyId body_id(const Core& core, Index body) { return {body, core.bodies[body].generation}; }
/// The game's handle for the shape that `part` belongs to.
TOPPLE_INLINE ShapeId shape_id(const Core& core, Index part) {
  const Index owner = core.shapes[part].owner;
  return {owner, core.shapes[owner].generation};
}
TOPPLE_INLINE const Vertex<1>* vertices_of(const Core& core, const Shape& shape) {
  return core.vertices.begin() + (shape.count == 0 ? 0 : shape.first_vertex);
}
TOPPLE_INLINE const Material& material_of(const Core& core, const Shape& shape) {
  return core.materials[shape.material];
}

/// The direction, in its body's frame, in which things pass through a part that is `Shape::one_way`.
TOPPLE_INLINE Direction one_way_of(const Core& core, const Shape& shape) {
  return shape.has(Shape::one_sided) ? vertices_of(core, shape)->normal : material_of(core, shape).one_way;
}

/// Such a part only pushes along normals that have at least this dot product with that direction. The edges of a
/// one-sided chain must between them cover the tip of a spike.
TOPPLE_INLINE Unit least_facing(const Shape& shape) { return shape.has(Shape::one_sided) ? Unit(0.05) : Unit(0.5); }

/// Calls `visit(pair index)` for each pair of a body. `visit` may destroy that pair.
template <class Visit> TOPPLE_INLINE void each_pair_of(const Core& core, Index body, Visit visit) {
  for (Index at = core.bodies[body].first_pair; at != none;) {
    const Index pair = at;
    at = core.pairs[pair].next[core.pairs[pair].side_of(body)];
    visit(pair);
  }
}

/// Calls `visit(joint index, other body)` for each joint of a body. The other body may be `none`.
template <class Visit> TOPPLE_INLINE void each_joint_of(const Core& core, Index body, Visit visit) {
  for (Index at = core.bodies[body].first_joint; at != none;) {
    const Index index = at;
    const Joint& joint = core.joints[index];
    const int side = joint.body[0] == body ? 0 : 1;
    at = joint.next[side];
    visit(index, joint.body[1 - side]);
  }
}

TOPPLE_END
