/* The kit that runs a game on the desktop, the PlayStation, the Nintendo 64 and the Dreamcast.
 *
 * The game defines the four functions named game_, and the kit calls them. Numbers are in fixed point, so a game
 * takes the same course on every machine. A console has no C library but memcpy, memmove, memset and memcmp. */
#ifndef TOPPLE_KIT_H
#define TOPPLE_KIT_H

#include <topple/topple_c.h>

#if !TOPPLE_FIXED
#error "The kit needs TOPPLE_FIXED=1, which topple_add_game defines"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What the game defines */

/* Called once, first. */
void game_start(void);
/* Called 60 times a second, on a 50 Hz television too, with the sum of the buttons that are held. */
void game_step(unsigned buttons);
/* Draws the whole picture. It may be skipped, so it must not change the course of the game. */
void game_draw(void);
/* A digest of the game's state, which is reported at the end of a replay. */
TpHash game_hash(void);

/* ---- The pad */

enum {
  KIT_UP = 1,
  KIT_DOWN = 2,
  KIT_LEFT = 4,
  KIT_RIGHT = 8,
  KIT_A = 16,  /* The PlayStation's cross. */
  KIT_B = 32,  /* Its circle. */
  KIT_X = 64,  /* Its square, and the Nintendo 64's Z. */
  KIT_Y = 128, /* Its triangle, and the Nintendo 64's R. */
  KIT_START = 256
};

/* What this machine calls one of KIT_A to KIT_START, for kit_text. */
const char* kit_button_name(unsigned button);

/* ---- Drawing on the screen, in pixels from the top left. Colours are 0xRRGGBB. Everything is clipped. */

#define KIT_WIDTH 320
#define KIT_HEIGHT 240
/* At size 1, a letter and the gap after it. The font has capitals, digits and signs. Text is one line of UTF-8;
 * accents are left off, and what else the font lacks shows as "?". ^ and ` are the PlayStation's triangle and square.
 */
#define KIT_LETTER_WIDTH 6
#define KIT_LETTER_HEIGHT 7

void kit_rectangle(int x, int y, int width, int height, unsigned color);
/* These two return the x at which the next letter would start. `size` magnifies the font. */
int kit_text(int x, int y, int size, unsigned color, const char* text);
/* Writes value / 10^places. */
int kit_number(int x, int y, int size, unsigned color, unsigned value, int places);
int kit_text_width(int size, const char* text);

/* ---- Drawing in the world, in metres. Circles are round, also where the machine's pixels are not square. */

/* Puts `center` in the middle of the screen. The scale is that of heights, from 0.01 to 10,000. */
void kit_look_at(TpVec2 center, TpReal pixels_per_metre);
/* What the screen shows. */
TpAabb kit_view(void);
void kit_box(TpReal left, TpReal bottom, TpReal right, TpReal top, unsigned color);
void kit_circle(TpVec2 center, TpReal radius, unsigned color);
void kit_line(TpVec2 from, TpVec2 to, unsigned color);
/* A convex outline of at most 32 points. */
void kit_polygon(const TpVec2* points, int count, unsigned color);
/* Each of the body's shapes, with an outline in `edge`. */
void kit_body(const TpWorld* world, TpBodyId body, unsigned color, unsigned edge);

/* ---- The machine */

/* For TpWorldDef's fast_memory: the PlayStation's scratchpad, and nothing elsewhere. */
TpMemory kit_fast_memory(void);
/* A counter that wraps. It differs between machines, so it must not change the course of the game. */
unsigned kit_clock(void);
/* Counts the time since kit_clock() gave `start` towards the line `name` of a replay's report. Up to 14 names are
 * told apart, by their addresses. */
void kit_measure(const char* name, unsigned start);
/* Writes to the terminal that started the game or its emulator. A line breaks after 155 bytes. */
void kit_print(const char* text);
/* Stops the game. On the desktop and under `topple console` the window closes, and the first 153 bytes of the reason
 * go to that terminal. Elsewhere the reason stays on the screen. */
void kit_fail(const char* reason);

#ifdef __cplusplus
}
#endif

#endif
