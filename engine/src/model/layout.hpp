// Which pools a world has, and how large each is in a fixed block. It links to nothing, so that a tool can
// compile it once more with TOPPLE_COMPACT to learn what a console needs.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

/// A pool without its type, and the room that it has in a fixed block.
struct PoolView {
  const char* name;
  RawPool& pool;
  size_t item_bytes;
  uint32_t room;
};
using PoolVisitor = Callback<void(const PoolView&)>;

inline constexpr size_t pool_alignment = alignof(Chunk);
/// Leaves `none` free, and keeps every count of bytes within 32 bits on a small machine.
inline constexpr uint32_t most_items = TOPPLE_COMPACT ? 0xfffe : sizeof(size_t) < 8 ? 1U << 22 : 1U << 28;

constexpr size_t aligned_size(size_t bytes) { return (bytes + pool_alignment - 1) & ~(pool_alignment - 1); }

TOPPLE_NOINLINE inline void show_pool(const PoolVisitor& visit, const char* name, RawPool& pool, size_t item_bytes,
                                      uint32_t room) {
  visit({name, pool, item_bytes, room});
}

struct TypedVisitor {
  const PoolVisitor& visit;
  template <class T> TOPPLE_INLINE void operator()(const char* name, Pool<T>& pool, uint32_t room) const {
    show_pool(visit, name, pool, sizeof(T), room);
  }
};

TOPPLE_NOINLINE inline void complete(uint32_t& count, uint32_t usual) {
  count = min(count != 0 ? count : usual, most_items / 2);
}

/// With its zeros replaced.
inline Capacity completed(Capacity room) {
  complete(room.bodies, 1);
  complete(room.shapes, room.bodies);
#if TOPPLE_COMPACT
  complete(room.vertices, room.shapes + 8);
  complete(room.materials, room.shapes / 16 + 4);
  complete(room.joints, room.bodies / 16);
  complete(room.pairs, room.shapes + room.shapes / 2);
  complete(room.contacts, room.bodies - room.bodies / 8);
  complete(room.events, room.bodies / 4 + 1);
#else
  complete(room.vertices, 4 * room.shapes + 8);
  complete(room.materials, room.shapes / 4 + 8);
  complete(room.joints, room.bodies / 2);
  complete(room.pairs, 4 * room.shapes);
  complete(room.contacts, 3 * room.bodies);
  complete(room.events, 2 * room.bodies);
  complete(room.user_pointers, room.bodies);
#endif
  return room;
}

inline constexpr int saved_pool_count = 16;
inline constexpr int state_pool_count = saved_pool_count + TOPPLE_USER_POINTERS;

/// The pools that a saved world holds, always in the same order.
template <class Visit> void visit_saved_pools(Core& core, const Capacity& room, Visit show) {
  show("bodies", core.bodies, room.bodies);
  show("activity", core.activity, room.bodies);
  show("awake list", core.awake, room.bodies);
  show("just slept", core.just_slept, room.bodies);
  show("shapes", core.shapes, room.shapes);
  show("vertices", core.vertices, room.vertices);
  show("vertex users", core.run_users, room.vertices / 2);
  show("materials", core.materials, room.materials);
  show("proxies", core.proxies, room.shapes);
  show("fresh shapes", core.fresh_shapes, room.shapes);
  show("tree nodes", core.nodes, 2 * room.shapes);
  show("pairs", core.pairs, room.pairs);
  show("active pairs", core.active_pairs, room.pairs);
  show("contacts", core.contacts, room.contacts);
  show("joints", core.joints, room.joints);
  show("events", core.events, room.events);
}

/// The pools that a snapshot holds: those, and then the game's pointers.
TOPPLE_NOINLINE inline void each_state_pool(Core& core, const Capacity& room, PoolVisitor visit) {
  visit_saved_pools(core, room, TypedVisitor{visit});
#if TOPPLE_USER_POINTERS
  TypedVisitor{visit}("user pointers", core.user_pointers, min(room.user_pointers, most_items));
#endif
}

TOPPLE_NOINLINE inline void each_pool(Core& core, const Capacity& room, PoolVisitor visit) {
  each_state_pool(core, room, visit);
  // Each colour's last bundle of joints may be partly empty.
  const uint32_t padding = TOPPLE_COMPACT || room.joints == 0 ? 0 : (most_lanes - 1) * color_count;
  core.scratch.each_pool(room, forces_for_tree(room.shapes), chunks_for_joints(room.joints + padding), !can_grow(core),
                         TypedVisitor{visit});
}

inline size_t block_bytes(const Capacity& capacity) {
  // Zeros do for a world that is only measured, and take far less code to write than its defaults.
  alignas(Core) uint8_t zeros[sizeof(Core)] = {};
  size_t bytes = pool_alignment - 1 + aligned_size(sizeof(Core));
  each_pool(*reinterpret_cast<Core*>(zeros), completed(capacity),
            [&bytes](const PoolView& view) { bytes += aligned_size(view.room * view.item_bytes); });
  return bytes;
}

TOPPLE_END
