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
  double distance = 0;              ///< m; the largest of any body that is in both.
  std::array<double, 2> step_ms{};  ///< Both for the time of one step of the first run.
  std::array<Health, 2> health;
};

/// Keeps a second run at the same time as the first, though their `hertz` may differ.
struct Pace {
  double lag = 0;          ///< s; how far the second run is behind. At most half of its step, either way.
  double step_ms = 0;      ///< What the second run spends on the time of one step of the first.
  bool same_rate = false;  ///< Whether both had one `hertz` after the last `follow`.

  /// Call after each step of `first`. It calls `step_second` as often as that takes, which may be not at all.
  void follow(const Simulation& first, const Simulation& second, const std::function<void()>& step_second);
};

/// The step that falls at the same time at another rate.
uint32_t retimed(uint32_t step, double from_hertz, double to_hertz);
/// Moves commands to those steps.
void retime(std::vector<TimedCommand>& commands, double from_hertz, double to_hertz);

/// Watches two simulations that the caller steps together, such as those of two `Timeline`s that get the same
/// commands. Bodies are matched by name.
class Comparison {
public:
  /// Fields that are no further apart than `tolerance` count as equal.
  explicit Comparison(double tolerance = 0) : tolerance_(tolerance) {}

  /// Call at the start and after each step of `a`, whose step numbers it uses. After a rewind it forgets what it saw
  /// from that step on. With a `pace`, the bodies of `b` are carried along their velocities to the time of `a`.
  void observe(const Simulation& a, const Simulation& b, const std::optional<Pace>& pace = {});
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
