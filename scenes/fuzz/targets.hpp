// What the fuzzers feed. A target refuses bad input quietly, and aborts or crashes only if a reader is at fault.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace topple::fuzz {

struct Target {
  const char* name;
  void (*feed)(std::string_view input);
  std::vector<std::string> (*seeds)();  ///< Sound inputs to start from.
};

extern const std::array<Target, 5> targets;

/// The files in a folder below scenes/fuzz, in the order of their names.
std::vector<std::string> files_in(const std::string& folder);

[[noreturn]] void report_fault(const char* fault);

// Each of these is compiled once for float and once for fixed point.
template <bool fixed> void feed_packed(std::string_view input);
template <bool fixed> void feed_saved_world(std::string_view input);
/// The world of a packed scene after some steps.
template <bool fixed> std::string saved_world_of(std::string_view packed);

}  // namespace topple::fuzz
