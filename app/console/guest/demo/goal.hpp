// A scene's goal: to get each of its prizes into one zone.
#pragma once

#include "canvas.hpp"
#include "stage.hpp"

namespace topple::guest {

class Goal {
public:
  explicit Goal(const Stage& stage);

  /// Call it after each step.
  void update(const Stage& stage);
  /// The zone, which goes behind the bodies.
  void draw(const Camera& camera, uint32_t frame) const;

  bool exists() const { return count_ != 0; }
  bool is_won() const { return exists() && scored_ == count_; }
  uint32_t count() const { return count_; }
  uint32_t scored() const { return scored_; }
  /// The time taken so far, or until it was won.
  uint32_t tenths_of_seconds() const { return static_cast<uint32_t>((seconds_.raw >> 8) * 10 >> 8); }
  const Aabb& zone() const { return zone_; }
  /// Whether the body is a prize that has yet to reach the zone.
  bool wants(BodyId body) const;
  /// One of those, or null.
  BodyId wanted() const { return count_ > scored_ ? prizes_[scored_] : BodyId{}; }
  bool has_scored(BodyId body) const;

private:
  Aabb zone_;
  BodyId prizes_[max_prizes];  ///< Those that have scored come first.
  uint32_t count_ = 0, scored_ = 0;
  Real seconds_ = 0;
};

}  // namespace topple::guest
