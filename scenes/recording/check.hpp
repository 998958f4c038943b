// Replays a recording and says whether, where and how the result has changed.
#pragma once

#include "scenes/recording/compare.hpp"
#include "scenes/recording/expectations.hpp"

namespace topple::scenes {

/// How far, in metres and radians, the poses of a recording from another revision of the physics may be off.
inline constexpr double revision_tolerance = 0.05;

struct CheckOptions {
  /// Expectations are checked in every mode.
  enum class Mode : uint8_t { exact, tolerance, expectations };
  Mode mode = Mode::exact;
  double tolerance = 0;  ///< For the sampled poses: in the scene's unit of length, and in radians.
  int threads = 1;
  Simd simd = Simd::best;
  Progress progress;
};

struct CheckResult {
  /// How it was judged. Hashes from another revision of the physics mean nothing, so an exact check of such a
  /// recording falls back on its expectations, or without any on its poses.
  CheckOptions::Mode mode = CheckOptions::Mode::exact;
  std::optional<uint32_t> first_difference;  ///< A step.
  /// The recording's first sample, from that step on, in which a pose is off; and the bodies furthest off there.
  std::optional<size_t> sample;
  std::vector<Offset> offsets;
  std::vector<Offset> last_offsets;  ///< The same for the last sample.
  std::vector<Verdict> verdicts;
  Notes warnings;  ///< Such as a body that was held to the speed cap.

  bool expectations_met() const;
  bool passed() const { return !first_difference && expectations_met(); }
};

/// Throws `InputError` if the recording cannot be played.
CheckResult check(const Recording& recording, const CheckOptions& asked = {});

}  // namespace topple::scenes
