// A short line of text, built without a C library.
#pragma once

#include "topple/common.hpp"

namespace topple::guest {

/// What does not fit is left out.
class Text {
public:
  explicit Text(const char* start = "") { add(start); }

  void put(char letter);
  Text& add(const char* text);
  /// A space and then the digits.
  Text& hex(uint32_t value);
  /// The high word and then the low one.
  Text& wide_hex(uint64_t value) { return hex(static_cast<uint32_t>(value >> 32)).hex(static_cast<uint32_t>(value)); }
  /// `value` / 10^places.
  Text& decimal(uint32_t value, int places = 0);
  /// Sends the line to the host and empties it.
  void print();

  const char* c_str() const { return letters_; }
  int size() const { return size_; }

  static constexpr int capacity = 160;

private:
  void put_digits(uint32_t value, uint32_t base);

  char letters_[capacity + 2];
  int size_ = 0;
};

/// Sends a message to the host, in as many lines as it takes.
void say(const char* message);
/// Tells the host and stops.
[[noreturn]] void fail(const char* reason);

}  // namespace topple::guest
