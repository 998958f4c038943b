// Two runs in lock step: how far apart they are, and where they parted.
#pragma once

#include "scenes/recording/recording.hpp"

namespace topple::scenes {

/// A body's field that differs between two runs.
struct Difference {
  uint32_t step = 0;
  Slot slot = no_slot;  ///< In the first run, if it is there.
  std::string body;     ///< Empty if only the hashes differ.
  std::string field;    ///< "exists", "x", "y", "angle", "vx", "vy", "angular_velocity", "awake" or "hash".
  std::array<double, 2> values{};
};

/// A body's distance between two runs.
struct Offset {
  std::string body;
  double distance = 0;  ///< m; infinite if it is in only one of them.
  double angle = 0;     ///< rad
};

struct ComparisonSample {
  uint32_t step = 0;
  double distance = 0;  ///< m; the largest of any body that is in both.
  std::array<double, 2> step_ms{};
  std::array<Health, 2> health;
};

/// Watches two simulations that the caller steps together, such as those of two `Timeline`s that get the same
/// commands. Bodies are matched by name.
class Comparison {
public:
  /// Fields that are no further apart than `tolerance` count as equal.
  explicit Comparison(double tolerance = 0) : tolerance_(tolerance) {}

  /// Call at the start and after each step. After a rewind it forgets what it saw from that step on.
  void observe(const Simulation& a, const Simulation& b);
  const std::vector<ComparisonSample>& samples() const { return samples_; }
  const std::optional<Difference>& first_difference() const { return first_; }

private:
  double tolerance_;
  std::vector<ComparisonSample> samples_;
  std::optional<Difference> first_;
  std::array<std::vector<BodyView>, 2> views_;
};

/// Up to `count` bodies that are not in the same pose, the furthest off first.
std::vector<Offset> furthest_off(const Simulation& a, const Simulation& b, size_t count);
/// Sorts and trims any list in the same way.
void keep_furthest(std::vector<Offset>& offsets, size_t count);

double distance_between(Vec a, Vec b);
/// The shorter way round; 0 to pi.
double angle_between(double a, double b);

}  // namespace topple::scenes
