// A snapshot: a preface, the world's header, and the used range of each pool. It leaves out what costs next to
// nothing to put back: a plain body's options, the activity of bodies that have none, and the bodies of a pair's
// shapes.
#include "state/snapshot.hpp"

#include "graph/islands.hpp"
#include "joints/interface.hpp"
#include "model/access.hpp"
#include "model/digest.hpp"
#include "state/changes.hpp"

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

  /// Calls `visit(view, bytes)` with the length of each pool's section.
  template <class Visit> void each_section(Core& core, Visit visit) const {
    const uint32_t* size = sizes;
    each_state_pool(core, {}, [&](const PoolView& view) {
      size_t each = view.item_bytes;
      if (&view.pool == &core.bodies) each = body_head_bytes;
      if (&view.pool == &core.pairs) each = pair_tail_bytes;
      if (&view.pool == &core.awake) each += sizeof(Activity);
      if (&view.pool == &core.activity) each = 0;
      visit(view, uint64_t{*size++} * each + (&view.pool == &core.bodies ? uint64_t{body_tails} * body_tail_bytes : 0));
    });
  }

  uint64_t snapshot_bytes(Core& core) const {
    uint64_t bytes = sizeof(Preface) + sizeof(Header);
    each_section(core, [&bytes](const PoolView& /*view*/, uint64_t section) { bytes += section; });
    return bytes;
  }
};

struct PlainWriter {
  uint8_t* next;

  TOPPLE_INLINE void put(const void* from, size_t bytes) {
    copy_bytes(next, from, bytes);
    next += bytes;
  }
};

struct PlainReader {
  const uint8_t* next;

  TOPPLE_INLINE void get(void* to, size_t bytes) {
    copy_bytes(to, next, bytes);
    next += bytes;
  }
};

/// The bodies' tails follow all their heads. A tail that comes or goes then moves no head from its place, which a
/// snapshot of changes would take for a change to every later body.
template <class Writer> void put_pool(const Core& core, const PoolView& view, uint32_t tails, Writer& shared) {
  // A copy of its own, which stays in registers while bytes are written.
  Writer out = shared;
  if (&view.pool == &core.bodies) {
    for (const Body& body : core.bodies) out.put(&body, body_head_bytes);
    for (const Body* body = core.bodies.begin(); tails != 0; ++body) {
      if (!has_own_tail(*body)) continue;
      out.put(reinterpret_cast<const uint8_t*>(body) + body_head_bytes, body_tail_bytes);
      --tails;
    }
  } else if (&view.pool == &core.pairs) {
    for (const Pair& pair : core.pairs)
      out.put(reinterpret_cast<const uint8_t*>(&pair) + pair_head_bytes, pair_tail_bytes);
  } else if (&view.pool != &core.activity) {
    out.put(view.pool.memory, view.pool.size * view.item_bytes);
  }
  if (&view.pool == &core.awake) {
    for (const Index body : core.awake) out.put(&core.activity[body], sizeof(Activity));
  }
  shared = out;
}

/// Activity comes before the awake list, and shapes before pairs. The tests of ranges are for damaged snapshots.
template <class Reader> void get_pool(const Core& core, const PoolView& view, uint32_t tails, Reader& shared) {
  Reader in = shared;
  if (&view.pool == &core.bodies) {
    Body plain{};
    store_options(plain, {});
    for (Body& body : core.bodies) {
      auto* bytes = reinterpret_cast<uint8_t*>(&body);
      in.get(bytes, body_head_bytes);
      copy_bytes(bytes + body_head_bytes, reinterpret_cast<const uint8_t*>(&plain) + body_head_bytes, body_tail_bytes);
    }
    for (Body* body = core.bodies.begin(); tails != 0 && body != core.bodies.end(); ++body) {
      if (!has_own_tail(*body)) continue;
      in.get(reinterpret_cast<uint8_t*>(body) + body_head_bytes, body_tail_bytes);
      --tails;
    }
  } else if (&view.pool == &core.pairs) {
    for (Pair& pair : core.pairs) {
      in.get(reinterpret_cast<uint8_t*>(&pair) + pair_head_bytes, pair_tail_bytes);
      for (int side = 0; side < 2; ++side) {
        pair.body[side] = pair.shape[side] < core.shapes.size ? core.shapes[pair.shape[side]].body : 0;
      }
    }
  } else if (&view.pool == &core.activity) {
    for (Activity& activity : core.activity) activity = {};
  } else {
    in.get(view.pool.memory, view.pool.size * view.item_bytes);
  }
  if (&view.pool == &core.awake) {
    for (const Index body : core.awake) {
      if (body < core.activity.size) in.get(&core.activity[body], sizeof(Activity));
    }
  }
  shared = in;
}

constexpr uint32_t changes_mark = 0x54707343;
constexpr size_t opening_bytes = sizeof(Preface) + sizeof(Header);

/// The preface and header with which a snapshot, or a snapshot of changes, begins.
struct SnapshotOpening {
  Preface preface;
  Header header;

  explicit SnapshotOpening(Core& core) : preface(core) {}

  Error read(Span<const uint8_t> bytes, uint32_t mark) {
    if (bytes.data == nullptr || bytes.size < opening_bytes) return Error::damaged_data;
    const Preface own = preface;
    PlainReader in{bytes.data};
    in.get(&preface, sizeof preface);
    in.get(&header, sizeof header);
    if (preface.mark != mark) return Error::damaged_data;
    if (preface.fixed != own.fixed) return Error::wrong_number_type;
    return preface.layout == own.layout ? Error::none : Error::damaged_data;
  }

