#include "demo/scenery.hpp"

namespace topple::guest {
namespace {

/// 256 x the cosine of each 32nd of a turn.
constexpr int16_t cosines[max_outline] = {256,  251,  237,  213,  181,  142,  98,   50,   0,    -50,  -98,
                                          -142, -181, -213, -237, -251, -256, -251, -237, -213, -181, -142,
                                          -98,  -50,  0,    50,   98,   142,  181,  213,  237,  251};

Vec2 placed(const BodyState& body, Vec2 local) {
  const Vec2 turn = body.rotation;
  return body.position + Vec2{turn.x * local.x - turn.y * local.y, turn.y * local.x + turn.x * local.y};
}

/// The outline of the corners, grown by `radius` pixels: in each direction, the furthest corner moved outwards.
size_t rounded(Span<const Point> corners, int32_t radius, Span<Point> outline) {
  size_t stride = radius > 24 ? 1 : 2;
  if (radius < 5) stride = 4;
  size_t count = 0;
  for (size_t i = 0; i < max_outline; i += stride) {
    const int64_t x = cosines[i];
    const int64_t y = cosines[(i + max_outline / 4) % max_outline];
    Point best = corners[0];
    for (size_t k = 1; k < corners.size; ++k) {
      if (x * (corners[k].x - best.x) + y * (corners[k].y - best.y) > 0) best = corners[k];
    }
    outline[count++] = {best.x + static_cast<int32_t>((x * radius + 128) >> 8),
                        best.y + static_cast<int32_t>((y * radius + 128) >> 8)};
  }
  return count;
}

void draw_part(const Camera& camera, const BodyState& body, const Part& part, Color color) {
  Point corners[max_polygon_points];
  for (int i = 0; i < part.count; ++i) corners[i] = camera.to_screen(placed(body, part.points[i]));
  Span<const Point> outline{corners, static_cast<size_t>(part.count)};
  Point grown[max_outline];
  const int32_t radius = camera.to_pixels(part.radius);
  if (radius > 0) outline = {grown, rounded(outline, radius, grown)};

  if (outline.size == 1) return draw_dot(corners[0], 1, color);
  if (outline.size == 2)
    return draw_line(corners[0], corners[1], body.type == BodyType::dynamic ? color : palette::faint);
  if (part.sensor) return draw_outline(outline, palette::good);
  draw_polygon(outline, color, body.type == BodyType::dynamic ? palette::darker(color) : color);
  if (part.count == 1 && radius > 2 && body.type != BodyType::static_body) {
    draw_line(corners[0], camera.to_screen(placed(body, part.points[0]) + body.rotation * part.radius),
              palette::darker(color));
  }
}

void draw_body(const World& world, const Camera& camera, BodyId id, const BodyState& body, Color color) {
  world.each_part(id, [&](const Part& part) { draw_part(camera, body, part, color); });
}

Color color_of(const BodyState& body, Overlay overlay) {
  if (body.type == BodyType::static_body) return palette::ground;
  if (overlay == Overlay::sleep) {
    if (!body.awake) return palette::bodies[4];
    return body.sleep_progress > 0 ? palette::accent : palette::bad;
  }
  if (body.type == BodyType::kinematic) return palette::faint;
  const Color color = body.user_data == shot_mark ? palette::text : palette::body(body.user_data);
  return overlay == Overlay::none ? color : palette::darker(color);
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

void draw_contact(const Camera& camera, const ContactState& contact) {
  for (int i = 0; i < contact.count; ++i) {
    const Point point = camera.to_screen(contact.points[i].position);
    const Point tip{point.x + (contact.normal.x.raw * 7 >> 16), point.y - (contact.normal.y.raw * 7 >> 16)};
    draw_line(point, tip, contact.awake ? palette::text : palette::faint);
    draw_dot(point, 3, contact.awake ? palette::accent : palette::faint);
  }
}

}  // namespace

const char* name_of(Overlay overlay) {
  static constexpr const char* names[overlay_count] = {"Overlay", "Tree", "Contacts", "Islands", "Sleep"};
  return names[static_cast<int>(overlay)];
}

void draw_scenery(const Stage& stage, const Camera& camera, Overlay overlay) {
  const World& world = stage.world;
  for (const Fluid& fluid : stage.player.fluids()) {
    const Point lower = camera.to_screen(fluid.region.lower);
    const Point upper = camera.to_screen(fluid.region.upper);
    const Point corners[] = {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
    draw_polygon(corners, 0x183860, palette::bodies[4]);
  }
  world.each_body([&](BodyId id, const BodyState& body) {
    if (!body.enabled || (overlay == Overlay::islands && body.type == BodyType::dynamic)) return;
    draw_body(world, camera, id, body, color_of(body, overlay));
  });
  if (overlay == Overlay::islands) {
    world.each_island_member(
        [&](BodyId id, uint32_t island) { draw_body(world, camera, id, *world.state(id), palette::body(island)); });
  }
  world.each_joint([&](JointId /*id*/, const JointState& joint) { draw_joint(world, camera, joint); });
  if (overlay == Overlay::tree) {
    world.each_tree_node([&](const TreeNode& node) { draw_box(camera, node.box, palette::body(node.depth)); });
  }
  if (overlay == Overlay::contacts)
    world.each_contact([&](const ContactState& contact) { draw_contact(camera, contact); });
}

}  // namespace topple::guest
