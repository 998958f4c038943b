// The testbed's state as JSON, so that a program that drives the window can find controls and wait for results.
#pragma once

#include "workbench.hpp"

namespace testbed {

struct FrameCount {
  uint64_t frames = 0;
  uint64_t calm_frames = 0;  ///< In a row, up to now, that had no input.
  int draw_calls = 0;
};

/// Replaces the file at one stroke. Throws if it cannot.
void write_status(const Path& path, const Workbench& bench, const FrameCount& count);

}  // namespace testbed
