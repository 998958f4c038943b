// Reads the words and counts of a packed scene, whatever the machine's byte order.
#pragma once

#include "scenes/player/packed.hpp"

namespace topple::player {

/// Past the end it gives zeros, and `failed` turns true.
class ByteReader {
public:
  explicit ByteReader(Span<const uint8_t> bytes) : next_(bytes.data), left_(bytes.size) {}

  bool failed() const { return failed_; }
  size_t left() const { return left_; }
  void fail() { failed_ = true; }

  TOPPLE_NOINLINE Span<const uint8_t> bytes(size_t size) {
    if (size > left_) {
      fail();
      return {};
    }
    next_ += size;
    left_ -= size;
    return {next_ - size, size};
  }

  TOPPLE_NOINLINE uint8_t byte() {
    const Span<const uint8_t> one = bytes(1);
    return one.empty() ? 0 : one[0];
  }

  TOPPLE_NOINLINE uint32_t word() {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 8) value |= uint32_t{byte()} << shift;
    return value;
  }

  TOPPLE_NOINLINE uint32_t count() {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      const uint32_t next = byte();
      value |= (next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
    fail();
    return 0;
  }

  /// One byte, which may not be above `last`.
  template <class Enum> Enum choice(Enum last) {
    const uint8_t value = byte();
    if (value <= static_cast<uint8_t>(last)) return static_cast<Enum>(value);
    fail();
    return last;
  }

  /// One byte that holds the flags, the first in its lowest bit.
  template <class... Flags> void flags(Flags&... each) {
    uint32_t bits = uint32_t{byte()} << 1;
    ((each = ((bits >>= 1) & 1) != 0), ...);
  }

private:
  const uint8_t* next_;
  size_t left_;
  bool failed_ = false;
};

}  // namespace topple::player
