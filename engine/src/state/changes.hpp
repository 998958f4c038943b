// Bytes as changes to earlier bytes. A section is a series of runs, each of two words and some bytes: how many bytes
// are as they were at the same place in the earlier section, how many new ones follow, and then those.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

class ChangeWriter {
public:
  /// It goes on counting when the buffer is full.
  explicit ChangeWriter(Span<uint8_t> buffer) : buffer_(buffer) {}

  size_t bytes() const { return end_; }
  /// Outside any section.
  void append(const void* from, size_t bytes);
  void begin_section(Span<const uint8_t> earlier) { earlier_ = earlier; }
  void put(const void* from, size_t bytes);
  /// Also ends a section.
  void end_run();

private:
  Span<uint8_t> buffer_;
  Span<const uint8_t> earlier_;  ///< What is left of it.
  size_t end_ = 0;
  size_t run_start_ = 0;
  uint32_t kept_ = 0, added_ = 0;
};

class ChangeReader {
public:
  explicit ChangeReader(Span<const uint8_t> changes) : left_(changes) {}

  /// Zero past the end.
  uint32_t word();
  /// Whether the runs that come next are whole, and make up exactly so many bytes. `get` relies on it.
  bool skip_section(Span<const uint8_t> earlier, uint64_t bytes);
  void begin_section(Span<const uint8_t> earlier) { earlier_ = earlier; }
  void get(void* to, size_t bytes);

private:
  Span<const uint8_t> left_, earlier_;
  uint32_t kept_ = 0, added_ = 0;
};

TOPPLE_END
