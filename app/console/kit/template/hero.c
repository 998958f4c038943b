/* Running, jumping and swinging. */
#include "game.h"

#define RUN_SPEED TP_REAL(6)
#define JUMP_SPEED TP_REAL(11)
#define HAND_HEIGHT TP_REAL(1.15)

Hero hero;

void place_hero(TpVec2 feet) {
  hero = (Hero){.character = tp_default_character(), .facing = 1};
  TpCharacterOptions* options = &hero.character.options;
  options->radius = TP_REAL(0.35);
  options->height = TP_REAL(1.1);
  options->air_acceleration = TP_REAL(30);
  options->max_fall_speed = TP_REAL(20);
  options->mass = TP_REAL(2);
  options->push_force = TP_REAL(40);
  options->filter.mask = SOLID;
  hero.character.position = feet;
}

void launch_hero(TpReal speed) {
  hero.character.velocity.y = speed;
  hero.character.grounded = 0;
  hero.footing = hero.jump_wish = 0;
  hero.can_cut_jump = 0;
}

static TpBool is_within(TpReal value, TpReal reach) { return value > -reach && value < reach; }

/* Near a rope's knot, the hero catches hold and hands over its speed. */
static void catch_rope(void) {
  const TpVec2 feet = hero.character.position;
  for (const Thing* rope = level.things; rope < level.things + level.thing_count; ++rope) {
    if (rope->kind != 'R' || !is_within(feet.x - rope->home.x, rope->reach + HALF)) continue;
    const TpVec2 knot = state_of(rope->body).position;
    if (!is_within(feet.x - knot.x, TP_REAL(0.6)) || !is_within(feet.y + HALF - knot.y, TP_REAL(1.3))) continue;
    hero.rope = rope;
    const TpReal speed = hero.character.velocity.x * 5 / 4;
    CHECK(tp_body_set_velocity(level.world, rope->body, tp_vec2(speed, 0)));
    for (int i = 0; i < rope->link_count; ++i) {
      CHECK(
          tp_body_set_velocity(level.world, rope->links[i], tp_vec2(speed * (2 * i + 1) / (2 * rope->link_count), 0)));
    }
  }
}

static void swing(int way, TpBool lets_go) {
  const TpBodyState knot = state_of(hero.rope->body);
  TpCharacter* character = &hero.character;
  character->position.x += (knot.position.x - character->position.x) / 2;
  character->position.y += (knot.position.y - HAND_HEIGHT - character->position.y) / 2;
  character->velocity = knot.velocity;
  if (way != 0) CHECK(tp_body_apply_force(level.world, hero.rope->body, tp_vec2(way * TP_REAL(18), 0), NULL));
  if (!lets_go && hero.jump_wish == 0) return;
  if (!lets_go) launch_hero(JUMP_SPEED * 7 / 8 + (knot.velocity.y > 0 ? knot.velocity.y / 2 : 0));
  hero.rope = NULL;
  hero.hands_busy = 30;
}

static void run_and_jump(int way, unsigned held) {
  TpCharacter* character = &hero.character;
  TpCharacterInput input = {.run = way * RUN_SPEED, .drop = (held & KIT_DOWN) != 0};
  hero.footing = character->grounded ? 6 : hero.footing - (hero.footing > 0);
  if (hero.jump_wish > 0 && hero.footing > 0) {
    /* From the ground the controller adds the speed of a lift. Just past an edge there is none to add. */
    if (!character->grounded) character->velocity.y = JUMP_SPEED;
    input.jump = JUMP_SPEED;
    hero.jump_wish = hero.footing = 0;
    hero.can_cut_jump = 1;
  } else if (hero.can_cut_jump && !(held & KIT_A)) {
    if (!character->grounded && character->velocity.y > 0) character->velocity.y /= 2;
    hero.can_cut_jump = 0;
  }
  const TpBool rides = character->ground_velocity.x != 0 || character->ground_velocity.y != 0;
  const TpBool idle = character->grounded && !rides && way == 0 && input.jump == 0 && character->velocity.x == 0;
  const unsigned start = kit_clock();
  CHECK(tp_character_move(level.world, character, input));
  kit_measure(idle ? "character, still" : "character, moving", start);
  if (!character->grounded && hero.hands_busy == 0) catch_rope();
}

/* A shadow shows where a jump will land. */
static void find_shadow(void) {
  TpQueryFilter filter = tp_default_query_filter();
  TpCastHit hit;
  filter.mask = SOLID;
  const unsigned start = kit_clock();
  CHECK(tp_cast_ray(level.world, hero.character.position, tp_vec2(0, TP_REAL(-10)), &filter, &hit));
  kit_measure("ray", start);
  hero.has_shadow = hit.shape.generation != 0;
  hero.shadow = hit.point;
}

void move_hero(unsigned held, unsigned pressed) {
  const int way = ((held & KIT_RIGHT) != 0) - ((held & KIT_LEFT) != 0);
  if (way != 0) hero.facing = way;
  hero.jump_wish = pressed & KIT_A ? 6 : hero.jump_wish - (hero.jump_wish > 0);
  hero.hands_busy -= hero.hands_busy > 0;
  if (hero.rope != NULL) {
    swing(way, (pressed & KIT_DOWN) != 0);
  } else {
    run_and_jump(way, held);
  }
  hero.has_shadow = 0;
  if (!hero.character.grounded) find_shadow();
}
