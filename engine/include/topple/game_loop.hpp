// Steps a world at its own steady rate whatever the frame rate, and gives poses between steps to draw.
#pragma once

#include "topple/world.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

/// The pose `blend` of the way from one to the other, turning the short way round.
Pose interpolate(const Pose& from, const Pose& to, Real blend);

/// Where a body was before the last step.
struct PastPose {
  uint32_t generation = 0;
  Pose pose;
};

class GameLoop {
public:
  /// `past` needs an entry for each `BodyId::index`, and must outlive the loop; other bodies are drawn where they
  /// are. A frame that is due more than `max_steps` drops the rest, so that a slow machine slows the game down.
  explicit GameLoop(Span<PastPose> past = {}, int max_steps = 5) : past_(past), max_steps_(max_steps) {}

  /// Makes the steps that are due after `seconds` more, and returns how many. A full world does not stop it.
  Result<int> advance(World& world, Real seconds);
  /// The same, but calls `step` for each: it applies input, calls `world.step()` and reads the events.
  Result<int> advance(World& world, Real seconds, Callback<void()> step);

  /// How far the frame is into the next step; 0 to 1.
  Real blend() const { return owed_; }
  /// Where to draw the body: between its last two poses, and so at most one step late.
  Result<Pose> pose(const World& world, BodyId body) const;
  /// After a teleport, so that the body is not drawn on its way there.
  void forget(BodyId body);

private:
  Span<PastPose> past_;
  int max_steps_;
  Real owed_ = 0;  ///< Steps.
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple
