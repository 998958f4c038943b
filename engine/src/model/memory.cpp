#include "model/memory.hpp"

TOPPLE_BEGIN

namespace {

void note_memory(Core& core, size_t more_bytes) {
  core.stats.memory_bytes += more_bytes;
  core.stats.peak_memory_bytes = max(core.stats.peak_memory_bytes, core.stats.memory_bytes);
}

/// Grows a pool without a copy, which is cheap enough to do in small strides. False where the allocator cannot.
bool extend([[maybe_unused]] Core& core, [[maybe_unused]] RawPool& pool, [[maybe_unused]] size_t item_bytes,
            [[maybe_unused]] uint32_t count) {
#if TOPPLE_COMPACT
  return false;
#else
  if (core.extend == nullptr) return false;
  const uint32_t capacity = min(max(count, pool.capacity + pool.capacity / 16), most_items);
  const size_t before = aligned_size(pool.capacity * item_bytes), after = aligned_size(capacity * item_bytes);
  void* memory = core.extend(pool.memory, before, after);
  if (memory == nullptr) return false;
  note_memory(core, after - before);
  pool.memory = memory;
  pool.capacity = capacity;
  return true;
#endif
}

void* take_memory(Core& core, size_t bytes) {
  void* memory = core.allocator.allocate(core.allocator.context, bytes);
  if (memory != nullptr) note_memory(core, bytes);
  return memory;
}

void release_pool(Core& core, RawPool& pool, size_t item_bytes) {
  if (pool.memory == nullptr) return;
  const size_t bytes = aligned_size(pool.capacity * item_bytes);
  core.allocator.release(core.allocator.context, pool.memory, bytes);
  core.stats.memory_bytes -= bytes;
  pool.memory = nullptr;
  pool.capacity = 0;
}

TOPPLE_RARE Core* carve_block(const WorldDef& def) {
  const Span<uint8_t> block = def.block;
  const Capacity& capacity = def.capacity;
  const size_t bytes = block_bytes(capacity);
  if (block.size < bytes) return nullptr;
  uint8_t* next = block.data + (-reinterpret_cast<uintptr_t>(block.data) & (pool_alignment - 1));
  auto* core = reinterpret_cast<Core*>(next);
  *core = Core{};
  next += aligned_size(sizeof(Core));
  each_pool(*core, completed(capacity), [&next](const PoolView& view) {
    view.pool.memory = next;
    view.pool.capacity = view.room;
    next += aligned_size(view.room * view.item_bytes);
  });
  core->scratch.lend_to_broad_phase();
  core->stats.memory_bytes = core->stats.peak_memory_bytes = bytes;
  return core;
}

TOPPLE_RARE Core* allocate_core(const Allocator& allocator, const Capacity& capacity) {
  auto* core = static_cast<Core*>(allocator.allocate(allocator.context, aligned_size(sizeof(Core))));
  if (core == nullptr) return nullptr;
  *core = Core{};
  core->allocator = allocator;
  core->stats.memory_bytes = core->stats.peak_memory_bytes = aligned_size(sizeof(Core));
  bool whole = reserve_bodies(*core, 0);
  each_pool(*core, completed(capacity), [&](const PoolView& view) {
    whole = whole && (capacity.bodies == 0 || view.room <= view.pool.capacity ||
                      grow(*core, view.pool, view.item_bytes, view.room));
  });
  if (whole) return core;
  release_core(*core);
  return nullptr;
}

}  // namespace

