// A replay says which buttons are held in each step. A line is a number of steps, and then the buttons:
//
//   45 right      # run up
//   20 right a    # and jump
#pragma once

#include "topple/common.hpp"

namespace topple::guest {

/// In the order of the bits of `port::Button`.
inline constexpr const char* replay_buttons[] = {"up", "down", "left", "right", "a", "b", "x", "y", "start"};

inline constexpr size_t max_replay_bytes = size_t{256} * 1024;

class Replay {
public:
  explicit Replay(Span<const char> text) : at_(text.begin()), end_(text.end()) {
    if (text.size >= 3 && spells({at_, 3}, "\xef\xbb\xbf")) at_ += 3;  // the mark that Windows puts before UTF-8
  }

  /// Moves to the next line that has steps. False at the end, and at a fault.
  bool next_line() {
    steps = 0;
    while (steps == 0 && at_ != end_ && fault == nullptr) read_line();
    return steps != 0 && fault == nullptr;
  }

  uint32_t steps = 0;
  uint32_t buttons = 0;
  uint32_t line = 0;
  const char* fault = nullptr;

private:
  static bool spells(Span<const char> word, const char* name) {
    for (const char letter : word) {
      if (*name == 0 || *name++ != (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter)) return false;
    }
    return *name == 0;
  }

  /// Empty at the end of the line.
  Span<const char> next_word() {
    const auto is_gap = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    while (at_ != end_ && is_gap(*at_)) ++at_;
    const char* first = at_;
    while (at_ != end_ && !is_gap(*at_) && *at_ != '\n' && *at_ != '#') ++at_;
    return {first, static_cast<size_t>(at_ - first)};
  }

  void read_line() {
    ++line;
    buttons = 0;
    const Span<const char> number = next_word();
    for (const char digit : number) {
      if (digit < '0' || digit > '9' || number.size > 7) fault = "expected a number of steps, of up to seven digits";
      steps = 10 * steps + static_cast<uint32_t>(digit - '0');
    }
    for (Span<const char> word = next_word(); !word.empty() && fault == nullptr; word = next_word()) {
      uint32_t button = 0;
      for (uint32_t bit = 1; const char* name : replay_buttons) {
        if (spells(word, name)) button = bit;
        bit <<= 1;
      }
      if (button == 0) fault = "the buttons are up, down, left, right, a, b, x, y and start";
      buttons |= button;
    }
    while (at_ != end_ && *at_++ != '\n') continue;
  }

  const char* at_;
  const char* end_;
};

}  // namespace topple::guest
