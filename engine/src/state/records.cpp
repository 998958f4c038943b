// Every field of a saved world, in order. A change here needs a new `saved_version`, and the earlier layouts
// must go on being read.
#include "model/access.hpp"
#include "model/layout.hpp"
#include "state/archive.hpp"
#include "state/joint_fields.hpp"

TOPPLE_BEGIN

namespace {

void transfer(Archive& a, FreeList& list) { a.indices(list.first, list.count); }

/// Whether the layout that is read or written has a field of a table.
#define TOPPLE_IS_SAVED(...) \
  (TOPPLE_FIELD_INFO(__VA_ARGS__).since != 0 && a.version >= TOPPLE_FIELD_INFO(__VA_ARGS__).since)

void transfer(Archive& a, Settings& s) {
#define TOPPLE_FIELD(name, ...) \
  if (TOPPLE_IS_SAVED(name, __VA_ARGS__)) a.field(s.name);
  TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
}

/// A body's options that are no numbers are in its flags, or are saved beside its generation.
void transfer_option(Archive& a, Real& option, Real usual, bool is_saved) {
  if (is_saved) a.field(option);
  if (!is_saved) option = usual;
}
template <class Kept, class T>
void transfer_option(Archive& /*a*/, const Kept& /*option*/, T /*usual*/, bool /*is_saved*/) {}

void transfer(Archive& a, Body& b) {
  a.fields(b.flags, b.type, b.spare, b.generation, b.user_data, static_cast<Placement<1>&>(b));
  a.indices(b.first_shape, b.first_pair, b.first_joint);
  a.fields(b.velocity, b.spin, b.angle, b.carry, b.room.lower, b.room.upper, b.turn_margin, b.still_time, b.core_radius,
           b.local_center, b.mass, b.inertia, b.push, b.angular_push);
#define TOPPLE_FIELD(name, ...) transfer_option(a, b.name, BodyOptions{}.name, TOPPLE_IS_SAVED(name, __VA_ARGS__));
  TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  if (a.version >= 2) {
    a.fields(b.effort.substeps, b.effort.level, b.effort.wanted, b.effort.reason);
    return;
  }
  // Version 1 flagged the islands that iteration could not hold. Their impulses need short sub-steps from the start.
  constexpr uint32_t solved_directly = 1 << 11;
  b.effort.substeps = static_cast<uint8_t>(a.world_substeps);
  if (b.has(solved_directly)) b.effort.wanted = 48, b.effort.reason = EffortReason::overlap;
  b.set(solved_directly, false);
}

void transfer(Archive& a, Activity& activity) {
  a.fields(activity.shift, activity.swing);
  a.index(activity.slot);
}

void transfer(Archive& a, Shape& s) {
  a.fields(s.flags, s.proxy_place, s.type, s.generation, s.user_data, static_cast<Outline<1>&>(s), s.box);
  a.indices(s.body, s.next, s.previous, s.first_vertex, s.material, s.owner, s.place);
}

void transfer(Archive& a, Index& index) { a.index(index); }
// Vertices and materials are shared if their bytes are the same, so these two keep the signs of their zeros.
void transfer(Archive& a, Vertex<1>& vertex) { a.words(&vertex, sizeof vertex / 4); }

void transfer(Archive& a, Material& m) {
  a.words(&m, offsetof(Material, users) / 4);
  a.index(m.users);
}

void transfer(Archive& a, Proxy& proxy) {
  a.field(proxy.box);
  a.index(proxy.shape);
}

void transfer(Archive& a, Node& node) {
  a.field(node.box);
  a.indices(node.child[0], node.child[1], node.parent);
}

void transfer(Archive& a, Pair& p) {
  a.fields(p.flags, p.recycle_distance);
  a.index(p.contact);
  for (int side = 0; side < 2; ++side) a.indices(p.body[side], p.shape[side], p.next[side], p.previous[side]);
}

void transfer(Archive& a, StoredContact& contact) {
  a.field(static_cast<Contact<1>&>(contact));
  if (a.version >= 2) {
    a.fields(contact.rolling, contact.restitution);
    a.index(contact.pair);
  } else {
    swap(contact.rolling, contact.second_rebound);
  }
}

void transfer(Archive& a, Joint& joint) {
  each_joint_field(
      joint, [&a](auto& field) { a.field(field); }, [&a](Index& index) { a.index(index); });
  Spring& linear = joint.options.linear_spring;
  if (a.version >= 3) a.fields(linear.enabled, linear.hertz, linear.damping_ratio);
  JointImpulses<1>& impulses = joint.impulses;
  if (a.version >= 2) {
    a.fields(impulses.mean_rigid, impulses.mean_limit);
  } else {
    impulses.mean_rigid[0] = impulses.rigid[0];
    impulses.mean_rigid[1] = impulses.rigid[1];
    impulses.mean_limit = impulses.limit;
  }
}

void transfer(Archive& a, Event& e) {
#define TOPPLE_FIELD(name, ...) \
  if (TOPPLE_IS_SAVED(name, __VA_ARGS__)) a.field(e.name);
  TOPPLE_EVENT_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
}

#undef TOPPLE_IS_SAVED

/// Gives each record as it is saved. The same game must save the same bytes, but which slot a contact gets depends on
/// the lanes and threads, and a free slot keeps whatever it last held or a restore left there.
class Tidier {
public:
  explicit Tidier(const Core& core) : core_(core) {}

