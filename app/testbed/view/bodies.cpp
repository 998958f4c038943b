// The colours and outlines of bodies.
#include <algorithm>
#include <numbers>
#include <unordered_map>

#include "view/overlays.hpp"

namespace testbed {
namespace {

using Parts = std::span<const Figure::Part>;

/// Evenly scattered over 0 to 1, so that neighbours differ.
double scatter(uint32_t number) { return static_cast<double>(number * 2654435761U) / 4294967296.0; }

Color natural_color(const Figure::Part& part) {
  using namespace palette;
  const double share = scatter(part.body);
  switch (part.kind) {
    case scenes::ShapeKind::circle: return mix(orange, vermilion, 0.55 * share);
    case scenes::ShapeKind::box: return mix(sky, blue, 0.7 * share);
    case scenes::ShapeKind::capsule: return mix(green, sky, 0.35 * share);
    default: return mix(pink, ghost, 0.5 * share);
  }
}

Color sleep_color(const scenes::BodyView& body) {
  return body.awake ? mix(palette::awake, palette::drowsy, std::clamp(body.sleep_progress, 0.F, 1.F)) : palette::asleep;
}

/// Each doubling of the sub-steps is an equal step along the ramp, up to the cap.
Color effort_color(const scenes::BodyView& body, const scenes::WorldSettings& settings) {
  const double least = std::get<int>(scenes::world_key("substeps").get(settings));
  if (!body.awake || !body.direct || settings.max_substeps <= least) return palette::slate;
  return palette::ramp(std::log(body.substeps / least) / std::log(settings.max_substeps / least));
}

/// The outline or the fill of a part that is joined to others. A line or a translucent part is drawn whole.
void draw_layer(Canvas& canvas, const Convex& part, const Placement& placement, Paint paint, bool filling) {
  const bool line = part.count == 2 && part.radius < canvas.metres(1);
  if (paint.fill.a == 255 && !line) {
    canvas.silhouette(part, placement, filling ? paint.fill : paint.outline, filling ? 0.5 : 1.5);
  } else if (filling) {
    if (line && paint.fill.a == 255) paint.outline = mix(paint.outline, palette::white, 0.3);
    canvas.shape(part, placement, paint);
  }
}

/// A row of arrowheads along a part that is a conveyor, which move with its upper side, or that is one-way.
void draw_direction(Canvas& canvas, const Convex& part, const Placement& placement, const scenes::Shape& shape,
                    double seconds) {
  if (part.count < 2 || (shape.surface_speed == 0 && shape.one_way == scenes::Vec{})) return;
  Point middle(0);
  Point along(0);
  for (int i = 0; i < part.count; ++i) {
    middle += part.points[i] / static_cast<double>(part.count);
    const Point edge = part.points[(i + 1) % part.count] - part.points[i];
    if (glm::length(edge) > glm::length(along)) along = edge;
  }
  const double length = glm::length(along);
  const double pitch = canvas.metres(26);
  if (length < pitch / 2) return;
  along = rotate(along / length, placement.rotation);
  if (along.x < 0) along = -along;
  const bool belt = shape.surface_speed != 0;
  const Point way = belt ? along * std::copysign(1.0, shape.surface_speed)
                         : glm::normalize(rotate(point(shape.one_way), placement.rotation));
  const Point arm = way * canvas.metres(1.75);
  const int count = static_cast<int>(std::clamp(length / pitch, 1.0, 200.0));
  for (int i = 0; i < count; ++i) {
    const double share = glm::fract((i + 0.5) / count + shape.surface_speed * seconds / length);
    const Point place = placement.to_world(middle) + along * length * (share - 0.5);
    canvas.path(std::array{place - arm + 2.0 * left_of(arm), place + arm, place - arm - 2.0 * left_of(arm)},
                palette::white.faded(0.5));
  }
}

}  // namespace

void Painter::read_islands(const Simulation& simulation, const Figure& figure) {
  simulation.debug_shapes(topple::debug_islands, std::nullopt, 0, debug_shapes_);
  std::erase_if(debug_shapes_, [](const auto& shape) { return shape.role != topple::DebugRole::part; });
  std::ranges::stable_sort(debug_shapes_, {}, &scenes::DebugShapeView::body);
  // Colours go round in the order of the islands' first bodies, so that islands side by side differ.
  std::unordered_map<uint32_t, size_t> order;
  for (const scenes::DebugShapeView& shape : debug_shapes_) {
    islands_[shape.body] = order.try_emplace(shape.number, order.size()).first->second;
    const scenes::BodyView& body = figure.bodies()[shape.body];
    const Placement pose{point(body.position), point(body.rotation)};
    Convex convex{.count = shape.count, .radius = shape.radius};
    for (int i = 0; i < shape.count; ++i) convex.points.at(i) = pose.to_local(point(shape.points.at(i)));
    const scenes::Shape& definition = simulation.body_definition(shape.body).shapes.at(shape.shape);
    island_parts_.push_back({convex, shape.body, shape.shape, definition.type, definition.sensor});
  }
  facts_.islands = order.size();
}

void Painter::draw_bodies(Canvas& canvas, const Simulation& simulation, const Figure& figure,
                          const OverlaySettings& settings, const Look& look) {
  const bool by_island = settings.has(Overlay::islands);
  island_parts_.clear();
  islands_.assign(figure.bodies().size(), 0);
  if (by_island) read_islands(simulation, figure);
  for (const scenes::BodyView& body : figure.bodies()) {
    if (!body.exists || body.type != BodyType::dynamic) continue;
    facts_.asleep += body.awake ? 0 : 1;
    facts_.direct += body.direct && body.awake ? 1 : 0;
    if (body.awake) facts_.most_substeps = std::max(facts_.most_substeps, body.substeps);
  }

  hidden_.assign(figure.bodies().size(), false);
  if (look.hidden != nullptr) {
    for (const std::string& name : *look.hidden) {
      if (const Slot slot = simulation.find_body(name); slot < hidden_.size()) hidden_[slot] = true;
    }
  }

  const bool dimmed =
      settings.has(Overlay::tree) || settings.has(Overlay::contacts) || settings.has(Overlay::debug_draw);
  const auto paint_of = [&](const Figure::Part& part) -> Paint {
    using namespace palette;
    const scenes::BodyView& body = figure.bodies()[part.body];
    const std::optional<uint32_t> own = simulation.body_definition(part.body).color;
    if (!body.enabled) return {slate.faded(0.06), slate.faded(0.45)};
    if (part.sensor) return {(own ? rgb(*own) : yellow).faded(0.12), (own ? rgb(*own) : yellow).faded(0.6)};
    Color outline = own ? rgb(*own) : body.type == BodyType::static_body ? terrain : rgb(0xaab3c5);
    Color fill = outline;
    if (body.type == BodyType::dynamic) {
      if (!own) outline = natural_color(figure.parts_of(part.body).front());
      outline = look.tint.value_or(outline);
      if (settings.has(Overlay::direct)) outline = effort_color(body, simulation.settings());
      if (settings.has(Overlay::sleep)) outline = sleep_color(body);
      fill = outline;
      if (by_island) outline = series[islands_[part.body] % series.size()];
      if (!settings.has(Overlay::sleep) && !settings.has(Overlay::direct)) fill = outline;
    }
    return {mix(backdrop, fill, dimmed ? 0.3 : 0.76), dimmed ? mix(backdrop, outline, 0.7) : mix(outline, white, 0.33)};
  };

  // The outlines of all the parts go down first and the fills over them, which leaves only the outer edge.
  const auto draw_joined = [&](std::span<const Parts> bodies) {
    for (const bool filling : {false, true}) {
      for (const Parts parts : bodies) {
        for (const Figure::Part& part : parts)
          draw_layer(canvas, part.convex, figure.placement(part.body), paint_of(part), filling);
      }
    }
  };
  const double seconds = simulation.steps() / simulation.settings().hertz;
  std::vector<Parts> terrain;
  for (const bool moving : {false, true}) {
    for (Parts rest = figure.parts(); !rest.empty();) {
      const Slot slot = rest.front().body;
      Parts parts =
          rest.first(std::ranges::find_if(rest, [&](const auto& part) { return part.body != slot; }) - rest.begin());
      rest = rest.subspan(parts.size());
      const scenes::BodyView& body = figure.bodies()[slot];
      if (!body.exists || hidden_[slot] || (body.type != BodyType::static_body) != moving) continue;
      const Parts member{std::ranges::lower_bound(island_parts_, slot, {}, &Figure::Part::body),
                         std::ranges::upper_bound(island_parts_, slot, {}, &Figure::Part::body)};
      if (!member.empty()) parts = member;
      for (const Figure::Part& part : parts) {
        draw_direction(canvas, part.convex, figure.placement(slot), simulation.body_definition(slot).shapes[part.shape],
                       seconds);
      }
      if (!moving && !look.editing) {
        terrain.push_back(parts);
      } else if (parts.size() > 1) {
        draw_joined({&parts, 1});
      } else {
        canvas.shape(parts[0].convex, figure.placement(slot), paint_of(parts[0]));
      }
    }
    draw_joined(std::exchange(terrain, {}));
  }
}

void draw_poses(Canvas& canvas, const Simulation& simulation, const Figure& figure, const scenes::PoseSample& sample,
                Color color) {
  for (const scenes::PoseSample::Entry& pose : sample.poses) {
    for (const Figure::Part& part : figure.parts_of(simulation.find_body(pose.body))) {
      canvas.shape(part.convex, {point(pose.position), direction_of(pose.angle)}, {color.faded(0.14), color});
    }
  }
}

void draw_face(Canvas& canvas, const Figure& figure, Slot body) {
  if (!figure.exists(body) || figure.parts_of(body).empty()) return;
  const Convex& capsule = figure.parts_of(body).front().convex;
  const Point head = capsule.points[capsule.count > 1 && capsule.points[1].y > capsule.points[0].y ? 1 : 0];
  const Point gaze =
      glm::clamp(point(figure.bodies()[body].velocity) / (5 * canvas.metre()), -1.0, 1.0) * Point(1, 0.5);
  for (const double side : {-1.0, 1.0}) {
    const Point eye = figure.placement(body).to_world(head + capsule.radius * (Point(0.36 * side, 0.1) + 0.22 * gaze));
    const double size = 0.3 * capsule.radius;
    canvas.silhouette({.count = 1, .radius = size}, {eye}, palette::white, 0);
    canvas.silhouette({.count = 1, .radius = size / 2}, {eye + 0.4 * size * gaze}, palette::backdrop, 0);
  }
}

void draw_ghost(Canvas& canvas, const Figure& figure, Color color) {
  for (const Figure::Part& part : figure.parts()) {
    const scenes::BodyView& body = figure.bodies()[part.body];
    if (!body.exists || body.type == BodyType::static_body) continue;
    canvas.shape(part.convex, figure.placement(part.body), {color.faded(0.14), color});
  }
}

void draw_outline(Canvas& canvas, std::span<const Figure::Part> parts, const Placement& placement, Color color,
                  double width) {
  constexpr double turn = 2 * std::numbers::pi;
  for (const Figure::Part& part : parts) {
    const Convex& convex = part.convex;
    const auto corner = [&](int i) { return placement.to_world(convex.points[i % convex.count]); };
    const auto facing = [&](int i) { return angle_of(-left_of(corner(i + 1) - corner(i))); };
    if (convex.count == 1) canvas.arc(corner(0), convex.radius, 0, turn, color, width);
    for (int i = 0; convex.count > 1 && i < convex.count; ++i) {
      if ((convex.seams >> i & 1U) != 0) continue;
      const Point out = convex.radius * direction_of(facing(i));
      canvas.line(corner(i) + out, corner(i + 1) + out, color, width);
      const double sweep = std::fmod(facing(i + 1) - facing(i) + turn, turn);
      if (convex.radius > 0) canvas.arc(corner(i + 1), convex.radius, facing(i), facing(i) + sweep, color, width);
    }
  }
}

}  // namespace testbed
