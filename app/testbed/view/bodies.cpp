// The colours and outlines of bodies.
#include <numbers>
#include <unordered_map>

#include "view/overlays.hpp"

namespace testbed {
namespace {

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

}  // namespace

void Painter::draw_bodies(Canvas& canvas, const Simulation& simulation, const Figure& figure,
                          const OverlaySettings& settings, std::optional<Color> tint) {
  const bool by_island = settings.has(Overlay::islands);
  if (by_island) simulation.islands(islands_);
  // Colours go round in the order of the islands' first bodies, so that islands side by side differ.
  std::unordered_map<uint32_t, size_t> island_order;
  for (Slot slot = 0; slot < figure.bodies().size(); ++slot) {
    const scenes::BodyView& body = figure.bodies()[slot];
    if (!body.exists || body.type != BodyType::dynamic) continue;
    facts_.asleep += body.awake ? 0 : 1;
    facts_.direct += body.direct ? 1 : 0;
    if (by_island && islands_[slot] != no_slot) island_order.try_emplace(islands_[slot], island_order.size());
  }
  facts_.islands = island_order.size();

  const bool dimmed = settings.has(Overlay::tree) || settings.has(Overlay::contacts);
  const auto paint_of = [&](const Figure::Part& part, const scenes::BodyView& body) -> Paint {
    using namespace palette;
    if (!body.enabled) return {slate.faded(0.06), slate.faded(0.45)};
    if (part.sensor) return {yellow.faded(0.09), yellow.faded(0.6)};
    if (body.type == BodyType::static_body) return {mix(backdrop, slate, 0.2), mix(backdrop, slate, 0.8)};
    if (body.type == BodyType::kinematic) return {mix(backdrop, text, 0.24), mix(backdrop, text, 0.8)};
    Color outline = tint.value_or(natural_color(part));
    if (settings.has(Overlay::direct)) outline = body.direct ? vermilion : slate;
    if (settings.has(Overlay::sleep)) outline = sleep_color(body);
    Color fill = outline;
    if (by_island) outline = series[island_order[islands_[part.body]] % series.size()];
    if (!settings.has(Overlay::sleep) && !settings.has(Overlay::direct)) fill = outline;
    return {mix(backdrop, fill, dimmed ? 0.26 : 0.6), mix(backdrop, outline, dimmed ? 0.65 : 1)};
  };

  for (const bool moving : {false, true}) {
    for (const Figure::Part& part : figure.parts()) {
      const scenes::BodyView& body = figure.bodies()[part.body];
      if (!body.exists || (body.type != BodyType::static_body) != moving) continue;
      canvas.shape(part.convex, figure.placement(part.body), paint_of(part, body));
    }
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
