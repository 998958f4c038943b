// Maps the world (metres, y up) to an area of the window (the window's own units, y down).
#pragma once

#include "render/geometry.hpp"

namespace testbed {

struct Camera {
  static constexpr double least_zoom = 0.002;
  static constexpr double most_zoom = 20000;

  Point center{0, 5};
  double zoom = 30;  ///< Window units per metre.
  Bounds area{{0, 0}, {1280, 720}};

  Point to_world(Point screen) const { return center + (screen - area.center()) * Point(1, -1) / zoom; }
  Point to_screen(Point world) const { return area.center() + (world - center) * Point(1, -1) * zoom; }
  Bounds visible() const { return Bounds::between(to_world(area.low), to_world(area.high)); }

  void pan(Point screen_shift) { center -= screen_shift * Point(1, -1) / zoom; }

  /// Keeps the world's point under `screen` where it is.
  void zoom_at(Point screen, double factor) {
    const Point held = to_world(screen);
    zoom = glm::clamp(zoom * factor, least_zoom, most_zoom);
    center += held - to_world(screen);
  }

  void fit(const Bounds& world) {
    if (world.empty() || !std::isfinite(world.size().x + world.size().y)) return;
    const Point room = area.size() / glm::max(world.size(), Point(0.01));
    center = world.center();
    zoom = glm::clamp(glm::min(room.x, room.y), least_zoom, most_zoom);
  }
};

}  // namespace testbed
