// A saved world: five words that every version keeps, and then the fields of records.cpp.
#include "model/access.hpp"
#include "state/archive.hpp"
#include "state/check.hpp"
#include "state/snapshot.hpp"

TOPPLE_BEGIN

namespace {

struct SavedLabel {
  uint32_t mark = 0x4c504f54;  ///< "TOPL"
  uint32_t checksum = 0;       ///< CRC-32 of all that follows it.
  uint32_t bytes = 0;          ///< In all.
  uint32_t version = saved_version;
  uint32_t fixed = TOPPLE_FIXED;
};

struct CrcTable {
  uint32_t at[256] = {};

  consteval CrcTable() {
    for (uint32_t byte = 0; byte < 256; ++byte) {
      at[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) at[byte] = at[byte] >> 1 ^ ((at[byte] & 1) != 0 ? 0xedb88320 : 0);
    }
  }
};
constexpr CrcTable crc_table;

uint32_t checksum_of(const uint8_t* saved, size_t bytes) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = offsetof(SavedLabel, bytes); i < bytes; ++i) crc = crc >> 8 ^ crc_table.at[(crc ^ saved[i]) & 0xff];
  return ~crc;
}

void write_fields(Core& core, Archive& archive) {
  uint32_t sizes[state_pool_count];
  uint32_t* size = sizes;
  each_state_pool(core, {}, [&](const PoolView& view) {
    *size++ = view.pool.size - (&view.pool == &core.contacts ? core.free_contacts.count : 0);
  });
  // Contacts are saved without their free slots.
  Header header = core;
  header.free_contacts = {};
  transfer_outline(archive, header, sizes);
  transfer_records(archive, &core, sizes);
}

size_t write_world(Core& core, uint8_t* out) {
  Archive archive(out);
  SavedLabel label;
  archive.field(label);
  write_fields(core, archive);
  if (out != nullptr) {
    label.bytes = static_cast<uint32_t>(archive.bytes());
    Archive(out).field(label);
    label.checksum = checksum_of(out, label.bytes);
    Archive(out).field(label);
  }
  return archive.bytes();
}

/// A saved world whose every field has been read once.
struct SavedWorld {
  Archive records;
  Header header;
  uint32_t sizes[state_pool_count] = {};

  Error open(Span<const uint8_t> saved) {
    SavedLabel label;
    records.field(label);
    if (!records.sound() || label.mark != SavedLabel{}.mark || label.bytes > saved.size ||
        label.checksum != checksum_of(saved.data, label.bytes) || label.version == 0) {
      return Error::damaged_data;
    }
    if (label.version > saved_version) return Error::newer_version;
    if (label.fixed != TOPPLE_FIXED) return Error::wrong_number_type;
    records.version = label.version;
    transfer_outline(records, header, sizes);
    for (const uint32_t size : sizes) {
      if (size > most_items) return size < label.bytes ? Error::full : Error::damaged_data;
    }
    Archive trial = records;
    transfer_records(trial, nullptr, sizes);
    return trial.sound() && trial.bytes() == label.bytes ? Error::none : Error::damaged_data;
  }

  Error read_into(Core& core) const {
    if (!reserve_state(core, sizes)) return Error::full;
    static_cast<Header&>(core) = header;
    Archive archive = records;
    transfer_records(archive, &core, sizes);
    migrate(core, archive.version);
#if TOPPLE_USER_POINTERS
    core.user_pointers.size = 0;
#endif
    return Error::none;
  }

  /// Data with a valid checksum can still break the invariants. Loading a copy finds that without harming the world.
  Error try_in_copy(const Allocator& allocator) const {
    Error error = Error::none;
    Core* copy = make_core({.allocator = allocator, .direct_solver = nullptr}, error);
    if (copy == nullptr) return error;
    error = read_into(*copy);
    if (error == Error::none && check_state(*copy) != nullptr) error = Error::damaged_data;
    release_core(*copy);
    return error;
  }
};

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

uint64_t World::checksum() const {
  if (core_ == nullptr) return 0;
  Digest digest;
  Archive archive(digest);
  write_fields(*core_, archive);
  return digest.finish();
}

size_t World::saved_size() const { return core_ == nullptr ? 0 : write_world(*core_, nullptr); }

Result<size_t> World::save(Span<uint8_t> buffer) const {
  if (core_ == nullptr) return error_;
  if (core_->locked) return Error::locked;
  const size_t bytes = saved_size();
  if (bytes != static_cast<uint32_t>(bytes)) return Error::full;
  if (buffer.data == nullptr || buffer.size < bytes) return Error::buffer_too_small;
  return write_world(*core_, buffer.data);
}

Error World::load(Span<const uint8_t> saved) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  if (!all_is_linked) return Error::not_linked;
  if (saved.data == nullptr) return Error::damaged_data;
  SavedWorld world{Archive(saved)};
  const bool grows = can_grow(core);
  Error error = world.open(saved);
  if (error == Error::none && !is_linked(world.header.settings, core.direct_solver)) error = Error::not_linked;
  if (error == Error::none && grows) error = world.try_in_copy(core.allocator);
  const Settings settings = core.settings;
  if (error == Error::none) error = world.read_into(core);
  if (error != Error::none) return error;
  if (!grows && check_state(core) != nullptr) {
    static_cast<Header&>(core) = {.settings = settings};
    each_state_pool(core, {}, [](const PoolView& view) { view.pool.size = 0; });
    error = Error::damaged_data;
  }
  adopt_state(core);
  return error;
}

TOPPLE_API_END
