// The drawing calls of topple_kit.h.
#include <topple_kit.h>

#include "canvas.hpp"
#include "font.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

static_assert(KIT_WIDTH == port::screen_width && KIT_HEIGHT == port::screen_height);
static_assert(KIT_LETTER_WIDTH == font::advance && KIT_LETTER_HEIGHT == font::height);

constinit Camera game_camera;

Vec2 vector_of(TpVec2 vector) { return {Real::from_raw(vector.x), Real::from_raw(vector.y)}; }
Point on_screen(TpVec2 point) { return game_camera.to_screen(vector_of(point)); }
Color plain(unsigned color) { return color & 0xffffff; }

struct BodyPaint {
  Placement placement;
  Color inside, edge;

  static void draw(void* context, const TpPart* part) {
    const auto& paint = *static_cast<const BodyPaint*>(context);
    Vec2 corners[max_polygon_points];
    for (int i = 0; i < part->count; ++i) corners[i] = vector_of(part->points[i]);
    const Outline outline(game_camera, paint.placement, {corners, static_cast<size_t>(part->count)},
                          Real::from_raw(part->radius));
    draw_polygon(outline.points(), paint.inside, paint.edge);
  }
};

}  // namespace

extern "C" {

void kit_rectangle(int x, int y, int width, int height, unsigned color) {
  draw_rectangle({x, y}, {x + width, y + height}, plain(color));
}

int kit_text(int x, int y, int size, unsigned color, const char* text) {
  return draw_text({x, y}, text, plain(color), size);
}

int kit_number(int x, int y, int size, unsigned color, unsigned value, int places) {
  return kit_text(x, y, size, color, Text().decimal(value, places < 9 ? places : 9).c_str());
}

int kit_text_width(int size, const char* text) { return text_width(text, size); }

void kit_look_at(TpVec2 center, TpReal pixels_per_metre) {
  game_camera.look_at(vector_of(center), Real::from_raw(pixels_per_metre));
}

TpAabb kit_view() {
  const Vec2 lower = game_camera.to_world({0, port::screen_height});
  const Vec2 upper = game_camera.to_world({port::screen_width, 0});
  return {{lower.x.raw, lower.y.raw}, {upper.x.raw, upper.y.raw}};
}

void kit_box(TpReal left, TpReal bottom, TpReal right, TpReal top, unsigned color) {
  draw_rectangle(on_screen({left, top}), on_screen({right, bottom}), plain(color));
}

void kit_circle(TpVec2 center, TpReal radius, unsigned color) {
  const Vec2 origin[1];
  draw_polygon(Outline(game_camera, {vector_of(center)}, origin, Real::from_raw(radius)).points(), plain(color));
}

void kit_line(TpVec2 from, TpVec2 to, unsigned color) { draw_line(on_screen(from), on_screen(to), plain(color)); }

void kit_polygon(const TpVec2* points, int count, unsigned color) {
  if (count < 3 || count > static_cast<int>(max_outline)) return;
  Point corners[max_outline];
  for (int i = 0; i < count; ++i) corners[i] = on_screen(points[i]);
  draw_polygon({corners, static_cast<size_t>(count)}, plain(color));
}

void kit_body(const TpWorld* world, TpBodyId body, unsigned color, unsigned edge) {
  TpBodyState state;
  if (tp_body_state(world, body, &state) != TP_OK) return;
  BodyPaint paint{{vector_of(state.position), vector_of(state.rotation)}, plain(color), plain(edge)};
  tp_body_each_part(world, body, BodyPaint::draw, &paint);
}

}  // extern "C"

}  // namespace topple::guest
