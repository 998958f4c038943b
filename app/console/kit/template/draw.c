/* The picture, from the back to the front. */
#include "game.h"

#define PIXELS_PER_METRE 20
#define R TP_REAL

enum {
  WHITE = 0xffffff,
  INK = 0x202840,
  GOLD = 0xffd030,
  AMBER = 0xc88010,
  RED = 0xe84838,
  GRASS = 0x58c048,
  EARTH = 0x905830,
  WOOD = 0xe0a858,
  DARK_WOOD = 0x784818,
  STEEL = 0xd0d8e8
};

static TpVec2 beside(TpVec2 point, TpReal x, TpReal y) { return (TpVec2){point.x + x, point.y + y}; }

/* A box that stands on a point. */
static void block(TpVec2 foot, TpReal width, TpReal height, unsigned color) {
  kit_box(foot.x - width / 2, foot.y, foot.x + width / 2, foot.y + height, color);
}

static void peak(TpVec2 foot, TpReal width, TpReal height, unsigned color) {
  const TpVec2 corners[] = {beside(foot, -width / 2, 0), beside(foot, width / 2, 0), beside(foot, 0, height)};
  kit_polygon(corners, 3, color);
}

static TpReal kept_inside(TpReal middle, TpReal half, int tiles) {
  if (middle > TP_FROM_INT(tiles) - half) middle = TP_FROM_INT(tiles) - half;
  return middle < half ? half : middle;
}

/* The width of the view differs between televisions, so the kit is asked for it. */
static TpAabb aim_camera(void) {
  kit_look_at(tp_vec2(0, 0), TP_FROM_INT(PIXELS_PER_METRE));
  const TpVec2 half = kit_view().upper;
  kit_look_at(
      tp_vec2(kept_inside(game.camera.x, half.x, level.columns), kept_inside(game.camera.y, half.y, level.rows)),
      TP_FROM_INT(PIXELS_PER_METRE));
  return kit_view();
}

/* What is far away slides past more slowly. */
static void draw_sky(TpAabb view) {
  for (int band = 0; band < 8; ++band) kit_rectangle(0, 30 * band, KIT_WIDTH, 30, 0x4890f0 + band * 0x100a02);
  const TpReal drift = view.lower.x * 3 / 4;
  for (int i = WHOLE(view.lower.x - drift) / 6 - 1; TP_FROM_INT(6 * i - 5) + drift < view.upper.x; ++i) {
    const TpVec2 foot = {TP_FROM_INT(6 * i) + drift, view.lower.y / 2};
    const int size = (i * i + 2 * i + 3) % 3;
    const TpVec2 cloud = beside(foot, R(2), TP_FROM_INT(8 + size));
    peak(foot, R(10), TP_FROM_INT(5 + size), i % 2 == 0 ? 0x78a8c8 : 0x88b8d8);
    block(cloud, R(2.6), R(0.45), WHITE);
    block(beside(cloud, R(-0.2), R(0.4)), R(1.4), R(0.35), WHITE);
  }
}

static void draw_flag(TpVec2 foot, TpReal height, unsigned color) {
  const TpReal flutter = (game.steps_in_mode / 10 % 2) * R(0.1);
  const TpVec2 cloth[] = {beside(foot, 0, height), beside(foot, 0, height * 3 / 5),
                          beside(foot, height / 2, height * 4 / 5 - flutter)};
  kit_polygon(cloth, 3, color);
  block(foot, R(0.1), height, WHITE);
}

