// Progress of long work on a terminal, and a clean stop on Ctrl-C.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace topple::cli {

/// Unwinds, so that no half-written file is left.
struct Interrupted {};

/// While one exists, a first interrupt only asks the work to stop.
class Meter {
public:
  explicit Meter(std::string label);
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter();

  /// Shows the progress, if this is a terminal and the work has lasted a while. False once interrupted.
  bool report(uint64_t done, uint64_t total);
  /// The same, but it throws `Interrupted`.
  bool report_or_stop(uint64_t done, uint64_t total);
  void relabel(std::string label) { label_ = std::move(label); }

private:
  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace topple::cli
