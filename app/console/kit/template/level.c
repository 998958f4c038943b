/* Reads level.txt, and makes a world of it. */
#include "game.h"

extern const char level_text[];

Level level;

/* For the capacity in create_world; `topple block-size` tells how much another capacity needs. */
static unsigned char block[128 * 1024];

char tile_at(int column, int row) {
  return column < 0 || column >= level.columns || row < 0 || row >= level.rows ? ' ' : level.tiles[row][column];
}

TpBodyState state_of(TpBodyId body) {
  TpBodyState state;
  CHECK(tp_body_state(level.world, body, &state));
  return state;
}

static const char* next_line(const char* line) {
  while (*line != 0 && *line++ != '\n') continue;
  return line;
}

static TpBool is_one_of(char letter, const char* letters) {
  while (*letters != 0 && *letters != letter) ++letters;
  return *letters != 0;
}

static char* put_text(char* end, const char* text) {
  while (*text != 0) *end++ = *text++;
  return end;
}

static char* put_number(char* end, int number) {
  if (number >= 10) end = put_number(end, number / 10);
  *end = (char)('0' + number % 10);
  return end + 1;
}

void check_at(TpError error, const char* function, int line) {
  static char message[256];
  if (error == TP_OK) return;
  const char* reason = tp_describe(error);
  if (error == TP_FULL) reason = "the level needs more room: raise the capacity and the block in level.c";
  if (error == TP_NOT_LINKED)
    reason = "this needs a part of the engine that TOPPLE_SWITCHES in CMakeLists.txt leaves out";
  char* end = put_number(put_text(put_text(message, function), ", line "), line);
  *put_text(put_text(end, ": "), reason) = 0;
  kit_fail(message);
}

/* Counts lines and columns from 1, as an editor does. */
static void refuse_letter(const char* line, int column, const char* reason) {
  static char message[128];
  int number = 1;
  for (const char* letter = level_text; letter < line; ++letter) number += *letter == '\n';
  char* end = put_number(put_text(message, "level.txt, line "), number);
  end = put_number(put_text(end, ", column "), column + 1);
  *put_text(put_text(end, ": "), reason) = 0;
  kit_fail(message);
}

static void read_row(const char* line, int row) {
  for (int column = 0; column < MAX_COLUMNS; ++column) level.tiles[row][column] = ' ';
  for (int column = 0; line[column] != 0 && !is_one_of(line[column], "\r\n"); ++column) {
    const char letter = line[column];
    if (letter == '\t') refuse_letter(line, column, "a tab; use spaces");
    if (!is_one_of(letter, " #=^SoP!FcbTR|M-")) refuse_letter(line, column, "this letter means nothing");
    if (column == MAX_COLUMNS) refuse_letter(line, column, "the line is longer than MAX_COLUMNS");
    if (column >= level.columns) level.columns = column + 1;
    if (letter == 'o') ++level.coins;
    if (letter == 'P') level.start = tp_vec2(TP_FROM_INT(column) + HALF, TP_FROM_INT(row));
    level.tiles[row][column] = letter;
  }
}

void read_level(void) {
  const char* text = level_text;
  if (text[0] == '\xef') text += 3; /* the mark that Windows puts before UTF-8 */
  level.rows = level.columns = level.coins = 0;
  for (const char* line = text; *line != 0; line = next_line(line)) level.rows += *line != ';';
  if (level.rows > MAX_ROWS) kit_fail("level.txt is higher than MAX_ROWS");
  int row = level.rows;
  for (const char* line = text; *line != 0; line = next_line(line)) {
    if (*line != ';') read_row(line, --row);
  }
  if (level.start.x == 0) kit_fail("level.txt has no P, where the player starts");
}

static void refuse_block(size_t bytes_needed) {
  static char message[128];
  char* end = put_text(message, "the block in level.c is too small: its capacity needs ");
  *put_text(put_number(end, (int)bytes_needed), " bytes") = 0;
  kit_fail(message);
}