  template <class T> T operator()(const Pool<T>& pool, uint32_t slot) const { return pool[slot]; }

  Body operator()(const Pool<Body>& bodies, uint32_t slot) const {
    if (bodies[slot].has(Body::alive)) return bodies[slot];
    Body blank{};
    blank.generation = bodies[slot].generation;
    blank.first_shape = bodies[slot].first_shape;
    return blank;
  }

  Pair operator()(const Pool<Pair>& pairs, uint32_t slot) {
    Pair pair = pairs[slot];
    if (has_contact(pair)) pair.contact = contacts_named_++;
    if (pair.has(Pair::alive)) return pair;
    Pair blank{};
    blank.flags = pair.flags;
    blank.contact = none;
    blank.next[0] = pair.has(Pair::listed) ? none : pair.next[0];
    return blank;
  }

  /// Contacts come in the order of their pairs.
  StoredContact operator()(const Pool<StoredContact>& contacts, uint32_t /*slot*/) {
    while (!has_contact(core_.pairs[next_pair_])) ++next_pair_;
    StoredContact contact = contacts[core_.pairs[next_pair_++].contact];
    // It counts only within a step, and lanes do not write it back.
    contact.second_rebound = 0;
    return contact;
  }

private:
  static bool has_contact(const Pair& pair) { return pair.has(Pair::alive) && pair.contact != none; }

  const Core& core_;
  Index contacts_named_ = 0;
  uint32_t next_pair_ = 0;
};

}  // namespace

void transfer_outline(Archive& a, Header& h, uint32_t* sizes) {
  a.words(sizes, saved_pool_count);
  transfer(a, h.settings);
  a.fields(h.step_count, h.last_hertz);
  if (a.version == 1) a.field(a.world_substeps);
  a.fields(h.delivered_events, h.pairs_were_dropped);
  bool islands_changed = false;
  if (a.version == 1) a.field(islands_changed);
  FreeList* const lists[] = {&h.free_bodies,   &h.free_shapes, &h.free_joints,   &h.free_pairs,
                             &h.free_contacts, &h.free_nodes,  &h.free_materials};
  for (FreeList* list : lists) transfer(a, *list);
  for (FreeList& list : h.free_runs) transfer(a, list);
  a.indices(h.static_tree.root, h.sleeping_tree.root, h.first_grid);
  for (Index& shape : h.recent_shapes) a.index(shape);
  a.field(h.recent_end);
}

void transfer_records(Archive& a, Core* core, const uint32_t* sizes) {
  Core stand_in;
  Tidier tidy(core != nullptr ? *core : stand_in);
  visit_saved_pools(core != nullptr ? *core : stand_in, {}, [&]<class T>(const char*, Pool<T>& pool, uint32_t) {
    const uint32_t size = *sizes++;
    if (a.reading()) pool.size = size;
    for (uint32_t i = 0; i < size && a.sound(); ++i) {
      T record = a.reading() ? T{} : tidy(pool, i);
      transfer(a, record);
      if (a.reading() && core != nullptr) pool[i] = record;
    }
  });
}

void migrate(Core& core, uint32_t version) {
  // The data has not been checked yet, so no index is trusted.
  for (Index index = 0; index < core.pairs.size; ++index) {
    Pair& pair = core.pairs[index];
    if (!pair.has(Pair::alive) || pair.contact >= core.contacts.size) continue;
    StoredContact& contact = core.contacts[pair.contact];
    // No version saves a pair's number of points.
    pair.note_points(contact.gap.count == 2);
    if (version != 1) continue;
    contact.pair = index;
    for (const Index shape : pair.shape) {
      if (shape < core.shapes.size && core.shapes[shape].material < core.materials.size)
        contact.restitution = max(contact.restitution, material_of(core, core.shapes[shape]).restitution);
    }
  }
}

TOPPLE_END
