// A stream of little-endian 32-bit words. One description of each record serves to count, write and read it.
#pragma once

#include "model/core.hpp"
#include "model/digest.hpp"
#include "topple/fields.hpp"

TOPPLE_BEGIN

/// Whether any pattern of bits may matter in a field, as in a mask or user data. The rest are floats and small counts.
template <class T> inline constexpr bool holds_bits = requires(T value) { value | 1U; }
|| requires(T value) { value.generation; }

|| requires(T value) { value.checksum; };

class Archive {
public:
  /// With nowhere to write, it only counts.
  explicit Archive(uint8_t* out) : out_(out) {}
  explicit Archive(Span<const uint8_t> in) : in_(in), reading_(true) {}
  /// Digests what it would write.
  explicit Archive(Digest& digest) : digest_(&digest) {}

  bool reading() const { return reading_; }
  /// Of the layout that is being read or written.
  uint32_t version = saved_version;
  /// Version 1 had one number of sub-steps for the whole world.
  int32_t world_substeps = 0;

  size_t bytes() const { return at_; }
  /// False once reading has passed the end, or met a value that its field cannot hold.
  bool sound() const { return sound_; }

  void word(uint32_t& value) {
    if (reading_) {
      sound_ = sound_ && in_.size - at_ >= 4;
      value = 0;
      if (!sound_) return;
      for (size_t i = 0; i < 4; ++i) value |= uint32_t{in_[at_ + i]} << 8 * i;
    } else if (out_ != nullptr) {
      for (size_t i = 0; i < 4; ++i) out_[at_ + i] = static_cast<uint8_t>(value >> 8 * i);
    } else if (digest_ != nullptr) {
      digest_->add(value);
    }
    at_ += 4;
  }

  /// An index of any width, in a field of any type.
  template <class T> void index(T& field) {
    uint32_t value = static_cast<Index>(field) == none ? UINT32_MAX : static_cast<Index>(field);
    word(value);
    sound_ = sound_ && (value == UINT32_MAX || value < none);
    if (reading_) field = static_cast<T>(static_cast<Index>(value));
  }

  /// A flag, an enumeration, or a record made of 32-bit numbers alone.
  template <class T> void field(T& field) {
    if constexpr (sizeof(T) < 4) {
      auto value = static_cast<uint32_t>(field);
      word(value);
      sound_ = sound_ && static_cast<uint32_t>(static_cast<T>(value)) == value;
      if (reading_) field = static_cast<T>(value);
    } else {
      static_assert(sizeof(T) % 4 == 0);
      words(&field, sizeof(T) / 4, !TOPPLE_FIXED && !holds_bits<T>);
    }
  }

  template <class... T> void fields(T&... each) { (field(each), ...); }
  template <class... T> void indices(T&... each) { (index(each), ...); }

  /// Lanes that skip work and lanes that add nothing may differ in the sign of a zero, so `floats` are written with
  /// one.
  TOPPLE_NOINLINE void words(void* first, size_t count, bool floats = false) {
    for (auto* at = static_cast<uint8_t*>(first); count-- != 0; at += 4) {
      uint32_t value;
      copy_bytes(&value, at, 4);
      if (floats && value == 0x80000000) value = 0;
      word(value);
      if (reading_) copy_bytes(at, &value, 4);
    }
  }

private:
  uint8_t* out_ = nullptr;
  Digest* digest_ = nullptr;
  Span<const uint8_t> in_;
  size_t at_ = 0;
  bool reading_ = false;
  bool sound_ = true;
};

/// The header and the pools' sizes.
void transfer_outline(Archive& archive, Header& header, uint32_t* sizes);
/// The records of every pool, with the sizes that `transfer_outline` gave. Reading into no core only tests them.
void transfer_records(Archive& archive, Core* core, const uint32_t* sizes);

/// Fills in what the records of an earlier version lack. They must have been read.
void migrate(Core& core, uint32_t version);

TOPPLE_END
