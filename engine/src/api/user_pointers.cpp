// The pointers that a game attaches to its objects. An entry outlives its object, and its generation tells them apart.
#include "joints/kinds.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

enum class Holder : uint8_t { body, shape, joint };

#if TOPPLE_USER_POINTERS

uint32_t pointer_key(Holder holder, uint32_t index) { return index << 2 | static_cast<uint32_t>(holder); }

/// Where the key is in the list, or would go.
uint32_t place_of_key(const Pool<UserPointer>& list, uint32_t key) {
  uint32_t low = 0;
  for (uint32_t high = list.size; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (list[middle].key < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void drop_unused_pointers(Core& core) {
  Pool<UserPointer>& list = core.user_pointers;
  uint32_t kept = 0;
  for (const UserPointer& entry : list) {
    const uint32_t index = entry.key >> 2;
    const auto holder = static_cast<Holder>(entry.key & 3);
    const bool lives = holder == Holder::body    ? find_body(&core, {index, entry.generation}) != nullptr
                       : holder == Holder::shape ? find_shape(&core, {index, entry.generation}) != nullptr
                                                 : find_joint(&core, {index, entry.generation}) != nullptr;
    if (lives && entry.pointer != nullptr) list[kept++] = entry;
  }
  list.size = kept;
}

Error store_pointer(Core& core, const UserPointer& entry) {
  Pool<UserPointer>& list = core.user_pointers;
  uint32_t place = place_of_key(list, entry.key);
  if (place == list.size || list[place].key != entry.key) {
    if (entry.pointer == nullptr) return Error::none;
    if (list.size == list.capacity) {
      drop_unused_pointers(core);
      if (!reserve(core, list, list.size + 1)) return Error::full;
      place = place_of_key(list, entry.key);
    }
    for (uint32_t i = list.size++; i > place; --i) list[i] = list[i - 1];
  }
  list[place] = entry;
  return Error::none;
}

#endif

template <class Id>
Error set_pointer(const World& world, [[maybe_unused]] Holder holder, Id id, [[maybe_unused]] void* pointer) {
  if (!world.exists(id)) return Error::stale_handle;
  if (core_of(world)->locked) return Error::locked;
#if TOPPLE_USER_POINTERS
  return store_pointer(*core_of(world), {pointer_key(holder, id.index), id.generation, pointer});
#else
  return Error::not_linked;
#endif
}

template <class Id> void* get_pointer(const World& world, [[maybe_unused]] Holder holder, Id id) {
  if (!world.exists(id)) return nullptr;
#if TOPPLE_USER_POINTERS
  const Pool<UserPointer>& list = core_of(world)->user_pointers;
  const uint32_t key = pointer_key(holder, id.index);
  const uint32_t place = place_of_key(list, key);
  if (place != list.size && list[place].key == key && list[place].generation == id.generation)
    return list[place].pointer;
#endif
  return nullptr;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error World::set_user_pointer(BodyId body, void* pointer) { return set_pointer(*this, Holder::body, body, pointer); }
Error World::set_user_pointer(ShapeId shape, void* pointer) {
  return set_pointer(*this, Holder::shape, shape, pointer);
}
Error World::set_user_pointer(JointId joint, void* pointer) {
  return set_pointer(*this, Holder::joint, joint, pointer);
}

void* World::user_pointer(BodyId body) const { return get_pointer(*this, Holder::body, body); }
void* World::user_pointer(ShapeId shape) const { return get_pointer(*this, Holder::shape, shape); }
void* World::user_pointer(JointId joint) const { return get_pointer(*this, Holder::joint, joint); }

TOPPLE_API_END
