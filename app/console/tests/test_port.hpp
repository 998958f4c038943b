// A port made of plain memory, with a clock that moves only when a test or a vertical blank moves it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "port.hpp"

namespace topple::port {

struct TestSetup {
  Television television;
  double true_rate = 1;  ///< Of the television's pictures, as a share of what it claims.
  bool clock_is_true = true, pad_only_taps = false;
};

/// The machine that the port's functions work on, for as long as it exists.
struct TestMachine : TestSetup {
  explicit TestMachine(const TestSetup& setup = {});
  ~TestMachine();
  TestMachine(const TestMachine&) = delete;
  TestMachine& operator=(const TestMachine&) = delete;

  /// In sixtieths of a second.
  void spend(double frames) { time += frames * ticks_per_frame; }
  double seconds() const { return time / ticks_per_frame / 60; }

  std::vector<uint16_t> screen = std::vector<uint16_t>(size_t{screen_width} * screen_height);
  std::string printed;
  double time = 0;  ///< In the clock's ticks.
  std::function<uint32_t()> pad = [] { return 0U; };
  int pictures = 0;
};

/// Where a test puts the job.
extern uint8_t test_memory[8 << 20];

}  // namespace topple::port
