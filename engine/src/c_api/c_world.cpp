// The C API's calls on a whole world.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {
namespace {

/// Room for the handle at any alignment; a multiple of 32, so that the rest of the block keeps its own.
constexpr size_t handle_bytes = (sizeof(TpWorld) + alignof(TpWorld) + 31) / 32 * 32;

Span<uint8_t> bytes_of(TpMemory memory) { return {static_cast<uint8_t*>(memory.data), memory.size}; }

Span<const uint8_t> bytes_at(const void* data, size_t size) { return {static_cast<const uint8_t*>(data), size}; }
TpHash halves_of(uint64_t hash) { return {static_cast<unsigned>(hash >> 32), static_cast<unsigned>(hash)}; }

bool relay_filter(void* context, ShapeId a, ShapeId b) {
  const auto& hooks = *static_cast<const TpHooks*>(context);
  return hooks.filter(hooks.context, to_c(a), to_c(b)) != 0;
}

void relay_pre_solve(void* context, const ContactState& contact, ContactChange& change) {
  const auto& hooks = *static_cast<const TpHooks*>(context);
  const TpContactState c_contact = to_c(contact);
  TpContactChange c_change = to_c(change);
  hooks.pre_solve(hooks.context, &c_contact, &c_change);
  change = from_c(c_change);
}

}  // namespace