static void create_world(void) {
  TpWorldDef def = tp_console_world_def();
  def.settings.gravity.y = TP_REAL(-25);
  def.settings.continuous = 0;
  def.capacity = (TpCapacity){.bodies = 64,
                              .shapes = 160,
                              .vertices = 480,
                              .joints = 24,
                              .pairs = 384,
                              .contacts = 192,
                              .events = 64,
                              .materials = 16};
  if (tp_world_bytes_needed(&def.capacity) > sizeof block) refuse_block(tp_world_bytes_needed(&def.capacity));
  def.block = (TpMemory){block, sizeof block};
  def.fast_memory = kit_fast_memory();
  tp_world_destroy(level.world);
  CHECK(tp_world_create(&def, &level.world));
}

/* Dynamic bodies start asleep, and cost nothing until something disturbs them. */
static TpBodyId add_body(TpBodyType type, TpVec2 position, TpGeometry geometry, const TpShapeOptions* options) {
  TpBodyDef def = tp_default_body_def();
  TpBodyId body;
  def.type = type;
  def.position = position;
  def.awake = 0;
  def.options.linear_damping = TP_REAL(0.2);
  def.options.angular_damping = TP_REAL(1);
  CHECK(tp_body_create(level.world, &def, &body));
  CHECK(tp_shape_create_primitive(level.world, body, geometry, options, NULL));
  return body;
}

static void add_hinge(TpBodyId a, TpBodyId b, TpVec2 anchor) {
  const TpJointDef def = tp_joint_at(a, b, anchor);
  CHECK(tp_joint_create_revolute(level.world, &def, NULL));
}

/* How many of a letter follow a tile in one direction. */
static int run_of(char letter, int column, int row, int across, int up) {
  int count = 0;
  while (tile_at(column + across * (count + 1), row + up * (count + 1)) == letter) ++count;
  return count;
}

/* Links with a knot at the end. Masses that are alike keep the hinges tight with few iterations. */
static void add_rope(Thing* rope, int tiles) {
  TpShapeOptions options = tp_default_shape_options();
  options.filter.category = ROPE;
  options.filter.mask = 0;
  TpVec2 at = rope->home;
  TpBodyId last = add_body(TP_BODY_STATIC, at, tp_circle(TP_REAL(0.2)), &options);
  rope->reach = TP_FROM_INT(tiles + 1);
  rope->link_count = tiles / 2 + 1 < MAX_LINKS ? tiles / 2 + 1 : MAX_LINKS;
  const TpReal length = rope->reach / rope->link_count;
  options.density = TP_REAL(5);
  for (int i = 0; i < rope->link_count; ++i) {
    rope->links[i] =
        add_body(TP_BODY_DYNAMIC, tp_vec2(at.x, at.y - length / 2), tp_box(TP_REAL(0.1), length), &options);
    add_hinge(last, rope->links[i], at);
    last = rope->links[i];
    at.y -= length;
  }
  options.density = TP_REAL(20);
  rope->body = add_body(TP_BODY_DYNAMIC, at, tp_circle(TP_REAL(0.22)), &options);
  add_hinge(last, rope->body, at);
}

