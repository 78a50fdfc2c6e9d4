/* History has the states up to 6, and Super has all of these. The odd states live by the base rule.
 *
 *   1, 2           alive, and the trail that it leaves
 *   3, 4           a marked cell, alive and dead
 *   5              alive from the start; it dies to 4
 *   6              a wall, which kills the live cells near it, and clears 7, 8 and states from 13
 *   7, 8           another marked cell, beyond which a ship leaves no trail
 *   9, 10; 11, 12  alive, with trails of their own; a birth inherits the state if its parents agree
 *   13, 15 ... 25  likewise, with no trail; where these parents differ, the birth is 13
 *   14, 16         labels: 14 vanishes, and 16 becomes 14 near a 14 or a live cell
 *   18, 20, 22     labels: 18 becomes 22 near a 22, 22 becomes 20 near a 20, and 20 likewise 18
 *   24             a hidden label, which becomes 18 near 14, 18 or a live cell
 *
 * In Investigator, only 0 and 1 follow the base rule. The other states stay, except that 6 and 7,
 * 10 and 11, 12 and 13, and 19 and 20 swap in each generation.
 *
 *   1, 2, 4, 6, 8, 10, 12, 15, 16  count as alive; so do 17, 19 for a birth and 18, 20 for survival
 *   2, 3, 6, 7, 14, 16             kill a 1 near them
 *   8, 9, 12, 13, 14               turn a 0 near them into 1
 *   15, 16                         prevent any other birth near them, unless a 1 is near it too */
#include "engine/rule/marks.h"

const Marking markings[MARKINGS] = {
    {"History", RULE_HISTORY, HISTORY_STATES, SUPER_ALIVE, STATE(HISTORY_WALL)},
    {"Super", RULE_SUPER, SUPER_STATES, SUPER_ALIVE, STATE(HISTORY_WALL)},
    {"Investigator", RULE_INVESTIGATOR, INVESTIGATOR_STATES, INVESTIGATOR_ALIVE,
     STATE(INVESTIGATOR_STATES) - STATE(2)},
};

const Marking *marking_of(const Rule *rule) {
  for (int i = 0; i < MARKINGS; i++)
    if (markings[i].kind == rule->kind) return &markings[i];
  return NULL;
}

Rule marks_base_rule(const Rule *rule) {
  Rule base = *rule;
  if (!marking_of(rule)) return base;
  base.kind = RULE_TWO_STATE;
  base.states = 2;
  return base;
}

/* Whether the base rule has the centre alive next, if these states count as alive. */
static bool lives_counting(const Rule *rule, const uint8_t cells[9], StateSet alive) {
  unsigned neighbourhood = 0;
  for (int i = 0; i < 9; i++) neighbourhood = neighbourhood << 1 | state_set_has(alive, cells[i]);
  return rule_lives(rule, neighbourhood);
}

/* Super, and with it History */

static int state_after_death(int state) { return state == 5 ? 4 : state <= 11 ? state + 1 : 0; }

/* A newborn cell inherits from the live states near it, if they agree. */
static int state_after_birth(int state, StateSet parents) {
  if (state == 4 || state == 8) return state - 1;
  int highest = bits_last(parents);
  StateSet ignored = highest >= 13 ? STATE(3) : STATE(7);
  if (highest >= 9 && (parents & ~ignored) == 1U << highest) return highest;
  return parents & ~(STATE(7) | SUPER_TRACKLESS) ? 1 : 13;
}

/* Labels pass their changes on to the labels beside them. */
static int state_while_dead(int state, StateSet near) {
  switch (state) {
  case 14: return 0;
  case 16: return near & (SUPER_ALIVE | STATE(14)) ? 14 : state;
  case 18: return near & STATE(22) ? 22 : state;
  case 20: return near & STATE(18) ? 18 : state;
  case 22: return near & STATE(20) ? 20 : state;
  case 24: return near & (SUPER_ALIVE | STATE(14) | STATE(18)) ? 18 : state;
  default: return state;
  }
}

static int next_in_super(const Rule *rule, const uint8_t cells[9], StateSet near) {
  int state = cells[4];
  bool is_near_wall = state_set_has(near, HISTORY_WALL);
  if (is_near_wall && state_set_has(SUPER_ERASED_BY_WALL, state)) return 0;
  bool lives = state != HISTORY_WALL && lives_counting(rule, cells, SUPER_ALIVE);
  if (state % 2 == 1) return lives && !is_near_wall ? state : state_after_death(state);
  return lives ? state_after_birth(state, near & SUPER_ALIVE) : state_while_dead(state, near);
}

/* Investigator */

static int next_in_investigator(const Rule *rule, const uint8_t cells[9], StateSet near) {
  int state = cells[4];
  if (state > 1)
    return state + state_set_has(INVESTIGATOR_RISING, state) -
           state_set_has(INVESTIGATOR_RISING, state - 1);
  if (state == 1)
    return !(near & INVESTIGATOR_KILLERS) &&
           lives_counting(rule, cells, INVESTIGATOR_ALIVE_FOR_SURVIVAL);
  if (near & INVESTIGATOR_EGGS) return 1;
  if (near & INVESTIGATOR_CATALYSTS && !(near & STATE(1))) return 0;
  return lives_counting(rule, cells, INVESTIGATOR_ALIVE_FOR_BIRTH);
}

int marks_next_state(const Rule *rule, const uint8_t cells[9]) {
  StateSet near = 0;
  for (int i = 0; i < 9; i++)
    if (rule->ring & AT_NW >> i) near |= 1U << cells[i];
  return rule->kind == RULE_INVESTIGATOR ? next_in_investigator(rule, cells, near)
                                         : next_in_super(rule, cells, near);
}