static void draw_tile(char letter, TpVec2 foot) {
  static const TpReal coin_widths[] = {R(0.5), R(0.4), R(0.2), R(0.4)};
  if (letter == 'o') {
    const TpReal width = coin_widths[(game.steps_in_mode / 8 + WHOLE(foot.x)) % 4];
    block(beside(foot, 0, R(0.3)), width, R(0.4), AMBER);
    block(beside(foot, 0, R(0.2)), width - R(0.12), R(0.6), GOLD);
  } else if (letter == '=') {
    block(beside(foot, 0, R(0.75)), R(1), R(0.25), DARK_WOOD);
    block(beside(foot, 0, R(0.85)), R(0.9), R(0.15), WOOD);
  } else if (letter == '^') {
    peak(beside(foot, R(-0.25), 0), HALF, R(0.7), INK);
    peak(beside(foot, R(0.25), 0), HALF, R(0.7), INK);
  } else if (letter == 'S') {
    block(foot, R(0.4), R(0.3), STEEL);
    block(beside(foot, 0, R(0.3)), R(0.9), R(0.15), RED);
  } else if (letter == '-' || letter == 'M') {
    block(beside(foot, 0, R(0.45)), HALF, R(0.1), STEEL);
  } else if (letter == '!') {
    draw_flag(foot, R(1.5), foot.x == game.checkpoint.x && foot.y == game.checkpoint.y ? GOLD : STEEL);
  } else if (letter == 'F') {
    draw_flag(foot, R(3), RED);
  } else if (letter == 'T') {
    peak(foot, R(1), R(0.85), DARK_WOOD);
  }
}

/* Ground is drawn in runs, which takes far fewer boxes than a tile at a time. */
static void draw_ground(int row, int first, int last) {
  const TpReal top = TP_FROM_INT(row + 1);
  const char* tiles = level.tiles[row];
  for (int column = first; column <= last; ++column) {
    if (tiles[column] != '#') continue;
    const int start = column;
    const TpBool bare = tile_at(column, row + 1) != '#';
    while (column < last && tiles[column + 1] == '#' && (tile_at(column + 1, row + 1) != '#') == bare) ++column;
    kit_box(TP_FROM_INT(start), top - R(1), TP_FROM_INT(column + 1), top, row % 2 == 0 ? EARTH : EARTH + 0x080808);
    if (bare) kit_box(TP_FROM_INT(start), top - R(0.3), TP_FROM_INT(column + 1), top, GRASS);
  }
}

static void draw_tiles(TpAabb view) {
  const int first = view.lower.x < R(1) ? 0 : WHOLE(view.lower.x) - 1;
  const int last = WHOLE(view.upper.x) < level.columns ? WHOLE(view.upper.x) : level.columns - 1;
  for (int row = view.lower.y < R(3) ? 0 : WHOLE(view.lower.y) - 3; row < level.rows && row <= WHOLE(view.upper.y);
       ++row) {
    draw_ground(row, first, last);
    for (int column = first; column <= last; ++column) {
      const char letter = level.tiles[row][column];
      if (letter != ' ' && letter != '#') draw_tile(letter, (TpVec2){TP_FROM_INT(column) + HALF, TP_FROM_INT(row)});
    }
  }
}

static void draw_thing(const Thing* thing, TpAabb view) {
  const TpBodyState body = state_of(thing->body);
  const TpReal margin = R(3) + thing->reach;
  if (body.position.x < view.lower.x - margin || body.position.x > view.upper.x + margin) return;
  /* From the middle towards one corner of a crate. */
  const TpVec2 arm = {(body.rotation.x - body.rotation.y) * 7 / 16, (body.rotation.x + body.rotation.y) * 7 / 16};
  for (int i = 0; i < thing->link_count; ++i) kit_body(level.world, thing->links[i], WOOD, DARK_WOOD);
  if (thing->kind == 'R') block(thing->home, R(0.4), HALF, INK);
  kit_body(level.world, thing->body,
           thing->kind == 'b' || thing->kind == 'R' ? RED
           : thing->kind == 'M'                     ? STEEL
                                                    : WOOD,
           thing->kind == 'M' ? INK : DARK_WOOD);
  if (thing->kind == 'b') kit_circle(beside(body.position, arm.x / 2, arm.y / 2), R(0.12), WHITE);
  if (thing->kind == 'c') {
    kit_line(beside(body.position, arm.x, arm.y), beside(body.position, -arm.x, -arm.y), DARK_WOOD);
    kit_line(beside(body.position, -arm.y, arm.x), beside(body.position, arm.y, -arm.x), DARK_WOOD);
  }
}

