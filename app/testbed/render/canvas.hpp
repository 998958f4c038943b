// Collects what one view shows, as two arrays of instances. It needs no OpenGL.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/camera.hpp"
#include "render/palette.hpp"

namespace testbed {

/// A convex piece of a body, in the body's frame: a circle has one point, a capsule or segment two.
struct Convex {
  std::array<Point, 8> points{};  ///< Anticlockwise.
  int count = 0;
  double radius = 0;
  uint8_t seams = 0;  ///< A bit for each edge that lies inside a larger shape.

  /// Zero or less inside.
  double distance_to(Point local) const;
};

struct Paint {
  Color fill;
  Color outline;
};

/// Instances are in pixels from the view's centre, so that floats stay exact far from the world's origin.
struct ShapeInstance {
  std::array<float, 4> pose;
  std::array<float, 16> points;
  float radius;
  std::array<uint16_t, 2> form;
  Paint paint;
};

struct StrokeInstance {
  std::array<float, 4> ends;
  float radius;
  Color color;
};

/// Points are in the world. Widths and sizes are in points of the interface, whatever the zoom.
class Canvas {
public:
  /// `density` is pixels per window unit, `scale` window units per point, and `metre` the scene's units per metre.
  void begin(const Camera& camera, double density, double scale, double metre = 1);

  void shape(const Convex& part, const Placement& placement, Paint paint);
  /// In one colour, and wider all round by `points`. Parts that are drawn so, twice, join into one outlined piece.
  void silhouette(Convex part, const Placement& placement, Color color, double points);
  void area(const Bounds& box, Paint paint);
  void line(Point a, Point b, Color color, double width = 1.25);
  void dashes(Point a, Point b, Color color, double width = 1.25);
  void path(std::span<const Point> points, Color color, double width = 1.25);
  void frame(const Bounds& box, Color color, double width = 1);
  void dot(Point center, Color color, double radius);
  /// A grip for the mouse.
  void knob(Point center, Color color, double radius);
  void ring(Point center, Color color, double radius);
  /// `radius` is in metres.
  void arc(Point center, double radius, double from, double to, Color color, double width = 1.25);
  void arrow(Point from, Point to, Color color, double width = 1.25);

  /// How many metres a length on the screen covers.
  double metres(double points) const { return points * pixels_per_point_ / pixels_per_metre_; }
  double metre() const { return metre_; }
  const Camera& camera() const { return camera_; }
  const Bounds& visible() const { return visible_; }
  double pixels_per_metre() const { return pixels_per_metre_; }
  double pixels_per_point() const { return pixels_per_point_; }
  const std::vector<ShapeInstance>& shapes() const { return shapes_; }
  const std::vector<StrokeInstance>& strokes() const { return strokes_; }

private:
  Camera camera_;
  Bounds visible_;
  double pixels_per_metre_ = 1;
  double pixels_per_point_ = 1;
  double metre_ = 1;
  std::vector<ShapeInstance> shapes_;
  std::vector<StrokeInstance> strokes_;
};

}  // namespace testbed
