#include "demo/scenery.hpp"

namespace topple::guest {
namespace {

/// The sky in bands, which are quick to fill on every machine, and some stars.
void draw_backdrop(const Theme& theme) {
  constexpr int bands = 16, band_height = (port::screen_height - 2 * bar_height) / bands;
  static_assert(bands * band_height + 2 * bar_height == port::screen_height);
  for (int band = 0; band < bands; ++band) {
    Color color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      color |= ((theme.zenith >> shift & 255) * (bands - band) + (theme.horizon >> shift & 255) * band) / bands
               << shift;
    }
    port::rectangle({0, bar_height + band * band_height}, port::screen_width, band_height, color);
  }
  for (uint32_t star = 0, random = 1; star < 24; ++star) {
    random = random * 1664525 + 1013904223;
    const Point at{static_cast<int>((random >> 24) * 5 / 4), bar_height + static_cast<int>(random >> 16 & 127)};
    port::rectangle(at, 1, 1, palette::faint);
  }
}

void draw_part(const Camera& camera, const BodyState& body, const Part& part, Color color) {
  const Placement placement{body.position, body.rotation};
  const Outline outline(camera, placement, {part.points, static_cast<size_t>(part.count)}, part.radius);
  const Span<const Point> points = outline.points();
  const bool dynamic = body.type == BodyType::dynamic;
  if (points.size == 1) return draw_dot(points[0], 1, color);
  if (points.size == 2) return draw_line(points[0], points[1], dynamic ? color : palette::faint);
  if (part.sensor) return draw_outline(points, palette::good);
  draw_polygon(points, color, dynamic ? palette::darker(color) : color);
  if (part.count == 1 && body.type != BodyType::static_body && camera.to_pixels(part.radius).y > 2) {
    const Vec2 center = placement.to_world(part.points[0]);
    draw_line(camera.to_screen(center), camera.to_screen(center + body.rotation * part.radius), palette::darker(color));
  }
}

Color color_of(const Scenery& scenery, BodyId id, const BodyState& body) {
  const Color own = scenery.stage.card.color_of(body.user_data);
  const auto own_or = [&](Color usual) { return own == no_color ? usual : own; };
  if (body.type == BodyType::static_body) return own_or(scenery.theme.ground);
  if (scenery.overlay == Overlay::sleep) {
    if (!body.awake) return palette::water;
    return body.sleep_progress > 0 ? palette::gold : palette::bad;
  }
  if (body.type == BodyType::kinematic) return own_or(palette::faint);
  Color color = body.user_data == shot_mark ? palette::text : own_or(palette::body(body.user_data));
  if (scenery.goal.wants(id)) color = scenery.frame % 60 > 53 ? palette::lighter(palette::gold) : palette::gold;
  if (scenery.goal.has_scored(id)) color = palette::good;
  return scenery.overlay == Overlay::none ? color : palette::darker(color);
}

void draw_joint(const World& world, const Camera& camera, const JointState& joint) {
  if (joint.type == JointType::gear || joint.type == JointType::filter || joint.type == JointType::friction) return;
  const Point a = camera.to_screen(joint.anchor_a);
  const Point b = camera.to_screen(joint.anchor_b);
  if (joint.type == JointType::pulley) {
    const Point top_a = camera.to_screen(joint.ground_a);
    const Point top_b = camera.to_screen(joint.ground_b);
    draw_line(a, top_a, palette::faint);
    draw_line(top_a, top_b, palette::faint);
    draw_line(top_b, b, palette::faint);
  } else if (joint.type == JointType::revolute) {
    // A body may hang from a pivot outside itself.
    BodyState hanging = *world.state(joint.body_b);
    if (hanging.type != BodyType::dynamic) hanging = *world.state(joint.body_a);
    draw_line(a, camera.to_screen(hanging.center), palette::faint);
  } else {
    draw_line(a, b, palette::faint);
  }
  draw_dot(a, 2, palette::text);
  draw_dot(b, 2, palette::text);
}

/// One layer of the engine's debug drawing, in the demo's colours.
void draw_layer(const World& world, const Camera& camera, DebugLayer layer) {
  world.debug_draw({.layers = layer, .marker_size = camera.to_metres(2)}, [&](const DebugShape& shape) {
    const Vec2* const corners = shape.points;
    const Color color = palette::body(shape.number);
    if (layer == debug_trees) return draw_box(camera, {corners[0], corners[2]}, color);
    if (shape.type == DebugShapeType::line) {
      return draw_line(camera.to_screen(corners[0]), camera.to_screen(corners[1]),
                       layer == debug_contacts ? palette::text : palette::darker(color));
    }
    if (layer == debug_contacts) return draw_dot(camera.to_screen(corners[0]), 3, palette::gold);
    const Outline outline(camera, {}, {corners, static_cast<size_t>(shape.count)}, shape.radius);
    if (outline.points().size < 3) return draw_line(outline.points()[0], *(outline.points().end() - 1), color);
    draw_polygon(outline.points(), color, palette::darker(color));
  });
}

}  // namespace

const char* name_of(Overlay overlay) {
  static constexpr const char* names[overlay_count] = {"View", "Tree", "Contacts", "Islands", "Sleep"};
  return names[static_cast<int>(overlay)];
}

void draw_scenery(const Scenery& scenery) {
  const Stage& stage = scenery.stage;
  const World& world = stage.world;
  const Camera& camera = scenery.camera;
  const Overlay overlay = scenery.overlay;
  draw_backdrop(scenery.theme);
  scenery.goal.draw(camera, scenery.frame);
  const BodyId zone = scenery.goal.exists() ? stage.player.body(stage.card.goal - 1) : BodyId{};
  for (const Fluid& fluid : stage.player.fluids()) {
    const Point lower = camera.to_screen(fluid.region.lower);
    const Point upper = camera.to_screen(fluid.region.upper);
    const Point corners[] = {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
    draw_polygon(corners, 0x183860, palette::water);
  }
  world.each_body([&](BodyId id, const BodyState& body) {
    if (!body.enabled || (overlay == Overlay::islands && body.type == BodyType::dynamic)) return;
    const Color color = color_of(scenery, id, body);
    world.each_part(id, [&](const Part& part) {
      if (!(part.sensor && id == zone)) draw_part(camera, body, part, color);
    });
  });
  if (overlay == Overlay::islands) draw_layer(world, camera, debug_islands);
  world.each_joint([&](JointId /*id*/, const JointState& joint) { draw_joint(world, camera, joint); });
  if (overlay == Overlay::tree) draw_layer(world, camera, debug_trees);
  if (overlay == Overlay::contacts) draw_layer(world, camera, debug_contacts);
}

}  // namespace topple::guest