/* A ring of dots that flies apart. */
static void draw_burst(TpVec2 center, int age, TpReal size, unsigned color) {
  for (int i = 0; i < 8; ++i) {
    const TpVec2 way = tp_direction_of(i * TP_PI / 4);
    block(beside(center, way.x * age / 16, way.y * age / 16), size, size, color);
  }
}

static void draw_hero(void) {
  const TpVec2 feet = hero.character.position;
  const int facing = hero.facing;
  if (game.mode == HURT) {
    draw_burst(beside(feet, 0, HALF), game.steps_in_mode * 2, R(0.3), 0xff8828);
    return;
  }
  /* The legs follow the distance covered, so they stop when the hero does. */
  const TpBool strides = !hero.character.grounded || (hero.character.velocity.x != 0 && WHOLE(feet.x * 2) % 2 == 0);
  if (hero.has_shadow) block(beside(hero.shadow, 0, R(-0.1)), R(0.6), R(0.1), INK);
  for (int side = -1; side <= 1; side += 2)
    block(beside(feet, side * (strides ? R(0.25) : R(0.13)), 0), R(0.2), R(0.25), INK);
  block(beside(feet, 0, R(0.2)), R(0.6), R(0.4), 0x7840c0);
  block(beside(feet, 0, R(0.55)), R(0.7), R(0.55), 0xff8828);
  block(beside(feet, facing * R(0.1), R(0.7)), R(0.5), R(0.25), INK);
  block(beside(feet, facing * R(0.2), R(0.75)), R(0.15), R(0.15), 0x80f0ff);
  block(beside(feet, facing * R(-0.15), R(1.1)), R(0.08), R(0.2), INK);
}

static void centered(int y, int size, unsigned color, const char* text) {
  const int x = (KIT_WIDTH - kit_text_width(size, text)) / 2;
  kit_text(x + (size + 1) / 2, y + (size + 1) / 2, size, INK, text);
  kit_text(x, y, size, color, text);
}

static void button_hint(int y, unsigned button, const char* action) {
  kit_text(92, y, 1, GOLD, kit_button_name(button));
  kit_text(132, y, 1, WHITE, action);
}

static void draw_words(void) {
  if (game.mode == TITLE) {
    centered(40, 3, GOLD, "Crate Escape");
    kit_rectangle(84, 78, 156, 47, INK);
    button_hint(86, KIT_A, "Jump");
    button_hint(98, KIT_B, "Last checkpoint");
    button_hint(110, KIT_START, "Play");
    return;
  }
  kit_rectangle(12, 12, 138, 13, INK);
  int x = kit_text(16, 15, 1, GOLD, "Coins ");
  x = kit_text(kit_number(x, 15, 1, WHITE, game.coins, 0), 15, 1, WHITE, "/");
  kit_number(x, 15, 1, WHITE, level.coins, 0);
  kit_number(kit_text(88, 15, 1, GOLD, "Time "), 15, 1, WHITE, game.steps_played / 6, 1);
  if (game.mode != FINISHED) return;
  centered(48, 3, GOLD, game.coins == level.coins ? "Perfect!" : "You made it!");
  kit_rectangle(84, 78, 156, 35, INK);
  kit_text(92, 86, 1, GOLD, "Best");
  kit_number(132, 86, 1, WHITE, game.best_steps / 6, 1);
  button_hint(98, KIT_START, "Play again");
}

void game_draw(void) {
  const TpAabb view = aim_camera();
  draw_sky(view);
  draw_tiles(view);
  for (int i = 0; i < level.thing_count; ++i) draw_thing(&level.things[i], view);
  draw_hero();
  if (game.sparkle_age < 14) draw_burst(game.sparkle, game.sparkle_age, R(0.12), GOLD);
  draw_words();
}
