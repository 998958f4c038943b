// A snapshot: a preface, the world's header, and the used range of each pool. It leaves out what costs next to
// nothing to put back: a plain body's options, the activity of bodies that have none, and the bodies of a pair's
// shapes.
#include "state/snapshot.hpp"

#include "graph/islands.hpp"
#include "joints/interface.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

template <class T> constexpr bool is_real = false;
template <> constexpr bool is_real<Real> = true;

/// A body that is neither tuned nor pushed ends in these same bytes as any other.
constexpr size_t body_tail_bytes = [] {
  size_t numbers = 3;  // Of `push` and `angular_push`.
#define TOPPLE_FIELD(name, ...) numbers += is_real<decltype(BodyOptions::name)> ? 1 : 0;
  TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  return numbers * sizeof(Real);
}();
constexpr size_t body_head_bytes = sizeof(Body) - body_tail_bytes;
constexpr size_t pair_head_bytes = offsetof(PairHead<1>, recycle_distance);
constexpr size_t pair_tail_bytes = sizeof(Pair) - pair_head_bytes;

TOPPLE_INLINE bool has_own_tail(const Body& body) { return body.has(Body::tuned | Body::pushed); }

struct Preface {
  uint32_t mark = 0x54707353;
  uint32_t fixed = TOPPLE_FIXED;
  uint32_t layout = sizeof(Header);  ///< Tells builds with other records apart.
  uint32_t body_tails = 0;
  uint32_t sizes[state_pool_count] = {};

  explicit Preface(Core& core) {
    uint32_t* size = sizes;
    each_state_pool(core, {}, [&](const PoolView& view) {
      layout = layout * 31 + static_cast<uint32_t>(view.item_bytes);
      *size++ = view.pool.size;
    });
  }

  Preface& count_tails(const Core& core) {
    for (const Body& body : core.bodies) body_tails += has_own_tail(body) ? 1 : 0;
    return *this;
  }

  uint64_t snapshot_bytes(Core& core) const {
    uint64_t bytes = sizeof(Preface) + sizeof(Header) + uint64_t{body_tails} * body_tail_bytes;
    const uint32_t* size = sizes;
    each_state_pool(core, {}, [&](const PoolView& view) {
      size_t each = view.item_bytes;
      if (&view.pool == &core.bodies) each = body_head_bytes;
      if (&view.pool == &core.pairs) each = pair_tail_bytes;
      if (&view.pool == &core.awake) each += sizeof(Activity);
      if (&view.pool == &core.activity) each = 0;
      bytes += uint64_t{*size++} * each;
    });
    return bytes;
  }
};

TOPPLE_INLINE void put_bytes(uint8_t*& out, const void* from, size_t bytes) {
  copy_bytes(out, from, bytes);
  out += bytes;
}

TOPPLE_INLINE void get_bytes(const uint8_t*& in, void* to, size_t bytes) {
  copy_bytes(to, in, bytes);
  in += bytes;
}

uint8_t* put_pool(const Core& core, const PoolView& view, uint8_t* out) {
  if (&view.pool == &core.bodies) {
    for (const Body& body : core.bodies) {
      put_bytes(out, &body, body_head_bytes);
      if (has_own_tail(body))
        put_bytes(out, reinterpret_cast<const uint8_t*>(&body) + body_head_bytes, body_tail_bytes);
    }
  } else if (&view.pool == &core.pairs) {
    for (const Pair& pair : core.pairs)
      put_bytes(out, reinterpret_cast<const uint8_t*>(&pair) + pair_head_bytes, pair_tail_bytes);
  } else if (&view.pool != &core.activity) {
    put_bytes(out, view.pool.memory, view.pool.size * view.item_bytes);
  }
  if (&view.pool == &core.awake) {
    for (const Index body : core.awake) put_bytes(out, &core.activity[body], sizeof(Activity));
  }
  return out;
}

