// The grips with which the mouse reshapes what is selected, and the points that it snaps to.
#pragma once

#include "model/session.hpp"
#include "render/canvas.hpp"

namespace testbed {

struct Snapping {
  bool on = true;
  double grid = 0.25;  ///< m
  double reach = 0;    ///< m; how near a centre or corner must be.

  Point to_grid(Point place) const { return on ? glm::round(place / grid) * grid : place; }
  double length(double metres) const { return tidy(on ? std::round(metres / (grid / 5)) * (grid / 5) : metres); }
  /// The nearest centre or corner of a body that is shown, or else the grid.
  Point to_feature(const Session& session, Point place) const;
};

struct Handle {
  std::string name;  ///< Such as "vertex 2" or "upper limit".
  Point place{0, 0};
  Color color = palette::white;
  /// Changes the scene, as it was when the drag began, for this place of the pointer.
  std::function<void(Scene&, Point)> drag;
  Session::Edit remove;  ///< May be empty.
  bool adds = false;     ///< It stands for a vertex that a click would add.
};

/// Those of the selected shape, joint, water or label. `unit` is the metres that a point of the screen covers.
std::vector<Handle> handles_of(const Session& session, const Snapping& snapping, double unit);
/// The same for a joint alone. With a canvas, it also draws the axis, limits and rest pose.
std::vector<Handle> joint_handles(const Session& session, const Snapping& snapping, double unit,
                                  Canvas* canvas = nullptr);
/// Where a label is drawn.
Point place_of(const Session& session, const scenes::Label& label);

}  // namespace testbed