extern "C" {

size_t tp_world_bytes_needed(const TpCapacity* capacity) {
  return handle_bytes + World::bytes_needed(from_c(*capacity));
}

TpError tp_world_create(const TpWorldDef* def, TpWorld** world) {
  if (world == nullptr) return TP_INVALID_VALUE;
  *world = nullptr;
  Span<uint8_t> block = bytes_of(def->block);
  const bool in_block = block.data != nullptr;
  void* place = nullptr;
  if (in_block) {
    if (block.size < handle_bytes) return TP_BUFFER_TOO_SMALL;
    place = block.data + (0 - reinterpret_cast<uintptr_t>(block.data)) % alignof(TpWorld);
    block = {block.data + handle_bytes, block.size - handle_bytes};
  } else {
    if (def->allocator.allocate == nullptr || def->allocator.release == nullptr) return TP_INVALID_VALUE;
    place = def->allocator.allocate(def->allocator.context, sizeof(TpWorld));
    if (place == nullptr) return TP_FULL;
  }
  const WorldDef native{
      from_c(def->settings),  from_c(def->capacity),      block,
      from_c(def->allocator), bytes_of(def->fast_memory), static_cast<const detail::DirectSolver*>(def->direct_solver)};
  return hand_over(new (place) TpWorld{World(native), in_block ? TpAllocator{} : def->allocator, {}}, world);
}

void tp_world_destroy(TpWorld* world) {
  if (world == nullptr) return;
  const TpAllocator allocator = world->allocator;
  world->~TpWorld();
  if (allocator.release != nullptr) allocator.release(allocator.context, world, sizeof(TpWorld));
}

TpError tp_world_step(TpWorld* world) { return to_c(world->world.step()); }

TpError tp_world_step_by(TpWorld* world, TpReal seconds) { return to_c(world->world.step(from_c(seconds))); }

unsigned tp_world_step_count(const TpWorld* world) { return world->world.step_count(); }

TpSettings tp_world_settings(const TpWorld* world) { return to_c(world->world.settings()); }

TpError tp_world_set_settings(TpWorld* world, const TpSettings* settings) {
  return to_c(world->world.set_settings(from_c(*settings)));
}

TpError tp_world_set_units_per_metre(TpWorld* world, TpReal units) {
  return to_c(world->world.set_units_per_metre(from_c(units)));
}

void tp_world_set_scheduler(TpWorld* world, const TpScheduler* scheduler) {
  world->world.set_scheduler(from_c_or_default(scheduler));
}

void tp_world_set_simd(TpWorld* world, TpSimd simd) {
  world->world.set_simd(simd == TP_SIMD_OFF || simd == TP_SIMD_FOUR_LANES ? static_cast<Simd>(simd) : Simd::best);
}

void tp_world_set_clock(TpWorld* world,
                        unsigned (*read_clock)(void)) {  // Some targets spell uint32_t as unsigned long.
  world->world.set_clock(reinterpret_cast<Clock>(reinterpret_cast<void (*)()>(read_clock)));
}

void tp_world_set_hooks(TpWorld* world, const TpHooks* hooks) {
  world->hooks = hooks != nullptr ? *hooks : TpHooks{};
  world->world.set_hooks({world->hooks.filter != nullptr ? relay_filter : nullptr,
                          world->hooks.pre_solve != nullptr ? relay_pre_solve : nullptr, &world->hooks});
}

size_t tp_world_event_count(const TpWorld* world) { return world->world.events().size; }

TpError tp_world_event(const TpWorld* world, size_t index, TpEvent* event) {
  const Span<const Event> events = world->world.events();
  return give(index < events.size ? Result<Event>(events[index]) : Result<Event>(Error::invalid_value), event);
}

TpError tp_world_explode(TpWorld* world, const TpExplosion* explosion) {
  return to_c(world->world.explode(from_c(*explosion)));
}

TpError tp_world_apply_fluid(TpWorld* world, const TpFluid* fluid) {
  return to_c(world->world.apply_fluid(from_c(*fluid)));
}

TpStats tp_world_stats(const TpWorld* world) { return to_c(world->world.stats()); }

TpCapacity tp_world_capacity_used(const TpWorld* world) { return to_c(world->world.capacity_used()); }

TpHash tp_world_hash(const TpWorld* world) { return halves_of(world->world.hash()); }

const char* tp_world_check(const TpWorld* world) { return world->world.check(); }

void tp_world_each_body(const TpWorld* world, TpBodyVisitor visit, void* context) {
  world->world.each_body(relay_state(visit, context));
}

void tp_world_each_moved_body(const TpWorld* world, TpBodyVisitor visit, void* context) {
  world->world.each_moved_body(relay_state(visit, context));
}

void tp_world_each_joint(const TpWorld* world, TpJointVisitor visit, void* context) {
  world->world.each_joint(relay_state(visit, context));
}

void tp_world_each_contact(const TpWorld* world, TpContactVisitor visit, void* context) {
  world->world.each_contact(relay_report(visit, context));
}

void tp_world_each_tree_node(const TpWorld* world, TpTreeNodeVisitor visit, void* context) {
  world->world.each_tree_node(relay_report(visit, context));
}

void tp_world_each_pool(const TpWorld* world, TpPoolVisitor visit, void* context) {
  world->world.each_pool(relay_report(visit, context));
}

void tp_world_each_island_member(const TpWorld* world, TpIslandVisitor visit, void* context) {
  world->world.each_island_member([=](BodyId body, uint32_t island) { visit(context, to_c(body), island); });
}

size_t tp_world_snapshot_size(const TpWorld* world) { return world->world.snapshot_size(); }

TpError tp_world_snapshot(const TpWorld* world, void* buffer, size_t size, size_t* written) {
  return give(world->world.snapshot(bytes_of({buffer, size})), written);
}

TpError tp_world_restore(TpWorld* world, const void* snapshot, size_t size) {
  return to_c(world->world.restore(bytes_at(snapshot, size)));
}

size_t tp_world_saved_size(const TpWorld* world) { return world->world.saved_size(); }

TpError tp_world_save(const TpWorld* world, void* buffer, size_t size, size_t* written) {
  return give(world->world.save(bytes_of({buffer, size})), written);
}

TpError tp_world_load(TpWorld* world, const void* saved, size_t size) {
  return to_c(world->world.load(bytes_at(saved, size)));
}

TpHash tp_world_checksum(const TpWorld* world) { return halves_of(world->world.checksum()); }

TpError tp_world_debug_draw(const TpWorld* world, const TpDebugView* view, TpDebugVisitor draw, void* context) {
  return to_c(world->world.debug_draw(from_c_or_default(view), relay_report(draw, context)));
}

TpError tp_world_changes_size(const TpWorld* world, const void* base, size_t base_size, size_t* size) {
  return give(world->world.changes_size(bytes_at(base, base_size)), size);
}

TpError tp_world_snapshot_changes(const TpWorld* world, const void* base, size_t base_size, void* buffer, size_t size,
                                  size_t* written) {
  return give(world->world.snapshot_changes(bytes_at(base, base_size), bytes_of({buffer, size})), written);
}

TpError tp_world_restore_changes(TpWorld* world, const void* base, size_t base_size, const void* changes, size_t size) {
  return to_c(world->world.restore_changes(bytes_at(base, base_size), bytes_at(changes, size)));
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