static void add_thing(char kind, int column, int row) {
  if (level.thing_count == MAX_THINGS) kit_fail("level.txt has more than MAX_THINGS things that move");
  Thing* thing = &level.things[level.thing_count++];
  const TpVec2 middle = tp_vec2(TP_FROM_INT(column) + HALF, TP_FROM_INT(row) + HALF);
  TpShapeOptions options = tp_default_shape_options();
  *thing = (Thing){.kind = kind, .home = middle};
  if (kind == 'c') {
    options.friction = TP_REAL(0.4);
    thing->body = add_body(TP_BODY_DYNAMIC, middle, tp_box(TP_REAL(1), TP_REAL(1)), &options);
  } else if (kind == 'b') {
    options.density = TP_REAL(0.5);
    options.restitution = TP_REAL(0.6);
    options.rolling_resistance = TP_REAL(0.05);
    thing->body = add_body(TP_BODY_DYNAMIC, middle, tp_circle(HALF), &options);
  } else if (kind == 'T') {
    const TpBodyId pivot = add_body(TP_BODY_STATIC, middle, tp_circle(TP_REAL(0.2)), &options);
    const TpVec2 axle = tp_vec2(middle.x, middle.y + TP_REAL(0.35));
    options.density = TP_REAL(2);
    thing->body = add_body(TP_BODY_DYNAMIC, axle, tp_box(TP_REAL(5), TP_REAL(0.3)), &options);
    add_hinge(pivot, thing->body, axle);
  } else if (kind == 'M') {
    thing->reach = TP_FROM_INT(run_of('-', column, row, 1, 0));
    thing->body = add_body(TP_BODY_KINEMATIC, middle, tp_box(TP_REAL(3), TP_REAL(0.4)), &options);
  } else {
    add_rope(thing, run_of('|', column, row, 0, -1));
  }
}

static void add_plank(int column, int row) {
  const TpReal width = TP_FROM_INT(1 + run_of('=', column, row, 1, 0));
  TpShapeOptions options = tp_default_shape_options();
  options.one_way = tp_vec2(0, TP_REAL(1));
  add_body(TP_BODY_STATIC, tp_vec2(TP_FROM_INT(column) + width / 2, TP_FROM_INT(row) + TP_REAL(0.875)),
           tp_box(width, TP_REAL(0.25)), &options);
}

/* The engine merges the tiles into large boxes. */
static void add_ground(void) {
  static unsigned char solid[MAX_ROWS * MAX_COLUMNS];
  TpBodyDef def = tp_default_body_def();
  TpBodyId ground;
  for (int row = 0; row < level.rows; ++row) {
    for (int column = 0; column < level.columns; ++column)
      solid[row * level.columns + column] = tile_at(column, row) == '#';
  }
  def.type = TP_BODY_STATIC;
  CHECK(tp_body_create(level.world, &def, &ground));
  const TpGeometry grid = tp_tile_grid(solid, level.columns, level.rows, tp_vec2(TP_REAL(1), TP_REAL(1)));
  CHECK(tp_shape_create(level.world, ground, grid, NULL, NULL));
}

void build_world(void) {
  create_world();
  add_ground();
  level.thing_count = 0;
  for (int row = 0; row < level.rows; ++row) {
    for (int column = 0; column < level.columns; ++column) {
      const char letter = tile_at(column, row);
      if (letter == '=' && tile_at(column - 1, row) != '=') add_plank(column, row);
      if (letter != ' ' && letter != '#' && is_one_of(letter, "cbTMR")) add_thing(letter, column, row);
    }
  }
}

/* A step that runs out of room drops some contacts, which is no reason to end the game. */
void step_world(void) {
  static TpBool has_warned;
  const TpError error = tp_world_step(level.world);
  if (error != TP_FULL) {
    CHECK(error);
  } else if (!has_warned) {
    kit_print("Contacts were dropped: raise the capacity and the block in level.c");
    has_warned = 1;
  }
}

/* A lift goes to the end of its track, waits, and comes back. */
void drive_lifts(void) {
  const int speed = 3, wait = 45;
  for (Thing* lift = level.things; lift < level.things + level.thing_count; ++lift) {
    if (lift->kind != 'M') continue;
    const int travel = WHOLE(lift->reach) * 60 / speed, leg = travel + wait;
    const int time = (int)(tp_world_step_count(level.world) % (2 * leg));
    if (time % leg == 0)
      CHECK(tp_body_set_velocity(level.world, lift->body, tp_vec2(TP_FROM_INT(time == 0 ? speed : -speed), 0)));
    if (time % leg == travel) CHECK(tp_body_set_velocity(level.world, lift->body, tp_vec2(0, 0)));
  }
}