TOPPLE_RARE bool grow(Core& core, RawPool& pool, size_t item_bytes, uint32_t count) {
  if (!can_grow(core) || count > most_items) return false;
  if (&pool == &core.scratch.work) core.query_scratch.discard();
  if (extend(core, pool, item_bytes, count)) return true;
  // Little spare room for joints, which are large, for what steps fill, which soon levels off, and for what needs no
  // copy.
  const uint32_t stride = pool.capacity / (core.stepping || item_bytes > 256 || pool.size == 0 ? 8 : 3) + 8;
  const uint32_t capacity = min(max(count, pool.capacity + stride), most_items);
  // The lanes are idle whenever pairs or contacts are added, so they need not be held beside two copies of those.
  if (&pool == &core.pairs || &pool == &core.contacts || &pool == &core.scratch.lane_memory) {
    release_pool(core, core.scratch.lane_memory, sizeof(Chunk));
    core.scratch.lane_memory = {};
  }
  void* memory = take_memory(core, aligned_size(capacity * item_bytes));
  if (memory == nullptr) return false;
  copy_bytes(memory, pool.memory, pool.size * item_bytes);
  release_pool(core, pool, item_bytes);
  pool.memory = memory;
  pool.capacity = capacity;
  return true;
}

TOPPLE_RARE Core* make_core(const WorldDef& def, Error& error) {
  const bool in_block = def.block.data != nullptr;
  const bool grows = def.allocator.allocate != nullptr && def.allocator.release != nullptr;
  if (in_block == grows) {
    error = Error::invalid_value;
    return nullptr;
  }
  if (grows && !TOPPLE_GROWTH) {
    error = Error::not_linked;
    return nullptr;
  }
  Core* core = in_block || !TOPPLE_GROWTH ? carve_block(def) : allocate_core(def.allocator, def.capacity);
  if (core == nullptr) error = in_block ? Error::buffer_too_small : Error::full;
  return core;
}

TOPPLE_RARE void release_core(Core& core) {
  if (!can_grow(core)) return;
  const Allocator allocator = core.allocator;
  each_pool(core, {}, [&core](const PoolView& view) { release_pool(core, view.pool, view.item_bytes); });
  allocator.release(allocator.context, &core, aligned_size(sizeof(Core)));
}

// A fixed block is laid out so that the other pools have room whenever the first has.

bool reserve_bodies(Core& core, uint32_t count) {
  bool whole = reserve(core, core.bodies, count);
  if (!can_grow(core)) return whole;
  // Scratch loses its contents when it grows.
  core.scratch.islands_known = false;
  core.scratch.all_batched = false;
  if (count > core.scratch.assembly.capacity) core.scratch.assemblies_known = false;
  core.scratch.each_body_pool(
      count, [&](const char* /*name*/, auto& pool, uint32_t room) { whole = whole && reserve(core, pool, room); });
  return whole && reserve(core, core.scratch.work, count + 1) && reserve(core, core.activity, count) &&
         reserve(core, core.awake, count) && reserve(core, core.just_slept, count);
}

bool reserve_shapes(Core& core, uint32_t count) {
  return reserve(core, core.shapes, count) && reserve(core, core.proxies, count) &&
         reserve(core, core.fresh_shapes, count) && reserve(core, core.nodes, 2 * max(count, core.shapes.capacity)) &&
         reserve(core, core.scratch.old_boxes, count) && reserve(core, core.scratch.box_changed, count) &&
         (!can_grow(core) || reserve(core, core.scratch.work, forces_for_tree(count)));
}

bool reserve_pairs(Core& core, uint32_t count) {
  return reserve(core, core.pairs, count) && reserve(core, core.active_pairs, count) &&
         reserve(core, core.scratch.pair_status, count);
}

bool reserve_contacts(Core& core, uint32_t count) {
  StepScratch& scratch = core.scratch;
  return reserve(core, core.contacts, count) && reserve(core, scratch.contact_list, count) &&
         reserve(core, scratch.sorted_contacts, count);
}

TOPPLE_RARE bool reserve_joints(Core& core, uint32_t count) {
  StepScratch& scratch = core.scratch;
  // Growing forgets the sorted joints.
  scratch.all_batched = scratch.joints_sorted = false;
  return reserve(core, core.joints, count) && reserve(core, scratch.joint_list, count) &&
         reserve(core, scratch.sorted_joints, count) && reserve(core, scratch.awake_joints, (count + 31) / 32) &&
         reserve(core, scratch.prepared_joints, chunks_for_joints(count));
}

TOPPLE_END
