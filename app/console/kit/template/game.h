/* What the game's files share. Lengths are metres in fixed point, and a tile is one metre. */
#ifndef GAME_H
#define GAME_H

#include <topple_kit.h>

#define MAX_COLUMNS 256
#define MAX_ROWS 32
#define MAX_THINGS 48
#define MAX_LINKS 6

#define WHOLE(real) ((real) >> 16)
#define HALF TP_REAL(0.5)

/* Stops the game if a call of the engine has failed, and says where and why. */
#define CHECK(call) check_at(call, __func__, __LINE__)

/* The categories of shapes. */
enum { SOLID = 1, ROPE = 2 };

/* Something that moves. Its kind is its letter in level.txt. */
typedef struct Thing {
  char kind;
  TpBodyId body; /* Of a rope, the knot at its end. */
  TpVec2 home;
  TpReal reach; /* The length of a rope, or of a lift's track. */
  TpBodyId links[MAX_LINKS];
  int link_count;
} Thing;

typedef struct Level {
  char tiles[MAX_ROWS][MAX_COLUMNS]; /* From the bottom. */
  int columns, rows, coins;
  TpVec2 start;
  TpWorld* world;
  Thing things[MAX_THINGS];
  int thing_count;
} Level;

typedef struct Hero {
  TpCharacter character;
  const Thing* rope; /* The one that it hangs from, or NULL. */
  int facing;        /* -1 or 1 */
  int jump_wish;     /* Steps for which a press of the button still counts. */
  int footing;       /* Steps for which it can still jump after running off an edge. */
  int hands_busy;    /* Steps until it can catch a rope again. */
  TpBool can_cut_jump;
  TpBool has_shadow;
  TpVec2 shadow;
} Hero;

typedef enum Mode { TITLE, PLAYING, HURT, FINISHED } Mode;

typedef struct Game {
  Mode mode;
  int steps_in_mode;
  unsigned steps_played, best_steps;
  int coins;
  TpVec2 checkpoint, camera;
  TpVec2 sparkle; /* Where the last coin was. */
  int sparkle_age;
} Game;

extern Level level;
extern Hero hero;
extern Game game;

/* level.c */
void check_at(TpError error, const char* function, int line);
void read_level(void);
void build_world(void);
void step_world(void);
void drive_lifts(void);
char tile_at(int column, int row);
TpBodyState state_of(TpBodyId body);

/* hero.c */
void place_hero(TpVec2 feet);
void move_hero(unsigned held, unsigned pressed);
void launch_hero(TpReal speed);

#endif
