#include "model/figure.hpp"

#include <algorithm>
#include <set>

namespace testbed {
namespace {

/// Where a corner of one part lies on another's edge, only a piece of that edge is a seam, so it is split there.
void split_edges(std::span<Figure::Part> parts) {
  constexpr size_t most_parts = 200;  // every pair is visited
  if (parts.size() > most_parts) return;
  for (Figure::Part& part : parts) {
    Convex& convex = part.convex;
    for (const Figure::Part& other : parts) {
      if (&other == &part || other.shape != part.shape || other.convex.count < 3) continue;
      for (const Point corner : std::span(other.convex.points).first(other.convex.count)) {
        for (int i = 0; convex.count > 2 && i < convex.count && convex.count < std::ssize(convex.points); ++i) {
          const Point a = convex.points[i];
          const Point b = convex.points[(i + 1) % convex.count];
          const double slack = 1e-4 * glm::distance(a, b);
          if (distance_to_segment(corner, a, b) > slack) continue;
          if (std::min(glm::distance(corner, a), glm::distance(corner, b)) <= 2 * slack) continue;
          std::shift_right(convex.points.begin() + i + 1, convex.points.begin() + ++convex.count, 1);
          convex.points[i + 1] = corner;
        }
      }
    }
  }
}

/// Finds the edges that two parts of one shape share, so that a concave outline is drawn as one piece.
void mark_seams(std::span<Figure::Part> parts) {
  using Edge = std::array<double, 5>;
  const auto edge = [](uint32_t shape, Point a, Point b) {
    return Edge{static_cast<double>(shape), a.x, a.y, b.x, b.y};
  };
  std::set<Edge> edges;
  for (const bool marking : {false, true}) {
    for (auto& [convex, body, shape, kind, sensor] : parts) {
      for (int i = 0; convex.count > 2 && i < convex.count; ++i) {
        const Point a = convex.points[i];
        const Point b = convex.points[(i + 1) % convex.count];
        if (!marking) edges.insert(edge(shape, a, b));
        if (marking && edges.contains(edge(shape, b, a))) convex.seams |= 1U << i;
      }
    }
  }
}

std::vector<Figure::Part> read_parts(const Simulation& simulation) {
  std::vector<scenes::PartView> views;
  simulation.parts(views);
  std::vector<Figure::Part> parts;
  parts.reserve(views.size());
  for (const scenes::PartView& view : views) {
    Convex convex{.count = view.count, .radius = view.radius};
    std::ranges::transform(view.points, convex.points.begin(), point);
    const scenes::ShapeKind kind = simulation.body_definition(view.body).shapes.at(view.shape).type;
    parts.push_back({convex, view.body, view.shape, kind, view.sensor});
  }
  for (auto first = parts.begin(); first != parts.end();) {
    const auto last = std::find_if(first, parts.end(), [&](const auto& part) { return part.body != first->body; });
    if (last - first > 1) {
      split_edges({first, last});
      mark_seams({first, last});
    }
    first = last;
  }
  return parts;
}

Placement pose_of(const scenes::BodyView& body) { return {point(body.position), point(body.rotation)}; }

}  // namespace

void Figure::capture(const Simulation& simulation, bool stepped) {
  if (version_ != simulation.geometry_version()) {
    version_ = simulation.geometry_version();
    parts_ = read_parts(simulation);
  }
  previous_.swap(current_);
  if (!stepped) previous_.clear();
  simulation.bodies(current_);
}

std::span<const Figure::Part> Figure::parts_of(Slot body) const {
  return {std::ranges::lower_bound(parts_, body, {}, &Part::body),
          std::ranges::upper_bound(parts_, body, {}, &Part::body)};
}

Placement Figure::placement(Slot body) const {
  const scenes::BodyView& now = current_[body];
  if (blend_ >= 1 || body >= previous_.size() || !now.awake) return pose_of(now);
  // Turning about the centre of mass keeps a body whose origin is elsewhere on its true path.
  const scenes::BodyView& before = previous_[body];
  const Point between = glm::mix(point(before.rotation), point(now.rotation), blend_);
  const Point rotation = glm::length(between) > 1e-6 ? glm::normalize(between) : point(now.rotation);
  const Point arm = pose_of(now).to_local(point(now.center));
  return {glm::mix(point(before.center), point(now.center), blend_) - rotate(arm, rotation), rotation};
}

Point Figure::carried(Slot body, scenes::Vec world) const {
  if (!exists(body)) return point(world);
  return placement(body).to_world(pose_of(current_[body]).to_local(point(world)));
}

Bounds Figure::bounds_of(Slot body) const {
  Bounds box;
  if (!exists(body)) return box;
  const Placement place = placement(body);
  for (const Part& part : parts_of(body)) {
    for (int i = 0; i < part.convex.count; ++i) box.add(place.to_world(part.convex.points[i]), part.convex.radius);
  }
  if (box.empty()) box.add(place.position);
  return box;
}

Bounds Figure::bounds_of_all() const {
  Bounds box;
  for (Slot body = 0; body < current_.size(); ++body) box.add(bounds_of(body));
  return box;
}

}  // namespace testbed
