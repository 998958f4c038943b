#include "render/canvas.hpp"

namespace testbed {

double Convex::distance_to(Point local) const {
  double nearest = std::numeric_limits<double>::infinity();
  bool inside = count > 2;
  for (int i = 0; i < count; ++i) {
    const Point a = points[i];
    const Point b = points[(i + 1) % count];
    nearest = std::min(nearest, distance_to_segment(local, a, b));
    inside = inside && glm::dot(local - a, left_of(b - a)) >= 0;
  }
  return (inside ? -nearest : nearest) - radius;
}

void Canvas::begin(const Camera& camera, double density, double scale, double metre) {
  camera_ = camera;
  metre_ = metre;
  pixels_per_metre_ = camera.zoom * density;
  pixels_per_point_ = scale * density;
  visible_ = camera.visible().grown(metres(12));
  shapes_.clear();
  strokes_.clear();
}

void Canvas::shape(const Convex& part, const Placement& placement, Paint paint) {
  if (part.count == 2 && part.radius < metres(1)) {
    line(placement.to_world(part.points[0]), placement.to_world(part.points[1]), paint.outline, 2);
    return;
  }
  ShapeInstance instance{};
  double reach = 0;
  for (size_t i = 0; i < part.points.size(); ++i) {
    const Point offset = part.points[i < static_cast<size_t>(part.count) ? i : 0] - part.points[0];
    reach = std::max(reach, std::abs(offset.x) + std::abs(offset.y));
    instance.points[2 * i] = static_cast<float>(offset.x * pixels_per_metre_);
    instance.points[2 * i + 1] = static_cast<float>(offset.y * pixels_per_metre_);
  }
  const Point first = placement.to_world(part.points[0]);
  if (!visible_.grown(reach + part.radius).contains(first)) return;

  const Point pixel = (first - camera_.center) * pixels_per_metre_;
  instance.pose = {static_cast<float>(pixel.x), static_cast<float>(pixel.y), static_cast<float>(placement.rotation.x),
                   static_cast<float>(placement.rotation.y)};
  instance.radius = static_cast<float>(part.radius * pixels_per_metre_);
  instance.form = {static_cast<uint16_t>(part.count), part.seams};
  instance.paint = paint;
  shapes_.push_back(instance);
}

void Canvas::silhouette(Convex part, const Placement& placement, Color color, double points) {
  part.seams = 0;
  part.radius += metres(points);
  shape(part, placement, {color, color});
}

void Canvas::area(const Bounds& box, Paint paint) {
  const Bounds seen{glm::max(box.low, visible_.low), glm::min(box.high, visible_.high)};
  if (seen.empty()) return;
  shape({.points = {seen.low, {seen.high.x, seen.low.y}, seen.high, {seen.low.x, seen.high.y}}, .count = 4}, {}, paint);
}

void Canvas::line(Point a, Point b, Color color, double width) {
  if (!visible_.overlaps(Bounds::between(a, b))) return;
  a = (a - camera_.center) * pixels_per_metre_;
  b = (b - camera_.center) * pixels_per_metre_;
  strokes_.push_back(
      {{static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x), static_cast<float>(b.y)},
       static_cast<float>(width * pixels_per_point_ / 2),
       color});
}

void Canvas::dashes(Point a, Point b, Color color, double width) {
  const int count = static_cast<int>(std::clamp(glm::distance(a, b) / metres(9), 1.0, 400.0));
  for (int i = 0; i < count; ++i) {
    line(glm::mix(a, b, (i + 0.25) / count), glm::mix(a, b, (i + 0.75) / count), color, width);
  }
}

void Canvas::path(std::span<const Point> points, Color color, double width) {
  for (size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], color, width);
}

void Canvas::frame(const Bounds& box, Color color, double width) {
  path(std::array<Point, 5>{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low}, color,
       width);
}

void Canvas::dot(Point center, Color color, double radius) { line(center, center, color, 2 * radius); }

void Canvas::knob(Point center, Color color, double radius) {
  dot(center, palette::backdrop, radius + 1.25);
  dot(center, color, radius);
}

void Canvas::ring(Point center, Color color, double radius) {
  dot(center, color, radius);
  dot(center, palette::backdrop, radius * 0.55);
}

void Canvas::arc(Point center, double radius, double from, double to, Color color, double width) {
  const int count = static_cast<int>(std::clamp(std::abs(to - from) * 8, 2.0, 64.0));
  const auto at = [&](int i) { return center + radius * direction_of(from + (to - from) * i / count); };
  for (int i = 0; i < count; ++i) line(at(i), at(i + 1), color, width);
}

void Canvas::arrow(Point from, Point to, Color color, double width) {
  const double length = glm::distance(from, to);
  if (length < metres(2)) return;
  const Point back = (from - to) / length * std::min(metres(6), length / 2);
  line(from, to, color, width);
  line(to, to + back + left_of(back) * 0.5, color, width);
  line(to, to + back - left_of(back) * 0.5, color, width);
}

}  // namespace testbed
