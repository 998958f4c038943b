// A simulation as it is drawn: its parts, and its bodies at the last two steps.
#pragma once

#include "model/basics.hpp"
#include "render/canvas.hpp"

namespace testbed {

class Figure {
public:
  struct Part {
    Convex convex;
    Slot body = no_slot;
    uint32_t shape = 0;
    scenes::ShapeKind kind = scenes::ShapeKind::circle;
    bool sensor = false;
  };

  /// After a step, drawing blends from the poses before it. After any other change it jumps.
  void capture(const Simulation& simulation, bool stepped);
  /// 0 shows the step before the last, and 1 the last.
  void set_blend(double blend) { blend_ = blend; }

  const std::vector<Part>& parts() const { return parts_; }
  std::span<const Part> parts_of(Slot body) const;
  const std::vector<scenes::BodyView>& bodies() const { return current_; }
  /// The bodies one step earlier. Empty after a jump.
  const std::vector<scenes::BodyView>& earlier_bodies() const { return previous_; }
  bool exists(Slot body) const { return body < current_.size() && current_[body].exists; }
  Placement placement(Slot body) const;
  /// Where a point of the last step is drawn, if it moves with the body.
  Point carried(Slot body, scenes::Vec world) const;
  Bounds bounds_of(Slot body) const;
  Bounds bounds_of_all() const;

private:
  std::vector<Part> parts_;
  std::optional<uint64_t> version_;
  std::vector<scenes::BodyView> previous_, current_;
  double blend_ = 1;
};

}  // namespace testbed
