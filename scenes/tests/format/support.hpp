// What the tests of readers share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "scenes/format/open.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/model/files.hpp"
#include "scenes/simulation/simulation.hpp"

namespace topple::scenes {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// What the call throws, or "accepted".
template <class Call> std::string refusal(Call call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string source_file(const std::string& path) { return read_file(TOPPLE_SOURCE_DIR "/" + path, 1 << 20); }

inline std::string repeated(const std::string& text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

inline void run_steps(Simulation& simulation, int steps) {
  while (steps-- > 0) simulation.step();
}

inline Vec place_of(const Simulation& simulation, const std::string& body) {
  return simulation.body(simulation.find_body(body)).position;
}

inline void PrintTo(const Vec& v, std::ostream* out) { *out << "[" << v.x << ", " << v.y << "]"; }

MATCHER_P2(IsAt, x, y, "") { return std::abs(arg.x - x) < 1e-5 && std::abs(arg.y - y) < 1e-5; }

}  // namespace topple::scenes
