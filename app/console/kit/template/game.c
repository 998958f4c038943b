/* The rules: collect the coins, keep off the spikes, and reach the flag. */
#include "game.h"

Game game;

static void set_mode(Mode mode) {
  game.mode = mode;
  game.steps_in_mode = 0;
}

/* The world is made anew, so that a crate which went the wrong way is back. Coins stay collected. */
static void go_to_checkpoint(void) {
  build_world();
  place_hero(game.checkpoint);
}

void game_start(void) {
  read_level();
  game = (Game){.best_steps = game.best_steps, .checkpoint = level.start, .camera = level.start, .sparkle_age = 99};
  go_to_checkpoint();
}

static void touch_tile(int column, int row) {
  const TpVec2 foot = tp_vec2(TP_FROM_INT(column) + HALF, TP_FROM_INT(row));
  const TpBool is_low = hero.character.position.y < foot.y + TP_REAL(0.4);
  const char letter = tile_at(column, row);
  if (letter == 'o') {
    level.tiles[row][column] = ' ';
    ++game.coins;
    game.sparkle = tp_vec2(foot.x, foot.y + HALF);
    game.sparkle_age = 0;
  } else if (letter == '^' && is_low) {
    set_mode(HURT);
  } else if (letter == 'S' && is_low && hero.character.velocity.y <= 0) {
    launch_hero(TP_REAL(19.5));
  } else if (letter == 'F' && game.mode == PLAYING) {
    if (game.best_steps == 0 || game.steps_played < game.best_steps) game.best_steps = game.steps_played;
    set_mode(FINISHED);
    kit_print("Reached the flag");
  }
}

static void touch_tiles(void) {
  const TpVec2 feet = hero.character.position;
  const TpReal side = TP_REAL(0.25);
  for (int row = WHOLE(feet.y + TP_REAL(0.05)); row <= WHOLE(feet.y + TP_REAL(1)); ++row) {
    for (int column = WHOLE(feet.x - side); column <= WHOLE(feet.x + side); ++column) touch_tile(column, row);
  }
  /* A checkpoint counts when it is jumped over too. */
  for (int row = WHOLE(feet.y + HALF), lowest = row - 3; row >= lowest; --row) {
    const TpVec2 foot = {TP_FROM_INT(WHOLE(feet.x)) + HALF, TP_FROM_INT(row)};
    if (tile_at(WHOLE(feet.x), row) != '!' || (foot.x == game.checkpoint.x && foot.y == game.checkpoint.y)) continue;
    game.checkpoint = foot;
    kit_print("Reached a checkpoint");
  }
  if (feet.y < TP_REAL(-2)) set_mode(HURT);
}

/* Platforms first, then the character, then the world. */
static void step_physics(unsigned held, unsigned pressed) {
  const unsigned start = kit_clock();
  drive_lifts();
  if (game.mode != HURT) move_hero(held, pressed);
  const unsigned stepping = kit_clock();
  step_world();
  kit_measure("world's step", stepping);
  kit_measure("all physics", start);
}

void game_step(unsigned buttons) {
  static unsigned last_buttons;
  const unsigned pressed = buttons & ~last_buttons;
  const TpBool playing = game.mode == PLAYING;
  last_buttons = buttons;
  ++game.steps_in_mode;
  ++game.sparkle_age;

  step_physics(playing ? buttons : 0, playing ? pressed : 0);
  game.camera.x += (hero.character.position.x + hero.facing * TP_REAL(1.5) - game.camera.x) / 16;
  game.camera.y += (hero.character.position.y + TP_REAL(1) - game.camera.y) / 16;

  if (playing) {
    ++game.steps_played;
    touch_tiles();
    if (pressed & KIT_B) set_mode(HURT);
  } else if (game.mode == HURT && game.steps_in_mode == 40) {
    go_to_checkpoint();
    set_mode(PLAYING);
  } else if (game.mode == TITLE && (pressed & (KIT_A | KIT_START))) {
    set_mode(PLAYING);
  } else if (game.mode == FINISHED && (pressed & KIT_START)) {
    game_start();
  }
}

/* The world knows nothing of the hero or the coins, so they are mixed in. */
TpHash game_hash(void) {
  TpHash hash = tp_world_hash(level.world);
  hash.high ^= (unsigned)hero.character.position.x * 31U + (unsigned)hero.character.position.y;
  hash.low ^= game.steps_played * 31U + (unsigned)game.coins;
  return hash;
}
