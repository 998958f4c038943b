// A snapshot: a preface, the world's header, and the used range of each pool.
#include "state/snapshot.hpp"

#include "joints/interface.hpp"
#include "world/access.hpp"

TOPPLE_BEGIN

namespace {

struct Preface {
  uint32_t mark = 0x54707353;
  uint32_t fixed = TOPPLE_FIXED;
  uint32_t layout = 0;  ///< Tells builds with other records apart.
  uint32_t sizes[state_pool_count] = {};

  /// That of a snapshot of the world as it is.
  explicit Preface(Core& core) : layout(sizeof(Header)) {
    uint32_t* size = sizes;
    each_state_pool(core, {}, [&](const PoolView& view) {
      layout = layout * 31 + static_cast<uint32_t>(view.item_bytes);
      *size++ = view.pool.size;
    });
  }

  uint64_t snapshot_bytes(Core& core) const {
    uint64_t bytes = sizeof(Preface) + sizeof(Header);
    const uint32_t* size = sizes;
    each_state_pool(core, {}, [&](const PoolView& view) { bytes += uint64_t{*size++} * view.item_bytes; });
    return bytes;
  }
};

}  // namespace

bool reserve_state(Core& core, const uint32_t* sizes) {
  bool whole = true;
  each_state_pool(core, {}, [&](const PoolView& view) {
    const uint32_t size = *sizes++;
    whole = whole && (size <= view.pool.capacity || grow(core, view.pool, view.item_bytes, size));
    if (&view.pool == &core.bodies) whole = whole && reserve_bodies(core, size);
    if (&view.pool == &core.shapes) whole = whole && reserve_shapes(core, size);
    if (&view.pool == &core.pairs) whole = whole && reserve(core, core.active_pairs, size);
  });
  return whole;
}

void adopt_state(Core& core) {
  ++core.revision;
  if (core.joints.size != 0) bind_all_joints(core);
}

TOPPLE_END

TOPPLE_API_BEGIN

size_t World::snapshot_size() const {
  return core_ == nullptr ? 0 : static_cast<size_t>(Preface(*core_).snapshot_bytes(*core_));
}

Result<size_t> World::snapshot(Span<uint8_t> buffer) const {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const Preface preface(core);
  if (buffer.data == nullptr || buffer.size < preface.snapshot_bytes(core)) return Error::buffer_too_small;
  size_t used = 0;
  const auto put = [&](const void* from, size_t bytes) {
    copy_bytes(buffer.data + used, from, bytes);
    used += bytes;
  };
  put(&preface, sizeof preface);
  put(static_cast<Header*>(&core), sizeof(Header));
  each_state_pool(core, {}, [&](const PoolView& view) { put(view.pool.memory, view.pool.size * view.item_bytes); });
  return used;
}

Error World::restore(Span<const uint8_t> snapshot) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  if (snapshot.data == nullptr || snapshot.size < sizeof(Preface) + sizeof(Header)) return Error::damaged_data;
  const uint8_t* next = snapshot.data;
  const auto get = [&next](void* to, size_t bytes) {
    copy_bytes(to, next, bytes);
    next += bytes;
  };
  const Preface own(core);
  Preface preface = own;
  Header header;
  get(&preface, sizeof preface);
  get(&header, sizeof header);
  if (preface.mark != own.mark) return Error::damaged_data;
  if (preface.fixed != own.fixed) return Error::wrong_number_type;
  if (preface.layout != own.layout || snapshot.size < preface.snapshot_bytes(core)) return Error::damaged_data;
  if (header.settings.precise && core.direct_solver == nullptr) return Error::not_linked;
  if (!reserve_state(core, preface.sizes)) return Error::full;
  static_cast<Header&>(core) = header;
  const uint32_t* size = preface.sizes;
  each_state_pool(core, {}, [&](const PoolView& view) {
    view.pool.size = *size++;
    get(view.pool.memory, view.pool.size * view.item_bytes);
  });
  adopt_state(core);
  return Error::none;
}

TOPPLE_API_END