/// Activity comes before the awake list, and shapes before pairs. The tests of ranges are for damaged snapshots.
const uint8_t* get_pool(const Core& core, const PoolView& view, uint32_t tails, const uint8_t* in) {
  if (&view.pool == &core.bodies) {
    Body plain{};
    store_options(plain, {});
    const uint8_t* plain_tail = reinterpret_cast<const uint8_t*>(&plain) + body_head_bytes;
    for (Body& body : core.bodies) {
      auto* bytes = reinterpret_cast<uint8_t*>(&body);
      get_bytes(in, bytes, body_head_bytes);
      if (has_own_tail(body) && tails != 0) {
        get_bytes(in, bytes + body_head_bytes, body_tail_bytes);
        --tails;
      } else {
        copy_bytes(bytes + body_head_bytes, plain_tail, body_tail_bytes);
      }
    }
  } else if (&view.pool == &core.pairs) {
    for (Pair& pair : core.pairs) {
      get_bytes(in, reinterpret_cast<uint8_t*>(&pair) + pair_head_bytes, pair_tail_bytes);
      for (int side = 0; side < 2; ++side) {
        pair.body[side] = pair.shape[side] < core.shapes.size ? core.shapes[pair.shape[side]].body : 0;
      }
    }
  } else if (&view.pool == &core.activity) {
    for (Activity& activity : core.activity) activity = {};
  } else {
    get_bytes(in, view.pool.memory, view.pool.size * view.item_bytes);
  }
  if (&view.pool == &core.awake) {
    for (const Index body : core.awake) {
      if (body < core.activity.size) get_bytes(in, &core.activity[body], sizeof(Activity));
    }
  }
  return in;
}

}  // namespace

bool reserve_state(Core& core, const uint32_t* sizes) {
  bool whole = true;
  each_state_pool(core, {}, [&](const PoolView& view) {
    const uint32_t size = *sizes++;
    whole = whole && (size <= view.pool.capacity || grow(core, view.pool, view.item_bytes, size));
    if (&view.pool == &core.bodies) whole = whole && reserve_bodies(core, size);
    if (&view.pool == &core.shapes) whole = whole && reserve_shapes(core, size);
    if (&view.pool == &core.pairs) whole = whole && reserve_pairs(core, size);
    if (&view.pool == &core.contacts) whole = whole && reserve_contacts(core, size);
    if (&view.pool == &core.joints) whole = whole && reserve_joints(core, size);
  });
  return whole;
}

void adopt_state(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.kinematic_listed = scratch.joints_listed = scratch.assemblies_known = false;
  scratch.any_effort = true;
  scratch.joint_list.size = 0;
  note_graph_change(scratch);
  ++core.revision;
  if (core.joints.size != 0) bind_all_joints(core);
}

TOPPLE_END

TOPPLE_API_BEGIN

size_t World::snapshot_size() const {
  return core_ == nullptr ? 0 : static_cast<size_t>(Preface(*core_).count_tails(*core_).snapshot_bytes(*core_));
}

Result<size_t> World::snapshot(Span<uint8_t> buffer) const {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const Preface preface = Preface(core).count_tails(core);
  if (buffer.data == nullptr || buffer.size < preface.snapshot_bytes(core)) return Error::buffer_too_small;
  uint8_t* out = buffer.data;
  put_bytes(out, &preface, sizeof preface);
  put_bytes(out, static_cast<Header*>(&core), sizeof(Header));
  each_state_pool(core, {}, [&](const PoolView& view) { out = put_pool(core, view, out); });
  return static_cast<size_t>(out - buffer.data);
}

Error World::restore(Span<const uint8_t> snapshot) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  if (snapshot.data == nullptr || snapshot.size < sizeof(Preface) + sizeof(Header)) return Error::damaged_data;
  const uint8_t* next = snapshot.data;
  const Preface own(core);
  Preface preface = own;
  Header header;
  get_bytes(next, &preface, sizeof preface);
  get_bytes(next, &header, sizeof header);
  if (preface.mark != own.mark) return Error::damaged_data;
  if (preface.fixed != own.fixed) return Error::wrong_number_type;
  if (preface.layout != own.layout || snapshot.size < preface.snapshot_bytes(core)) return Error::damaged_data;
  if (!is_linked(header.settings, core.direct_solver)) return Error::not_linked;
  if (!reserve_state(core, preface.sizes)) return Error::full;
  static_cast<Header&>(core) = header;
  const uint32_t* size = preface.sizes;
  each_state_pool(core, {}, [&](const PoolView& view) {
    view.pool.size = *size++;
    next = get_pool(core, view, preface.body_tails, next);
  });
  adopt_state(core);
  return Error::none;
}

TOPPLE_API_END
