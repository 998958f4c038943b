/* Siege: knock three crowns to the ground in five shots. A game for the terminal, in C89, on the single file. */
#include <stdio.h>

#include "topple.h"

enum { COLUMNS = 78, ROWS = 14, CROWNS = 3, SHOTS = 5, LONGEST_FLIGHT = 600 };

static unsigned char memory[512 * 1024];
static TpWorld* world;
static TpBodyId ground;
static char screen[ROWS][COLUMNS + 1];

/* A shape's user data is the letter that draws it. */
static TpBodyId add(const TpBodyDef* def, TpGeometry geometry, char letter, TpReal density) {
  TpShapeOptions options = tp_default_shape_options();
  TpBodyId body;
  options.user_data = (unsigned)letter;
  options.density = density;
  options.rolling_resistance = TP_REAL(0.3);
  options.contact_events = letter == 'W';
  tp_body_create(world, def, &body);
  tp_shape_create_primitive(world, body, geometry, &options, NULL);
  return body;
}

static TpBodyId add_block(int x, int bottom, int width, int height, char letter) {
  TpBodyDef def = tp_default_body_def();
  def.type = letter == '=' ? TP_BODY_STATIC : TP_BODY_DYNAMIC;
  def.position = tp_vec2(TP_FROM_INT(x), TP_FROM_INT(2 * bottom + height) / 2);
  return add(&def, tp_box(TP_FROM_INT(width), TP_FROM_INT(height)), letter, TP_REAL(1));
}

static void build_castle(void) {
  int tower, storey;
  ground = add_block(20, -2, 400, 2, '=');
  for (tower = 0; tower < CROWNS; ++tower) {
    const int x = 23 + 6 * tower;
    for (storey = 0; storey <= tower; ++storey) {
      add_block(x - 1, 3 * storey, 1, 2, '|');
      add_block(x + 1, 3 * storey, 1, 2, '|');
      add_block(x, 3 * storey + 2, 4, 1, '#');
    }
    add_block(x, 3 * storey, 1, 1, 'W');
  }
}

static TpBool paint(void* cell, TpShapeId shape) {
  TpShapeOptions options;
  tp_shape_options(world, shape, &options);
  *(char*)cell = (char)options.user_data;
  return 0;
}

/* A cell is half a metre wide and a metre high. Trails stay until the picture is printed. */
static void draw(void) {
  int row, column;
  for (row = 0; row < ROWS; ++row) {
    for (column = 0; column < COLUMNS; ++column) {
      const TpVec2 middle = tp_vec2(TP_FROM_INT(2 * column + 1) / 4, TP_FROM_INT(2 * (ROWS - row) - 3) / 2);
      if (screen[row][column] != '.') screen[row][column] = ' ';
      tp_overlap_point(world, middle, NULL, paint, &screen[row][column]);
    }
    puts(screen[row]);
    for (column = 0; column < COLUMNS; ++column) screen[row][column] = ' ';
  }
}

static void leave_trail(TpBodyId ball) {
  TpBodyState state;
  int row, column;
  tp_body_state(world, ball, &state);
  row = ROWS - 2 - (int)(state.position.y / TP_REAL(1));
  column = (int)(state.position.x / TP_REAL(0.5));
  if (row >= 0 && row < ROWS && column >= 0 && column < COLUMNS) screen[row][column] = '.';
}

/* Removes the crowns that touched the ground in the last step, and counts them. */
static int collect_crowns(void) {
  TpBodyId fallen[CROWNS];
  TpEvent event;
  size_t i;
  int count = 0, removed = 0;
  for (i = 0; tp_world_event(world, i, &event) == TP_OK && count < CROWNS; ++i) {
    if (event.type != TP_EVENT_CONTACT_BEGIN) continue;
    if (TP_SAME_ID(event.body_a, ground)) fallen[count++] = event.body_b;
    if (TP_SAME_ID(event.body_b, ground)) fallen[count++] = event.body_a;
  }
  while (count > 0) removed += tp_body_destroy(world, fallen[--count]) == TP_OK;
  return removed;
}

static int shoot(int degrees, int speed) {
  TpBodyDef def = tp_default_body_def();
  const TpVec2 aim = tp_direction_of(TP_PI / 180 * (TpReal)degrees);
  TpBodyId ball;
  int step, score = 0;
  def.position = tp_vec2(TP_REAL(1), TP_REAL(1));
  def.velocity = tp_vec2(aim.x * (TpReal)speed, aim.y * (TpReal)speed);
  def.options.bullet = 1;
  ball = add(&def, tp_circle(TP_REAL(0.6)), 'O', TP_REAL(8));
  for (step = 0; step < LONGEST_FLIGHT; ++step) {
    tp_world_step(world);
    if (step % 4 == 0) leave_trail(ball);
    score += collect_crowns();
  }
  return score;
}

int main(void) {
  TpWorldDef def = tp_default_world_def();
  TpError error;
  char line[80];
  int shots = 0, score = 0, degrees, speed;

  def.capacity.bodies = 48;
  def.block.data = memory;
  def.block.size = sizeof memory;
  error = tp_world_create(&def, &world);
  if (error != TP_OK) {
    puts(tp_describe(error));
    return 1;
  }
  build_castle();
  draw();
  while (shots < SHOTS && score < CROWNS) {
    printf("Shot %d of %d. Angle (0 to 90) and speed (1 to 40): ", shots + 1, SHOTS);
    fflush(stdout);
    if (fgets(line, sizeof line, stdin) == NULL) break;
    if (sscanf(line, "%4d %4d", &degrees, &speed) != 2 || degrees < 0 || degrees > 90 || speed < 1 || speed > 40) {
      puts("Type two whole numbers, such as: 30 18");
      continue;
    }
    ++shots;
    score += shoot(degrees, speed);
    putchar('\n');
    draw();
  }
  printf("\n%d of %d crowns fell. Shots taken: %d\n", score, CROWNS, shots);
  tp_world_destroy(world);
  return 0;
}
