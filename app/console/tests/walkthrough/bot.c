/* bot FILE: plays the template's level to the flag, and writes what it pressed as a replay.
 *
 * It follows a route and watches the hero. If a change in the engine makes it fail, it tries again with the last few
 * moves held a little longer or shorter. */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

enum { MOST_MOVES = 128, MOST_STEPS = 8000, PATIENCE = 600, MOST_TRIES = 2000, MOVES_TO_VARY = 8 };

static unsigned pressed[MOST_STEPS];
static int step_count, move_count, failed;
static int variation[MOST_MOVES]; /* In steps. */

/* The rules need only these of the kit. */
TpMemory kit_fast_memory(void) { return (TpMemory){NULL, 0}; }
unsigned kit_clock(void) { return 0; }
void kit_measure(const char* name, unsigned start) { (void)name, (void)start; }
void kit_print(const char* text) { (void)text; }
void kit_fail(const char* reason) {
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static double hero_x(void) { return TP_TO_DOUBLE(hero.character.position.x); }

static double lift_x(void) {
  const Thing* thing = level.things;
  while (thing->kind != 'M') ++thing;
  return TP_TO_DOUBLE(state_of(thing->body).position.x);
}

/* Makes one more step of a move, unless the try has failed. */
static int press(unsigned buttons, int steps_so_far) {
  failed = failed || steps_so_far == PATIENCE || step_count == MOST_STEPS || game.mode == HURT;
  if (!failed) game_step(pressed[step_count++] = buttons);
  return !failed;
}

/* Starts a move, and gives its variation. */
static int next_move(void) { return failed ? 0 : variation[move_count++]; }

/* Both are worked out anew in each step. */
#define HOLD_UNTIL(buttons, condition)             \
  for (int steps = 0; !(condition); ++steps) {     \
    if (!press((unsigned)(buttons), steps)) break; \
  }

static void hold(unsigned buttons, int count) {
  count += next_move();
  HOLD_UNTIL(buttons, steps >= count)
}

/* Hops over whatever has rolled into the way. */
static void run_to(double x) {
  x += 0.1 * next_move();
  HOLD_UNTIL(KIT_RIGHT | (hero.character.velocity.x < TP_REAL(0.2) && steps % 60 >= 40 ? KIT_A : 0), hero_x() > x)
}

static void land(void) { HOLD_UNTIL(0, hero.character.grounded) }

/* To the right, and no further than x. */
static void jump_to(double x) {
  hold(KIT_RIGHT | KIT_A, 26);
  HOLD_UNTIL(hero_x() < x ? KIT_RIGHT : 0, hero.character.grounded)
}

static void jump(void) { jump_to(MAX_COLUMNS); }

static void climb_by_the_crate(void) {
  run_to(26.6);
  hold(KIT_RIGHT, 25);
  hold(0, 15);
  hold(KIT_A, 14);
  hold(KIT_RIGHT | KIT_A, 12);
  HOLD_UNTIL(KIT_RIGHT, hero.character.grounded)
  hold(0, 15);
  jump();
}

static void swing_across(void) {
  run_to(35.7);
  hold(KIT_RIGHT | KIT_A, 26);
  HOLD_UNTIL(KIT_RIGHT, hero.rope != NULL)
  hold(KIT_RIGHT, 35);
  jump();
}

static void take_the_spring(void) {
  run_to(54);
  HOLD_UNTIL(hero_x() < 60 ? KIT_RIGHT : hero_x() > 60.9 ? KIT_LEFT : 0, hero.character.position.y > TP_REAL(7))
  HOLD_UNTIL(KIT_LEFT, hero.character.grounded)
  HOLD_UNTIL(KIT_LEFT, hero_x() < 55.9)
  run_to(61.3);
  land();
}

static void ride_the_lift(void) {
  HOLD_UNTIL(0, lift_x() < 63.6)
  hold(KIT_RIGHT | KIT_A, 14);
  HOLD_UNTIL(hero_x() < lift_x() - 0.5 ? KIT_RIGHT : 0, hero.character.grounded)
  HOLD_UNTIL(0, lift_x() > 70.2)
  jump_to(0);
}

static void cross_the_see_saw_and_climb(void) {
  HOLD_UNTIL(KIT_LEFT, hero_x() < 74.2)
  hold(0, 10);
  jump();
  run_to(81.3);
  land();
  hold(0, 10);
  jump_to(84);
  hold(0, 8);
  jump_to(87);
  hold(0, 8);
  jump();
}

static int play(void) {
  step_count = move_count = failed = 0;
  game_start();
  hold(0, 20);
  HOLD_UNTIL(KIT_START, game.mode == PLAYING)
  hold(0, 20);
  run_to(7.4);
  jump();
  run_to(16.3);
  jump();
  climb_by_the_crate();
  swing_across();
  take_the_spring();
  ride_the_lift();
  cross_the_see_saw_and_climb();
  HOLD_UNTIL(KIT_RIGHT, game.mode == FINISHED)
  hold(0, 60);
  return !failed;
}

static int write_replay(const char* path) {
  static const char* const names[] = {"up", "down", "left", "right", "a", "b", "x", "y", "start"};
  FILE* file = fopen(path, "w");
  if (file == NULL) return 0;
  fputs("# A way through the level. Each line is a number of steps, and the buttons that are held in them.\n", file);
  for (int first = 0, next = 0; first < step_count; first = next) {
    while (next < step_count && pressed[next] == pressed[first]) ++next;
    fprintf(file, "%d", next - first);
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; ++bit) {
      if (pressed[first] >> bit & 1) fprintf(file, " %s", names[bit]);
    }
    fputc('\n', file);
  }
  return fclose(file) == 0;
}

int main(int count, char** arguments) {
  unsigned seed = 1;
  if (count != 2) kit_fail("Usage: bot FILE");
  for (int tries = 1; tries <= MOST_TRIES; ++tries) {
    if (play()) {
      if (!write_replay(arguments[1])) kit_fail("The replay cannot be written");
      printf("Reached the flag in %d steps, in try %d\n", step_count, tries);
      return 0;
    }
    for (int move = move_count > MOVES_TO_VARY ? move_count - MOVES_TO_VARY : 0; move < move_count; ++move) {
      seed = seed * 1664525 + 1013904223;
      variation[move] = (int)(seed >> 16) % 9 - 4;
    }
  }
  fprintf(stderr, "No try reached the flag. The last ended at x = %.1f\n", hero_x());
  return 1;
}