  Error read_whole(Core& core, Span<const uint8_t> snapshot) {
    const Error error = read(snapshot, preface.mark);
    return error == Error::none && snapshot.size < preface.snapshot_bytes(core) ? Error::damaged_data : error;
  }

  /// `fill(view)` reads one pool, which has its new size by then.
  template <class Fill> Error replace_state(Core& core, Fill fill) const {
    if (!is_linked(header.settings, core.direct_solver)) return Error::not_linked;
    if (!reserve_state(core, preface.sizes)) return Error::full;
    static_cast<Header&>(core) = header;
    const uint32_t* size = preface.sizes;
    each_state_pool(core, {}, [&](const PoolView& view) {
      view.pool.size = *size++;
      fill(view);
    });
    adopt_state(core);
    return Error::none;
  }
};

/// A whole snapshot that changes are measured from.
struct BaseSnapshot {
  Span<const uint8_t> sections[state_pool_count];
  uint32_t identity = 0;  ///< From its step and its sizes, which tells most snapshots apart.

  Error open(Core& core, Span<const uint8_t> snapshot) {
    SnapshotOpening opening(core);
    if (const Error error = opening.read_whole(core, snapshot); error != Error::none) return error;
    const uint8_t* next = snapshot.data + opening_bytes;
    Span<const uint8_t>* section = sections;
    Digest digest;
    digest.add(opening.header.step_count);
    opening.preface.each_section(core, [&](const PoolView& /*view*/, uint64_t bytes) {
      *section++ = {next, static_cast<size_t>(bytes)};
      next += bytes;
      digest.add(static_cast<uint32_t>(bytes));
    });
    identity = digest.low;
    return Error::none;
  }
};

/// Returns how many bytes it takes, of which it writes those that fit.
Result<size_t> write_changes(Core& core, Span<const uint8_t> snapshot, Span<uint8_t> buffer) {
  BaseSnapshot base;
  if (const Error error = base.open(core, snapshot); error != Error::none) return error;
  Preface preface = Preface(core).count_tails(core);
  preface.mark = changes_mark;
  ChangeWriter out(buffer);
  out.append(&preface, sizeof preface);
  out.append(static_cast<Header*>(&core), sizeof(Header));
  out.append(&base.identity, sizeof base.identity);
  const Span<const uint8_t>* section = base.sections;
  each_state_pool(core, {}, [&](const PoolView& view) {
    out.begin_section(*section++);
    put_pool(core, view, preface.body_tails, out);
    out.end_run();
  });
  return out.bytes();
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
  scratch.any_effort = scratch.any_sensors = scratch.any_bullets = scratch.any_kinematic_asleep = true;
  scratch.joint_list.size = 0;
  note_graph_change(scratch);
  ++core.revision;
  core.query_scratch.discard();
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
  PlainWriter out{buffer.data};
  out.put(&preface, sizeof preface);
  out.put(static_cast<Header*>(&core), sizeof(Header));
  each_state_pool(core, {}, [&](const PoolView& view) { put_pool(core, view, preface.body_tails, out); });
  return static_cast<size_t>(out.next - buffer.data);
}

Error World::restore(Span<const uint8_t> snapshot) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  SnapshotOpening opening(core);
  if (const Error error = opening.read_whole(core, snapshot); error != Error::none) return error;
  PlainReader in{snapshot.data + opening_bytes};
  return opening.replace_state(core,
                               [&](const PoolView& view) { get_pool(core, view, opening.preface.body_tails, in); });
}

Result<size_t> World::changes_size(Span<const uint8_t> base) const {
  if (core_ == nullptr) return error_;
  return write_changes(*core_, base, {});
}

Result<size_t> World::snapshot_changes(Span<const uint8_t> base, Span<uint8_t> buffer) const {
  if (core_ == nullptr) return error_;
  if (core_->locked) return Error::locked;
  if (buffer.data == nullptr) return Error::buffer_too_small;
  const Result<size_t> bytes = write_changes(*core_, base, buffer);
  return bytes.value > buffer.size ? Error::buffer_too_small : bytes;
}

Error World::restore_changes(Span<const uint8_t> base, Span<const uint8_t> changes) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  BaseSnapshot earlier;
  SnapshotOpening opening(core);
  Error error = earlier.open(core, base);
  if (error == Error::none) error = opening.read(changes, changes_mark);
  if (error != Error::none) return error;
  ChangeReader in({changes.data + opening_bytes, changes.size - opening_bytes});
  ChangeReader trial = in;
  bool is_whole = in.word() == earlier.identity && trial.word() == earlier.identity;
  const Span<const uint8_t>* section = earlier.sections;
  opening.preface.each_section(core, [&](const PoolView& /*view*/, uint64_t bytes) {
    is_whole = is_whole && trial.skip_section(*section++, bytes);
  });
  if (!is_whole) return Error::damaged_data;
  section = earlier.sections;
  return opening.replace_state(core, [&](const PoolView& view) {
    in.begin_section(*section++);
    get_pool(core, view, opening.preface.body_tails, in);
  });
}

TOPPLE_API_END
