// Looking at a whole world: its bodies, its memory and its digest.
#include "model/access.hpp"
#include "model/digest.hpp"
#include "model/memory.hpp"

TOPPLE_API_BEGIN

void World::each_body(Callback<void(BodyId, const BodyState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  for (Index body = 0; body < core_->bodies.size; ++body) {
    if (core_->bodies[body].has(Body::alive)) visit(body_id(*core_, body), body_state(*core_, body));
  }
}

void World::each_pool(Callback<void(const PoolUsage&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  visit({"world", sizeof(Core), sizeof(Core)});
  detail::each_pool(*core_, {}, [&visit](const PoolView& view) {
    visit({view.name, view.pool.size * view.item_bytes, view.pool.capacity * view.item_bytes});
  });
}

Stats World::stats() const {
  if (core_ == nullptr) return {};
  const Core& core = *core_;
  Stats stats = core.stats;
  stats.bodies = core.bodies.size - core.free_bodies.count;
  stats.awake_bodies = core.awake.size;
  stats.shapes = core.shapes.size - core.free_shapes.count;
  stats.joints = core.joints.size - core.free_joints.count;
  stats.pairs = core.pairs.size - core.free_pairs.count;
  return stats;
}

Capacity World::capacity_used() const {
  if (core_ == nullptr) return {};
  const Core& core = *core_;
  Capacity used{.bodies = core.bodies.size,
                .shapes = core.shapes.size,
                .vertices = core.vertices.size,
                .joints = core.joints.size,
                .pairs = core.pairs.size,
                .contacts = core.contacts.size,
                .events = core.events.size,
                .materials = core.materials.size};
#if TOPPLE_USER_POINTERS
  used.user_pointers = core.user_pointers.size;
#endif
  return used;
}

uint64_t World::hash() const {
  if (core_ == nullptr) return 0;
  Digest digest;
  for (Index index = 0; index < core_->bodies.size; ++index) {
    const Body& body = core_->bodies[index];
    if (!body.has(Body::alive)) continue;
    const uint32_t condition = static_cast<uint32_t>(body.type) | (body.has(Body::enabled) ? 4 : 0) |
                               (core_->activity[index].slot != 0 ? 8 : 0);
    const uint32_t fields[] = {uint32_t{index} << 4 | condition,
                               bits_of(body.frame.origin.x),
                               bits_of(body.frame.origin.y),
                               bits_of(body.angle),
                               bits_of(body.velocity.x),
                               bits_of(body.velocity.y),
                               bits_of(body.spin)};
    for (const uint32_t field : fields) digest.add(field);
  }
  return digest.finish();
}

TOPPLE_API_END
